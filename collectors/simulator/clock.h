/*
 * From a trace's microseconds to cycles. No output of the simulator records its clock, but every time is a
 * whole number of cycles, so the right clock is the one under which the times come out whole.
 *
 * Until clock_apply(), the start and end of a launch's instructions hold the bits of `ts` and `dur`.
 */
#pragma once

#include "collectors/capture/launch.h"

struct clock_evidence {
    ARRAY(double) exact_times; /* a sample of the times that were not rounded to 1 ns */
    bool any_exact_span;       /* false if every X event is in whole nanoseconds */
};

static inline int64_t clock_pack(double microseconds)
{
    int64_t bits;

    memcpy(&bits, &microseconds, sizeof(bits));
    return bits;
}

enum { CLOCK_SAMPLES = 4096 };

/* Whether nothing that is observed later can change it. */
static inline bool clock_has_enough(const struct clock_evidence *evidence)
{
    return evidence->exact_times.count == CLOCK_SAMPLES && evidence->any_exact_span;
}

/* `of_span` tells an X event's time from a B or E event's, which no release rounds. */
void clock_observe(struct clock_evidence *evidence, double microseconds, bool of_span);
void clock_forget(struct clock_evidence *evidence);
/* Adds what was observed later in the file. */
void clock_merge(struct clock_evidence *evidence, const struct clock_evidence *later);
/* Chooses the clock, converts every instruction, and sets the launch's resolution. `soc` may be NULL. */
void clock_apply(struct launch *launch, const struct clock_evidence *evidence, const char *soc);
