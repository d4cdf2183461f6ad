/*
 * What identifies a toolchain for one run: its version files, tools, variables and the SoC's simulator with
 * its configuration. It holds no file's path or time, so equal installations on different machines agree.
 */
#pragma once

#include "common/json.h"

/* `toolchain` is an entry of the daemon's configuration. */
NEVER_NULL char *toolchain_fingerprint(const json_t *toolchain, const json_t *spec);
/* Whether the fingerprint would change with this program. */
bool toolchain_covers(const json_t *toolchain, const char *program);
/* The script that sets up a CANN home, or NULL. */
char *toolchain_script(const char *home);
