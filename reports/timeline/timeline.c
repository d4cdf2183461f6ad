#include "reports/timeline/timeline.h"

#include "collectors/capture/each_unit.h"
#include "reports/timeline/signals.h"

/* In bytes of code, and in instructions: how far to look for an issuer and for a producer. */
enum { ISSUER_REACH = 128, PRODUCER_REACH = 64 };

uint32_t track_completed_by(const struct track *track, int64_t cycle)
{
    const struct unit *unit = track->unit;

    return (uint32_t)FIRST_NOT_BEFORE(i, unit->instructions.count, unit->instructions.items[i].end <= cycle);
}

struct ref producer_of(const struct timeline *timeline, struct ref signal)
{
    struct ref ref = signal;

    for (int steps = 0; ref_exists(ref) && steps < PRODUCER_REACH; steps++, ref = previous_of(timeline, ref))
        if (site_is_work(site_at(timeline, ref)))
            return ref;
    return NO_REF;
}

enum pipe track_compute_pipe(const struct track *track)
{
    return cycle_set_length(&track->busy[PIPE_CUBE]) > cycle_set_length(&track->busy[PIPE_VECTOR])
               ? PIPE_CUBE
               : PIPE_VECTOR;
}

static void link_pipes(struct track *track, const struct launch *launch)
{
    uint32_t last[PIPE_COUNT];

    memset(last, 0xff, sizeof(last));
    for (uint32_t i = 0; i < track->unit->instructions.count; i++) {
        const struct site *site = site_of(launch, &track->unit->instructions.items[i]);

        track->links[i] = (struct stored_links){NO_INDEX, NO_INDEX};
        if (site_is_queued(site)) {
            track->links[i].previous = last[site->pipe];
            last[site->pipe] = i;
        }
    }
}

static int by_site(const void *a, const void *b, void *launch)
{
    const struct site *sites = ((const struct launch *)launch)->sites.items;

    return site_compare(&sites[*(const uint32_t *)a], &sites[*(const uint32_t *)b]);
}

/* For each site, the nearest scalar site before it in the code, or NO_INDEX. */
static uint32_t *find_neighbours(const struct launch *launch)
{
    AUTO_FREE uint32_t *order = xcalloc(launch->sites.count, sizeof(*order));
    uint32_t *neighbours = xcalloc(launch->sites.count, sizeof(*neighbours));
    uint32_t scalar = NO_INDEX;

    for (uint32_t i = 0; i < launch->sites.count; i++)
        order[i] = i;
    qsort_r(order, launch->sites.count, sizeof(*order), by_site, (void *)launch);
    for (uint32_t i = 0; i < launch->sites.count; i++) {
        const struct site *site = &launch->sites.items[order[i]];
        uint64_t distance = scalar == NO_INDEX ? 0 : site->pc - launch->sites.items[scalar].pc;

        neighbours[order[i]] =
            site->pipe != PIPE_SCALAR && distance && distance <= ISSUER_REACH ? scalar : NO_INDEX;
        if (site->pipe == PIPE_SCALAR && site_is_queued(site))
            scalar = order[i];
    }
    return neighbours;
}

/*
 * For a unit whose order the code does not explain. Where an instruction ran as often as its scalar
 * neighbour, the two are in one stretch of straight code, and its k-th execution was issued after the
 * neighbour's k-th.
 */
static void guess_issuers(struct track *track, const struct launch *launch, const uint32_t *neighbours)
{
    const struct instruction *instructions = track->unit->instructions.items;
    uint32_t count = (uint32_t)track->unit->instructions.count;
    AUTO_FREE uint32_t *first = xcalloc(launch->sites.count + 1, sizeof(*first));
    AUTO_FREE uint32_t *runs = xcalloc(launch->sites.count, sizeof(*runs));
    AUTO_FREE uint32_t *grouped = xcalloc(count, sizeof(*grouped));

    for (uint32_t i = 0; i < count; i++)
        first[instructions[i].site + 1]++;
    for (size_t site = 0; site < launch->sites.count; site++)
        first[site + 1] += first[site];
    for (uint32_t i = 0; i < count; i++)
        grouped[first[instructions[i].site] + runs[instructions[i].site]++] = i;
    for (size_t site = 0; site < launch->sites.count; site++) {
        if (neighbours[site] == NO_INDEX || runs[neighbours[site]] != runs[site])
            continue;
        for (uint32_t k = 0; k < runs[site]; k++) {
            uint32_t issued = grouped[first[site] + k];
            uint32_t issuer = grouped[first[neighbours[site]] + k];
            if (instructions[issuer].start <= instructions[issued].start + launch->resolution - 1)
                track->links[issued].issuer = issuer;
        }
    }
}

