// Giving a file's assets to a live world: profiles, hot reload, and one part for one observer.
#include "support.h"

#define GUARDS(range, gain)                                                                                            \
    "wary: 1\n"                                                                                                        \
    "senses: {short: {type: sight, range: " range "}, ears: {type: hearing}}\n"                                        \
    "selectors: {deaf: {sensed_by: [nose]}, near: {tests: [{test: distance}]}}\n"                                      \
    "profiles: {guard: {senses: {eyes: {type: sight}}, awareness: {gain: " gain "}}}\n"
#define SCENE                                                                                                          \
    "duration: 9\n"                                                                                                    \
    "actors: {a: {profile: guard, team: g}, b: {profile: guard, team: g}, thief: {position: [10, 0]}}\n"

static const wary_profile_def *profile_of(wary_player *player, const char *name) {
    wary_actor_def actor;
    wary_world *world = wary_player_world(player);
    assert_int_equal(wary_actor_get(world, wary_player_id(player, name), &actor, sizeof actor), WARY_OK);
    return wary_profile_get(world, actor.profile);
}

static double meter_of(wary_player *player, const char *name) {
    wary_record record;
    wary_record_get(wary_player_world(player), wary_player_id(player, name), wary_player_id(player, "thief"), &record,
                    sizeof record);
    return record.awareness;
}

static wary_status apply(const wary_file *file, wary_player *player, int32_t kind, const char *name,
                         const char *observer) {
    return wary_file_apply(file, kind, name, wary_player_world(player), wary_player_id(player, observer), NULL, NULL,
                           0);
}

TEST(a_profile_is_made_once_and_outlives_its_file) {
    wary_world *world;
    wary_world_create(NULL, &world, NULL, 0);
    wary_file *file = parse(GUARDS("5", "0.1"));
    wary_id first;
    wary_id second;
    wary_file_error error;
    succeed(wary_file_profile(file, "guard", world, &first, &error, sizeof error), &error);
    succeed(wary_file_profile(file, "guard", world, &second, &error, sizeof error), &error);
    assert_int_equal(first, second);
    assert_int_equal(wary_file_profile(file, "gaurd", world, &second, &error, sizeof error), WARY_NOT_FOUND);
    assert_contains(error.text, "did you mean 'guard'?");
    wary_file_destroy(file);
    assert_string_equal(wary_profile_get(world, first)->senses[0].name, "eyes");
    wary_world_destroy(world);
}

TEST(one_observer_changes_and_keeps_what_it_knows) {
    wary_file *file = parse(GUARDS("5", "0.1") SCENE);
    wary_player *player = play(file, 10);
    seek(player, 1);
    assert_int_equal(apply(NULL, player, WARY_DEF_SENSE, "normal_eyes", "a"), WARY_OK);
    assert_int_equal(apply(file, player, WARY_DEF_SENSE, "ears", "a"), WARY_OK);
    assert_int_equal(apply(file, player, WARY_DEF_SENSE, "short", "a"), WARY_OK);
    assert_int_equal(apply(file, player, WARY_DEF_SELECTOR, "deaf", "a"), WARY_INVALID);
    assert_int_equal(apply(file, player, WARY_DEF_SENSE, "ears", "thief"), WARY_INVALID);
    assert_string_equal(profile_of(player, "a")->name, "guard + senses.eyes = short + senses.ears = ears");
    seek(player, 2);
    assert_near(meter_of(player, "a"), 0.1);
    assert_near(meter_of(player, "b"), 0.2);
    assert_int_equal(apply(file, player, WARY_DEF_SELECTOR, "near", "b"), WARY_OK);
    assert_int_equal(profile_of(player, "b")->selector_count, 2);
    assert_int_equal(apply(file, player, WARY_DEF_PROFILE, "guard", "b"), WARY_OK);
    assert_string_equal(profile_of(player, "b")->name, "guard");

    wary_world *fresh;
    wary_id remade;
    wary_world_create(NULL, &fresh, NULL, 0);
    assert_int_equal(wary_file_profile(file, profile_of(player, "a")->name, fresh, &remade, NULL, 0), WARY_OK);
    assert_true(wary_profile_get(fresh, remade)->sense_count == 2 &&
                wary_profile_get(fresh, remade)->senses->range == 5);
    wary_world_destroy(fresh);
    wary_player_destroy(player);
    wary_file_destroy(file);
}

TEST(a_place_is_added_to_one_observer_and_then_replaced) {
    wary_file *file = parse(GUARDS("5", "0.1") SCENE);
    wary_player *player = play(file, 10);
    wary_world *world = wary_player_world(player);
    wary_id a = wary_player_id(player, "a");
    assert_int_equal(wary_file_apply(NULL, WARY_DEF_PLACE, "cover", world, a, "spot", NULL, 0), WARY_OK);
    assert_int_equal(apply(NULL, player, WARY_DEF_PLACE, "hide", "a"), WARY_OK);
    assert_int_equal(wary_file_apply(NULL, WARY_DEF_PLACE, "flank", world, a, "spot", NULL, 0), WARY_OK);
    assert_int_equal(apply(file, player, WARY_DEF_SENSE, "ears", "a"), WARY_OK);
    const wary_profile_def *changed = profile_of(player, "a");
    assert_string_equal(changed->name, "guard + places.spot = flank + places.hide = hide + senses.ears = ears");
    assert_true(changed->place_count == 2 && changed->places[0].around == WARY_AROUND_TARGET);
    assert_int_equal(profile_of(player, "b")->place_count, 0);
    uint32_t reloaded;
    assert_int_equal(wary_file_reload(file, world, &reloaded, NULL, 0), WARY_OK);
    assert_int_equal(reloaded, 0);
    wary_player_destroy(player);
    wary_file_destroy(file);
}

