// The words for enum values. Each list ends with NULL.
#ifndef WY_WORDS_H
#define WY_WORDS_H

#include "base/compiler.h"

extern const char *const wy_stage_words[];
extern const char *const wy_relation_words[]; // by bit

// The word at `index`, or "?".
const char *wy_word_at(const char *const *words, int32_t index);

// The index of `word`, or -1.
int32_t wy_word_index(const char *const *words, const char *word);

#endif
