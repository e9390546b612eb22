// The grid against brute force, in worlds of awkward shapes.
#include "support.h"

#include "space/grid.h"

#include <string.h>

enum { MOST_POINTS = 1500, QUERIES = 150 };

typedef struct Crowd {
    uint32_t count;
    Vec3 center, spread;
    Vec3 second_cluster; // from the first
    double typical_radius;
} Crowd;

typedef struct Scene {
    Vec3 positions[MOST_POINTS];
    GridPoint points[MOST_POINTS];
    uint32_t count;
} Scene;

static void populate(Scene *scene, const Crowd *crowd, uint64_t *seed) {
    scene->count = crowd->count;
    for (uint32_t i = 0; i < crowd->count; i++) {
        Vec3 unit = random_point(seed, 1);
        Vec3 offset = {unit.x * crowd->spread.x, unit.y * crowd->spread.y, unit.z * crowd->spread.z};
        scene->positions[i] = wy_add(wy_add(crowd->center, offset), wy_scale(crowd->second_cluster, i % 2));
        scene->points[i] = (GridPoint){wy_narrow(scene->positions[i]), i % (GRID_LAYERS + 1)};
    }
}

// Half of the queries have some point exactly on both limits.
static GridQuery random_query(const Scene *scene, uint64_t *seed, uint32_t number) {
    static const float RADII[] = {0, 1, 20, 20, 30, 500, INFINITY};
    static const double HALF_ANGLES[] = {0, 5, 45, 90, 135, 180};
    uint32_t from = (uint32_t)random_between(seed, 0, scene->count);
    Vec3 facing = random_point(seed, 1);
    GridQuery query = {.center = wy_add(scene->positions[from], random_point(seed, number % 3 * 10)),
                       .facing = wy_narrow(wy_scale(facing, 1 / wy_length(facing))),
                       .radius = RADII[number % WY_COUNT(RADII)],
                       .layers = number % 4 ? GRID_ALL_LAYERS : (uint32_t)random_between(seed, 0, GRID_ALL_LAYERS)};
    double degrees = HALF_ANGLES[number / 2 % WY_COUNT(HALF_ANGLES)];
    if (number % 2) {
        Vec3 offset = wy_sub(scene->positions[(from + 2) % scene->count], query.center);
        query.radius = (float)wy_length(offset);
        degrees = wy_degrees_between(offset, facing);
    }
    query.cos_half_fov = (float)wy_cos_degrees(degrees);
    query.sin_half_fov = (float)wy_sin_degrees(degrees);
    query.all_round = number % 5 == 0 ? query.radius / 3 : 0;
    return query;
}

static bool within(const GridQuery *query, Vec3 point, double share, double meters) {
    Vec3 offset = wy_sub(point, query->center);
    double distance = wy_length(offset);
    bool in_cone = distance <= query->radius * (1 + share) + meters &&
                   wy_dot(offset, wy_widen(query->facing)) + meters >= distance * (query->cos_half_fov - share);
    return in_cone || distance <= query->all_round * (1 + share) + meters;
}

static void check_query(const Scene *scene, const GridQuery *query, const Indices *found) {
    unsigned char times[MOST_POINTS] = {0};
    for (uint32_t i = 0; i < found->count; i++) {
        times[found->items[i]]++;
    }
    double rounding = 0.001 + wy_length(query->center) * 2e-6;
    for (uint32_t i = 0; i < scene->count; i++) {
        bool searched = query->layers >> scene->points[i].layer & 1;
        bool must = searched && within(query, scene->positions[i], WY_TOLERANCE, 0);
        bool may = searched && within(query, scene->positions[i], 0.001, rounding);
        assert_true(times[i] >= must && times[i] <= may);
    }
}

static void check_near_box(const Scene *scene, const Grid *grid, uint64_t *seed, Indices *found) {
    Vec3f at = wy_narrow(wy_add(scene->positions[0], random_point(seed, 30)));
    Box pillar = {{at.x, -1e10F, at.z}, {at.x + 5, 1e10F, at.z + 5}};
    GridQuery query = wy_grid_near_box(grid, &pillar, 20);
    assert_true(wy_grid_query(grid, &query, found));
    bool is_found[MOST_POINTS] = {0};
    for (uint32_t i = 0; i < found->count; i++) {
        is_found[found->items[i]] = true;
    }
    for (uint32_t i = 0; i < scene->count; i++) {
        Vec3 point = scene->positions[i];
        Vec3 nearest = {wy_clamp(point.x, pillar.low[0], pillar.high[0]), point.y,
                        wy_clamp(point.z, pillar.low[2], pillar.high[2])};
        assert_true(is_found[i] || scene->points[i].layer == GRID_ABSENT || wy_distance(point, nearest) > 20);
    }
}

