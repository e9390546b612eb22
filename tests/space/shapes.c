// Boxes, spheres, walls and zones.
#include "support.h"

static const Vec3 ORIGIN = {0, 0, 0};
static const Vec3 EAST = {10, 0, 0};
static const Vec3 MIDWAY = {5, 0, 0};
static const Vec3 UNIT = {1, 1, 1};

static Occluder sphere_at(Vec3 position, double radius) {
    Occluder sphere = shape_at(WARY_SHAPE_SPHERE, position);
    sphere.radius = radius;
    return sphere;
}

static Occluder wall_between(Vec3 from, Vec3 to) {
    Occluder wall = shape_at(WARY_SHAPE_WALL, ORIGIN);
    wall.from = from;
    wall.to = to;
    return wall;
}

static Occluder turned(Occluder occluder, Vec3 axis, double degrees) {
    wy_store(occluder.rotation, wy_scale(axis, wy_sin_degrees(degrees / 2)));
    occluder.rotation[3] = wy_cos_degrees(degrees / 2);
    return occluder;
}

static bool meets(int32_t up, Occluder occluder, Vec3 from, Vec3 to) {
    Levels levels = levels_create(up);
    levels_add(&levels, occluder);
    bool met = sight(&levels, from, to) == 0;
    assert_true(sound(&levels, to, from) == (met ? 0.5 : 1));
    levels_destroy(&levels);
    return met;
}

static void solids_count_once_and_not_at_the_ends(void **state) {
    (void)state;
    const double offsets[] = {0, 5000, 1e6, -9.9e8};
    for (int i = 0; i < 8; i++) {
        double x = offsets[i / 2];
        Vec3 center = {x, 0, 0};
        Occluder solid = i % 2 ? box_at(center, UNIT) : sphere_at(center, 1);
        assert_true(meets(WARY_UP_Y, solid, (Vec3){x - 5, 0.99, 0}, (Vec3){x + 5, 0.99, 0}));
        assert_false(meets(WARY_UP_Y, solid, (Vec3){x - 5, 1.01, 0}, (Vec3){x + 5, 1.01, 0}));
        assert_true(meets(WARY_UP_Y, solid, center, (Vec3){x + 0.5, 0, 0}));
        assert_false(meets(WARY_UP_Y, solid, (Vec3){x - 5, 0, 0}, (Vec3){x - 0.991, 0, 0}));
        assert_true(meets(WARY_UP_Y, solid, (Vec3){x - 5, 0, 0}, (Vec3){x - 0.989, 0, 0}));
        assert_false(meets(WARY_UP_Y, solid, center, center));
        assert_true(meets(WARY_UP_Y, solid, (Vec3){x + 0.9, 0.9, -5}, (Vec3){x + 0.9, 0.9, 5}) == i % 2);
    }
}

static void endless_shapes_have_no_top(void **state) {
    (void)state;
    for (int32_t up = WARY_UP_Y; up <= WARY_UP_Z; up++) {
        Vec3 high = up == WARY_UP_Y ? (Vec3){0, 9e8, 0} : (Vec3){0, 0, 9e8};
        Vec3 aside = up == WARY_UP_Y ? (Vec3){0, 0, 1} : (Vec3){0, 1, 0};
        Occluder shapes[] = {box_at(MIDWAY, UNIT), sphere_at(MIDWAY, 1),
                             wall_between(wy_add(MIDWAY, aside), wy_sub(MIDWAY, aside))};
        for (int i = 0; i < 3; i++) {
            assert_true(meets(up, shapes[i], high, wy_add(high, EAST)) == (i == 2));
            shapes[i].endless = 1;
            assert_true(meets(up, shapes[i], high, wy_add(high, EAST)));
            assert_true(meets(up, turned(shapes[i], (Vec3){1, 0, 0}, 30), high, wy_add(high, EAST)));
            assert_false(meets(up, shapes[i], wy_scale(aside, 1.01), wy_add(wy_scale(aside, 1.01), EAST)));
            assert_true(meets(up, shapes[i], MIDWAY, wy_add(MIDWAY, high)) == (i < 2));
        }
    }
}

static void shapes_turn_about_their_origin(void **state) {
    (void)state;
    Vec3 y = {0, 1, 0};
    Occluder door = wall_between(ORIGIN, (Vec3){2, 0, 0});
    door.position = (Vec3){5, 0, 1};
    assert_false(meets(WARY_UP_Y, door, ORIGIN, EAST));
    assert_true(meets(WARY_UP_Y, turned(door, y, 90), ORIGIN, EAST));
    assert_false(meets(WARY_UP_Y, turned(door, y, -90), ORIGIN, EAST));
    door.to = (Vec3){0, 0, 2};
    assert_true(meets(WARY_UP_Y, turned(door, (Vec3){1, 0, 0}, 180), ORIGIN, EAST));

    Occluder plank = box_at((Vec3){5, 0, 2}, (Vec3){3, 0.1, 0.1});
    assert_false(meets(WARY_UP_Y, turned(plank, y, 30), ORIGIN, EAST));
    assert_true(meets(WARY_UP_Y, turned(plank, y, 45), ORIGIN, EAST));
    assert_false(meets(WARY_UP_Y, turned(plank, y, 45), ORIGIN, MIDWAY));
    assert_true(meets(WARY_UP_Y, turned(plank, y, -45), ORIGIN, MIDWAY));
}

