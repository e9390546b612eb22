// Lists of the level, such as its lamps, whose items the script picks by name.
#ifndef WY_SCENARIO_NAMED_ITEMS_H
#define WY_SCENARIO_NAMED_ITEMS_H

#include "file/loader.h"

typedef struct NamedItems {
    const char *noun;    // such as "lamp"
    const char *heading; // such as "Named lamps"
    const Node *list;    // NULL if the level has none
    StringMap numbers;   // from 1
} NamedItems;

// Fills in `numbers`, which the caller releases, and refuses a duplicate.
bool wy_name_items(Loader *loader, NamedItems *items);

// Finds the item that an action's `name` picks.
bool wy_find_named_item(Loader *loader, const NamedItems *items, const Node *action, uint32_t *index);

// Finds the link that each of the script's link actions names. The script has been finished.
bool wy_finish_links(Loader *loader);

#endif
