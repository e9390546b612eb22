// Floors and routes.
#include "support.h"

#define HERE XYZ(0, 0, 0)
#define BEYOND XYZ(10, 0, 0)

static void without_a_level_a_walk_is_straight_over_the_plane(void **state) {
    (void)state;
    wary_world *world = new_world();
    Walk found = walk(world, XYZ(-31, 7, 2), XYZ(29, 0, 27));
    ASSERT_NEAR(found.route.distance, 65);
    assert_int_equal(found.count, 2);
    ASSERT_AT(found.points[0].position, -31, 0, 2);
    assert_int_equal(walk(world, HERE, XYZ(101, 0, 0)).route.outcome, WARY_ROUTE_TOO_FAR);
    ASSERT_NEAR(walk(world, BEYOND, BEYOND).route.distance, 0);
    assert_int_equal(walk(world, XYZ(0, -5, 0), HERE).route.outcome, WARY_ROUTE_NO_START);
    wary_ground_def rules = rules_of(world);
    rules.plane = -5;
    OK(world, wary_ground_set(world, &rules));
    ASSERT_NEAR(floor_under(world, HERE), -5);
    wary_world_destroy(world);
}

static void the_floor_is_the_nearest_below_that_one_can_stand_on(void **state) {
    (void)state;
    wary_world *world = new_world();
    add_box(world, XYZ(0, 2.8, 0), XYZ(8, 3, 8));
    add_box(world, XYZ(20, 0, 0), XYZ(24, 4, 4));
    add_box(world, XYZ(30, 1, 0), XYZ(34, 1.1, 4));
    ASSERT_NEAR(floor_under(world, XYZ(4, 1.6, 4)), 0);
    ASSERT_NEAR(floor_under(world, XYZ(4, 40, 4)), 3);
    ASSERT_NEAR(floor_under(world, XYZ(4, 2.9, 4)), 3);
    ASSERT_NEAR(floor_under(world, XYZ(8.1, 3, 4)), 3); // feet that overhang
    ASSERT_NEAR(floor_under(world, XYZ(9.5, 3, 4)), 0);
    assert_true(isnan(floor_under(world, XYZ(22, 0, 2))));
    assert_true(isnan(floor_under(world, XYZ(32, 0, 2))));
    assert_int_equal(walk(world, HERE, XYZ(22, 0, 2)).route.outcome, WARY_ROUTE_NO_END);
    assert_int_equal(walk(world, XYZ(4, 3, 4), BEYOND).route.outcome, WARY_ROUTE_UNREACHABLE);
    wary_world_destroy(world);
}

static wary_world *new_stairs(double rise, double tread, double start) {
    wary_world *world = new_world();
    int steps = (int)lround(3 / rise);
    for (int i = 0; i < steps; i++) {
        add_box(world, XYZ(start + tread * i, 0, -1), XYZ(start + tread * (i + 1), rise * (i + 1), 1));
    }
    add_box(world, XYZ(start + tread * steps, 2.8, -5), XYZ(30, 3, 5));
    return world;
}

static void stairs_join_storeys_wherever_they_start_but_ledges_do_not(void **state) {
    (void)state;
    for (int i = 0; i < 20; i++) {
        wary_world *world = new_stairs(0.25, 0.22, 5 + 0.031 * i);
        Walk up = walk(world, XYZ(20, 0, 0), XYZ(20, 3, 0));
        assert_true(up.route.distance > 29 && up.route.distance < 33);
        for (uint32_t point = 0; point < up.count; point++) {
            ASSERT_NEAR(floor_under(world, up.points[point].position), up.points[point].position[1]);
        }
        wary_world_destroy(world);
        world = new_stairs(0.5, 1, 5 + 0.031 * i);
        assert_false(can_walk(world, HERE, XYZ(20, 3, 0)));
        wary_ground_def rules = rules_of(world);
        rules.step_height = 0.5;
        OK(world, wary_ground_set(world, &rules));
        assert_true(can_walk(world, HERE, XYZ(20, 3, 0)));
        wary_world_destroy(world);
    }
}