static void link_issuers(struct track *track, const struct launch *launch)
{
    uint32_t scalar = NO_INDEX;

    for (uint32_t i = 0; i < track->order.count; i++) {
        uint32_t index = track->order.indexes[i];
        const struct site *site = site_of(launch, &track->unit->instructions.items[index]);

        if (!site_is_queued(site))
            break;
        if (site->pipe == PIPE_SCALAR)
            scalar = index;
        else
            track->links[index].issuer = scalar;
    }
}

/* From the first opening of a mark to its last close. Empty if the unit lacks it. */
static struct interval mark_range(const struct launch *launch, const struct unit *unit, const char *name)
{
    struct interval range = {INT64_MAX, -1};

    ARRAY_EACH (mark, unit->marks)
        if (same(site_of(launch, mark)->name, name))
            range = (struct interval){min64(range.start, mark->start), max64(range.end, mark->end)};
    return range;
}

static void measure(struct track *track, const struct launch *launch, const struct scope *scope)
{
    struct interval extent = {INT64_MAX, -1};
    struct cycle_set waiting[PIPE_COUNT] = {0};
    AUTO_FREE uint32_t *places = xcalloc(launch->sites.count, sizeof(*places));

    track->window = scope->windowed ? scope->window : (struct interval){0, INT64_MAX};
    if (scope->mark)
        track->window = interval_clip(track->window, mark_range(launch, track->unit, scope->mark));
    for (uint32_t i = 0; i < track->unit->instructions.count; i++) {
        const struct site *site = site_of(launch, &track->unit->instructions.items[i]);
        struct interval part;

        if (!track_clip(track, &track->unit->instructions.items[i], &part))
            continue;
        extent = (struct interval){min64(extent.start, part.start), max64(extent.end, part.end)};
        site_tallies_add(&track->tallies, places, launch, &track->unit->instructions.items[i], part);
        if (site_is_work(site))
            cycle_set_add(&track->busy[site->pipe], part, i);
        else if (site->role == ROLE_WAIT && site_is_queued(site))
            cycle_set_add(&waiting[site->pipe], part, i);
    }
    for (enum pipe pipe = 0; pipe < PIPE_COUNT; pipe++) {
        ARRAY_TRIM(track->busy[pipe]);
        track->waited[pipe] =
            cycle_set_length(&waiting[pipe]) - cycle_set_overlap(&waiting[pipe], &track->busy[pipe]);
        free(waiting[pipe].items);
    }
    ARRAY_TRIM(track->tallies);
    track->in_scope = extent.end >= 0;
    track->window = extent;
}

struct builder {
    struct timeline *timeline;
    const struct scope *scope;
    const uint32_t *neighbours;
};

static void build_track(void *context, size_t index)
{
    const struct builder *builder = context;
    const struct launch *launch = builder->timeline->launch;
    struct track *track = &builder->timeline->tracks[index];

    track->unit = &launch->units.items[index];
    track->links = xmalloc(track->unit->instructions.count * sizeof(*track->links));
    program_order_restore(&track->order, launch, track->unit);
    link_pipes(track, launch);
    if (track->order.followed)
        link_issuers(track, launch);
    else
        guess_issuers(track, launch, builder->neighbours);
    measure(track, launch, builder->scope);
}

void timeline_build(struct timeline *timeline, const struct launch *launch, const struct scope *scope)
{
    AUTO_FREE uint32_t *neighbours = find_neighbours(launch);

    *timeline = (struct timeline){
        .launch = launch,
        .tracks = xcalloc(launch->units.count, sizeof(struct track)),
        .count = (uint32_t)launch->units.count,
        .window = {INT64_MAX, -1},
        .tolerance = launch->resolution > 1 ? launch->resolution : 0,
    };
    launch_each_unit(timeline->launch, build_track, &(struct builder){timeline, scope, neighbours});
    for (uint32_t i = 0; i < timeline->count; i++) {
        const struct track *track = &timeline->tracks[i];
        timeline->window.start = min64(timeline->window.start, track->window.start);
        timeline->window.end = max64(timeline->window.end, track->window.end);
    }
    signals_pair(timeline);
}

const struct track *timeline_next(const struct timeline *timeline, const struct track *after)
{
    for (uint32_t i = after ? (uint32_t)(after - timeline->tracks) + 1 : 0; i < timeline->count; i++)
        if (timeline->tracks[i].in_scope)
            return &timeline->tracks[i];
    return NULL;
}

void timeline_free(struct timeline *timeline)
{
    for (uint32_t i = 0; i < timeline->count; i++) {
        free(timeline->tracks[i].links);
        free(timeline->tracks[i].signalled.items);
        free(timeline->tracks[i].crossings.items);
        free(timeline->tracks[i].tallies.items);
        program_order_free(&timeline->tracks[i].order);
        for (enum pipe pipe = 0; pipe < PIPE_COUNT; pipe++)
            free(timeline->tracks[i].busy[pipe].items);
    }
    free(timeline->tracks);
    *timeline = (struct timeline){0};
}
