// Saves across patches and releases, and the ones that must be refused.
#include "fixture.h"
#include "groups.h"
#include "story.h"

#include <stdio.h>

#define EARS "ears: {type: hearing, duration: 9}"

// A guard who has watched one thief for 2 s and hears another, loaded into a world with a patched profile.
static Duel load_after_patch(const char *fields, wary_id *heard) {
    Duel duel = new_duel("senses: {" EARS ", eyes: {type: sight}}, awareness: {gain: 0.1}");
    *heard = add_thief(duel.world, -5, 0);
    make_noise(duel.world, *heard);
    run(duel.world, 2);
    Save save = save_of(duel.world);
    wary_world_destroy(duel.world);
    duel.world = new_world();
    define_profile(duel.world, "added", SLOW_GUARD);
    define_profile(duel.world, "guard", fields);
    OK(duel.world, wary_load(duel.world, save.bytes, save.length));
    free(save.bytes);
    return duel;
}

static void a_save_survives_retuning_and_a_new_sense(void **state) {
    (void)state;
    wary_id heard;
    Duel duel = load_after_patch(
        "senses: {pain: {type: damage}, eyes: {type: sight}, " EARS "}, awareness: {gain: 0.2}", &heard);
    assert_int_equal(record_of(duel.world, duel.guard, duel.thief).contacts, 1 << 1);
    assert_int_equal(record_of(duel.world, duel.guard, heard).contacts, 1 << 2);
    assert_int_equal(value_of(duel.world, duel.guard, "ears.source").id, heard);
    OK(duel.world, wary_step(duel.world, 1));
    assert_null(wary_event_at(duel.world, 0));
    ASSERT_NEAR(record_of(duel.world, duel.guard, duel.thief).awareness, 0.4);
    hit(duel.world, duel.guard, heard, 10);
    run(duel.world, 0.1);
    ASSERT_NEAR(record_of(duel.world, duel.guard, heard).awareness, 1);
    wary_world_destroy(duel.world);
}

static void a_save_survives_the_loss_of_a_sense_and_a_selector(void **state) {
    (void)state;
    wary_id heard;
    Duel duel = load_after_patch(SLOW_GUARD ", selectors: {enemy: {}}", &heard);
    run(duel.world, 0.1);
    wary_event lost = only_event(duel.world, WARY_EVENT_LOST);
    assert_true(lost.target == heard && lost.reason == WARY_REASON_PROFILE);
    assert_string_equal(wary_name_text(duel.world, lost.name), "ears");
    assert_int_equal(count_events(duel.world, WARY_EVENT_TARGET), 2);
    assert_int_equal(value_of(duel.world, duel.guard, "enemy.target").id, duel.thief);
    ASSERT_NEAR(record_of(duel.world, duel.guard, heard).awareness, 0.3);
    ASSERT_AT(record_of(duel.world, duel.guard, heard).position, -5, 0, 0);
    wary_world_destroy(duel.world);
}

static void loading_after_a_patch_is_like_reloading_it_live(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seed_count(20); seed++) {
        Story live = story_begin(new_world(), seed, EVERYTHING);
        for (int beat = 0; beat < 30; beat++) {
            story_act(&live);
            run(live.world, 0.1);
        }
        Save save = save_of(live.world);
        for (uint32_t i = 0; i < STORY_PROFILES; i++) {
            live.designs[i] += 100;
        }
        Story loaded = live;
        loaded.world = new_world();
        story_furnish(&loaded);
        story_furnish(&live);
        OK(loaded.world, wary_load(loaded.world, save.bytes, save.length));
        for (int beat = 0; beat < 30; beat++) {
            story_act(&live);
            story_act(&loaded);
            run(live.world, 0.1);
            run(loaded.world, 0.1);
            // The closing events of the patch itself may come in another order.
            assert_true(beat == 0 || digest_events(live.world) == digest_events(loaded.world));
        }
        free(save.bytes);
        wary_world_destroy(live.world);
        wary_world_destroy(loaded.world);
    }
}

static void assert_refused(wary_world *world, const void *bytes, uint64_t length, wary_status status,
                           const char *cause) {
    uint64_t hash = wary_world_hash(world), events = digest_events(world);
    assert_int_equal(wary_load(world, bytes, length), status);
    ASSERT_HAS(wary_world_error(world), cause);
    assert_true(wary_world_hash(world) == hash && digest_events(world) == events);
}

