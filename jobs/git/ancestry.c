#include "jobs/git/ancestry.h"

#include "common/intern.h"

/*
 * Adds `start` and its ancestors to `seen`, going no further than those in `stops`. False if history is cut
 * on the way.
 */
static bool walk(struct intern *seen, git_repository *repository, const git_oid *start,
                 const struct intern *stops)
{
    bool whole = true;
    size_t next = seen->keys.count;

    intern_add(seen, KEY_OF(*start));
    for (; next < seen->keys.count; next++) {
        AUTO_GIT(commit) git_commit *commit = NULL;
        struct slice id = seen->keys.items[next];
        if (stops && intern_find(stops, id) >= 0)
            continue;
        whole &= git_commit_lookup(&commit, repository, (const git_oid *)id.data) == 0;
        for (unsigned i = 0; commit && i < git_commit_parentcount(commit); i++)
            intern_add(seen, KEY_OF(*git_commit_parent_id(commit, i)));
    }
    return whole;
}

/* Of the common commits that `reached` holds, one that is no other's ancestor. */
static const git_oid *newest_common(git_repository *repository, const struct intern *reached,
                                    const struct intern *common)
{
    const git_oid *best = NULL;

    ARRAY_EACH (id, reached->keys) {
        AUTO_INTERN ancestors = {0};
        if (intern_find(common, *id) < 0)
            continue;
        walk(&ancestors, repository, (const git_oid *)id->data, NULL);
        if (!best || intern_find(&ancestors, KEY_OF(*best)) >= 0)
            best = (const git_oid *)id->data;
    }
    return best;
}

/* Only if no line of either side is cut before they meet, since a cut could hide a later meeting. */
static bool shallow_merge_base(git_oid *out, git_repository *repository, const git_oid *a, const git_oid *b)
{
    AUTO_INTERN of_a = {0};
    AUTO_INTERN of_b = {0};
    AUTO_INTERN from_a = {0};
    AUTO_INTERN from_b = {0};
    AUTO_GIT(commit) git_commit *commit = NULL;

    walk(&of_a, repository, a, NULL);
    walk(&of_b, repository, b, NULL);
    bool whole = walk(&from_a, repository, a, &of_b) && walk(&from_b, repository, b, &of_a);
    const git_oid *base = whole ? newest_common(repository, &from_a, &of_b) : NULL;
    return base && git_commit_lookup(&commit, repository, base) == 0 && git_oid_cpy(out, base) == 0;
}

char *ancestry_merge_base(git_repository *repository, const char *candidate, const char *target,
                          const char *target_name, struct error *error)
{
    bool shallow = git_repository_is_shallow(repository) == 1;
    const char *branch = target_name + (starts_with(target_name, "origin/") ? strlen("origin/") : 0);
    git_oid ids[2];
    git_oid base;

    git_oid_fromstr(&ids[0], candidate);
    git_oid_fromstr(&ids[1], target);
    if (shallow ? shallow_merge_base(&base, repository, &ids[0], &ids[1])
                : git_merge_base(&base, repository, &ids[0], &ids[1]) == 0)
        return xstrdup(git_oid_tostr_s(&base));
    if (shallow)
        error_set(error, ERROR_INPUT,
                  "this shallow clone does not reach the merge base with %s; run `git fetch --unshallow "
                  "origin +%s:refs/remotes/origin/%s`",
                  target_name, branch, branch);
    else
        error_set(
            error, ERROR_INPUT,
            "the candidate and %s share no history, so there is no merge base; name one with --baseline",
            target_name);
    return NULL;
}

static const git_oid *parent_toward(git_repository *repository, const git_commit *commit, const git_oid *good)
{
    unsigned count = git_commit_parentcount(commit);

    for (unsigned i = 0; count > 1 && i < count; i++) {
        const git_oid *parent = git_commit_parent_id(commit, i);
        if (git_oid_equal(parent, good) || git_graph_descendant_of(repository, parent, good) == 1)
            return parent;
    }
    return git_commit_parent_id(commit, 0);
}

json_t *ancestry_line(git_repository *repository, const char *good, const char *bad, struct error *error)
{
    json_auto_t *line = json_pack("[s]", bad);
    git_oid goal;

    git_oid_fromstr(&goal, good);
    while (json_array_size(line) <= RANGE_LIMIT) {
        AUTO_GIT(commit) git_commit *commit = NULL;
        if (commit_open(&commit, repository, json_string_value(json_array_get(line, 0)), error) < 0 ||
            !git_commit_parentcount(commit))
            break;
        const git_oid *parent = parent_toward(repository, commit, &goal);
        json_array_insert_new(line, 0, JSON(git_oid_tostr_s(parent)));
        if (git_oid_equal(parent, &goal))
            return TAKE(line);
    }
    error_set(error, ERROR_INPUT,
              "the good commit %.10s is not among the %d before the bad one, %.10s; name an ancestor%s", good,
              RANGE_LIMIT, bad,
              git_repository_is_shallow(repository) == 1 ? ", or run `git fetch --unshallow`" : "");
    return NULL;
}
