// Adds assets to the file's tables by name, without reading them yet.
#ifndef WY_FILE_ASSETS_H
#define WY_FILE_ASSETS_H

#include "file/loader.h"

// `key` is where its name is written.
Asset *wy_add_asset(Loader *loader, int32_t kind, const char *name, const Node *key, const Node *value);
// Adds every asset in the sections of one source.
bool wy_add_assets(Loader *loader, const Node *root);
// Makes the list that wary_file_asset_at() gives, once all assets in use have been read.
bool wy_list_assets(Loader *loader);

#endif
