/* Whether the on-chip buffers have room for what a piece of advice adds, as far as touched memory shows. */
#pragma once

#include "reports/advice/examination.h"

/* The SoC's, or for an unknown SoC the smallest of any. */
int64_t least_buffer_size(const struct capture_context *context, enum space space);
/*
 * For a finding that adds one to the `buffers` that a unit's `writer` fills: gives it a cost that says
 * whether that fits. Nothing without addresses.
 */
void room_judge(struct finding *finding, const struct examination *examination, uint32_t track,
                enum pipe writer, int64_t buffers);