static void nothing_leaks_between_shapes_that_touch(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int i = 0; i < 300; i++) {
        Vec3 joint = random_point(&seed, 100);
        Levels levels = levels_create(WARY_UP_Y);
        for (int side = -1; side <= 1; side += 2) {
            double size = random_between(&seed, 1, 9);
            Vec3 end = wy_add(joint, (Vec3){0, 0, side * size});
            levels_add(&levels, i % 2 ? wall_between(end, joint) : box_at(end, (Vec3){0, 1, size}));
        }
        Vec3 way = wy_add(MIDWAY, random_point(&seed, i % 3));
        assert_true(sight(&levels, wy_sub(joint, way), wy_add(joint, way)) == 0);
        levels_destroy(&levels);
    }
}

static void owners_switches_and_purposes(void **state) {
    (void)state;
    Levels levels = levels_create(WARY_UP_Y);
    Occluder shield = box_at(MIDWAY, UNIT);
    shield.owner = 42;
    wary_id id = levels_add(&levels, shield);
    assert_true(levels_cast(&levels, (Ray){.to = EAST, .observer = 42}) == 1);
    assert_true(levels_cast(&levels, (Ray){.to = EAST, .target = 42, .purpose = WARY_RAY_SOUND}) == 1);
    assert_true(levels_cast(&levels, (Ray){.to = EAST, .observer = 41, .target = 43}) == 0);
    assert_true(levels_cast(&levels, (Ray){.to = EAST, .purpose = WARY_RAY_PROXIMITY}) == 0);
    assert_true(levels_cast(&levels, (Ray){.to = EAST, .purpose = WARY_RAY_SELECTOR}) == 0);
    shield.enabled = 0;
    levels_set(&levels, id, shield);
    assert_true(sight(&levels, ORIGIN, EAST) == 1);
    levels_destroy(&levels);
}

static void transmission_is_the_product_in_the_order_of_ids(void **state) {
    (void)state;
    uint64_t seed = 6;
    Levels levels = levels_create(WARY_UP_Y);
    double product = 1;
    for (int i = 0; i < 300; i++) {
        Occluder smoke = sphere_at((Vec3){random_between(&seed, 0, 10), 0, 0}, 0.5);
        smoke.passes_sight = random_between(&seed, 0.9, 1);
        product *= smoke.passes_sight;
        levels_add(&levels, smoke);
        assert_true(sight(&levels, ORIGIN, EAST) == (float)product);
    }
    levels_destroy(&levels);
}

static void the_blocker_is_the_first_that_weakens(void **state) {
    (void)state;
    Levels levels = levels_create(WARY_UP_Y);
    Occluder glass = box_at((Vec3){1, 0, 0}, (Vec3){0.1, 1, 1});
    glass.passes_sight = 1;
    wary_id wall = levels_add(&levels, wall_between((Vec3){8, 0, -1}, (Vec3){8, 0, 1}));
    wary_id ball = levels_add(&levels, sphere_at(MIDWAY, 1));
    wary_id pane = levels_add(&levels, glass);
    levels_add(&levels, sphere_at(MIDWAY, 1));
    double fraction;
    assert_int_equal(levels_blocker(&levels, (Ray){.to = EAST}, &fraction), ball);
    assert_float_equal(fraction, 0.4, 1e-6);
    assert_int_equal(levels_blocker(&levels, (Ray){.from = EAST}, &fraction), wall);
    assert_float_equal(fraction, 0.2, 1e-6);
    assert_int_equal(levels_blocker(&levels, (Ray){.to = EAST, .purpose = WARY_RAY_SOUND}, &fraction), pane);
    assert_int_equal(levels_blocker(&levels, (Ray){.to = {0, 9, 0}}, &fraction), 0);
    assert_true(fraction == 1);
    levels_destroy(&levels);
}

static void the_last_light_and_the_greatest_din_win(void **state) {
    (void)state;
    Levels levels = levels_create(WARY_UP_Y);
    Zone hall = {.serial = 2, .half_extents = {4, 1, 4}, .level = 0.2, .shape = WARY_SHAPE_BOX};
    Zone lamp = {.serial = 1, .radius = 5, .level = 0.7, .shape = WARY_SHAPE_SPHERE, .endless = 1};
    wary_id hall_id = levels_add_zone(&levels, hall);
    levels_add_zone(&levels, lamp);
    hall.kind = lamp.kind = WARY_ZONE_DIN;
    levels_add_zone(&levels, hall);
    levels_add_zone(&levels, lamp);
    for (int path = 0; path < PATHS; path++) {
        Level *level = levels.on[path];
        assert_true(wy_level_commit(level));
        assert_true(wy_level_light(level, ORIGIN, 1) == 0.2 && wy_level_din(level, ORIGIN) == 0.7);
        assert_true(wy_level_light(level, (Vec3){4, 1, 4}, 1) == 0.2 && wy_level_din(level, (Vec3){4, 1, 4}) == 0.2);
        assert_true(wy_level_light(level, (Vec3){3, 1e8, 4}, 1) == 0.7);
        assert_true(wy_level_light(level, (Vec3){5.01, 0, 0}, 1) == 1 && wy_level_din(level, (Vec3){5.01, 0, 0}) == 0);
        wy_level_remove_zone(level, hall_id);
        assert_true(wy_level_commit(level));
        assert_true(wy_level_light(level, ORIGIN, 1) == 0.7);
    }
    levels_destroy(&levels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_count_once_and_not_at_the_ends),
        cmocka_unit_test(endless_shapes_have_no_top),
        cmocka_unit_test(shapes_turn_about_their_origin),
        cmocka_unit_test(nothing_leaks_between_shapes_that_touch),
        cmocka_unit_test(owners_switches_and_purposes),
        cmocka_unit_test(transmission_is_the_product_in_the_order_of_ids),
        cmocka_unit_test(the_blocker_is_the_first_that_weakens),
        cmocka_unit_test(the_last_light_and_the_greatest_din_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
