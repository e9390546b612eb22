// Lamps and smoke: against the manual's formulas, and what working out the light may cost.
#include "dice.h"
#include "groups.h"
#include "support.h"

static const double RADIANS = 3.141592653589793 / 180;

static wary_lamp_def lamp_at(const char *name, double x, double y, double z, double range) {
    wary_lamp_def def;
    wary_lamp_def_init(&def, sizeof def);
    def.name = name;
    memcpy(def.position, XYZ(x, y, z), sizeof def.position);
    def.range = range;
    return def;
}

static wary_id add_lamp(wary_world *world, wary_lamp_def def) {
    wary_id lamp;
    OK(world, wary_lamp_create(world, &def, &lamp));
    return lamp;
}

static double light_of(wary_world *world, wary_id actor) {
    double light;
    OK(world, wary_actor_light(world, actor, &light));
    return light;
}

static double light_at(wary_world *world, const double position[3]) {
    double light;
    OK(world, wary_light_at(world, position, &light, 1));
    return light;
}

static double transmission(wary_world *world, const double from[3], const double to[3]) {
    wary_ray ray = {.from = {from[0], from[1], from[2]}, .to = {to[0], to[1], to[2]}};
    OK(world, wary_rays_cast(world, &ray, sizeof ray, 1, 0));
    return ray.transmission;
}

