#include "reports/extract/facts.h"

#include "common/base/parallel.h"
#include "reports/extract/operands.h"

enum { EDGE_INFERRED = 8 };

struct facts facts_new(struct site_table *sites, const int *unit_numbers)
{
    return (struct facts){sites, unit_numbers, {sites->analysis}};
}

struct preparation {
    struct facts *facts;
    const struct track *track;
    const bool *wanted;
};

/* The operands and the graph have nothing in common, and each takes a pass over the whole unit. */
static void prepare(void *context, size_t task)
{
    static const struct variation unchanged;
    const struct preparation *preparation = context;
    struct facts *facts = preparation->facts;

    if (task == 0)
        facts->operand_rows = operands_tabulate(&facts->operands, &facts->sites->analysis->timeline,
                                                preparation->track, preparation->wanted);
    else if (slack_turn_to(&facts->slack, preparation->track))
        schedule_run(&facts->schedule, facts->slack.graph, &unchanged);
}

void facts_turn_to(struct facts *facts, const struct track *track, const bool *wanted)
{
    const struct launch_analysis *analysis = facts->sites->analysis;

    free(facts->path_cycles);
    facts->path_cycles = xcalloc(track->unit->instructions.count, sizeof(*facts->path_cycles));
    ARRAY_EACH (step, analysis->path.steps)
        if (step->kind == PATH_RUN && &analysis->timeline.tracks[step->ref.track] == track)
            facts->path_cycles[step->ref.index] = 1 + path_step_cycles(step);
    /* A graph would guess a prediction's edges from its times, and its addresses are those of the recording.
     */
    if (analysis->predicted)
        return;
    free(facts->operand_rows);
    parallel_for_large(track->unit->instructions.count, 2, prepare, &(struct preparation){facts, track, wanted});
}

static void add_edge(struct facts *facts, struct ref to, uint32_t node, enum release_kind kind, bool inferred)
{
    struct ref from = ref_of(facts->slack.graph, node);

    ARRAY_PUSH(facts->trait, (int)kind + (inferred ? EDGE_INFERRED : 0));
    ARRAY_PUSH(facts->trait, from.track == to.track ? 0 : 2 + facts->unit_numbers[from.track]);
    ARRAY_PUSH(facts->trait, from.track == to.track ? (int64_t)to.index - from.index : from.index);
    ARRAY_PUSH(facts->trait, site_table_add(facts->sites, facts->slack.graph->nodes[node].site));
}

static void add_edges(struct facts *facts, struct ref ref)
{
    const struct graph *graph = facts->slack.graph;
    uint32_t number = node_of(graph, ref);
    const struct node *node = &graph->nodes[number];
    struct last_edge last = schedule_last_edge(&facts->schedule, number);

    if (last.from == NO_INDEX)
        return;
    ARRAY_PUSH(facts->trait, last.resumed - last.ready);
    add_edge(facts, ref, last.from, last.kind, last.hold && last.hold->inferred);
    if (node->ahead != NO_INDEX && node->ahead != last.from)
        add_edge(facts, ref, node->ahead, RELEASE_PIPE, false);
    if (node->issuer != NO_INDEX && node->issuer != last.from)
        add_edge(facts, ref, node->issuer, RELEASE_ISSUE, false);
    HOLD_EACH (hold, graph, number)
        if (hold->from != NO_INDEX && hold->from != last.from && !hold->unproven)
            add_edge(facts, ref, hold->from, hold->kind, hold->inferred);
}

/* Only a new row is worth turning into text. */
static uint32_t take_trait(struct facts *facts)
{
    struct slice key = {(const char *)facts->trait.items, facts->trait.count * sizeof(*facts->trait.items)};
    uint32_t number = intern_add(&facts->trait_keys, key);

    if (number == facts->traits.rows.keys.count) {
        ARRAY_EACH (value, facts->trait)
            record_add(&facts->traits.row, *value);
        row_table_add(&facts->traits);
    }
    facts->trait.count = 0;
    return number;
}

void facts_add(struct facts *facts, struct fact_list *list, struct ref ref)
{
    int64_t slack = facts->slack.graph ? slack_of(&facts->slack, ref) : -1;

    ARRAY_PUSH(facts->trait, ref.index - list->index);
    ARRAY_PUSH(facts->trait, facts->path_cycles[ref.index] - 1);
    if (slack >= 0)
        add_edges(facts, ref);
    record_add(&list->records, take_trait(facts));
    record_add(&list->records, slack - list->slack);
    record_add(&list->records, facts->operand_rows ? (int64_t)facts->operand_rows[ref.index] : -1);
    list->index = ref.index;
    list->slack = slack;
}

void facts_finish(struct facts *facts, json_t *extract)
{
    JSON_SET(extract, "traits", row_table_take(&facts->traits));
    JSON_SET(extract, "operands", row_table_take(&facts->operands));
    free(facts->trait.items);
    intern_free(&facts->trait_keys);
    slack_free(&facts->slack);
    schedule_free(&facts->schedule);
    free(facts->operand_rows);
    free(facts->path_cycles);
}
