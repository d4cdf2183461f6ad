#include "reports/compare/launches.h"

#include "common/wording.h"
#include "reports/compare/totals.h"

enum { SHORTEST_HASH = 8 };

static const double overlap_drop_limit = 0.25;

char *kernel_stem(const char *name)
{
    AUTO_STRINGS parts = {0};
    AUTO_STRINGS kept = {0};

    strings_split(&parts, name ? name : "", "_");
    for (size_t i = 0; i < parts.count; i++) {
        size_t length = strlen(parts.items[i]);
        bool key = strspn(parts.items[i], "0123456789") == length;
        bool hash = length >= SHORTEST_HASH && strspn(parts.items[i], "0123456789abcdef") == length;

        if (i == 0 || (!key && !hash))
            strings_add(&kept, parts.items[i]);
    }
    return strings_join(&kept, "_");
}

/* {"stem#index": launch}, or NULL if two launches would share a key. */
static json_t *by_identity(const json_t *launches)
{
    json_auto_t *index = json_object();

    JSON_EACH (launch, (json_t *)launches) {
        AUTO_FREE char *stem = kernel_stem(json_get_text(launch, "kernel"));
        AUTO_FREE char *key = xasprintf("%s#%lld", stem, (long long)json_get_int(launch, "index"));

        if (json_get(index, key))
            return NULL;
        json_object_set(index, key, launch);
    }
    return TAKE(index);
}

static bool same_keys(json_t *a, json_t *b)
{
    const char *key;
    json_t *value;

    json_object_foreach (a, key, value)
        if (!json_get(b, key))
            return false;
    return a && b && json_object_size(a) == json_object_size(b);
}

/* Exactly the limit is not over it, whatever binary fractions make of 2%. */
static bool exceeds(int64_t cycles, double fraction, int64_t span)
{
    return (double)cycles > fraction * (double)span + 1e-6;
}

static json_t *change_of(int64_t before, int64_t after, int64_t denominator, double limit)
{
    return OBJECT(FIELD("baseline", before), FIELD("candidate", after), FIELD("change", after - before),
                  FIELD("ratio", json_from_ratio(after - before, denominator)), FIELD("limit", limit));
}

static void apply_bubble_rule(struct ruling *ruling, const struct totals *before, const struct totals *after,
                              const struct gate *gate)
{
    enum pipe pipe = after->busiest;
    int64_t growth = after->gap[pipe] - before->gap[pipe];
    int64_t cheaper = max64(0, before->busy[pipe] - after->busy[pipe]);
    bool lost_overlap = before->overlap_denominator && after->overlap_denominator &&
                        totals_overlap(before) - totals_overlap(after) > overlap_drop_limit;

    if (before->busiest != pipe)
        ruling_add(ruling, VERDICT_PASS,
                   NOTICE("reason.busiest-moved", FIELD("baseline", pipe_name(before->busiest)),
                          FIELD("candidate", pipe_name(pipe))));
    if (!exceeds(growth, gate->bubble, before->span))
        return;
    json_t *values = change_of(before->gap[pipe], after->gap[pipe], before->span, gate->bubble);
    JSON_SET(values, "pipe", pipe_name(pipe));
    JSON_SET(values, "cheaper", cheaper);
    JSON_SET(values, "old_overlap", totals_overlap(before));
    JSON_SET(values, "new_overlap", totals_overlap(after));
    bool grew_anyway = exceeds(growth - cheaper, gate->bubble, before->span);
    if (!grew_anyway && !lost_overlap)
        ruling_add(ruling, VERDICT_PASS, notice_new("reason.gaps-from-cheaper-work", values));
    else if (exceeds(before->span - after->span, gate->span, before->span))
        ruling_add(ruling, VERDICT_PASS, notice_new("reason.bubble-warning", values));
    else
        ruling_add(ruling, VERDICT_REGRESSION,
                   notice_new(grew_anyway ? "reason.bubble" : "reason.lost-overlap", values));
}

static void apply_rules(struct ruling *ruling, const struct totals *before, const struct totals *after,
                        const struct gate *gate)
{
    int64_t growth = after->span - before->span;
    bool slower = exceeds(growth, gate->span, before->span);
    const char *code = slower                                       ? "reason.slower"
                       : exceeds(-growth, gate->span, before->span) ? "reason.faster"
                                                                    : "reason.steady";

    ruling_add(ruling, slower ? VERDICT_REGRESSION : VERDICT_PASS,
               notice_new(code, change_of(before->span, after->span, before->span, gate->span)));
    if (after->busiest != PIPE_COUNT && before->busiest != PIPE_COUNT)
        apply_bubble_rule(ruling, before, after, gate);
}

