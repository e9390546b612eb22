// The player of a recording, and recording to a file.
#include "game.h"
#include "story.h"

#include <math.h>

TEST(seeking_gives_the_lines_of_the_live_run) {
    Tape tape = record_scenario(STORY, 10);
    wary_file *file = parse(STORY);
    wary_player *live = play(file, 10);
    wary_player *player = open_tape(tape, 1);
    static const double TIMES[] = {3, 1, 1, 1.5, 0, 2, 2.05, 0.6, 4, 0.1};
    for (size_t i = 0; i < COUNT(TIMES); i++) {
        seek(live, TIMES[i]);
        seek(player, TIMES[i]);
        assert_int_equal(progress_of(player).step, progress_of(live).step);
        assert_string_equal(lines_of(player), lines_of(live));
        assert_int_equal(wary_player_id(player, "late"), wary_player_id(live, "late"));
    }
    for (uint32_t i = 0; i < 5; i++) {
        assert_string_equal(wary_player_cast_at(player, i), wary_player_cast_at(live, i));
    }
    assert_null(wary_player_cast_at(player, 5));
    assert_string_equal(wary_player_name(player, wary_player_id(player, "?1")), "?1");
    assert_string_equal(wary_player_name(player, 12345), "");
    assert_null(wary_player_replay(live));
    assert_ptr_equal(wary_replay_world(wary_player_replay(player)), wary_player_world(player));
    wary_player_destroy(player);
    wary_player_destroy(live);
    wary_file_destroy(file);
    free(tape.bytes);
}

TEST(a_game_plays_on_its_own_clock) {
    for (int is_uneven = 0; is_uneven < 2; is_uneven++) {
        Tape tape = record_game(is_uneven);
        wary_player *player = open_tape(tape, 0.7);
        wary_progress progress = progress_of(player);
        assert_near(progress.time, 600);
        assert_near(progress.duration, 606);
        assert_near(progress.rate, 8);
        assert_int_equal(progress.steps, 48);
        char *lines = play_out(player);
        // The multiples of 0.7 are 600.6, 601.3 and so on, up to 605.5.
        assert_int_equal(count_of(lines, "\"event\":\"state\",\"observer\":\"guard@"), 2 * 8);
        assert_contains(lines, is_uneven ? "{\"t\":601.35,\"event\":\"state\"" : "{\"t\":601.375,\"event\":\"state\"");
        assert_contains(lines, "{\"t\":606,\"event\":\"end\",\"steps\":48,");
        assert_int_equal(count_of(lines, "\"to\":\"aware\""), 1);
        assert_int_equal(count_of(lines, "diverged") + count_of(lines, "unanswered"), 0);
        for (int i = 0; i < 16; i++) {
            seek(player, 605.9 - 0.37 * i);
            assert_contains(lines, lines_of(player));
        }
        seek(player, 601.3);
        assert_contains(lines_of(player), "\"event\":\"state\"");
        seek(player, 601.45);
        assert_int_equal(count_of(lines_of(player), "\"event\":\"state\""), 0);
        seek(player, 5);
        assert_int_equal(progress_of(player).step, 0);
        seek(player, 1e12);
        assert_int_equal(progress_of(player).step, 48);
        wary_player_destroy(player);
        free(lines);
        free(tape.bytes);
    }
}

static void clear_rays(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    (void)context;
    (void)rays;
    (void)stride;
    (void)count;
}

// The selector runs once a second, so in most steps the game is not asked for its ray.
TEST(candidates_that_the_game_never_ranked_are_null) {
    wary_file *file = parse("wary: 1\nduration: 2\n"
                            "actors:\n"
                            "  guard:\n"
                            "    profile:\n"
                            "      senses: {ears: {type: hearing}}\n"
                            "      selectors: {near: {}, seen: {line_of_sight: true, interval: 1}}\n"
                            "  thief: {position: [3, 0], path: {points: [[3, 5]]}}\n"
                            "script: [{at: 0, noise: {source: thief}}]\n");
    wary_player *live = play(file, 10);
    assert_int_equal(wary_world_set_rays(wary_player_world(live), clear_rays, NULL), WARY_OK);
    Tape tape = {0};
    record_player(live, &tape);
    seek(live, 2);
    wary_player_destroy(live);
    wary_player *player = open_tape(tape, 0.1);
    char *lines = play_out(player);
    assert_contains(lines, "},\"seen\":null}}\n");
    assert_int_equal(count_of(lines, "\"near\":{\"thief\":"), 20);
    assert_int_equal(count_of(lines, "unanswered"), 0);
    wary_player_destroy(player);
    wary_file_destroy(file);
    free(lines);
    free(tape.bytes);
}

