#include "jobs/git/changes.h"

enum { FILE_LIMIT = 200 };

static json_t *describe(git_diff *diff, size_t index)
{
    const git_diff_delta *delta = git_diff_get_delta(diff, index);
    const char status[] = {git_diff_status_char(delta->status), '\0'};
    AUTO_GIT(patch) git_patch *patch = NULL;
    size_t added = 0;
    size_t removed = 0;

    if (git_patch_from_diff(&patch, diff, index) == 0 && patch)
        git_patch_line_stats(NULL, &added, &removed, patch);
    return OBJECT(FIELD("path", delta->new_file.path), FIELD("status", status), FIELD("added", added),
                  FIELD("removed", removed));
}

json_t *changes_between(git_repository *repository, const json_t *baseline, const json_t *candidate,
                        struct error *error)
{
    AUTO_GIT(tree) git_tree *before = NULL;
    AUTO_GIT(tree) git_tree *after = NULL;
    AUTO_GIT(diff) git_diff *diff = NULL;

    if (commit_tree(&before, repository, json_get_text(baseline, "commit"), error) < 0 ||
        commit_tree(&after, repository, json_get_text(candidate, "commit"), error) < 0)
        return NULL;
    if (git_diff_tree_to_tree(&diff, repository, before, after, NULL) < 0) {
        fail_missing_object(repository, error);
        return NULL;
    }
    json_t *files = json_array();
    for (size_t i = 0; i < git_diff_num_deltas(diff) && i < FILE_LIMIT; i++)
        JSON_PUSH(files, describe(diff, i));
    return OBJECT(FIELD("files", files), FIELD("more", git_diff_num_deltas(diff) - json_array_size(files)));
}
