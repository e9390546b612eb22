#include "file/parse.h"

#include "file/parse_map.h"

#include <yaml.h>

enum { BYTES_PER_VALUE = 64 };

// A finished node, with the values and the depth of nesting that each alias of it adds to the document.
typedef struct MeasuredNode {
    Node node;
    uint32_t values;
    uint32_t height;
} MeasuredNode;

// A list or map that is still being read.
typedef struct OpenNode {
    Node node;
    const char *anchor;
    uint32_t first;         // of its items in `pending`
    uint32_t values_before; // Loader.values_parsed at its start
    uint32_t height;
    bool flow;
} OpenNode;

typedef struct Parser {
    Loader *loader;
    const Bytes *text;
    yaml_parser_t yaml;
    WY_ARRAY(Node) pending;
    WY_ARRAY(MeasuredNode) anchors;
    StringMap anchor_numbers;
    OpenNode open[WARY_FILE_MAX_NESTING + 1]; // the first stands for the stream, whose items are documents
    uint32_t depth;
    uint16_t source;
} Parser;

static Node node_at(const Parser *parser, yaml_mark_t mark, NodeKind kind) {
    return (Node){.line = (uint32_t)mark.line + 1,
                  .column = (uint32_t)mark.column + 1,
                  .source = parser->source,
                  .kind = (uint8_t)kind};
}

