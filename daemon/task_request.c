#include "daemon/task_request.h"

#include "daemon/config.h"
#include "daemon/records.h"
#include "daemon/state.h"
#include "jobs/task.h"

/* Each adds the members of its kind to `out`. */
typedef int completer(json_t *out, const struct daemon *daemon, const json_t *job, const json_t *task,
                      struct error *error);

static int complete_plan(json_t *out, const struct daemon *daemon, const json_t *job, const json_t *task,
                         struct error *error)
{
    const char *project = json_get_text(json_get(job, "request"), "project");

    (void)task;
    JSON_SET(out, "job", json_share(job, "request"));
    return project ? json_object_set(out, "project", config_project(daemon->config, project, error)) : 0;
}

static int complete_run(json_t *out, const struct daemon *daemon, const json_t *job, const json_t *task,
                        struct error *error)
{
    const char *toolchain = json_get_text(json_get(json_get(task, "run"), "spec"), "toolchain");

    (void)job;
    JSON_SET(out, "run", json_share(task, "run"));
    return json_object_set(out, "toolchain", config_toolchain(daemon->config, toolchain, error));
}

static int complete_compare(json_t *out, const struct daemon *daemon, const json_t *job, const json_t *task,
                            struct error *error)
{
    json_auto_t *siblings = records_of_tasks(daemon, json_get_int(task, "job_id"), error);

    JSON_SET(out, "plan", json_share(job, "plan"));
    JSON_SET(out, "runs", json_array());
    JSON_EACH (sibling, siblings) {
        json_t *run = json_get(sibling, "run");

        if (!run)
            continue;
        JSON_SET(run, "directory",
                 json_from_owned(state_task_directory(daemon, json_get_int(sibling, "id"))));
        JSON_SET(run, "error", json_share(json_get(sibling, "result"), "error"));
        json_array_append(json_get(out, "runs"), run);
    }
    return siblings ? 0 : -1;
}

json_t *task_request(const struct daemon *daemon, const json_t *task, struct error *error)
{
    const char *kind = json_get_text(task, "kind");
    completer *complete = same(kind, "plan")  ? complete_plan
                          : same(kind, "run") ? complete_run
                                              : complete_compare;
    json_auto_t *job = record_of_job(daemon, json_get_int(task, "job_id"), error);
    const json_t *wishes = json_get(job, "request");

    if (!job)
        return NULL;
    json_auto_t *out =
        OBJECT(FIELD("format", TASK_FORMAT), FIELD("kind", kind), FIELD("job_id", json_share(job, "id")),
               FIELD("repository", json_from_owned(state_repository(daemon, job))),
               FIELD("lang", json_share(wishes, "lang")), FIELD("top", json_share(wishes, "top")));
    return complete(out, daemon, job, task, error) < 0 ? NULL : TAKE(out);
}
