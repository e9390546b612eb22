// A YAML or JSON document as a tree, with the place of every value.
#ifndef WY_FILE_NODE_H
#define WY_FILE_NODE_H

#include "base/compiler.h"

#include <string.h>

typedef enum NodeKind { NODE_TEXT, NODE_LIST, NODE_MAP } NodeKind;

// Nodes never change once made, so aliases and `extends` share them.
typedef struct Node Node;
struct Node {
    union {
        const char *text;
        const Node *items; // a map's keys and values alternate, and its keys are text
    };
    uint32_t count; // of a list's items or a map's pairs
    uint32_t line;
    uint32_t column;
    uint16_t source;
    uint8_t kind;
    bool quoted;
};

static inline const Node *wy_key_at(const Node *map, uint32_t index) {
    return &map->items[2 * index];
}

static inline const Node *wy_value_at(const Node *map, uint32_t index) {
    return &map->items[2 * index + 1];
}

// The key that goes with a map's value.
static inline const Node *wy_key_of(const Node *value) {
    return value - 1;
}

// The value of a key, or NULL, also if `map` is NULL or no map.
const Node *wy_member(const Node *map, const char *key);

// The same, but NULL for a null value too.
const Node *wy_given(const Node *map, const char *key);

bool wy_is_null(const Node *node);

// Whether the node is this word, in any case and without quotes.
bool wy_is_word(const Node *node, const char *word);

typedef struct Excerpt {
    char text[96];
} Excerpt;

// For messages: "'30m'", "a list of 4", "a map" or "empty".
Excerpt wy_excerpt(const Node *node);

// The deepest node that a path such as "senses.eyes.cones[1].fov" reaches without leaving for the source `avoided`.
const Node *wy_follow_path(const Node *node, const char *path, uint32_t avoided);

#endif
