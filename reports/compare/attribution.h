/*
 * Tells which changes a candidate made, and what each gained or lost. The slower side's capture is replayed
 * with one difference after another taken out, so the shares add up to one prediction.
 */
#pragma once

#include "reports/analysis/trace.h"

/* Whether the span of any launch differs between the sides of an entry of a comparison's "pairs". */
bool attribution_is_wanted(const json_t *pair);
/*
 * Sets "attribution" in the pair's launches that changed most, judges which advice was followed, and adds a
 * reason. Call it before the comparison is settled.
 */
int attribution_add(json_t *pair, const struct trace *baseline, const struct trace *candidate,
                    struct error *error);
/* Says that the changes are unknown, since a capture could not be read again. */
void attribution_excuse(json_t *pair, const struct error *error);
/* The range of a launch's "attribution" as a notice, or an empty string if it is one figure. */
json_t *attribution_say_range(const json_t *attribution);
