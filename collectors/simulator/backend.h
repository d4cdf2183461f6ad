/* The msprof-sim backend: `msprof op simulator`. */
#pragma once

#include "collectors/backend.h"

extern const struct backend simulator_backend;
