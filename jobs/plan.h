/* From a request to its runs. The client does this to catch bad input early, and the worker does it for real.
 */
#pragma once

#include "jobs/git/revision.h"

/*
 * {"runs": [{"name", "pair", "role", "revision", "spec", "settings"}], "gate", "changes"}. Runs with the same
 * "pair" are compared; "name" is unique in the job and safe as a file name. The gate is the baseline's.
 */
json_t *plan_make(git_repository *repository, const json_t *request,
                  const struct submodule_source *submodules, struct error *error);
/* Every commit that a plan's runs check out, those of submodules included. */
json_t *plan_commits(const json_t *plan);
