// Each limit: a file at it loads, and one past it is refused.
#include "support.h"

enum { ROOM = WARY_FILE_MAX_BYTES + 1024 };

typedef struct Script {
    char *text;
    size_t length;
} Script;

#define ADD(script, ...)                                                                                               \
    ((script)->length += (size_t)snprintf((script)->text + (script)->length, ROOM - (script)->length, __VA_ARGS__))

static Script start(const char *text) {
    Script script = {malloc(ROOM), 0};
    ADD(&script, "wary: 1\n%s", text);
    return script;
}

// With a NULL `refusal`, it must load.
static void finish(Script *script, const char *refusal) {
    wary_file *file;
    wary_file_error error;
    wary_status status = wary_file_parse(script->text, &file, &error, sizeof error);
    free(script->text);
    wary_file_destroy(file);
    if (refusal) {
        assert_int_equal(status, WARY_LIMIT);
        assert_contains(error.message, refusal);
    } else {
        succeed(status, &error);
    }
}

TEST(size) {
    Script script = start("");
    memset(script.text + script.length, ' ', WARY_FILE_MAX_BYTES);
    script.text[WARY_FILE_MAX_BYTES + 1] = 0;
    finish(&script, "32 MiB");
}

TEST(values_and_directives) {
    Script script = start("description: [[");
    for (int i = 0; i < WARY_FILE_MAX_VALUES; i++, script.length += 2) {
        memcpy(script.text + script.length, "1,", sizeof "1,");
    }
    finish(&script, "too many values");
    script = start("...\n");
    for (int i = 0; i < 100000; i++) {
        ADD(&script, "%%TAG !t%d! x\n", i);
    }
    finish(&script, "too many directives");
}

TEST(nesting_counts_through_aliases) {
    Script script = start("description: ");
    for (int i = 0; i < 100000; i++) {
        ADD(&script, "[");
    }
    finish(&script, "nest too deeply");
    script = start("a0: &a0 []\n");
    for (int i = 1; i <= WARY_FILE_MAX_NESTING; i++) {
        ADD(&script, "a%d: &a%d [*a%d]\n", i, i, i - 1);
    }
    finish(&script, "nest too deeply");
}

TEST(aliases_count_in_full) {
    Script script = start("a0: &a0 x\n");
    for (int i = 1; i < 40; i++) {
        ADD(&script, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    }
    finish(&script, "each use of an alias");
}

TEST(assets_count_in_full) {
    Script script = start("curves: {c: [");
    for (int i = 0; i < WARY_MAX_CURVE_KEYS; i++) {
        ADD(&script, "[%d, 1], ", i);
    }
    ADD(&script, "]}\nsenses:\n  s: {type: sight, age_curve: c, distance_curve: c, contact_curve: c}\n");
    for (int i = 0; i < 10000; i++) {
        ADD(&script, "  s%d: s\n", i);
    }
    finish(&script, "each use of an asset");
}

TEST(extends_in_either_order) {
    for (int variant = 0; variant < 4; variant++) {
        int depth = WARY_FILE_MAX_EXTENDS_DEPTH + variant / 2;
        Script script = start("senses:\n  s0: {type: sight}\n");
        for (int i = 1; i <= depth; i++) {
            int link = variant % 2 ? i : depth + 1 - i;
            ADD(&script, "  s%d: {extends: s%d}\n", link, link - 1);
        }
        finish(&script, variant / 2 ? "extend one another too deeply" : NULL);
    }
}

TEST(actors) {
    for (int over = 0; over < 2; over++) {
        Script script = start("duration: 1\nactors:\n");
        for (int i = 0; i < WARY_FILE_MAX_ACTORS + over; i++) {
            ADD(&script, " a%d:\n", i);
        }
        finish(&script, over ? "too many entries in 'actors'" : NULL);
    }
}

TEST(steps_and_repeats) {
    Script script = start("duration: 1e6\nrate: 100");
    finish(&script, NULL);
    script = start("duration: 1e6\nrate: 101");
    finish(&script, "too many steps");
    script = start("duration: 1000\nscript: [{at: 0, every: 1e-6, din: {level: 1}}]");
    finish(&script, "acts too often");
}

// Every file includes `*fan` new ones.
static void read_endless_includes(void *fan, const char *path, wary_reply *reply) {
    char text[8192] = "wary: 1\ninclude:\n";
    for (int i = 0; i < *(int *)fan && (*(int *)fan == 1 || strlen(path) < 4); i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "- %s-%d\n", path, i);
    }
    wary_reply_text(reply, text, WARY_WHOLE_TEXT);
}

TEST(includes) {
    for (int fan = 1; fan < 50; fan += 29) {
        wary_file_def def;
        wary_file_def_init(&def, sizeof def);
        def.path = "a";
        def.read = read_endless_includes;
        def.read_context = &fan;
        wary_file *file;
        wary_file_error error;
        assert_int_equal(wary_file_create(&def, &file, &error, sizeof error), WARY_LIMIT);
        assert_contains(error.message, fan == 1 ? "includes nest too deeply" : "too many includes");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(size),
        cmocka_unit_test(values_and_directives),
        cmocka_unit_test(nesting_counts_through_aliases),
        cmocka_unit_test(aliases_count_in_full),
        cmocka_unit_test(assets_count_in_full),
        cmocka_unit_test(extends_in_either_order),
        cmocka_unit_test(actors),
        cmocka_unit_test(steps_and_repeats),
        cmocka_unit_test(includes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
