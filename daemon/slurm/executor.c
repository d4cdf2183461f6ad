/*
 * executor_slurm() of executor.h.  A job's name says which attempt of which task it is, so a job can be found
 * without its id. The store is told before sbatch is, and sbatch holds the task's lock while it runs. After a
 * failure or a restart the outcome is in doubt, and only a listing that began once the lock was free settles
 * it: the job is there, or may be submitted.
 */
#include "daemon/executor.h"
#include "collectors/backend.h"
#include "common/files.h"
#include "common/hash.h"
#include "common/quantity.h"
#include "daemon/slurm/attempt.h"
#include "daemon/slurm/endings.h"
#include "daemon/slurm/listing.h"
#include "jobs/sbatch.h"
#include "jobs/task.h"

#include "daemon/scheduler.h"
#include <fcntl.h>
#include <sys/file.h>

enum { FILES_PERIOD_MS = 2000, REFUSAL_LIMIT = 2 };

struct slurm {
    struct executor executor;
    struct listing listing;
    struct slurm_call *submission, *cancellation;
    json_t *submitted; /* the memo of the run that sbatch is busy with */
    int64_t resume_ms; /* submissions wait for a listing from after this */
    /*
     * By name: {"settled_ms", "ended_ms", "job", "refusals", "complaint"}. Losing it only makes a run wait
     * longer.
     */
    json_t *memos;
    /* Of the present pass: */
    bool reads_files, has_runs, wants_news;
    struct strings to_cancel;
    int64_t files_read_ms, files_read_as_of_ms, cancelled_as_of_ms;
};

/* One look at one run. */
struct run {
    struct slurm *slurm;
    const json_t *task;
    const char *task_directory;
    char *name, *directory;
    json_t *memo;
    const json_t *listed; /* or NULL */
};

static void run_free(struct run *run)
{
    free(run->name);
    free(run->directory);
}

static struct run run_of(struct executor *executor, const json_t *task, const char *directory)
{
    struct slurm *slurm = (struct slurm *)executor;
    char *name =
        xasprintf("%s%lld-%lld-%lld", slurm->listing.prefix, (long long)json_get_int(task, "id"),
                  (long long)json_get_int(task, "attempts"), (long long)json_get_int(task, "started_at"));

    if (!json_get(slurm->memos, name))
        JSON_SET(slurm->memos, name, json_object());
    return (struct run){slurm,
                        task,
                        directory,
                        name,
                        attempt_directory(directory, json_get_int(task, "attempts")),
                        json_get(slurm->memos, name),
                        json_get(slurm->listing.jobs, name)};
}

/* Keeps what `status` shows. Steals `remote`. */
static int record(const struct run *run, json_t *remote)
{
    json_auto_t *stolen = remote;
    AUTO_ERROR error = {0};

    if (json_same(stolen, json_get(run->task, "remote")))
        return 0;
    return store_execute(
        run->slurm->executor.daemon->store, "UPDATE tasks SET remote_json = :remote WHERE id = :id",
        OBJECT(FIELD("remote", json_incref(stolen)), FIELD("id", json_share(run->task, "id"))), &error);
}

static json_t *unsubmitted(const char *reason)
{
    return OBJECT(FIELD("job", json_null()), FIELD("state", "SUBMITTING"), FIELD("node", json_null()),
                  FIELD("reason", reason));
}

static json_t *failure(const char *end_reason, const char *message)
{
    return OBJECT(FIELD("error", OBJECT(FIELD("kind", "machine"), FIELD("message", message))),
                  FIELD("end_reason", end_reason));
}

/* These say nothing against the job itself. */
static bool will_pass(const char *complaint)
{
    static const char *const signs[] = {"contact", "timed out",      "connect",   "temporarily", "zero bytes",
                                        "munge",   "authentication", "maxsubmit", "grpsubmit",   "standby"};

    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strcasestr(complaint, signs[i]))
            return true;
    return false;
}

static void on_submitted(void *context, const struct slurm_reply *reply)
{
    struct slurm *slurm = context;
    json_auto_t *memo = TAKE(slurm->submitted);
    size_t digits = strspn(reply->output, "0123456789");

    if (reply->succeeded && digits) {
        JSON_SET(memo, "job", json_from_owned(xstrndup(reply->output, digits)));
        return;
    }
    JSON_SET(memo, "complaint", reply->complaint);
    if (will_pass(reply->complaint))
        slurm->resume_ms = monotonic_ms();
    else
        JSON_SET(memo, "refusals", json_get_int(memo, "refusals") + 1);
}

/* The task's lock, or -1 while an sbatch holds it. */
static int take_lock(const struct run *run)
{
    AUTO_FREE char *path = path_join(run->task_directory, TASK_LOCK);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0640);

    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    close_indirect(&lock);
    return -1;
}

