/*
 * What one unit's synchronisation orders. Its steps are run with vector clocks, in an order that its flags
 * and barriers allow, and each access is set against the last access of every pipe that it conflicts with.
 * The recorded times play no part.
 */
#pragma once

#include "reports/hazards/script.h"

/* Step `later` must not start before step `earlier` has finished, and the unit's synchronisation sees to it.
 */
struct dependency {
    int32_t earlier, later;
};

typedef ARRAY(struct dependency) dependency_list;

/* Two accesses to the same bytes, of which one or both write. */
struct conflict {
    struct ref first, second;
    int64_t start, end; /* of the second's run that meets the first */
    int64_t written;    /* between units: the bytes in a run of the access that writes */
    uint8_t space;
    bool first_writes, second_writes, exact;
};

/* A conflict that the unit leaves unordered. Signals by way of other units may still order it. */
struct suspect {
    struct conflict conflict;
    int32_t earlier, later;
    uint8_t earlier_chain, later_chain;
    struct clock clock; /* of the later step */
};

/* A send or a receive. A send's clock is what it tells. */
struct exchange {
    uint32_t instruction;
    int32_t step;
    uint8_t chain;
    bool sends;
    struct clock clock;
};

struct unit_order {
    /* Without those that an earlier one implies. Unknown work keeps every order that it has. */
    dependency_list between_pipes, within_pipes;
    /* Those between pipes that known accesses and signals have. They stand in for the unit's own flags. */
    struct data_needs needs;
    ARRAY(struct suspect) suspects;
    ARRAY(struct exchange) exchanges;
    bool stuck; /* the waits cannot all have ended, so the capture lacks some of its flags */
};

/* The script must have its pieces. Also gives its global accesses their clocks. */
struct unit_order unit_order_find(struct script *script, uint32_t track);
void unit_order_free(struct unit_order *order);
