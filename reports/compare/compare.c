#include "reports/compare/compare.h"

#include "common/version.h"
#include "common/wording.h"
#include "reports/analyse.h"
#include "reports/compare/launches.h"

json_t *comparison_new(const struct gate *gate)
{
    /* With nothing compared, there is nothing to pass. */
    return OBJECT(FIELD("schema", COMPARISON_SCHEMA), FIELD("msim_version", MSIM_VERSION),
                  FIELD("verdict", verdict_name(VERDICT_INCONCLUSIVE)), FIELD("reasons", json_array()),
                  FIELD("gate", OBJECT(FIELD("span", gate->span), FIELD("bubble", gate->bubble),
                                       FIELD("assume_complete", gate->assume_complete))),
                  FIELD("pairs", json_array()), FIELD("notices", json_array()));
}

enum verdict comparison_verdict(const json_t *comparison)
{
    return verdict_parse(json_get_text(comparison, "verdict"));
}

static bool has_timeline(const json_t *analysis)
{
    JSON_EACH (launch, json_get(analysis, "launches"))
        if (!json_get(launch, "span_cycles"))
            return false;
    return json_array_size(json_get(analysis, "launches")) > 0;
}

/* The rows of the verdict table that concern one side alone. */
static void judge_side(struct ruling *ruling, const json_t *analysis, bool is_baseline,
                       const struct gate *gate)
{
    static const char *const codes[] = {[OUTCOME_BROKEN] = "reason.fails",
                                        [OUTCOME_PARTIAL] = "reason.partial",
                                        [OUTCOME_ERROR] = "reason.error"};
    enum outcome outcome = analysis_outcome(analysis);
    json_auto_t *values =
        OBJECT(FIELD("side", notice_new(is_baseline ? "word.baseline" : "word.candidate", NULL)),
               FIELD("cause", json_share(analysis, "cause")));

    if (outcome != OUTCOME_OK)
        ruling_add(ruling,
                   is_baseline && outcome == OUTCOME_BROKEN ? VERDICT_INCONCLUSIVE
                                                            : verdict_of_outcome(outcome),
                   notice_new(codes[outcome], json_incref(values)));
    else if (!has_timeline(analysis))
        ruling_add(ruling, VERDICT_INCONCLUSIVE, notice_new("reason.no-timeline", json_incref(values)));
    else if (!json_get_bool(analysis, "complete"))
        ruling_add(
            ruling, gate->assume_complete ? VERDICT_PASS : VERDICT_INCONCLUSIVE,
            notice_new(gate->assume_complete ? "reason.assumed-complete" : "reason.unknown-completeness",
                       json_incref(values)));
}

static void require_same(struct ruling *ruling, const char *what, json_t *baseline, json_t *candidate)
{
    if (!json_same(baseline, candidate))
        ruling_add(ruling, VERDICT_INCONCLUSIVE,
                   NOTICE("reason.differ", FIELD("what", notice_new(what, NULL)),
                          FIELD("baseline", json_incref(baseline)),
                          FIELD("candidate", json_incref(candidate))));
}

/* For what a bare capture does not record: it can only differ where both sides know it. */
static void require_same_if_known(struct ruling *ruling, const char *what, json_t *baseline,
                                  json_t *candidate)
{
    if (baseline && candidate)
        require_same(ruling, what, baseline, candidate);
}

/* The distinct values of a member of the launches' "capture". */
static json_t *capture_values(const json_t *analysis, const char *key)
{
    json_t *values = json_array();

    JSON_EACH (launch, json_get(analysis, "launches")) {
        json_t *value = json_get(json_get(launch, "capture"), key);
        if (value)
            json_push_unique(values, json_is_boolean(value)
                                         ? notice_new(json_is_true(value) ? "word.yes" : "word.no", NULL)
                                         : json_incref(value));
    }
    return values;
}

static void require_same_capture(struct ruling *ruling, const char *what, const char *key,
                                 const json_t *baseline, const json_t *candidate)
{
    json_auto_t *before = capture_values(baseline, key);
    json_auto_t *after = capture_values(candidate, key);

    if (json_array_size(before) && json_array_size(after))
        require_same(ruling, what, before, after);
}

static json_t *unit_names(const json_t *analysis)
{
    json_t *names = json_array();

    JSON_EACH (launch, json_get(analysis, "launches")) {
        const char *name;
        json_t *unit;

        json_object_foreach (json_get(launch, "units"), name, unit)
            json_push_unique(names, JSON(name));
    }
    return names;
}

static bool is_filtered(const json_t *analysis)
{
    JSON_EACH (launch, json_get(analysis, "launches"))
        if (json_get_bool(json_get(launch, "capture"), "cores_filtered"))
            return true;
    return false;
}

