/* What the three modes of msprof have in common. */
#pragma once

#include "collectors/backend.h"

/* Nothing if there are no values. */
void msprof_add_list(struct strings *argv, const char *flag, const json_t *values, const char *separator);
/* Ends the command with the case's program. */
int msprof_add_program(struct strings *argv, struct collection *collection, struct error *error);
int msprof_add_config(struct strings *argv, const struct collection *collection, struct error *error);
/* The tool's own exit, which says nothing about the program's unless it is a failure. */
void msprof_judge_exit(json_t *ending, const struct collection *collection, struct tool_exit exit);
