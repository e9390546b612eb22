#include "file/schema_values.h"

#include "file/number.h"

#include <math.h>
#include <string.h>

Group wy_schema_open(Schema *schema, Group *outer, const char *key, bool is_list, bool one_line) {
    wy_start_value(&schema->writer, outer, key);
    return wy_open_group(&schema->writer, is_list, one_line || outer->one_line);
}

void wy_schema_close(Schema *schema, const Group *group) {
    wy_close_group(&schema->writer, group);
}

void wy_schema_text(Schema *schema, Group *group, const char *key, const char *text) {
    wy_start_value(&schema->writer, group, key);
    wy_write_text(&schema->writer, text);
}

void wy_schema_json(Schema *schema, Group *group, const char *key, const char *json) {
    wy_start_value(&schema->writer, group, key);
    for (; *json; json++) {
        wy_put_bytes(&schema->writer.out, *json == '\'' ? "\"" : json, 1);
    }
}

static void put_number(Schema *schema, Group *group, const char *key, double number) {
    wy_schema_json(schema, group, key, wy_number_text(number).text);
}

DefinitionName wy_schema_definition_name(const Schema *schema, int32_t form, int32_t variant) {
    const Form *described = &schema->forms[form];
    DefinitionName name;
    TextBuffer buffer = WY_TEXT_BUFFER(name.text);
    if (variant >= 0) {
        wy_put_format(&buffer, "%s_", described->rows[described->variant_row].choices[variant]);
    }
    // A form's noun starts with "a" or "an", which is dropped.
    wy_put(&buffer, form < FORM_FILE ? wary_def_name(form) : described->noun + strcspn(described->noun, " ") + 1);
    for (char *space = name.text; (space = strchr(space, ' ')) != NULL;) {
        *space = '_';
    }
    return name;
}

void wy_schema_reference(Schema *schema, Group *group, const DefinitionName *name) {
    char pointer[sizeof *name + 16];
    TextBuffer buffer = WY_TEXT_BUFFER(pointer);
    wy_put_format(&buffer, "#/definitions/%s", name->text);
    wy_schema_text(schema, group, "$ref", pointer);
}

// `types` is one JSON type, or several with spaces between.
static void put_type(Schema *schema, Group *group, const char *types, bool nullable) {
    if (!nullable && !strchr(types, ' ')) {
        wy_schema_text(schema, group, "type", types);
        return;
    }
    Group list = wy_schema_open(schema, group, "type", true, true);
    for (; *types; types += strspn(types, " ")) {
        char type[16];
        TextBuffer buffer = WY_TEXT_BUFFER(type);
        wy_put_bytes(&buffer, types, strcspn(types, " "));
        wy_schema_text(schema, &list, NULL, type);
        types += buffer.length;
    }
    if (nullable) {
        wy_schema_text(schema, &list, NULL, "null");
    }
    wy_schema_close(schema, &list);
}

void wy_schema_words(Schema *schema, Group *group, const char *key, const char *const *words, bool nullable) {
    Group list = wy_schema_open(schema, group, key, true, true);
    for (; *words; words++) {
        wy_schema_text(schema, &list, NULL, *words);
    }
    if (nullable) {
        wy_schema_json(schema, &list, NULL, "null");
    }
    wy_schema_close(schema, &list);
}

static void put_bounds(Schema *schema, Group *group, const wary_field *row) {
    put_number(schema, group, row->flags & WARY_FIELD_ABOVE_MIN ? "exclusiveMinimum" : "minimum", row->min);
    // YAML's .inf is a number.
    if (!(row->flags & WARY_FIELD_UNLIMITED)) {
        put_number(schema, group, "maximum", row->max);
    }
}

static void put_numbers(Schema *schema, Group *group, const wary_field *row, bool nullable) {
    bool unlimited = row->flags & WARY_FIELD_UNLIMITED;
    const char *type = row->type == WARY_FIELD_INTEGER ? "integer" : unlimited ? "number string" : "number";
    put_type(schema, group, type, nullable);
    put_bounds(schema, group, row);
    if (unlimited) {
        wy_schema_text(schema, group, "pattern", "^(unlimited|forever)$");
        wy_schema_json(schema, group, "examples", "['unlimited', 'forever']");
    }
}

// A pair, a vector, or an offset, which may also be a height alone.
static void put_tuple(Schema *schema, Group *group, const wary_field *row, bool nullable) {
    bool offset = row->type == WARY_FIELD_OFFSET;
    put_type(schema, group, offset ? "number array" : "array", nullable);
    put_number(schema, group, "minItems", offset ? 3 : 2);
    put_number(schema, group, "maxItems", row->type == WARY_FIELD_PAIR ? 2 : 3);
    Group items = wy_schema_open(schema, group, "items", false, true);
    put_type(schema, &items, "number", false);
    put_bounds(schema, &items, row);
    wy_schema_close(schema, &items);
}

