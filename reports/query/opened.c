#include "reports/query/opened.h"

#include "collectors/capture/each_unit.h"
#include "reports/timeline/graph_build.h"

static void add_units(struct opened *opened, const struct launch_analysis *analysis)
{
    for (uint32_t track = 0; track < analysis->timeline.count; track++) {
        const struct opened_unit *last =
            opened->units.count ? &opened->units.items[opened->units.count - 1] : NULL;
        int64_t first_id = last ? last->first_id + last->count : 1;

        ARRAY_PUSH(opened->units,
                   (struct opened_unit){analysis, (int64_t)opened->launches.count, track, first_id,
                                        (int64_t)analysis->launch->units.items[track].instructions.count});
    }
}

int opened_open(struct opened *opened, const char *path, const struct analyse_options *options,
                struct error *error)
{
    if (trace_open(&opened->trace, path, options, error) < 0)
        return -1;
    AUTO_DOCUMENT document = document_new(&opened->trace);
    for (size_t i = 0; i < trace_launch_count(&opened->trace); i++) {
        struct loaded_launch *loaded = xcalloc(1, sizeof(*loaded));

        ARRAY_PUSH(opened->launches, loaded);
        if (trace_load(loaded, &opened->trace, i, error) < 0)
            return -1;
        document_add_launch(&document, loaded);
        add_units(opened, &loaded->analysis);
    }
    opened->analysis = document_finish(&document, error);
    return opened->analysis ? 0 : -1;
}

void opened_close(struct opened *opened)
{
    graph_free(&opened->graph);
    ARRAY_EACH (unit, opened->units) {
        free(unit->slack);
        free(unit->on_path);
    }
    free(opened->units.items);
    ARRAY_EACH (loaded, opened->launches) {
        loaded_launch_free(*loaded);
        free(*loaded);
    }
    free(opened->launches.items);
    json_decref(opened->analysis);
    trace_close(&opened->trace);
}

struct opened_unit *opened_find(const struct opened *opened, int64_t id)
{
    struct opened_unit *units = opened->units.items;
    size_t found = FIRST_NOT_BEFORE(i, opened->units.count, units[i].first_id + units[i].count <= id);

    return id > 0 && found < opened->units.count ? &units[found] : NULL;
}

int64_t opened_id(const struct opened_unit *unit, struct ref ref)
{
    return (unit - unit->track)[ref.track].first_id + ref.index;
}

const struct graph *opened_graph(struct opened *opened, const struct opened_unit *unit)
{
    const struct launch_analysis *analysis = unit->analysis;

    if (analysis->graph.bases && analysis->graph.bases[unit->track] != NO_INDEX)
        return &analysis->graph;
    if (opened->graph.timeline != &analysis->timeline || opened->graph.bases[unit->track] == NO_INDEX) {
        graph_free(&opened->graph);
        graph_build(&opened->graph, &analysis->timeline, analysis->groups, unit->track);
    }
    return &opened->graph;
}

/* `units` are those of the graph's launch, by track. */
static void note_slack(struct opened_unit *units, const struct graph *graph)
{
    AUTO_FREE int64_t *slack = schedule_slack(graph, graph->timeline->window.end);

    ARRAY_EACH (track, graph->tracks) {
        size_t size = (size_t)units[*track].count * sizeof(*slack);
        units[*track].slack = memcpy(xmalloc(size), &slack[graph->bases[*track]], size);
    }
}

static void note_slack_of_group(void *context, size_t track)
{
    struct opened_unit *units = context;
    const struct launch_analysis *analysis = units->analysis;
    AUTO_GRAPH graph = {0};

    if (analysis->groups[track] != track || units[track].slack)
        return;
    graph_build(&graph, &analysis->timeline, analysis->groups, (uint32_t)track);
    note_slack(units, &graph);
}

int64_t opened_slack(struct opened *opened, struct opened_unit *unit, uint32_t index)
{
    if (unit->analysis->partial || unit->analysis->launch->times_unsound)
        return -1;
    /* Whoever asks about a second group is scanning them all, and threads are quicker at that. */
    if (!unit->slack && opened->has_slack)
        launch_each_unit(unit->analysis->launch, note_slack_of_group, unit - unit->track);
    else if (!unit->slack)
        note_slack(unit - unit->track, opened_graph(opened, unit));
    opened->has_slack = true;
    return unit->slack ? unit->slack[index] : -1;
}

bool opened_on_path(struct opened_unit *unit, uint32_t index)
{
    if (!unit->on_path) {
        unit->on_path = xcalloc((size_t)unit->count, sizeof(*unit->on_path));
        ARRAY_EACH (step, unit->analysis->path.steps)
            if (step->kind == PATH_RUN && step->ref.track == unit->track)
                unit->on_path[step->ref.index] = true;
    }
    return unit->on_path[index];
}

json_t *opened_standing(const struct opened *opened)
{
    static const char *const keys[] = {"verification", "complete", "failure", "warnings"};
    json_t *standing = json_object();

    for (size_t i = 0; i < COUNT_OF(keys); i++)
        JSON_SET(standing, keys[i], json_share(opened->analysis, keys[i]));
    return standing;
}

const char *edge_kind_name(const struct hold *hold, enum release_kind kind)
{
    static const char *const names[] = {
        [RELEASE_PIPE] = "pipe",     [RELEASE_SIGNAL] = "signal", [RELEASE_ISSUE] = "issue",
        [RELEASE_DRAIN] = "barrier", [RELEASE_NEEDS] = "data",    [RELEASE_ABUTS] = "timing",
        [RELEASE_UNKNOWN] = "timing"};

    return hold && hold->buffer_of != PIPE_COUNT ? "buffer" : names[kind];
}
