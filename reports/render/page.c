#include "reports/render/page.h"

#include <ctype.h>

static bool is_alphanumeric(char c)
{
    return isalnum((unsigned char)c);
}

/* An underscore within a word is no emphasis, and instruction names are full of them. */
static bool needs_escape(const char *text, const char *at)
{
    if (*at == '_')
        return at == text || !is_alphanumeric(at[-1]) || !is_alphanumeric(at[1]);
    if (at == text && strchr("#>", *at))
        return true;
    return strchr("\\`*[]|~$", *at) != NULL;
}

char *markdown_escape(const char *text)
{
    AUTO_FREE char *clean = printable(text);
    struct text out = {0};

    for (const char *at = clean; *at; at++) {
        if (*at == '<')
            text_add(&out, "&lt;");
        else if (*at == '&' && (is_alphanumeric(at[1]) || at[1] == '#'))
            text_add(&out, "&amp;");
        else if (*at == '\n' || *at == '\t')
            text_add(&out, " ");
        else
            text_addf(&out, needs_escape(clean, at) ? "\\%c" : "%c", *at);
    }
    return text_take(&out);
}

static void add_value(struct page *page, json_t *value)
{
    AUTO_FREE char *worded = wording_of(page->style.language, value);
    AUTO_FREE char *escaped = markdown_escape(worded);

    text_add(&page->out, escaped);
    json_decref(value);
}

void page_heading(struct page *page, int level, json_t *text)
{
    text_addf(&page->out, "%s%.*s ", page->out.length ? "\n" : "", level, "######");
    add_value(page, text);
    text_add(&page->out, "\n");
}

void page_paragraph(struct page *page, json_t *text)
{
    text_add(&page->out, "\n");
    add_value(page, text);
    text_add(&page->out, "\n");
}

void page_list(struct page *page, const char *heading, const json_t *items)
{
    if (!json_array_size(items))
        return;
    page_heading(page, 3, say(heading));
    text_add(&page->out, "\n");
    JSON_EACH (item, (json_t *)items) {
        text_add(&page->out, "- ");
        add_value(page, json_incref(item));
        text_add(&page->out, "\n");
    }
}

void page_table(struct page *page, const char *columns)
{
    page->columns = columns;
    page->rows = 0;
}

static void add_header(struct page *page)
{
    AUTO_STRINGS names = {0};

    if (!page->columns)
        return;
    strings_split(&names, wording_text(page->style.language, TAKE(page->columns)), "|");
    AUTO_FREE char *joined = strings_join(&names, " | ");
    text_addf(&page->out, "\n| %s |\n|", joined);
    for (size_t i = 0; i < names.count; i++)
        text_add(&page->out, "---|");
    text_add(&page->out, "\n");
}

static void add_cells(struct page *page, json_t *const *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text_add(&page->out, "| ");
        add_value(page, cells[i]);
        text_add(&page->out, " ");
    }
    text_add(&page->out, "|\n");
    page->rows++;
}

void page_row(struct page *page, json_t *const *cells, size_t count)
{
    add_header(page);
    add_cells(page, cells, count);
}

void page_ranked_row(struct page *page, json_t *const *cells, size_t count)
{
    if (page->rows >= page->style.top) {
        for (size_t i = 0; i < count; i++)
            json_decref(cells[i]);
        return;
    }
    add_header(page);
    text_addf(&page->out, "| %d ", page->rows + 1);
    add_cells(page, cells, count);
}

void page_end_table(struct page *page, const char *code)
{
    if (page->rows)
        return;
    add_header(page);
    page_paragraph(page, say(code));
}

json_t *say(const char *code)
{
    return notice_new(code, NULL);
}

json_t *say_of(const char *code, const json_t *values)
{
    return notice_new(code, json_incref((json_t *)values));
}

json_t *member_or(const json_t *object, const char *key, const char *fallback)
{
    json_t *value = json_get(object, key);

    return value && !(json_is_array(value) && !json_array_size(value)) ? json_incref(value) : say(fallback);
}

/* Part 1 names the run's folder once. In every row it would bury the rest. */
static void add_file(json_t *parts, const char *path)
{
    if (path)
        JSON_PUSH(parts, starts_with(path, "OPPROF_") && strchr(path, '/') ? strchr(path, '/') + 1 : path);
}

json_t *say_source(const json_t *place)
{
    json_t *parts = json_array();

    add_file(parts, json_get_text(place, "file"));
    JSON_EACH (file, json_get(place, "file"))
        add_file(parts, json_string_value(file));
    json_array_append(parts, json_get(place, "unit"));
    if (json_get(place, "start_cycle"))
        JSON_PUSH(parts, say_of("source.cycles", place));
    if (json_get(place, "pc"))
        JSON_PUSH(parts, say_of("source.pc", place));
    json_array_append(parts, json_get(place, "location"));
    return parts;
}
