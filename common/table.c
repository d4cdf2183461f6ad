#include "common/table.h"

#include <csv.h>
#include <ctype.h>
#include <errno.h>
#include <strings.h>

#include "common/input.h"
#include "common/quantity.h"
#include <iconv.h>
#include <math.h>

struct reader {
    struct table *table;
    const char *const *required;
    struct table_row row;
};

static int64_t column_index(const struct strings *header, const char *name)
{
    for (size_t i = 0; i < header->count; i++)
        if (strcasecmp(header->items[i], name) == 0)
            return (int64_t)i;
    return -1;
}

static bool is_header(const struct strings *cells, const char *const *required)
{
    for (; *required; required++)
        if (column_index(cells, *required) < 0)
            return false;
    return true;
}

static bool is_blank(const struct strings *cells)
{
    ARRAY_EACH (cell, *cells)
        if (**cell)
            return false;
    return true;
}

/* A Chinese spreadsheet saves as GBK, of which GB18030 is the superset. */
static char *decode(struct slice bytes)
{
    AUTO_FREE char *as_utf8 = valid_utf8(bytes);
    size_t room = 4 * bytes.length;

    if (slice_is(bytes, as_utf8))
        return TAKE(as_utf8);
    AUTO_FREE char *converted = xcalloc(room + 1, 1);
    char *in = (char *)bytes.data;
    char *out = converted;
    iconv_t converter = iconv_open("UTF-8", "GB18030");
    if ((intptr_t)converter == -1)
        return TAKE(as_utf8);
    bool whole = iconv(converter, &in, &bytes.length, &out, &room) != (size_t)-1;
    iconv_close(converter);
    return whole ? TAKE(converted) : TAKE(as_utf8);
}

static void on_cell(void *bytes, size_t length, void *context)
{
    struct reader *reader = context;
    AUTO_FREE char *raw = decode((struct slice){bytes, length});
    AUTO_FREE char *cell = trimmed(raw);

    strings_add(&reader->row.cells, cell);
}

static void on_row(int terminator, void *context)
{
    struct reader *reader = context;
    struct table *table = reader->table;
    bool header = is_header(&reader->row.cells, reader->required);

    (void)terminator;
    if (header && !table->header.count)
        table->header = reader->row.cells;
    else if (!header && table->header.count && !is_blank(&reader->row.cells))
        ARRAY_PUSH(table->rows, reader->row);
    else
        strings_free(&reader->row.cells);
    reader->row.cells = (struct strings){0};
}

static int read_with(struct table *table, const char *const *required, struct error *error)
{
    AUTO_INPUT input = {0};
    struct reader reader = {.table = table, .required = required};
    struct csv_parser parser;
    struct slice line;
    int more;

    if (input_open(&input, table->path, error) < 0)
        return -1;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)table->separator);
    while ((more = input_line(&input, &line, &table->ends_with_newline, error)) > 0) {
        reader.row.line++;
        csv_parse(&parser, line.data, line.length, on_cell, on_row, &reader);
        csv_parse(&parser, "\n", 1, on_cell, on_row, &reader);
    }
    csv_fini(&parser, on_cell, on_row, &reader);
    csv_free(&parser);
    strings_free(&reader.row.cells);
    return more;
}

int table_read(struct table *table, const char *path, const char *const *required, struct error *error)
{
    AUTO_STRINGS names = {0};

    table->path = xstrdup(path);
    for (const char *separator = ",;\t"; *separator; separator++) {
        table->separator = *separator;
        if (read_with(table, required, error) < 0)
            return -1;
        if (table->header.count)
            return 0;
    }
    for (; *required; required++)
        strings_add(&names, *required);
    AUTO_FREE char *list = strings_join(&names, ", ");
    return FAIL_INPUT(error, "%s has no header row with the columns %s; restore the tool's header", path,
                      list);
}

const char *table_cell(const struct table *table, const struct table_row *row, const char *column)
{
    int64_t index = column_index(&table->header, column);

    return index < 0 || (size_t)index >= row->cells.count ? NULL : row->cells.items[index];
}

