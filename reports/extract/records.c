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

/* Records are ASCII. */
static json_t *records_take(struct text *records)
{
    size_t skipped = *text_string(records) == ' ';
    json_t *all = json_stringn_nocheck(text_string(records) + skipped, records->length - skipped);

    text_free(records);
    return all;
}

json_t *numbers_take(number_list *list, const char *columns, const struct renumbering *renumbering)
{
    struct text records = {0};
    const char *column = columns;

    ARRAY_EACH (number, *list) {
        const uint32_t *table = *column == 's'   ? renumbering->sites
                                : *column == 't' ? renumbering->traits
                                                 : renumbering->operands;

        record_add(&records, *column == '.' || *number < 0 ? *number : table[*number]);
        column = column[1] ? column + 1 : columns;
    }
    free(list->items);
    *list = (number_list){0};
    return records_take(&records);
}

int64_t row_table_add(struct row_table *table)
{
    struct text *row = &table->row;
    struct slice key = row->length ? (struct slice){row->data + 1, row->length - 1} : slice_of("");

    row->length = 0;
    return intern_add(&table->rows, key);
}

uint32_t *row_table_adopt(struct row_table *table, const struct row_table *other)
{
    uint32_t *numbers = xcalloc(other->rows.keys.count, sizeof(*numbers));

    for (size_t i = 0; i < other->rows.keys.count; i++)
        numbers[i] = intern_add(&table->rows, other->rows.keys.items[i]);
    return numbers;
}

void row_table_free(struct row_table *table)
{
    intern_free(&table->rows);
    text_free(&table->row);
}

json_t *row_table_take(struct row_table *table)
{
    struct text all = {0};

    ARRAY_EACH (row, table->rows.keys) {
        text_add_bytes(&all, row->data, row->length);
        text_add(&all, ";");
    }
    row_table_free(table);
    return records_take(&all);
}
