/* What each site's executions on one unit add up to, so that figures need no pass over its instructions. */
#pragma once

#include "collectors/capture/launch.h"
#include "reports/timeline/intervals.h"

struct site_tally {
    uint32_t site;
    uint32_t count, instants; /* `instants` of them take no time */
    uint32_t sized;           /* so many have a known size */
    int64_t cycles;
    int64_t bytes, smallest, largest; /* of those with a size */
    int64_t held;                     /* a barrier's true length, or -1 */
};

/* In the order in which the sites first complete. Free `items`. */
struct site_tallies {
    struct site_tally *items;
    size_t count, capacity;
};

/* `places` is by site and starts as zeros. `part` is what counts of the instruction's time. */
static inline void site_tallies_add(struct site_tallies *tallies, uint32_t *places,
                                    const struct launch *launch, const struct instruction *instruction,
                                    struct interval part)
{
    if (!places[instruction->site] || !tallies->items) {
        ARRAY_PUSH(*tallies, (struct site_tally){instruction->site, .smallest = INT64_MAX, .held = -1});
        places[instruction->site] = (uint32_t)tallies->count;
    }
    struct site_tally *tally = &tallies->items[places[instruction->site] - 1];
    const struct operands *operands = operands_of(launch, instruction);

    tally->count++;
    tally->instants += part.start == part.end;
    tally->cycles += interval_length(part);
    if (operands->bytes >= 0) {
        tally->sized++;
        tally->bytes += operands->bytes;
        tally->smallest = min64(tally->smallest, operands->bytes);
        tally->largest = max64(tally->largest, operands->bytes);
    }
    if (operands->held >= 0)
        tally->held = max64(tally->held, 0) + operands->held;
}
