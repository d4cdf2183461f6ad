/*
 * What released an instruction: the last thing that it had to wait for. Gap causes rest on this judgement,
 * and so does the graph wherever its own edges do not explain a time.
 *
 * A trace records times and no dependencies, so a candidate counts only if it ended just before the
 * instruction went on. Where none did, the cycles in between stay unexplained.
 */
#pragma once

#include "reports/timeline/timeline.h"

enum release_kind {
    RELEASE_PIPE,    /* the instruction before it on its pipe */
    RELEASE_SIGNAL,  /* the signal that it waited for */
    RELEASE_ISSUE,   /* the scalar, which had not got to it before */
    RELEASE_DRAIN,   /* for a full barrier, the last pipe to empty */
    RELEASE_NEEDS,   /* the work that the capture records it as depending on */
    RELEASE_ABUTS,   /* another pipe's end, by timing alone */
    RELEASE_UNKNOWN, /* nothing; `by` is merely the last thing that its pipe or the scalar did */
};

struct release {
    enum release_kind kind;
    struct ref by;   /* NO_REF for a unit's first instruction */
    int64_t at;      /* when `by` let go */
    int64_t resumed; /* when the instruction went on; not before `at` */
    bool explained;  /* whether the cycles from `at` to `resumed` are a normal hand-over */
    bool inferred;   /* the edge rests on timing or on counting, not on a recorded pair */
};

/* The longest pause between two instructions that needs no cause but the machine's own latency. */
enum { LONGEST_LATENCY = 32 };
/* In real captures an instruction follows what released it within 3 cycles. */
enum { HAND_OVER = 4 };

struct release release_of(const struct timeline *timeline, struct ref ref);
/* The same for the start of an instruction, leaving aside what it then waited for. */
struct release release_of_start(const struct timeline *timeline, struct ref ref);

/* A signal's interval includes its time in the queue. It acts in its last cycle. */
static inline int64_t instruction_acts_from(const struct instruction *instruction, const struct site *site)
{
    return site->role == ROLE_SIGNAL ? max64(instruction->start, instruction->end - 1) : instruction->start;
}

static inline int64_t acting_from(const struct timeline *timeline, struct ref ref)
{
    return instruction_acts_from(instruction_at(timeline, ref), site_at(timeline, ref));
}

/* The last instruction to complete on the same pipe that can have been ahead of this one. */
struct ref ahead_on_pipe(const struct timeline *timeline, struct ref ref);
/* Whether an instruction that follows closely on the one ahead of it was still waiting for its issue. */
bool issued_last(const struct timeline *timeline, struct ref ref, int64_t pipe_free);
