// Reads an observer's pose and cones from the world, and answers with the triangles that WaryVisionCone draws.
#include "cone.h"
#include "results.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The arguments of trace_cones(). Heights are in metres above the floor, and the names may be empty for all.
enum { OBSERVER, TARGET, EYE_HEIGHT, TARGET_EYE_HEIGHT, MAX_RANGE, SENSE_NAMES, HAS_LOW_OBSTACLES, IS_LEVEL_BAKED };

static const double RADIANS_PER_DEGREE = 0.017453292519943295;
// Of an actor that has no points, in metres.
static const double DEFAULT_POINT_HEIGHT = 1.2;
// An eye less than this many metres above the target's top sees over too little to be worth the rays.
static const double LEAST_OVERLOOK = 0.2;
// Keeps a target that lies exactly on a cone's edge inside it, as sight does.
static const double COS_SLACK = 1e-9;

typedef struct Viewer {
    Plane plane;
    Point origin;         // where the triangles are measured from: on the floor, or in a side view at the eye
    Point to_position;    // from the observer's position to that of a target at the plane's centre
    wary_drawing *active; // what wary draws for the senses that are on
    uint32_t active_count;
} Viewer;

static Point point_of(const double vector[3]) {
    return (Point){vector[0], vector[1], vector[2]};
}

