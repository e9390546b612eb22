#include "file/arena.h"

#include "base/maths.h"

#include <string.h>

enum { ALIGNMENT = 8, SMALLEST_CHUNK = 8192, LARGEST_CHUNK = 1 << 20, FIRST_SLOTS = 16 };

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

void *wy_arena_take(Arena *arena, uint64_t bytes) {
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
    void *copy = wy_arena_take(arena, (uint64_t)length + 1);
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

static uint32_t hash_of(const char *word) {
    return (uint32_t)wy_hash_bytes(0, word, strlen(word));
}

// The slot that holds the word, or the empty one where it belongs.
static LexiconSlot *slot_of(const Lexicon *lexicon, const char *word, uint32_t hash) {
    for (uint32_t i = hash;; i++) {
        LexiconSlot *slot = &lexicon->slots[i & (lexicon->capacity - 1)];
        if (!slot->word || (slot->hash == hash && strcmp(slot->word, word) == 0)) {
            return slot;
        }
    }
}

uint32_t wy_lexicon_get(const Lexicon *lexicon, const char *word) {
    return lexicon->count > 0 ? slot_of(lexicon, word, hash_of(word))->value : 0;
}

static bool grow(const Allocator *allocator, Lexicon *lexicon) {
    Lexicon grown = {NULL, lexicon->count, lexicon->capacity ? lexicon->capacity * 2 : FIRST_SLOTS};
    grown.slots = wy_allocate_zeroed(allocator, (uint64_t)grown.capacity * sizeof *grown.slots);
    if (!grown.slots) {
        return false;
    }
    for (uint32_t i = 0; i < lexicon->capacity; i++) {
        LexiconSlot slot = lexicon->slots[i];
        if (slot.word) {
            *slot_of(&grown, slot.word, slot.hash) = slot;
        }
    }
    wy_free(allocator, lexicon->slots);
    *lexicon = grown;
    return true;
}

bool wy_lexicon_set(const Allocator *allocator, Lexicon *lexicon, const char *word, uint32_t value) {
    if (lexicon->count >= lexicon->capacity / 4 * 3 && !grow(allocator, lexicon)) {
        return false;
    }
    uint32_t hash = hash_of(word);
    LexiconSlot *slot = slot_of(lexicon, word, hash);
    lexicon->count += !slot->word;
    *slot = (LexiconSlot){word, value, hash};
    return true;
}

void wy_lexicon_release(const Allocator *allocator, Lexicon *lexicon) {
    wy_free(allocator, lexicon->slots);
    *lexicon = (Lexicon){0};
}
