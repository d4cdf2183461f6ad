/* Where runs of bytes meet. */
#pragma once

#include "reports/hazards/script.h"

/*
 * The runs of those accesses that may conflict with another's, in the order of the accesses. A run's owner is
 * its access. With `between_units`, accesses of one unit do not conflict.
 */
byte_runs contested_runs(const struct global_access *accesses, size_t count, bool between_units);

/* The pieces of each run. `*count` becomes the number of all pieces. */
NEVER_NULL struct pieces *cut_into_pieces(const byte_runs *runs, uint32_t *count);
/* Gives a finished script's runs their pieces. Its global accesses get runs first, where they meet. */
void script_cut_into_pieces(struct script *script);
