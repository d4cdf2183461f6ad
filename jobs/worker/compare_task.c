#include "common/files.h"
#include "jobs/worker/worker.h"
#include "reports/analyse.h"
#include "reports/compare/compare.h"
#include "reports/render/report.h"

/* A run whose worker failed has no analysis, and stands in the comparison as a fault of the machine. */
static json_t *analysis_of(const json_t *run, struct error *error)
{
    AUTO_FREE char *path = path_join(json_get_text(run, "directory"), ANALYSIS_FILE);
    json_auto_t *ending = ending_new();

    if (json_get(run, "error")) {
        ending_add(ending, OUTCOME_ERROR, notice_new("failure.message", json_share(run, "error")));
        return analyse(NULL, &(struct analyse_options){.ending = ending, .run = run}, error);
    }
    json_auto_t *analysis = json_read_file(path, error);
    return analysis && analysis_check(analysis, path, error) == 0 ? TAKE(analysis) : NULL;
}

static int add_pair(json_t *comparison, const char *name, const json_t *runs, struct error *error)
{
    json_auto_t *baseline = NULL;
    json_auto_t *candidate = NULL;

    if ((json_get(runs, "baseline") && !(baseline = analysis_of(json_get(runs, "baseline"), error))) ||
        (json_get(runs, "candidate") && !(candidate = analysis_of(json_get(runs, "candidate"), error)))) {
        error->kind = ERROR_MACHINE;
        return -1;
    }
    comparison_add(comparison, name, baseline, candidate);
    return 0;
}

json_t *task_compare(const struct task *task, struct error *error)
{
    const json_t *plan = json_get(task->request, "plan");
    const json_t *limits = json_get(plan, "gate");
    json_auto_t *comparison =
        comparison_new(&(struct gate){json_get_number(limits, "span"), json_get_number(limits, "bubble")});
    json_auto_t *pairs = json_object();
    const char *name;
    json_t *runs;

    JSON_EACH (run, json_get(task->request, "runs")) {
        name = json_get_text(run, "pair");
        if (!json_get(pairs, name))
            JSON_SET(pairs, name, json_object());
        json_object_set(json_get(pairs, name), json_get_text(run, "role"), run);
    }
    json_object_foreach (pairs, name, runs)
        if (add_pair(comparison, json_object_size(pairs) > 1 ? name : NULL, runs, error) < 0)
            return NULL;
    JSON_SET(comparison, "changes", json_share(plan, "changes"));
    if (report_write_comparison(task->directory, comparison, task_style(task), error) < 0)
        return NULL;
    return OBJECT(FIELD("verdict", json_share(comparison, "verdict")),
                  FIELD("reasons", json_share(comparison, "reasons")));
}
