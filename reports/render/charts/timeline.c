#include "reports/render/charts/timeline.h"

#include "reports/figures/simulated/gaps.h"

#include <math.h>

/* Reads the next record of a lane's string. */
static bool next_record(const char **text, double *numbers, int count)
{
    for (int i = 0; *text && i < count; i++) {
        char *end;
        numbers[i] = (double)strtoll(*text, &end, 10);
        *text = end == *text ? NULL : end;
    }
    return *text != NULL;
}

static void draw_lane(struct svg *svg, const json_t *lane, double origin, double end, bool *causes_seen)
{
    double record[5];

    svg_label(svg, json_get_text(lane, "name"));
    for (const char *at = json_get_text(lane, "gaps"); next_record(&at, record, 5);) {
        enum cause cause =
            record[2] >= 0 && record[2] < CAUSE_COUNT ? (enum cause)record[2] : CAUSE_UNEXPLAINED;
        causes_seen[cause] |= record[0] < end && record[0] + record[1] > origin;
        svg_bar(svg, cause_names[cause], record[0] - origin, fmin(end, record[0] + record[1]) - origin, 1,
                15);
    }
    for (const char *at = json_get_text(lane, "work"); next_record(&at, record, 3);)
        svg_bar(svg, "work", record[0] - origin, fmin(end, record[0] + record[1]) - origin, 1, 15);
    for (const char *at = json_get_text(lane, "path"); next_record(&at, record, 2);)
        svg_bar(svg, "path", record[0] - origin, fmin(end, record[0] + record[1]) - origin, 17, 3);
    svg->y += SVG_ROW + 4;
}

static void draw_title(struct svg *svg, const json_t *const extracts[2], int side, json_t *detail)
{
    json_auto_t *stolen = detail;
    const char *label = json_get_text(extracts[side], "label");
    AUTO_FREE char *worded = detail ? wording_of(svg->language, stolen) : xstrdup("");
    AUTO_FREE char *title = xasprintf("%s%s%s",
                                      extracts[0] ? wording_text(svg->language, label  ? label
                                                                                : side ? "viewer.candidate"
                                                                                       : "viewer.baseline")
                                                  : "",
                                      extracts[0] && detail ? " · " : "", worded);

    svg_text(svg, "strong", SVG_LEFT, svg->y + 16, title);
    svg->y += *title ? SVG_ROW + 4 : 4;
}

static void draw_focus(struct svg *svg, const json_t *const extracts[2], int side, bool *causes_seen)
{
    const json_t *focus = json_get(extracts[side], "focus");
    const json_t *unit =
        json_array_get(json_get(extracts[side], "units"), (size_t)json_get_int(focus, "unit"));
    int64_t origin = json_get_int(extracts[side], "start");

    draw_title(svg, extracts, side,
               NOTICE("picture.focus", FIELD("unit", json_share(unit, "name")),
                      FIELD("start", origin + json_get_int(focus, "start")),
                      FIELD("end", origin + json_get_int(focus, "end"))));
    JSON_EACH (lane, json_get(unit, "lanes"))
        draw_lane(svg, lane, json_get_number(focus, "start"), json_get_number(focus, "end"), causes_seen);
}

static double length_of(const json_t *range)
{
    return json_get_number(range, "end") - json_get_number(range, "start");
}

char *picture_of_blocks(const json_t *const extracts[2], struct picture_style style)
{
    struct svg svg = {
        .language = style.language,
        .to = fmax(length_of(json_get(extracts[0], "focus")), length_of(json_get(extracts[1], "focus")))};
    bool causes_seen[CAUSE_COUNT] = {0};
    double x = SVG_LEFT;

    if (svg.to <= 0)
        return NULL;
    for (int side = !extracts[0]; side < 2; side++)
        draw_focus(&svg, extracts, side, causes_seen);
    svg_axis(&svg, "viewer.cycles");
    svg_key(&svg, &x, "work", "legend.work");
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
        AUTO_FREE char *code = xasprintf("cause.%s", cause_names[cause]);
        if (causes_seen[cause])
            svg_key(&svg, &x, cause_names[cause], code);
    }
    svg_key(&svg, &x, "path", "legend.path");
    svg.y += SVG_ROW;
    return svg_finish(&svg, style.stands_alone);
}

char *picture_of_spans(const json_t *const extracts[2], struct picture_style style)
{
    struct svg svg = {.language = style.language, .to = fmax(length_of(extracts[0]), length_of(extracts[1]))};

    if (svg.to <= 0)
        return NULL;
    for (int side = !extracts[0]; side < 2; side++) {
        draw_title(&svg, extracts, side,
                   json_get_int(extracts[side], "more_units")
                       ? NOTICE("viewer.more-units", FIELD("count", json_share(extracts[side], "more_units")))
                       : NULL);
        JSON_EACH (unit, json_get(extracts[side], "units")) {
            svg_label(&svg, json_get_text(unit, "name"));
            svg_bar(&svg, "work", json_get_number(unit, "start"), json_get_number(unit, "end"), 3, 11);
            svg.y += 15;
        }
        svg.y += 3;
    }
    svg_axis(&svg, "viewer.cycles");
    return svg_finish(&svg, style.stands_alone);
}
