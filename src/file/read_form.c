#include "file/read_form.h"

#include "file/read_scalar.h"
#include "file/read_value.h"

#include <stdio.h>

// A map being read. `prefix` is "switch." inside `switch`, and "" in the form's own map.
typedef struct MapReader {
    Loader *loader;
    const Form *form;
    const Node *map;
    const char *name;
    int32_t variant;
    char prefix[64];
    void *into; // NULL: only check the keys
} MapReader;

static bool read_pairs(const MapReader *reader, const Node *map);

// What follows the reading's prefix in a row's name, or NULL if the row is not for this map.
static const char *key_of(const MapReader *reader, const wary_field *row) {
    const char *name = row->name;
    for (const char *prefix = reader->prefix; *prefix; prefix++) {
        if (*name++ != *prefix) {
            return NULL;
        }
    }
    return row->flags & WARY_FIELD_KEY ? NULL : name;
}

// What follows `key` in a row's name: "" for its own row, or a dot and more for one inside it. NULL for any other.
static const char *match(const MapReader *reader, const wary_field *row, const Node *key) {
    const char *name = key_of(reader, row);
    if (!name || *name != *key->text) {
        return NULL;
    }
    size_t length = strcspn(name, ".");
    return strncmp(name, key->text, length) == 0 && !key->text[length] ? name + length : NULL;
}

static bool suits(const wary_field *row, const Node *value) {
    switch (row->type) {
    case WARY_FIELD_DEF:
    case WARY_FIELD_DEF_MAP:
        return value->kind == NODE_MAP;
    case WARY_FIELD_PAIR:
    case WARY_FIELD_TEXTS:
        return value->kind == NODE_LIST;
    default:
        return value->kind == NODE_TEXT;
    }
}

static void offer_keys(const MapReader *reader, Suggestion *suggestion) {
    for (uint32_t i = 0; i < reader->form->row_count; i++) {
        const wary_field *row = &reader->form->rows[i];
        const char *name = key_of(reader, row);
        if (name && *name != '$' && wy_row_applies(row, reader->variant)) {
            char key[64];
            snprintf(key, sizeof key, "%.*s", (int)strcspn(name, "."), name);
            wy_suggestion_offer(suggestion, key);
        }
    }
    if (reader->form->is_asset && !*reader->prefix) {
        wy_suggestion_offer(suggestion, "extends");
        wy_suggestion_offer(suggestion, "description");
    }
}

// `other_variant`: it is a key of another variant, such as a sight sense's in a hearing sense.
static bool refuse_key(const MapReader *reader, const Node *key, bool other_variant) {
    const Form *form = reader->form;
    Suggestion suggestion;
    wy_suggestion_start(&suggestion, other_variant ? "" : key->text);
    offer_keys(reader, &suggestion);
    SuggestionText advice = wy_suggestion_text(&suggestion, "Allowed");
    if (other_variant) {
        const wary_field *variant = &form->rows[form->variant_row];
        return WY_REFUSE(reader->loader, key, "the key %s does not apply where %s is %s%s", wy_excerpt(key).text,
                         variant->name, variant->choices[reader->variant], advice.text);
    }
    const char *hint = strchr(key->text, ':')                   ? " (a colon needs a space after it)"
                       : strchr(key->text, '.')                 ? " (nest maps in place of dots)"
                       : strncmp(key->text, "\xc2\xa0", 2) == 0 ? " (it is indented with no-break spaces)"
                                                                : "";
    size_t nested = strlen(reader->prefix);
    return WY_REFUSE(reader->loader, key, "unknown key %s%s in %.*s%s", wy_excerpt(key).text, hint,
                     nested ? (int)nested - 1 : (int)strlen(form->noun), nested ? reader->prefix : form->noun,
                     advice.text);
}

