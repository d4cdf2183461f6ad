/*
 * Checking a state directory and making room in it. These only read the store, so they can run beside the
 * daemon.
 */
#pragma once

#include "common/json.h"

/* {"jobs", "archives", "problems": [text]} */
json_t *upkeep_check(const char *state, struct error *error);
/*
 * The tasks whose files are over the limits {"age", "size"}, oldest first: {"tasks", "jobs", "bytes",
 * "kept_bytes"}. Pinned and unfinished jobs and the baselines in use are never among them.
 */
json_t *upkeep_select(const char *state, const json_t *limits, struct error *error);
/* Removes those tasks' files, but for their figures. */
int upkeep_sweep(const char *state, const json_t *tasks, struct error *error);
