#include "reports/compare/conditions.h"

#include "common/wording.h"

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

/* Perf-Sim's own limits bear on a verdict, and not only on a report. */
static void judge_limits(struct ruling *ruling, const json_t *analysis)
{
    JSON_EACH (notice, json_get(analysis, "notices")) {
        bool unsound = same(notice_code(notice), "perf-sim.too-many");
        if (unsound || same(notice_code(notice), "perf-sim.overwritten") ||
            same(notice_code(notice), "perf-sim.no-sync"))
            ruling_add(ruling, unsound ? VERDICT_INCONCLUSIVE : VERDICT_PASS, json_incref(notice));
    }
}

void conditions_judge(struct ruling *ruling, const json_t *baseline, const json_t *candidate)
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
    require_same_capture(ruling, "word.core-mode", "mode", baseline, candidate);
    judge_limits(ruling, baseline);
    judge_limits(ruling, candidate);
    if (json_get(candidate, "duration_us")) {
        require_same_capture(ruling, "word.device", "device", baseline, candidate);
        require_same_if_known(ruling, "word.device", json_get(json_get(baseline, "run"), "host"),
                              json_get(json_get(candidate, "run"), "host"));
    } else {
        judge_cores(ruling, baseline, candidate);
    }
}
