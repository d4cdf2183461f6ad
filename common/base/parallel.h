/* Independent pieces of work, spread over the cores. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { THREAD_LIMIT = 16 };

/* $MSIM_THREADS, or else the cores that this process may use; THREAD_LIMIT at most. */
size_t parallel_threads(void);
/* Calls `work` for each index below `count`, in any order, and returns when all are done. */
void parallel_for(size_t count, void (*work)(void *context, size_t index), void *context);
/* The same, but on this thread alone unless the work covers enough instructions to pay for more. */
void parallel_for_large(size_t instructions, size_t count, void (*work)(void *context, size_t index),
                        void *context);

/*
 * Work whose results must be taken over in order. Piece `index` has the slot `index % slots` to itself, from
 * the start of its `work` to the end of its `finish`. While one thread finishes pieces, the others work on.
 */
struct relay {
    size_t count, slots;
    void (*work)(void *context, size_t index);
    /* False starts no more pieces. Those that have started are still finished. */
    bool (*finish)(void *context, size_t index);
    void *context;
};

void parallel_relay(const struct relay *relay);
