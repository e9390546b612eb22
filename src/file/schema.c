#include "file/schema.h"

#include "file/load.h"
#include "file/report.h"
#include "file/schema_values.h"
#include "file/text.h"
#include "file/writer.h"

// The rows of one map: a form's own, or with a `prefix` such as "switch." those nested in it.
typedef struct Scope {
    const Form *form;
    int32_t variant; // -1: whichever it inherits
    const char *prefix;
    size_t prefix_length;
} Scope;

enum { MAX_ALTERNATIVES = 4 };

// One key of a map, with each row that can read it. A row with a dot after the key stands for the nested map.
typedef struct Property {
    char key[64];
    const wary_field *rows[MAX_ALTERNATIVES];
    uint32_t count;
    bool varies; // its help or default depends on a variant that is not known
} Property;

static void put_map(Schema *schema, Group *group, const Scope *scope);

// What follows the prefix in the row's name, or NULL if the row is not in this map.
static const char *name_in(const Scope *scope, const wary_field *row) {
    bool inside = !(row->flags & WARY_FIELD_KEY) && wy_row_applies(row, scope->variant) &&
                  strncmp(row->name, scope->prefix, scope->prefix_length) == 0;
    return inside ? row->name + scope->prefix_length : NULL;
}

static bool nests(const Scope *scope, const wary_field *row) {
    return strchr(row->name + scope->prefix_length, '.') != NULL;
}

static void add_alternative(const Scope *scope, Property *property, const wary_field *row) {
    for (uint32_t i = 0; i < property->count; i++) {
        const wary_field *other = property->rows[i];
        if (nests(scope, row) ? nests(scope, other) : !nests(scope, other) && other->type == row->type) {
            property->varies |= !nests(scope, row);
            return;
        }
    }
    if (property->count < MAX_ALTERNATIVES) {
        property->rows[property->count++] = row;
    }
}

// False unless `first` is the first row of its key.
static bool gather_property(const Scope *scope, const wary_field *first, Property *property) {
    const char *name = name_in(scope, first);
    *property = (Property){.count = 0};
    if (!name) {
        return false;
    }
    size_t length = strcspn(name, ".");
    TextBuffer key = WY_TEXT_BUFFER(property->key);
    wy_put_bytes(&key, name, length);
    for (const wary_field *row = scope->form->rows; row < scope->form->rows + scope->form->row_count; row++) {
        const char *other = name_in(scope, row);
        if (other && strcspn(other, ".") == length && strncmp(other, name, length) == 0) {
            add_alternative(scope, property, row);
        }
    }
    return property->rows[0] == first;
}

static void put_alternative(Schema *schema, Group *group, const Scope *scope, const wary_field *row, bool nullable) {
    if (!nests(scope, row)) {
        wy_schema_values(schema, group, row, nullable);
        return;
    }
    size_t length = scope->prefix_length + strcspn(row->name + scope->prefix_length, ".") + 1;
    wy_schema_json(schema, group, "type", "['object', 'null']");
    put_map(schema, group, &(Scope){scope->form, scope->variant, row->name, length});
}

// Editors show only the description, so the unit is in it as well as in a keyword for forms.
static void put_help(Schema *schema, Group *group, const Scope *scope, const Property *property) {
    const wary_field *first = property->rows[0];
    char help[1024];
    TextBuffer buffer = WY_TEXT_BUFFER(help);
    for (uint32_t i = 0; i < property->count && !(property->varies && *first->unit); i++) {
        if (!nests(scope, property->rows[i])) {
            wy_put(&buffer, buffer.length ? " " : "");
            wy_put(&buffer, property->rows[i]->help);
        }
    }
    if (buffer.length == 0) {
        wy_put(&buffer, property->varies ? "Its meaning and default depend on the type." : "A map of fields.");
    }
    bool has_unit = *first->unit && !nests(scope, first);
    if (has_unit) {
        wy_put_format(&buffer, " (%s)", first->unit);
    }
    wy_schema_text(schema, group, "description", help);
    if (has_unit) {
        wy_schema_text(schema, group, "x-unit", first->unit);
    }
}

