// Attack slots, and a team's view.
#include "groups.h"
#include "story_parts.h"

static wary_choice choice_of(wary_world *world, wary_id observer) {
    wary_choice choice;
    OK(world, wary_choices_read(world, &observer, 1, name_of(world, "enemy"), &choice, sizeof choice));
    return choice;
}

// Two armies mill about and lose members. Each observer's `engage` events must add up to its flag.
static void no_target_has_more_attackers_than_slots_nor_fewer_while_some_wait(void **state) {
    (void)state;
    enum { BOTS = 24, SLOTS = 3 };
    uint32_t waits = 0;
    for (uint64_t seed = 0; seed < seed_count(4); seed++) {
        Dice dice = {.state = seed};
        wary_world *world = new_world();
        wary_actor_def def = actor_at(NULL, 0, 0);
        def.profile = define_profile(world, "bot",
                                     "senses: {eyes: {type: sight, fov: 200, memory: 3}},"
                                     "selectors: {enemy: {max_engaged: 3, tests: [{test: distance, factor: -1}]}}");
        wary_id bots[BOTS] = {0};
        bool announced[BOTS] = {0};
        for (int step = 0; step < 150; step++) {
            for (uint32_t i = 0; i < BOTS; i++) {
                if (!bots[i] || one_in(&dice, 100)) {
                    OK(world, bots[i] ? wary_actor_destroy(world, bots[i]) : WARY_OK);
                    def.team = i % 6 ? "red" : "blue";
                    def.user_data = i;
                    bots[i] = add_actor(world, &def);
                }
                if (step == 0 || one_in(&dice, 10)) {
                    double x = roll(&dice, -12, 12);
                    move_to(world, bots[i], x, roll(&dice, -12, 12));
                }
            }
            run(world, 0.1);
            for (uint32_t i = 0; wary_event_at(world, i); i++) {
                const wary_event *event = wary_event_at(world, i);
                if (event->type == WARY_EVENT_ENGAGE) {
                    assert_true(announced[event->observer_data] != (event->engage != 0));
                    announced[event->observer_data] = event->engage;
                }
            }
            for (uint32_t target = 0; target < BOTS; target++) {
                uint32_t engaged = 0, waiting = 0;
                for (uint32_t i = 0; i < BOTS; i++) {
                    wary_choice choice = choice_of(world, bots[i]);
                    assert_true(announced[i] == (choice.engage != 0) && !(choice.engage && choice.waiting));
                    engaged += choice.target == bots[target] && choice.engage;
                    waiting += choice.target == bots[target] && choice.waiting;
                }
                assert_true(waiting > 0 ? engaged == SLOTS : engaged <= SLOTS);
                waits += waiting;
            }
        }
        wary_world_destroy(world);
    }
    assert_true(waits > 1000);
}

static void one_who_waits_is_told_for_whom(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {eyes: {type: sight}}, selectors: {enemy: {max_engaged: 1}}");
    wary_id second = add_observer(duel.world, wary_profile_find(duel.world, "guard"), -1, 0);
    run(duel.world, 0.1);
    char text[1024];
    OK(duel.world, wary_explain(duel.world, second, duel.thief, text, sizeof text, NULL));
    ASSERT_HAS(text, "the best candidate; it waits for a slot under max_engaged, behind guard\n");
    wary_world_destroy(duel.world);
}

// The strongest that any of an observer's sight senses finds a stranger, by the explanation of the real thing.
static double sight_of(wary_world *world, wary_id observer, wary_id stranger, bool *is_filtered) {
    wary_sense_report reports[WARY_MAX_SENSES];
    uint32_t count;
    OK(world, wary_explain_senses(world, observer, stranger, reports, sizeof *reports, COUNT(reports), &count));
    double best = 0;
    for (const wary_sense_report *report = reports; report < reports + count; report++) {
        if (report->type == WARY_SENSE_SIGHT) {
            *is_filtered |= report->reason == WARY_REASON_RELATION;
            best = report->reason == WARY_REASON_WAITING
                       ? fmax(best, report->cone_strength * report->visible * report->lit)
                       : best;
        }
    }
    return best;
}

