// Relay and the ray budget in a crowd.
#include "api/world.h"
#include "groups.h"
#include "story.h"

#include <stdio.h>

#define CRIER(relay) "senses: {eyes: {type: sight}}, awareness: {gain: 100}, relay: {" relay "}"
#define DEAF "senses: {pain: {type: damage}}, awareness: {}"

static bool knows(const wary_world *world, wary_id observer, wary_id target) {
    return record_of(world, observer, target).known;
}

enum { LISTENERS = 300 };

// The listeners stand on a lattice, so that many are equally far. Some are asleep or of another team.
static void check_nearest_are_told(uint64_t seed, bool by_host) {
    Dice dice = {seed, false};
    uint32_t most = 1 + roll_below(&dice, 40);
    double spacing = seed % 3 == 0 ? 0.25 : seed % 3 == 1 ? 2 : 700, radius = seed % 2 ? 9 * spacing : WARY_UNLIMITED;
    char fields[256], radius_field[64] = "";
    if (seed % 2) {
        snprintf(radius_field, sizeof radius_field, ", radius: %g", radius);
    }
    snprintf(fields, sizeof fields, CRIER("max_recipients: %u, hops: %d%s"), most, !by_host, radius_field);
    Duel duel = new_duel(fields);
    wary_id deaf = define_profile(duel.world, "deaf", DEAF), listeners[LISTENERS];
    double distances[LISTENERS];
    for (uint32_t i = 0; i < LISTENERS; i++) {
        wary_actor_def def = actor_at(NULL, -spacing * roll_below(&dice, 20), spacing * (roll_below(&dice, 21) - 10.0));
        bool is_friend = !one_in(&dice, 5);
        def.profile = deaf;
        def.team = is_friend ? "guards" : NULL;
        def.perceivable = 0;
        def.perceiving = !one_in(&dice, 5);
        listeners[i] = add_actor(duel.world, &def);
        double distance = wy_length(wy_vec(def.position));
        distances[i] = is_friend && def.perceiving && distance <= radius ? distance : WY_NEVER;
    }
    run(duel.world, 0.1);
    if (by_host) {
        wary_message_def def;
        wary_message_def_init(&def, sizeof def);
        def.from = duel.guard;
        def.radius = radius;
        def.max_recipients = (int32_t)most;
        OK(duel.world, wary_relay(duel.world, &def));
    }
    for (uint32_t i = 0; i < LISTENERS; i++) {
        uint32_t nearer = 0;
        for (uint32_t other = 0; other < LISTENERS; other++) {
            nearer += distances[other] < distances[i] || (distances[other] == distances[i] && other < i);
        }
        assert_int_equal(knows(duel.world, listeners[i], duel.thief), distances[i] < WY_NEVER && nearer < most);
    }
    wary_world_destroy(duel.world);
}

static void only_the_nearest_friends_are_told(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seed_count(12); seed++) {
        check_nearest_are_told(seed, false);
        check_nearest_are_told(seed, true);
    }
}

static uint64_t bytes_in_flight(uint32_t listeners) {
    Duel duel = new_duel(CRIER("delay: 5"));
    wary_id deaf = define_profile(duel.world, "deaf", DEAF);
    for (uint32_t i = 0; i < listeners; i++) {
        add_observer(duel.world, deaf, -50, i);
    }
    run(duel.world, 0.1);
    const Mail *mail = &duel.world->state.mail;
    assert_int_equal(mail->recipients.count, listeners);
    uint64_t bytes = mail->messages.count * sizeof(Message) + mail->recipients.count * sizeof(wary_id);
    wary_world_destroy(duel.world);
    return bytes;
}

static void a_sending_is_held_once(void **state) {
    (void)state;
    assert_int_equal(bytes_in_flight(101) - bytes_in_flight(1), 100 * sizeof(wary_id));
}

static uint32_t relayed_during(wary_world *world, double seconds) {
    OK(world, wary_step(world, seconds));
    return count_events(world, WARY_EVENT_RELAYED);
}

