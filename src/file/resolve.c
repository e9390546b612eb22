#include "file/resolve.h"

#include "file/assets.h"
#include "file/read_form.h"
#include "file/read_scalar.h"
#include "file/sources.h"
#include "file/validate_asset.h"

// What the values of a map are: the fields of a form, defs of one kind, or neither.
typedef struct Merge {
    const Form *form;
    const wary_field *defs;
} Merge;

// Gives the def that `node` stands for, as a map without names or `extends`, merged over `base` if that is not NULL.
static bool resolve(Loader *loader, int32_t kind, const Node *node, const Node *base, Node *resolved);
static bool merge_maps(Loader *loader, Merge merge, const Node *node, const Node *base, Node *merged);

static bool is_asset_key(const Form *form, const char *key) {
    return form && form->is_asset && (strcmp(key, "extends") == 0 || strcmp(key, "description") == 0);
}

// Finds the row by which this value holds defs, or NULL. A key such as `shape` takes either a word (`square`) or an
// asset's name; the word wins.
static bool find_def_row(Loader *loader, const Form *form, const char *key, const Node *value, const wary_field **row) {
    const wary_field *words = NULL;
    *row = NULL;
    for (uint32_t i = 0; form && i < form->row_count; i++) {
        if (strcmp(form->rows[i].name, key) == 0) {
            *(wy_row_holds_defs(&form->rows[i]) ? row : &words) = &form->rows[i];
        }
    }
    if (!*row || !words || value->kind != NODE_TEXT) {
        return true;
    }
    bool is_word = wy_choice_of(words, value) >= 0;
    if (!is_word && !wy_load_presets(loader)) {
        return false;
    }
    *row = !is_word && wy_find_asset(loader->file, (*row)->child, value->text, value->source, NULL) ? *row : NULL;
    return true;
}

static bool resolve_list(Loader *loader, int32_t kind, const Node *list, Node *resolved) {
    Node *items = wy_loader_allocate(loader, list, (uint64_t)list->count * sizeof *items);
    resolved->items = items;
    for (uint32_t i = 0; items && i < list->count; i++) {
        if (!resolve(loader, kind, &list->items[i], NULL, &items[i])) {
            return false;
        }
    }
    return items != NULL;
}

static bool refuse_removal(Loader *loader, const wary_field *row, const Node *key, const Node *base) {
    Suggestion suggestion;
    wy_suggestion_start(&suggestion, key->text);
    for (uint32_t i = 0; base && i < base->count; i++) {
        wy_suggestion_offer(&suggestion, wy_key_at(base, i)->text);
    }
    return WY_REFUSE(loader, key, "%s has no value, and there is no inherited %s of that name to remove%s",
                     wy_excerpt(key).text, wary_def_name(row->child),
                     wy_suggestion_text(&suggestion, "Inherited").text);
}

static bool merge_value(Loader *loader, Merge merge, const Node *key, const Node *base, Node *merged) {
    const Node *value = key + 1;
    const Node *inherited = wy_member(base, key->text);
    const Node *inherited_map = inherited && inherited->kind == NODE_MAP ? inherited : NULL;
    *merged = *value;
    if (wy_is_null(value)) {
        return !merge.defs || inherited || refuse_removal(loader, merge.defs, key, base);
    }
    if (merge.defs) {
        return resolve(loader, merge.defs->child, value, inherited_map, merged);
    }
    const wary_field *row;
    if (!find_def_row(loader, merge.form, key->text, value, &row)) {
        return false;
    }
    if (row && row->type == WARY_FIELD_DEF) {
        return resolve(loader, row->child, value, inherited_map, merged);
    }
    if (row && row->type == WARY_FIELD_DEF_LIST && value->kind == NODE_LIST) {
        return resolve_list(loader, row->child, value, merged);
    }
    if (row && row->type == WARY_FIELD_DEF_MAP && value->kind == NODE_MAP) {
        return merge_maps(loader, (Merge){.defs = row}, value, inherited_map, merged);
    }
    return value->kind != NODE_MAP || !inherited_map || merge_maps(loader, (Merge){0}, value, inherited_map, merged);
}

