#include "scenario/read_scenario.h"

#include "file/file_path.h"
#include "file/read_form.h"
#include "file/read_scalar.h"
#include "file/read_value.h"
#include "scenario/named_items.h"
#include "scenario/read_actors.h"
#include "scenario/read_expectations.h"
#include "scenario/read_lamps.h"
#include "scenario/read_level.h"
#include "scenario/read_reactions.h"
#include "scenario/read_relations.h"
#include "scenario/read_script.h"
#include "scenario/scenario.h"

// Two-number vectors depend on `up`, wherever in the file it is written.
static bool read_up(Loader *loader, int32_t *up) {
    const Node *node = wy_given(loader->root, "up");
    const wary_field *row = loader->file->forms[FORM_FILE].rows;
    while (strcmp(row->name, "up") != 0) {
        row++;
    }
    return !node || wy_read_value(loader, &(wary_field){.type = row->type, .name = row->name, .choices = row->choices},
                                  node, up);
}

static bool finish_actors(Loader *loader, Scenario *scenario) {
    for (uint32_t i = 0; i < scenario->actor_count; i++) {
        scenario->actors[i].ref = i + 1;
        if (!wy_finish_actor(loader, &scenario->actors[i])) {
            return false;
        }
    }
    return true;
}

// A wary_name belongs to a world, so until there is one the field holds its number in Scenario.names.
static bool read_world_name(Loader *loader, const wary_field *row, const Node *node, wary_name *number) {
    Scenario *scenario = loader->file->scenario;
    const char **name = WY_PUSH(loader->allocator, scenario->names);
    *number = scenario->names.count;
    return name ? wy_read_name(loader, row->name, node, name) : wy_report_no_memory(&loader->report);
}

static bool read_reference(Loader *loader, const wary_field *row, const Node *node, void *value) {
    return row->type == WARY_FIELD_NAME ? read_world_name(loader, row, node, value)
                                        : wy_read_actor_ref(loader, row, node, value);
}

// Loading reads no recording, so its expectations get only the checks that need none. Each player reads them again.
static bool read_recorded(Loader *loader, Scenario *scenario) {
    scenario->takes_any_actor = scenario->takes_any_part = true;
    if (!wy_read_form(loader, FORM_FILE, loader->root, NULL, scenario)) {
        return false;
    }
    if (!*scenario->recording) {
        return WY_REFUSE(loader, wy_member(loader->root, "recording"), "recording is empty, but must be a file's path");
    }
    scenario->recording =
        wy_join_path(&loader->file->arena, loader->file->sources.items[SOURCE_ROOT].path, scenario->recording);
    return scenario->recording ? wy_read_expectations(loader) : wy_report_no_memory(&loader->report);
}

bool wy_reread_expectations(ErrorReport *report, Scenario *scenario, Arena *arena) {
    // Players share their file, so the reader gets a copy whose memory and scenario are the caller's.
    wary_file file = *report->file;
    file.arena = *arena;
    file.scenario = scenario;
    Loader loader = {.report = *report,
                     .file = &file,
                     .allocator = &arena->allocator,
                     .scenario_readers = {read_reference, wy_read_profile},
                     .root = report->file->scenario->node,
                     .up = scenario->up};
    bool read = wy_read_expectations(&loader);
    *arena = file.arena;
    report->status = loader.report.status;
    return read;
}

bool wy_read_scenario(Loader *loader) {
    Scenario *scenario = wy_allocate_zeroed(loader->allocator, sizeof *scenario);
    if (!scenario) {
        return wy_report_no_memory(&loader->report);
    }
    loader->file->scenario = scenario;
    loader->scenario_readers = (ScenarioReaders){read_reference, wy_read_profile};
    if (wy_given(loader->root, "recording")) {
        return read_recorded(loader, scenario);
    }
    StringMap named_shapes = {0};
    bool read = read_up(loader, &loader->up) && wy_gather_actor_names(loader) &&
                wy_read_form(loader, FORM_FILE, loader->root, NULL, scenario) &&
                wy_check_steps(&loader->report, scenario, scenario->rate) && finish_actors(loader, scenario) &&
                wy_finish_level(loader, &named_shapes) && wy_finish_script(loader, &named_shapes) &&
                wy_finish_reactions(loader) && wy_finish_lamps(loader) && wy_finish_links(loader) &&
                wy_finish_relations(loader) && wy_read_expectations(loader);
    wy_string_map_release(loader->allocator, &named_shapes);
    return read;
}
