/*
 * Candidates that nobody committed. Each becomes a commit on top of `base`, so that the rest of msim need not
 * know. Equal contents give equal hashes. Each function returns the hash, or NULL.
 */
#pragma once

#include "jobs/git/repository.h"

/* The work tree as `git add -A` would commit it. `base` is its HEAD. */
char *derive_snapshot(git_repository *repository, const char *base, struct error *error);
/* `name` is what messages call the patch, which is git's kind or a plain unified diff. */
char *derive_patched(git_repository *repository, const char *base, struct slice patch, const char *name,
                     struct error *error);
/* `other` merged into `base`. `ancestor` is their merge base. */
char *derive_merged(git_repository *repository, const char *base, const char *other, const char *ancestor,
                    struct error *error);
