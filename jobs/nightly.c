#include "jobs/nightly.h"

#include "common/hash.h"
#include "common/wording.h"
#include "jobs/governance.h"

static int add_baseline(json_t *runs, struct planner *planner, const json_t *candidate,
                        const json_t *manifest, const char *commit, bool is_reference, struct error *error)
{
    json_t *run =
        planner_run_at(planner, commit, manifest, json_get_text(candidate, "pair"), "baseline", error);

    JSON_SET(run, "reference", is_reference);
    return json_array_append_new(runs, run);
}

int nightly_add_baselines(json_t *runs, struct planner *planner, const json_t *candidates,
                          const json_t *manifest, struct error *error)
{
    const char *pinned_name = json_get_text(planner->site, "reference");
    AUTO_FREE char *pinned = pinned_name ? revision_commit(planner->repository, pinned_name, error) : NULL;

    if (pinned_name && !pinned)
        return FAIL_WITHIN(error, "the project's nightly 'reference'");
    JSON_EACH (candidate, (json_t *)candidates) {
        AUTO_FREE char *series =
            sha256_of_json(OBJECT(FIELD("toolchain", json_share(candidate, "fingerprint")),
                                  FIELD("spec", governed_part(json_get(candidate, "spec")))));
        const json_t *known = json_get(json_get(planner->site, "history"), series);
        const char *good = json_get_text(known, "good");
        const char *reference = pinned ? pinned : json_get_text(known, "best");

        JSON_SET(candidate, "series", series);
        if (!good)
            JSON_PUSH(json_get(candidate, "remarks"), notice_new("plan.new-series", NULL));
        if ((good && add_baseline(runs, planner, candidate, manifest, good, false, error) < 0) ||
            (reference && !same(reference, good) &&
             add_baseline(runs, planner, candidate, manifest, reference, true, error) < 0))
            return -1;
    }
    return 0;
}
