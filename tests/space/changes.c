// A level's answers depend on its state alone, whatever changes, restores, hints and failures led there.
#include "support.h"

#include "space/level_parts.h"

enum { RAYS = 150 };

// A refused allocation is tried once more.
static Level *level_with_mesh(const Allocator *allocator, int path, wary_id *mesh) {
    Soup soup = {0};
    for (int i = 0; i < 6; i++) {
        soup_add_box(&soup, (float[]){(float)i, 0, 0}, (float[]){(float)i + 0.5F, 2, 3});
    }
    wary_mesh_def def = mesh_def(&soup);
    Level *level = wy_level_create(allocator, NULL, WARY_UP_Y, simd_path(path));
    level = level ? level : wy_level_create(allocator, NULL, WARY_UP_Y, simd_path(path));
    *mesh = wy_level_add_mesh(level, &def, 0, 1);
    *mesh = *mesh ? *mesh : wy_level_add_mesh(level, &def, 0, 1);
    soup_free(&soup);
    return level;
}

static uint32_t random_below(uint64_t *seed, uint32_t limit) {
    return (uint32_t)random_between(seed, 0, limit);
}

static Occluder random_occluder(uint64_t *seed, wary_id mesh) {
    Occluder occluder = box_at(random_point(seed, 40), (Vec3){1, 2, 3});
    occluder.shape = random_below(seed, 4);
    occluder.mesh = occluder.shape == WARY_SHAPE_MESH ? mesh : 0;
    occluder.radius = 2;
    occluder.to = random_point(seed, 2);
    occluder.owner = random_below(seed, 8);
    occluder.enabled = random_below(seed, 8) > 0;
    occluder.endless = random_below(seed, 8) == 0;
    occluder.passes_sight = random_below(seed, 2) ? 0 : next_random(seed);
    if (random_below(seed, 2)) {
        random_rotation(seed, occluder.rotation);
    }
    return occluder;
}

static Zone random_zone(uint64_t *seed) {
    Zone zone = {.serial = *seed, .half_extents = {9, 9, 9}, .radius = 9};
    zone.position = random_point(seed, 40);
    zone.level = next_random(seed);
    zone.kind = random_below(seed, 2);
    zone.shape = random_below(seed, 2);
    return zone;
}

// Adds, changes or removes an occluder and a zone. A refused addition is tried once more.
static void change(Level *level, uint64_t *seed, wary_id mesh) {
    const LevelState *state = wy_level_state(level);
    Occluder occluder = random_occluder(seed, mesh);
    Zone zone = random_zone(seed);
    uint32_t slot = random_below(seed, 400);
    if (slot >= state->occluders.count || !wy_ids_used(&state->occluder_ids, slot)) {
        assert_true(wy_level_add_occluder(level, &occluder) || wy_level_add_occluder(level, &occluder));
        assert_true(wy_level_add_zone(level, &zone) || wy_level_add_zone(level, &zone));
    } else if (random_below(seed, 2)) {
        wy_level_set_occluder(level, wy_ids_at(&state->occluder_ids, slot), &occluder);
        wy_level_set_zone(level, wy_ids_at(&state->zone_ids, slot), &zone);
    } else {
        wy_level_remove_occluder(level, wy_ids_at(&state->occluder_ids, slot));
        wy_level_remove_zone(level, wy_ids_at(&state->zone_ids, slot));
    }
}

static void make_rays(Ray *rays, uint32_t *hints) {
    uint64_t seed = 9;
    for (uint32_t i = 0; i < RAYS; i++) {
        rays[i] = (Ray){.from = random_point(&seed, 40), .observer = i % 8, .purpose = i % 4};
        rays[i].to = wy_add(rays[i].from, random_point(&seed, 30));
        rays[i].hint = hints ? &hints[i] : NULL;
    }
}

static void assert_like_a_fresh_build(Level *level, uint32_t *hints) {
    wary_id mesh;
    Level *fresh = level_with_mesh(&(Allocator){0}, 0, &mesh);
    assert_true(wy_level_restore(fresh, wy_level_state(level)) && wy_level_commit(fresh) && wy_level_commit(level));
    assert_int_equal(wy_level_mesh(level, mesh)->users, wy_level_mesh(fresh, mesh)->users);
    Ray rays[RAYS];
    Ray expected[RAYS];
    make_rays(rays, hints);
    make_rays(expected, NULL);
    wy_level_cast(level, rays, RAYS);
    assert_int_equal(wy_level_cast(fresh, expected, RAYS), 0);
    for (const Ray *ray = rays; ray < rays + RAYS; ray++) {
        double fractions[2];
        assert_true(ray->transmission == expected[ray - rays].transmission);
        assert_int_equal(wy_level_blocker(level, ray, &fractions[0]), wy_level_blocker(fresh, ray, &fractions[1]));
        assert_true(fractions[0] == fractions[1] && (fractions[0] < 1) == (ray->transmission < 1));
        assert_true(wy_level_light(level, ray->from, 1) == wy_level_light(fresh, ray->from, 1));
        assert_true(wy_level_din(level, ray->from) == wy_level_din(fresh, ray->from));
    }
    wy_level_destroy(fresh);
}