// Inherited keys keep their order, so that the first sight sense stays first.
static bool merge_maps(Loader *loader, Merge merge, const Node *node, const Node *base, Node *merged) {
    uint32_t count = base ? base->count : 0;
    Node *pairs = wy_loader_allocate(loader, node, ((uint64_t)count + node->count) * 2 * sizeof *pairs);
    if (!pairs || !wy_count_values(loader, node, count)) {
        return false;
    }
    if (count > 0) {
        memcpy(pairs, base->items, (size_t)count * 2 * sizeof *pairs);
    }
    for (uint32_t i = 0; i < node->count; i++) {
        const Node *key = wy_key_at(node, i);
        if (is_asset_key(merge.form, key->text)) {
            continue;
        }
        const Node *inherited = base ? wy_member(base, key->text) : NULL;
        Node *pair = inherited ? &pairs[wy_key_of(inherited) - base->items] : &pairs[2 * count++];
        pair[0] = *key;
        if (!merge_value(loader, merge, key, base, &pair[1])) {
            return false;
        }
    }
    *merged = *node;
    merged->items = pairs;
    merged->count = count;
    return true;
}

// Moves a merged selector's or place's `more_tests` to the end of its `tests`, so that what extends it can add more.
static bool append_tests(Loader *loader, Node *selector) {
    Node *more = (Node *)wy_given(selector, WY_MORE_TESTS);
    Node *tests = (Node *)wy_member(selector, "tests");
    if (!more || (tests && !wy_is_null(tests) && tests->kind != NODE_LIST)) {
        return true;
    }
    if (more->kind != NODE_LIST) {
        return WY_REFUSE(loader, more, WY_MORE_TESTS " is %s, but must be a list", wy_excerpt(more).text);
    }
    uint32_t inherited = tests && tests->kind == NODE_LIST ? tests->count : 0;
    Node *items = wy_loader_allocate(loader, more, ((uint64_t)inherited + more->count) * sizeof *items);
    for (uint32_t i = 0; items && i < inherited + more->count; i++) {
        items[i] = i < inherited ? tests->items[i] : more->items[i - inherited];
    }
    Node all = *more;
    all.items = items;
    all.count += inherited;
    if (tests) {
        more->count = 0;
    } else {
        ((Node *)wy_key_of(more))->text = "tests";
        ((Node *)wy_key_of(more))->count = (uint32_t)strlen("tests");
    }
    *(tests ? tests : more) = all;
    return items != NULL;
}

// A curve's list of keys is short for {keys: LIST}.
static bool wrap_keys(Loader *loader, const wary_field *row, const Node *list, Node *wrapped) {
    Node *pair = wy_loader_allocate(loader, list, 2 * sizeof *pair);
    if (!pair) {
        return false;
    }
    pair[0] = pair[1] = *wrapped = *list;
    pair[0].kind = NODE_TEXT;
    pair[0].text = row->name;
    wrapped->kind = NODE_MAP;
    wrapped->items = pair;
    wrapped->count = 1;
    return true;
}

static const Node *resolve_name(Loader *loader, int32_t kind, const char *key, const Node *name) {
    const char *text;
    const Asset *asset = wy_read_name(loader, key, name, &text) ? wy_use_asset(loader, kind, name) : NULL;
    return asset ? asset->resolved : NULL;
}

static bool resolve(Loader *loader, int32_t kind, const Node *node, const Node *base, Node *resolved) {
    const Form *form = &loader->file->forms[kind];
    if (node->kind == NODE_LIST && form->rows[0].type == WARY_FIELD_KEYS) {
        return wrap_keys(loader, &form->rows[0], node, resolved);
    }
    if (node->kind == NODE_TEXT && form->is_asset && !wy_is_null(node)) {
        const Node *named = resolve_name(loader, kind, "the name", node);
        if (named) {
            *resolved = *named;
        }
        // Errors should point to where the user's file names the preset, not into the preset.
        if (named && named->source == SOURCE_PRESETS) {
            resolved->source = node->source;
            resolved->line = node->line;
            resolved->column = node->column;
        }
        return named != NULL;
    }
    if (node->kind != NODE_MAP) {
        return WY_REFUSE(loader, node, "%s must be a map of its fields%s, but this is %s", form->noun,
                         form->is_asset ? " or the name of one" : "", wy_excerpt(node).text);
    }
    const Node *description = form->is_asset ? wy_given(node, "description") : NULL;
    if (description && description->kind != NODE_TEXT) {
        return WY_REFUSE(loader, description, "description is %s, but must be text", wy_excerpt(description).text);
    }
    const Node *extends = form->is_asset ? wy_given(node, "extends") : NULL;
    base = extends ? resolve_name(loader, kind, "extends", extends) : base;
    return (base || !extends) && merge_maps(loader, (Merge){.form = form}, node, base, resolved) &&
           ((kind != WARY_DEF_SELECTOR && kind != WARY_DEF_PLACE) || append_tests(loader, resolved));
}