/* The length of a thousands separator at `at` that is followed by exactly three digits, or 0. */
static size_t group_separator(const char *at)
{
    static const char *const separators[] = {",", ".", " ", "'", "\xc2\xa0", "\xe2\x80\xaf"};

    for (size_t i = 0; i < COUNT_OF(separators); i++)
        if (starts_with(at, separators[i]) && strspn(at + strlen(separators[i]), "0123456789") == 3)
            return strlen(separators[i]);
    return 0;
}

static bool parse_count(int64_t *out, const char *cell)
{
    AUTO_TEXT digits = {0};
    bool hex = strncasecmp(cell, "0x", 2) == 0;
    char *end;

    for (const char *at = cell; *at; at++) {
        at += hex || at == cell ? 0 : group_separator(at);
        text_add_bytes(&digits, at, 1);
    }
    errno = 0;
    *out = strtoll(text_string(&digits), &end, hex ? 16 : 10);
    /* A spreadsheet may show a whole number with zero decimals. */
    if (*end == '.' || *end == ',')
        end += 1 + strspn(end + 1, "0");
    return isdigit((unsigned char)*cell) && !errno && !*end;
}

int table_count(int64_t *out, const struct table *table, const struct table_row *row, const char *column,
                struct error *error)
{
    const char *cell = table_cell(table, row, column);

    if (cell && parse_count(out, cell))
        return 0;
    return FAIL_INPUT(error,
                      "%s:%zu: the column '%s' holds '%s', which is not a whole number; "
                      "use the file as the tool wrote it",
                      table->path, row->line, column, cell ? cell : "");
}

bool table_has(const struct table *table, const char *column)
{
    return column_index(&table->header, column) >= 0;
}

/*
 * With both marks the last is the decimal one. A lone comma groups thousands only where commas separate the
 * cells too.
 */
static char *plain_number(const struct table *table, const char *cell)
{
    const char *comma = strrchr(cell, ',');
    const char *point = strrchr(cell, '.');
    const char *mark = comma && point ? (comma > point ? comma : point) : comma ? comma : point;
    struct text out = {0};

    if (mark && (strchr(cell, *mark) != mark || (mark == comma && !point && table->separator == ',' &&
                                                 *cell != '0' && group_separator(mark))))
        mark = NULL;
    for (const char *at = cell; *at; at++) {
        at += at == mark || at == cell ? 0 : group_separator(at);
        text_add_bytes(&out, at == mark ? "." : at, 1);
    }
    return text_take(&out);
}

static bool is_missing(const char *cell)
{
    return !cell || !*cell || strcasecmp(cell, "NA") == 0 || strcasecmp(cell, "N/A") == 0 ||
           strcasecmp(cell, "#N/A") == 0;
}

int table_number(double *out, const struct table *table, const struct table_row *row, const char *column,
                 struct error *error)
{
    const char *cell = table_cell(table, row, column);
    AUTO_FREE char *plain = is_missing(cell) ? NULL : plain_number(table, cell);
    char *end = NULL;

    *out = plain ? strtod(plain, &end) : NAN;
    if (!plain || (end != plain && !*end && fabs(*out) < 1e18))
        return 0;
    return FAIL_INPUT(
        error, "%s:%zu: the column '%s' holds '%s', which is not a number; use the file as the tool wrote it",
        table->path, row->line, column, cell);
}

int table_nanoseconds(int64_t *out, const struct table *table, const struct table_row *row,
                      const char *column, struct error *error)
{
    const char *cell = table_cell(table, row, column);
    AUTO_FREE char *plain = is_missing(cell) ? NULL : plain_number(table, cell);
    double short_time;

    *out = -1;
    if (!plain || parse_nanoseconds(out, plain))
        return 0;
    /* With an exponent, a duration is still exact. A timestamp has lost its last digits. */
    if (parse_number(&short_time, plain) && short_time < 1e9) {
        *out = llround(short_time * 1000);
        return 0;
    }
    return FAIL_INPUT(error,
                      "%s:%zu: the column '%s' holds '%s', which is not a time to the nanosecond; a "
                      "spreadsheet rounds such times, so use the file as the tool wrote it",
                      table->path, row->line, column, cell);
}

void table_free(struct table *table)
{
    ARRAY_EACH (row, table->rows)
        strings_free(&row->cells);
    free(table->rows.items);
    strings_free(&table->header);
    free(table->path);
    *table = (struct table){0};
}
