#include "daemon/scheduler.h"

#include "common/files.h"
#include "daemon/executor.h"
#include "daemon/progress.h"
#include "daemon/state.h"
#include "daemon/task_request.h"
#include "jobs/task.h"

/* Only polling shows that a worker of an earlier daemon has ended. */
enum { HELPER_SLOTS = 4, POLL_MS = 250, RETRY_MS = 5000 };

struct scheduler {
    uv_timer_t timer;
    struct daemon *daemon;
    struct executor *executor;
};

/* How many workers are at work. */
struct load {
    int64_t runs, helpers;
};

static int collect(struct daemon *daemon, int64_t task, struct error *error)
{
    AUTO_FREE char *path = state_task_file(daemon, task, TASK_RESULT);
    json_auto_t *result = is_file(path) ? json_read_file(path, error) : NULL;

    return progress_task_ended(daemon, task, result, error);
}

static int follow_running(struct scheduler *scheduler, struct load *load, struct error *error)
{
    struct daemon *daemon = scheduler->daemon;
    json_auto_t *tasks =
        store_query(daemon->store,
                    "SELECT tasks.id, kind, cancelling FROM tasks JOIN jobs ON jobs.id = job_id "
                    "WHERE tasks.state = 'running'",
                    NULL, error);

    JSON_EACH (task, tasks) {
        AUTO_FREE char *directory = state_task_directory(daemon, json_get_int(task, "id"));
        bool is_run = same(json_get_text(task, "kind"), "run");

        if (!executor_is_running(directory)) {
            if (collect(daemon, json_get_int(task, "id"), error) < 0)
                return -1;
            continue;
        }
        ++*(is_run ? &load->runs : &load->helpers);
        if (json_get_int(task, "cancelling") &&
            executor_cancel(scheduler->executor, directory, !is_run, error) < 0)
            return -1;
    }
    return tasks ? 0 : -1;
}

/* A task that cannot be started has failed, with the reason as its result. */
static int start(struct scheduler *scheduler, const json_t *task, struct error *error)
{
    struct daemon *daemon = scheduler->daemon;
    AUTO_FREE char *directory = state_task_directory(daemon, json_get_int(task, "id"));
    AUTO_FREE char *path = path_join(directory, TASK_REQUEST);
    AUTO_ERROR obstacle = {0};

    if (progress_task_started(daemon, task, error) < 0)
        return -1;
    json_auto_t *request = task_request(daemon, task, &obstacle);
    if (request && json_write_file(path, request, &obstacle) == 0 &&
        executor_start(scheduler->executor, directory, &obstacle) == 0)
        return 0;
    obstacle.kind = ERROR_MACHINE;
    json_auto_t *result = OBJECT(FIELD("error", json_from_error(&obstacle)));
    scheduler_wake(daemon);
    return progress_task_ended(daemon, json_get_int(task, "id"), result, error);
}

/* Returns how many it started, or -1. */
static int64_t start_queued(struct scheduler *scheduler, bool runs, int64_t room, struct error *error)
{
    json_auto_t *tasks = store_query(scheduler->daemon->store,
                                     "SELECT * FROM tasks WHERE state = 'queued' AND (kind = 'run') = :runs "
                                     "ORDER BY job_id, id LIMIT :room",
                                     OBJECT(FIELD("runs", (int)runs), FIELD("room", max64(room, 0))), error);

    JSON_EACH (task, tasks)
        if (start(scheduler, task, error) < 0)
            return -1;
    return tasks ? (int64_t)json_array_size(tasks) : -1;
}

/* Returns whether any worker is at work, or -1. */
static int pass(struct scheduler *scheduler, struct error *error)
{
    struct load load = {0};

    if (follow_running(scheduler, &load, error) < 0)
        return -1;
    int64_t helpers = start_queued(scheduler, false, HELPER_SLOTS - load.helpers, error);
    int64_t runs = helpers < 0
                       ? -1
                       : start_queued(scheduler, true,
                                      json_get_int(scheduler->daemon->config, "slots") - load.runs, error);
    return runs < 0 ? -1 : load.helpers + load.runs + helpers + runs > 0;
}

static void on_timer(uv_timer_t *timer)
{
    AUTO_ERROR error = {0};
    int busy = pass(timer->data, &error);

    if (busy < 0)
        daemon_log("%s", error.message);
    if (busy < 0 || (busy && !uv_is_active((uv_handle_t *)timer)))
        uv_timer_start(timer, on_timer, busy < 0 ? RETRY_MS : POLL_MS, 0);
}

void scheduler_wake(struct daemon *daemon)
{
    /* Not 0, which would run again before any client is served. */
    uv_timer_start(&daemon->scheduler->timer, on_timer, 1, 0);
}

static void on_worker_exit(void *daemon)
{
    scheduler_wake(daemon);
}

int scheduler_start(struct daemon *daemon, struct error *error)
{
    struct executor *executor = executor_new(&daemon->loop, on_worker_exit, daemon, error);

    if (!executor)
        return -1;
    struct scheduler *scheduler = xcalloc(1, sizeof(*scheduler));
    *scheduler = (struct scheduler){.daemon = daemon, .executor = executor};
    daemon->scheduler = scheduler;
    uv_timer_init(&daemon->loop, &scheduler->timer);
    scheduler->timer.data = scheduler;
    scheduler_wake(daemon);
    return 0;
}

void scheduler_stop(struct daemon *daemon)
{
    if (!daemon->scheduler)
        return;
    executor_free(daemon->scheduler->executor);
    uv_close((uv_handle_t *)&daemon->scheduler->timer, free_handle_data);
    daemon->scheduler = NULL;
}