static const char *line_of(const Parser *parser, uint32_t line) {
    const char *at = (const char *)parser->text->items;
    while (--line > 0 && *(at += strcspn(at, "\r\n"))) {
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    }
    return at;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// What people commonly get wrong on a line, which libyaml's own words would not tell them.
static const char *line_hint(const char *line) {
    const char *text = line + strspn(line, " ");
    if (*text == '\t') {
        return "this line is indented with a tab, which YAML forbids; indent it with spaces";
    }
    if (starts_with(text, "//") || starts_with(text, "/*")) {
        return "a comment starts with #, and JSON has none";
    }
    if (starts_with(text, "```")) {
        return "this line is a Markdown fence; remove it";
    }
    for (; !strchr("#\r\n", *text); text++) {
        if (starts_with(text, "\xc2\xa0")) {
            return "this line has a no-break space, which YAML does not take for a space; use an ordinary one";
        }
    }
    return NULL;
}

static bool is_bare(const char *line) {
    return strchr("\r\n", line[strspn(line, " {[")]) != NULL;
}

// libyaml often notices a mistake only on the next line that has content, so that line and the one before are tried.
static const char *syntax_hint(const Parser *parser, const char *problem, Node *place) {
    enum { LOOK_BACK = 8 };
    if (strstr(problem, "escape") || strstr(problem, "hexdecimal")) {
        return "a backslash in double quotes starts an escape; write a path with / or in single quotes";
    }
    const char *hint = line_hint(line_of(parser, place->line));
    uint32_t earlier = place->line - 1;
    while (earlier > 1 && place->line - earlier < LOOK_BACK && is_bare(line_of(parser, earlier))) {
        earlier--;
    }
    const char *before = earlier > 0 ? line_of(parser, earlier) : "";
    if (!hint && *before != '\t' && (hint = line_hint(before)) != NULL) {
        place->line = earlier;
        place->column = 1;
    }
    return hint;
}

static bool refuse_syntax(Parser *parser) {
    const yaml_parser_t *yaml = &parser->yaml;
    if (yaml->error == YAML_MEMORY_ERROR) {
        return wy_report_no_memory(&parser->loader->report);
    }
    Node place = node_at(parser, yaml->problem_mark, NODE_TEXT);
    const char *problem = yaml->problem ? yaml->problem : "it cannot be read";
    const char *hint = syntax_hint(parser, problem, &place);
    if (hint) {
        return WY_REFUSE(parser->loader, &place, "%s", hint);
    }
    if (!yaml->context) {
        return WY_REFUSE(parser->loader, &place, "this is not YAML or JSON: %s", problem);
    }
    return WY_REFUSE(parser->loader, &place, "this is not YAML or JSON: %s, %s from line %u", problem, yaml->context,
                     (unsigned)yaml->context_mark.line + 1);
}

static bool count_values(Parser *parser, const Node *node, uint32_t values) {
    Loader *loader = parser->loader;
    loader->values_parsed += values;
    return loader->values_parsed <= WARY_FILE_MAX_VALUES ||
           WY_OVER_LIMIT(loader, node, "too many values: the limit is %d, counting each use of an alias in full",
                         WARY_FILE_MAX_VALUES);
}

static bool check_height(Parser *parser, const Node *node, uint32_t height) {
    return parser->depth + height <= WARY_FILE_MAX_NESTING ||
           WY_OVER_LIMIT(parser->loader, node, "lists and maps nest too deeply: the limit is %d",
                         WARY_FILE_MAX_NESTING);
}

static bool copy_text(Parser *parser, const Node *node, const yaml_char_t *text, size_t length, const char **copy) {
    char *bytes = text ? wy_loader_allocate(parser->loader, node, length + 1) : NULL;
    *copy = bytes ? memcpy(bytes, text, length) : NULL;
    return bytes || !text;
}

static bool copy_anchor(Parser *parser, const Node *node, const yaml_char_t *anchor, const char **copy) {
    return copy_text(parser, node, anchor, anchor ? strlen((const char *)anchor) : 0, copy);
}

// A section is a list or map at the top of the file, such as `actors`.
static bool check_section(Parser *parser, const OpenNode *section, const Node *next) {
    uint32_t entries = (parser->pending.count - section->first) / (section->node.kind == NODE_MAP ? 2 : 1);
    if (entries < WARY_FILE_MAX_ACTORS) {
        return true;
    }
    const Node *key = &parser->pending.items[section->first - (section->first > 0)];
    return WY_OVER_LIMIT(parser->loader, next, "too many entries in %s: the limit is %d", wy_excerpt(key).text,
                         WARY_FILE_MAX_ACTORS);
}

// Adds a finished node to the list or map around it.
static bool add_node(Parser *parser, const MeasuredNode *value, const char *anchor) {
    Loader *loader = parser->loader;
    OpenNode *outer = &parser->open[parser->depth];
    if (parser->depth == 2 && !check_section(parser, outer, &value->node)) {
        return false;
    }
    outer->height = value->height >= outer->height ? value->height + 1 : outer->height;
    if (!WY_RESERVE_MORE(loader->allocator, parser->pending, 1) ||
        (anchor &&
         (!WY_RESERVE_MORE(loader->allocator, parser->anchors, 1) ||
          !wy_string_map_set(loader->allocator, &parser->anchor_numbers, anchor, parser->anchors.count + 1)))) {
        return wy_report_no_memory(&loader->report);
    }
    if (anchor) {
        parser->anchors.items[parser->anchors.count++] = *value;
    }
    parser->pending.items[parser->pending.count++] = value->node;
    return true;
}

static bool check_tag(Parser *parser, const Node *node, const yaml_char_t *tag) {
    static const char *const PLAIN[] = {YAML_STR_TAG,  YAML_INT_TAG, YAML_FLOAT_TAG, YAML_BOOL_TAG,
                                        YAML_NULL_TAG, YAML_SEQ_TAG, YAML_MAP_TAG};
    for (uint32_t i = 0; tag && i < WY_COUNT(PLAIN); i++) {
        if (strcmp((const char *)tag, PLAIN[i]) == 0) {
            return true;
        }
    }
    return !tag || WY_REFUSE(parser->loader, node,
                             "the YAML tag '%.60s' means nothing here; put text that starts "
                             "with ! in quotes",
                             (const char *)tag);
}

static bool add_scalar(Parser *parser, const yaml_event_t *event) {
    const yaml_char_t *tag = event->data.scalar.tag;
    size_t length = event->data.scalar.length;
    MeasuredNode value = {node_at(parser, event->start_mark, NODE_TEXT), 1 + (uint32_t)(length / BYTES_PER_VALUE), 0};
    value.node.count = (uint32_t)length;
    value.node.quoted =
        tag ? strcmp((const char *)tag, YAML_STR_TAG) == 0 : event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    if (memchr(event->data.scalar.value, 0, length)) {
        return WY_REFUSE(parser->loader, &value.node, "text cannot hold the character U+0000");
    }
    const char *anchor;
    return check_tag(parser, &value.node, tag) && count_values(parser, &value.node, value.values) &&
           copy_text(parser, &value.node, event->data.scalar.value, length, &value.node.text) &&
           copy_anchor(parser, &value.node, event->data.scalar.anchor, &anchor) && add_node(parser, &value, anchor);
}

static bool add_alias(Parser *parser, const yaml_event_t *event) {
    const char *name = (const char *)event->data.alias.anchor;
    Node place = node_at(parser, event->start_mark, NODE_TEXT);
    uint32_t number = wy_string_map_get(&parser->anchor_numbers, name);
    if (number == 0) {
        return WY_REFUSE(parser->loader, &place, "the alias *%.60s has no anchor &%.60s that ends before it", name,
                         name);
    }
    MeasuredNode value = parser->anchors.items[number - 1];
    return count_values(parser, &place, value.values) && check_height(parser, &place, value.height) &&
           add_node(parser, &value, NULL);
}

static bool open_node(Parser *parser, Node node, const yaml_char_t *anchor, const yaml_char_t *tag, bool flow) {
    OpenNode open = {.node = node,
                     .first = parser->pending.count,
                     .values_before = parser->loader->values_parsed,
                     .height = 1,
                     .flow = flow};
    if (!check_tag(parser, &node, tag) || !check_height(parser, &node, 1) || !count_values(parser, &node, 1) ||
        !copy_anchor(parser, &node, anchor, &open.anchor)) {
        return false;
    }
    parser->open[++parser->depth] = open;
    return true;
}

static bool finish_list(Parser *parser, Node *list) {
    Node *items = wy_loader_allocate(parser->loader, list, (uint64_t)list->count * sizeof *items);
    list->items = items && list->count > 0 ? memcpy(items, list->items, list->count * sizeof *items) : items;
    return items != NULL;
}

static bool close_node(Parser *parser) {
    const OpenNode *open = &parser->open[parser->depth--];
    MeasuredNode value = {open->node, parser->loader->values_parsed - open->values_before, open->height};
    uint32_t count = parser->pending.count - open->first;
    bool is_map = open->node.kind == NODE_MAP;
    value.node.items = count > 0 ? parser->pending.items + open->first : NULL;
    value.node.count = is_map ? count / 2 : count;
    parser->pending.count = open->first;
    return (is_map ? wy_finish_map(parser->loader, &value.node, open->flow) : finish_list(parser, &value.node)) &&
           add_node(parser, &value, open->anchor);
}

static bool handle_event(Parser *parser, const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_scalar(parser, event);
    case YAML_ALIAS_EVENT:
        return add_alias(parser, event);
    case YAML_SEQUENCE_START_EVENT:
        return open_node(parser, node_at(parser, event->start_mark, NODE_LIST), event->data.sequence_start.anchor,
                         event->data.sequence_start.tag, false);
    case YAML_MAPPING_START_EVENT:
        return open_node(parser, node_at(parser, event->start_mark, NODE_MAP), event->data.mapping_start.anchor,
                         event->data.mapping_start.tag, event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close_node(parser);
    default:
        return true;
    }
}

static bool handle_events(Parser *parser) {
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser->yaml, &event)) {
            return refuse_syntax(parser);
        }
        bool taken = handle_event(parser, &event);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
        if (!taken) {
            return false;
        }
    }
    return true;
}

