// Every scenario of the repository gives the same JSON lines from its recording as it gave live.
#include "game.h"

#include <glob.h>

static Tape read_whole(const char *path) {
    Tape text = {0};
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    char block[4096];
    for (size_t count = sizeof block; stream && count == sizeof block;) {
        count = fread(block, 1, sizeof block, stream);
        write_tape(&text, block, count);
    }
    if (stream) {
        fclose(stream);
    }
    return text;
}

// A scene of tests/believable is a scenario once it has a preset, for which this takes the first that it names.
static void fill_in_scene(Tape *text) {
    char preset[64] = "";
    const char *list = text->bytes ? strstr(text->bytes, "# Presets: ") : NULL;
    if (!list || sscanf(list, "# Presets: %63s", preset) != 1) {
        return;
    }
    const char *profile = strcmp(preset, "all") == 0 ? "stealth_guard" : preset;
    const char *choice = strcmp(profile, "shooter_bot") == 0 ? "enemy" : "focus";
    Tape filled = {0};
    for (const char *at = text->bytes; *at;) {
        const char *word = strncmp(at, "PRESET", 6) == 0 ? profile : strncmp(at, "CHOICE", 6) == 0 ? choice : NULL;
        write_tape(&filled, word ? word : at, word ? strlen(word) : 1);
        at += word ? 6 : 1;
    }
    free(text->bytes);
    *text = filled;
}

static void assert_same_lines(const char *path, const char *live, const char *replayed) {
    size_t line = 0;
    for (size_t i = 0; live[i] || replayed[i]; i++) {
        if (live[i] != replayed[i]) {
            fail_msg("%s:\n    live %.600s\nreplayed %.600s", path, live + line, replayed + line);
            return;
        }
        line = live[i] == '\n' ? i + 1 : line;
    }
}

// Any mesh stands in as one wall.
static void round_trip(const char *path, const wary_file *file, double rate, double sample) {
    wary_player_def def;
    wary_player_def_init(&def, sizeof def);
    def.rate = rate;
    def.sample = sample;
    def.keyframes = 0;
    def.read_mesh = read_wall;
    wary_player *player;
    wary_file_error error;
    succeed(wary_player_create(file, &def, &player, &error, sizeof error), &error);
    Tape tape = {0};
    record_player(player, &tape);
    char *live = play_out(player);
    wary_progress expected = progress_of(player);
    wary_player_destroy(player);

    player = open_tape(tape, sample);
    char *replayed = play_out(player);
    assert_same_lines(path, live, replayed);
    assert_contains(replayed, "\"event\":\"end\"");
    wary_progress progress = progress_of(player);
    assert_true(progress.rate == expected.rate && progress.time == expected.time && progress.seed == expected.seed);
    wary_player_destroy(player);
    free(live);
    free(replayed);
    free(tape.bytes);
}

static void round_trip_all(double rate, double sample) {
    static const char *const PATTERNS[] = {"tests/scenarios/*.yaml", "tests/cases/*.yaml", "tests/believable/*.scene",
                                           "examples/*/*.yaml"};
    for (size_t i = 0; i < COUNT(PATTERNS); i++) {
        glob_t found;
        assert_int_equal(glob(PATTERNS[i], 0, NULL, &found), 0);
        int played = 0;
        for (char **path = found.gl_pathv; *path; path++) {
            Tape text = read_whole(*path);
            fill_in_scene(&text);
            wary_file_def def = {sizeof def, (uint32_t)text.length, .path = *path, .text = text.bytes};
            wary_file *file;
            wary_file_error error;
            succeed(wary_file_create(&def, &file, &error, sizeof error), &error);
            if (wary_file_has_scenario(file)) {
                round_trip(*path, file, rate, sample);
                played++;
            }
            wary_file_destroy(file);
            free(text.bytes);
        }
        assert_true(played > 0);
        globfree(&found);
    }
}

TEST(every_scenario_at_its_own_rate) {
    round_trip_all(WARY_UNSET, 0.25);
}

TEST(every_scenario_at_an_odd_rate) {
    round_trip_all(23.7, 0.7);
}

// 1 / (1 / 49.0) is not 49, and at 640 and 3200 steps a second times lie half way between two that can be printed.
TEST(rates_whose_times_round_badly) {
    wary_file *file = parse("{wary: 1, duration: 1, actors: {guard: {profile: guard_dog}, cat: {position: [3, 0]}}}");
    static const double RATES[] = {49, 640, 3200, 59.94, 0.3};
    for (size_t i = 0; i < COUNT(RATES); i++) {
        round_trip("(text)", file, RATES[i], 1e-9);
    }
    wary_file_destroy(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_scenario_at_its_own_rate),
                                       cmocka_unit_test(every_scenario_at_an_odd_rate),
                                       cmocka_unit_test(rates_whose_times_round_badly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