static bool read_children(const MapReader *reader, const wary_field *row, const Node *node) {
    Loader *loader = reader->loader;
    bool keyed = row->type == WARY_FIELD_DEF_MAP;
    if (node->kind != (keyed ? NODE_MAP : NODE_LIST)) {
        return WY_REFUSE(loader, node, "%s is %s, but must be %s", row->name, wy_excerpt(node).text,
                         keyed ? "a map from names to their fields" : "a list");
    }
    // In a profile, a null is a sense or selector that was removed.
    bool removable = keyed && row->child < FORM_FILE;
    uint32_t count = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        count += !removable || !wy_is_null(wy_value_at(node, i));
    }
    uint32_t size = loader->file->forms[row->child].size;
    char *items =
        wy_check_count(loader, row, node, count) ? wy_loader_allocate(loader, node, (uint64_t)count * size) : NULL;
    if (!items) {
        return false;
    }
    wy_store_items(row, reader->into, count > 0 ? items : NULL, count);
    for (uint32_t i = 0; i < node->count; i++) {
        const Node *child = keyed ? wy_value_at(node, i) : &node->items[i];
        const char *name = NULL;
        if (removable && wy_is_null(child)) {
            continue;
        }
        if ((keyed && !wy_read_name(loader, "a name", wy_key_at(node, i), &name)) ||
            !wy_read_form(loader, row->child, child, name, items)) {
            return false;
        }
        items += size;
    }
    return true;
}

static bool read_row(const MapReader *reader, const wary_field *row, const Node *value) {
    Loader *loader = reader->loader;
    if (row->type == WARY_FIELD_DEF) {
        void *child = wy_loader_allocate(loader, value, loader->file->forms[row->child].size);
        wy_store_items(row, reader->into, child, 1);
        return child && wy_read_form(loader, row->child, value, NULL, child);
    }
    if (row->type == FIELD_PROFILE) {
        return loader->scenario_readers.read_profile(loader, reader->map, reader->name, value,
                                                     (wary_id *)((char *)reader->into + row->offset));
    }
    return wy_row_holds_defs(row) ? read_children(reader, row, value) : wy_read_value(loader, row, value, reader->into);
}

static bool read_nested(const MapReader *reader, const Node *key, const Node *value) {
    MapReader nested = *reader;
    size_t length = strlen(nested.prefix);
    snprintf(nested.prefix + length, sizeof nested.prefix - length, "%s.", key->text);
    if (value->kind == NODE_MAP) {
        return read_pairs(&nested, value);
    }
    Suggestion suggestion;
    wy_suggestion_start(&suggestion, "");
    offer_keys(&nested, &suggestion);
    return WY_REFUSE(reader->loader, value, "%s is %s, but must be a map with any of: %s", key->text,
                     wy_excerpt(value).text, suggestion.all);
}

// Of several rows with the key's name, the one that suits the value reads it.
static bool read_pair(const MapReader *reader, const Node *key, const Node *value) {
    const wary_field *chosen = NULL;
    bool nests = false;
    bool other_variant = false, is_added = false;
    for (uint32_t i = 0; i < reader->form->row_count; i++) {
        const wary_field *row = &reader->form->rows[i];
        const char *rest = match(reader, row, key);
        if (rest && !wy_row_applies(row, reader->variant)) {
            other_variant = true;
            is_added |= (row->flags & WARY_FIELD_ADDED) != 0;
        } else if (rest && *rest) {
            nests = true;
        } else if (rest && (!chosen || (!suits(chosen, value) && suits(row, value)))) {
            chosen = row;
        }
    }
    if (!chosen && !nests) {
        // A file that changes the type of a preset's sense must go on loading as the preset gains fields.
        return (is_added && key->source == SOURCE_PRESETS) || refuse_key(reader, key, other_variant);
    }
    if (!reader->into || wy_is_null(value) || (chosen && (chosen->flags & FIELD_UNSTORED))) {
        return true;
    }
    return chosen && !(nests && value->kind == NODE_MAP) ? read_row(reader, chosen, value)
                                                         : read_nested(reader, key, value);
}

