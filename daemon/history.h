/* The figures of every case over time, and what the nightly makes of them. */
#pragma once

#include "daemon/daemon.h"

/* Adds a finished job's candidates. */
int history_record(struct daemon *daemon, const json_t *job, const json_t *tasks, const json_t *conclusion,
                   struct error *error);
/* {series: {"good", "best"}} of a source, as commits. */
json_t *history_marks(const struct daemon *daemon, const char *source, struct error *error);
/*
 * The newest points first. `filter` may have "source", "case", "kind", "before", "limit" and "owner", the
 * start of the only sources besides projects to show.
 */
json_t *history_points(const struct daemon *daemon, json_t *filter, struct error *error);
/* How long a pair's run took last time, or 0. */
int64_t history_seconds(const struct daemon *daemon, const char *source, const char *pair);
