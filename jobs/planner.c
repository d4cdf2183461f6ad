#include "jobs/planner.h"

#include "common/hash.h"
#include "common/wording.h"
#include "jobs/fingerprint.h"
#include "jobs/git/digest.h"
#include "jobs/git/lfs.h"
#include "jobs/governance.h"
#include "jobs/manifest.h"
#include "jobs/matrix.h"
#include "reports/compare/gate.h"

/* Raise it when equal inputs may no longer give an equal measurement. */
enum { CACHE_KEY_VERSION = 1 };

void planner_free(struct planner *planner)
{
    json_decref(planner->fingerprints);
}

void side_free(struct side *side)
{
    json_decref(side->revision);
    json_decref(side->manifest);
}

static json_t *manifest_of(const struct planner *planner, const json_t *revision, bool required,
                           struct error *error)
{
    const char *given = json_get_text(planner->request, "manifest");
    const char *given_name = json_get_text(planner->request, "manifest_name");
    AUTO_FREE char *name = xasprintf("%s:%s", json_get_text(revision, "name"), MANIFEST_FILE);
    AUTO_TEXT text = {0};

    if (given)
        return manifest_parse(given_name ? given_name : "the given manifest", slice_of(given), error);
    int found = revision_read_file(&text, planner->repository, revision, MANIFEST_FILE, error);
    if (!found && !required)
        return OBJECT(FIELD("cases", json_object()), FIELD("gate", gate_default()));
    if (!found)
        error_set(error, ERROR_INPUT,
                  "%s (%.10s) has no %s at its root; write one with `msimctl init` and commit it, or pass "
                  "one with --manifest",
                  json_get_text(revision, "name"), json_get_text(revision, "commit"), MANIFEST_FILE);
    return found > 0 ? manifest_parse(name, (struct slice){text.data, text.length}, error) : NULL;
}

int planner_open(struct side *side, const struct planner *planner, const char *commit, const char *name,
                 bool required, struct error *error)
{
    side->revision = revision_resolve(planner->repository, commit, planner->submodules, error);
    if (!side->revision)
        return -1;
    JSON_SET(side->revision, "name", name);
    if (same(commit, json_get_text(planner->request, "commit")) && json_get(planner->request, "derived_from"))
        JSON_SET(side->revision, "derived_from", json_share(planner->request, "derived_from"));
    side->manifest = manifest_of(planner, side->revision, required, error);
    if (!side->manifest)
        return -1;
    return json_get(side->manifest, "ignore_lfs")
               ? lfs_check(planner->repository, side->revision, json_get(side->manifest, "ignore_lfs"), error)
               : 0;
}

static const char *fingerprint_for(struct planner *planner, const json_t *spec, struct error *error)
{
    const char *name = json_get(spec, "toolchain") ? json_get_text(spec, "toolchain")
                                                   : json_get_text(planner->site, "default_toolchain");
    const json_t *toolchain = json_get(json_get(planner->site, "toolchains"), name);
    AUTO_FREE char *key =
        xasprintf("%s %s %s", name, json_get_text(spec, "backend"), json_get_text(spec, "soc"));

    if (!toolchain) {
        error_set(error, ERROR_INPUT,
                  "the daemon's configuration has no '%s' under 'toolchains'; add it there, or correct the "
                  "case '%s'",
                  name, json_get_text(spec, "case"));
        return NULL;
    }
    planner->fingerprints = planner->fingerprints ? planner->fingerprints : json_object();
    if (!json_get(planner->fingerprints, key))
        JSON_SET(planner->fingerprints, key, json_from_owned(toolchain_fingerprint(toolchain, spec)));
    return json_get_text(planner->fingerprints, key);
}

/* `digests` holds each case's, since a matrix shares it. */
static int add_key(json_t *run, struct planner *planner, json_t *digests, struct error *error)
{
    const json_t *spec = json_get(run, "spec");
    const json_t *paths = json_get(spec, "paths");
    const char *name = json_get_text(spec, "case");
    const char *unmatched = NULL;
    const char *fingerprint = fingerprint_for(planner, spec, error);

    if (!fingerprint)
        return -1;
    if (!json_get(digests, name)) {
        char *digest =
            revision_digest(planner->repository, json_get(run, "revision"), paths, &unmatched, error);
        if (!digest)
            return -1;
        JSON_SET(digests, name, json_from_owned(digest));
    }
    if (unmatched)
        JSON_PUSH(json_get(run, "remarks"), NOTICE("plan.unmatched-path", FIELD("pattern", unmatched)));
    JSON_SET(run, "fingerprint", fingerprint);
    /* Files outside `paths` can still shape a result, so such a result is not offered to other owners. */
    JSON_SET(run, "key",
             json_from_owned(sha256_of_json(
                 OBJECT(FIELD("version", CACHE_KEY_VERSION), FIELD("source", json_share(digests, name)),
                        FIELD("spec", json_share(run, "spec")), FIELD("toolchain", fingerprint),
                        FIELD("owner", paths ? json_share(planner->site, "owner") : NULL)))));
    return 0;
}

json_t *planner_runs(struct planner *planner, const json_t *revision, const json_t *manifest,
                     const char *role, struct error *error)
{
    json_auto_t *specs = matrix_expand(manifest, planner->request, error);
    json_auto_t *digests = json_object();
    json_auto_t *runs = json_array();
    const char *only = json_get_text(planner->request, "pair");

    JSON_EACH (spec, specs) {
        json_t *remarks = json_get(json_get(manifest, "remarks"), json_get_text(spec, "case"));
        json_auto_t *run =
            OBJECT(FIELD("name", role), FIELD("pair", json_from_owned(spec_name(spec))), FIELD("role", role),
                   FIELD("revision", json_incref((json_t *)revision)), FIELD("spec", json_incref(spec)),
                   FIELD("settings", json_share(manifest, "settings")),
                   FIELD("gate", gate_merge(json_get(manifest, "gate"), json_get(spec, "gate"))),
                   FIELD("remarks", remarks ? json_copy(remarks) : json_array()));
        json_object_del(spec, "gate");
        if (only && !same(only, json_get_text(run, "pair")))
            continue;
        if (planner->site && add_key(run, planner, digests, error) < 0)
            return NULL;
        json_array_append(runs, run);
    }
    return specs ? TAKE(runs) : NULL;
}

json_t *planner_run_at(struct planner *planner, const char *commit, const json_t *target, const char *pair,
                       const char *role, struct error *error)
{
    AUTO_FREE char *name = xstrndup(commit, 10);
    json_auto_t *narrowed = json_copy((json_t *)planner->request);
    AUTO_SIDE side = {0};

    if (planner_open(&side, planner, commit, name, false, error) < 0)
        return NULL;
    const json_t *request = planner->request;
    json_auto_t *manifest = governed_baseline(side.manifest, target);
    JSON_SET(narrowed, "pair", pair);
    planner->request = narrowed;
    json_auto_t *runs = planner_runs(planner, side.revision, manifest, role, error);
    planner->request = request;
    if (runs && !json_array_size(runs))
        error_set(error, ERROR_INPUT, "the manifest has no run '%s'", pair);
    return json_incref(json_array_get(runs, 0));
}
