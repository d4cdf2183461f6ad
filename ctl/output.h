/* What msimctl prints. Text may come from a repository or a log, so it is made unable to drive a terminal. */
#pragma once

#include "common/json.h"

void print_json(const json_t *value);
void print_text(const char *format, ...) PRINTF_LIKE(1, 2);
/* To standard error, which --json leaves free. */
void print_note(const char *format, ...) PRINTF_LIKE(1, 2);
/* Aligns an array of rows, each an array of values. Null reads "-". */
void print_table(const json_t *rows);
/* Steals the cells. */
void add_row(json_t *rows, json_t *const *cells, size_t count);
