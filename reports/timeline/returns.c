#include "reports/timeline/returns.h"

static bool crosses(const struct graph *graph, const struct hold *hold)
{
    return graph->nodes[hold->from].track != graph->nodes[hold->node].track;
}

static bool is_signalled(const struct hold *hold)
{
    return hold->kind == RELEASE_SIGNAL && hold->from != NO_INDEX;
}

static bool stores(enum pipe pipe)
{
    return pipe == PIPE_MTE3 || pipe == PIPE_FIXP;
}

/* Empty if the address is unknown. */
static struct interval global_range(const struct graph *graph, uint32_t node)
{
    const struct operands *operands = operands_of(graph->timeline->launch, recorded(graph, node));

    if (operands->global_address < 0)
        return (struct interval){0};
    return (struct interval){operands->global_address, operands->global_address + max64(1, operands->bytes)};
}

/* What the scalar issues first after a wait is the first work to start of those that it issues later. */
static void offer_to_issuer(struct returns *returns, uint32_t work)
{
    uint32_t issuer = returns->graph->nodes[work].issuer;

    if (issuer != NO_INDEX)
        returns->next_work[issuer] = work;
}

static void look_ahead(struct returns *returns, uint32_t track)
{
    const struct graph *graph = returns->graph;
    uint32_t work[PIPE_COUNT];
    uint32_t taker[PIPE_COUNT];

    memset(work, 0xff, sizeof(work));
    memset(taker, 0xff, sizeof(taker));
    for (uint32_t node = track_limit(graph, track); node-- > graph->bases[track];) {
        const struct site *site = node_site(graph, node);

        if (!site_is_queued(site))
            continue;
        if (site_is_work(site) && site->pipe != PIPE_SCALAR &&
            (site->transfer || site->pipe <= PIPE_VECTOR)) {
            work[site->pipe] = node;
            offer_to_issuer(returns, node);
        }
        if (site->pipe == PIPE_SCALAR && returns->next_work[node] != NO_INDEX)
            work[PIPE_SCALAR] = returns->next_work[node];
        returns->next_work[node] = work[site->pipe];
        if (returns->next_taker[node] != NO_INDEX)
            taker[site->pipe] = returns->next_taker[node];
        returns->next_taker[node] = taker[site->pipe];
    }
}

static void note_stores(struct returns *returns, uint32_t track)
{
    const struct graph *graph = returns->graph;
    struct interval *hull = &returns->stored[track];

    *hull = (struct interval){INT64_MAX, 0};
    for (uint32_t node = graph->bases[track]; node < track_limit(graph, track); node++) {
        if (!stores(graph->nodes[node].pipe) || !node_site(graph, node)->transfer)
            continue;
        struct interval range = global_range(graph, node);
        *hull = range.end ? (struct interval){min64(hull->start, range.start), max64(hull->end, range.end)}
                          : (struct interval){0, INT64_MAX};
    }
}

/* Whether the load after a wait reads what the work before its signal stored. */
static bool loads_last_store(const struct returns *returns, const struct hold *hold)
{
    const struct graph *graph = returns->graph;
    uint32_t load = returns->next_work[hold->node];
    uint32_t store = node_of(graph, producer_of(graph->timeline, ref_of(graph, hold->from)));

    return load != NO_INDEX && store != NO_INDEX &&
           interval_length(interval_clip(global_range(graph, load), global_range(graph, store)));
}

/* Between units, a wait brings data if a load follows it, unless the sender stores nowhere near there. */
static bool brings_data_across(const struct returns *returns, const struct hold *hold)
{
    const struct graph *graph = returns->graph;
    uint32_t work = returns->next_work[hold->node];

    if (work == NO_INDEX)
        return true;
    if (graph->nodes[work].pipe != PIPE_MTE2)
        return false;
    struct interval range = global_range(graph, work);
    return !range.end ||
           interval_length(interval_clip(range, returns->stored[graph->nodes[hold->from].track]));
}

static bool hands_on(const struct returns *returns, const struct hold *hold)
{
    if (!is_signalled(hold))
        return false;
    return crosses(returns->graph, hold) ? stores(hold->sender) && brings_data_across(returns, hold)
                                         : flows_to(hold->sender, hold->waiter);
}

