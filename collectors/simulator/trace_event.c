#include "collectors/simulator/trace_event.h"

struct stream {
    struct trace_summary *summary;
    struct trace_event event;
    struct text storage[KEY_COUNT], key_storage;
    bool first, next_first; /* before and after the current item, which may be scanned more than once */
    bool more;              /* the item was not the closing bracket */
    bool at_events;
};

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

static void scan_field(struct scanner *scanner, struct stream *stream, enum trace_key key)
{
    char next = scan_peek(scanner);
    struct scanned string;

    if (key != KEY_COUNT && next == '"') {
        if (scan_string(scanner, &string))
            stream->event.fields[key].text = scanned_value(string, &stream->storage[key]);
    } else if (key != KEY_COUNT && (next == '-' || (next >= '0' && next <= '9'))) {
        stream->event.fields[key].is_number = scan_number(scanner, &stream->event.fields[key].number);
    } else {
        scan_skip(scanner);
    }
}

static void scan_arguments(struct scanner *scanner, struct stream *stream)
{
    struct scanned key;

    for (bool first = true; scan_member(scanner, &key, &first);)
        scan_field(scanner, stream, argument_key(scanned_value(key, &stream->key_storage)));
}

static void scan_event(struct scanner *scanner, void *context)
{
    struct stream *stream = context;
    struct scanned raw_key;

    stream->next_first = stream->first;
    stream->more = scan_element(scanner, &stream->next_first);
    if (!stream->more)
        return;
    if (!scan_accept(scanner, '{')) {
        scan_fail(scanner, "a trace event was expected");
        return;
    }
    memset(stream->event.fields, 0, sizeof(stream->event.fields));
    for (bool first = true; scan_member(scanner, &raw_key, &first);) {
        struct slice key = scanned_value(raw_key, &stream->key_storage);
        if (slice_is(key, "args") && scan_accept(scanner, '{'))
            scan_arguments(scanner, stream);
        else
            scan_field(scanner, stream, event_key(key));
    }
}

/* Reads a member of the top-level object, but of "traceEvents" only the opening bracket. */
static void scan_top_member(struct scanner *scanner, void *context)
{
    struct stream *stream = context;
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

static void scan_opening(struct scanner *scanner, void *context)
{
    struct stream *stream = context;

    stream->at_events = scan_accept(scanner, '[');
    stream->more = stream->at_events || scan_accept(scanner, '{');
    if (!stream->more && scanner->at >= scanner->end)
        scan_fail(scanner, NULL);
}

/* Starves, and so reports a cut, exactly when nothing but white space is left. */
static void scan_nothing(struct scanner *scanner, void *context)
{
    (void)context;
    scan_peek(scanner);
    scan_fail(scanner, "text follows the end of the trace");
}

struct walk {
    struct stream stream;
    struct input *input;
    trace_handler handle;
    void *context;
    struct error *error;
};

static enum scan_result walk_events(struct walk *walk)
{
    struct stream *stream = &walk->stream;

    for (stream->first = true;; stream->first = stream->next_first) {
        stream->event.offset = input_offset(walk->input, walk->input->at);
        enum scan_result result = scan_item(walk->input, scan_event, stream, walk->error);
        if (result != SCAN_DONE || !stream->more)
            return result;
        if (walk->handle(&stream->event, walk->context, walk->error) < 0)
            return SCAN_FAILED;
    }
}

static enum scan_result not_a_trace(struct walk *walk)
{
    error_set(
        walk->error, ERROR_INPUT,
        "%s is not a simulator trace; give trace.json, visualize_data.bin, a dump or an OPPROF_* folder",
        walk->input->path);
    return SCAN_FAILED;
}

static enum scan_result walk_document(struct walk *walk)
{
    struct stream *stream = &walk->stream;
    enum scan_result result = scan_item(walk->input, scan_opening, stream, walk->error);
    bool found = false;

    if (result != SCAN_DONE)
        return result;
    if (!stream->more)
        return not_a_trace(walk);
    if (stream->at_events)
        return walk_events(walk);
    for (bool first = true; result == SCAN_DONE; first = false) {
        stream->first = first;
        result = scan_item(walk->input, scan_top_member, stream, walk->error);
        if (result == SCAN_DONE && !stream->more)
            return found ? SCAN_DONE : not_a_trace(walk);
        if (result == SCAN_DONE && stream->at_events) {
            found = true;
            result = walk_events(walk);
        }
    }
    return result;
}

int trace_stream(struct trace_summary *summary, struct input *input, trace_handler handle, void *context,
                 struct error *error)
{
    struct walk walk = {{.summary = summary}, input, handle, context, error};
    enum scan_result result = walk_document(&walk);

    if (result == SCAN_DONE && scan_item(input, scan_nothing, NULL, error) == SCAN_FAILED)
        result = SCAN_FAILED;
    summary->cut = result == SCAN_CUT || input->cut;
    for (size_t i = 0; i < KEY_COUNT; i++)
        text_free(&walk.stream.storage[i]);
    text_free(&walk.stream.key_storage);
    return result == SCAN_FAILED ? -1 : 0;
}
