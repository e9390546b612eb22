// Whether any actor can match a tag query, found by trying every set of the tags that it names.
#include "check/checker.h"

// False if there are too many.
static bool add_tags(TagSet *set, const TagNode *query) {
    for (uint32_t n = 0; query && n < query->span; n++) {
        bool known = query[n].op != TAG_NAME;
        for (uint32_t i = 0; i < set->count; i++) {
            known |= set->tags[i] == query[n].name;
        }
        if (!known && set->count == MOST_TRIED_TAGS) {
            return false;
        }
        if (!known) {
            set->tags[set->count++] = query[n].name;
        }
    }
    return true;
}

static bool matches(const Checker *checker, const TagNode *query, const TagSet *set) {
    return !query || wy_tags_match(&checker->registry.names, query, set->tags, set->count);
}

bool wy_tags_can_match(const Checker *checker, const TagNode *first, const TagNode *second, TagSet *example) {
    TagSet named = {.count = 0};
    bool all_tried = add_tags(&named, first) && add_tags(&named, second);
    for (uint32_t bits = 0; bits < 1U << named.count; bits++) {
        TagSet tried = {.count = 0};
        for (uint32_t rest = bits; rest; rest &= rest - 1) {
            tried.tags[tried.count++] = named.tags[wy_lowest_bit(rest)];
        }
        if (matches(checker, first, &tried) && matches(checker, second, &tried)) {
            if (example) {
                *example = tried;
            }
            return true;
        }
    }
    return !all_tried;
}

static bool check_query(Checker *checker, int32_t code, const Where *where, const char *field, const TagNode *query) {
    TagSet named = {.count = 0};
    if (!add_tags(&named, query) || named.count == 0 || wy_tags_can_match(checker, query, NULL, NULL)) {
        return true;
    }
    wy_warn(checker, code, where, field, "contradicts itself, so no set of tags matches it");
    wy_remedy(checker, "do not both ask for a tag and rule out it or a tag above it");
    return false;
}

bool wy_check_tags(Checker *checker, int32_t code, const Where *where, const TagFilter *filter) {
    bool tags_work = check_query(checker, code, where, "tags", filter->tags);
    return check_query(checker, code, where, "items", filter->items) && tags_work;
}
