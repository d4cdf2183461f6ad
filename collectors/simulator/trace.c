#include "collectors/simulator/trace.h"

#include <math.h>

#include "collectors/simulator/trace_halves.h"
#include "common/formats/wording.h"
#include "common/os/limits.h"

enum { HALF_LIMIT = 100000000 };

/* Eleven days, which keeps every sum of cycles far from overflow. */
static const double longest_time_us = 1e12;

/* What all threads have read. */
struct whole {
    struct launch *launch;
    struct clock_evidence *evidence;
    const char *path, *label, *unit_name;
    struct halves halves;
    int64_t accepted, foreign;
    bool per_core;
};

/* One thread's, for its present stretch of the file. */
struct reader {
    struct whole *whole;
    struct launch_buffer buffer;
    struct clock_evidence evidence;
    struct executions executions;
    struct halves halves;
    struct unit *last_unit;
    struct slice last_name;
    int64_t accepted, foreign;
    bool per_core;
};

/* The unit that an event belongs to, or NULL if it is none of the simulator's. */
static struct unit *unit_of(struct reader *reader, const struct trace_event *event)
{
    bool per_core = event->fields[KEY_PID].is_number && event->fields[KEY_TID].is_number &&
                    (event->fields[KEY_PC].text.data || (trace_integer(event, KEY_PID, 10) == 120 &&
                                                         slice_find(trace_text(event, KEY_NAME), "Mark")));
    struct slice name = per_core ? slice_of(reader->whole->unit_name) : trace_text(event, KEY_PID);
    struct unit probe;

    reader->per_core |= per_core;
    if (reader->last_unit && slice_equal(name, reader->last_name))
        return reader->last_unit;
    struct unit *unit = launch_find_unit(&reader->buffer.launch, name);
    if (!unit && !per_core && !unit_parse_name(&probe, name))
        return NULL;
    reader->last_unit = unit ? unit : launch_unit(&reader->buffer.launch, name, reader->whole->label);
    reader->last_name = slice_of(reader->last_unit->name);
    return reader->last_unit;
}

static void add_counter(struct launch *launch, const struct trace_event *event)
{
    const char *path = launch_name(launch, trace_text(event, KEY_NAME));
    const json_t *before = json_object_get(launch->throughput, path);
    double value = event->fields[KEY_THROUGHPUT].number;

    JSON_SET(launch->throughput, path,
             OBJECT(FIELD("sum", json_get_number(before, "sum") + value),
                    FIELD("peak", fmax(json_get_number(before, "peak"), value)),
                    FIELD("samples", json_get_int(before, "samples") + 1)));
}

static bool is_time(const struct trace_field *field)
{
    return field->is_number && field->number >= 0 && field->number < longest_time_us;
}

static void add_timed_event(struct reader *reader, const struct trace_event *event, struct unit *unit,
                            char phase)
{
    struct launch *launch = &reader->buffer.launch;
    double ts = event->fields[KEY_TS].number;
    double dur = event->fields[KEY_DUR].number;

    if (!clock_has_enough(&reader->evidence)) {
        clock_observe(&reader->evidence, ts, phase == 'X');
        if (phase == 'X')
            clock_observe(&reader->evidence, dur, true);
    }
    if (phase == 'X')
        unit_add_timed(unit, execution_of(&reader->executions, event), ts, dur);
    else if (phase == 'B')
        halves_open(&reader->halves, event, (size_t)(unit - launch->units.items),
                    execution_of(&reader->executions, event));
    else
        halves_close(&reader->halves, event, (size_t)(unit - launch->units.items), launch);
}

static int on_event(const struct trace_event *event, void *context, struct error *error)
{
    struct reader *reader = context;
    struct slice name = trace_text(event, KEY_NAME);
    char phase = *trace_text(event, KEY_PHASE).data;
    const struct trace_field *ts = &event->fields[KEY_TS];
    const struct trace_field *dur = &event->fields[KEY_DUR];

    if (phase == 'C' && event->fields[KEY_THROUGHPUT].is_number)
        add_counter(&reader->buffer.launch, event);
    if (phase == 'M' || phase == 'C' || phase == 's' || phase == 't' || phase == 'f' ||
        slice_is(name, "cache_time") || slice_is(name, "ccu_time"))
        return 0;
    struct unit *unit = phase == 'X' || phase == 'B' || phase == 'E' ? unit_of(reader, event) : NULL;
    reader->foreign += !unit;
    if (!unit)
        return 0;
    if (!is_time(ts) || (phase == 'X' && !is_time(dur)))
        return FAIL_INPUT(error,
                          "%s: the event at byte %lld lacks a 'ts' or 'dur' in microseconds, as a number "
                          "from 0 to 1e12; export the trace again",
                          reader->whole->path, (long long)event->offset);
    if (reader->buffer.launch.units.count > UNIT_LIMIT)
        return launch_check_limits(&reader->buffer.launch, reader->whole->path, error);
    reader->accepted++;
    add_timed_event(reader, event, unit, phase);
    return 0;
}

