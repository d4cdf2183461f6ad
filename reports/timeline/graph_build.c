#include "reports/timeline/graph_build.h"

#include "reports/timeline/flag_stages.h"
#include "reports/timeline/graph_order.h"
#include "reports/timeline/latencies.h"
#include "reports/timeline/tile_stages.h"

/* What a track's pipes have completed so far. */
struct progress {
    uint32_t last[PIPE_COUNT];
    uint32_t gate[PIPE_COUNT]; /* a wait or a signal that no later work is known to follow yet */
};

/* An instruction whose node is being linked. */
struct linked {
    uint32_t number;
    struct ref ref;
    const struct instruction *instruction;
    const struct site *site;
};

/* The work that is under way as the instruction starts counts as its time in the queue. */
static int64_t own_cost(const struct graph *graph, const struct linked *own)
{
    uint32_t ahead = graph->nodes[own->number].ahead;
    int64_t resumed = instruction_acts_from(own->instruction, own->site);

    if (own->site->role == ROLE_WAIT)
        return 0;
    if (ahead != NO_INDEX)
        resumed = max64(resumed, graph->nodes[ahead].end);
    return max64(0, own->instruction->end - resumed);
}

/* An issue follows the last scalar instruction that had ended by then. */
static uint32_t find_issuer(const struct graph *graph, const struct linked *own)
{
    enum { IN_FLIGHT = 16 };
    const struct track *track = &graph->timeline->tracks[own->ref.track];
    uint32_t base = own->number - own->ref.index;
    int64_t start = own->instruction->start + graph->timeline->tolerance;
    uint32_t issuer = track_links(track, own->ref.index).issuer;

    for (int i = 0; i < IN_FLIGHT && issuer != NO_INDEX; i++, issuer = track->links[issuer].previous)
        if (graph->nodes[base + issuer].end <= start)
            return base + issuer;
    return NO_INDEX;
}

/* A wait that ends before the work ahead of it holds back only what starts after it. */
static void pass_gate(struct graph *graph, const struct linked *own, uint32_t *gate)
{
    uint32_t number = own->number;
    bool works = own->site->role == ROLE_WORK;

    if (*gate != NO_INDEX && *gate != graph->nodes[number].ahead) {
        if (works && graph->nodes[*gate].end > own->instruction->start)
            return;
        graph_hold(graph, number, *gate, RELEASE_PIPE);
    }
    *gate = works ? NO_INDEX : number;
}

static void drain_pipes(struct graph *graph, uint32_t number, const struct progress *progress)
{
    int64_t resumed = graph_resumed(graph, number);

    for (enum pipe pipe = PIPE_SCALAR; pipe-- > 0;) {
        struct ref last = ref_of(graph, progress->last[pipe]);

        /* What starts as the barrier ends was issued after it. */
        while (ref_exists(last) && instruction_at(graph->timeline, last)->start > resumed)
            last = previous_of(graph->timeline, last);
        if (!ref_exists(last))
            continue;
        graph_hold(graph, number, node_of(graph, last), RELEASE_DRAIN);
        int64_t beyond = graph->nodes[number].end - instruction_at(graph->timeline, last)->end;
        graph->nodes[number].cost = min64(graph->nodes[number].cost, max64(0, beyond));
    }
}

static void link_queued(struct graph *graph, const struct linked *own, struct progress *progress)
{
    const struct site *site = own->site;
    struct node *node = &graph->nodes[own->number];

    node->ahead = node_of(graph, ahead_on_pipe(graph->timeline, own->ref));
    node->issuer = site->pipe == PIPE_SCALAR ? NO_INDEX : find_issuer(graph, own);
    node->cost = own_cost(graph, own);
    pass_gate(graph, own, &progress->gate[site->pipe]);
    if (site_is_full_barrier(site) || site->ends_kernel)
        drain_pipes(graph, own->number, progress);
    progress->last[site->pipe] = own->number;
}

static void hold_by_signal(struct graph *graph, uint32_t wait, struct ref signal)
{
    const struct instruction *instruction = recorded(graph, wait);
    struct hold *hold = graph_hold(graph, wait, node_of(graph, signal), RELEASE_SIGNAL);

    hold->inferred =
        node_site(graph, wait)->sync == SYNC_CROSS_CORE && !graph->timeline->launch->exact_cross_core;
    if (instruction->end > instruction->start && node_site(graph, wait)->role == ROLE_WAIT)
        graph->nodes[wait].binding = BOUND_BY_FIRST_HOLD;
}

static bool crosses_units(const struct site *site)
{
    return site->sync == SYNC_CROSS_CORE || site->sync == SYNC_INTRA_BLOCK;
}

/* Returns whether all its instructions queue on a pipe. */
static bool link_track(struct graph *graph, uint32_t number)
{
    const struct track *track = &graph->timeline->tracks[number];
    struct linked own = {graph->bases[number], {number, 0}, track->unit->instructions.items};
    struct progress progress;
    bool all_queued = true;

    memset(&progress, 0xff, sizeof(progress));
    for (; own.ref.index < track->unit->instructions.count;
         own.number++, own.ref.index++, own.instruction++) {
        own.site = site_of(graph->timeline->launch, own.instruction);
        all_queued &= site_is_queued(own.site);
        if (!site_is_queued(own.site))
            continue;
        link_queued(graph, &own, &progress);
        if (ref_exists(track_links(track, own.ref.index).signal) && !crosses_units(own.site))
            hold_by_signal(graph, own.number, track_links(track, own.ref.index).signal);
    }
    ARRAY_EACH (link, track->crossings)
        hold_by_signal(graph, graph->bases[number] + link->index, link->from);
    return all_queued;
}

