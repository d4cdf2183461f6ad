#include "collectors/device/backend.h"

#include "collectors/msprof.h"
#include "collectors/simulator/tool_log.h"
#include "common/environment.h"
#include "common/input.h"
#include "common/quantity.h"

static int command(struct strings *argv, struct collection *collection, struct error *error)
{
    const json_t *spec = collection->spec;
    const char *replay = json_get_text(spec, "replay");

    environment_set(collection->environment, "MSOPT_LOG_LEVEL", "1");
    strings_split(argv, "msprof op", " ");
    strings_addf(argv, "--output=%s", collection->output);
    msprof_add_list(argv, "aic-metrics", json_get(spec, "metrics"), ",");
    if (json_get(spec, "launches"))
        strings_addf(argv, "--launch-count=%lld", (long long)json_get_int(spec, "launches"));
    if (json_get(spec, "warm_up"))
        strings_addf(argv, "--warm-up=%lld", (long long)json_get_int(spec, "warm_up"));
    if (replay)
        strings_addf(argv, "--replay-mode=%s", replay);
    if (same(replay, "range"))
        strings_add(argv, "--mstx=on");
    if (json_get(spec, "config"))
        return msprof_add_config(argv, collection, error);
    msprof_add_list(argv, "kernel-name", json_get(spec, "kernel"), "|");
    return msprof_add_program(argv, collection, error);
}

static json_t *list_in(json_t *ending, const char *key)
{
    if (!json_get(ending, key))
        JSON_SET(ending, key, json_array());
    return json_get(ending, key);
}

/* The hints are numbered lines beneath a heading such as "[INFO]  Performance Summary Report:". */
static int read_log(json_t *ending, const char *path, struct error *error)
{
    static const char duration_label[] = "Task Duration(us):";
    AUTO_INPUT input = {0};
    bool in_summary = false;
    struct slice line;
    double duration;
    int more = tool_log_read(ending, path, error) < 0 || input_open(&input, path, error) < 0 ? -1 : 1;

    while (more > 0 && (more = input_line(&input, &line, NULL, error)) > 0) {
        AUTO_FREE char *raw = valid_utf8(line);
        AUTO_FREE char *text = trimmed(raw);
        const char *after_number = text + strspn(text, "0123456789");
        if (strstr(text, "[INFO]"))
            in_summary = ends_with(text, "Summary Report:");
        else if (in_summary && after_number != text && starts_with(after_number, ") "))
            json_push_unique(list_in(ending, "summary"), JSON(after_number + 2));
        else if (starts_with(text, duration_label) && parse_number(&duration, text + strlen(duration_label)))
            JSON_PUSH(list_in(ending, "durations"), duration);
    }
    return more;
}

static void judge(json_t *ending, const struct collection *collection, const char *log, struct tool_exit exit)
{
    AUTO_ERROR error = {0};

    if (read_log(ending, log, &error) < 0)
        ending_add_error(ending, &error);
    msprof_judge_exit(ending, collection, exit);
}

static const char *const metrics[] = {
    "ArithmeticUtilization",
    "BasicInfo",
    "Default",
    "InstrTimeline",
    "KernelScale",
    "L2Cache",
    "Memory",
    "MemoryDetail",
    "MemoryL0",
    "MemoryUB",
    "Occupancy",
    "PCSampling",
    "PipeTimeline",
    "PipeUtilization",
    "ResourceConflictRatio",
    "Roofline",
    "Source",
    "TimelineDetail",
    NULL,
};

const struct backend device_backend = {
    .name = "msprof-device",
    .keys = " kernel launches config metrics warm_up replay repeats ",
    .metrics = metrics,
    .needs_cann = true,
    .takes_first_launch = true,
    .on_device = true,
    .command = command,
    .judge = judge,
    .read_log = read_log,
};
