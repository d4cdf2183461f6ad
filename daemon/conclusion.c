#include "daemon/conclusion.h"

#include "daemon/records.h"
#include "reports/compare/verdict.h"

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

json_t *conclusion_of(const json_t *job, const json_t *tasks)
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
    }
    return conclusion;
}
