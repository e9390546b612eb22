// The ground is a cache: what it holds never changes an answer, and a change costs only what it touches.
#include "support.h"

enum { SHAPES = 40, LINKS = 3, LISTENERS = 6, BEATS = 24 };

static const double REACH = 22;

static void roll_place(Dice *dice, double place[3]) {
    place[0] = roll(dice, -REACH, REACH);
    place[1] = roll_or(dice, 4, 0, 3, 0);
    place[2] = roll(dice, -REACH, REACH);
}

static wary_occluder_def roll_shape(Dice *dice) {
    wary_occluder_def def = box_def(XYZ(0, 0, 0), XYZ(0, 0, 0));
    def.shape = (int32_t)roll_below(dice, WARY_SHAPE_WALL + 1);
    roll_place(dice, def.position);
    for (int axis = 0; axis < 3; axis++) {
        def.half_extents[axis] = roll(dice, 0.05, axis == 1 ? 2 : 6);
        def.to[axis] = roll(dice, -9, 9);
        def.rotation[axis] = axis == 1 ? roll(dice, -2, 2) : roll_or(dice, 5, -0.3, 0.3, 0);
    }
    def.radius = roll(dice, 0.3, 3);
    def.passes_sound = roll_or(dice, 2, 0, 1, 0);
    def.door = one_in(dice, 4);
    def.solid = one_in(dice, 2) ? 1 : -1;
    return def;
}

static wary_link_def roll_link(Dice *dice) {
    double from[3], to[3];
    roll_place(dice, from);
    roll_place(dice, to);
    return link_def(from, to);
}

typedef struct Yard {
    wary_world *world;
    Dice dice;
    wary_id shapes[SHAPES], links[LINKS], actors[LISTENERS];
    uint64_t digest; // of all the answers so far
    uint32_t ways;
} Yard;

static wary_world *new_world_on(int32_t simd) {
    wary_world_def def;
    wary_world_def_init(&def, sizeof def);
    def.simd = simd;
    wary_world *world;
    assert_int_equal(wary_world_create(&def, &world, NULL, 0), WARY_OK);
    define_profile(world, "guard", "senses: {ears: {type: hearing, paths: true}}");
    return world;
}

static Yard new_yard(uint64_t seed, int32_t simd) {
    Yard yard = {.world = new_world_on(simd), .dice = {seed, seed % 2}};
    for (uint32_t i = 0; i < SHAPES; i++) {
        yard.shapes[i] = add_shape(yard.world, roll_shape(&yard.dice));
    }
    for (uint32_t i = 0; i < LINKS; i++) {
        yard.links[i] = add_link(yard.world, roll_link(&yard.dice));
    }
    for (uint32_t i = 0; i < LISTENERS; i++) {
        yard.actors[i] = add_observer(yard.world, wary_profile_find(yard.world, "guard"), 0, 0);
    }
    return yard;
}

static void change_something(Yard *yard) {
    wary_world *world = yard->world;
    wary_id *shape = &yard->shapes[roll_below(&yard->dice, SHAPES)];
    wary_occluder_def def = roll_shape(&yard->dice);
    wary_link_def link = roll_link(&yard->dice);
    wary_ground_def rules = rules_of(world);
    switch (roll_below(&yard->dice, 12)) {
    case 0:
        rules.cell_size = roll(&yard->dice, 0.4, 1);
        OK(world, wary_ground_set(world, &rules));
        break;
    case 1:
        OK(world, wary_world_shift(world, XYZ(0.1 * def.to[0], 0, 0.1 * def.to[2])));
        break;
    case 2:
    case 3:
        OK(world, wary_link_update(world, yard->links[roll_below(&yard->dice, LINKS)], &link));
        break;
    case 4:
    case 5:
        OK(world, wary_occluder_enable(world, *shape, def.door));
        break;
    case 6:
    case 7:
        OK(world, wary_occluder_destroy(world, *shape));
        *shape = add_shape(world, def);
        break;
    default:
        OK(world, wary_occluder_update(world, *shape, &def));
    }
}

