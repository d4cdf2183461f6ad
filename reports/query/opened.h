/* A capture with all its launches in memory, and a number for each instruction, so that it can be asked. */
#pragma once

#include "reports/analysis/document.h"

/* One unit of one launch. Its instructions have consecutive ids. */
struct opened_unit {
    const struct launch_analysis *analysis;
    int64_t launch; /* from 1 */
    uint32_t track;
    int64_t first_id, count;
    /* By instruction. Each is NULL until it is asked for. */
    int64_t *slack;
    bool *on_path;
};

struct opened {
    struct trace trace;
    json_t *analysis;
    ARRAY(struct loaded_launch *) launches;
    ARRAY(struct opened_unit) units;
    struct graph graph; /* the last one that had to be built */
    bool has_slack;     /* of any unit */
};

/* Fills a zeroed `opened`, which must not move. Close it after a failure too. */
int opened_open(struct opened *opened, const char *path, const struct analyse_options *options,
                struct error *error);
void opened_close(struct opened *opened);
#define AUTO_OPENED AUTO(opened_close) struct opened

/* The unit with that instruction, or NULL. */
struct opened_unit *opened_find(const struct opened *opened, int64_t id);
/* The id of an instruction in the same launch as `unit`. */
int64_t opened_id(const struct opened_unit *unit, struct ref ref);
/* Borrows the graph of a unit's group until the next call. */
const struct graph *opened_graph(struct opened *opened, const struct opened_unit *unit);
/* Negative where the capture does not show when the launch ends. */
int64_t opened_slack(struct opened *opened, struct opened_unit *unit, uint32_t index);
bool opened_on_path(struct opened_unit *unit, uint32_t index);
/* What every answer begins with: "verification", "complete", "failure" and "warnings". */
json_t *opened_standing(const struct opened *opened);

static inline const struct track *opened_track(const struct opened_unit *unit)
{
    return &unit->analysis->timeline.tracks[unit->track];
}
/* As the table of dependencies names it. `hold` is NULL for an edge from the pipe or the issuer. */
const char *edge_kind_name(const struct hold *hold, enum release_kind kind);
