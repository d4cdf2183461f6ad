#include "reports/timeline/signals.h"

#include "collectors/capture/each_unit.h"
#include "reports/timeline/signal_end.h"

/* The hardware hangs when a cross-core counter has more signals outstanding. */
enum { COUNTER_LIMIT = 15 };

/* One unit's signals, or its waits, on one channel, in order of completion. */
struct line {
    enum sync sync;
    enum role role;
    int64_t channel, reach;
    uint32_t track;
    ARRAY(uint32_t) indexes;
    size_t used;
};

struct lines {
    struct line *items;
    size_t count, capacity;
};

void track_set_signal(struct track *track, uint32_t index, struct ref signal)
{
    struct links links = track_links(track, index);

    if (!ref_exists(signal)) {
        track->links[index].issuer = links.issuer;
        return;
    }
    if (!ref_exists(links.signal)) {
        track->links[index].issuer = SIGNALLED + (uint32_t)track->signalled.count;
        ARRAY_PUSH(track->signalled, (struct signalled){links.issuer});
    }
    track->signalled.items[track->links[index].issuer - SIGNALLED].signal = signal;
}

static bool precedes(const struct timeline *timeline, struct ref signal, struct ref wait)
{
    return instruction_at(timeline, signal)->end <= instruction_at(timeline, wait)->end + timeline->tolerance;
}

/* Returns whether it is a wait that has no release. */
static bool pair_lock(struct timeline *timeline, struct ref ref, struct intern *turns, struct line *releases)
{
    const struct operands *operands = operands_of(timeline->launch, instruction_at(timeline, ref));
    bool releasing = site_at(timeline, ref)->role == ROLE_SIGNAL;
    const int64_t key[] = {operands->channel, releasing ? operands->turn : operands->turn - 1};

    if (operands->channel < 0 || operands->turn < 0)
        return !releasing;
    if (releasing) {
        uint32_t number = intern_add(turns, KEY_OF(key));
        if (number >= releases->indexes.count)
            ARRAY_PUSH(releases->indexes, ref.index);
        else
            releases->indexes.items[number] = ref.index;
        return false;
    }
    int64_t number = intern_find(turns, KEY_OF(key));
    /* The first acquisition needs no release. */
    if (number < 0 || !releases->indexes.items)
        return operands->turn > 0;
    track_set_signal(&timeline->tracks[ref.track], ref.index,
                     (struct ref){ref.track, releases->indexes.items[number]});
    return false;
}

static struct signal_end end_of(const struct timeline *timeline, const struct line *line)
{
    return (struct signal_end){timeline->tracks[line->track].unit, line->sync, line->channel, line->reach};
}

static bool reaches(const struct timeline *timeline, const struct line *signals, const struct line *waits)
{
    struct signal_end signal = end_of(timeline, signals);
    struct signal_end wait = end_of(timeline, waits);

    return signals->role == ROLE_SIGNAL && signal_reaches(&signal, &wait);
}

/* The signal that completes the k-th wait: the last of the senders' k-th. */
static struct ref deciding_signal(const struct timeline *timeline, struct line *const *senders, size_t count,
                                  size_t k)
{
    struct ref latest = NO_REF;

    for (size_t i = 0; i < count; i++) {
        if (k >= senders[i]->indexes.count)
            return NO_REF;
        struct ref signal = {senders[i]->track, senders[i]->indexes.items[k]};
        if (!ref_exists(latest) ||
            instruction_at(timeline, signal)->end > instruction_at(timeline, latest)->end)
            latest = signal;
    }
    return latest;
}

/* Keeps each sender's part in the k-th wait, and the wait that the counter needs before it takes more. */
static void add_crossings(struct timeline *timeline, const struct line *sender, const struct line *waits,
                          size_t k)
{
    struct ref signal = {sender->track, sender->indexes.items[k]};

    if (waits->sync == SYNC_FLAG)
        return;
    ARRAY_PUSH(timeline->tracks[waits->track].crossings, (struct crossing){waits->indexes.items[k], signal});
    if (k < COUNTER_LIMIT || waits->sync != SYNC_CROSS_CORE || timeline->launch->exact_cross_core)
        return;
    struct ref room = {waits->track, waits->indexes.items[k - COUNTER_LIMIT]};
    if (instruction_at(timeline, room)->end < instruction_at(timeline, signal)->end)
        ARRAY_PUSH(timeline->tracks[sender->track].crossings, (struct crossing){signal.index, room});
}

