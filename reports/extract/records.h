/* An extract's records are numbers in one string, which is far smaller than arrays. */
#pragma once

#include "common/base/intern.h"
#include "common/formats/json.h"

/* A page has hundreds of thousands of numbers, which printf() would take several times as long for. */
void record_add_after(struct text *records, char separator, int64_t number);

static inline void record_add(struct text *records, int64_t number)
{
    record_add_after(records, ' ', number);
}

typedef ARRAY(int64_t) number_list;

/* For each of a draft's sites and rows, its number in the extract. */
struct renumbering {
    const uint32_t *sites, *traits, *operands;
};

/*
 * The list as records, which frees it. `columns` has a letter for each number of a record: 's' for a site,
 * 't' for a row of traits, 'o' for one of operands, and '.' for any other. -1 stays as it is.
 */
json_t *numbers_take(number_list *list, const char *columns, const struct renumbering *renumbering);

/* Rows that many records share, and refer to by number. */
struct row_table {
    struct intern rows;
    struct text row; /* the one being written */
};

/* Ends the row being written, and returns its number. */
int64_t row_table_add(struct row_table *table);
/* Adds the rows of `other`, and returns their numbers. */
NEVER_NULL uint32_t *row_table_adopt(struct row_table *table, const struct row_table *other);
void row_table_free(struct row_table *table);
/* The rows, each followed by ';'. Frees the table. */
json_t *row_table_take(struct row_table *table);
