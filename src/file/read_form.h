// Reads a map into a struct, by the rows of its form.
#ifndef WY_FILE_READ_FORM_H
#define WY_FILE_READ_FORM_H

#include "file/loader.h"

// Reads a map into a zeroed struct of the form's size. `name` is its key, where it has one.
bool wy_read_form(Loader *loader, int32_t form, const Node *node, const char *name, void *into);
// Fails on the first key that the form lacks, and reads nothing.
bool wy_check_keys(Loader *loader, int32_t form, const Node *node);

#endif
