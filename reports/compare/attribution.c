#include "reports/compare/attribution.h"

#include "common/formats/wording.h"
#include "reports/compare/findings.h"
#include "reports/compare/launches.h"
#include "reports/compare/races.h"
#include "reports/compare/structure_differences.h"
#include "reports/compare/work_differences.h"
#include "reports/figures/simulated/places.h"

/* Each launch is read again, so only the first few are. */
enum { MOST_LAUNCHES = 4, CHANGES_IN_REASON = 3 };
/* Scaled costs are means. docs/predictions.md has the error that this covers, as a part of the span. */
enum { SCALING_ERROR_ONE_IN = 50 };

static const char *const kind_names[] = {"units", "balance", "wait", "barrier", "buffer", "work"};

static int64_t span_change(const json_t *launch)
{
    const json_t *span = json_array_get(json_get(launch, "figures"), 0);

    return json_get(launch, "predictions") && !json_get_bool(launch, "summed") ? json_get_int(span, "change")
                                                                               : 0;
}

bool attribution_is_wanted(const json_t *pair)
{
    JSON_EACH (launch, json_get(pair, "launches"))
        if (span_change(launch))
            return true;
    return false;
}

static int in_replay_order(const void *left, const void *right)
{
    const struct difference *a = left;
    const struct difference *b = right;
    int64_t saved[] = {a->cycles[SLOWER] - a->cycles[FASTER], b->cycles[SLOWER] - b->cycles[FASTER]};

    if (a->kind != b->kind)
        return ORDER(a->kind, b->kind);
    if (saved[0] != saved[1])
        return ORDER(saved[1], saved[0]);
    return a->pipe != b->pipe ? ORDER(a->pipe, b->pipe) : ORDER(a->sender, b->sender);
}

static json_t *describe_side(const struct difference *difference, int side)
{
    return OBJECT(
        FIELD("count", difference->counts[side]),
        FIELD("cycles", difference->kind == DIFFERENCE_WORK ? JSON(difference->cycles[side]) : NULL),
        FIELD("instructions", json_from_strings(&difference->names[side])));
}

static json_t *say_names(const struct strings *names)
{
    return names->count ? json_from_strings(names) : notice_new("change.unnamed", NULL);
}

static const char *work_code(const struct difference *difference, int before)
{
    if (!difference->counts[before] || !difference->counts[!before])
        return difference->counts[before] ? "change.work-removed" : "change.work-added";
    const struct strings *names = difference->names;
    return names[0].count && names[1].count && !same(names[0].items[0], names[1].items[0])
               ? "change.work-replaced"
               : "change.work";
}

static json_t *say_difference(const struct difference *difference, int before)
{
    static const char *const codes[] = {"change.units", "change.balance", "change.wait", "change.barrier",
                                        "change.buffer"};
    bool is_work = difference->kind == DIFFERENCE_WORK;
    bool unpaired = difference->kind == DIFFERENCE_WAIT && difference->sender == PIPE_COUNT;

    return NOTICE(is_work    ? work_code(difference, before)
                  : unpaired ? "change.unpaired-wait"
                             : codes[difference->kind],
                  FIELD("pipe", describe_pipe_or_none(difference->pipe)),
                  FIELD("sender", describe_pipe_or_none(difference->sender)),
                  FIELD("memory", difference->memory), FIELD("old", difference->counts[before]),
                  FIELD("new", difference->counts[!before]), FIELD("old_cycles", difference->cycles[before]),
                  FIELD("new_cycles", difference->cycles[!before]),
                  FIELD("old_names", say_names(&difference->names[before])),
                  FIELD("new_names", say_names(&difference->names[!before])));
}

/* `before` is the baseline's side. */
static json_t *describe(const struct difference *difference, int before)
{
    json_t *notice = say_difference(difference, before);

    JSON_SET(difference->place, "side", difference->place_side == before ? "baseline" : "candidate");
    return OBJECT(FIELD("kind", kind_names[difference->kind]),
                  FIELD("pipe", describe_pipe_or_none(difference->pipe)),
                  FIELD("waits_for", describe_pipe_or_none(difference->sender)),
                  FIELD("memory", difference->memory), FIELD("baseline", describe_side(difference, before)),
                  FIELD("candidate", describe_side(difference, !before)),
                  FIELD("place", json_incref(difference->place)), FIELD("inferred", difference->inferred),
                  FIELD("gain_cycles", json_null()),
                  FIELD("text", json_from_owned(wording_of(LANGUAGE_EN, notice))), FIELD("notice", notice));
}

