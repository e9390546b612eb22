// Reads one value by its row. The row decides the type, so an actor called no or 007 keeps its name.
#ifndef WY_FILE_READ_VALUE_H
#define WY_FILE_READ_VALUE_H

#include "file/loader.h"

// Reads one value into the struct that its row belongs to. It must not be null, or hold forms.
bool wy_read_value(Loader *loader, const wary_field *row, const Node *node, void *into);
// Checks that a list or map has a count that its row allows.
bool wy_check_count(Loader *loader, const wary_field *row, const Node *node, uint32_t count);
// Stores a pointer field, with its count if it has one.
void wy_store_items(const wary_field *row, void *into, const void *items, uint32_t count);

#endif
