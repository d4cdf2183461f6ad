/* A hash of what a case reads from its revision. */
#pragma once

#include "jobs/git/revision.h"

/*
 * Covers the files that `patterns` match, and those that their links lead to. Without patterns it covers the
 * whole tree, as it does if one matches nothing: `*unmatched` then borrows that one.
 */
char *revision_digest(git_repository *repository, const json_t *revision, const json_t *patterns,
                      const char **unmatched, struct error *error);
