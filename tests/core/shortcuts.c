// The step's short cuts change speed alone: twin worlds, one with them and one without, must agree bit for bit.
//
// Margins and bounds matter only while things move a little, so the cast strolls, and a story's deeds come seldom.
#include "api/world.h"
#include "groups.h"
#include "story_parts.h"

enum { MOST_EXTRAS = 70, TICKS_PER_DEED = 25 };

typedef struct Stroll {
    Story story;
    wary_id extras[MOST_EXTRAS]; // observers beyond the story's cast
    uint32_t extra_count;
    uint64_t cache_hits;
} Stroll;

static void add_extras(Stroll *stroll, uint32_t count) {
    Story *story = &stroll->story;
    for (; stroll->extra_count < count; stroll->extra_count++) {
        wary_actor_def def = actor_at(NULL, 0, 0);
        roll_vector(story, 2 * STORY_REACH, def.position);
        def.team = roll_team(story);
        def.profile = story->profiles[roll_below(&story->dice, STORY_PROFILES)];
        stroll->extras[stroll->extra_count] = add_actor(story->world, &def);
    }
}

// Up to 4 cm and 3 degrees. A quarter of the actors stand still.
static void take_a_pace(wary_world *world, wary_id actor, uint32_t index) {
    wary_pose pose = {.actor = actor};
    OK(world, wary_poses_get(world, &pose, sizeof pose, 1));
    double pace = 0.04 * (index % 4) / 3, turn = index % 2 ? pace : -pace / 3;
    double x = pose.facing[0], z = pose.facing[2];
    pose.position[0] += x * pace;
    pose.position[2] += z * pace;
    pose.facing[0] -= z * turn;
    pose.facing[2] += x * turn;
    OK(world, wary_poses_set(world, &pose, sizeof pose, 1));
}

// Far more actors than are near it, so that a change to the level does not count as one everywhere.
static void add_distant_bystanders(wary_world *world) {
    for (uint32_t i = 0; i < 2 * STORY_CAST; i++) {
        wary_actor_def def = actor_at(NULL, 5000, i);
        add_actor(world, &def);
    }
}

static void shift_door(Story *story) {
    wary_occluder_def def;
    OK(story->world, wary_occluder_get(story->world, story->door, &def, sizeof def));
    roll_vector(story, STORY_REACH / 2, def.position);
    OK(story->world, wary_occluder_update(story->world, story->door, &def));
}

// Noises and hits leave records that then stand unchanged, as rivals that only a bound keeps in view.
static void stir_up_rivals(Story *story) {
    wary_id source = story->cast[roll_below(&story->dice, STORY_CAST - STORY_ITEMS)];
    wary_id victim = story->cast[roll_below(&story->dice, STORY_OBSERVERS)];
    if (source == victim) {
        make_noise(story->world, source);
    } else {
        hit(story->world, victim, source, roll(&story->dice, 0.1, 1));
    }
}

static void play_tick(Stroll *stroll) {
    Story *story = &stroll->story;
    wary_world *world = story->world;
    for (uint32_t i = 0; i < STORY_CAST + stroll->extra_count; i++) {
        take_a_pace(world, i < STORY_CAST ? story->cast[i] : stroll->extras[i - STORY_CAST], i);
    }
    if (one_in(&story->dice, TICKS_PER_DEED)) {
        story_act(story);
    }
    if (one_in(&story->dice, TICKS_PER_DEED)) {
        wary_id actor = story->cast[roll_below(&story->dice, STORY_CAST)];
        OK(world, wary_actor_set_attribute(world, actor, name_of(world, "threat"), roll(&story->dice, 0, 1)));
    }
    if (one_in(&story->dice, 2 * TICKS_PER_DEED)) {
        shift_door(story);
    }
    if (one_in(&story->dice, 2)) {
        stir_up_rivals(story);
    }
    OK(world, wary_step(world, one_in(&story->dice, 50) ? 0 : 1.0 / 30));
    stroll->cache_hits += counters_of(world).cache_hits;
}

