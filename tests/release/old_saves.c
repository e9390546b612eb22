// Saves that release 1.0 wrote in mid-story load whole, and run on as they did there. write_fixtures.c says what each
// one holds.
#include "story.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static FILE *open_fixture(const char *name, const char *ending) {
    char path[256];
    snprintf(path, sizeof path, "tests/release/fixtures/%s.%s", name, ending);
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_msg("cannot open %s", path);
    }
    return file;
}

static void loads_and_runs_on_alike(void **state) {
    static char bytes[1 << 17];
    FILE *file = open_fixture(*state, "save");
    Save save = {bytes, fread(bytes, 1, sizeof bytes, file)};
    fclose(file);

    wary_file *presets = load_presets();
    Trace trace = {.mode = TRACE_COMPARE, .file = open_fixture(*state, "trace")};
    play_fixture(KINDS, 0, &(Plot){0}, presets, &trace, save);
    bool compared_all = getc(trace.file) == EOF;
    fclose(trace.file);
    wary_file_destroy(presets);
    if (trace_failed(&trace)) {
        fprintf(stderr, "%s\n", trace.failure);
        fail();
    }
    assert_true(compared_all);
}

#define FIXTURE(fixture)                                                                                               \
    { .name = (fixture), .test_func = loads_and_runs_on_alike, .initial_state = (void *)(fixture) }

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE("quiet"), FIXTURE("meters"), FIXTURE("memories"), FIXTURE("budget"),
                                       FIXTURE("presets")};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
