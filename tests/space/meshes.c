// The rules for meshes: no leaks, and how surfaces are counted.
#include "support.h"

enum { SIDE = 12 };

static const Vec3 ORIGIN = {0, 0, 0};

static Levels levels_of(Soup *soup, Vec3 position) {
    Levels levels = levels_create(WARY_UP_Y);
    levels_add(&levels, mesh_at(levels_add_mesh(&levels, soup), position));
    soup_free(soup);
    return levels;
}

static void add_triangle(Soup *soup, Vec3f a, Vec3f b, Vec3f c) {
    soup_add(soup, (float[]){a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z});
}

// A square across the x axis, whose diagonal the axis goes through.
static void add_sheet(Soup *soup, float x) {
    add_triangle(soup, (Vec3f){x, -1, -1}, (Vec3f){x, 1, -1}, (Vec3f){x, 1, 1});
    add_triangle(soup, (Vec3f){x, -1, -1}, (Vec3f){x, 1, 1}, (Vec3f){x, -1, 1});
}

// Aims steep rays at the inner vertices and edges of rough ground, whose vertices lie around `built_at`.
static void ground_is_watertight(Vec3 built_at, Vec3 placed_at) {
    uint64_t seed = 3;
    Vec3f points[SIDE][SIDE];
    Soup soup = {0};
    for (int x = 0; x < SIDE; x++) {
        for (int z = 0; z < SIDE; z++) {
            points[x][z] = wy_narrow(wy_add(wy_add(built_at, (Vec3){3 * x, 0, 3 * z}), random_point(&seed, 0.4)));
            if (x > 0 && z > 0) {
                add_triangle(&soup, points[x - 1][z - 1], points[x][z - 1], points[x][z]);
                add_triangle(&soup, points[x][z], points[x - 1][z], points[x - 1][z - 1]);
            }
        }
    }
    Levels levels = levels_of(&soup, placed_at);
    for (int i = 0; i < 6000; i++) {
        int x = (int)random_between(&seed, 1, SIDE - 1);
        int z = (int)random_between(&seed, 1, SIDE - 1);
        Vec3 vertex = wy_widen(points[x][z]);
        Vec3 edge = wy_sub(wy_widen(points[x + (i % 3 != 0)][z + (i % 3 != 1)]), vertex);
        Vec3 aim = wy_add(placed_at, wy_add(vertex, wy_scale(edge, i % 4 == 0 ? 0 : next_random(&seed) * 0.9)));
        Vec3 way = wy_scale(wy_add((Vec3){0, 1, 0}, random_point(&seed, i % 5 * 0.1)), i % 7 == 0 ? 900 : 5);
        assert_true(sight(&levels, wy_add(aim, way), wy_sub(aim, way)) == 0);
        assert_true(sound(&levels, wy_sub(aim, way), wy_add(aim, way)) == 0.5);
    }
    levels_destroy(&levels);
}

static void no_ray_leaks_through_an_edge_or_vertex(void **state) {
    (void)state;
    ground_is_watertight(ORIGIN, ORIGIN);
    ground_is_watertight((Vec3){5000, 20, 5000}, ORIGIN);
    ground_is_watertight((Vec3){1e6, 0, -1e6}, ORIGIN);
    ground_is_watertight(ORIGIN, (Vec3){1e6, 0, -1e6});
    ground_is_watertight(ORIGIN, (Vec3){-9.9e8, 9.9e8, 9.9e8});
}

static void no_ray_leaves_a_turned_room(void **state) {
    (void)state;
    uint64_t seed = 4;
    Soup soup = {0};
    soup_add_box(&soup, (float[]){-2, -2, -2}, (float[]){2, 2, 2});
    Levels levels = levels_create(WARY_UP_Y);
    Occluder room = mesh_at(levels_add_mesh(&levels, &soup), (Vec3){70, 0, 0});
    wary_id id = levels_add(&levels, room);
    for (int turn = 0; turn < 100; turn++) {
        for (int way = 0; way < 27; way++) {
            int steps[3] = {way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1};
            Vec3 to = wy_add(room.position, wy_scale((Vec3){steps[0], steps[1], steps[2]}, 4));
            assert_true(sight(&levels, room.position, to) == (way == 13 ? 1 : 0));
        }
        assert_true(sight(&levels, room.position, wy_add(room.position, random_point(&seed, 1.1))) == 1);
        random_rotation(&seed, room.rotation);
        levels_set(&levels, id, room);
    }
    soup_free(&soup);
    levels_destroy(&levels);
}

