#include "reports/render/views.h"
#include "reports/compare/launches.h"
#include "reports/sketch/sketch.h"

enum { ROOM_BYTES = 8 << 20 };

static size_t size_of(const json_t *sketch)
{
    return sketch ? json_dumpb(sketch, NULL, 0, JSON_COMPACT) : 0;
}

static void offer(struct views *views, struct view view, size_t *used)
{
    size_t size = size_of(view.sketches[0]) + size_of(view.sketches[1]);

    if (view.sketches[1] && *used + size <= ROOM_BYTES) {
        ARRAY_PUSH(*views, view);
        *used += size;
    }
}

static void add_launches(struct views *views, const json_t *analysis, size_t *used)
{
    json_auto_t *launches = json_copy(json_get(analysis, "launches"));

    rank_rows(launches, "span_cycles", "span_cycles", SIZE_MAX);
    JSON_EACH (launch, launches)
        offer(views, (struct view){launch, NULL, {NULL, json_get(launch, SKETCH_KEY)}}, used);
}

/* The pair's rows are those of the partners, in order, unless it compared sums or nothing. */
static void add_pair(struct views *views, const json_t *pair, size_t *used)
{
    json_auto_t *partners = launches_pair(json_get(json_get(pair, "baseline"), "launches"),
                                          json_get(json_get(pair, "candidate"), "launches"));

    JSON_EACH (row, json_get(pair, "launches")) {
        JSON_EACH (two, json_get_bool(row, "summed") ? NULL : partners) {
            const json_t *after = json_array_get(two, 1);
            const struct view view = {
                row, pair, {json_get(json_array_get(two, 0), SKETCH_KEY), json_get(after, SKETCH_KEY)}};
            if (view.sketches[0] && json_same(json_get(after, "kernel"), json_get(row, "kernel")) &&
                json_same(json_get(after, "index"), json_get(row, "index")))
                offer(views, view, used);
        }
    }
}

struct views views_of(const json_t *document)
{
    struct views views = {0};
    size_t used = 0;

    add_launches(&views, document, &used);
    JSON_EACH (pair, json_get(document, "pairs"))
        add_pair(&views, pair, &used);
    return views;
}

int views_find(const struct views *views, const json_t *owner)
{
    for (size_t i = 0; i < views->count; i++)
        if (views->items[i].owner == owner)
            return (int)i + 1;
    return 0;
}

json_t *views_describe(const struct views *views)
{
    json_t *all = json_array();

    ARRAY_EACH (view, *views) {
        const char *name = json_get_text(view->pair, "name");
        const char *kernel = json_get_text(view->owner, "kernel");
        JSON_PUSH(
            all,
            OBJECT(FIELD("title", json_from_owned(xasprintf("%s%s%s #%lld", name ? name : "",
                                                            name ? ": " : "", kernel ? kernel : "",
                                                            (long long)json_get_int(view->owner, "index")))),
                   FIELD("sides", json_pack("[O?O]", view->sketches[0], view->sketches[1]))));
    }
    return all;
}
