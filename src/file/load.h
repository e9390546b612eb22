// Runs the stages of loading in order: text, nodes, assets with `extends` resolved, and defs.
#ifndef WY_FILE_LOAD_H
#define WY_FILE_LOAD_H

#include "file/loader.h"

// Creates `loader->file` from `loader->def`, and reads its assets. The caller then reads the scenario, if any, and
// calls wy_list_assets(); after a failure, it frees the file.
bool wy_load_assets(Loader *loader, const ScenarioForms *scenario_forms);

// A file that holds every preset, to be freed with wy_free_file(); or NULL.
wary_file *wy_create_preset_file(ErrorReport *report, const Allocator *allocator, const ScenarioForms *scenario_forms);

#endif
