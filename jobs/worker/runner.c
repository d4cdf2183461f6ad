#include "jobs/worker/runner.h"

#include <stdio.h>

#include "common/files.h"
#include "jobs/run_folder.h"
#include "jobs/task.h"

enum { TAIL_BYTES = 2000, TAIL_LINES = 3, ENVIRONMENT_LIMIT = 16 << 20 };
/* Only the collector has anything to save when it is interrupted. It gets a quarter of the timeout, or this.
 */
enum { SHORTEST_COLLECTOR_GRACE_MS = 10000, STEP_GRACE_MS = 2000 };

void step_result_free(struct step_result *result)
{
    free(result->log);
}

bool runner_fail(struct runner *runner, const struct error *error)
{
    ending_add_error(runner->ending, error);
    return false;
}

static void record(struct runner *runner, const char *name, const struct strings *argv, const char *log,
                   const struct process_end *end)
{
    static const char *const reasons[] = {NULL, "timeout", "hang", "cancel", "signal"};
    json_t *environment = json_object();

    ARRAY_EACH (entry, runner->environment) {
        AUTO_FREE char *variable = valid_utf8((struct slice){*entry, strcspn(*entry, "=")});
        JSON_SET(environment, variable, strchr(*entry, '=') + 1);
    }
    JSON_PUSH(json_get(runner->provenance, "steps"),
              OBJECT(FIELD("name", name), FIELD("command", json_from_owned(strings_to_shell(argv))),
                     FIELD("argv", json_from_strings(argv)), FIELD("directory", runner->directory),
                     FIELD("environment", environment), FIELD("log", log),
                     FIELD("status", json_from_count(end->exit.status)),
                     FIELD("signal", end->exit.signal ? JSON(end->exit.signal) : NULL),
                     FIELD("stopped_for", reasons[end->stopped_for]),
                     FIELD("duration_ms", end->duration_ms)));
}

static void explain_stop(struct runner *runner, const char *name, enum stop_reason reason)
{
    bool collecting = same(name, "collect");
    json_auto_t *values =
        OBJECT(FIELD("step", name), FIELD("seconds", json_share(runner->spec, "timeout_seconds")));

    if (reason == STOP_TIMEOUT)
        ending_add(runner->ending, collecting ? OUTCOME_PARTIAL : OUTCOME_BROKEN,
                   notice_new("step.timeout", json_incref(values)));
    else
        ending_add(runner->ending, reason == STOP_SIGNAL ? OUTCOME_ERROR : OUTCOME_PARTIAL,
                   notice_new(reason == STOP_HANG     ? "step.hung"
                              : reason == STOP_CANCEL ? "step.cancelled"
                                                      : "step.interrupted",
                              json_incref(values)));
}

bool runner_execute(struct runner *runner, const char *name, const struct strings *argv,
                    struct step_result *result)
{
    AUTO_FREE char *log = xasprintf("%s/%s.log", RUN_LOGS, name);
    AUTO_FREE char *cancel_file = path_join(runner->task->directory, TASK_CANCEL);
    AUTO_FREE char *command = strings_to_shell(argv);
    AUTO_ERROR error = {0};
    int64_t timeout = json_get_int(runner->spec, "timeout_seconds") * 1000;
    bool collecting = same(name, "collect");

    result->log = path_join(runner->folder, log);
    const struct process process = {argv,
                                    &runner->environment,
                                    runner->directory,
                                    result->log,
                                    cancel_file,
                                    collecting ? runner->backend->hang_sign : NULL,
                                    timeout,
                                    collecting ? max64(SHORTEST_COLLECTOR_GRACE_MS, timeout / 4)
                                               : STEP_GRACE_MS};
    dprintf(1, "--- %s: %s\n", name, command);
    if (process_run(&result->end, &process, &error) < 0)
        return runner_fail(runner, &error);
    record(runner, name, argv, log, &result->end);
    if (result->end.stopped_for)
        explain_stop(runner, name, result->end.stopped_for);
    return !result->end.stopped_for;
}

