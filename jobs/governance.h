/*
 * A gate's target decides what is measured and how it is judged. Each revision decides only how it is built
 * and started. So a change cannot loosen or drop its own gate, and an old revision still builds its own way.
 */
#pragma once

#include "common/json.h"

/*
 * The target's cases as a revision with the manifest `own` runs them. One that it lacks gets the target's
 * recipe.
 */
json_t *governed_baseline(const json_t *own, const json_t *target);
/*
 * The same, without the cases that the candidate removed and with those that it added. Its "remarks" are
 * {case: notices} on what the candidate changed against `base`, the manifest that it started from.
 */
json_t *governed_candidate(const json_t *own, const json_t *base, const json_t *target);
/* The part of a spec that says what is measured. Results are comparable over time while it stays the same. */
json_t *governed_part(const json_t *spec);
