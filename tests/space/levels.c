// Random rays on whole levels, against brute force, on every SIMD path.
#include "brute_force.h"

#include <stdio.h>

#ifndef RAYS_ON_A_REAL_LEVEL
#define RAYS_ON_A_REAL_LEVEL 100000
#endif

typedef struct LevelFile {
    const char *path;
    uint32_t triangles;
} LevelFile;

// From near a surface, as eyes are, to anywhere from a step away to across the level.
static Ray random_ray(const BruteForce *brute, uint64_t *seed) {
    double size = wy_distance(brute->high, brute->low);
    Vec3 near = brute->faces[(uint32_t)random_between(seed, 0, brute->count)].ball.center;
    Vec3 from = wy_add(near, random_point(seed, size / 50));
    double share = next_random(seed);
    return (Ray){.from = from, .to = wy_add(from, random_point(seed, size * share * share / 2))};
}

static void agrees_with_brute_force(const Soup *soup, uint32_t rays) {
    BruteForce brute = brute_force_create(soup);
    Levels levels = levels_create(WARY_UP_Y);
    wary_id id = levels_add(&levels, mesh_at(levels_add_mesh(&levels, soup), (Vec3){0, 0, 0}));
    uint64_t seed = soup->count;
    uint32_t blocked = 0;
    for (uint32_t i = 0; i < rays; i++) {
        Ray ray = random_ray(&brute, &seed);
        double first;
        uint32_t crossings = brute_force_crossings(&brute, ray.from, ray.to, &first);
        blocked += crossings > 0;
        assert_true(levels_cast(&levels, ray) == (crossings > 0 ? 0 : 1));
        if (i % 16 == 0) {
            double fraction;
            assert_true(sound(&levels, ray.from, ray.to) == ldexp(1, -(int)((crossings + 1) / 2)));
            assert_int_equal(levels_blocker(&levels, ray, &fraction), crossings > 0 ? id : 0);
            assert_true(fabs(fraction - first) < 1e-7);
        }
    }
    assert_in_range(blocked, rays / 10, rays * 9 / 10);
    levels_destroy(&levels);
    brute_force_destroy(&brute);
}

static void real_level(void **state) {
    const LevelFile *file = *state;
    FILE *readme = fopen("../shared/levels/README.md", "r");
    if (!readme) {
        print_message("SKIPPED: %s is not there\n", file->path);
        skip();
        return;
    }
    fclose(readme);
    Soup soup = {0};
    assert_true(soup_read(&soup, file->path));
    assert_int_equal(soup.count, file->triangles);
    agrees_with_brute_force(&soup, RAYS_ON_A_REAL_LEVEL);
    soup_free(&soup);
}

// Boxes, and triangles from slivers to sails.
static void generated_level(void **state) {
    Vec3 origin = *(const Vec3 *)*state;
    uint64_t seed = 7;
    Soup soup = {0};
    for (int i = 0; i < 300; i++) {
        Vec3f at = wy_narrow(wy_add(origin, random_point(&seed, 40)));
        soup_add_box(&soup, (float[]){at.x, at.y, at.z}, (float[]){at.x + 6, at.y + 3, at.z + 0.25F});
    }
    for (int i = 0; i < 2000; i++) {
        Vec3 at = wy_add(origin, random_point(&seed, 40));
        Vec3f a = wy_narrow(at);
        Vec3f b = wy_narrow(wy_add(at, random_point(&seed, i % 20)));
        Vec3f c = wy_narrow(wy_add(at, random_point(&seed, i % 7 + 0.001)));
        soup_add(&soup, (float[]){a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z});
    }
    agrees_with_brute_force(&soup, 10000);
    soup_free(&soup);
}

#define REAL_LEVEL(path, triangles)                                                                                    \
    {                                                                                                                  \
        path, real_level, NULL, NULL, &(LevelFile) {                                                                   \
            "../shared/levels/" path, triangles                                                                        \
        }                                                                                                              \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        {"generated, at the origin", generated_level, NULL, NULL, &(Vec3){0, 0, 0}},
        {"generated, 5 km out", generated_level, NULL, NULL, &(Vec3){5000, 0, -5000}},
        {"generated, 1,000 km out", generated_level, NULL, NULL, &(Vec3){-1e6, 100, 1e6}},
        REAL_LEVEL("recast/dungeon.obj", 10133),
        REAL_LEVEL("recast/nav_test.obj", 1612),
        REAL_LEVEL("recast/undulating.obj", 5202),
        REAL_LEVEL("truck-town/town_model.gltf", 30477),
        REAL_LEVEL("zdm2/zdm2.glb", 58772),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
