#include "reports/figures/simulated/pipes.h"

enum { IDLE_PERCENT = 10 };

struct pipe_figures pipe_figures_of(const struct timeline *timeline, const struct track *track,
                                    enum pipe pipe)
{
    const struct cycle_set *busy = &track->busy[pipe];
    struct pipe_figures figures = {.busy = cycle_set_length(busy), .wait = -1};

    if (timeline->launch->waits_recorded)
        figures.wait = track->waited[pipe];
    if (!busy->count)
        return figures;
    for (size_t i = 1; i < busy->count; i++) {
        int64_t gap = busy->items[i].start - busy->items[i - 1].end;
        figures.gap += gap;
        figures.max_gap = max64(figures.max_gap, gap);
    }
    figures.head = busy->items[0].start - track->window.start;
    figures.tail = track->window.end - busy->items[busy->count - 1].end;
    return figures;
}

static json_t *describe_pipe(struct pipe_figures figures)
{
    if (!figures.busy)
        figures.gap = figures.max_gap = figures.head = figures.tail = -1;
    return OBJECT(FIELD("busy_cycles", figures.busy), FIELD("gap_cycles", json_from_count(figures.gap)),
                  FIELD("max_gap_cycles", json_from_count(figures.max_gap)),
                  FIELD("head_cycles", json_from_count(figures.head)),
                  FIELD("tail_cycles", json_from_count(figures.tail)),
                  FIELD("wait_cycles", json_from_count(figures.wait)));
}

void figures_describe(json_t *out, const struct timeline *timeline)
{
    json_t *units = json_object();
    int64_t most = 0;

    JSON_SET(out, "span_cycles",
             timeline_next(timeline, NULL) ? JSON(interval_length(timeline->window)) : NULL);
    JSON_SET(out, "busiest", json_null());
    JSON_SET(out, "bubble_cycles", json_null());
    TRACK_EACH (track, timeline) {
        json_t *pipes = json_object();

        for (enum pipe pipe = 0; pipe < PIPE_COUNT; pipe++) {
            struct pipe_figures figures = pipe_figures_of(timeline, track, pipe);

            if (figures.busy || figures.wait > 0)
                JSON_SET(pipes, pipe_name(pipe), describe_pipe(figures));
            if (figures.busy <= most)
                continue;
            most = figures.busy;
            JSON_SET(out, "busiest",
                     OBJECT(FIELD("unit", track->unit->name), FIELD("pipe", pipe_name(pipe))));
            JSON_SET(out, "bubble_cycles", figures.gap);
        }
        JSON_SET(units, track->unit->name,
                 OBJECT(FIELD("span_cycles", interval_length(track->window)), FIELD("pipes", pipes)));
    }
    JSON_SET(out, "units", units);
}

struct overlap load_compute_overlap(const struct track *track)
{
    enum pipe compute = track_compute_pipe(track);
    const struct cycle_set *loading = &track->busy[PIPE_MTE2];

    return (struct overlap){compute, cycle_set_overlap(loading, &track->busy[compute]),
                            min64(cycle_set_length(loading), cycle_set_length(&track->busy[compute]))};
}

static json_t *describe_overlap(const struct track *track, enum pipe a, enum pipe b)
{
    int64_t busy_a = cycle_set_length(&track->busy[a]);
    int64_t busy_b = cycle_set_length(&track->busy[b]);

    if (!busy_a || !busy_b)
        return NULL;
    int64_t cycles = cycle_set_overlap(&track->busy[a], &track->busy[b]);
    json_t *pipes = json_array();
    JSON_PUSH(pipes, pipe_name(a));
    JSON_PUSH(pipes, pipe_name(b));
    return OBJECT(FIELD("pipes", pipes), FIELD("cycles", cycles),
                  FIELD("ratio", json_from_ratio(cycles, min64(busy_a, busy_b))),
                  FIELD("denominator", pipe_name(busy_a <= busy_b ? a : b)),
                  FIELD("denominator_cycles", min64(busy_a, busy_b)));
}

static void add_to(json_t *object, const char *key, int64_t amount)
{
    JSON_SET(object, key, json_get_int(object, key) + amount);
}

