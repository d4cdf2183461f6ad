#include "reports/figures/simulated/hazards.h"

#include "common/formats/wording.h"
#include "reports/audit/audit.h"
#include "reports/figures/simulated/places.h"
#include "reports/hazards/hangs.h"

static const char *const kind_names[] = {
    [HAZARD_HANG] = "hang",           [HAZARD_RACE] = "race",         [HAZARD_SET_TWICE] = "set-twice",
    [HAZARD_NEVER_SET] = "never-set", [HAZARD_LEFT_SET] = "left-set", [HAZARD_NO_BARRIER] = "no-barrier",
};

static json_t *describe_execution(const struct launch_analysis *analysis, uint32_t track,
                                  const struct instruction *instruction)
{
    if (!instruction)
        return NULL;
    json_t *place = describe_site(analysis, site_of(analysis->launch, instruction));
    JSON_SET(place, "unit", analysis->launch->units.items[track].name);
    JSON_SET(place, "file", analysis->launch->units.items[track].file);
    JSON_SET(place, "start_cycle", instruction->start);
    JSON_SET(place, "end_cycle", json_from_count(instruction->end));
    return place;
}

static json_t *describe_ref(const struct launch_analysis *analysis, struct ref ref)
{
    return ref_exists(ref) ? describe_execution(analysis, ref.track, instruction_at(&analysis->timeline, ref))
                           : NULL;
}

/* The flag or the signal of a set or a wait. */
static json_t *describe_flag(const struct launch *launch, const struct instruction *instruction)
{
    int64_t channel = operands_of(launch, instruction)->channel;
    struct flag flag;

    if (site_of(launch, instruction)->sync != SYNC_FLAG || !flag_of_channel(&flag, channel))
        return OBJECT(FIELD("from", json_null()), FIELD("to", json_null()),
                      FIELD("id", json_from_count(channel)));
    return OBJECT(FIELD("from", pipe_name(flag.from)), FIELD("to", pipe_name(flag.to)), FIELD("id", flag.id));
}

/* Steals `first`, `second` and `flag`. */
static json_t *start_entry(enum hazard_kind kind, json_t *first, json_t *second, json_t *flag,
                           const char *doubt)
{
    return OBJECT(FIELD("kind", kind_names[kind]),
                  FIELD("confidence", doubt ? "to_be_confirmed" : "confirmed"),
                  FIELD("missing_evidence", doubt ? json_pack("[o]", notice_new(doubt, NULL)) : json_array()),
                  FIELD("count", 1), FIELD("units", json_array()), FIELD("first", first),
                  FIELD("second", second), FIELD("flag", flag));
}

/* Steals `values`. */
static json_t *finish_entry(json_t *entry, const char *code, json_t *values)
{
    const json_t *first = json_get(entry, "first");
    const json_t *second = json_get(entry, "second");

    json_object_update(values, json_get(entry, "flag"));
    JSON_SET(values, "first", cite_site(first));
    JSON_SET(values, "second", cite_site(second));
    JSON_SET(values, "unit", json_share(first, "unit"));
    JSON_SET(values, "second_unit", json_share(second, "unit"));
    json_t *notice = notice_new(code, values);
    if (json_array_size(json_get(entry, "missing_evidence")))
        notice = NOTICE("hazard.unconfirmed", FIELD("hazard", notice),
                        FIELD("missing", json_share(entry, "missing_evidence")));
    JSON_SET(entry, "message", json_from_owned(wording_of(LANGUAGE_EN, notice)));
    JSON_SET(entry, "notice", notice);
    return entry;
}

static json_t *say_access(bool writes)
{
    return notice_new(writes ? "hazard.writes" : "hazard.reads", NULL);
}

