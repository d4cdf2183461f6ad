#include "collectors/simulator/trace_execution.h"

#include "collectors/simulator/detail.h"

/* What is known of the events that have one pattern. */
struct habit {
    bool has_site;
    uint32_t site;
    struct execution usual; /* for the operands of the pattern's first event */
    size_t usual_in;        /* the hand-over that it holds until, counted from 1 */
};

/* Every event has one, so it does without strtoull(). */
static uint64_t pc_of(const struct trace_event *event)
{
    struct slice text = event->fields[KEY_PC].text;
    uint64_t pc = 0;

    if (text.length < 3 || text.length > 17 || text.data[1] != 'x')
        return (uint64_t)max64(0, trace_integer(event, KEY_PC, 16));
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

static struct slice per_core_lane(struct executions *executions, const struct trace_event *event)
{
    static const char *const lanes[] = {NULL,   "SCALAR",    "SCALAR",  "VECTOR", "CUBE",
                                        "MTE1", "MTE2",      "MTE3",    "FIXP",   "FLOWCTRL",
                                        "ALL",  "CACHEMISS", "USERMARK"};
    int64_t pid = trace_integer(event, KEY_PID, 10);
    int64_t warp = detail_warp(trace_text(event, KEY_DETAIL));
    const char *lane = NULL;

    if (pid == 0)
        lane = slice_find(trace_text(event, KEY_NAME), "_event")
                   ? "EVENT"
                   : lane_by_colour(trace_text(event, KEY_COLOUR));
    else if (pid > 0 && pid % 10 == 0 && pid / 10 < (int64_t)COUNT_OF(lanes))
        lane = lanes[pid / 10];
    if (lane && warp < 0)
        return slice_of(lane);
    executions->lane.length = 0;
    text_addf(&executions->lane, warp < 0 ? "pid %lld" : "WARP_%lld", (long long)(warp < 0 ? pid : warp));
    return slice_of(executions->lane.data);
}

static uint32_t find_site(struct executions *executions, const struct trace_event *event)
{
    struct slice lane =
        event->fields[KEY_PID].is_number ? per_core_lane(executions, event) : trace_text(event, KEY_TID);

    return launch_buffer_site(executions->buffer, lane, trace_text(event, KEY_NAME), pc_of(event),
                              (struct scanned){trace_text(event, KEY_CODE), event->fields[KEY_CODE].escaped});
}

static struct execution execution_at(struct launch *launch, uint32_t site, const struct trace_event *event)
{
    if (!site_has_detail(&launch->sites.items[site]) && launch->sites.items[site].form == FORM_NONE)
        return (struct execution){site};
    struct instruction read =
        detail_instruction(launch, site, trace_text(event, KEY_DETAIL), trace_integer(event, KEY_BYTES, 10));
    return (struct execution){read.site, read.operands};
}

/* A pattern fixes the site, except in a per-core trace, where the operands may name a warp. */
struct execution execution_of(struct executions *executions, const struct trace_event *event)
{
    struct launch *launch = &executions->buffer->launch;

    if (!event->pattern || event->fields[KEY_PID].is_number)
        return execution_at(launch, find_site(executions, event), event);
    while (executions->habits.count <= event->pattern)
        ARRAY_PUSH(executions->habits, (struct habit){0});
    struct habit *habit = &executions->habits.items[event->pattern];
    if (!habit->has_site)
        *habit = (struct habit){true, find_site(executions, event)};
    if (event->changed & (1U << KEY_DETAIL | 1U << KEY_BYTES))
        return execution_at(launch, habit->site, event);
    if (habit->usual_in != executions->hand_overs + 1)
        habit->usual = execution_at(launch, habit->site, event);
    habit->usual_in = executions->hand_overs + 1;
    return habit->usual;
}

void executions_handed_over(struct executions *executions)
{
    executions->hand_overs++;
}

void executions_free(struct executions *executions)
{
    free(executions->habits.items);
    text_free(&executions->lane);
}