static void put_text(Schema *schema, Group *group, const wary_field *row, bool nullable) {
    if (row->choices && !(row->flags & WARY_FIELD_OPEN)) {
        wy_schema_words(schema, group, "enum", row->choices + (int32_t)row->min, nullable);
        return;
    }
    // A name may look like a number, as in `team: 1`.
    put_type(schema, group, row->choices ? "string" : "string number", nullable);
    put_number(schema, group, "minLength", 1);
    put_number(schema, group, "maxLength", WARY_MAX_NAME_BYTES);
    if (row->choices) {
        wy_schema_words(schema, group, "examples", row->choices, false);
    }
}

// A list of the words, or one alone.
static void put_choices(Schema *schema, Group *group, const wary_field *row, bool nullable) {
    Group either = wy_schema_open(schema, group, "anyOf", true, true);
    Group list = wy_schema_open(schema, &either, NULL, false, true);
    put_type(schema, &list, "array", false);
    Group items = wy_schema_open(schema, &list, "items", false, true);
    wy_schema_words(schema, &items, "enum", row->choices, false);
    wy_schema_close(schema, &items);
    wy_schema_close(schema, &list);
    Group alone = wy_schema_open(schema, &either, NULL, false, true);
    wy_schema_words(schema, &alone, "enum", row->choices, nullable);
    wy_schema_close(schema, &alone);
    wy_schema_close(schema, &either);
}

static void put_reasons(Schema *schema, Group *group, bool nullable) {
    const char *words[64] = {NULL};
    for (int32_t i = 0; i + 1 < (int32_t)WY_COUNT(words) && *wary_reason_name(i + 1) != '?'; i++) {
        words[i] = wary_reason_name(i + 1);
    }
    wy_schema_words(schema, group, "enum", words, nullable);
}

// Draft 7 ignores keywords beside a $ref, so each $ref is wrapped in allOf or anyOf.
static void put_references(Schema *schema, Group *group, int32_t first, int32_t last, bool nullable) {
    Group either = wy_schema_open(schema, group, first == last && !nullable ? "allOf" : "anyOf", true, true);
    for (int32_t form = first; form <= last; form++) {
        DefinitionName name = wy_schema_definition_name(schema, form, -1);
        Group reference = wy_schema_open(schema, &either, NULL, false, true);
        wy_schema_reference(schema, &reference, &name);
        wy_schema_close(schema, &reference);
    }
    if (nullable) {
        wy_schema_json(schema, &either, NULL, "{'type': 'null'}");
    }
    wy_schema_close(schema, &either);
}

void wy_schema_required_unless_extended(Schema *schema, Group *group, int32_t form) {
    const Form *described = &schema->forms[form];
    for (const wary_field *row = described->rows; described->is_asset && row < described->rows + described->row_count;
         row++) {
        if ((row->flags & WARY_FIELD_REQUIRED) && !(row->flags & WARY_FIELD_KEY)) {
            wy_schema_json(schema, group, "if", "{'required': ['extends']}");
            Group otherwise = wy_schema_open(schema, group, "else", false, true);
            wy_schema_words(schema, &otherwise, "required", (const char *const[]){row->name, NULL}, false);
            wy_schema_close(schema, &otherwise);
            return;
        }
    }
}

static void put_forms(Schema *schema, Group *group, const wary_field *row, bool nullable) {
    bool keyed = row->type == WARY_FIELD_DEF_MAP;
    bool expectations = row->type == FIELD_EXPECTATIONS;
    bool assets = keyed && (row->flags & FIELD_UNSTORED);
    put_type(schema, group, keyed ? "object" : "array", nullable);
    if (!expectations) {
        put_number(schema, group, keyed ? "maxProperties" : "maxItems", row->max);
    }
    Group each = wy_schema_open(schema, group, keyed ? "additionalProperties" : "items", false, true);
    put_references(schema, &each, row->child, row->child + schema->forms[row->child].rules.alternatives,
                   keyed && !assets);
    if (assets) {
        wy_schema_required_unless_extended(schema, &each, row->child);
    }
    wy_schema_close(schema, &each);
}

// The schema of a type that is the same for every row, apart from the bounds on a list's length.
typedef struct FixedSchema {
    int32_t type;
    const char *types;
    const char *key, *json;
} FixedSchema;

#define NAMES "{'type': ['string', 'number']}"
#define NUMBERS(least, most) "'items': {'type': 'number'}, 'minItems': " #least ", 'maxItems': " #most

