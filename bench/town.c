#include "town.h"

#include "measure.h"

#include <stdlib.h>

static const double PI = 3.141592653589793;
static const double BLOCK = 40;
static const double SPEED = 1.5;

// Somewhere in one quarter of a block, which leaves streets between them.
static Building building_in(double x, double z, uint64_t *seed) {
    double width = random_between(seed, 6, 14);
    double depth = random_between(seed, 6, 14);
    double height = random_between(seed, 4, 12);
    x += random_between(seed, 2, 18 - width);
    z += random_between(seed, 2, 18 - depth);
    return (Building){{(float)x, 0, (float)z}, {(float)(x + width), (float)height, (float)(z + depth)}};
}

// Rays run from 1.6 m down to 1.2 m, so some clear it and some do not.
static Building wall_in(double x, double z, double width, double depth, uint64_t *seed) {
    double height = random_between(seed, 1, 1.5);
    x += random_between(seed, 2, 18 - width);
    z += random_between(seed, 2, 18 - depth);
    return (Building){{(float)x, 0, (float)z}, {(float)(x + width), (float)height, (float)(z + depth)}};
}

static void build_block(Building *boxes, double x, double z, uint64_t *seed) {
    boxes[0] = building_in(x, z, seed);
    boxes[1] = building_in(x + 20, z, seed);
    boxes[2] = building_in(x, z + 20, seed);
    boxes[3] = wall_in(x + 20, z + 20, 8, 0.4, seed);
    boxes[4] = wall_in(x + 20, z + 20, 0.4, 8, seed);
}

static bool is_open(const Town *town, double x, double z) {
    if (x < 0 || z < 0 || x >= town->side || z >= town->side) {
        return false;
    }
    const Building *box =
        &town->buildings[((size_t)(z / BLOCK) * town->blocks + (size_t)(x / BLOCK)) * BOXES_PER_BLOCK];
    bool open = true;
    for (const Building *end = box + BOXES_PER_BLOCK; box < end; box++) {
        open &= x < box->low[0] - 0.3 || x > box->high[0] + 0.3 || z < box->low[2] - 0.3 || z > box->high[2] + 0.3;
    }
    return open;
}

Walker walker_at(const double position[3], uint64_t *seed) {
    double heading = random_between(seed, 0, 2 * PI);
    double turn = random_between(seed, -1, 1) * STEP_SECONDS;
    wary_pose pose = {.position = {position[0], position[1], position[2]}, .facing = {cos(heading), 0, sin(heading)}};
    return (Walker){pose, cos(turn), sin(turn)};
}

Walker random_walker(const Town *town, uint64_t *seed) {
    double x;
    double z;
    do {
        x = random_between(seed, 0, town->side);
        z = random_between(seed, 0, town->side);
    } while (!is_open(town, x, z));
    return walker_at((double[3]){x, 0, z}, seed);
}

Town town_create_copies(uint32_t walkers, uint32_t copies, const double spacing[3]) {
    Town town = {.count = walkers, .copies = copies, .spacing = {spacing[0], spacing[1], spacing[2]}};
    town.side = fmax(BLOCK, sqrt((double)walkers / copies * PI * 30 * 30 / 17));
    town.blocks = (uint32_t)ceil(town.side / BLOCK);
    town.buildings = zeroed((size_t)town.blocks * town.blocks * BOXES_PER_BLOCK, sizeof(Building));
    town.walkers = zeroed(walkers, sizeof(Walker));
    uint64_t seed = 1;
    for (size_t row = 0; row < town.blocks; row++) {
        for (size_t column = 0; column < town.blocks; column++) {
            Building *boxes = &town.buildings[(row * town.blocks + column) * BOXES_PER_BLOCK];
            build_block(boxes, (double)column * BLOCK, (double)row * BLOCK, &seed);
        }
    }
    for (uint32_t i = 0; i < walkers; i++) {
        town.walkers[i] = random_walker(&town, &seed);
        uint32_t copy = i / 2 % copies; // in twos, so that each copy has both teams
        for (int axis = 0; axis < 3; axis++) {
            town.walkers[i].pose.position[axis] += spacing[axis] * copy;
        }
    }
    return town;
}

Town town_create(uint32_t walkers) {
    return town_create_copies(walkers, 1, (double[3]){0});
}

void town_destroy(Town *town) {
    free(town->buildings);
    free(town->walkers);
}

Soup town_triangles(const Town *town) {
    Soup soup = {0};
    for (uint32_t i = 0; i < town->blocks * town->blocks * BOXES_PER_BLOCK; i++) {
        soup_add_box(&soup, town->buildings[i].low, town->buildings[i].high);
    }
    return soup;
}

void walker_turn(Walker *walker, double stride[2]) {
    double *facing = walker->pose.facing;
    double east = facing[0] * walker->turn_cos - facing[2] * walker->turn_sin;
    facing[2] = facing[0] * walker->turn_sin + facing[2] * walker->turn_cos;
    facing[0] = east;
    stride[0] = facing[0] * SPEED * STEP_SECONDS;
    stride[1] = facing[2] * SPEED * STEP_SECONDS;
}

void walker_settle(Walker *walker, bool blocked) {
    wary_pose *pose = &walker->pose;
    for (int axis = 0; axis < 3; axis += 2) {
        pose->facing[axis] = blocked ? -pose->facing[axis] : pose->facing[axis];
        pose->velocity[axis] = pose->facing[axis] * SPEED;
    }
}

void town_walk(Town *town) {
    for (uint32_t i = 0; i < town->count; i++) {
        Walker *walker = &town->walkers[i];
        double *position = walker->pose.position;
        uint32_t copy = i / 2 % town->copies;
        double stride[2];
        walker_turn(walker, stride);
        double x = position[0] + stride[0];
        double z = position[2] + stride[1];
        bool open = is_open(town, x - town->spacing[0] * copy, z - town->spacing[2] * copy);
        if (open) {
            position[0] = x;
            position[2] = z;
        }
        walker_settle(walker, !open);
    }
}
