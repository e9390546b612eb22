// From a file's assets to a world's profiles: creating them, hot reload, and changing one part of one observer.
//
// A changed observer's profile is named for how it was made, as in "guard + senses.eyes = hard_eyes + awareness =
// calm", so observers that are changed alike share it, and it can be made again from its name.
#ifndef WY_SHELF_H
#define WY_SHELF_H

#include "file/loader.h"

#define PLUS " + "
#define EQUALS " = "

enum { NAME_BYTES = WARY_MAX_NAME_BYTES + 1 };

// Where assets come from: the file, and the presets once something is missing from it.
typedef struct Shelf {
    Report report;
    wary_world *world;
    const wary_file *file;
    wary_file *presets;
} Shelf;

// One step in a profile's name.
typedef struct Change {
    int32_t kind;
    char slot[NAME_BYTES];
    char asset[NAME_BYTES];
} Change;

// A profile with room to change. It borrows from the defs that it was made of.
typedef struct Variant {
    wary_profile_def profile;
    wary_sense_def senses[WARY_MAX_SENSES];
    wary_selector_def selectors[WARY_MAX_SELECTORS];
    const Asset *asset; // if it is that asset and no more
} Variant;

bool wy_open_shelf(Shelf *shelf, const wary_file *file, wary_world *world, wary_file_error *error, uint32_t size);
wary_status wy_close_shelf(Shelf *shelf);
Allocator wy_allocator_of(const wary_world *world);
bool wy_shelve_presets(Shelf *shelf);
// NULL without a report if there is no such asset.
const Asset *wy_look_for(Shelf *shelf, int32_t kind, const char *name);
bool wy_refuse_unknown(Shelf *shelf, int32_t kind, const char *name);
// The world's copy has the default selector written out.
bool wy_is_current(const wary_world *world, wary_id id, const wary_profile_def *def);
bool wy_validate_in(Report *report, const Asset *asset, const wary_profile_def *def, const wary_world *world);
// A profile that already matches is left alone, as an update costs time and spoils checkpoints.
bool wy_put_profile(Report *report, const Asset *asset, const wary_profile_def *def, wary_world *world, wary_id *out);

// Where a name's changes start: at its first PLUS that one follows, or at its end.
const char *wy_changes_in(const char *name);
const char *wy_next_change(const char *at, Change *change);
void wy_start_variant(Variant *variant, const wary_profile_def *base);
bool wy_make_change(Shelf *shelf, Variant *variant, const Asset *asset, const char *slot);
// Makes the profile that a name describes. Without `needed`, a missing asset makes it false without a report.
bool wy_make_variant(Shelf *shelf, const char *name, bool needed, Variant *variant);

#endif
