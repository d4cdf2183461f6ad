#include "ctl/job_view.h"
#include "ctl/output.h"
#include "ctl/submission.h"

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO_CLIENT client = {0};
    json_auto_t *queued = submission_send(&client, invocation, error);
    long long id = json_get_int(queued, "id");
    bool waits = option_given(invocation, "wait");

    if (!queued)
        return -1;
    if (waits)
        print_note("Job %lld is queued. Its log: msimctl logs -f %lld\n", id, id);
    /* A project is fetched and its manifest read only now, so wait until that has worked. */
    json_auto_t *job = client_ask(
        &client, "job.wait", OBJECT(FIELD("id", id), FIELD("until", waits ? "finished" : "planned")), error);
    if (!job)
        return FAIL_WITHIN(error, "job %lld was accepted, and goes on", id);
    if (waits || json_get(job, "error"))
        return job_conclude(invocation, job);
    job_print(invocation, job);
    return EXIT_PASS;
}

const struct command submit_command = {
    .name = "submit",
    .arguments = "",
    .summary = "Measure a revision, and compare it with a baseline",
    .example = "submit --repo . --baseline HEAD~1 --shape 8x2048 --wait",
    .options = {source_options, selection_options, OPTIONS({"wait", NULL, "wait, and exit with the verdict"}),
                style_options, socket_options},
    .run = run,
};
