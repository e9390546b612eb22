#ifndef WY_FILE_APPLY_H
#define WY_FILE_APPLY_H

#include "file/report.h"

// As wary_file_reload() of the report's file, but only what it or its includes write counts. A recorded profile with
// a preset's name is the game's, which may have changed it or had it from another release.
bool wy_reload_written(ErrorReport *report, wary_world *world);

#endif