static uint32_t reload(wary_player *player, const char *text, wary_status expected) {
    wary_file *edited = parse(text);
    uint32_t changed;
    assert_int_equal(wary_file_reload(edited, wary_player_world(player), &changed, NULL, 0), expected);
    wary_file_destroy(edited);
    return changed;
}

TEST(reloading_retunes_profiles_and_their_variants) {
    wary_file *file = parse(GUARDS("5", "0.1") SCENE);
    wary_player *player = play(file, 10);
    apply(file, player, WARY_DEF_SENSE, "short", "a");
    seek(player, 1);
    assert_int_equal(reload(player, GUARDS("5", "0.1"), WARY_OK), 0);
    assert_int_equal(reload(player, GUARDS("15", "0.3"), WARY_OK), 2);
    seek(player, 2);
    assert_near(meter_of(player, "a"), 0.3);
    assert_near(meter_of(player, "b"), 0.4);
    assert_int_equal(reload(player, GUARDS("15, normalize: unregistered", "0.9"), WARY_INVALID), 0);
    assert_true(profile_of(player, "b")->awareness->gain == 0.3);
    wary_player_destroy(player);
    wary_file_destroy(file);
}

// A save in which one guard has been given short sight, and a later run of the game whose file has been retuned.
typedef struct Restart {
    void *bytes;
    uint64_t length, hash;
    wary_id changed;
    wary_world *world;
    wary_file *patched;
} Restart;

static Restart restart_after_applying(void) {
    Restart restart = {.patched = parse(GUARDS("15", "0.1"))};
    wary_world_create(NULL, &restart.world, NULL, 0);
    wary_file *file = parse(GUARDS("5", "0.1") SCENE);
    wary_player *player = play(file, 10);
    wary_world *world = wary_player_world(player);
    assert_int_equal(apply(file, player, WARY_DEF_SENSE, "short", "a"), WARY_OK);
    seek(player, 1);
    wary_save(world, NULL, 0, &restart.length);
    restart.bytes = malloc((size_t)restart.length);
    assert_int_equal(wary_save(world, restart.bytes, restart.length, &restart.length), WARY_OK);
    restart.changed = wary_player_id(player, "a");
    restart.hash = wary_world_hash(world);
    wary_player_destroy(player);
    wary_file_destroy(file);
    return restart;
}

static void end_restart(const Restart *restart) {
    wary_file_destroy(restart->patched);
    wary_world_destroy(restart->world);
    free(restart->bytes);
}

static double range_of(wary_world *world, wary_id observer) {
    wary_actor_def actor;
    assert_int_equal(wary_actor_get(world, observer, &actor, sizeof actor), WARY_OK);
    return wary_profile_get(world, actor.profile)->senses[0].range;
}

TEST(a_save_made_after_applying_loads_where_only_the_base_profile_exists) {
    Restart restart = restart_after_applying();
    wary_world *world = restart.world;
    assert_int_equal(wary_file_profile(restart.patched, "guard", world, NULL, NULL, 0), WARY_OK);
    assert_int_equal(wary_load(world, restart.bytes, restart.length), WARY_OK);
    assert_int_equal(wary_world_hash(world), restart.hash);
    assert_near(range_of(world, restart.changed), 5);
    assert_int_equal(wary_file_reload(restart.patched, world, NULL, NULL, 0), WARY_OK);
    assert_near(range_of(world, restart.changed), 15);
    end_restart(&restart);
}

// The manual's recipe, which also serves the saves of release 1.0, since those hold no profile.
TEST(a_file_can_make_every_profile_that_a_save_needs) {
    Restart restart = restart_after_applying();
    wary_world *world = restart.world;
    wary_need needs[4];
    uint32_t count;
    assert_int_equal(wary_save_needs(world, restart.bytes, restart.length, needs, sizeof *needs, COUNT(needs), &count),
                     WARY_OK);
    assert_true(count == 2 && !needs[0].in_save && needs[1].in_save);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(wary_file_profile(restart.patched, needs[i].name, world, NULL, NULL, 0), WARY_OK);
    }
    assert_int_equal(wary_load(world, restart.bytes, restart.length), WARY_OK);
    assert_near(range_of(world, restart.changed), 15);
    end_restart(&restart);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_profile_is_made_once_and_outlives_its_file),
        cmocka_unit_test(one_observer_changes_and_keeps_what_it_knows),
        cmocka_unit_test(a_place_is_added_to_one_observer_and_then_replaced),
        cmocka_unit_test(reloading_retunes_profiles_and_their_variants),
        cmocka_unit_test(a_save_made_after_applying_loads_where_only_the_base_profile_exists),
        cmocka_unit_test(a_file_can_make_every_profile_that_a_save_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
