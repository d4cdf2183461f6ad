/* The files that differ between two revisions. */
#pragma once

#include "jobs/git/repository.h"

/* {"files": [{"path", "status", "added", "removed"}], "more": the number that is not listed} */
json_t *changes_between(git_repository *repository, const json_t *baseline, const json_t *candidate,
                        struct error *error);
