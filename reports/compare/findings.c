#include "reports/compare/findings.h"

#include "reports/advice/rules.h"
#include "reports/result/finding.h"

/* A smaller move, of the figure itself or in points of a ratio, is no sign that the advice was followed. */
static const double least_move = 0.02;

/* Release 0.1.0 stored no variants, so a finding without one stands for all of its rule's. */
static json_t *twin_in(const json_t *findings, const json_t *finding)
{
    const json_t *variant = json_get(finding, "variant");

    JSON_EACH (other, (json_t *)findings)
        if (same(json_get_text(other, "rule"), json_get_text(finding, "rule")) &&
            (!variant || !json_get(other, "variant") || json_same(variant, json_get(other, "variant"))))
            return other;
    return NULL;
}

/* The first finding of each kind. */
static json_t *distinct_findings(struct launch_list launches)
{
    json_t *first = json_array();

    ARRAY_EACH (launch, launches)
        JSON_EACH (finding, launch->findings)
            if (!twin_in(first, finding))
                json_array_append(first, finding);
    return first;
}

/* A bottleneck may still lie in the part of a critical path that the capture does not explain. */
static bool explains_its_path(struct launch_list launches)
{
    ARRAY_EACH (launch, launches)
        if (!launch->explains_path)
            return false;
    return true;
}

static void add_row(json_t *rows, json_t *finding, const char *status, const json_t *in_baseline)
{
    json_t *row = json_copy(finding);

    JSON_SET(row, "status", status);
    JSON_SET(row, "baseline_cycles", json_share(in_baseline, "cycles"));
    JSON_PUSH(rows, row);
}

json_t *findings_compare(struct launch_list baseline, struct launch_list candidate)
{
    json_auto_t *before = distinct_findings(baseline);
    json_auto_t *after = distinct_findings(candidate);
    json_t *rows = json_array();

    ARRAY_EACH (launch, candidate) {
        JSON_EACH (finding, launch->findings) {
            const json_t *twin = twin_in(before, finding);
            add_row(rows, finding, twin ? "remaining" : "new", twin);
        }
    }
    if (!explains_its_path(candidate))
        return rows;
    ARRAY_EACH (launch, baseline)
        JSON_EACH (finding, launch->findings)
            if (!twin_in(after, finding))
                add_row(rows, finding, "eliminated", finding);
    return rows;
}

/* The figure may move for another reason, so it happens only once the advice is known to be followed. */
static json_t *judge(const json_t *finding, const struct metric *metric, json_t *figure)
{
    const json_t *gain = json_get(finding, json_get(finding, "gain") ? "gain" : "plan_step");
    double change = json_get_number(figure, "change") * (metric->higher_is_better ? 1 : -1);
    bool is_ratio = metric->unit == MEASURE_RATIO;
    bool moved = change > least_move * (is_ratio ? 1 : json_get_number(figure, "baseline"));
    AUTO_FREE char *fix = finding_text_code(finding, "fix");

    return OBJECT(
        FIELD("rule", json_share(finding, "rule")), FIELD("variant", json_share(finding, "variant")),
        FIELD("fix", notice_new(fix, json_share(finding, "values"))), FIELD("edit", json_share(gain, "edit")),
        FIELD("place", json_share(finding, "place")),
        FIELD("predicted_gain_cycles", json_share(gain, "cycles")), FIELD("figure", json_incref(figure)),
        FIELD("falls", (bool)!metric->higher_is_better),
        FIELD("moved", json_get(figure, "change") ? JSON(moved) : NULL), FIELD("followed", json_null()),
        FIELD("happened", json_get(figure, "change") && !moved ? json_false() : NULL));
}

static bool is_predicted(const json_t *figure, const struct prediction *prediction)
{
    const struct metric *metric = prediction->metric;

    return metric && same(json_get_text(figure, "figure"), metric->key) &&
           same(json_get_text(figure, "pipe"), metric->of_pipe ? pipe_name(prediction->pipe) : NULL);
}

json_t *findings_predictions(struct launch_list baseline, const json_t *figures)
{
    json_auto_t *found = distinct_findings(baseline);
    json_t *rows = json_array();

    JSON_EACH (finding, found) {
        const struct rule *rule = rule_named(json_get_text(finding, "rule"));
        const struct prediction of_span = {&metrics[METRIC_SPAN]};
        const char *variant = json_get_text(finding, "variant");
        /* A rule's own figure is about the vector pipeline. */
        bool is_elsewhere = variant && !starts_with(variant, "buffer-ub");

        JSON_EACH (figure, rule ? (json_t *)figures : NULL) {
            const struct prediction *prediction = is_elsewhere ? &of_span : &rule->prediction;
            if (is_predicted(figure, prediction))
                JSON_PUSH(rows, judge(finding, prediction->metric, figure));
        }
    }
    return rows;
}

