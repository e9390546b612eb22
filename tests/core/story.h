// A random world and what happens in it. The story depends on its seed and features alone, never on what observers
// know, so it can be told to several worlds, at any tick rate, or again from a copy of the struct.
#ifndef TESTS_CORE_STORY_H
#define TESTS_CORE_STORY_H

#include "design.h"

// The first of the cast are observers, the last are items, and those between are only perceived.
enum { STORY_PROFILES = 3, STORY_OBSERVERS = 6, STORY_ITEMS = 2, STORY_CAST = 10, STORY_LAMPS = 5, MOST_RECORDS = 128 };

// Everything happens within this many metres of the origin, along x and z.
static const double STORY_REACH = 10;

typedef struct Story {
    wary_world *world;
    Dice dice;
    uint32_t features;
    wary_id profiles[STORY_PROFILES];
    uint64_t designs[STORY_PROFILES]; // the seed that each profile now has
    wary_id cast[STORY_CAST];
    wary_id door, zone;
    wary_id lamps[STORY_LAMPS]; // all 0 in a story without lighting
} Story;

// Fills an empty world, whose units and up axis it respects.
Story story_begin(wary_world *world, uint64_t seed, uint32_t features);

// Gives an empty world the story's profiles as they now are, and its mesh: what a save leaves out.
void story_furnish(Story *story);

// A few moves, stimuli and calls. The caller then steps the world.
void story_act(Story *story);

// One of the observers tells others what it knows.
void story_relay(Story *story);

const wary_profile_def *profile_def_of(wary_world *world, wary_id observer);
uint32_t list_records(const wary_world *world, wary_id observer, wary_record records[MOST_RECORDS]);

// A digest of the latest step's events, with names as text so that worlds can be compared.
uint64_t digest_events(const wary_world *world);

#endif
