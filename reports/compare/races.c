#include "reports/compare/races.h"

#include "common/formats/wording.h"
#include "reports/compare/findings.h"
#include "reports/figures/simulated/places.h"

enum { MOST_REASONS = 5 };

/* What tells two places apart, from the surest sign to the weakest. PCs move with every edit. */
enum likeness { BY_LINE_AND_TEXT, BY_TEXT, BY_LINE, BY_INSTRUCTION, LIKENESS_COUNT };

static char *describe_end(const json_t *place, enum likeness likeness)
{
    const char *location =
        likeness == BY_LINE_AND_TEXT || likeness == BY_LINE ? json_get_text(place, "location") : NULL;
    const char *excerpt = likeness <= BY_TEXT ? json_get_text(place, "excerpt") : NULL;

    return xasprintf("%s %s %s %s %s", json_get_text(place, "pipe"), json_get_text(place, "instruction"),
                     json_get_text(place, "access"), location ? location : "", excerpt ? excerpt : "");
}

static char *identity_of(const json_t *race, enum likeness likeness)
{
    AUTO_FREE char *first = describe_end(json_get(race, "first"), likeness);
    AUTO_FREE char *second = describe_end(json_get(race, "second"), likeness);
    bool between_units = json_get_bool(race, "between_units");
    bool swap = between_units && strcmp(first, second) > 0;

    return xasprintf("%d %s\n%s\n%s", between_units, json_get_text(race, "space"), swap ? second : first,
                     swap ? first : second);
}

static bool has_text(const json_t *race)
{
    return json_get(json_get(race, "first"), "excerpt") && json_get(json_get(race, "second"), "excerpt");
}

/* Those of all launches. A line that the compiler has unrolled, or that several launches run, counts once. */
static json_t *races_of(const struct run_summary *run, bool within_pipes)
{
    json_t *races = json_array();
    AUTO_INTERN seen = {0};

    ARRAY_EACH (launch, run->launches) {
        const json_t *entry = launch->entry;

        JSON_EACH (race, within_pipes ? json_get(json_get(entry, "synchronisation"), "within_pipes")
                                      : json_get(entry, "hazards")) {
            if (!json_get(race, "space"))
                continue;
            AUTO_FREE char *lines = identity_of(race, BY_LINE);
            bool by_pc = !json_get(json_get(race, "first"), "location") ||
                         !json_get(json_get(race, "second"), "location");
            AUTO_FREE char *key =
                xasprintf("%s %s %s", lines, by_pc ? json_get_text(json_get(race, "first"), "pc") : "",
                          by_pc ? json_get_text(json_get(race, "second"), "pc") : "");
            if (intern_add(&seen, slice_of(key)) == json_array_size(races))
                json_array_append(races, race);
        }
    }
    return races;
}

/* Takes out each race of `after` that one of `before` is like, together with that one. */
static void cancel_alike(json_t *before, json_t *after, enum likeness likeness)
{
    json_auto_t *offers = json_object();
    json_auto_t *asked = json_copy(after);
    const char *identity;
    json_t *group;

    JSON_EACH (race, before) {
        AUTO_FREE char *key = identity_of(race, likeness);
        json_group_add(offers, key, race);
    }
    json_array_clear(after);
    JSON_EACH (race, asked) {
        AUTO_FREE char *key = identity_of(race, likeness);
        json_t *alike = json_get(offers, key);
        /* Where both sides show their lines, other lines are another race. */
        bool differs = likeness == BY_INSTRUCTION && has_text(race) && has_text(json_array_get(alike, 0));

        if (differs || json_array_remove(alike, 0) < 0)
            json_array_append(after, race);
    }
    json_array_clear(before);
    json_object_foreach (offers, identity, group)
        json_array_extend(before, group);
}

static json_t *find_new(const struct sides *sides, bool within_pipes)
{
    json_auto_t *before = races_of(sides->before, within_pipes);
    json_t *after = races_of(sides->after, within_pipes);

    for (enum likeness likeness = 0; likeness < LIKENESS_COUNT; likeness++)
        cancel_alike(before, after, likeness);
    return after;
}

static json_t *say_between(const char *code, const json_t *race)
{
    return NOTICE(code, FIELD("first", cite_site(json_get(race, "first"))),
                  FIELD("second", cite_site(json_get(race, "second"))));
}

