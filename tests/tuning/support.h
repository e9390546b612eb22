// Profiles from a line of YAML, and a world with one observer at the origin, facing along x.
#ifndef TUNING_SUPPORT_H
#define TUNING_SUPPORT_H

#include "wary/file.h"
#include "wary/wary.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define OK(call) assert_int_equal(call, WARY_OK)
#define TEST(name) static void name(void **state __attribute__((unused)))
#define assert_near(value, wanted) assert_near_at(value, wanted, __LINE__)

void assert_near_at(double value, double wanted, int line);

// `fields` go between a profile's braces. The def lasts until the next call; NULL frees it.
const wary_profile_def *profile_from(const char *fields);
int free_profile(void **state);

typedef struct Arena {
    wary_world *world;
    wary_id observer;
    wary_name selector; // "s"
} Arena;

// The world alone, so that functions can be registered before the observer is added.
Arena open_arena(uint64_t seed);
void add_observer(Arena *arena, const wary_profile_def *profile);

// An observer with all-round `eyes`, `ears` and `pain`, whose selector "s" has these fields.
const wary_profile_def *choosing_by(const char *selector_fields);
Arena arena_with(const char *selector_fields);

// An enemy on the ground, with the attribute "v" unless `value` is WARY_UNSET.
wary_id add_enemy(const Arena *arena, double x, double z, double value);
void set_attribute(const Arena *arena, wary_id actor, const char *name, double value);
void move(const Arena *arena, wary_id actor, double x, double z);
void make_noise(const Arena *arena, wary_id source);

// Plays steps of 0.1 s, and returns how many `target` events they gave.
uint32_t play(const Arena *arena, uint32_t steps);
wary_choice choice_of(const Arena *arena);
wary_candidate candidate(const Arena *arena, wary_id target);

#endif
