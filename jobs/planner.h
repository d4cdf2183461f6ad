/* What all kinds of job need to turn a commit into runs. */
#pragma once

#include "jobs/git/revision.h"

struct planner {
    git_repository *repository;
    const json_t *request;                     /* pinned */
    const struct submodule_source *submodules; /* or NULL */
    /*
     * What only the daemon knows, or NULL in the client: {"toolchains", "default_toolchain", "source",
     * "history", "reference"}. With it, runs get their cache keys.
     */
    const json_t *site;
    json_t *fingerprints; /* those found so far */
};

/* A commit with its manifest. */
struct side {
    json_t *revision, *manifest;
};

void planner_free(struct planner *planner);
#define AUTO_PLANNER AUTO(planner_free) struct planner
void side_free(struct side *side);
#define AUTO_SIDE AUTO(side_free) struct side

/*
 * `name` is what the user called the commit. Unless a manifest is `required`, a missing one counts as empty.
 */
int planner_open(struct side *side, const struct planner *planner, const char *commit, const char *name,
                 bool required, struct error *error);
/*
 * The runs of a revision under `manifest`: [{"name", "pair", "role", "revision", "spec", "settings", "gate",
 * "remarks", "fingerprint", "key"}].
 */
json_t *planner_runs(struct planner *planner, const json_t *revision, const json_t *manifest,
                     const char *role, struct error *error);
/* One pair's run at a commit, under the governing manifest `target`. */
json_t *planner_run_at(struct planner *planner, const char *commit, const json_t *target, const char *pair,
                       const char *role, struct error *error);
