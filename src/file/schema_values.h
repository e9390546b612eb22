// The JSON Schema of one row's values. It gives each value's plain spelling; the reader also takes "Yes", "SIGHT" or
// "5" in quotes.
#ifndef WY_FILE_SCHEMA_VALUES_H
#define WY_FILE_SCHEMA_VALUES_H

#include "file/file.h"
#include "file/writer.h"

typedef struct Schema {
    Writer writer;
    const Form *forms;
    int32_t form_count;
    const wary_file *files[2]; // whose assets' names are suggested; the second may be NULL
} Schema;

// Each of these adds an entry to an open group. `key` is NULL in a list.
Group wy_schema_open(Schema *schema, Group *outer, const char *key, bool is_list, bool one_line);
void wy_schema_close(Schema *schema, const Group *group);
void wy_schema_text(Schema *schema, Group *group, const char *key, const char *text);
void wy_schema_words(Schema *schema, Group *group, const char *key, const char *const *words, bool nullable);
// `json` is written with single quotes for double ones.
void wy_schema_json(Schema *schema, Group *group, const char *key, const char *json);

// The name of a form's definition, such as "light_zone"; with a variant from 0, such as "sight_sense".
typedef struct DefinitionName {
    char text[64];
} DefinitionName;
DefinitionName wy_schema_definition_name(const Schema *schema, int32_t form, int32_t variant);
void wy_schema_reference(Schema *schema, Group *group, const DefinitionName *name);

// The keywords that say which values a row takes; and its default, if it has one.
void wy_schema_values(Schema *schema, Group *group, const wary_field *row, bool nullable);
void wy_schema_default(Schema *schema, Group *group, const wary_field *row);

// The keywords by which an asset that inherits nothing must have its required fields, or `extends`.
void wy_schema_required_unless_extended(Schema *schema, Group *group, int32_t form);

#endif
