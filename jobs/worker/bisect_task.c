/*
 * One round of a bisection. It remembers nothing: from the runs so far it works out the range that is left,
 * and either asks for one more run or names the culprit. Every commit is judged against the good one.
 */

#include "jobs/git/mirror.h"
#include "jobs/planner.h"
#include "jobs/worker/pairing.h"
#include "reports/compare/compare.h"

struct bisection {
    struct pairing pairing;
    const json_t *commits;
    const json_t *good; /* its run */
    enum verdict sought;
    size_t low, high; /* the last commit known to pass, and the first known not to */
    json_t *runs;     /* {commit: its run, or true if it cannot be planned} */
};

static void bisection_free(struct bisection *bisection)
{
    pairing_free(&bisection->pairing);
    json_decref(bisection->runs);
}

static const char *commit_at(const struct bisection *bisection, size_t index)
{
    return json_string_value(json_array_get(bisection->commits, index));
}

/* Leaves the comparison with this one pair. Returns its verdict, or -1. */
static int judge(struct bisection *bisection, const json_t *run, struct error *error)
{
    json_auto_t *before = json_pack("[O]", bisection->good);
    json_auto_t *after = json_pack("[O]", run);

    json_array_clear(json_get(bisection->pairing.comparison, "pairs"));
    const json_t *pair = pairing_add(&bisection->pairing, NULL, before, after, error);
    return pair ? (int)comparison_verdict(pair) : -1;
}

static void choose_pair(struct bisection *bisection, const json_t *runs, const json_t *good)
{
    bisection->good = good;
    json_object_clear(bisection->runs);
    JSON_EACH (run, (json_t *)runs)
        if (json_same(json_get(run, "pair"), json_get(good, "pair")) &&
            same(json_get_text(run, "role"), "candidate"))
            json_object_set(bisection->runs, json_get_text(json_get(run, "revision"), "commit"), run);
}

/*
 * Takes the first pair whose bad end is worse than its good end. Returns that verdict, or else the last one.
 */
static int find_symptom(struct bisection *bisection, const json_t *runs, struct error *error)
{
    int verdict = VERDICT_INCONCLUSIVE;

    JSON_EACH (good, (json_t *)runs) {
        if (!same(json_get_text(good, "role"), "baseline"))
            continue;
        choose_pair(bisection, runs, good);
        verdict = judge(bisection, json_get(bisection->runs, commit_at(bisection, bisection->high)), error);
        if (verdict < 0 || verdict == VERDICT_REGRESSION || verdict == VERDICT_BROKEN)
            break;
    }
    return verdict;
}

static int narrow(struct bisection *bisection, struct error *error)
{
    for (size_t i = 1; i < bisection->high; i++) {
        const json_t *run = json_get(bisection->runs, commit_at(bisection, i));
        int verdict = run ? judge(bisection, run, error) : VERDICT_INCONCLUSIVE;
        if (verdict < 0)
            return -1;
        if (verdict == (int)bisection->sought)
            bisection->high = i;
        /* A commit that is only slower is not yet broken. */
        else if (verdict < (int)bisection->sought)
            bisection->low = i;
    }
    return 0;
}

/* Commits that fail tend to come in stretches, so after each one the search steps twice as far aside. */
static const char *next_commit(const struct bisection *bisection)
{
    int64_t middle = (int64_t)(bisection->low + bisection->high) / 2;
    int64_t width = (int64_t)(bisection->high - bisection->low);

    for (int stepwise = 0; stepwise < 2; stepwise++) {
        for (int64_t step = 0; step < width; step = stepwise || !step ? step + 1 : 2 * step) {
            for (int64_t at = middle + step; at >= middle - step; at -= step ? 2 * step : 1)
                if (at > (int64_t)bisection->low && at < (int64_t)bisection->high &&
                    !json_get(bisection->runs, commit_at(bisection, (size_t)at)))
                    return commit_at(bisection, (size_t)at);
        }
    }
    return NULL;
}

