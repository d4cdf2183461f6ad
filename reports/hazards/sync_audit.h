/* A launch's synchronisation, both ways: where it has too little, and where it has too much. */
#pragma once

#include "reports/hazards/hazard.h"
#include "reports/hazards/precedents.h"

/* Why a unit may have a race that was not found. */
enum blind_spot {
    BLIND_NO_FLAGS = 1 << 0,        /* the capture does not record them */
    BLIND_UNREADABLE_SYNC = 1 << 1, /* see script.h */
    BLIND_UNPAIRED = 1 << 2,        /* its flags or signals do not pair */
    BLIND_ORDER = 1 << 3,           /* its program order is not certain */
    BLIND_UNKNOWN_WORK = 1 << 4,
    BLIND_MIXED_SIGNAL = 1 << 5, /* see signal_order.h */
    BLIND_LOST_RECORDS = 1 << 6, /* any of them may have been a flag or an access */
};

struct misuse {
    enum hazard_kind kind;
    uint32_t first, second; /* instructions */
};

struct unit_sync {
    unsigned blind_spots;
    int64_t unknown;        /* instructions that may touch anything */
    uint32_t first_unknown; /* one of them */
    bool unconfirmed;       /* see script.h */
    int64_t flag_pairs[PIPE_COUNT][PIPE_COUNT], barriers;
    /* True if it is certain that the unit has no race among its known work. Only then is `needless` filled.
     */
    bool proven;
    struct needless needless;
    struct data_needs needs; /* see unit_order.h */

    /* Until sync_audit_finish(): */
    ARRAY(struct misuse) misuses;
    global_list globals;
    uint64_t twin_key; /* equal for units that compute the same from the same input; else 0 */
};

struct sync_audit {
    const struct timeline *timeline;
    struct unit_sync *units;      /* by track */
    struct unit_order *orders;    /* by track, until sync_audit_finish() */
    struct precedents precedents; /* likewise */
    struct hazards hazards;
    int64_t duplicate_stores; /* unordered stores that a twin unit makes too */
};

int64_t unit_flag_pairs(const struct unit_sync *unit);

void sync_audit_begin(struct sync_audit *audit, const struct timeline *timeline);
/* Consumes a unit's script. Different tracks can run in parallel. */
void sync_audit_unit(struct sync_audit *audit, uint32_t track, struct script *script);
void sync_audit_finish(struct sync_audit *audit);
void sync_audit_free(struct sync_audit *audit);
