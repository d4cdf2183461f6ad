/* From pairs of analyses to comparison.json and its verdict. */
#pragma once

#include "reports/compare/verdict.h"

enum { COMPARISON_SCHEMA = 1 };

struct gate {
    double span, bubble; /* fractions of the baseline's span */
    bool assume_complete;
};

#define GATE_DEFAULT ((struct gate){.span = 0.02, .bubble = 0.02})

json_t *comparison_new(const struct gate *gate);
/*
 * Compares one case, and worsens the comparison's verdict to its own. `name` may be NULL for a lone pair. An
 * analysis is NULL if that side lacks the case.
 */
void comparison_add(json_t *comparison, const char *name, const json_t *baseline, const json_t *candidate);
enum verdict comparison_verdict(const json_t *comparison);