static double length_of(const double v[3]) {
    return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

static double by_the_manual(wary_world *world, const wary_lamp_def *lamp, const double point[3]) {
    double from[3], way[3], along = 0;
    bool is_sun = lamp->position[0] == WARY_UNSET;
    for (int axis = 0; axis < 3; axis++) {
        double unit = lamp->direction[axis] / length_of(lamp->direction);
        from[axis] = is_sun ? point[axis] - unit * lamp->range : lamp->position[axis];
        way[axis] = point[axis] - from[axis];
        along += way[axis] * unit;
    }
    double share = is_sun ? 1 : fmax(1 - length_of(way) / lamp->range, 0);
    bool is_in_cone = is_sun || lamp->fov == 360 || along >= cos(lamp->fov / 2 * RADIANS) * length_of(way);
    return is_in_cone && lamp->enabled ? lamp->intensity * share * transmission(world, from, point) : 0;
}

static void roll_place(Dice *dice, double reach, double place[3]) {
    for (int axis = 0; axis < 3; axis++) {
        place[axis] = roll(dice, -reach, reach) / (axis == 1 ? 4 : 1);
    }
}

static wary_lamp_def roll_lamp(Dice *dice, bool is_sun) {
    wary_lamp_def def = lamp_at(NULL, WARY_UNSET, 0, 0, roll(dice, 2, 40));
    if (!is_sun) {
        roll_place(dice, 15, def.position);
    }
    roll_place(dice, 1, def.direction);
    def.fov = roll_or(dice, 2, 10, 300, 360);
    def.intensity = roll(dice, 0, 0.12);
    def.enabled = !one_in(dice, 8);
    return def;
}

// There are more lamps at a place, and more places, than a batch holds. Lamps move between the rounds.
static void light_is_the_ambient_plus_each_lamp(void **state) {
    (void)state;
    enum { LAMPS = 150, PLACES = 200 };
    uint32_t partly_lit = 0;
    for (uint64_t seed = 0; seed < seed_count(3); seed++) {
        Dice dice = {.state = seed};
        wary_world *world = new_world();
        OK(world, wary_world_set_ambient(world, 0.05));
        for (int i = 0; i < 12; i++) {
            add_door(world, roll(&dice, -15, 15), i % 2 ? 0.5 : 0, 0);
        }
        wary_lamp_def defs[LAMPS];
        wary_id lamps[LAMPS];
        for (uint32_t i = 0; i < LAMPS; i++) {
            lamps[i] = add_lamp(world, defs[i] = roll_lamp(&dice, i == 0));
        }
        for (int round = 0; round < 3; round++) {
            double places[PLACES][3], lights[PLACES];
            for (uint32_t i = 0; i < PLACES; i++) {
                roll_place(&dice, 25, places[i]);
            }
            OK(world, wary_light_at(world, places[0], lights, PLACES));
            for (uint32_t i = 0; i < PLACES; i++) {
                double sum = 0.05;
                for (uint32_t n = 0; n < LAMPS; n++) {
                    sum += by_the_manual(world, &defs[n], places[i]);
                }
                ASSERT_NEAR(lights[i], fmin(sum, 1));
                partly_lit += sum > 0.06 && sum < 1;
            }
            for (uint32_t i = 0; i < LAMPS; i += 1 + roll_below(&dice, 40)) {
                defs[i] = roll_lamp(&dice, i == 0);
                OK(world, wary_lamp_update(world, lamps[i], &defs[i]));
            }
        }
        wary_world_destroy(world);
    }
    assert_true(partly_lit > 1000);
}

static void smoke_passes_its_share_for_each_metre(void **state) {
    (void)state;
    Dice dice = {0};
    wary_world *world = new_world();
    wary_occluder_def smoke;
    wary_occluder_def_init(&smoke, sizeof smoke);
    memcpy(smoke.half_extents, XYZ(20, 20, 20), sizeof smoke.half_extents);
    wary_id id;
    OK(world, wary_occluder_create(world, &smoke, &id));
    for (int i = 0; i < 1000; i++) {
        smoke.passes_sight_per_meter = i % 10 ? roll(&dice, 0, 1) : pow(10, roll(&dice, -30, 0));
        OK(world, wary_occluder_update(world, id, &smoke));
        double start = roll(&dice, -19, 19.9);
        double expected = pow(smoke.passes_sight_per_meter, 20 - start);
        ASSERT_WITHIN(transmission(world, XYZ(start, 0, 0), XYZ(50, 0, 0)), expected, 1e-6 * expected + 1e-37);
    }
    smoke.passes_sight = 0.5;
    assert_int_equal(wary_occluder_update(world, id, &smoke), WARY_INVALID);
    smoke.passes_sight = 0;
    smoke.shape = WARY_SHAPE_WALL;
    assert_int_equal(wary_occluder_update(world, id, &smoke), WARY_INVALID);
    wary_world_destroy(world);
}

typedef struct LightRays {
    uint32_t count;
    wary_ray last;
} LightRays;

// Halves whatever comes from a lamp.
static void shade_lamps(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    LightRays *seen = context;
    assert_int_equal(stride, sizeof *rays);
    for (uint32_t i = 0; i < count; i++) {
        if (rays[i].purpose == WARY_RAY_LIGHT) {
            seen->count++;
            seen->last = rays[i];
            rays[i].transmission = 0.5;
        }
    }
}

static uint32_t light_rays_in_a_step(wary_world *world, LightRays *seen) {
    seen->count = 0;
    run(world, 0.1);
    return seen->count;
}

static void a_target_is_lit_once_and_only_while_someone_looks_its_way(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {eyes: {type: sight}, more: {type: sight}, touch: {type: proximity, range: 50}}");
    wary_world *world = duel.world;
    for (int i = 1; i < 20; i++) {
        add_observer(world, wary_profile_find(world, "guard"), 0, i * 0.1);
    }
    LightRays seen = {0};
    OK(world, wary_world_set_rays(world, shade_lamps, &seen));
    add_lamp(world, lamp_at(NULL, 10, 1.2, 4, 8));
    add_lamp(world, lamp_at(NULL, -10, 1.2, 4, 8));
    assert_int_equal(light_rays_in_a_step(world, &seen), 0);

    OK(world, wary_world_set_ambient(world, 0.1));
    assert_int_equal(light_rays_in_a_step(world, &seen), 1);
    assert_true(seen.last.target == duel.thief && seen.last.observer == 0);
    ASSERT_AT(seen.last.from, 10, 1.2, 4);
    ASSERT_NEAR(value_of(world, duel.guard, "eyes.strength").number, 0.35);

    OK(world, wary_actor_set(world, duel.thief, WARY_PROPERTY_LIGHT, 0.9));
    assert_int_equal(light_rays_in_a_step(world, &seen), 0);
    ASSERT_NEAR(light_of(world, duel.thief), 0.9);
    OK(world, wary_actor_set(world, duel.thief, WARY_PROPERTY_LIGHT, WARY_UNSET));
    move_to(world, duel.thief, -10, 0);
    assert_int_equal(light_rays_in_a_step(world, &seen), 0);
    ASSERT_NEAR(light_of(world, duel.thief), 0.35);
    wary_world_destroy(world);
}

static void a_torch_goes_with_its_carrier_and_can_be_put_down(void **state) {
    (void)state;
    Duel duel = new_duel(SLOW_GUARD);
    wary_world *world = duel.world;
    OK(world, wary_world_set_ambient(world, 0));
    wary_lamp_def def = lamp_at("torch", 0, 0, 0, 20);
    def.carrier = duel.guard;
    def.fov = 30;
    wary_id torch = add_lamp(world, def);
    ASSERT_NEAR(light_of(world, duel.thief), 0.5);
    ASSERT_NEAR(light_of(world, duel.guard), 1);
    OK(world, wary_actor_move(world, duel.guard, NULL, XYZ(0, 0, 1), NULL));
    ASSERT_NEAR(light_of(world, duel.thief), 0);
    move_to(world, duel.guard, 10, -95);
    move_to(world, duel.thief, 10, -90);
    ASSERT_NEAR(light_of(world, duel.thief), 0.75);

    OK(world, wary_lamp_place(world, torch, NULL, NULL));
    move_to(world, duel.guard, 0, 0);
    ASSERT_NEAR(light_of(world, duel.thief), 0.75);
    OK(world, wary_lamp_update(world, torch, &def));
    ASSERT_NEAR(light_at(world, XYZ(0, 1.2, 10)), 0.5);
    OK(world, wary_actor_destroy(world, duel.guard));
    add_thief(world, 0, 0);
    ASSERT_NEAR(light_at(world, XYZ(0, 1.2, 10)) + light_at(world, XYZ(10, 1.2, 0)), 0);
    assert_int_equal(wary_lamp_place(world, torch, XYZ(0, 0, 0), NULL), WARY_INVALID);
    ASSERT_HAS(wary_world_error(world), "needs a position and a direction");
    wary_world_destroy(world);
}

static void only_positions_are_in_the_hosts_units(void **state) {
    (void)state;
    wary_world *world = new_world_with(WARY_UP_Z, 1, 100);
    OK(world, wary_world_set_ambient(world, 0));
    wary_id lamp = add_lamp(world, lamp_at(NULL, 0, 0, 300, 8));
    ASSERT_NEAR(light_at(world, XYZ(400, 0, 0)), 1 - 5.0 / 8);
    OK(world, wary_world_shift(world, XYZ(1000, 0, 0)));
    ASSERT_NEAR(light_at(world, XYZ(1400, 0, 0)), 1 - 5.0 / 8);
    wary_lamp_def def;
    OK(world, wary_lamp_get(world, lamp, &def, sizeof def));
    ASSERT_AT(def.position, 1000, 0, 300);
    assert_true(def.range == 8 && def.direction[0] == WARY_UNSET);
    wary_world_destroy(world);
}

static double seconds_to_notice(wary_world *world, wary_id intruder, double x, double z) {
    double seconds;
    OK(world, wary_exposure(world, intruder, WARY_ALERTED, XYZ(x, 0, z), &seconds, 1));
    return seconds;
}

static void the_danger_map_has_the_lamps_and_an_intruder_who_keeps_still(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {eyes: {type: sight, motion_curve: [[0, 0.5], [1, 1]]}}, awareness: {gain: 1}");
    wary_world *world = duel.world;
    OK(world, wary_world_set_ambient(world, 0));
    add_lamp(world, lamp_at(NULL, 10, 1.2, 4, 8));
    OK(world, wary_actor_move(world, duel.thief, XYZ(-200, 0, 0), NULL, XYZ(5, 0, 0)));
    ASSERT_NEAR(seconds_to_notice(world, duel.thief, 10, 0), 2);
    assert_true(isinf(seconds_to_notice(world, duel.thief, 20, 0)));
    wary_lamp_def lantern = lamp_at(NULL, 0, 0, 0, 3);
    lantern.carrier = duel.thief;
    add_lamp(world, lantern);
    ASSERT_NEAR(seconds_to_notice(world, duel.thief, 20, 0), 1);
    wary_world_destroy(world);
}

static void explaining_names_the_lamps_and_what_shades_them(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {eyes: {type: sight, min_light: 0.9}}");
    wary_world *world = duel.world;
    OK(world, wary_world_set_ambient(world, 0.1));
    wary_id door = add_door(world, 12, 0, 0);
    wary_id street = add_lamp(world, lamp_at("street", 14, 1.2, 0, 8));
    add_lamp(world, lamp_at("porch", 10, 1.2, 6, 8));
    add_lamp(world, lamp_at("far", 10, 1.2, 60, 8));
    wary_lamp_report reports[3];
    uint32_t count;
    OK(world, wary_explain_lamps(world, duel.thief, reports, sizeof *reports, COUNT(reports), &count));
    assert_true(count == 2 && reports[0].lamp == street && reports[0].blocker == door && reports[1].blocker == 0);
    ASSERT_NEAR(reports[0].light + reports[0].unshadowed, 0.5);
    char text[1024];
    OK(world, wary_explain(world, duel.guard, duel.thief, text, sizeof text, NULL));
    ASSERT_HAS(
        text,
        "too dark: lit 0.35, needs 0.9; light: ambient 0.1 + `porch` 0.25 + `street` 0 (of 0.5, shaded by `door`)\n");

    wary_drawing drawings[16];
    wary_draw_def def;
    wary_draw_def_init(&def, sizeof def);
    def.kinds = WARY_DRAW_LAMPS;
    OK(world, wary_draw(world, &def, drawings, sizeof *drawings, COUNT(drawings), &count));
    assert_int_equal(count, 3 * 2 + 2);
    assert_true(drawings[1].form == WARY_FORM_SPHERE && drawings[1].radius == 8 && !strcmp(drawings[1].text, "street"));
    assert_true(drawings[6].form == WARY_FORM_LINE && drawings[6].value == 0 && drawings[7].value == 1);
    wary_world_destroy(world);
}

static void a_speed_is_worked_out_for_a_host_that_sends_none(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {eyes: {type: sight, motion_curve: [[0, 0.5], [6, 2]]}}");
    wary_world *world = duel.world;
    for (int i = 0; i < 3; i++) {
        move_to(world, duel.thief, 10, 0.3 * i);
        run(world, 0.1);
        ASSERT_NEAR(record_of(world, duel.guard, duel.thief).score, i == 0 ? 0.5 : 1.25);
    }
    char text[1024];
    OK(world, wary_explain(world, duel.guard, duel.thief, text, sizeof text, NULL));
    ASSERT_HAS(text, "x motion curve 1.25 = score 1.25");
    define_profile(world, "guard", "senses: {eyes: {type: sight, motion_curve: [[0, 0.5], [3, 2]]}}");
    ASSERT_NEAR(record_of(world, duel.guard, duel.thief).score, 2);
    run(world, 0.1);
    ASSERT_NEAR(record_of(world, duel.guard, duel.thief).score, 0.5);
    wary_world_destroy(world);
}

int test_light(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_is_the_ambient_plus_each_lamp),
        cmocka_unit_test(smoke_passes_its_share_for_each_metre),
        cmocka_unit_test(a_target_is_lit_once_and_only_while_someone_looks_its_way),
        cmocka_unit_test(a_torch_goes_with_its_carrier_and_can_be_put_down),
        cmocka_unit_test(only_positions_are_in_the_hosts_units),
        cmocka_unit_test(the_danger_map_has_the_lamps_and_an_intruder_who_keeps_still),
        cmocka_unit_test(explaining_names_the_lamps_and_what_shades_them),
        cmocka_unit_test(a_speed_is_worked_out_for_a_host_that_sends_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
