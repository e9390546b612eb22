// Named assets: which one a name means, and reading each at most once.
#include "file/loader.h"

static bool includes(const wary_file *file, uint32_t source, uint32_t other) {
    return file->sources.items[source].includes[other / 32] >> other % 32 & 1;
}

static Asset *asset_numbered(const wary_file *file, uint32_t number) {
    return number ? file->assets.items[number - 1] : NULL;
}

// A source sees itself and its includes first, then files included beside it, then presets. Presets see only presets.
static int nearness(const wary_file *file, const Asset *asset, uint16_t source) {
    if (includes(file, source, asset->source)) {
        return 3;
    }
    return source == SOURCE_PRESETS ? 0 : asset->source == SOURCE_PRESETS ? 1 : 2;
}

Asset *wy_find_asset(const wary_file *file, int32_t kind, const char *name, uint16_t source, const Asset *except) {
    Asset *found = NULL;
    int nearest = 0;
    Asset *asset = asset_numbered(file, wy_lexicon_get(&file->newest[kind], name));
    for (; asset; asset = asset_numbered(file, asset->namesake)) {
        // An asset that extends its own name means the one that it hides.
        bool hidden_by_except = except && strcmp(except->shown.name, name) == 0 && except->shown.kind == kind;
        bool skipped = hidden_by_except && asset->source != SOURCE_PRESETS && asset->number >= except->number;
        if (asset != except && !skipped && nearness(file, asset, source) > nearest) {
            nearest = nearness(file, asset, source);
            found = asset;
        }
    }
    return found;
}

void wy_offer_assets(const wary_file *file, int32_t kind, Suggestion *suggestion) {
    for (uint32_t i = 0; i < file->assets.count; i++) {
        if (file->assets.items[i]->shown.kind == kind) {
            wy_suggestion_offer(suggestion, file->assets.items[i]->shown.name);
        }
    }
}

static Asset *add_asset(Loader *loader, int32_t kind, const char *name, const Node *key, const Node *value) {
    wary_file *file = loader->file;
    Asset *asset = wy_take(loader, key, sizeof *asset);
    if (!asset) {
        return NULL;
    }
    *asset = (Asset){.shown = {.name = name,
                               .description = "",
                               .file = file->sources.items[key->source].path,
                               .kind = kind,
                               .line = key->line,
                               .column = key->column,
                               .preset = key->source == SOURCE_PRESETS},
                     .written = value,
                     .namesake = wy_lexicon_get(&file->newest[kind], name),
                     .number = file->assets.count + 1,
                     .source = key->source};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!WY_RESERVE_MORE(loader->allocator, file->assets, 1) ||
        !wy_lexicon_set(loader->allocator, &file->newest[kind], name, asset->number)) {
        wy_report_no_memory(&loader->report);
        return NULL;
    }
    return file->assets.items[file->assets.count++] = asset;
}

// A file may replace an asset that it includes, but neither of two unrelated files is the obvious winner.
static bool enter_asset(Loader *loader, int32_t kind, const Node *key, const Node *value) {
    const char *name;
    const Asset *asset =
        wy_read_name(loader, "an asset's name", key, &name) ? add_asset(loader, kind, name, key, value) : NULL;
    if (!asset) {
        return false;
    }
    const Asset *other = asset_numbered(loader->file, asset->namesake);
    if (other && (asset->shown.preset ? other->shown.preset : !includes(loader->file, asset->source, other->source))) {
        return WY_REFUSE(loader, key, "duplicate %s '%s': it is already at %s:%u", wary_def_name(kind), name,
                         other->shown.file, (unsigned)other->shown.line);
    }
    return true;
}

static bool enter_section(Loader *loader, int32_t kind, const Node *section) {
    if (section->kind != NODE_MAP) {
        return WY_REFUSE(loader, section, "%s is %s, but must be a map from names to their fields",
                         wy_asset_section(kind), wy_excerpt(section).text);
    }
    for (uint32_t i = 0; i < section->count; i++) {
        if (!enter_asset(loader, kind, wy_key_at(section, i), wy_value_at(section, i))) {
            return false;
        }
    }
    return true;
}

bool wy_enter_assets(Loader *loader, const Node *root) {
    for (uint32_t i = 0; i < root->count; i++) {
        for (int32_t kind = 0; kind < FORM_FILE; kind++) {
            const char *section = wy_asset_section(kind);
            if (section && strcmp(section, wy_key_at(root, i)->text) == 0 && !wy_is_null(wy_value_at(root, i)) &&
                !enter_section(loader, kind, wy_value_at(root, i))) {
                return false;
            }
        }
    }
    return true;
}