static void news_is_a_new_target_a_higher_stage_or_another_position(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {eyes: {type: sight}}, awareness: {gain: 0.1, thresholds: {suspicious: 0.1, "
                         "alerted: 0.5, aware: 0.9}}, relay: {stage: suspicious, news_only: true}");
    wary_id ally = add_observer(duel.world, define_profile(duel.world, "deaf", DEAF), -50, 0);
    assert_int_equal(relayed_during(duel.world, 1.5), 1);
    assert_int_equal(relayed_during(duel.world, 1), 0);
    ASSERT_NEAR(record_of(duel.world, ally, duel.thief).awareness, 0.2);
    move_to(duel.world, duel.thief, 11, 0);
    assert_int_equal(relayed_during(duel.world, 0.6), 1);
    ASSERT_AT(record_of(duel.world, ally, duel.thief).position, 11, 0, 0);
    OK(duel.world, wary_step(duel.world, 10));
    assert_true(count_events(duel.world, WARY_EVENT_RELAYED) > 0);
    assert_int_equal(record_of(duel.world, ally, duel.thief).stage, WARY_AWARE);
    assert_int_equal(relayed_during(duel.world, 3600), 0);
    assert_int_equal(record_of(duel.world, ally, duel.thief).stage, WARY_AWARE);
    wary_world_destroy(duel.world);
}

static void set_news_only(const Story *story, int32_t news_only) {
    for (uint32_t i = 0; i < STORY_PROFILES; i++) {
        wary_profile_def def = *wary_profile_get(story->world, story->profiles[i]);
        if (def.relay) {
            wary_relay_def relay = *def.relay;
            relay.news_only = news_only;
            def.relay = &relay;
            OK(story->world, wary_profile_update(story->world, story->profiles[i], &def));
        }
    }
}

static void assert_same_knowledge(const Story *a, const Story *b) {
    for (uint32_t i = 0; i < STORY_OBSERVERS; i++) {
        wary_record ours[MOST_RECORDS], theirs[MOST_RECORDS];
        uint32_t count = list_records(a->world, a->cast[i], ours);
        assert_int_equal(list_records(b->world, b->cast[i], theirs), count);
        for (uint32_t r = 0; r < count; r++) {
            assert_true(ours[r].target == theirs[r].target && ours[r].stage == theirs[r].stage);
            ASSERT_NEAR(ours[r].awareness, theirs[r].awareness);
            ASSERT_AT(ours[r].position, theirs[r].position[0], theirs[r].position[1], theirs[r].position[2]);
        }
    }
}

static void news_only_drops_events_and_no_knowledge(void **state) {
    (void)state;
    uint32_t events[2] = {0};
    for (uint64_t seed = 0; seed < seed_count(20); seed++) {
        Story twins[2];
        for (int t = 0; t < 2; t++) {
            twins[t] = story_begin(new_world(), 2 * seed, RELAYING);
            set_news_only(&twins[t], t);
        }
        for (int beat = 0; beat < 60; beat++) {
            for (int t = 0; t < 2; t++) {
                story_act(&twins[t]);
                events[t] += relayed_during(twins[t].world, 0.25);
            }
            assert_same_knowledge(&twins[0], &twins[1]);
        }
        wary_world_destroy(twins[0].world);
        wary_world_destroy(twins[1].world);
    }
    assert_true(events[1] > 0 && events[1] < events[0] * 9 / 10);
}

enum { WATCHERS = 40, THIEVES = 60 };

// A round takes 1,200 steps, so priorities run far past the number of bands that they are counted in.
static void a_tiny_budget_still_serves_every_pair_in_turn(void **state) {
    (void)state;
    wary_world *world = new_world();
    wary_id profile = define_profile(world, "guard", "senses: {eyes: {type: sight}}, max_records: 64");
    for (uint32_t i = 0; i < WATCHERS + THIEVES; i++) {
        if (i < WATCHERS) {
            add_observer(world, profile, 0, 0.01 * i);
        } else {
            add_thief(world, 20, 0.01 * i);
        }
    }
    OK(world, wary_world_set_ray_budget(world, 2));
    for (uint32_t step = 0; step < WATCHERS * THIEVES / 2; step++) {
        OK(world, wary_step(world, 0.01));
        assert_int_equal(count_events(world, WARY_EVENT_SENSED), 2);
        assert_int_equal(count_events(world, WARY_EVENT_LOST), 0);
    }
    assert_int_equal(counters_of(world).deferred, WATCHERS * THIEVES - 2);
    wary_world_destroy(world);
}

static void relate_to_guards(wary_world *world, wary_id actor, int32_t relation) {
    wary_relation_def def;
    wary_relation_def_init(&def, sizeof def);
    def.from_team = "guards";
    def.to_actor = actor;
    def.to_team = actor ? NULL : "guards";
    def.relation = relation;
    OK(world, wary_relation_set(world, &def));
}

static uint32_t layer_after_a_step(wary_world *world, wary_id actor) {
    run(world, 0.1);
    return world->stepper.points.items[wy_id_slot(actor)].layer;
}

// A team's own layer of the grid is what spares its members from looking through one another.
static void overrides_cost_only_those_whom_they_name(void **state) {
    (void)state;
    wary_world *world = new_world();
    wary_id profile = define_profile(world, "guard", SLOW_GUARD), guards[100];
    for (uint32_t i = 0; i < COUNT(guards); i++) {
        guards[i] = add_observer(world, profile, i, 0);
    }
    relate_to_guards(world, 0, WARY_FRIENDLY);
    relate_to_guards(world, guards[50], WARY_HOSTILE);
    assert_int_equal(layer_after_a_step(world, guards[49]), FIRST_TEAM_LAYER);
    assert_int_equal(layer_after_a_step(world, guards[50]), COMMON_LAYER);
    assert_true(knows(world, guards[49], guards[50]));
    relate_to_guards(world, guards[50], 0);
    assert_int_equal(layer_after_a_step(world, guards[50]), FIRST_TEAM_LAYER);
    assert_int_equal(record_of(world, guards[49], guards[50]).contacts, 0);
    wary_world_destroy(world);
}

int test_crowds(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_nearest_friends_are_told),
        cmocka_unit_test(a_sending_is_held_once),
        cmocka_unit_test(news_is_a_new_target_a_higher_stage_or_another_position),
        cmocka_unit_test(news_only_drops_events_and_no_knowledge),
        cmocka_unit_test(a_tiny_budget_still_serves_every_pair_in_turn),
        cmocka_unit_test(overrides_cost_only_those_whom_they_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
