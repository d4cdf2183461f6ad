/* The verdict on measured time: medians, and the spread of their repeats. */
#pragma once

#include "reports/compare/compare.h"

/* As launches_compare(), for two complete analyses from a device. */
json_t *measured_compare(struct ruling *ruling, const struct pair *pair);
