#include "reports/extract/draft.h"

#include "reports/figures/simulated/gaps.h"

static const char *const inner_lanes[INNER_LANES] = {"RVECLD", "RVECEX", "RVECST",
                                                     "RVECSU", "RVECLP", "WARP"};

/* For the unit in hand. */
struct drafter {
    struct facts *facts;
    const struct timeline *timeline;
    struct unit_draft *unit;
    const struct stretch *window;
    struct cycle_set inner_busy[INNER_LANES], on_path[PIPE_COUNT];
};

const char *lane_name(int lane)
{
    return lane < PIPE_COUNT ? pipe_name(lane) : inner_lanes[lane - PIPE_COUNT];
}

/* The first window that holds some of `during`, or NULL. A window's edge holds what takes no time. */
static const struct stretch *window_of(const struct cycle_set *windows, struct interval during)
{
    int64_t margin = during.start == during.end;
    size_t number = cycle_set_seek(windows, during.start - margin);

    return number < windows->count && windows->items[number].start < during.end + margin
               ? &windows->items[number]
               : NULL;
}

static void add_time(number_list *records, const struct drafter *drafter, int64_t cycle)
{
    ARRAY_PUSH(*records, cycle - drafter->timeline->window.start);
}

static void add_interval(number_list *records, const struct drafter *drafter, struct interval during)
{
    add_time(records, drafter, during.start);
    ARRAY_PUSH(*records, interval_length(during));
}

static void add_site(number_list *records, const struct drafter *drafter, struct ref ref)
{
    int64_t site = -1;

    if (ref_exists(ref))
        site = site_list_add(&drafter->facts->sites, instruction_at(drafter->timeline, ref)->site);
    ARRAY_PUSH(*records, site);
}

static void add_gap(void *context, const struct gap_piece *piece)
{
    const struct drafter *drafter = context;
    number_list *gaps = &drafter->unit->lanes[piece->pipe].gaps;

    if (!interval_length(piece->during) ||
        window_of(drafter->unit->windows, piece->during) != drafter->window)
        return;
    add_interval(gaps, drafter, piece->during);
    ARRAY_PUSH(*gaps, piece->cause);
    add_site(gaps, drafter, piece->blocker);
    add_site(gaps, drafter, piece->producer);
}

/* -1 for an unknown lane. */
static int lane_of(const struct site *site)
{
    for (size_t i = 0; site->lane == LANE_INNER && i < COUNT_OF(inner_lanes); i++)
        if (starts_with(site->lane_name, inner_lanes[i]))
            return PIPE_COUNT + (int)i;
    return site_is_queued(site) ? (int)site->pipe : -1;
}

static void add_signal(const struct drafter *drafter, number_list *signals, struct ref wait)
{
    const struct timeline *timeline = drafter->timeline;
    const struct instruction *instruction = instruction_at(timeline, wait);
    struct ref signal = links_at(timeline, wait).signal;

    /* A signal that came before its wait began held nothing up. */
    if (!ref_exists(signal) || instruction_at(timeline, signal)->end < instruction->start)
        return;
    add_time(signals, drafter, instruction->end);
    ARRAY_PUSH(*signals, drafter->facts->unit_numbers[signal.track]);
    ARRAY_PUSH(*signals, site_at(timeline, signal)->pipe);
    add_time(signals, drafter, instruction_at(timeline, signal)->end);
}

static void add_instruction(const struct drafter *drafter, struct ref ref)
{
    const struct instruction *instruction = instruction_at(drafter->timeline, ref);
    const struct site *site = site_at(drafter->timeline, ref);
    struct lane_draft *lane = &drafter->unit->lanes[lane_of(site)];
    bool works = site_is_work(site) || site->lane == LANE_INNER;
    number_list *records = works ? &lane->work : &lane->syncs;

    add_interval(records, drafter, (struct interval){instruction->start, instruction->end});
    add_site(records, drafter, ref);
    facts_add(drafter->facts, works ? &lane->work_facts : &lane->sync_facts, ref);
    if (site->role == ROLE_WAIT)
        add_signal(drafter, &lane->signals, ref);
}

/* An instruction that reaches into a window is kept whole, so that its length is the true one. */
static void add_instructions(const struct drafter *drafter)
{
    const struct track *track = drafter->unit->track;
    uint32_t count = (uint32_t)track->unit->instructions.count;
    AUTO_FREE bool *wanted = xcalloc(count, sizeof(*wanted));

    for (uint32_t i = 0; i < count; i++) {
        const struct instruction *instruction = &track->unit->instructions.items[i];
        wanted[i] =
            window_of(drafter->unit->windows, (struct interval){instruction->start, instruction->end}) &&
            lane_of(site_of(drafter->timeline->launch, instruction)) >= 0;
    }
    facts_turn_to(drafter->facts, track, wanted);
    for (uint32_t i = 0; i < count; i++)
        if (wanted[i])
            add_instruction(drafter, ref_in(drafter->timeline, track, i));
}

