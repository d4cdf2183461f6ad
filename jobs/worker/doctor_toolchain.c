/* doctor_toolchain() of doctor.h. */
#include "common/environment.h"
#include "common/files.h"
#include "jobs/fingerprint.h"
#include "jobs/worker/doctor.h"
#include "jobs/worker/runner.h"

/* The flags that msim passes. Without the first two nothing runs. */
static const char *const flags[] = {"--output",       "--soc-version", "--timeout",     "--kernel-name",
                                    "--launch-count", "--core-id",     "--aic-metrics", "--config",
                                    "--export",       "--dump"};

static void check_help(json_t *checks, const char *name, const struct task *task, const json_t *toolchain)
{
    AUTO_FREE char *script = toolchain_script(json_get_text(toolchain, "home"));
    AUTO_STRINGS environment = {0};
    AUTO_STRINGS missing = {0};
    AUTO_STRINGS argv = {0};
    AUTO_TEXT help = {0};

    toolchain_environment(&environment, toolchain);
    environment_set(&environment, "HOME", task->directory);
    environment_set(&environment, "ASCEND_HOME_PATH", json_get_text(toolchain, "home"));
    strings_split(&argv, "bash|-c|. \"$0\" && msprof op simulator --help", "|");
    strings_add(&argv, script ? script : "/dev/null");
    if (!doctor_try(&help, task, &argv, &environment)) {
        checkup_add(checks, name, HEALTH_FAULT,
                    "install the full toolkit, or add the directory of msprof to the toolchain's 'path'",
                    "`msprof op simulator --help` fails: %.*s", (int)strcspn(text_string(&help), "\r\n"),
                    text_string(&help));
        return;
    }
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (!strstr(text_string(&help), flags[i]))
            strings_add(&missing, flags[i]);
    AUTO_FREE char *list = strings_join(&missing, ", ");
    bool essential = strings_contain(&missing, flags[0]) || strings_contain(&missing, flags[1]);
    checkup_add(checks, name,
                essential       ? HEALTH_FAULT
                : missing.count ? HEALTH_WARNING
                                : HEALTH_OK,
                "upgrade CANN; a run that needs one of them will be refused by the tool",
                "the help of msprof %s%s",
                missing.count ? "does not list " : "lists every flag that msim passes", list);
}

static void check_flush_level(json_t *checks, const char *name, const json_t *toolchain,
                              const char *simulators)
{
    static const char key[] = "\"flush_level\"";
    const char *own = json_get_text(json_get(toolchain, "env"), "CAMODEL_CONFIG_PATH");
    AUTO_FREE char *path =
        own ? path_join(own, "config.json") : path_join(simulators, "dav_3510/lib/config.json");
    AUTO_FREE char *remedy =
        xasprintf("set \"flush_level\" to 2 in %s, or captures on Ascend 950 come out empty", path);
    AUTO_ERROR ignored = {0};
    AUTO_TEXT text = {0};

    file_read(&text, path, 1 << 20, &ignored);
    const char *found = strstr(text_string(&text), key);
    long level =
        found ? strtol(found + strlen(key) + strspn(found + strlen(key), " \t\r\n:\""), NULL, 10) : -1;
    if (found)
        checkup_add(checks, name,
                    level == 2  ? HEALTH_OK
                    : level > 2 ? HEALTH_FAULT
                                : HEALTH_WARNING,
                    remedy, "the A5 simulator's flush_level is %ld", level);
    else
        checkup_add(checks, name, HEALTH_WARNING, remedy, "the A5 simulator's flush_level was not found");
}

json_t *doctor_toolchain(json_t *checks, const struct task *task, const json_t *toolchain)
{
    const char *home = json_get_text(toolchain, "home");
    AUTO_FREE char *name = xasprintf("toolchain %s", json_get_text(toolchain, "name"));
    AUTO_ERROR ignored = {0};
    AUTO_STRINGS socs = {0};

    if (!home || !is_directory(home)) {
        checkup_add(
            checks, name, home ? HEALTH_FAULT : HEALTH_WARNING,
            "start the daemon with ASCEND_HOME_PATH set, or give the toolchain's 'home' in its configuration",
            "%s%s", home ? home : "no CANN, so only the model and perf-sim backends work",
            home ? " is no directory that the daemon can read" : "");
        return NULL;
    }
    AUTO_FREE char *simulators = path_join(home, "tools/simulator");
    check_help(checks, name, task, toolchain);
    directory_list(&socs, simulators, &ignored);
    AUTO_FREE char *list = strings_join(&socs, ", ");
    checkup_add(checks, name, socs.count ? HEALTH_OK : HEALTH_FAULT, "install the full toolkit",
                "%s holds %s", simulators, socs.count ? list : "no simulator");
    if (strings_contain(&socs, "dav_3510"))
        check_flush_level(checks, name, toolchain, simulators);
    return json_from_strings(&socs);
}
