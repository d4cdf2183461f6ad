#include "common/quantity.h"
#include "ctl/client.h"
#include "ctl/output.h"

static int run(const struct invocation *invocation, struct error *error)
{
    const char *age = option_text(invocation, "age");
    const char *size = option_text(invocation, "size");
    bool dry = option_given(invocation, "dry-run");
    int64_t seconds = -1;
    int64_t bytes = -1;

    if (age && !parse_duration(&seconds, age))
        return FAIL_INPUT(error, "--age takes a time with its unit, such as 90d, not '%s'", age);
    if (size && !parse_size(&bytes, size))
        return FAIL_INPUT(error, "--size takes a size with its unit, such as 200G, not '%s'", size);
    json_auto_t *report =
        client_ask_once(invocation, "store.collect",
                        OBJECT(FIELD("age", json_from_count(seconds)), FIELD("size", json_from_count(bytes)),
                               FIELD("dry_run", dry)),
                        error);
    if (!report)
        return -1;
    AUTO_FREE char *freed = format_size(json_get_int(report, "bytes"));
    AUTO_FREE char *kept = format_size(json_get_int(report, "kept_bytes"));
    if (invocation->json)
        print_json(report);
    else
        print_text("%s %s of archives, logs and pictures from %zu job(s); %s stay, and all figures.\n",
                   dry ? "This would remove" : "Removed", freed, json_array_size(json_get(report, "jobs")),
                   kept);
    return EXIT_PASS;
}

const struct command gc_command = {
    .name = "gc",
    .arguments = "",
    .summary = "Remove old archives and logs, keeping figures, pinned jobs and baselines in use",
    .example = "gc --age 90d --dry-run",
    .options = {OPTIONS({"age", "TIME", "of jobs older than this (default: the daemon's retention)"},
                        {"size", "SIZE", "of the oldest jobs, until the rest fits in this"},
                        {"dry-run", NULL, "only say what would go"}),
                socket_options},
    .run = run,
};
