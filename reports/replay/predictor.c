#include "reports/replay/predictor.h"

#include "common/base/parallel.h"
#include "common/formats/wording.h"
#include "reports/timeline/graph_build.h"
#include "reports/timeline/groups.h"

json_t *predictor_objection(const struct launch_analysis *analysis)
{
    const struct launch *launch = analysis->launch;

    if (!analysis->span)
        return notice_new("replay.no-timeline", NULL);
    if (analysis->partial || launch->times_unsound)
        return notice_new("replay.partial", NULL);
    if (analysis->scoped)
        return notice_new("replay.scoped", NULL);
    if (launch->has_waits && !launch->waits_recorded)
        return notice_new("replay.no-waits", NULL);
    if (2 * analysis->path.cycles[PIPE_COUNT] > analysis->span)
        return NOTICE("replay.unexplained",
                      FIELD("share", json_from_ratio(analysis->path.cycles[PIPE_COUNT], analysis->span)));
    return NULL;
}

static bool leads(const struct predictor *predictor, uint32_t track)
{
    ARRAY_EACH (leader, predictor->leaders)
        if ((*leader)->bases[track] != NO_INDEX)
            return true;
    return false;
}

bool predictor_follow(struct predictor *predictor, uint32_t track)
{
    if (leads(predictor, track))
        return false;
    struct graph *graph = xcalloc(1, sizeof(*graph));
    graph_build(graph, &predictor->analysis->timeline, predictor->analysis->groups, track);
    ARRAY_PUSH(predictor->leaders, graph);
    return true;
}

void predictor_init(struct predictor *predictor, const struct launch_analysis *analysis)
{
    const struct timeline *timeline = &analysis->timeline;

    *predictor = (struct predictor){analysis};
    ARRAY_PUSH(predictor->leaders, &analysis->graph);
    for (enum unit_kind kind = 0; kind <= UNIT_MIXED; kind++) {
        const struct track *last = last_of_kind(timeline, kind);
        if (last)
            predictor_follow(predictor, (uint32_t)(last - timeline->tracks));
    }
}

void predictor_free(struct predictor *predictor)
{
    for (size_t i = 1; i < predictor->leaders.count; i++) {
        graph_free((struct graph *)predictor->leaders.items[i]);
        free((struct graph *)predictor->leaders.items[i]);
    }
    free(predictor->leaders.items);
    *predictor = (struct predictor){0};
}

/* Work that was issued while its pipe was busy has that overlap in its cost. */
static int64_t least_cost(const struct node *node)
{
    return max64(0, node->cost + min64(0, node->ahead_latency));
}

static void find_floor(struct forecast *forecast, const struct graph *graph,
                       const struct variation *variation)
{
    ARRAY_EACH (track, graph->tracks) {
        double costs[PIPE_COUNT] = {0};

        for (uint32_t number = graph->bases[*track]; number < track_limit(graph, *track); number++) {
            const struct node *node = &graph->nodes[number];
            if (site_is_work(node_site(graph, number)) && !(variation->removed && variation->removed[number]))
                costs[node->pipe] +=
                    (double)least_cost(node) * (variation->factors ? variation->factors[node->site] : 1);
        }
        for (enum pipe pipe = 0; pipe < PIPE_COUNT; pipe++) {
            if ((int64_t)costs[pipe] > forecast->floor) {
                forecast->floor = (int64_t)costs[pipe];
                forecast->floor_pipe = pipe;
            }
        }
    }
}

static enum pipe limit_of(const struct schedule *schedule)
{
    AUTO(path_free) struct path path = {0};
    enum pipe most = 0;

    path_of_schedule(&path, schedule);
    for (enum pipe pipe = 0; pipe <= PIPE_COUNT; pipe++)
        most = path.cycles[pipe] > path.cycles[most] ? pipe : most;
    return most;
}

static bool has_unproven(const struct graph *graph)
{
    ARRAY_EACH (stage, graph->stages)
        if (stage->unproven)
            return true;
    return false;
}

/* The path is followed only where the group ends after `rival`. */
static struct forecast replay(const struct graph *graph, const struct question *question, int64_t rival,
                              struct schedule *schedule)
{
    AUTO_VARIATION variation = scenario_apply(question->scenario, graph, false);