static void a_damaged_or_newer_save_is_refused_with_its_cause(void **state) {
    (void)state;
    enum { VERSION_AT = 8, BODY_AT = 20 };
    Duel duel = new_duel(SLOW_GUARD);
    Save save = save_of(duel.world);
    run(duel.world, 0.5);
    for (uint64_t length = 0; length < save.length; length++) {
        assert_refused(duel.world, save.bytes, length, WARY_BAD_DATA, "truncated");
    }
    for (uint64_t at = 0; at < save.length; at++) {
        save.bytes[at] ^= (unsigned char)(1 << at % 8);
        assert_refused(duel.world, save.bytes, save.length, WARY_BAD_DATA,
                       at < VERSION_AT ? "not a wary save"
                       : at < BODY_AT  ? "the save is"
                                       : "corrupt");
        save.bytes[at] ^= (unsigned char)(1 << at % 8);
    }
    save.bytes[VERSION_AT] = WARY_SAVE_VERSION + 1;
    assert_refused(duel.world, save.bytes, save.length, WARY_BAD_DATA, "newer");
    run(duel.world, 0.5);
    ASSERT_NEAR(record_of(duel.world, duel.guard, duel.thief).awareness, 0.1);
    free(save.bytes);
    wary_world_destroy(duel.world);
}

static void a_save_needs_its_profiles_meshes_and_axes(void **state) {
    (void)state;
    Story story = story_begin(new_world(), 1, EVERYTHING);
    Save save = save_of(story.world);
    wary_world_destroy(story.world);
    story.world = new_world_with(WARY_UP_Z, 0, 1);
    story_furnish(&story);
    assert_refused(story.world, save.bytes, save.length, WARY_BAD_DATA, "up axis");
    wary_world_destroy(story.world);

    story.world = new_world();
    assert_refused(story.world, save.bytes, save.length, WARY_NOT_FOUND, "mesh");
    story_furnish(&story);
    for (uint32_t i = 0; i < STORY_PROFILES; i++) {
        OK(story.world, wary_profile_destroy(story.world, story.profiles[i]));
    }
    assert_refused(story.world, save.bytes, save.length, WARY_NOT_FOUND, "profile");
    free(save.bytes);
    wary_world_destroy(story.world);
}

