#include "reports/advice/gains.h"

#include "reports/figures/simulated/places.h"
#include "reports/result/finding.h"

#include <assert.h>

/* So many rows of the critical path are halved, if each has this part of the span. */
enum { HOT_ROWS = 8, HOT_ONE_IN = 50 };

void drafts_free(struct drafts *drafts)
{
    ARRAY_EACH (draft, *drafts) {
        json_decref(draft->finding.values);
        json_decref(draft->finding.units);
        scenario_free(&draft->finding.edit);
    }
    free(drafts->items);
}

char *draft_text_code(const struct draft *draft, const char *part)
{
    json_auto_t *finding = OBJECT(FIELD("rule", draft->rule->name), FIELD("variant", draft->finding.variant));

    return finding_text_code(finding, part);
}

json_t *gain_describe(const struct draft *draft, int64_t least)
{
    if (!draft->replayed || draft->finding.bounds || draft->gain < least)
        return NULL;
    return OBJECT(FIELD("cycles", draft->gain),
                  FIELD("share_of_span", json_from_ratio(draft->gain, draft->gain + draft->forecast.span)),
                  FIELD("low_cycles", draft->gain),
                  FIELD("high_cycles", draft->gain + draft->forecast.span - draft->forecast.hopeful_span),
                  FIELD("edit", scenario_describe(&draft->finding.edit)),
                  FIELD("next_limit", describe_pipe_or_none(draft->forecast.limit)));
}

/* The rows of the path's source lines, or without those of its instructions. */
static json_t *hot_rows(const json_t *launch, const char **key)
{
    const json_t *path = json_get(launch, "critical_path");
    json_t *lines = json_get(path, "by_line");
    json_t *instructions = json_get(path, "by_instruction");

    *key = json_array_size(lines)                            ? "location"
           : json_get(json_array_get(instructions, 0), "pc") ? "pc"
                                                             : "instruction";
    return json_array_size(lines) ? lines : instructions;
}

static scenario_list halve_hot_rows(const json_t *launch, const struct launch_analysis *analysis)
{
    scenario_list halved = {0};
    const char *key;

    JSON_EACH (row, hot_rows(launch, &key)) {
        if (row_index == HOT_ROWS || json_get_int(row, "cycles") * HOT_ONE_IN < analysis->span ||
            !json_get_text(row, key))
            break;
        scenario_scale(ARRAY_PUSH(halved, scenario_new(analysis)), json_get_text(row, key), 0.5);
    }
    return halved;
}

typedef ARRAY(struct draft *) draft_choice;

/* `added` has the bytes that the plan's earlier buffers take, by space. */
static json_t *say_fix(const struct draft *draft, int64_t *added)
{
    const struct demand *demand = &draft->finding.demand;
    AUTO_FREE char *code = draft_text_code(draft, "fix");
    json_t *fix = notice_new(code, json_copy(draft->finding.values));

    added[demand->space] += demand->bytes;
    if (added[demand->space] <= demand->free || !demand->bytes)
        return fix;
    return NOTICE(demand->bytes > demand->free ? "buffer.needs-room" : "buffer.needs-room-together",
                  FIELD("fix", fix));
}

static json_t *describe_step(const struct plan_step *step, const draft_choice *offered, int64_t gain,
                             int64_t *added)
{
    AUTO_SCENARIO own = scenario_new(step->so_far.analysis);
    json_t *actions = json_array();

    assert(offered->items);
    for (size_t i = 0; i < step->count; i++) {
        const struct draft *draft = offered->items[step->chosen[i]];

        scenario_merge(&own, &draft->finding.edit);
        JSON_PUSH(actions, OBJECT(FIELD("rule", draft->rule->name), FIELD("fix", say_fix(draft, added))));
    }
    return OBJECT(FIELD("edit", scenario_describe(&own)), FIELD("actions", actions),
                  FIELD("gain_cycles", gain), FIELD("span_cycles", step->forecast.span),
                  FIELD("low_span_cycles", step->forecast.hopeful_span),
                  FIELD("next_limit", describe_pipe_or_none(step->forecast.limit)));
}

