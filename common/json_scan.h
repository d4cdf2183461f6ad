/*
 * A JSON scanner for files too large to load. It copies nothing: strings are slices of the input's window.
 *
 * A caller parses one item at a time in a function without side effects, run by scan_item(). If the window
 * ends within the item, scan_item() extends it and runs the function again. After the first fault every
 * call does nothing and returns false, so callers need to check only once, at the end.
 */
#pragma once

#include "common/input.h"

struct scanner {
    const char *at, *end;
    bool last;           /* nothing follows `end` */
    bool starved;        /* the window ended within the item */
    const char *problem; /* what is wrong at `at`, or NULL */
};

/* A string as it stands between its quotes. */
struct scanned {
    struct slice raw;
    bool escaped;
};

static inline bool scan_ok(const struct scanner *scanner)
{
    return !scanner->starved && !scanner->problem;
}

/* Records a fault, or starvation if the window has ended. Returns false. */
bool scan_fail(struct scanner *scanner, const char *problem);

/* The next character that is not white space; NUL at the window's end or after a fault. */
static inline char scan_peek(struct scanner *scanner)
{
    if (!scan_ok(scanner))
        return '\0';
    while (*scanner->at == ' ' || *scanner->at == '\n' || *scanner->at == '\r' || *scanner->at == '\t')
        scanner->at++;
    return *scanner->at;
}

/* Consumes `token` if it is next. */
static inline bool scan_accept(struct scanner *scanner, char token)
{
    if (scan_peek(scanner) != token)
        return false;
    scanner->at++;
    return true;
}

bool scan_string(struct scanner *scanner, struct scanned *out);
bool scan_number(struct scanner *scanner, double *out);
/* Checks and passes over any value. */
bool scan_skip(struct scanner *scanner);
/* Within an object, reads the next key and its colon. False at the closing brace. Set `*first` at the start.
 */
bool scan_member(struct scanner *scanner, struct scanned *key, bool *first);
/* Within an array, moves to the next value. False at the closing bracket. */
bool scan_element(struct scanner *scanner, bool *first);

/* The string's value. If it has escapes it is decoded into `storage`, whose contents are replaced. */
struct slice scanned_value(struct scanned string, struct text *storage);

enum scan_result { SCAN_FAILED = -1, SCAN_DONE, SCAN_CUT };

/* Runs `parse` until it has seen its whole item, then consumes the item. SCAN_CUT: the input ended first. */
enum scan_result scan_item(struct input *input, void (*parse)(struct scanner *, void *), void *context,
                           struct error *error);
