#include "file/load.h"

#include "file/assets.h"
#include "file/resolve.h"
#include "file/sources.h"

void wary_file_def_init(wary_file_def *def, uint32_t size) {
    wy_copy_to_caller(def, size, &(wary_file_def){.size = size, .length = WARY_WHOLE_TEXT}, sizeof *def);
}

bool wy_load_assets(Loader *loader, const ScenarioForms *scenario_forms) {
    const wary_file_def *def = loader->def;
    Allocator allocator = {def->allocate, def->free, def->allocator_context};
    wary_file *file = wy_allocate_zeroed(&allocator, sizeof *file);
    if (!file) {
        return wy_report_no_memory(&loader->report);
    }
    file->arena.allocator = allocator;
    loader->file = file;
    loader->allocator = &file->arena.allocator;
    loader->report.file = file;
    file->form_count = scenario_forms->form_count;
    file->forms = wy_allocate_zeroed(&allocator, (uint64_t)file->form_count * sizeof *file->forms);
    if (!file->forms || !wy_forms_build(&file->arena, scenario_forms, file->forms)) {
        return wy_report_no_memory(&loader->report);
    }
    return wy_load_sources(loader) && wy_read_assets(loader, !loader->root);
}

wary_file *wy_create_preset_file(ErrorReport *report, const Allocator *allocator, const ScenarioForms *scenario_forms) {
    wary_file_def def;
    wary_file_def_init(&def, sizeof def);
    def.allocate = allocator->allocate;
    def.free = allocator->free;
    def.allocator_context = allocator->context;
    Loader loader = {.report = {.error = report->error, .size = report->size}, .def = &def};
    bool loaded = wy_load_assets(&loader, scenario_forms) && wy_list_assets(&loader);
    report->status = loader.report.status;
    if (!loaded) {
        wy_free_file(loader.file);
    }
    return loaded ? loader.file : NULL;
}
