// The keys of a map as it is parsed: duplicates, merge keys, and decimal commas.
#ifndef WY_FILE_PARSE_MAP_H
#define WY_FILE_PARSE_MAP_H

#include "file/loader.h"

// Moves a map's pairs into the file, refusing duplicates and applying merge keys. `flow`: it was written in braces.
bool wy_finish_map(Loader *loader, Node *map, bool flow);

#endif