static bool falls(const json_t *change, const char *key)
{
    return json_get_int(json_get(change, "candidate"), key) < json_get_int(json_get(change, "baseline"), key);
}

/* Whether a change goes the way that advice would. */
static bool eases(const json_t *change)
{
    const char *kind = json_get_text(change, "kind");

    if (same(kind, "buffer") || same(kind, "units"))
        return !falls(change, "count");
    return falls(change, same(kind, "work") ? "cycles" : "count");
}

static bool names_instruction(const json_t *change, const char *name)
{
    const json_t *names = json_get(json_get(change, "baseline"), "instructions");

    JSON_EACH (known, (json_t *)names)
        if (name && slice_is((struct slice){name, strcspn(name, "(")}, json_string_value(known)))
            return true;
    return !json_array_size(names);
}

/* The whatif flag that moves waits or work about, or NULL for advice that takes something away. */
static const char *rearrangement_of(const json_t *row)
{
    const char *flag = json_string_value(json_array_get(json_get(row, "edit"), 0));

    return same(flag, "--scale") ? NULL : flag;
}

static bool follows(const json_t *change, const json_t *row)
{
    const struct rule *rule = rule_named(json_get_text(row, "rule"));
    const json_t *place = json_get(row, "place");
    const char *kind = json_get_text(change, "kind");
    const char *pipe = json_get_text(change, "pipe");
    const char *value = json_string_value(json_array_get(json_get(row, "edit"), 1));
    const char *flag = rearrangement_of(row);

    if (same(flag, "--add-buffer"))
        return same(kind, "buffer") && same(pipe, value);
    if (same(flag, "--drop-wait")) {
        AUTO_FREE char *pair = json_get(change, "waits_for")
                                   ? xasprintf("%s:%s", json_get_text(change, "waits_for"), pipe)
                                   : NULL;
        return same(pair, value);
    }
    if (flag)
        return same(kind, "balance") || same(kind, "units");
    if (!rule->names_cause)
        return same(kind, "work") && same(pipe, pipe_name(rule->prediction.pipe));
    if (same(kind, "barrier") || same(kind, "work"))
        return (same(kind, "barrier") || same(pipe, json_get_text(place, "pipe"))) &&
               names_instruction(change, json_get_text(place, "instruction"));
    return same(kind, "wait") && same(pipe, json_get_text(place, "pipe")) &&
           json_array_size(json_get(json_get(change, "baseline"), "instructions")) &&
           names_instruction(change, json_get_text(place, "instruction"));
}

/* Advice without an edit can be followed in ways that show elsewhere, so other changes leave it open. */
static json_t *is_followed(const json_t *row, const json_t *changes)
{
    bool is_open = !rearrangement_of(row) && rule_named(json_get_text(row, "rule"))->names_cause;
    bool others = false;

    JSON_EACH (change, (json_t *)changes) {
        if (eases(change) && follows(change, row))
            return json_true();
        others |= eases(change) && !same(json_get_text(change, "kind"), "buffer");
    }
    /* A stage that never waited does not show how many buffers it had. */
    bool is_hidden = same(rearrangement_of(row), "--add-buffer") &&
                     !json_get_int(json_get(json_get(row, "fix"), "values"), "count");
    return (is_open && others) || is_hidden ? NULL : json_false();
}

void findings_credit(json_t *predictions, const json_t *changes)
{
    JSON_EACH (row, predictions) {
        JSON_SET(row, "followed", is_followed(row, changes));
        if (json_get(row, "followed") && json_get(row, "moved"))
            JSON_SET(row, "happened", (bool)(json_get_bool(row, "followed") && json_get_bool(row, "moved")));
    }
}

void findings_withhold_credit(json_t *launch)
{
    json_t *rows = json_get(launch, "findings");

    for (size_t i = json_array_size(rows); i-- > 0;)
        if (same(json_get_text(json_array_get(rows, i), "status"), "eliminated"))
            json_array_remove(rows, i);
    JSON_EACH (row, json_get(launch, "predictions"))
        if (json_get_bool(row, "happened"))
            JSON_SET(row, "happened", json_null());
}
