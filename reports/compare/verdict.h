/* The verdicts, from best to worst. */
#pragma once

#include "collectors/ending.h"

enum verdict { VERDICT_PASS, VERDICT_REGRESSION, VERDICT_BROKEN, VERDICT_INCONCLUSIVE, VERDICT_ERROR };

const char *verdict_name(enum verdict verdict);
/* An unknown name is an error, never a pass. */
enum verdict verdict_parse(const char *name);
enum exit_status verdict_exit_status(enum verdict verdict);
/* What a run's outcome means where there is nothing to compare it with. */
enum verdict verdict_of_outcome(enum outcome outcome);

/* A verdict in the making. It only ever gets worse. */
struct ruling {
    enum verdict verdict;
    json_t *reasons; /* notices */
};

/* Steals the notice. With VERDICT_PASS it is a remark. */
void ruling_add(struct ruling *ruling, enum verdict verdict, json_t *reason);
