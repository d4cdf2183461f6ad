/* The events of a Chrome trace file, streamed one at a time with the fields that the simulators use. */
#pragma once

#include "common/base/parallel.h"
#include "common/formats/json_scan.h"

/* A field that may be a string or a number. */
struct trace_field {
    struct slice text; /* a string's value; NULL data for a number or an absent field */
    double number;
    bool is_number;
    bool escaped; /* the call stack alone is left as it stands, since it is long and repeats */
};

enum trace_key {
    KEY_PHASE,
    KEY_NAME,
    KEY_PID,
    KEY_TID,
    KEY_ID,
    KEY_COLOUR,
    KEY_TS,
    KEY_DUR,
    KEY_CODE,
    KEY_DETAIL,
    KEY_PC,
    KEY_BYTES,
    KEY_THROUGHPUT,
    KEY_SIGNAL,
    KEY_WAITS,
    KEY_COUNT,
};

struct trace_event {
    struct trace_field fields[KEY_COUNT];
    int64_t offset; /* in the file, for messages */
    /*
     * Numbered from 1 for each of a crew's contexts, or 0. Events with the same number differ only in their
     * times, id, detail and bytes, in a pid that is a string, and in a tid that is a number.
     */
    uint32_t pattern;
    unsigned changed; /* the keys, as bits, whose values are not those of the pattern's first event */
};

/* Empty for a number or an absent field. */
static inline struct slice trace_text(const struct trace_event *event, enum trace_key key)
{
    return event->fields[key].text.data ? event->fields[key].text : (struct slice){"", 0};
}

/* A number, or a string that holds one in this base. -1 for an absent field. */
int64_t trace_integer(const struct trace_event *event, enum trace_key key, int base);

struct trace_summary {
    bool cut;        /* the file ends before its JSON does */
    bool from_model; /* msim's model wrote it */
};

/* The event's slices hold until the handler returns. */
typedef int (*trace_handler)(const struct trace_event *event, void *context, struct error *error);

/* Reads {"traceEvents": [...]} or a bare array. */
int trace_stream(struct trace_summary *summary, struct input *input, trace_handler handle, void *context,
                 struct error *error);

/*
 * Handlers that work side by side, each on a stretch of a large file. The stretches do not depend on the
 * number of threads, and are gathered in the file's order, so neither does the result.
 */
struct trace_crew {
    trace_handler handle;
    void *const *contexts; /* trace_crew_size() of them */
    /* Takes over what a context has been handed or, without `keep`, drops it. */
    int (*gather)(void *context, bool keep, struct error *error);
};

enum { TRACE_CREW_LIMIT = 2 * THREAD_LIMIT };

int trace_stream_together(struct trace_summary *summary, struct input *input, const struct trace_crew *crew,
                          struct error *error);
size_t trace_crew_size(void);
