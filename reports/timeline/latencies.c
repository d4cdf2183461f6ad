#include "reports/timeline/latencies.h"

/* A wait ends one cycle after its signal. */
enum { SIGNAL_LATENCY = 1 };

struct settler {
    struct graph *graph;
    int8_t (*learned)[BOUND_BY_FIRST_HOLD + 1]; /* by site and binding: beyond the least that it can be */
    uint8_t *issues;                            /* by node: the pipes that it issues to, as bits */
    int64_t hand_over;
};

static int32_t latency_from(const struct graph *graph, uint32_t from, int64_t resumed, int64_t usual)
{
    return from == NO_INDEX ? 0 : (int32_t)max64(INT32_MIN, min64(usual, resumed - graph->nodes[from].end));
}

static int32_t least_latency(const struct hold *hold)
{
    return hold->kind == RELEASE_SIGNAL ? SIGNAL_LATENCY : 0;
}

/* No edge may arrive after the node went on. */
static void set_latencies(struct graph *graph, uint32_t number, int64_t resumed, const int8_t *extra)
{
    struct node *node = &graph->nodes[number];

    node->ahead_latency = latency_from(graph, node->ahead, resumed, extra[BOUND_BY_PIPE]);
    node->issue_latency = latency_from(graph, node->issuer, resumed, extra[BOUND_BY_ISSUE]);
    HOLD_EACH (hold, graph, number)
        hold->latency =
            hold->from == NO_INDEX
                ? least_latency(hold)
                : latency_from(graph, hold->from, resumed, least_latency(hold) + extra[BOUND_BY_FIRST_HOLD]);
}

static int32_t *binding_latency(struct graph *graph, uint32_t number)
{
    struct node *node = &graph->nodes[number];

    if (node->binding == BOUND_BY_FIRST_HOLD)
        return &graph->holds.items[node->first_hold].latency;
    return node->binding == BOUND_BY_PIPE ? &node->ahead_latency : &node->issue_latency;
}

static uint32_t binding_source(const struct graph *graph, uint32_t number)
{
    const struct node *node = &graph->nodes[number];

    if (node->binding == BOUND_BY_FIRST_HOLD)
        return graph->holds.items[node->first_hold].from;
    return node->binding == BOUND_BY_PIPE ? node->ahead : node->issuer;
}

/* Makes `from` what released the node, through an edge that it already has if there is one. */
static void bind(struct graph *graph, uint32_t number, uint32_t from, enum release_kind kind)
{
    struct node *node = &graph->nodes[number];
    int32_t latency = latency_from(graph, from, graph_resumed(graph, number), INT32_MAX);
    struct hold *found = NULL;

    if (from == node->ahead) {
        node->binding = BOUND_BY_PIPE;
        node->ahead_latency = latency;
        return;
    }
    if (kind == RELEASE_ISSUE) {
        node->binding = BOUND_BY_ISSUE;
        node->issuer = from;
        node->issue_latency = latency;
        return;
    }
    HOLD_EACH (hold, graph, number)
        found = hold->from == from ? hold : found;
    if (!found) {
        found = graph_hold(graph, number, from, kind);
        found->inferred = kind == RELEASE_ABUTS;
        /* Going with the data, it may be what the data needs. */
        if (found->inferred && !flows_to(found->sender, found->waiter))
            found->required = NO_INDEX;
    }
    found->latency = latency;
    node->binding = BOUND_BY_FIRST_HOLD;
}

/* The first instruction with a length that ended on one of `pipes` of a track within `range`. */
static uint32_t ended_within(const struct graph *graph, uint32_t track, unsigned pipes, struct interval range)
{
    const struct track *searched = &graph->timeline->tracks[track];
    const struct instruction *instructions = searched->unit->instructions.items;

    for (uint32_t i = track_completed_by(searched, range.start - 1);
         i < searched->unit->instructions.count && instructions[i].end <= range.end; i++) {
        uint32_t number = graph->bases[track] + i;
        if (site_is_work(node_site(graph, number)) && pipes >> graph->nodes[number].pipe & 1 &&
            instructions[i].start < range.start)
            return number;
    }
    return NO_INDEX;
}

/*
 * Without recorded waits, work that starts as other work ends probably waited for it. A tool with pauses of
 * its own ends those at any unit's completion, so there only the node's own unit counts.
 */
static uint32_t abutting_work(const struct graph *graph, uint32_t number, int64_t resumed)
{
    const struct node *node = &graph->nodes[number];
    unsigned pipes = graph->timeline->launch->pauses_code ? ~(1U << PIPE_SCALAR) : ~0U;
    uint32_t found = ended_within(graph, node->track, pipes, (struct interval){resumed, resumed});

    if (graph->timeline->launch->pauses_code)
        return found;
    ARRAY_EACH (track, graph->tracks)
        if (found == NO_INDEX)
            found = ended_within(graph, *track, pipes, (struct interval){resumed, resumed});
    return found != NO_INDEX
               ? found
               : ended_within(graph, node->track, pipes, (struct interval){resumed - HAND_OVER, resumed});
}

