#include "collectors/capture/launch_order.h"

#include "collectors/capture/each_unit.h"
#include "common/base/radix.h"

/*
 * Rounded times can put a signal or a wait just before the work that it follows, so those sort a little
 * later.
 */
static int64_t completion(const struct launch *launch, const struct instruction *instruction)
{
    bool lenient = launch->resolution > 1 && site_of(launch, instruction)->role != ROLE_WORK;

    return instruction->end + (lenient ? launch->resolution : 0);
}

static int by_operands(const struct launch *launch, const struct instruction *a, const struct instruction *b)
{
    const struct slice *keys = launch->operand_keys.keys.items;
    int order = ORDER(keys[a->operands].length, keys[b->operands].length);

    return order ? order : memcmp(keys[a->operands].data, keys[b->operands].data, keys[a->operands].length);
}

static int by_completion(const void *left, const void *right, void *context)
{
    const struct launch *launch = context;
    const struct instruction *a = left;
    const struct instruction *b = right;
    int order = ORDER(completion(launch, a), completion(launch, b));

    if (!order)
        order = ORDER(site_of(launch, a)->role, site_of(launch, b)->role);
    if (!order)
        order = ORDER(a->start, b->start);
    if (!order)
        order = site_compare(site_of(launch, a), site_of(launch, b));
    return order ? order : by_operands(launch, a, b);
}

static int by_position(const void *left, const void *right)
{
    const struct unit *a = left;
    const struct unit *b = right;

    if (a->core != b->core)
        return ORDER(a->core, b->core);
    return a->kind != b->kind ? ORDER(a->kind, b->kind) : strverscmp(a->name, b->name);
}

static void sort_run(struct launch *launch, struct instruction *run, size_t count)
{
    enum { SHORT_RUN = 8 };

    if (count > SHORT_RUN) {
        qsort_r(run, count, sizeof(*run), by_completion, launch);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        struct instruction moved = run[i];
        size_t at = i;
        for (; at && by_completion(&run[at - 1], &moved, launch) > 0; at--)
            run[at] = run[at - 1];
        run[at] = moved;
    }
}

/* A copy in order. It sorts by the cycle alone first, since few instructions share one. */
static struct instruction *sorted_copy(struct launch *launch, const struct unit *unit)
{
    size_t count = unit->instructions.count;
    uint64_t *keys = xmalloc(count * sizeof(*keys));
    int64_t cycle = 0;
    size_t first = 0;

    for (size_t i = 0; i < count; i++)
        keys[i] = (uint64_t)completion(launch, &unit->instructions.items[i]);
    AUTO_FREE uint64_t *order = radix_order(keys, count);
    struct instruction *sorted = xmalloc(count * sizeof(*sorted));
    for (size_t i = 0; i < count; i++) {
        sorted[i] = unit->instructions.items[order[i]];
        if (completion(launch, &sorted[i]) == cycle)
            continue;
        if (i - first > 1)
            sort_run(launch, sorted + first, i - first);
        cycle = completion(launch, &sorted[i]);
        first = i;
    }
    sort_run(launch, sorted + first, count - first);
    return sorted;
}

static void finish_unit(void *context, size_t index)
{
    struct launch *launch = context;
    struct unit *unit = &launch->units.items[index];
    AUTO_FREE struct instruction *sorted = sorted_copy(launch, unit);
    size_t kept = 0;

    for (const struct instruction *next = sorted; next < sorted + unit->instructions.count; next++) {
        enum role role = site_of(launch, next)->role;
        if (role == ROLE_MARK)
            ARRAY_PUSH(unit->marks, *next);
        else if (role == ROLE_MISS)
            ARRAY_PUSH(unit->misses, *next);
        else
            unit->instructions.items[kept++] = *next;
    }
    unit->instructions.count = kept;
    ARRAY_TRIM(unit->instructions);
}

void launch_finish(struct launch *launch)
{
    launch_each_unit(launch, finish_unit, launch);
    for (size_t i = launch->units.count; i-- > 0;)
        if (!launch->units.items[i].instructions.count)
            launch_remove_unit(launch, &launch->units.items[i]);
    ARRAY_SORT(launch->units, by_position);
}
