#include "collectors/simulator/trace.h"

#include <math.h>

#include "collectors/simulator/detail.h"
#include "collectors/simulator/trace_event.h"
#include "common/wording.h"

/* Eleven days, which keeps every sum of cycles far from overflow. */
static const double longest_time_us = 1e12;

/* A B or an E event that waits for its other half. */
struct half {
    uint32_t key; /* the same for both halves */
    bool opens;
    double ts;
    size_t unit;
    struct instruction instruction;
};

struct reader {
    struct launch *launch;
    struct clock_evidence *evidence;
    const char *path, *label, *unit_name;
    struct unit *last_unit;
    struct text lane, key, previous_key;
    struct half previous; /* a B event, while previous_key is not empty */
    struct intern half_keys;
    ARRAY(struct half) halves;
    int64_t accepted, foreign;
    bool per_core;
};

static struct slice text_at(const struct trace_event *event, enum trace_key key)
{
    return event->fields[key].text.data ? event->fields[key].text : slice_of("");
}

static int64_t integer_at(const struct trace_event *event, enum trace_key key, int base)
{
    const struct trace_field *field = &event->fields[key];

    if (field->is_number)
        return field->number >= 0 && field->number < 9e18 ? (int64_t)field->number : -1;
    /* The string's closing quote, or the terminator of its decoded copy, stops the conversion. */
    return field->text.length ? (int64_t)(strtoull(field->text.data, NULL, base) & INT64_MAX) : -1;
}

/* In a per-core trace, the A5 lanes share pid 0 and only their colours tell them apart. */
static const char *lane_by_colour(struct slice colour)
{
    static const char *const lanes[][2] = {
        {"thread_state_unknown", "PUSHQ"},
        {"thread_state_running", "RVECEX"},
        {"thread_state_iowait", "RVECLP"},
        {"thread_state_runnable", "RVECST"},
        {"startup", "RVECLD"},
        {"yellow", "RVECSU"},
        {"rail_animation", "EVENT"},
    };

    for (size_t i = 0; i < COUNT_OF(lanes); i++)
        if (slice_is(colour, lanes[i][0]))
            return lanes[i][1];
    return NULL;
}

static struct slice per_core_lane(struct reader *reader, const struct trace_event *event)
{
    static const char *const lanes[] = {NULL,   "SCALAR",    "SCALAR",  "VECTOR", "CUBE",
                                        "MTE1", "MTE2",      "MTE3",    "FIXP",   "FLOWCTRL",
                                        "ALL",  "CACHEMISS", "USERMARK"};
    int64_t pid = integer_at(event, KEY_PID, 10);
    int64_t warp = detail_warp(text_at(event, KEY_DETAIL));
    const char *lane = NULL;

    if (pid == 0)
        lane = slice_find(text_at(event, KEY_NAME), "_event") ? "EVENT"
                                                              : lane_by_colour(text_at(event, KEY_COLOUR));
    else if (pid > 0 && pid % 10 == 0 && pid / 10 < (int64_t)COUNT_OF(lanes))
        lane = lanes[pid / 10];
    if (lane && warp < 0)
        return slice_of(lane);
    reader->lane.length = 0;
    text_addf(&reader->lane, warp < 0 ? "pid %lld" : "WARP_%lld", (long long)(warp < 0 ? pid : warp));
    return slice_of(reader->lane.data);
}

/* The unit that an event belongs to, or NULL if it is none of the simulator's. */
static struct unit *unit_of(struct reader *reader, const struct trace_event *event)
{
    bool per_core =
        event->fields[KEY_PID].is_number && event->fields[KEY_TID].is_number &&
        (event->fields[KEY_PC].text.data || (reader->per_core && integer_at(event, KEY_PID, 10) == 120));
    struct slice name = per_core ? slice_of(reader->unit_name) : text_at(event, KEY_PID);
    struct unit probe;

    reader->per_core |= per_core;
    if (reader->last_unit && slice_is(name, reader->last_unit->name))
        return reader->last_unit;
    if (!per_core && !unit_parse_name(&probe, name))
        return NULL;
    reader->last_unit = launch_unit(reader->launch, name, reader->label);
    return reader->last_unit;
}

static struct instruction instruction_of(struct reader *reader, const struct trace_event *event)
{
    struct launch *launch = reader->launch;
    struct slice lane =
        event->fields[KEY_PID].is_number ? per_core_lane(reader, event) : text_at(event, KEY_TID);
    struct instruction instruction = {
        .site = launch_site(launch, lane, text_at(event, KEY_NAME),
                            (uint64_t)max64(0, integer_at(event, KEY_PC, 16)), text_at(event, KEY_CODE)),
    };
    const struct site *site = site_of(launch, &instruction);

    if (site_has_operands(site)) {
        struct operands operands =
            detail_operands(launch, site, text_at(event, KEY_DETAIL), integer_at(event, KEY_BYTES, 10));
        instruction.operands = launch_operands(launch, &operands);
    }
    return instruction;
}

static void add(struct unit *unit, struct instruction instruction, double ts, double dur)
{
    instruction.start = clock_pack(ts);
    instruction.end = clock_pack(dur);
    ARRAY_PUSH(unit->instructions, instruction);
}

