#include "collectors/shared/trace_scan.h"

static enum trace_key event_key(struct slice key)
{
    switch (key.length) {
    case 2:
        return slice_is(key, "ph")   ? KEY_PHASE
               : slice_is(key, "ts") ? KEY_TS
               : slice_is(key, "id") ? KEY_ID
                                     : KEY_COUNT;
    case 3:
        return slice_is(key, "pid")   ? KEY_PID
               : slice_is(key, "tid") ? KEY_TID
               : slice_is(key, "dur") ? KEY_DUR
                                      : KEY_COUNT;
    default:
        return slice_is(key, "name") ? KEY_NAME : slice_is(key, "cname") ? KEY_COLOUR : KEY_COUNT;
    }
}

static enum trace_key argument_key(struct slice key)
{
    return slice_is(key, "code")               ? KEY_CODE
           : slice_is(key, "detail")           ? KEY_DETAIL
           : slice_is(key, "pc_addr")          ? KEY_PC
           : slice_is(key, "process_bytes")    ? KEY_BYTES
           : slice_is(key, "throughput(MB/s)") ? KEY_THROUGHPUT
           : slice_is(key, "signal_event")     ? KEY_SIGNAL
           : slice_is(key, "wait_events")      ? KEY_WAITS
                                               : KEY_COUNT;
}

static void scan_field(struct scanner *scanner, struct trace_scan *stream, enum trace_key key)
{
    char next = scan_peek(scanner);
    struct scanned string;

    if (next == '"') {
        if (!scan_string(scanner, &string) || key == KEY_COUNT)
            return;
        stream->event.fields[key].text =
            key == KEY_CODE ? string.raw : scanned_value(string, &stream->storage[key]);
        stream->event.fields[key].escaped = string.escaped;
        stream->values[key] = string.raw;
    } else if (key != KEY_COUNT && (next == '-' || (next >= '0' && next <= '9'))) {
        const char *start = scanner->at;
        stream->event.fields[key].is_number = scan_number(scanner, &stream->event.fields[key].number);
        stream->values[key] = (struct slice){start, (size_t)(scanner->at - start)};
    } else {
        scan_skip(scanner);
        return;
    }
    stream->filled |= 1U << key;
}

/* Passes over a member's key if it comes next and is spelled just so. The input's padding covers the look. */
static inline bool accept_key(struct scanner *scanner, const char *spelling, bool *first)
{
    const char *at = scanner->at + !*first;

    if ((!*first && *scanner->at != ',') || memcmp(at, spelling, strlen(spelling)) != 0)
        return false;
    scanner->at = at + strlen(spelling);
    *first = false;
    return true;
}

/*
 * The tool writes members in one order and without spaces. Trying each in that order is much quicker than
 * reading a key and looking it up, which is left for all other members.
 */
#define USUAL_MEMBER(name, key)                                                                              \
    if (accept_key(scanner, "\"" name "\":", &first))                                                        \
    scan_field(scanner, stream, key)

static void scan_arguments(struct scanner *scanner, struct trace_scan *stream)
{
    struct scanned key;
    bool first = true;

    USUAL_MEMBER("code", KEY_CODE);
    USUAL_MEMBER("detail", KEY_DETAIL);
    USUAL_MEMBER("pc_addr", KEY_PC);
    while (scan_member(scanner, &key, &first))
        scan_field(scanner, stream, argument_key(scanned_value(key, &stream->key_storage)));
}

static void scan_members(struct scanner *scanner, struct trace_scan *stream)
{
    struct scanned raw_key;
    bool first = true;

    if (accept_key(scanner, "\"args\":{", &first))
        scan_arguments(scanner, stream);
    USUAL_MEMBER("cat", KEY_COUNT);
    USUAL_MEMBER("cname", KEY_COLOUR);
    USUAL_MEMBER("dur", KEY_DUR);
    USUAL_MEMBER("id", KEY_ID);
    USUAL_MEMBER("name", KEY_NAME);
    USUAL_MEMBER("ph", KEY_PHASE);
    USUAL_MEMBER("pid", KEY_PID);
    USUAL_MEMBER("tid", KEY_TID);
    USUAL_MEMBER("ts", KEY_TS);
    while (scan_member(scanner, &raw_key, &first)) {
        struct slice key = scanned_value(raw_key, &stream->key_storage);
        if (slice_is(key, "args") && scan_accept(scanner, '{'))
            scan_arguments(scanner, stream);
        else
            scan_field(scanner, stream, event_key(key));
    }
}

__attribute__((flatten)) void trace_scan_event(struct scanner *scanner, void *context)
{
    struct trace_scan *stream = context;

    stream->next_first = stream->first;
    stream->more = scan_element(scanner, &stream->next_first);
    if (!stream->more)
        return;
    if (!scan_accept(scanner, '{')) {
        scan_fail(scanner, "a trace event was expected");
        return;
    }
    for (; stream->filled; stream->filled &= stream->filled - 1)
        stream->event.fields[__builtin_ctz(stream->filled)] = (struct trace_field){0};
    scan_members(scanner, stream);
}

/* Reads a member of the top-level object, but of "traceEvents" only the opening bracket. */
void trace_scan_top_member(struct scanner *scanner, void *context)
{
    struct trace_scan *stream = context;
    struct scanned string;

    stream->next_first = stream->first;
    stream->at_events = false;
    stream->more = scan_member(scanner, &string, &stream->next_first);
    if (!stream->more)
        return;
    struct slice key = scanned_value(string, &stream->key_storage);
    if (slice_is(key, "traceEvents"))
        stream->at_events = scan_accept(scanner, '[') || scan_fail(scanner, "traceEvents is not an array");
    else if (slice_is(key, "producer") && scan_peek(scanner) == '"')
        stream->summary->from_model = scan_string(scanner, &string) && slice_is(string.raw, "msim-model");
    else
        scan_skip(scanner);
}

void trace_scan_opening(struct scanner *scanner, void *context)
{
    struct trace_scan *stream = context;

    stream->at_events = scan_accept(scanner, '[');
    stream->more = stream->at_events || scan_accept(scanner, '{');
    if (!stream->more && scanner->at >= scanner->end)
        scan_fail(scanner, NULL);
}

/* Starves, and so reports a cut, exactly when nothing but white space is left. */
void trace_scan_nothing(struct scanner *scanner, void *context)
{
    (void)context;
    scan_peek(scanner);
    scan_fail(scanner, "text follows the end of the trace");
}
