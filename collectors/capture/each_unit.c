#include "collectors/capture/each_unit.h"

#include "common/base/parallel.h"

void launch_each_unit(const struct launch *launch, void (*work)(void *context, size_t unit), void *context)
{
    size_t instructions = 0;

    ARRAY_EACH (unit, launch->units)
        instructions += unit->instructions.count;
    parallel_for_large(instructions, launch->units.count, work, context);
}
