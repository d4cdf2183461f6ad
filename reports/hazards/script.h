/*
 * One unit's program, cut down to what bears on order: the work that touches memory, and the flags, barriers
 * and signals between it. Steps are numbered from 1 in program order, and 0 stands for none.
 */
#pragma once

#include "collectors/capture/flag.h"
#include "reports/timeline/walk.h"

/* Steps run in order along a chain. Each pipe is one, and so is the scalar's dispatch of work to all pipes.
 */
enum { CHAIN_DISPATCH = PIPE_COUNT, CHAIN_COUNT };

/* For each chain, its last step that is known to have finished. */
struct clock {
    int32_t of[CHAIN_COUNT];
};

static inline void clock_join(struct clock *restrict clock, const struct clock *restrict other)
{
    for (int chain = 0; chain < CHAIN_COUNT; chain++)
        clock->of[chain] = other->of[chain] > clock->of[chain] ? other->of[chain] : clock->of[chain];
}

enum script_step_kind {
    STEP_NOTHING,
    STEP_ACCESS,
    STEP_UNKNOWN, /* work that may touch anything */
    STEP_SET,
    STEP_WAIT,
    STEP_BARRIER,
    STEP_SEND, /* to other units */
    STEP_RECEIVE,
    STEP_END,
};

struct script_step {
    uint32_t instruction;
    uint32_t first; /* an access's first touch; the channel of a set, a wait or a barrier */
    uint32_t count; /* of its touches; or its turn on the channel */
    uint8_t kind, chain;
    bool exact; /* its addresses are beyond doubt */
    bool unit_flag;
};

/* A set and its wait. A barrier is both. */
struct link {
    int32_t set, wait;
    bool kept; /* see needless.h */
};

enum channel_kind { CHANNEL_FLAG, CHANNEL_PIPE_BARRIER, CHANNEL_FULL_BARRIER, CHANNEL_FIXED };

/* The k-th wait of a channel follows its k-th set. */
struct channel {
    enum channel_kind kind;
    int from, to; /* chains; from CHAIN_DISPATCH, a barrier leads from all pipes */
    int64_t flag; /* as in flag.h, or -1 */
    ARRAY(struct link) links;
    uint32_t sets, waits;
};

/* Bytes in a row. */
struct byte_run {
    int64_t start, end;
    uint32_t owner;
    uint8_t space;
    bool writes;
};

typedef ARRAY(struct byte_run) byte_runs;

/* Some of the script's runs. Loops use the same ones again and again. */
struct footprint {
    uint32_t first, count;
};

/* The ends of all runs cut memory into pieces, so that each run is some pieces in a row. */
struct pieces {
    uint32_t from, to;
};

struct touch {
    struct footprint footprint;
    bool writes, global;
};

/* Global memory hardly repeats, and most of it is only read, so these get runs only where they meet. */
struct global_access {
    struct range range;
    struct clock clock;
    int32_t step;
    uint32_t touch, track, instruction;
    uint8_t chain;
    bool writes, exact, atomic;
};

typedef ARRAY(struct global_access) global_list;

struct script {
    const struct launch *launch;
    const struct unit *unit;
    ARRAY(struct script_step) steps;
    ARRAY(struct channel) channels;
    ARRAY(struct touch) touches;
    byte_runs runs;
    global_list globals;
    struct pieces *pieces; /* by run; see script_cut_into_pieces() */
    uint32_t piece_count;

    int64_t unknown;        /* steps */
    uint32_t first_unknown; /* an instruction */
    bool unreadable_sync;   /* some synchronisation has operands or rules that are not known */
    bool modelled;    /* msim's model runs a pipe's work one at a time, and its kernels cannot poll memory */
    bool unconfirmed; /* some layout has never been seen in a real dump */
    bool loads, scalar_writes;
    uint64_t fingerprint; /* equal for units that do the same to the same addresses */

    struct intern channel_keys, footprint_keys, lock_keys;
    ARRAY(struct footprint) footprints;
    ARRAY(int32_t) releases; /* by lock */
    ARRAY(uint32_t) by_site; /* the channel that a site used last, plus 1 */
};

struct script script_start(const struct launch *launch, const struct unit *unit);
void script_add_step(struct script *script, const struct walk *walk);
void script_free(struct script *script);

/* Call it for every step of a walk. */
static inline void script_add(struct script *script, const struct walk *walk)
{
    if (walk->effect.decoding != DECODING_NONE || walk->site->sync != SYNC_NONE || walk->site->ends_kernel)
        script_add_step(script, walk);
}

/* Appends all the runs of a range. */
void runs_add(byte_runs *runs, const struct range *range, struct byte_run like);

static inline bool step_touches_memory(const struct script_step *step)
{
    return step->kind == STEP_ACCESS || step->kind == STEP_UNKNOWN;
}
