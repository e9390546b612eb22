// What if: two runs of the same movements, and what went differently.
#include "support.h"

// The guard's meter fills at its gain while the thief, who starts hidden, is shown.
static const char SCENARIO[] = "wary: 1\n"
                               "duration: 30\n"
                               "rate: 20\n"
                               "profiles:\n"
                               "  base: {senses: {eyes: {type: sight, memory: 0}, ears: {type: hearing}}}\n"
                               "  guard: {extends: base, %s}\n"
                               "actors:\n"
                               "  guard: {profile: guard}\n"
                               "  thief: {position: [5, 0], perceivable: false}\n"
                               "script: [%s]\n";

#define SHOWN(from, to)                                                                                                \
    "{at: " #from ", set: {actor: thief, perceivable: true}}, {at: " #to ", set: {actor: thief, perceivable: false}},"
#define METER(fields) "awareness: {thresholds: {suspicious: 0.2, alerted: 0.5, aware: 0.9}, " fields "}"
#define QUICK_TO_CALM "decay: 2, forget_delay: 0, aware_duration: 0"

typedef struct Runs {
    wary_file *files[2];
    wary_player *players[2];
} Runs;

static Runs start(const char *before, const char *after, const char *script) {
    Runs runs;
    for (int i = 0; i < 2; i++) {
        char text[2048];
        snprintf(text, sizeof text, SCENARIO, i ? after : before, script);
        runs.files[i] = parse(text);
        runs.players[i] = play(runs.files[i], WARY_UNSET);
    }
    return runs;
}

static void finish(Runs runs) {
    for (int i = 0; i < 2; i++) {
        wary_player_destroy(runs.players[i]);
        wary_file_destroy(runs.files[i]);
    }
}

// Each change is a line: the target, the two times, and its text.
static void assert_changes(Runs runs, double until, const char *expected) {
    wary_file_error error;
    uint32_t count;
    succeed(wary_player_compare(runs.players[0], runs.players[1], until, &count, &error, sizeof error), &error);
    char lines[2048] = "";
    wary_change change;
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(wary_player_change(runs.players[1], i, &change, sizeof change), WARY_OK);
        assert_string_equal(change.observer, "guard");
        assert_contains(change.text, wary_stage_name(change.stage));
        size_t length = strlen(lines);
        snprintf(lines + length, sizeof lines - length, "%.40s %.2f %.2f %.40s\n", change.target,
                 change.before == WARY_UNSET ? -1 : change.before, change.after == WARY_UNSET ? -1 : change.after,
                 change.text);
    }
    assert_string_equal(lines, expected);
    assert_int_equal(wary_player_change(runs.players[1], count, &change, sizeof change), WARY_NOT_FOUND);
}

static void assert_differ(const char *before, const char *after, const char *script, const char *expected) {
    Runs runs = start(before, after, script);
    assert_changes(runs, WARY_UNLIMITED, expected);
    finish(runs);
}

TEST(equal_runs_have_no_changes) {
    assert_differ(METER("gain: 1"), METER("gain: 1"), SHOWN(1, 3) SHOWN(20, 25), "");
}

TEST(rises_come_later_sooner_or_never) {
    assert_differ(METER("gain: 1"), METER("gain: 0.4"), SHOWN(1, 3),
                  "thief 1.20 1.50 suspicious 0.3 s later\n"
                  "thief 1.50 2.25 alerted 0.8 s later\n"
                  "thief 1.90 -1.00 never aware\n");
    assert_differ(METER("gain: 0.8"), METER("gain: 1"), SHOWN(1, 1.55),
                  "thief 1.25 1.20 suspicious 0.05 s sooner\n"
                  "thief -1.00 1.50 now alerted\n");
}

TEST(a_missing_rise_does_not_shift_the_later_ones) {
    assert_differ(METER("gain: 1, " QUICK_TO_CALM), METER("gain: 0.5, " QUICK_TO_CALM), SHOWN(1, 1.3) SHOWN(2, 2.45),
                  "thief 1.20 -1.00 never suspicious\n"
                  "thief 2.20 2.40 suspicious 0.2 s later\n");
}

TEST(a_long_delay_pairs_with_its_own_rise_and_not_with_the_nearest) {
    Runs runs = start("awareness: null", METER("gain: 0.2, " QUICK_TO_CALM), SHOWN(1, 6) SHOWN(7, 12));
    assert_changes(runs, WARY_UNLIMITED,
                   "thief 1.00 2.00 suspicious 1 s later\n"
                   "thief 1.00 3.50 alerted 2.5 s later\n"
                   "thief 1.00 5.50 aware 4.5 s later\n"
                   "thief 7.00 8.00 suspicious 1 s later\n"
                   "thief 7.00 9.50 alerted 2.5 s later\n"
                   "thief 7.00 11.50 aware 4.5 s later\n");
    finish(runs);
}

