/*
 * Most units of a launch run the same program on other data. What their synchronisation orders, and what of
 * it is needless, follows from the shape of the script alone. So it is worked out once for each shape, and
 * the other units only look up their own instructions. Different units can use this in parallel.
 */
#pragma once

#include <pthread.h>

#include "reports/hazards/needless.h"

struct precedents {
    ARRAY(struct precedent *) all;
    pthread_mutex_t lock;
};

/* Equal for scripts that take the same steps on the same pieces of memory, whatever their times. */
uint64_t script_shape(const struct script *script);

/* Keeps the results of a unit whose order has no suspects and is not stuck. */
void precedents_add(struct precedents *precedents, uint64_t shape, const struct script *script,
                    const struct unit_order *order, const struct needless *needless);
/*
 * Does what unit_order_find() and needless_find() would, less the lists of dependencies. False if no unit had
 * that shape.
 */
bool precedents_apply(struct precedents *precedents, uint64_t shape, struct script *script, uint32_t track,
                      struct unit_order *order, struct needless *needless);
void precedents_free(struct precedents *precedents);
