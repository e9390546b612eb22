// What the stages of loading share, and the limits on the memory and values that they use. A stage that fails reports
// why, and returns false or NULL.
#ifndef WY_FILE_LOADER_H
#define WY_FILE_LOADER_H

#include "file/report.h"

typedef struct Loader Loader;

// Readers for the types of row that only a scenario has. They are given from above, so that this folder needs to know
// nothing of a scenario's structs.
typedef struct ScenarioReaders {
    // For WARY_FIELD_NAME, WARY_FIELD_ID and FIELD_TARGET.
    bool (*read_reference)(Loader *loader, const wary_field *row, const Node *node, void *value);
    // For FIELD_PROFILE, in the map `actor`. `name` is that map's key, or NULL if it has none.
    bool (*read_profile)(Loader *loader, const Node *actor, const char *name, const Node *node, wary_id *number);
} ScenarioReaders;

struct Loader {
    ErrorReport report;
    wary_file *file;
    const wary_file_def *def;
    const Allocator *allocator;
    ScenarioReaders scenario_readers; // set only while a scenario is read
    const Node *root;
    Asset *current_asset; // the innermost asset being resolved
    uint32_t bytes;       // of text so far, in all sources
    uint32_t values_parsed;
    uint32_t values_read;
    uint32_t depth; // of assets being resolved
    int32_t up;     // enum wary_axis, which decides what a two-number vector means
    bool has_presets;
};

#define WY_REFUSE(loader, node, ...) wy_report(&(loader)->report, WARY_BAD_DATA, node, __VA_ARGS__)
#define WY_OVER_LIMIT(loader, node, ...) wy_report(&(loader)->report, WARY_LIMIT, node, __VA_ARGS__)

// Zeroed memory that lasts as long as the file. If the file grows too large, the error points at `node`.
void *wy_loader_allocate(Loader *loader, const Node *node, uint64_t bytes);

// Counts values against WARY_FILE_MAX_VALUES as they are read, since one asset can be used many times.
bool wy_count_values(Loader *loader, const Node *node, uint32_t count);

#endif
