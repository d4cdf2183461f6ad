/* The runs of a night: the branch's tip, each case's last good night, and its reference. */
#pragma once

#include "jobs/planner.h"

/*
 * Gives each candidate run its "series", and adds its baselines to `runs`. The site's "history" is {series:
 * {"good", "best"}}, both commits, and its "reference" a revision that replaces the best.
 */
int nightly_add_baselines(json_t *runs, struct planner *planner, const json_t *candidates,
                          const json_t *manifest, struct error *error);