static void put_property(Schema *schema, Group *properties, const Scope *scope, const Property *property) {
    const wary_field *first = property->rows[0];
    // A null asks for the default, or removes what was inherited.
    bool nullable = !(first->flags & WARY_FIELD_REQUIRED);
    Group group = wy_schema_open(schema, properties, property->key, false, false);
    put_help(schema, &group, scope, property);
    if (!property->varies && !nests(scope, first)) {
        wy_schema_default(schema, &group, first);
    }
    if (property->count == 1) {
        put_alternative(schema, &group, scope, first, nullable);
    } else {
        Group either = wy_schema_open(schema, &group, "anyOf", true, false);
        for (uint32_t i = 0; i < property->count; i++) {
            Group alternative = wy_schema_open(schema, &either, NULL, false, !nests(scope, property->rows[i]));
            put_alternative(schema, &alternative, scope, property->rows[i], nullable && i == 0);
            wy_schema_close(schema, &alternative);
        }
        wy_schema_close(schema, &either);
    }
    wy_schema_close(schema, &group);
}

static void put_asset_names(Schema *schema, Group *group, int32_t kind) {
    Group names = wy_schema_open(schema, group, "examples", true, true);
    const wary_asset *asset;
    for (uint32_t f = 0; f < WY_COUNT(schema->files); f++) {
        for (uint32_t i = 0; (asset = wary_file_asset_at(schema->files[f], i)) != NULL; i++) {
            if (asset->kind == kind && (f == 0 || !wary_file_asset_find(schema->files[0], kind, asset->name))) {
                wy_schema_text(schema, &names, NULL, asset->name);
            }
        }
    }
    wy_schema_close(schema, &names);
}

static void put_asset_keys(Schema *schema, Group *properties, int32_t kind) {
    Group extends = wy_schema_open(schema, properties, "extends", false, false);
    wy_schema_text(schema, &extends, "description",
                   "The asset or preset to start from. Maps merge, lists replace, and null removes.");
    wy_schema_json(schema, &extends, "type", "['string', 'null']");
    put_asset_names(schema, &extends, kind);
    wy_schema_close(schema, &extends);
    wy_schema_json(schema, properties, "description", "{'description': 'What it is for.', 'type': ['string', 'null']}");
}

static void put_required(Schema *schema, Group *group, const Scope *scope) {
    Group required = wy_schema_open(schema, group, "required", true, true);
    for (const wary_field *row = scope->form->rows; row < scope->form->rows + scope->form->row_count; row++) {
        if (name_in(scope, row) && (row->flags & WARY_FIELD_REQUIRED)) {
            wy_schema_text(schema, &required, NULL, name_in(scope, row));
        }
    }
    wy_schema_close(schema, &required);
}

static void put_map(Schema *schema, Group *group, const Scope *scope) {
    Group properties = wy_schema_open(schema, group, "properties", false, false);
    for (uint32_t i = 0; i < scope->form->row_count; i++) {
        Property property;
        if (gather_property(scope, &scope->form->rows[i], &property)) {
            put_property(schema, &properties, scope, &property);
        }
    }
    if (scope->form->is_asset && scope->prefix_length == 0) {
        put_asset_keys(schema, &properties, scope->form->def_kind);
    }
    wy_schema_close(schema, &properties);
    // An asset may inherit what it requires.
    if (!scope->form->is_asset) {
        put_required(schema, group, scope);
    }
    wy_schema_json(schema, group, "additionalProperties", "false");
}

static void put_variant(Schema *schema, Group *rules, int32_t id, int32_t variant) {
    const wary_field *row = &schema->forms[id].rows[schema->forms[id].variant_row];
    char condition[160];
    TextBuffer buffer = WY_TEXT_BUFFER(condition);
    wy_put_format(&buffer, "{'properties': {'%s': {'const': '%s'}}, 'required': ['%s']}", row->name,
                  row->choices[variant], row->name);
    Group rule = wy_schema_open(schema, rules, NULL, false, true);
    wy_schema_json(schema, &rule, "if", condition);
    DefinitionName name = wy_schema_definition_name(schema, id, variant);
    Group then = wy_schema_open(schema, &rule, "then", false, true);
    wy_schema_reference(schema, &then, &name);
    wy_schema_close(schema, &then);
    wy_schema_close(schema, &rule);
}