static json_t *finish_conflict(json_t *entry, const struct hazard *hazard)
{
    const struct conflict *conflict = &hazard->conflict;
    bool between_units = conflict->first.track != conflict->second.track;
    const char *code = hazard->kind == HAZARD_NO_BARRIER ? "hazard.no-barrier"
                       : between_units                   ? "hazard.race-between-units"
                                                         : "hazard.race";

    JSON_SET(entry, "between_units", between_units);
    JSON_SET(json_get(entry, "first"), "access", conflict->first_writes ? "write" : "read");
    JSON_SET(json_get(entry, "second"), "access", conflict->second_writes ? "write" : "read");
    JSON_SET(entry, "space", space_name(conflict->space));
    JSON_SET(entry, "address", json_from_owned(xasprintf("0x%llx", (long long)conflict->start)));
    JSON_SET(entry, "bytes", conflict->end - conflict->start);
    return finish_entry(
        entry, code,
        OBJECT(FIELD("first_does", say_access(conflict->first_writes)),
               FIELD("second_does", say_access(conflict->second_writes)),
               FIELD("space", conflict->space == SPACE_GLOBAL ? notice_new("hazard.global", NULL)
                                                              : json_share(entry, "space")),
               FIELD("address", json_share(entry, "address"))));
}

static json_t *describe_hazard(const struct launch_analysis *analysis, const struct hazard *hazard)
{
    const struct timeline *timeline = &analysis->timeline;
    const struct conflict *conflict = &hazard->conflict;
    bool of_memory = hazard->kind == HAZARD_RACE || hazard->kind == HAZARD_NO_BARRIER;
    json_t *flag = of_memory ? OBJECT(FIELD("from", pipe_name(site_at(timeline, conflict->first)->pipe)),
                                      FIELD("to", pipe_name(site_at(timeline, conflict->second)->pipe)),
                                      FIELD("id", json_null()))
                             : describe_flag(analysis->launch, instruction_at(timeline, conflict->first));
    json_t *entry = start_entry(hazard->kind, describe_ref(analysis, conflict->first),
                                describe_ref(analysis, conflict->second), flag, hazard->doubt);
    AUTO_FREE char *code = xasprintf("hazard.%s", kind_names[hazard->kind]);

    JSON_SET(entry, "count", hazard->count);
    for (uint32_t track = 0; track < timeline->count; track++)
        if (hazard->tracks[track])
            JSON_PUSH(json_get(entry, "units"), timeline->tracks[track].unit->name);
    return of_memory ? finish_conflict(entry, hazard) : finish_entry(entry, code, json_object());
}

static json_t *describe_hang(const struct launch_analysis *analysis, const struct hang *hang)
{
    const struct launch *launch = analysis->launch;
    const char *doubt = launch->lacks_records ? "missing.all-records"
                        : hang->certain       ? NULL
                                              : "missing.standstill";
    json_t *entry = start_entry(HAZARD_HANG, describe_execution(analysis, hang->track, hang->wait),
                                describe_execution(analysis, hang->sender, hang->blocker),
                                describe_flag(launch, hang->wait), doubt);
    const char *code = !json_get(json_get(entry, "flag"), "from") ? "hazard.hang-on-signal" : "hazard.hang";
    json_t *why = hang->blocker
                      ? NOTICE("hazard.sender-waits", FIELD("at", cite_site(json_get(entry, "second"))))
                      : NOTICE("hazard.not-sent", FIELD("sent", hang->sent), FIELD("turn", hang->turn));

    JSON_SET(entry, "count", hang->tracks.count);
    ARRAY_EACH (track, hang->tracks)
        JSON_PUSH(json_get(entry, "units"), launch->units.items[*track].name);
    return finish_entry(
        entry, code,
        OBJECT(FIELD("why", why),
               FIELD("sender", hang->sender == NO_INDEX ? notice_new("hazard.another-unit", NULL)
                                                        : JSON(launch->units.items[hang->sender].name))));
}

static void add_of_kind(json_t *list, const struct launch_analysis *analysis, enum hazard_kind kind)
{
    for (int doubtful = 0; doubtful < 2; doubtful++)
        ARRAY_EACH (hazard, analysis->audit->sync.hazards.list)
            if (hazard->kind == kind && (hazard->doubt != NULL) == doubtful)
                JSON_PUSH(list, describe_hazard(analysis, hazard));
}

