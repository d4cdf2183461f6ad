/* What a job comes to, once all its tasks have ended. */
#pragma once

#include "common/json.h"

/* {"state", "verdict", "reasons", "error"}, from the records. A lone revision that works has no verdict. */
json_t *conclusion_of(const json_t *job, const json_t *tasks);
