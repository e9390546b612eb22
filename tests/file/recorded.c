// Scenarios that take their world from a recording.
#include "game.h"

#define HEAD "wary: 1\nrecording: bug.waryrec\n"
#define GUARD(range, gain)                                                                                             \
    "profiles: {guard: {senses: {eyes: {type: sight, range: " #range "}}, awareness: {gain: " #gain "}}}\n"

typedef struct Run {
    wary_file *file;
    wary_player *player;
    wary_file_error error;
    wary_status status;
} Run;

static Tape game;

static Run start(Tape *tape, const char *text) {
    Run run = {0};
    run.status =
        load_files(FILES("bugs/test.yaml", text, "guards.yaml", "wary: 1\n" GUARD(20, 0.1)), &run.file, &run.error);
    wary_player_def def = {sizeof def, .rate = WARY_UNSET, .read_mesh = read_tape, .context = tape};
    if (run.status == WARY_OK) {
        run.status = wary_player_create(run.file, &def, &run.player, &run.error, sizeof run.error);
    }
    return run;
}

static void finish(Run *run) {
    wary_player_destroy(run->player);
    wary_file_destroy(run->file);
}

static wary_expectation result_of(const Run *run, uint32_t index) {
    wary_expectation result = {0};
    assert_int_equal(wary_player_expectation(run->player, index, &result, sizeof result), WARY_OK);
    return result;
}

// `outcomes` has a letter for each expectation: Held, Missed or Pending.
static void assert_outcomes(const Run *run, const char *outcomes) {
    for (uint32_t i = 0; outcomes[i]; i++) {
        wary_expectation result = result_of(run, i);
        if ("PHM"[result.outcome] != outcomes[i]) {
            fail_msg("%s is %c: %s", result.subject, "PHM"[result.outcome], result.actual);
        }
    }
    assert_int_equal(wary_player_expectation(run->player, (uint32_t)strlen(outcomes), &(wary_expectation){0}, 4),
                     WARY_NOT_FOUND);
}

static Run play_through(Tape *tape, const char *text, const char *outcomes) {
    Run run = start(tape, text);
    succeed(run.status, &run.error);
    seek(run.player, progress_of(run.player).duration);
    assert_outcomes(&run, outcomes);
    return run;
}

TEST(every_form_of_expectation_is_judged_on_the_games_clock) {
    Run run = play_through(&game,
                           HEAD "expect:\n"
                                "  - {at: 601, observer: guard@0, target: thief, awareness: 0.5}\n"
                                "  - {at: 601, observer: guard@1, target: thief, known: false}\n"
                                "  - {at: 602, observer: guard@0, fact: focus.target, is: thief}\n"
                                "  - {at: 604, observer: guard@0, fact: mood, is: 3}\n"
                                "  - {at: 606, observer: dog, fact: search.active, is: false}\n"
                                "  - {at: 602, observer: guard@1, selector: focus, scores: {}}\n"
                                "  - {at: 600, actor: sniper, position: [30, 0]}\n"
                                "  - {event: stage, observer: guard@0, to: aware, times: [601.8]}\n"
                                "  - {event: sensed, sense: nose, count: 0}\n"
                                "  - {at: 601, observer: guard@0, target: thief, stage: unaware}\n"
                                "  - {at: 601, actor: dog, position: [-5, 0]}\n",
                           "HHHHHHHHHMM");
    assert_string_equal(result_of(&run, 9).subject, "guard@0's record of thief at 601 s");
    assert_int_equal(result_of(&run, 9).line, 13);
    assert_string_equal(result_of(&run, 10).actual, "dog is not there");
    assert_true(wary_file_has_scenario(run.file));
    wary_replay_progress progress;
    wary_replay_get(wary_player_replay(run.player), &progress, sizeof progress);
    assert_true(!progress.retuned && !progress.diverged_step);
    uint32_t count = 1;
    assert_int_equal(wary_file_check_level(run.file, read_wall, NULL, NULL, 0, 0, &count, NULL, 0), WARY_OK);
    assert_int_equal(count, 0);
    finish(&run);
}

