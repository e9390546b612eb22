// Profiles that wary_file_apply() makes from a base by changing some of its parts.
//
// Such a profile is named for how it was made, as in "guard + senses.eyes = hard_eyes + awareness = calm". So observers
// that are changed alike share it, and it can be made again from its name.
#ifndef WY_FILE_DERIVED_PROFILE_H
#define WY_FILE_DERIVED_PROFILE_H

#include "file/lookup.h"

#define PLUS " + "
#define EQUALS " = "

enum { NAME_BYTES = WARY_MAX_NAME_BYTES + 1 };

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

// Where a name's changes start: at its first PLUS that one follows, or at its end.
const char *wy_changes_in(const char *name);
const char *wy_next_change(const char *at, Change *change);
void wy_start_variant(Variant *variant, const wary_profile_def *base);
bool wy_make_change(Shelf *shelf, Variant *variant, const Asset *asset, const char *slot);
// Makes the profile that a name describes. Without `needed`, a missing asset makes it false without a report.
bool wy_make_variant(Shelf *shelf, const char *name, bool needed, Variant *variant);

#endif
