/* Analysis without a daemon, as analyze and compare share it. */
#pragma once

#include "ctl/command.h"

extern const struct option capture_options[];

/* The capture at `path` under the invocation's options. `log` and `source` may be NULL. */
json_t *offline_analyse(const struct invocation *invocation, const char *path, const char *log,
                        const char *source, struct error *error);
