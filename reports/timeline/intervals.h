/* Sets of cycles, as half-open intervals. */
#pragma once

#include "common/base/memory.h"

struct interval {
    int64_t start, end;
};

/* A stretch of a set, and the tag of the interval that opened it. A long run has millions. */
struct __attribute__((packed, aligned(4))) stretch {
    int64_t start, end;
    uint32_t opener;
};

/* Ascending stretches that neither overlap nor touch. Zero-initialise it; free `items`. */
struct cycle_set {
    struct stretch *items;
    size_t count, capacity;
};

static inline int64_t interval_length(struct interval interval)
{
    return max64(0, interval.end - interval.start);
}

static inline struct interval interval_clip(struct interval interval, struct interval window)
{
    return (struct interval){max64(interval.start, window.start), min64(interval.end, window.end)};
}

/* For cycle_set_add(). */
void cycle_set_merge(struct cycle_set *set, struct interval interval, uint32_t tag);

/*
 * Adds an interval, in constant time on average if they come in order of their ends. Empty ones are ignored.
 */
static inline void cycle_set_add(struct cycle_set *set, struct interval interval, uint32_t tag)
{
    struct stretch *last = set->count ? &set->items[set->count - 1] : NULL;

    if (interval.end <= interval.start)
        return;
    if (!last || last->end < interval.start)
        ARRAY_PUSH(*set, (struct stretch){interval.start, interval.end, tag});
    else if (last->start <= interval.start)
        last->end = max64(last->end, interval.end);
    else
        cycle_set_merge(set, interval, tag);
}

int64_t cycle_set_length(const struct cycle_set *set);
int64_t cycle_set_overlap(const struct cycle_set *a, const struct cycle_set *b);
/* The cycles of the set that lie in `window`. */
int64_t cycle_set_within(const struct cycle_set *set, struct interval window);
/* The same for one window after another, without a search. `*next` starts as 0. */
int64_t cycle_set_within_from(const struct cycle_set *set, size_t *next, struct interval window);
/* The index of the first stretch that ends after `cycle`. */
size_t cycle_set_seek(const struct cycle_set *set, int64_t cycle);
