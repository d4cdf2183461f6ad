#include "collectors/backend.h"

#include "collectors/model/backend.h"
#include "collectors/simulator/backend.h"

const struct backend *const backends[] = {&simulator_backend, &model_backend, NULL};

const struct backend *backend_find(const char *name)
{
    const struct backend *const *backend = backends;

    while (*backend && !same((*backend)->name, name))
        backend++;
    return *backend;
}
