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

// One change in a derived profile's name, such as "senses.eyes = hard_eyes".
typedef struct PartChange {
    int32_t kind;
    char slot[NAME_BYTES];
    char asset[NAME_BYTES];
} PartChange;

// A profile whose parts can be replaced. It points into the defs that it was made from, which must outlive it.
typedef struct DerivedProfile {
    wary_profile_def profile;
    wary_sense_def senses[WARY_MAX_SENSES];
    wary_selector_def selectors[WARY_MAX_SELECTORS];
    wary_place_def places[WARY_MAX_PLACES];
    const Asset *asset; // the base, if there are no changes; else NULL
} DerivedProfile;

// The first PLUS in a name that is followed by a valid change, or else the name's end.
const char *wy_first_change(const char *name);
// Parses the change at that place, and returns where the next starts. NULL when there are no more.
const char *wy_next_change(const char *at, PartChange *change);
void wy_begin_derived_profile(DerivedProfile *derived, const wary_profile_def *base);
// Puts the asset in place of the part called `slot`, or adds it under that name.
bool wy_change_part(AssetLookup *lookup, DerivedProfile *derived, const Asset *asset, const char *slot);
// Makes the profile that a name describes. If an asset is missing it returns false, but reports an error only
// with `report_missing`.
bool wy_derive_profile(AssetLookup *lookup, const char *name, bool report_missing, DerivedProfile *derived);
// The same for a profile that the world has, but whatever the file or its includes do not write stays as it is there.
// False if they write none of it.
bool wy_derive_written_profile(AssetLookup *lookup, const char *name, DerivedProfile *derived);

#endif
