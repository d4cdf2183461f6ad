#include "collectors/simulator/trace.h"

#include <math.h>

#include "collectors/capture/launch_buffer.h"
#include "collectors/shared/trace_event.h"
#include "collectors/simulator/detail.h"
#include "common/formats/wording.h"
#include "common/os/limits.h"

enum { HALF_LIMIT = 100000000 };

/* Eleven days, which keeps every sum of cycles far from overflow. */
static const double longest_time_us = 1e12;

/* An instruction without its times. */
struct execution {
    uint32_t site, operands;
};

/* A B or an E event that waits for its other half. */
struct half {
    uint32_t key; /* the same for both halves */
    bool opens;
    double ts;
    size_t unit;
    struct execution execution;
};

/* What all threads have read. */
struct whole {
    struct launch *launch;
    struct clock_evidence *evidence;
    const char *path, *label, *unit_name;
    struct intern half_keys;
    ARRAY(struct half) halves;
    int64_t accepted, foreign;
    bool per_core;
};

/* What is known of the events that have one pattern. */
struct habit {
    bool has_site;
    uint32_t site;
    struct execution usual; /* for the operands of the first event */
    size_t usual_in;          /* the stretch in which that holds, counted from 1 */
};

/* One thread's, for its present stretch of the file. */
struct reader {
    struct whole *whole;
    struct launch_buffer buffer;
    struct clock_evidence evidence;
    ARRAY(struct habit) habits; /* by pattern */
    size_t stretch;
    struct unit *last_unit;
    struct slice last_name;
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

/* Every event has one, so it does without strtoull(). */
static uint64_t pc_of(const struct trace_event *event)
{
    struct slice text = event->fields[KEY_PC].text;
    uint64_t pc = 0;

    if (text.length < 3 || text.length > 17 || text.data[1] != 'x')
        return (uint64_t)max64(0, integer_at(event, KEY_PC, 16));
    for (size_t i = 2; i < text.length; i++)
        pc = pc << 4 | (uint64_t)(((text.data[i] & 0xf) + (text.data[i] > '9' ? 9 : 0)) & 0xf);
    return pc;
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
    bool per_core = event->fields[KEY_PID].is_number && event->fields[KEY_TID].is_number &&
                    (event->fields[KEY_PC].text.data ||
                     (integer_at(event, KEY_PID, 10) == 120 && slice_find(text_at(event, KEY_NAME), "Mark")));
    struct slice name = per_core ? slice_of(reader->whole->unit_name) : text_at(event, KEY_PID);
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

static uint32_t find_site(struct reader *reader, const struct trace_event *event)
{
    struct slice lane =
        event->fields[KEY_PID].is_number ? per_core_lane(reader, event) : text_at(event, KEY_TID);

    return launch_buffer_site(&reader->buffer, lane, text_at(event, KEY_NAME), pc_of(event),
                              (struct scanned){text_at(event, KEY_CODE), event->fields[KEY_CODE].escaped});
}

static struct execution execution_at(struct launch *launch, uint32_t site, const struct trace_event *event)
{
    if (!site_has_detail(&launch->sites.items[site]) && launch->sites.items[site].form == FORM_NONE)
        return (struct execution){site};
    struct instruction read =
        detail_instruction(launch, site, text_at(event, KEY_DETAIL), integer_at(event, KEY_BYTES, 10));
    return (struct execution){read.site, read.operands};
}

/* A pattern fixes the site, except in a per-core trace, where the operands may name a warp. */
static struct execution execution_of(struct reader *reader, const struct trace_event *event)
{
    struct launch *launch = &reader->buffer.launch;

    if (!event->pattern || event->fields[KEY_PID].is_number)
        return execution_at(launch, find_site(reader, event), event);
    while (reader->habits.count <= event->pattern)
        ARRAY_PUSH(reader->habits, (struct habit){0});
    struct habit *habit = &reader->habits.items[event->pattern];
    if (!habit->has_site)
        *habit = (struct habit){true, find_site(reader, event)};
    if (event->changed & (1U << KEY_DETAIL | 1U << KEY_BYTES))
        return execution_at(launch, habit->site, event);
    if (habit->usual_in != reader->stretch)
        habit->usual = execution_at(launch, habit->site, event);
    habit->usual_in = reader->stretch;
    return habit->usual;
}

static void add(struct unit *unit, struct execution execution, double ts, double dur)
{
    ARRAY_PUSH(unit->instructions,
               (struct instruction){clock_pack(ts), clock_pack(dur), execution.site, execution.operands});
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

static void write_identity(struct text *key, const struct trace_event *event)
{
    static const enum trace_key identity[] = {KEY_PID, KEY_TID, KEY_NAME, KEY_ID};
    size_t length = 0;

    for (size_t i = 0; i < COUNT_OF(identity); i++)
        length += event->fields[identity[i]].text.length + sizeof(double);
    key->length = 0;
    char *at = text_extend(key, length);
    for (size_t i = 0; i < COUNT_OF(identity); i++) {
        struct slice text = text_at(event, identity[i]);
        at = mempcpy(mempcpy(at, text.data, text.length), &event->fields[identity[i]].number, sizeof(double));
    }
}

/* Waits on one lane overlap, so halves pair by identity. The tool writes each E straight after its B. */
static void add_half(struct reader *reader, const struct trace_event *event, struct unit *unit, bool opens)
{
    double ts = event->fields[KEY_TS].number;
    size_t number = (size_t)(unit - reader->buffer.launch.units.items);
    struct text *key = opens ? &reader->previous_key : &reader->key;

    if (opens)
        set_previous_aside(reader);
    write_identity(key, event);
    if (opens) {
        reader->previous = (struct half){.opens = true, ts, number, execution_of(reader, event)};
    } else if (ts >= reader->previous.ts &&
               slice_equal((struct slice){key->data, key->length},
                           (struct slice){reader->previous_key.data, reader->previous_key.length})) {
        add(unit, reader->previous.execution, reader->previous.ts, ts - reader->previous.ts);
        reader->previous_key.length = 0;
    } else {
        set_aside(reader, (struct half){.ts = ts, number}, key);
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
static int64_t pair_leftovers(struct whole *whole)
{
    int64_t unpaired = (int64_t)whole->halves.count;

    ARRAY_SORT(whole->halves, by_identity);
    for (size_t i = 0; i + 1 < whole->halves.count; i++) {
        const struct half *open = &whole->halves.items[i];
        if (open->opens && !open[1].opens && open->key == open[1].key) {
            add(&whole->launch->units.items[open->unit], open->execution, open->ts, open[1].ts - open->ts);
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
    if (!clock_has_enough(&reader->evidence)) {
        clock_observe(&reader->evidence, ts->number, phase == 'X');
        if (phase == 'X')
            clock_observe(&reader->evidence, dur->number, true);
    }
    if (phase == 'X')
        add(unit, execution_of(reader, event), ts->number, dur->number);
    else
        add_half(reader, event, unit, phase == 'B');
    return 0;
}

static void gather_halves(struct whole *whole, struct reader *reader)
{
    ARRAY_EACH (half, reader->halves) {
        const struct unit *unit = &reader->buffer.launch.units.items[half->unit];
        half->key = intern_add(&whole->half_keys, reader->half_keys.keys.items[half->key]);
        half->unit = (size_t)(launch_unit(whole->launch, slice_of(unit->name), unit->file) -
                              whole->launch->units.items);
        if (half->opens) {
            struct instruction own = {.site = half->execution.site, .operands = half->execution.operands};
            struct instruction moved = launch_buffer_translate(&reader->buffer, whole->launch, own);
            half->execution = (struct execution){moved.site, moved.operands};
        }
        ARRAY_PUSH(whole->halves, *half);
    }
}

static int gather(void *context, bool keep, struct error *error)
{
    struct reader *reader = context;
    struct whole *whole = reader->whole;

    set_previous_aside(reader);
    if (keep) {
        gather_halves(whole, reader);
        clock_merge(whole->evidence, &reader->evidence);
        whole->accepted += reader->accepted;
        whole->foreign += reader->foreign;
        whole->per_core |= reader->per_core;
    }
    launch_buffer_hand_over(&reader->buffer, keep ? whole->launch : NULL);
    intern_free(&reader->half_keys);
    reader->halves.count = 0;
    reader->accepted = reader->foreign = 0;
    reader->per_core = false;
    /* Evidence that is enough keeps the reader from gathering more. */
    if (!clock_has_enough(whole->evidence))
        clock_forget(&reader->evidence);
    reader->last_unit = NULL;
    reader->stretch++;
    if ((int64_t)whole->halves.count > HALF_LIMIT)
        return FAIL_INPUT(error,
                          "%s has over the limit of %d B and E events that are not next to each other; "
                          "export the trace again",
                          whole->path, HALF_LIMIT);
    return launch_check_limits(whole->launch, whole->path, error);
}

static void reader_free(struct reader *reader)
{
    launch_buffer_free(&reader->buffer);
    free(reader->habits.items);
    text_free(&reader->lane);
    text_free(&reader->key);
    text_free(&reader->previous_key);
    intern_free(&reader->half_keys);
    free(reader->halves.items);
    free(reader->evidence.exact_times.items);
    free(reader);
}

static void whole_free(struct whole *whole)
{
    intern_free(&whole->half_keys);
    free(whole->halves.items);
}

static int read_events(struct whole *whole, struct trace_summary *summary, struct input *input,
                       struct error *error)
{
    size_t count = trace_crew_size();
    void *readers[TRACE_CREW_LIMIT];

    for (size_t i = 0; i < count; i++) {
        struct reader *reader = readers[i] = xcalloc(1, sizeof(*reader));
        *reader = (struct reader){whole, .stretch = 1};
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
    int64_t unpaired = pair_leftovers(&whole);
    JSON_PUSH(launch->files, label);
    if (summary.from_model) {
        launch->backend = "model";
        launch->exact_times = launch->exact_cross_core = launch->waits_recorded = launch->issues_singly =
            true;
    }
    if (summary.cut)
        JSON_PUSH(launch->partial, NOTICE("partial.cut-file", FIELD("file", label)));
    if (unpaired)
        JSON_PUSH(launch->warnings, NOTICE("trace.unpaired", FIELD("file", label), FIELD("count", unpaired)));
    if (whole.foreign)
        JSON_PUSH(launch->warnings,
                  NOTICE("trace.foreign", FIELD("file", label), FIELD("count", whole.foreign)));
    return whole.per_core;
}