TEST(included_profiles_replace_the_games_and_seeking_counts_nothing_twice) {
    Run run = start(&game, HEAD "include: ../guards.yaml\n"
                                "expect:\n"
                                "  - {at: 601, observer: guard@0, target: thief, awareness: 0.1}\n"
                                "  - {at: 605, observer: guard@0, target: thief, awareness: 0.5}\n"
                                "  - {event: sensed, count: 1}\n");
    succeed(run.status, &run.error);
    seek(run.player, 603.5);
    assert_outcomes(&run, "HPP");
    seek(run.player, 0);
    seek(run.player, 600.5);
    seek(run.player, 606);
    assert_outcomes(&run, "HHH");
    finish(&run);
}

TEST(a_sense_that_the_file_adds_can_be_expected_and_a_preset_changes_nothing) {
    Tape tape = record_scenario("wary: 1\nduration: 1\nup: z\n"
                                "profiles: {stealth_guard: {}, boss: {}}\n"
                                "actors: {a: {profile: stealth_guard}, b: {profile: boss}, thief: {position: [5, 1]}}\n"
                                "script: [{at: 0.5, noise: {position: [2, 0]}}]\n",
                                10);
    Run run = play_through(&tape,
                           HEAD "profiles: {boss: {extends: stealth_guard}}\n"
                                "expect:\n"
                                "  - {event: sensed, observer: b, sense: eyes, target: thief, count: 1}\n"
                                "  - {event: sensed, observer: a, count: 0}\n"
                                "  - {at: 1, observer: b, target: '?1', known: true}\n"
                                "  - {at: 1, actor: thief, position: [5, 1]}\n",
                           "HHHH");
    finish(&run);
    free(tape.bytes);
}

TEST(nothing_after_an_unanswered_ray_can_be_judged) {
    Run run = play_through(&game,
                           HEAD "profiles: {hound: {senses: {eyes: {type: sight}}}}\n"
                                "expect:\n"
                                "  - {at: 603, observer: guard@0, target: thief, stage: aware}\n"
                                "  - {at: 603.1, observer: dog, target: thief, stage: unaware}\n"
                                "  - {event: sensed, observer: dog, count: 0}\n",
                           "HMM");
    for (uint32_t i = 1; i < 3; i++) {
        assert_contains(result_of(&run, i).actual, "cannot be judged: at 603.125 s it takes a sight ray from dog to ");
        assert_string_equal(strrchr(result_of(&run, i).actual, ','), ", which the game never answered");
    }
    assert_string_equal(result_of(&run, 1).expected, "stage unaware");
    finish(&run);
}

TEST(unanswered_rays_at_places_put_only_places_in_doubt) {
    Run run = play_through(&game,
                           HEAD "profiles:\n"
                                "  guard:\n"
                                "    senses: {eyes: {type: sight, range: 20}}\n"
                                "    places: {cover: {extends: cover, selector: focus}}\n"
                                "expect:\n"
                                "  - {at: 605, observer: guard@0, target: thief, stage: aware}\n"
                                "  - {event: stage, to: aware, count: 1}\n"
                                "  - {at: 605, observer: guard@0, fact: cover.position, is: null}\n"
                                "  - {event: place, count: 0}\n",
                           "HHMM");
    assert_contains(result_of(&run, 2).actual, "cannot be judged: it takes rays or tests at places");
    finish(&run);
}

TEST(unanswered_rays_of_a_selector_put_no_meter_in_doubt) {
    Run run = play_through(&game,
                           HEAD "profiles:\n"
                                "  guard:\n"
                                "    senses: {eyes: {type: sight, range: 20}}\n"
                                "    selectors: {focus: {line_of_sight: true}}\n"
                                "expect:\n"
                                "  - {at: 605, observer: guard@0, target: thief, stage: aware}\n"
                                "  - {at: 605, observer: guard@0, fact: focus.target, is: null}\n"
                                "  - {event: target, count: 0}\n",
                           "HMM");
    assert_contains(result_of(&run, 1).actual, "cannot be judged: choices of target take rays or functions");
    finish(&run);
}

static double halve(void *context, double value) {
    (void)context;
    return value / 2;
}

static void register_halve(void *context, wary_world *world) {
    (void)context;
    assert_int_equal(wary_register_normalizer(world, "halve", halve, NULL), WARY_OK);
}

