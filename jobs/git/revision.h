/*
 * A revision with its submodules: {"commit", "subject", "trees": [{"path", "commit", "parent"}]}. The first
 * tree is the root, with the path "". Each other is a submodule, and follows the tree at the index "parent"
 * that holds it. All their objects are reached through the one repository.
 */
#pragma once

#include "jobs/git/repository.h"

/* Makes a submodule's commit readable. `trees` has everything found so far, with this submodule last. */
struct submodule_source {
    int (*provide)(git_repository *repository, json_t *trees, const void *context, struct error *error);
    const void *context;
};

/* Looks in the checked-out submodules of a user's repository. */
extern const struct submodule_source local_submodules;

/* The hash that `spec` names, or NULL. */
char *revision_commit(git_repository *repository, const char *spec, struct error *error);
/* `spec` is anything that `git rev-parse` takes. `submodules` may be NULL if all objects are there. */
json_t *revision_resolve(git_repository *repository, const char *spec,
                         const struct submodule_source *submodules, struct error *error);
/* Appends a regular file of the revision to `out`. Returns 1, 0 if there is no such file, or -1. */
int revision_read_file(struct text *out, git_repository *repository, const json_t *revision, const char *path,
                       struct error *error);
/* Writes the revision's files into a directory. The repository must be one of the daemon's. */
int revision_check_out(git_repository *repository, const json_t *revision, const char *directory,
                       struct error *error);