/* Pairs one line of waits, given all the lines of its channel. Returns how many are left. */
static int64_t pair_waits(struct timeline *timeline, const struct line *waits, struct line *channel,
                          size_t count)
{
    AUTO_FREE ARRAY(struct line *) senders = {0};
    bool certain = waits->channel >= 0;
    size_t paired = 0;

    for (struct line *line = channel; line < channel + count; line++) {
        if (!reaches(timeline, line, waits))
            continue;
        ARRAY_PUSH(senders, line);
        certain &= waits->sync != SYNC_CROSS_CORE || line->indexes.count == waits->indexes.count;
    }
    for (size_t k = 0; certain && k < waits->indexes.count; k++) {
        struct ref wait = {waits->track, waits->indexes.items[k]};
        struct ref signal = deciding_signal(timeline, senders.items, senders.count, k);

        if (ref_exists(signal) && precedes(timeline, signal, wait)) {
            track_set_signal(&timeline->tracks[wait.track], wait.index, signal);
            paired++;
            ARRAY_EACH (sender, senders)
                add_crossings(timeline, *sender, waits, k);
        }
    }
    ARRAY_EACH (sender, senders)
        (*sender)->used = paired > (*sender)->used ? paired : (*sender)->used;
    return (int64_t)(waits->indexes.count - paired);
}

static int by_channel(const void *left, const void *right)
{
    const struct line *a = left;
    const struct line *b = right;

    if (a->sync != b->sync)
        return ORDER(a->sync, b->sync);
    return a->channel != b->channel ? ORDER(a->channel, b->channel) : ORDER(a->track, b->track);
}

/* Whether two lines can concern each other. In sorted order, those that can are neighbours. */
static bool share_channel(const struct timeline *timeline, const struct line *a, const struct line *b)
{
    if (a->sync != b->sync || a->channel != b->channel)
        return false;
    return a->sync == SYNC_CROSS_CORE ||
           timeline->tracks[a->track].unit->core == timeline->tracks[b->track].unit->core;
}

struct pairing {
    struct timeline *timeline;
    struct lines flags, between_units;
    int64_t unpaired_waits, unpaired_signals;
};

/* Frees the lines. */
static void pair_lines(struct pairing *pairing, struct lines *lines)
{
    ARRAY_SORT(*lines, by_channel);
    for (size_t from = 0, to = 0; from < lines->count; from = to) {
        struct line *channel = &lines->items[from];

        while (to < lines->count && share_channel(pairing->timeline, channel, &lines->items[to]))
            to++;
        for (size_t i = from; i < to; i++)
            if (lines->items[i].role == ROLE_WAIT)
                pairing->unpaired_waits +=
                    pair_waits(pairing->timeline, &lines->items[i], channel, to - from);
    }
    ARRAY_EACH (line, *lines) {
        if (line->role == ROLE_SIGNAL)
            pairing->unpaired_signals += (int64_t)(line->indexes.count - line->used);
        free(line->indexes.items);
    }
    free(lines->items);
}

static struct line *line_for(struct lines *lines, struct intern *keys, struct line like)
{
    const int64_t key[] = {like.sync, like.role, like.channel, like.reach};
    size_t at = intern_add(keys, KEY_OF(key));

    return at < lines->count ? &lines->items[at] : ARRAY_PUSH(*lines, like);
}

/* Pairs a track's locks and flags, and lists the signals and waits that concern other units. */
static void pair_within_unit(void *all, size_t number)
{
    struct pairing *own = (struct pairing *)all + number;
    struct timeline *timeline = own->timeline;
    uint32_t track = (uint32_t)number;
    const struct unit *unit = timeline->tracks[track].unit;
    AUTO_INTERN flag_keys = {0};
    AUTO_INTERN other_keys = {0};
    AUTO_INTERN turns = {0};
    struct line releases = {0};

    for (uint32_t i = 0; i < unit->instructions.count; i++) {
        const struct site *site = site_of(timeline->launch, &unit->instructions.items[i]);

        if (site->sync == SYNC_LOCK)
            own->unpaired_waits += pair_lock(timeline, (struct ref){track, i}, &turns, &releases);
        if (site->sync != SYNC_FLAG && site->sync != SYNC_INTRA_BLOCK && site->sync != SYNC_CROSS_CORE)
            continue;
        struct signal_end end = signal_end_of(timeline->launch, unit, &unit->instructions.items[i]);
        struct line like = {site->sync, site->role, end.channel, end.reach, track};
        struct line *line = site->sync == SYNC_FLAG ? line_for(&own->flags, &flag_keys, like)
                                                    : line_for(&own->between_units, &other_keys, like);
        ARRAY_PUSH(line->indexes, i);
    }
    free(releases.indexes.items);
    pair_lines(own, &own->flags);
    ARRAY_TRIM(timeline->tracks[track].signalled);
}

void signals_pair(struct timeline *timeline)
{
    AUTO_FREE struct pairing *units = xcalloc(timeline->count, sizeof(*units));
    struct pairing all = {timeline};

    for (uint32_t track = 0; track < timeline->count; track++)
        units[track].timeline = timeline;
    launch_each_unit(timeline->launch, pair_within_unit, units);
    for (const struct pairing *unit = units; unit < units + timeline->count; unit++) {
        ARRAY_EACH (line, unit->between_units)
            ARRAY_PUSH(all.between_units, *line);
        free(unit->between_units.items);
        all.unpaired_waits += unit->unpaired_waits;
        all.unpaired_signals += unit->unpaired_signals;
    }
    pair_lines(&all, &all.between_units);
    timeline->unpaired_waits = all.unpaired_waits;
    timeline->unpaired_signals = all.unpaired_signals;
}
