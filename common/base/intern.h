/* A set of byte strings that numbers them 0, 1, 2... in order of first appearance. Zero-initialise it. */
#pragma once

#include "common/base/text.h"

struct intern {
    ARRAY(struct slice) keys;
    uint32_t *slots; /* part of the hash above the key's number + 1, or 0 for a free slot */
    size_t slot_count;
    struct key_block *block; /* the newest of those that hold the keys' bytes */
};

/* The number of `key`, which is copied if new. It is new exactly when the result equals the former count. */
uint32_t intern_add(struct intern *set, struct slice key);
/* The number of `key`, or -1. */
int64_t intern_find(const struct intern *set, struct slice key);
/* Borrows a key, NUL-terminated and aligned to 8 bytes. The address holds until the set is freed. */
const char *intern_get(const struct intern *set, uint32_t number);
void intern_free(struct intern *set);
#define AUTO_INTERN AUTO(intern_free) struct intern

/* Takes one more word into a hash. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15ULL;
    return hash ^ hash >> 29;
}

uint64_t slice_hash(struct slice key);

/* The bytes of an object as a key. The object must have no padding. */
#define KEY_OF(object) ((struct slice){(const char *)&(object), sizeof(object)})
