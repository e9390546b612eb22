// `wary presets`: lists the built-in assets, or prints one to copy.
#include "cli.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 100 };

static const struct {
    int32_t kind;
    const char *heading;
} GROUPS[] = {{WARY_DEF_PROFILE, "Profiles"},   {WARY_DEF_SENSE, "Senses"}, {WARY_DEF_AWARENESS, "Awareness"},
              {WARY_DEF_SELECTOR, "Selectors"}, {WARY_DEF_PLACE, "Places"}, {WARY_DEF_CURVE, "Curves"}};

// The cursor is at `column`. Further lines start with `lead`, padded to that column.
static void print_wrapped(const char *text, const char *lead, int column) {
    int used = column;
    while (*(text += strspn(text, " \n"))) {
        int length = (int)strcspn(text, " \n");
        if (used > column && used + 1 + length > LINE_WIDTH) {
            used = printf("\n%-*s", column, lead) - 1;
        }
        used += printf("%s%.*s", used > column ? " " : "", length, text);
        text += length;
    }
    putchar('\n');
}

static void list(const wary_file *presets) {
    const wary_asset *asset;
    int width = 0;
    for (uint32_t i = 0; (asset = wary_file_asset_at(presets, i)) != NULL; i++) {
        width = cli_width(asset->name) > width ? cli_width(asset->name) : width;
    }
    for (size_t group = 0; group < sizeof GROUPS / sizeof *GROUPS; group++) {
        int listed = 0;
        for (uint32_t i = 0; (asset = wary_file_asset_at(presets, i)) != NULL; i++) {
            if (asset->kind != GROUPS[group].kind) {
                continue;
            }
            if (listed++ == 0) {
                printf("%s%s%s\n", cli_colour(BOLD), GROUPS[group].heading, cli_colour(PLAIN));
            }
            print_wrapped(asset->description, "", printf("  %-*s  ", width, asset->name));
        }
        fputs(listed ? "\n" : "", stdout);
    }
    puts("Use one by its name, or with 'extends: NAME'. 'wary presets NAME' prints it as YAML.");
}

static void print_preset(const wary_asset *asset) {
    uint32_t length = 0;
    wary_def_write(asset->kind, asset->def, asset->name, WARY_FORMAT_YAML, NULL, 0, &length);
    char *text = cli_resize(NULL, (size_t)length + 1, 1);
    wary_def_write(asset->kind, asset->def, asset->name, WARY_FORMAT_YAML, text, length + 1, &length);
    print_wrapped(asset->description, "#", printf("# "));
    fputs(text, stdout);
    free(text);
}

// Presets of different kinds may share a name, and then each is a YAML document of its own.
static bool print_named(const wary_file *presets, const char *name) {
    const wary_asset *asset;
    Guess guess = {0};
    int found = 0;
    for (uint32_t i = 0; (asset = wary_file_asset_at(presets, i)) != NULL; i++) {
        cli_guess(&guess, name, asset->name);
        if (strcmp(asset->name, name) == 0) {
            fputs(found++ ? "---\n" : "", stdout);
            print_preset(asset);
        }
    }
    return found || cli_complain(&guess, "there is no preset '%s' among those that 'wary presets' lists", name);
}

static int presets(const Arguments *arguments) {
    wary_file *file = cli_load(NULL);
    bool printed = file != NULL;
    if (file && arguments->operand_count == 0) {
        list(file);
    } else if (file) {
        printed = print_named(file, arguments->operands[0]);
    }
    wary_file_destroy(file);
    return printed ? 0 : EXIT_BAD_INPUT;
}

const Command presets_command = {
    .name = "presets",
    .operands = "[NAME]",
    .most_operands = 1,
    .summary = "List the built-in presets, or print one as YAML",
    .examples = "  wary presets\n"
                "  wary presets normal_eyes > my_eyes.yaml\n",
    .run = presets,
};
