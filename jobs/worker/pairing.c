#include "jobs/worker/pairing.h"

#include "common/hash.h"
#include "jobs/git/changes.h"
#include "reports/analyse.h"
#include "reports/compare/compare.h"
#include "reports/compare/spread.h"
#include "reports/render/report.h"

#include "common/files.h"
#include <math.h>

int pairing_begin(struct pairing *pairing, const struct task *task, struct error *error)
{
    const json_t *plan = json_get(task->request, "plan");

    *pairing = (struct pairing){task, NULL, comparison_new(json_get(plan, "gate")), json_object()};
    json_array_extend(json_get(pairing->comparison, "remarks"), json_get(plan, "remarks"));
    JSON_SET(pairing->comparison, "hypothesis", json_share(json_get(task->request, "job"), "hypothesis"));
    return repository_open_own(&pairing->repository, json_get_text(task->request, "repository"), error);
}

void pairing_free(struct pairing *pairing)
{
    git_repository_free(pairing->repository);
    json_decref(pairing->comparison);
    json_decref(pairing->changes);
}

/* A run whose worker failed has no analysis, and stands in the comparison as a fault of the machine. */
static json_t *analysis_of(const json_t *run, struct error *error)
{
    AUTO_FREE char *path = path_join(json_get_text(run, "directory"), ANALYSIS_FILE);
    const json_t *failure = json_get(json_get(run, "result"), "error");
    json_auto_t *ending = ending_new();

    if (failure) {
        ending_add(ending, OUTCOME_ERROR, notice_new("failure.message", json_incref((json_t *)failure)));
        return analyse(NULL, &(struct analyse_options){.ending = ending, .run = run}, error);
    }
    json_auto_t *analysis = json_read_file(path, error);
    if (analysis && analysis_check(analysis, path, error) == 0)
        return TAKE(analysis);
    error->kind = ERROR_MACHINE;
    return NULL;
}

/* The repeat that failed worst, or else the one nearest the median. */
static const json_t *representative(const json_t *repeats)
{
    json_auto_t *results = json_array();
    const json_t *chosen = NULL;
    enum outcome worst = OUTCOME_OK;
    double nearest = INFINITY;

    JSON_EACH (run, (json_t *)repeats)
        JSON_PUSH(results, json_share(run, "result"));
    double median = spread_of(results, "span_cycles").median;
    JSON_EACH (run, (json_t *)repeats) {
        enum outcome outcome = outcome_parse(json_get_text(json_get(run, "result"), "outcome"));
        double distance = fabs(json_get_number(json_get(run, "result"), "span_cycles") - median);
        if (outcome > worst || (outcome == worst && distance < nearest)) {
            chosen = run;
            worst = outcome;
            nearest = distance;
        }
    }
    return chosen;
}

static const char *commit_of(const json_t *run)
{
    return json_get_text(json_get(run, "revision"), "commit");
}

static json_t *changes_for(struct pairing *pairing, const char *baseline, const char *candidate,
                           struct error *error)
{
    AUTO_FREE char *key = xasprintf("%s..%s", baseline, candidate);

    if (!json_get(pairing->changes, key))
        json_object_set_new(pairing->changes, key,
                            changes_between(pairing->repository, baseline, candidate, error));
    return json_get(pairing->changes, key);
}

/* A case that the candidate lacks has no run, so its removal is accepted for the candidate's whole tree. */
static char *key_for(const struct pairing *pairing, const json_t *candidate, const char *subject,
                     const char *commit, struct error *error)
{
    AUTO_GIT(tree) git_tree *tree = NULL;

    if (candidate)
        return xstrdup(json_get_text(candidate, "key"));
    if (commit_tree(&tree, pairing->repository, commit, error) < 0)
        return NULL;
    return sha256_of_json(
        OBJECT(FIELD("removed", subject), FIELD("tree", git_oid_tostr_s(git_tree_id(tree)))));
}

json_t *pairing_add(struct pairing *pairing, const char *name, const json_t *baselines,
                    const json_t *candidates, struct error *error)
{
    const json_t *samples = json_get(pairing->task->request, "samples");
    const json_t *before = representative(baselines);
    const json_t *after = representative(candidates);
    const json_t *ruling = before ? before : after;
    const char *commit =
        after ? commit_of(after)
              : json_get_text(json_get(json_get(pairing->task->request, "plan"), "candidate"), "commit");
    json_auto_t *baseline = before ? analysis_of(before, error) : NULL;
    json_auto_t *candidate = after ? analysis_of(after, error) : NULL;
    json_t *changes = before ? changes_for(pairing, commit_of(before), commit, error) : NULL;
    AUTO_FREE char *key = key_for(pairing, after, json_get_text(ruling, "pair"), commit, error);

    if ((before && (!baseline || !changes)) || (after && !candidate) || !key)
        return NULL;
    comparison_add(
        pairing->comparison,
        &(struct pair){.name = name,
                       .subject = json_get_text(ruling, "pair"),
                       .baseline = baseline,
                       .candidate = candidate,
                       .gate = json_get(ruling, "gate"),
                       .changes = changes,
                       .remarks = json_get(after, "remarks"),
                       .key = key,
                       .baseline_samples = before ? json_get(samples, json_get_text(before, "key")) : NULL,
                       .candidate_samples = json_get(samples, key),
                       .same_measurement =
                           before && after &&
                           json_same(json_get(before, "measured_by"), json_get(after, "measured_by")),
                       .against_reference = json_get_bool(before, "reference")});
    json_t *pairs = json_get(pairing->comparison, "pairs");
    json_t *pair = json_array_get(pairs, json_array_size(pairs) - 1);
    JSON_SET(pair, "baseline_commit", commit_of(before));
    JSON_SET(pair, "candidate_commit", commit);
    JSON_SET(pair, "baseline_run", json_share(before, "name"));
    JSON_SET(pair, "candidate_run", json_share(after, "name"));
    return pair;
}

json_t *pairing_finish(struct pairing *pairing, struct error *error)
{
    static const char *const kept[] = {"subject",        "key", "verdict", "accepted", "against_reference",
                                       "baseline_commit"};
    json_t *comparison = pairing->comparison;
    json_auto_t *pairs = json_array();

    comparison_settle(comparison, json_get(pairing->task->request, "acceptances"));
    JSON_EACH (pair, json_get(comparison, "pairs")) {
        json_t *brief = json_object();
        for (size_t i = 0; i < COUNT_OF(kept); i++)
            JSON_SET(brief, kept[i], json_share(pair, kept[i]));
        JSON_PUSH(pairs, brief);
        /* The changes of the pair that decides. */
        if (!json_get(comparison, "changes") && json_get(pair, "baseline_commit"))
            json_object_set(comparison, "changes",
                            changes_for(pairing, json_get_text(pair, "baseline_commit"),
                                        json_get_text(pair, "candidate_commit"), error));
    }
    if (report_store(pairing->task->directory, comparison, task_style(pairing->task), error) < 0)
        return NULL;
    return OBJECT(FIELD("verdict", json_share(comparison, "verdict")),
                  FIELD("reasons", json_share(comparison, "reasons")), FIELD("pairs", TAKE(pairs)));
}