static bool read_pairs(const MapReader *reader, const Node *map) {
    for (uint32_t i = 0; i < map->count; i++) {
        if (!read_pair(reader, wy_key_at(map, i), wy_value_at(map, i))) {
            return false;
        }
    }
    return wy_count_values(reader->loader, map, 1 + map->count);
}

bool wy_check_keys(Loader *loader, int32_t form, const Node *node) {
    return read_pairs(&(MapReader){.loader = loader, .form = &loader->file->forms[form], .variant = -1}, node);
}

static bool check_required(const MapReader *reader, const wary_field *row) {
    if (!(row->flags & WARY_FIELD_REQUIRED) || (row->flags & WARY_FIELD_KEY) || wy_given(reader->map, row->name)) {
        return true;
    }
    Suggestion suggestion;
    wy_suggestion_start(&suggestion, "");
    wy_suggestion_offer_all(&suggestion, row->choices);
    return WY_REFUSE(reader->loader, reader->map, "%s needs '%s'%s%s", reader->form->noun, row->name,
                     row->choices ? ", one of: " : "", suggestion.all);
}

// If the variant's key (such as `type`) is missing, it is probably misspelt, so unknown keys are reported first.
static bool read_variant(MapReader *reader, int32_t form) {
    wary_field row = reader->form->rows[reader->form->variant_row];
    const Node *value = wy_given(reader->map, row.name);
    row.offset = 0;
    return value ? wy_read_value(reader->loader, &row, value, &reader->variant)
                 : wy_check_keys(reader->loader, form, reader->map) && check_required(reader, &row);
}

static void put_default(const wary_field *row, void *into) {
    void *value = (char *)into + row->offset;
    if (row->type == WARY_FIELD_NUMBER || row->type == WARY_FIELD_VECTOR) {
        *(double *)value = row->initial;
    } else if (row->type == WARY_FIELD_INTEGER || row->type == WARY_FIELD_FLAG || row->type == WARY_FIELD_CHOICE) {
        *(int32_t *)value = (int32_t)row->initial;
    } else if (row->type == FIELD_SEED) {
        *(uint64_t *)value = (uint64_t)row->initial;
    }
}

static void put_defaults(const MapReader *reader, int32_t id) {
    const Form *form = reader->form;
    if (form->def_kind >= 0) {
        wary_def_init(form->def_kind, (char *)reader->into + form->def_offset, wary_def_size(form->def_kind),
                      reader->variant);
    }
    if (id >= FORM_FILE) {
        *(const Node **)reader->into = reader->map;
    }
    for (uint32_t i = 0; i < form->row_count; i++) {
        const wary_field *row = &form->rows[i];
        if (row->flags & WARY_FIELD_KEY) {
            wy_store_items(row, reader->into, reader->name, 1);
        } else if (id >= FORM_FILE && !(row->flags & FIELD_UNSTORED)) {
            put_default(row, reader->into);
        }
    }
}

bool wy_read_form(Loader *loader, int32_t form, const Node *node, const char *name, void *into) {
    MapReader reader = {loader, &loader->file->forms[form], node, name, -1, "", into};
    if (node->kind != NODE_MAP && !(reader.form->rules.may_be_null && wy_is_null(node))) {
        return WY_REFUSE(loader, node, "%s must be a map of its fields, but this is %s", reader.form->noun,
                         wy_excerpt(node).text);
    }
    if (reader.form->variant_row >= 0 && !read_variant(&reader, form)) {
        return false;
    }
    put_defaults(&reader, form);
    if (node->kind == NODE_MAP && !read_pairs(&reader, node)) {
        return false;
    }
    for (uint32_t i = 0; i < reader.form->row_count; i++) {
        if (!check_required(&reader, &reader.form->rows[i])) {
            return false;
        }
    }
    return true;
}
