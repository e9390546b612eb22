#include "file/read_tag_query.h"

#include "file/read_scalar.h"
#include "file/text.h"

static const char *const OPERATORS[] = {"all", "any", "none", NULL};

typedef struct Query {
    Loader *loader;
    const char *key;
    TextBuffer buffer;
} Query;

static bool put_query(Query *query, const Node *node);

static bool put_operator(Query *query, const Node *key, const Node *operands) {
    if (wy_choice_of(&(wary_field){.choices = OPERATORS}, key) < 0 || *key->text < 'a') {
        Suggestion suggestion;
        wy_suggestion_start(&suggestion, key->text);
        wy_suggestion_offer_all(&suggestion, OPERATORS);
        return WY_REFUSE(query->loader, key, "unknown key %s in a tag query%s", wy_excerpt(key).text,
                         wy_suggestion_text(&suggestion, "Allowed").text);
    }
    // A null is an inherited operator that was removed, and so asks for nothing.
    bool removed = wy_is_null(operands);
    wy_put_format(&query->buffer, "%s(", removed ? "all" : key->text);
    uint32_t count = removed ? 0 : operands->kind == NODE_LIST ? operands->count : 1;
    for (uint32_t i = 0; i < count; i++) {
        wy_put(&query->buffer, i ? ", " : "");
        if (!put_query(query, operands->kind == NODE_LIST ? &operands->items[i] : operands)) {
            return false;
        }
    }
    wy_put(&query->buffer, ")");
    return true;
}

// A map with several operators must pass them all.
static bool put_operators(Query *query, const Node *map) {
    wy_put(&query->buffer, map->count == 1 ? "" : "all(");
    for (uint32_t i = 0; i < map->count; i++) {
        wy_put(&query->buffer, i ? ", " : "");
        if (!put_operator(query, wy_key_at(map, i), wy_value_at(map, i))) {
            return false;
        }
    }
    wy_put(&query->buffer, map->count == 1 ? "" : ")");
    return true;
}

static bool put_query(Query *query, const Node *node) {
    Loader *loader = query->loader;
    if (!wy_count_values(loader, node, 1)) {
        return false;
    }
    if (node->kind == NODE_MAP) {
        return put_operators(query, node);
    }
    if (node->kind == NODE_LIST && node->count == 1) {
        return put_query(query, node->items);
    }
    if (node->kind == NODE_LIST) {
        return WY_REFUSE(loader, node, "%s is %s, which could mean {any: [...]} or {all: [...]}; write one of those",
                         query->key, wy_excerpt(node).text);
    }
    const char *tag;
    if (!wy_read_name(loader, query->key, node, &tag)) {
        return false;
    }
    if (strpbrk(tag, "(),")) {
        return WY_REFUSE(loader, node,
                         "%s is %s, but a tag has no commas or brackets; write {any: [...]} or "
                         "{all: [...]}",
                         query->key, wy_excerpt(node).text);
    }
    wy_put(&query->buffer, wy_is_word(node, "true") ? "all()" : wy_is_word(node, "false") ? "any()" : tag);
    return true;
}

bool wy_read_tag_query(Loader *loader, const wary_field *row, const Node *node, const char **text) {
    Query query = {loader, row->name, wy_text_buffer(NULL, 0)};
    if (!put_query(&query, node)) {
        return false;
    }
    size_t size = query.buffer.length + 1;
    char *bytes = wy_loader_allocate(loader, node, size);
    query.buffer = wy_text_buffer(bytes, bytes ? size : 0);
    *text = bytes;
    return bytes && put_query(&query, node);
}
