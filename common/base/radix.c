#include "common/base/radix.h"

#include <string.h>

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

static int bits_of(uint64_t value)
{
    return value ? 64 - __builtin_clzll(value) : 0;
}

static int by_key(const void *left, const void *right, void *context)
{
    const uint64_t *keys = context;
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;

    return keys[a] != keys[b] ? ORDER(keys[a], keys[b]) : ORDER(a, b);
}

static void spread_by_digit(uint64_t *to, const uint64_t *from, size_t count, int shift)
{
    size_t next[DIGITS + 1] = {0};

    for (size_t i = 0; i < count; i++)
        next[(from[i] >> shift & (DIGITS - 1)) + 1]++;
    for (size_t digit = 0; digit < DIGITS; digit++)
        next[digit + 1] += next[digit];
    for (size_t i = 0; i < count; i++)
        to[next[from[i] >> shift & (DIGITS - 1)]++] = from[i];
}

uint64_t *radix_order(uint64_t *keys, size_t count)
{
    uint64_t *other = xmalloc(count * sizeof(*other));
    uint64_t lowest = UINT64_MAX;
    uint64_t highest = 0;

    for (size_t i = 0; i < count; i++) {
        lowest = keys[i] < lowest ? keys[i] : lowest;
        highest = keys[i] > highest ? keys[i] : highest;
    }
    int position_bits = bits_of(count);
    int used_bits = position_bits + bits_of(highest - lowest);
    /* A key and its position share one word, where they fit. */
    if (used_bits > 64 || count < DIGITS / 8) {
        for (size_t i = 0; i < count; i++)
            other[i] = i;
        qsort_r(other, count, sizeof(*other), by_key, keys);
        free(keys);
        return other;
    }
    for (size_t i = 0; i < count; i++)
        keys[i] = (keys[i] - lowest) << position_bits | i;
    for (int shift = position_bits; shift < used_bits; shift += DIGIT_BITS) {
        uint64_t *sorted = other;
        spread_by_digit(sorted, keys, count, shift);
        other = keys;
        keys = sorted;
    }
    for (size_t i = 0; i < count; i++)
        other[i] = keys[i] & (((uint64_t)1 << position_bits) - 1);
    free(keys);
    return other;
}
