#include "reports/figures/simulated/gaps.h"

#include <assert.h>

#include "reports/figures/simulated/places.h"

enum { GROUP_LIMIT = 50, RECENT_COUNT = 256 };

const char *const cause_names[CAUSE_COUNT] = {"wait", "barrier", "issue", "inferred", "unexplained"};

/* What one cause cost one unit. */
struct share {
    uint32_t track;
    int64_t cycles, count;
    struct interval longest;
    struct ref blocker, signal; /* of the longest */
};

struct group {
    enum pipe pipe;
    enum cause cause;
    int64_t cycles, units;
    struct share current, worst;
};

struct gap_groups {
    struct intern keys;
    ARRAY(struct group) groups;
    uint32_t recent[RECENT_COUNT]; /* guesses at a group's number */
};

/* A time when the scalar stood at a wait or a full barrier, and so issued nothing. */
struct stall {
    struct interval during;
    uint32_t index;
};

struct explainer {
    struct gap_groups *groups;
    gap_visitor *visit; /* in place of the groups */
    void *context;
    const struct timeline *timeline;
    const struct track *track;
    ARRAY(struct stall) stalls;
    size_t last_stall;
    enum pipe pipe;
    int64_t cycles[CAUSE_COUNT];
};

struct gap_groups *gap_groups_new(void)
{
    return xcalloc(1, sizeof(struct gap_groups));
}

static uint32_t site_number(const struct timeline *timeline, struct ref ref)
{
    return ref_exists(ref) ? instruction_at(timeline, ref)->site : NO_INDEX;
}

/* A site is mostly held up for the same reason as last time. */
static struct group *group_for(struct explainer *explainer, enum cause cause, struct ref blocker,
                               struct ref signal)
{
    struct gap_groups *groups = explainer->groups;
    const uint32_t key[] = {explainer->pipe, cause, site_number(explainer->timeline, blocker),
                            site_number(explainer->timeline, signal)};
    uint32_t *recent = &groups->recent[(key[2] * CAUSE_COUNT + cause) % RECENT_COUNT];

    if (*recent >= groups->groups.count || memcmp(intern_get(&groups->keys, *recent), key, sizeof(key)) != 0)
        *recent = intern_add(&groups->keys, KEY_OF(key));
    if (*recent == groups->groups.count)
        ARRAY_PUSH(groups->groups, (struct group){explainer->pipe, cause, .current.track = NO_INDEX});
    return &groups->groups.items[*recent];
}

static void add_to_group(struct group *group, struct interval piece, struct ref blocker, struct ref signal)
{
    struct share *share = &group->current;

    if (share->track != blocker.track) {
        group->units++;
        *share = (struct share){.track = blocker.track};
    }
    group->cycles += interval_length(piece);
    share->cycles += interval_length(piece);
    share->count++;
    if (interval_length(piece) > interval_length(share->longest)) {
        share->longest = piece;
        share->blocker = blocker;
        share->signal = signal;
    }
    if (share->cycles > group->worst.cycles)
        group->worst = *share;
}

/* `blocker` is the wait or barrier, or for the other causes the instruction that came late. */
static void book(struct explainer *explainer, enum cause cause, struct interval piece, struct ref blocker,
                 struct ref signal)
{
    const struct timeline *timeline = explainer->timeline;

    explainer->cycles[cause] += interval_length(piece);
    if (explainer->visit && interval_length(piece))
        explainer->visit(explainer->context, &(struct gap_piece){explainer->pipe, cause, piece, blocker,
                                                                 producer_of(timeline, signal)});
    if (!explainer->visit && interval_length(piece) > timeline->tolerance)
        add_to_group(group_for(explainer, cause, blocker, signal), piece, blocker, signal);
}

static void book_blocked(struct explainer *explainer, struct interval piece, struct ref blocker)
{
    const struct timeline *timeline = explainer->timeline;
    struct release release = release_of(timeline, blocker);
    bool names_source = release.kind == RELEASE_SIGNAL || release.kind == RELEASE_DRAIN;

    book(explainer, site_at(timeline, blocker)->role == ROLE_WAIT ? CAUSE_WAIT : CAUSE_BARRIER, piece,
         blocker, names_source ? release.by : NO_REF);
}

/* Gaps come in order of time, so the answer is near the last one. */
static size_t first_stall_after(struct explainer *explainer, int64_t cycle)
{
    const struct stall *stalls = explainer->stalls.items;
    size_t at = explainer->last_stall;

    while (at && stalls[at - 1].during.end > cycle)
        at--;
    while (at < explainer->stalls.count && stalls[at].during.end <= cycle)
        at++;
    return explainer->last_stall = at;
}

/*
 * The scalar issued `late` only at the end of `piece`. Where it was stalled meanwhile, the stall is the
 * cause.
 */
