// Finds assets for a world: in the file, and then among the presets, which are loaded only if they are needed.
#ifndef WY_FILE_LOOKUP_H
#define WY_FILE_LOOKUP_H

#include "file/report.h"

typedef WY_ARRAY(wary_id) Ids;

typedef struct AssetLookup {
    ErrorReport report;
    wary_world *world;
    const wary_file *file;
    wary_file *presets;
} AssetLookup;

bool wy_lookup_begin(AssetLookup *lookup, const wary_file *file, wary_world *world, wary_file_error *error,
                     uint32_t size);
// Call it even if wy_lookup_begin() failed. Returns the status of the whole operation.
wary_status wy_lookup_end(AssetLookup *lookup);
Allocator wy_allocator_of(const wary_world *world);
// Fills `ids` by wary_world_list(). If memory runs out it is false, and they are empty.
bool wy_list_world(const Allocator *allocator, const wary_world *world, int32_t kind, Ids *ids);
bool wy_lookup_load_presets(AssetLookup *lookup);
// NULL if there is no such asset, which is an error only once wy_lookup_report_missing() reports it.
const Asset *wy_lookup_asset(AssetLookup *lookup, int32_t kind, const char *name);
bool wy_lookup_report_missing(AssetLookup *lookup, int32_t kind, const char *name);

#endif
