#include "reports/replay/holding.h"

#include "reports/figures/simulated/places.h"
#include "reports/timeline/groups.h"

/* In instructions: how far behind a wait to look for the work that it held back. */
enum { WORK_REACH = 4096 };

static bool is_chosen(const struct graph *graph, const struct hold *hold, const struct hold_choice *choice)
{
    if (hold->from == NO_INDEX ||
        (choice->track != NO_INDEX && graph->nodes[hold->node].track != choice->track))
        return false;
    if (choice->buffer_of != PIPE_COUNT)
        return hold->buffer_of == choice->buffer_of;
    /* Unless its last reader is known, nothing shows that an input is held for longer than it is needed. */
    if (hold->inferred && hold->required == NO_INDEX && hold->sender != PIPE_MTE3 &&
        hold->sender != PIPE_FIXP)
        return false;
    return hold->sender == choice->sender && hold->waiter == choice->waiter && hold->required != hold->from &&
           flows_to(hold->waiter, hold->sender);
}

/* Empty unless the hold is what released its node. */
static struct interval waited_for(const struct graph *graph, const struct hold *hold)
{
    const struct node *node = &graph->nodes[hold->node];

    if (node->binding != BOUND_BY_FIRST_HOLD || hold != hold_numbered(graph, node->first_hold))
        return (struct interval){0};
    int64_t free_from = node->ahead == NO_INDEX ? graph->origin : graph->nodes[node->ahead].end;
    return (struct interval){node->issuer == NO_INDEX ? free_from
                                                      : max64(free_from, graph->nodes[node->issuer].end),
                             graph->nodes[hold->from].end};
}

static struct ref work_behind(const struct graph *graph, uint32_t wait)
{
    uint32_t limit = track_limit(graph, graph->nodes[wait].track);
    enum pipe pipe = graph->nodes[wait].pipe;

    for (uint32_t node = wait; pipe != PIPE_SCALAR && node < limit && node - wait < WORK_REACH; node++) {
        const struct site *site = node_site(graph, node);
        if (site->pipe == pipe && site_is_work(site) && (site->transfer || pipe <= PIPE_VECTOR))
            return ref_of(graph, node);
    }
    return ref_of(graph, wait);
}

static int64_t cycles_on_path(const struct launch_analysis *analysis, const struct hold_choice *choice)
{
    const struct graph *graph = &analysis->graph;
    int64_t cycles = 0;

    ARRAY_EACH (step, analysis->path.steps) {
        const struct hold *hold = hold_numbered(graph, graph->nodes[node_of(graph, step->ref)].first_hold);
        if (step->kind == PATH_RUN && hold && is_chosen(graph, hold, choice))
            cycles += interval_length(waited_for(graph, hold));
    }
    return cycles;
}

struct holding holding_of(const struct launch_analysis *analysis, const struct graph *graph,
                          struct hold_choice choice)
{
    struct holding holding = {.work = NO_REF, .blocker = NO_REF};
    const struct hold *longest = NULL;

    ARRAY_EACH (hold, graph->holds) {
        if (!is_chosen(graph, hold, &choice))
            continue;
        struct interval during = waited_for(graph, hold);
        holding.holds++;
        holding.blocked += interval_length(during) > 0;
        holding.cycles += interval_length(during);
        holding.inferred |= hold->inferred;
        if (!longest || interval_length(during) > interval_length(holding.during)) {
            longest = hold;
            holding.during = during;
        }
    }
    if (!longest)
        return holding;
    holding.work = work_behind(graph, longest->node);
    holding.blocker = producer_of(graph->timeline, ref_of(graph, longest->from));
    if (!ref_exists(holding.blocker))
        holding.blocker = ref_of(graph, longest->from);
    if (!holding.blocked)
        holding.during = (struct interval){instruction_at(graph->timeline, holding.work)->start,
                                           instruction_at(graph->timeline, holding.work)->end};
    holding.path_cycles = graph == &analysis->graph ? cycles_on_path(analysis, &choice) : 0;
    return holding;
}

struct hold_choice holds_of_stage(const struct stage *stage)
{
    return (struct hold_choice){stage->track, stage->writer};
}

const char *stage_memory(const struct timeline *timeline, const struct stage *stage)
{
    if (stage->across)
        return "workspace";
    if (stage->writer == PIPE_MTE2)
        return timeline->tracks[stage->track].unit->kind == UNIT_CUBE || stage->reader == PIPE_MTE1 ? "L1"
                                                                                                    : "UB in";
    return stage->writer == PIPE_MTE1 ? "L0A/L0B" : stage->writer == PIPE_CUBE ? "L0C" : "UB out";
}

static json_t *describe_stage(const struct launch_analysis *analysis, const struct graph *graph,
                              const struct stage *stage)
{
    struct holding holding = holding_of(analysis, graph, holds_of_stage(stage));

    return OBJECT(FIELD("unit", graph->timeline->tracks[stage->track].unit->name),
                  FIELD("memory", stage_memory(graph->timeline, stage)),
                  FIELD("pipe", pipe_name(stage->writer)), FIELD("count", stage->count),
                  FIELD("at_least", stage->unproven), FIELD("read_by", pipe_name(stage->reader)),
                  FIELD("released_by", pipe_name(stage->releaser)), FIELD("released_late", stage->late),
                  FIELD("shares_flag", stage->shared), FIELD("inferred", stage->inferred),
                  FIELD("waits", holding.blocked), FIELD("wait_cycles", holding.cycles),
                  FIELD("place", describe_place(analysis, holding.work, holding.during)));
}

json_t *buffers_describe(const struct predictor *predictor)
{
    const struct timeline *timeline = &predictor->analysis->timeline;
    json_t *rows = json_array();

    for (enum unit_kind kind = 0; kind <= UNIT_MIXED; kind++)
        ARRAY_EACH (leader, predictor->leaders)
            ARRAY_EACH (stage, (*leader)->stages)
                if (&timeline->tracks[stage->track] == last_of_kind(timeline, kind))
                    JSON_PUSH(rows, describe_stage(predictor->analysis, *leader, stage));
    return rows;
}
