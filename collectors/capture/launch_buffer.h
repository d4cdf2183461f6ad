/*
 * A launch of one thread's own, to read into without locks. What it has read is then moved to the real one.
 */
#pragma once

#include "collectors/capture/launch.h"
#include "common/formats/json_scan.h"

struct site_memo;

struct launch_buffer {
    struct launch launch;
    ARRAY(uint32_t) sites, operands; /* their numbers in the real launch */
    ARRAY(struct site_memo) memos;
    uint16_t *memo_numbers; /* by PC, counted from 1; NULL until the first site */
};

void launch_buffer_init(struct launch_buffer *buffer);
void launch_buffer_free(struct launch_buffer *buffer);

/*
 * launch_site(), but quick for an instruction that was seen before. `stack` may still have its JSON escapes.
 */
uint32_t launch_buffer_site(struct launch_buffer *buffer, struct slice lane, struct slice name, uint64_t pc,
                            struct scanned stack);
/* One of the buffer's instructions, as the real launch would hold it. */
struct instruction launch_buffer_translate(struct launch_buffer *buffer, struct launch *launch,
                                           struct instruction instruction);
/*
 * Moves its instructions, notices and counters, and leaves it with none. With `launch` NULL they are dropped.
 */
void launch_buffer_hand_over(struct launch_buffer *buffer, struct launch *launch);