static bool resolve_and_read(Loader *loader, Asset *asset) {
    int32_t kind = asset->info.kind;
    Node *resolved = wy_loader_allocate(loader, asset->node, sizeof *resolved);
    void *def = resolved ? wy_loader_allocate(loader, asset->node, wary_def_size(kind)) : NULL;
    if (!def || !resolve(loader, kind, asset->node, NULL, resolved) ||
        !wy_read_form(loader, kind, resolved, asset->info.name, def)) {
        return false;
    }
    const Node *description = wy_given(asset->node, "description");
    asset->info.description = description ? description->text : "";
    asset->info.def = def;
    asset->resolved = resolved;
    return wy_validate_asset(loader, asset);
}

static bool refuse_depth(Loader *loader, const Node *use) {
    return WY_OVER_LIMIT(loader, use, "assets extend one another too deeply: the limit is %d",
                         WARY_FILE_MAX_EXTENDS_DEPTH);
}

// It limits both the depth of this recursion and the length of each asset's chain, so that the limit does not depend on
// the order in which the assets are written.
static bool read_asset(Loader *loader, Asset *asset, const Node *use) {
    if (asset->state == ASSET_READING) {
        return WY_REFUSE(loader, use, "extends forms a cycle: %s '%s' leads back to itself",
                         wary_def_name(asset->info.kind), asset->info.name);
    }
    if (asset->state == ASSET_UNREAD) {
        if (loader->depth > WARY_FILE_MAX_EXTENDS_DEPTH) {
            return refuse_depth(loader, use);
        }
        Asset *outer = loader->current_asset;
        loader->current_asset = asset;
        loader->depth++;
        asset->state = ASSET_READING;
        if (!resolve_and_read(loader, asset)) {
            return false;
        }
        asset->state = ASSET_READ;
        loader->depth--;
        loader->current_asset = outer;
    }
    Asset *user = loader->current_asset;
    if (user && asset->depth >= user->depth) {
        user->depth = asset->depth + 1;
    }
    return !user || user->depth <= WARY_FILE_MAX_EXTENDS_DEPTH || refuse_depth(loader, use);
}

static bool refuse_unknown(Loader *loader, int32_t kind, const Node *name) {
    const Asset *reading = loader->current_asset;
    if (reading && reading->info.kind == kind && strcmp(reading->info.name, name->text) == 0) {
        return WY_REFUSE(loader, name, "extends forms a cycle: %s '%s' leads back to itself", wary_def_name(kind),
                         name->text);
    }
    Suggestion suggestion;
    wy_suggestion_start(&suggestion, name->text);
    wy_suggest_assets(loader->file, kind, &suggestion);
    return WY_REFUSE(loader, name, "there is no %s called %s%s", wary_def_name(kind), wy_excerpt(name).text,
                     wy_suggestion_text(&suggestion, "Known").text);
}

const Asset *wy_use_asset(Loader *loader, int32_t kind, const Node *name) {
    Asset *asset = wy_find_asset(loader->file, kind, name->text, name->source, loader->current_asset);
    if (!asset) {
        if (!wy_load_presets(loader)) {
            return NULL;
        }
        asset = wy_find_asset(loader->file, kind, name->text, name->source, loader->current_asset);
    }
    return (asset ? read_asset(loader, asset, name) : refuse_unknown(loader, kind, name)) ? asset : NULL;
}

const Asset *wy_add_inline_profile(Loader *loader, const char *name, const Node *node) {
    if (wy_string_map_get(&loader->file->latest_by_name[WARY_DEF_PROFILE], name)) {
        WY_REFUSE(loader, node, "this profile would be called '%s', as another is; give it a name under profiles",
                  name);
        return NULL;
    }
    Asset *asset = wy_add_asset(loader, WARY_DEF_PROFILE, name, node, node);
    return asset && read_asset(loader, asset, node) ? asset : NULL;
}

bool wy_read_assets(Loader *loader, bool presets) {
    for (uint32_t i = 0; i < loader->file->assets.count; i++) {
        Asset *asset = loader->file->assets.items[i];
        if ((presets || !asset->info.preset) && !read_asset(loader, asset, asset->node)) {
            return false;
        }
    }
    return true;
}