// A map that names a variant has that variant's keys. Any other is held to the keys of all of them.
static void put_variants(Schema *schema, Group *group, int32_t id) {
    const Form *form = &schema->forms[id];
    const wary_field *row = &form->rows[form->variant_row];
    Group rules = wy_schema_open(schema, group, "allOf", true, false);
    for (int32_t variant = 0; row->choices[variant]; variant++) {
        put_variant(schema, &rules, id, variant);
    }
    wy_schema_close(schema, &rules);
    Group named = wy_schema_open(schema, group, "if", false, true);
    wy_schema_words(schema, &named, "required", (const char *const[]){row->name, NULL}, false);
    Group properties = wy_schema_open(schema, &named, "properties", false, true);
    Group word = wy_schema_open(schema, &properties, row->name, false, true);
    wy_schema_values(schema, &word, row, false);
    wy_schema_close(schema, &word);
    wy_schema_close(schema, &properties);
    wy_schema_close(schema, &named);
    Group otherwise = wy_schema_open(schema, group, "else", false, false);
    put_map(schema, &otherwise, &(Scope){form, -1, "", 0});
    wy_schema_close(schema, &otherwise);
}

static void put_one_action(Schema *schema, Group *group, const Form *entry) {
    Group actions = wy_schema_open(schema, group, "oneOf", true, false);
    for (const wary_field *row = entry->rows; row < entry->rows + entry->row_count; row++) {
        if (row->type == WARY_FIELD_DEF) {
            char action[80];
            TextBuffer buffer = WY_TEXT_BUFFER(action);
            wy_put_format(&buffer, "{'required': ['%s']}", row->name);
            wy_schema_json(schema, &actions, NULL, action);
        }
    }
    wy_schema_close(schema, &actions);
}

// A profile that extends nothing has no senses to merge into, so each of its own needs its required fields.
static void put_complete_senses(Schema *schema, Group *group) {
    wy_schema_json(schema, group, "if", "{'required': ['extends']}");
    Group otherwise = wy_schema_open(schema, group, "else", false, true);
    Group properties = wy_schema_open(schema, &otherwise, "properties", false, true);
    Group senses = wy_schema_open(schema, &properties, wy_asset_section(WARY_DEF_SENSE), false, true);
    Group each = wy_schema_open(schema, &senses, "additionalProperties", false, true);
    wy_schema_required_unless_extended(schema, &each, WARY_DEF_SENSE);
    wy_schema_close(schema, &each);
    wy_schema_close(schema, &senses);
    wy_schema_close(schema, &properties);
    wy_schema_close(schema, &otherwise);
}

// An asset may also be a name, and a curve its list of keys.
static void put_kinds(Schema *schema, Group *group, const Form *form) {
    if (!form->is_asset) {
        wy_schema_text(schema, group, "type", "object");
        return;
    }
    bool is_curve = form->rows[0].type == WARY_FIELD_KEYS;
    wy_schema_json(schema, group, "type", is_curve ? "['array', 'object', 'string']" : "['object', 'string']");
    put_asset_names(schema, group, form->def_kind);
    if (is_curve) {
        wy_schema_json(schema, group, "if", "{'type': 'array'}");
        wy_schema_json(schema, group, "then", "{'$ref': '#/definitions/curve/properties/keys'}");
    }
}