/* The first line that speaks of an error near the log's end, or else its last lines. */
static char *gist_of(const char *log)
{
    AUTO_ERROR ignored = {0};
    AUTO_TEXT tail = {0};
    AUTO_STRINGS lines = {0};
    AUTO_STRINGS last = {0};

    file_read_part(&tail, log, max64(0, file_size(log) - TAIL_BYTES), TAIL_BYTES, &ignored);
    strings_split(&lines, text_string(&tail), "\r\n");
    for (size_t i = 0; i < lines.count; i++) {
        if (strcasestr(lines.items[i], "error:"))
            return xstrdup(lines.items[i]);
        if (i + TAIL_LINES >= lines.count)
            strings_add(&last, lines.items[i]);
    }
    return strings_join(&last, " / ");
}

static bool run_bash(struct runner *runner, const char *name, const struct strings *argv, enum outcome blame)
{
    AUTO_STEP_RESULT result = {0};

    if (!runner_execute(runner, name, argv, &result))
        return false;
    struct tool_exit exit = result.end.exit;
    if (exit.status == 0)
        return true;
    AUTO_FREE char *gist = gist_of(result.log);
    bool disk_full = strstr(gist, "No space left on device") != NULL;
    ending_add(runner->ending, disk_full ? OUTCOME_ERROR : blame,
               NOTICE(exit.signal ? "step.killed" : "step.failed", FIELD("step", name),
                      FIELD("number", exit.signal ? exit.signal : exit.status),
                      FIELD("output", *gist ? NOTICE("step.output", FIELD("text", gist))
                                            : notice_new("step.silent", NULL))));
    return false;
}

bool runner_shell(struct runner *runner, const char *name, const char *script, enum outcome blame)
{
    AUTO_STRINGS argv = {0};

    /* Any failing line or part of a pipeline fails the step, so that `verify | tee log` cannot pass by
     * mistake. */
    strings_split(&argv, "bash -e -o pipefail -c", " ");
    strings_add(&argv, script);
    return run_bash(runner, name, &argv, blame);
}

static int read_environment(struct strings *environment, const char *path, struct error *error)
{
    static const char *const shells_own[] = {"_=", "SHLVL=", "PWD=", "OLDPWD="};
    AUTO_TEXT dump = {0};

    if (file_read(&dump, path, ENVIRONMENT_LIMIT, error) < 0)
        return -1;
    strings_free(environment);
    for (size_t at = 0; at < dump.length; at += strlen(dump.data + at) + 1) {
        bool keep = strchr(dump.data + at, '=') != NULL;
        for (size_t i = 0; i < COUNT_OF(shells_own); i++)
            keep &= !starts_with(dump.data + at, shells_own[i]);
        if (keep)
            strings_add(environment, dump.data + at);
    }
    return 0;
}

bool runner_source(struct runner *runner, const char *name, const char *script, enum outcome blame)
{
    AUTO_FREE char *dump = xasprintf("%s/%s.environment", runner->scratch, name);
    AUTO_STRINGS argv = {0};
    AUTO_ERROR error = {0};

    /* Vendors' scripts read their arguments and end on any status, so they get none, and only their absence
     * fails. */
    strings_split(&argv, "bash -c", " ");
    strings_add(&argv, "msim_script=$1 msim_dump=$2; set --; [ -r \"$msim_script\" ] || { echo \"cannot read "
                       "$msim_script\"; exit 1; }; "
                       ". \"$msim_script\"; /usr/bin/env -0 >\"$msim_dump\"");
    strings_add(&argv, "bash");
    strings_add(&argv, script);
    strings_add(&argv, dump);
    if (!run_bash(runner, name, &argv, blame))
        return false;
    if (read_environment(&runner->environment, dump, &error) == 0)
        return true;
    ending_add(runner->ending, blame, NOTICE("step.script-exited", FIELD("script", script)));
    return false;
}
