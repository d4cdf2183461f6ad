/* cmocka with the headers that it expects, and a generator whose sequence is the same on every machine. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

/* A number in [0, limit). */
static inline int64_t random_below(uint64_t *seed, int64_t limit)
{
    *seed = *seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return (int64_t)((*seed >> 33) % (uint64_t)limit);
}
