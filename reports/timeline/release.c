#include "reports/timeline/release.h"

/*
 * In cycles. In real captures an instruction reaches its pipe within 6 of its issue. Instructions that
 * overlap by less than a pipeline's depth are not queueing.
 */
enum { ISSUE_LATENCY = 8, PIPELINE_DEPTH = 32 };
/* In instructions: how many may complete between two that belong together. */
enum { SCALAR_LEAD = 16, SEARCH_LIMIT = 4096 };

static int64_t end_of(const struct timeline *timeline, struct ref ref)
{
    return ref_exists(ref) ? instruction_at(timeline, ref)->end : INT64_MIN / 2;
}

static struct release released(const struct timeline *timeline, enum release_kind kind, struct ref by,
                               int64_t start)
{
    int64_t at = ref_exists(by) ? end_of(timeline, by) : start;

    return (struct release){.kind = kind,
                            .by = by,
                            .at = at,
                            .resumed = max64(at, start),
                            .inferred = kind == RELEASE_ABUTS,
                            .explained = kind != RELEASE_UNKNOWN &&
                                         start - at <= LONGEST_LATENCY + timeline->tolerance};
}

struct ref ahead_on_pipe(const struct timeline *timeline, struct ref ref)
{
    const struct track *track = &timeline->tracks[ref.track];
    const struct instruction *instructions = track->unit->instructions.items;
    int64_t start = instructions[ref.index].start;
    bool is_work = site_of(timeline->launch, &instructions[ref.index])->role == ROLE_WORK;
    uint32_t ahead = track->links[ref.index].previous;

    for (int steps = 0; is_work && ahead != NO_INDEX; steps++, ahead = track->links[ahead].previous) {
        const struct instruction *other = &instructions[ahead];
        /* Work overlaps earlier work, but never starts before a wait or a signal ahead of it is through. */
        int64_t passed = site_of(timeline->launch, other)->role == ROLE_WORK
                             ? other->start
                             : other->end - timeline->tolerance;

        if (passed <= start)
            break;
        if (steps == SEARCH_LIMIT)
            return NO_REF;
    }
    return (struct ref){ref.track, ahead};
}

/* track_completed_by(), for a cycle that is mostly near the end of `ref`. Rounded ends are not quite in
 * order. */
static uint32_t completed_near(const struct timeline *timeline, struct ref ref, int64_t cycle)
{
    enum { NEAR = 16 };
    const struct track *track = &timeline->tracks[ref.track];
    const struct instruction *instructions = track->unit->instructions.items;
    size_t first = ref.index > NEAR ? ref.index - NEAR : 0;
    size_t last = (size_t)ref.index + NEAR;

    if (timeline->tolerance || last >= track->unit->instructions.count || instructions[first].end > cycle ||
        instructions[last].end <= cycle)
        return track_completed_by(track, cycle);
    return (uint32_t)(first + FIRST_NOT_BEFORE(i, last - first, instructions[first + i].end <= cycle));
}

/* The last instruction to end in [from, to] on one of `pipes`, a bit set. Ties go to the first pipe. */
static struct ref last_to_end(const struct timeline *timeline, struct ref ref, unsigned pipes,
                              struct interval range)
{
    uint32_t completed = completed_near(timeline, ref, range.end);
    struct ref best = NO_REF;

    for (uint32_t i = completed; i-- > 0 && completed - i < SEARCH_LIMIT;) {
        struct ref other = {ref.track, i};
        const struct site *site = site_at(timeline, other);
        int64_t end = end_of(timeline, other);

        if (end < max64(range.start, end_of(timeline, best)) - timeline->tolerance)
            break;
        if (!site_is_queued(site) || !(pipes >> site->pipe & 1) || end < range.start || end > range.end)
            continue;
        if (end > end_of(timeline, best) ||
            (end == end_of(timeline, best) && site->pipe < site_at(timeline, best)->pipe))
            best = other;
    }
    return best;
}

static struct ref known_issuer(const struct timeline *timeline, struct ref ref)
{
    return (struct ref){ref.track, links_at(timeline, ref).issuer};
}

/* The scalar instruction that ended just before `start`, unless the scalar is known to have run on ahead. */
static struct ref recent_issuer(const struct timeline *timeline, struct ref ref, int64_t start)
{
    struct interval recently = {start - LONGEST_LATENCY - timeline->tolerance, start};
    struct ref latest = last_to_end(timeline, ref, 1U << PIPE_SCALAR, recently);
    struct ref known = known_issuer(timeline, ref);
    struct ref walker = latest;

