// Searches: how the belief spreads and is ruled out, who takes part, and how they end.
#include "support.h"

#include <math.h>
#include <stdlib.h>

#define SEEKER                                                                                                         \
    "senses: {eyes: {type: sight, range: 15, min_light: 0.2}, ears: {type: hearing, awareness_gain: 0.2}}, "           \
    "awareness: {}"

enum { MOST_BELIEFS = 20000 };

static wary_search search_of(const wary_world *world, wary_id observer) {
    wary_search search;
    OK(world, wary_searches_read(world, &observer, 1, &search, sizeof search));
    return search;
}

// The belief's piece of floor that is nearest to a place, within 1.5 m; else one with a weight of -1.
static wary_belief belief_at(const wary_world *world, wary_id observer, const double place[3]) {
    static wary_belief beliefs[MOST_BELIEFS];
    uint32_t count;
    OK(world, wary_search_belief(world, observer, beliefs, sizeof *beliefs, MOST_BELIEFS, &count));
    assert_true(count <= MOST_BELIEFS);
    wary_belief nearest = {.weight = -1, .seen_at = WARY_UNSET};
    double least = 1.5;
    for (const wary_belief *belief = beliefs; belief < beliefs + count; belief++) {
        double distance = hypot(hypot(belief->position[0] - place[0], belief->position[2] - place[2]),
                                belief->position[1] - place[1]);
        nearest = distance < least ? *belief : nearest;
        least = fmin(least, distance);
    }
    return nearest;
}

static bool suspects(const Duel *duel, double x, double z) {
    return belief_at(duel->world, duel->guard, XYZ(x, 0, z)).weight > 0;
}

static void tell_of(const Duel *duel, wary_id guard, double x, double z) {
    OK(duel->world, wary_awareness_set(duel->world, guard, duel->thief, 1, XYZ(x, 0, z)));
}

static void face(wary_world *world, wary_id actor, double x, double z) {
    OK(world, wary_actor_move(world, actor, NULL, XYZ(x, 0, z), NULL));
}

// The thief is far away, and the guard has his back to +x.
static Duel new_hunt(const char *fields) {
    Duel duel = new_duel(fields);
    move_to(duel.world, duel.thief, 900, 900);
    face(duel.world, duel.guard, -1, 0);
    return duel;
}

// Runs until the observer's search ends, and returns why; WARY_REASON_NONE if it goes on.
static int32_t run_to_end(wary_world *world, wary_id observer, double seconds) {
    for (int step = 0; step < 10 * seconds; step++) {
        run(world, 0.1);
        const wary_event *event;
        for (uint32_t i = 0; (event = wary_event_at(world, i)) != NULL; i++) {
            if (event->type == WARY_EVENT_SEARCH_ENDED && event->observer == observer) {
                return event->reason;
            }
        }
    }
    return WARY_REASON_NONE;
}

static void the_belief_spreads_at_the_targets_speed_through_a_door_and_not_through_walls(void **state) {
    (void)state;
    Duel duel = new_hunt(SEEKER ", search: {speed: 2}");
    add_wall_with_gap(duel.world);
    wary_occluder_def door = in_the_gap(0, 3);
    door.door = 1;
    add_shape(duel.world, door);
    tell_of(&duel, duel.guard, 7, 14);
    run(duel.world, 3);
    assert_true(suspects(&duel, 12.5, 14) && !suspects(&duel, 18.5, 14));
    assert_false(suspects(&duel, 3.5, 14));
    run(duel.world, 4.5);
    assert_true(suspects(&duel, 3.5, 2.5) && !suspects(&duel, 3.5, 14));
    run(duel.world, 6);
    assert_true(suspects(&duel, 3.5, 14));
    wary_world_destroy(duel.world);
}

static void it_goes_down_a_one_way_link_and_not_up(void **state) {
    (void)state;
    for (int from_above = 0; from_above < 2; from_above++) {
        Duel duel = new_hunt("senses: {ears: {type: hearing}}, search: {}");
        add_box(duel.world, XYZ(10, 0, -4), XYZ(18, 3, 4));
        wary_link_def drop = link_def(XYZ(11, 3, 0), XYZ(9, 0, 0));
        drop.one_way = 1;
        add_link(duel.world, drop);
        OK(duel.world,
           wary_awareness_set(duel.world, duel.guard, duel.thief, 1, from_above ? XYZ(15, 3, 0) : XYZ(7, 0, 0)));
        run(duel.world, 5);
        assert_true(suspects(&duel, 7, 2));
        assert_int_equal(belief_at(duel.world, duel.guard, XYZ(15, 3, 2)).weight > 0, from_above);
        wary_world_destroy(duel.world);
    }
}