static json_t *find_rule(const json_t *launches, const json_t *rule)
{
    JSON_EACH (launch, (json_t *)launches)
        JSON_EACH (finding, json_get(launch, "findings"))
            if (json_equal(json_get(finding, "rule"), rule))
                return finding;
    return NULL;
}

/* The candidate's findings, as "remaining" or "new", then the baseline's that are "eliminated". */
static json_t *compare_findings(const json_t *baseline, const json_t *candidate)
{
    json_t *rows = json_array();

    for (int side = 0; side < 2; side++) {
        JSON_EACH (launch, (json_t *)(side ? baseline : candidate)) {
            JSON_EACH (finding, json_get(launch, "findings")) {
                const json_t *twin = find_rule(side ? candidate : baseline, json_get(finding, "rule"));

                if (side && twin)
                    continue;
                json_t *row = json_copy(finding);
                JSON_SET(row, "status", side ? "eliminated" : twin ? "remaining" : "new");
                JSON_SET(row, "baseline_cycles", json_share(side ? finding : twin, "cycles"));
                JSON_PUSH(rows, row);
            }
        }
    }
    return rows;
}

/* Compares the sums of two lists of launches. `label` is a notice, or NULL where nothing needs telling apart.
 */
static json_t *compare_sums(struct ruling *ruling, const json_t *baseline, const json_t *candidate,
                            const struct gate *gate, const json_t *label)
{
    struct totals before = totals_of(baseline);
    struct totals after = totals_of(candidate);
    struct ruling own = {.reasons = json_array()};
    bool single = json_array_size(baseline) == 1 && json_array_size(candidate) == 1;
    const json_t *first = json_array_get(candidate, 0);

    apply_rules(&own, &before, &after, gate);
    /* A lone pair's first reason stands before the remarks on its conditions. */
    bool leads = own.verdict > ruling->verdict || (!label && ruling->verdict == VERDICT_PASS);
    size_t position = leads ? 0 : json_array_size(ruling->reasons);
    JSON_EACH (reason, own.reasons)
        json_array_insert_new(ruling->reasons, position++,
                              label ? NOTICE("reason.of-case", FIELD("name", json_incref((json_t *)label)),
                                             FIELD("reason", json_incref(reason)))
                                    : json_incref(reason));
    ruling->verdict = own.verdict > ruling->verdict ? own.verdict : ruling->verdict;
    json_decref(own.reasons);
    return OBJECT(FIELD("kernel", single ? json_share(first, "kernel") : NULL),
                  FIELD("index", single ? json_share(first, "index") : NULL), FIELD("summed", (bool)!single),
                  FIELD("verdict", verdict_name(own.verdict)),
                  FIELD("figures", totals_compare(&before, &after)),
                  FIELD("findings", compare_findings(baseline, candidate)));
}

json_t *launches_compare(struct ruling *ruling, const json_t *baseline, const json_t *candidate,
                         const struct gate *gate)
{
    json_auto_t *before = by_identity(baseline);
    json_auto_t *after = by_identity(candidate);
    json_t *rows = json_array();
    const char *key;
    json_t *launch;

    if (!same_keys(before, after) || json_array_size(baseline) == 1) {
        JSON_PUSH(rows, compare_sums(ruling, baseline, candidate, gate, NULL));
        if (!same_keys(before, after))
            ruling_add(ruling, VERDICT_PASS,
                       NOTICE("reason.summed", FIELD("baseline", json_array_size(baseline)),
                              FIELD("candidate", json_array_size(candidate))));
        return rows;
    }
    json_object_foreach (after, key, launch) {
        json_auto_t *old_launch = json_pack("[O]", json_get(before, key));
        json_auto_t *new_launch = json_pack("[O]", launch);
        json_auto_t *label = NOTICE("word.launch", FIELD("kernel", json_share(launch, "kernel")),
                                    FIELD("index", json_share(launch, "index")));

        JSON_PUSH(rows, compare_sums(ruling, old_launch, new_launch, gate, label));
    }
    return rows;
}