static json_t *describe_plan(const struct tuning_plan *plan, const draft_choice *offered, int64_t span)
{
    json_t *steps = json_array();
    int64_t added[SPACE_COUNT] = {0};

    ARRAY_EACH (step, plan->steps) {
        JSON_PUSH(steps, describe_step(step, offered, span - step->forecast.span, added));
        for (size_t i = 0; i < step->count; i++) {
            struct draft *draft = offered->items[step->chosen[i]];
            draft->step_gain = draft->step ? draft->step_gain : span - step->forecast.span;
            draft->step = draft->step ? draft->step : json_array_size(steps);
        }
        span = step->forecast.span;
    }
    return OBJECT(FIELD("steps", steps), FIELD("span_cycles", span), FIELD("floor_cycles", plan->last.floor),
                  FIELD("floor_pipe", pipe_name(plan->last.floor_pipe)));
}

static void take_answer(struct draft *draft, const struct question *question, int64_t span)
{
    draft->replayed = true;
    draft->forecast = question->answer;
    draft->gain = span - question->answer.span;
}

/* Most edits gain too little even on the leaders, and need no replay of the other units. */
static struct questions sift(draft_choice *asked, struct drafts *drafts, const struct predictor *predictor,
                             int64_t least)
{
    AUTO_FREE struct questions rough = {0};
    AUTO_FREE draft_choice edited = {0};
    struct questions kept = {0};

    ARRAY_EACH (draft, *drafts) {
        if (!scenario_is_empty(&draft->finding.edit)) {
            ARRAY_PUSH(edited, draft);
            ARRAY_PUSH(rough, (struct question){&draft->finding.edit, DEPTH_SPAN});
        }
    }
    predictor_estimate(predictor, &rough);
    for (size_t i = 0; i < edited.count && i < rough.count; i++) {
        const struct question *question = &rough.items[i];
        struct draft *draft = edited.items[i];

        take_answer(draft, question, predictor->analysis->span);
        if (draft->gain >= least || draft->finding.bounds) {
            ARRAY_PUSH(*asked, draft);
            ARRAY_PUSH(kept, (struct question){question->scenario, DEPTH_RANGE});
        }
    }
    return kept;
}

void gains_predict(json_t *launch, struct drafts *drafts, struct predictor *predictor, int64_t least)
{
    int64_t span = predictor->analysis->span;
    AUTO_SCENARIOS halved = halve_hot_rows(launch, predictor->analysis);
    AUTO_FREE draft_choice asked = {0};
    AUTO_FREE struct questions questions = sift(&asked, drafts, predictor, least);
    AUTO_FREE draft_choice offered = {0};
    AUTO_FREE struct candidates candidates = {0};
    AUTO(tuning_plan_free) struct tuning_plan plan = {0};
    const char *key;

    ARRAY_EACH (scenario, halved)
        ARRAY_PUSH(questions, (struct question){scenario, DEPTH_SPAN});
    ARRAY_EACH (draft, *drafts) {
        if (draft->replayed && !draft->finding.bounds) {
            ARRAY_PUSH(offered, draft);
            ARRAY_PUSH(candidates, (struct candidate){&draft->finding.edit, draft->finding.repeats});
        }
    }
    tuning_plan_make(&plan, predictor, &candidates, least, &questions);
    ARRAY_EACH (question, questions) {
        size_t number = (size_t)(question - questions.items);
        if (number < asked.count)
            take_answer(asked.items[number], question, span);
        else
            JSON_SET(json_array_get(hot_rows(launch, &key), number - asked.count), "gain_if_halved_cycles",
                     span - question->answer.span);
    }
    JSON_SET(launch, "plan", describe_plan(&plan, &offered, span));
}