TEST(a_replay_that_diverges_says_so_once) {
    Tape tape = record_scenario(STORY, 10);
    wary_player *player = open_tape(tape, 0);
    seek(player, 0.2);
    assert_int_equal(
        wary_actor_move(wary_player_world(player), wary_player_id(player, "guard"), (double[]){9, 0, 1}, NULL, NULL),
        WARY_OK);
    char *lines = play_out(player);
    assert_int_equal(count_of(lines, "\"event\":\"diverged\""), 1);
    wary_replay_progress progress;
    wary_replay_get(wary_player_replay(player), &progress, sizeof progress);
    char line[2 * WARY_MESSAGE_BYTES];
    snprintf(line, sizeof line, "{\"t\":%g,\"event\":\"diverged\",\"step\":%u,\"cause\":\"%s\"}\n",
             progress.diverged_time, progress.diverged_step, progress.divergence);
    assert_contains(lines, line);
    wary_player_destroy(player);
    free(lines);
    free(tape.bytes);
}

TEST(the_level_is_listed_as_it_is_at_present) {
    wary_file *file = parse("wary: 1\nduration: 3\nactors: {thief: {path: {points: [[3, 5]]}}}\n"
                            "level:\n"
                            "  meshes: [{file: wall.obj}]\n"
                            "  lights: [{min: [0, 5], max: [20, 9], light: 0.5}]\n"
                            "  lamps: [{position: [1, 2, 3]}]\n"
                            "  links: [{from: [0, 0], to: [7, 0]}]\n");
    wary_player *live = play(file, 10);
    Tape tape = {0};
    record_player(live, &tape);
    seek(live, 1.5);
    wary_occluder_def occluder;
    wary_occluder_def_init(&occluder, sizeof occluder);
    occluder.shape = WARY_SHAPE_SPHERE;
    occluder.radius = 1;
    wary_id added;
    assert_int_equal(wary_occluder_create(wary_player_world(live), &occluder, &added), WARY_OK);
    seek(live, 3);
    wary_recording_stop(wary_player_world(live));

    wary_player *player = open_tape(tape, 0);
    const wary_mesh_def *first = NULL;
    static const double TIMES[] = {0, 3, 1, 2};
    for (size_t i = 0; i < COUNT(TIMES); i++) {
        seek(player, TIMES[i]);
        assert_int_equal(wary_player_occluder_at(player, 1), TIMES[i] > 1.5 ? added : 0);
        assert_int_equal(wary_player_zone_at(player, 0), wary_player_zone_at(live, 0));
        assert_int_equal(wary_player_lamp_at(player, 0), wary_player_lamp_at(live, 0));
        assert_int_equal(wary_player_link_at(player, 0), wary_player_link_at(live, 0));
        assert_int_equal(wary_player_link_at(player, 1), 0);
        wary_occluder_get(wary_player_world(player), wary_player_occluder_at(player, 0), &occluder, sizeof occluder);
        const wary_mesh_def *mesh = wary_player_mesh(player, occluder.mesh);
        first = first ? first : mesh;
        assert_ptr_equal(mesh, first);
        assert_true(mesh && mesh->triangle_count == 2 && ((const float *)mesh->vertices)[3 * mesh->indices[5]] == 5);
    }
    uint32_t count = 1;
    assert_null(wary_player_mesh(player, 0));
    assert_null(wary_player_path(player, wary_player_id(player, "thief"), &count));
    assert_int_equal(count, 0);
    wary_player_destroy(player);
    wary_player_destroy(live);
    wary_file_destroy(file);
    free(tape.bytes);
}

static void refuse_def(Tape tape, wary_player_def def, wary_status status, const char *part) {
    wary_player *player;
    wary_file_error error;
    def.size = sizeof def;
    assert_int_equal(wary_player_open(tape.bytes, tape.length, &def, &player, &error, sizeof error), status);
    assert_null(player);
    assert_contains(error.text, part);
}

TEST(what_makes_no_sense_for_a_recording_is_refused) {
    Tape tape = record_scenario(STORY, 10);
    refuse_def(tape, (wary_player_def){.rate = 30}, WARY_INVALID, "the game's own rate");
    refuse_def(tape, (wary_player_def){.rate = WARY_UNSET, .replace_seed = 1}, WARY_INVALID, "the game's own seed");
    refuse_def(tape, (wary_player_def){.rate = WARY_UNSET, .sample = -1}, WARY_INVALID, "sample is -1");
    refuse_def((Tape){(char[]){"wary: 1\nduration: 3"}, .length = 19}, (wary_player_def){.rate = WARY_UNSET},
               WARY_BAD_DATA, "recording");

    wary_player *player = open_tape(tape, 0);
    wary_file_error error;
    uint64_t length;
    wary_expectation expectation;
    assert_int_equal(wary_player_save(player, NULL, 0, &length), WARY_INVALID);
    assert_int_equal(wary_player_load(player, "", 0, &error, sizeof error), WARY_INVALID);
    assert_contains(error.text, "seek instead");
    assert_int_equal(wary_player_take(player, "thief", 1), WARY_INVALID);
    assert_int_equal(wary_player_expectation(player, 0, &expectation, sizeof expectation), WARY_NOT_FOUND);
    assert_int_equal(wary_player_seek(player, NAN, NULL, 0), WARY_INVALID);
    seek(player, 4);
    assert_int_equal(wary_player_step(player, &error, sizeof error), WARY_NOT_FOUND);
    assert_string_equal(error.text, "the recording ends here, at 4 s");
    wary_player_destroy(player);
    free(tape.bytes);
}

