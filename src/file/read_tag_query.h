// A tag query from its form in files, {all: [unit, {none: [flying]}]}, to the core's, "all(unit, none(flying))".
#ifndef WY_FILE_READ_TAG_QUERY_H
#define WY_FILE_READ_TAG_QUERY_H

#include "file/loader.h"

bool wy_read_tag_query(Loader *loader, const wary_field *row, const Node *node, const char **query);

#endif