static const FixedSchema FIXED_SCHEMAS[] = {
    {WARY_FIELD_FLAG, "boolean", NULL, NULL},
    {WARY_FIELD_TEXTS, "array string number", "items", NAMES},
    {FIELD_ACTORS, "array string number", "items", NAMES},
    {FIELD_FILE_PATHS, "array string", "items", "{'type': 'string'}"},
    {FIELD_LONG_TEXT, "string", NULL, NULL},
    {FIELD_SEED, "integer", "minimum", "0"},
    {FIELD_NUMBERS, "array number", "items", "{'type': 'number', 'minimum': 0}"},
    {WARY_FIELD_KEYS, "array", "items", "{'type': 'array', " NUMBERS(2, 2) "}"},
    {FIELD_POINTS, "array", "items", "{'type': 'array', " NUMBERS(2, 3) "}"},
    {WARY_FIELD_OFFSETS, "array number", "items", "{'type': ['number', 'array'], " NUMBERS(3, 3) "}"},
    {WARY_FIELD_ATTRIBUTES, "object", "additionalProperties", "{'type': ['number', 'null']}"},
    {FIELD_SCORES, "object", "additionalProperties", "{'type': 'number'}"},
    {FIELD_VALUE, "boolean number string array", "items", "{'type': 'number'}"},
};

static bool put_fixed(Schema *schema, Group *group, const wary_field *row, bool nullable) {
    for (const FixedSchema *fixed = FIXED_SCHEMAS; fixed < FIXED_SCHEMAS + WY_COUNT(FIXED_SCHEMAS); fixed++) {
        if (fixed->type != row->type) {
            continue;
        }
        put_type(schema, group, fixed->types, nullable);
        if (fixed->key) {
            wy_schema_json(schema, group, fixed->key, fixed->json);
        }
        if (row->count_offset && row->type != WARY_FIELD_ATTRIBUTES) {
            put_number(schema, group, "minItems", row->min);
            put_number(schema, group, "maxItems", row->max);
        }
        return true;
    }
    return false;
}

void wy_schema_values(Schema *schema, Group *group, const wary_field *row, bool nullable) {
    int32_t form = row->type == FIELD_PROFILE ? WARY_DEF_PROFILE : row->child;
    switch (row->type) {
    case WARY_FIELD_NUMBER:
    case WARY_FIELD_INTEGER:
        put_numbers(schema, group, row, nullable);
        break;
    case WARY_FIELD_PAIR:
    case WARY_FIELD_VECTOR:
    case WARY_FIELD_OFFSET:
        put_tuple(schema, group, row, nullable);
        break;
    case WARY_FIELD_CHOICES:
        put_choices(schema, group, row, nullable);
        break;
    case FIELD_REASON:
        put_reasons(schema, group, nullable);
        break;
    case WARY_FIELD_TAG_QUERY:
        wy_schema_json(schema, group, "anyOf", "[{'$ref': '#/definitions/tag_query'}, {'type': 'null'}]");
        break;
    case WARY_FIELD_DEF:
    case FIELD_PROFILE:
        put_references(schema, group, form, form, nullable);
        break;
    case WARY_FIELD_DEF_LIST:
    case WARY_FIELD_DEF_MAP:
    case FIELD_EXPECTATIONS:
        put_forms(schema, group, row, nullable);
        break;
    default:
        if (!put_fixed(schema, group, row, nullable)) {
            put_text(schema, group, row, nullable);
        }
    }
}

static void put_default_list(Schema *schema, Group *group, const wary_field *row) {
    Group list = wy_schema_open(schema, group, "default", true, true);
    if (row->type == WARY_FIELD_CHOICES) {
        for (uint32_t bits = (uint32_t)row->initial; bits; bits &= bits - 1) {
            wy_schema_text(schema, &list, NULL, row->choices[wy_lowest_bit(bits)]);
        }
    } else {
        put_number(schema, &list, NULL, row->initial);
        put_number(schema, &list, NULL, row->initial_second);
        if (row->type == WARY_FIELD_VECTOR) {
            put_number(schema, &list, NULL, 0);
        }
    }
    wy_schema_close(schema, &list);
}

void wy_schema_default(Schema *schema, Group *group, const wary_field *row) {
    int32_t type = row->type;
    if (row->flags & (WARY_FIELD_REQUIRED | WARY_FIELD_OPTIONAL | FIELD_UNSTORED)) {
        return;
    }
    if (type == WARY_FIELD_NUMBER && isinf(row->initial)) {
        wy_schema_text(schema, group, "default", "unlimited");
    } else if (type == WARY_FIELD_NUMBER || type == WARY_FIELD_INTEGER || type == WARY_FIELD_OFFSET ||
               type == FIELD_SEED) {
        put_number(schema, group, "default", row->initial);
    } else if (type == WARY_FIELD_FLAG) {
        wy_schema_json(schema, group, "default", row->initial != 0 ? "true" : "false");
    } else if (type == WARY_FIELD_CHOICE) {
        wy_schema_text(schema, group, "default", row->choices[(int32_t)row->initial]);
    } else if (type == WARY_FIELD_CHOICES || type == WARY_FIELD_PAIR || type == WARY_FIELD_VECTOR) {
        put_default_list(schema, group, row);
    }
}