static unsigned all_blind_spots(const struct launch_analysis *analysis)
{
    unsigned spots = analysis->timeline.count ? 0 : BLIND_NO_FLAGS;

    for (uint32_t track = 0; track < analysis->timeline.count; track++)
        spots |= analysis->audit->sync.units[track].blind_spots;
    return spots;
}

json_t *hazards_describe(const struct launch_analysis *analysis)
{
    if (all_blind_spots(analysis) & BLIND_NO_FLAGS)
        return NULL;
    AUTO(hangs_free) hang_list hangs = hangs_find(analysis->launch);
    json_t *list = json_array();

    ARRAY_EACH (hang, hangs)
        JSON_PUSH(list, describe_hang(analysis, hang));
    for (enum hazard_kind kind = HAZARD_RACE; kind < HAZARD_NO_BARRIER; kind++)
        add_of_kind(list, analysis, kind);
    return list;
}

static json_t *say_unknown_work(const struct launch_analysis *analysis)
{
    json_auto_t *example = NULL;
    int64_t count = 0;

    for (uint32_t track = 0; track < analysis->timeline.count; track++) {
        const struct unit_sync *unit = &analysis->audit->sync.units[track];

        count += unit->unknown;
        if (unit->unknown && !example)
            example = describe_ref(analysis, (struct ref){track, unit->first_unknown});
    }
    return NOTICE("unchecked.unknown-work", FIELD("count", count), FIELD("at", cite_site(example)));
}

static json_t *describe_unchecked(const struct launch_analysis *analysis)
{
    static const struct {
        enum blind_spot spot;
        const char *code;
    } spots[] = {
        {BLIND_UNREADABLE_SYNC, "unchecked.unreadable-sync"}, {BLIND_UNPAIRED, "unchecked.unpaired"},
        {BLIND_LOST_RECORDS, "unchecked.lost-records"},       {BLIND_ORDER, "unchecked.order"},
        {BLIND_MIXED_SIGNAL, "unchecked.mixed-signal"},
    };
    unsigned blind = all_blind_spots(analysis);

    if (blind & BLIND_NO_FLAGS)
        return json_pack("[o]", notice_new("unchecked.no-flags", NULL));
    json_t *list = json_array();
    if (blind & BLIND_UNKNOWN_WORK)
        JSON_PUSH(list, say_unknown_work(analysis));
    for (size_t i = 0; i < COUNT_OF(spots); i++)
        if (blind & spots[i].spot)
            JSON_PUSH(list, notice_new(spots[i].code, NULL));
    if (analysis->partial || analysis->launch->cores_filtered || launch_lacks_blocks(analysis->launch))
        JSON_PUSH(list, notice_new("unchecked.not-captured", NULL));
    return list;
}

json_t *synchronisation_describe(const struct launch_analysis *analysis)
{
    const struct sync_audit *audit = &analysis->audit->sync;
    json_t *units = json_object();
    json_t *within_pipes = json_array();

    for (uint32_t track = 0; track < analysis->timeline.count; track++) {
        const struct unit_sync *unit = &audit->units[track];

        if (!(unit->blind_spots & BLIND_NO_FLAGS))
            JSON_SET(units, analysis->timeline.tracks[track].unit->name,
                     OBJECT(FIELD("flag_pairs", unit_flag_pairs(unit)), FIELD("barriers", unit->barriers),
                            FIELD("needless_flag_pairs",
                                  json_from_count(unit->proven ? unit->needless.pairs : -1)),
                            FIELD("needless_barriers",
                                  json_from_count(unit->proven ? unit->needless.barriers : -1))));
    }
    add_of_kind(within_pipes, analysis, HAZARD_NO_BARRIER);
    return OBJECT(FIELD("unchecked", describe_unchecked(analysis)), FIELD("units", units),
                  FIELD("duplicate_stores", audit->duplicate_stores), FIELD("within_pipes", within_pipes));
}
