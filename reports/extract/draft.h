/*
 * The records of some units, as numbers. A draft numbers its sites and rows by itself, so that several can be
 * made side by side. extract.h has the layout of each kind of record.
 */
#pragma once

#include "reports/extract/facts.h"

enum { COVER_SLICES = 600 };
/* The inside of a VF has lanes after the pipes'. All warps share one. */
enum { INNER_LANES = 6, LANES = PIPE_COUNT + INNER_LANES };

const char *lane_name(int lane);

struct lane_draft {
    number_list work, syncs, gaps, path, signals;
    struct fact_list work_facts, sync_facts;
    char cover[COVER_SLICES + 1], path_cover[COVER_SLICES + 1];
};

struct unit_draft {
    const struct track *track;
    const struct cycle_set *windows;
    struct lane_draft lanes[LANES];
};

struct draft_of_units {
    struct facts facts;
    ARRAY(struct unit_draft *) units;
};

/* `unit_numbers` is by track. Units of one group share their graph if they come in a row. */
struct draft_of_units draft_start(const struct launch_analysis *analysis, const int *unit_numbers);
void draft_add_unit(struct draft_of_units *draft, const struct track *track, const struct cycle_set *windows);
/* Leaves the lanes' lists to the caller, who takes them. */
void draft_free(struct draft_of_units *draft);
