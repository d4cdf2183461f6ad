#include "ctl/job_view.h"

#include "common/files.h"
#include "ctl/output.h"
#include "reports/compare/verdict.h"

enum { SHORT_COMMIT = 10 };

bool has_finished(const json_t *job_or_run)
{
    const char *state = json_get_text(job_or_run, "state");

    return !same(state, "queued") && !same(state, "running");
}

int job_require_results(const json_t *job, struct error *error)
{
    long long id = json_get_int(job, "id");
    const char *cause = json_get_text(json_get(job, "error"), "message");

    if (!has_finished(job))
        return FAIL_INPUT(error, "job %lld is still %s; run `msimctl wait %lld` first", id,
                          json_get_text(job, "state"), id);
    if (!json_array_size(json_get(job, "runs")))
        return FAIL_INPUT(error, "job %lld ran nothing: %s", id, cause ? cause : "it was cancelled");
    return 0;
}

char *job_title(const json_t *job)
{
    const json_t *request = json_get(job, "request");
    const char *repository = json_get_text(request, "repo");
    const char *baseline = json_get_text(request, "baseline");
    const char *revision = json_get_text(request, "rev");

    return xasprintf("%s %s%s%s", repository ? path_base(repository) : json_get_text(request, "project"),
                     revision ? revision : "HEAD", baseline ? " against " : "", baseline ? baseline : "");
}

static void print_runs(const json_t *runs)
{
    json_auto_t *rows = json_array();

    add_row(rows,
            CELLS(JSON("RUN"), JSON("CASE"), JSON("COMMIT"), JSON("STATE"), JSON("SPAN"), JSON("BUBBLE")));
    JSON_EACH (run, (json_t *)runs) {
        const char *outcome = json_get_text(run, "outcome");

        add_row(rows,
                CELLS(json_share(run, "role"), json_share(run, "pair"),
                      json_from_owned(xasprintf("%.*s", SHORT_COMMIT, json_get_text(run, "commit"))),
                      same(json_get_text(run, "state"), "failed") ? JSON(outcome) : json_share(run, "state"),
                      json_share(run, "span_cycles"), json_share(run, "bubble_cycles")));
    }
    if (json_array_size(runs))
        print_table(rows);
}

void job_print(const struct invocation *invocation, const json_t *job)
{
    const char *verdict = json_get_text(job, "verdict");
    AUTO_FREE char *title = job_title(job);

    if (invocation->json) {
        print_json(job);
        return;
    }
    print_text("Job %lld (%s): %s%s%s\n", (long long)json_get_int(job, "id"), title,
               json_get_text(job, "state"), verdict ? ", verdict " : "", verdict ? verdict : "");
    print_runs(json_get(job, "runs"));
    JSON_EACH (reason, json_get(job, "reasons"))
        print_text("- %s\n", json_string_value(reason));
}

int job_conclude(const struct invocation *invocation, const json_t *job)
{
    const char *verdict = json_get_text(job, "verdict");
    const char *state = json_get_text(job, "state");

    job_print(invocation, job);
    if (!invocation->json && json_array_size(json_get(job, "runs")) && !same(state, "cancelled"))
        print_text("The report: msimctl report %lld\n", (long long)json_get_int(job, "id"));
    if (verdict)
        return (int)verdict_exit_status(verdict_parse(verdict));
    if (same(state, "done"))
        return EXIT_PASS;
    return same(json_get_text(json_get(job, "error"), "kind"), "input") ? EXIT_USAGE : EXIT_INCONCLUSIVE;
}
