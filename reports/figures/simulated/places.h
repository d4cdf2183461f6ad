/* How results name a place in the code, and one execution of it. */
#pragma once

#include "reports/figures/simulated/launch_analysis.h"

/* {"instruction", "pc", "pipe", "location", "excerpt"} */
json_t *describe_site(const struct launch_analysis *analysis, const struct site *site);
/*
 * The same for one execution, with "unit", "file", "start_cycle" and "end_cycle" of `range`. NULL for NO_REF.
 */
json_t *describe_place(const struct launch_analysis *analysis, struct ref ref, struct interval range);
/* A described site as a notice: by its line, else its PC, else its name. NULL for NULL. */
json_t *cite_site(const json_t *site);
/* A pipe's name. NULL for PIPE_COUNT. */
json_t *describe_pipe_or_none(enum pipe pipe);