/* Without a record of the filter, other units may mean another filter or another block count. */
static void judge_cores(struct ruling *ruling, const json_t *baseline, const json_t *candidate)
{
    json_auto_t *before = unit_names(baseline);
    json_auto_t *after = unit_names(candidate);
    bool filtered = is_filtered(baseline) || is_filtered(candidate);
    bool recorded = json_get(baseline, "run") && json_get(candidate, "run");

    if (filtered && !json_get(json_get(baseline, "conditions"), "cores"))
        require_same(ruling, "word.cores", before, after);
    if (filtered)
        ruling_add(ruling, VERDICT_PASS, NOTICE("reason.some-cores", FIELD("units", json_incref(after))));
    else if (!json_equal(before, after))
        ruling_add(ruling, VERDICT_PASS,
                   NOTICE(recorded ? "reason.other-units" : "reason.other-units-unknown",
                          FIELD("baseline", json_array_size(before)),
                          FIELD("candidate", json_array_size(after))));
}

static void judge_conditions(struct ruling *ruling, const json_t *baseline, const json_t *candidate)
{
    const json_t *before = json_get(baseline, "conditions");
    const json_t *after = json_get(candidate, "conditions");

    require_same(ruling, "word.backend", json_get(baseline, "backend"), json_get(candidate, "backend"));
    require_same_if_known(ruling, "word.toolchain", json_get(before, "toolchain"),
                          json_get(after, "toolchain"));
    require_same_if_known(ruling, "word.soc", json_get(before, "soc"), json_get(after, "soc"));
    require_same(ruling, "word.cores", json_get(before, "cores"), json_get(after, "cores"));
    if (json_get(baseline, "run") && json_get(candidate, "run")) {
        const json_t *old_spec = json_get(json_get(baseline, "run"), "spec");
        const json_t *new_spec = json_get(json_get(candidate, "run"), "spec");

        require_same(ruling, "word.metrics", json_get(before, "metrics"), json_get(after, "metrics"));
        require_same(ruling, "word.shape", json_get(old_spec, "shape"), json_get(new_spec, "shape"));
    }
    require_same_capture(ruling, "word.clock", "clock_mhz", baseline, candidate);
    require_same_capture(ruling, "word.waits-recorded", "waits_recorded", baseline, candidate);
}

/* An analysis without its launches' detail. */
static json_t *describe_side(const json_t *analysis)
{
    json_t *side = json_copy((json_t *)analysis);
    json_t *launches = json_array();

    JSON_EACH (launch, json_get(analysis, "launches"))
        JSON_PUSH(launches, OBJECT(FIELD("kernel", json_share(launch, "kernel")),
                                   FIELD("index", json_share(launch, "index")),
                                   FIELD("capture", json_share(launch, "capture")),
                                   FIELD("programming_model", json_share(launch, "programming_model"))));
    json_object_set_new(side, "launches", launches);
    return side;
}

static json_t *judge_pair(struct ruling *ruling, const json_t *baseline, const json_t *candidate,
                          const struct gate *gate)
{
    if (baseline)
        judge_side(ruling, baseline, true, gate);
    if (candidate)
        judge_side(ruling, candidate, false, gate);
    if (!candidate)
        ruling_add(ruling, VERDICT_BROKEN, notice_new("reason.case-removed", NULL));
    if (!baseline && ruling->verdict == VERDICT_PASS)
        ruling_add(ruling, VERDICT_PASS, notice_new("reason.case-added", NULL));
    if (!has_timeline(baseline) || !has_timeline(candidate))
        return json_array();
    judge_conditions(ruling, baseline, candidate);
    judge_cores(ruling, baseline, candidate);
    /* Partial or incomparable figures are not even shown side by side: a shorter trace would look like a
     * gain. */
    if (ruling->verdict >= VERDICT_INCONCLUSIVE)
        return json_array();
    return launches_compare(ruling, json_get(baseline, "launches"), json_get(candidate, "launches"), gate);
}

void comparison_add(json_t *comparison, const char *name, const json_t *baseline, const json_t *candidate)
{
    const json_t *limits = json_get(comparison, "gate");
    const struct gate gate = {json_get_number(limits, "span"), json_get_number(limits, "bubble"),
                              json_get_bool(limits, "assume_complete")};
    json_t *pairs = json_get(comparison, "pairs");
    json_t *notices = json_get(comparison, "notices");
    struct ruling ruling = {.reasons = json_array()};
    json_t *launches = judge_pair(&ruling, baseline, candidate, &gate);
    bool decides = !json_array_size(pairs) || ruling.verdict > comparison_verdict(comparison);
    size_t position = decides ? 0 : json_array_size(notices);

    JSON_EACH (reason, ruling.reasons)
        json_array_insert_new(
            notices, position++,
            name ? NOTICE("reason.of-case", FIELD("name", name), FIELD("reason", json_incref(reason)))
                 : json_incref(reason));
    if (decides)
        JSON_SET(comparison, "verdict", verdict_name(ruling.verdict));
    JSON_SET(comparison, "reasons", wording_in_english(notices));
    json_array_insert_new(pairs, decides ? 0 : json_array_size(pairs),
                          OBJECT(FIELD("name", name), FIELD("verdict", verdict_name(ruling.verdict)),
                                 FIELD("notices", ruling.reasons), FIELD("launches", launches),
                                 FIELD("baseline", describe_side(baseline)),
                                 FIELD("candidate", describe_side(candidate))));
}