bool returns_buffer(const struct returns *returns, const struct hold *hold)
{
    const struct graph *graph = returns->graph;
    const struct track *tracks = graph->timeline->tracks;

    if (!is_signalled(hold) || node_site(graph, hold->node)->role != ROLE_WAIT)
        return false;
    if (crosses(graph, hold))
        return tracks[graph->nodes[hold->from].track].unit->kind !=
                   tracks[graph->nodes[hold->node].track].unit->kind &&
               !brings_data_across(returns, hold);
    return flows_to(hold->waiter, hold->sender) &&
           !(hold->waiter == PIPE_MTE2 && stores(hold->sender) && loads_last_store(returns, hold));
}

static void look_back(struct returns *returns, uint32_t track)
{
    const struct graph *graph = returns->graph;
    uint32_t taken[PIPE_COUNT];

    memset(taken, 0xff, sizeof(taken));
    for (uint32_t node = graph->bases[track]; node < track_limit(graph, track); node++) {
        if (!site_is_queued(node_site(graph, node)))
            continue;
        HOLD_EACH (hold, graph, node)
            if (hands_on(returns, hold))
                taken[hold->waiter] = (uint32_t)(hold - graph->holds.items);
        returns->taken[node] = taken[graph->nodes[node].pipe];
    }
}

static uint32_t *no_nodes(const struct graph *graph)
{
    return memset(xmalloc(graph->count * sizeof(uint32_t)), 0xff, graph->count * sizeof(uint32_t));
}

struct returns returns_prepare(struct graph *graph)
{
    struct returns returns = {graph, no_nodes(graph), no_nodes(graph), no_nodes(graph),
                              xcalloc(graph->timeline->count, sizeof(struct interval))};

    ARRAY_EACH (hold, graph->holds)
        if (is_signalled(hold) && !crosses(graph, hold) && flows_to(hold->sender, hold->waiter))
            returns.next_taker[hold->from] = hold->node;
    ARRAY_EACH (track, graph->tracks) {
        look_ahead(&returns, *track);
        if (graph->tracks.count > 1)
            note_stores(&returns, *track);
    }
    ARRAY_EACH (track, graph->tracks)
        look_back(&returns, *track);
    return returns;
}

void returns_free(struct returns *returns)
{
    free(returns->taken);
    free(returns->next_work);
    free(returns->next_taker);
    free(returns->stored);
}

/* The scalar takes a tile from another unit for all pipes, so its place in the program tells which. */
static struct freed_tile trace_across(const struct returns *returns, const struct hold *hold)
{
    const struct graph *graph = returns->graph;
    const struct hold *taken = hold_numbered(graph, returns->taken[hold->from]);
    uint32_t issuer = graph->nodes[hold->from].issuer;

    if (!taken || !crosses(graph, taken))
        taken = issuer == NO_INDEX ? NULL : hold_numbered(graph, returns->taken[issuer]);
    if (!taken || graph->nodes[taken->from].track != graph->nodes[hold->node].track)
        return (struct freed_tile){NO_INDEX};
    issuer = graph->nodes[taken->from].issuer;
    return (struct freed_tile){taken->from,
                               hold->waiter == PIPE_SCALAR && issuer != NO_INDEX ? issuer : taken->from,
                               hold->from, PIPE_MTE2};
}

struct freed_tile returns_trace(const struct returns *returns, const struct hold *hold)
{
    const struct graph *graph = returns->graph;

    if (crosses(graph, hold))
        return trace_across(returns, hold);
    for (uint32_t signal = hold->from;;) {
        const struct hold *taken = hold_numbered(graph, returns->taken[signal]);

        if (!taken || crosses(graph, taken))
            return (struct freed_tile){NO_INDEX};
        if (taken->sender == hold->waiter)
            return (struct freed_tile){taken->from, taken->from, signal, taken->waiter};
        signal = taken->from;
    }
}

uint32_t returns_next_taker(const struct returns *returns, uint32_t node)
{
    return returns->next_taker[node];
}
