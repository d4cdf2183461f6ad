/* Why each pipe stood idle in each of its gaps. A pipe's causes add up to its gap_cycles. */
#pragma once

#include "reports/analysis/analysis.h"

/* Collects the causes of all units by their place in the code. */
struct gap_groups;

struct gap_groups *gap_groups_new(void);
/* {pipe: {"wait", "barrier", "issue", "inferred", "unexplained"}} of one unit, which is also added to
 * `groups`. */
json_t *gaps_explain(struct gap_groups *groups, const struct timeline *timeline, const struct track *track);
/* The largest groups, ranked by the cycles of their worst unit. */
json_t *gap_groups_describe(struct gap_groups *groups, const struct analysis *analysis);
void gap_groups_free(struct gap_groups *groups);
