// Memory that is freed all at once.
#ifndef WY_FILE_ARENA_H
#define WY_FILE_ARENA_H

#include "base/alloc.h"

typedef struct Chunk Chunk;

typedef struct Arena {
    Allocator allocator;
    Chunk *chunks;
    unsigned char *next;
    size_t left;
    size_t total;
} Arena;

// Zeroed and aligned for a double; NULL when memory runs out.
void *wy_arena_allocate(Arena *arena, uint64_t bytes);
// A copy with a 0 byte after it.
void *wy_arena_copy(Arena *arena, const void *bytes, size_t length);
void wy_arena_release(Arena *arena);

#endif
