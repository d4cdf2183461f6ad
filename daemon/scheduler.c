#include "daemon/scheduler.h"

#include <unistd.h>

#include "common/files.h"
#include "common/quantity.h"
#include "daemon/chores.h"
#include "daemon/executor.h"
#include "daemon/nights.h"
#include "daemon/progress.h"
#include "daemon/state.h"
#include "daemon/task_request.h"
#include "jobs/task.h"

/* Only polling shows that a worker of an earlier daemon has ended, and that the disk has room again. */
enum {
    HELPER_SLOTS = 4,
    STARTS_AT_ONCE = 8,
    BUSY_MS = 250,
    RETRY_MS = 60,
    RETRY_LIMIT_MS = 2000,
    IDLE_MS = 10000
};

struct scheduler {
    uv_timer_t timer;
    struct daemon *daemon;
    struct executor *local, *slurm;
    /* 0 while passes succeed. */
    int64_t retry_ms;
};

/* Each has slots of its own. */
static const struct lane {
    const char *kind, *executor;
} lanes[] = {{"plan"}, {"reuse"}, {"compare"}, {"publish"}, {"run", "local"}, {"run", "slurm"}};

struct executor *scheduler_local_executor(const struct daemon *daemon)
{
    return daemon->scheduler->local;
}

static struct executor *executor_of(const struct scheduler *scheduler, const json_t *task)
{
    return same(json_get_text(task, "executor"), "slurm") ? scheduler->slurm : scheduler->local;
}

static int follow_running(struct scheduler *scheduler, struct error *error)
{
    struct daemon *daemon = scheduler->daemon;
    json_auto_t *tasks = store_query(daemon->store,
                                     "SELECT tasks.id, job_id, tasks.kind, executor, attempts, "
                                     "tasks.priority, tasks.started_at, remote_json, cancelling FROM tasks "
                                     "CROSS JOIN jobs ON jobs.id = job_id WHERE tasks.state = 'running'",
                                     NULL, error);

    JSON_EACH (task, tasks) {
        AUTO_FREE char *directory = state_task_directory(daemon, json_get_int(task, "id"));
        struct executor *executor = executor_of(scheduler, task);
        json_auto_t *result = executor->look(executor, task, directory);
        if (result
                ? progress_task_ended(daemon, json_get_int(task, "id"), result, error) < 0
                : json_get_int(task, "cancelling") && executor->cancel(executor, task, directory, error) < 0)
            return -1;
    }
    return tasks ? 0 : -1;
}

/* Removes what an earlier attempt or a failed reuse has left, and writes the request. */
static int prepare(const struct daemon *daemon, const json_t *task, const char *directory,
                   struct error *error)
{
    AUTO_FREE char *path = path_join(directory, TASK_REQUEST);
    AUTO_FREE char *result = path_join(directory, TASK_RESULT);
    AUTO_FREE char *lock = path_join(directory, TASK_LOCK);
    json_auto_t *request = task_request(daemon, task, error);

    unlink(result);
    unlink(lock);
    return request ? json_write_file(path, request, error) : -1;
}

/* A task that cannot be started has failed, with the reason as its result. */
static int start(struct scheduler *scheduler, const json_t *task, struct error *error)
{
    struct daemon *daemon = scheduler->daemon;
    struct executor *executor = executor_of(scheduler, task);
    AUTO_FREE char *directory = state_task_directory(daemon, json_get_int(task, "id"));
    AUTO_ERROR obstacle = {0};
    /* First, since the next daemon takes the folder of a running task as it finds it. */
    bool prepared = prepare(daemon, task, directory, &obstacle) == 0;

    if (progress_task_started(daemon, task, error) < 0)
        return -1;
    if (prepared && executor->start(executor, task, directory, &obstacle) == 0)
        return 0;
    obstacle.kind = ERROR_MACHINE;
    json_auto_t *result = OBJECT(FIELD("error", json_from_error(&obstacle)));
    scheduler_wake(daemon);
    return progress_task_ended(daemon, json_get_int(task, "id"), result, error);
}

static int64_t slots_of(const struct daemon *daemon, const struct lane *lane)
{
    if (daemon->short_of_disk && (lane->executor || same(lane->kind, "reuse")))
        return 0;
    if (same(lane->executor, "slurm"))
        return json_get_int(json_get(daemon->config, "slurm"), "max_runs");
    return lane->executor ? json_get_int(daemon->config, "slots") : HELPER_SLOTS;
}

