/* Whether two analyses were measured alike. */
#pragma once

#include "reports/compare/verdict.h"

/*
 * Makes the ruling inconclusive if the sides differ in kind, toolchain, SoC, core filter, metrics or shape.
 */
void conditions_judge(struct ruling *ruling, const json_t *baseline, const json_t *candidate);