static bool scales(const difference_list *differences)
{
    ARRAY_EACH (difference, *differences)
        if (difference->kind == DIFFERENCE_WORK || difference->kind == DIFFERENCE_UNITS)
            return true;
    return false;
}

/* `sign` turns what the slower side saves into the candidate's gain. */
static void replay(json_t *attribution, const difference_list *differences, const struct makeup *slower,
                   int sign)
{
    AUTO_SCENARIOS steps = {0};
    AUTO_FREE struct questions questions = {0};
    int64_t span = slower->analysis->span;
    struct forecast last = {span, span};

    ARRAY_EACH (difference, *differences) {
        struct scenario *step = ARRAY_PUSH(steps, scenario_new(slower->analysis));
        if (step > steps.items)
            scenario_merge(step, step - 1);
        scenario_merge(step, &difference->edit);
    }
    ARRAY_EACH (step, steps)
        ARRAY_PUSH(questions,
                   (struct question){step, step == &steps.items[steps.count - 1] ? DEPTH_RANGE : DEPTH_SPAN});
    predictor_answer(&slower->predictor, &questions);
    JSON_EACH (change, json_get(attribution, "changes")) {
        if (!scenario_is_empty(&differences->items[change_index].edit))
            JSON_SET(change, "gain_cycles", sign * (last.span - questions.items[change_index].answer.span));
        last = questions.items[change_index].answer;
    }
    int64_t margin = scales(differences) ? span / SCALING_ERROR_ONE_IN : 0;
    int64_t ends[] = {sign * (span - last.span - margin), sign * (span - last.hopeful_span + margin)};
    JSON_SET(attribution, "predicted_gain_cycles", sign * (span - last.span));
    JSON_SET(attribution, "low_cycles", min64(ends[0], ends[1]));
    JSON_SET(attribution, "high_cycles", max64(ends[0], ends[1]));
    JSON_SET(attribution, "unattributed_cycles",
             json_get_int(attribution, "gain_cycles") - sign * (span - last.span));
}

static json_t *attribute(const struct launch_analysis *baseline, const struct launch_analysis *candidate)
{
    int before = baseline->span >= candidate->span ? SLOWER : FASTER;
    struct makeup sides[2];
    AUTO_DIFFERENCES differences = {0};
    json_t *changes = json_array();

    makeup_init(&sides[before], baseline);
    makeup_init(&sides[!before], candidate);
    differences_in_structure(&differences, sides);
    differences_in_work(&differences, sides);
    ARRAY_SORT(differences, in_replay_order);
    ARRAY_EACH (difference, differences)
        JSON_PUSH(changes, describe(difference, before));
    json_t *attribution =
        OBJECT(FIELD("changes", changes), FIELD("gain_cycles", baseline->span - candidate->span),
               FIELD("replayed", before == SLOWER ? "baseline" : "candidate"),
               FIELD("not_predicted", predictor_objection(sides[SLOWER].analysis)),
               FIELD("predicted_gain_cycles", json_null()), FIELD("low_cycles", json_null()),
               FIELD("high_cycles", json_null()), FIELD("unattributed_cycles", json_null()));
    if (differences.count && !json_get(attribution, "not_predicted"))
        replay(attribution, &differences, &sides[SLOWER], before == SLOWER ? 1 : -1);
    makeup_free(&sides[SLOWER]);
    makeup_free(&sides[FASTER]);
    return attribution;
}

/* Leaves `loaded` empty if the trace lacks that launch. */
static int load_named(struct loaded_launch *loaded, const struct trace *trace, const char *kernel,
                      int64_t index, struct error *error)
{
    for (size_t i = 0; i < trace_launch_count(trace); i++) {
        const struct launch_files *files = trace->chosen.items[i];
        if (trace_launch_count(trace) == 1 || (same(files->kernel, kernel) && files->index == index))
            return trace_load(loaded, trace, i, error);
    }
    return 0;
}

static int attribute_launch(json_t *launch, const struct trace *baseline, const struct trace *candidate,
                            struct error *error)
{
    AUTO_LOADED_LAUNCH before = {0};
    AUTO_LOADED_LAUNCH after = {0};