/* A run waits for an equal one that is under way, and for its device. */
static const char next_task[] =
    "SELECT * FROM tasks t WHERE state = 'queued' AND kind = :kind AND (:executor IS NULL OR executor = "
    ":executor) "
    "AND NOT (kind = 'run' AND may_reuse AND EXISTS (SELECT 1 FROM tasks INDEXED BY tasks_by_key WHERE "
    "cache_key = t.cache_key AND state = 'running' AND kind = 'run')) "
    "AND NOT (device IS NOT NULL AND EXISTS (SELECT 1 FROM tasks WHERE state = 'running' AND device = "
    "t.device)) "
    "ORDER BY priority, job_id, id LIMIT 1";

static int fill_lane(struct scheduler *scheduler, const struct lane *lane, struct error *error)
{
    struct store *store = scheduler->daemon->store;
    json_auto_t *values = OBJECT(FIELD("kind", lane->kind), FIELD("executor", lane->executor));
    int64_t used = store_count(store,
                               "SELECT count(*) FROM tasks WHERE state = 'running' AND kind = :kind AND "
                               "(:executor IS NULL OR executor = :executor)",
                               json_incref(values), error);

    for (int started = 0; used >= 0 && used + started < slots_of(scheduler->daemon, lane); started++) {
        /* Each start waits for the disk, and clients wait for the pass. */
        if (started == STARTS_AT_ONCE) {
            scheduler_wake(scheduler->daemon);
            return 0;
        }
        json_auto_t *next = store_query(store, next_task, json_incref(values), error);
        if (!json_array_size(next))
            return next ? 0 : -1;
        if (start(scheduler, json_array_get(next, 0), error) < 0)
            return -1;
    }
    return used < 0 ? -1 : 0;
}

static void watch_disk(struct daemon *daemon)
{
    int64_t free_bytes = state_free_bytes(daemon);
    bool low = free_bytes < json_get_int(daemon->config, "min_free_disk");
    AUTO_FREE char *size = format_size(free_bytes);

    if (low != daemon->short_of_disk)
        daemon_log(low ? LOG_WARNING : LOG_INFO, "%s is free in %s, so runs %s", size, daemon->data,
                   low ? "are held; free some, or run `msimctl gc`" : "go on");
    daemon->short_of_disk = low;
}

/* Returns whether any task is left, or -1. */
static int pass(struct scheduler *scheduler, struct error *error)
{
    struct daemon *daemon = scheduler->daemon;

    watch_disk(daemon);
    chores_follow(daemon);
    scheduler->slurm->begin_pass(scheduler->slurm);
    int followed = follow_running(scheduler, error);
    scheduler->slurm->end_pass(scheduler->slurm);
    if (followed < 0 || (!daemon->no_nights && nights_start_due(daemon, time(NULL), error) < 0))
        return -1;
    for (size_t i = 0; i < COUNT_OF(lanes); i++)
        if (fill_lane(scheduler, &lanes[i], error) < 0)
            return -1;
    return (int)store_count(daemon->store,
                            "SELECT EXISTS (SELECT 1 FROM tasks WHERE state IN ('queued', 'running'))", NULL,
                            error);
}

static int64_t back_off(int64_t last_ms)
{
    return min64(RETRY_LIMIT_MS, max64(RETRY_MS, 2 * last_ms));
}

static void on_timer(uv_timer_t *timer)
{
    struct scheduler *scheduler = timer->data;
    AUTO_ERROR error = {0};
    int busy = pass(scheduler, &error);

    if (busy < 0)
        daemon_log(LOG_ERR, "%s", error.message);
    scheduler->retry_ms = busy < 0 ? back_off(scheduler->retry_ms) : 0;
    if (busy < 0 || !uv_is_active((uv_handle_t *)timer))
        uv_timer_start(timer, on_timer, busy < 0 ? scheduler->retry_ms : busy ? BUSY_MS : IDLE_MS, 0);
}

void scheduler_wake(struct daemon *daemon)
{
    /* Not 0, which would run again before any client is served. */
    if (daemon->scheduler)
        uv_timer_start(&daemon->scheduler->timer, on_timer, 1, 0);
}

int scheduler_start(struct daemon *daemon, struct error *error)
{
    struct executor *local = executor_local(daemon, error);

    if (!local)
        return -1;
    struct scheduler *scheduler = xcalloc(1, sizeof(*scheduler));
    *scheduler = (struct scheduler){.daemon = daemon, .local = local, .slurm = executor_slurm(daemon)};
    daemon->scheduler = scheduler;
    uv_timer_init(&daemon->loop, &scheduler->timer);
    scheduler->timer.data = scheduler;
    scheduler_wake(daemon);
    return 0;
}

void scheduler_stop(struct daemon *daemon)
{
    struct scheduler *scheduler = TAKE(daemon->scheduler);

    if (!scheduler)
        return;
    chores_drop(daemon);
    scheduler->local->release(scheduler->local);
    scheduler->slurm->release(scheduler->slurm);
    uv_close((uv_handle_t *)&scheduler->timer, free_handle_data);
}