// The score of a noise fades, and the game's selector asks for it only now and then.
TEST(a_score_that_the_game_never_worked_out_cannot_be_judged) {
    wary_file *file = parse("wary: 1\nduration: 1\n"
                            "profiles:\n"
                            "  guard:\n"
                            "    senses: {ears: {type: hearing, age_curve: [[0, 1], [5, 0]]}}\n"
                            "    score_normalization: halve\n"
                            "    selectors: {focus: {interval: 5}}\n"
                            "actors: {guard: {profile: guard}, thief: {position: [3, 0]}}\n"
                            "script: [{at: 0, noise: {source: thief}}]\n");
    wary_player *player;
    wary_player_def def = {sizeof def, .rate = 10, .setup = register_halve};
    assert_int_equal(wary_player_create(file, &def, &player, NULL, 0), WARY_OK);
    Tape tape = {0};
    record_player(player, &tape);
    seek(player, 1);
    wary_player_destroy(player);
    wary_file_destroy(file);

    Run run = play_through(&tape,
                           HEAD "expect:\n"
                                "  - {at: 1, observer: guard, target: thief, known: true}\n"
                                "  - {at: 1, observer: guard, target: thief, score: 0}\n"
                                "  - {at: 1, observer: guard, selector: focus, scores: {thief: 0}}\n",
                           "HMM");
    assert_contains(result_of(&run, 1).actual, "cannot be judged: the score takes a normalizer");
    assert_contains(result_of(&run, 2).actual, "cannot be judged: ");
    finish(&run);
    player = open_tape(tape, 1);
    seek(player, 1);
    assert_contains(lines_of(player), "\"score\":null,\"position\":[");
    wary_player_destroy(player);
    free(tape.bytes);
}

static void refuse(Tape *tape, const char *text, wary_status status, const char *part) {
    Run run = start(tape, text);
    assert_int_equal(run.status, status);
    assert_null(run.player);
    assert_contains(run.error.text, part);
    finish(&run);
}

