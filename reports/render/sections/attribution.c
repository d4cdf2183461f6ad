#include "reports/render/sections/attribution.h"

#include "reports/compare/attribution.h"
#include "reports/figures/simulated/places.h"

static json_t *say_place(const json_t *place)
{
    if (!place)
        return JSON("-");
    return NOTICE("attribution.place", FIELD("at", cite_site(place)),
                  FIELD("side", say(same(json_get_text(place, "side"), "baseline") ? "word.baseline"
                                                                                   : "word.candidate")));
}

static json_t *say_total(const json_t *attribution)
{
    if (!json_array_size(json_get(attribution, "changes")))
        return say_of("attribution.none", attribution);
    if (json_get(attribution, "not_predicted"))
        return json_share(attribution, "not_predicted");
    json_t *values = json_copy((json_t *)attribution);
    JSON_SET(values, "range", attribution_say_range(attribution));
    return notice_new("attribution.total", values);
}

void part_attribution(struct page *page, const json_t *launch)
{
    const json_t *attribution = json_get(launch, "attribution");

    if (json_get(launch, "not_attributed"))
        page_paragraph(page, json_share(launch, "not_attributed"));
    if (!attribution)
        return;
    page_heading(page, 3, say("attribution.heading"));
    page_table(page, "columns.attribution");
    JSON_EACH (change, json_get(attribution, "changes"))
        ROW(page,
            json_get_bool(change, "inferred") ? say_of("attribution.inferred", change)
                                              : json_share(change, "notice"),
            say_place(json_get(change, "place")),
            say_of(json_get(change, "gain_cycles") ? "attribution.gain" : "attribution.not-replayed",
                   change));
    page_paragraph(page, say_total(attribution));
}
