#include "reports/advice/timeline_findings.h"

#include "reports/advice/gains.h"
#include "reports/figures/simulated/places.h"
#include "reports/replay/holding.h"

#include <math.h>

/* Two units behave alike if these ratios between them lie between LIKENESS and its inverse. */
static const double likeness = 0.75;

static bool near(double a, double b)
{
    return a >= b * likeness && b >= a * likeness;
}

/* The share of a unit's span that a site takes. What takes no time counts as one cycle. */
static double presence(const struct track *track, uint32_t site)
{
    ARRAY_EACH (tally, track->tallies)
        if (tally->site == site)
            return (double)(tally->cycles + tally->instants) /
                   (double)max64(1, interval_length(track->window));
    return 0;
}

/* The place's unit, and the others of its kind that run about as long and spend about as much of it there. */
static json_t *units_alike(const struct timeline *timeline, struct ref place)
{
    const struct track *model = &timeline->tracks[place.track];
    uint32_t site = instruction_at(timeline, place)->site;
    double expected = presence(model, site);
    json_t *units = json_array();

    TRACK_EACH (track, timeline)
        if (track->unit->kind == model->unit->kind &&
            near((double)interval_length(track->window), (double)interval_length(model->window)) &&
            near(presence(track, site), expected))
            JSON_PUSH(units, track->unit->name);
    return units;
}

/* The links that the chain from gap to code still lacks. */
static json_t *missing_evidence(const struct launch_analysis *analysis, const struct finding *finding,
                                const json_t *place)
{
    json_t *missing = json_array();

    if (analysis->launch->missing_code && ref_exists(finding->place))
        JSON_PUSH(missing, notice_new(analysis->launch->missing_code, NULL));
    if (json_get(place, "pc") && !json_get(place, "location"))
        JSON_PUSH(missing, notice_new("missing.source", NULL));
    if (finding->inferred && analysis->launch->has_waits)
        JSON_PUSH(
            missing,
            notice_new(analysis->launch->waits_recorded ? "missing.cross-core" : "missing.waits", NULL));
    if (finding->unseen_layout)
        JSON_PUSH(missing, notice_new("missing.layout", NULL));
    if (finding->missing)
        JSON_PUSH(missing, notice_new(finding->missing, NULL));
    if (analysis->partial)
        JSON_PUSH(missing, notice_new("missing.rest-of-run", NULL));
    if (analysis->launch->cores_filtered || launch_lacks_blocks(analysis->launch))
        JSON_PUSH(missing, notice_new("missing.other-blocks", NULL));
    if (analysis_leaves_much_unexplained(analysis))
        JSON_PUSH(missing,
                  NOTICE("missing.unexplained",
                         FIELD("share", json_from_ratio(analysis->path.cycles[PIPE_COUNT], analysis->span))));
    return missing;
}

static json_t *in_english(const struct draft *draft, const char *part)
{
    AUTO_FREE char *code = draft_text_code(draft, part);
    AUTO_FREE char *key = xasprintf("%s_instead", part);
    const json_t *values = draft->finding.values;

    return json_from_owned(json_get(values, key) ? wording_of(LANGUAGE_EN, json_get(values, key))
                                                 : wording_format(LANGUAGE_EN, code, values));
}

static json_t *place_of(const struct launch_analysis *analysis, const struct finding *finding)
{
    if (ref_exists(finding->place))
        return describe_place(analysis, finding->place, finding->range);
    return OBJECT(FIELD("unit", analysis->critical->unit->name),
                  FIELD("file", analysis->critical->unit->file), FIELD("start_cycle", finding->range.start),
                  FIELD("end_cycle", finding->range.end));
}

static json_t *describe_bound(const struct draft *draft)
{
    if (!draft->replayed || !draft->finding.bounds)
        return NULL;
    return OBJECT(FIELD("cycles", draft->gain),
                  FIELD("next_limit", describe_pipe_or_none(draft->forecast.limit)));
}

static json_t *describe(const struct draft *draft, const struct examination *examination, int64_t least)
{
    const struct launch_analysis *analysis = examination->analysis;
    const struct finding *finding = &draft->finding;
    json_t *place = place_of(analysis, finding);
    json_t *missing = missing_evidence(analysis, finding, place);
    json_t *values = json_incref(finding->values);

    JSON_SET(values, "cycles", finding->cycles);
    JSON_SET(values, "share", json_from_ratio(finding->cycles, analysis->span));
    JSON_SET(values, "unit", json_share(place, "unit"));
    if (ref_exists(finding->place))
        JSON_SET(values, "at", cite(examination, finding->place));
    return OBJECT(FIELD("rule", draft->rule->name), FIELD("variant", finding->variant), FIELD("rank", 0),
                  FIELD("names_cause", draft->rule->names_cause), FIELD("cycles", finding->cycles),
                  FIELD("share_of_span", json_share(values, "share")),
                  FIELD("gain", gain_describe(draft, least)),
                  FIELD("plan_step",
                        draft->step ? OBJECT(FIELD("number", draft->step), FIELD("cycles", draft->step_gain),
                                             FIELD("edit", scenario_describe(&finding->edit)))
                                    : NULL),
                  FIELD("bound", describe_bound(draft)),
                  FIELD("confidence", json_array_size(missing) ? "to_be_confirmed" : "confirmed"),
                  FIELD("conclusion", in_english(draft, "conclusion")),
                  FIELD("evidence", in_english(draft, "evidence")),
                  FIELD("advice", in_english(draft, "change")), FIELD("missing_evidence", missing),
                  FIELD("units", finding->units ? json_incref(finding->units)
                                                : units_alike(examination->timeline, finding->place)),
                  FIELD("place", place), FIELD("values", values));
}