static int call_sbatch(const struct run *run, int lock, struct error *error)
{
    struct daemon *daemon = run->slurm->executor.daemon;
    const char *named = json_get_text(json_get(daemon->config, "slurm"), "worker");
    AUTO_FREE char *worker = named ? xstrdup(named) : executor_find_worker(error);
    AUTO_FREE char *script = worker ? attempt_script(run->directory, worker) : NULL;
    AUTO_FREE char *path = path_join(run->task_directory, TASK_REQUEST);
    json_auto_t *request = script ? json_read_file(path, error) : NULL;
    AUTO_STRINGS argv = {0};

    if (!request || attempt_prepare(run->task_directory, json_get_int(run->task, "attempts"), error) < 0)
        return -1;
    sbatch_command(&argv, daemon->config, json_get_int(run->task, "priority"),
                   json_get_bool(request, "device_from_slurm"));
    if (json_get(request, "node"))
        strings_addf(&argv, "--nodelist=%s", json_get_text(request, "node"));
    strings_addf(&argv, "--job-name=%s", run->name);
    strings_addf(&argv, "--chdir=%s", run->directory);
    strings_add(&argv, "--output=slurm.log");
    strings_addf(&argv, "--wrap=%s", script);
    return slurm_call_start(&run->slurm->submission, daemon, &argv, lock, on_submitted, run->slurm, error);
}

static json_t *submit(const struct run *run)
{
    struct slurm *slurm = run->slurm;
    AUTO_ERROR error = {0};

    if (json_get_int(run->task, "cancelling"))
        return failure("cancel", "it was cancelled before it reached Slurm");
    if (json_get_int(run->memo, "refusals") >= REFUSAL_LIMIT) {
        AUTO_FREE char *message =
            xasprintf("Slurm refuses the run (%s); correct 'slurm' in the daemon's configuration",
                      json_get_text(run->memo, "complaint"));
        return failure("slurm-refused", message);
    }
    if (slurm->submission || slurm->listing.problem || slurm->listing.as_of_ms < slurm->resume_ms)
        return NULL;
    AUTO_FD lock = take_lock(run);
    if (lock < 0 || record(run, unsubmitted(json_get_text(run->memo, "complaint"))) < 0)
        return NULL;
    if (call_sbatch(run, lock, &error) < 0)
        return failure("slurm-refused", error.message);
    json_object_del(run->memo, "settled_ms");
    slurm->submitted = json_incref(run->memo);
    return NULL;
}

/* Whether the listing would show the job if there were one. */
static bool is_settled(const struct run *run)
{
    if (run->memo == run->slurm->submitted)
        return false;
    if (!json_get(run->memo, "settled_ms")) {
        AUTO_FD lock = take_lock(run);
        if (lock < 0)
            return false;
        JSON_SET(run->memo, "settled_ms", monotonic_ms());
    }
    return run->slurm->listing.as_of_ms > json_get_int(run->memo, "settled_ms");
}

static json_t *as_known(const struct run *run)
{
    const json_t *remote = json_get(run->task, "remote");
    const char *problem = run->slurm->listing.problem;
    json_t *known = run->listed               ? json_copy((json_t *)run->listed)
                    : json_get(remote, "job") ? json_copy((json_t *)remote)
                                              : unsubmitted(json_get_text(run->memo, "complaint"));

    if (!json_get(known, "job") && json_get(run->memo, "job"))
        JSON_SET(known, "state", "PENDING");
    if (!json_get(known, "job"))
        JSON_SET(known, "job", json_share(run->memo, "job"));
    if (problem)
        JSON_SET(known, "reason", problem);
    return known;
}

static bool has_waited_enough(const struct run *run)
{
    if (!json_get(run->memo, "ended_ms"))
        JSON_SET(run->memo, "ended_ms", monotonic_ms());
    return monotonic_ms() - json_get_int(run->memo, "ended_ms") >=
           1000 * json_get_int(json_get(run->slurm->executor.daemon->config, "slurm"), "result_delay");
}

/* Steals `ending`. */
static json_t *conclude(const struct run *run, json_t *ending)
{
    json_auto_t *stolen = ending;
    json_auto_t *claimant = attempt_claimant(run->directory);
    json_t *known = as_known(run);
    AUTO_ERROR error = {0};

    json_object_update(known, claimant);
    JSON_SET(known, "reason", json_null());
    if (slurm_state_is_active(json_get_text(known, "state")))
        JSON_SET(known, "state", json_null());
    record(run, known);
    if (json_get(stolen, "lost") ||
        attempt_collect(run->task_directory, json_get_int(run->task, "attempts"), stolen, &error) == 0)
        return TAKE(stolen);
    return has_waited_enough(run) ? executor_loss("worker-lost", error.message) : NULL;
}

