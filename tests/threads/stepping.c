// Jobs read other actors' tags and attributes while the jobs that own those actors grow their lists.
#include "wary/threads.h"
#include "wary/wary.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#define OK(call) assert_int_equal(call, WARY_OK)

enum { ACTORS = 900, ROW = 30, STEPS = 20 };

static wary_id add_profile(wary_world *world) {
    wary_sense_def ears;
    wary_sense_def_init(&ears, sizeof ears, WARY_SENSE_HEARING);
    ears.name = "ears";
    ears.repeat_window = 1;
    wary_test_def test;
    wary_test_def_init(&test, sizeof test);
    test.test = "attribute";
    test.name = "threat";
    wary_selector_def selector;
    wary_selector_def_init(&selector, sizeof selector);
    selector.name = "focus";
    selector.tags = "armed";
    selector.tests = &test;
    selector.test_count = 1;
    wary_profile_def def;
    wary_profile_def_init(&def, sizeof def);
    def.name = "listener";
    def.senses = &ears;
    def.sense_count = 1;
    def.selectors = &selector;
    def.selector_count = 1;
    wary_id profile;
    OK(wary_profile_create(world, &def, &profile));
    return profile;
}

// Neighbours get slots that are far apart, so that they belong to different jobs.
static wary_id add_listener(wary_world *world, wary_id profile, uint32_t index) {
    static const char *const TAGS[] = {"armed"};
    uint32_t column = index * 7 % ROW, row = index * 7 % ACTORS / ROW;
    wary_attribute threat = {.name = "threat", .value = index % 10};
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    def.profile = profile;
    def.team = index % 2 ? "red" : "blue";
    def.position[0] = 3.0 * column;
    def.position[2] = 3.0 * row;
    def.tags = TAGS;
    def.tag_count = 1;
    def.attributes = &threat;
    def.attribute_count = 1;
    wary_id actor;
    OK(wary_actor_create(world, &def, &actor));
    return actor;
}

static uint64_t hash_after_a_din(wary_pool *pool, uint32_t threads) {
    wary_world *world;
    wary_world_def def;
    wary_world_def_init(&def, sizeof def);
    OK(wary_world_create(&def, &world, NULL, 0));
    OK(wary_world_set_scheduler(world, pool ? wary_pool_run : NULL, pool, threads));
    wary_id profile = add_profile(world);
    static wary_id actors[ACTORS];
    for (uint32_t i = 0; i < ACTORS; i++) {
        actors[i] = add_listener(world, profile, i);
    }
    for (uint32_t step = 0; step < STEPS; step++) {
        for (uint32_t i = step; i < ACTORS; i += STEPS) {
            wary_noise_def noise;
            wary_noise_def_init(&noise, sizeof noise);
            noise.source = actors[i];
            noise.radius = 9;
            OK(wary_report_noise(world, &noise));
        }
        OK(wary_step(world, 0.02));
    }
    wary_choice choice;
    OK(wary_choices_read(world, &actors[ACTORS / 2], 1, wary_name_find(world, "focus"), &choice, sizeof choice));
    assert_true(choice.target != 0);
    uint64_t hash = wary_world_hash(world);
    wary_world_destroy(world);
    return hash;
}

static void threads_choose_by_tags_and_attributes_as_one_does(void **state) {
    (void)state;
    wary_pool *pool;
    OK(wary_pool_create(4, &pool));
    assert_int_equal(hash_after_a_din(pool, 4), hash_after_a_din(NULL, 1));
    wary_pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_choose_by_tags_and_attributes_as_one_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
