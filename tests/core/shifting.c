// Moving the origin changes every position alike, and nothing else.
#include "groups.h"
#include "story.h"

#include <stdlib.h>

static void assert_same_events(const wary_world *a, const wary_world *b) {
    uint32_t i = 0;
    for (; wary_event_at(a, i); i++) {
        const wary_event *ours = wary_event_at(a, i), *theirs = wary_event_at(b, i);
        assert_non_null(theirs);
        assert_true(ours->type == theirs->type && ours->observer == theirs->observer &&
                    ours->target == theirs->target && ours->reason == theirs->reason);
        ASSERT_NEAR(ours->time, theirs->time);
    }
    assert_null(wary_event_at(b, i));
}

static void assert_offset(const double here[3], const double there[3], const double offset[3]) {
    ASSERT_AT(there, here[0] + offset[0], here[1] + offset[1], here[2] + offset[2]);
}

// Returns how many positions it compared.
static uint32_t compare_minds(const Story *home, const Story *away, const double offset[3]) {
    uint32_t compared = 0;
    for (uint32_t i = 0; i < STORY_OBSERVERS; i++) {
        wary_record here[MOST_RECORDS], there[MOST_RECORDS];
        uint32_t count = list_records(home->world, home->cast[i], here);
        assert_int_equal(list_records(away->world, away->cast[i], there), count);
        for (uint32_t r = 0; r < count; r++) {
            ASSERT_NEAR(there[r].awareness, here[r].awareness);
            assert_offset(here[r].position, there[r].position, here[r].has_position ? offset : XYZ(0, 0, 0));
            compared += here[r].has_position != 0;
        }
        wary_name keys[256];
        OK(home->world, wary_blackboard_keys(home->world, home->cast[i], keys, COUNT(keys), &count));
        for (uint32_t k = 0; k < count; k++) {
            const char *key = wary_name_text(home->world, keys[k]);
            wary_value ours = value_of(home->world, home->cast[i], key),
                       theirs = value_of(away->world, away->cast[i], key);
            if (ours.type == WARY_VALUE_VECTOR && strstr(key, "position")) {
                assert_offset(ours.vector, theirs.vector, offset);
            }
        }
    }
    return compared;
}

// Both run on with what was in the air: noises and hits that had not landed, scents, and messages.
static void a_shifted_world_goes_on_as_its_twin_does(void **state) {
    (void)state;
    static const double OFFSET[3] = {1024, -64, -4096};
    uint32_t compared = 0;
    for (uint64_t seed = 0; seed < seed_count(40); seed++) {
        Story twins[2];
        for (int t = 0; t < 2; t++) {
            twins[t] = story_begin(new_world(), 2 * seed, SAMPLING | CHEATING | RELAYING);
            for (int beat = 0; beat < 30; beat++) {
                run(twins[t].world, 0.1);
                story_act(&twins[t]);
            }
        }
        OK(twins[1].world, wary_world_shift(twins[1].world, OFFSET));
        for (int beat = 0; beat < 20; beat++) {
            compared += compare_minds(&twins[0], &twins[1], OFFSET);
            run(twins[0].world, 0.1);
            run(twins[1].world, 0.1);
            assert_same_events(twins[0].world, twins[1].world);
        }
        wary_world_destroy(twins[0].world);
        wary_world_destroy(twins[1].world);
    }
    assert_true(compared > 1000);
}

static double transmission(wary_world *world, double from_x, double to_x) {
    wary_ray ray = {.from = {from_x, 1, 0}, .to = {to_x, 1, 0}};
    OK(world, wary_rays_cast(world, &ray, sizeof ray, 1, 0));
    return ray.transmission;
}

// Some walls have gone or moved since the trees were built, and the last changes are not yet in them.
static void every_occluder_is_found_where_the_shift_put_it(void **state) {
    (void)state;
    enum { WALLS = 500 };
    wary_world *world = new_world();
    wary_id walls[WALLS];
    for (int i = 0; i < WALLS; i++) {
        walls[i] = add_door(world, i, 0, 0);
    }
    double origin = 0;
    for (int round = 0; round < 4; round++) {
        assert_true(transmission(world, origin - 1, origin + WALLS) == 0);
        for (int i = round; i < WALLS; i += 10) {
            OK(world, round % 2 ? wary_occluder_destroy(world, walls[i]) : wary_occluder_enable(world, walls[i], 0));
            if (i == WALLS / 2 + round) {
                transmission(world, 0, 1);
            }
        }
        OK(world, wary_world_shift(world, XYZ(777.25, 0, 0)));
        origin += 777.25;
        for (int i = 0; i < WALLS; i++) {
            assert_true(transmission(world, origin + i - 0.4, origin + i + 0.4) == (i % 10 <= round ? 1 : 0));
        }
    }
    wary_world_destroy(world);
}

static void the_offset_is_in_the_hosts_units(void **state) {
    (void)state;
    wary_world *world = new_world_with(WARY_UP_Z, 1, 100);
    wary_pose pose = {.actor = add_thief(world, 300, 0)};
    OK(world, wary_world_shift(world, XYZ(-100000, 50, 0)));
    OK(world, wary_poses_get(world, &pose, sizeof pose, 1));
    ASSERT_AT(pose.position, -99700, 50, 0);
    wary_world_destroy(world);
}

static void a_shift_past_the_edge_moves_nothing(void **state) {
    (void)state;
    Duel duel = new_duel(SLOW_GUARD);
    run(duel.world, 1);
    leave_scent(duel.world, duel.thief, 9e8, 0);
    uint64_t hash = wary_world_hash(duel.world);
    assert_int_equal(wary_world_shift(duel.world, XYZ(2e8, 0, 0)), WARY_INVALID);
    ASSERT_HAS(wary_world_error(duel.world), "a scent");
    assert_int_equal(wary_world_shift(duel.world, XYZ(0, (double)NAN, 0)), WARY_INVALID);
    ASSERT_HAS(wary_world_error(duel.world), "offset");
    assert_int_equal(wary_world_hash(duel.world), hash);
    wary_world_destroy(duel.world);
}

int test_shifting(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shifted_world_goes_on_as_its_twin_does),
        cmocka_unit_test(every_occluder_is_found_where_the_shift_put_it),
        cmocka_unit_test(the_offset_is_in_the_hosts_units),
        cmocka_unit_test(a_shift_past_the_edge_moves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