static bool resolve_and_read(Loader *loader, Asset *asset) {
    int32_t kind = asset->shown.kind;
    Node *resolved = wy_take(loader, asset->written, sizeof *resolved);
    void *def = resolved ? wy_take(loader, asset->written, wary_def_size(kind)) : NULL;
    if (!def || !wy_resolve(loader, kind, asset->written, NULL, resolved) ||
        !wy_read_form(loader, kind, resolved, asset->shown.name, def)) {
        return false;
    }
    const Node *description = wy_given(asset->written, "description");
    asset->shown.description = description ? description->text : "";
    asset->shown.def = def;
    asset->resolved = resolved;
    return wy_validate_asset(loader, asset);
}

static bool refuse_depth(Loader *loader, const Node *use) {
    return WY_OVER_LIMIT(loader, use, "assets extend one another too deeply: the limit is %d",
                         WARY_FILE_MAX_EXTENDS_DEPTH);
}

// The depth is measured both ways, so that the limit does not depend on the order in which a chain is written.
static bool read_asset(Loader *loader, Asset *asset, const Node *use) {
    if (asset->state == ASSET_READING) {
        return WY_REFUSE(loader, use, "extends forms a cycle: %s '%s' leads back to itself",
                         wary_def_name(asset->shown.kind), asset->shown.name);
    }
    if (asset->state == ASSET_UNREAD) {
        if (loader->depth > WARY_FILE_MAX_EXTENDS_DEPTH) {
            return refuse_depth(loader, use);
        }
        Asset *outer = loader->reading;
        loader->reading = asset;
        loader->depth++;
        asset->state = ASSET_READING;
        if (!resolve_and_read(loader, asset)) {
            return false;
        }
        asset->state = ASSET_READ;
        loader->depth--;
        loader->reading = outer;
    }
    Asset *user = loader->reading;
    if (user && asset->depth >= user->depth) {
        user->depth = asset->depth + 1;
    }
    return !user || user->depth <= WARY_FILE_MAX_EXTENDS_DEPTH || refuse_depth(loader, use);
}

static bool refuse_unknown(Loader *loader, int32_t kind, const Node *name) {
    const Asset *reading = loader->reading;
    if (reading && reading->shown.kind == kind && strcmp(reading->shown.name, name->text) == 0) {
        return WY_REFUSE(loader, name, "extends forms a cycle: %s '%s' leads back to itself", wary_def_name(kind),
                         name->text);
    }
    Suggestion suggestion;
    wy_suggestion_start(&suggestion, name->text);
    wy_offer_assets(loader->file, kind, &suggestion);
    return WY_REFUSE(loader, name, "there is no %s called %s%s", wary_def_name(kind), wy_excerpt(name).text,
                     wy_advice(&suggestion, "Known").text);
}

const Asset *wy_use_asset(Loader *loader, int32_t kind, const Node *name) {
    Asset *asset = wy_find_asset(loader->file, kind, name->text, name->source, loader->reading);
    if (!asset) {
        if (!wy_load_presets(loader)) {
            return NULL;
        }
        asset = wy_find_asset(loader->file, kind, name->text, name->source, loader->reading);
    }
    return (asset ? read_asset(loader, asset, name) : refuse_unknown(loader, kind, name)) ? asset : NULL;
}

const Asset *wy_add_inline_profile(Loader *loader, const char *name, const Node *node) {
    if (wy_lexicon_get(&loader->file->newest[WARY_DEF_PROFILE], name)) {
        WY_REFUSE(loader, node, "this profile would be called '%s', as another is; give it a name under profiles",
                  name);
        return NULL;
    }
    Asset *asset = add_asset(loader, WARY_DEF_PROFILE, name, node, node);
    return asset && read_asset(loader, asset, node) ? asset : NULL;
}

bool wy_read_assets(Loader *loader, bool presets) {
    for (uint32_t i = 0; i < loader->file->assets.count; i++) {
        Asset *asset = loader->file->assets.items[i];
        if ((presets || !asset->shown.preset) && !read_asset(loader, asset, asset->written)) {
            return false;
        }
    }
    return true;
}

bool wy_list_assets(Loader *loader) {
    wary_file *file = loader->file;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!WY_RESERVE(loader->allocator, file->listed, file->assets.count)) {
        return wy_report_no_memory(&loader->report);
    }
    for (uint32_t i = 0; i < file->assets.count; i++) {
        const wary_asset *asset = &file->assets.items[i]->shown;
        if (wary_file_asset_find(file, asset->kind, asset->name) == asset) {
            file->listed.items[file->listed.count++] = asset;
        }
    }
    return true;
}
