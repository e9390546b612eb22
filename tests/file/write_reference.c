// Prints docs/reference.md from the rows that the reader itself uses.
#include "scenario/format.h"

#include <stdio.h>
#include <string.h>

// Rows bounded by this or more are bounded only to keep arithmetic finite.
#define NO_REAL_BOUND 1e6

static const char *heading_of(const Form *forms, int32_t form) {
    return strchr(forms[form].noun, ' ') + 1;
}

static void print_link(const Form *forms, int32_t form) {
    printf("[%s](#", heading_of(forms, form));
    for (const char *letter = heading_of(forms, form); *letter; letter++) {
        putchar(*letter == ' ' ? '-' : *letter);
    }
    putchar(')');
}

static void print_choices(const wary_field *row, int32_t mask, const char *between) {
    const char *lead = "";
    for (int32_t i = row->type == WARY_FIELD_CHOICE ? (int32_t)row->min : 0; row->choices[i]; i++) {
        if (mask >> i & 1) {
            printf("%s`%s`", lead, row->choices[i]);
            lead = between;
        }
    }
}

static void print_number_type(const wary_field *row) {
    printf("%s", row->type == WARY_FIELD_INTEGER ? "whole number" : *row->unit ? row->unit : "number");
    bool above = row->flags & WARY_FIELD_ABOVE_MIN;
    if (row->max < NO_REAL_BOUND && row->min < row->max) {
        printf(", %s%g to %g", above ? "above " : "", row->min, row->max);
    } else if (row->min > -NO_REAL_BOUND && row->min < row->max) {
        printf(", %s %g", above ? "above" : "from", row->min);
    }
    printf("%s", !(row->flags & WARY_FIELD_UNLIMITED) ? "" : *row->unit == 's' ? ", or `forever`" : ", or `unlimited`");
}

static const char *plain_type(int32_t type) {
    static const struct {
        int32_t type;
        const char *words;
    } TYPES[] = {{WARY_FIELD_FLAG, "`true`, `false`"},
                 {WARY_FIELD_PAIR, "[low, high]"},
                 {WARY_FIELD_VECTOR, "vector"},
                 {WARY_FIELD_OFFSET, "offset"},
                 {WARY_FIELD_TEXTS, "list of names"},
                 {WARY_FIELD_TAG_QUERY, "tag query"},
                 {WARY_FIELD_ID, "actor"},
                 {WARY_FIELD_KEYS, "list of [x, y]"},
                 {WARY_FIELD_OFFSETS, "list of offsets"},
                 {WARY_FIELD_ATTRIBUTES, "map of numbers"},
                 {FIELD_TARGET, "actor, or `?1`..."},
                 {FIELD_ACTORS, "list of actors"},
                 {FIELD_PROFILE, "[profile](#profile)"},
                 {FIELD_LONG_TEXT, "text"},
                 {FIELD_SEED, "whole number, from 0"},
                 {FIELD_POINTS, "list of vectors"},
                 {FIELD_NUMBERS, "list of numbers"},
                 {FIELD_SCORES, "map of numbers"},
                 {FIELD_VALUE, "any"},
                 {FIELD_FILE_PATHS, "list of paths"},
                 {FIELD_EXPECTATIONS, "list of [expectations](#expectation-of-a-record)"}};
    for (uint32_t i = 0; i < WY_COUNT(TYPES); i++) {
        if (TYPES[i].type == type) {
            return TYPES[i].words;
        }
    }
    return "name";
}