static void what_is_seen_is_ruled_out_but_darkness_and_cover_stay_suspect(void **state) {
    (void)state;
    Duel duel = new_hunt(SEEKER ", search: {}");
    add_box(duel.world, XYZ(7, 0, 3), XYZ(8, 1.5, 6));
    wary_zone_def dark;
    wary_zone_def_init(&dark, sizeof dark);
    dark.level = 0.1;
    memcpy(dark.position, XYZ(9, 0, -5), sizeof dark.position);
    dark.half_extents[0] = dark.half_extents[1] = dark.half_extents[2] = 2;
    OK(duel.world, wary_zone_create(duel.world, &dark, &(wary_id){0}));
    tell_of(&duel, duel.guard, 9, 0);
    run(duel.world, 4);
    assert_true(suspects(&duel, 9, 0));
    face(duel.world, duel.guard, 1, 0);
    run(duel.world, 1.5);
    assert_true(belief_at(duel.world, duel.guard, XYZ(9, 0, 0)).seen_at > 4);
    const double *hidden[] = {XYZ(9, 0, -5), XYZ(8.6, 0, 5)};
    for (int i = 0; i < 2; i++) {
        wary_belief belief = belief_at(duel.world, duel.guard, hidden[i]);
        assert_true(belief.weight > 0.5 && belief.seen_at == WARY_UNSET);
    }
    wary_world_destroy(duel.world);
}

static void hidden_paths_that_differ_give_the_same_search(void **state) {
    (void)state;
    uint64_t digests[2] = {0};
    for (int side = 0; side < 2; side++) {
        Duel duel = new_hunt(SEEKER ", search: {}");
        add_wall_with_gap(duel.world);
        tell_of(&duel, duel.guard, 8, 8);
        for (int step = 0; step < 80; step++) {
            move_to(duel.world, duel.thief, 8 + 0.1 * step, 8 + (side ? 0.2 : -0.2) * step);
            run(duel.world, 0.1);
            wary_search search = search_of(duel.world, duel.guard);
            digests[side] = digest_bytes(digests[side], &search, sizeof search);
        }
        assert_true(search_of(duel.world, duel.guard).suspect_area > 300);
        wary_world_destroy(duel.world);
    }
    assert_int_equal(digests[0], digests[1]);
}

static void the_way_that_he_was_seen_to_run_weighs_most(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {eyes: {type: sight}}, search: {}");
    OK(duel.world, wary_actor_move(duel.world, duel.thief, NULL, NULL, XYZ(0, 0, 3)));
    run(duel.world, 0.5);
    face(duel.world, duel.guard, -1, 0);
    run(duel.world, 4);
    assert_true(belief_at(duel.world, duel.guard, XYZ(10, 0, 8)).weight >
                3 * belief_at(duel.world, duel.guard, XYZ(10, 0, -8)).weight);
    assert_true(suspects(&duel, 10, -8));
    wary_world_destroy(duel.world);
}

static void the_nearest_allies_share_one_belief_and_split_up(void **state) {
    (void)state;
    Duel duel = new_hunt("senses: {ears: {type: hearing}}, search: {max_searchers: 3}");
    wary_id profile = wary_profile_find(duel.world, "guard"), allies[3];
    wary_actor_def rival = actor_at("rival", 30, 3);
    rival.team = "rivals";
    rival.profile = profile;
    wary_id stranger = add_actor(duel.world, &rival);
    tell_of(&duel, duel.guard, 30, 0);
    run(duel.world, 1);
    for (int i = 0; i < 3; i++) {
        allies[i] = add_observer(duel.world, profile, 29.5, i - 1);
        tell_of(&duel, allies[i], 30, 0);
    }
    tell_of(&duel, stranger, 30, 0);
    assert_int_equal(run_to_end(duel.world, duel.guard, 1.5), WARY_REASON_RELIEVED);
    run(duel.world, 3);
    assert_int_equal(search_of(duel.world, stranger).searchers, 1);
    for (int i = 0; i < 3; i++) {
        wary_search own = search_of(duel.world, allies[i]), next = search_of(duel.world, allies[(i + 1) % 3]);
        assert_true(own.searchers == 3 && own.leader == next.leader && own.suspect_area == next.suspect_area);
        assert_true(hypot(own.position[0] - next.position[0], own.position[2] - next.position[2]) > 4);
    }
    wary_world_destroy(duel.world);
}

