#include "plan.h"

#include <math.h>
#include <stdlib.h>

static const double HEIGHT = 3, THICKNESS = 0.2, SHARE_WITH_DOORWAY = 0.7;

static Spot spot_on(int axis, double line, double along) {
    return axis ? (Spot){along, line} : (Spot){line, along};
}

static void add_side(FloorPlan *plan, int axis, uint32_t line, uint32_t room, double width, uint64_t *seed) {
    double at = plan->lines[axis][line], start = plan->lines[1 - axis][room], end = plan->lines[1 - axis][room + 1];
    if (line > 0 && line < plan->across && next_random(seed) < SHARE_WITH_DOORWAY) {
        double jamb = random_between(seed, start + 0.3, end - 0.3 - width);
        plan->walls[plan->wall_count++] = (Span){spot_on(axis, at, start), spot_on(axis, at, jamb)};
        plan->doorways[plan->doorway_count++] = (Span){spot_on(axis, at, jamb), spot_on(axis, at, jamb + width)};
        start = jamb + width;
    }
    plan->walls[plan->wall_count++] = (Span){spot_on(axis, at, start), spot_on(axis, at, end)};
}

FloorPlan plan_create(uint32_t across, double degrees, double doorway_width, uint64_t seed) {
    size_t sides = (size_t)2 * across * (across + 1);
    double radians = degrees * acos(-1) / 180;
    FloorPlan plan = {.across = across, .cosine = cos(radians), .sine = sin(radians)};
    plan.walls = calloc(2 * sides, sizeof(Span));
    plan.doorways = calloc(sides, sizeof(Span));
    if (!plan.walls || !plan.doorways) {
        abort();
    }
    seed = seed * 0x9e3779b97f4a7c15U + 1;
    plan.offset.x = random_between(&seed, -20, 20);
    plan.offset.z = random_between(&seed, -20, 20);
    for (uint32_t i = 0; i < 2 * across; i++) {
        plan.lines[i % 2][i / 2 + 1] = plan.lines[i % 2][i / 2] + random_between(&seed, 3, 7);
    }
    for (uint32_t side = 0; side < sides; side++) {
        add_side(&plan, (int)(side % 2), side / 2 / across, side / 2 % across, doorway_width, &seed);
    }
    return plan;
}

void plan_destroy(FloorPlan *plan) {
    free(plan->walls);
    free(plan->doorways);
}

void plan_to_world(const FloorPlan *plan, Spot spot, double height, double position[3]) {
    position[0] = plan->offset.x + plan->cosine * spot.x + plan->sine * spot.z;
    position[1] = height;
    position[2] = plan->offset.z - plan->sine * spot.x + plan->cosine * spot.z;
}

static void add_quad(const FloorPlan *plan, Soup *soup, const Spot spots[4], const double heights[4]) {
    static const int CORNERS[6] = {0, 1, 2, 0, 2, 3};
    float corners[6][3];
    for (int i = 0; i < 6; i++) {
        double position[3];
        plan_to_world(plan, spots[CORNERS[i]], heights[CORNERS[i]], position);
        for (int axis = 0; axis < 3; axis++) {
            corners[i][axis] = (float)position[axis];
        }
    }
    soup_add(soup, (const float *)corners);
    soup_add(soup, (const float *)corners + 9);
}

static wary_status build_mesh(const FloorPlan *plan, wary_world *world) {
    Soup soup = {0};
    double width = plan->lines[0][plan->across], depth = plan->lines[1][plan->across];
    const Spot whole[4] = {{0, 0}, {0, depth}, {width, depth}, {width, 0}};
    add_quad(plan, &soup, whole, (double[4]){0});
    add_quad(plan, &soup, whole, (double[4]){HEIGHT, HEIGHT, HEIGHT, HEIGHT});
    for (const Span *wall = plan->walls; wall < plan->walls + plan->wall_count; wall++) {
        add_quad(plan, &soup, (Spot[4]){wall->from, wall->to, wall->to, wall->from}, (double[4]){0, 0, HEIGHT, HEIGHT});
    }
    wary_status status = soup_place_soundproof(&soup, world);
    soup_free(&soup);
    return status;
}

