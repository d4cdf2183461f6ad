/* The parts of task_doctor(). */
#pragma once

#include "jobs/checkup.h"
#include "jobs/worker/worker.h"

enum { DOCTOR_PATIENCE_MS = 60000 };

/* Runs a command with a short time limit, and gives its output. True if it succeeded. */
bool doctor_try(struct text *output, const struct task *task, const struct strings *argv,
                const struct strings *environment);
/* Returns the names of its simulators, or NULL if it has no CANN. */
json_t *doctor_toolchain(json_t *checks, const struct task *task, const json_t *toolchain);
void doctor_cluster(json_t *checks, const struct task *task, const json_t *config);
