// Creates profiles in a world, or updates those that it has under the same names.
#ifndef WY_FILE_INSTALL_H
#define WY_FILE_INSTALL_H

#include "file/report.h"

// Whether the world's profile equals `def`, allowing for the default selector that the world adds to its copy.
bool wy_world_profile_matches(const wary_world *world, wary_id id, const wary_profile_def *def);
// `asset`, which may be NULL, is where `def` was written; errors then point into its file.
bool wy_validate_for_world(ErrorReport *report, const Asset *asset, const wary_profile_def *def,
                           const wary_world *world);
// A profile that already matches is left alone, as an update costs time and invalidates checkpoints.
bool wy_install_profile(ErrorReport *report, const Asset *asset, const wary_profile_def *def, wary_world *world,
                        wary_id *out);
// The same for an asset's own def.
bool wy_install_profile_asset(ErrorReport *report, const Asset *asset, wary_world *world, wary_id *profile);

#endif
