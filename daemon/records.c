#include "daemon/records.h"

#include "common/quantity.h"

static json_t *one_record(const struct daemon *daemon, const char *what, int64_t id, struct error *error)
{
    AUTO_FREE char *sql = xasprintf("SELECT * FROM %ss WHERE id = :id", what);
    json_auto_t *rows = store_query(daemon->store, sql, OBJECT(FIELD("id", id)), error);

    if (rows && !json_array_size(rows))
        error_set(error, ERROR_INPUT, "there is no %s %lld; see `msimctl list`", what, (long long)id);
    return json_incref(json_array_get(rows, 0));
}

json_t *record_of_job(const struct daemon *daemon, int64_t id, struct error *error)
{
    return one_record(daemon, "job", id, error);
}

json_t *record_of_task(const struct daemon *daemon, int64_t id, struct error *error)
{
    return one_record(daemon, "task", id, error);
}

json_t *records_of_tasks(const struct daemon *daemon, int64_t job, struct error *error)
{
    return store_query(daemon->store, "SELECT * FROM tasks WHERE job_id = :job ORDER BY id",
                       OBJECT(FIELD("job", job)), error);
}

json_t *task_of_kind(const json_t *tasks, const char *kind)
{
    JSON_EACH (task, (json_t *)tasks)
        if (same(json_get_text(task, "kind"), kind))
            return task;
    return NULL;
}

bool record_has_finished(const json_t *record)
{
    const char *state = json_get_text(record, "state");

    return !same(state, "queued") && !same(state, "running");
}

static json_t *describe_run(const json_t *task)
{
    const json_t *run = json_get(task, "run");
    const json_t *spec = json_get(run, "spec");
    const json_t *result = json_get(task, "result");
    const json_t *error = json_get(result, "error");
    AUTO_FREE char *archive =
        json_get(result, "outcome") ? xasprintf("%s.tar.zst", json_get_text(run, "name")) : NULL;

    return OBJECT(FIELD("name", json_share(run, "name")), FIELD("role", json_share(run, "role")),
                  FIELD("pair", json_share(run, "pair")),
                  FIELD("commit", json_share(json_get(run, "revision"), "commit")),
                  FIELD("case", json_share(spec, "case")), FIELD("backend", json_share(spec, "backend")),
                  FIELD("soc", json_share(spec, "soc")), FIELD("shape", json_share(spec, "shape")),
                  FIELD("params", json_share(spec, "params")), FIELD("state", json_share(task, "state")),
                  FIELD("cached", json_get_bool(result, "cached")),
                  FIELD("outcome", error ? JSON("error") : json_share(result, "outcome")),
                  FIELD("failure", error ? json_share(error, "message") : json_share(result, "failure")),
                  FIELD("complete", json_share(result, "complete")),
                  FIELD("verification", json_share(result, "verification")),
                  FIELD("span_cycles", json_share(result, "span_cycles")),
                  FIELD("bubble_cycles", json_share(result, "bubble_cycles")), FIELD("archive", archive));
}

static json_t *time_of(const json_t *job, const char *key)
{
    return json_get(job, key) ? json_from_owned(format_timestamp(json_get_int(job, key))) : NULL;
}

json_t *job_describe(const struct daemon *daemon, int64_t id, struct error *error)
{
    json_auto_t *job = record_of_job(daemon, id, error);
    json_auto_t *tasks = job ? records_of_tasks(daemon, id, error) : NULL;
    const json_t *conclusion = json_get(job, "conclusion");

    if (!tasks)
        return NULL;
    json_t *runs = json_array();
    JSON_EACH (task, tasks)
        if (json_get(task, "run"))
            JSON_PUSH(runs, describe_run(task));
    json_object_del(json_get(job, "request"), "manifest");
    return OBJECT(
        FIELD("id", id), FIELD("state", json_share(job, "state")),
        FIELD("verdict", json_share(conclusion, "verdict")),
        FIELD("reasons", json_get(conclusion, "reasons") ? json_share(conclusion, "reasons") : json_array()),
        FIELD("error", json_share(conclusion, "error")),
        FIELD("compared", (bool)same(json_get_text(task_of_kind(tasks, "compare"), "state"), "done")),
        FIELD("runs", runs), FIELD("request", json_share(job, "request")),
        FIELD("uid", json_share(job, "uid")), FIELD("submitted_at", time_of(job, "submitted_at")),
        FIELD("started_at", time_of(job, "started_at")), FIELD("finished_at", time_of(job, "finished_at")));
}
