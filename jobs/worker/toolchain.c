/* runner_set_environment() of runner.h. */
#include "collectors/soc.h"
#include "common/environment.h"
#include "common/files.h"
#include "jobs/fingerprint.h"
#include "jobs/rehearsal.h"
#include "jobs/worker/runner.h"
#include <limits.h>
#include <unistd.h>

enum { VERSION_LIMIT = 1 << 20 };

static const char system_path[] = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

static void set_private_directory(struct runner *runner, const char *variable, const char *name)
{
    AUTO_FREE char *path = path_join(runner->transient, name);

    environment_set(&runner->environment, variable, path);
}

void toolchain_environment(struct strings *environment, const json_t *toolchain)
{
    const json_t *directories = json_get(toolchain, "path");
    const char *name;
    json_t *value;

    environment_set(environment, "PATH", system_path);
    for (size_t i = json_array_size(directories); i-- > 0;)
        environment_prepend(environment, "PATH", json_string_value(json_array_get(directories, i)));
    environment_set(environment, "LANG", "C.UTF-8");
    environment_set(environment, "LC_ALL", "C.UTF-8");
    environment_set(environment, "TZ", "UTC");
    /* Their values come from the daemon's own environment, and are not kept in the request. */
    JSON_EACH (passed, json_get(toolchain, "pass_env"))
        if (getenv(json_string_value(passed)))
            environment_set(environment, json_string_value(passed), getenv(json_string_value(passed)));
    json_object_foreach (json_get(toolchain, "env"), name, value)
        environment_set(environment, name, json_string_value(value));
}

static void set_base(struct runner *runner, const json_t *toolchain)
{
    toolchain_environment(&runner->environment, toolchain);
    /* The checkout has no .git, and git must not find the repository that the daemon's state may lie in. */
    environment_set(&runner->environment, "GIT_CEILING_DIRECTORIES", runner->transient);
    set_private_directory(runner, "HOME", "home");
    set_private_directory(runner, "TMPDIR", "tmp");
}

static char *version_in(const char *log)
{
    AUTO_ERROR ignored = {0};
    AUTO_TEXT text = {0};
    AUTO_STRINGS lines = {0};
    const char *best = NULL;

    file_read_part(&text, log, 0, VERSION_LIMIT, &ignored);
    strings_split(&lines, text_string(&text), "\r\n");
    ARRAY_EACH (line, lines) {
        if (!strpbrk(*line, "0123456789"))
            continue;
        if (strcasestr(*line, "version"))
            return xstrdup(*line);
        best = best ? best : *line;
    }
    return best ? xstrdup(best) : NULL;
}

static bool record_cann(struct runner *runner, json_t *record, const char *home)
{
    AUTO_FREE char *msprof = path_search("msprof", environment_get(&runner->environment, "PATH"));
    AUTO_STEP_RESULT result = {0};
    AUTO_STRINGS argv = {0};

    if (!msprof) {
        ending_add(runner->ending, OUTCOME_ERROR, NOTICE("toolchain.no-msprof", FIELD("home", home)));
        return false;
    }
    JSON_SET(record, "msprof", msprof);
    JSON_SET(record, "unidentified",
             (bool)!toolchain_covers(json_get(runner->task->request, "toolchain"), msprof));
    strings_split(&argv, runner->backend->on_device ? "msprof op --version" : "msprof op simulator --version",
                  " ");
    if (!runner_execute(runner, "version", &argv, &result))
        return false;
    /* A release that does not know the flag can still simulate. */
    JSON_SET(record, "version", result.end.exit.status == 0 ? json_from_owned(version_in(result.log)) : NULL);
    return true;
}

static bool set_cann(struct runner *runner, json_t *record, const char *home)
{
    if (!home || !is_directory(home)) {
        ending_add(runner->ending, OUTCOME_ERROR,
                   home ? NOTICE("toolchain.no-home", FIELD("home", home))
                        : notice_new("toolchain.none", NULL));
        return false;
    }
    AUTO_FREE char *script = toolchain_script(home);
    environment_set(&runner->environment, "ASCEND_HOME_PATH", home);
    if (script && !runner_source(runner, "toolchain", script, OUTCOME_ERROR))
        return false;
    environment_set(&runner->environment, "ASCEND_HOME_PATH", home);
    JSON_SET(record, "home", home);
    return record_cann(runner, record, home);
}

static void set_job_values(struct runner *runner)
{
    struct strings *environment = &runner->environment;

    run_set_variables(environment, runner->spec,
                      json_get_text(json_get(runner->provenance, "revision"), "commit"), runner->checkout);
    if (runner->sandbox.device >= 0) {
        AUTO_FREE char *device = xasprintf("%lld", (long long)runner->sandbox.device);
        environment_set(environment, "MSIM_DEVICE", device);
        /* In a sandbox it is the only device node, which the driver numbers 0. */
        environment_set(environment, "ASCEND_RT_VISIBLE_DEVICES", runner->sandboxed ? "0" : device);
    }
}

/*
 * A case's values may build on the others, as in "lib:${LD_LIBRARY_PATH}". One that is not set counts as
 * empty.
 */
static void set_case_variables(struct runner *runner)
{
    const char *name;
    json_t *value;

    json_object_foreach (json_get(runner->spec, "env"), name, value) {
        AUTO_FREE char *expanded = environment_expand(&runner->environment, json_string_value(value), NULL);
        environment_set(&runner->environment, name, expanded);
    }
}

bool runner_check_toolchain(struct runner *runner)
{
    const json_t *request = runner->task->request;
    AUTO_FREE char *found = toolchain_fingerprint(json_get(request, "toolchain"), runner->spec);
    char host[HOST_NAME_MAX + 1] = "";

    gethostname(host, sizeof(host) - 1);
    JSON_SET(runner->provenance, "host", host);
    JSON_SET(json_get(runner->provenance, "toolchain"), "fingerprint", found);
    if (same(found, json_get_text(json_get(request, "run"), "fingerprint")))
        return true;
    JSON_SET(runner->provenance, "end_reason", "toolchain");
    ending_add(runner->ending, OUTCOME_ERROR, NOTICE("toolchain.changed", FIELD("host", host)));
    return false;
}

bool runner_set_environment(struct runner *runner)
{
    const json_t *toolchain = json_get(runner->task->request, "toolchain");
    json_t *record = OBJECT(FIELD("name", json_share(toolchain, "name")));

    JSON_SET(runner->provenance, "toolchain", record);
    set_base(runner, toolchain);
    if (!runner_check_toolchain(runner) ||
        (runner->backend->needs_cann && !set_cann(runner, record, json_get_text(toolchain, "home"))))
        return false;
    set_job_values(runner);
    set_case_variables(runner);
    /* Again, so that `env` cannot change what is measured. */
    set_job_values(runner);
    return true;
}
