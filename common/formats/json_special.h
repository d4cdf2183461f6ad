/* Searches through JSON text, many bytes at a time. A zero padding of 16 bytes must end the text. */
#pragma once

#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* The next quote, backslash or control character, on any machine. */
static inline const char *json_next_special_portably(const char *at)
{
    const uint64_t ones = 0x0101010101010101ULL;

    for (;; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, at, sizeof(word));
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        word = __builtin_bswap64(word);
#endif
        uint64_t borrowed =
            ((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones) | (word - ones * ' ');
        uint64_t found = borrowed & ~word & ones * 0x80;
        if (found)
            return at + __builtin_ctzll(found) / 8;
    }
}

static inline const char *json_next_special(const char *at)
{
#ifdef __SSE2__
    for (;; at += sizeof(__m128i)) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)at);
        __m128i marks = _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('"')),
                                     _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')));
        __m128i controls = _mm_cmpeq_epi8(bytes, _mm_min_epu8(bytes, _mm_set1_epi8(' ' - 1)));
        unsigned found = (unsigned)_mm_movemask_epi8(_mm_or_si128(marks, controls));
        if (found)
            return at + __builtin_ctz(found);
    }
#else
    return json_next_special_portably(at);
#endif
}

/* How many bytes two texts share at their start, or any number from `limit` on. */
static inline size_t json_shared_length(const char *one, const char *other, size_t limit)
{
    size_t at = 0;

#ifdef __SSE2__
    for (; at < limit; at += sizeof(__m128i)) {
        __m128i equal = _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)(one + at)),
                                       _mm_loadu_si128((const __m128i *)(other + at)));
        unsigned different = (unsigned)_mm_movemask_epi8(equal) ^ 0xffff;
        if (different)
            return at + (size_t)__builtin_ctz(different);
    }
#else
    while (at < limit && memcmp(one + at, other + at, sizeof(uint64_t)) == 0)
        at += sizeof(uint64_t);
    while (at < limit && one[at] == other[at])
        at++;
#endif
    return at;
}