    if (load_named(&before, baseline, json_get_text(launch, "baseline_kernel"),
                   json_get_int(launch, "baseline_index"), error) < 0 ||
        load_named(&after, candidate, json_get_text(launch, "kernel"), json_get_int(launch, "index"), error) <
            0)
        return -1;
    if (!before.analysis.span || !after.analysis.span || before.analysis.scoped)
        return 0;
    JSON_SET(launch, "attribution", attribute(&before.analysis, &after.analysis));
    findings_credit(json_get(launch, "predictions"), json_get(json_get(launch, "attribution"), "changes"));
    return 0;
}

static int64_t size_of(const json_t *change)
{
    return llabs(json_get_int(change, "gain_cycles"));
}

static json_t *say_share(const json_t *change)
{
    json_t *location = json_share(json_get(change, "place"), "location");
    json_t *what = json_share(change, "notice");

    return NOTICE(
        json_get_int(change, "gain_cycles") > 0 ? "change.saves" : "change.costs",
        FIELD("cycles", size_of(change)),
        FIELD("change",
              location ? NOTICE("change.at", FIELD("change", what), FIELD("location", location)) : what));
}

/* The changes that moved the span most. NULL if none did. */
static json_t *say_main_changes(const json_t *attribution)
{
    json_auto_t *left = json_copy(json_get(attribution, "changes"));
    json_t *said = NULL;

    for (int count = 0; count < CHANGES_IN_REASON; count++) {
        size_t most = 0;
        JSON_EACH (change, left)
            most = size_of(change) > size_of(json_array_get(left, most)) ? change_index : most;
        if (!size_of(json_array_get(left, most)))
            break;
        json_t *share = say_share(json_array_get(left, most));
        said = said ? NOTICE("change.list", FIELD("first", said), FIELD("next", share)) : share;
        json_array_remove(left, most);
    }
    return said;
}

json_t *attribution_say_range(const json_t *attribution)
{
    if (json_get_int(attribution, "low_cycles") >= json_get_int(attribution, "high_cycles"))
        return JSON("");
    return NOTICE("change.range", FIELD("low", json_share(attribution, "low_cycles")),
                  FIELD("high", json_share(attribution, "high_cycles")));
}

static void add_reason(json_t *pair, const json_t *launch)
{
    const json_t *attribution = json_get(launch, "attribution");
    json_t *changes = say_main_changes(attribution);
    int64_t gain = json_get_int(attribution, "gain_cycles");

    if (!changes)
        return;
    json_t *reason =
        NOTICE(gain < 0 ? "reason.loss-split" : "reason.gain-predicted", FIELD("real", (int64_t)llabs(gain)),
               FIELD("predicted", (gain < 0 ? -1 : 1) * json_get_int(attribution, "predicted_gain_cycles")),
               FIELD("range", attribution_say_range(attribution)), FIELD("changes", changes));
    if (json_array_size(json_get(pair, "launches")) > 1)
        reason = NOTICE("reason.of-case",
                        FIELD("name", NOTICE("word.launch", FIELD("kernel", json_share(launch, "kernel")),
                                             FIELD("index", json_share(launch, "index")))),
                        FIELD("reason", reason));
    JSON_PUSH(json_get(pair, "notices"), reason);
}

int attribution_add(json_t *pair, const struct trace *baseline, const struct trace *candidate,
                    struct error *error)
{
    json_t *launches = json_get(pair, "launches");
    AUTO_FREE size_t *order = launches_worst_first(launches);

    for (size_t i = 0; i < json_array_size(launches) && i < MOST_LAUNCHES; i++) {
        json_t *launch = json_array_get(launches, order[i]);
        if (span_change(launch) && attribute_launch(launch, baseline, candidate, error) < 0)
            return -1;
        /* Now, since the next launch may be unreadable. */
        races_withhold_credit(json_get(pair, "new_races"), launches);
    }
    add_reason(pair, json_array_get(launches, order[0]));
    return 0;
}

void attribution_excuse(json_t *pair, const struct error *error)
{
    JSON_EACH (launch, json_get(pair, "launches"))
        if (span_change(launch) && !json_get(launch, "attribution"))
            JSON_SET(launch, "not_attributed", NOTICE("change.unknown", FIELD("cause", error->message)));
}
