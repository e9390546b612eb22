// Reads each asset at most once, after replacing the names and `extends` in it with the assets that they stand for.
// Under `extends`, maps merge, anything else replaces, and null removes. The null stays in the result, where it reads
// as the default, so that a misspelt key is found even then.
#ifndef WY_FILE_RESOLVE_H
#define WY_FILE_RESOLVE_H

#include "file/loader.h"

// The asset that a node names, read and validated.
const Asset *wy_use_asset(Loader *loader, int32_t kind, const Node *name);
// Adds and reads a profile that is written inside an actor.
const Asset *wy_add_inline_profile(Loader *loader, const char *name, const Node *node);
// Reads every asset that is not a preset, or with `presets` every one.
bool wy_read_assets(Loader *loader, bool presets);

#endif
