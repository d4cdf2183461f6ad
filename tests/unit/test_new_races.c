/* What a race does to a verdict. */
#include "reports/compare/races.h"
#include "tests/unit/made_pair.h"
#include "tests/unit/parsed.h"

/* A load that races with a store. A line of 0 stands for a build without -g. */
static json_t *race_at(int line, const char *text, const char *confidence)
{
    json_t *race = parsed("{'kind': 'race', 'space': 'UB', 'notice': 'It races.',"
                          " 'first': {'pipe': 'MTE3', 'instruction': 'STORE', 'access': 'read'},"
                          " 'second': {'pipe': 'MTE2', 'instruction': 'LOAD', 'access': 'write'}}");

    JSON_SET(race, "confidence", confidence);
    for (int side = 0; side < 2; side++) {
        json_t *place = json_get(race, side ? "second" : "first");
        JSON_SET(place, line ? "excerpt" : "pc", text);
        JSON_SET(place, "location", line ? json_from_owned(xasprintf("k.c:%d", line + side)) : NULL);
    }
    return race;
}

#define RACE(line, text) race_at(line, text, "confirmed")
#define DOUBT(line, text) race_at(line, text, "to_be_confirmed")

static json_t *run_with(int64_t span, json_t *hazards)
{
    json_t *launch = with(launch_of("k", span), "{'synchronisation': {'unchecked': []}}");

    JSON_SET(launch, "hazards", hazards);
    return ANALYSIS(launch);
}

#define CLEAN run_with(1000, json_array())
#define ONE(race) run_with(1000, json_pack("[o]", race))
#define TWO(one, other) run_with(1000, json_pack("[oo]", one, other))
#define FAIL_ON_RACES "{'races': 'fail'}"

TEST(a_new_race_leads_and_its_policy_gives_the_verdict)
{
    JUDGED(
        CLEAN, run_with(500, json_pack("[o]", RACE(10, "a"))), "{}",
        "pass <new race between k.c:10 (STORE) and k.c:11 (LOAD)> the baseline lacks this hazard. It races.*"
        "the span fell*");
    JUDGED(CLEAN, run_with(500, json_pack("[o]", RACE(10, "a"))), FAIL_ON_RACES,
           "broken <new race*> the baseline lacks*the span fell*");
    JUDGED(CLEAN, run_with(2000, json_pack("[o]", RACE(10, "a"))), "{}", "regression <new race*>*");
    JUDGED(CLEAN, ONE(RACE(10, "a")), "{'races': 'off'}", "pass <> *");
    JUDGED(NULL, ONE(RACE(10, "a")), FAIL_ON_RACES, "broken <new race*");
}

TEST(a_race_in_doubt_neither_passes_nor_breaks)
{
    JUDGED(CLEAN, ONE(DOUBT(10, "a")), FAIL_ON_RACES, "inconclusive <possible new race*");
    JUDGED(CLEAN, TWO(DOUBT(10, "a"), RACE(20, "b")), FAIL_ON_RACES, "broken <new race between k.c:20 *");
}

TEST(an_old_race_stays_old_when_its_lines_move_or_are_edited)
{
    JUDGED(ONE(RACE(10, "a")), ONE(RACE(30, "a")), FAIL_ON_RACES, "pass <> *");
    JUDGED(ONE(RACE(10, "a")), ONE(RACE(10, "b")), FAIL_ON_RACES, "pass <> *");
    JUDGED(ONE(RACE(10, "a")), TWO(RACE(10, "a"), RACE(10, "a")), FAIL_ON_RACES, "pass <> *");
    JUDGED(ONE(RACE(0, "0x10")), ONE(RACE(0, "0x20")), FAIL_ON_RACES, "pass <> *");
}

TEST(an_old_race_does_not_hide_a_new_one)
{
    JUDGED(ONE(RACE(10, "a")), ONE(RACE(30, "b")), FAIL_ON_RACES, "broken <new race between k.c:30 *");
    JUDGED(ONE(RACE(10, "a")), TWO(RACE(5, "a"), RACE(10, "a")), FAIL_ON_RACES,
           "broken <new race between k.c:5 *");
    JUDGED(ONE(RACE(0, "0x10")), TWO(RACE(0, "0x10"), RACE(0, "0x20")), FAIL_ON_RACES, "broken <new race*");
}

static json_t *unchecked_with(int pairs)
{
    AUTO_FREE char *text = xasprintf("{'hazards': [], 'synchronisation': {'units': {'u': {'flag_pairs': %d}},"
                                     " 'unchecked': [{'code': 'unchecked.order'}]}}",
                                     pairs);

    return ANALYSIS(with(launch_of("k", 1000), text));
}

TEST(a_gate_says_what_it_could_not_check)
{
    JUDGED(CLEAN, unchecked_with(4), FAIL_ON_RACES, "pass <not fully checked for races: the order*");
    JUDGED(CLEAN, ANALYSIS(launch_of("k", 1000)), FAIL_ON_RACES,
           "pass <not fully checked for races: an older*");
    JUDGED(ANALYSIS(launch_of("k", 1000)), ONE(RACE(10, "a")), "{}",
           "pass <*> the baseline could not be checked*");
    JUDGED(unchecked_with(4), unchecked_with(4), "{}", "pass <> *");
    JUDGED(unchecked_with(4), unchecked_with(3), "{}",
           "pass <it has fewer syncs, and was not fully checked*");
}

TEST(only_a_confirmed_race_takes_the_credit_away)
{
    json_auto_t *doubtful = parsed("[{'confidence': 'to_be_confirmed'}]");
    json_auto_t *confirmed = parsed("[{'confidence': 'confirmed'}]");
    json_auto_t *launches = parsed("[{'findings': [{'status': 'eliminated'}, {'status': 'new'}],"
                                   "  'predictions': [{'happened': true}, {'happened': false}]}]");
    json_auto_t *credited = json_deep_copy(launches);
    json_auto_t *withheld = parsed(
        "[{'findings': [{'status': 'new'}], 'predictions': [{'happened': null}, {'happened': false}]}]");

    races_withhold_credit(doubtful, launches);
    assert_true(json_equal(launches, credited));
    races_withhold_credit(confirmed, launches);
    assert_true(json_equal(launches, withheld));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_confirmed_race_takes_the_credit_away),
        cmocka_unit_test(a_new_race_leads_and_its_policy_gives_the_verdict),
        cmocka_unit_test(a_race_in_doubt_neither_passes_nor_breaks),
        cmocka_unit_test(an_old_race_stays_old_when_its_lines_move_or_are_edited),
        cmocka_unit_test(an_old_race_does_not_hide_a_new_one),
        cmocka_unit_test(a_gate_says_what_it_could_not_check),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
