/*
 * A kernel is mostly loops, so its trace repeats the same events with other times and operands. A pattern is
 * the text of an event with holes for those values. Patterns remember which came after them, and comparing
 * the next event with that one is several times quicker than scanning it.
 *
 * A match accepts exactly the text that the scanner would, with the same result. Anything else, damage too,
 * merely fails to match and is left to the scanner.
 */
#pragma once

#include "collectors/shared/trace_scan.h"
#include "common/base/intern.h"

/* Zero-initialise it. */
struct trace_patterns {
    struct intern keys;
    ARRAY(struct trace_pattern *) all;
    struct trace_pattern *last; /* of the event before, or NULL */
    size_t bytes;
};

/* Consumes the input's next event with its comma, if it is one that was expected. Otherwise returns NULL. */
struct trace_event *trace_patterns_match(struct trace_patterns *patterns, struct input *input);
/* Takes note of the event that `scan` has just read from `text`, which starts before the event's comma. */
void trace_patterns_learn(struct trace_patterns *patterns, const struct trace_scan *scan, struct slice text);
void trace_patterns_free(struct trace_patterns *patterns);