static void a_ramp_is_walked_up_to_max_slope_whichever_way_it_faces(void **state) {
    (void)state;
    for (int flipped = 0; flipped < 2; flipped++) {
        wary_world *world = new_world();
        double z = flipped ? -3 : 3;
        add_quad(world, (const double[4][3]){{2, 0, z}, {2, 0, -z}, {6, 3, -z}, {6, 3, z}});
        add_box(world, XYZ(6, 0, -3), XYZ(12, 3, 3));
        ASSERT_WITHIN(walk(world, HERE, XYZ(10, 3, 0)).route.distance, 11, 0.15);
        ASSERT_NEAR(floor_under(world, XYZ(4, 9, 0)), 1.5);
        wary_ground_def rules = rules_of(world);
        rules.max_slope = 35;
        OK(world, wary_ground_set(world, &rules));
        assert_false(can_walk(world, HERE, XYZ(10, 3, 0)));
        wary_world_destroy(world);
    }
}

static bool can_walk_past(wary_occluder_def def) {
    wary_world *world = new_world();
    add_wall_with_gap(world);
    add_shape(world, def);
    bool can = can_walk(world, HERE, BEYOND);
    wary_world_destroy(world);
    return can;
}

static void what_is_solid_stops_feet_unless_it_is_a_door(void **state) {
    (void)state;
    assert_true(can_walk_past(in_the_gap(1.7, 3)));
    assert_false(can_walk_past(in_the_gap(1.6, 3)));
    assert_true(can_walk_past(in_the_gap(0, 0.4)));
    assert_false(can_walk_past(in_the_gap(0, 0.45)));
    wary_occluder_def def = in_the_gap(0, 3);
    def.passes_sight = 1;
    assert_false(can_walk_past(def));
    def.door = true;
    assert_true(can_walk_past(def));

    wary_occluder_def bush = in_the_gap(0, 3), smoke = bush, fence = bush;
    bush.passes_sight = 0.4;
    bush.passes_sound = fence.passes_sound = 0.9;
    smoke.passes_sight_per_meter = 0.5;
    fence.solid = true;
    assert_true(can_walk_past(bush) && can_walk_past(smoke));
    assert_false(can_walk_past(fence));
}

static void a_route_names_each_door_once_and_passes_an_actors_own_body(void **state) {
    (void)state;
    for (int i = 0; i < 12; i++) {
        wary_world *world = new_world();
        double z = 2 + 0.043 * i;
        add_box(world, XYZ(4.95, 0, -300), XYZ(5.05, 3, z));
        add_box(world, XYZ(4.95, 0, z + 1), XYZ(5.05, 3, 300));
        wary_occluder_def def = box_def(XYZ(4.5, 0, z), XYZ(5.5, 2.1, z + 1));
        def.owner = add_thief(world, 5, z);
        add_shape(world, def);
        def.door = true;
        wary_id door = add_shape(world, def);
        Walk found = walk(world, HERE, BEYOND);
        assert_true(found.route.distance > 2 * hypot(5, z) && found.route.distance < 2 * hypot(4.25, z + 0.57) + 1.5);
        uint32_t doors = 0;
        for (const wary_waypoint *point = found.points; point < found.points + found.count; point++) {
            doors += point->door != 0;
            assert_true(!point->door || (point->door == door && point->position[0] > 3.9 && point->position[0] < 5));
        }
        assert_int_equal(doors, 1);
        wary_world_destroy(world);
    }
}

static void cracks_between_planks_are_floor_but_a_chasm_is_not(void **state) {
    (void)state;
    wary_world *world = new_world();
    add_box(world, XYZ(-3, -1, -3), XYZ(2, 0, 3));
    add_box(world, XYZ(8, -1, -3), XYZ(13, 0, 3));
    assert_int_equal(walk(world, HERE, BEYOND).route.outcome, WARY_ROUTE_UNREACHABLE);
    for (int i = 0; i < 20; i++) {
        add_box(world, XYZ(2.05 + 0.3 * i, -0.05, -1), XYZ(2.25 + 0.3 * i, 0, 1));
    }
    ASSERT_NEAR(walk(world, HERE, BEYOND).route.distance, 10);
    wary_world_destroy(world);
}

static double way_round_circle(double radius) {
    return 2 * sqrt(25 - radius * radius) + 2 * radius * asin(radius / 5);
}