static void play_beat(Yard *yard) {
    wary_world *world = yard->world;
    change_something(yard);
    double places[LISTENERS][3];
    for (uint32_t i = 0; i < LISTENERS; i++) {
        roll_place(&yard->dice, places[i]);
        OK(world, wary_actor_move(world, yard->actors[i], places[i], NULL, NULL));
    }
    wary_noise_def noise = noise_from(yard->actors[0]);
    noise.radius = 60;
    OK(world, wary_report_noise(world, &noise));
    run(world, 0.1);
    yard->ways += (uint32_t)counters_of(world).ways;
    Walk found = walk(world, places[1], places[2]);
    yard->digest = digest_bytes(yard->digest + wary_world_hash(world), &found, sizeof found);
}

typedef enum Habit { LAZY, PREBUILT, NO_ROOM, LITTLE_ROOM, ROLLING_BACK, RELOADING, HABITS } Habit;

static void reload(Yard *yard) {
    Save save = save_of(yard->world);
    wary_world_destroy(yard->world);
    yard->world = new_world_on(WARY_SIMD_BEST);
    OK(yard->world, wary_load(yard->world, save.bytes, save.length));
    free(save.bytes);
}

// Plays another future first, which changes the level and builds tiles from that.
static void stray_and_return(const Yard *yard) {
    wary_checkpoint *checkpoint;
    OK(yard->world, wary_checkpoint_create(yard->world, &checkpoint));
    OK(yard->world, wary_checkpoint_take(yard->world, checkpoint));
    Yard other = *yard;
    other.dice.state = ~other.dice.state;
    play_beat(&other);
    play_beat(&other);
    OK(yard->world, wary_checkpoint_restore(yard->world, checkpoint));
    wary_checkpoint_destroy(checkpoint);
}

static uint64_t play_with(Habit habit, uint64_t seed) {
    uint64_t cap = habit == NO_ROOM ? 0 : habit == LITTLE_ROOM ? 20000 : UINT64_MAX;
    Yard yard = new_yard(seed, habit == PREBUILT ? WARY_SIMD_SCALAR : habit == NO_ROOM ? WARY_SIMD_4 : WARY_SIMD_BEST);
    OK(yard.world, wary_ground_set_memory(yard.world, cap));
    for (int beat = 0; beat < BEATS; beat++) {
        if (habit == PREBUILT) {
            OK(yard.world, wary_ground_build(yard.world, NULL, NULL));
        } else if (habit == ROLLING_BACK) {
            stray_and_return(&yard);
        } else if (habit == RELOADING) {
            reload(&yard);
        }
        play_beat(&yard);
        assert_true(usage_of(yard.world).bytes <= cap);
    }
    assert_true(yard.ways > BEATS && (usage_of(yard.world).evicted > 0) == (cap < UINT64_MAX));
    wary_world_destroy(yard.world);
    return yard.digest;
}

static void what_was_built_evicted_or_rolled_back_changes_no_answer(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seed_count(3); seed++) {
        uint64_t digest = play_with(LAZY, seed);
        for (Habit habit = LAZY + 1; habit < HABITS; habit++) {
            if (play_with(habit, seed) != digest) {
                fail_msg("seed %d differs with habit %d", (int)seed, (int)habit);
            }
        }
    }
}

static uint64_t tiles_to_rebuild(wary_world *world) {
    uint64_t before = usage_of(world).built;
    OK(world, wary_ground_build(world, NULL, NULL));
    return usage_of(world).built - before;
}

