// What the host brings: its units and axes, its rays, its functions and its threads.
#include "groups.h"
#include "story.h"

static void positions_are_in_the_hosts_units_and_ranges_in_metres(void **state) {
    (void)state;
    wary_world *world = new_world_with(WARY_UP_Y, 0, 100);
    wary_id guard = add_guard(world, "senses: {eyes: {type: sight, distance_curve: [[0, 1], [40, 0]]},"
                                     "         ears: {type: hearing}}");
    wary_id seen = add_thief(world, 2000, 1000), far = add_thief(world, 3001, 900),
            hidden = add_thief(world, 1000, 150);
    OK(world, wary_actor_move(world, seen, XYZ(2400, 0, 1800), NULL, XYZ(150, 0, 0)));
    wary_occluder_def crate;
    wary_occluder_def_init(&crate, sizeof crate);
    memcpy(crate.position, XYZ(500, 100, 75), sizeof crate.position);
    memcpy(crate.half_extents, XYZ(10, 50, 10), sizeof crate.half_extents);
    wary_id id;
    OK(world, wary_occluder_create(world, &crate, &id));
    make_noise(world, hidden);
    run(world, 0.1);

    wary_record record = record_of(world, guard, seen);
    ASSERT_NEAR(record.score, 0.25);
    ASSERT_AT(record.position, 2400, 0, 1800);
    ASSERT_AT(record.velocity, 150, 0, 0);
    assert_false(record_of(world, guard, far).known);
    assert_false(record_of(world, guard, hidden).visible);
    ASSERT_NEAR(value_of(world, guard, "ears.strength").number, 0.5 * (1 - hypot(10, 1.5) / 20));
    ASSERT_AT(value_of(world, guard, "ears.position").vector, 1000, 0, 150);
    ASSERT_AT(value_of(world, guard, "focus.position").vector, 2400, 0, 1800);

    double guess[3], radius;
    OK(world, wary_record_predict(world, guard, seen, 1.9, 9, guess, &radius));
    ASSERT_AT(guess, 2700, 0, 1800);
    ASSERT_NEAR(radius, 3);
    uint32_t count;
    OK(world, wary_actors_near(world, XYZ(1000, 0, 0), 2, &id, 1, &count));
    assert_true(count == 1 && id == hidden);
    wary_world_destroy(world);
}

static void a_story_is_the_same_in_other_units_with_z_up(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seed_count(15); seed++) {
        Story plain = story_begin(new_world(), seed, EVERYTHING);
        Story turned = story_begin(new_world_with(WARY_UP_Z, 0, 64), seed, EVERYTHING);
        for (int beat = 0; beat < 100; beat++) {
            story_act(&plain);
            story_act(&turned);
            run(plain.world, 0.1);
            run(turned.world, 0.1);
            for (uint32_t pair = 0; pair < STORY_OBSERVERS * STORY_CAST; pair++) {
                wary_id observer = plain.cast[pair / STORY_CAST], target = plain.cast[pair % STORY_CAST];
                wary_record a = record_of(plain.world, observer, target), b = record_of(turned.world, observer, target);
                assert_int_equal(a.contacts, b.contacts);
                ASSERT_NEAR(a.awareness, b.awareness);
                ASSERT_AT(b.position, 64 * a.position[0], -64 * a.position[2], 64 * a.position[1]);
            }
        }
        wary_world_destroy(plain.world);
        wary_world_destroy(turned.world);
    }
}

typedef struct Physics {
    wary_ray rays[8];
    uint32_t count;
    double transmission;
} Physics;

static void answer(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    Physics *physics = context;
    assert_int_equal(stride, sizeof *rays);
    for (uint32_t i = 0; i < count; i++) {
        assert_true(rays[i].transmission == 1 && rays[i].blocker == 0 && physics->count < COUNT(physics->rays));
        rays[i].transmission = physics->transmission;
        physics->rays[physics->count++] = rays[i];
    }
}