TEST(mistakes_in_the_file_are_found_on_loading) {
    static const char *const CASES[][2] = {
        {HEAD "actors: {a: {}}", "bugs/test.yaml:3:1: 'actors' cannot stand beside 'recording'"},
        {HEAD "duration: 4", ":3:1: 'duration' cannot stand beside"},
        {HEAD "rate: 4", "'rate' cannot"},
        {HEAD "seed: 4", "'seed' cannot"},
        {HEAD "up: z", "'up' cannot"},
        {HEAD "level: {}", "'level' cannot"},
        {HEAD "script: []", "'script' cannot"},
        {HEAD "relations: []", "'relations' cannot"},
        {"wary: 1\nrecording: ''", ":2:12: recording is empty"},
        {"wary: 1\nrecording:\nexpect: []", "needs a duration or the path of a recording"},
        {"wary: 1\nrecording: [a, b]", ":2:12: recording is a list"},
        {HEAD "expect: [{at: 1, observer: a, target: b, stage: awake}]", "did you mean 'aware'?"},
        {HEAD "expect: [{at: 1, observer: a, target: b}]", "expects nothing"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        refuse(NULL, CASES[i][0], WARY_BAD_DATA, CASES[i][1]);
    }
}

TEST(what_the_recording_lacks_is_an_error_at_its_line) {
    static const char *const CASES[][2] = {
        {"{at: 601, observer: guard, target: thief, known: true}",
         ":3:30: there is no actor called 'guard'; did you mean 'guard@0'? Actors: guard@0, guard@1, thief"},
        {"{at: 601, observer: dog, fact: focus.target, is: theif}", "did you mean 'thief'?"},
        {"{at: 601, observer: thief, target: dog, known: false}", "'thief' has no profile"},
        {"{at: 5, actor: thief, position: [0, 0]}",
         ":3:15: 5 s is outside the recording, which runs from 600 to 606 s"},
        {"{at: 606.01, actor: thief, position: [0, 0]}", "606.01 s is outside"},
        {"{event: stage, times: [1.8]}", "1.8 s is outside"},
        {"{event: sensed, observer: dog, sense: eyes, count: 0}", "dog has no sense called 'eyes'. It has: nose"},
        {"{event: sensed, sense: noes, count: 0}", "did you mean 'nose'?"},
        {"{event: search_began, observer: guard@0, count: 0}", "never searches"},
        {"{at: 601, observer: dog, selector: fokus, scores: {}}", "did you mean 'focus'?"},
        {"{at: 601, observer: guard@0, fact: mod, is: null}", "did you mean 'mood'?"},
        {"{at: 601, observer: guard@0, fact: stage, is: awake}", "did you mean 'aware'?"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        char text[256];
        snprintf(text, sizeof text, HEAD "expect: [%s]", CASES[i][0]);
        refuse(&game, text, WARY_BAD_DATA, CASES[i][1]);
    }
    refuse(&game, HEAD "profiles: {sentry: {extends: stealth_guard}}", WARY_BAD_DATA,
           ":3:12: the recording has no profile called 'sentry', nor any other that this file writes. "
           "It has: guard, hound");
}

TEST(a_recording_that_cannot_be_played_is_an_error_at_its_path) {
    refuse(&game, "wary: 1\nrecording: ../lost.waryrec", WARY_NOT_FOUND,
           "bugs/test.yaml:2:12: cannot read 'lost.waryrec': no such file");
    refuse(&(Tape){0}, HEAD, WARY_BAD_DATA, ":2:12: cannot play 'bug.waryrec': ");
    game.bytes[game.length / 2] ^= 1;
    refuse(&game, HEAD, WARY_BAD_DATA, ":2:12: cannot play 'bug.waryrec': ");
    game.bytes[game.length / 2] ^= 1;

    wary_file *file = parse("{wary: 1, duration: 1}");
    wary_player *player = play(file, 10);
    Tape empty = {0};
    record_player(player, &empty);
    wary_player_destroy(player);
    wary_file_destroy(file);
    refuse(&empty, HEAD, WARY_BAD_DATA, "it has no steps");
    free(empty.bytes);

    file = parse(HEAD);
    wary_file_error error;
    wary_player_def def = {sizeof def, .rate = 30};
    assert_int_equal(wary_player_create(file, &def, &player, &error, sizeof error), WARY_INVALID);
    assert_contains(error.text, ":2:12: a recording plays with the game's own rate");
    wary_file_destroy(file);
}

static char scratch[1024];

TEST(without_a_callback_the_c_library_reads_it) {
    FILE *stream = fopen(scratch, "wb");
    assert_true(stream && fwrite(game.bytes, 1, game.length, stream) == game.length && fclose(stream) == 0);
    char text[1100];
    snprintf(text, sizeof text, "wary: 1\nrecording: '%s'", scratch);
    wary_file *file = parse(text);
    wary_player *player;
    wary_file_error error;
    succeed(wary_player_create(file, NULL, &player, &error, sizeof error), &error);
    assert_int_equal(progress_of(player).steps, 48);
    wary_player_destroy(player);
    wary_file_destroy(file);
    remove(scratch);
}

// Zeros stand in for the bytes, so it fails only once they have all been taken.
TEST(a_recording_may_be_larger_than_a_file_of_text) {
    Tape large = {calloc(WARY_FILE_MAX_BYTES + 1, 1), .length = WARY_FILE_MAX_BYTES + 1};
    refuse(&large, HEAD, WARY_BAD_DATA, "cannot play");
    large.length = WARY_FILE_MAX_RECORDING_BYTES + 1;
    refuse(&large, HEAD, WARY_LIMIT, "the limit is 1 GiB for a recording");
    free(large.bytes);
}

static int record(void **state) {
    (void)state;
    game = record_game(0);
    return 0;
}

int main(int argc, char **argv) {
    snprintf(scratch, sizeof scratch, "%s.waryrec", argc > 0 ? argv[0] : "recorded");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_expectation_is_judged_on_the_games_clock),
        cmocka_unit_test(included_profiles_replace_the_games_and_seeking_counts_nothing_twice),
        cmocka_unit_test(a_sense_that_the_file_adds_can_be_expected_and_a_preset_changes_nothing),
        cmocka_unit_test(nothing_after_an_unanswered_ray_can_be_judged),
        cmocka_unit_test(unanswered_rays_at_places_put_only_places_in_doubt),
        cmocka_unit_test(unanswered_rays_of_a_selector_put_no_meter_in_doubt),
        cmocka_unit_test(a_score_that_the_game_never_worked_out_cannot_be_judged),
        cmocka_unit_test(mistakes_in_the_file_are_found_on_loading),
        cmocka_unit_test(what_the_recording_lacks_is_an_error_at_its_line),
        cmocka_unit_test(a_recording_that_cannot_be_played_is_an_error_at_its_path),
        cmocka_unit_test(without_a_callback_the_c_library_reads_it),
        cmocka_unit_test(a_recording_may_be_larger_than_a_file_of_text)};
    int failures = cmocka_run_group_tests(tests, record, NULL);
    free(game.bytes);
    return failures;
}
