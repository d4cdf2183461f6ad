#include "daemon/conclusion.h"

#include "daemon/history.h"
#include "daemon/queue.h"
#include "daemon/records.h"
#include "reports/compare/verdict.h"

/* Each search may take hours. The cases of one night mostly share their culprit. */
enum { BISECTION_LIMIT = 3 };

static json_t *conclusion_of_error(const json_t *error)
{
    bool bad_input = same(json_get_text(error, "kind"), "input");

    return OBJECT(FIELD("state", "failed"), FIELD("verdict", bad_input ? NULL : verdict_name(VERDICT_ERROR)),
                  FIELD("reasons", json_pack("[o]", json_share(error, "message"))),
                  FIELD("error", json_incref((json_t *)error)));
}

static json_t *conclusion_of_runs(const json_t *tasks)
{
    enum verdict worst = VERDICT_PASS;
    json_t *reasons = json_array();

    JSON_EACH (task, (json_t *)tasks) {
        const json_t *result = json_get(task, "result");
        const char *failure = json_get(result, "error") ? json_get_text(json_get(result, "error"), "message")
                                                        : json_get_text(result, "failure");

        if (!json_get(task, "run") || same(json_get_text(task, "state"), "done"))
            continue;
        enum verdict verdict = verdict_of_outcome(outcome_parse(json_get_text(result, "outcome")));
        worst = verdict > worst ? verdict : worst;
        JSON_PUSH(reasons, json_from_owned(xasprintf("%s: %s", json_get_text(json_get(task, "run"), "pair"),
                                                     failure ? failure : "failed")));
    }
    return OBJECT(FIELD("state", json_array_size(reasons) ? "failed" : "done"),
                  FIELD("verdict", worst == VERDICT_PASS ? NULL : verdict_name(worst)),
                  FIELD("reasons", reasons));
}

static json_t *conclusion_of(const json_t *job, const json_t *tasks)
{
    const json_t *planning = json_get(task_of_kind(tasks, "plan"), "result");
    const json_t *comparing = json_get(task_of_kind(tasks, "compare"), "result");

    if (json_get_int(job, "cancelling"))
        return OBJECT(FIELD("state", "cancelled"));
    if (json_get(planning, "error") || json_get(comparing, "error"))
        return conclusion_of_error(json_get(json_get(planning, "error") ? planning : comparing, "error"));
    json_t *conclusion = conclusion_of_runs(tasks);
    if (comparing) {
        JSON_SET(conclusion, "verdict", json_share(comparing, "verdict"));
        JSON_SET(conclusion, "reasons", json_share(comparing, "reasons"));
        JSON_SET(conclusion, "pairs", json_share(comparing, "pairs"));
        JSON_SET(conclusion, "bisection", json_share(comparing, "bisection"));
    }
    /* Commits that do not work are part of a search. */
    if (json_get(conclusion, "bisection"))
        JSON_SET(conclusion, "state", "done");
    return conclusion;
}

static int start_bisections(struct daemon *daemon, const json_t *job, json_t *conclusion, struct error *error)
{
    const json_t *night = json_get(job, "request");
    const char *tip = json_get_text(json_get(json_get(job, "plan"), "candidate"), "commit");
    json_auto_t *searched = json_object();

    JSON_SET(conclusion, "bisects", json_array());
    JSON_EACH (pair, json_get(conclusion, "pairs")) {
        const char *good = json_get_text(pair, "baseline_commit");
        if (!same(json_get_text(pair, "verdict"), "regression") || !good || same(good, tip) ||
            json_get(searched, json_get_text(pair, "subject")) ||
            json_object_size(searched) == BISECTION_LIMIT)
            continue;
        json_auto_t *request =
            OBJECT(FIELD("kind", "bisect"), FIELD("project", json_share(night, "project")), FIELD("rev", tip),
                   FIELD("baseline", good), FIELD("pair", json_share(pair, "subject")),
                   FIELD("lang", json_share(night, "lang")), FIELD("night", json_share(job, "id")));
        int64_t id = queue_job(daemon, json_get_int(job, "uid"), request, NULL, error);
        if (id < 0)
            return -1;
        JSON_PUSH(json_get(conclusion, "bisects"), id);
        JSON_SET(searched, json_get_text(pair, "subject"), json_true());
    }
    return 0;
}

int conclusion_store(struct daemon *daemon, const json_t *job, const json_t *conclusion, struct error *error)
{
    return store_execute(
        daemon->store, "UPDATE jobs SET conclusion_json = :conclusion, verdict = :verdict WHERE id = :id",
        OBJECT(FIELD("conclusion", json_incref((json_t *)conclusion)),
               FIELD("verdict", json_share(conclusion, "verdict")), FIELD("id", json_share(job, "id"))),
        error);
}

json_t *conclusion_draw(struct daemon *daemon, const json_t *job, const json_t *tasks, struct error *error)
{
    json_auto_t *conclusion = conclusion_of(job, tasks);
    const char *kind = json_get_text(job, "kind");

    if ((!json_get_int(job, "cancelling") && !same(kind, "bisect") &&
         history_record(daemon, job, tasks, conclusion, error) < 0) ||
        (same(kind, "nightly") && start_bisections(daemon, job, conclusion, error) < 0) ||
        conclusion_store(daemon, job, conclusion, error) < 0)
        return NULL;
    return TAKE(conclusion);
}

bool conclusion_is_published(const json_t *job)
{
    return !json_get_int(job, "cancelling") &&
           (same(json_get_text(job, "kind"), "nightly") || json_get(json_get(job, "request"), "night"));
}
