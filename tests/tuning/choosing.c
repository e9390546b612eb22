// Who is a candidate, who chooses, when a selector runs, and when it lets go.
#include "support.h"

#define BY_VALUE "tests: [{test: attribute, name: v, normalize: [0, 10]}]"

static wary_id add_other(const Arena *arena, const char *team, const char *tag, int32_t item) {
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    def.position[0] = 5;
    def.team = team;
    def.tags = &tag;
    def.tag_count = 1;
    def.item = item;
    wary_id actor;
    OK(wary_actor_create(arena->world, &def, &actor));
    return actor;
}

static void add_wall(const Arena *arena) {
    wary_occluder_def wall;
    wary_occluder_def_init(&wall, sizeof wall);
    wall.shape = WARY_SHAPE_SPHERE;
    wall.position[0] = -5;
    wall.radius = 3;
    OK(wary_occluder_create(arena->world, &wall, &(wary_id){0}));
}

// Each letter is what becomes of one actor: a seen tank, a heard soldier behind a wall, one seen and heard, a friend,
// a neutral and a pickup. It is "+" for a candidate, or else the rejection's first letter.
static const struct {
    const char *selector, *fates;
} FILTERS[] = {
    {"", "+++r+i"},
    {"relations: [friendly]", "rrr+rr"},
    {"relations: [hostile, friendly], min_stage: suspicious", "+++mrr"},
    {"tags: unit", "+++rti"},
    {"tags: unit.tank", "+ttrti"},
    {"tags: {all: [unit, {none: [unit.tank]}]}", "t++rti"},
    {"tags: {any: [cat, unit.tank]}", "+ttr+i"},
    {"items: pickup", "+++r++"},
    {"items: pickup, tags: false", "tttrt+"},
    {"items: cover", "+++r+i"},
    {"sensed_by: [ears]", "s++rsi"},
    {"sensed_by: [ears, eyes]", "+++r+i"},
    {"sensed_by: {all: [ears, eyes]}", "ss+rsi"},
    {"line_of_sight: true", "+l+r+i"},
};

TEST(each_filter_names_itself) {
    for (uint32_t row = 0; row < COUNT(FILTERS); row++) {
        Arena arena = arena_with(FILTERS[row].selector);
        static const char *const KINDS[][2] = {
            {"blue", "unit.tank"}, {"blue", "unit.soldier"}, {"blue", "unit.soldier"}, {"red", "unit.soldier"},
            {NULL, "cat"},         {NULL, "pickup.ammo"}};
        wary_id actors[COUNT(KINDS)];
        for (uint32_t i = 0; i < COUNT(KINDS); i++) {
            actors[i] = add_other(&arena, KINDS[i][0], KINDS[i][1], i == 5);
        }
        add_wall(&arena);
        move(&arena, actors[1], -10, 0);
        make_noise(&arena, actors[1]);
        make_noise(&arena, actors[2]);
        play(&arena, 1);
        char fates[COUNT(KINDS) + 1] = "";
        for (uint32_t i = 0; i < COUNT(KINDS); i++) {
            int32_t rejection = candidate(&arena, actors[i]).rejection;
            fates[i] = *(rejection ? wary_rejection_name(rejection) : "+");
        }
        assert_string_equal(fates, FILTERS[row].fates);
        wary_world_destroy(arena.world);
    }
}

TEST(a_manual_choice_holds_while_it_is_a_candidate) {
    Arena arena = arena_with("method: manual, tests: [{test: attribute, name: v, mode: both, min: 1}]");
    wary_id best = add_enemy(&arena, 5, 0, 10);
    wary_id lesser = add_enemy(&arena, 5, 0, 5);
    wary_id rejected = add_enemy(&arena, 5, 0, 0);
    assert_int_equal(play(&arena, 3), 0);
    assert_near(candidate(&arena, best).score, 1);
    assert_int_not_equal(wary_select(arena.world, arena.observer, arena.selector, rejected), WARY_OK);
    OK(wary_select(arena.world, arena.observer, arena.selector, lesser));
    assert_int_equal(choice_of(&arena).target, lesser);
    assert_int_equal(play(&arena, 10), 1);
    assert_near(choice_of(&arena).score, 0.5);
    set_attribute(&arena, lesser, "v", 0);
    assert_int_equal(play(&arena, 1), 1);
    assert_int_equal(choice_of(&arena).target, 0);
    OK(wary_select(arena.world, arena.observer, arena.selector, best));
    OK(wary_select(arena.world, arena.observer, arena.selector, 0));
    assert_int_equal(choice_of(&arena).target, 0);
    wary_world_destroy(arena.world);
}

