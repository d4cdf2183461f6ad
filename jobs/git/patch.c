#include "jobs/git/patch.h"

static bool tree_has(git_tree *tree, const char *path)
{
    AUTO_GIT(tree_entry) git_tree_entry *entry = NULL;

    return git_tree_entry_bypath(&entry, tree, path) == 0;
}

/* The name on a "---" or "+++" line, without the time that follows it. */
static char *name_on(const char *line)
{
    line += strlen("--- ");
    return xstrndup(line, strcspn(line, "\t\r\n"));
}

/* As `patch -p0` or `patch -p1` would find it, whichever does. */
static const char *path_in(git_tree *tree, const char *old_name, const char *new_name)
{
    const char *names[] = {new_name, old_name};
    const char *slash = strchr(new_name, '/');

    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        const char *cut = strchr(names[i / 2], '/');
        const char *path = i % 2 && cut ? cut + 1 : names[i / 2];
        if (tree_has(tree, path))
            return path;
    }
    AUTO_FREE char *top = xstrndup(new_name, strcspn(new_name, "/"));
    return slash && !tree_has(tree, top) ? slash + 1 : new_name;
}

/* libgit2 reads only what has git's own headers. */
static void add_header(struct text *out, git_tree *tree, const char *old_line, const char *new_line)
{
    AUTO_FREE char *old_name = name_on(old_line);
    AUTO_FREE char *new_name = name_on(new_line);
    const char *path = path_in(tree, old_name, new_name);

    text_addf(out, "diff --git a/%s b/%s\n", path, path);
    if (!tree_has(tree, path))
        text_addf(out, "new file mode 100644\n--- /dev/null\n+++ b/%s\n", path);
    else if (same(new_name, "/dev/null"))
        text_addf(out, "deleted file mode 100644\n--- a/%s\n+++ /dev/null\n", path);
    else
        text_addf(out, "--- a/%s\n+++ b/%s\n", path, path);
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static void rewrite(struct text *out, git_tree *tree, const char *patch, bool drop_returns)
{
    bool plain = !starts_with(patch, "diff --git ") && !strstr(patch, "\ndiff --git ");

    for (const char *line = patch; *line; line = next_line(line)) {
        size_t length = strcspn(line, "\n");
        const char *second = next_line(line);
        if (plain && starts_with(line, "--- ") && starts_with(second, "+++ ") &&
            starts_with(next_line(second), "@@ ")) {
            add_header(out, tree, line, second);
            line = second;
            continue;
        }
        text_add_bytes(out, line, length - (drop_returns && length && line[length - 1] == '\r'));
        text_add(out, "\n");
    }
}

int patch_apply(git_index **out, git_repository *repository, git_tree *tree, struct slice patch)
{
    AUTO_FREE char *original = slice_copy(patch);

    /* A carriage return may belong to the files, or only to the way that the patch was saved. */
    for (int drop_returns = 0; drop_returns < 2; drop_returns++) {
        AUTO_GIT(diff) git_diff *diff = NULL;
        AUTO_TEXT text = {0};
        rewrite(&text, tree, original, drop_returns);
        if (git_diff_from_buffer(&diff, text_string(&text), text.length) < 0)
            continue;
        if (!git_diff_num_deltas(diff))
            git_error_set_str(GIT_ERROR_PATCH, "it holds no change");
        else if (git_apply_to_tree(out, repository, tree, diff, NULL) == 0)
            return 0;
    }
    return -1;
}
