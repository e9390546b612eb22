// A loaded file: its sources, its assets, and which asset a name means.
#ifndef WY_FILE_FILE_H
#define WY_FILE_FILE_H

#include "file/forms.h"
#include "file/node.h"
#include "file/string_map.h"
#include "file/suggestion.h"
#include "wary/file.h"

// All presets count as source 0, and the file itself is source 1.
enum { SOURCE_PRESETS = 0, SOURCE_ROOT = 1, MAX_SOURCES = WARY_FILE_MAX_INCLUDES + 2 };

typedef struct Source {
    const char *path;
    uint32_t includes[MAX_SOURCES / 32 + 1]; // a bit for itself and each source that it includes, however indirectly
    bool open;                               // its includes are still being read
} Source;

typedef enum AssetState { ASSET_UNREAD, ASSET_READING, ASSET_READ } AssetState;

typedef struct Asset {
    wary_asset info;      // first, so that a wary_asset pointer can be cast back
    const Node *node;     // as it is written
    const Node *resolved; // without names or `extends`
    uint32_t previous;    // the number of the previous asset of this kind and name
    uint32_t number;      // in wary_file.assets, from 1
    uint32_t depth;       // of the longest chain of names and `extends` behind it
    uint16_t source;
    AssetState state;
} Asset;

struct wary_file {
    Arena arena;
    Form *forms; // by id
    int32_t form_count;
    WY_ARRAY(Source) sources;
    WY_ARRAY(Asset *) assets;
    WY_ARRAY(const wary_asset *) listed; // what wary_file_asset_at() gives
    StringMap latest_by_name[FORM_FILE]; // by kind: the number of the latest asset of each name
    struct Scenario *scenario;           // NULL without one; src/scenario reads it and frees it
};

// Frees all but its scenario. NULL is allowed.
void wy_free_file(wary_file *file);

// Whether `other` is `source` itself, or is included by it however indirectly.
bool wy_source_includes(const wary_file *file, uint32_t source, uint32_t other);
// NULL for 0.
Asset *wy_asset_numbered(const wary_file *file, uint32_t number);
// The asset that `name` means in a source, or NULL; presets count only once they are loaded. `except`, which
// may be NULL, is the asset that is asking.
Asset *wy_find_asset(const wary_file *file, int32_t kind, const char *name, uint16_t source, const Asset *except);
void wy_suggest_assets(const wary_file *file, int32_t kind, Suggestion *suggestion);

#endif
