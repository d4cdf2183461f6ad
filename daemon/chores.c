#include "daemon/chores.h"

#include <unistd.h>

#include "common/files.h"
#include "daemon/access.h"
#include "daemon/executor.h"
#include "daemon/rpc.h"
#include "daemon/scheduler.h"
#include "jobs/task.h"

enum { RETENTION_PERIOD_SECONDS = 3600 };

struct chore {
    struct chore *next;
    char *directory;
    json_t *request;
    int64_t caller; /* a connection's number, or 0 */
    json_t *call_id;
    json_t *answer; /* of a sweep: what the selection before it found */
};

static int start_worker(struct daemon *daemon, struct chore *chore, const char *kind, struct error *error)
{
    static long long count;
    struct executor *executor = scheduler_local_executor(daemon);

    directory_discard(&chore->directory);
    chore->directory = xasprintf("%s/chores/%d.%lld", daemon->data, (int)getpid(), ++count);
    AUTO_FREE char *path = path_join(chore->directory, TASK_REQUEST);
    JSON_SET(chore->request, "format", TASK_FORMAT);
    JSON_SET(chore->request, "kind", kind);
    JSON_SET(chore->request, "state", daemon->state);
    JSON_SET(chore->request, "data", daemon->data);
    return json_write_file(path, chore->request, error) < 0
               ? -1
               : executor->start(executor, NULL, chore->directory, error);
}

static void chore_free(struct chore *chore)
{
    directory_discard(&chore->directory);
    json_decref(chore->request);
    json_decref(chore->call_id);
    json_decref(chore->answer);
    free(chore);
}

/* Steals the request. `call` is NULL for the daemon's own. */
static void begin(struct daemon *daemon, struct call *call, const char *kind, json_t *request,
                  struct error *error)
{
    struct chore *chore = xcalloc(1, sizeof(*chore));

    *chore = (struct chore){.next = daemon->chores, .request = request};
    if (start_worker(daemon, chore, kind, error) < 0) {
        chore_free(chore);
        return;
    }
    daemon->chores = chore;
    if (call) {
        chore->caller = call->connection->number;
        chore->call_id = json_incref(call->id);
        call->connection->chores++;
        call->deferred = true;
    }
}

json_t *method_store_check(struct call *call, struct error *error)
{
    if (access_require_admin(call->daemon, call->connection->uid, "check the store", error) == 0)
        begin(call->daemon, call, "check", json_object(), error);
    return NULL;
}

json_t *method_daemon_check(struct call *call, struct error *error)
{
    enum { CHORE_LIMIT = 8 };
    json_t *config = json_copy(call->daemon->config);
    int count = 0;

    json_object_del(config, "projects");
    json_auto_t *request = OBJECT(FIELD("config", config));
    /* Anybody may ask, and each answer takes a worker. */
    for (const struct chore *chore = call->daemon->chores; chore; chore = chore->next)
        count++;
    if (count < CHORE_LIMIT)
        begin(call->daemon, call, "doctor", json_incref(request), error);
    else
        error_set(error, ERROR_MACHINE, "the daemon is busy with %d other checks; try again shortly", count);
    return NULL;
}

json_t *method_store_collect(struct call *call, struct error *error)
{
    bool named = json_get(call->params, "age") || json_get(call->params, "size");
    const json_t *limits = named ? call->params : json_get(call->daemon->config, "retention");

    if (access_require_admin(call->daemon, call->connection->uid, "remove results", error) < 0)
        return NULL;
    if (!json_get(limits, "age") && !json_get(limits, "size"))
        error_set(error, ERROR_INPUT,
                  "there is no limit to go by; give --age or --size, or set 'retention' in the daemon's "
                  "configuration");
    else
        begin(call->daemon, call, "select",
              OBJECT(FIELD("age", json_share(limits, "age")), FIELD("size", json_share(limits, "size")),
                     FIELD("dry_run", json_get_bool(call->params, "dry_run"))),
              error);
    return NULL;
}

/* Leaves in `tasks` those that were marked. A job may have been pinned since they were chosen. */
static int mark(struct daemon *daemon, json_t *tasks, int stage, struct error *error)
{
    int result = store_begin(daemon->store, error);

    for (size_t i = json_array_size(tasks); result == 0 && i-- > 0;) {
        result = store_execute(
            daemon->store,
            "UPDATE tasks SET expired = :stage WHERE id = :id AND (expired OR NOT (SELECT pinned FROM jobs "
            "WHERE jobs.id = job_id))",
            OBJECT(FIELD("stage", stage), FIELD("id", json_incref(json_array_get(tasks, i)))), error);
        if (result == 0 && store_count(daemon->store, "SELECT changes()", NULL, error) != 1)
            json_array_remove(tasks, i);
    }
    return store_end(daemon->store, result, error);
}

/* Returns 1 if the chore goes on with another worker, 0 if it has its answer, or -1. */
static int proceed(struct daemon *daemon, struct chore *chore, json_t *result, struct error *error)
{
    if (json_get(result, "lost"))
        return FAIL_MACHINE(error, "it failed because %s",
                            json_get_text(json_get(result, "lost"), "message"));
    if (json_get(result, "error")) {
        json_to_error(error, json_get(result, "error"));
        return -1;
    }
    if (chore->answer)
        return mark(daemon, json_get(chore->request, "tasks"), 2, error);
    chore->answer = json_incref(result);
    JSON_SET(chore->request, "tasks", json_share(result, "tasks"));
    json_object_del(result, "tasks");
    json_object_del(result, "format");
    if (!json_array_size(json_get(chore->request, "tasks")) || json_get_bool(chore->request, "dry_run"))
        return 0;
    return mark(daemon, json_get(chore->request, "tasks"), 1, error) < 0 ||
                   start_worker(daemon, chore, "sweep", error) < 0
               ? -1
               : 1;
}

static void answer(struct daemon *daemon, const struct chore *chore, const struct error *error)
{
    if (error->kind && !chore->caller)
        daemon_log(LOG_ERR, "retention: %s", error->message);
    for (struct connection *connection = server_connections(daemon); connection;
         connection = connection->next) {
        if (connection->number == chore->caller) {
            connection->chores--;
            rpc_reply(connection, chore->call_id, error->kind ? NULL : json_incref(chore->answer), error);
        }
    }
}

static void start_retention(struct daemon *daemon)
{
    static time_t last;
    json_t *limits = json_get(daemon->config, "retention");
    AUTO_ERROR error = {0};

    if (daemon->chores || time(NULL) - last < RETENTION_PERIOD_SECONDS ||
        (!json_get(limits, "age") && !json_get(limits, "size")))
        return;
    last = time(NULL);
    begin(daemon, NULL, "select", json_copy(limits), &error);
    if (error.kind)
        daemon_log(LOG_ERR, "retention: %s", error.message);
}

void chores_follow(struct daemon *daemon)
{
    struct executor *executor = scheduler_local_executor(daemon);

    for (struct chore **link = &daemon->chores; *link;) {
        struct chore *chore = *link;
        json_auto_t *result = executor->look(executor, NULL, chore->directory);
        AUTO_ERROR error = {0};
        if (!result || proceed(daemon, chore, result, &error) > 0) {
            link = &chore->next;
            continue;
        }
        answer(daemon, chore, &error);
        *link = chore->next;
        chore_free(chore);
    }
    start_retention(daemon);
}

void chores_drop(struct daemon *daemon)
{
    for (struct chore *chore; (chore = daemon->chores); chore_free(chore))
        daemon->chores = chore->next;
}
