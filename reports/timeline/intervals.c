#include "reports/timeline/intervals.h"

#include <string.h>

void cycle_set_merge(struct cycle_set *set, struct interval interval, uint32_t tag)
{
    struct stretch merged = {interval.start, interval.end, tag};
    size_t after = set->count;

    while (after && set->items[after - 1].start > merged.end)
        after--;
    size_t from = after;
    for (; from && set->items[from - 1].end >= merged.start; from--) {
        const struct stretch *absorbed = &set->items[from - 1];
        merged.end = max64(merged.end, absorbed->end);
        if (absorbed->start <= merged.start) {
            merged.start = absorbed->start;
            merged.opener = absorbed->opener;
        }
    }
    size_t following = set->count - after;
    ARRAY_PUSH(*set, merged);
    memmove(set->items + from + 1, set->items + after, following * sizeof(*set->items));
    set->items[from] = merged;
    set->count = from + 1 + following;
}

int64_t cycle_set_length(const struct cycle_set *set)
{
    int64_t total = 0;

    ARRAY_EACH (stretch, *set)
        total += stretch->end - stretch->start;
    return total;
}

size_t cycle_set_seek(const struct cycle_set *set, int64_t cycle)
{
    return FIRST_NOT_BEFORE(i, set->count, set->items[i].end <= cycle);
}

static int64_t shared(const struct stretch *stretch, int64_t start, int64_t end)
{
    return max64(0, min64(stretch->end, end) - max64(stretch->start, start));
}

int64_t cycle_set_within_from(const struct cycle_set *set, size_t *next, struct interval window)
{
    int64_t total = 0;
    size_t i = *next;

    for (; i < set->count && set->items[i].start < window.end; i++)
        total += shared(&set->items[i], window.start, window.end);
    *next = i > *next ? i - 1 : i;
    return total;
}

int64_t cycle_set_within(const struct cycle_set *set, struct interval window)
{
    size_t first = cycle_set_seek(set, window.start);

    return cycle_set_within_from(set, &first, window);
}

int64_t cycle_set_overlap(const struct cycle_set *a, const struct cycle_set *b)
{
    int64_t total = 0;

    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        total += shared(&a->items[i], b->items[j].start, b->items[j].end);
        if (a->items[i].end < b->items[j].end)
            i++;
        else
            j++;
    }
    return total;
}
