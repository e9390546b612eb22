// A few of the benchmark's seeded trials of searching and cover. Their bounds are loose, since they are so few.
#include "search/cover.h"
#include "search/hunts.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static HuntScore score_of(Arena *arena, Method method) {
    HuntScore score = {0};
    for (uint32_t seed = 0; seed < 20; seed++) {
        play_hunt(arena, &(Hunt){method, HIDER, 3, 5, NULL, NULL}, seed, &score);
    }
    return score;
}

static void searchers_find_more_hiders_than_the_usual_methods_and_do_not_dither(void **state) {
    (void)state;
    Arena *arena = arena_of_rooms(1);
    HuntScore own = score_of(arena, METHOD_SEARCH);
    assert_true(percent_found(&own) >= 85 && turns_back_a_minute(&own) <= 5);
    assert_true(own.found > score_of(arena, METHOD_RANDOM_SPOTS).found);
    assert_true(own.found > score_of(arena, METHOD_LAST_POSITION).found);
    arena_destroy(arena);
}

static void cover_is_hidden_and_reachable_whenever_there_is_any(void **state) {
    (void)state;
    Arena *arenas[] = {arena_of_rooms(2), arena_of_crates(12, 3)};
    CoverScore score = {0};
    for (int i = 0; i < 2; i++) {
        ask_for_cover(arenas[i], 40, &score);
        arena_destroy(arenas[i]);
    }
    assert_true(score.answers > 55 && score.answers < score.questions);
    assert_int_equal(score.exposed + score.unreachable + score.missed, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searchers_find_more_hiders_than_the_usual_methods_and_do_not_dither),
        cmocka_unit_test(cover_is_hidden_and_reachable_whenever_there_is_any)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
