// A ray's margin: moving its ends by less must never change its answer, and it must be large enough to be of use.
#include "support.h"

enum { RAYS = 1500, NUDGES = 8 };

static Occluder random_occluder(uint64_t *seed, uint32_t number, wary_id mesh, Vec3 center) {
    Occluder occluder = box_at(wy_add(center, random_point(seed, 15)), (Vec3){0.1, 2, 3});
    occluder.shape = number % 4;
    occluder.mesh = occluder.shape == WARY_SHAPE_MESH ? mesh : 0;
    occluder.radius = 2;
    occluder.to = random_point(seed, 4);
    occluder.endless = number % 5 == 0;
    occluder.passes_sight = number % 3 ? 0 : 0.5;
    if (number % 7 > 1) {
        random_rotation(seed, occluder.rotation);
    }
    return occluder;
}

// Enough boxes for the mesh to have start nodes.
static Levels cluttered_levels(uint64_t *seed, int32_t up, uint32_t occluders, Vec3 center) {
    Levels levels = levels_create(up);
    Soup soup = {0};
    for (int i = 0; i < 150; i++) {
        Vec3f at = wy_narrow(random_point(seed, 25));
        soup_add_box(&soup, (float[]){at.x, at.y, at.z}, (float[]){at.x + 3, at.y + 2, at.z + 0.2F});
    }
    wary_id mesh = levels_add_mesh(&levels, &soup);
    soup_free(&soup);
    levels_add(&levels, mesh_at(mesh, center));
    for (uint32_t i = 1; i < occluders; i++) {
        levels_add(&levels, random_occluder(seed, i, mesh, center));
    }
    return levels;
}

static Vec3 random_step(uint64_t *seed, double length) {
    Vec3 way = random_point(seed, 1);
    return wy_scale(way, length / wy_length(way));
}

static double margin_of(Level *level, Ray *ray) {
    uint32_t hint = 0;
    ray->hint = &hint;
    assert_true(wy_level_commit(level));
    wy_level_cast(level, ray, 1);
    double margin = wy_level_margin(level, ray);
    ray->hint = NULL;
    return margin;
}

static void no_move_within_the_margin_changes_the_answer(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int run = 0; run < 4 * PATHS; run++) {
        Vec3 center = {run % 4 == 3 ? 1e6 : 0, 0, 0};
        Levels levels = cluttered_levels(&seed, run % 2 ? WARY_UP_Z : WARY_UP_Y, run % 4 == 0 ? 1 : 24, center);
        Level *level = levels.on[run / 4];
        uint32_t useful[2] = {0, 0}; // of those that get through, and those that do not
        for (int i = 0; i < RAYS; i++) {
            Ray ray = {.from = wy_add(center, random_point(&seed, 18))};
            ray.to = wy_add(ray.from, random_point(&seed, i % 8 ? 20 : 0.3));
            double margin = margin_of(level, &ray);
            useful[ray.transmission == 0] += margin > 0.1;
            for (int nudge = 0; nudge < NUDGES; nudge++) {
                Vec3 step = random_step(&seed, margin);
                Ray moved = {.from = wy_add(ray.from, step),
                             .to = wy_add(ray.to, nudge % 2 ? step : random_step(&seed, margin))};
                wy_level_cast(level, &moved, 1);
                assert_true(moved.transmission == ray.transmission);
            }
        }
        assert_true(useful[0] > RAYS / 10 && useful[1] > RAYS / 30);
        levels_destroy(&levels);
    }
}

static void it_is_the_distance_to_the_nearest_edge(void **state) {
    (void)state;
    for (int meshed = 0; meshed < 2; meshed++) {
        Levels levels = levels_create(WARY_UP_Y);
        Soup soup = {0};
        soup_add_box(&soup, (float[]){-1, -1, -9}, (float[]){1, 1, 9});
        Vec3 origin = {0, 0, 0};
        levels_add(&levels,
                   meshed ? mesh_at(levels_add_mesh(&levels, &soup), origin) : box_at(origin, (Vec3){1, 1, 9}));
        for (int path = 0; path < PATHS; path++) {
            Ray over = {.from = {-5, 1.3, 0}, .to = {5, 1.3, 0}};
            Ray under = {.from = {-5, 0.7, 0}, .to = {5, 0.7, 0}};
            assert_float_equal(margin_of(levels.on[path], &over), 0.3, 0.005);
            assert_float_equal(margin_of(levels.on[path], &under), 0.29, 0.005);
        }
        soup_free(&soup);
        levels_destroy(&levels);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_move_within_the_margin_changes_the_answer),
        cmocka_unit_test(it_is_the_distance_to_the_nearest_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
