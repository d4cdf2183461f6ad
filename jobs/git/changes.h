/* What differs between two commits. */
#pragma once

#include "jobs/git/repository.h"

/*
 * {"files": [{"path", "old_path", "status", "added", "removed", "hunks"}], "more": the number not listed}.
 * A hunk is [old start, old count, new start, new count], without context.
 */
json_t *changes_between(git_repository *repository, const char *baseline, const char *candidate,
                        struct error *error);
/* Writes them as a patch that `git apply` takes. */
int changes_write_patch(git_repository *repository, const char *baseline, const char *candidate,
                        const char *path, struct error *error);
