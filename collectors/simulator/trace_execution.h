/* Which instruction a trace's event is an execution of, and on which operands. */
#pragma once

#include "collectors/capture/launch_buffer.h"
#include "collectors/shared/trace_event.h"

/* An instruction without its times. */
struct execution {
    uint32_t site, operands;
};

/* Set `buffer`, and zero the rest. */
struct executions {
    struct launch_buffer *buffer;
    ARRAY(struct habit) habits; /* by pattern */
    size_t hand_overs;
    struct text lane;
};

struct execution execution_of(struct executions *executions, const struct trace_event *event);
/* Call it after each launch_buffer_hand_over(), which numbers the operands anew. */
void executions_handed_over(struct executions *executions);
void executions_free(struct executions *executions);
