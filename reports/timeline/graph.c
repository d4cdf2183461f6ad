#include "reports/timeline/graph.h"

void graph_free(struct graph *graph)
{
    free(graph->tracks.items);
    free(graph->bases);
    free(graph->nodes);
    free(graph->order);
    free(graph->holds.items);
    free(graph->stages.items);
    *graph = (struct graph){0};
}

struct hold *graph_hold(struct graph *graph, uint32_t node, uint32_t from, enum release_kind kind)
{
    uint32_t next = graph->nodes[node].first_hold;

    graph->nodes[node].first_hold = (uint32_t)graph->holds.count;
    return ARRAY_PUSH(graph->holds, (struct hold){.node = node,
                                                  .next = next,
                                                  .from = from,
                                                  .required = from,
                                                  .earlier = NO_INDEX,
                                                  .kind = (uint8_t)kind,
                                                  .sender = graph->nodes[from].pipe,
                                                  .waiter = graph->nodes[node].pipe,
                                                  .buffer_of = PIPE_COUNT});
}

static void move_to_front(struct graph *graph, struct hold *hold)
{
    uint32_t number = (uint32_t)(hold - graph->holds.items);
    uint32_t *first = &graph->nodes[hold->node].first_hold;
    uint32_t *link = first;

    while (*link != number)
        link = &graph->holds.items[*link].next;
    *link = hold->next;
    hold->next = *first;
    *first = number;
}

static int64_t arrival(const struct graph *graph, uint32_t from, int32_t latency)
{
    return from == NO_INDEX ? INT64_MIN : graph->nodes[from].end + latency;
}

int64_t graph_ready(struct graph *graph, uint32_t number)
{
    struct node *node = &graph->nodes[number];
    int64_t times[] = {arrival(graph, node->ahead, node->ahead_latency),
                       arrival(graph, node->issuer, node->issue_latency), INT64_MIN};
    struct hold *latest = NULL;

    HOLD_EACH (hold, graph, number) {
        int64_t time = arrival(graph, hold->from, hold->latency);
        if (time > times[BOUND_BY_FIRST_HOLD]) {
            times[BOUND_BY_FIRST_HOLD] = time;
            latest = hold;
        }
    }
    if (latest)
        move_to_front(graph, latest);
    if (times[BOUND_BY_PIPE] > times[node->binding])
        node->binding = BOUND_BY_PIPE;
    if (times[BOUND_BY_FIRST_HOLD] > times[node->binding])
        node->binding = BOUND_BY_FIRST_HOLD;
    if (times[BOUND_BY_ISSUE] > times[node->binding])
        node->binding = BOUND_BY_ISSUE;
    return max64(graph->origin, times[node->binding]);
}
