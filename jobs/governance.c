#include "jobs/governance.h"

#include "collectors/backend.h"
#include "common/wording.h"
#include "jobs/recipe.h"

static const char *const revisions_own[] = {
    "workdir",         "env",  "build",   "prepare",           "source", "run",    "config", "export",
    "timeout_seconds", "dump", "reports", "programming_model", "grid",   "threads"};

static bool is_revisions_own(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(revisions_own); i++)
        if (same(revisions_own[i], key))
            return true;
    return false;
}

static void copy_keys(json_t *to, const json_t *from, bool own)
{
    const char *key;
    json_t *value;

    json_object_foreach ((json_t *)from, key, value)
        if (is_revisions_own(key) == own)
            json_object_set(to, key, value);
}

json_t *governed_part(const json_t *spec)
{
    json_t *part = json_object();

    copy_keys(part, spec, false);
    json_object_del(part, "gate");
    json_object_del(part, "paths");
    return part;
}

static json_t *govern(const json_t *own, const json_t *ruling)
{
    json_t *recipe = json_object();

    copy_keys(recipe, ruling, false);
    copy_keys(recipe, own ? own : ruling, true);
    /* The tool's default is the first launch alone, behind which work could hide. */
    if (!json_get(recipe, "launches") && json_get(recipe, "run") &&
        backend_find(json_get_text(recipe, "backend"))->takes_first_launch)
        JSON_SET(recipe, "launches", LAUNCH_LIMIT);
    return recipe;
}

static json_t *case_of(const json_t *manifest, const char *name)
{
    return json_get(json_get(manifest, "cases"), name);
}

json_t *governed_baseline(const json_t *own, const json_t *target)
{
    json_t *manifest = json_copy((json_t *)target);
    json_t *cases = json_object();
    const char *name;
    json_t *ruling;

    json_object_foreach (json_get(target, "cases"), name, ruling)
        JSON_SET(cases, name, govern(case_of(own, name), ruling));
    JSON_SET(manifest, "cases", cases);
    return manifest;
}

/* A renamed kernel must still be captured. The candidate can only widen the target's filter. */
static void widen_kernels(json_t *recipe, const json_t *own, const json_t *base)
{
    if (!json_get(recipe, "kernel") || json_same(json_get(own, "kernel"), json_get(base, "kernel")))
        return;
    json_t *both = json_copy(json_get(recipe, "kernel"));
    JSON_EACH (pattern, json_get(own, "kernel"))
        json_push_unique(both, json_incref(pattern));
    JSON_SET(recipe, "kernel", both);
}

static void remark_on_changes(json_t *remarks, const json_t *own, const json_t *base, bool gate_changed)
{
    json_auto_t *either = json_copy((json_t *)base);
    json_auto_t *in_force = json_array();
    json_auto_t *ignored = gate_changed ? json_pack("[s]", "gate") : json_array();
    const char *key;
    json_t *value;

    json_object_update(either, (json_t *)own);
    json_object_foreach (either, key, value)
        if (!json_same(json_get(own, key), json_get(base, key)))
            json_push_unique(is_revisions_own(key) || same(key, "kernel") ? in_force : ignored,
                             JSON(same(key, "timeout_seconds") ? "timeout" : key));
    if (json_array_size(in_force))
        JSON_PUSH(remarks, NOTICE("plan.recipe-changed", FIELD("keys", json_incref(in_force))));
    if (json_array_size(ignored))
        JSON_PUSH(remarks, NOTICE("plan.change-ignored", FIELD("keys", json_incref(ignored))));
}

json_t *governed_candidate(const json_t *own, const json_t *base, const json_t *target)
{
    json_t *manifest = governed_baseline(own, target);
    json_t *cases = json_get(manifest, "cases");
    json_t *remarks = json_object();
    const char *name;
    json_t *recipe;

    json_object_foreach (json_get(target, "cases"), name, recipe) {
        const json_t *before = case_of(base, name) ? case_of(base, name) : recipe;
        JSON_SET(remarks, name, json_array());
        if (case_of(own, name)) {
            widen_kernels(json_get(cases, name), case_of(own, name), before);
            remark_on_changes(json_get(remarks, name), case_of(own, name), before,
                              !json_same(json_get(own, "gate"), json_get(base, "gate")));
        } else if (case_of(base, name)) {
            json_object_del(cases, name);
        } else {
            JSON_PUSH(json_get(remarks, name), notice_new("plan.newer-case", NULL));
        }
    }
    json_object_foreach (json_get(own, "cases"), name, recipe)
        if (!case_of(target, name) && !case_of(base, name))
            JSON_SET(cases, name, govern(recipe, recipe));
    JSON_SET(manifest, "remarks", remarks);
    return manifest;
}
