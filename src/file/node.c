#include "file/node.h"

#include "file/text.h"

#include <stdlib.h>

const Node *wy_member(const Node *map, const char *key) {
    for (uint32_t i = 0; map && map->kind == NODE_MAP && i < map->count; i++) {
        const char *text = wy_key_at(map, i)->text;
        if (*text == *key && strcmp(text, key) == 0) {
            return wy_value_at(map, i);
        }
    }
    return NULL;
}

const Node *wy_given(const Node *map, const char *key) {
    const Node *value = wy_member(map, key);
    return value && !wy_is_null(value) ? value : NULL;
}

bool wy_is_word(const Node *node, const char *word) {
    return node->kind == NODE_TEXT && !node->quoted && wy_same_word(node->text, word);
}

bool wy_is_null(const Node *node) {
    return wy_is_word(node, "") || wy_is_word(node, "~") || wy_is_word(node, "null");
}

Excerpt wy_excerpt(const Node *node) {
    Excerpt excerpt;
    TextBuffer buffer = WY_TEXT_BUFFER(excerpt.text);
    if (node->kind == NODE_LIST) {
        wy_put_format(&buffer, "a list of %u", (unsigned)node->count);
    } else if (node->kind == NODE_MAP) {
        wy_put(&buffer, "a map");
    } else if (!*node->text) {
        wy_put(&buffer, "empty");
    } else {
        char start[sizeof excerpt.text - sizeof "'...'"];
        TextBuffer cut = WY_TEXT_BUFFER(start);
        wy_put(&cut, node->text);
        wy_put_format(&buffer, "'%s%s'", start, wy_text_fits(&cut) ? "" : "...");
    }
    return excerpt;
}

// Names may hold dots themselves, so the longest key that starts the path wins.
static const Node *follow_key(const Node *map, const char **path) {
    const Node *found = NULL;
    size_t longest = 0;
    for (uint32_t i = 0; i < map->count; i++) {
        const char *key = wy_key_at(map, i)->text;
        size_t length = strlen(key);
        if (length > longest && strncmp(*path, key, length) == 0 && strchr(".[", (*path)[length])) {
            found = wy_value_at(map, i);
            longest = length;
        }
    }
    *path += longest;
    return found;
}

static const Node *follow_index(const Node *list, const char **path) {
    const char *digits = *path + (**path == '[');
    char *end;
    unsigned long index = strtoul(digits, &end, 10);
    *path = end + (*end == ']');
    return end > digits && index < list->count ? &list->items[index] : NULL;
}

const Node *wy_follow_path(const Node *node, const char *path, uint32_t avoided) {
    const Node *place = node;
    while (node && *path && node->kind != NODE_TEXT) {
        node = node->kind == NODE_MAP ? follow_key(node, &path) : follow_index(node, &path);
        place = node && node->source != avoided ? node : place;
        path += *path == '.';
    }
    return place;
}