static json_t *describe_marks(const struct timeline *timeline, const struct track *track)
{
    json_t *marks = json_object();

    ARRAY_EACH (mark, track->unit->marks) {
        const char *name = site_of(timeline->launch, mark)->name;
        struct interval part;

        if (!track_clip(track, mark, &part))
            continue;
        if (!json_get(marks, name))
            JSON_SET(marks, name,
                     OBJECT(FIELD("start_cycle", part.start), FIELD("busy_cycles", json_object())));
        json_t *entry = json_get(marks, name);
        JSON_SET(entry, "end_cycle", part.end);
        add_to(entry, "count", 1);
        add_to(entry, "cycles", interval_length(part));
        for (enum pipe pipe = 0; pipe < PIPE_COUNT; pipe++)
            if (track->busy[pipe].count)
                add_to(json_get(entry, "busy_cycles"), pipe_name(pipe),
                       cycle_set_within(&track->busy[pipe], part));
    }
    return marks;
}

json_t *figures_of_unit(const struct timeline *timeline, const struct track *track)
{
    json_t *coverage = json_object();
    json_t *matrix = json_array();

    for (enum pipe pipe = 0; pipe < PIPE_COUNT; pipe++) {
        if (track->busy[pipe].count)
            JSON_SET(coverage, pipe_name(pipe),
                     json_from_ratio(cycle_set_length(&track->busy[pipe]), interval_length(track->window)));
        for (enum pipe other = pipe + 1; other < PIPE_COUNT; other++)
            json_array_append_new(matrix, describe_overlap(track, pipe, other));
    }
    return OBJECT(
        FIELD("kind", unit_kind_name(track->unit->kind)), FIELD("file", track->unit->file),
        FIELD("start_cycle", track->window.start), FIELD("end_cycle", track->window.end),
        FIELD("coverage", coverage), FIELD("overlap", matrix),
        FIELD("load_compute_overlap", describe_overlap(track, PIPE_MTE2, track_compute_pipe(track))),
        FIELD("marks", describe_marks(timeline, track)));
}

bool track_is_idle(const struct timeline *timeline, const struct track *track)
{
    return interval_length(track->window) * 100 < interval_length(timeline->window) * IDLE_PERCENT;
}

struct balance balance_of(const struct timeline *timeline)
{
    struct balance balance = {0};

    TRACK_EACH (track, timeline)
        if (!balance.longest && track->window.end == timeline->window.end)
            balance.longest = balance.shortest = track;
    TRACK_EACH (track, timeline) {
        if (!balance.longest || track->unit->kind != balance.longest->unit->kind)
            continue;
        int64_t span = interval_length(track->window);
        balance.units++;
        balance.idle_units += track_is_idle(timeline, track);
        balance.total_cycles += span;
        if (span > interval_length(balance.longest->window))
            balance.longest = track;
        if (span < interval_length(balance.shortest->window))
            balance.shortest = track;
    }
    return balance;
}

json_t *balance_describe(const struct timeline *timeline)
{
    struct balance balance = balance_of(timeline);

    if (!balance.units)
        return NULL;
    int64_t longest = interval_length(balance.longest->window);
    int64_t shortest = interval_length(balance.shortest->window);
    json_t *idle = json_array();
    json_t *tails = json_object();
    TRACK_EACH (track, timeline) {
        if (track->unit->kind != balance.longest->unit->kind)
            continue;
        JSON_SET(tails, track->unit->name, timeline->window.end - track->window.end);
        if (track_is_idle(timeline, track))
            JSON_PUSH(idle, track->unit->name);
    }
    return OBJECT(FIELD("kind", unit_kind_name(balance.longest->unit->kind)),
                  FIELD("unit_count", balance.units),
                  FIELD("imbalance", json_from_ratio(longest - shortest, longest)),
                  FIELD("longest", balance.longest->unit->name), FIELD("longest_cycles", longest),
                  FIELD("shortest", balance.shortest->unit->name), FIELD("shortest_cycles", shortest),
                  FIELD("mean_cycles", balance.total_cycles / balance.units), FIELD("idle_units", idle),
                  FIELD("tail_cycles", tails));
}
