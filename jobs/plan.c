#include "jobs/plan.h"

#include <ctype.h>

#include "jobs/git/changes.h"
#include "jobs/git/lfs.h"
#include "jobs/manifest.h"
#include "jobs/matrix.h"

enum { NAME_LIMIT = 120 };

struct side {
    const char *role;
    json_t *revision, *manifest, *specs;
};

static void side_free(struct side *side)
{
    json_decref(side->revision);
    json_decref(side->manifest);
    json_decref(side->specs);
}

static json_t *manifest_of(git_repository *repository, const json_t *revision, const json_t *request,
                           struct error *error)
{
    const char *given = json_get_text(request, "manifest");
    const char *given_name = json_get_text(request, "manifest_name");
    AUTO_FREE char *name = xasprintf("%s:%s", json_get_text(revision, "name"), MANIFEST_FILE);
    AUTO_TEXT text = {0};

    if (given)
        return manifest_parse(given_name ? given_name : "the given manifest", slice_of(given), error);
    int found = revision_read_file(&text, repository, revision, MANIFEST_FILE, error);
    if (!found)
        error_set(error, ERROR_INPUT,
                  "%s (%.10s) has no %s at its root; commit one, or pass one with --manifest",
                  json_get_text(revision, "name"), json_get_text(revision, "commit"), MANIFEST_FILE);
    return found > 0 ? manifest_parse(name, (struct slice){text.data, text.length}, error) : NULL;
}

static int read_side(struct side *side, git_repository *repository, const json_t *request,
                     const struct submodule_source *submodules, struct error *error)
{
    bool is_baseline = same(side->role, "baseline");
    const char *name = json_get_text(request, is_baseline ? "baseline" : "rev");
    const char *commit = json_get_text(request, is_baseline ? "baseline_commit" : "commit");

    name = name ? name : "HEAD";
    side->revision = revision_resolve(repository, commit ? commit : name, submodules, error);
    if (!side->revision)
        return -1;
    JSON_SET(side->revision, "name", name);
    side->manifest = manifest_of(repository, side->revision, request, error);
    if (!side->manifest ||
        lfs_check(repository, side->revision, json_get(side->manifest, "ignore_lfs"), error) < 0)
        return -1;
    side->specs = matrix_expand(side->manifest, request, error);
    return side->specs ? 0 : -1;
}

static int check_cases(const json_t *request, const struct side *baseline, const struct side *candidate,
                       struct error *error)
{
    AUTO_STRINGS known = {0};
    const char *name;
    json_t *recipe;

    json_object_foreach (json_get(candidate->manifest, "cases"), name, recipe)
        strings_add(&known, name);
    JSON_EACH (wanted, json_get(request, "case")) {
        name = json_string_value(wanted);
        if (strings_contain(&known, name) || json_get(json_get(baseline->manifest, "cases"), name))
            continue;
        AUTO_FREE char *list = strings_join(&known, ", ");
        return FAIL_INPUT(error, "the manifest has no case '%s'; choose from: %s", name, list);
    }
    return 0;
}

static void add_runs(json_t *runs, const struct side *side)
{
    JSON_EACH (spec, side->specs)
        JSON_PUSH(runs, OBJECT(FIELD("name", side->role), FIELD("pair", json_from_owned(spec_name(spec))),
                               FIELD("role", side->role), FIELD("revision", json_incref(side->revision)),
                               FIELD("spec", json_incref(spec)),
                               FIELD("settings", json_share(side->manifest, "settings"))));
}

static char *file_name_for(const json_t *run)
{
    char *name = xasprintf("%.*s", NAME_LIMIT, json_get_text(run, "pair"));

    for (char *c = name; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("_=", *c))
            *c = '-';
    return name;
}

/* With one case and no matrix the role is name enough. */
static void name_runs(json_t *runs)
{
    json_auto_t *pairs = json_array();
    json_auto_t *taken = json_object();

    JSON_EACH (run, runs)
        json_push_unique(pairs, json_share(run, "pair"));
    if (json_array_size(pairs) < 2)
        return;
    JSON_EACH (run, runs) {
        AUTO_FREE char *stem = file_name_for(run);
        AUTO_FREE char *name = xasprintf("%s.%s", stem + strspn(stem, "-"), json_get_text(run, "role"));
        int64_t uses = json_get_int(taken, name) + 1;

        JSON_SET(taken, name, uses);
        JSON_SET(run, "name",
                 uses > 1 ? json_from_owned(xasprintf("%s.%lld", name, (long long)uses)) : JSON(name));
    }
}

json_t *plan_make(git_repository *repository, const json_t *request,
                  const struct submodule_source *submodules, struct error *error)
{
    AUTO(side_free) struct side baseline = {.role = "baseline"};
    AUTO(side_free) struct side candidate = {.role = "candidate"};
    json_auto_t *plan = OBJECT(FIELD("runs", json_array()));
    bool compares = json_get(request, "baseline") != NULL;

    if (read_side(&candidate, repository, request, submodules, error) < 0 ||
        (compares && read_side(&baseline, repository, request, submodules, error) < 0) ||
        check_cases(request, &baseline, &candidate, error) < 0 ||
        (compares &&
         json_object_set_new(plan, "changes",
                             changes_between(repository, baseline.revision, candidate.revision, error)) < 0))
        return NULL;
    add_runs(json_get(plan, "runs"), &baseline);
    add_runs(json_get(plan, "runs"), &candidate);
    name_runs(json_get(plan, "runs"));
    JSON_SET(plan, "gate", json_share(baseline.manifest, "gate"));
    return TAKE(plan);
}

json_t *plan_commits(const json_t *plan)
{
    json_t *commits = json_array();

    JSON_EACH (run, json_get(plan, "runs"))
        JSON_EACH (tree, json_get(json_get(run, "revision"), "trees"))
            json_push_unique(commits, json_share(tree, "commit"));
    return commits;
}