static int gather(void *context, bool keep, struct error *error)
{
    struct reader *reader = context;
    struct whole *whole = reader->whole;

    halves_hand_over(&reader->halves, &reader->buffer, &whole->halves, keep ? whole->launch : NULL);
    if (keep) {
        clock_merge(whole->evidence, &reader->evidence);
        whole->accepted += reader->accepted;
        whole->foreign += reader->foreign;
        whole->per_core |= reader->per_core;
    }
    launch_buffer_hand_over(&reader->buffer, keep ? whole->launch : NULL);
    executions_handed_over(&reader->executions);
    reader->accepted = reader->foreign = 0;
    reader->per_core = false;
    /* Evidence that is enough keeps the reader from gathering more. */
    if (!clock_has_enough(whole->evidence))
        clock_forget(&reader->evidence);
    reader->last_unit = NULL;
    if ((int64_t)whole->halves.aside.count > HALF_LIMIT)
        return FAIL_INPUT(error,
                          "%s has over the limit of %d B and E events that are not next to each other; "
                          "export the trace again",
                          whole->path, HALF_LIMIT);
    return launch_check_limits(whole->launch, whole->path, error);
}

static void reader_free(struct reader *reader)
{
    launch_buffer_free(&reader->buffer);
    executions_free(&reader->executions);
    halves_free(&reader->halves);
    free(reader->evidence.exact_times.items);
    free(reader);
}

static void whole_free(struct whole *whole)
{
    halves_free(&whole->halves);
}

static int read_events(struct whole *whole, struct trace_summary *summary, struct input *input,
                       struct error *error)
{
    size_t count = trace_crew_size();
    void *readers[TRACE_CREW_LIMIT];

    for (size_t i = 0; i < count; i++) {
        struct reader *reader = readers[i] = xcalloc(1, sizeof(*reader));
        *reader = (struct reader){whole, .executions = {&reader->buffer}};
        launch_buffer_init(&reader->buffer);
    }
    int result =
        trace_stream_together(summary, input, &(struct trace_crew){on_event, readers, gather}, error);
    for (size_t i = 0; i < count; i++)
        reader_free(readers[i]);
    return result;
}

int trace_read(struct launch *launch, struct clock_evidence *evidence, struct input *input, const char *label,
               const char *unit_name, struct error *error)
{
    AUTO(whole_free) struct whole whole = {
        .launch = launch, .evidence = evidence, .path = input->path, .label = label, .unit_name = unit_name};
    struct trace_summary summary = {0};

    if (read_events(&whole, &summary, input, error) < 0)
        return -1;
    if (whole.foreign && !whole.accepted)
        return FAIL_INPUT(error,
                          "%s is a trace, but not one of `msprof op simulator`: no event names a core "
                          "such as core0.veccore0; give the simulator's trace.json",
                          input->path);
    int64_t unpaired = halves_finish(&whole.halves, launch);
    JSON_PUSH(launch->files, label);
    if (summary.from_model) {
        launch->backend = "model";
        launch->exact_times = launch->exact_cross_core = launch->waits_recorded = launch->issues_singly =
            true;
    }
    if (summary.cut)
        JSON_PUSH(launch->partial, NOTICE("partial.cut-file", FIELD("file", label)));
    launch->lacks_records |= unpaired && !summary.cut;
    if (unpaired)
        JSON_PUSH(launch->warnings, NOTICE("trace.unpaired", FIELD("file", label), FIELD("count", unpaired)));
    if (whole.foreign)
        JSON_PUSH(launch->warnings,
                  NOTICE("trace.foreign", FIELD("file", label), FIELD("count", whole.foreign)));
    return whole.per_core;
}
