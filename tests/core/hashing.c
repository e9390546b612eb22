// The hash is not the save's own walk, and parts of it are running totals. These tests keep it true to the state.
#include "api/world.h"
#include "groups.h"
#include "story.h"

#include <stdio.h>
#include <stdlib.h>

// Loading works every total out afresh.
static void the_running_totals_keep_up_with_every_change(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seed_count(6); seed++) {
        Story story = story_begin(new_world(), seed, EVERYTHING & ~(uint32_t)RELOADING);
        for (int beat = 0; beat < 60; beat++) {
            story_act(&story);
            Story copy = story;
            copy.world = new_world();
            story_furnish(&copy);
            Save save = save_of(story.world);
            OK(copy.world, wary_load(copy.world, save.bytes, save.length));
            assert_int_equal(wary_world_hash(copy.world), wary_world_hash(story.world));
            free(save.bytes);
            wary_world_destroy(copy.world);
            run(story.world, 0.1);
        }
        wary_world_destroy(story.world);
    }
}

static void repair_checksum(Save save) {
    uint64_t checksum = wy_hash_bytes(0, save.bytes, (size_t)save.length - 8);
    for (int i = 0; i < 8; i++) {
        save.bytes[save.length - 8 + (uint64_t)i] = (unsigned char)(checksum >> 8 * i);
    }
}

// A save of the world without the values that the hash leaves out on purpose.
static Save save_without_unhashed(wary_world *world) {
    Actors *actors = &world->state.actors;
    world->state.globals.review = 0;
    for (uint32_t slot = 0; slot < actors->bodies.count; slot++) {
        actors->traits.items[slot].user_data = 0;
        actors->observers.items[slot].flags &= ~(uint32_t)OBSERVER_REVIEW;
    }
    return save_of(world);
}

// A small world that has something of every kind in it.
static wary_world *new_busy_world(void) {
    Duel duel = new_duel("senses: {eyes: {type: sight}, ears: {type: hearing, repeat_window: 9}, nose: {type: smell}},"
                         "awareness: {gain: 9}, relay: {delay: 0.15, repeat: 0.1}, wariness: {},"
                         "selectors: {focus: {max_engaged: 1}}, search: {radius: 5},"
                         "places: {post: {radius: 3, interval: 0.25}}");
    wary_world *world = duel.world;
    wary_id ally = add_observer(world, wary_profile_find(world, "guard"), -1, 0);
    wary_actor_def def = actor_at("cat", 8, 1);
    def.tags = (const char *[]){"sly"};
    def.attributes = &(wary_attribute){.name = "lives", .value = 9};
    def.points = &(wary_offset){0, 0.2, 0};
    def.tag_count = def.attribute_count = def.point_count = 1;
    wary_relation_def grudge;
    wary_relation_def_init(&grudge, sizeof grudge);
    grudge.from_team = "guards";
    grudge.to_actor = add_actor(world, &def);
    grudge.relation = WARY_HOSTILE;
    OK(world, wary_relation_set(world, &grudge));
    wary_zone_def zone;
    wary_zone_def_init(&zone, sizeof zone);
    zone.half_extents[0] = zone.half_extents[1] = zone.half_extents[2] = 1;
    wary_id id;
    OK(world, wary_zone_create(world, &zone, &id));
    wary_lamp_def lamp;
    wary_lamp_def_init(&lamp, sizeof lamp);
    lamp.name = "torch";
    lamp.carrier = ally;
    OK(world, wary_lamp_create(world, &lamp, &id));
    wary_link_def link;
    wary_link_def_init(&link, sizeof link);
    link.name = "vent";
    OK(world, wary_link_create(world, &link, &id));
    add_door(world, -30, 0, 0);
    wary_ground_def ground;
    wary_ground_def_init(&ground, sizeof ground);
    ground.budget = 700;
    OK(world, wary_ground_set(world, &ground));
    wary_id seeker = add_observer(world, wary_profile_find(world, "guard"), 38, -38);
    OK(world, wary_awareness_set(world, seeker, duel.thief, 1, XYZ(40, 0, -40)));
    run(world, 1);
    OK(world, wary_actor_destroy(world, add_thief(world, 0, 0)));
    OK(world, wary_world_set_ray_budget(world, 3));
    leave_scent(world, duel.thief, 0, 0);
    leave_scent(world, 0, 40, 0);
    move_to(world, duel.thief, 3, 0);
    make_noise(world, duel.thief);
    run(world, 0.6);
    make_noise(world, duel.thief);
    hit(world, ally, duel.thief, 1);
    wary_value value = {.type = WARY_VALUE_NUMBER, .number = 1};
    OK(world, wary_blackboard_set(world, ally, name_of(world, "mood"), &value, sizeof value));
    OK(world, wary_forget(world, ally, grudge.to_actor));
    const State *state = &world->state;
    assert_true(state->mail.arrivals.count > 0 && state->waiting.count > 0 && state->pending.count > 0);
    assert_true(state->searches.count > 0 && state->searches.all.items->spots.count > 0 && state->turns.count > 0);
    return world;
}