typedef struct Query {
    wary_id banned, favourite;
    double bonus;
    uint32_t calls, largest_batch;
} Query;

static void run_query(void *context, const wary_world *world, wary_id observer, const wary_id *targets, double *scores,
                      uint32_t count) {
    (void)world, (void)observer;
    Query *query = context;
    query->calls++;
    query->largest_batch = count > query->largest_batch ? count : query->largest_batch;
    for (uint32_t i = 0; i < count; i++) {
        scores[i] =
            targets[i] == query->banned ? WARY_UNSET : scores[i] + (targets[i] == query->favourite) * query->bonus;
    }
}

TEST(a_query_replaces_the_tests_but_not_the_switch_rules) {
    Arena arena = open_arena(1);
    Query query = {.bonus = 0.25};
    OK(wary_register_query(arena.world, "s", run_query, &query));
    add_observer(&arena,
                 choosing_by("method: query, switch: {delta: 0.5}, tests: [{test: age, mode: filter, min: 9}]"));
    query.banned = add_enemy(&arena, 5, 0, WARY_UNSET);
    wary_id first = add_enemy(&arena, 5, 0, WARY_UNSET);
    wary_id second = add_enemy(&arena, 5, 0, WARY_UNSET);
    add_other(&arena, "red", "friend", 0);
    play(&arena, 1);
    query.favourite = second;
    play(&arena, 4);
    assert_true(query.calls == 5 && query.largest_batch == 3);
    assert_int_equal(choice_of(&arena).target, first);
    assert_int_equal(candidate(&arena, query.banned).rejection, WARY_REJECTED_QUERY);
    query.bonus = 0.5;
    play(&arena, 1);
    assert_int_equal(choice_of(&arena).target, second);
    assert_near(choice_of(&arena).score, 1.5);
    wary_world_destroy(arena.world);
}

TEST(a_selector_runs_in_its_first_step_then_once_a_period) {
    static const char *const PERIODS[] = {"interval: 0.5, " BY_VALUE, "every: 5, " BY_VALUE};
    for (uint32_t i = 0; i < COUNT(PERIODS); i++) {
        Arena arena = arena_with(PERIODS[i]);
        wary_id enemy = add_enemy(&arena, 5, 0, 0);
        for (uint32_t step = 0; step < 11; step++) {
            set_attribute(&arena, enemy, "v", step);
            play(&arena, 1);
            assert_near(choice_of(&arena).score, (step - step % 5) / 10.0);
        }
        wary_world_destroy(arena.world);
    }
}

static void drop(const Arena *arena, wary_id target, uint32_t way) {
    wary_relation_def truce;
    wary_relation_def_init(&truce, sizeof truce);
    truce.from_actor = arena->observer;
    truce.to_actor = target;
    truce.relation = WARY_FRIENDLY;
    if (way == 0) {
        OK(wary_actor_destroy(arena->world, target));
    } else if (way == 1) {
        move(arena, target, 100, 0);
        OK(wary_forget(arena->world, arena->observer, target));
    } else {
        OK(wary_relation_set(arena->world, &truce));
    }
}

