/*
 * msimd is one libuv loop and the store's only writer. The store is the truth about jobs; memory holds only
 * connections and the workers being watched, so a restart loses nothing. Whatever is slow is a worker's task.
 */
#pragma once

#include <uv.h>

#include "jobs/store.h"

struct daemon {
    uv_loop_t loop;
    json_t *config; /* see config.h */
    char *state;    /* its directory */
    struct store *store;
    struct server *server;
    struct scheduler *scheduler;
};

/* A line on standard error. */
void daemon_log(const char *format, ...) PRINTF_LIKE(1, 2);
/* A close callback for a handle whose `data` is the allocation that holds it. */
void free_handle_data(uv_handle_t *handle);
