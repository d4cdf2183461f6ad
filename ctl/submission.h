/* From the options that describe a job to its acknowledgement by the daemon. */
#pragma once

#include "ctl/client.h"

extern const struct option source_options[], selection_options[];

/* Checks what can be checked here, sends the objects that the daemon lacks, and returns the queued job. */
json_t *submission_send(struct client *client, const struct invocation *invocation, struct error *error);
