#include "reports/query/fillers.h"

#include "reports/analysis/repeats.h"
#include "reports/figures/system/export.h"
#include "reports/timeline/walk.h"

int insert_row(sqlite3_stmt *insert, struct error *error)
{
    sqlite3_step(insert);
    if (sqlite3_reset(insert) != SQLITE_OK)
        return FAIL_MACHINE(error, "cannot make the tables: %s", sqlite3_errmsg(sqlite3_db_handle(insert)));
    sqlite3_clear_bindings(insert);
    return 0;
}

static void bind_text(sqlite3_stmt *insert, int column, const char *text)
{
    sqlite3_bind_text(insert, column, text, -1, SQLITE_STATIC);
}

/* Negative stands for unknown. */
static void bind_count(sqlite3_stmt *insert, int column, int64_t number)
{
    if (number >= 0)
        sqlite3_bind_int64(insert, column, number);
}

struct edges {
    sqlite3_stmt *insert;
    const struct opened_unit *unit;
    const struct graph *graph;
    uint32_t node;
    struct error *error;
};

/* An edge released its node if it came last, and the node then went on. */
static int add_edge(const struct edges *edges, uint32_t from, const char *kind, bool last, bool inferred)
{
    if (from == NO_INDEX)
        return 0;
    bind_count(edges->insert, 1, opened_id(edges->unit, ref_of(edges->graph, edges->node)));
    bind_count(edges->insert, 2, opened_id(edges->unit, ref_of(edges->graph, from)));
    bind_text(edges->insert, 3, kind);
    bind_count(edges->insert, 4, last && edges->graph->nodes[edges->node].delay <= 0);
    bind_count(edges->insert, 5, inferred);
    return insert_row(edges->insert, edges->error);
}

static int add_edges(const struct edges *edges)
{
    const struct node *node = &edges->graph->nodes[edges->node];

    if (!site_is_queued(node_site(edges->graph, edges->node)))
        return 0;
    HOLD_EACH (hold, edges->graph, edges->node) {
        bool last =
            node->binding == BOUND_BY_FIRST_HOLD && hold == hold_numbered(edges->graph, node->first_hold);
        if (add_edge(edges, hold->from, edge_kind_name(hold, hold->kind), last, hold->inferred) < 0)
            return -1;
    }
    return add_edge(edges, node->ahead, "pipe", node->binding == BOUND_BY_PIPE, false) < 0
               ? -1
               : add_edge(edges, node->issuer, "issue", node->binding == BOUND_BY_ISSUE, false);
}

static int fill_dependencies(sqlite3_stmt *insert, struct opened *opened, struct error *error)
{
    ARRAY_EACH (unit, opened->units) {
        struct edges edges = {insert, unit, opened_graph(opened, unit), .error = error};

        for (edges.node = edges.graph->bases[unit->track]; edges.node < track_limit(edges.graph, unit->track);
             edges.node++)
            if (add_edges(&edges) < 0)
                return -1;
    }
    return 0;
}

static int add_accesses(sqlite3_stmt *insert, int64_t id, const struct effect *effect, struct error *error)
{
    if (effect->decoding == DECODING_UNKNOWN) {
        bind_count(insert, 1, id);
        return insert_row(insert, error);
    }
    for (const struct access *access = effect->accesses; access < effect->accesses + effect->count;
         access++) {
        bind_count(insert, 1, id);
        bind_text(insert, 2, space_name(access->space));
        bind_count(insert, 3, access->writes);
        bind_count(insert, 4, access->range.start);
        bind_count(insert, 5, range_end(&access->range));
        bind_count(insert, 6, access->range.length * range_run_count(&access->range));
        bind_count(insert, 7, effect->confirmed && !effect->loose);
        if (insert_row(insert, error) < 0)
            return -1;
    }
    return 0;
}

static int fill_accesses(sqlite3_stmt *insert, struct opened *opened, struct error *error)
{
    ARRAY_EACH (unit, opened->units)
        for (struct walk walk = walk_start(&unit->analysis->timeline, opened_track(unit)); walk_next(&walk);)
            if (add_accesses(insert, unit->first_id + walk.index, &walk.effect, error) < 0)
                return -1;
    return 0;
}

struct origin {
    int64_t repeat, launch;
};

static int add_tasks(sqlite3_stmt *insert, struct origin origin, const struct system_source *source,
                     enum record_kind kind, struct error *error)
{
    static const char *const roles[] = {[TASK_OTHER] = "other",
                                        [TASK_KERNEL] = "kernel",
                                        [TASK_UNNAMED] = "unnamed kernel",
                                        [TASK_OF_COLLECTIVE] = "part of a collective",
                                        [TASK_MARKER] = "marker"};

    for (size_t i = 0; source && i < source->records[kind].count; i++) {
        const struct timed_record *task = &source->records[kind].items[i];
        const int64_t numbers[] = {origin.launch, origin.repeat, task->device, task->stream,
                                   task->task,    task->start,   task->end};
        int column = 1;

        for (size_t number = 0; number < COUNT_OF(numbers); number++)
            bind_count(insert, column++, numbers[number]);
        bind_text(insert, column++, task->name);
        bind_text(insert, column++, task->type);
        bind_text(insert, column, kind == RECORD_COLLECTIVE ? "collective" : roles[task->role]);
        if (insert_row(insert, error) < 0)
            return -1;
    }
    return 0;
}

static int fill_repeat(sqlite3_stmt *insert, const struct trace *trace, const char *folder, int64_t repeat,
                       struct error *error)
{
    AUTO(system_run_free) struct system_run run = {0};

    if (trace->backend->read.system(&run, folder, trace->recorded.repeats > 0, error) < 0)
        return -1;
    ARRAY_EACH (export, run) {
        struct section_input input = system_fullest_sources(export, NULL);
        struct origin origin = {repeat, export - run.items + 1};

        if (add_tasks(insert, origin, input.tasks, RECORD_TASK, error) < 0 ||
            add_tasks(insert, origin, input.collectives, RECORD_COLLECTIVE, error) < 0)
            return -1;
    }
    return 0;
}

static int fill_tasks(sqlite3_stmt *insert, struct opened *opened, struct error *error)
{
    AUTO_STRINGS folders = {0};

    if (!opened->trace.path || opened->trace.backend->kind != CAPTURE_SYSTEM)
        return 0;
    if (repeats_list(&folders, opened->trace.path, error) < 0)
        return -1;
    ARRAY_EACH (folder, folders)
        if (fill_repeat(insert, &opened->trace, *folder, folder - folders.items + 1, error) < 0)
            return -1;
    return 0;
}

const struct filler fillers[FILLER_COUNT] = {
    {"dependencies", "INSERT INTO dependencies VALUES (?, ?, ?, ?, ?)", fill_dependencies},
    {"accesses", "INSERT INTO accesses VALUES (?, ?, ?, ?, ?, ?, ?)", fill_accesses},
    {"tasks", "INSERT INTO tasks VALUES (?, ?, ?, ?, ?, ?, ?, (?7 - ?6) / 1000.0, ?8, ?9, ?10)", fill_tasks},
};
