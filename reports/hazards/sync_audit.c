#include "reports/hazards/sync_audit.h"

#include "reports/hazards/between_units.h"
#include "reports/hazards/overlaps.h"

/* With these, a unit's flags are not all known, so what looks like a race may be none. */
enum { LACKS_FLAGS = BLIND_NO_FLAGS | BLIND_UNREADABLE_SYNC | BLIND_UNPAIRED | BLIND_LOST_RECORDS };

/* Units that synchronise through global memory write this much at a time, or less. */
enum { MAILBOX_BYTES = 64 };

int64_t unit_flag_pairs(const struct unit_sync *unit)
{
    int64_t pairs = 0;

    for (enum pipe from = 0; from < PIPE_COUNT; from++)
        for (enum pipe to = 0; to < PIPE_COUNT; to++)
            pairs += unit->flag_pairs[from][to];
    return pairs;
}

void sync_audit_begin(struct sync_audit *audit, const struct timeline *timeline)
{
    *audit = (struct sync_audit){timeline,
                                 xcalloc(timeline->count, sizeof(struct unit_sync)),
                                 xcalloc(timeline->count, sizeof(struct unit_order)),
                                 {.lock = PTHREAD_MUTEX_INITIALIZER}};
}

static void add_misuse(struct unit_sync *unit, const struct script *script, enum hazard_kind kind,
                       int32_t first, int32_t second)
{
    const struct script_step *steps = script->steps.items;

    ARRAY_PUSH(unit->misuses, (struct misuse){kind, steps[first].instruction,
                                              second ? steps[second].instruction : NO_INDEX});
}

/*
 * Whether the program lets a set come while the one before it is not yet taken, and the run had it so.
 * Shipped kernels rely on the wait being quicker than the second set's work.
 */
static bool is_set_twice(const struct script *script, const struct link *before, const struct link *link)
{
    const struct instruction *instructions = script->unit->instructions.items;
    const struct script_step *steps = script->steps.items;

    return !before->wait || (before->wait > link->set && instructions[steps[before->wait].instruction].end >
                                                             instructions[steps[link->set].instruction].end);
}

/* Once a channel is out of step, all its later sets look wrong too, so only the first counts. */
static void check_flag(struct unit_sync *unit, const struct script *script, const struct channel *channel)
{
    const struct link *links = channel->links.items;

    for (uint32_t turn = 1; turn < channel->sets && !(unit->blind_spots & BLIND_ORDER); turn++) {
        if (is_set_twice(script, &links[turn - 1], &links[turn])) {
            add_misuse(unit, script, HAZARD_SET_TWICE, links[turn - 1].set, links[turn].set);
            break;
        }
    }
    if (channel->sets > channel->waits)
        add_misuse(unit, script, HAZARD_LEFT_SET, links[channel->sets - 1].set, 0);
    if (channel->waits > channel->sets)
        add_misuse(unit, script, HAZARD_NEVER_SET, links[channel->sets].wait, 0);
}

static void check_channels(struct unit_sync *unit, const struct script *script)
{
    struct flag flag;

    ARRAY_EACH (channel, script->channels) {
        if (channel->kind == CHANNEL_PIPE_BARRIER || channel->kind == CHANNEL_FULL_BARRIER)
            unit->barriers += channel->sets;
        if (channel->kind != CHANNEL_FLAG || !flag_of_channel(&flag, channel->flag))
            continue;
        unit->flag_pairs[flag.from][flag.to] += min64(channel->sets, channel->waits);
        check_flag(unit, script, channel);
    }
}

static unsigned blind_spots_of(const struct script *script, const struct track *track)
{
    return (script->launch->waits_recorded || script->modelled ? 0 : BLIND_NO_FLAGS) |
           (script->unreadable_sync ? BLIND_UNREADABLE_SYNC : 0) | (track->order.certain ? 0 : BLIND_ORDER) |
           (script->unknown ? BLIND_UNKNOWN_WORK : 0) |
           (script->launch->lacks_records ? BLIND_LOST_RECORDS : 0);
}

