/* The items of a trace file, as scan_item() takes them. Each has a struct trace_scan for its context. */
#pragma once

#include "collectors/shared/trace_event.h"
#include "common/formats/json_scan.h"

struct trace_scan {
    struct trace_summary *summary;
    struct trace_event event;
    struct slice values[KEY_COUNT]; /* where its fields stand in the input, without quotes */
    struct text storage[KEY_COUNT], key_storage;
    bool first, next_first; /* before and after the current item, which may be scanned more than once */
    bool more;              /* the item was not the closing bracket */
    bool at_events;
    unsigned filled; /* the event's fields that need clearing, as bits */
};

typedef void trace_item(struct scanner *scanner, void *context);

trace_item trace_scan_opening, trace_scan_top_member, trace_scan_event, trace_scan_nothing;
