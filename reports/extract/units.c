#include "reports/extract/units.h"

#include "reports/extract/buffers.h"
#include "reports/extract/facts.h"
#include "reports/figures/simulated/gaps.h"

enum { SLICES = 600, UNITS = 128 };

/* The inside of a VF has lanes after the pipes'. All warps share one. */
static const char *const inner_lanes[] = {"RVECLD", "RVECEX", "RVECST", "RVECSU", "RVECLP", "WARP"};
enum { LANES = PIPE_COUNT + COUNT_OF(inner_lanes) };

struct extractor {
    const struct launch_analysis *analysis;
    const struct timeline *timeline;
    int64_t origin;
    int *unit_numbers; /* by track; -1 for one that is left out */
    struct site_table sites;
    struct facts facts;
    /* Of the unit in hand: */
    const struct cycle_set *windows;
    const struct stretch *window;
    struct lane_records {
        struct text work, syncs, gaps, path, signals;
        struct fact_list work_facts, sync_facts;
        struct cycle_set busy, on_path;
    } lanes[LANES];
};

/* The first window that holds some of `during`, or NULL. What takes no time is held by a window's edge too.
 */
static const struct stretch *window_of(const struct cycle_set *windows, struct interval during)
{
    int64_t margin = during.start == during.end;
    size_t number = cycle_set_seek(windows, during.start - margin);

    return number < windows->count && windows->items[number].start < during.end + margin
               ? &windows->items[number]
               : NULL;
}

static void add_interval(struct text *records, const struct extractor *extractor, struct interval during)
{
    record_add(records, during.start - extractor->origin);
    record_add(records, interval_length(during));
}

static void add_gap(void *context, const struct gap_piece *piece)
{
    struct extractor *extractor = context;
    struct text *gaps = &extractor->lanes[piece->pipe].gaps;

    if (!interval_length(piece->during) || window_of(extractor->windows, piece->during) != extractor->window)
        return;
    add_interval(gaps, extractor, piece->during);
    record_add(gaps, piece->cause);
    record_add(gaps, site_table_add_at(&extractor->sites, piece->blocker));
    record_add(gaps, site_table_add_at(&extractor->sites, piece->producer));
}

/* -1 for an unknown lane. */
static int lane_of(const struct site *site)
{
    for (size_t i = 0; site->lane == LANE_INNER && i < COUNT_OF(inner_lanes); i++)
        if (starts_with(site->lane_name, inner_lanes[i]))
            return PIPE_COUNT + (int)i;
    return site_is_queued(site) ? (int)site->pipe : -1;
}

static void add_signal(struct extractor *extractor, struct text *signals, struct ref wait)
{
    const struct timeline *timeline = extractor->timeline;
    const struct instruction *instruction = instruction_at(timeline, wait);
    struct ref signal = links_at(timeline, wait).signal;

    /* A signal that came before its wait began held nothing up. */
    if (!ref_exists(signal) || instruction_at(timeline, signal)->end < instruction->start)
        return;
    record_add(signals, instruction->end - extractor->origin);
    record_add(signals, extractor->unit_numbers[signal.track]);
    record_add(signals, site_at(timeline, signal)->pipe);
    record_add(signals, instruction_at(timeline, signal)->end - extractor->origin);
}

static void add_instruction(struct extractor *extractor, struct ref ref)
{
    const struct instruction *instruction = instruction_at(extractor->timeline, ref);
    const struct site *site = site_at(extractor->timeline, ref);
    struct lane_records *lane = &extractor->lanes[lane_of(site)];
    bool works = site_is_work(site) || site->lane == LANE_INNER;
    struct text *records = works ? &lane->work : &lane->syncs;

    add_interval(records, extractor, (struct interval){instruction->start, instruction->end});
    record_add(records, site_table_add(&extractor->sites, instruction->site));
    facts_add(&extractor->facts, works ? &lane->work_facts : &lane->sync_facts, ref);
    if (site->role == ROLE_WAIT)
        add_signal(extractor, &lane->signals, ref);
}

