/* Checks the machine as a worker finds it, which may differ from a user's shell. */
#include "jobs/worker/doctor.h"
#include "common/files.h"
#include "common/quantity.h"
#include "jobs/sandbox.h"
#include "jobs/task.h"
#include "jobs/worker/process.h"

#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { OUTPUT_LIMIT = 1 << 20, SIMULATOR_FILES = 65536 };

static const int64_t simulator_bytes = (int64_t)20 << 30;

bool doctor_try(struct text *output, const struct task *task, const struct strings *argv,
                const struct strings *environment)
{
    AUTO_FREE char *log = path_join(task->directory, "attempt");
    AUTO_FREE char *cancel_file = path_join(task->directory, TASK_CANCEL);
    AUTO_ERROR error = {0};
    struct process_end end;

    unlink(log);
    const struct process process = {.argv = argv,
                                    .environment = environment,
                                    .directory = task->directory,
                                    .log = log,
                                    .cancel_file = cancel_file,
                                    .timeout_ms = DOCTOR_PATIENCE_MS};
    if (process_run(&end, &process, &error) == 0 && file_read_part(output, log, 0, OUTPUT_LIMIT, &error) == 0)
        return end.exit.status == 0 && !end.stopped_for;
    text_add(output, error.message);
    return false;
}

static void check_sandbox(json_t *checks, const json_t *config)
{
    const char *mode = json_get_text(config, "sandbox");
    AUTO_FREE char *problem =
        same(mode, "off") ? xstrdup("the configuration turns it off") : sandbox_problem();

    checkup_add(checks, "sandbox",
                !problem                 ? HEALTH_OK
                : same(mode, "required") ? HEALTH_FAULT
                                         : HEALTH_WARNING,
                "install bubblewrap, allow user namespaces and set 'sandbox: auto'; until then, run only "
                "code that you trust",
                "%s%s", problem ? "steps have all of the daemon's rights: " : "bubblewrap confines each step",
                problem ? problem : "");
}

static void check_limits(json_t *checks, const json_t *config)
{
    const json_t *budgets = json_get(config, "budgets");
    int64_t memory =
        min64(json_get_int(budgets, "memory"),
              (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / json_get_int(config, "slots"));
    AUTO_FREE char *size = format_size(memory);
    struct rlimit limit = {0};

    getrlimit(RLIMIT_NOFILE, &limit);
    int64_t files = limit.rlim_max < (rlim_t)json_get_int(budgets, "open_files")
                        ? (int64_t)limit.rlim_max
                        : json_get_int(budgets, "open_files");
    checkup_add(checks, "open files", files >= SIMULATOR_FILES ? HEALTH_OK : HEALTH_WARNING,
                "raise the daemon's hard limit (ulimit -Hn, or LimitNOFILE=) and 'budgets.open_files'",
                "a step may open %lld; the simulator needs %d", (long long)files, SIMULATOR_FILES);
    checkup_add(checks, "memory", memory >= simulator_bytes ? HEALTH_OK : HEALTH_WARNING,
                "lower 'slots', raise 'budgets.memory', or simulate small shapes",
                "%s a slot; the simulator's manual advises 20 GB", size);
}

static void check_disk(json_t *checks, const json_t *config, const char *state)
{
    struct statvfs disk = {0};
    int64_t bytes = statvfs(state, &disk) < 0 ? 0 : (int64_t)(disk.f_bavail * disk.f_frsize);
    AUTO_FREE char *size = format_size(bytes);
    bool held = bytes < json_get_int(config, "min_free_disk");

    checkup_add(checks, "disk",
                held                          ? HEALTH_FAULT
                : bytes < simulator_bytes / 2 ? HEALTH_WARNING
                                              : HEALTH_OK,
                "free some, or run `msimctl gc`; a trace can take gigabytes", "%s free in %s%s", size, state,
                held ? ", so runs are held" : "");
}

json_t *task_doctor(const struct task *task, struct error *error)
{
    const json_t *config = json_get(task->request, "config");
    json_t *checks = json_array();
    json_t *simulators = json_object();
    const char *name;
    json_t *toolchain;

    (void)error;
    check_sandbox(checks, config);
    json_object_foreach (json_get(config, "toolchains"), name, toolchain)
        JSON_SET(simulators, name, doctor_toolchain(checks, task, toolchain));
    check_limits(checks, config);
    check_disk(checks, config, json_get_text(task->request, "data"));
    if (json_array_size(json_get(json_get(config, "slurm"), "backends")))
        doctor_cluster(checks, task, config);
    return OBJECT(FIELD("checks", checks), FIELD("simulators", simulators),
                  FIELD("default_toolchain", json_share(config, "default_toolchain")));
}