static Point cross(Point a, Point b) {
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static Point unit_of(Point vector) {
    double length = sqrt(wy_gd_dot(vector, vector));
    return length > 1e-9 ? wy_gd_along((Point){0}, vector, 1 / length) : (Point){1, 0, 0};
}

// How far the target's position and its highest point are above the floor, in metres.
static wary_status measure_target(Call *call, double *position, double *highest) {
    *position = 0;
    *highest = DEFAULT_POINT_HEIGHT;
    if (!wy_gd_id_at(call, TARGET)) {
        return WARY_OK;
    }
    wary_actor_def target;
    TRY(wary_actor_get(call->world, wy_gd_id_at(call, TARGET), &target, sizeof target));
    for (uint32_t i = 0; i < target.point_count; i++) {
        *highest = i ? fmax(*highest, target.points[i].up) : target.points[i].up;
    }
    *position = wy_gd_number_at(call, TARGET_EYE_HEIGHT) - target.eye.up;
    *highest += *position;
    return WARY_OK;
}

static wary_status place_viewer(Call *call, const wary_actor_def *actor, Viewer *viewer) {
    wary_world_def world;
    TRY(wary_world_get(call->world, &world, sizeof world));
    double meter = world.units_per_meter;
    Point up = world.up == WARY_UP_Y ? (Point){0, 1, 0} : (Point){0, 0, 1};
    Plane *plane = &viewer->plane;
    *plane = (Plane){.observer = wy_gd_id_at(call, OBSERVER),
                     .target = wy_gd_id_at(call, TARGET),
                     .across = {1, 0, 0},
                     .along = call->native->flat ? (Point){0, 1, 0} : (Point){0, 0, 1},
                     .facing = unit_of(point_of(actor->facing)),
                     .meter = meter};
    Point ahead = unit_of(wy_gd_along(plane->facing, up, -wy_gd_dot(plane->facing, up)));
    plane->right = world.left_handed ? cross(up, ahead) : cross(ahead, up);
    plane->eye = wy_gd_along(point_of(actor->position), up, actor->eye.up * meter);
    plane->eye = wy_gd_along(plane->eye, ahead, actor->eye.forward * meter);
    plane->eye = wy_gd_along(plane->eye, plane->right, actor->eye.right * meter);
    plane->centre = viewer->origin = plane->eye;
    if (call->native->flat && world.up == WARY_UP_Y) {
        return WARY_OK;
    }
    double position, highest;
    TRY(measure_target(call, &position, &highest));
    double eye_height = wy_gd_number_at(call, EYE_HEIGHT);
    viewer->origin = wy_gd_along(plane->eye, up, -eye_height * meter);
    plane->centre = wy_gd_along(viewer->origin, up, highest * meter);
    plane->has_shadows = wy_gd_int_at(call, HAS_LOW_OBSTACLES) && eye_height > highest + LEAST_OVERLOOK;
    viewer->to_position = wy_gd_along(wy_gd_along(viewer->origin, up, position * meter), point_of(actor->position), -1);
    return WARY_OK;
}

static double own_or(double own, double inherited) {
    return own == WARY_UNSET ? inherited : own;
}

static double cos_of_half(double degrees) {
    return cos(degrees * RADIANS_PER_DEGREE / 2) - COS_SLACK;
}

static SightCone cone_of(Call *call, const Viewer *viewer, const wary_sense_def *sense, const wary_cone_def *def) {
    const Plane *plane = &viewer->plane;
    double range = own_or(def->range, sense->range) * plane->meter;
    double vertical_fov = own_or(def->vertical_fov, sense->vertical_fov);
    return (SightCone){.to_centre = sense->from_eye ? wy_gd_along(plane->centre, plane->eye, -1) : viewer->to_position,
                       .range = range,
                       .near_radius = own_or(def->near_radius, sense->near_radius) * plane->meter,
                       .back_offset = own_or(def->back_offset, sense->back_offset) * plane->meter,
                       .cos_half_fov = cos_of_half(own_or(def->fov, sense->fov)),
                       .cos_half_vertical = cos_of_half(own_or(vertical_fov, 180)),
                       .is_round = vertical_fov == WARY_UNSET,
                       .least_visible = sense->min_visible,
                       .clarity_per_unit = range > 0 ? sense->full_clarity / range : 0,
                       .drawn_range = fmin(range, wy_gd_number_at(call, MAX_RANGE) * plane->meter)};
}

static Variant vertices_of(const Native *native, const Triangles *triangles) {
    Variant packed = wy_gd_packed(GD_TYPE(PACKED_VECTOR3_ARRAY), triangles->count);
    float *coordinates = wy_gd_packed_items(&packed);
    for (size_t i = 0; i < triangles->count; i++) {
        const Point *corner = &triangles->corners[i];
        double placed[3];
        wy_gd_unstretch(native, (double[]){corner->x, corner->y, corner->z}, placed);
        for (size_t axis = 0; axis < 3; axis++) {
            coordinates[3 * i + axis] = (float)placed[axis];
        }
    }
    return packed;
}

static wary_status add_cone(Call *call, const Viewer *viewer, const wary_sense_def *sense, const wary_cone_def *def) {
    SightCone cone = cone_of(call, viewer, sense, def);
    Triangles triangles = {0};
    wary_status status = wy_gd_trace_cone(call->world, &viewer->plane, &cone, &triangles);
    if (status == WARY_OK && triangles.count) {
        const double origin[3] = {viewer->origin.x, viewer->origin.y, viewer->origin.z};
        Variant shape = wy_gd_empty(GD_TYPE(DICTIONARY));
        wy_gd_put(&shape, "sense", wy_gd_string(sense->name));
        wy_gd_put(&shape, "strength", wy_gd_float(own_or(def->strength, sense->strength) * sense->weight));
        wy_gd_put(&shape, "range", wy_gd_float(cone.drawn_range / viewer->plane.meter));
        wy_gd_put(&shape, "origin", wy_gd_position(call->native, origin));
        wy_gd_put(&shape, "triangles", vertices_of(call->native, &triangles));
        wy_gd_append(&call->result, shape);
    }
    free(triangles.corners);
    return status;
}

static wary_status list_active(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    wary_draw_def def = {.size = sizeof def, .kinds = WARY_DRAW_CONES, .observer = wy_gd_id_at(call, OBSERVER)};
    return wary_draw(call->world, &def, items, sizeof(wary_drawing), capacity, count);
}

// Unless it is named, a sense that raises no awareness is no danger, and is left out.
static bool is_shown(Call *call, const Viewer *viewer, const wary_sense_def *sense) {
    bool is_on = false;
    for (uint32_t i = 0; i < viewer->active_count; i++) {
        is_on |= strcmp(viewer->active[i].text, sense->name) == 0;
    }
    uint32_t name_count = wy_gd_size(call->arguments[SENSE_NAMES]);
    bool is_wanted = name_count == 0 && sense->mode != WARY_MODE_NONE;
    for (uint32_t i = 0; i < name_count; i++) {
        const Variant *name = wy_gd_hold(call, wy_gd_get(call->arguments[SENSE_NAMES], wy_gd_int(i)));
        is_wanted |= strcmp(wy_gd_hold_text(call, name), sense->name) == 0;
    }
    return sense->type == WARY_SENSE_SIGHT && is_on && is_wanted;
}

static wary_status trace_cones(Call *call) {
    wary_actor_def actor;
    TRY(wary_actor_get(call->world, wy_gd_id_at(call, OBSERVER), &actor, sizeof actor));
    const wary_profile_def *profile = wary_profile_get(call->world, actor.profile);
    if (!profile) {
        return WARY_OK;
    }
    Viewer viewer = {0};
    TRY(place_viewer(call, &actor, &viewer));
    void *active;
    TRY(wy_gd_list_all(call, list_active, sizeof(wary_drawing), &active, &viewer.active_count));
    viewer.active = active;
    wary_cone_def inherited;
    wary_cone_def_init(&inherited, sizeof inherited);
    call->result = wy_gd_empty(GD_TYPE(ARRAY));
    for (uint32_t i = 0; i < profile->sense_count; i++) {
        const wary_sense_def *sense = &profile->senses[i];
        uint32_t count = !is_shown(call, &viewer, sense) ? 0 : sense->cone_count ? sense->cone_count : 1;
        for (uint32_t cone = 0; cone < count; cone++) {
            TRY(add_cone(call, &viewer, sense, sense->cone_count ? &sense->cones[cone] : &inherited));
        }
    }
    return WARY_OK;
}

wary_status wy_gd_trace_cones(Call *call) {
    return wy_gd_int_at(call, IS_LEVEL_BAKED) ? wy_gd_run_with_baked_rays(call, trace_cones) : trace_cones(call);
}

wary_status wy_gd_read_pose(Call *call) {
    wary_actor_def actor;
    TRY(wary_actor_get(call->world, wy_gd_id_at(call, 0), &actor, sizeof actor));
    const double numbers[] = {actor.position[0], actor.position[1], actor.position[2], actor.facing[0], actor.facing[1],
                              actor.facing[2],   actor.eye.forward, actor.eye.up,      actor.eye.right};
    call->result = wy_gd_packed(GD_TYPE(PACKED_FLOAT64_ARRAY), COUNT(numbers));
    memcpy(wy_gd_packed_items(&call->result), numbers, sizeof numbers);
    return WARY_OK;
}