    if (!ref_exists(known))
        return latest;
    for (int steps = 0; steps < SCALAR_LEAD && ref_exists(walker);
         steps++, walker = previous_of(timeline, walker))
        if (walker.index <= known.index)
            return latest;
    return NO_REF;
}

bool issued_last(const struct timeline *timeline, struct ref ref, int64_t pipe_free)
{
    int64_t start = acting_from(timeline, ref);
    struct ref issuer = known_issuer(timeline, ref);

    if (!ref_exists(issuer))
        return false;
    if (pipe_free <= start || site_at(timeline, ref)->role != ROLE_WORK)
        return end_of(timeline, issuer) > pipe_free &&
               end_of(timeline, issuer) <= start + timeline->tolerance;
    return pipe_free - start <= PIPELINE_DEPTH &&
           start - instruction_at(timeline, issuer)->start <= ISSUE_LATENCY + timeline->tolerance;
}

/* Where the waits were not recorded, work that starts as another pipe's ends probably waited for it. */
static struct ref abutting(const struct timeline *timeline, struct ref ref, int64_t start)
{
    unsigned others = ~(1U << site_at(timeline, ref)->pipe | 1U << PIPE_SCALAR);
    struct ref other =
        last_to_end(timeline, ref, others, (struct interval){start - HAND_OVER - timeline->tolerance, start});

    if (timeline->launch->waits_recorded || !ref_exists(other) ||
        instruction_at(timeline, other)->start >= start)
        return NO_REF;
    return other;
}

/*
 * A5 traces lack the full barriers. Scalar work that goes on just as the last busy pipe empties probably
 * stood at one.
 */
static struct ref drained_before(const struct timeline *timeline, struct ref ref, int64_t start)
{
    const struct track *track = &timeline->tracks[ref.track];
    struct ref last = last_to_end(timeline, ref, ~(1U << PIPE_SCALAR),
                                  (struct interval){start - HAND_OVER - timeline->tolerance, start});

    if (!ref_exists(last) || site_at(timeline, ref)->role != ROLE_WORK ||
        instruction_at(timeline, last)->start >= start)
        return NO_REF;
    struct interval after = {end_of(timeline, last), end_of(timeline, last) + 1};
    for (enum pipe pipe = 0; pipe < PIPE_SCALAR; pipe++)
        if (cycle_set_within(&track->busy[pipe], after))
            return NO_REF;
    return last;
}

static bool missed_cache(const struct unit *unit, struct interval pause)
{
    size_t first =
        FIRST_NOT_BEFORE(i, unit->misses.count, unit->misses.items[i].start < pause.start - LONGEST_LATENCY);

    return first < unit->misses.count && unit->misses.items[first].start < pause.end - LONGEST_LATENCY;
}

static struct ref recorded_dependency(const struct timeline *timeline, struct ref ref, int64_t start)
{
    int64_t follows = operands_of(timeline->launch, instruction_at(timeline, ref))->follows;
    int core = timeline->tracks[ref.track].unit->core;
    uint32_t first = ref.track;

    if (follows < 0)
        return NO_REF;
    while (first && timeline->tracks[first - 1].unit->core == core)
        first--;
    for (uint32_t i = first; i < timeline->count && timeline->tracks[i].unit->core == core; i++) {
        const struct unit *unit = timeline->tracks[i].unit;
        struct ref found = unit_slot(unit) == follows / PIPE_COUNT
                               ? last_to_end(timeline, (struct ref){i, 0}, 1U << follows % PIPE_COUNT,
                                             (struct interval){start, start})
                               : NO_REF;
        /* One without length could be this instruction's own successor. */
        if (ref_exists(found) && instruction_at(timeline, found)->start < start)
            return found;
    }
    return NO_REF;
}

/* For an instruction whose pipe had been free for a while. */
static struct release release_after_pause(const struct timeline *timeline, struct ref ref, struct ref ahead,
                                          int64_t start)
{
    bool on_scalar = site_at(timeline, ref)->pipe == PIPE_SCALAR;
    struct ref issuer = on_scalar ? NO_REF : recent_issuer(timeline, ref, start);
    struct ref other = abutting(timeline, ref, start);
    bool surely_issued = ref_exists(issuer) && ref_exists(known_issuer(timeline, ref));
    struct release release = released(timeline, RELEASE_PIPE, ahead, start);

    if (ref_exists(other) && !surely_issued)
        return released(timeline, RELEASE_ABUTS, other, start);
    if (ref_exists(issuer))
        return released(timeline, RELEASE_ISSUE, issuer, start);
    if (on_scalar && ref_exists(ahead))
        release.explained |=
            missed_cache(timeline->tracks[ref.track].unit, (struct interval){release.at, start});
    if (ref_exists(ahead) && release.explained)
        return release;
    other = on_scalar && !site_at(timeline, ref)->ends_kernel ? drained_before(timeline, ref, start) : NO_REF;
    if (ref_exists(other))
        return released(timeline, RELEASE_ABUTS, other, start);
    if (!on_scalar)
        issuer = last_to_end(timeline, ref, 1U << PIPE_SCALAR,
                             (struct interval){end_of(timeline, ahead) + 1, start});
    return released(timeline, RELEASE_UNKNOWN, ref_exists(issuer) ? issuer : ahead, start);
}

