// Seeded floor plans, turned by any angle, and the exact shortest way through them. The tests use them too.
#ifndef BENCH_PLAN_H
#define BENCH_PLAN_H

#include "../soup.h"
#include "wary/wary.h"

enum { MOST_ROOMS_ACROSS = 40 };

// In the plan's own axes.
typedef struct Spot {
    double x, z;
} Spot;

typedef struct Span {
    Spot from, to;
} Span;

// A grid of rooms, 3 to 7 m across. Some of the walls between them have a doorway, so a few rooms are sealed.
typedef struct FloorPlan {
    uint32_t across;
    double lines[2][MOST_ROOMS_ACROSS + 1];
    double cosine, sine;
    Spot offset;
    Span *walls, *doorways;
    uint32_t wall_count, doorway_count;
} FloorPlan;

FloorPlan plan_create(uint32_t across, double degrees, double doorway_width, uint64_t seed);
void plan_destroy(FloorPlan *plan);

typedef enum PlanStyle {
    PLAN_WALLS, // endless and without thickness, on the plane
    PLAN_MESH,  // the same as triangles 3 m high, with a floor and a ceiling
    PLAN_BOXES, // 0.2 m thick and 3 m high, open to the sky
    PLAN_STYLES
} PlanStyle;

// Its walls pass no sound.
wary_status plan_build(const FloorPlan *plan, PlanStyle style, wary_world *world);

void plan_to_world(const FloorPlan *plan, Spot spot, double height, double position[3]);

// Anywhere in it that is at least `clearance` from the lines of its walls.
Spot plan_random_spot(const FloorPlan *plan, double clearance, uint64_t *seed);

bool plan_is_blocked(const FloorPlan *plan, Spot from, Spot to);

// Among walls without thickness, by Dijkstra's method over the doorways' jambs. Infinite if there is no way.
double plan_shortest_way(const FloorPlan *plan, Spot from, Spot to);

#endif