static void a_mesh_without_a_name_is_not_taken_for_its_named_twin(void **state) {
    (void)state;
    static const float TRIANGLE[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    wary_world *world = new_world();
    wary_occluder_def placed;
    wary_occluder_def_init(&placed, sizeof placed);
    placed.shape = WARY_SHAPE_MESH;
    for (int i = 0; i < 2; i++) {
        wary_mesh_def def;
        wary_mesh_def_init(&def, sizeof def);
        def.name = i == 0 ? "twin" : NULL;
        def.vertices = TRIANGLE;
        def.vertex_count = 3;
        OK(world, wary_mesh_create(world, &def, &placed.mesh));
    }
    wary_id occluder, unnamed = placed.mesh;
    OK(world, wary_occluder_create(world, &placed, &occluder));
    Save save = save_of(world);
    OK(world, wary_load(world, save.bytes, save.length));
    OK(world, wary_occluder_get(world, occluder, &placed, sizeof placed));
    assert_int_equal(placed.mesh, unnamed);
    free(save.bytes);
    wary_world_destroy(world);
}

// Its bytes last until the next call.
static Save read_fixture(const char *path) {
    static unsigned char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    Save save = {bytes, fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    return save;
}

static void a_save_lists_what_it_needs(void **state) {
    (void)state;
    wary_world *empty = new_world(), *furnished = new_fixture_world();
    for (int version = 1; version <= WARY_SAVE_VERSION; version++) {
        char path[64];
        snprintf(path, sizeof path, "tests/core/version%d.save", version);
        Save save = read_fixture(path);
        wary_need needs[4];
        uint32_t count;
        OK(empty, wary_save_needs(empty, save.bytes, save.length, needs, sizeof *needs, COUNT(needs), &count));
        static const char *const NAMES[] = {"guard", "dog", "curtain"};
        assert_int_equal(count, COUNT(NAMES));
        for (uint32_t i = 0; i < COUNT(NAMES); i++) {
            assert_string_equal(needs[i].name, NAMES[i]);
            assert_int_equal(needs[i].kind, i < 2 ? WARY_DEF_PROFILE : WARY_DEF_MESH);
            assert_true(needs[i].users == 1 && !needs[i].in_world && !needs[i].in_save);
            assert_int_equal(wary_name_find(empty, NAMES[i]), 0);
        }
        OK(furnished, wary_save_needs(furnished, save.bytes, save.length, needs, sizeof *needs, COUNT(needs), &count));
        assert_true(needs[0].in_world && needs[1].in_world && needs[2].in_world);
        assert_int_equal(counters_of(furnished).actors, 0);
        assert_int_equal(
            wary_save_needs(empty, save.bytes, save.length - 1, needs, sizeof *needs, COUNT(needs), &count),
            WARY_BAD_DATA);
    }
    wary_world_destroy(empty);
    wary_world_destroy(furnished);
}

static void hold_profiles_in_saves(const Story *story) {
    for (uint32_t i = 0; i < STORY_PROFILES; i++) {
        wary_profile_def def = *wary_profile_get(story->world, story->profiles[i]);
        def.in_saves = 1;
        OK(story->world, wary_profile_update(story->world, story->profiles[i], &def));
    }
}

// The hashes agree only if each profile is created with the very fingerprint that it had.
static void a_save_creates_the_profiles_that_it_holds(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seed_count(20); seed++) {
        Story live = story_begin(new_world(), seed, (EVERYTHING | FUSSY_SELECTORS) & ~(uint32_t)RELOADING);
        hold_profiles_in_saves(&live);
        for (int beat = 0; beat < 20; beat++) {
            story_act(&live);
            run(live.world, 0.1);
        }
        Save save = save_of(live.world);
        Story loaded = live;
        loaded.world = new_world();
        story_furnish(&loaded);
        for (uint32_t i = 0; i < STORY_PROFILES; i++) {
            OK(loaded.world, wary_profile_destroy(loaded.world, loaded.profiles[i]));
        }
        OK(loaded.world, wary_load(loaded.world, save.bytes, save.length));
        for (int beat = 0; beat < 20; beat++) {
            assert_int_equal(wary_world_hash(loaded.world), wary_world_hash(live.world));
            run(live.world, 0.1);
            run(loaded.world, 0.1);
        }
        free(save.bytes);
        wary_world_destroy(live.world);
        wary_world_destroy(loaded.world);
    }
}

static double unchanged(void *context, double value) {
    (void)context;
    return value;
}

static void a_held_profile_needs_its_functions_and_is_not_half_created(void **state) {
    (void)state;
    wary_world *world = new_world(), *lacking = new_world();
    OK(world, wary_register_normalizer(world, "mine", unchanged, NULL));
    add_observer(world, define_profile(world, "plain", "in_saves: true, senses: {hunch: {type: custom}}"), 0, 0);
    add_observer(world, define_profile(world, "odd", "in_saves: true, score_normalization: mine, " SLOW_GUARD), 0, 0);
    Save save = save_of(world);
    assert_refused(lacking, save.bytes, save.length, WARY_BAD_DATA, "profile \"odd\"");
    ASSERT_HAS(wary_world_error(lacking), "mine");
    assert_int_equal(wary_name_find(lacking, "plain"), 0);
    OK(lacking, wary_register_normalizer(lacking, "mine", unchanged, NULL));
    OK(lacking, wary_load(lacking, save.bytes, save.length));
    assert_int_equal(wary_world_hash(lacking), wary_world_hash(world));
    free(save.bytes);
    wary_world_destroy(world);
    wary_world_destroy(lacking);
}

// Each of `count` actors and keys is made and removed. They all get one name, or each its own.
static uint64_t bytes_after_comings_and_goings(uint32_t count, bool have_own_names) {
    Duel duel = new_duel(SLOW_GUARD);
    for (uint32_t i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "visitor %u", have_own_names ? i : 0);
        wary_actor_def def = actor_at(name, -50, 0);
        OK(duel.world, wary_actor_destroy(duel.world, add_actor(duel.world, &def)));
        wary_value value = {.type = WARY_VALUE_NUMBER, .number = 1};
        OK(duel.world, wary_blackboard_set(duel.world, duel.guard, name_of(duel.world, name), &value, sizeof value));
        value = (wary_value){.type = WARY_VALUE_NULL};
        OK(duel.world, wary_blackboard_set(duel.world, duel.guard, name_of(duel.world, name), &value, sizeof value));
    }
    run(duel.world, 0.1);
    Save save = save_of(duel.world);
    free(save.bytes);
    wary_world_destroy(duel.world);
    return save.length;
}