static bool is_a_guard(wary_world *world, wary_id actor) {
    wary_actor_def def;
    OK(world, wary_actor_get(world, actor, &def, sizeof def));
    return def.team && strcmp(def.team, "guards") == 0;
}

static void a_place_is_seen_just_as_someone_standing_there_would_be(void **state) {
    (void)state;
    enum { PLACES = 300 };
    uint32_t seen = 0, unseen = 0;
    for (uint64_t seed = 0; seed < seed_count(12); seed++) {
        Story story = story_begin(new_world(), seed, 0);
        wary_world *world = story.world;
        for (int i = 0; i < 20; i++) {
            story_act(&story);
        }
        wary_offset point = {.up = roll(&story.dice, 0, 3)};
        double places[PLACES][3], by_team[PLACES], by_one[PLACES], best[PLACES] = {0};
        for (uint32_t i = 0; i < PLACES; i++) {
            roll_vector(&story, 3 * STORY_REACH, places[i]);
        }
        wary_actor_def def = actor_at(NULL, 0, 0);
        def.points = &point;
        def.point_count = 1;
        wary_id stranger = add_actor(world, &def);
        for (const wary_id *observer = story.cast; observer < story.cast + STORY_OBSERVERS; observer++) {
            OK(world, wary_observer_sees(world, *observer, places[0], point.up, by_one, PLACES));
            for (uint32_t i = 0; i < PLACES; i++) {
                OK(world, wary_actor_move(world, stranger, places[i], NULL, NULL));
                bool is_filtered = false;
                double strength = sight_of(world, *observer, stranger, &is_filtered);
                ASSERT_NEAR(by_one[i], is_filtered ? by_one[i] : strength);
                seen += strength > 0;
                unseen += strength == 0 && !is_filtered;
                best[i] = is_a_guard(world, *observer) ? fmax(best[i], by_one[i]) : best[i];
            }
        }
        OK(world, wary_team_sees(world, name_of(world, "guards"), places[0], point.up, by_team, PLACES));
        assert_memory_equal(by_team, best, sizeof best);
        wary_world_destroy(world);
    }
    assert_true(seen > 500 && unseen > 500);
}

static uint32_t team_records(wary_world *world, wary_record records[4]) {
    uint32_t count;
    OK(world, wary_team_records(world, name_of(world, "guards"), records, sizeof *records, 4, &count));
    return count;
}

static void a_team_knows_the_best_that_any_member_does(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {eyes: {type: sight, notices_absence: true}, ears: {type: hearing, range: 5}},"
                         "awareness: {gain: 0.3}");
    wary_world *world = duel.world;
    wary_id scout = add_observer(world, wary_profile_find(world, "guard"), 100, 0);
    run(world, 2);
    move_to(world, duel.thief, 110, 0);
    wary_noise_def bottle = noise_from(0);
    memcpy(bottle.position, XYZ(-2, 0, 0), sizeof bottle.position);
    OK(world, wary_report_noise(world, &bottle));
    run(world, 1);
    wary_record records[4];
    assert_int_equal(team_records(world, records), 2);
    assert_true(records[0].target == duel.thief && records[0].observer == scout && records[0].visible);
    assert_true(records[0].stage == WARY_ALERTED && !records[0].missing);
    ASSERT_NEAR(records[0].awareness, 0.6);
    ASSERT_AT(records[0].position, 110, 0, 0);
    assert_true(records[1].target == wary_unknown_id(1) && records[1].observer == duel.guard);

    // A scout who is knocked out tells nobody anything.
    OK(world, wary_actor_set(world, scout, WARY_PROPERTY_PERCEIVING, 0));
    assert_int_equal(team_records(world, records), 2);
    assert_true(records[0].observer == duel.guard && records[0].missing && !records[0].visible);
    ASSERT_AT(records[0].position, 10, 0, 0);
    OK(world, wary_actor_destroy(world, duel.thief));
    assert_int_equal(team_records(world, records), 1);
    wary_world_destroy(world);
}

int test_squads(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_target_has_more_attackers_than_slots_nor_fewer_while_some_wait),
        cmocka_unit_test(one_who_waits_is_told_for_whom),
        cmocka_unit_test(a_place_is_seen_just_as_someone_standing_there_would_be),
        cmocka_unit_test(a_team_knows_the_best_that_any_member_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
