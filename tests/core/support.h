// What the tests of the core share. They use the public API alone, with profiles written in YAML for brevity.
#ifndef TESTS_CORE_SUPPORT_H
#define TESTS_CORE_SUPPORT_H

#include "wary/wary.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
#define XYZ(x, y, z) ((double[]){x, y, z})
#define OK(world, call) check_ok(world, call, __FILE__, __LINE__)
#define ASSERT_WITHIN(actual, expected, within) check_within(actual, expected, within, __FILE__, __LINE__)
#define ASSERT_NEAR(actual, expected) ASSERT_WITHIN(actual, expected, 1e-5)
#define ASSERT_AT(actual, x, y, z) check_vector(actual, XYZ(x, y, z), __FILE__, __LINE__)
#define ASSERT_HAS(text, part) check_has(text, part, __FILE__, __LINE__)

void check_ok(const wary_world *world, wary_status status, const char *file, int line);
void check_within(double actual, double expected, double within, const char *file, int line);
void check_vector(const double actual[3], const double expected[3], const char *file, int line);
void check_has(const char *text, const char *part, const char *file, int line);

// Sight of 30 m and 120 degrees, with a meter that rises by 0.1 a second.
#define SLOW_GUARD "senses: {eyes: {type: sight}}, awareness: {gain: 0.1}"

wary_world *new_world(void);
wary_world *new_world_with(int32_t up, int32_t left_handed, double units_per_meter);
wary_name name_of(wary_world *world, const char *text);

// Creates the profile from the inside of a YAML map, or retunes the one of that name.
wary_id define_profile(wary_world *world, const char *name, const char *fields);

// Actors stand on the ground of a world with Y up, and face along x.
wary_actor_def actor_at(const char *name, double x, double z);
wary_id add_actor(wary_world *world, const wary_actor_def *def);
wary_id add_observer(wary_world *world, wary_id profile, double x, double z); // of the team "guards"
wary_id add_thief(wary_world *world, double x, double z);                     // of the team "thieves"
// An observer called "guard" at the origin, with a profile of that name.
wary_id add_guard(wary_world *world, const char *fields);
void move_to(wary_world *world, wary_id actor, double x, double z);

// A wall called "door" across the x axis, from z = -1 to 1.
wary_id add_door(wary_world *world, double x, double passes_sight, double passes_sound);

// A guard, and a thief 10 m in front of it.
typedef struct Duel {
    wary_world *world;
    wary_id guard, thief;
} Duel;

Duel new_duel(const char *fields);

wary_noise_def noise_from(wary_id source);
void make_noise(wary_world *world, wary_id source);
void hit(wary_world *world, wary_id target, wary_id source, double amount);
void leave_scent(wary_world *world, wary_id source, double x, double z);
void tell(wary_world *world, wary_id from, wary_id to, double delay);

// Steps ten times a second.
void run(wary_world *world, double seconds);

wary_record record_of(const wary_world *world, wary_id observer, wary_id target);
wary_value value_of(wary_world *world, wary_id observer, const char *key);
wary_counters counters_of(const wary_world *world);
uint32_t count_events(const wary_world *world, int32_t type);
// The latest step must have exactly one.
wary_event only_event(const wary_world *world, int32_t type);

uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t length);

// Free `bytes` with free().
typedef struct Save {
    unsigned char *bytes;
    uint64_t length;
} Save;

Save save_of(const wary_world *world);

#endif
