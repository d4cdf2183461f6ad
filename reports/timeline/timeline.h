/*
 * A launch prepared for analysis: each unit's window and busy cycles, and each instruction's links to those
 * that could have held it up. Links are made over the whole launch, so a narrow window does not disturb
 * pairing.
 */
#pragma once

#include "collectors/capture/launch.h"
#include "reports/timeline/intervals.h"
#include "reports/timeline/program_order.h"
#include "reports/timeline/site_tally.h"

#define NO_INDEX UINT32_MAX

/* An instruction, by its unit's track and its place there. */
struct ref {
    uint32_t track, index;
};

#define NO_REF ((struct ref){NO_INDEX, NO_INDEX})

struct links {
    uint32_t previous; /* the instruction that completed before it on the same pipe */
    uint32_t issuer;   /* the scalar instruction just before it in the program, where that is certain */
    struct ref signal; /* what a wait is paired with */
};

/* What a track stores of them. Few instructions have a signal, so those keep it apart, with their issuer. */
struct stored_links {
    uint32_t previous;
    uint32_t issuer; /* or SIGNALLED plus a place in `signalled` */
};

#define SIGNALLED 0x80000000U

struct signalled {
    uint32_t issuer;
    struct ref signal;
};

/* An instruction that follows one on another unit. A wait may have several, and `signal` is only the last. */
struct crossing {
    uint32_t index;
    struct ref from;
};

/* The instruction `later` must follow `earlier`, which runs on another pipe of the same unit. */
struct data_need {
    uint32_t earlier, later;
    bool reuses; /* it only overwrites what the other used, so another buffer would do instead */
};

struct data_needs {
    ARRAY(struct data_need) list;
    bool complete; /* every address is known, so the unit's flags are needed for nothing else */
};

struct track {
    const struct unit *unit;
    struct stored_links *links;
    ARRAY(struct signalled) signalled;
    ARRAY(struct crossing) crossings;
    const struct data_needs *needs; /* what the addresses require, once they are audited; else NULL */
    struct program_order order;
    struct interval window; /* first start to last end, within the scope */
    bool in_scope;
    struct cycle_set busy[PIPE_COUNT]; /* tagged with instruction indexes */
    int64_t waited[PIPE_COUNT];        /* the cycles in which the pipe had a wait open and no work */
    struct site_tallies tallies;       /* within the scope */
};

/* The part of a launch to look at. */
struct scope {
    struct interval window; /* all of it unless `windowed` */
    bool windowed;
    const char *mark; /* a user mark's name, or NULL */
};

struct timeline {
    const struct launch *launch;
    struct track *tracks; /* one for each of the launch's units */
    uint32_t count;
    struct interval window;
    int64_t tolerance; /* how far rounding may have moved a time */
    int64_t unpaired_waits, unpaired_signals;
};

void timeline_build(struct timeline *timeline, const struct launch *launch, const struct scope *scope);
void timeline_free(struct timeline *timeline);

/* Over the tracks that have anything in scope. */
#define TRACK_EACH(name, timeline)                                                                           \
    for (const struct track *(name) = timeline_next(timeline, NULL); (name);                                 \
         (name) = timeline_next(timeline, name))
const struct track *timeline_next(const struct timeline *timeline, const struct track *after);

static inline bool ref_exists(struct ref ref)
{
    return ref.index != NO_INDEX;
}

static inline struct ref ref_in(const struct timeline *timeline, const struct track *track, uint32_t index)
{
    return (struct ref){(uint32_t)(track - timeline->tracks), index};
}

static inline const struct instruction *instruction_at(const struct timeline *timeline, struct ref ref)
{
    return &timeline->tracks[ref.track].unit->instructions.items[ref.index];
}

static inline const struct site *site_at(const struct timeline *timeline, struct ref ref)
{
    return site_of(timeline->launch, instruction_at(timeline, ref));
}

static inline struct links track_links(const struct track *track, uint32_t index)
{
    struct stored_links stored = track->links[index];

    if (stored.issuer < SIGNALLED || stored.issuer == NO_INDEX)
        return (struct links){stored.previous, stored.issuer, NO_REF};
    const struct signalled *apart = &track->signalled.items[stored.issuer - SIGNALLED];
    return (struct links){stored.previous, apart->issuer, apart->signal};
}

static inline struct links links_at(const struct timeline *timeline, struct ref ref)
{
    return track_links(&timeline->tracks[ref.track], ref.index);
}

static inline struct ref previous_of(const struct timeline *timeline, struct ref ref)
{
    return (struct ref){ref.track, links_at(timeline, ref).previous};
}

/* True for the instructions that queue on a pipe, as those inside a VF or on an unknown lane do not. */
static inline bool site_is_queued(const struct site *site)
{
    return site->lane == LANE_PIPE || site->lane == LANE_CONTROL;
}

/* True for a barrier that stops the scalar until every pipe is empty. */
static inline bool site_is_full_barrier(const struct site *site)
{
    return site->sync == SYNC_BARRIER && site->pipe == PIPE_SCALAR;
}

/* The part of an instruction in its track's window. False if there is none. */
static inline bool track_clip(const struct track *track, const struct instruction *instruction,
                              struct interval *out)
{
    *out = interval_clip((struct interval){instruction->start, instruction->end}, track->window);
    return out->start < out->end || (out->start == out->end && instruction->start == instruction->end);
}

/* The number of a track's instructions that end at `cycle` or before. */
uint32_t track_completed_by(const struct track *track, int64_t cycle);
/* The work that a signal announces: the last before it on its pipe. NO_REF if none is near. */
struct ref producer_of(const struct timeline *timeline, struct ref signal);
/* The busier of a track's CUBE and VECTOR. */
enum pipe track_compute_pipe(const struct track *track);
