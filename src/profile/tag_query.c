#include "profile/tag_query.h"

#include <string.h>

// Without `nodes` it only checks and counts.
typedef struct Parser {
    const char *next;
    const char *fault;
    uint32_t count;
    TagNode *nodes;
    const Allocator *allocator;
    Names *names;
} Parser;

static bool fail(Parser *parser, const char *fault) {
    parser->fault = fault;
    return false;
}

// Moves past `mark` if it comes next.
static bool take(Parser *parser, char mark) {
    parser->next += strspn(parser->next, " ");
    bool found = *parser->next == mark;
    parser->next += found && mark != 0;
    return found;
}

static TagOperator operator_named(const char *word, size_t length) {
    static const char *const WORDS[] = {"all", "any", "none"};
    for (uint32_t i = 0; i < WY_COUNT(WORDS); i++) {
        if (strlen(WORDS[i]) == length && memcmp(WORDS[i], word, length) == 0) {
            return (TagOperator)i;
        }
    }
    return TAG_NAME;
}

static bool parse_query(Parser *parser, int depth);

static bool parse_operands(Parser *parser, int depth) {
    if (depth >= WARY_MAX_QUERY_DEPTH) {
        return fail(parser, "nests more than 16 deep");
    }
    if (take(parser, ')')) {
        return true;
    }
    do {
        if (!parse_query(parser, depth + 1)) {
            return false;
        }
    } while (take(parser, ','));
    return take(parser, ')') || fail(parser, "lacks a closing bracket");
}

static bool parse_query(Parser *parser, int depth) {
    const char *word = parser->next + strspn(parser->next, " ");
    size_t length = strcspn(word, "(),");
    parser->next = word + length;
    while (length > 0 && word[length - 1] == ' ') {
        length--;
    }
    if (length == 0 || length > WARY_MAX_NAME_BYTES) {
        return fail(parser, length ? "has a tag longer than 255 bytes" : "lacks a tag");
    }
    uint32_t index = parser->count++;
    TagNode node = {.op = TAG_NAME};
    if (take(parser, '(')) {
        node.op = operator_named(word, length);
        if (node.op == TAG_NAME) {
            return fail(parser, "has a bracket after something other than all, any or none");
        }
        if (!parse_operands(parser, depth)) {
            return false;
        }
    } else if (parser->nodes) {
        node.name = wy_names_add(parser->allocator, parser->names, word, length);
        if (!node.name) {
            return false;
        }
    }
    if (parser->nodes) {
        node.span = parser->count - index;
        parser->nodes[index] = node;
    }
    return true;
}

const char *wy_tag_query_fault(const char *text) {
    Parser parser = {.next = text};
    if (parse_query(&parser, 0) && !take(&parser, 0)) {
        return "has more than one query; put them in all() or any()";
    }
    return parser.fault;
}

uint32_t wy_tag_query_size(const char *text) {
    Parser parser = {.next = text};
    parse_query(&parser, 0);
    return parser.count;
}

bool wy_tag_query_compile(const Allocator *allocator, Names *names, const char *text, TagNode *nodes) {
    Parser parser = {.next = text, .nodes = nodes, .allocator = allocator, .names = names};
    return parse_query(&parser, 0);
}

bool wy_tags_match(const Names *names, const TagNode *query, const wary_name *tags, uint32_t count) {
    if (query->op == TAG_NAME) {
        for (uint32_t i = 0; i < count; i++) {
            if (wy_name_is_under(names, tags[i], query->name)) {
                return true;
            }
        }
        return false;
    }
    for (const TagNode *operand = query + 1; operand < query + query->span; operand += operand->span) {
        bool matches = wy_tags_match(names, operand, tags, count);
        if (matches != (query->op == TAG_ALL)) {
            return query->op == TAG_ANY;
        }
    }
    return query->op != TAG_ANY;
}