static void destroy_and_run(void *player, wary_job_fn *job, void *job_context, uint32_t count) {
    wary_player_destroy(player);
    for (uint32_t i = 0; i < count; i++) {
        job(job_context, i);
    }
}

static int32_t destroy_and_write(void *player, const void *bytes, uint64_t length) {
    (void)bytes;
    if (length > 0) {
        wary_player_destroy(player);
    }
    return 1;
}

TEST(destroying_it_from_a_callback_does_nothing) {
    Tape tape = record_scenario(STORY, 10);
    wary_player *player = open_tape(tape, 0);
    wary_recording_def def;
    wary_player_recording_def(player, &def, sizeof def);
    def.write = destroy_and_write;
    def.context = player;
    assert_int_equal(wary_world_set_scheduler(wary_player_world(player), destroy_and_run, player, 2), WARY_OK);
    assert_int_equal(wary_recording_start(wary_player_world(player), &def), WARY_OK);
    char *lines = play_out(player);
    assert_contains(lines, "\"event\":\"end\"");
    assert_int_equal(wary_recording_stop(wary_player_world(player)), WARY_OK);
    wary_player_destroy(player);
    free(lines);
    free(tape.bytes);
}

static char scratch[1024];

static Tape read_scratch(void) {
    Tape tape = {.bytes = malloc(1 << 20)};
    FILE *stream = fopen(scratch, "rb");
    if (stream && tape.bytes) {
        tape.length = fread(tape.bytes, 1, 1 << 20, stream);
    }
    assert_true(stream && fclose(stream) == 0);
    return tape;
}

TEST(a_file_holds_each_step_at_once) {
    wary_file *file = parse(STORY);
    wary_player *live = play(file, 10);
    wary_world *world = wary_player_world(live);
    wary_file_error error;
    assert_int_equal(wary_file_record(world, "no/such/folder.waryrec", NULL, &error, sizeof error), WARY_NOT_FOUND);
    assert_contains(error.text, "cannot write 'no/such/folder.waryrec': ");
    assert_int_equal(wary_file_record(world, NULL, NULL, NULL, 0), WARY_INVALID);
    wary_recording_def def;
    wary_player_recording_def(live, &def, sizeof def);
    def.keyframes = -1;
    assert_int_equal(wary_file_record(world, scratch, &def, &error, sizeof error), WARY_INVALID);
    assert_contains(error.text, "keyframes");

    succeed(wary_file_record(world, scratch, NULL, &error, sizeof error), &error);
    seek(live, 1);
    assert_int_equal(wary_file_record(world, scratch, NULL, &error, sizeof error), WARY_INVALID);
    assert_contains(error.text, "already being recorded");
    for (int is_stopped = 0; is_stopped < 2; is_stopped++) {
        Tape tape = read_scratch();
        wary_player *player = open_tape(tape, 0);
        wary_replay_progress progress;
        wary_replay_get(wary_player_replay(player), &progress, sizeof progress);
        assert_int_equal(progress.steps, 10);
        assert_int_equal(progress.cut_short, !is_stopped);
        wary_player_destroy(player);
        free(tape.bytes);
        assert_int_equal(wary_recording_stop(world), WARY_OK);
    }
    wary_player_destroy(live);
    wary_file_destroy(file);

    assert_int_equal(wary_file_load(scratch, &file, &error, sizeof error), WARY_BAD_DATA);
    assert_string_equal(error.message, "it is a recording, not a file of profiles or a scenario");
    char text[1100];
    snprintf(text, sizeof text, "wary: 1\ninclude: '%s'", scratch);
    assert_int_equal(wary_file_parse(text, &file, &error, sizeof error), WARY_BAD_DATA);
    assert_contains(error.text, "is a recording, which cannot be included");
    assert_int_equal(error.line, 2);
    remove(scratch);
}

int main(int argc, char **argv) {
    snprintf(scratch, sizeof scratch, "%s.waryrec", argc > 0 ? argv[0] : "replaying");
    const struct CMUnitTest tests[] = {cmocka_unit_test(seeking_gives_the_lines_of_the_live_run),
                                       cmocka_unit_test(a_game_plays_on_its_own_clock),
                                       cmocka_unit_test(candidates_that_the_game_never_ranked_are_null),
                                       cmocka_unit_test(a_replay_that_diverges_says_so_once),
                                       cmocka_unit_test(the_level_is_listed_as_it_is_at_present),
                                       cmocka_unit_test(what_makes_no_sense_for_a_recording_is_refused),
                                       cmocka_unit_test(destroying_it_from_a_callback_does_nothing),
                                       cmocka_unit_test(a_file_holds_each_step_at_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
