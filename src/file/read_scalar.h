// Reads one number, flag or piece of text, within the bounds and choices of its row.
#ifndef WY_FILE_READ_SCALAR_H
#define WY_FILE_READ_SCALAR_H

#include "file/loader.h"

bool wy_read_number(Loader *loader, const wary_field *row, const Node *node, double *number);
bool wy_read_integer(Loader *loader, const wary_field *row, const Node *node, int32_t *integer);
bool wy_read_seed(Loader *loader, const wary_field *row, const Node *node, uint64_t *seed);
bool wy_read_flag(Loader *loader, const wary_field *row, const Node *node, int32_t *flag);
bool wy_read_choice(Loader *loader, const wary_field *row, const Node *node, int32_t *choice);
bool wy_read_text(Loader *loader, const wary_field *row, const Node *node, const char **text);
bool wy_read_long_text(Loader *loader, const wary_field *row, const Node *node, const char **text);
// `key` is what an error calls it.
bool wy_read_name(Loader *loader, const char *key, const Node *node, const char **name);

// The index of the choice that the node spells, in any case; or -1.
int32_t wy_choice_of(const wary_field *row, const Node *node);
// Reports that the value "must be `wanted`", and returns false.
bool wy_refuse_value(Loader *loader, const wary_field *row, const Node *node, const char *wanted);

#endif
