// An eye that the level has swallowed, which leaves an observer blind with nothing wrong in its profile.
#include "api/api.h"
#include "wary/check.h"

// Nobody stands in a slot this narrow, or keeps watch from a cell that ends this near on every side.
static const double NARROWEST_GAP = 0.6, SMALLEST_CELL = 1;

// Feet may have sunk this far into the floor that they stand on.
static const double SUNKEN_FEET = 0.25;
static const double PACE = 0.6;

enum { DIRECTIONS = 16 };

// The metres to the first solid thing along a way, or WY_NEVER.
static double free_distance(const Scene *scene, uint32_t slot, Vec3 from, Vec3 way, wary_id *blocker) {
    Ray ray = {.from = from, .to = wy_add(from, way), .observer = wy_actor_id(scene, slot), .purpose = WARY_RAY_SOLID};
    wary_ray traced = wy_trace(scene, ray);
    *blocker = traced.transmission > 0 ? *blocker : traced.blocker;
    return traced.transmission > 0 ? WY_NEVER : traced.fraction * wy_length(way);
}

// A mesh has no inside that a ray could tell, so a wall is known by having a surface close by on either side.
static bool is_walled_in(const Scene *scene, uint32_t slot, wary_id *blocker) {
    Vec3 eye = wy_eye_of(scene, slot), forward, right;
    wy_level_axes(scene, wy_body(scene, slot), &forward, &right);
    bool is_shut_in = true;
    for (int i = 0; i < DIRECTIONS / 2; i++) {
        double degrees = 360.0 * i / DIRECTIONS;
        Vec3 way = wy_add(wy_scale(forward, wy_cos_degrees(degrees)), wy_scale(right, wy_sin_degrees(degrees)));
        wary_id one = 0, other = 0;
        double gap = free_distance(scene, slot, eye, wy_scale(way, SMALLEST_CELL), &one) +
                     free_distance(scene, slot, eye, wy_scale(way, -SMALLEST_CELL), &other);
        *blocker = one;
        if (gap < NARROWEST_GAP && one == other) {
            return true;
        }
        is_shut_in &= gap < WY_NEVER;
    }
    return is_shut_in;
}

// A camera that hangs just under a ceiling has a long drop below it. Sunken feet have a floor close below, or nothing
// at all; or on stairs and slopes, a lower step beside them.
static bool has_sunken_feet(const Scene *scene, uint32_t slot) {
    Vec3 position = wy_body(scene, slot)->position, down = wy_scale(scene->up, -20), sides[2];
    wy_level_axes(scene, wy_body(scene, slot), &sides[0], &sides[1]);
    wary_id floor = 0;
    double drop = free_distance(scene, slot, position, down, &floor);
    bool is_sunken = drop < 2 * SUNKEN_FEET || drop == WY_NEVER;
    for (int i = 0; i < 4 && !is_sunken; i++) {
        drop = free_distance(scene, slot, wy_add(position, wy_scale(sides[i / 2], i % 2 ? PACE : -PACE)), down, &floor);
        // A ray that starts inside a wall is stopped at once.
        is_sunken = drop > 0.02 && drop < 2 * PACE;
    }
    return is_sunken;
}

// How far above the position something solid is on the way to the eye, or WY_NEVER.
static double ceiling_height(const Scene *scene, uint32_t slot, wary_id *blocker) {
    Vec3 position = wy_body(scene, slot)->position;
    double height = wy_look(scene, slot)->eye.up;
    double start = has_sunken_feet(scene, slot) ? SUNKEN_FEET : 0;
    Vec3 from = wy_add(position, wy_scale(scene->up, start));
    return height > start ? start + free_distance(scene, slot, from, wy_scale(scene->up, height - start), blocker)
                          : WY_NEVER;
}

static bool find_fault(const wary_world *world, uint32_t slot, wary_warning *warning) {
    const Scene *scene = &world->scene;
    Text message = wy_text(warning->message, sizeof warning->message);
    Text remedy = wy_text(warning->remedy, sizeof warning->remedy);
    wary_id wall = 0, ceiling = 0;
    bool is_walled = is_walled_in(scene, slot, &wall);
    double height = ceiling_height(scene, slot, &ceiling);
    wy_write(&message, "is %.3g m above the position, ", wy_look(scene, slot)->eye.up);
    // From inside a wall, the ray upwards is stopped as soon as it starts.
    if (height < WY_NEVER && (!is_walled || height > SUNKEN_FEET + 0.05)) {
        wy_write(&message, "which is through ");
        wy_write_blocker(&message, world, ceiling);
        wy_write(&message, ", %.3g m up, so it looks out from the other side", height);
        wy_write(&remedy, "lower it; where the position is a lens or a head, set eye: 0");
    } else if (is_walled) {
        wy_write(&message, "inside ");
        wy_write_blocker(&message, world, wall);
        wy_write(&message, ", so it sees nothing");
        wy_write(&remedy, "move the actor or its eye clear, or make the actor that shape's owner");
    }
    return is_walled || height < WY_NEVER;
}

wary_status wary_check_eye(wary_world *world, wary_id actor, wary_warning *warnings, uint32_t stride, uint32_t capacity,
                           uint32_t *count) {
    Listing listing = {warnings, stride, capacity, count};
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    WY_TRY(wy_check_actor(world, "actor", actor));
    WY_TRY(wy_listing_begin(world, &listing));
    WY_TRY(wy_commit_level(world));
    wary_warning warning = {.code = WARY_WARNING_BURIED_EYE, .path = "eye"};
    uint64_t unanswered = world->unanswered;
    Access before = wy_restrict(world, ACCESS_READ);
    bool is_buried = find_fault(world, wy_id_slot(actor), &warning);
    world->scene.access = before;
    WY_TRY(wy_check_answered(world, unanswered));
    if (is_buried) {
        wy_listing_add(&listing, &warning, sizeof warning);
    }
    return WARY_OK;
}