struct release release_of_start(const struct timeline *timeline, struct ref ref)
{
    int64_t start = acting_from(timeline, ref);
    struct ref ahead = ahead_on_pipe(timeline, ref);
    int64_t pipe_free = end_of(timeline, ahead);
    struct ref needed = start > pipe_free ? recorded_dependency(timeline, ref, start) : NO_REF;

    if (ref_exists(needed))
        return released(timeline, RELEASE_NEEDS, needed, start);

    if (start - pipe_free > HAND_OVER + timeline->tolerance)
        return release_after_pause(timeline, ref, ahead, start);
    struct ref issuer = issued_last(timeline, ref, pipe_free) ? recent_issuer(timeline, ref, start) : NO_REF;
    if (ref_exists(issuer))
        return released(timeline, RELEASE_ISSUE, issuer, start);
    return released(timeline, RELEASE_PIPE, ahead, start);
}

static struct release release_of_wait(const struct timeline *timeline, struct ref ref)
{
    const struct instruction *wait = instruction_at(timeline, ref);
    struct ref signal = links_at(timeline, ref).signal;
    int64_t signalled = end_of(timeline, signal);
    int64_t reached = max64(wait->start, end_of(timeline, previous_of(timeline, ref)));
    bool prompt = wait->end - signalled <= HAND_OVER + timeline->tolerance;
    bool waited =
        wait->end > wait->start && signalled >= (prompt ? wait->start : reached) - timeline->tolerance;
    struct release release = waited ? (struct release){0} : release_of_start(timeline, ref);

    /*
     * The record of a lock, or of the scalar's wait on A5, may show order alone: it has no length, and
     * appears as soon as its signal has come.
     */
    if (waited || (prompt && !release.explained)) {
        release = released(timeline, RELEASE_SIGNAL, signal, wait->end);
        release.inferred =
            site_at(timeline, ref)->sync == SYNC_CROSS_CORE && !timeline->launch->exact_cross_core;
        return release;
    }
    /* It did wait, for a signal that the capture does not show. */
    if (wait->end - reached > HAND_OVER + timeline->tolerance) {
        release.kind = RELEASE_UNKNOWN;
        release.resumed = wait->end;
        release.explained = false;
    }
    return release;
}

static struct release release_of_full_barrier(const struct timeline *timeline, struct ref ref)
{
    int64_t start = acting_from(timeline, ref);
    int64_t reached = end_of(timeline, previous_of(timeline, ref));
    struct interval held = {max64(reached, start - LONGEST_LATENCY - timeline->tolerance),
                            end_of(timeline, ref)};
    struct ref last = last_to_end(timeline, ref, ~(1U << PIPE_SCALAR), held);

    /* What starts as the barrier ends was issued after it. */
    if (ref_exists(last) && instruction_at(timeline, last)->start >= held.end)
        last = last_to_end(timeline, ref, ~(1U << PIPE_SCALAR), (struct interval){held.start, start});
    return ref_exists(last) ? released(timeline, RELEASE_DRAIN, last, start)
                            : release_of_start(timeline, ref);
}

/* A kernel ends only once its pipes are empty, whether or not the capture shows a barrier for that. */
static struct release release_of_end(const struct timeline *timeline, struct ref ref)
{
    struct release own = release_of_start(timeline, ref);

    return own.explained ? own : release_of_full_barrier(timeline, ref);
}

struct release release_of(const struct timeline *timeline, struct ref ref)
{
    const struct site *site = site_at(timeline, ref);

    if (site->role == ROLE_WAIT)
        return release_of_wait(timeline, ref);
    if (site->ends_kernel)
        return release_of_end(timeline, ref);
    return site_is_full_barrier(site) ? release_of_full_barrier(timeline, ref)
                                      : release_of_start(timeline, ref);
}