static void a_walk_goes_round_spheres_and_pillars(void **state) {
    (void)state;
    for (int endless = 0; endless < 2; endless++) {
        wary_world *world = new_world();
        wary_occluder_def def = box_def(XYZ(5, 1, 0), XYZ(5, 1, 0));
        def.shape = WARY_SHAPE_SPHERE;
        def.radius = 3;
        def.endless = endless;
        add_shape(world, def);
        // It keeps to the cells, so it stands off by up to a cell's diagonal.
        double distance = walk(world, HERE, BEYOND).route.distance;
        assert_true(distance > way_round_circle(2.95) && distance < way_round_circle(3.7));
        assert_true(isnan(floor_under(world, XYZ(5, 0, 0))));
        assert_true(endless || fabs(floor_under(world, XYZ(5, 9, 0)) - 4) < 1e-6);
        wary_world_destroy(world);
    }
}

static void a_link_is_taken_if_it_is_open_that_way_and_shorter(void **state) {
    (void)state;
    wary_world *world = new_world();
    add_box(world, XYZ(5, 0, -20), XYZ(30, 4, 20));
    wary_link_def ladder = link_def(XYZ(4.6, 0, 0), XYZ(5.4, 4, 0));
    ladder.extra_length = 2;
    ladder.one_way = true;
    wary_id id = add_link(world, ladder);
    Walk up = walk(world, HERE, XYZ(10, 4, 0));
    ASSERT_NEAR(up.route.distance, 4.6 + hypot(0.8, 4) + 2 + 4.6);
    assert_true(up.count == 4 && !up.points[0].link && up.points[1].link == id && !up.points[2].link);
    assert_false(can_walk(world, XYZ(10, 4, 0), HERE));

    wary_id other = add_link(world, link_def(XYZ(5.4, 4, 1), XYZ(4.6, 0, 1)));
    assert_int_equal(walk(world, HERE, XYZ(10, 4, 0)).points[1].link, other);
    OK(world, wary_link_enable(world, other, 0));
    ladder.walkable = false;
    OK(world, wary_link_update(world, id, &ladder));
    assert_false(can_walk(world, HERE, XYZ(10, 4, 0)));
    wary_world_destroy(world);
}

static void a_place_that_is_shut_in_is_given_up_without_flooding_the_plane(void **state) {
    (void)state;
    wary_world *world = new_world();
    add_box(world, XYZ(5, 0, -5), XYZ(15, 4, 5));
    wary_link_def drop = link_def(XYZ(5.4, 4, 0), XYZ(4.6, 0, 0));
    drop.one_way = true;
    add_link(world, drop);
    wary_route route;
    uint32_t count;
    OK(world, wary_ground_route(world, HERE, XYZ(10, 4, 0), WARY_UNLIMITED, &route, sizeof route, NULL, 0, 0, &count));
    assert_true(route.outcome == WARY_ROUTE_UNREACHABLE && usage_of(world).built < 500);

    // A way in that lies far off is still found, though the search from the roof must follow it against its direction.
    wary_link_def stairs = link_def(XYZ(-300, 0, 0), XYZ(6, 4, 1));
    stairs.one_way = true;
    add_link(world, stairs);
    OK(world, wary_ground_route(world, HERE, XYZ(10, 4, 1), WARY_UNLIMITED, &route, sizeof route, NULL, 0, 0, &count));
    ASSERT_WITHIN(route.distance, 610, 0.5);
    wary_world_destroy(world);
}

static void finer_cells_find_narrower_gaps(void **state) {
    (void)state;
    for (int i = 0; i < 10; i++) {
        wary_world *world = new_world();
        add_box(world, XYZ(4.95, 0, -300), XYZ(5.05, 3, 0.037 * i));
        add_box(world, XYZ(4.95, 0, 0.037 * i + 0.125), XYZ(5.05, 3, 300));
        wary_ground_def rules = rules_of(world);
        assert_false(can_walk(world, XYZ(4, 0, 0), XYZ(6, 0, 0)));
        rules.cell_size = 0.1;
        add_box(world, XYZ(3, 0, -2), XYZ(3.1, 3, 2));
        OK(world, wary_ground_set(world, &rules));
        ASSERT_WITHIN(walk(world, XYZ(4, 0, 0), XYZ(6, 0, 0)).route.distance, 2.1, 0.15);
        wary_world_destroy(world);
    }
}

