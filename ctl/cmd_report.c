/* Reports are worded here from the daemon's JSON, so any language and length can be had after the job. */
#include "ctl/client.h"
#include "ctl/delivery.h"
#include "ctl/job_view.h"
#include "ctl/output.h"
#include "ctl/run_choice.h"
#include "reports/analyse.h"
#include "reports/render/report.h"

/* {run's name: analysis} for the runs that left one. */
static json_t *fetch_analyses(struct client *client, int64_t id, const json_t *runs, struct error *error)
{
    json_auto_t *analyses = json_object();

    JSON_EACH (run, (json_t *)runs) {
        const char *name = json_get_text(run, "name");

        if (!json_get(run, "archive"))
            continue;
        json_auto_t *analysis = client_read_json(client, (struct job_file){id, name, ANALYSIS_FILE}, error);
        if (!analysis || analysis_check(analysis, name, error) < 0)
            return NULL;
        json_object_set(analyses, name, analysis);
    }
    return TAKE(analyses);
}

/* Each analysis goes into a folder named after its run, and is printed unless `files_only`. */
static int deliver_analyses(const struct invocation *invocation, json_t *analyses, bool files_only,
                            struct error *error)
{
    bool writes = option_given(invocation, "out");
    const char *name;
    json_t *analysis;

    json_object_foreach (analyses, name, analysis) {
        if (writes && deliver_files(invocation, DOCUMENT_ANALYSIS, analysis, name, error) < 0)
            return -1;
        if (!writes && !files_only && !invocation->json) {
            deliver_report(invocation, DOCUMENT_ANALYSIS, analysis);
            print_text("\n");
        }
    }
    if (!files_only && invocation->json) {
        json_auto_t *all = OBJECT(FIELD("analyses", json_incref(analyses)));
        print_json(all);
    }
    return 0;
}

static int deliver_job(const struct invocation *invocation, struct client *client, const json_t *job,
                       const json_t *runs, struct error *error)
{
    int64_t id = json_get_int(job, "id");
    bool compares = json_get_bool(job, "compared") && !option_given(invocation, "run");
    json_auto_t *analyses =
        fetch_analyses(client, id, compares && !option_given(invocation, "out") ? NULL : runs, error);

    if (!analyses)
        return -1;
    if (compares) {
        json_auto_t *comparison =
            client_read_json(client, (struct job_file){id, NULL, COMPARISON_FILE}, error);
        if (!comparison || deliver_analyses(invocation, analyses, true, error) < 0)
            return -1;
        return deliver(invocation, DOCUMENT_COMPARISON, comparison, error);
    }
    if (!json_object_size(analyses))
        return FAIL_INPUT(error, "no run of job %lld left an analysis; `msimctl status %lld` says why",
                          (long long)id, (long long)id);
    if (json_array_size(runs) > 1)
        return deliver_analyses(invocation, analyses, false, error);
    return deliver(invocation, DOCUMENT_ANALYSIS, json_object_iter_value(json_object_iter(analyses)), error);
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO_CLIENT client = {0};
    json_auto_t *job = client_open_job(&client, invocation, error);
    json_auto_t *runs =
        job && job_require_results(job, error) == 0 ? runs_chosen(invocation, job, error) : NULL;

    return runs ? deliver_job(invocation, &client, job, runs, error) : -1;
}

const struct command report_command = {
    .name = "report",
    .arguments = "ID",
    .summary = "Print or save a job's comparison and analyses",
    .example = "report 12 --lang zh --out reports",
    .options = {run_options, out_options, style_options, socket_options},
    .run = run,
};
