/*
 * A finished job's reports. They are worded here from the daemon's JSON, so any language and length can be
 * had later.
 */
#pragma once

#include "ctl/client.h"

/* With the acceptances that came after it. */
json_t *results_comparison(struct client *client, const json_t *job, struct error *error);
/* Prints or saves what the options ask for. */
int results_deliver(const struct invocation *invocation, struct client *client, const json_t *job,
                    struct error *error);
/* Only writes the files of --out. */
int results_save(const struct invocation *invocation, struct client *client, const json_t *job,
                 struct error *error);
