#include "common/base/text.h"

#include <ctype.h>
#include <stdio.h>

void text_grow(struct text *text, size_t needed)
{
    text->capacity = needed > 2 * text->capacity ? needed : 2 * text->capacity;
    text->data = xrealloc(text->data, text->capacity);
}

void text_add_bytes(struct text *text, const void *bytes, size_t length)
{
    char *added = text_extend(text, length);

    if (length)
        memcpy(added, bytes, length);
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_addv(struct text *text, const char *format, va_list arguments)
{
    char *formatted = NULL;
    int length = vasprintf(&formatted, format, arguments);

    if (length < 0)
        abort();
    text_add_bytes(text, formatted, (size_t)length);
    free(formatted);
}

void text_addf(struct text *text, const char *format, ...)
{
    TEXT_ADD_VARIADIC(text, format);
}

void text_consume(struct text *text, size_t length)
{
    if (!length)
        return;
    text->length -= length;
    memmove(text->data, text->data + length, text->length + 1);
}

const char *text_string(const struct text *text)
{
    return text->data ? text->data : "";
}

char *text_take(struct text *text)
{
    char *data = text->data ? text->data : xstrdup("");

    *text = (struct text){0};
    return data;
}

void text_free(struct text *text)
{
    free(text->data);
    *text = (struct text){0};
}

const char *slice_find(struct slice slice, const char *needle)
{
    return slice.length ? memmem(slice.data, slice.length, needle, strlen(needle)) : NULL;
}

char *slice_copy(struct slice slice)
{
    return xstrndup(slice.length ? slice.data : "", slice.length);
}

bool same(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string);
    size_t tail = strlen(suffix);

    return length >= tail && strcmp(string + length - tail, suffix) == 0;
}

bool is_word(const char *string, const char *extra)
{
    for (const char *c = string; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr(extra, *c))
            return false;
    return *string != '\0';
}

char *trimmed(const char *string)
{
    while (isspace((unsigned char)*string))
        string++;
    size_t length = strlen(string);
    while (length && isspace((unsigned char)string[length - 1]))
        length--;
    return xstrndup(string, length);
}

/* The length of the well-formed UTF-8 sequence at `bytes`, or 0. */
static size_t sequence_length(const unsigned char *bytes, size_t available)
{
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};

    if (bytes[0] < 0x80)
        return bytes[0] != 0;
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > available)
        return 0;
    uint32_t point = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        point = point << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = point >= 0xd800 && point <= 0xdfff;
    return point < lowest[length] || point > 0x10ffff || surrogate ? 0 : length;
}

char *valid_utf8(struct slice bytes)
{
    struct text result = {0};
    size_t clean_from = 0;

    for (size_t at = 0; at < bytes.length;) {
        size_t length = sequence_length((const unsigned char *)bytes.data + at, bytes.length - at);
        if (!length) {
            text_add_bytes(&result, bytes.data + clean_from, at - clean_from);
            text_add(&result, "\xef\xbf\xbd");
            clean_from = at + 1;
        }
        at += length ? length : 1;
    }
    if (clean_from < bytes.length)
        text_add_bytes(&result, bytes.data + clean_from, bytes.length - clean_from);
    return text_take(&result);
}

char *printable(const char *string)
{
    char *copy = valid_utf8(slice_of(string));

    for (unsigned char *c = (unsigned char *)copy; *c; c++) {
        if (c[0] == 0xc2 && c[1] < 0xa0)
            c[0] = c[1] = '?';
        else if ((*c < ' ' && *c != '\n' && *c != '\t') || *c == 0x7f)
            *c = '?';
    }
    return copy;
}

static size_t edit_distance(const char *a, const char *b)
{
    size_t width = strlen(b);
    AUTO_FREE int64_t *row = xcalloc(width + 1, sizeof(*row));

    for (size_t j = 0; j <= width; j++)
        row[j] = (int64_t)j;
    for (; *a; a++) {
        int64_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            int64_t replaced = diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
            diagonal = row[j];
            row[j] = min64(replaced, min64(row[j], row[j - 1]) + 1);
        }
    }
    return (size_t)row[width];
}

const char *closest_word(const char *word, const char *const *candidates)
{
    const char *best = NULL;
    size_t limit = strlen(word) > 2 ? 3 : 2;

    for (; candidates && *candidates; candidates++) {
        size_t distance = edit_distance(word, *candidates);
        if (distance < limit) {
            limit = distance;
            best = *candidates;
        }
    }
    return best;
}