static void add_window(struct drafter *drafter, const struct stretch *stretch)
{
    struct interval window = {stretch->start, stretch->end};

    drafter->window = stretch;
    gaps_visit(drafter->timeline, drafter->unit->track, window, add_gap, drafter);
    for (enum pipe pipe = 0; pipe < PIPE_COUNT; pipe++) {
        const struct cycle_set *steps = &drafter->on_path[pipe];

        for (size_t i = cycle_set_seek(steps, window.start);
             i < steps->count && steps->items[i].start < window.end; i++)
            add_interval(
                &drafter->unit->lanes[pipe].path, drafter,
                interval_clip((struct interval){steps->items[i].start, steps->items[i].end}, window));
    }
}

/* Only an empty slice gets 0, and only a full one 9. */
static int64_t ninths(int64_t covered, int64_t length)
{
    if (covered == length)
        return 9;
    return covered ? min64(8, max64(1, (18 * covered / max64(1, length) + 1) / 2)) : 0;
}

static void write_cover(char *digits, const struct cycle_set *set, struct interval span)
{
    int64_t length = interval_length(span);
    int64_t count = set->count ? min64(COVER_SLICES, length) : 0;
    struct interval slice = {.end = span.start};
    size_t next = 0;

    for (int64_t i = 0; i < count; i++) {
        slice = (struct interval){slice.end, span.start + length * (i + 1) / count};
        digits[i] = (char)('0' + ninths(cycle_set_within_from(set, &next, slice), interval_length(slice)));
    }
}

static void gather_sets(struct drafter *drafter)
{
    const struct launch_analysis *analysis = drafter->facts->slack.analysis;
    const struct track *track = drafter->unit->track;
    size_t number = (size_t)(track - drafter->timeline->tracks);
    struct interval part;

    if (analysis->path.track_cycles[number])
        ARRAY_EACH (step, analysis->path.steps)
            if (step->ref.track == number && step->pipe < PIPE_COUNT)
                cycle_set_add(&drafter->on_path[step->pipe], (struct interval){step->start, step->end}, 0);
    if (analysis->vector_functions)
        ARRAY_EACH (instruction, track->unit->instructions) {
            int lane = lane_of(site_of(analysis->launch, instruction));
            if (lane >= PIPE_COUNT && track_clip(track, instruction, &part))
                cycle_set_add(&drafter->inner_busy[lane - PIPE_COUNT], part, 0);
        }
}

/* Frees the sets. */
static void write_covers(const struct drafter *drafter)
{
    struct lane_draft *lanes = drafter->unit->lanes;
    struct interval span = drafter->timeline->window;

    for (enum pipe pipe = 0; pipe < PIPE_COUNT; pipe++) {
        write_cover(lanes[pipe].cover, &drafter->unit->track->busy[pipe], span);
        write_cover(lanes[pipe].path_cover, &drafter->on_path[pipe], span);
        free(drafter->on_path[pipe].items);
    }
    for (int inner = 0; inner < INNER_LANES; inner++) {
        write_cover(lanes[PIPE_COUNT + inner].cover, &drafter->inner_busy[inner], span);
        free(drafter->inner_busy[inner].items);
    }
}

struct draft_of_units draft_start(const struct launch_analysis *analysis, const int *unit_numbers)
{
    return (struct draft_of_units){facts_new(analysis, unit_numbers)};
}

void draft_add_unit(struct draft_of_units *draft, const struct track *track, const struct cycle_set *windows)
{
    struct unit_draft *unit = xcalloc(1, sizeof(*unit));
    struct drafter drafter = {&draft->facts, &draft->facts.slack.analysis->timeline, unit};

    ARRAY_PUSH(draft->units, unit);
    unit->track = track;
    unit->windows = windows;
    gather_sets(&drafter);
    if (windows->count)
        add_instructions(&drafter);
    ARRAY_EACH (window, *windows)
        add_window(&drafter, window);
    write_covers(&drafter);
}

void draft_free(struct draft_of_units *draft)
{
    ARRAY_EACH (unit, draft->units)
        free(*unit);
    free(draft->units.items);
    facts_free(&draft->facts);
}
