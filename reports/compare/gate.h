/*
 * The rules of a gate, as JSON with the manifest's keys. Percentages are fractions. docs/gating.md defines
 * each.
 *
 *   {"span", "bubble", "duration", "stream_idle", "overlap", "min_overlap", "imbalance", "max_imbalance",
 *    "pipes": {pipe: {"gap", "wait", "max_gap", "max_wait"}}, "assume_complete"}
 */
#pragma once

#include "common/yaml.h"

json_t *gate_default(void);
/* The rules that a `gate:` mapping sets, and no others. */
json_t *gate_from_yaml(const struct yaml *yaml, json_t *node, struct error *error);
/* `base` with the rules of `overrides`, which may be NULL. */
json_t *gate_merge(const json_t *base, const json_t *overrides);
/* The keys that `gate:` and one of its pipes may have. NULL-terminated. */
extern const char *const gate_keys[], *const gate_pipe_keys[];

/* Exactly the limit is not over it, whatever binary fractions make of 2%. */
static inline bool gate_exceeded(double growth, double fraction, double whole)
{
    return growth > fraction * whole + 1e-9 * whole;
}
