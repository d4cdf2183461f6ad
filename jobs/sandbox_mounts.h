/*
 * What a sandbox shows read-only: the system, and as much of the toolchain's surroundings as it needs to
 * work.
 */
#pragma once

#include "jobs/sandbox.h"

/* Paths that exist, of which none lies in another. */
void sandbox_mounts(struct strings *mounts, const struct sandbox *sandbox);
