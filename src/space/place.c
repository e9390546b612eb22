// An occluder's frame and bounds in the world.
#include "space/shapes.h"

// Beyond any ray, yet small enough for areas to fit in a float.
static const double FAR_AWAY = 16 * WARY_MAX_COORDINATE;

Box wy_box_around(Vec3 center, Vec3 reach, bool endless, int32_t up) {
    double middle[3];
    double half[3];
    wy_store(middle, center);
    wy_store(half, reach);
    double skin = 4 * WY_TOLERANCE * wy_taxicab(reach) + 1e-6;
    if (endless) {
        half[up == WARY_UP_Z ? 2 : 1] = 2 * FAR_AWAY;
    }
    Box box;
    for (int axis = 0; axis < 3; axis++) {
        double padded = half[axis] + skin + fabs(middle[axis]) * FLT_EPSILON;
        box.low[axis] = (float)wy_clamp(middle[axis] - padded, -FAR_AWAY, FAR_AWAY);
        box.high[axis] = (float)wy_clamp(middle[axis] + padded, -FAR_AWAY, FAR_AWAY);
    }
    return box;
}

static void axes_of(Vec3 axes[3], const double rotation[4]) {
    double x = rotation[0];
    double y = rotation[1];
    double z = rotation[2];
    double w = rotation[3];
    double twice = 2 / (x * x + y * y + z * z + w * w);
    axes[0] = (Vec3){1 - twice * (y * y + z * z), twice * (x * y + z * w), twice * (x * z - y * w)};
    axes[1] = (Vec3){twice * (x * y - z * w), 1 - twice * (x * x + z * z), twice * (y * z + x * w)};
    axes[2] = (Vec3){twice * (x * z + y * w), twice * (y * z - x * w), 1 - twice * (x * x + y * y)};
}

// An endless shape turns about the up axis and may be flipped over, but never leans.
static void stand_upright(Vec3 axes[3], int32_t up) {
    Vec3 sky = up == WARY_UP_Z ? (Vec3){0, 0, 1} : (Vec3){0, 1, 0};
    Vec3 level = wy_sub(axes[0], wy_scale(sky, wy_dot(axes[0], sky)));
    double length = wy_length(level);
    axes[0] = length > WY_TOLERANCE ? wy_scale(level, 1 / length) : (Vec3){1, 0, 0};
    if (up == WARY_UP_Z) {
        axes[2] = wy_scale(sky, axes[2].z < 0 ? -1 : 1);
        axes[1] = wy_cross(axes[2], axes[0]);
    } else {
        axes[1] = wy_scale(sky, axes[1].y < 0 ? -1 : 1);
        axes[2] = wy_cross(axes[0], axes[1]);
    }
}

static Vec3 magnitudes(Vec3 v) {
    return (Vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

// The bounds of a box from `low` to `high` in the occluder's frame.
static Box bounds_of(const Placed *placed, Vec3 low, Vec3 high, bool endless, int32_t up) {
    double middle[3];
    double half[3];
    wy_store(middle, wy_scale(wy_add(low, high), 0.5));
    wy_store(half, wy_scale(wy_sub(high, low), 0.5));
    Vec3 center = placed->position;
    Vec3 reach = {0, 0, 0};
    for (int axis = 0; axis < 3; axis++) {
        center = wy_add(center, wy_scale(placed->axes[axis], middle[axis]));
        reach = wy_add(reach, magnitudes(wy_scale(placed->axes[axis], half[axis])));
    }
    return wy_box_around(center, reach, endless, up);
}

static Vec3 corner(const float xyz[3]) {
    return (Vec3){xyz[0], xyz[1], xyz[2]};
}

// What passes this much sound hardly muffles it.
static const double AIRY = 0.8;

// Smoke and bushes hardly muffle sound; or, if their sound was left at the default, they dim sight as glass does not.
static bool is_solid(const Occluder *occluder) {
    bool is_hazy = occluder->passes_sight > 0 && occluder->passes_sight < 0.7;
    bool is_airy = occluder->by_depth || occluder->passes_sound >= (is_hazy ? 0.5 : AIRY);
    return occluder->solidity == SOLID_BY_DEFAULT ? !is_airy : occluder->solidity == SOLID;
}

// One mesh may hold all of a level's doors, and is then far wider than it is tall.
static const double THICKEST_HATCH = 0.5;

static bool lies_flat(const Box *bounds, int32_t up) {
    int height = up == WARY_UP_Z ? 2 : 1, depth = 3 - height;
    double narrowest = wy_min(bounds->high[0] - bounds->low[0], bounds->high[depth] - bounds->low[depth]);
    return bounds->high[height] - bounds->low[height] < wy_min(narrowest / 2, THICKEST_HATCH);
}

// What an actor owns moves with it, so it would have the ground built again in every step.
static GroundRole role_of(const Occluder *occluder, const Box *bounds, int32_t up) {
    if (occluder->door) {
        return lies_flat(bounds, up) ? ROLE_HATCH : ROLE_DOOR;
    }
    return occluder->owner || !is_solid(occluder) ? ROLE_NONE
           : occluder->passes_sound >= AIRY       ? ROLE_SCREEN
                                                  : ROLE_WALL;
}

static void take_role(Placed *placed, GroundRole role) {
    placed->role = (uint8_t)role;
    placed->passes[PASSING_AIR] = role == ROLE_NONE ? 1 : role == ROLE_WALL ? 0 : placed->passes[PASSING_SOUND];
    placed->passes[PASSING_FEET] = role == ROLE_NONE || role == ROLE_DOOR;
}

bool wy_place_occluder(Placed *placed, Box *bounds, const Occluder *occluder, const Mesh *mesh, int32_t up) {
    *placed = (Placed){PASSES_EVERYTHING, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    if (!occluder->enabled || (occluder->shape == WARY_SHAPE_MESH && (!mesh || mesh->leaf_count == 0))) {
        return false;
    }
    const double *rotation = occluder->rotation;
    bool endless = !mesh && (occluder->endless || occluder->shape == WARY_SHAPE_WALL);
    placed->owner = occluder->owner;
    placed->by_depth = occluder->by_depth != 0;
    placed->passes[PASSING_SIGHT] = occluder->passes_sight;
    placed->passes[PASSING_SOUND] = occluder->passes_sound;
    placed->passes[PASSING_TOUCH] = !is_solid(occluder);
    placed->position = occluder->position;
    placed->turned = occluder->shape != WARY_SHAPE_SPHERE && (rotation[0] != 0 || rotation[1] != 0 || rotation[2] != 0);
    if (placed->turned) {
        axes_of(placed->axes, rotation);
        if (endless) {
            stand_upright(placed->axes, up);
        }
    }
    if (mesh) {
        placed->mesh = mesh;
        *bounds = bounds_of(placed, corner(mesh->box.low), corner(mesh->box.high), false, up);
    } else if (occluder->shape == WARY_SHAPE_WALL) {
        *bounds = bounds_of(placed, occluder->from, occluder->to, true, up);
    } else {
        double radius = occluder->radius;
        Vec3 half = occluder->shape == WARY_SHAPE_BOX ? occluder->half_extents : (Vec3){radius, radius, radius};
        *bounds = bounds_of(placed, wy_scale(half, -1), half, endless, up);
    }
    take_role(placed, role_of(occluder, bounds, up));
    return true;
}
