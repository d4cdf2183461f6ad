#include "ctl/ranking.h"

#include "common/markup.h"
#include "ctl/job_view.h"
#include "ctl/output.h"
#include "reports/compare/spread.h"

static const char *time_key(const json_t *run)
{
    return json_get(run, "duration_us") ? "duration_us" : "span_cycles";
}

/* The repeats of one side of a pair. Empty unless all of them worked. */
static json_t *sound_repeats(const json_t *job, const json_t *pair, const char *role, const char **outcome)
{
    json_t *repeats = json_array();

    *outcome = "ok";
    JSON_EACH (run, json_get(job, "runs")) {
        if (!json_same(json_get(run, "pair"), pair) || !same(json_get_text(run, "role"), role) ||
            json_get_bool(run, "reference"))
            continue;
        json_array_append(repeats, run);
        if (!same(json_get_text(run, "outcome"), "ok"))
            *outcome = json_get_text(run, json_get(run, "outcome") ? "outcome" : "state");
    }
    if (!same(*outcome, "ok"))
        json_array_clear(repeats);
    return repeats;
}

static json_t *median_of(const json_t *repeats, const char *key)
{
    struct spread spread = spread_of(repeats, key);

    return !spread.count ? NULL : ends_with(key, "_us") ? JSON(spread.median) : JSON((int64_t)spread.median);
}

static json_t *row_of(const json_t *job, const json_t *run)
{
    const char *outcome;
    json_auto_t *before = sound_repeats(job, json_get(run, "pair"), "baseline", &outcome);
    json_auto_t *after = sound_repeats(job, json_get(run, "pair"), "candidate", &outcome);
    struct spread old = spread_of(before, time_key(run));
    struct spread now = spread_of(after, time_key(run));

    return OBJECT(FIELD("rank", json_null()), FIELD("case", json_share(run, "case")),
                  FIELD("soc", json_share(run, "soc")), FIELD("shape", json_share(run, "shape")),
                  FIELD("params", json_share(run, "params")), FIELD("outcome", outcome),
                  FIELD("span_cycles", median_of(after, "span_cycles")),
                  FIELD("bubble_cycles", median_of(after, "bubble_cycles")),
                  FIELD("duration_us", median_of(after, "duration_us")), FIELD("over_best", json_null()),
                  FIELD("over_baseline", old.count && now.count ? JSON(now.median / old.median - 1) : NULL),
                  FIELD("repeats", now.count), FIELD("spread", now.count > 1 ? JSON(now.range) : NULL));
}

static bool compete(const json_t *a, const json_t *b)
{
    return json_same(json_get(a, "case"), json_get(b, "case")) &&
           json_same(json_get(a, "soc"), json_get(b, "soc")) &&
           json_same(json_get(a, "shape"), json_get(b, "shape"));
}

/* Equal times share a rank. */
static void place(json_t *row, const json_t *rows)
{
    double own = json_get_number(row, time_key(row));
    double best = own;
    int64_t rank = 1;

    JSON_EACH (rival, (json_t *)rows) {
        double time = json_get_number(rival, time_key(rival));
        if (compete(row, rival) && time > 0 && time < own) {
            rank++;
            best = time < best ? time : best;
        }
    }
    if (own > 0) {
        JSON_SET(row, "rank", rank);
        JSON_SET(row, "over_best", own / best - 1);
    }
}

static void insert_in_order(json_t *ordered, json_t *row)
{
    size_t at = json_array_size(ordered);

    for (size_t i = 0; i < json_array_size(ordered); i++) {
        const json_t *rival = json_array_get(ordered, i);
        if (compete(row, rival) && json_get(row, "rank") &&
            (!json_get(rival, "rank") || json_get_int(row, "rank") < json_get_int(rival, "rank"))) {
            at = i;
            break;
        }
    }
    json_array_insert(ordered, at, row);
}

json_t *ranking_of(const json_t *job)
{
    json_auto_t *seen = json_object();
    json_auto_t *rows = json_array();
    json_t *ordered = json_array();

    JSON_EACH (run, same(json_get_text(job, "kind"), "bisect") ? NULL : json_get(job, "runs")) {
        if (same(json_get_text(run, "role"), "candidate") && !json_get(seen, json_get_text(run, "pair"))) {
            JSON_SET(seen, json_get_text(run, "pair"), json_true());
            JSON_PUSH(rows, row_of(job, run));
        }
    }
    JSON_EACH (row, rows) {
        place(row, rows);
        insert_in_order(ordered, row);
    }
    return ordered;
}

bool ranking_has_contest(const json_t *ranking)
{
    for (size_t i = 1; i < json_array_size(ranking); i++)
        if (compete(json_array_get(ranking, i - 1), json_array_get(ranking, i)))
            return true;
    return false;
}

static json_t *parameters_cell(const json_t *row)
{
    struct text out = {0};
    const char *name;
    json_t *value;

    json_object_foreach (json_get(row, "params"), name, value)
        text_addf(&out, "%s%s=%s", out.length ? " " : "", name, json_string_value(value));
    return out.length ? json_from_owned(text_take(&out)) : NULL;
}

static json_t *change_cell(const json_t *row, const char *key)
{
    return json_get(row, key) ? json_from_owned(xasprintf("%+.1f%%", 100 * json_get_number(row, key))) : NULL;
}

void ranking_print(const json_t *ranking)
{
    json_auto_t *rows = json_array();

    add_row(rows, CELLS(JSON("RANK"), JSON("CASE"), JSON("SOC"), JSON("SHAPE"), JSON("PARAMS"), JSON("SPAN"),
                        JSON("BUBBLE"), JSON("TO BEST"), JSON("TO BASELINE"), JSON("SPREAD")));
    JSON_EACH (row, (json_t *)ranking)
        add_row(rows,
                CELLS(json_share(row, json_get(row, "rank") ? "rank" : "outcome"), json_share(row, "case"),
                      json_share(row, "soc"), json_share(row, "shape"), parameters_cell(row), time_cell(row),
                      json_share(row, "bubble_cycles"), change_cell(row, "over_best"),
                      change_cell(row, "over_baseline"), json_share(row, "spread")));
    print_table(rows);
}

char *ranking_csv(const json_t *ranking)
{
    json_auto_t *flat = json_deep_copy(ranking);

    JSON_EACH (row, flat)
        JSON_SET(row, "params", parameters_cell(row));
    return markup_csv(flat, "rank case soc shape params outcome span_cycles bubble_cycles duration_us "
                            "over_best over_baseline repeats spread");
}
