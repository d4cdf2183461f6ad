#include "reports/hazards/overlaps.h"

#include "common/base/radix.h"

static uint32_t party_of(const struct global_access *accesses, const struct byte_run *run, bool between_units)
{
    return between_units ? accesses[run->owner].track : run->owner;
}

/* Keeps each group of overlapping runs that has a write and two parties. */
static void keep_contested(byte_runs *runs, const struct global_access *accesses, bool between_units)
{
    uint64_t *starts = xcalloc(runs->count, sizeof(*starts));
    AUTO_FREE bool *contested = xcalloc(runs->count, sizeof(*contested));
    size_t kept = 0;

    for (size_t i = 0; i < runs->count; i++)
        starts[i] = (uint64_t)runs->items[i].start;
    AUTO_FREE uint64_t *order = radix_order(starts, runs->count);
    for (size_t from = 0, to = 1; from < runs->count; from = to++) {
        const struct byte_run *first = &runs->items[order[from]];
        int64_t end = first->end;
        bool written = first->writes;
        bool shared = false;

        for (; to < runs->count && runs->items[order[to]].start < end; to++) {
            const struct byte_run *run = &runs->items[order[to]];
            end = max64(end, run->end);
            written |= run->writes;
            shared |= party_of(accesses, run, between_units) != party_of(accesses, first, between_units);
        }
        for (size_t i = from; written && shared && i < to; i++)
            contested[order[i]] = true;
    }
    for (size_t i = 0; i < runs->count; i++)
        if (contested[i])
            runs->items[kept++] = runs->items[i];
    runs->count = kept;
}

byte_runs contested_runs(const struct global_access *accesses, size_t count, bool between_units)
{
    AUTO_FREE byte_runs extents = {0};
    byte_runs runs = {0};
    struct interval written = {INT64_MAX, INT64_MIN};

    for (size_t i = 0; i < count; i++)
        if (accesses[i].writes)
            written = (struct interval){min64(written.start, accesses[i].range.start),
                                        max64(written.end, range_end(&accesses[i].range))};
    /* Whole extents first, so that the strides of an input are never spelled out. */
    for (uint32_t i = 0; i < count && written.start < written.end; i++) {
        struct byte_run extent = {accesses[i].range.start, range_end(&accesses[i].range), i, SPACE_GLOBAL,
                                  accesses[i].writes};
        if (extent.start < written.end && written.start < extent.end)
            ARRAY_PUSH(extents, extent);
    }
    keep_contested(&extents, accesses, between_units);
    ARRAY_EACH (extent, extents)
        runs_add(&runs, &accesses[extent->owner].range, *extent);
    keep_contested(&runs, accesses, between_units);
    return runs;
}

static int64_t edge_of(const byte_runs *runs, uint64_t number)
{
    return number % 2 ? runs->items[number / 2].end : runs->items[number / 2].start;
}

struct pieces *cut_into_pieces(const byte_runs *runs, uint32_t *count)
{
    struct pieces *pieces = xcalloc(runs->count, sizeof(*pieces));
    uint64_t *edges = xcalloc(2 * runs->count, sizeof(*edges));
    uint32_t spaces = 0;

    for (size_t i = 0; i < 2 * runs->count; i++) {
        edges[i] = (uint64_t)edge_of(runs, i);
        spaces |= 1U << runs->items[i / 2].space;
    }
    AUTO_FREE uint64_t *order = radix_order(edges, 2 * runs->count);
    *count = 0;
    for (enum space space = 0; space < SPACE_COUNT; space++) {
        int64_t last = INT64_MIN;

        for (size_t i = 0; spaces >> space & 1 && i < 2 * runs->count; i++) {
            struct pieces *own = &pieces[order[i] / 2];

            if (runs->items[order[i] / 2].space != space)
                continue;
            *count += edge_of(runs, order[i]) != last;
            last = edge_of(runs, order[i]);
            *(order[i] % 2 ? &own->to : &own->from) = *count - 1;
        }
    }
    return pieces;
}

/* Global memory counts within the unit too, as when it loads what it has stored. */
static void add_global_runs(struct script *script)
{
    AUTO_FREE byte_runs runs = contested_runs(script->globals.items, script->globals.count, false);

    ARRAY_EACH (run, runs) {
        struct footprint *footprint =
            &script->touches.items[script->globals.items[run->owner].touch].footprint;

        if (!footprint->count++)
            footprint->first = (uint32_t)script->runs.count;
        ARRAY_PUSH(script->runs, *run);
    }
}

void script_cut_into_pieces(struct script *script)
{
    add_global_runs(script);
    script->pieces = cut_into_pieces(&script->runs, &script->piece_count);
}
