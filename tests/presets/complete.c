// Every preset has a description, a place in the manual, and a scenario of its name that uses it and expects something.
#include "wary/file.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static void assert_has_scenario(const wary_asset *preset) {
    char path[300];
    snprintf(path, sizeof path, "tests/presets/%s.yaml", preset->name);
    wary_file *file;
    wary_player *player = NULL;
    wary_file_error error;
    if (wary_file_load(path, &file, &error, sizeof error) ||
        wary_player_create(file, NULL, &player, &error, sizeof error)) {
        fail_msg("the preset %s lacks a scenario: %s", preset->name, error.text);
    }
    // A file holds only the presets that it uses.
    const wary_asset *used = wary_file_asset_find(file, preset->kind, preset->name);
    wary_expectation expectation;
    if (!used || !used->preset || wary_player_expectation(player, 0, &expectation, sizeof expectation) != WARY_OK) {
        fail_msg("%s must use the preset, and expect something", path);
    }
    wary_player_destroy(player);
    wary_file_destroy(file);
}

static void every_preset_is_described_and_shown(void **state) {
    (void)state;
    static char manual[1 << 16];
    FILE *page = fopen("docs/presets.md", "r");
    assert_non_null(page);
    assert_true(fread(manual, 1, sizeof manual - 1, page) > 0);
    fclose(page);

    wary_file *presets;
    assert_int_equal(wary_file_create(NULL, &presets, NULL, 0), WARY_OK);
    const wary_asset *preset;
    uint32_t count = 0;
    for (; (preset = wary_file_asset_at(presets, count)) != NULL; count++) {
        char row[300];
        snprintf(row, sizeof row, "| `%s` |", preset->name);
        if (!*preset->description || !strstr(manual, row)) {
            fail_msg("the preset %s needs a description, and a row in docs/presets.md", preset->name);
        }
        assert_has_scenario(preset);
    }
    assert_true(count >= 16);
    wary_file_destroy(presets);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_preset_is_described_and_shown)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
