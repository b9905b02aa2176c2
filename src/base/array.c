#include "base/array.h"

#include <sys/mman.h>
#include <unistd.h>

/* Faulting in small pages costs more than filling them does. */
static void prefer_huge_pages(char *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    if (size >= (size_t)4 << 20) {
        size_t into_page = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
        madvise(memory - into_page, size + into_page, MADV_HUGEPAGE);
    }
#else
    (void)memory, (void)size;
#endif
}

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    size_t room = *capacity < 8 ? 16 : *capacity * 2;
    if (room < wanted)
        room = wanted;
    char *grown = reallocarray(items, room, item_size);
    if (!grown)
        return items;
    prefer_huge_pages(grown, room * item_size);
    *capacity = room;
    return grown;
}
