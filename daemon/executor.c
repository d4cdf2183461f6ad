#include "daemon/executor.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/files.h"
#include "jobs/task.h"

struct child {
    uv_process_t process;
    struct executor *executor;
    struct child *next;
    char *directory;
};

struct executor {
    uv_loop_t *loop;
    char *worker;
    struct child *children;
    void (*on_exit)(void *context);
    void *context;
};

struct executor *executor_new(uv_loop_t *loop, void (*on_exit)(void *context), void *context,
                              struct error *error)
{
    AUTO_FREE char *own = path_absolute("/proc/self/exe");
    AUTO_FREE char *directory = path_parent(own);
    AUTO_FREE char *worker = path_join(directory, "msim-worker");

    if (access(worker, X_OK) < 0) {
        error_set(error, ERROR_MACHINE, "%s is missing; install it beside msimd", worker);
        return NULL;
    }
    struct executor *executor = xcalloc(1, sizeof(*executor));
    *executor =
        (struct executor){.loop = loop, .worker = TAKE(worker), .on_exit = on_exit, .context = context};
    return executor;
}

static void forget(struct child *child)
{
    struct child **link = &child->executor->children;

    while (*link != child)
        link = &(*link)->next;
    *link = child->next;
    free(child->directory);
    uv_close((uv_handle_t *)&child->process, free_handle_data);
}

void executor_free(struct executor *executor)
{
    if (!executor)
        return;
    while (executor->children)
        forget(executor->children);
    free(executor->worker);
    free(executor);
}

static void on_child_exit(uv_process_t *process, int64_t status, int signal)
{
    struct child *child = process->data;
    struct executor *executor = child->executor;

    if (status || signal)
        daemon_log("the worker of %s ended with %s %d", child->directory, signal ? "signal" : "status",
                   signal ? signal : (int)status);
    forget(child);
    executor->on_exit(executor->context);
}

static int open_in(const char *directory, const char *name, int flags)
{
    AUTO_FREE char *path = path_join(directory, name);

    return open(path, flags | O_CLOEXEC, 0640);
}

static int spawn(struct executor *executor, const char *directory, int log, int lock)
{
    struct child *child = xcalloc(1, sizeof(*child));
    char *argv[] = {executor->worker, (char *)directory, NULL};
    uv_stdio_container_t streams[] = {{UV_IGNORE},
                                      {UV_INHERIT_FD, {.fd = log}},
                                      {UV_INHERIT_FD, {.fd = log}},
                                      [TASK_LOCK_FD] = {UV_INHERIT_FD, {.fd = lock}}};
    const uv_process_options_t options = {.exit_cb = on_child_exit,
                                          .file = argv[0],
                                          .args = argv,
                                          .cwd = directory,
                                          .flags = UV_PROCESS_DETACHED,
                                          .stdio_count = COUNT_OF(streams),
                                          .stdio = streams};

    *child =
        (struct child){.executor = executor, .next = executor->children, .directory = xstrdup(directory)};
    executor->children = child;
    int result = uv_spawn(executor->loop, &child->process, &options);
    child->process.data = child;
    if (result < 0)
        forget(child);
    return result;
}

int executor_start(struct executor *executor, const char *directory, struct error *error)
{
    AUTO_FD lock = open_in(directory, TASK_LOCK, O_RDWR | O_CREAT);
    AUTO_FD log = lock < 0 ? -1 : open_in(directory, TASK_LOG, O_WRONLY | O_CREAT | O_APPEND);

    if (log < 0 || flock(lock, LOCK_EX | LOCK_NB) < 0)
        return FAIL_MACHINE(error, "cannot prepare %s: %s", directory, strerror(errno));
    int result = spawn(executor, directory, log, lock);
    return result < 0 ? FAIL_MACHINE(error, "cannot start %s: %s", executor->worker, uv_strerror(result)) : 0;
}

bool executor_is_running(const char *directory)
{
    AUTO_FD lock = open_in(directory, TASK_LOCK, O_RDWR);

    /* In doubt it is running: a second worker in the same directory would ruin the first one's files. */
    return lock < 0 ? errno != ENOENT : flock(lock, LOCK_EX | LOCK_NB) < 0;
}

int executor_cancel(struct executor *executor, const char *directory, bool at_once, struct error *error)
{
    AUTO_FD flag = open_in(directory, TASK_CANCEL, O_WRONLY | O_CREAT);

    if (flag < 0 && errno != ENOENT)
        return FAIL_MACHINE(error, "cannot tell the worker of %s to stop: %s", directory, strerror(errno));
    for (struct child *child = executor->children; child && at_once; child = child->next)
        if (same(child->directory, directory))
            uv_process_kill(&child->process, SIGTERM);
    return 0;
}
