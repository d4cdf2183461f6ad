#include "reports/extract/records.h"

void record_add_after(struct text *records, char separator, int64_t number)
{
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    size_t length = number < 0 ? 3 : 2;

    for (uint64_t limit = 10; rest >= limit; limit *= 10)
        length++;
    char *first = text_extend(records, length);
    first[0] = separator;
    first[1] = '-';
    char *at = first + length;
    for (; rest >= 10; rest /= 10)
        *--at = (char)('0' + rest % 10);
    at[-1] = (char)('0' + rest);
}

json_t *records_take(struct text *records)
{
    size_t skipped = *text_string(records) == ' ';
    json_t *all = json_stringn_nocheck(text_string(records) + skipped, records->length - skipped);

    text_free(records);
    return all;
}

int64_t row_table_add(struct row_table *table)
{
    struct text *row = &table->row;
    struct slice key = row->length ? (struct slice){row->data + 1, row->length - 1} : slice_of("");

    row->length = 0;
    return intern_add(&table->rows, key);
}

json_t *row_table_take(struct row_table *table)
{
    struct text all = {0};

    ARRAY_EACH (row, table->rows.keys) {
        text_add_bytes(&all, row->data, row->length);
        text_add(&all, ";");
    }
    intern_free(&table->rows);
    free(table->row.data);
    *table = (struct row_table){0};
    return records_take(&all);
}
