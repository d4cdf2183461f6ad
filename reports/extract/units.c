#include "reports/extract/units.h"

#include "common/base/parallel.h"
#include "reports/extract/buffers.h"
#include "reports/extract/draft.h"

enum { UNITS = 128 };

struct extractor {
    const struct launch_analysis *analysis;
    const struct detail *detail;
    const int *unit_numbers; /* by track; -1 for one that is left out */
    /* Tracks in a row that are of one group make one draft. This has the first of each, and then the end. */
    ARRAY(uint32_t) firsts;
    struct draft_of_units *drafts;
    size_t slots;

    json_t *units;
    struct site_table sites;
    struct row_table traits, operands;
};

/* In the order in which data flows. */
static json_t *take_lanes(struct unit_draft *unit, const struct renumbering *numbers)
{
    static const int order[LANES] = {PIPE_SCALAR,    PIPE_MTE2,      PIPE_MTE1,      PIPE_CUBE,
                                     PIPE_FIXP,      PIPE_VECTOR,    PIPE_COUNT,     PIPE_COUNT + 1,
                                     PIPE_COUNT + 2, PIPE_COUNT + 3, PIPE_COUNT + 4, PIPE_COUNT + 5,
                                     PIPE_MTE3};
    json_t *lanes = json_array();

    for (const int *number = order; number < order + LANES; number++) {
        struct lane_draft *lane = &unit->lanes[*number];

        /* Its other records come only with these. */
        if (!*lane->cover && !*lane->path_cover && !lane->work.count && !lane->syncs.count)
            continue;
        JSON_PUSH(lanes, OBJECT(FIELD("name", lane_name(*number)), FIELD("pipe", *number),
                                FIELD("cover", lane->cover), FIELD("path_cover", lane->path_cover),
                                FIELD("work", numbers_take(&lane->work, "..s", numbers)),
                                FIELD("work_facts", numbers_take(&lane->work_facts.records, "t.o", numbers)),
                                FIELD("syncs", numbers_take(&lane->syncs, "..s", numbers)),
                                FIELD("sync_facts", numbers_take(&lane->sync_facts.records, "t.o", numbers)),
                                FIELD("gaps", numbers_take(&lane->gaps, "...ss", numbers)),
                                FIELD("path", numbers_take(&lane->path, ".", numbers)),
                                FIELD("signals", numbers_take(&lane->signals, ".", numbers))));
    }
    return lanes;
}

static json_t *describe_unit(struct extractor *extractor, struct unit_draft *unit,
                             const struct renumbering *numbers)
{
    const struct track *track = unit->track;
    int64_t origin = extractor->analysis->timeline.window.start;
    bool summarised = cycle_set_length(unit->windows) < interval_length(track->window);
    json_t *ranges = json_array();

    ARRAY_EACH (window, *unit->windows)
        JSON_PUSH(ranges, json_pack("[oo]", JSON(window->start - origin), JSON(window->end - origin)));
    return OBJECT(FIELD("name", track->unit->name), FIELD("start", track->window.start - origin),
                  FIELD("end", track->window.end - origin), FIELD("windows", ranges),
                  FIELD("lanes", take_lanes(unit, numbers)),
                  FIELD("buffers",
                        unit->windows->count ? extract_buffers(&extractor->sites, track, summarised) : NULL));
}

static void make_draft(void *context, size_t index)
{
    const struct extractor *extractor = context;
    struct draft_of_units *draft = &extractor->drafts[index % extractor->slots];

    *draft = draft_start(extractor->analysis, extractor->unit_numbers);
    for (uint32_t i = extractor->firsts.items[index]; i < extractor->firsts.items[index + 1]; i++)
        if (extractor->unit_numbers[i] >= 0)
            draft_add_unit(draft, &extractor->analysis->timeline.tracks[i], &extractor->detail->windows[i]);
    facts_put_down(&draft->facts);
}

static bool take_draft(void *context, size_t index)
{
    struct extractor *extractor = context;
    struct draft_of_units *draft = &extractor->drafts[index % extractor->slots];
    AUTO_FREE uint32_t *sites = site_table_adopt(&extractor->sites, &draft->facts.sites);
    AUTO_FREE uint32_t *traits = facts_adopt_traits(&extractor->traits, &draft->facts, sites);
    AUTO_FREE uint32_t *operands = row_table_adopt(&extractor->operands, &draft->facts.operands);

    ARRAY_EACH (unit, draft->units)
        JSON_PUSH(extractor->units,
                  describe_unit(extractor, *unit, &(struct renumbering){sites, traits, operands}));
    draft_free(draft);
    return true;
}

static void add_units(struct extractor *extractor)
{
    const struct launch_analysis *analysis = extractor->analysis;

    for (uint32_t i = 0; i < analysis->timeline.count; i++)
        if (extractor->unit_numbers[i] >= 0 &&
            (!extractor->firsts.count ||
             analysis->groups[i] != analysis->groups[extractor->firsts.items[extractor->firsts.count - 1]]))
            ARRAY_PUSH(extractor->firsts, i);
    ARRAY_PUSH(extractor->firsts, analysis->timeline.count);
    extractor->slots = parallel_threads() + 1;
    extractor->drafts = xcalloc(extractor->slots, sizeof(*extractor->drafts));
    parallel_relay(
        &(struct relay){extractor->firsts.count - 1, extractor->slots, make_draft, take_draft, extractor});
    free(extractor->drafts);
    free(extractor->firsts.items);
}

/* Returns how many units are left out. */
static int number_units(int *numbers, const struct launch_analysis *analysis, const struct detail *detail)
{
    const struct timeline *timeline = &analysis->timeline;
    int kept = 0;
    int more = 0;

    for (uint32_t i = 0; i < timeline->count; i++) {
        numbers[i] = timeline->tracks[i].in_scope &&
                             (kept < UNITS || detail->cited[i] || &timeline->tracks[i] == analysis->critical)
                         ? kept++
                         : -1;
        more += timeline->tracks[i].in_scope && numbers[i] < 0;
    }
    return more;
}

void extract_units(json_t *extract, const struct launch_analysis *analysis, const struct detail *detail)
{
    const struct timeline *timeline = &analysis->timeline;
    AUTO_FREE int *numbers = xcalloc(timeline->count, sizeof(*numbers));
    int more = number_units(numbers, analysis, detail);
    struct extractor extractor = {analysis, detail, numbers, .units = json_array(), site_table_new(analysis)};

    add_units(&extractor);
    JSON_SET(extract, "focus",
             OBJECT(FIELD("unit", numbers[analysis->critical - timeline->tracks]),
                    FIELD("start", detail->focus.start - timeline->window.start),
                    FIELD("end", detail->focus.end - timeline->window.start)));
    JSON_SET(extract, "units", extractor.units);
    JSON_SET(extract, "more_units", more);
    JSON_SET(extract, "traits", row_table_take(&extractor.traits));
    JSON_SET(extract, "operands", row_table_take(&extractor.operands));
    site_table_finish(&extractor.sites, extract);
}
