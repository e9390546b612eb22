// Memory that is freed all at once, and a table from text to numbers.
#ifndef WY_ARENA_H
#define WY_ARENA_H

#include "base/alloc.h"

typedef struct Chunk Chunk;

typedef struct Arena {
    Allocator allocator;
    Chunk *chunks;
    unsigned char *next;
    size_t left;
    size_t total;
} Arena;

// Cleared and aligned for a double; NULL when memory runs out.
void *wy_arena_take(Arena *arena, uint64_t bytes);
// A copy with a 0 byte after it.
void *wy_arena_copy(Arena *arena, const void *bytes, size_t length);
void wy_arena_release(Arena *arena);

typedef struct LexiconSlot {
    const char *word;
    uint32_t value;
    uint32_t hash;
} LexiconSlot;

// It borrows its words.
typedef struct Lexicon {
    LexiconSlot *slots;
    uint32_t count;
    uint32_t capacity;
} Lexicon;

// The word's value, or 0.
uint32_t wy_lexicon_get(const Lexicon *lexicon, const char *word);
bool wy_lexicon_set(const Allocator *allocator, Lexicon *lexicon, const char *word, uint32_t value);
void wy_lexicon_release(const Allocator *allocator, Lexicon *lexicon);

#endif