static json_t *next_run(struct bisection *bisection)
{
    const json_t *request = bisection->pairing.task->request;
    const struct submodule_source submodules = mirror_submodules(json_get(request, "project"));
    AUTO_PLANNER planner = {bisection->pairing.repository, json_get(request, "job"),
                            json_get(request, "project") ? &submodules : NULL, json_get(request, "site")};

    for (const char *commit; (commit = next_commit(bisection));) {
        AUTO_ERROR obstacle = {0};
        json_t *run = planner_run_at(&planner, commit, json_get(json_get(request, "plan"), "manifest"),
                                     json_get_text(bisection->good, "pair"), "candidate", &obstacle);
        if (run) {
            JSON_SET(run, "name", json_from_owned(xstrndup(commit, 10)));
            return run;
        }
        dprintf(1, "%.10s is stepped over: %s\n", commit, obstacle.message);
        JSON_SET(bisection->runs, commit, json_true());
    }
    return NULL;
}

/* Steals the notice, which becomes the first reason. */
static json_t *finish(struct bisection *bisection, json_t *notice, json_t *outcome, struct error *error)
{
    json_auto_t *found = outcome;
    json_t *pair = json_array_get(json_get(bisection->pairing.comparison, "pairs"), 0);

    json_array_insert_new(
        pair ? json_get(pair, "notices") : json_get(bisection->pairing.comparison, "remarks"), 0, notice);
    json_t *result = pairing_finish(&bisection->pairing, error);
    /* A search has no verdict of its own, unless it cannot tell. */
    if (!same(json_get_text(result, "verdict"), "error"))
        JSON_SET(result, "verdict", json_get(found, "culprit") ? NULL : verdict_name(VERDICT_INCONCLUSIVE));
    json_object_del(result, "pairs");
    JSON_SET(result, "bisection", json_incref(found));
    return result;
}

static json_t *conclude(struct bisection *bisection, struct error *error)
{
    const json_t *run = json_get(bisection->runs, commit_at(bisection, bisection->high));
    const json_t *revision = json_get(run, "revision");
    bool certain = bisection->high == bisection->low + 1;

    if (judge(bisection, run, error) < 0)
        return NULL;
    json_t *suspects = json_array();
    for (size_t i = bisection->low + 1; i <= bisection->high; i++)
        JSON_PUSH(suspects, commit_at(bisection, i));
    json_t *notice =
        certain
            ? NOTICE("bisect.found", FIELD("commit", json_share(revision, "commit")),
                     FIELD("subject", json_share(revision, "subject")),
                     FIELD("previous", json_from_owned(xstrndup(commit_at(bisection, bisection->low), 10))))
            : NOTICE("bisect.among", FIELD("commits", json_incref(suspects)));
    return finish(bisection, notice,
                  OBJECT(FIELD("pair", json_share(run, "pair")),
                         FIELD("culprit", certain ? json_share(revision, "commit") : NULL),
                         FIELD("suspects", suspects)),
                  error);
}

json_t *task_bisect(const struct task *task, struct error *error)
{
    const json_t *commits = json_get(json_get(task->request, "plan"), "commits");
    AUTO(bisection_free) struct bisection bisection = {
        .commits = commits, .high = json_array_size(commits) - 1, .runs = json_object()};
    int verdict = pairing_begin(&bisection.pairing, task, error) < 0
                      ? -1
                      : find_symptom(&bisection, json_get(task->request, "runs"), error);

    if (verdict < 0)
        return NULL;
    if (verdict != VERDICT_REGRESSION && verdict != VERDICT_BROKEN)
        return finish(&bisection, NOTICE("bisect.nothing", FIELD("verdict", verdict_name(verdict))),
                      OBJECT(FIELD("culprit", json_null()), FIELD("suspects", json_array())), error);
    bisection.sought = verdict;
    if (narrow(&bisection, error) < 0)
        return NULL;
    json_t *run = next_run(&bisection);
    return run ? OBJECT(FIELD("runs", json_pack("[o]", run))) : conclude(&bisection, error);
}
