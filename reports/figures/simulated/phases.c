#include "reports/figures/simulated/phases.h"

/* A load or compute with at least this share of the dominant one's cycles belongs to the kernel proper. */
enum { SUBSTANTIAL_PERCENT = 10 };
enum { LISTED_BLOCKS = 129 };

static bool loads_or_computes(const struct site *site)
{
    return site_is_work(site) && site->pipe <= PIPE_MTE2 && (site->pipe != PIPE_MTE2 || site->transfer) &&
           !starts_with(site->name, "MOV_SPR") && !same(site->name, "MOVEMASK") &&
           !same(site->name, "PUSH_PB");
}

struct weight {
    int64_t cycles, count;
};

static bool outweighs(const struct launch *launch, const struct weight *weights, uint32_t site,
                      uint32_t other)
{
    if (weights[site].cycles != weights[other].cycles)
        return weights[site].cycles > weights[other].cycles;
    return site_compare(&launch->sites.items[site], &launch->sites.items[other]) < 0;
}

static bool is_substantial(const struct weight *weight, const struct weight *beside)
{
    return weight->cycles * 100 >= beside->cycles * SUBSTANTIAL_PERCENT;
}

/* Adds up each load's and compute's cycles. Returns the dominant site, or NO_INDEX. */
static uint32_t weigh_sites(struct weight *weights, const struct launch *launch, const struct track *track)
{
    uint32_t heaviest[] = {NO_INDEX, NO_INDEX}; /* of those that run a few times, and of those that repeat */

    ARRAY_EACH (tally, track->tallies)
        if (launch->sites.items[tally->site].pipe <= PIPE_MTE2)
            weights[tally->site] = (struct weight){.cycles = tally->cycles, .count = tally->count};
    for (uint32_t site = 0; site < launch->sites.count; site++) {
        uint32_t *rival = &heaviest[weights[site].count >= PHASES_FEWEST_REPEATS];

        if (weights[site].cycles && !loads_or_computes(&launch->sites.items[site]))
            weights[site].cycles = 0;
        if (weights[site].cycles && (*rival == NO_INDEX || outweighs(launch, weights, site, *rival)))
            *rival = site;
    }
    if (heaviest[0] == NO_INDEX || heaviest[1] == NO_INDEX)
        return heaviest[heaviest[0] == NO_INDEX];
    /* A loop counts for more than one long load before it. */
    return heaviest[is_substantial(&weights[heaviest[1]], &weights[heaviest[0]])];
}

static int by_value(const void *a, const void *b)
{
    return ORDER(*(const int64_t *)a, *(const int64_t *)b);
}

/* Overwrites `starts`, of which there are two or more. */
static int64_t median_distance(int64_t *starts, size_t count)
{
    qsort(starts, count, sizeof(*starts), by_value);
    for (size_t i = 0; i + 1 < count; i++)
        starts[i] = starts[i + 1] - starts[i];
    qsort(starts, count - 1, sizeof(*starts), by_value);
    return starts[(count - 1) / 2];
}

struct phases phases_of(const struct timeline *timeline, const struct track *track)
{
    AUTO_FREE struct weight *weights = xcalloc(timeline->launch->sites.count, sizeof(*weights));
    AUTO_FREE ARRAY(int64_t) starts = {0};
    uint32_t dominant = weigh_sites(weights, timeline->launch, track);
    struct phases phases = {.anchor = NO_REF, .startup = track->window, .first_work = track->window.end};
    struct interval last = {0};

    for (uint32_t i = 0; dominant != NO_INDEX && i < track->unit->instructions.count; i++) {
        const struct instruction *instruction = &track->unit->instructions.items[i];
        struct interval part;

        if (!is_substantial(&weights[instruction->site], &weights[dominant]) ||
            !track_clip(track, instruction, &part))
            continue;
        phases.first_work = min64(phases.first_work, part.start);
        /* What runs before the loop belongs to the start-up, however long it is. */
        if (weights[instruction->site].count >= min64(2, weights[dominant].count))
            phases.startup.end = min64(phases.startup.end, part.start);
        if (instruction->site != dominant)
            continue;
        if (!starts.count)
            phases.anchor = ref_in(timeline, track, i);
        ARRAY_PUSH(starts, part.start);
        last = part;
    }
    phases.repeats = (int64_t)starts.count;
    if (starts.count < PHASES_FEWEST_REPEATS)
        return phases;
    phases.period = median_distance(starts.items, starts.count);
    phases.steady = (struct interval){phases.startup.end, last.start};
    phases.tail =
        (struct interval){last.start, min64(track->window.end, max64(last.end, last.start + phases.period))};
    phases.drain = (struct interval){phases.tail.end, track->window.end};
    return phases;
}

static json_t *describe_phase(const struct track *track, struct interval phase)
{
    json_t *busy = json_object();

    for (enum pipe pipe = 0; pipe < PIPE_COUNT; pipe++)
        if (track->busy[pipe].count)
            JSON_SET(busy, pipe_name(pipe), cycle_set_within(&track->busy[pipe], phase));
    return OBJECT(FIELD("start_cycle", phase.start), FIELD("end_cycle", phase.end),
                  FIELD("cycles", interval_length(phase)), FIELD("busy_cycles", busy));
}

/* When each block begins, from the first one's start. */
static json_t *block_starts(const struct timeline *timeline, const struct track *track,
                            const struct phases *phases)
{
    uint32_t site = instruction_at(timeline, phases->anchor)->site;
    AUTO_FREE ARRAY(int64_t) starts = {0};
    json_t *offsets = json_array();
    struct interval part;

    ARRAY_EACH (instruction, track->unit->instructions)
        if (instruction->site == site && starts.count < LISTED_BLOCKS &&
            track_clip(track, instruction, &part))
            ARRAY_PUSH(starts, part.start);
    ARRAY_SORT(starts, by_value);
    ARRAY_EACH (start, starts)
        JSON_PUSH(offsets, *start - starts.items[0]);
    return offsets;
}

json_t *phases_describe(const struct timeline *timeline, const struct track *track,
                        const struct phases *phases)
{
    bool local = phases->repeats < PHASES_FEWEST_REPEATS;
    const struct site *anchor = ref_exists(phases->anchor) ? site_at(timeline, phases->anchor) : NULL;

    return OBJECT(FIELD("unit", track->unit->name), FIELD("local_window_only", local),
                  FIELD("instruction", anchor ? anchor->name : NULL),
                  FIELD("pc", anchor && timeline->launch->has_pcs
                                  ? json_from_owned(xasprintf("0x%llx", (long long)anchor->pc))
                                  : NULL),
                  FIELD("repeats", phases->repeats),
                  FIELD("period_cycles", json_from_count(local ? -1 : phases->period)),
                  FIELD("block_starts", local ? NULL : block_starts(timeline, track, phases)),
                  FIELD("startup", local ? NULL : describe_phase(track, phases->startup)),
                  FIELD("steady_state", local ? NULL : describe_phase(track, phases->steady)),
                  FIELD("tail_block", local ? NULL : describe_phase(track, phases->tail)),
                  FIELD("drain", local ? NULL : describe_phase(track, phases->drain)));
}
