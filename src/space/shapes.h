// The exact tests, in doubles, that define what a ray meets. Trees and SIMD filters only decide when to skip them.
#ifndef WY_SHAPES_H
#define WY_SHAPES_H

#include "space/mesh.h"
#include "space/surfaces.h"

// The metres at each end of a ray that meet nothing.
#define RAY_END 0.01

// What the shape tests give when the ray meets nothing.
#define MISSED WY_NEVER

enum Passing { PASSING_SIGHT, PASSING_SOUND, PASSING_TOUCH, PASSING_AIR, PASSING_FEET, PASSING_KINDS };

// An occluder as rays need it.
typedef struct Placed {
    const Mesh *mesh; // NULL for any other shape
    bool turned, by_depth;
    uint8_t role; // GroundRole
    wary_id owner;
    double passes[PASSING_KINDS]; // all 1 if it is switched off or vacant
    Vec3 position;
    Vec3 axes[3]; // its own, in the world
} Placed;

// The points origin + t * direction, for t from 0 to 1.
typedef struct Segment {
    Vec3 origin, direction;
} Segment;

// A segment whose ends are cut off: t runs from `trim` to 1 - `trim`.
typedef struct Trimmed {
    Segment segment;
    double trim;
} Trimmed;

#define PASSES_EVERYTHING .passes = {1, 1, 1, 1, 1}

static inline double wy_taxicab(Vec3 v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

static inline Vec3 wy_on_ground(Vec3 v, int32_t up) {
    return up == WARY_UP_Z ? (Vec3){v.x, v.y, 0} : (Vec3){v.x, 0, v.z};
}

static inline Segment wy_segment(const Ray *ray) {
    return (Segment){ray->from, wy_sub(ray->to, ray->from)};
}

static inline Vec3 wy_along_axes(const Vec3 axes[3], Vec3 v) {
    return (Vec3){wy_dot(axes[0], v), wy_dot(axes[1], v), wy_dot(axes[2], v)};
}

// The ray in the occluder's own frame.
static inline Segment wy_local_segment(const Placed *placed, const Ray *ray) {
    Segment local = {wy_sub(ray->from, placed->position), wy_sub(ray->to, ray->from)};
    if (placed->turned) {
        return (Segment){wy_along_axes(placed->axes, local.origin), wy_along_axes(placed->axes, local.direction)};
    }
    return local;
}

static inline uint32_t wy_passing_of(const Ray *ray) {
    static const uint8_t BY_PURPOSE[RAY_ON_FOOT + 1] = {[WARY_RAY_SOUND] = PASSING_SOUND,
                                                        [WARY_RAY_SOLID] = PASSING_TOUCH,
                                                        [RAY_THROUGH_AIR] = PASSING_AIR,
                                                        [RAY_ON_FOOT] = PASSING_FEET};
    return BY_PURPOSE[ray->purpose];
}

// How much of this ray the occluder lets through, if they meet.
static inline double wy_passes(const Placed *placed, const Ray *ray) {
    bool owned = placed->owner != 0 && (placed->owner == ray->observer || placed->owner == ray->target);
    return owned ? 1 : placed->passes[wy_passing_of(ray)];
}

// Whether that share is for each metre of the ray inside the occluder.
static inline bool wy_dims_by_depth(const Placed *placed, const Ray *ray) {
    return placed->by_depth && wy_passing_of(ray) == PASSING_SIGHT;
}

// Works out `placed` and its bounds in the world. False if no ray can meet it. `mesh` is NULL for other shapes.
bool wy_place_occluder(Placed *placed, Box *bounds, const Occluder *occluder, const Mesh *mesh, int32_t up);

// The part of the ray that can meet the occluder, in the occluder's frame. False if the ray is too short to have one.
bool wy_trim(Trimmed *trimmed, const Placed *placed, const Ray *ray);

// How far along the ray it first meets a box, sphere or wall, or MISSED.
double wy_meet_primitive(const Placed *placed, const Occluder *occluder, const Ray *ray, int32_t up);

// How much of the whole ray lies inside a box or sphere.
double wy_meters_inside(const Placed *placed, const Occluder *occluder, const Ray *ray, int32_t up);

// How far along the ray it meets the triangle in one lane of a leaf, given the address of its first row; or MISSED.
// Edges and corners belong to it.
double wy_meet_triangle(const Trimmed *ray, const float *lane, uint32_t lanes);

#endif
