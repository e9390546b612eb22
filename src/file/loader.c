// What a loaded file may occupy. Real files meet the other limits long before this one.
#include "file/loader.h"

enum { MAX_MEMORY = 176 << 20 };

void *wy_loader_allocate(Loader *loader, const Node *node, uint64_t bytes) {
    Arena *arena = &loader->file->arena;
    if (arena->total + bytes > MAX_MEMORY) {
        WY_OVER_LIMIT(loader, node, "the file is too large: the limit is %d MiB of memory once it is loaded",
                      MAX_MEMORY >> 20);
        return NULL;
    }
    void *block = wy_arena_allocate(arena, bytes);
    if (!block) {
        wy_report_no_memory(&loader->report);
    }
    return block;
}

bool wy_count_values(Loader *loader, const Node *node, uint32_t count) {
    loader->values_read += count;
    return loader->values_read <= WARY_FILE_MAX_VALUES ||
           WY_OVER_LIMIT(loader, node, "too many values: the limit is %d, counting each use of an asset in full",
                         WARY_FILE_MAX_VALUES);
}