static void the_hosts_units_and_axes_are_kept(void **state) {
    (void)state;
    wary_world *world = new_world_with(WARY_UP_Z, 1, 100), *metric = new_world();
    add_box(world, XYZ(400, -300, 0), XYZ(600, 200, 250));
    add_box(metric, XYZ(4, 0, -2), XYZ(6, 2.5, 3));
    Walk found = walk(world, HERE, XYZ(1000, 0, 0)), same = walk(metric, HERE, BEYOND);
    ASSERT_NEAR(found.route.distance, same.route.distance);
    assert_true(found.count == same.count && found.count > 2);
    ASSERT_AT(found.points[1].position, 100 * same.points[1].position[0], -100 * same.points[1].position[2], 0);
    double floor[3];
    OK(world, wary_ground_floor(world, XYZ(500, 0, 900), floor));
    ASSERT_AT(floor, 500, 0, 250);
    wary_world_destroy(world);
    wary_world_destroy(metric);
}

static uint32_t count_drawn(wary_world *world, const char *text) {
    static wary_drawing drawings[1000];
    wary_draw_def def;
    wary_draw_def_init(&def, sizeof def);
    def.kinds = WARY_DRAW_GROUND;
    uint32_t count, found = 0;
    OK(world, wary_draw(world, &def, drawings, sizeof *drawings, COUNT(drawings), &count));
    assert_true(count <= COUNT(drawings));
    for (uint32_t i = 0; i < count; i++) {
        found += drawings[i].kind == WARY_DRAW_GROUND && strcmp(drawings[i].text, text) == 0;
    }
    return found;
}

static void a_drawing_shows_floors_doors_sills_and_links(void **state) {
    (void)state;
    wary_world *world = new_world();
    assert_int_equal(count_drawn(world, "floor"), 0);
    add_box(world, XYZ(2, -1, 2), XYZ(12, 0, 12));
    add_thief(world, 4, 4);
    assert_int_equal(count_drawn(world, "door") + count_drawn(world, "sill"), 0);
    add_box(world, XYZ(6.95, 0, 2), XYZ(7.05, 1, 7));
    wary_occluder_def door = box_def(XYZ(6.95, 0, 7), XYZ(7.05, 2, 12));
    door.door = true;
    add_shape(world, door);
    wary_link_def vent = link_def(XYZ(3, 0, 3), XYZ(11, 0, 3));
    vent.name = "vent";
    add_link(world, vent);
    assert_true(count_drawn(world, "edge") > 0 && count_drawn(world, "door") > 0 && count_drawn(world, "sill") > 0);
    assert_int_equal(count_drawn(world, "vent"), 1);
    uint32_t without_plane = count_drawn(world, "floor");
    add_thief(world, -4, 4);
    assert_true(count_drawn(world, "floor") > without_plane);
    wary_world_destroy(world);
}

int test_walking(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_level_a_walk_is_straight_over_the_plane),
        cmocka_unit_test(the_floor_is_the_nearest_below_that_one_can_stand_on),
        cmocka_unit_test(stairs_join_storeys_wherever_they_start_but_ledges_do_not),
        cmocka_unit_test(a_ramp_is_walked_up_to_max_slope_whichever_way_it_faces),
        cmocka_unit_test(what_is_solid_stops_feet_unless_it_is_a_door),
        cmocka_unit_test(a_route_names_each_door_once_and_passes_an_actors_own_body),
        cmocka_unit_test(cracks_between_planks_are_floor_but_a_chasm_is_not),
        cmocka_unit_test(a_walk_goes_round_spheres_and_pillars),
        cmocka_unit_test(a_link_is_taken_if_it_is_open_that_way_and_shorter),
        cmocka_unit_test(a_place_that_is_shut_in_is_given_up_without_flooding_the_plane),
        cmocka_unit_test(finer_cells_find_narrower_gaps),
        cmocka_unit_test(the_hosts_units_and_axes_are_kept),
        cmocka_unit_test(a_drawing_shows_floors_doors_sills_and_links),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