static void right_follows_the_up_axis_and_handedness(void **state) {
    (void)state;
    // An eye 1 m ahead, 2 m up and 3 m to the right of an actor who faces along x, in centimetres.
    static const struct {
        int32_t up, left_handed;
        double y, z;
    } CASES[] = {
        {WARY_UP_Y, 0, 200, 300}, {WARY_UP_Y, 1, 200, -300}, {WARY_UP_Z, 0, -300, 200}, {WARY_UP_Z, 1, 300, 200}};
    for (uint32_t i = 0; i < COUNT(CASES); i++) {
        wary_world *world = new_world_with(CASES[i].up, CASES[i].left_handed, 100);
        Physics physics = {.transmission = 1};
        OK(world, wary_world_set_rays(world, answer, &physics));
        wary_actor_def guard = actor_at("guard", 0, 0);
        guard.profile = define_profile(world, "guard", SLOW_GUARD);
        guard.eye = (wary_offset){.forward = 1, .up = 2, .right = 3};
        add_actor(world, &guard);
        wary_actor_def thief = actor_at("thief", 1000, 0);
        thief.facing[0] = -1;
        thief.points = &guard.eye;
        thief.point_count = 1;
        add_actor(world, &thief);
        run(world, 0.1);
        assert_int_equal(physics.count, 1);
        ASSERT_AT(physics.rays[0].from, 100, CASES[i].y, CASES[i].z);
        bool y_is_up = CASES[i].up == WARY_UP_Y;
        ASSERT_AT(physics.rays[0].to, 900, y_is_up ? 200 : -CASES[i].y, y_is_up ? -CASES[i].z : 200);
        wary_world_destroy(world);
    }
}

static void the_host_answers_every_kind_of_ray(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {eyes: {type: sight}, ears: {type: hearing}, touch: {type: proximity, range: 11}},"
                         "selectors: {focus: {line_of_sight: true}}");
    wary_world *world = duel.world;
    add_door(world, 5, 0, 0);
    add_thief(world, -12, 0);
    Physics physics = {.transmission = 0.4};
    OK(world, wary_world_set_rays(world, answer, &physics));
    make_noise(world, duel.thief);
    run(world, 0.1);

    uint32_t purposes = 0;
    for (const wary_ray *ray = physics.rays; ray < physics.rays + physics.count; ray++) {
        assert_true(ray->observer == duel.guard && ray->target == duel.thief);
        ASSERT_AT(ray->from, 0, 1.6, 0);
        ASSERT_AT(ray->to, 10, 1.2, 0);
        purposes += 1U << ray->purpose;
    }
    assert_int_equal(purposes, 15);
    assert_int_equal(counters_of(world).rays, 4);
    ASSERT_NEAR(record_of(world, duel.guard, duel.thief).score, 0.4 + 0.4 * 0.5 + 1);

    OK(world, wary_world_set_rays(world, NULL, NULL));
    run(world, 0.1);
    assert_int_equal(physics.count, 4);
    assert_false(record_of(world, duel.guard, duel.thief).visible);
    wary_world_destroy(world);
}

static double scale(void *context, double value) {
    return *(double *)context * value;
}

static void registered_normalizers_shape_scores_and_the_drive(void **state) {
    (void)state;
    wary_world *world = new_world();
    double triple = 3, half = 0.5;
    OK(world, wary_register_normalizer(world, "triple", scale, &triple));
    OK(world, wary_register_normalizer(world, "half", scale, &half));
    wary_id guard = add_guard(world, "senses: {eyes: {type: sight, normalize: triple}}, score_normalization: half,"
                                     "awareness: {}");
    wary_id dim = add_thief(world, 10, 0), bright = add_thief(world, 11, 0);
    OK(world, wary_actor_set(world, dim, WARY_PROPERTY_LIGHT, 0.2));
    run(world, 1);
    ASSERT_NEAR(record_of(world, guard, dim).score, 0.3);
    ASSERT_NEAR(record_of(world, guard, dim).awareness, 0.3);
    ASSERT_NEAR(record_of(world, guard, bright).score, 0.5);
    wary_world_destroy(world);
}

typedef struct Hunch {
    wary_id source;
    int calls;
} Hunch;

static void have_hunch(void *context, wary_world *world, wary_id observer, wary_name sense) {
    Hunch *hunch = context;
    wary_stimulus_def def;
    wary_stimulus_def_init(&def, sizeof def);
    def.observer = observer;
    def.sense = sense;
    def.source = hunch->source;
    def.strength = 0.5;
    OK(world, wary_report_stimulus(world, &def));
    wary_value calls = {.type = WARY_VALUE_NUMBER, .number = ++hunch->calls};
    OK(world, wary_blackboard_set(world, observer, name_of(world, "hunches"), &calls, sizeof calls));
}