static bool has_stake(const struct finding *finding, const struct examination *examination)
{
    double least = threshold_of(examination->context, "all", "share");

    return finding->cycles > examination->timeline->tolerance &&
           (double)finding->cycles >= least * (double)examination->analysis->span;
}

/* An edit that predicts a gain is tried even with no stake: it may pay once another has been made. */
static void detect(struct drafts *drafts, const struct rule *rule, struct examination examination)
{
    for (examination.rule = rule->name; examination.subject <= rule->more_subjects; examination.subject++) {
        struct finding *finding = &ARRAY_PUSH(*drafts, (struct draft){rule, examination.subject})->finding;

        *finding = (struct finding){
            .place = NO_REF, .values = json_object(), .edit = scenario_new(examination.analysis)};
        rule->on_timeline(finding, &examination);
        bool has_place = ref_exists(finding->place) || finding->units;
        if (!has_place || (finding->bounds && !has_stake(finding, &examination)))
            scenario_free(&finding->edit);
    }
}

/* In the order of the ranking. */
enum standing { WITH_GAIN, IN_PLAN, WITH_STAKE, DESCRIBES, DROPPED };

static enum standing standing_of(const struct draft *draft, const struct examination *examination,
                                 int64_t least)
{
    if (draft->replayed && !draft->finding.bounds)
        return draft->gain >= least ? WITH_GAIN : draft->step ? IN_PLAN : DROPPED;
    if (!has_stake(&draft->finding, examination))
        return DROPPED;
    if (!draft->rule->names_cause)
        return DESCRIBES;
    return draft->replayed && draft->gain < least ? DROPPED : WITH_STAKE;
}

struct ranked {
    const struct draft *draft;
    enum standing standing;
    int64_t weight;
};

static int by_rank(const void *left, const void *right)
{
    const struct ranked *a = left;
    const struct ranked *b = right;

    if (a->standing != b->standing)
        return ORDER(a->standing, b->standing);
    return a->weight != b->weight ? ORDER(b->weight, a->weight) : ORDER(a->draft, b->draft);
}

static json_t *rank(const struct drafts *drafts, const struct examination *examination, int64_t least)
{
    AUTO_FREE ARRAY(struct ranked) ranking = {0};
    json_t *findings = json_array();

    ARRAY_EACH (draft, *drafts) {
        enum standing standing = standing_of(draft, examination, least);
        int64_t weight = standing == WITH_GAIN ? draft->gain
                         : standing == IN_PLAN ? -(int64_t)draft->step
                                               : draft->finding.cycles;
        if (standing != DROPPED)
            ARRAY_PUSH(ranking, (struct ranked){draft, standing, weight});
    }
    ARRAY_SORT(ranking, by_rank);
    ARRAY_EACH (ranked, ranking) {
        json_t *finding = describe(ranked->draft, examination, least);
        JSON_SET(finding, "rank", json_array_size(findings) + 1);
        JSON_PUSH(findings, finding);
    }
    return findings;
}

void timeline_advise(json_t *launch, const struct launch_analysis *analysis,
                     const struct capture_context *context)
{
    json_t *objection = predictor_objection(analysis);
    AUTO_PREDICTOR predictor = {0};
    AUTO(drafts_free) struct drafts drafts = {0};
    const struct examination examination = {analysis, &analysis->timeline, context,
                                            .predictor = objection ? NULL : &predictor};
    int64_t least = max64(analysis->timeline.tolerance + 1,
                          (int64_t)ceil(threshold_of(context, "all", "gain") * (double)analysis->span));
    bool timed = analysis->span && !analysis->launch->times_unsound;

    if (timed)
        predictor_init(&predictor, analysis);
    JSON_SET(launch, "buffers", timed ? buffers_describe(&predictor) : json_array());
    JSON_SET(launch, "not_predicted", objection);
    JSON_SET(launch, "plan", json_null());
    for (const struct rule *rule = rules; timed && rule->name; rule++)
        if (rule->on_timeline && rule_is_enabled(context, rule->name))
            detect(&drafts, rule, examination);
    if (!objection)
        gains_predict(launch, &drafts, &predictor, least);
    JSON_SET(launch, "findings", rank(&drafts, &examination, least));
}
