/*
 * Checking and cleaning up, which workers do while the caller waits. A chore is not stored: one that a
 * restart cuts short is harmless, and is simply asked for again.
 */
#pragma once

#include "daemon/daemon.h"

/* Goes on with the chores whose workers have ended, and starts the retention when it is due. */
void chores_follow(struct daemon *daemon);
void chores_drop(struct daemon *daemon);