wary_status plan_build(const FloorPlan *plan, PlanStyle style, wary_world *world) {
    if (style == PLAN_MESH) {
        return build_mesh(plan, world);
    }
    wary_status status = WARY_OK;
    for (const Span *wall = plan->walls; status == WARY_OK && wall < plan->walls + plan->wall_count; wall++) {
        wary_occluder_def def;
        wary_occluder_def_init(&def, sizeof def);
        def.passes_sound = 0;
        if (style == PLAN_WALLS) {
            def.shape = WARY_SHAPE_WALL;
            plan_to_world(plan, wall->from, 0, def.from);
            plan_to_world(plan, wall->to, 0, def.to);
        } else {
            plan_to_world(plan, (Spot){(wall->from.x + wall->to.x) / 2, (wall->from.z + wall->to.z) / 2}, HEIGHT / 2,
                          def.position);
            def.half_extents[0] = fmax(wall->to.x - wall->from.x, THICKNESS) / 2;
            def.half_extents[1] = HEIGHT / 2;
            def.half_extents[2] = fmax(wall->to.z - wall->from.z, THICKNESS) / 2;
            def.rotation[1] = sin(atan2(plan->sine, plan->cosine) / 2);
            def.rotation[3] = cos(atan2(plan->sine, plan->cosine) / 2);
        }
        status = wary_occluder_create(world, &def, &(wary_id){0});
    }
    return status;
}

Spot plan_random_spot(const FloorPlan *plan, double clearance, uint64_t *seed) {
    double at[2];
    for (int axis = 0; axis < 2; axis++) {
        const double *lines = &plan->lines[axis][(uint32_t)random_between(seed, 0, plan->across)];
        at[axis] = random_between(seed, lines[0] + clearance, lines[1] - clearance);
    }
    return (Spot){at[0], at[1]};
}

// Walls lie along the plan's axes. Touching one's end counts, so that nothing slips through where two meet.
static bool crosses(const Span *wall, Spot from, Spot to) {
    bool along_z = wall->from.x == wall->to.x;
    double before = along_z ? from.x - wall->from.x : from.z - wall->from.z;
    double after = along_z ? to.x - wall->from.x : to.z - wall->from.z;
    if (before * after >= 0) {
        return false;
    }
    double share = before / (before - after);
    double at = along_z ? from.z + share * (to.z - from.z) : from.x + share * (to.x - from.x);
    return at >= (along_z ? wall->from.z : wall->from.x) - 1e-9 && at <= (along_z ? wall->to.z : wall->to.x) + 1e-9;
}

bool plan_is_blocked(const FloorPlan *plan, Spot from, Spot to) {
    for (uint32_t i = 0; i < plan->wall_count; i++) {
        if (crosses(&plan->walls[i], from, to)) {
            return true;
        }
    }
    return false;
}

typedef struct Stop {
    Spot spot;
    double length;
    bool is_done;
} Stop;

double plan_shortest_way(const FloorPlan *plan, Spot from, Spot to) {
    uint32_t count = 2 * plan->doorway_count + 2;
    Stop *stops = calloc(count, sizeof *stops);
    if (!stops) {
        abort();
    }
    stops[0] = (Stop){from, 0, false};
    stops[1] = (Stop){to, INFINITY, false};
    for (uint32_t i = 2; i < count; i++) {
        const Span *doorway = &plan->doorways[i / 2 - 1];
        double share = i % 2 ? 1e-5 : 1 - 1e-5;
        Spot jamb = {doorway->from.x + share * (doorway->to.x - doorway->from.x),
                     doorway->from.z + share * (doorway->to.z - doorway->from.z)};
        stops[i] = (Stop){jamb, INFINITY, false};
    }
    for (Stop *at = stops; at != &stops[1];) {
        at->is_done = true;
        Stop *nearest = &stops[1];
        for (Stop *next = &stops[1]; next < stops + count; next++) {
            double length = at->length + hypot(next->spot.x - at->spot.x, next->spot.z - at->spot.z);
            next->length =
                length < next->length && !plan_is_blocked(plan, at->spot, next->spot) ? length : next->length;
            nearest = !next->is_done && next->length < nearest->length ? next : nearest;
        }
        at = nearest;
    }
    double length = stops[1].length;
    free(stops);
    return length;
}