TEST(one_who_stays_aware_is_not_called_never_aware) {
    const char *forgets = METER("gain: 1, decay: 0.1, forget_delay: 0, aware_duration: 0");
    const char *remembers = METER("gain: 1, aware_duration: 20");
    assert_differ(forgets, remembers, SHOWN(1, 3) SHOWN(6, 8), "thief 6.20 -1.00 already aware\n");
    assert_differ(remembers, forgets, SHOWN(1, 3) SHOWN(6, 8), "thief -1.00 6.20 aware again\n");
}

TEST(stages_that_are_jumped_past_are_not_listed) {
    assert_differ("awareness: null", "awareness: null, tracking: manual", SHOWN(1, 3),
                  "thief 1.00 -1.00 never aware\n");
}

// The second run calls the second noise "?1".
TEST(a_noise_that_goes_unheard_does_not_change_the_next) {
    assert_differ(METER(QUICK_TO_CALM), METER(QUICK_TO_CALM) ", senses: {ears: {range: 10}}",
                  "{at: 1, noise: {position: [20, 0], radius: 40}}, {at: 9, noise: {position: [0, 2], radius: 40}}",
                  "?1 1.00 -1.00 never suspicious\n");
}

TEST(a_comparison_goes_on_from_where_the_last_stopped) {
    Runs runs =
        start(METER("gain: 1, " QUICK_TO_CALM), METER("gain: 0.5, " QUICK_TO_CALM), SHOWN(1, 1.3) SHOWN(9, 9.45));
    assert_changes(runs, 5, "thief 1.20 -1.00 never suspicious\n");
    assert_near(wary_world_time(wary_player_world(runs.players[0])), 5);
    assert_changes(runs, 99, "thief 9.20 9.40 suspicious 0.2 s later\n");
    assert_changes(runs, 99, "");
    finish(runs);
}

TEST(players_that_are_out_of_step_are_refused) {
    Runs runs = start(METER("gain: 1"), METER("gain: 0.1"), SHOWN(1, 1.3));
    wary_player *before = runs.players[0];
    wary_player *after = runs.players[1];
    assert_changes(runs, 2, "thief 1.20 -1.00 never suspicious\n");
    wary_file_error error;
    uint32_t count = 9;
    assert_int_equal(wary_player_compare(before, before, 9, &count, &error, sizeof error), WARY_INVALID);
    assert_int_equal(count, 0);
    assert_int_equal(wary_player_compare(NULL, after, 9, NULL, NULL, 0), WARY_INVALID);
    assert_int_equal(wary_player_compare(before, after, NAN, NULL, NULL, 0), WARY_INVALID);
    seek(before, 3);
    assert_int_equal(wary_player_compare(before, after, 9, &count, &error, sizeof error), WARY_INVALID);
    assert_contains(error.text, "one is at step 60 (3 s) and the other at step 40 (2 s)");

    wary_change change;
    assert_int_equal(wary_player_change(after, 0, &change, sizeof change), WARY_OK);
    assert_int_equal(wary_player_change(before, 0, &change, sizeof change), WARY_NOT_FOUND);
    assert_int_equal(wary_player_change(after, 0, NULL, 0), WARY_INVALID);

    wary_player *faster = play(runs.files[1], 40);
    seek(before, 0);
    assert_int_equal(wary_player_compare(before, faster, 9, &count, &error, sizeof error), WARY_INVALID);
    wary_player_destroy(faster);
    finish(runs);
}

static void leave_clear(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    (void)context, (void)rays, (void)stride, (void)count;
}

// A game of 5 s in which the thief is in view from 1 s on. It plays `ahead` steps past every `period`th, and takes
// them back. The second run has the profile `after`.
static Runs record_game(int period, int ahead, const char *after) {
    Runs runs = start(METER("gain: 1") ", senses: {eyes: {range: 10}}", after, "");
    wary_world *world = wary_player_world(runs.players[0]);
    wary_id thief = wary_player_id(runs.players[0], "thief");
    wary_checkpoint *confirmed;
    assert_int_equal(wary_actor_set(world, thief, WARY_PROPERTY_PERCEIVABLE, 1), WARY_OK);
    assert_int_equal(wary_world_set_rays(world, leave_clear, NULL), WARY_OK);
    assert_int_equal(wary_checkpoint_create(world, &confirmed), WARY_OK);
    assert_int_equal(wary_recording_start(world, NULL), WARY_OK);
    for (int step = 0; step < 100; step++) {
        int guesses = step % period == 0 ? ahead : 0;
        assert_int_equal(wary_checkpoint_take(world, confirmed), WARY_OK);
        for (int i = 0; i <= guesses; i++) {
            assert_int_equal(i == guesses ? wary_checkpoint_restore(world, confirmed) : WARY_OK, WARY_OK);
            int played = i == guesses ? step : step + i;
            wary_actor_move(world, thief, (double[]){played < 20 ? 50 : played < 80 ? 5 : 15, 0, 0}, NULL, NULL);
            assert_int_equal(wary_step(world, 0.05), WARY_OK);
        }
    }
    wary_checkpoint_destroy(confirmed);
    static char bytes[1 << 20];
    uint64_t length;
    wary_file_error error;
    assert_int_equal(wary_recording_read(world, bytes, sizeof bytes, &length), WARY_OK);
    for (int i = 0; i < 2; i++) {
        wary_player_destroy(runs.players[i]);
        succeed(wary_player_open(bytes, length, NULL, &runs.players[i], &error, sizeof error), &error);
    }
    succeed(wary_player_retune(runs.players[1], runs.files[1], &error, sizeof error), &error);
    return runs;
}