/* A full queue stops the scalar until the pipe finishes something. */
static uint32_t queue_made_room(const struct settler *settler, uint32_t number, int64_t resumed)
{
    const struct node *node = &settler->graph->nodes[number];

    if (node->pipe != PIPE_SCALAR || node->ahead == NO_INDEX || !settler->issues[node->ahead] ||
        node_site(settler->graph, number)->role == ROLE_WAIT)
        return NO_INDEX;
    uint32_t done = ended_within(settler->graph, node->track, settler->issues[node->ahead],
                                 (struct interval){resumed - settler->hand_over, resumed});
    /* Only what was issued earlier can have filled the queue. */
    return done != NO_INDEX && settler->graph->nodes[done].issuer < node->ahead ? done : NO_INDEX;
}

/* Looks for what released a node that went on long after all its edges. */
static void explain_pause(const struct settler *settler, uint32_t number, int64_t resumed, int64_t ready)
{
    struct graph *graph = settler->graph;
    struct release release = {.kind = RELEASE_UNKNOWN};
    uint32_t by = graph->timeline->launch->has_waits ? NO_INDEX : abutting_work(graph, number, resumed);

    if (graph->timeline->launch->has_waits)
        release = release_of(graph->timeline, ref_of(graph, number));
    if (release.explained && node_of(graph, release.by) != NO_INDEX)
        bind(graph, number, node_of(graph, release.by), release.kind);
    else if (by != NO_INDEX || (by = queue_made_room(settler, number, resumed)) != NO_INDEX)
        bind(graph, number, by, RELEASE_ABUTS);
    else if (graph->timeline->launch->has_waits && resumed - ready <= LONGEST_LATENCY &&
             binding_source(graph, number) != NO_INDEX)
        *binding_latency(graph, number) += (int32_t)(resumed - ready);
    graph->nodes[number].delay = resumed - graph_ready(graph, number);
}

/* Work that overlaps the end of the work ahead can still have been waiting for its issue. */
static bool settle_issued_overlap(struct graph *graph, uint32_t number)
{
    struct node *node = &graph->nodes[number];
    const struct instruction *instruction = recorded(graph, number);

    if (node->pipe == PIPE_SCALAR || node->ahead == NO_INDEX || node_site(graph, number)->role != ROLE_WORK ||
        instruction->start >= graph->nodes[node->ahead].end || node->issuer == NO_INDEX ||
        !issued_last(graph->timeline, ref_of(graph, number), graph->nodes[node->ahead].end))
        return false;
    node->cost = instruction->end - instruction->start;
    /* So it never overlaps more than it was seen to. */
    set_latencies(graph, number, instruction->start - 1, (const int8_t[]){0, 0, 0});
    bind(graph, number, node->issuer, RELEASE_ISSUE);
    return true;
}

static void settle_queued(const struct settler *settler, uint32_t number)
{
    struct graph *graph = settler->graph;
    struct node *node = &graph->nodes[number];
    int8_t *learned = settler->learned[node->site];

    if (settle_issued_overlap(graph, number))
        return;
    int64_t resumed = graph_resumed(graph, number);
    set_latencies(graph, number, resumed, (const int8_t[]){0, 0, 0});
    int64_t ready = graph_ready(graph, number);
    if (resumed - ready > settler->hand_over || binding_source(graph, number) == NO_INDEX) {
        explain_pause(settler, number, resumed, ready);
        return;
    }
    learned[node->binding] = (int8_t)min64(resumed - ready, INT8_MAX);
    if (!(learned[0] | learned[1] | learned[2]))
        return;
    int32_t latency = *binding_latency(graph, number) + (int32_t)(resumed - ready);
    set_latencies(graph, number, resumed, learned);
    *binding_latency(graph, number) = latency;
}

static void settle_unqueued(struct graph *graph, uint32_t number)
{
    struct node *node = &graph->nodes[number];
    int64_t resumed = graph_resumed(graph, number);

    if (node->ahead != NO_INDEX && resumed - graph->nodes[node->ahead].end < INT32_MIN)
        node->ahead = NO_INDEX;
    node->ahead_latency = latency_from(graph, node->ahead, resumed, 0);
    node->delay = resumed - graph_ready(graph, number);
}

void latencies_settle(struct graph *graph)
{
    const struct timeline *timeline = graph->timeline;
    AUTO_FREE void *learned = xcalloc(timeline->launch->sites.count, BOUND_BY_FIRST_HOLD + 1);
    AUTO_FREE uint8_t *issues = xcalloc(graph->count, sizeof(*issues));
    struct settler settler = {graph, learned, issues,
                              timeline->launch->has_waits ? min64(HAND_OVER + timeline->tolerance, INT32_MAX)
                                                          : 0};

    for (uint32_t number = 0; number < graph->count; number++)
        if (graph->nodes[number].issuer != NO_INDEX)
            issues[graph->nodes[number].issuer] |= (uint8_t)(1U << graph->nodes[number].pipe);
    for (uint32_t number = 0; number < graph->count; number++) {
        if (site_is_queued(node_site(graph, number)))
            settle_queued(&settler, number);
        else
            settle_unqueued(graph, number);
    }
}