// Returns how many rays the short cuts saved.
static uint64_t compare_twins(uint64_t seed, uint32_t extras, uint32_t ticks) {
    // A budget or an upheaval would end most margins and bounds before they could do harm, so half go without.
    uint32_t features = (EVERYTHING | FUSSY_SELECTORS) & ~(seed % 4 < 2 ? (uint32_t)(RAY_BUDGET | UPHEAVAL) : 0);
    Stroll twins[2];
    for (int t = 0; t < 2; t++) {
        twins[t] = (Stroll){.story = story_begin(new_world(), seed, features)};
        twins[t].story.world->scene.shortcuts = t == 0;
        add_extras(&twins[t], extras);
        add_distant_bystanders(twins[t].story.world);
    }
    wary_world *with = twins[0].story.world, *without = twins[1].story.world;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        play_tick(&twins[0]);
        play_tick(&twins[1]);
        if (digest_events(with) != digest_events(without) || wary_world_hash(with) != wary_world_hash(without)) {
            fail_msg("seed %d, tick %u: the short cuts changed a result", (int)seed, tick);
        }
    }
    wary_world_destroy(with);
    wary_world_destroy(without);
    return twins[0].cache_hits > twins[1].cache_hits ? twins[0].cache_hits - twins[1].cache_hits : 0;
}

static void short_cuts_change_nothing_for_random_profiles(void **state) {
    (void)state;
    uint64_t saved = 0;
    for (uint64_t seed = 0; seed < seed_count(50); seed++) {
        saved += compare_twins(seed, 0, 300);
    }
    assert_true(saved > seed_count(50) * 200);
}

// In this story a meter's cap creeps up by so little that the meter reaches it within an instant.
static void short_cuts_change_nothing_when_a_meter_arrives_at_once(void **state) {
    (void)state;
    assert_true(compare_twins(121, 0, 40) > 0);
}

// With this many, the big teams get layers of the grid to themselves.
static void short_cuts_change_nothing_in_a_crowd(void **state) {
    (void)state;
    uint64_t saved = 0;
    for (uint64_t seed = 0; seed < seed_count(2); seed++) {
        saved += compare_twins(seed, MOST_EXTRAS, 120);
    }
    assert_true(saved > seed_count(2) * 6000);
}

// Scents of every size and lifetime, thick enough on the ground for noses to search by cells.
static void short_cuts_change_nothing_among_many_scents(void **state) {
    (void)state;
    wary_world *worlds[2];
    wary_id dogs[8], thieves[3];
    Dice dice[2] = {{1, false}, {1, false}};
    for (int t = 0; t < 2; t++) {
        worlds[t] = new_world();
        worlds[t]->scene.shortcuts = t == 0;
        wary_id profile =
            define_profile(worlds[t], "dog", "senses: {nose: {type: smell, range: 2, min_intensity: 0.3}}");
        for (uint32_t i = 0; i < COUNT(dogs); i++) {
            dogs[i] = add_observer(worlds[t], profile, 0, 0);
            thieves[i % 3] = i < COUNT(thieves) ? add_thief(worlds[t], 0, 0) : thieves[i % 3];
        }
    }
    uint32_t losses = 0, trail_points = 0;
    for (uint32_t tick = 0; tick < 200; tick++) {
        wary_trail_point points[2] = {0};
        for (int t = 0; t < 2; t++) {
            wary_scent_def scent;
            wary_scent_def_init(&scent, sizeof scent);
            for (uint32_t i = 0; i < 20; i++) {
                scent.source = i < 18 ? thieves[i % 3] : 0;
                memcpy(scent.position, XYZ(roll(&dice[t], -150, 150), 0, roll(&dice[t], -150, 150)),
                       sizeof scent.position);
                scent.radius = roll_or(&dice[t], 20, 4, 20, 1);
                scent.growth = roll_or(&dice[t], 4, 0, 2, 0);
                scent.lifetime = roll(&dice[t], 0.1, 8);
                OK(worlds[t], wary_report_scent(worlds[t], &scent));
            }
            move_to(worlds[t], dogs[tick % COUNT(dogs)], roll(&dice[t], -150, 150), roll(&dice[t], -150, 150));
            run(worlds[t], 0.1);
            trail_points += wary_trail_next(worlds[t], dogs[0], name_of(worlds[t], "nose"), thieves[tick % 3],
                                            &points[t], sizeof *points) == WARY_OK;
        }
        assert_int_equal(digest_events(worlds[0]), digest_events(worlds[1]));
        assert_int_equal(wary_world_hash(worlds[0]), wary_world_hash(worlds[1]));
        assert_memory_equal(&points[0], &points[1], sizeof *points);
        losses += count_events(worlds[0], WARY_EVENT_LOST);
    }
    assert_true(losses > 50 && trail_points > 50);
    wary_world_destroy(worlds[0]);
    wary_world_destroy(worlds[1]);
}

int test_shortcuts(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_cuts_change_nothing_for_random_profiles),
        cmocka_unit_test(short_cuts_change_nothing_when_a_meter_arrives_at_once),
        cmocka_unit_test(short_cuts_change_nothing_in_a_crowd),
        cmocka_unit_test(short_cuts_change_nothing_among_many_scents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