static void put_definition(Schema *schema, Group *definitions, int32_t id, int32_t variant) {
    const Form *form = &schema->forms[id];
    Group group =
        wy_schema_open(schema, definitions, wy_schema_definition_name(schema, id, variant).text, false, false);
    if (variant < 0) {
        put_kinds(schema, &group, form);
    }
    if (form->variant_row >= 0 && variant < 0) {
        put_variants(schema, &group, id);
    } else {
        put_map(schema, &group, &(Scope){form, variant, "", 0});
    }
    if (form->rules.has_one_child) {
        put_one_action(schema, &group, form);
    }
    if (form->rules.dependencies) {
        wy_schema_json(schema, &group, "dependencies", form->rules.dependencies);
    }
    if (id == WARY_DEF_PROFILE) {
        put_complete_senses(schema, &group);
    }
    wy_schema_close(schema, &group);
}

#define TAG_QUERY "{'$ref': '#/definitions/tag_query'}"
#define OPERANDS "{'anyOf': [{'type': ['array', 'null'], 'items': " TAG_QUERY "}, " TAG_QUERY "]}"

static void put_definitions(Schema *schema, Group *root) {
    Group definitions = wy_schema_open(schema, root, "definitions", false, false);
    for (int32_t id = 0; id < schema->form_count; id++) {
        const Form *form = &schema->forms[id];
        if (id != FORM_FILE && wy_is_form(id)) {
            put_definition(schema, &definitions, id, -1);
        }
        for (int32_t variant = 0; form->variant_row >= 0 && form->rows[form->variant_row].choices[variant]; variant++) {
            put_definition(schema, &definitions, id, variant);
        }
    }
    wy_schema_json(schema, &definitions, "tag_query",
                   "{'type': ['string', 'number', 'boolean', 'object', 'array'], 'pattern': '^[^(),]+$', "
                   "'items': " TAG_QUERY ", 'minItems': 1, 'maxItems': 1, 'additionalProperties': false, "
                   "'properties': {'all': " OPERANDS ", 'any': " OPERANDS ", 'none': " OPERANDS "}}");
    wy_schema_close(schema, &definitions);
}

// A scenario has a `duration` or a `recording`, and only the first goes with a world of its own.
static void put_scenario_rule(Schema *schema, Group *root) {
    const Form *form = &schema->forms[FORM_FILE];
    Group dependencies = wy_schema_open(schema, root, "dependencies", false, false);
    for (uint32_t i = 0; i < form->row_count; i++) {
        if (wy_row_builds_world(&form->rows[i]) && strcmp(form->rows[i].name, "duration") != 0) {
            wy_schema_json(schema, &dependencies, form->rows[i].name, "['duration']");
        }
    }
    wy_schema_json(schema, &dependencies, "expect",
                   "{'anyOf': [{'required': ['duration']}, {'required': ['recording']}]}");
    wy_schema_json(schema, &dependencies, "recording", "{'not': {'required': ['duration']}}");
    wy_schema_close(schema, &dependencies);
}

static void put_schema(Schema *schema) {
    Group root = wy_open_group(&schema->writer, false, false);
    wy_schema_text(schema, &root, "$schema", "http://json-schema.org/draft-07/schema#");
    wy_schema_text(schema, &root, "title", "wary profiles and scenarios");
    wy_schema_text(schema, &root, "type", "object");
    put_map(schema, &root, &(Scope){&schema->forms[FORM_FILE], -1, "", 0});
    put_scenario_rule(schema, &root);
    put_definitions(schema, &root);
    wy_schema_close(schema, &root);
    wy_put(&schema->writer.out, "\n");
}

wary_status wy_write_schema(const ScenarioForms *scenario_forms, const wary_file *file, char *text, uint32_t capacity,
                            uint32_t *length) {
    ErrorReport report = {0};
    Allocator allocator = file ? file->arena.allocator : (Allocator){0};
    wary_file *presets = wy_create_preset_file(&report, &allocator, scenario_forms);
    if (!presets) {
        return report.status;
    }
    Schema schema = {
        {.out = wy_text_buffer(text, capacity), .json = true}, presets->forms, presets->form_count, {presets, file}};
    put_schema(&schema);
    wy_free_file(presets);
    if (length) {
        *length = (uint32_t)schema.writer.out.length;
    }
    return schema.writer.status;
}
