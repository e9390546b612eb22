// A hash table from strings to numbers.
#ifndef WY_FILE_STRING_MAP_H
#define WY_FILE_STRING_MAP_H

#include "base/alloc.h"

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
