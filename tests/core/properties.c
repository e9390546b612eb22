// What must hold in any world: the faults that players notice most.
#include "groups.h"
#include "story.h"

static const double BEAT = 0.2;

static void play_beat(Story *story) {
    story_act(story);
    OK(story->world, wary_step(story->world, BEAT));
}

static uint64_t digest_knowledge(wary_world *world, wary_id observer) {
    wary_record records[MOST_RECORDS];
    uint32_t count = list_records(world, observer, records);
    uint64_t digest = digest_bytes(1, records, count * sizeof *records);
    for (uint32_t i = 0; i < count; i++) {
        double guess[4] = {0};
        wary_record_predict(world, observer, records[i].target, 1, 2, guess, &guess[3]);
        digest = digest_bytes(digest, guess, sizeof guess);
    }
    wary_name keys[128];
    OK(world, wary_blackboard_keys(world, observer, keys, COUNT(keys), &count));
    for (uint32_t i = 0; i < count; i++) {
        wary_value value = value_of(world, observer, wary_name_text(world, keys[i]));
        digest = digest_bytes(digest, &value, sizeof value);
    }
    static wary_candidate candidates[MOST_RECORDS];
    OK(world,
       wary_candidates(world, observer, name_of(world, "focus"), candidates, sizeof *candidates, MOST_RECORDS, &count));
    for (uint32_t i = 0; i < count; i++) {
        digest = digest_bytes(digest, &candidates[i].score, sizeof(double));
        digest = digest_bytes(digest, candidates[i].values, candidates[i].test_count * sizeof(double));
    }
    return digest;
}

// In turn: unperceivable among the observers, out of everyone's range, or within range behind a wall.
static void hide(const Story *story, wary_id ghost, uint64_t way, Dice *dice) {
    static const double OFFSETS[] = {0, 100, 25};
    wary_pose pose = {.actor = ghost};
    for (int axis = 0; axis < 3; axis += 2) {
        pose.position[axis] = roll(dice, -4, 4);
        pose.facing[axis] = roll(dice, -1, 1);
        pose.velocity[axis] = roll(dice, -3, 3);
    }
    pose.position[0] += OFFSETS[way];
    OK(story->world, wary_poses_set(story->world, &pose, sizeof pose, 1));
    OK(story->world, wary_actor_set(story->world, ghost, WARY_PROPERTY_PERCEIVABLE, way > 0));
}

// The ghost is perceived in every way, and then has been hidden for long enough that every contact has ended.
static wary_id haunt(Story *story, uint64_t way) {
    wary_occluder_def wall;
    wary_id door = add_door(story->world, 15, 0, 0);
    OK(story->world, wary_occluder_get(story->world, door, &wall, sizeof wall));
    wall.from[2] = -100;
    wall.to[2] = 100;
    OK(story->world, wary_occluder_update(story->world, door, &wall));

    wary_id ghost = add_thief(story->world, 0, 0);
    OK(story->world, wary_actor_move(story->world, ghost, NULL, NULL, XYZ(1, 0, 2)));
    make_noise(story->world, ghost);
    leave_scent(story->world, ghost, 0, 0);
    hit(story->world, story->cast[0], ghost, 50);
    OK(story->world, wary_track(story->world, story->cast[1], ghost));
    run(story->world, 1);
    hide(story, ghost, way, &(Dice){0});
    run(story->world, 0.6);
    return ghost;
}

static void memory_does_not_cheat(void **state) {
    (void)state;
    uint32_t remembered = 0;
    for (uint64_t seed = 0; seed < seed_count(30); seed++) {
        Story twins[2];
        Dice paths[2] = {{.state = seed}, {.state = ~seed}};
        wary_id ghost = 0;
        for (int t = 0; t < 2; t++) {
            twins[t] = story_begin(new_world(), seed, EVERYTHING & ~(CHEATING | RAY_BUDGET));
            ghost = haunt(&twins[t], seed % 3);
        }
        for (uint32_t beat = 0; beat < 40; beat++) {
            for (int t = 0; t < 2; t++) {
                hide(&twins[t], ghost, seed % 3, &paths[t]);
                wary_awareness_increase(twins[t].world, twins[t].cast[beat % STORY_OBSERVERS], ghost, 0.3, 1, NULL);
                play_beat(&twins[t]);
            }
            assert_int_equal(digest_events(twins[0].world), digest_events(twins[1].world));
            for (uint32_t i = 0; i < STORY_OBSERVERS; i++) {
                wary_id observer = twins[0].cast[i];
                assert_int_equal(digest_knowledge(twins[0].world, observer),
                                 digest_knowledge(twins[1].world, observer));
                remembered += (uint32_t)record_of(twins[0].world, observer, ghost).has_position;
            }
        }
        wary_world_destroy(twins[0].world);
        wary_world_destroy(twins[1].world);
    }
    assert_true(remembered > 1000);
}