TEST(a_removed_forgotten_or_turned_target_is_dropped_in_that_step) {
    for (uint32_t way = 0; way < 3; way++) {
        Arena arena = arena_with("interval: 100, switch: {cooldown: 100, delta: 1}, " BY_VALUE);
        wary_id first = add_enemy(&arena, 5, 0, 9);
        wary_id second = add_enemy(&arena, 5, 0, 1);
        play(&arena, 3);
        drop(&arena, first, way);
        assert_int_equal(play(&arena, 1), 1);
        assert_int_equal(choice_of(&arena).target, second);
        const wary_event *event;
        for (uint32_t i = 0; (event = wary_event_at(arena.world, i)) != NULL; i++) {
            assert_true(event->type != WARY_EVENT_TARGET || (event->other == first && event->target == second));
        }
        wary_world_destroy(arena.world);
    }
}

TEST(a_target_that_fails_a_filter_needs_no_cooldown) {
    Arena arena = arena_with("switch: {cooldown: 100}, tests: [{test: attribute, name: v, mode: both, min: 1}]");
    wary_id first = add_enemy(&arena, 5, 0, 9);
    wary_id second = add_enemy(&arena, 5, 0, 1);
    play(&arena, 1);
    set_attribute(&arena, first, "v", 0);
    play(&arena, 1);
    assert_int_equal(choice_of(&arena).target, second);
    wary_world_destroy(arena.world);
}

TEST(dominance_outranks_score_and_needs_only_the_cooldown) {
    Arena arena = arena_with("dominant_first: true, switch: {cooldown: 1, ratio: 5}, " BY_VALUE);
    add_wall(&arena);
    wary_id heard = add_enemy(&arena, -10, 0, 9);
    make_noise(&arena, heard);
    play(&arena, 1);
    wary_id seen = add_enemy(&arena, 5, 0, 1);
    assert_int_equal(play(&arena, 9), 0);
    assert_true(candidate(&arena, seen).dominant && !candidate(&arena, heard).dominant);
    play(&arena, 1);
    assert_int_equal(choice_of(&arena).target, seen);
    wary_world_destroy(arena.world);
}

TEST(ties_go_to_the_current_target_then_the_oldest_actor) {
    Arena arena = arena_with(BY_VALUE);
    wary_id reused = add_enemy(&arena, 5, 0, 0);
    wary_id oldest = add_enemy(&arena, 9, 0, 5);
    OK(wary_actor_destroy(arena.world, reused));
    play(&arena, 1);
    OK(wary_forget(arena.world, arena.observer, oldest));
    wary_id newest = add_enemy(&arena, 5, 0, 5);
    play(&arena, 1);
    assert_int_equal(choice_of(&arena).target, oldest);
    set_attribute(&arena, newest, "v", 6);
    play(&arena, 1);
    set_attribute(&arena, newest, "v", 5);
    play(&arena, 5);
    assert_int_equal(choice_of(&arena).target, newest);
    wary_world_destroy(arena.world);
}

TEST(engaging_needs_a_score_above_the_threshold) {
    Arena arena = arena_with("engage_above: 0.5, " BY_VALUE);
    wary_id enemy = add_enemy(&arena, 5, 0, 5);
    play(&arena, 1);
    assert_false(choice_of(&arena).engage);
    set_attribute(&arena, enemy, "v", 5.1);
    play(&arena, 1);
    const wary_event *event = wary_event_at(arena.world, 0);
    assert_true(event && event->type == WARY_EVENT_ENGAGE && event->engage && choice_of(&arena).engage);
    wary_world_destroy(arena.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_filter_names_itself),
                                       cmocka_unit_test(a_manual_choice_holds_while_it_is_a_candidate),
                                       cmocka_unit_test(a_query_replaces_the_tests_but_not_the_switch_rules),
                                       cmocka_unit_test(a_selector_runs_in_its_first_step_then_once_a_period),
                                       cmocka_unit_test(a_removed_forgotten_or_turned_target_is_dropped_in_that_step),
                                       cmocka_unit_test(a_target_that_fails_a_filter_needs_no_cooldown),
                                       cmocka_unit_test(dominance_outranks_score_and_needs_only_the_cooldown),
                                       cmocka_unit_test(ties_go_to_the_current_target_then_the_oldest_actor),
                                       cmocka_unit_test(engaging_needs_a_score_above_the_threshold)};
    return cmocka_run_group_tests(tests, NULL, free_profile);
}
