/* The job.* methods, but for job.wait. */
#include "common/files.h"
#include "common/hash.h"
#include "daemon/config.h"
#include "daemon/progress.h"
#include "daemon/records.h"
#include "daemon/rpc.h"
#include "daemon/scheduler.h"
#include "daemon/state.h"
#include "jobs/request.h"
#include "jobs/task.h"
#include "reports/render/report.h"

enum { LIST_LIMIT = 200, PIECE_BYTES = 512 << 10 };

static int check_submission(const struct call *call, const json_t *request, struct error *error)
{
    const json_t *config = call->daemon->config;
    const char *project = json_get_text(request, "project");

    if (call->connection->upload_failed)
        return FAIL_INPUT(error,
                          "a piece of this connection's upload was lost; connect again, and send it anew");
    if (project && !config_project(config, project, error))
        return -1;
    return config_toolchain(config, json_get_text(request, "toolchain"), error) ? 0 : -1;
}

json_t *method_job_submit(struct call *call, struct error *error)
{
    AUTO_FREE char *upload = state_upload(call->daemon, call->connection->number);
    json_auto_t *request = request_normalise(call->params, error);

    if (!request || check_submission(call, request, error) < 0)
        return NULL;
    bool uploaded = json_get(request, "repo") && is_file(upload);
    int64_t job =
        progress_submit(call->daemon, call->connection->uid, request, uploaded ? upload : NULL, error);
    scheduler_wake(call->daemon);
    return job < 0 ? NULL : job_describe(call->daemon, job, error);
}

json_t *method_job_get(struct call *call, struct error *error)
{
    return job_describe(call->daemon, json_get_int(call->params, "id"), error);
}

json_t *method_job_list(struct call *call, struct error *error)
{
    int64_t limit =
        json_get(call->params, "limit") ? min64(json_get_int(call->params, "limit"), LIST_LIMIT) : LIST_LIMIT;
    int64_t before = json_get(call->params, "before") ? json_get_int(call->params, "before") : INT64_MAX;
    json_auto_t *rows = store_query(call->daemon->store,
                                    "SELECT id FROM jobs WHERE id < :before ORDER BY id DESC LIMIT :limit",
                                    OBJECT(FIELD("before", before), FIELD("limit", limit)), error);
    json_auto_t *jobs = json_array();

    JSON_EACH (row, rows)
        if (json_array_append_new(jobs, job_describe(call->daemon, json_get_int(row, "id"), error)) < 0)
            return NULL;
    return rows ? TAKE(jobs) : NULL;
}

json_t *method_job_cancel(struct call *call, struct error *error)
{
    int64_t id = json_get_int(call->params, "id");
    json_auto_t *job = record_of_job(call->daemon, id, error);

    if (!job || (!record_has_finished(job) && progress_cancel(call->daemon, id, error) < 0))
        return NULL;
    scheduler_wake(call->daemon);
    return job_describe(call->daemon, id, error);
}

/* Only these names are served, so a client cannot steer the daemon to any other path. */
static const struct {
    const char *name, *kind;
} readable[] = {
    {TASK_LOG, "plan"},     {COMPARISON_FILE, "compare"}, {COMPARISON_REPORT, "compare"}, {TASK_LOG, "run"},
    {ANALYSIS_FILE, "run"}, {ANALYSIS_REPORT, "run"},     {TASK_ARCHIVE, "run"},
};

static char *path_to_read(const struct daemon *daemon, const json_t *tasks, const char *run, const char *name)
{
    JSON_EACH (task, (json_t *)tasks)
        for (size_t i = 0; i < COUNT_OF(readable); i++)
            if (same(readable[i].name, name) && same(readable[i].kind, json_get_text(task, "kind")) &&
                same(run, json_get_text(json_get(task, "run"), "name")))
                return state_task_file(daemon, json_get_int(task, "id"), name);
    return NULL;
}

json_t *method_job_read(struct call *call, struct error *error)
{
    int64_t id = json_get_int(call->params, "id");
    const char *name = json_get_text(call->params, "file");
    const char *run = json_get_text(call->params, "run");
    json_auto_t *tasks = records_of_tasks(call->daemon, id, error);
    AUTO_FREE char *path = path_to_read(call->daemon, tasks, run, name);
    int64_t size = path ? file_size(path) : -1;
    AUTO_TEXT piece = {0};

    /* The log of a task that has not started is empty. */
    if (tasks && size < 0 && !(path && same(name, TASK_LOG)))
        error_set(error, ERROR_INPUT, "job %lld has no file %s%s%s; job.get shows its runs and their state",
                  (long long)id, name, run ? " for the run " : "", run ? run : "");
    if (error->kind || (size > 0 && file_read_part(&piece, path, json_get_int(call->params, "offset"),
                                                   PIECE_BYTES, error) < 0))
        return NULL;
    return OBJECT(
        FIELD("data", json_from_owned(base64_encode((struct slice){text_string(&piece), piece.length}))),
        FIELD("size", max64(size, 0)));
}
