// Creates profiles in a world, or updates those that it has under the same names.
#ifndef WY_FILE_INSTALL_H
#define WY_FILE_INSTALL_H

#include "file/report.h"

// The world's copy has the default selector written out.
bool wy_is_current(const wary_world *world, wary_id id, const wary_profile_def *def);
bool wy_validate_in(Report *report, const Asset *asset, const wary_profile_def *def, const wary_world *world);
// A profile that already matches is left alone, as an update costs time and spoils checkpoints.
bool wy_put_profile(Report *report, const Asset *asset, const wary_profile_def *def, wary_world *world, wary_id *out);
// Creates a profile in a world, or retunes the one of its name.
bool wy_give_profile(Report *report, const Asset *asset, wary_world *world, wary_id *profile);

#endif
