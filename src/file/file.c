// Loading a file from start to end, and listing its assets.
#include "file/loader.h"

// What a loaded file may occupy. Real files meet the other limits long before this one.
enum { MOST_MEMORY = 176 << 20 };

void *wy_take(Loader *loader, const Node *node, uint64_t bytes) {
    Arena *arena = &loader->file->arena;
    if (arena->total + bytes > MOST_MEMORY) {
        WY_OVER_LIMIT(loader, node, "the file is too large: the limit is %d MiB of memory once it is loaded",
                      MOST_MEMORY >> 20);
        return NULL;
    }
    void *block = wy_arena_take(arena, bytes);
    if (!block) {
        wy_report_no_memory(&loader->report);
    }
    return block;
}

void wary_file_def_init(wary_file_def *def, uint32_t size) {
    wy_hand_over(def, size, &(wary_file_def){.size = size, .length = WARY_WHOLE_TEXT}, sizeof *def);
}

static bool load(Loader *loader) {
    if (!wy_forms_build(&loader->file->arena, loader->file->forms)) {
        return wy_report_no_memory(&loader->report);
    }
    return wy_load_sources(loader) && wy_read_assets(loader, !loader->root) &&
           (!wy_given(loader->root, "duration") || wy_read_scenario(loader)) && wy_list_assets(loader);
}

wary_status wary_file_create(const wary_file_def *def, wary_file **file, wary_file_error *error, uint32_t size) {
    wary_file_def full;
    wary_file_def_init(&full, sizeof full);
    Loader loader = {.report = {.error = error, .size = size}, .def = &full};
    if (!file) {
        wy_report(&loader.report, WARY_INVALID, NULL, "file is NULL");
        return WARY_INVALID;
    }
    *file = NULL;
    if (!wy_take_def(&loader.report, &full, def, "wary_file_def_init")) {
        return WARY_INVALID;
    }
    if (!full.allocate != !full.free) {
        wy_report(&loader.report, WARY_INVALID, NULL, "allocate and free must be given together");
        return WARY_INVALID;
    }
    Allocator allocator = {full.allocate, full.free, full.allocator_context};
    loader.file = wy_allocate_zeroed(&allocator, sizeof *loader.file);
    if (!loader.file) {
        wy_report_no_memory(&loader.report);
        return WARY_OUT_OF_MEMORY;
    }
    loader.file->arena.allocator = allocator;
    loader.allocator = &loader.file->arena.allocator;
    loader.report.file = loader.file;
    if (!load(&loader)) {
        wary_file_destroy(loader.file);
        return loader.report.status;
    }
    *file = loader.file;
    return WARY_OK;
}

static wary_status load_from(const char *path, const char *text, wary_file **file, wary_file_error *error,
                             uint32_t size) {
    wary_file_def def;
    wary_file_def_init(&def, sizeof def);
    def.path = path;
    def.text = text;
    return wary_file_create(&def, file, error, size);
}

wary_status wary_file_load(const char *path, wary_file **file, wary_file_error *error, uint32_t size) {
    return load_from(path ? path : "", NULL, file, error, size);
}

wary_status wary_file_parse(const char *text, wary_file **file, wary_file_error *error, uint32_t size) {
    return load_from(NULL, text ? text : "", file, error, size);
}

void wary_file_destroy(wary_file *file) {
    if (!file) {
        return;
    }
    Allocator allocator = file->arena.allocator;
    WY_RELEASE(&allocator, file->sources);
    WY_RELEASE(&allocator, file->assets);
    WY_RELEASE(&allocator, file->listed);
    for (uint32_t kind = 0; kind < WY_COUNT(file->newest); kind++) {
        wy_lexicon_release(&allocator, &file->newest[kind]);
    }
    WY_RELEASE(&allocator, file->scenario.cast);
    WY_RELEASE(&allocator, file->scenario.shapes);
    WY_RELEASE(&allocator, file->scenario.paths);
    WY_RELEASE(&allocator, file->scenario.words);
    wy_lexicon_release(&allocator, &file->scenario.roles);
    wy_arena_release(&file->arena);
    wy_free(&allocator, file);
}

const wary_asset *wary_file_asset_at(const wary_file *file, uint32_t index) {
    return file && index < file->listed.count ? file->listed.items[index] : NULL;
}

const wary_asset *wary_file_asset_find(const wary_file *file, int32_t kind, const char *name) {
    if (!file || !name || !wy_asset_section(kind)) {
        return NULL;
    }
    const Asset *asset = wy_find_asset(file, kind, name, file->sources.count > 1 ? SOURCE_ROOT : SOURCE_PRESETS, NULL);
    return asset && asset->state == ASSET_READ ? &asset->shown : NULL;
}

int32_t wary_file_has_scenario(const wary_file *file) {
    return file && file->scenario.node;
}
