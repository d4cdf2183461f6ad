/*
 * Runs workers on this machine. A worker has its own session and outlives the daemon. It lives exactly as
 * long as its task's lock is held, so a later daemon can follow it without trusting a process id.
 */
#pragma once

#include "daemon/daemon.h"

struct executor;

/* `on_exit` is called when a worker that this daemon started ends. Fails if msim-worker is not installed. */
struct executor *executor_new(uv_loop_t *loop, void (*on_exit)(void *context), void *context,
                              struct error *error);
/* Lets go of the workers, which carry on. */
void executor_free(struct executor *executor);

int executor_start(struct executor *executor, const char *directory, struct error *error);
bool executor_is_running(const char *directory);
/* Asks a worker to stop and save what it has. `at_once` ends one that has nothing to save. */
int executor_cancel(struct executor *executor, const char *directory, bool at_once, struct error *error);
