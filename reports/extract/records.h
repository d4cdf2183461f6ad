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

/* Leaves `records` empty. They must be ASCII. */
json_t *records_take(struct text *records);

/* Rows that many records share, and refer to by number. */
struct row_table {
    struct intern rows;
    struct text row; /* the one being written */
};

/* Ends the row being written, and returns its number. */
int64_t row_table_add(struct row_table *table);
/* The rows, each followed by ';'. Frees the table. */
json_t *row_table_take(struct row_table *table);