// The most that the passing of time alone can take from a meter over the step that has just ended.
static double most_decay(const wary_awareness_def *awareness, const wary_record *before, double now, double dt) {
    double fastest = awareness->decay;
    for (int stage = WARY_UNAWARE; stage <= WARY_AWARE; stage++) {
        fastest = fmax(fastest, awareness->stage_decay[stage]);
    }
    double held_until = before->evidence_time + fmin(awareness->forget_delay, awareness->aware_duration);
    bool locked = !awareness->can_forget && before->stage == WARY_AWARE;
    return locked ? 0 : fastest * (awareness->drain == WARY_DRAIN_ALWAYS ? dt : fmax(0, fmin(dt, now - held_until)));
}

static void only_time_lowers_a_meter(void **state) {
    (void)state;
    static wary_record before[STORY_OBSERVERS][MOST_RECORDS];
    uint32_t counts[STORY_OBSERVERS], held = 0;
    for (uint64_t seed = 0; seed < seed_count(40); seed++) {
        Story story = story_begin(new_world(), seed, SAMPLING | RAY_BUDGET | STUBBORN | RELAYING);
        for (int beat = 0; beat < 100; beat++) {
            for (uint32_t i = 0; i < STORY_OBSERVERS; i++) {
                counts[i] = list_records(story.world, story.cast[i], before[i]);
            }
            play_beat(&story);
            double now = wary_world_time(story.world);
            for (uint32_t i = 0; i < STORY_OBSERVERS; i++) {
                const wary_awareness_def *awareness = profile_def_of(story.world, story.cast[i])->awareness;
                for (const wary_record *old = before[i]; awareness && old < before[i] + counts[i]; old++) {
                    double allowed = most_decay(awareness, old, now, BEAT);
                    double meter = record_of(story.world, old->observer, old->target).awareness;
                    if (meter < old->awareness - allowed - 1e-6) {
                        fail_msg("seed %d at %g s: a meter fell from %g to %g", (int)seed, now, old->awareness, meter);
                    }
                    held += allowed == 0 && old->awareness > 0;
                }
            }
        }
        wary_world_destroy(story.world);
    }
    assert_true(held > 1000);
}

static double highest_meter(const Story *story) {
    double highest = 0;
    for (uint32_t i = 0; i < STORY_OBSERVERS; i++) {
        wary_record records[MOST_RECORDS];
        for (uint32_t r = list_records(story->world, story->cast[i], records); r-- > 0;) {
            highest = fmax(highest, records[r].awareness);
        }
    }
    return highest;
}

static void a_group_calms_down_however_it_talks(void **state) {
    (void)state;
    // The last scent or contact ends, a two-stage observer remembers for 5 s, and the slowest meter falls from 1.
    double longest_alarm = LONGEST_SPAN + 0.5 + 5 + 1 / SLOWEST_DECAY;
    uint32_t relayed = 0;
    for (uint64_t seed = 0; seed < seed_count(40); seed++) {
        Story story = story_begin(new_world(), seed, EVERYTHING & ~STUBBORN);
        for (int beat = 0; beat < 30; beat++) {
            play_beat(&story);
        }
        for (uint32_t i = 0; i < STORY_CAST; i++) {
            OK(story.world, wary_actor_set(story.world, story.cast[i], WARY_PROPERTY_PERCEIVABLE, 0));
        }
        for (int beat = 0; beat * BEAT < longest_alarm + LONGEST_SPAN; beat++) {
            if (beat * BEAT > longest_alarm && highest_meter(&story) > 0) {
                fail_msg("seed %d: a meter is still at %g", (int)seed, highest_meter(&story));
            }
            story_relay(&story);
            story_relay(&story);
            OK(story.world, wary_step(story.world, BEAT));
            relayed += count_events(story.world, WARY_EVENT_RELAYED);
        }
        wary_world_destroy(story.world);
    }
    assert_true(relayed > 1000);
}

int test_properties(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_does_not_cheat),
        cmocka_unit_test(only_time_lowers_a_meter),
        cmocka_unit_test(a_group_calms_down_however_it_talks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
