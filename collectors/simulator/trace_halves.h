/*
 * Joins each B event of a trace to its E event. Waits on one lane overlap, so halves pair by identity. The
 * tool writes each E straight after its B; halves that are not neighbours are set aside, and paired at the
 * end.
 */
#pragma once

#include "collectors/simulator/clock.h"
#include "collectors/simulator/trace_execution.h"

struct half {
    uint32_t key; /* the same for both halves */
    bool opens;
    double ts;
    size_t unit;                /* its number in the launch */
    struct execution execution; /* of a B event */
};

/* Zero-initialise it. */
struct halves {
    struct intern keys;
    ARRAY(struct half) aside;
    struct half previous; /* a B event, while previous_key is not empty */
    struct text key, previous_key;
};

static inline void unit_add_timed(struct unit *unit, struct execution execution, double ts, double dur)
{
    ARRAY_PUSH(unit->instructions,
               (struct instruction){clock_pack(ts), clock_pack(dur), execution.site, execution.operands});
}

void halves_open(struct halves *halves, const struct trace_event *event, size_t unit,
                 struct execution execution);
void halves_close(struct halves *halves, const struct trace_event *event, size_t unit, struct launch *launch);
/* Empties a buffer's halves into those of the real launch. With `launch` NULL they are dropped. */
void halves_hand_over(struct halves *own, struct launch_buffer *buffer, struct halves *all,
                      struct launch *launch);
/* Pairs what was set aside. Returns how many halves have no partner. */
int64_t halves_finish(struct halves *halves, struct launch *launch);
void halves_free(struct halves *halves);