static void a_change_redoes_only_the_tiles_that_it_touches(void **state) {
    (void)state;
    wary_world *world = new_world();
    add_box(world, XYZ(2, -1, 2), XYZ(158, 0, 158));
    assert_int_equal(tiles_to_rebuild(world), 100);
    wary_id doors[400];
    wary_occluder_def def = box_def(XYZ(8, 0, 8), XYZ(9, 2, 8.1));
    def.door = true;
    for (uint32_t i = 0; i < COUNT(doors); i++) {
        doors[i] = add_shape(world, def);
    }
    assert_int_equal(tiles_to_rebuild(world), 1);
    OK(world, wary_occluder_place(world, doors[0], XYZ(48, 1, 48), NULL));
    assert_int_equal(tiles_to_rebuild(world), 5);

    def.passes_sight = 0.5;
    def.name = "glazed";
    OK(world, wary_occluder_update(world, doors[1], &def));
    def.door = false;
    def.owner = add_thief(world, 0, 0);
    add_shape(world, def);
    def = box_def(XYZ(20, 0, 20), XYZ(90, 9, 90));
    def.passes_sight_per_meter = 0.5;
    add_shape(world, def);
    wary_checkpoint *checkpoint;
    OK(world, wary_checkpoint_create(world, &checkpoint));
    OK(world, wary_checkpoint_take(world, checkpoint));
    OK(world, wary_checkpoint_restore(world, checkpoint));
    assert_int_equal(tiles_to_rebuild(world), 0);
    wary_checkpoint_destroy(checkpoint);
    wary_world_destroy(world);
}

static void building_stays_out_of_saves_and_says_when_it_cannot_finish(void **state) {
    (void)state;
    Yard yard = new_yard(1, WARY_SIMD_BEST);
    wary_world *world = yard.world;
    Save before = save_of(world);
    OK(world, wary_ground_build(world, XYZ(1, 0, 1), XYZ(17, 0, 2)));
    assert_int_equal(usage_of(world).tiles, 2);
    Save after = save_of(world);
    assert_true(before.length == after.length && !memcmp(before.bytes, after.bytes, (size_t)after.length));
    OK(world, wary_ground_set_memory(world, usage_of(world).bytes));
    assert_int_equal(wary_ground_build(world, NULL, NULL), WARY_LIMIT);
    ASSERT_HAS(wary_world_error(world), "more than its cap");
    assert_int_equal(wary_ground_build(world, XYZ(0, 0, 0), XYZ(1e5, 0, 1e5)), WARY_LIMIT);
    ASSERT_HAS(wary_world_error(world), "at most 65536");
    assert_int_equal(wary_ground_build(world, XYZ(0, 0, 0), NULL), WARY_INVALID);
    free(before.bytes);
    free(after.bytes);
    wary_world_destroy(world);
}

static void a_shift_takes_the_cells_the_plane_and_the_links_along(void **state) {
    (void)state;
    Yard yard = new_yard(2, WARY_SIMD_BEST);
    const double offset[3] = {-70001.37, 55.5, 123.456};
    double ends[20][2][3], distances[20];
    uint32_t found = 0;
    for (uint32_t i = 0; i < COUNT(ends); i++) {
        roll_place(&yard.dice, ends[i][0]);
        roll_place(&yard.dice, ends[i][1]);
        distances[i] = fmin(walk(yard.world, ends[i][0], ends[i][1]).route.distance, 999);
        found += distances[i] < 999;
    }
    OK(yard.world, wary_world_shift(yard.world, offset));
    for (uint32_t i = 0; i < COUNT(ends); i++) {
        for (int j = 0; j < 6; j++) {
            ends[i][j / 3][j % 3] += offset[j % 3];
        }
        ASSERT_WITHIN(fmin(walk(yard.world, ends[i][0], ends[i][1]).route.distance, 999), distances[i],
                      0.002 * distances[i]);
    }
    assert_true(found >= 5);
    wary_world_destroy(yard.world);
}

int test_cache(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_built_evicted_or_rolled_back_changes_no_answer),
        cmocka_unit_test(a_change_redoes_only_the_tiles_that_it_touches),
        cmocka_unit_test(building_stays_out_of_saves_and_says_when_it_cannot_finish),
        cmocka_unit_test(a_shift_takes_the_cells_the_plane_and_the_links_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