static void changes_restores_and_hints_leave_no_trace(void **state) {
    (void)state;
    for (int path = 0; path < PATHS; path++) {
        uint64_t seed = 10 + (uint64_t)path;
        wary_id mesh;
        Level *level = level_with_mesh(&(Allocator){0}, path, &mesh);
        Level *checkpoint = level_with_mesh(&(Allocator){0}, path, &mesh);
        uint32_t hints[RAYS] = {0};
        for (int step = 0; step < 120; step++) {
            for (uint32_t left = 1U << random_below(&seed, 8); left > 0; left--) {
                change(level, &seed, mesh);
                hints[random_below(&seed, RAYS)] = (uint32_t)(seed >> 32) >> random_below(&seed, 32);
            }
            if (step % 20 == 1) {
                assert_true(wy_level_restore(checkpoint, wy_level_state(level)));
            } else if (step % 20 == 12) {
                assert_true(wy_level_restore(level, wy_level_state(checkpoint)));
                assert_int_equal(level->state.occluders.count, checkpoint->state.occluders.count);
                assert_memory_equal(level->state.occluders.items, checkpoint->state.occluders.items,
                                    level->state.occluders.count * sizeof(Occluder));
            }
            assert_like_a_fresh_build(level, hints);
        }
        wy_level_destroy(level);
        wy_level_destroy(checkpoint);
    }
}

// Each ray's nearest blocker, found by trying every shape and triangle.
static void trees_miss_no_occluder(void **state) {
    (void)state;
    uint64_t seed = 11;
    wary_id mesh;
    Level *level = level_with_mesh(&(Allocator){0}, PATHS - 1, &mesh);
    Ray rays[RAYS];
    make_rays(rays, NULL);
    for (int i = 0; i < 500; i++) {
        change(level, &seed, mesh);
    }
    assert_true(wy_level_commit(level));
    for (const Ray *ray = rays; ray < rays + RAYS; ray++) {
        double nearest = 1;
        for (uint32_t slot = 0; slot < level->placed.count; slot++) {
            const Placed *placed = &level->placed.items[slot];
            Trimmed local;
            if (wy_passes(placed, ray) == 1 || !wy_trim(&local, placed, ray)) {
                continue;
            }
            uint32_t lanes = level->kernels.lanes;
            for (uint32_t i = 0; placed->mesh && i < placed->mesh->leaf_count * lanes; i++) {
                const float *lane = placed->mesh->leaves.items + i / lanes * lanes * LEAF_ROWS + i % lanes;
                nearest = wy_min(wy_meet_triangle(&local, lane, lanes), nearest);
            }
            if (!placed->mesh) {
                nearest =
                    wy_min(wy_meet_primitive(placed, &level->state.occluders.items[slot], ray, WARY_UP_Y), nearest);
            }
        }
        double fraction;
        wy_level_blocker(level, ray, &fraction);
        assert_true(fraction == nearest);
    }
    wy_level_destroy(level);
}

static void moving_occluders_neither_allocate_nor_rebuild_the_rest(void **state) {
    (void)state;
    enum { STILL = 50000, MOVING = 1000 };
    uint64_t seed = 12;
    Ledger ledger;
    ledger_open(&ledger, 0);
    Level *level = wy_level_create(&ledger.allocator, NULL, WARY_UP_Y, simd_path(PATHS - 1));
    wary_id moving[MOVING];
    for (int i = 0; i < STILL + MOVING; i++) {
        Occluder box = box_at(random_point(&seed, 1000), (Vec3){1, 1, 1});
        moving[i % MOVING] = wy_level_add_occluder(level, &box);
    }
    assert_true(wy_level_commit(level));
    const Tier *largest = &level->occluders.tiers[level->occluders.entries.items[0].tier - 1];
    uint64_t calls = ledger.calls;
    for (int step = 0; step < 30; step++) {
        for (int i = 0; i < MOVING; i += 1 + step % 3 * 20) {
            Occluder box = box_at(random_point(&seed, 1000), (Vec3){1, 1, 1});
            wy_level_set_occluder(level, moving[i], &box);
            if (i % 2) {
                wy_level_remove_occluder(level, moving[i]);
                moving[i] = wy_level_add_occluder(level, &box);
            }
        }
        assert_true(wy_level_commit(level));
        assert_int_equal(largest->current, STILL);
        assert_int_equal(largest->slots.count, STILL + MOVING);
    }
    assert_int_equal(ledger.calls, calls);
    wy_level_destroy(level);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    Ledger ledger = {0};
    for (uint64_t refuse_at = 1; ledger.calls >= ledger.refuse_at; refuse_at++) {
        ledger_open(&ledger, refuse_at);
        uint64_t seed = 13;
        wary_id mesh;
        Level *level = level_with_mesh(&ledger.allocator, PATHS - 1, &mesh);
        Level *copy = level_with_mesh(&ledger.allocator, PATHS - 1, &mesh);
        for (int i = 0; i < 40; i++) {
            change(level, &seed, mesh);
            assert_true(wy_level_commit(level));
        }
        if (!wy_level_restore(copy, wy_level_state(level))) {
            assert_int_equal(wy_level_state(copy)->occluders.count, 0);
        }
        assert_like_a_fresh_build(level, NULL);
        wy_level_destroy(level);
        wy_level_destroy(copy);
        assert_int_equal(ledger.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_restores_and_hints_leave_no_trace),
        cmocka_unit_test(trees_miss_no_occluder),
        cmocka_unit_test(moving_occluders_neither_allocate_nor_rebuild_the_rest),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
