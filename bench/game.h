// A game that uses wary for a town, through the public API alone. It is also compiled against release 1.0 (see
// release.h), so it can use nothing that was added since.
#ifndef BENCH_GAME_H
#define BENCH_GAME_H

#include "measure.h"
#include "town.h"

#include <stdatomic.h>

// The town's profile as defs, for a variant to change.
typedef struct Guard {
    wary_profile_def profile;
    wary_sense_def senses[6];
    wary_curve_def falloff;
    wary_awareness_def awareness;
    wary_selector_def focus;
} Guard;

typedef struct Game Game;

struct Game {
    Town town;
    wary_world *world;
    Guard guard;
    wary_id profile;
    uint32_t teams;
    uint32_t intruder_every;   // above 0, one walker in so many is an intruder without a profile, and the rest one team
    const wary_offset *points; // on every body
    uint32_t point_count;
    uint32_t step;                 // how many have been run
    void (*each_step)(Game *game); // a variant's own calls, which are timed with the step
    void (*walk)(Game *game);      // moves the walkers; not timed
    void *ground;                  // for a `walk` other than the town's
    wary_id *props;                // a variant's occluders or items
    uint64_t seed;
    ClockFn *clock;
    wary_event *events;
    uint32_t event_count, event_capacity;
    uint64_t level_bytes;
    _Atomic uint64_t bytes, peak_bytes, allocations;
};

// Ends the program with the world's message if a call failed.
void check(const wary_world *world, wary_status status);

// Places triangles in a world, and returns the occluder.
wary_id place_triangles(wary_world *world, const Soup *soup, const double position[3]);

// A game with its level, but no profile or actors until game_populate(). It takes over the town.
Game *game_open(Town town);
void game_populate(Game *game);

// Adds triangles to the level, whose memory is counted apart from the agents'.
void game_add_level(Game *game, const Soup *soup, const double position[3]);

// Before game_populate(): gives the town's profile another sense, with a second of memory.
wary_sense_def *game_add_sense(Game *game, int32_t type, const char *name);

// Sets `each_step`, populates the game and returns it.
Game *populated(Game *game, void (*each_step)(Game *game));

// Both of the above for the plain town, with sight on one step in `every`.
Game *game_create(uint32_t agents, uint32_t every);
void game_destroy(Game *game);

// Creates the actor for a walker.
void game_spawn(Game *game, uint32_t walker);

// A Contender's `run`: one step, with its pose upload and event reading.
double game_step(void *game);

wary_counters game_counters(const Game *game);

// All that the world has allocated, the level aside, over the number of walkers.
double bytes_per_agent(const Game *game);

#endif