#define SLOWER METER("gain: 0.5") ", senses: {eyes: {range: 10}}"
#define SLOWER_CHANGES                                                                                                 \
    "thief 1.20 1.40 suspicious 0.2 s later\nthief 1.50 2.00 alerted 0.5 s later\nthief 1.90 2.80 aware 0.9 s later\n"

TEST(a_game_that_rolls_back_has_each_change_once) {
    for (int ahead = 0; ahead <= 8; ahead += ahead < 2 ? 1 : 6) {
        Runs runs = record_game(1, ahead, SLOWER);
        assert_changes(runs, WARY_UNLIMITED, SLOWER_CHANGES);
        finish(runs);
    }
}

TEST(what_was_played_before_going_far_back_still_counts) {
    Runs runs = record_game(100, 70, SLOWER);
    assert_changes(runs, WARY_UNLIMITED, SLOWER_CHANGES SLOWER_CHANGES);
    finish(runs);
}

// Longer sight takes a ray when the thief backs off at 4 s.
TEST(it_stops_at_what_the_game_never_answered) {
    Runs runs = record_game(1, 0, METER("gain: 0.25") ", senses: {eyes: {range: 20}}");
    assert_changes(runs, WARY_UNLIMITED,
                   "thief 1.20 1.80 suspicious 0.6 s later\n"
                   "thief 1.50 3.00 alerted 1.5 s later\n"
                   "thief 1.90 -1.00 never aware\n");
    wary_replay_progress progress;
    assert_int_equal(wary_replay_get(wary_player_replay(runs.players[1]), &progress, sizeof progress), WARY_OK);
    assert_int_equal(progress.unanswered_step, 81);
    assert_int_equal(progress.step, 81);
    finish(runs);
}

static void *allocate_until(void *left, uint64_t bytes) {
    return (*(int *)left)-- == 0 ? NULL : malloc(bytes);
}

static void release(void *left, void *block, uint64_t bytes) {
    (void)left, (void)bytes;
    free(block);
}

TEST(running_out_of_memory_leaves_no_partial_list) {
    int refusals = 0;
    for (int failing = 0, left = -1; left < 0; failing++) {
        Runs runs = start(METER("gain: 1"), METER("gain: 0.4"), SHOWN(1, 3));
        wary_player_def def = {sizeof def, .rate = WARY_UNSET, .allocate = allocate_until, release, &left};
        wary_player_destroy(runs.players[1]);
        assert_int_equal(wary_player_create(runs.files[1], &def, &runs.players[1], NULL, 0), WARY_OK);
        left = failing;
        uint32_t count;
        wary_status status = wary_player_compare(runs.players[0], runs.players[1], 4, &count, NULL, 0);
        assert_true(status == WARY_OK || status == WARY_OUT_OF_MEMORY);
        assert_int_equal(count, status == WARY_OK ? 3 : 0);
        refusals += status == WARY_OUT_OF_MEMORY;
        finish(runs);
    }
    assert_true(refusals >= 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_runs_have_no_changes),
        cmocka_unit_test(rises_come_later_sooner_or_never),
        cmocka_unit_test(a_missing_rise_does_not_shift_the_later_ones),
        cmocka_unit_test(a_long_delay_pairs_with_its_own_rise_and_not_with_the_nearest),
        cmocka_unit_test(one_who_stays_aware_is_not_called_never_aware),
        cmocka_unit_test(stages_that_are_jumped_past_are_not_listed),
        cmocka_unit_test(a_noise_that_goes_unheard_does_not_change_the_next),
        cmocka_unit_test(a_comparison_goes_on_from_where_the_last_stopped),
        cmocka_unit_test(players_that_are_out_of_step_are_refused),
        cmocka_unit_test(a_game_that_rolls_back_has_each_change_once),
        cmocka_unit_test(what_was_played_before_going_far_back_still_counts),
        cmocka_unit_test(it_stops_at_what_the_game_never_answered),
        cmocka_unit_test(running_out_of_memory_leaves_no_partial_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
