/* Pairs the launches of two complete, comparable analyses, and applies the span and bubble rules. */
#pragma once

#include "reports/compare/compare.h"

/* One entry for each pair of launches or, where they do not pair, one for the sums. */
json_t *launches_compare(struct ruling *ruling, const struct pair *pair);
/* For a case without a baseline: applies the gate's absolute rules. */
void launches_bound(struct ruling *ruling, const struct pair *pair);
/* [[baseline, candidate]], or NULL if they do not pair. */
json_t *launches_pair(const json_t *baseline, const json_t *candidate);
/* A kernel's name without its build hash and tiling key. */
char *kernel_stem(const char *name);
