#include "reports/timeline/schedule.h"

void variation_free(struct variation *variation)
{
    free(variation->removed);
    free(variation->sources);
    *variation = (struct variation){0};
}

void schedule_free(struct schedule *schedule)
{
    free(schedule->times);
    *schedule = (struct schedule){0};
}

/* What is removed lets the pipe's previous end through as it is. */
static inline int64_t ready_by_pipe_and_issue(const struct schedule *schedule, const struct node *node,
                                              bool removed)
{
    if (removed)
        return schedule_end(schedule, node->ahead);
    return max64(schedule_end(schedule, node->ahead) + node->ahead_latency,
                 schedule_end(schedule, node->issuer) + node->issue_latency);
}

/* `owed` carries the rounding from one execution of a site to the next, so that their sum is right. */
static inline int64_t scaled(int64_t cost, double factor, double *owed)
{
    double exact = (double)cost * factor + *owed;
    int64_t rounded = (int64_t)(exact + 0.5);

    *owed = exact - (double)rounded;
    return rounded;
}

void schedule_run(struct schedule *schedule, const struct graph *graph, const struct variation *variation)
{
    const double *factors = variation->factors;
    AUTO_FREE double *owed = factors ? xcalloc(graph->timeline->launch->sites.count, sizeof(*owed)) : NULL;
    struct schedule run = {graph, variation,
                           xrealloc(schedule->times, (graph->count + 1ULL) * sizeof(int64_t)), graph->origin};

    run.times[0] = graph->origin;
    for (uint32_t i = 0; i < graph->count; i++) {
        uint32_t number = graph->order[i];
        const struct node *node = &graph->nodes[number];
        bool removed = schedule_removes(&run, number);
        int64_t time = max64(graph->origin, ready_by_pipe_and_issue(&run, node, removed));

        HOLD_EACH (hold, graph, number) {
            uint32_t from = schedule_source(&run, hold);
            if (from != NO_INDEX)
                time = max64(time, schedule_end(&run, from) + hold->latency);
        }
        if (!removed && factors && factors[node->site] != 1)
            time += node->delay + scaled(node->cost, factors[node->site], &owed[node->site]);
        else if (!removed)
            time += node->delay + node->cost;
        run.times[number + 1] = time;
        run.end = max64(run.end, time);
    }
    *schedule = run;
}

static void consider(struct last_edge *last, const struct schedule *schedule, struct last_edge edge,
                     int32_t latency, bool wins_ties)
{
    edge.ready = schedule_end(schedule, edge.from) + latency;
    if (edge.from != NO_INDEX &&
        (edge.ready > last->ready || (edge.ready == last->ready && (wins_ties || last->from == NO_INDEX))))
        *last = edge;
}

static struct last_edge last_of(const struct schedule *schedule, uint32_t number, bool with_signals)
{
    const struct graph *graph = schedule->graph;
    const struct node *node = &graph->nodes[number];
    bool removed = schedule_removes(schedule, number);
    struct last_edge last = {.from = NO_INDEX, .kind = RELEASE_PIPE, .ready = graph->origin};

    consider(&last, schedule, (struct last_edge){node->ahead, NULL, RELEASE_PIPE},
             removed ? 0 : node->ahead_latency, true);
    HOLD_EACH (hold, graph, number)
        if (with_signals || hold->kind != RELEASE_SIGNAL)
            consider(&last, schedule, (struct last_edge){schedule_source(schedule, hold), hold, hold->kind},
                     hold->latency,
                     node->binding == BOUND_BY_FIRST_HOLD && hold == hold_numbered(graph, node->first_hold));
    if (!removed)
        consider(&last, schedule, (struct last_edge){node->issuer, NULL, RELEASE_ISSUE}, node->issue_latency,
                 node->binding == BOUND_BY_ISSUE);
    last.resumed = last.ready + (removed ? 0 : node->delay);
    return last;
}

struct last_edge schedule_last_edge(const struct schedule *schedule, uint32_t node)
{
    return last_of(schedule, node, true);
}

/* When a wait was reached in the recording, by its edges. */
static int64_t reached_as_recorded(const struct graph *graph, uint32_t number)
{
    const struct node *node = &graph->nodes[number];
    int64_t reached = graph->origin;

    if (node->ahead != NO_INDEX)
        reached = max64(reached, graph->nodes[node->ahead].end + node->ahead_latency);
    if (node->issuer != NO_INDEX)
        reached = max64(reached, graph->nodes[node->issuer].end + node->issue_latency);
    HOLD_EACH (hold, graph, number)
        if (hold->kind != RELEASE_SIGNAL && hold->from != NO_INDEX)
            reached = max64(reached, graph->nodes[hold->from].end + hold->latency);
    return reached;
}

/* An instruction keeps its recorded distance from the time at which it went on, or a wait was reached. */
int64_t schedule_start(const struct schedule *schedule, uint32_t node)
{
    const struct graph *graph = schedule->graph;
    bool waits = node_site(graph, node)->role == ROLE_WAIT;
    struct last_edge last = last_of(schedule, node, !waits);
    int64_t moved =
        waits ? last.ready - reached_as_recorded(graph, node) : last.resumed - graph_resumed(graph, node);

    return min64(schedule_end(schedule, node), max64(graph->origin, recorded(graph, node)->start + moved));
}

static void limit(int64_t *latest, uint32_t from, int64_t end)
{
    if (from != NO_INDEX)
        latest[from] = min64(latest[from], end);
}

int64_t *schedule_slack(const struct graph *graph, int64_t deadline)
{
    int64_t *latest = xmalloc(graph->count * sizeof(*latest));

    for (uint32_t number = 0; number < graph->count; number++)
        latest[number] = deadline;
    for (uint32_t i = graph->count; i-- > 0;) {
        uint32_t number = graph->order[i];
        const struct node *node = &graph->nodes[number];
        int64_t ready = latest[number] - node->cost - node->delay;

        limit(latest, node->ahead, ready - node->ahead_latency);
        limit(latest, node->issuer, ready - node->issue_latency);
        HOLD_EACH (hold, graph, number)
            limit(latest, hold->from, ready - hold->latency);
        latest[number] -= graph->nodes[number].end;
    }
    return latest;
}
