#include "ctl/results.h"

#include "common/files.h"
#include "ctl/delivery.h"
#include "ctl/job_view.h"
#include "ctl/output.h"
#include "ctl/ranking.h"
#include "ctl/run_choice.h"
#include "reports/analyse.h"
#include "reports/compare/compare.h"
#include "reports/render/report.h"

json_t *results_comparison(struct client *client, const json_t *job, struct error *error)
{
    json_t *comparison =
        client_read_json(client, (struct job_file){json_get_int(job, "id"), NULL, COMPARISON_FILE}, error);
    json_auto_t *acceptances = json_array();

    JSON_EACH (pair, json_get(job, "pairs"))
        json_array_append(acceptances, json_get(pair, "accepted"));
    if (comparison)
        comparison_settle(comparison, acceptances);
    return comparison;
}

/* {run's name: analysis} for the runs that left one. */
static json_t *fetch_analyses(struct client *client, int64_t id, const json_t *runs, struct error *error)
{
    json_auto_t *analyses = json_object();

    JSON_EACH (run, (json_t *)runs) {
        const char *name = json_get_text(run, "name");
        if (!json_get_bool(run, "analysed"))
            continue;
        json_auto_t *analysis = client_read_json(client, (struct job_file){id, name, ANALYSIS_FILE}, error);
        if (!analysis || analysis_check(analysis, name, error) < 0)
            return NULL;
        json_object_set(analyses, name, analysis);
    }
    return TAKE(analyses);
}

static int save_ranking(const struct invocation *invocation, const json_t *job, struct error *error)
{
    json_auto_t *ranking = ranking_of(job);
    AUTO_FREE char *path = path_join(option_text(invocation, "out"), "ranking.csv");
    AUTO_FREE char *csv = ranking_csv(ranking);

    return json_array_size(ranking) > 1 ? file_write(path, slice_of(csv), error) : 0;
}

/* A lone analysis goes into --out itself, and each of several into a folder named after its run. */
static int save(const struct invocation *invocation, const json_t *job, json_t *analyses,
                const json_t *comparison, struct error *error)
{
    bool lone = !comparison && json_object_size(analyses) == 1;
    const char *name;
    json_t *analysis;

    json_object_foreach (analyses, name, analysis)
        if (deliver_files(invocation, DOCUMENT_ANALYSIS, analysis, lone ? NULL : name, error) < 0)
            return -1;
    if (comparison && deliver_files(invocation, DOCUMENT_COMPARISON, comparison, NULL, error) < 0)
        return -1;
    return save_ranking(invocation, job, error);
}

static void show(const struct invocation *invocation, json_t *analyses, const json_t *comparison,
                 size_t run_count)
{
    json_auto_t *all = OBJECT(FIELD("analyses", json_incref(analyses)));
    const char *name;
    json_t *analysis;

    if (invocation->json) {
        print_json(comparison      ? comparison
                   : run_count > 1 ? all
                                   : json_object_iter_value(json_object_iter(analyses)));
    } else if (comparison) {
        deliver_report(invocation, DOCUMENT_COMPARISON, comparison);
    } else {
        json_object_foreach (analyses, name, analysis) {
            deliver_report(invocation, DOCUMENT_ANALYSIS, analysis);
            print_text("%s", run_count > 1 ? "\n" : "");
        }
    }
}

static int hand_over(const struct invocation *invocation, struct client *client, const json_t *job,
                     bool shows, struct error *error)
{
    long long id = json_get_int(job, "id");
    bool compares = json_get_bool(job, "compared") && !option_given(invocation, "run");
    bool saves = option_given(invocation, "out");
    json_auto_t *runs = job_require_results(job, error) == 0 ? runs_chosen(invocation, job, error) : NULL;
    json_auto_t *analyses = runs ? fetch_analyses(client, id, compares && !saves ? NULL : runs, error) : NULL;
    json_auto_t *comparison = analyses && compares ? results_comparison(client, job, error) : NULL;

    if (!analyses || (compares && !comparison))
        return -1;
    if (!compares && !json_object_size(analyses))
        return FAIL_INPUT(error, "no run of job %lld left an analysis; `msimctl status %lld` says why", id,
                          id);
    if (saves && save(invocation, job, analyses, comparison, error) < 0)
        return -1;
    if (shows && (invocation->json || !saves))
        show(invocation, analyses, comparison, json_array_size(runs));
    return 0;
}

int results_deliver(const struct invocation *invocation, struct client *client, const json_t *job,
                    struct error *error)
{
    return hand_over(invocation, client, job, true, error);
}

int results_save(const struct invocation *invocation, struct client *client, const json_t *job,
                 struct error *error)
{
    return hand_over(invocation, client, job, false, error);
}
