#include "reports/sketch/sketch.h"
#include "reports/sketch/parts.h"

enum { SKETCHED_LAUNCHES = 4 };

/* Takes the sketch from the shortest launch, if there are too many and it is shorter than `span`. */
static bool make_room(json_t *launches, int64_t span)
{
    json_t *shortest = NULL;
    int count = 0;

    JSON_EACH (launch, launches) {
        if (!json_get(launch, SKETCH_KEY))
            continue;
        count++;
        if (!shortest || json_get_int(launch, "span_cycles") <= json_get_int(shortest, "span_cycles"))
            shortest = launch;
    }
    return count < SKETCHED_LAUNCHES ||
           (json_get_int(shortest, "span_cycles") < span && json_object_del(shortest, SKETCH_KEY) == 0);
}

void sketch_last_launch(json_t *launches, const struct analysis *analysis)
{
    json_t *launch = json_array_get(launches, json_array_size(launches) - 1);
    const struct timeline *timeline = &analysis->timeline;

    if (!analysis->span || analysis->launch->times_unsound || !make_room(launches, analysis->span))
        return;
    struct detail detail = detail_choose(analysis, json_get(launch, "findings"));
    json_t *sketch = OBJECT(FIELD("start", timeline->window.start), FIELD("end", timeline->window.end),
                            FIELD("partial", analysis->partial), FIELD("source", sketch_source(analysis)));
    sketch_add_units(sketch, analysis, &detail);
    detail_free(&detail, timeline);
    JSON_SET(launch, SKETCH_KEY, sketch);
}

json_t *sketches_extract(const json_t *analysis)
{
    json_t *sketches = json_array();

    JSON_EACH (launch, json_get(analysis, "launches"))
        JSON_PUSH(sketches, json_share(launch, SKETCH_KEY));
    return OBJECT(FIELD("schema", SKETCH_SCHEMA), FIELD("launches", sketches));
}

void sketches_attach(json_t *analysis, const json_t *file)
{
    if (json_get_int(file, "schema") != SKETCH_SCHEMA)
        return;
    JSON_EACH (sketch, json_get(file, "launches"))
        json_object_set(json_array_get(json_get(analysis, "launches"), sketch_index), SKETCH_KEY, sketch);
}

json_t *sketches_omit(json_t *document)
{
    static const char *const owners[] = {"launches", "pairs", "baseline", "candidate"};
    json_t *copy = json_copy(document);

    for (size_t i = 0; i < json_array_size(copy); i++)
        json_array_set_new(copy, i, sketches_omit(json_array_get(document, i)));
    for (size_t i = 0; i < COUNT_OF(owners); i++)
        if (json_get(copy, owners[i]))
            JSON_SET(copy, owners[i], sketches_omit(json_get(document, owners[i])));
    json_object_del(copy, SKETCH_KEY);
    return copy;
}