static void agrees_with_brute_force(void **state) {
    const Crowd *crowd = *state;
    static Scene scene;
    const Allocator allocator = {0};
    Indices found = {0};
    uint64_t seed = 1;
    for (int run = 0; run < 2 * PATHS; run++) {
        populate(&scene, crowd, &seed);
        Grid *grid = wy_grid_create(&allocator, run % 2 ? WARY_UP_Z : WARY_UP_Y, simd_path(run / 2));
        assert_true(wy_grid_build(grid, scene.points, &(SlotRun){0, scene.count}, 1, crowd->typical_radius));
        check_near_box(&scene, grid, &seed, &found);
        for (uint32_t i = 0; i < QUERIES; i++) {
            GridQuery query = random_query(&scene, &seed, i);
            assert_true(wy_grid_query(grid, &query, &found));
            check_query(&scene, &query, &found);
        }
        wy_grid_destroy(grid);
    }
    WY_RELEASE(&allocator, found);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    static Scene scene;
    uint64_t seed = 2;
    populate(&scene, &(Crowd){.count = 500, .spread = {99, 0, 99}}, &seed);
    const GridQuery query = {.radius = 80, .cos_half_fov = -1, .layers = GRID_ALL_LAYERS};
    Ledger ledger = {0};
    for (uint64_t refuse_at = 2; ledger.calls >= ledger.refuse_at; refuse_at++) {
        ledger_open(&ledger, refuse_at);
        Indices found = {0};
        Grid *grid = wy_grid_create(&ledger.allocator, WARY_UP_Y, simd_path(PATHS - 1));
        bool worked =
            wy_grid_build(grid, scene.points, &(SlotRun){0, scene.count}, 1, 20) && wy_grid_query(grid, &query, &found);
        assert_true(worked == (ledger.calls < refuse_at));
        assert_true(wy_grid_build(grid, NULL, NULL, 0, 20) && wy_grid_query(grid, &query, &found) && found.count == 0);
        assert_true(wy_grid_build(grid, scene.points, &(SlotRun){0, scene.count}, 1, 20) &&
                    wy_grid_query(grid, &query, &found));
        check_query(&scene, &query, &found);
        WY_RELEASE(&ledger.allocator, found);
        wy_grid_destroy(grid);
        assert_int_equal(ledger.bytes, 0);
    }
}

#define CROWD(name, ...)                                                                                               \
    {                                                                                                                  \
        name, agrees_with_brute_force, NULL, NULL, &(Crowd) {                                                          \
            __VA_ARGS__                                                                                                \
        }                                                                                                              \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        CROWD("a town", 1500, .spread = {250, 0, 250}, .typical_radius = 30),
        CROWD("a town 1,000 km out", 1500, {1e6, 0, -1e6}, {99, 2, 99}, .typical_radius = 20),
        CROWD("the edge of the world", 500, {9e8, 9e8, -9e8}, {900, 900, 900}, .typical_radius = 20),
        CROWD("two clusters", 1500, .spread = {99, 0, 99}, .second_cluster = {1e6, 0, 1e6}, .typical_radius = 20),
        CROWD("a tower", 1500, .spread = {30, 75, 30}, .typical_radius = 20),
        CROWD("a long street", 1500, .spread = {3, 0, 9000}, .second_cluster = {5e4, 0, 0}, .typical_radius = 20),
        CROWD("open space", 1500, .spread = {400, 400, 400}, .typical_radius = 5),
        CROWD("a void", 300, .spread = {1e9, 1e9, 1e9}, .typical_radius = 0),
        CROWD("one point", 500, {3, 4, 5}, .typical_radius = 20),
        CROWD("unlimited ranges", 500, .spread = {99, 9, 99}, .typical_radius = INFINITY),
        CROWD("three actors", 3, .spread = {40, 0, 40}, .typical_radius = 20),
        CROWD("one actor", 1, .typical_radius = 20),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
