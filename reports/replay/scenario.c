#include "reports/replay/scenario.h"

#include "reports/replay/blocks.h"
#include "reports/replay/site_names.h"

void scenario_free(struct scenario *scenario)
{
    strings_free(&scenario->arguments);
    free(scenario->factors);
    free(scenario->hoped_factors);
    free(scenario->removals.items);
    ARRAY_EACH (indexes, scenario->owned)
        free(*indexes);
    free(scenario->owned.items);
    free(scenario->surpluses.items);
    *scenario = scenario_new(scenario->analysis);
}

void scenario_list_free(scenario_list *list)
{
    ARRAY_EACH (scenario, *list)
        scenario_free(scenario);
    free(list->items);
}

static void add_arguments(struct scenario *scenario, const char *flag, const char *value)
{
    strings_add(&scenario->arguments, flag);
    if (value)
        strings_add(&scenario->arguments, value);
}

void scenario_add_buffer(struct scenario *scenario, enum pipe writer)
{
    scenario->buffers[writer]++;
    add_arguments(scenario, "--add-buffer", pipe_name(writer));
}

void scenario_drop_wait(struct scenario *scenario, enum pipe sender, enum pipe waiter)
{
    AUTO_FREE char *value = xasprintf("%s:%s", pipe_name(sender), pipe_name(waiter));

    scenario->dropped[waiter] |= 1U << sender;
    add_arguments(scenario, "--drop-wait", value);
}

static size_t site_count(const struct scenario *scenario)
{
    return scenario->analysis->launch->sites.count;
}

static double *copy_factors(const struct scenario *scenario, const double *factors)
{
    double *copy = xcalloc(site_count(scenario), sizeof(*copy));

    for (size_t i = 0; i < site_count(scenario); i++)
        copy[i] = factors ? factors[i] : 1;
    return copy;
}

static void multiply(struct scenario *scenario, size_t site, double factor, double hoped)
{
    if (!scenario->factors)
        scenario->factors = copy_factors(scenario, NULL);
    if (!scenario->hoped_factors && hoped != factor)
        scenario->hoped_factors = copy_factors(scenario, scenario->factors);
    scenario->factors[site] *= factor;
    scenario->removes_sites |= scenario->factors[site] == 0;
    if (scenario->hoped_factors)
        scenario->hoped_factors[site] *= hoped;
}

static bool scale_named(struct scenario *scenario, const char *what, double factor, double hoped)
{
    AUTO_FREE site_numbers named = sites_named(scenario->analysis, what);
    AUTO_FREE char *value = xasprintf("%s=%.6g", what, factor);

    ARRAY_EACH (site, named)
        if (factor == 0 || scenario->analysis->launch->sites.items[*site].role == ROLE_WORK)
            multiply(scenario, *site, factor, hoped);
    add_arguments(scenario, "--scale", value);
    return named.count > 0;
}

bool scenario_scale(struct scenario *scenario, const char *what, double factor)
{
    return scale_named(scenario, what, factor, factor);
}

void scenario_allow(struct scenario *scenario, const char *what, double factor)
{
    scale_named(scenario, what, factor, 1);
}

void scenario_scale_site(struct scenario *scenario, uint32_t site, double factor)
{
    multiply(scenario, site, factor, factor);
    scenario->has_no_arguments = true;
}

void scenario_remove(struct scenario *scenario, struct removal removal)
{
    ARRAY_PUSH(scenario->removals, removal);
    scenario->has_no_arguments = true;
}

bool scenario_balance(struct scenario *scenario)
{
    AUTO_FREE surplus_list surpluses = blocks_in_surplus(&scenario->analysis->timeline);

    scenario->surpluses.count = 0;
    ARRAY_EACH (surplus, surpluses)
        ARRAY_PUSH(scenario->surpluses, *surplus);
    add_arguments(scenario, "--balance", NULL);
    return surpluses.count > 0;
}

bool scenario_share_blocks(struct scenario *scenario, uint32_t track, int64_t sharers)
{
    const struct timeline *timeline = &scenario->analysis->timeline;
    struct surplus surplus = blocks_shared(timeline, &timeline->tracks[track], sharers);

    if (surplus.kept == surplus.blocks)
        return false;
    index_list indexes = blocks_last_instructions(timeline, &surplus);
    ARRAY_PUSH(scenario->owned, indexes.items);
    scenario_remove(scenario, (struct removal){track, indexes.items, indexes.count});
    return true;
}

