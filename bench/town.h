// The town: 40 m blocks of three buildings and two low walls, with about 17 other walkers within 30 m of each.
// yuka/town.js builds the same one.
#ifndef BENCH_TOWN_H
#define BENCH_TOWN_H

#include "soup.h"
#include "wary/wary.h"

#define STEP_SECONDS (1.0 / 60)

enum { BOXES_PER_BLOCK = 5 };

typedef struct Building {
    float low[3], high[3];
} Building;

// The game's own record of a character, which both sides read.
typedef struct Walker {
    wary_pose pose;
    double turn_cos, turn_sin; // per step
} Walker;

typedef struct Town {
    Building *buildings; // block by block
    Walker *walkers;
    uint32_t count;
    uint32_t blocks; // along each side
    double side;     // in metres
    // Walkers are dealt in turn to this many copies of the town, each `spacing` from the last.
    uint32_t copies;
    double spacing[3];
} Town;

Town town_create(uint32_t walkers);
Town town_create_copies(uint32_t walkers, uint32_t copies, const double spacing[3]);
void town_destroy(Town *town);

// The buildings of one copy.
Soup town_triangles(const Town *town);

// A walker at this place, with a random heading and rate of turning.
Walker walker_at(const double position[3], uint64_t *seed);

// The same, anywhere in the open.
Walker random_walker(const Town *town, uint64_t *seed);

// Turns a walker a little, and gives the way east and south that it would walk in this step.
void walker_turn(Walker *walker, double stride[2]);

// Ends a walker's step by setting its velocity. One that was blocked turns back.
void walker_settle(Walker *walker, bool blocked);

// Everyone turns a little and takes a step, or turns back from a wall.
void town_walk(Town *town);

#endif
