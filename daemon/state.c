#include "daemon/state.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/files.h"
#include "jobs/task.h"
#include <sys/statvfs.h>

static int lock_state(const char *state, struct error *error)
{
    AUTO_FREE char *path = path_join(state, "lock");
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);

    if (fd < 0)
        return FAIL_ERRNO(error, "cannot use %s as the state directory; choose another with --state", state);
    if (flock(fd, LOCK_EX | LOCK_NB) == 0)
        return fd;
    if (errno == EWOULDBLOCK)
        error_set(error, ERROR_MACHINE, "another msimd is using %s; use that one, or choose another --state",
                  state);
    else
        error_set_errno(error, "cannot lock %s", path);
    close(fd);
    return -1;
}

/* A new store beside old results would give their numbers out again. */
static int check_store_exists(const char *store, const char *tasks, struct error *error)
{
    AUTO_ERROR ignored = {0};
    AUTO_STRINGS names = {0};

    if (file_size(store) <= 0 && directory_list(&names, tasks, &ignored) == 0 && names.count)
        return FAIL_MACHINE(error,
                            "the store %s is missing or empty, but %s holds results; restore it from a "
                            "backup, or choose another --state",
                            store, tasks);
    return 0;
}

int state_open(struct daemon *daemon, struct error *error)
{
    AUTO_FREE char *store = path_join(daemon->state, STORE_FILE);
    AUTO_FREE char *uploads = path_join(daemon->state, "uploads");
    AUTO_FREE char *chores = path_join(daemon->state, "chores");
    AUTO_FREE char *tasks = path_join(daemon->state, "tasks");
    AUTO_STRINGS migrations = {0};
    int lock = lock_state(daemon->state, error);

    if (lock < 0)
        return -1;
    store_migrations(&migrations);
    daemon->store =
        check_store_exists(store, tasks, error) < 0 ? NULL : store_open(store, &migrations, error);
    /* An upload that no job took ended with its connection. */
    if (daemon->store && directory_remove(uploads, error) == 0 && directory_make(uploads, error) == 0 &&
        directory_make(tasks, error) == 0 && directory_remove(chores, error) == 0 &&
        path_sync(daemon->state, error) == 0)
        return lock;
    close(lock);
    return -1;
}

char *state_task_directory(const struct daemon *daemon, int64_t task)
{
    return task_directory_in(daemon->state, task);
}

char *state_task_file(const struct daemon *daemon, int64_t task, const char *name)
{
    AUTO_FREE char *directory = state_task_directory(daemon, task);

    return path_join(directory, name);
}

int state_vacate_task(const struct daemon *daemon, int64_t task, struct error *error)
{
    AUTO_FREE char *directory = state_task_directory(daemon, task);
    AUTO_FREE char *attic = path_join(daemon->state, "lost+found");
    AUTO_FREE char *aside = xasprintf("%s/%lld.%lld", attic, (long long)task, (long long)time(NULL));

    if (!has_file(directory, TASK_REQUEST))
        return directory_remove(directory, error);
    daemon_log(LOG_WARNING, "%s is newer than the store, and is moved to %s", directory, aside);
    if (directory_make(attic, error) < 0)
        return -1;
    return rename(directory, aside) < 0 ? FAIL_ERRNO(error, "cannot move %s aside", directory) : 0;
}

int64_t state_free_bytes(const struct daemon *daemon)
{
    struct statvfs disk;

    return statvfs(daemon->state, &disk) < 0 ? INT64_MAX : (int64_t)(disk.f_bavail * disk.f_frsize);
}

char *state_upload(const struct daemon *daemon, int64_t connection)
{
    return xasprintf("%s/uploads/%lld", daemon->state, (long long)connection);
}

char *state_repository(const struct daemon *daemon, const json_t *job)
{
    const char *project = json_get_text(json_get(job, "request"), "project");

    if (project)
        return xasprintf("%s/mirrors/%s.git", daemon->state, project);
    return xasprintf("%s/objects/%lld.git", daemon->state, (long long)json_get_int(job, "uid"));
}