static void a_noise_draws_one_searcher_and_the_next_noise_moves_him(void **state) {
    (void)state;
    Duel duel =
        new_hunt("senses: {ears: {type: hearing, awareness_gain: 0.2}}, awareness: {}, search: {investigate: 2}");
    wary_id ally = add_observer(duel.world, wary_profile_find(duel.world, "guard"), 0, 1);
    wary_noise_def stone = noise_from(0);
    memcpy(stone.position, XYZ(8, 0, 0), sizeof stone.position);
    OK(duel.world, wary_report_noise(duel.world, &stone));
    run(duel.world, 3);
    assert_int_equal(search_of(duel.world, duel.guard).active + search_of(duel.world, ally).active, 1);
    wary_id seeker = search_of(duel.world, ally).active ? ally : duel.guard;
    ASSERT_AT(value_of(duel.world, seeker, "search.position").vector, 8, 0, 0);
    stone.position[2] = -6;
    OK(duel.world, wary_report_noise(duel.world, &stone));
    run(duel.world, 1);
    ASSERT_AT(search_of(duel.world, seeker).position, 8, 0, -6);
    // His time to look round starts when he gets there.
    assert_int_equal(run_to_end(duel.world, seeker, 4), WARY_REASON_NONE);
    move_to(duel.world, seeker, 8, -6);
    assert_int_equal(run_to_end(duel.world, seeker, 3.2), WARY_REASON_TIMEOUT);
    wary_world_destroy(duel.world);
}

static void walk_to_goals(const Duel *duel, double seconds) {
    for (int turn = 0; turn < 2 * seconds && search_of(duel->world, duel->guard).active; turn++) {
        OK(duel->world,
           wary_actor_move(duel->world, duel->guard, search_of(duel->world, duel->guard).position, NULL, NULL));
        run(duel->world, 0.4);
    }
}

static void a_search_says_how_it_ends_and_does_not_begin_again_without_news(void **state) {
    (void)state;
    const int32_t reasons[] = {WARY_REASON_FOUND,   WARY_REASON_TIMEOUT,     WARY_REASON_STOPPED,
                               WARY_REASON_FORGET,  WARY_REASON_REMOVED,     WARY_REASON_DISABLED,
                               WARY_REASON_PROFILE, WARY_REASON_UNREACHABLE, WARY_REASON_DIVERTED};
    for (const int32_t *reason = reasons; reason < reasons + COUNT(reasons); reason++) {
        Duel duel = new_hunt(SEEKER ", search: {duration: 6}");
        wary_world *world = duel.world;
        if (*reason == WARY_REASON_UNREACHABLE) {
            add_box(world, XYZ(8, 0, -2), XYZ(12, 3, 2));
        }
        OK(world, wary_awareness_set(world, duel.guard, duel.thief, 1,
                                     XYZ(10, *reason == WARY_REASON_UNREACHABLE ? 3 : 0, 0)));
        run(world, 1);
        assert_true(value_of(world, duel.guard, "search.active").number == 1 &&
                    value_of(world, duel.guard, "search.target").id == duel.thief);
        switch (*reason) {
        case WARY_REASON_FOUND:
            move_to(world, duel.thief, -5, 0);
            break;
        case WARY_REASON_DIVERTED:
            add_thief(world, -2, 0);
            break;
        case WARY_REASON_STOPPED:
            OK(world, wary_search_stop(world, duel.guard));
            break;
        case WARY_REASON_FORGET:
            OK(world, wary_forget(world, duel.guard, duel.thief));
            break;
        case WARY_REASON_REMOVED:
            OK(world, wary_actor_destroy(world, duel.thief));
            break;
        case WARY_REASON_DISABLED:
            OK(world, wary_actor_set(world, duel.guard, WARY_PROPERTY_PERCEIVING, 0));
            break;
        case WARY_REASON_PROFILE:
            define_profile(world, "guard", SEEKER);
            break;
        default:
            break;
        }
        assert_int_equal(run_to_end(world, duel.guard, 7), *reason);
        run(world, 2);
        assert_false(search_of(world, duel.guard).active);
        assert_int_equal(value_of(world, duel.guard, "search.position").type, WARY_VALUE_NULL);
        wary_world_destroy(world);
    }
}

