#include "base/words.h"

#include "wary/base.h"

#include <string.h>

const char *const wy_stage_words[] = {"unaware", "suspicious", "alerted", "aware", NULL};
const char *const wy_relation_words[] = {"hostile", "neutral", "friendly", NULL};

const char *wy_word_at(const char *const *words, int32_t index) {
    for (int32_t i = 0; words[i]; i++) {
        if (i == index) {
            return words[i];
        }
    }
    return "?";
}

int32_t wy_word_index(const char *const *words, const char *word) {
    for (int32_t i = 0; words && words[i]; i++) {
        if (strcmp(words[i], word) == 0) {
            return i;
        }
    }
    return -1;
}

#define QUOTE(number) #number
#define VERSION_TEXT(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *wary_version(void) {
    return VERSION_TEXT(WARY_VERSION_MAJOR, WARY_VERSION_MINOR, WARY_VERSION_PATCH);
}

const char *wary_status_name(wary_status status) {
    static const char *const WORDS[] = {"ok",    "invalid", "stale_id", "not_found", "out_of_memory",
                                        "limit", "busy",    "bad_data", NULL};
    return wy_word_at(WORDS, status);
}

const char *wary_stage_name(int32_t stage) {
    return wy_word_at(wy_stage_words, stage);
}

const char *wary_relation_name(int32_t relation) {
    bool one_bit = relation > 0 && (relation & (relation - 1)) == 0;
    return one_bit ? wy_word_at(wy_relation_words, (int32_t)wy_lowest_bit((uint32_t)relation)) : "?";
}

const char *wary_reason_name(int32_t reason) {
    static const char *const WORDS[] = {
        "none",        "range",    "angle",      "dark",    "occluded",   "ended",   "removed", "relation", "hidden",
        "disabled",    "tags",     "untracked",  "forget",  "full",       "profile", "faded",   "weak",     "din",
        "loud",        "nothing",  "untampered", "noticed", "waiting",    "self",    "found",   "cleared",  "timeout",
        "unreachable", "relieved", "diverted",   "stopped", "unanswered", NULL};
    return wy_word_at(WORDS, reason);
}