static void a_save_keeps_no_name_that_is_out_of_use(void **state) {
    (void)state;
    uint64_t bytes = bytes_after_comings_and_goings(100000, true);
    assert_int_equal(bytes, bytes_after_comings_and_goings(1, false));
    assert_true(bytes < 2000);
}

static void a_refused_save_leaves_no_name_behind(void **state) {
    (void)state;
    Duel duel = new_duel(SLOW_GUARD);
    Save save = save_of(duel.world);
    wary_world *lacks_profile = new_world();
    assert_refused(lacks_profile, save.bytes, save.length, WARY_NOT_FOUND, "profile \"guard\"");
    assert_true(wary_name_find(duel.world, "thieves") != 0);
    assert_int_equal(wary_name_find(lacks_profile, "thieves"), 0);
    assert_int_equal(wary_name_find(lacks_profile, "guard"), 0);
    free(save.bytes);
    wary_world_destroy(lacks_profile);
    wary_world_destroy(duel.world);
}

static wary_world *load_fixture(const char *path) {
    Save save = read_fixture(path);
    wary_world *world = new_fixture_world();
    OK(world, wary_load(world, save.bytes, save.length));
    return world;
}

// fixture.c tells the story behind these values.
static void a_stored_save_loads_and_runs_on(void **path) {
    wary_world *world = load_fixture(*path);
    wary_id cast[FIXTURE_CAST];
    uint32_t count;
    OK(world, wary_actors(world, cast, COUNT(cast), &count));
    assert_int_equal(count, FIXTURE_CAST);
    wary_id guard = cast[FIXTURE_GUARD], mate = cast[FIXTURE_MATE], thief = cast[FIXTURE_THIEF];
    ASSERT_NEAR(wary_world_time(world), 3);
    ASSERT_NEAR(record_of(world, guard, thief).awareness, 0.6);
    ASSERT_AT(record_of(world, guard, wary_unknown_id(1)).position, -5, 0, 0);
    ASSERT_AT(value_of(world, guard, "post").vector, 1, 2, 3);
    assert_int_equal(value_of(world, guard, "focus.target").id, thief);
    assert_true(wary_actor_has_tag(world, thief, name_of(world, "human")));
    double health;
    OK(world, wary_actor_get_attribute(world, thief, name_of(world, "health"), &health));
    ASSERT_NEAR(health, 75);

    run(world, 0.1);
    assert_int_equal(only_event(world, WARY_EVENT_SENSED).name, name_of(world, "pain"));
    ASSERT_NEAR(value_of(world, guard, "pain.strength").number, 30);
    run(world, 0.4);
    ASSERT_NEAR(only_event(world, WARY_EVENT_RELAYED).time, 3.5);
    ASSERT_NEAR(record_of(world, mate, thief).awareness, 0.5);
    ASSERT_AT(record_of(world, mate, thief).velocity, 0, 0, 1);
    ASSERT_NEAR(record_of(world, guard, thief).awareness, 0.7);
    ASSERT_NEAR(value_of(world, mate, "nose.strength").number, 1 - 3.4 / 10);
    wary_world_destroy(world);
}

int test_saves(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_survives_retuning_and_a_new_sense),
        cmocka_unit_test(a_save_survives_the_loss_of_a_sense_and_a_selector),
        cmocka_unit_test(loading_after_a_patch_is_like_reloading_it_live),
        cmocka_unit_test(a_damaged_or_newer_save_is_refused_with_its_cause),
        cmocka_unit_test(a_save_needs_its_profiles_meshes_and_axes),
        cmocka_unit_test(a_mesh_without_a_name_is_not_taken_for_its_named_twin),
        cmocka_unit_test(a_save_lists_what_it_needs),
        cmocka_unit_test(a_save_creates_the_profiles_that_it_holds),
        cmocka_unit_test(a_held_profile_needs_its_functions_and_is_not_half_created),
        cmocka_unit_test(a_save_keeps_no_name_that_is_out_of_use),
        cmocka_unit_test(a_refused_save_leaves_no_name_behind),
        cmocka_unit_test_prestate(a_stored_save_loads_and_runs_on, "tests/core/version1.save"),
        cmocka_unit_test_prestate(a_stored_save_loads_and_runs_on, "tests/core/version2.save"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
