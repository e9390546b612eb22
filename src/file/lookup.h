// Finds assets for a world: in the file, and then among the presets, which are loaded only if they are needed.
#ifndef WY_FILE_LOOKUP_H
#define WY_FILE_LOOKUP_H

#include "file/report.h"

typedef struct Shelf {
    Report report;
    wary_world *world;
    const wary_file *file;
    wary_file *presets;
} Shelf;

bool wy_open_shelf(Shelf *shelf, const wary_file *file, wary_world *world, wary_file_error *error, uint32_t size);
wary_status wy_close_shelf(Shelf *shelf);
Allocator wy_allocator_of(const wary_world *world);
bool wy_shelve_presets(Shelf *shelf);
// NULL without a report if there is no such asset.
const Asset *wy_look_for(Shelf *shelf, int32_t kind, const char *name);
bool wy_refuse_unknown(Shelf *shelf, int32_t kind, const char *name);

#endif
