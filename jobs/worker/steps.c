/* runner_take_steps() of runner.h. */
#include <sys/resource.h>

#include "common/environment.h"
#include "common/files.h"
#include "jobs/git/revision.h"
#include "jobs/run_folder.h"
#include "jobs/worker/runner.h"

/* The simulator keeps many files of every core open. */
enum { OPEN_FILES = 65536 };

static void raise_file_limit(void)
{
    struct rlimit limit;

    if (getrlimit(RLIMIT_NOFILE, &limit) < 0)
        return;
    limit.rlim_cur = limit.rlim_max < OPEN_FILES ? limit.rlim_max : OPEN_FILES;
    setrlimit(RLIMIT_NOFILE, &limit);
}

static bool check_out(struct runner *runner)
{
    AUTO_GIT(repository) git_repository *repository = NULL;
    AUTO_FREE char *logs = path_join(runner->folder, RUN_LOGS);
    AUTO_ERROR error = {0};

    if (directory_make(logs, &error) < 0 || directory_make(runner->output, &error) < 0 ||
        directory_make(runner->scratch, &error) < 0 ||
        repository_open_own(&repository, json_get_text(runner->task->request, "repository"), &error) < 0 ||
        revision_check_out(repository, json_get(runner->provenance, "revision"), runner->checkout, &error) <
            0) {
        error.kind = ERROR_MACHINE;
        return runner_fail(runner, &error);
    }
    /* It may be a build directory, which the revision does not hold. */
    return directory_make(runner->directory, &error) == 0 || runner_fail(runner, &error);
}

static bool set_up_backend(struct runner *runner)
{
    AUTO_ERROR error = {0};

    runner->collection = (struct collection){runner->spec, runner->directory, runner->output, runner->scratch,
                                             &runner->environment};
    return runner->backend->set_up(&runner->collection, &error) == 0 || runner_fail(runner, &error);
}

static bool optional_shell(struct runner *runner, const char *name)
{
    const char *script = json_get_text(runner->spec, name);

    return !script || runner_shell(runner, name, script, OUTCOME_BROKEN);
}

static bool expand_all(struct strings *out, struct runner *runner, const char *key)
{
    JSON_EACH (word, json_get(runner->spec, key)) {
        AUTO_FREE char *missing = NULL;
        AUTO_FREE char *expanded =
            environment_expand(&runner->environment, json_string_value(word), &missing);

        if (!expanded) {
            ending_add(runner->ending, OUTCOME_BROKEN,
                       NOTICE("step.unset-variable", FIELD("key", key), FIELD("name", missing)));
            return false;
        }
        strings_add(out, expanded);
    }
    return true;
}

static bool source_scripts(struct runner *runner)
{
    AUTO_STRINGS scripts = {0};

    if (!expand_all(&scripts, runner, "source"))
        return false;
    for (size_t i = 0; i < scripts.count; i++) {
        AUTO_FREE char *name = xasprintf("source-%zu", i + 1);
        AUTO_FREE char *path = path_join(runner->directory, scripts.items[i]);

        if (!runner_source(runner, name, path, OUTCOME_BROKEN))
            return false;
    }
    return true;
}

static bool collect(struct runner *runner)
{
    AUTO_STEP_RESULT result = {0};
    AUTO_STRINGS argv = {0};
    AUTO_ERROR error = {0};

    if (!expand_all(&runner->collection.program, runner, "run"))
        return false;
    if (runner->backend->command(&argv, &runner->collection, &error) < 0)
        return runner_fail(runner, &error);
    /* A collector that was stopped is judged too, for what it saved. */
    if (runner_execute(runner, "collect", &argv, &result) || result.end.stopped_for)
        runner->backend->judge(runner->ending, &runner->collection, result.log, result.end.exit);
    /* Only verification can tell a crash at teardown from one that matters. */
    return ending_is_clean(runner->ending) || (json_get_bool(runner->ending, "crashed") &&
                                               !json_array_size(json_get(runner->ending, "partial")));
}

void runner_take_steps(struct runner *runner)
{
    const char *verify = json_get_text(runner->spec, "verify");

    raise_file_limit();
    JSON_SET(runner->provenance, "verification", verify ? "skipped" : "absent");
    if (check_out(runner) && runner_set_environment(runner) && set_up_backend(runner) &&
        optional_shell(runner, "build") && optional_shell(runner, "prepare") && source_scripts(runner) &&
        collect(runner) && verify)
        JSON_SET(runner->provenance, "verification", optional_shell(runner, "verify") ? "passed" : "failed");
}
