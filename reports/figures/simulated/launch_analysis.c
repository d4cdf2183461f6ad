#include "reports/figures/simulated/launch_analysis.h"

#include "reports/audit/audit.h"
#include "reports/figures/simulated/vector_functions.h"
#include "reports/timeline/graph_build.h"
#include "reports/timeline/groups.h"

enum { UNEXPLAINED_ONE_IN = 10 };

static void add_tally(struct site_total *total, const struct site_tally *tally, bool on_critical)
{
    total->count += tally->count;
    total->on_critical += on_critical ? tally->count : 0;
    total->cycles += tally->cycles;
    total->bytes += tally->bytes;
    total->sized += tally->sized;
    if (tally->held >= 0)
        total->held = max64(total->held, 0) + tally->held;
}

/* A trace draws a barrier as one cycle. The tool's table has its length, though for the whole run only. */
static void add_barrier_lengths(struct launch_analysis *analysis)
{
    const struct launch *launch = analysis->launch;
    AUTO_FREE int64_t *lengths = xcalloc(launch->tool_rows.count, sizeof(*lengths));
    AUTO_INTERN units = {0};
    AUTO_INTERN pcs = {0};

    ARRAY_EACH (unit, launch->units)
        intern_add(&units, slice_of(unit->name));
    ARRAY_EACH (row, launch->tool_rows)
        if (row->lane_name && intern_find(&units, slice_of(row->unit)) >= 0)
            lengths[intern_add(&pcs, KEY_OF(row->pc))] += row->cycles;
    for (size_t i = 0; i < launch->sites.count; i++) {
        const struct site *site = &launch->sites.items[i];
        int64_t number = site->sync == SYNC_BARRIER ? intern_find(&pcs, KEY_OF(site->pc)) : -1;

        if (number >= 0 && analysis->totals[i].held < 0)
            analysis->totals[i].held = lengths[number];
    }
}

static void total_sites(struct launch_analysis *analysis)
{
    const struct launch *launch = analysis->launch;

    analysis->totals = xcalloc(launch->sites.count, sizeof(*analysis->totals));
    for (size_t i = 0; i < launch->sites.count; i++)
        analysis->totals[i].held = -1;
    TRACK_EACH (track, &analysis->timeline)
        ARRAY_EACH (tally, track->tallies)
            add_tally(&analysis->totals[tally->site], tally, track == analysis->critical);
    if (!analysis->scoped)
        add_barrier_lengths(analysis);
}

void analysis_build(struct launch_analysis *analysis, const struct launch *launch, const struct scope *scope,
                    const struct source_tree *tree)
{
    const struct timeline *timeline = &analysis->timeline;

    *analysis = (struct launch_analysis){.launch = launch,
                                         .scoped = scope->windowed || scope->mark,
                                         .partial = json_array_size(launch->partial) > 0,
                                         .phases.anchor = NO_REF};
    timeline_build(&analysis->timeline, launch, scope);
    analysis->audit = audit_run(&analysis->timeline);
    for (uint32_t i = 0; i < timeline->count; i++)
        timeline->tracks[i].needs = &analysis->audit->sync.units[i].needs;
    analysis->groups = groups_find(timeline);
    const struct track *last = path_last_track(timeline);
    if (last)
        graph_build(&analysis->graph, timeline, analysis->groups, (uint32_t)(last - timeline->tracks));
    path_find(&analysis->path, timeline, &analysis->graph);
    sources_init(&analysis->sources, tree, launch);
    analysis->critical = last ? &timeline->tracks[path_main_track(&analysis->path, timeline)] : NULL;
    total_sites(analysis);
    analysis->vector_functions = vector_functions_measure(analysis);
    if (analysis->critical) {
        analysis->span = interval_length(timeline->window);
        analysis->phases = phases_of(timeline, analysis->critical);
    }
}

void analysis_free(struct launch_analysis *analysis)
{
    audit_free(analysis->audit);
    timeline_free(&analysis->timeline);
    free(analysis->groups);
    graph_free(&analysis->graph);
    path_free(&analysis->path);
    sources_free(&analysis->sources);
    free(analysis->totals);
    json_decref(analysis->vector_functions);
    *analysis = (struct launch_analysis){0};
}

bool analysis_shows_balance(const struct launch_analysis *analysis)
{
    return !analysis->partial && !analysis->scoped && !analysis->launch->cores_filtered;
}

bool analysis_sees_whole_kernel(const struct launch_analysis *analysis)
{
    return analysis_shows_balance(analysis) && !launch_lacks_blocks(analysis->launch);
}

bool analysis_leaves_much_unexplained(const struct launch_analysis *analysis)
{
    return analysis->path.cycles[PIPE_COUNT] - analysis->path.tool_pauses >
           analysis->span / UNEXPLAINED_ONE_IN;
}
