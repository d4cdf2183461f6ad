#include "common/base/intern.h"

/* Keys are small and many, so they share allocations. Blocks grow from the least size to the most. */
enum { LEAST_BLOCK = 256, MOST_BLOCK = 64 << 10 };

struct key_block {
    struct key_block *older;
    size_t used, size;
    char bytes[];
};

static uint64_t word_at(const char *bytes)
{
    uint64_t word;

    memcpy(&word, bytes, sizeof(word));
    return word;
}

/* Two chains of words, which the processor works on side by side. */
uint64_t slice_hash(struct slice key)
{
    const size_t word = sizeof(uint64_t);
    uint64_t even = key.length;
    uint64_t odd = 0;
    size_t at = 0;

    if (key.length < word) {
        for (; at < key.length; at++)
            odd = odd << 8 | (unsigned char)key.data[at];
        return hash_mix(hash_mix(even, 0), odd);
    }
    for (; at + 2 * word < key.length; at += 2 * word) {
        even = hash_mix(even, word_at(key.data + at));
        odd = hash_mix(odd, word_at(key.data + at + word));
    }
    if (at + word < key.length)
        even = hash_mix(even, word_at(key.data + at));
    return hash_mix(hash_mix(even, 0), hash_mix(odd, word_at(key.data + key.length - word)));
}

/* The bits of a slot that no key's number needs hold some of its hash, so that few keys are compared in vain.
 */
static uint32_t tag_of(const struct intern *set, uint64_t hash)
{
    return (uint32_t)(hash >> 32 & ~(set->slot_count - 1));
}

static int64_t number_in(const struct intern *set, uint32_t slot)
{
    return (int64_t)(slot & (set->slot_count - 1)) - 1;
}

static inline uint32_t *slot_for(const struct intern *set, struct slice key, uint64_t hash)
{
    size_t mask = set->slot_count - 1;
    uint32_t tag = tag_of(set, hash);

    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        uint32_t slot = set->slots[at];
        if (!slot || ((slot & ~mask) == tag && slice_equal(set->keys.items[number_in(set, slot)], key)))
            return &set->slots[at];
    }
}

static void grow(struct intern *set)
{
    free(set->slots);
    set->slot_count = set->slot_count ? set->slot_count * 2 : 64;
    set->slots = xcalloc(set->slot_count, sizeof(*set->slots));
    for (size_t i = 0; i < set->keys.count; i++) {
        uint64_t hash = slice_hash(set->keys.items[i]);
        *slot_for(set, set->keys.items[i], hash) = tag_of(set, hash) | ((uint32_t)i + 1);
    }
}

static const char *copy_key(struct intern *set, struct slice key)
{
    size_t room = (key.length + sizeof(uint64_t)) / sizeof(uint64_t) * sizeof(uint64_t);
    struct key_block *block = set->block;

    if (!block || block->size - block->used < room) {
        size_t size =
            (size_t)max64((int64_t)room, block ? min64(2 * (int64_t)block->size, MOST_BLOCK) : LEAST_BLOCK);
        block = xmalloc(sizeof(*block) + size);
        *block = (struct key_block){set->block, 0, size};
        set->block = block;
    }
    char *copy = block->bytes + block->used;
    block->used += room;
    if (key.length)
        memcpy(copy, key.data, key.length);
    copy[key.length] = '\0';
    return copy;
}

uint32_t intern_add(struct intern *set, struct slice key)
{
    uint64_t hash = slice_hash(key);

    if (2 * set->keys.count >= set->slot_count)
        grow(set);
    uint32_t *slot = slot_for(set, key, hash);
    if (!*slot) {
        ARRAY_PUSH(set->keys, (struct slice){copy_key(set, key), key.length});
        *slot = tag_of(set, hash) | (uint32_t)set->keys.count;
    }
    return (uint32_t)number_in(set, *slot);
}

int64_t intern_find(const struct intern *set, struct slice key)
{
    return set->slot_count ? number_in(set, *slot_for(set, key, slice_hash(key))) : -1;
}

const char *intern_get(const struct intern *set, uint32_t number)
{
    return set->keys.items[number].data;
}

void intern_free(struct intern *set)
{
    for (struct key_block *block = set->block, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    free(set->keys.items);
    free(set->slots);
    *set = (struct intern){0};
}
