#include "daemon/history.h"

#include "common/quantity.h"

static json_t *point_of(const json_t *job, const json_t *task, const json_t *conclusion)
{
    const json_t *run = json_get(task, "run");
    const json_t *result = json_get(task, "result");
    bool measured = same(json_get_text(task, "kind"), "run") && same(json_get_text(task, "state"), "done");
    json_t *point = OBJECT(
        FIELD("job", json_share(job, "id")), FIELD("source", json_share(job, "source")),
        FIELD("kind", json_share(job, "kind")), FIELD("pair", json_share(task, "pair")),
        FIELD("case", json_share(json_get(run, "spec"), "case")),
        FIELD("backend", json_share(json_get(run, "spec"), "backend")),
        FIELD("series", json_share(run, "series")), FIELD("toolchain", json_share(run, "fingerprint")),
        FIELD("key", json_share(run, "key")), FIELD("hash", json_share(json_get(run, "revision"), "commit")),
        FIELD("subject", json_share(json_get(run, "revision"), "subject")), FIELD("accepted", 0),
        FIELD("outcome", json_get(result, "outcome") ? json_share(result, "outcome") : JSON("error")),
        FIELD("span", json_share(result, "span_cycles")),
        FIELD("bubble", json_share(result, "bubble_cycles")),
        FIELD("duration", json_share(result, "duration_us")),
        FIELD("seconds",
              measured ? JSON(json_get_int(task, "finished_at") - json_get_int(task, "started_at")) : NULL),
        FIELD("now", time(NULL)));

    JSON_EACH (pair, json_get(conclusion, "pairs")) {
        if (!json_same(json_get(pair, "subject"), json_get(task, "pair")))
            continue;
        JSON_SET(point, json_get_bool(pair, "against_reference") ? "drift" : "verdict",
                 json_share(pair, "verdict"));
        if (json_get(pair, "accepted"))
            JSON_SET(point, "accepted", 1);
    }
    return point;
}

int history_record(struct daemon *daemon, const json_t *job, const json_t *tasks, const json_t *conclusion,
                   struct error *error)
{
    JSON_EACH (task, (json_t *)tasks)
        if (same(json_get_text(task, "role"), "candidate") &&
            store_execute(
                daemon->store,
                "INSERT INTO points (job_id, source, kind, pair, case_name, backend, series, toolchain, "
                "cache_key, hash, subject, "
                "verdict, drift, accepted, outcome, span_cycles, bubble_cycles, duration_us, seconds, at) "
                "VALUES (:job, :source, :kind, :pair, :case, :backend, :series, :toolchain, :key, :hash, "
                ":subject, "
                ":verdict, :drift, :accepted, :outcome, :span, :bubble, :duration, :seconds, :now)",
                point_of(job, task, conclusion), error) < 0)
            return -1;
    return 0;
}

json_t *history_marks(const struct daemon *daemon, const char *source, struct error *error)
{
    json_auto_t *rows =
        store_query(daemon->store,
                    "SELECT series, (SELECT hash FROM points WHERE id = good) AS good, (SELECT hash FROM "
                    "points WHERE id = best) AS best FROM series_marks WHERE source = :source",
                    OBJECT(FIELD("source", source)), error);
    json_auto_t *marks = json_object();

    JSON_EACH (row, rows)
        json_object_set(marks, json_get_text(row, "series"), row);
    return rows ? TAKE(marks) : NULL;
}

json_t *history_points(const struct daemon *daemon, json_t *filter, struct error *error)
{
    json_t *points = store_query(daemon->store,
                                 "SELECT id, job_id AS job, source, kind, pair, case_name AS 'case', "
                                 "backend, hash AS 'commit', subject, at, outcome, verdict, drift, accepted, "
                                 "span_cycles, bubble_cycles, duration_us, toolchain, series FROM points "
                                 "WHERE id < coalesce(:before, 1 << 62) AND (:source IS NULL OR source = "
                                 ":source) AND (:case IS NULL OR case_name = :case) "
                                 "AND (:kind IS NULL OR kind = :kind) AND (:owner IS NULL OR source GLOB "
                                 "'project:*' OR instr(source, :owner) = 1) "
                                 "ORDER BY id DESC LIMIT :limit",
                                 filter, error);

    JSON_EACH (point, points) {
        JSON_SET(point, "at", json_from_owned(format_timestamp(json_get_int(point, "at"))));
        JSON_SET(point, "accepted", (bool)json_get_int(point, "accepted"));
    }
    return points;
}

int64_t history_seconds(const struct daemon *daemon, const char *source, const char *pair)
{
    AUTO_ERROR ignored = {0};

    return max64(0, store_count(daemon->store,
                                "SELECT max(seconds, 1) FROM points WHERE source = :source AND pair = :pair "
                                "AND seconds IS NOT NULL ORDER BY id DESC LIMIT 1",
                                OBJECT(FIELD("source", source), FIELD("pair", pair)), &ignored));
}
