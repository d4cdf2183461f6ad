/* Growable text, and borrowed slices of text. */
#pragma once

#include <stdarg.h>
#include <string.h>

#include "common/base/strings.h"

/* A buffer that is always NUL-terminated. Zero-initialise it. */
struct text {
    char *data;
    size_t length, capacity;
};

/* For text_extend(). */
void text_grow(struct text *text, size_t needed);

/* Makes it longer, and returns the new bytes for the caller to fill. */
static inline char *text_extend(struct text *text, size_t length)
{
    if (text->length + length >= text->capacity || !text->data)
        text_grow(text, text->length + length + 1);
    char *added = text->data + text->length;
    text->length += length;
    added[length] = '\0';
    return added;
}

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const void *bytes, size_t length);
void text_addf(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_addv(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* Removes the first `length` bytes. */
void text_consume(struct text *text, size_t length);
/* Borrows the contents. */
NEVER_NULL const char *text_string(const struct text *text);
/* Hands over the contents and leaves the buffer empty. */
NEVER_NULL char *text_take(struct text *text);
void text_free(struct text *text);
#define AUTO_TEXT AUTO(text_free) struct text

/* Formats the calling function's own variable arguments, which follow `format`. */
#define TEXT_ADD_VARIADIC(text, format)                                                                      \
    do {                                                                                                     \
        va_list arguments_;                                                                                  \
        va_start(arguments_, format);                                                                        \
        text_addv(text, format, arguments_);                                                                 \
        va_end(arguments_);                                                                                  \
    } while (0)

/* Borrowed bytes, not NUL-terminated. */
struct slice {
    const char *data;
    size_t length;
};

static inline struct slice slice_of(const char *string)
{
    return (struct slice){string, strlen(string)};
}

static inline bool slice_equal(struct slice a, struct slice b)
{
    return a.length == b.length && (!a.length || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool slice_is(struct slice slice, const char *string)
{
    return slice_equal(slice, slice_of(string));
}

/* The first occurrence of `needle`, or NULL. */
const char *slice_find(struct slice slice, const char *needle);
NEVER_NULL char *slice_copy(struct slice slice);

/* Equality that treats NULL as a value of its own. */
bool same(const char *a, const char *b);
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
/* True for a non-empty string of ASCII letters, digits and the characters of `extra`. */
bool is_word(const char *string, const char *extra);
/* A copy without white space at either end. */
NEVER_NULL char *trimmed(const char *string);
/* A copy in which each byte that is not valid UTF-8 is replaced by U+FFFD. */
NEVER_NULL char *valid_utf8(struct slice bytes);
/* A copy that cannot drive a terminal: control characters other than newline and tab become '?'. */
NEVER_NULL char *printable(const char *string);
/* The entry of a NULL-terminated list that `word` probably misspells, or NULL. */
const char *closest_word(const char *word, const char *const *candidates);
