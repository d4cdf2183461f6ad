#include "daemon/progress.h"

#include <stdio.h>
#include <time.h>

#include "common/files.h"
#include "daemon/conclusion.h"
#include "daemon/records.h"
#include "daemon/state.h"
#include "daemon/waiters.h"
#include "jobs/plan.h"
#include "jobs/task.h"

enum { ATTEMPT_LIMIT = 3 };

/* Returns the task's id, or -1. */
static int64_t add_task(struct daemon *daemon, int64_t job, const char *kind, json_t *run,
                        struct error *error)
{
    if (store_execute(daemon->store, "INSERT INTO tasks (job_id, kind, run_json) VALUES (:job, :kind, :run)",
                      OBJECT(FIELD("job", job), FIELD("kind", kind), FIELD("run", json_incref(run))),
                      error) < 0)
        return -1;
    int64_t task = store_last_id(daemon->store);
    AUTO_FREE char *directory = state_task_directory(daemon, task);
    /* A transaction that was rolled back may have used the same id. */
    return directory_remove(directory, error) < 0 ? -1 : task;
}

static int hand_over_pack(const struct daemon *daemon, int64_t task, const char *pack, struct error *error)
{
    AUTO_FREE char *directory = state_task_directory(daemon, task);
    AUTO_FREE char *parent = path_parent(directory);
    AUTO_FREE char *path = path_join(directory, TASK_PACK);

    if (directory_make(directory, error) < 0)
        return -1;
    if (rename(pack, path) < 0)
        return FAIL_ERRNO(error, "cannot keep the upload as %s", path);
    return path_sync(directory, error) < 0 ? -1 : path_sync(parent, error);
}

static int64_t add_job(struct daemon *daemon, int64_t uid, const json_t *request, const char *pack,
                       struct error *error)
{
    if (store_execute(daemon->store,
                      "INSERT INTO jobs (uid, request_json, submitted_at) VALUES (:uid, :request, :now)",
                      OBJECT(FIELD("uid", uid), FIELD("request", json_incref((json_t *)request)),
                             FIELD("now", time(NULL))),
                      error) < 0)
        return -1;
    int64_t job = store_last_id(daemon->store);
    int64_t task = add_task(daemon, job, "plan", NULL, error);
    return task < 0 || (pack && hand_over_pack(daemon, task, pack, error) < 0) ? -1 : job;
}

int64_t progress_submit(struct daemon *daemon, int64_t uid, const json_t *request, const char *pack,
                        struct error *error)
{
    int64_t job = store_begin(daemon->store, error) < 0 ? -1 : add_job(daemon, uid, request, pack, error);

    if (store_end(daemon->store, job < 0 ? -1 : 0, error) == 0)
        return job;
    error->kind = ERROR_MACHINE;
    return FAIL_WITHIN(error, "the job was not accepted");
}

static int finish(struct daemon *daemon, const json_t *job, const json_t *tasks, struct error *error)
{
    json_auto_t *conclusion = conclusion_of(job, tasks);
    const char *verdict = json_get_text(conclusion, "verdict");

    daemon_log("job %lld: %s%s%s", (long long)json_get_int(job, "id"), json_get_text(conclusion, "state"),
               verdict ? ", " : "", verdict ? verdict : "");
    return store_execute(
        daemon->store,
        "UPDATE jobs SET state = :state, conclusion_json = :conclusion, finished_at = :now WHERE id = :id",
        OBJECT(FIELD("state", json_share(conclusion, "state")), FIELD("conclusion", json_incref(conclusion)),
               FIELD("now", time(NULL)), FIELD("id", json_share(job, "id"))),
        error);
}

/* Takes the next step once none of the job's tasks is left. */
static int advance(struct daemon *daemon, int64_t id, struct error *error)
{
    json_auto_t *job = record_of_job(daemon, id, error);
    json_auto_t *tasks = job ? records_of_tasks(daemon, id, error) : NULL;

    if (!tasks)
        return -1;
    JSON_EACH (task, tasks)
        if (!record_has_finished(task))
            return 0;
    if (!json_get_int(job, "cancelling") && json_get(json_get(job, "plan"), "gate") &&
        !task_of_kind(tasks, "compare"))
        return add_task(daemon, id, "compare", NULL, error) < 0 ? -1 : 0;
    return finish(daemon, job, tasks, error);
}

/* Ends the transaction in which a job changed. */
static int commit_change(struct daemon *daemon, int64_t job, int result, struct error *error)
{
    if (store_end(daemon->store, result < 0 ? -1 : advance(daemon, job, error), error) < 0)
        return -1;
    waiters_wake(daemon, job);
    return 0;
}

