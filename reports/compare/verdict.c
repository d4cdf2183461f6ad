#include "reports/compare/verdict.h"

static const char *const names[] = {"pass", "regression", "broken", "inconclusive", "error"};

const char *verdict_name(enum verdict verdict)
{
    return names[verdict];
}

enum verdict verdict_parse(const char *name)
{
    enum verdict verdict = VERDICT_PASS;

    while (verdict < VERDICT_ERROR && !same(name, names[verdict]))
        verdict++;
    return verdict;
}

enum exit_status verdict_exit_status(enum verdict verdict)
{
    static const enum exit_status statuses[] = {EXIT_PASS, EXIT_WORSE, EXIT_WORSE, EXIT_INCONCLUSIVE,
                                                EXIT_MACHINE};

    return statuses[verdict];
}

enum verdict verdict_of_outcome(enum outcome outcome)
{
    static const enum verdict verdicts[] = {VERDICT_PASS, VERDICT_BROKEN, VERDICT_INCONCLUSIVE,
                                            VERDICT_ERROR};

    return verdicts[outcome];
}

void ruling_add(struct ruling *ruling, enum verdict verdict, json_t *reason)
{
    /* The reason that decides comes first. */
    if (verdict > ruling->verdict) {
        ruling->verdict = verdict;
        json_array_insert_new(ruling->reasons, 0, reason);
    } else {
        json_push_unique(ruling->reasons, reason);
    }
}
