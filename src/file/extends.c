// Names and `extends`: maps merge, anything else replaces, and null removes.
//
// A null stays in the result, where it reads as the default, so that a misspelt key is found even then.
#include "file/loader.h"

// What the values of a map are: the fields of a form, defs of one kind, or neither.
typedef struct Merge {
    const Form *form;
    const wary_field *defs;
} Merge;

static bool merge_maps(Loader *loader, Merge merge, const Node *node, const Node *base, Node *merged);

static bool is_bookkeeping(const Form *form, const char *key) {
    return form && form->is_asset && (strcmp(key, "extends") == 0 || strcmp(key, "description") == 0);
}

// The row that makes this value a def or defs. A word that another row of that name takes, as in `shape: square`,
// is no asset's name.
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
    Node *items = wy_take(loader, list, (uint64_t)list->count * sizeof *items);
    resolved->items = items;
    for (uint32_t i = 0; items && i < list->count; i++) {
        if (!wy_resolve(loader, kind, &list->items[i], NULL, &items[i])) {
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
                     wy_excerpt(key).text, wary_def_name(row->child), wy_advice(&suggestion, "Inherited").text);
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
        return wy_resolve(loader, merge.defs->child, value, inherited_map, merged);
    }
    const wary_field *row;
    if (!find_def_row(loader, merge.form, key->text, value, &row)) {
        return false;
    }
    if (row && row->type == WARY_FIELD_DEF) {
        return wy_resolve(loader, row->child, value, inherited_map, merged);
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
    Node *pairs = wy_take(loader, node, ((uint64_t)count + node->count) * 2 * sizeof *pairs);
    if (!pairs || !wy_count_values(loader, node, count)) {
        return false;
    }
    if (count > 0) {
        memcpy(pairs, base->items, (size_t)count * 2 * sizeof *pairs);
    }
    for (uint32_t i = 0; i < node->count; i++) {
        const Node *key = wy_key_at(node, i);
        if (is_bookkeeping(merge.form, key->text)) {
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

// A curve's list of keys is short for {keys: LIST}.
static bool wrap_keys(Loader *loader, const wary_field *row, const Node *list, Node *wrapped) {
    Node *pair = wy_take(loader, list, 2 * sizeof *pair);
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

bool wy_resolve(Loader *loader, int32_t kind, const Node *node, const Node *base, Node *resolved) {
    const Form *form = &loader->file->forms[kind];
    if (node->kind == NODE_LIST && form->rows[0].type == WARY_FIELD_KEYS) {
        return wrap_keys(loader, &form->rows[0], node, resolved);
    }
    if (node->kind == NODE_TEXT && form->is_asset && !wy_is_null(node)) {
        const Node *named = resolve_name(loader, kind, "the name", node);
        if (named) {
            *resolved = *named;
        }
        // Someone who reads their own file needs to hear where it names the preset.
        if (named && named->source == SOURCE_PRESETS) {
            resolved->source = node->source;
            resolved->line = node->line;
            resolved->column = node->column;
        }
        return named != NULL;
    }
    if (node->kind != NODE_MAP) {
        return WY_REFUSE(loader, node, "%s must be a map of its fields%s, but this is %s", form->word,
                         form->is_asset ? " or the name of one" : "", wy_excerpt(node).text);
    }
    const Node *description = form->is_asset ? wy_given(node, "description") : NULL;
    if (description && description->kind != NODE_TEXT) {
        return WY_REFUSE(loader, description, "description is %s, but must be text", wy_excerpt(description).text);
    }
    const Node *extends = form->is_asset ? wy_given(node, "extends") : NULL;
    base = extends ? resolve_name(loader, kind, "extends", extends) : base;
    return (base || !extends) && merge_maps(loader, (Merge){.form = form}, node, base, resolved);
}
