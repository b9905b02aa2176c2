#include "load/share.h"

static inline size_t slot_of(vec3 p, size_t count)
{
    uint64_t bits[3];
    memcpy(bits, &p, sizeof bits);
    return slot_of_hash(hash_of_three(bits[0], bits[1], bits[2]), count);
}

/* A search that grows long is given up, which costs only a spare vertex. */
static inline uint32_t find_or_keep(vertex_sharer *sharer, size_t slot, vec3 p)
{
    enum { MOST_PROBES = 16 };
    vec3_array *kept = sharer->kept;
    index_array *slots = &sharer->slots;
    for (int probe = 0; probe < MOST_PROBES; probe++) {
        uint32_t known = slots->items[slot];
        if (known == NO_INDEX || known < sharer->first)
            break;
        if (vec3_equal(kept->items[known], p))
            return known;
        slot = slot + 1 < slots->count ? slot + 1 : 0;
    }
    kept->items[kept->count] = p;
    return slots->items[slot] = (uint32_t)kept->count++;
}

/* Slots and vertices are scattered in memory, so a batch asks for all of each before it looks. */
void share_vertices(vertex_sharer *sharer, const vec3 *vertices, size_t count, uint32_t *numbers)
{
    enum { BATCH = 128 };
    for (size_t first = 0; first < count; first += BATCH) {
        size_t size = count - first < BATCH ? count - first : BATCH, slots[BATCH];
        for (size_t i = 0; i < size; i++) {
            slots[i] = slot_of(vertices[first + i], sharer->slots.count);
            __builtin_prefetch(&sharer->slots.items[slots[i]]);
        }
        for (size_t i = 0; i < size; i++) {
            uint32_t known = sharer->slots.items[slots[i]];
            const vec3 *rival = &sharer->kept->items[known & -(uint32_t)(known != NO_INDEX)];
            __builtin_prefetch(&rival->x);
            __builtin_prefetch(&rival->z);
        }
        for (size_t i = 0; i < size; i++)
            numbers[first + i] = find_or_keep(sharer, slots[i], vertices[first + i]);
    }
}
