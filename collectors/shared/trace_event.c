#include "collectors/shared/trace_event.h"
#include "collectors/shared/trace_pattern.h"
#include "common/os/files.h"

/* A stretch is the unit of parallel work, and also of the check of limits. */
enum { STRETCH_BYTES = 4 << 20, BOUNDARY_SEARCH_BYTES = 16 << 10 };

struct walk {
    struct trace_scan stream;
    struct input *input;
    const struct trace_crew *crew;
    void *context;
    struct trace_patterns *patterns; /* those of the context, or NULL to do without */
    struct error *error;
};

int64_t trace_integer(const struct trace_event *event, enum trace_key key, int base)
{
    const struct trace_field *field = &event->fields[key];

    if (field->is_number)
        return field->number >= 0 && field->number < 9e18 ? (int64_t)field->number : -1;
    /* The string's closing quote, or the terminator of its decoded copy, stops the conversion. */
    return field->text.length ? (int64_t)(strtoull(field->text.data, NULL, base) & INT64_MAX) : -1;
}

static void walk_free(struct walk *walk)
{
    for (size_t i = 0; i < KEY_COUNT; i++)
        text_free(&walk->stream.storage[i]);
    text_free(&walk->stream.key_storage);
}

static enum scan_result scan_event(struct walk *walk)
{
    struct trace_scan *stream = &walk->stream;
    struct input *input = walk->input;
    int64_t start = input_offset(input, input->at);
    enum scan_result result = scan_item(input, trace_scan_event, stream, walk->error);
    size_t length = (size_t)(input_offset(input, input->at) - start);

    if (result == SCAN_DONE && stream->more && !stream->first && walk->patterns)
        trace_patterns_learn(walk->patterns, stream, (struct slice){input->at - length, length});
    stream->first = stream->next_first;
    return result;
}

/* Up to the closing bracket, or until `until` is reached between two events. */
static enum scan_result walk_until(struct walk *walk, int64_t until)
{
    struct trace_scan *stream = &walk->stream;

    stream->more = true;
    for (int64_t offset; (offset = input_offset(walk->input, walk->input->at)) < until;) {
        struct trace_event *event =
            walk->patterns && !stream->first ? trace_patterns_match(walk->patterns, walk->input) : NULL;

        if (!event) {
            enum scan_result result = scan_event(walk);
            if (result != SCAN_DONE || !stream->more)
                return result;
            event = &stream->event;
        }
        event->offset = offset;
        if (walk->crew->handle(event, walk->context, walk->error) < 0)
            return SCAN_FAILED;
    }
    return SCAN_DONE;
}

/*
 * Where an event probably ends, soon after `position`; or -1. Reading the stretch before it proves it right
 * or wrong.
 */
static int64_t guess_boundary(const char *path, int64_t position)
{
    AUTO_ERROR ignored = {0};
    AUTO_TEXT text = {0};

    file_read_part(&text, path, position, BOUNDARY_SEARCH_BYTES, &ignored);
    for (const char *close = text_string(&text); (close = strchr(close, '}')); close++) {
        const char *comma = close + 1 + strspn(close + 1, " \t\r\n");
        if (*comma == ',' && comma[1 + strspn(comma + 1, " \t\r\n")] == '{')
            return position + (close + 1 - text.data);
    }
    return -1;
}

/* With a second context, a thread reads on while its last stretch waits to be gathered. */
size_t trace_crew_size(void)
{
    return parallel_threads() > 1 ? 2 * parallel_threads() : 1;
}

struct stretches {
    const struct walk *walk; /* its context and its patterns are the first of the crew's */
    size_t slots;
    int64_t start, reached;
    int64_t ends[TRACE_CREW_LIMIT]; /* by slot; -1 for a stretch that was not sound */
    bool going, failed;
};

static int64_t boundary_of(const struct stretches *stretches, size_t index)
{
    return index ? guess_boundary(stretches->walk->input->path,
                                  stretches->start + (int64_t)index * STRETCH_BYTES)
                 : stretches->start;
}