static void two_surfaces_count_once_however_many_there_are(void **state) {
    (void)state;
    Soup soup = {0};
    for (int sheet = 1; sheet <= 241; sheet++) {
        add_sheet(&soup, (float)sheet);
        add_sheet(&soup, (float)sheet + 0.0005F);
    }
    Levels levels = levels_of(&soup, ORIGIN);
    for (int crossed = 0; crossed <= 241; crossed++) {
        Vec3 end = {crossed + 0.5, 0, 0};
        assert_true(sound(&levels, ORIGIN, end) == ldexp(1, -((crossed + 1) / 2)));
        assert_true(sound(&levels, end, ORIGIN) == ldexp(1, -((crossed + 1) / 2)));
    }
    levels_destroy(&levels);
}

static void surfaces_over_a_millimetre_apart_are_separate(void **state) {
    (void)state;
    Soup soup = {0};
    for (int sheet = 0; sheet < 3; sheet++) {
        add_sheet(&soup, 1 + 0.0011F * (float)sheet);
    }
    Levels levels = levels_of(&soup, ORIGIN);
    assert_true(sound(&levels, ORIGIN, (Vec3){2, 0, 0}) == 0.25);
    levels_destroy(&levels);
}

static void the_ends_of_a_ray_meet_nothing(void **state) {
    (void)state;
    Soup soup = {0};
    add_sheet(&soup, 0);
    Levels levels = levels_of(&soup, ORIGIN);
    for (int length = 1; length <= 100000; length *= 10) {
        Vec3 far = {-length, 0.25, 0};
        assert_true(sight(&levels, far, (Vec3){0.0099, 0.25, 0}) == 1);
        assert_true(sight(&levels, far, (Vec3){0.0101, 0.25, 0}) == 0);
        assert_true(sight(&levels, (Vec3){0.0099, 0.25, 0}, far) == 1);
        assert_true(sight(&levels, (Vec3){0.0101, 0.25, 0}, far) == 0);
    }
    assert_true(sight(&levels, ORIGIN, ORIGIN) == 1);
    assert_true(sight(&levels, (Vec3){-0.009, 0.25, 0}, (Vec3){0.009, 0.25, 0}) == 1);
    assert_true(sight(&levels, (Vec3){0, -5, 0}, (Vec3){0, 5, 0}) == 1); // in its plane
    assert_true(sight(&levels, (Vec3){-1e9, 0, 0}, (Vec3){1e9, 0, 0}) == 0);
    levels_destroy(&levels);
}

static void triangles_without_area_are_counted_and_block_nothing(void **state) {
    (void)state;
    Soup soup = {0};
    add_triangle(&soup, (Vec3f){0, 0, 0}, (Vec3f){0, 0, 0}, (Vec3f){0, 0, 0});
    add_triangle(&soup, (Vec3f){0, -1, -1}, (Vec3f){0, 0, 0}, (Vec3f){0, 1, 1});
    Levels levels = levels_of(&soup, ORIGIN);
    assert_true(sight(&levels, (Vec3){-1, 0, 0}, (Vec3){1, 0, 0}) == 1);
    assert_int_equal(wy_level_mesh(levels.on[0], wy_ids_at(wy_level_mesh_ids(levels.on[0]), 0))->triangle_count, 2);
    levels_destroy(&levels);
}

// Piled up, and spread over every scale: the two inputs that would make a tree deep.
static void lopsided_meshes_still_work(void **state) {
    (void)state;
    Soup soup = {0};
    for (int i = 0; i < 3000; i++) {
        add_sheet(&soup, 5);
        float size = (float)(1e9 * pow(0.98, i));
        add_triangle(&soup, (Vec3f){-size, 0, 0}, (Vec3f){-size, size, 0}, (Vec3f){-size, 0, size});
    }
    Levels levels = levels_of(&soup, ORIGIN);
    assert_true(sound(&levels, (Vec3){1, 0, 0}, (Vec3){9, 0, 0}) == 0.5);
    assert_true(sight(&levels, (Vec3){-2e8, 1e7, 1e7}, (Vec3){-1e8, 1e7, 1e7}) == 0);
    assert_true(sight(&levels, (Vec3){-1e9, -1, -1}, (Vec3){1, -1, -1}) == 1);
    levels_destroy(&levels);
}

// Every box is in the way and only one triangle is, so the search keeps the most nodes in hand that it ever does.
static void a_ray_finds_one_triangle_among_many_near_misses(void **state) {
    (void)state;
    Soup soup = {0};
    for (int i = 0; i < 100000; i++) {
        float x = (float)i / 100;
        add_triangle(&soup, (Vec3f){x, 1, -0.5F}, (Vec3f){x, -0.5F, 1}, (Vec3f){x, 1, 1});
    }
    add_triangle(&soup, (Vec3f){500, 0, 0}, (Vec3f){500, 0.1F, 0}, (Vec3f){500, 0, 0.1F});
    Levels levels = levels_of(&soup, ORIGIN);
    assert_true(sight(&levels, (Vec3){-1, 0.01, 0.01}, (Vec3){1001, 0.01, 0.01}) == 0);
    assert_true(sight(&levels, (Vec3){-1, -0.01, 0.01}, (Vec3){1001, -0.01, 0.01}) == 1);
    levels_destroy(&levels);
}

