#include "jobs/git/digest.h"

#include "common/files.h"
#include "common/hash.h"
#include <fnmatch.h>

enum { LINK_ROUNDS = 8 };

struct digester {
    git_repository *repository;
    const char *prefix; /* of the submodule that is being walked */
    json_t *patterns;   /* {pattern: whether it has matched} */
    struct text listing;
    bool needs_all; /* a link leads where no pattern can follow */
};

/* A pattern takes a directory with all that it holds, and its '*' and '**' cross slashes. */
static bool matches(const char *pattern, const char *path)
{
    const char *any = strstr(pattern, "**/");
    AUTO_FREE char *without =
        any ? xasprintf("%.*s%s", (int)(any - pattern), pattern, any + strlen("**/")) : NULL;

    return same(pattern, ".") || same(pattern, path) || fnmatch(pattern, path, FNM_LEADING_DIR) == 0 ||
           (without && matches(without, path));
}

static void follow_link(struct digester *digester, const char *path, const git_tree_entry *entry)
{
    AUTO_GIT(blob) git_blob *blob = NULL;

    if (git_blob_lookup(&blob, digester->repository, git_tree_entry_id(entry)) < 0) {
        digester->needs_all = true;
        return;
    }
    AUTO_FREE char *target =
        valid_utf8((struct slice){git_blob_rawcontent(blob), (size_t)git_blob_rawsize(blob)});
    AUTO_FREE char *parent = path_parent(path);
    AUTO_FREE char *joined = path_join(parent, target);
    AUTO_FREE char *normal = path_normal(joined);
    if (*target != '/' && path_stays_inside(normal) && !json_get(digester->patterns, normal))
        JSON_SET(digester->patterns, normal, json_false());
}

static int visit(const char *relative, const git_tree_entry *entry, void *context)
{
    struct digester *digester = context;
    AUTO_FREE char *path = path_join(digester->prefix, relative);
    bool wanted = false;
    const char *pattern;
    json_t *value;

    if (git_tree_entry_type(entry) != GIT_OBJECT_BLOB)
        return 0;
    json_object_foreach (digester->patterns, pattern, value) {
        if (matches(pattern, path)) {
            wanted = true;
            JSON_SET(digester->patterns, pattern, json_true());
        }
    }
    if (wanted)
        text_addf(&digester->listing, "%o %s %zu:%s\n", git_tree_entry_filemode(entry),
                  git_oid_tostr_s(git_tree_entry_id(entry)), strlen(path), path);
    if (wanted && git_tree_entry_filemode(entry) == GIT_FILEMODE_LINK)
        follow_link(digester, path, entry);
    return 0;
}

/* Links add patterns, so this goes on until a round adds none. */
static int list_files(struct digester *digester, const json_t *revision, struct error *error)
{
    size_t known = 0;

    for (int round = 0; known < json_object_size(digester->patterns) && !digester->needs_all; round++) {
        known = json_object_size(digester->patterns);
        digester->listing.length = 0;
        digester->needs_all = round == LINK_ROUNDS;
        JSON_EACH (tree, json_get(revision, "trees")) {
            digester->prefix = json_get_text(tree, "path");
            if (commit_walk(digester->repository, json_get_text(tree, "commit"), visit, digester, error) < 0)
                return -1;
        }
    }
    return 0;
}

static void digester_free(struct digester *digester)
{
    json_decref(digester->patterns);
    text_free(&digester->listing);
}

char *revision_digest(git_repository *repository, const json_t *revision, const json_t *patterns,
                      const char **unmatched, struct error *error)
{
    AUTO(digester_free) struct digester digester = {.repository = repository, .patterns = json_object()};
    AUTO_GIT(tree) git_tree *tree = NULL;
    const char *pattern;
    json_t *matched;

    JSON_EACH (given, (json_t *)patterns)
        JSON_SET(digester.patterns, json_string_value(given), json_false());
    if (commit_tree(&tree, repository, json_get_text(revision, "commit"), error) < 0 ||
        list_files(&digester, revision, error) < 0)
        return NULL;
    json_object_foreach (digester.patterns, pattern, matched)
        digester.needs_all |= json_is_false(matched);
    JSON_EACH (given, (json_t *)patterns)
        if (!json_get_bool(digester.patterns, json_string_value(given)))
            *unmatched = json_string_value(given);
    if (!patterns || digester.needs_all)
        return xstrdup(git_oid_tostr_s(git_tree_id(tree)));
    return sha256_of((struct slice){digester.listing.data, digester.listing.length});
}