/* A fault is not reported from here: the stretch is read again in order, where its position is known. */
static void walk_stretch(void *context, size_t index)
{
    struct stretches *stretches = context;
    const struct walk *whole = stretches->walk;
    size_t slot = index % stretches->slots;
    int64_t from = boundary_of(stretches, index);
    int64_t to = boundary_of(stretches, index + 1);
    AUTO_ERROR ignored = {0};
    AUTO_INPUT input = {0};
    AUTO(walk_free) struct walk walk = {.input = &input,
                                        .crew = whole->crew,
                                        .context = whole->crew->contexts[slot],
                                        .patterns = &whole->patterns[slot],
                                        .error = &ignored};
    bool sound = from >= 0 && to >= 0 &&
                 input_open_part(&input, whole->input->path, from, to - from, &ignored) == 0 &&
                 walk_until(&walk, to - from) == SCAN_DONE && walk.stream.more;

    stretches->ends[slot] = sound ? to : -1;
}

static bool gather_stretch(void *context, size_t index)
{
    struct stretches *stretches = context;
    const struct walk *walk = stretches->walk;
    size_t slot = index % stretches->slots;

    stretches->going &= stretches->ends[slot] >= 0;
    if (stretches->going)
        stretches->reached = stretches->ends[slot];
    if (!stretches->failed)
        stretches->failed = walk->crew->gather(walk->crew->contexts[slot], stretches->going, walk->error) < 0;
    return stretches->going && !stretches->failed;
}

/* Takes as many stretches as it can, and leaves the input after them. */
static int walk_together(struct walk *walk)
{
    struct stretches stretches = {walk, trace_crew_size(), .going = true};
    int64_t end;

    if (!input_file_range(walk->input, &stretches.start, &end))
        return 0;
    stretches.reached = stretches.start;
    size_t count = (size_t)max64(0, end - stretches.start - BOUNDARY_SEARCH_BYTES) / STRETCH_BYTES;
    parallel_relay(&(struct relay){count, stretches.slots, walk_stretch, gather_stretch, &stretches});
    return stretches.failed ? -1 : input_skip_to(walk->input, stretches.reached, walk->error);
}

static enum scan_result walk_events(struct walk *walk)
{
    enum scan_result result = SCAN_DONE;

    walk->stream.first = walk->stream.more = true;
    for (int turn = 0; result == SCAN_DONE && walk->stream.more; turn++) {
        /* The first event has no comma before it, as those that start a stretch have. */
        result = walk_until(walk, input_offset(walk->input, walk->input->at) + (turn ? STRETCH_BYTES : 1));
        if (result == SCAN_FAILED || !walk->crew->gather)
            continue;
        if (walk->crew->gather(walk->context, true, walk->error) < 0 ||
            (!turn && result == SCAN_DONE && walk->stream.more && walk_together(walk) < 0))
            return SCAN_FAILED;
    }
    return result;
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
    struct trace_scan *stream = &walk->stream;
    enum scan_result result = scan_item(walk->input, trace_scan_opening, stream, walk->error);
    bool found = false;

    if (result != SCAN_DONE)
        return result;
    if (!stream->more)
        return not_a_trace(walk);
    if (stream->at_events)
        return walk_events(walk);
    for (bool first = true; result == SCAN_DONE; first = false) {
        stream->first = first;
        result = scan_item(walk->input, trace_scan_top_member, stream, walk->error);
        if (result == SCAN_DONE && !stream->more)
            return found ? SCAN_DONE : not_a_trace(walk);
        if (result == SCAN_DONE && stream->at_events) {
            found = true;
            result = walk_events(walk);
        }
    }
    return result;
}

int trace_stream_together(struct trace_summary *summary, struct input *input, const struct trace_crew *crew,
                          struct error *error)
{
    struct trace_patterns patterns[TRACE_CREW_LIMIT] = {0};
    AUTO(walk_free) struct walk walk = {{.summary = summary}, input, crew, crew->contexts[0], .error = error};

    /* Only the simulator's traces are large enough to need a crew, and they repeat. */
    walk.patterns = crew->gather ? patterns : NULL;
    enum scan_result result = walk_document(&walk);
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        trace_patterns_free(&patterns[i]);
    if (result == SCAN_DONE && scan_item(input, trace_scan_nothing, NULL, error) == SCAN_FAILED)
        result = SCAN_FAILED;
    summary->cut = result == SCAN_CUT || input->cut;
    return result == SCAN_FAILED ? -1 : 0;
}

int trace_stream(struct trace_summary *summary, struct input *input, trace_handler handle, void *context,
                 struct error *error)
{
    return trace_stream_together(summary, input, &(struct trace_crew){handle, &context}, error);
}