static void find_order(struct sync_audit *audit, uint32_t track, struct script *script)
{
    struct unit_sync *unit = &audit->units[track];
    struct unit_order *order = &audit->orders[track];

    script_cut_into_pieces(script);
    unit->proven = !(unit->blind_spots & (LACKS_FLAGS | BLIND_ORDER)) && !unit->misuses.count &&
                   !json_array_size(script->launch->partial);
    uint64_t shape = unit->proven ? script_shape(script) : 0;
    if (unit->proven && precedents_apply(&audit->precedents, shape, script, track, order, &unit->needless))
        return;
    *order = unit_order_find(script, track);
    unit->blind_spots |= order->stuck ? BLIND_UNPAIRED : 0;
    unit->proven &= !order->stuck;
    if (!unit->proven)
        return;
    unit->needless = needless_find(script, order);
    if (!order->suspects.count)
        precedents_add(&audit->precedents, shape, script, order, &unit->needless);
}

void sync_audit_unit(struct sync_audit *audit, uint32_t track, struct script *script)
{
    const struct track *own = &audit->timeline->tracks[track];
    struct unit_sync *unit = &audit->units[track];
    struct unit_order *order = &audit->orders[track];

    *unit = (struct unit_sync){blind_spots_of(script, own), script->unknown, script->first_unknown,
                               script->unconfirmed,
                               .twin_key = script->loads && !script->scalar_writes ? script->fingerprint : 0};
    check_channels(unit, script);
    if (!(unit->blind_spots & BLIND_NO_FLAGS))
        find_order(audit, track, script);
    ARRAY_TRIM(order->needs.list);
    unit->needs = order->needs;
    order->needs = (struct data_needs){0};
    /* Without clocks, its accesses would seem to be ordered by nothing. */
    if (!(unit->blind_spots & (BLIND_NO_FLAGS | BLIND_UNPAIRED))) {
        unit->globals = script->globals;
        ARRAY_TRIM(unit->globals);
        script->globals = (global_list){0};
    }
    free(TAKE(order->between_pipes.items));
    free(TAKE(order->within_pipes.items));
    script_free(script);
}

static const char *doubt_about(const struct sync_audit *audit, const struct conflict *conflict)
{
    unsigned blind =
        audit->units[conflict->first.track].blind_spots | audit->units[conflict->second.track].blind_spots;

    if (json_array_size(audit->timeline->launch->partial))
        return "missing.rest-of-run";
    if (blind & BLIND_LOST_RECORDS)
        return "missing.all-records";
    if (blind & LACKS_FLAGS)
        return "missing.all-syncs";
    if (blind & BLIND_ORDER)
        return "missing.program-order";
    return conflict->exact ? NULL : "missing.exact-addresses";
}

static void judge_suspects(struct sync_audit *audit, const struct signal_order *signals, uint32_t track)
{
    ARRAY_EACH (suspect, audit->orders[track].suspects) {
        struct moment later = {track, suspect->later_chain, suspect->later, &suspect->clock};
        bool one_pipe = suspect->earlier_chain == suspect->later_chain;

        if (signals_put_before(signals, track, suspect->earlier_chain, suspect->earlier, later))
            continue;
        hazards_add(&audit->hazards, audit->timeline, one_pipe ? HAZARD_NO_BARRIER : HAZARD_RACE,
                    &suspect->conflict, doubt_about(audit, &suspect->conflict));
        audit->units[track].proven &= one_pipe;
    }
}

static void judge_misuses(struct sync_audit *audit, uint32_t track)
{
    /* A run that was cut short leaves flags set, and its logs may have lost either end of a pair. */
    if (json_array_size(audit->timeline->launch->partial))
        return;
    bool ended = unit_has_ended(audit->timeline->launch, audit->timeline->tracks[track].unit);
    ARRAY_EACH (misuse, audit->units[track].misuses) {
        struct conflict conflict = {{track, misuse->first}, {track, misuse->second}};
        if (misuse->kind == HAZARD_LEFT_SET && !ended)
            continue;
        const char *doubt = ended || misuse->kind == HAZARD_SET_TWICE ? NULL : "missing.rest-of-run";
        hazards_add(&audit->hazards, audit->timeline, misuse->kind, &conflict,
                    audit->timeline->launch->lacks_records ? "missing.all-records" : doubt);
    }
}

