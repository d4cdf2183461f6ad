#include "ctl/following.h"
#include "ctl/submission.h"

static int run(const struct invocation *invocation, struct error *error)
{
    AUTO_CLIENT client = {0};
    json_auto_t *queued = submission_make(&client, invocation, "submit", error);

    return follow_as_asked(invocation, &client, queued, error);
}

const struct command submit_command = {
    .name = "submit",
    .arguments = "",
    .summary = "Measure a revision, and compare it with a baseline",
    .example = "submit --baseline HEAD~1 --shape 8x2048 --wait",
    .options = {source_options, candidate_options, selection_options, cache_options, wait_options,
                style_options, socket_options},
    .run = run,
};