static void a_closed_room_that_has_been_seen_empty_is_cleared(void **state) {
    (void)state;
    Duel duel = new_hunt("senses: {eyes: {type: sight, fov: 360}}, search: {}");
    add_quad(duel.world, (const double[4][3]){{-4, 2, -4}, {-4, 2, 4}, {4, 2, 4}, {4, 2, -4}});
    OK(duel.world, wary_actor_move(duel.world, duel.guard, XYZ(-3, 2, 0), NULL, NULL));
    OK(duel.world, wary_awareness_set(duel.world, duel.guard, duel.thief, 1, XYZ(3, 2, 0)));
    // He goes to look, though he can see that nobody is there.
    assert_int_equal(run_to_end(duel.world, duel.guard, 4), WARY_REASON_NONE);
    OK(duel.world, wary_actor_move(duel.world, duel.guard, search_of(duel.world, duel.guard).position, NULL, NULL));
    assert_int_equal(run_to_end(duel.world, duel.guard, 1), WARY_REASON_CLEARED);
    wary_world_destroy(duel.world);
}

static void a_target_who_outran_the_belief_is_sought_beyond_it(void **state) {
    (void)state;
    Duel duel = new_hunt("senses: {eyes: {type: sight, fov: 360, range: 20}}, search: {speed: 1}");
    tell_of(&duel, duel.guard, 1, 0);
    assert_int_equal(run_to_end(duel.world, duel.guard, 8), WARY_REASON_NONE);
    wary_search search = search_of(duel.world, duel.guard);
    assert_true(hypot(search.position[0], search.position[2]) > 18);
    wary_world_destroy(duel.world);
}

// He stood and watched the thief vanish, and then walks to each goal, facing it. Returns how far that takes him along
// x.
static double span_of_hunt(double width, double lost_at, double speed) {
    Duel duel = new_hunt(SEEKER ", search: {speed: 3, duration: 30}");
    add_box(duel.world, XYZ(-60, 0, -1), XYZ(60, 3, 0));
    add_box(duel.world, XYZ(-60, 0, width), XYZ(60, 3, width + 1));
    double x = 0, z = width / 2, lowest = INFINITY, highest = -INFINITY;
    move_to(duel.world, duel.guard, x, z);
    face(duel.world, duel.guard, 1, 0);
    tell_of(&duel, duel.guard, lost_at, z);
    for (int step = 0; step < 250; step++) {
        run(duel.world, 0.1);
        wary_search search = search_of(duel.world, duel.guard);
        double way[2] = {search.position[0] - x, search.position[2] - z}, distance = hypot(way[0], way[1]);
        if (search.active && distance > 0.1) {
            x += way[0] * fmin(1, speed * 0.1 / distance);
            z += way[1] * fmin(1, speed * 0.1 / distance);
            move_to(duel.world, duel.guard, x, z);
            face(duel.world, duel.guard, way[0], way[1]);
        }
        lowest = step > 100 ? fmin(lowest, x) : lowest;
        highest = step > 100 ? fmax(highest, x) : highest;
    }
    bool has_ended = !search_of(duel.world, duel.guard).active;
    wary_world_destroy(duel.world);
    return has_ended ? INFINITY : highest - lowest;
}

static void a_searcher_does_not_shuffle_between_spots_that_he_has_seen(void **state) {
    (void)state;
    static const double WIDTHS[] = {1, 3, 24}, SPEEDS[] = {1.5, 3, 6};
    for (int i = 0; i < 27; i++) {
        double width = WIDTHS[i % 3], speed = SPEEDS[i / 3 % 3], lost_at = i < 9 ? 4.7 : i < 18 ? 6.3 : 8.8;
        double span = span_of_hunt(width, lost_at, speed);
        if (span < 6) {
            fail_msg("at %g m/s, in a room %g m wide, from news at %g m, he kept within %g m", speed, width, lost_at,
                     span);
        }
    }
}