static void set_aside(struct reader *reader, struct half half, const struct text *key)
{
    half.key = intern_add(&reader->half_keys, (struct slice){key->data, key->length});
    ARRAY_PUSH(reader->halves, half);
}

static void set_previous_aside(struct reader *reader)
{
    if (reader->previous_key.length)
        set_aside(reader, reader->previous, &reader->previous_key);
    reader->previous_key.length = 0;
}

/* Waits on one lane overlap, so halves pair by identity. The tool writes each E straight after its B. */
static void add_half(struct reader *reader, const struct trace_event *event, struct unit *unit, bool opens)
{
    static const enum trace_key identity[] = {KEY_PID, KEY_TID, KEY_NAME, KEY_ID};
    struct half half = {.opens = opens,
                        .ts = event->fields[KEY_TS].number,
                        .unit = (size_t)(unit - reader->launch->units.items)};
    struct text *key = opens ? &reader->previous_key : &reader->key;

    if (opens)
        set_previous_aside(reader);
    key->length = 0;
    for (size_t i = 0; i < COUNT_OF(identity); i++) {
        const struct trace_field *field = &event->fields[identity[i]];
        text_add_bytes(key, field->text.data, field->text.length);
        text_add_bytes(key, &field->number, sizeof(field->number));
    }
    if (opens) {
        half.instruction = instruction_of(reader, event);
        reader->previous = half;
    } else if (half.ts >= reader->previous.ts &&
               slice_equal((struct slice){key->data, key->length},
                           (struct slice){reader->previous_key.data, reader->previous_key.length})) {
        add(unit, reader->previous.instruction, reader->previous.ts, half.ts - reader->previous.ts);
        reader->previous_key.length = 0;
    } else {
        set_aside(reader, half, key);
    }
}

static int by_identity(const void *left, const void *right)
{
    const struct half *a = left;
    const struct half *b = right;

    if (a->key != b->key)
        return ORDER(a->key, b->key);
    return a->ts != b->ts ? ORDER(a->ts, b->ts) : ORDER(b->opens, a->opens);
}

/* Pairs the halves that were not neighbours. Returns how many have no partner. */
static int64_t pair_leftovers(struct reader *reader)
{
    int64_t unpaired;

    set_previous_aside(reader);
    ARRAY_SORT(reader->halves, by_identity);
    unpaired = (int64_t)reader->halves.count;
    for (size_t i = 0; i + 1 < reader->halves.count; i++) {
        const struct half *open = &reader->halves.items[i];
        if (open->opens && !open[1].opens && open->key == open[1].key) {
            add(&reader->launch->units.items[open->unit], open->instruction, open->ts, open[1].ts - open->ts);
            unpaired -= 2;
        }
    }
    return unpaired;
}

static void add_counter(struct launch *launch, const struct trace_event *event)
{
    const char *path = launch_name(launch, text_at(event, KEY_NAME));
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

static int on_event(const struct trace_event *event, void *context, struct error *error)
{
    struct reader *reader = context;
    struct slice name = text_at(event, KEY_NAME);
    char phase = *text_at(event, KEY_PHASE).data;
    const struct trace_field *ts = &event->fields[KEY_TS];
    const struct trace_field *dur = &event->fields[KEY_DUR];

    if (phase == 'C' && event->fields[KEY_THROUGHPUT].is_number)
        add_counter(reader->launch, event);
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
                          reader->path, (long long)event->offset);
    reader->accepted++;
    clock_observe(reader->evidence, ts->number, phase == 'X');
    if (phase == 'X') {
        clock_observe(reader->evidence, dur->number, true);
        add(unit, instruction_of(reader, event), ts->number, dur->number);
    } else {
        add_half(reader, event, unit, phase == 'B');
    }
    return 0;
}

static void reader_free(struct reader *reader)
{
    text_free(&reader->lane);
    text_free(&reader->key);
    text_free(&reader->previous_key);
    intern_free(&reader->half_keys);
    free(reader->halves.items);
}

int trace_read(struct launch *launch, struct clock_evidence *evidence, struct input *input, const char *label,
               const char *unit_name, struct error *error)
{
    AUTO(reader_free)
    struct reader reader = {
        .launch = launch, .evidence = evidence, .path = input->path, .label = label, .unit_name = unit_name};
    struct trace_summary summary = {0};

    if (trace_stream(&summary, input, on_event, &reader, error) < 0)
        return -1;
    if (reader.foreign && !reader.accepted)
        return FAIL_INPUT(error,
                          "%s is a trace, but not one of `msprof op simulator`: no event names a core "
                          "such as core0.veccore0; give the simulator's trace.json",
                          input->path);
    int64_t unpaired = pair_leftovers(&reader);
    JSON_PUSH(launch->files, label);
    launch->from_model |= summary.from_model;
    if (summary.cut)
        JSON_PUSH(launch->partial, NOTICE("partial.cut-file", FIELD("file", label)));
    if (unpaired)
        JSON_PUSH(launch->warnings, NOTICE("trace.unpaired", FIELD("file", label), FIELD("count", unpaired)));
    if (reader.foreign)
        JSON_PUSH(launch->warnings,
                  NOTICE("trace.foreign", FIELD("file", label), FIELD("count", reader.foreign)));
    return reader.per_core;
}