static const Node *only_document(Parser *parser) {
    const Node *found = NULL;
    for (uint32_t i = 0; i < parser->pending.count; i++) {
        const Node *document = &parser->pending.items[i];
        if (found && !wy_is_null(document)) {
            WY_REFUSE(parser->loader, document, "a second YAML document starts here, but a file holds one");
            return NULL;
        }
        found = wy_is_null(document) ? found : document;
    }
    if (!found) {
        WY_REFUSE(parser->loader, (&(Node){.line = 1, .column = 1, .source = parser->source}),
                  "the file is empty; it needs at least 'wary: 1'");
        return NULL;
    }
    Node *root = wy_loader_allocate(parser->loader, found, sizeof *root);
    return root ? memcpy(root, found, sizeof *root) : NULL;
}

const Node *wy_parse(Loader *loader, uint16_t source, const Bytes *text) {
    Parser parser = {.loader = loader, .text = text, .source = source};
    if (!yaml_parser_initialize(&parser.yaml)) {
        wy_report_no_memory(&loader->report);
        return NULL;
    }
    yaml_parser_set_encoding(&parser.yaml, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser.yaml, text->items, text->count);
    const Node *root = handle_events(&parser) ? only_document(&parser) : NULL;
    yaml_parser_delete(&parser.yaml);
    WY_RELEASE(loader->allocator, parser.pending);
    WY_RELEASE(loader->allocator, parser.anchors);
    wy_string_map_release(loader->allocator, &parser.anchor_numbers);
    return root;
}
