/* The tasks that msim-worker carries out. Each returns its result, or NULL. */
#pragma once

#include "reports/render/page.h"

struct task {
    const char *directory;
    const json_t *request;
};

/* Fetches or imports a job's objects, and expands it into runs: {"plan"}. */
json_t *task_plan(const struct task *task, struct error *error);
/* Checkout, build, prepare, collect, verify, analyse, pack: {"outcome", "failure", "complete", "span_cycles",
 * ...}. */
json_t *task_run(const struct task *task, struct error *error);
/* Compares a job's runs: {"verdict", "reasons"}. */
json_t *task_compare(const struct task *task, struct error *error);

/* The language and length that the job asked its reports in. */
struct report_style task_style(const struct task *task);