static void book_late_issue(struct explainer *explainer, struct interval piece, struct ref late)
{
    size_t next = first_stall_after(explainer, piece.start);

    for (; next < explainer->stalls.count && explainer->stalls.items[next].during.start < piece.end; next++) {
        const struct stall *stall = &explainer->stalls.items[next];
        struct interval stalled = interval_clip(stall->during, piece);

        book(explainer, CAUSE_ISSUE, (struct interval){piece.start, stalled.start}, late, NO_REF);
        book_blocked(explainer, stalled, (struct ref){late.track, stall->index});
        piece.start = max64(piece.start, stalled.end);
    }
    book(explainer, CAUSE_ISSUE, piece, late, NO_REF);
}

/* A piece of a gap in which the pipe had nothing at all, up to the start of `next`. */
static void book_empty(struct explainer *explainer, struct interval piece, struct ref next)
{
    if (!interval_length(piece))
        return;
    struct release release = release_of_start(explainer->timeline, next);
    if (release.kind == RELEASE_ABUTS || release.kind == RELEASE_NEEDS)
        book(explainer, release.inferred ? CAUSE_INFERRED : CAUSE_WAIT, piece, next, release.by);
    else if (release.kind == RELEASE_ISSUE)
        book_late_issue(explainer, piece, next);
    else
        book(explainer, release.explained ? CAUSE_ISSUE : CAUSE_UNEXPLAINED, piece, next, NO_REF);
}

static bool blocks(const struct site *site)
{
    return site->role == ROLE_WAIT || site->sync == SYNC_BARRIER;
}

/* Waits in a row are all open at once, but each holds up the pipe only once the one ahead is through. */
static int64_t reached_at(const struct timeline *timeline, struct ref wait, int64_t start)
{
    for (struct ref ref = previous_of(timeline, wait);
         ref_exists(ref) && instruction_at(timeline, ref)->end > start; ref = previous_of(timeline, ref))
        if (blocks(site_at(timeline, ref)))
            return min64(instruction_at(timeline, ref)->end, instruction_at(timeline, wait)->end);
    return start;
}

/* True for what stopped the scalar although its record has no length. */
static bool stalls_unrecorded(const struct timeline *timeline, struct ref ref)
{
    const struct instruction *instruction = instruction_at(timeline, ref);
    const struct site *site = site_at(timeline, ref);

    return site_is_full_barrier(site) ||
           (site->pipe == PIPE_SCALAR && instruction->start == instruction->end &&
            release_of(timeline, ref).kind == RELEASE_SIGNAL);
}

/* From when a wait or a barrier kept its pipe from going on. */
static int64_t blocking_from(const struct timeline *timeline, struct ref ref)
{
    const struct instruction *instruction = instruction_at(timeline, ref);
    int64_t held = operands_of(timeline->launch, instruction)->held;
    struct ref before = previous_of(timeline, ref);

    if (held >= 0)
        return reached_at(timeline, ref, instruction->end - held);
    if (ref_exists(before) && stalls_unrecorded(timeline, ref))
        return min64(instruction->start, instruction_at(timeline, before)->end);
    return reached_at(timeline, ref, instruction->start);
}

/* Walks back from the work that ends the gap, over whatever else its pipe handled in it. */
static void explain_gap(struct explainer *explainer, struct interval gap, struct ref next)
{
    const struct timeline *timeline = explainer->timeline;
    int64_t latest = gap.end + timeline->tolerance;

    for (struct ref ref = previous_of(timeline, next); ref_exists(ref) && gap.end > gap.start;
         ref = previous_of(timeline, ref)) {
        const struct site *site = site_at(timeline, ref);
        int64_t end = instruction_at(timeline, ref)->end;

        if (end <= gap.start)
            break;
        if (end > latest || site_is_work(site))
            continue;
        int64_t from =
            max64(gap.start, blocks(site) ? blocking_from(timeline, ref) : acting_from(timeline, ref));
        struct interval own = {min64(from, gap.end), min64(end, gap.end)};
        book_empty(explainer, (struct interval){own.end, gap.end}, next);
        if (blocks(site) && interval_length(own))
            book_blocked(explainer, own, ref);
        else
            book(explainer, CAUSE_ISSUE, own, ref, NO_REF);
        gap.end = own.start;
        next = ref;
    }
    book_empty(explainer, gap, next);
}

static void find_stalls(struct explainer *explainer)
{
    const struct timeline *timeline = explainer->timeline;
    const struct unit *unit = explainer->track->unit;
    int64_t covered = 0;

    ARRAY_EACH (instruction, unit->instructions) {
        const struct site *site = site_of(timeline->launch, instruction);

        if (!blocks(site) || site->pipe != PIPE_SCALAR || !site_is_queued(site))
            continue;
        struct ref ref =
            ref_in(timeline, explainer->track, (uint32_t)(instruction - unit->instructions.items));
        struct interval during = {max64(covered, blocking_from(timeline, ref)), instruction->end};
        if (interval_length(during))
            ARRAY_PUSH(explainer->stalls, (struct stall){during, ref.index});
        covered = max64(covered, during.end);
    }
}