/* An instruction that reaches into a window is kept whole, so that its length is the true one. */
static void add_instructions(struct extractor *extractor, const struct track *track)
{
    uint32_t count = (uint32_t)track->unit->instructions.count;
    AUTO_FREE bool *wanted = xcalloc(count, sizeof(*wanted));

    for (uint32_t i = 0; i < count; i++) {
        const struct instruction *instruction = &track->unit->instructions.items[i];
        wanted[i] = window_of(extractor->windows, (struct interval){instruction->start, instruction->end}) &&
                    lane_of(site_of(extractor->timeline->launch, instruction)) >= 0;
    }
    facts_turn_to(&extractor->facts, track, wanted);
    for (uint32_t i = 0; i < count; i++)
        if (wanted[i])
            add_instruction(extractor, ref_in(extractor->timeline, track, i));
}

static void add_window(struct extractor *extractor, const struct track *track, const struct stretch *stretch)
{
    struct interval window = {stretch->start, stretch->end};

    extractor->window = stretch;
    gaps_visit(extractor->timeline, track, window, add_gap, extractor);
    for (struct lane_records *lane = extractor->lanes; lane < extractor->lanes + PIPE_COUNT; lane++) {
        for (size_t i = cycle_set_seek(&lane->on_path, window.start);
             i < lane->on_path.count && lane->on_path.items[i].start < window.end; i++) {
            const struct stretch *step = &lane->on_path.items[i];
            add_interval(&lane->path, extractor,
                         interval_clip((struct interval){step->start, step->end}, window));
        }
    }
}

/* Only an empty slice gets 0, and only a full one 9. */
static int64_t ninths(int64_t covered, int64_t length)
{
    if (covered == length)
        return 9;
    return covered ? min64(8, max64(1, (18 * covered / max64(1, length) + 1) / 2)) : 0;
}

static json_t *cover_of(const struct cycle_set *set, struct interval span)
{
    int64_t length = interval_length(span);
    int64_t count = set->count ? min64(SLICES, length) : 0;
    char digits[SLICES + 1] = "";
    struct interval slice = {.end = span.start};
    size_t next = 0;

    for (int64_t i = 0; i < count; i++) {
        slice = (struct interval){slice.end, span.start + length * (i + 1) / count};
        digits[i] = (char)('0' + ninths(cycle_set_within_from(set, &next, slice), interval_length(slice)));
    }
    return JSON(digits);
}

/* In the order in which data flows. */
static json_t *take_lanes(struct extractor *extractor, const struct track *track)
{
    static const int order[LANES] = {PIPE_SCALAR,    PIPE_MTE2,      PIPE_MTE1,      PIPE_CUBE,
                                     PIPE_FIXP,      PIPE_VECTOR,    PIPE_COUNT,     PIPE_COUNT + 1,
                                     PIPE_COUNT + 2, PIPE_COUNT + 3, PIPE_COUNT + 4, PIPE_COUNT + 5,
                                     PIPE_MTE3};
    json_t *lanes = json_array();

    for (const int *number = order; number < order + LANES; number++) {
        struct lane_records *lane = &extractor->lanes[*number];
        const struct cycle_set *busy = *number < PIPE_COUNT ? &track->busy[*number] : &lane->busy;
        bool is_used = busy->count || lane->on_path.count || lane->work.length || lane->syncs.length;
        json_auto_t *described = OBJECT(
            FIELD("name", *number < PIPE_COUNT ? pipe_name(*number) : inner_lanes[*number - PIPE_COUNT]),
            FIELD("pipe", *number), FIELD("cover", cover_of(busy, extractor->timeline->window)),
            FIELD("path_cover", cover_of(&lane->on_path, extractor->timeline->window)),
            FIELD("work", records_take(&lane->work)),
            FIELD("work_facts", records_take(&lane->work_facts.records)),
            FIELD("syncs", records_take(&lane->syncs)),
            FIELD("sync_facts", records_take(&lane->sync_facts.records)),
            FIELD("gaps", records_take(&lane->gaps)), FIELD("path", records_take(&lane->path)),
            FIELD("signals", records_take(&lane->signals)));
        if (is_used)
            json_array_append(lanes, described);
        free(lane->busy.items);
        free(lane->on_path.items);
        *lane = (struct lane_records){0};
    }
    return lanes;
}