static void a_custom_sense_is_called_when_due_and_lands_at_once(void **state) {
    (void)state;
    wary_world *world = new_world();
    Hunch hunch = {.source = add_thief(world, -50, 0)};
    OK(world, wary_register_sense(world, "sixth", have_hunch, &hunch));
    wary_id guard = add_guard(world, "senses: {sixth: {type: custom, every: 5, duration: 0.2}}, awareness: {}");
    for (int step = 0; step < 5 && hunch.calls == 0; step++) {
        run(world, 0.1);
    }
    ASSERT_NEAR(record_of(world, guard, hunch.source).awareness, 0.05);
    ASSERT_AT(record_of(world, guard, hunch.source).position, -50, 0, 0);
    run(world, 1.4);
    ASSERT_NEAR(value_of(world, guard, "hunches").number, 3);
    ASSERT_NEAR(record_of(world, guard, hunch.source).awareness, 0.3);

    OK(world, wary_step(world, 0));
    OK(world, wary_actor_enable_sense(world, guard, name_of(world, "sixth"), 0));
    run(world, 1);
    OK(world, wary_actor_enable_sense(world, guard, name_of(world, "sixth"), 1));
    OK(world, wary_actor_set(world, guard, WARY_PROPERTY_PERCEIVING, 0));
    run(world, 1);
    assert_int_equal(hunch.calls, 3);
    wary_world_destroy(world);
}

typedef struct Shuffler {
    Dice dice;
    uint32_t most_jobs;
} Shuffler;

static void run_shuffled(void *context, wary_job_fn *job, void *job_context, uint32_t count) {
    Shuffler *shuffler = context;
    uint32_t order[1024];
    assert_true(count <= COUNT(order));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = roll_below(&shuffler->dice, i + 1);
        order[i] = other == i ? i : order[other];
        order[other] = i;
    }
    for (uint32_t i = 0; i < count; i++) {
        job(job_context, order[i]);
    }
    shuffler->most_jobs = count > shuffler->most_jobs ? count : shuffler->most_jobs;
}

// Enough observers for many jobs, in huddles of about six.
static void add_crowd(const Story *story, wary_id *crowd, uint32_t count) {
    Dice dice = {.state = count};
    for (uint32_t i = 0; i < count; i++) {
        wary_actor_def def = actor_at(NULL, 100.0 * roll_below(&dice, count / 6), 0);
        def.position[2] = roll(&dice, -10, 10);
        def.profile = story->profiles[i % STORY_PROFILES];
        def.team = one_in(&dice, 100) ? "guards" : NULL;
        crowd[i] = add_actor(story->world, &def);
    }
}

static void jobs_may_run_in_any_order(void **state) {
    (void)state;
    static wary_id crowd[1500];
    for (uint64_t seed = 0; seed < seed_count(2); seed++) {
        Story stories[2];
        for (int i = 0; i < 2; i++) {
            stories[i] = story_begin(new_world(), seed, EVERYTHING);
            add_crowd(&stories[i], crowd, COUNT(crowd));
            OK(stories[i].world, wary_world_set_ray_budget(stories[i].world, seed % 2 ? 1000 : 0));
        }
        Shuffler shuffler = {.dice = {.state = seed}};
        OK(stories[1].world, wary_world_set_scheduler(stories[1].world, run_shuffled, &shuffler, 7));
        for (uint32_t step = 0; step < 15; step++) {
            for (int i = 0; i < 2; i++) {
                story_act(&stories[i]);
                make_noise(stories[i].world, crowd[step * 100]);
                run(stories[i].world, 0.1);
            }
            assert_int_equal(digest_events(stories[0].world), digest_events(stories[1].world));
        }
        assert_int_equal(wary_world_hash(stories[0].world), wary_world_hash(stories[1].world));
        assert_true(shuffler.most_jobs > 2);
        wary_world_destroy(stories[0].world);
        wary_world_destroy(stories[1].world);
    }
}

int test_host(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_are_in_the_hosts_units_and_ranges_in_metres),
        cmocka_unit_test(a_story_is_the_same_in_other_units_with_z_up),
        cmocka_unit_test(right_follows_the_up_axis_and_handedness),
        cmocka_unit_test(the_host_answers_every_kind_of_ray),
        cmocka_unit_test(registered_normalizers_shape_scores_and_the_drive),
        cmocka_unit_test(a_custom_sense_is_called_when_due_and_lands_at_once),
        cmocka_unit_test(jobs_may_run_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
