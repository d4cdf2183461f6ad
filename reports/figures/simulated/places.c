#include "reports/figures/simulated/places.h"

#include "common/formats/wording.h"

json_t *describe_site(const struct launch_analysis *analysis, const struct site *site)
{
    const json_t *source = sources_locate(&analysis->sources, site->stack);

    return OBJECT(
        FIELD("instruction", site->name),
        FIELD("pc",
              analysis->launch->has_pcs ? json_from_owned(xasprintf("0x%llx", (long long)site->pc)) : NULL),
        FIELD("pipe", site->lane == LANE_PIPE ? pipe_name(site->pipe) : site->lane_name),
        FIELD("location", json_share(source, "location")), FIELD("excerpt", json_share(source, "excerpt")));
}

json_t *describe_place(const struct launch_analysis *analysis, struct ref ref, struct interval range)
{
    if (!ref_exists(ref))
        return NULL;
    const struct unit *unit = analysis->timeline.tracks[ref.track].unit;
    json_t *place = describe_site(analysis, site_at(&analysis->timeline, ref));
    JSON_SET(place, "unit", unit->name);
    JSON_SET(place, "file", unit->file);
    JSON_SET(place, "start_cycle", range.start);
    JSON_SET(place, "end_cycle", range.end);
    return place;
}

json_t *cite_site(const json_t *site)
{
    return site ? notice_new(json_get(site, "location") ? "cite.line"
                             : json_get(site, "pc")     ? "cite.pc"
                                                        : "cite.name",
                             json_incref((json_t *)site))
                : NULL;
}

json_t *describe_pipe_or_none(enum pipe pipe)
{
    return pipe == PIPE_COUNT ? NULL : JSON(pipe_name(pipe));
}