    schedule_run(schedule, graph, &variation);
    int64_t span = schedule->end - graph->origin;
    struct forecast forecast = {span, span, .track = graph->tracks.items[0], .limit = PIPE_COUNT};
    if (question->depth == DEPTH_SPAN)
        return forecast;
    if (question->depth == DEPTH_WHOLE)
        find_floor(&forecast, graph, &variation);
    if (span > rival)
        forecast.limit = limit_of(schedule);
    if (has_unproven(graph) || question->scenario->hoped_factors) {
        AUTO_VARIATION hopeful = scenario_apply(question->scenario, graph, true);
        schedule_run(schedule, graph, &hopeful);
        forecast.hopeful_span = schedule->end - graph->origin;
    }
    return forecast;
}

static void combine(struct forecast *all, const struct forecast *one)
{
    if (one->span > all->span) {
        all->span = one->span;
        all->track = one->track;
        all->limit = one->limit;
    }
    if (one->floor > all->floor) {
        all->floor = one->floor;
        all->floor_pipe = one->floor_pipe;
    }
    all->hopeful_span = max64(all->hopeful_span, one->hopeful_span);
}

struct inquiry {
    const struct predictor *predictor;
    struct questions *questions;
    ARRAY(uint32_t) others;   /* the first tracks of the groups that do not lead */
    struct forecast *answers; /* by other group, then by question */
};

static void ask_leaders(void *context, size_t index)
{
    const struct inquiry *inquiry = context;
    struct question *question = &inquiry->questions->items[index];
    AUTO_SCHEDULE schedule = {0};

    question->answer = (struct forecast){.limit = PIPE_COUNT};
    ARRAY_EACH (leader, inquiry->predictor->leaders) {
        struct forecast one = replay(*leader, question, question->answer.span, &schedule);
        combine(&question->answer, &one);
    }
}

void predictor_estimate(const struct predictor *predictor, struct questions *questions)
{
    size_t size = 0;

    ARRAY_EACH (leader, predictor->leaders)
        size += (*leader)->count * questions->count;
    parallel_for_large(size, questions->count, ask_leaders, &(struct inquiry){predictor, questions});
}

static int64_t recorded_span(const struct launch_analysis *analysis, uint32_t group)
{
    int64_t end = 0;

    for (uint32_t i = group; i < analysis->timeline.count; i++)
        if (analysis->groups[i] == group)
            end = max64(end, analysis->timeline.tracks[i].window.end);
    return end - analysis->timeline.window.start;
}

/* A group that already ends before the leaders' forecast cannot change it, unless the scenario slows it. */
static void ask_other(void *context, size_t index)
{
    const struct inquiry *inquiry = context;
    const struct launch_analysis *analysis = inquiry->predictor->analysis;
    int64_t span = recorded_span(analysis, inquiry->others.items[index]);
    struct forecast *answer = &inquiry->answers[index * inquiry->questions->count];
    AUTO_SCHEDULE schedule = {0};
    AUTO_GRAPH graph = {0};

    ARRAY_EACH (question, *inquiry->questions) {
        const struct forecast *known = &question->answer;
        int64_t least = question->depth == DEPTH_WHOLE ? known->floor : known->hopeful_span;

        if (span > least || scenario_slows(question->scenario)) {
            if (!graph.nodes)
                graph_build(&graph, &analysis->timeline, analysis->groups, inquiry->others.items[index]);
            *answer = replay(&graph, question, known->span, &schedule);
        }
        answer++;
    }
}

void predictor_answer(const struct predictor *predictor, struct questions *questions)
{
    const struct launch_analysis *analysis = predictor->analysis;
    struct inquiry inquiry = {predictor, questions};
    size_t size = 0;

    predictor_estimate(predictor, questions);
    for (uint32_t i = 0; i < analysis->timeline.count; i++) {
        if (analysis->groups[i] == i && !leads(predictor, i))
            ARRAY_PUSH(inquiry.others, i);
        size += analysis->timeline.tracks[i].unit->instructions.count * questions->count;
    }
    inquiry.answers = xcalloc(inquiry.others.count * questions->count, sizeof(*inquiry.answers));
    parallel_for_large(size, inquiry.others.count, ask_other, &inquiry);
    for (size_t i = 0; i < inquiry.others.count * questions->count; i++)
        combine(&questions->items[i % questions->count].answer, &inquiry.answers[i]);
    free(inquiry.others.items);
    free(inquiry.answers);
}
