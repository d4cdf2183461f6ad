/* A set of edits to one launch. Edits repeat and combine. */
#pragma once

#include "reports/figures/simulated/launch_analysis.h"

/* Some of a unit's instructions. */
struct removal {
    uint32_t track;
    const uint32_t *indexes; /* borrowed */
    size_t count;
};

/* A unit that gives up its last blocks. */
struct surplus {
    uint32_t track;
    int64_t blocks, kept;
    int64_t loop_start; /* the cycle at which its first block begins */
};

/* Start from scenario_new(). */
struct scenario {
    const struct launch_analysis *analysis;
    struct strings arguments;     /* of `msimctl whatif` */
    bool has_no_arguments;        /* some edit cannot be asked for that way */
    double *factors;              /* by site, or NULL */
    bool removes_sites;           /* some of those are 0 */
    double *hoped_factors;        /* the same without the allowances; NULL if there are none */
    unsigned buffers[PIPE_COUNT]; /* added to those that each pipe writes */
    unsigned dropped[PIPE_COUNT]; /* for each pipe, as bits: the pipes that it waits for only as it must */
    ARRAY(struct removal) removals;
    ARRAY(uint32_t *) owned; /* the indexes of the removals that it worked out itself */
    ARRAY(struct surplus) surpluses;
};

typedef ARRAY(struct scenario) scenario_list;

static inline struct scenario scenario_new(const struct launch_analysis *analysis)
{
    return (struct scenario){.analysis = analysis};
}

void scenario_free(struct scenario *scenario);
#define AUTO_SCENARIO AUTO(scenario_free) struct scenario
void scenario_list_free(scenario_list *list);
#define AUTO_SCENARIOS AUTO(scenario_list_free) scenario_list

void scenario_add_buffer(struct scenario *scenario, enum pipe writer);
void scenario_drop_wait(struct scenario *scenario, enum pipe sender, enum pipe waiter);
/*
 * `what` is a pipe, an instruction's name, a PC or a FILE:LINE. It scales work. A factor of 0 also removes
 * the signals and waits that it names, unless it names a pipe. False if the launch has nothing of that name.
 */
bool scenario_scale(struct scenario *scenario, const char *what, double factor);
/* Scales work that the edit may or may not add, so the hopeful end of the range leaves it out. */
void scenario_allow(struct scenario *scenario, const char *what, double factor);
/* These two have no arguments. */
void scenario_scale_site(struct scenario *scenario, uint32_t site, double factor);
void scenario_remove(struct scenario *scenario, struct removal removal);
/* False if no unit has more of the loop's blocks than an even spread gives it. */
bool scenario_balance(struct scenario *scenario);
/* The unit keeps one in `sharers` of the loop's blocks. It has no arguments. False if there is no loop. */
bool scenario_share_blocks(struct scenario *scenario, uint32_t track, int64_t sharers);
/* Adds the edits of `other`, which must outlive it. */
void scenario_merge(struct scenario *scenario, const struct scenario *other);

bool scenario_is_empty(const struct scenario *scenario);
/* Whether it can make anything later. */
bool scenario_slows(const struct scenario *scenario);
/* The arguments as a list, or NULL. */
json_t *scenario_describe(const struct scenario *scenario);
/* What it does to one graph. `hopeful` drops the allowances, and the holds that may not exist. */
struct variation scenario_apply(const struct scenario *scenario, const struct graph *graph, bool hopeful);
