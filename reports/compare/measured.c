#include "reports/compare/measured.h"

#include "common/wording.h"
#include "reports/compare/findings.h"
#include "reports/compare/gate.h"
#include "reports/compare/launches.h"
#include "reports/compare/spread.h"

#include <math.h>

static void add_figure(json_t *figures, const char *figure, const char *name, const json_t *before,
                       const json_t *after)
{
    double change = before && after ? json_number_value(after) - json_number_value(before) : NAN;

    if (before || after)
        JSON_PUSH(figures, OBJECT(FIELD("figure", figure), FIELD("pipe", name),
                                  FIELD("baseline", json_incref((json_t *)before)),
                                  FIELD("candidate", json_incref((json_t *)after)), FIELD("change", change),
                                  FIELD("ratio", change / json_number_value(before))));
}

static void judge_time(struct ruling *ruling, json_t *what, const json_t *before_samples,
                       const json_t *after_samples, double fraction)
{
    struct spread before = spread_of(before_samples, NULL);
    struct spread after = spread_of(after_samples, NULL);
    double change = after.median - before.median;
    double range = fmax(before.range, after.range);
    bool hidden = spread_hides(change, range, fraction * before.median);
    bool slower = gate_exceeded(change, fraction, before.median);

    ruling_add(ruling,
               hidden   ? VERDICT_INCONCLUSIVE
               : slower ? VERDICT_REGRESSION
                        : VERDICT_PASS,
               NOTICE(hidden   ? "reason.time-within-spread"
                      : slower ? "reason.time-grew"
                               : "reason.time-holds",
                      FIELD("what", what), FIELD("baseline", before.median), FIELD("candidate", after.median),
                      FIELD("ratio", change / before.median), FIELD("limit", fraction),
                      FIELD("spread", range)));
}

static void add_details(json_t *figures, const json_t *before, const json_t *after)
{
    const char *kind;
    const char *pipe;
    json_t *totals;
    json_t *ratio;

    add_figure(figures, "idle_us", NULL, json_get(before, "idle_us"), json_get(after, "idle_us"));
    add_figure(figures, "imbalance", NULL, json_get(before, "imbalance"), json_get(after, "imbalance"));
    add_figure(figures, "bytes", NULL, json_get(json_get(before, "time"), "global_bytes"),
               json_get(json_get(after, "time"), "global_bytes"));
    json_object_foreach (json_get(after, "kinds"), kind, totals) {
        json_object_foreach (json_get_bool(totals, "judged") ? json_get(totals, "pipe_ratios") : NULL, pipe,
                             ratio) {
            AUTO_FREE char *name = xasprintf("%s (%s)", pipe, kind);
            add_figure(figures, "pipe_ratio", name,
                       json_get(json_get(json_get(json_get(before, "kinds"), kind), "pipe_ratios"), pipe),
                       ratio);
        }
    }
    JSON_EACH (row, json_get(json_get(after, "tasks"), "operators")) {
        const json_t *twin = NULL;
        JSON_EACH (old, json_get(json_get(before, "tasks"), "operators"))
            twin = json_same(json_get(old, "name"), json_get(row, "name")) ? old : twin;
        add_figure(figures, "operator_us", json_get_text(row, "name"), json_get(twin, "total_us"),
                   json_get(row, "total_us"));
    }
}

/* `before` and `after` are two launches, or the two analyses for their sums. */
static json_t *compare_one(struct ruling *ruling, const struct pair *pair, const json_t *before,
                           const json_t *after)
{
    bool summed = after == pair->candidate;
    json_auto_t *old_launches = summed ? json_share(before, "launches") : json_pack("[O]", before);
    json_auto_t *new_launches = summed ? json_share(after, "launches") : json_pack("[O]", after);
    json_t *figures = json_array();

    judge_time(ruling,
               json_get(after, "kernel")
                   ? notice_new("word.time-of", OBJECT(FIELD("kernel", json_share(after, "kernel"))))
                   : notice_new("word.kernel-time", NULL),
               json_get(before, "samples_us"), json_get(after, "samples_us"),
               json_get_number(pair->gate, "duration"));
    add_figure(figures, "duration_us", NULL, json_get(before, "duration_us"), json_get(after, "duration_us"));
    if (json_array_size(old_launches) == 1 && json_array_size(new_launches) == 1)
        add_details(figures, json_array_get(old_launches, 0), json_array_get(new_launches, 0));
    return OBJECT(FIELD("kernel", json_share(after, "kernel")), FIELD("index", json_share(after, "index")),
                  FIELD("summed", summed), FIELD("figures", figures),
                  FIELD("findings", findings_compare(old_launches, new_launches)));
}

json_t *measured_compare(struct ruling *ruling, const struct pair *pair)
{
    json_auto_t *partners =
        json_get(json_array_get(json_get(pair->candidate, "launches"), 0), "kernel")
            ? launches_pair(json_get(pair->baseline, "launches"), json_get(pair->candidate, "launches"))
            : NULL;
    const json_t *idle_limit = json_get(pair->gate, "stream_idle");
    json_t *rows = json_array();

    JSON_EACH (two, partners)
        JSON_PUSH(rows, compare_one(ruling, pair, json_array_get(two, 0), json_array_get(two, 1)));
    if (!partners)
        JSON_PUSH(rows, compare_one(ruling, pair, pair->baseline, pair->candidate));
    if (idle_limit && json_array_size(json_get(pair->candidate, "idle_samples_us")))
        judge_time(ruling, notice_new("word.stream-idle", NULL), json_get(pair->baseline, "idle_samples_us"),
                   json_get(pair->candidate, "idle_samples_us"), json_number_value(idle_limit));
    if (json_array_size(json_get(pair->baseline, "samples_us")) < 2 ||
        json_array_size(json_get(pair->candidate, "samples_us")) < 2)
        ruling_add(ruling, VERDICT_PASS, notice_new("reason.single-capture", NULL));
    return rows;
}