static void a_goal_that_is_never_reached_is_given_up(void **state) {
    (void)state;
    Duel duel = new_hunt("senses: {ears: {type: hearing}}, search: {duration: 60}");
    tell_of(&duel, duel.guard, 1, 0);
    run(duel.world, 3);
    wary_search first = search_of(duel.world, duel.guard);
    run(duel.world, 4);
    assert_memory_equal(first.position, search_of(duel.world, duel.guard).position, sizeof first.position);
    run(duel.world, 15);
    assert_memory_not_equal(first.position, search_of(duel.world, duel.guard).position, sizeof first.position);
    wary_world_destroy(duel.world);
}

static void the_belief_follows_a_change_to_the_level(void **state) {
    (void)state;
    Duel duel = new_hunt("senses: {ears: {type: hearing}}, search: {}");
    add_wall_with_gap(duel.world);
    wary_id rubble = add_shape(duel.world, in_the_gap(0, 3));
    move_to(duel.world, duel.guard, 8, 4);
    tell_of(&duel, duel.guard, 8, 3);
    run(duel.world, 5);
    assert_true(suspects(&duel, 8, 10) && !suspects(&duel, 2, 2.5));
    OK(duel.world, wary_occluder_destroy(duel.world, rubble));
    run(duel.world, 2.5);
    assert_true(suspects(&duel, 8, 10) && suspects(&duel, 2, 2.5) && !suspects(&duel, -12, 2.5));
    wary_world_destroy(duel.world);
}

typedef enum Upset { NO_UPSET, SAVED, RESTORED, EVICTED, SHIFTED, UPSETS } Upset;

static void a_search_goes_on_alike_after_a_save_a_checkpoint_an_eviction_or_a_shift(void **state) {
    (void)state;
    wary_search ends[UPSETS];
    const double offset[3] = {1000.25, 64, -333.5};
    for (int upset = NO_UPSET; upset < UPSETS; upset++) {
        Duel duel = new_hunt(SEEKER ", search: {}");
        wary_world *world = duel.world;
        add_wall_with_gap(world);
        tell_of(&duel, duel.guard, 8, 8);
        run(world, 2);
        walk_to_goals(&duel, 3);
        Save save = save_of(world);
        wary_checkpoint *checkpoint;
        OK(world, wary_checkpoint_create(world, &checkpoint));
        OK(world, wary_checkpoint_take(world, checkpoint));
        if (upset == SAVED || upset == RESTORED) {
            OK(world, wary_search_stop(world, duel.guard));
            run(world, 1);
            OK(world,
               upset == SAVED ? wary_load(world, save.bytes, save.length) : wary_checkpoint_restore(world, checkpoint));
        }
        OK(world, upset == EVICTED   ? wary_ground_set_memory(world, 0)
                  : upset == SHIFTED ? wary_world_shift(world, offset)
                                     : WARY_OK);
        walk_to_goals(&duel, 4);
        ends[upset] = search_of(world, duel.guard);
        for (int axis = 0; axis < 3; axis++) {
            ASSERT_NEAR(ends[upset].position[axis] - (upset == SHIFTED) * offset[axis], ends[0].position[axis]);
        }
        assert_true(ends[upset].seen_area == ends[0].seen_area && ends[upset].suspect_area == ends[0].suspect_area &&
                    ends[0].seen_area > 100);
        free(save.bytes);
        wary_checkpoint_destroy(checkpoint);
        wary_world_destroy(world);
    }
}

static void the_budget_delays_turns_and_starves_nobody(void **state) {
    (void)state;
    enum { GUARDS = 20, BUDGET = 6000 };
    Duel duel = new_hunt(SEEKER ", search: {}");
    wary_ground_def rules = rules_of(duel.world);
    rules.budget = BUDGET;
    OK(duel.world, wary_ground_set(duel.world, &rules));
    wary_id guards[GUARDS];
    for (int i = 0; i < GUARDS; i++) {
        guards[i] = add_observer(duel.world, wary_profile_find(duel.world, "guard"), 100.0 * i, 100);
        tell_of(&duel, guards[i], 100.0 * i - 5, 100);
    }
    uint64_t work = 0, most_in_a_step = 0, most_waiting = 0;
    for (int step = 0; step < 200; step++) {
        run(duel.world, 0.1);
        wary_counters counters = counters_of(duel.world);
        work += counters.work;
        most_in_a_step = counters.work > most_in_a_step ? counters.work : most_in_a_step;
        most_waiting = counters.turns_waiting > most_waiting ? counters.turns_waiting : most_waiting;
    }
    assert_true(work > 19 * BUDGET && work <= 20 * BUDGET + most_in_a_step && most_waiting > 5 &&
                most_waiting <= GUARDS);
    for (int i = 0; i < GUARDS; i++) {
        assert_true(search_of(duel.world, guards[i]).suspect_area > 500);
    }
    wary_world_destroy(duel.world);
}

