/* How a job moves on: a plan, then its runs, then a comparison if it has a baseline. Each step is one
 * transaction. */
#pragma once

#include "daemon/daemon.h"

/* Queues a normalised request, which takes over the file `pack` unless that is NULL. Returns the job's id, or
 * -1. */
int64_t progress_submit(struct daemon *daemon, int64_t uid, const json_t *request, const char *pack,
                        struct error *error);
/* Drops a job's queued tasks and marks it, so that it ends as cancelled once the running ones have stopped.
 */
int progress_cancel(struct daemon *daemon, int64_t job, struct error *error);
int progress_task_started(struct daemon *daemon, const json_t *task, struct error *error);
/* Without a result the worker was lost, and the task is queued again a bounded number of times. */
int progress_task_ended(struct daemon *daemon, int64_t task, const json_t *result, struct error *error);
