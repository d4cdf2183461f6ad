/*
 * Git LFS, which libgit2 does not resolve. A build that read a pointer for its data would measure nonsense.
 */
#pragma once

#include "jobs/git/repository.h"

/* Fails if the revision has an LFS pointer whose path matches none of the globs in `ignored`. */
int lfs_check(git_repository *repository, const json_t *revision, const json_t *ignored, struct error *error);