// Each byte of a save is changed in turn. If that loads as another state, it must have another hash.
static void every_value_in_a_save_shows_in_the_hash(void **state) {
    (void)state;
    wary_world *world = new_busy_world();
    Save save = save_of(world);
    uint64_t hash = wary_world_hash(world);
    Save original = save_without_unhashed(world);
    uint32_t changed = 0;
    for (uint64_t at = 0; at < save.length - 8; at++) {
        save.bytes[at] ^= 2;
        repair_checksum(save);
        if (wary_load(world, save.bytes, save.length) == WARY_OK) {
            bool has_same_hash = wary_world_hash(world) == hash;
            Save loaded = save_without_unhashed(world);
            bool is_same =
                loaded.length == original.length && !memcmp(loaded.bytes, original.bytes, (size_t)loaded.length);
            if (has_same_hash && !is_same) {
                fail_msg("byte %d of the save does not show in the hash", (int)at);
            }
            changed += !is_same;
            free(loaded.bytes);
        }
        save.bytes[at] ^= 2;
    }
    assert_true(changed > save.length / 2);
    free(save.bytes);
    free(original.bytes);
    wary_world_destroy(world);
}

static uint64_t hash_with_scents_at(double first, double second) {
    wary_world *world = new_world();
    leave_scent(world, 0, first, 0);
    leave_scent(world, 0, second, 0);
    uint64_t hash = wary_world_hash(world);
    wary_world_destroy(world);
    return hash;
}

static void the_order_of_scents_shows_in_the_hash(void **state) {
    (void)state;
    assert_int_not_equal(hash_with_scents_at(1, 2), hash_with_scents_at(2, 1));
}

// So many that the world's table of names must grow while they are read.
static void scents_with_names_new_to_a_world_load_with_their_hash(void **state) {
    (void)state;
    wary_world *world = new_world(), *fresh = new_world();
    wary_scent_def scent;
    wary_scent_def_init(&scent, sizeof scent);
    memcpy(scent.position, XYZ(0, 0, 0), sizeof scent.position);
    for (int i = 0; i < 1000; i++) {
        char tag[32];
        snprintf(tag, sizeof tag, "whiff %d", i);
        scent.tag = name_of(world, tag);
        OK(world, wary_report_scent(world, &scent));
    }
    Save save = save_of(world);
    OK(fresh, wary_load(fresh, save.bytes, save.length));
    assert_int_equal(wary_world_hash(fresh), wary_world_hash(world));
    free(save.bytes);
    wary_world_destroy(world);
    wary_world_destroy(fresh);
}

int test_hashing(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_running_totals_keep_up_with_every_change),
        cmocka_unit_test(every_value_in_a_save_shows_in_the_hash),
        cmocka_unit_test(the_order_of_scents_shows_in_the_hash),
        cmocka_unit_test(scents_with_names_new_to_a_world_load_with_their_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
