#include "file/string_map.h"

#include "base/maths.h"

#include <string.h>

enum { FIRST_SLOTS = 16 };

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