static bool is_between_units(const struct hazard *hazard)
{
    return hazard->kind == HAZARD_RACE && hazard->conflict.first.track != hazard->conflict.second.track;
}

/* Twins store the same values, so the order of their stores does not matter. */
static void judge_between_units(void *context, const struct conflict *conflict)
{
    struct sync_audit *audit = context;
    uint64_t key = audit->units[conflict->first.track].twin_key;

    if (conflict->first_writes && conflict->second_writes && key &&
        key == audit->units[conflict->second.track].twin_key)
        audit->duplicate_stores++;
    else
        hazards_add(&audit->hazards, audit->timeline, HAZARD_RACE, conflict, doubt_about(audit, conflict));
}

/* Units may also wait for each other by polling memory. That looks like a race, and may order all the others.
 */
static void allow_for_polling(struct sync_audit *audit)
{
    bool racy = false;
    bool polled = false;

    ARRAY_EACH (hazard, audit->hazards.list) {
        const struct conflict *conflict = &hazard->conflict;
        if (!is_between_units(hazard))
            continue;
        racy = true;
        polled |= conflict->first_writes != conflict->second_writes && conflict->written <= MAILBOX_BYTES;
    }
    for (uint32_t track = 0; racy && track < audit->timeline->count; track++)
        audit->units[track].proven = false;
    ARRAY_EACH (hazard, audit->hazards.list)
        if (polled && is_between_units(hazard) && !hazard->doubt &&
            !same(audit->timeline->launch->backend, "model"))
            hazard->doubt = "missing.polling";
}

/* Loads outside it can conflict with nothing, and are most of all accesses. */
static struct interval written_extent(const struct sync_audit *audit)
{
    struct interval written = {INT64_MAX, INT64_MIN};

    for (uint32_t track = 0; track < audit->timeline->count; track++)
        ARRAY_EACH (access, audit->units[track].globals)
            if (access->writes)
                written = (struct interval){min64(written.start, access->range.start),
                                            max64(written.end, range_end(&access->range))};
    return written;
}

void sync_audit_finish(struct sync_audit *audit)
{
    const struct timeline *timeline = audit->timeline;
    AUTO(signal_order_free) struct signal_order signals = signal_order_find(timeline->launch, audit->orders);
    struct interval written = written_extent(audit);
    AUTO_FREE global_list globals = {0};

    for (uint32_t track = 0; track < timeline->count; track++) {
        struct unit_sync *unit = &audit->units[track];

        unit->blind_spots |= (signals.hearings[track].doubtful ? BLIND_UNPAIRED : 0) |
                             (signals.hearings[track].mixed ? BLIND_MIXED_SIGNAL : 0);
        judge_suspects(audit, &signals, track);
        judge_misuses(audit, track);
        ARRAY_EACH (access, unit->globals)
            if (access->range.start < written.end && written.start < range_end(&access->range))
                ARRAY_PUSH(globals, *access);
        free(TAKE(unit->globals.items));
        free(TAKE(unit->misuses.items));
        unit_order_free(&audit->orders[track]);
    }
    free(TAKE(audit->orders));
    precedents_free(&audit->precedents);
    conflicts_between_units(&globals, &signals, judge_between_units, audit);
    allow_for_polling(audit);
    for (struct unit_sync *unit = audit->units; unit < audit->units + timeline->count; unit++) {
        unit->needs.complete = unit->proven && !unit->blind_spots && !unit->unconfirmed;
        if (!unit->proven)
            needless_free(&unit->needless);
    }
}

void sync_audit_free(struct sync_audit *audit)
{
    for (uint32_t track = 0; audit->units && track < audit->timeline->count; track++) {
        needless_free(&audit->units[track].needless);
        free(audit->units[track].needs.list.items);
    }
    free(audit->units);
    hazards_free(&audit->hazards);
    *audit = (struct sync_audit){0};
}