static void explain_pipe(struct explainer *explainer, struct interval window)
{
    const struct cycle_set *busy = &explainer->track->busy[explainer->pipe];

    for (size_t i = (size_t)max64(1, (int64_t)cycle_set_seek(busy, window.start));
         i < busy->count && busy->items[i - 1].end < window.end; i++)
        explain_gap(explainer, (struct interval){busy->items[i - 1].end, busy->items[i].start},
                    ref_in(explainer->timeline, explainer->track, busy->items[i].opener));
}

void gaps_visit(const struct timeline *timeline, const struct track *track, struct interval window,
                gap_visitor *visit, void *context)
{
    struct explainer explainer = {.visit = visit, .context = context, .timeline = timeline, .track = track};

    assert(visit);
    find_stalls(&explainer);
    for (explainer.pipe = 0; explainer.pipe < PIPE_COUNT; explainer.pipe++)
        explain_pipe(&explainer, window);
    free(explainer.stalls.items);
}

json_t *gaps_explain(struct gap_groups *groups, const struct timeline *timeline, const struct track *track)
{
    struct explainer explainer = {.groups = groups, .timeline = timeline, .track = track};
    json_t *by_pipe = json_object();

    find_stalls(&explainer);
    for (explainer.pipe = 0; explainer.pipe < PIPE_COUNT; explainer.pipe++) {
        const struct cycle_set *busy = &track->busy[explainer.pipe];

        if (!busy->count)
            continue;
        memset(explainer.cycles, 0, sizeof(explainer.cycles));
        explain_pipe(&explainer, track->window);
        json_t *causes = json_object();
        for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
            JSON_SET(causes, cause_names[cause], explainer.cycles[cause]);
        JSON_SET(by_pipe, pipe_name(explainer.pipe), causes);
    }
    free(explainer.stalls.items);
    return by_pipe;
}

void gap_groups_merge(struct gap_groups *groups, const struct gap_groups *other)
{
    ARRAY_EACH (added, other->groups) {
        uint32_t number = intern_add(&groups->keys, other->keys.keys.items[added - other->groups.items]);

        if (number == groups->groups.count)
            ARRAY_PUSH(groups->groups, (struct group){added->pipe, added->cause});
        struct group *group = &groups->groups.items[number];
        group->units += added->units;
        group->cycles += added->cycles;
        if (added->worst.cycles > group->worst.cycles)
            group->worst = added->worst;
    }
}

static int by_worst(const void *left, const void *right)
{
    const struct group *a = left;
    const struct group *b = right;

    if (a->worst.cycles != b->worst.cycles)
        return ORDER(b->worst.cycles, a->worst.cycles);
    if (a->worst.track != b->worst.track)
        return ORDER(a->worst.track, b->worst.track);
    return a->pipe != b->pipe ? ORDER(a->pipe, b->pipe)
                              : ORDER(a->worst.longest.start, b->worst.longest.start);
}

static json_t *describe_execution(const struct launch_analysis *analysis, struct ref ref)
{
    if (!ref_exists(ref))
        return NULL;
    const struct instruction *instruction = instruction_at(&analysis->timeline, ref);
    return describe_place(analysis, ref, (struct interval){instruction->start, instruction->end});
}

json_t *gap_groups_describe(struct gap_groups *groups, const struct launch_analysis *analysis)
{
    json_t *rows = json_array();

    ARRAY_SORT(groups->groups, by_worst);
    for (size_t i = 0; i < groups->groups.count && i < GROUP_LIMIT; i++) {
        const struct group *group = &groups->groups.items[i];
        const struct share *worst = &group->worst;

        JSON_PUSH(rows,
                  OBJECT(FIELD("pipe", pipe_name(group->pipe)), FIELD("cause", cause_names[group->cause]),
                         FIELD("cycles", worst->cycles), FIELD("count", worst->count),
                         FIELD("unit_count", group->units), FIELD("cycles_on_all_units", group->cycles),
                         FIELD("place", describe_place(analysis, worst->blocker, worst->longest)),
                         FIELD("signal", describe_execution(analysis, worst->signal)),
                         FIELD("producer", describe_execution(
                                               analysis, producer_of(&analysis->timeline, worst->signal)))));
    }
    return rows;
}

void gap_groups_free(struct gap_groups *groups)
{
    intern_free(&groups->keys);
    free(groups->groups.items);
    free(groups);
}
