/* The tools that can measure a run. Each knows how to start its tool and how to judge what came of it. */
#pragma once

#include "collectors/ending.h"

/* One run, as its backend sees it. */
struct collection {
    const json_t *spec;          /* the run's recipe and values */
    const char *directory;       /* where the steps run */
    const char *output;          /* for the tool's results; it is archived */
    const char *scratch;         /* for the backend's own files */
    struct strings *environment; /* of every step */
    struct strings program;      /* the case's `run`, expanded */
};

/* How the tool's process ended. */
struct tool_exit {
    int status;   /* -1 if a signal ended it */
    int signal;   /* or 0 */
    bool stopped; /* by msim's watchdog */
};

struct backend {
    const char *name;
    bool needs_cann;
    bool takes_first_launch; /* and no other, unless the case sets `launches` */
    bool on_device;          /* its times are measured, so they are never taken from the cache */

    /* A line of the log after which the tool never ends, or NULL. */
    const char *hang_sign;
    /* Before the build: checks the toolchain and adds variables. */
    int (*set_up)(struct collection *collection, struct error *error);
    /* After the build: the command that collects. ERROR_INPUT blames the revision. */
    int (*command)(struct strings *argv, struct collection *collection, struct error *error);
    /* After the command: adds to the ending, and completes the output. */
    void (*judge)(json_t *ending, const struct collection *collection, const char *log,
                  struct tool_exit exit);
};

/* NULL-terminated. */
extern const struct backend *const backends[];
const struct backend *backend_find(const char *name);
