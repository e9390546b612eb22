#include "file/arena.h"

#include <string.h>

enum { ALIGNMENT = 8, SMALLEST_CHUNK = 8192, LARGEST_CHUNK = 1 << 20 };

struct Chunk {
    Chunk *older;
    double bytes[];
};

static void *add_chunk(Arena *arena, uint64_t bytes) {
    Chunk *chunk = wy_allocate_zeroed(&arena->allocator, sizeof(Chunk) + bytes);
    if (!chunk) {
        return NULL;
    }
    chunk->older = arena->chunks;
    arena->chunks = chunk;
    arena->total += (size_t)bytes;
    return chunk->bytes;
}

void *wy_arena_allocate(Arena *arena, uint64_t bytes) {
    bytes = bytes == 0 ? ALIGNMENT : (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > arena->left) {
        size_t room = arena->total < LARGEST_CHUNK ? arena->total + SMALLEST_CHUNK : LARGEST_CHUNK;
        if (bytes > room / 8) {
            return add_chunk(arena, bytes);
        }
        unsigned char *fresh = add_chunk(arena, room);
        if (!fresh) {
            return NULL;
        }
        arena->next = fresh;
        arena->left = room;
    }
    void *block = arena->next;
    arena->next += bytes;
    arena->left -= (size_t)bytes;
    return block;
}

void *wy_arena_copy(Arena *arena, const void *bytes, size_t length) {
    void *copy = wy_arena_allocate(arena, (uint64_t)length + 1);
    return copy && length > 0 ? memcpy(copy, bytes, length) : copy;
}

void wy_arena_release(Arena *arena) {
    while (arena->chunks) {
        Chunk *older = arena->chunks->older;
        wy_free(&arena->allocator, arena->chunks);
        arena->chunks = older;
    }
    *arena = (Arena){.allocator = arena->allocator};
}