static void a_search_is_explained_and_drawn(void **state) {
    (void)state;
    Duel duel = new_hunt(SEEKER ", search: {}");
    char text[600];
    OK(duel.world, wary_explain_plans(duel.world, duel.guard, text, sizeof text, NULL));
    assert_string_equal(text, "search: not searching; nothing has made it suspicious\n");
    tell_of(&duel, duel.guard, 10, 0);
    run(duel.world, 3);
    OK(duel.world, wary_explain_plans(duel.world, duel.guard, text, sizeof text, NULL));
    ASSERT_HAS(text, "last placed at (10, 0, 0) 3 s ago");
    ASSERT_HAS(text, "gives up in 27 s");
    wary_draw_def def;
    wary_draw_def_init(&def, sizeof def);
    def.kinds = WARY_DRAW_SEARCH;
    static wary_drawing drawings[1000];
    uint32_t count;
    OK(duel.world, wary_draw(duel.world, &def, drawings, sizeof *drawings, COUNT(drawings), &count));
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        area += drawings[i].form == WARY_FORM_POINT ? 4 * drawings[i].radius * drawings[i].radius : 0;
    }
    wary_search search = search_of(duel.world, duel.guard);
    assert_true(area >= search.suspect_area && area <= search.suspect_area + search.seen_area && area > 200);
    wary_world_destroy(duel.world);
}

static void a_game_that_has_its_own_search_keys_keeps_them(void **state) {
    (void)state;
    Duel duel = new_duel("extends: stealth_guard");
    wary_value own = {.type = WARY_VALUE_NUMBER, .number = 7};
    OK(duel.world,
       wary_blackboard_set(duel.world, duel.guard, name_of(duel.world, "search.position"), &own, sizeof own));
    assert_true(value_of(duel.world, duel.guard, "search.position").number == 7);
    define_profile(duel.world, "guard", "extends: stealth_guard, selectors: {search: {}}");
    run(duel.world, 1);
    assert_int_equal(value_of(duel.world, duel.guard, "search.target").id, duel.thief);
    wary_world_destroy(duel.world);
}

int test_searching(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_belief_spreads_at_the_targets_speed_through_a_door_and_not_through_walls),
        cmocka_unit_test(it_goes_down_a_one_way_link_and_not_up),
        cmocka_unit_test(what_is_seen_is_ruled_out_but_darkness_and_cover_stay_suspect),
        cmocka_unit_test(hidden_paths_that_differ_give_the_same_search),
        cmocka_unit_test(the_way_that_he_was_seen_to_run_weighs_most),
        cmocka_unit_test(the_nearest_allies_share_one_belief_and_split_up),
        cmocka_unit_test(a_noise_draws_one_searcher_and_the_next_noise_moves_him),
        cmocka_unit_test(a_search_says_how_it_ends_and_does_not_begin_again_without_news),
        cmocka_unit_test(a_closed_room_that_has_been_seen_empty_is_cleared),
        cmocka_unit_test(a_target_who_outran_the_belief_is_sought_beyond_it),
        cmocka_unit_test(a_searcher_does_not_shuffle_between_spots_that_he_has_seen),
        cmocka_unit_test(a_goal_that_is_never_reached_is_given_up),
        cmocka_unit_test(the_belief_follows_a_change_to_the_level),
        cmocka_unit_test(a_search_goes_on_alike_after_a_save_a_checkpoint_an_eviction_or_a_shift),
        cmocka_unit_test(the_budget_delays_turns_and_starves_nobody),
        cmocka_unit_test(a_search_is_explained_and_drawn),
        cmocka_unit_test(a_game_that_has_its_own_search_keys_keeps_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