static json_t *follow(const struct run *run)
{
    json_auto_t *known = as_known(run);
    const char *state = json_get_text(run->listed, "state");
    bool over = run->listed ? !slurm_state_is_active(state) : is_settled(run);
    bool has_news = run->slurm->reads_files || (over && !json_get(known, "job"));
    json_auto_t *result = has_news ? executor_read_result(run->directory) : NULL;
    json_auto_t *claimant = has_news && over ? attempt_claimant(run->directory) : NULL;

    if (result && (same(json_get_text(result, "outcome"), "ok") || json_get_int(run->task, "cancelling")))
        return conclude(run, json_incref(result));
    if (over && !json_get(known, "job") && !claimant)
        return submit(run);
    if (over && has_news && (result || slurm_state_explains(state) || has_waited_enough(run)))
        return conclude(
            run,
            slurm_ending(state, json_get_text(json_get(known, "job") ? known : claimant, "job"), result));
    run->slurm->wants_news |= result || (!json_get(known, "job") && run->memo != run->slurm->submitted &&
                                         json_get_int(run->memo, "refusals"));
    record(run, TAKE(known));
    return NULL;
}

static json_t *look(struct executor *executor, const json_t *task, const char *directory)
{
    AUTO(run_free) struct run run = run_of(executor, task, directory);
    /* A daemon may have died between collecting a result and storing it. */
    json_t *result = json_get(run.memo, "seen") ? NULL : executor_read_result(directory);

    JSON_SET(run.memo, "seen", json_true());
    run.slurm->has_runs = true;
    if (!result)
        result = json_get(task, "remote") ? follow(&run) : submit(&run);
    if (!result && !json_get(task, "remote") && run.slurm->listing.problem)
        record(&run, unsubmitted(run.slurm->listing.problem));
    if (result)
        json_object_del(run.slurm->memos, run.name);
    return result;
}

/* The looks submit it, one run at a time. */
static int start(struct executor *executor, const json_t *task, const char *directory, struct error *error)
{
    (void)task;
    (void)directory;
    (void)error;
    scheduler_wake(executor->daemon);
    return 0;
}

/* A running worker is left to stop by itself, since it then saves what it has. */
static int cancel(struct executor *executor, const json_t *task, const char *directory, struct error *error)
{
    AUTO(run_free) struct run run = run_of(executor, task, directory);
    const char *state = json_get_text(run.listed, "state");

    run.slurm->wants_news = true;
    if (run.listed && slurm_state_is_active(state) && !same(state, "RUNNING"))
        strings_add(&run.slurm->to_cancel, json_get_text(run.listed, "job"));
    return run.slurm->reads_files ? executor_flag_cancel(run.directory, error) : 0;
}

static void on_cancelled(void *context, const struct slurm_reply *reply)
{
    (void)context;
    if (!reply->succeeded)
        daemon_log(LOG_WARNING, "scancel will be tried again: %s", reply->complaint);
}

static void send_cancellations(struct slurm *slurm)
{
    AUTO_ERROR error = {0};
    AUTO_STRINGS argv = {0};

    if (!slurm->to_cancel.count || slurm->cancellation ||
        slurm->cancelled_as_of_ms == slurm->listing.as_of_ms)
        return;
    slurm->cancelled_as_of_ms = slurm->listing.as_of_ms;
    strings_add(&argv, "scancel");
    ARRAY_EACH (id, slurm->to_cancel)
        strings_add(&argv, *id);
    if (slurm_call_start(&slurm->cancellation, slurm->executor.daemon, &argv, -1, on_cancelled, slurm,
                         &error) < 0)
        daemon_log(LOG_ERR, "%s", error.message);
}

/* The shared file system is spared all looks but one in each period, and one after each listing. */
static void begin_pass(struct executor *executor)
{
    struct slurm *slurm = (struct slurm *)executor;

    slurm->reads_files = monotonic_ms() - slurm->files_read_ms >= FILES_PERIOD_MS ||
                         slurm->files_read_as_of_ms != slurm->listing.as_of_ms;
    slurm->has_runs = slurm->wants_news = false;
    slurm->files_read_ms = slurm->reads_files ? monotonic_ms() : slurm->files_read_ms;
    slurm->files_read_as_of_ms = slurm->listing.as_of_ms;
}

static void end_pass(struct executor *executor)
{
    struct slurm *slurm = (struct slurm *)executor;

    send_cancellations(slurm);
    strings_free(&slurm->to_cancel);
    if (slurm->has_runs)
        listing_refresh(&slurm->listing, slurm->wants_news);
}

static void release(struct executor *executor)
{
    struct slurm *slurm = (struct slurm *)executor;

    slurm_call_abandon(&slurm->submission);
    slurm_call_abandon(&slurm->cancellation);
    listing_free(&slurm->listing);
    json_decref(slurm->submitted);
    json_decref(slurm->memos);
    free(slurm);
}

struct executor *executor_slurm(struct daemon *daemon)
{
    struct slurm *slurm = xcalloc(1, sizeof(*slurm));
    AUTO_FREE char *identity = sha256_of(slice_of(daemon->data));

    *slurm = (struct slurm){{daemon, start, look, cancel, release, begin_pass, end_pass},
                            {daemon, xasprintf("msim-%.8s-", identity)},
                            .memos = json_object()};
    return &slurm->executor;
}