static void a_ray_passes_any_number_of_placed_meshes(void **state) {
    (void)state;
    Soup soup = {0};
    add_sheet(&soup, 0);
    Levels levels = levels_create(WARY_UP_Y);
    wary_id mesh = levels_add_mesh(&levels, &soup);
    for (int i = 1; i <= 100; i++) {
        levels_add(&levels, mesh_at(mesh, (Vec3){i, 0, 0}));
        assert_true(sound(&levels, ORIGIN, (Vec3){200, 0, 0}) == ldexp(1, -i));
        assert_true(sight(&levels, ORIGIN, (Vec3){200, 0, 0}) == 0);
    }
    soup_free(&soup);
    levels_destroy(&levels);
}

static void a_mesh_is_made_whole_or_not_at_all_and_can_be_removed(void **state) {
    (void)state;
    Soup soup = {0};
    for (int sheet = 0; sheet < 1000; sheet++) {
        add_sheet(&soup, (float)sheet * 10);
    }
    wary_mesh_def def = mesh_def(&soup);
    Ledger ledger;
    ledger_open(&ledger, 0);
    Level *level = wy_level_create(&ledger.allocator, NULL, WARY_UP_Y, simd_path(PATHS - 1));
    wary_id mesh = 0;
    for (uint64_t allowed = 0; !mesh; allowed++) {
        assert_int_equal(wy_level_mesh_ids(level)->generations.count, 0);
        ledger.refuse_at = ledger.calls + 1 + allowed;
        mesh = wy_level_add_mesh(level, &def, 0, 1);
    }
    ledger.refuse_at = 0;
    Occluder occluder = mesh_at(mesh, ORIGIN);
    wary_id id = wy_level_add_occluder(level, &occluder);
    uint32_t hint = 0;
    Ray ray = {.from = {5, 0, 0}, .to = {15, 0, 0}, .hint = &hint};
    assert_true(wy_level_commit(level) && wy_level_cast(level, &ray, 1) == 0 && ray.transmission == 0);
    assert_int_equal(wy_level_mesh(level, mesh)->users, 1);
    wy_level_remove_occluder(level, id);
    assert_int_equal(wy_level_mesh(level, mesh)->users, 0);
    wy_level_remove_mesh(level, mesh);
    assert_true(wy_level_commit(level) && wy_level_cast(level, &ray, 1) == 0 && ray.transmission == 1);
    wy_level_destroy(level);
    assert_int_equal(ledger.bytes, 0);
    soup_free(&soup);
}

static void indices_strides_and_units_give_the_same_mesh(void **state) {
    (void)state;
    Soup soup = {0};
    add_sheet(&soup, 2);
    const float vertices[] = {200, -100, -100, 7, 200, 100, -100, 7, 200, 100, 100, 7, 200, -100, 100, 7};
    wary_mesh_def plain = mesh_def(&soup);
    wary_mesh_def indexed = {.vertex_stride = 16,
                             .vertices = vertices,
                             .indices = (uint32_t[]){0, 1, 2, 0, 2, 3},
                             .vertex_count = 4,
                             .triangle_count = 2};
    Level *level = wy_level_create(&(Allocator){0}, NULL, WARY_UP_Y, simd_path(0));
    uint64_t expected = wy_level_mesh(level, wy_level_add_mesh(level, &plain, 0, 1))->fingerprint;
    assert_int_equal(wy_level_mesh(level, wy_level_add_mesh(level, &indexed, 0, 100))->fingerprint, expected);
    assert_int_not_equal(wy_level_mesh(level, wy_level_add_mesh(level, &indexed, 0, 50))->fingerprint, expected);
    wy_level_destroy(level);
    soup_free(&soup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_ray_leaks_through_an_edge_or_vertex),
        cmocka_unit_test(no_ray_leaves_a_turned_room),
        cmocka_unit_test(two_surfaces_count_once_however_many_there_are),
        cmocka_unit_test(surfaces_over_a_millimetre_apart_are_separate),
        cmocka_unit_test(the_ends_of_a_ray_meet_nothing),
        cmocka_unit_test(triangles_without_area_are_counted_and_block_nothing),
        cmocka_unit_test(lopsided_meshes_still_work),
        cmocka_unit_test(a_ray_finds_one_triangle_among_many_near_misses),
        cmocka_unit_test(a_ray_passes_any_number_of_placed_meshes),
        cmocka_unit_test(a_mesh_is_made_whole_or_not_at_all_and_can_be_removed),
        cmocka_unit_test(indices_strides_and_units_give_the_same_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
