#include "file/suggestion.h"

#include "file/text.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_COMPARED = 40, FAR_APART = 1000, MAX_COMPARED = 20000 };

static uint32_t lesser(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

// The insertions, deletions, replacements and swaps that turn one word into the other.
static uint32_t edit_distance(const char *a, const char *b) {
    size_t rows = strlen(a);
    size_t columns = strlen(b);
    if (rows > LONGEST_COMPARED || columns > LONGEST_COMPARED) {
        return FAR_APART;
    }
    uint32_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (uint32_t)(i + j);
                continue;
            }
            uint32_t best = lesser(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = lesser(best, cost[i - 1][j - 1] + (wy_lower_case(a[i - 1]) != wy_lower_case(b[j - 1])));
            bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            cost[i][j] = swapped ? lesser(best, cost[i - 2][j - 2] + 1) : best;
        }
    }
    return cost[rows][columns];
}

void wy_suggestion_start(Suggestion *suggestion, const char *word) {
    size_t length = strlen(word);
    *suggestion = (Suggestion){.word = word, .best_distance = length < 5 ? 2 : length < 9 ? 3 : 4};
}

static bool is_listed(const char *list, const char *option) {
    size_t length = strlen(option);
    for (const char *at = strstr(list, option); at && length > 0; at = strstr(at + 1, option)) {
        if ((at == list || at[-1] == ' ') && (at[length] == ',' || !at[length])) {
            return true;
        }
    }
    return false;
}

void wy_suggestion_offer(Suggestion *suggestion, const char *option) {
    if (suggestion->count >= MAX_COMPARED || is_listed(suggestion->all, option)) {
        return;
    }
    uint32_t distance = edit_distance(suggestion->word, option);
    if (distance < suggestion->best_distance) {
        suggestion->best_distance = distance;
        snprintf(suggestion->best, sizeof suggestion->best, "%s", option);
    }
    size_t used = strlen(suggestion->all);
    size_t room = sizeof suggestion->all - used;
    if (!strstr(suggestion->all, "...")) {
        const char *shown = strlen(option) + sizeof ", , ..." < room ? option : "...";
        snprintf(suggestion->all + used, room, "%s%s", used ? ", " : "", shown);
    }
    suggestion->count++;
}

void wy_suggestion_offer_all(Suggestion *suggestion, const char *const *options) {
    for (; options && *options; options++) {
        wy_suggestion_offer(suggestion, *options);
    }
}

SuggestionText wy_suggestion_text(const Suggestion *suggestion, const char *heading) {
    SuggestionText advice;
    TextBuffer buffer = WY_TEXT_BUFFER(advice.text);
    if (*suggestion->best) {
        wy_put_format(&buffer, "; did you mean '%s'?", suggestion->best);
    }
    if (suggestion->count > 0) {
        wy_put_format(&buffer, "%s %s: %s", *suggestion->best ? "" : ".", heading, suggestion->all);
    }
    return advice;
}