static void print_type(const Form *forms, const wary_field *row) {
    if (wy_row_holds_defs(row)) {
        printf("%s", row->type == WARY_FIELD_DEF ? "" : row->type == WARY_FIELD_DEF_MAP ? "map: " : "list: ");
        print_link(forms, row->child);
    } else if (row->choices) {
        printf("%s", row->type == WARY_FIELD_CHOICES ? "list of " : "");
        print_choices(row, -1, ", ");
        printf("%s", row->flags & WARY_FIELD_OPEN ? ", or a name" : "");
    } else if (row->type == WARY_FIELD_NUMBER || row->type == WARY_FIELD_INTEGER) {
        print_number_type(row);
    } else if (row->type == FIELD_REASON) {
        for (int32_t i = 1; *wary_reason_name(i) != '?'; i++) {
            printf("%s`%s`", i > 1 ? ", " : "", wary_reason_name(i));
        }
    } else {
        printf("%s", plain_type(row->type));
    }
}

static void print_default(const wary_field *row) {
    if (row->flags & (WARY_FIELD_REQUIRED | WARY_FIELD_OPTIONAL | FIELD_UNSTORED)) {
        printf("%s", row->flags & WARY_FIELD_REQUIRED ? "required" : "");
    } else if (row->type == WARY_FIELD_FLAG) {
        printf("`%s`", row->initial != 0 ? "true" : "false");
    } else if (row->type == WARY_FIELD_CHOICE || row->type == WARY_FIELD_CHOICES) {
        print_choices(row, row->type == WARY_FIELD_CHOICE ? 1 << (int32_t)row->initial : (int32_t)row->initial, ", ");
    } else if (row->type == WARY_FIELD_PAIR) {
        printf("[%g, %g]", row->initial, row->initial_second);
    } else if (row->type == WARY_FIELD_VECTOR) {
        printf("[%g, 0, 0]", row->initial);
    } else if (row->initial == WARY_UNLIMITED) {
        printf(*row->unit == 's' ? "`forever`" : "`unlimited`");
    } else if (row->type == WARY_FIELD_NUMBER || row->type == WARY_FIELD_INTEGER || row->initial != 0) {
        printf("%g", row->initial);
    }
}

static void print_form(const Form *forms, int32_t id) {
    const Form *form = &forms[id];
    const wary_field *variant = form->variant_row < 0 ? NULL : &form->rows[form->variant_row];
    const char *heading = heading_of(forms, id);
    printf("\n## %c%s\n\n", *heading - 'a' + 'A', heading + 1);
    printf("%s",
           form->is_asset ? "An asset: a name can stand for it, and it may have `extends` and `description`.\n\n" : "");
    printf("| Key |%s Value | Default | Meaning |\n|---|%s---|---|---|\n", variant ? " For |" : "",
           variant ? "---|" : "");
    for (const wary_field *row = form->rows; row < form->rows + form->row_count; row++) {
        if (row->flags & WARY_FIELD_KEY) {
            continue;
        }
        printf("| `%s` | ", row->name);
        if (variant) {
            bool all = row->sense_types == 0 || row->sense_types == variant->sense_types;
            print_choices(variant, all ? 0 : row->sense_types, ", ");
            printf("%s | ", all ? "all" : "");
        }
        print_type(forms, row);
        printf(" | ");
        print_default(row);
        printf(" | %s |\n", row->help);
    }
}

int main(void) {
    Arena arena = {0};
    Form forms[FORM_COUNT];
    if (!wy_forms_build(&arena, &wy_scenario_forms, forms)) {
        return 1;
    }
    puts("# File reference\n\n"
         "Every key that a file can hold. [Files](files.md) explains how they fit together. This page is generated "
         "from\n"
         "the tables that the reader uses: `cmake --build build --target reference`.\n\n"
         "A dotted key is a nested map: `switch.delta` is written `switch: {delta: 0.1}`. A key that is listed twice\n"
         "takes either form. A *vector* is [x, y, z], or two numbers in the ground plane. An *offset* is a height, or\n"
         "[forward, up, right]. A curve may be written as its list of keys alone.");
    print_form(forms, FORM_FILE);
    for (int32_t id = 0; id < FORM_COUNT; id++) {
        if (id != FORM_FILE && wy_is_form(id)) {
            print_form(forms, id);
        }
    }
    wy_arena_release(&arena);
    return 0;
}
