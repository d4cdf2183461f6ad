#include "ctl/output.h"

#include <stdio.h>

#include "common/wording.h"

enum { COLUMN_LIMIT = 16 };

void print_json(const json_t *value)
{
    AUTO_FREE char *text = json_to_pretty(value);

    fputs(text, stdout);
}

static void print_safely(FILE *stream, const struct text *text)
{
    AUTO_FREE char *safe = printable(text_string(text));

    fputs(safe, stream);
}

void print_text(const char *format, ...)
{
    AUTO_TEXT text = {0};

    TEXT_ADD_VARIADIC(&text, format);
    print_safely(stdout, &text);
}

void print_note(const char *format, ...)
{
    AUTO_TEXT text = {0};

    TEXT_ADD_VARIADIC(&text, format);
    fflush(stdout);
    print_safely(stderr, &text);
}

void add_row(json_t *rows, json_t *const *cells, size_t count)
{
    json_t *row = json_array();

    for (size_t i = 0; i < count; i++)
        json_array_append_new(row, cells[i] ? cells[i] : json_null());
    JSON_PUSH(rows, row);
}

/* Characters of three bytes or more are mostly CJK, which takes two columns. */
static int width_of(const char *text)
{
    int width = 0;

    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        width += *c >= 0xe3 ? 2 : (*c & 0xc0) != 0x80;
    return width;
}

static char *cell_text(const json_t *cell)
{
    return json_is_null(cell) ? xstrdup("-") : wording_of(LANGUAGE_EN, cell);
}

void print_table(const json_t *rows)
{
    int widths[COLUMN_LIMIT] = {0};

    JSON_EACH (row, (json_t *)rows) {
        for (size_t i = 0; i < json_array_size(row) && i < COLUMN_LIMIT; i++) {
            AUTO_FREE char *text = cell_text(json_array_get(row, i));
            widths[i] = (int)max64(widths[i], width_of(text));
        }
    }
    JSON_EACH (row, (json_t *)rows) {
        for (size_t i = 0; i < json_array_size(row) && i < COLUMN_LIMIT; i++) {
            AUTO_FREE char *text = cell_text(json_array_get(row, i));
            bool last = i + 1 == json_array_size(row);

            print_text("%s%*s", text, last ? 0 : widths[i] - width_of(text) + 2, last ? "\n" : "");
        }
    }
}
