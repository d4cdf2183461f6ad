/* Patches as people make them: by git or by `diff -u`, and with the line ends of any system. */
#pragma once

#include "jobs/git/repository.h"

/* Gives the tree with the patch applied. On failure git_problem() says why. */
int patch_apply(git_index **out, git_repository *repository, git_tree *tree, struct slice patch);
