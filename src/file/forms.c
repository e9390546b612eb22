#include "file/forms.h"

#include <string.h>

const char *wy_asset_section(int32_t kind) {
    const wary_field *row = wy_recipe(FORM_FILE)->rows;
    for (; row->name; row++) {
        if (row->type == WARY_FIELD_DEF_MAP && row->child == kind && kind < FORM_FILE) {
            break;
        }
    }
    return row->name;
}

static bool takes_row(const Recipe *recipe, const wary_field *row) {
    for (const wary_field *own = recipe->rows; own && own->name; own++) {
        if (strcmp(own->name, row->name) == 0) {
            return false;
        }
    }
    for (const char *const *name = recipe->only; name && *name; name++) {
        if (strcmp(*name, row->name) == 0) {
            return true;
        }
    }
    return !recipe->only;
}

// Counts the rows, and copies them too if there is somewhere to put them.
static uint32_t gather_rows(const Recipe *recipe, wary_field *rows) {
    uint32_t count = 0;
    for (; recipe->rows && recipe->rows[count].name; count++) {
        if (rows) {
            rows[count] = recipe->rows[count];
        }
    }
    const wary_field *row;
    for (uint32_t i = 0; (row = wary_field_at(recipe->kind, i)) != NULL; i++) {
        if (!takes_row(recipe, row)) {
            continue;
        }
        if (rows) {
            rows[count] = *row;
            rows[count].offset += recipe->start;
            rows[count].count_offset += row->count_offset ? recipe->start : 0;
        }
        count++;
    }
    return count;
}

static int32_t variant_row(const Form *form) {
    for (uint32_t i = 0; i < form->row_count; i++) {
        const wary_field *row = &form->rows[i];
        if (row->type == WARY_FIELD_CHOICE && row->sense_types && (row->flags & WARY_FIELD_REQUIRED)) {
            return (int32_t)i;
        }
    }
    return -1;
}

bool wy_forms_build(Arena *arena, Form forms[FORM_COUNT]) {
    for (int32_t id = 0; id < FORM_COUNT; id++) {
        Recipe recipe = *wy_recipe(id);
        if (id < FORM_FILE) {
            recipe = (Recipe){.word = recipe.word, .size = wary_def_size(id), .kind = id};
        }
        wary_field *rows = wy_arena_take(arena, (uint64_t)gather_rows(&recipe, NULL) * sizeof *rows);
        if (!rows) {
            return false;
        }
        forms[id] = (Form){.word = recipe.word,
                           .rows = rows,
                           .row_count = gather_rows(&recipe, rows),
                           .size = recipe.size,
                           .kind = recipe.kind,
                           .start = recipe.start,
                           .is_asset = wy_asset_section(id) != NULL};
        forms[id].variant = variant_row(&forms[id]);
    }
    return true;
}
