#include "support.h"

#include <stdlib.h>

static void *ledger_allocate(void *context, uint64_t bytes) {
    Ledger *ledger = context;
    if (++ledger->calls == ledger->refuse_at) {
        return NULL;
    }
    ledger->bytes += bytes;
    return malloc(bytes);
}

static void ledger_free(void *context, void *block, uint64_t bytes) {
    ((Ledger *)context)->bytes -= bytes;
    free(block);
}

void ledger_open(Ledger *ledger, uint64_t refuse_at) {
    *ledger = (Ledger){{ledger_allocate, ledger_free, ledger}, 0, refuse_at, 0};
}

Levels levels_create(int32_t up) {
    Levels levels;
    for (int path = 0; path < PATHS; path++) {
        levels.on[path] = wy_level_create(&(Allocator){0}, NULL, up, simd_path(path));
        assert_non_null(levels.on[path]);
    }
    return levels;
}

void levels_destroy(Levels *levels) {
    for (int path = 0; path < PATHS; path++) {
        wy_level_destroy(levels->on[path]);
    }
}

wary_id levels_add(Levels *levels, Occluder occluder) {
    wary_id id = 0;
    for (int path = 0; path < PATHS; path++) {
        id = wy_level_add_occluder(levels->on[path], &occluder);
        assert_true(id != 0);
    }
    return id;
}

void levels_set(Levels *levels, wary_id id, Occluder occluder) {
    for (int path = 0; path < PATHS; path++) {
        wy_level_set_occluder(levels->on[path], id, &occluder);
    }
}

wary_id levels_add_zone(Levels *levels, Zone zone) {
    wary_id id = wy_level_add_zone(levels->on[0], &zone);
    for (int path = 1; path < PATHS; path++) {
        assert_int_equal(wy_level_add_zone(levels->on[path], &zone), id);
    }
    return id;
}

wary_mesh_def mesh_def(const Soup *soup) {
    return (wary_mesh_def){
        .vertex_stride = 12, .vertices = soup->corners, .vertex_count = soup->count * 3, .triangle_count = soup->count};
}

wary_id levels_add_mesh(Levels *levels, const Soup *soup) {
    wary_mesh_def def = mesh_def(soup);
    wary_id id = 0;
    for (int path = 0; path < PATHS; path++) {
        id = wy_level_add_mesh(levels->on[path], &def, 0, 1);
        assert_true(id != 0);
    }
    return id;
}

// Each ray is cast twice, the second time with the hint from the first.
float levels_cast(Levels *levels, Ray ray) {
    float first = -1;
    for (int path = 0; path < PATHS; path++) {
        assert_true(wy_level_commit(levels->on[path]));
        uint32_t hint = 0;
        ray.hint = &hint;
        for (int pass = 0; pass < 2; pass++) {
            uint32_t had_hint = hint != 0;
            ray.transmission = -1;
            assert_int_equal(wy_level_cast(levels->on[path], &ray, 1), had_hint);
            first = first < 0 ? ray.transmission : first;
            assert_true(ray.transmission == first);
        }
    }
    return first;
}

wary_id levels_blocker(Levels *levels, Ray ray, double *fraction) {
    wary_id first = 0;
    for (int path = 0; path < PATHS; path++) {
        assert_true(wy_level_commit(levels->on[path]));
        double along;
        wary_id id = wy_level_blocker(levels->on[path], &ray, &along);
        assert_true(path == 0 || (id == first && along == *fraction));
        first = id;
        *fraction = along;
    }
    return first;
}

Occluder shape_at(uint32_t shape, Vec3 position) {
    return (Occluder){
        .shape = shape, .position = position, .rotation = {0, 0, 0, 1}, .passes_sound = 0.5, .enabled = 1};
}

Occluder box_at(Vec3 position, Vec3 half_extents) {
    Occluder box = shape_at(WARY_SHAPE_BOX, position);
    box.half_extents = half_extents;
    return box;
}

Occluder mesh_at(wary_id mesh, Vec3 position) {
    Occluder placed = shape_at(WARY_SHAPE_MESH, position);
    placed.mesh = mesh;
    return placed;
}

Vec3 random_point(uint64_t *seed, double reach) {
    double x = random_between(seed, -reach, reach);
    double y = random_between(seed, -reach, reach);
    return (Vec3){x, y, random_between(seed, -reach, reach)};
}

void random_rotation(uint64_t *seed, double rotation[4]) {
    Vec3 axis = random_point(seed, 0.57);
    wy_store(rotation, axis);
    rotation[3] = sqrt(1 - wy_dot(axis, axis));
}
