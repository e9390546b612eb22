// The JSON Schema of the file format: a definition for each form, from the rows that the reader walks.
#ifndef WY_FILE_SCHEMA_H
#define WY_FILE_SCHEMA_H

#include "file/file.h"

// As wary_file_schema().
wary_status wy_write_schema(const ScenarioForms *scenario_forms, const wary_file *file, char *text, uint32_t capacity,
                            uint32_t *length);

#endif