int progress_cancel(struct daemon *daemon, int64_t job, struct error *error)
{
    json_auto_t *values = OBJECT(FIELD("job", job));
    struct store *store = daemon->store;
    bool marked =
        store_begin(store, error) == 0 &&
        store_execute(store, "UPDATE jobs SET cancelling = 1 WHERE id = :job", json_incref(values), error) ==
            0 &&
        store_execute(store, "UPDATE tasks SET state = 'cancelled' WHERE job_id = :job AND state = 'queued'",
                      json_incref(values), error) == 0;

    return commit_change(daemon, job, marked ? 0 : -1, error);
}

int progress_task_started(struct daemon *daemon, const json_t *task, struct error *error)
{
    json_auto_t *values = OBJECT(FIELD("task", json_share(task, "id")),
                                 FIELD("job", json_share(task, "job_id")), FIELD("now", time(NULL)));
    struct store *store = daemon->store;
    /* To its user a job is queued for as long as it waits for a slot, planned or not. */
    bool marked =
        store_begin(store, error) == 0 &&
        store_execute(store, "UPDATE tasks SET state = 'running', attempts = attempts + 1 WHERE id = :task",
                      json_incref(values), error) == 0 &&
        (!json_get(task, "run") ||
         store_execute(
             store,
             "UPDATE jobs SET state = 'running', started_at = :now WHERE id = :job AND state = 'queued'",
             json_incref(values), error) == 0);

    return store_end(store, marked ? 0 : -1, error);
}

static int remember_commits(struct daemon *daemon, const json_t *job, const json_t *plan, struct error *error)
{
    json_auto_t *commits = json_get(json_get(job, "request"), "repo") ? plan_commits(plan) : NULL;

    JSON_EACH (commit, commits)
        if (store_execute(daemon->store, "INSERT OR REPLACE INTO uploaded_commits VALUES (:uid, :hash, :job)",
                          OBJECT(FIELD("uid", json_share(job, "uid")), FIELD("hash", json_incref(commit)),
                                 FIELD("job", json_share(job, "id"))),
                          error) < 0)
            return -1;
    return 0;
}

static int adopt_plan(struct daemon *daemon, const json_t *job, const json_t *plan, struct error *error)
{
    json_auto_t *kept = json_copy((json_t *)plan);

    JSON_EACH (run, json_get(plan, "runs"))
        if (add_task(daemon, json_get_int(job, "id"), "run", run, error) < 0)
            return -1;
    json_object_del(kept, "runs");
    if (remember_commits(daemon, job, plan, error) < 0)
        return -1;
    return store_execute(daemon->store, "UPDATE jobs SET plan_json = :plan WHERE id = :id",
                         OBJECT(FIELD("plan", json_incref(kept)), FIELD("id", json_share(job, "id"))), error);
}

static const char *state_after(const json_t *job, const json_t *result)
{
    const char *outcome = json_get_text(result, "outcome");

    if (result && !json_get(result, "error") && (!outcome || same(outcome, "ok")))
        return "done";
    return json_get_int(job, "cancelling") ? "cancelled" : result ? "failed" : "queued";
}

/* What the store keeps of a result. A task whose workers were all lost gets one that says so. */
static json_t *result_to_keep(const json_t *task, const json_t *result)
{
    AUTO_ERROR lost = {0};
    json_t *kept = json_copy((json_t *)result);

    json_object_del(kept, "plan");
    if (kept || json_get_int(task, "attempts") < ATTEMPT_LIMIT)
        return kept;
    error_set(&lost, ERROR_MACHINE,
              "the %s's worker died %d times without a result; check the machine's memory and disk, and "
              "`msimctl logs`",
              json_get_text(task, "kind"), ATTEMPT_LIMIT);
    return OBJECT(FIELD("error", json_from_error(&lost)));
}

static int record_end(struct daemon *daemon, const json_t *job, const json_t *task, const json_t *result,
                      struct error *error)
{
    json_auto_t *kept = result_to_keep(task, result);

    if (json_get(result, "plan") && !json_get_int(job, "cancelling") &&
        adopt_plan(daemon, job, json_get(result, "plan"), error) < 0)
        return -1;
    return store_execute(daemon->store,
                         "UPDATE tasks SET state = :state, result_json = :result WHERE id = :id",
                         OBJECT(FIELD("state", state_after(job, kept)), FIELD("result", json_incref(kept)),
                                FIELD("id", json_share(task, "id"))),
                         error);
}

int progress_task_ended(struct daemon *daemon, int64_t id, const json_t *result, struct error *error)
{
    json_auto_t *task = record_of_task(daemon, id, error);
    json_auto_t *job = task ? record_of_job(daemon, json_get_int(task, "job_id"), error) : NULL;

    if (!job || store_begin(daemon->store, error) < 0)
        return -1;
    return commit_change(daemon, json_get_int(job, "id"), record_end(daemon, job, task, result, error),
                         error);
}
