// A player's save from the middle of stored/gatehouse-1.1.yaml. It holds what release 1.1 added to saves: lamps, links,
// the ground's settings, wariness, a search, places, a profile, and actors who react.
//
// Never make it again. `test_file_stored --write PATH` writes the same moment, for a later release to keep beside it.
#include "support.h"

#include <math.h>

#define SCENARIO "tests/file/stored/gatehouse-1.1.yaml"
#define SAVE "tests/file/stored/gatehouse-1.1.save"

enum { SAVED_AT = 4, MOST_BYTES = 1 << 16 };

static uint8_t bytes[MOST_BYTES];

static wary_file *load_scenario(void) {
    wary_file *file;
    wary_file_error error;
    succeed(wary_file_load(SCENARIO, &file, &error, sizeof error), &error);
    return file;
}

static uint64_t read_save(void) {
    FILE *stream = fopen(SAVE, "rb");
    assert_non_null(stream);
    size_t length = fread(bytes, 1, sizeof bytes, stream);
    fclose(stream);
    return length;
}

static wary_value fact(const wary_player *player, const char *observer, const char *key) {
    const wary_world *world = wary_player_world(player);
    wary_value value;
    assert_int_equal(
        wary_blackboard_get(world, wary_player_id(player, observer), wary_name_find(world, key), &value, sizeof value),
        WARY_OK);
    return value;
}

static void assert_level_is_as_scripted(const wary_player *player) {
    const wary_world *world = wary_player_world(player);
    assert_near(wary_world_ambient(world), 0.1);
    wary_ground_def ground;
    assert_int_equal(wary_ground_get(world, &ground, sizeof ground), WARY_OK);
    assert_near(ground.cell_size, 0.4);
    wary_id ids[2];
    uint32_t count;
    wary_lamp_def torch;
    assert_true(wary_world_list(world, WARY_DEF_LAMP, ids, COUNT(ids), &count) == WARY_OK && count == 2);
    assert_int_equal(wary_lamp_get(world, ids[1], &torch, sizeof torch), WARY_OK);
    assert_true(torch.enabled && torch.carrier == wary_player_id(player, "guard"));
    assert_near(torch.range, 12);
    wary_link_def vent;
    assert_true(wary_world_list(world, WARY_DEF_LINK, ids, COUNT(ids), &count) == WARY_OK && count == 2);
    assert_int_equal(wary_link_get(world, ids[0], &vent, sizeof vent), WARY_OK);
    assert_false(vent.enabled);
    assert_near(vent.extra_length, 30);
}

static void assert_minds_are_whole(const wary_player *player) {
    assert_near(fact(player, "mate", "wariness").number, 0.9);
    assert_near(fact(player, "mate", "wariness_floor").number, 0.5);
    assert_near(fact(player, "guard", "ears.via").vector[0], 9.983895);
    assert_near(fact(player, "archer", "spot.position").vector[0], 0.39484);
    wary_id guard = wary_player_id(player, "guard");
    wary_search search;
    assert_int_equal(wary_searches_read(wary_player_world(player), &guard, 1, &search, sizeof search), WARY_OK);
    assert_true(search.active && search.searchers == 2 && search.target == wary_player_id(player, "thief"));
    assert_near(search.until, 22.5);
    assert_true(search.suspect_area > 0 && search.seen_area > 0);
}

TEST(a_save_of_release_1_1_loads_whole_and_runs_on) {
    wary_file *file = load_scenario();
    wary_player *player = play(file, 20);
    wary_file_error error;
    succeed(wary_player_load(player, bytes, read_save(), &error, sizeof error), &error);
    assert_near(wary_world_time(wary_player_world(player)), SAVED_AT);
    assert_level_is_as_scripted(player);
    assert_minds_are_whole(player);

    // The guard was on his way to the gate, behind which he finds the thief.
    seek(player, 7);
    assert_near(fact(player, "guard", "enemy.visible").number, 1);
    assert_near(fact(player, "guard", "search.active").number, 0);
    wary_player_destroy(player);
    wary_file_destroy(file);
}

static int write_save(const char *path) {
    wary_file *file = load_scenario();
    wary_player *player = play(file, 20);
    seek(player, SAVED_AT);
    uint64_t length;
    FILE *stream = wary_player_save(player, bytes, sizeof bytes, &length) == WARY_OK ? fopen(path, "wb") : NULL;
    int is_written = stream && fwrite(bytes, 1, length, stream) == length;
    is_written = stream && fclose(stream) == 0 && is_written;
    wary_player_destroy(player);
    wary_file_destroy(file);
    return !is_written;
}

int main(int count, char **arguments) {
    if (count == 3 && strcmp(arguments[1], "--write") == 0) {
        return write_save(arguments[2]);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_save_of_release_1_1_loads_whole_and_runs_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
