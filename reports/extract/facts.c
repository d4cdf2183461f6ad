#include "reports/extract/facts.h"

#include "reports/extract/operands.h"

enum { EDGE_INFERRED = 8 };

/* In a row of traits, so many numbers come before the edges. The last number of each edge is a site. */
enum { BEFORE_EDGES = 3, EDGE_NUMBERS = 4 };

struct facts facts_new(const struct launch_analysis *analysis, const int *unit_numbers)
{
    return (struct facts){
        unit_numbers, {analysis}, .sites.numbers = xcalloc(analysis->launch->sites.count, sizeof(uint32_t))};
}

void facts_turn_to(struct facts *facts, const struct track *track, const bool *wanted)
{
    static const struct variation unchanged;
    const struct launch_analysis *analysis = facts->slack.analysis;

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
    facts->operand_rows = operands_tabulate(&facts->operands, &analysis->timeline, track, wanted);
    if (slack_turn_to(&facts->slack, track))
        schedule_run(&facts->schedule, facts->slack.graph, &unchanged);
}

static void add_edge(struct facts *facts, struct ref to, uint32_t node, enum release_kind kind, bool inferred)
{
    struct ref from = ref_of(facts->slack.graph, node);

    ARRAY_PUSH(facts->trait, (int)kind + (inferred ? EDGE_INFERRED : 0));
    ARRAY_PUSH(facts->trait, from.track == to.track ? 0 : 2 + facts->unit_numbers[from.track]);
    ARRAY_PUSH(facts->trait, from.track == to.track ? (int64_t)to.index - from.index : from.index);
    ARRAY_PUSH(facts->trait, site_list_add(&facts->sites, facts->slack.graph->nodes[node].site));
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

static uint32_t take_trait(struct facts *facts)
{
    struct slice row = {(const char *)facts->trait.items, facts->trait.count * sizeof(*facts->trait.items)};

    facts->trait.count = 0;
    return intern_add(&facts->traits, row);
}

void facts_add(struct facts *facts, struct fact_list *list, struct ref ref)
{
    int64_t slack = facts->slack.graph ? slack_of(&facts->slack, ref) : -1;

    ARRAY_PUSH(facts->trait, ref.index - list->index);
    ARRAY_PUSH(facts->trait, facts->path_cycles[ref.index] - 1);
    if (slack >= 0)
        add_edges(facts, ref);
    ARRAY_PUSH(list->records, take_trait(facts));
    ARRAY_PUSH(list->records, slack - list->slack);
    ARRAY_PUSH(list->records, facts->operand_rows ? (int64_t)facts->operand_rows[ref.index] : -1);
    list->index = ref.index;
    list->slack = slack;
}

void facts_put_down(struct facts *facts)
{
    slack_free(&facts->slack);
    schedule_free(&facts->schedule);
    free(TAKE(facts->operand_rows));
    free(TAKE(facts->path_cycles));
}

uint32_t *facts_adopt_traits(struct row_table *table, const struct facts *facts, const uint32_t *sites)
{
    uint32_t *numbers = xcalloc(facts->traits.keys.count, sizeof(*numbers));

    for (size_t row = 0; row < facts->traits.keys.count; row++) {
        const struct slice *key = &facts->traits.keys.items[row];
        const int64_t *values = (const void *)key->data;

        for (size_t i = 0; i < key->length / sizeof(*values); i++) {
            bool is_site = i >= BEFORE_EDGES && (i - BEFORE_EDGES) % EDGE_NUMBERS == EDGE_NUMBERS - 1;
            record_add(&table->row, is_site ? sites[values[i]] : values[i]);
        }
        numbers[row] = (uint32_t)row_table_add(table);
    }
    return numbers;
}

void facts_free(struct facts *facts)
{
    facts_put_down(facts);
    free(facts->sites.sites.items);
    free(facts->sites.numbers);
    intern_free(&facts->traits);
    row_table_free(&facts->operands);
    free(facts->trait.items);
}