static bool was_checked(const struct run_summary *run)
{
    ARRAY_EACH (launch, run->launches)
        if (!json_get(launch->entry, "hazards"))
            return false;
    return true;
}

static int64_t count_syncs(const struct run_summary *run)
{
    int64_t count = 0;
    const char *name;
    json_t *unit;

    ARRAY_EACH (launch, run->launches)
        json_object_foreach (json_get(json_get(launch->entry, "synchronisation"), "units"), name, unit)
            count += json_get_int(unit, "flag_pairs") + json_get_int(unit, "barriers");
    return count;
}

/* A gate that asks for the check hears of every gap in it. Any other hears of one when syncs were removed. */
static void name_gaps(struct ruling *ruling, const struct sides *sides, bool asked)
{
    json_auto_t *gaps = json_array();
    json_auto_t *codes = json_array();

    ARRAY_EACH (launch, sides->after->launches) {
        const json_t *audit = json_get(launch->entry, "synchronisation");
        json_auto_t *unchecked = audit ? json_share(audit, "unchecked")
                                       : json_pack("[o]", notice_new("unchecked.old-analysis", NULL));

        JSON_EACH (gap, unchecked) {
            json_push_unique(codes, JSON(notice_code(gap)));
            if (json_array_size(codes) > json_array_size(gaps))
                json_array_append(gaps, gap);
        }
    }
    if (json_array_size(gaps) && (asked || count_syncs(sides->after) < count_syncs(sides->before)))
        ruling_add_caveat(ruling, NOTICE(asked ? "caveat.races-unchecked" : "caveat.fewer-syncs",
                                         FIELD("gaps", json_incref(gaps))));
}

static void add_reasons(struct ruling *ruling, const struct sides *sides, const json_t *races, bool fails)
{
    const char *code = was_checked(sides->before) ? "reason.new-race" : "reason.race-baseline-unchecked";
    AUTO_RULING own = ruling_new();

    JSON_EACH (race, (json_t *)races) {
        bool confirmed = same(json_get_text(race, "confidence"), "confirmed");
        enum verdict verdict = !fails ? VERDICT_PASS : confirmed ? VERDICT_BROKEN : VERDICT_INCONCLUSIVE;

        /* One race that is certain decides, whatever doubts there are about the others. */
        if (race_index && !confirmed && own.verdict == VERDICT_BROKEN)
            verdict = VERDICT_BROKEN;
        ruling_add(&own, verdict,
                   NOTICE(code, FIELD("race", json_share(race, "notice")),
                          FIELD("at", cite_site(json_get(race, "second")))));
    }
    while (json_array_size(own.reasons) > MOST_REASONS)
        json_array_remove(own.reasons, MOST_REASONS);
    ruling_merge(ruling, &own, NULL);
}

static json_t *confirmed_first(json_t *races)
{
    json_auto_t *stolen = races;
    json_t *sorted = json_array();

    for (int confirmed = 1; confirmed >= 0; confirmed--)
        JSON_EACH (race, stolen)
            if (same(json_get_text(race, "confidence"), "confirmed") == confirmed)
                json_array_append(sorted, race);
    return sorted;
}

void races_judge(struct ruling *ruling, const struct sides *sides)
{
    enum race_policy policy = sides->pair->limits->races;

    if (policy == RACES_OFF || !sides->after->timed || sides->after->measured)
        return;
    json_auto_t *races = confirmed_first(find_new(sides, false));
    json_auto_t *within_pipes = find_new(sides, true);
    const json_t *first = json_array_get(races, 0);

    if (first) {
        add_reasons(ruling, sides, races, policy == RACES_FAIL);
        json_array_insert_new(ruling->caveats, 0,
                              say_between(same(json_get_text(first, "confidence"), "confirmed")
                                              ? "caveat.new-race"
                                              : "caveat.possible-race",
                                          first));
    }
    if (json_array_size(within_pipes) && sides->before->timed && was_checked(sides->before))
        ruling_add_caveat(ruling, say_between("caveat.lost-barrier", json_array_get(within_pipes, 0)));
    name_gaps(ruling, sides, policy == RACES_FAIL);
    json_array_extend(ruling->new_races, races);
}

void races_withhold_credit(const json_t *new_races, json_t *launches)
{
    /* The confirmed ones come first. */
    if (same(json_get_text(json_array_get(new_races, 0), "confidence"), "confirmed"))
        JSON_EACH (launch, launches)
            findings_withhold_credit(launch);
}