/* What runs inside a VF, or on an unknown lane, moves with the next work to end on its pipe. */
static void attach_unqueued(struct graph *graph, uint32_t track)
{
    uint32_t next[PIPE_COUNT + 1];

    memset(next, 0xff, sizeof(next));
    for (uint32_t number = track_limit(graph, track); number-- > graph->bases[track];) {
        const struct site *site = node_site(graph, number);
        struct node *node = &graph->nodes[number];
        enum pipe pipe = site->pipe < PIPE_COUNT ? site->pipe : PIPE_COUNT;

        if (site_is_work(site))
            next[pipe] = number;
        if (site_is_queued(site))
            continue;
        node->ahead = next[pipe];
        node->cost = graph->nodes[number].end - recorded(graph, number)->start;
    }
}

static uint32_t find_sighted(const struct graph *graph, int core, const struct sighting *sighting)
{
    ARRAY_EACH (number, graph->tracks) {
        const struct track *track = &graph->timeline->tracks[*number];
        const struct instruction *instructions = track->unit->instructions.items;

        if (track->unit->core != core || unit_slot(track->unit) != sighting->slot)
            continue;
        for (uint32_t i = track_completed_by(track, sighting->end);
             i-- > 0 && instructions[i].end == sighting->end;)
            if (instructions[i].site == sighting->site && instructions[i].start == sighting->start)
                return graph->bases[*number] + i;
    }
    return NO_INDEX;
}

static void link_needs(struct graph *graph)
{
    ARRAY_EACH (need, graph->timeline->launch->needs) {
        uint32_t consumer = find_sighted(graph, need->core, &need->consumer);
        uint32_t producer = find_sighted(graph, need->core, &need->producer);

        if (consumer != NO_INDEX && producer != NO_INDEX && consumer != producer)
            graph_hold(graph, consumer, producer, RELEASE_NEEDS);
    }
}

/* Leaves the node's first hold first, since that may be what released it. */
static struct hold *add_dormant_hold(struct graph *graph, uint32_t node, uint32_t required)
{
    struct hold *hold = graph_hold(graph, node, required, RELEASE_NEEDS);
    struct hold *first = hold_numbered(graph, hold->next);

    if (first) {
        graph->nodes[node].first_hold = hold->next;
        hold->next = first->next;
        first->next = (uint32_t)graph->holds.count - 1;
    }
    hold->from = NO_INDEX;
    return hold;
}

static void link_data_needs(struct graph *graph, uint32_t track)
{
    const struct data_needs *needs = graph->timeline->tracks[track].needs;
    uint32_t last_reuse[PIPE_COUNT][PIPE_COUNT];

    memset(last_reuse, 0xff, sizeof(last_reuse));
    for (size_t i = 0; needs && i < needs->list.count; i++) {
        uint32_t earlier = graph->bases[track] + needs->list.items[i].earlier;
        uint32_t later = graph->bases[track] + needs->list.items[i].later;

        if (!site_is_queued(node_site(graph, earlier)) || !site_is_queued(node_site(graph, later)))
            continue;
        struct hold *hold = add_dormant_hold(graph, later, earlier);
        hold->by_address = true;
        hold->latency = (int32_t)max64(
            INT32_MIN, min64(HAND_OVER, graph_resumed(graph, later) - graph->nodes[earlier].end));
        if (!needs->list.items[i].reuses)
            continue;
        hold->buffer_of = hold->waiter;
        hold->earlier = last_reuse[hold->sender][hold->waiter];
        last_reuse[hold->sender][hold->waiter] = (uint32_t)graph->holds.count - 1;
    }
}

static void mark_checked_flags(struct graph *graph)
{
    ARRAY_EACH (hold, graph->holds) {
        const struct data_needs *needs = graph->timeline->tracks[graph->nodes[hold->node].track].needs;

        hold->checked = needs && needs->complete && hold->kind == RELEASE_SIGNAL &&
                        node_site(graph, hold->node)->sync == SYNC_FLAG;
    }
}

static void add_nodes(struct graph *graph, uint32_t track)
{
    const struct launch *launch = graph->timeline->launch;
    struct node *node = &graph->nodes[graph->bases[track]];

    ARRAY_EACH (instruction, graph->timeline->tracks[track].unit->instructions) {
        graph->origin = min64(graph->origin, instruction->start);
        *node++ = (struct node){.end = instruction->end,
                                .ahead = NO_INDEX,
                                .issuer = NO_INDEX,
                                .first_hold = NO_INDEX,
                                .site = instruction->site,
                                .track = (uint16_t)track,
                                .pipe = (uint8_t)site_of(launch, instruction)->pipe};
    }
}

void graph_build(struct graph *graph, const struct timeline *timeline, const uint32_t *groups, uint32_t track)
{
    *graph = (struct graph){.timeline = timeline,
                            .bases = xcalloc(timeline->count, sizeof(*graph->bases)),
                            .origin = timeline->window.start};
    for (uint32_t i = 0; i < timeline->count; i++) {
        graph->bases[i] = groups[i] == groups[track] ? graph->count : NO_INDEX;
        if (groups[i] == groups[track]) {
            ARRAY_PUSH(graph->tracks, i);
            graph->count = track_limit(graph, i);
        }
    }
    graph->nodes = xmalloc(graph->count * sizeof(*graph->nodes));
    ARRAY_EACH (number, graph->tracks)
        add_nodes(graph, *number);
    ARRAY_EACH (number, graph->tracks)
        if (!link_track(graph, *number))
            attach_unqueued(graph, *number);
    link_needs(graph);
    if (timeline->launch->has_waits)
        flag_stages_find(graph);
    else
        tile_stages_find(graph);
    latencies_settle(graph);
    mark_checked_flags(graph);
    ARRAY_EACH (number, graph->tracks)
        link_data_needs(graph, *number);
    graph_sort(graph);
}