void scenario_merge(struct scenario *scenario, const struct scenario *other)
{
    ARRAY_EACH (argument, other->arguments)
        strings_add(&scenario->arguments, *argument);
    scenario->has_no_arguments |= other->has_no_arguments;
    for (size_t site = 0; other->factors && site < site_count(scenario); site++)
        multiply(scenario, site, other->factors[site],
                 (other->hoped_factors ? other->hoped_factors : other->factors)[site]);
    for (enum pipe pipe = 0; pipe < PIPE_COUNT; pipe++) {
        scenario->buffers[pipe] += other->buffers[pipe];
        scenario->dropped[pipe] |= other->dropped[pipe];
    }
    ARRAY_EACH (removal, other->removals)
        ARRAY_PUSH(scenario->removals, *removal);
    if (!scenario->surpluses.count)
        ARRAY_EACH (surplus, other->surpluses)
            ARRAY_PUSH(scenario->surpluses, *surplus);
}

bool scenario_is_empty(const struct scenario *scenario)
{
    return !scenario->arguments.count && !scenario->has_no_arguments;
}

bool scenario_slows(const struct scenario *scenario)
{
    for (size_t site = 0; scenario->factors && site < site_count(scenario); site++)
        if (scenario->factors[site] > 1)
            return true;
    return false;
}

json_t *scenario_describe(const struct scenario *scenario)
{
    return scenario->has_no_arguments ? NULL : json_from_strings(&scenario->arguments);
}

static bool drops_any(const struct scenario *scenario)
{
    unsigned dropped = 0;

    for (enum pipe pipe = 0; pipe < PIPE_COUNT; pipe++)
        dropped |= scenario->dropped[pipe];
    return dropped;
}

static uint32_t edited_source(const struct scenario *scenario, const struct graph *graph,
                              const struct hold *hold)
{
    unsigned added = hold->buffer_of < PIPE_COUNT ? scenario->buffers[hold->buffer_of] : 0;

    for (; hold && added; added--)
        hold = hold_numbered(graph, hold->earlier);
    if (!hold)
        return NO_INDEX;
    if (hold->by_address)
        return drops_any(scenario) ? hold->required : NO_INDEX;
    if (scenario->dropped[hold->waiter] >> hold->sender & 1)
        return hold->checked ? NO_INDEX : hold->required;
    return hold->from;
}

static void mark_removed(struct variation *variation, const struct graph *graph, uint32_t node)
{
    if (!variation->removed)
        variation->removed = xcalloc(graph->count, sizeof(*variation->removed));
    variation->removed[node] = true;
}

static void apply_removals(struct variation *variation, const struct scenario *scenario,
                           const struct graph *graph)
{
    for (uint32_t node = 0; scenario->removes_sites && node < graph->count; node++)
        if (scenario->factors[graph->nodes[node].site] == 0 && site_is_queued(node_site(graph, node)))
            mark_removed(variation, graph, node);
    ARRAY_EACH (removal, scenario->removals)
        for (size_t i = 0; graph->bases[removal->track] != NO_INDEX && i < removal->count; i++)
            mark_removed(variation, graph, graph->bases[removal->track] + removal->indexes[i]);
    ARRAY_EACH (surplus, scenario->surpluses) {
        if (graph->bases[surplus->track] == NO_INDEX)
            continue;
        AUTO_FREE index_list indexes = blocks_last_instructions(graph->timeline, surplus);
        ARRAY_EACH (index, indexes)
            mark_removed(variation, graph, graph->bases[surplus->track] + *index);
    }
}

struct variation scenario_apply(const struct scenario *scenario, const struct graph *graph, bool hopeful)
{
    struct variation variation = {.factors = hopeful && scenario->hoped_factors ? scenario->hoped_factors
                                                                                : scenario->factors};
    unsigned moves = hopeful;

    for (enum pipe pipe = 0; pipe < PIPE_COUNT; pipe++)
        moves |= scenario->buffers[pipe] | scenario->dropped[pipe];
    variation.sources = moves ? xmalloc(graph->holds.count * sizeof(*variation.sources)) : NULL;
    for (size_t i = 0; moves && i < graph->holds.count; i++) {
        const struct hold *hold = &graph->holds.items[i];
        variation.sources[i] = hopeful && hold->unproven ? NO_INDEX : edited_source(scenario, graph, hold);
    }
    apply_removals(&variation, scenario, graph);
    return variation;
}
