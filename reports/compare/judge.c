#include "reports/compare/judge.h"

#include "common/formats/wording.h"
#include "reports/analysis/document.h"
#include "reports/compare/conditions.h"
#include "reports/compare/coverage.h"
#include "reports/compare/durations.h"
#include "reports/compare/launches.h"
#include "reports/compare/races.h"
#include "reports/compare/simulated.h"
#include "reports/compare/verification.h"

/* The rows of the verdict table that concern one side alone. */
static void judge_side(struct ruling *ruling, const struct run_summary *run, bool is_baseline,
                       const struct gate *gate)
{
    static const char *const codes[] = {[OUTCOME_BROKEN] = "reason.fails",
                                        [OUTCOME_PARTIAL] = "reason.partial",
                                        [OUTCOME_ERROR] = "reason.error"};
    json_auto_t *side = notice_new(is_baseline ? "word.baseline" : "word.candidate", NULL);
    json_auto_t *values = OBJECT(FIELD("side", json_incref(side)), FIELD("cause", json_incref(run->cause)));

    if (run->outcome != OUTCOME_OK)
        ruling_add(ruling,
                   is_baseline && run->outcome == OUTCOME_BROKEN ? VERDICT_INCONCLUSIVE
                                                                 : verdict_of_outcome(run->outcome),
                   notice_new(codes[run->outcome], json_incref(values)));
    else if (!run->timed)
        ruling_add(ruling, VERDICT_INCONCLUSIVE, notice_new("reason.no-timeline", json_incref(values)));
    else if (!run->complete && gate->assume_complete.value)
        ruling_add_caveat(ruling, NOTICE("caveat.assumed-complete", FIELD("side", json_incref(side))));
    else if (!run->complete)
        ruling_add(ruling, VERDICT_INCONCLUSIVE,
                   notice_new("reason.unknown-completeness", json_incref(values)));
}

static void judge_trial(struct ruling *ruling, const json_t *trial)
{
    enum outcome outcome = analysis_outcome(trial);

    if (outcome != OUTCOME_OK)
        ruling_add(ruling, verdict_of_outcome(outcome),
                   NOTICE("reason.trial-fails", FIELD("cause", json_share(trial, "cause"))));
}

static void name_unused_limits(struct ruling *ruling, const struct gate *gate, const struct run_summary *run)
{
    unsigned lacking =
        (run->measured ? GATE_NEEDS_TIMELINE : 0) | (run->has_streams ? 0 : GATE_NEEDS_STREAMS);
    json_auto_t *keys = json_array();

    for (const struct field *field = gate_layout.fields; field->key; field++)
        if ((field->flags & lacking) && field_is_set(gate, field))
            JSON_PUSH(keys, field->key);
    if (json_array_size(keys))
        ruling_add_caveat(ruling, NOTICE("caveat.unused-rules", FIELD("rules", json_incref(keys))));
}

static void judge_new_case(struct ruling *ruling, const struct sides *sides)
{
    ruling_add(ruling, VERDICT_PASS, notice_new("reason.case-added", NULL));
    ruling_add_caveat(ruling, notice_new("caveat.not-compared", NULL));
    if (!sides->after->measured)
        simulated_bound(ruling, sides);
}

static json_t *judge_figures(struct ruling *ruling, const struct sides *sides)
{
    AUTO_RULING figures = ruling_new();
    AUTO_RULING unseen = ruling_new();
    json_auto_t *launches = launches_compare(&figures, sides);
    bool broken = ruling->verdict == VERDICT_BROKEN;

    /* That a figure equals itself is no reason. */
    if (sides->pair->unchanged && figures.verdict == VERDICT_PASS)
        json_array_clear(figures.reasons);
    if (sides->pair->unchanged)
        ruling_add(&figures, VERDICT_PASS, notice_new("reason.unchanged", NULL));
    else if (sides->after->measured)
        durations_judge_runs(&figures, sides);
    else if (sides->pair->same_measurement)
        ruling_add(&figures, VERDICT_PASS, notice_new("reason.same-measurement", NULL));
    else if (!broken && figures.verdict <= VERDICT_REGRESSION)
        simulated_judge_spread(&figures, sides->pair);
    coverage_judge(&unseen, sides, broken ? VERDICT_BROKEN : figures.verdict);
    /* A gain in doubt is not shown. A loss is, or accepting the doubt would accept the loss unseen. */
    if (figures.verdict == VERDICT_PASS &&
        (ruling->verdict >= VERDICT_INCONCLUSIVE || unseen.verdict >= VERDICT_INCONCLUSIVE))
        json_array_clear(launches);
    else
        ruling_merge(ruling, &figures, NULL);
    ruling_merge(ruling, &unseen, NULL);
    return TAKE(launches);
}

static json_t *judge_sides(struct ruling *ruling, const struct sides *sides)
{
    const struct pair *pair = sides->pair;
    bool timed = sides->before->timed && sides->after->timed;

    if (pair->baseline)
        judge_side(ruling, sides->before, true, pair->limits);
    if (pair->candidate)
        judge_side(ruling, sides->after, false, pair->limits);
    else
        ruling_add(ruling, VERDICT_BROKEN, notice_new("reason.case-removed", NULL));
    if (timed)
        conditions_judge(ruling, sides->before, sides->after);
    /* Partial or unlike figures are not even shown side by side: a shorter trace would look like a gain. */
    bool comparable = timed && ruling->verdict < VERDICT_INCONCLUSIVE;

    verification_require(ruling, sides);
    if (sides->after->timed) {
        coverage_caveats(ruling, sides->after);
        name_unused_limits(ruling, pair->limits, sides->after);
    }
    if (pair->trial)
        judge_trial(ruling, pair->trial);
    JSON_EACH (doubt, (json_t *)pair->doubts)
        ruling_add(ruling, VERDICT_INCONCLUSIVE, json_incref(doubt));
    if (!pair->baseline && sides->after->timed && sides->after->outcome == OUTCOME_OK)
        judge_new_case(ruling, sides);
    return comparable ? judge_figures(ruling, sides) : json_array();
}

json_t *judge_pair(struct ruling *ruling, const struct pair *pair)
{
    AUTO_RUN_SUMMARY before = run_summary_of(pair->baseline);
    AUTO_RUN_SUMMARY after = run_summary_of(pair->candidate);
    const struct sides sides = {pair, &before, &after};
    bool unknown = pair->unchanged && !pair->candidate;
    json_t *launches = unknown ? json_array() : judge_sides(ruling, &sides);

    if (unknown)
        ruling_add(ruling, VERDICT_PASS, notice_new("reason.unchanged", NULL));
    else
        races_judge(ruling, &sides);
    races_withhold_credit(ruling->new_races, launches);
    verification_caveats(ruling, &sides, json_array_size(launches) > 0);
    JSON_EACH (caveat, (json_t *)pair->caveats)
        ruling_add_caveat(ruling, json_incref(caveat));
    JSON_EACH (caveat, ruling->caveats)
        ruling_add(ruling, VERDICT_PASS, NOTICE("reason.caveat", FIELD("caveat", json_incref(caveat))));
    JSON_EACH (remark, (json_t *)pair->remarks)
        ruling_add(ruling, VERDICT_PASS, json_incref(remark));
    return launches;
}
