/* The bytes that a number of ranges cover. */
#pragma once

#include "collectors/capture/access.h"
#include "common/base/intern.h"
#include "reports/timeline/intervals.h"

/* Zero-initialise it. */
struct coverage {
    ARRAY(struct interval) runs; /* after coverage_settle(): ascending, and apart */
    int64_t ranges, listed;      /* that were added, and their runs */
    bool overflowed; /* the ranges had too many runs to list, so some stand here with their gaps filled */
};

void coverage_add(struct coverage *coverage, const struct range *range);
/* Returns the number of bytes, or -1 after an overflow. */
int64_t coverage_settle(struct coverage *coverage);
/* Of a settled coverage: whether it has a byte in `addresses`. */
bool coverage_meets(const struct coverage *coverage, struct interval addresses);
void coverage_free(struct coverage *coverage);
#define AUTO_COVERAGE AUTO(coverage_free) struct coverage

static inline struct interval range_hull(const struct range *range)
{
    return (struct interval){range->start, range_end(range)};
}

/* Stands in for the access and `seed` as a key. */
static inline uint64_t access_hash(const struct access *access, uint64_t seed)
{
    const struct range *range = &access->range;
    uint64_t hash = hash_mix(hash_mix(1, seed), 2 * access->space + access->writes);

    hash = hash_mix(hash_mix(hash, (uint64_t)range->start), (uint64_t)range->length);
    for (int i = 0; i < range->depth; i++)
        hash = hash_mix(hash_mix(hash, (uint64_t)range->levels[i].count), (uint64_t)range->levels[i].stride);
    return hash;
}
