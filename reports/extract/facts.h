/* What the viewer tells of a single instruction: its operands, its edges, its slack and its share of the
 * path. */
#pragma once

#include "reports/extract/records.h"
#include "reports/extract/sites.h"
#include "reports/extract/slack.h"

struct facts {
    const int *unit_numbers; /* by track */
    struct slack slack;
    struct schedule schedule;
    struct site_list sites;
    struct intern traits; /* each row as a list of numbers */
    struct row_table operands;
    number_list trait; /* the row that is being made */
    /* By instruction of the unit in hand: */
    uint32_t *operand_rows;
    int64_t *path_cycles; /* counted from 1 */
};

/* The facts of one list of instructions. Each record is relative to the one before it. */
struct fact_list {
    number_list records;
    int64_t index, slack;
};

struct facts facts_new(const struct launch_analysis *analysis, const int *unit_numbers);
/* Takes a unit in hand. `wanted` is by instruction. */
void facts_turn_to(struct facts *facts, const struct track *track, const bool *wanted);
void facts_add(struct facts *facts, struct fact_list *list, struct ref ref);
/* Frees what only the unit in hand needs, which is most of the memory. */
void facts_put_down(struct facts *facts);
/* Adds the rows of traits to an extract's, and returns their numbers. `sites` has those of its sites. */
NEVER_NULL uint32_t *facts_adopt_traits(struct row_table *table, const struct facts *facts,
                                        const uint32_t *sites);
void facts_free(struct facts *facts);
