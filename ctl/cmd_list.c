#include "ctl/client.h"
#include "ctl/job_view.h"
#include "ctl/output.h"

enum { PAGE_JOBS = 200, SHOWN_TO_PEOPLE = 30 };

/* The newest `limit` jobs, oldest first. */
static json_t *fetch(struct client *client, int64_t limit, struct error *error)
{
    json_auto_t *jobs = json_array();

    for (int64_t left = limit; left > 0; left -= PAGE_JOBS) {
        json_auto_t *page = client_ask(client, "job.list",
                                       OBJECT(FIELD("limit", min64(left, PAGE_JOBS)),
                                              FIELD("before", json_share(json_array_get(jobs, 0), "id"))),
                                       error);
        if (!page)
            return NULL;
        JSON_EACH (job, page)
            json_array_insert(jobs, 0, job);
        if (json_array_size(page) < PAGE_JOBS)
            break;
    }
    return TAKE(jobs);
}

static void print_jobs(const json_t *jobs)
{
    json_auto_t *rows = json_array();

    add_row(rows, CELLS(JSON("ID"), JSON("STATE"), JSON("VERDICT"), JSON("SUBMITTED"), JSON("RUNS"),
                        JSON("SOURCE")));
    JSON_EACH (job, (json_t *)jobs)
        add_row(rows,
                CELLS(json_from_owned(xasprintf("%lld", (long long)json_get_int(job, "id"))),
                      json_share(job, "state"), json_share(job, "verdict"), json_share(job, "submitted_at"),
                      JSON(json_array_size(json_get(job, "runs"))), json_from_owned(job_title(job))));
    print_table(rows);
}

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO_CLIENT client = {0};
    int64_t limit = invocation->json ? INT32_MAX : SHOWN_TO_PEOPLE;

    if (option_integer(&limit, invocation, "limit", 1, INT32_MAX, error) < 0 ||
        client_open(&client, invocation, error) < 0)
        return -1;
    json_auto_t *jobs = fetch(&client, limit, error);
    if (!jobs)
        return -1;
    if (invocation->json)
        print_json(jobs);
    else
        print_jobs(jobs);
    if (!option_given(invocation, "limit") && (int64_t)json_array_size(jobs) == limit)
        print_note("These are the newest %d; --limit shows more.\n", SHOWN_TO_PEOPLE);
    return EXIT_PASS;
}

const struct command list_command = {
    .name = "list",
    .arguments = "",
    .summary = "List jobs, the newest last",
    .example = "list --limit 100",
    .options = {OPTIONS({"limit", "N", "the newest N (default: 30, or all with --json)"}), socket_options},
    .run = run,
};
