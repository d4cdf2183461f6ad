/*
 * The dependency graph of a group of units that wait only for each other.
 *
 * A node is an instruction. It goes on at the latest of its edges, each of which is the end of another node
 * plus a latency, and ends after its own cost. What it waited beyond its edges stays on it as a fixed delay.
 * So scheduling the graph as it is gives every recorded time. The graph has no cycle.
 *
 * Each node has an edge from the instruction ahead on its pipe, and one from the scalar instruction that came
 * before its issue. All other edges are "holds", which an edit can move or drop.
 */
#pragma once

#include "reports/timeline/release.h"

/* The edge that released a node in the recording. It wins a tie. */
enum binding { BOUND_BY_PIPE, BOUND_BY_ISSUE, BOUND_BY_FIRST_HOLD };

/* Nodes and holds are named by their numbers, and NO_INDEX is none. */
struct node {
    int64_t end;  /* as recorded */
    int64_t cost; /* its end, less the later of its start and the end of the work ahead */
    int64_t delay;
    uint32_t ahead, issuer;
    int32_t ahead_latency, issue_latency;
    uint32_t first_hold;
    uint32_t site;
    uint16_t track;
    uint8_t pipe;    /* enum pipe */
    uint8_t binding; /* enum binding */
};

struct hold {
    uint32_t node, next; /* the node that it holds back, and that node's next hold */
    uint32_t from;       /* NO_INDEX for a hold that exists only once a wait is dropped */
    uint32_t required;   /* what `from` becomes when `waiter` waits for `sender` only as far as it must */
    uint32_t earlier;    /* the hold of the same buffer one tile before */
    int32_t latency;
    uint8_t kind;           /* enum release_kind */
    uint8_t sender, waiter; /* enum pipe */
    uint8_t buffer_of;      /* the pipe whose buffer it frees, or PIPE_COUNT */
    bool by_address;        /* a data need. It holds from `required` once any wait is dropped */
    bool checked;           /* a flag that can go altogether, since the data needs stand in for it */
    bool inferred;
    bool unproven; /* inferred, and no hold of its buffer ever blocked, so it may not exist */
};

/* The buffers that one pipe of a unit writes. */
struct stage {
    uint32_t track;
    enum pipe writer, reader, releaser;
    int64_t count, tiles;
    bool across;   /* another unit reads them, from global memory */
    bool inferred; /* from the times, as opposed to recorded flags */
    bool unproven; /* the writer never waited for one, so there may be more than `count` */
    bool late;     /* they are freed later than their last reader ends */
    bool shared;   /* the flag that frees an earlier stage's buffers protects these too */
};

struct graph {
    const struct timeline *timeline;
    ARRAY(uint32_t) tracks;
    uint32_t *bases; /* by track: its first node, or NO_INDEX */
    struct node *nodes;
    uint32_t count;
    uint32_t *order; /* every edge leads forward in it */
    ARRAY(struct hold) holds;
    ARRAY(struct stage) stages;
    int64_t origin; /* no instruction starts earlier, in any schedule */
};

void graph_free(struct graph *graph);
#define AUTO_GRAPH AUTO(graph_free) struct graph

/* Adds a hold that no edit changes, and returns it. The address is valid until the next one is added. */
struct hold *graph_hold(struct graph *graph, uint32_t node, uint32_t from, enum release_kind kind);
/* When a node's edges let it go on in the recording, and which of them did so last. Ties keep its binding. */
int64_t graph_ready(struct graph *graph, uint32_t number);

/* When it went on in the recording. */
static inline int64_t graph_resumed(const struct graph *graph, uint32_t number)
{
    return graph->nodes[number].end - graph->nodes[number].cost;
}

#define HOLD_EACH(name, graph, number)                                                                       \
    for (struct hold * (name) = hold_numbered(graph, (graph)->nodes[number].first_hold); (name);             \
         (name) = hold_numbered(graph, (name)->next))

static inline struct hold *hold_numbered(const struct graph *graph, uint32_t number)
{
    return number == NO_INDEX ? NULL : &graph->holds.items[number];
}

static inline uint32_t node_of(const struct graph *graph, struct ref ref)
{
    return ref_exists(ref) && graph->bases[ref.track] != NO_INDEX ? graph->bases[ref.track] + ref.index
                                                                  : NO_INDEX;
}

static inline struct ref ref_of(const struct graph *graph, uint32_t number)
{
    if (number == NO_INDEX)
        return NO_REF;
    return (struct ref){graph->nodes[number].track, number - graph->bases[graph->nodes[number].track]};
}

static inline const struct instruction *recorded(const struct graph *graph, uint32_t number)
{
    return instruction_at(graph->timeline, ref_of(graph, number));
}

static inline const struct site *node_site(const struct graph *graph, uint32_t number)
{
    return &graph->timeline->launch->sites.items[graph->nodes[number].site];
}

/* One past the last node of a track. */
static inline uint32_t track_limit(const struct graph *graph, uint32_t track)
{
    return graph->bases[track] + (uint32_t)graph->timeline->tracks[track].unit->instructions.count;
}

/* Data flows from a lower place to a higher one. The scalar has none. */
static inline int place_in_flow(enum pipe pipe)
{
    static const int places[PIPE_COUNT] = {[PIPE_MTE2] = 1,   [PIPE_MTE1] = 2, [PIPE_CUBE] = 3,
                                           [PIPE_VECTOR] = 3, [PIPE_FIXP] = 4, [PIPE_MTE3] = 4};

    return places[pipe];
}

static inline bool flows_to(enum pipe from, enum pipe to)
{
    return place_in_flow(from) && place_in_flow(from) < place_in_flow(to);
}