static void gather_sets(struct extractor *extractor, const struct track *track)
{
    const struct launch_analysis *analysis = extractor->analysis;
    size_t number = (size_t)(track - extractor->timeline->tracks);
    struct interval part;

    if (analysis->path.track_cycles[number])
        ARRAY_EACH (step, analysis->path.steps)
            if (step->ref.track == number && step->pipe < PIPE_COUNT)
                cycle_set_add(&extractor->lanes[step->pipe].on_path,
                              (struct interval){step->start, step->end}, 0);
    if (analysis->vector_functions)
        ARRAY_EACH (instruction, track->unit->instructions) {
            int lane = lane_of(site_of(analysis->launch, instruction));
            if (lane >= PIPE_COUNT && track_clip(track, instruction, &part))
                cycle_set_add(&extractor->lanes[lane].busy, part, 0);
        }
}

static json_t *describe_unit(struct extractor *extractor, const struct track *track,
                             const struct cycle_set *windows)
{
    json_t *ranges = json_array();
    bool summarised = cycle_set_length(windows) < interval_length(track->window);

    gather_sets(extractor, track);
    extractor->windows = windows;
    if (windows->count)
        add_instructions(extractor, track);
    ARRAY_EACH (window, *windows) {
        add_window(extractor, track, window);
        JSON_PUSH(ranges, json_pack("[oo]", JSON(window->start - extractor->origin),
                                    JSON(window->end - extractor->origin)));
    }
    return OBJECT(
        FIELD("name", track->unit->name), FIELD("start", track->window.start - extractor->origin),
        FIELD("end", track->window.end - extractor->origin), FIELD("windows", ranges),
        FIELD("lanes", take_lanes(extractor, track)),
        FIELD("buffers", windows->count ? extract_buffers(&extractor->sites, track, summarised) : NULL));
}

void extract_units(json_t *extract, const struct launch_analysis *analysis, const struct detail *detail)
{
    const struct timeline *timeline = &analysis->timeline;
    AUTO_FREE int *numbers = xcalloc(timeline->count, sizeof(*numbers));
    struct extractor extractor = {analysis, timeline, timeline->window.start, numbers,
                                  site_table_new(analysis)};
    json_t *units = json_array();
    int kept = 0;
    int more = 0;

    extractor.facts = facts_new(&extractor.sites, numbers);
    for (uint32_t i = 0; i < timeline->count; i++) {
        numbers[i] = timeline->tracks[i].in_scope &&
                             (kept < UNITS || detail->cited[i] || &timeline->tracks[i] == analysis->critical)
                         ? kept++
                         : -1;
        more += timeline->tracks[i].in_scope && numbers[i] < 0;
    }
    for (uint32_t i = 0; i < timeline->count; i++)
        if (numbers[i] >= 0)
            JSON_PUSH(units, describe_unit(&extractor, &timeline->tracks[i], &detail->windows[i]));
    JSON_SET(extract, "focus",
             OBJECT(FIELD("unit", numbers[analysis->critical - timeline->tracks]),
                    FIELD("start", detail->focus.start - extractor.origin),
                    FIELD("end", detail->focus.end - extractor.origin)));
    JSON_SET(extract, "units", units);
    JSON_SET(extract, "more_units", more);
    facts_finish(&extractor.facts, extract);
    site_table_finish(&extractor.sites, extract);
}
