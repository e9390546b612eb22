// The "did you mean" part of an error message.
#ifndef WY_FILE_SUGGESTION_H
#define WY_FILE_SUGGESTION_H

#include "base/compiler.h"

// Gathers what could have been written in place of a word that is not known.
typedef struct Suggestion {
    const char *word;
    char best[256];
    uint32_t best_distance;
    uint32_t count;
    char all[640];
} Suggestion;

void wy_suggestion_start(Suggestion *suggestion, const char *word);
void wy_suggestion_offer(Suggestion *suggestion, const char *option);
void wy_suggestion_offer_all(Suggestion *suggestion, const char *const *options);

typedef struct SuggestionText {
    char text[1024];
} SuggestionText;

// Such as "; did you mean 'range'? Allowed: range, fov", where `heading` is "Allowed".
SuggestionText wy_suggestion_text(const Suggestion *suggestion, const char *heading);

#endif
