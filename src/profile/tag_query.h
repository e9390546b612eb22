// Tag queries: "unit", or "all(unit, none(unit.flying))".
#ifndef WY_TAG_QUERY_H
#define WY_TAG_QUERY_H

#include "base/names.h"

typedef enum TagOperator { TAG_ALL, TAG_ANY, TAG_NONE, TAG_NAME } TagOperator;

// A query is its nodes, each followed by its operands.
typedef struct TagNode {
    TagOperator op;
    wary_name name;
    uint32_t span; // nodes in this query, itself included
} TagNode;

// What is wrong with a query, or NULL.
const char *wy_tag_query_fault(const char *text);

// The nodes that a sound query needs.
uint32_t wy_tag_query_size(const char *text);

// False if memory ran out.
bool wy_tag_query_compile(const Allocator *allocator, Names *names, const char *text, TagNode *nodes);

// Whether it is `false`, which nothing matches.
static inline bool wy_tag_query_is_false(const TagNode *query) {
    return query->op == TAG_ANY && query->span == 1;
}

bool wy_tags_match(const Names *names, const TagNode *query, const wary_name *tags, uint32_t count);

#endif
