/* What the viewer tells of a single instruction: its operands, its edges, its slack and its share of the
 * path. */
#pragma once

#include "reports/extract/records.h"
#include "reports/extract/sites.h"
#include "reports/extract/slack.h"

struct facts {
    struct site_table *sites;
    const int *unit_numbers; /* by track */
    struct slack slack;
    struct schedule schedule;
    struct row_table traits, operands;
    ARRAY(int64_t) trait;     /* the row of `traits` that is being made */
    struct intern trait_keys; /* its rows as such numbers */
    /* By instruction of the unit in hand: */
    uint32_t *operand_rows;
    int64_t *path_cycles; /* counted from 1 */
};

/* The facts of one list of instructions. Each record is relative to the one before it. */
struct fact_list {
    struct text records;
    int64_t index, slack;
};

struct facts facts_new(struct site_table *sites, const int *unit_numbers);
/* Takes a unit in hand. `wanted` is by instruction. */
void facts_turn_to(struct facts *facts, const struct track *track, const bool *wanted);
void facts_add(struct facts *facts, struct fact_list *list, struct ref ref);
/* Sets "traits" and "operands", and frees the rest. */
void facts_finish(struct facts *facts, json_t *extract);
