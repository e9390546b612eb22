// The light that falls on a point or an actor, from zones, the ambient and lamps. Nothing here allocates.
#ifndef WY_LIGHT_H
#define WY_LIGHT_H

#include "actor/rays.h"

// Tells the level where each carried lamp now is. The calls below need that, and then a commit.
void wy_carry_lamps(const Scene *scene);

// What light falls on: a body's points, or one point.
typedef struct LightTarget {
    wary_id actor;    // or 0
    const Body *body; // the actor's, or a stand-in for it; NULL for a mere place
    Vec3 position;    // its feet
    Vec3 points[WARY_MAX_POINTS];
    uint32_t point_count;
} LightTarget;

void wy_target_body(const Scene *scene, uint32_t slot, const Body *body, LightTarget *target);

// The light at one of the target's points before any lamp adds to it.
double wy_base_light(const Scene *scene, const LightTarget *target, uint32_t point);

// Fills the page with the slots of the lamps that may reach the target.
void wy_find_lamps(const Scene *scene, const LightTarget *target, Page *slots);

// A lamp as it stands.
typedef struct PlacedLamp {
    const Lamp *lamp;
    Vec3 position, direction;
    double cos_half_fov;
} PlacedLamp;

// A carried lamp's carrier lives. `target` may be NULL; a lamp that it carries goes with it, also for a stand-in.
PlacedLamp wy_place_lamp(const Scene *scene, uint32_t slot, const LightTarget *target);

// What a lamp adds at one of the target's points if nothing is in the way. Unless that is 0, it writes the ray.
double wy_unshadowed_light(const PlacedLamp *placed, const LightTarget *target, uint32_t point, Ray *ray);

enum { LIGHT_BATCH_RAYS = 64, LIGHT_BATCH_POINTS = 4 * WARY_MAX_POINTS };

// Works out the light of many targets, so that their rays are cast together.
typedef struct LightBatch {
    const Scene *scene;
    uint64_t rays_cast;
    uint32_t ray_count, point_count, target_count;
    Ray rays[LIGHT_BATCH_RAYS];
    double unshadowed[LIGHT_BATCH_RAYS]; // by ray
    uint8_t lit_points[LIGHT_BATCH_RAYS];
    double lights[LIGHT_BATCH_POINTS];   // by point, so far
    double *results[LIGHT_BATCH_POINTS]; // by target
    uint8_t point_counts[LIGHT_BATCH_POINTS];
} LightBatch;

void wy_light_batch_begin(LightBatch *batch, const Scene *scene);

// Each result is written by the time that the batch ends. A body's own `light` plays no part.
void wy_light_batch_add_body(LightBatch *batch, uint32_t slot, const Body *body, double *result);
// For a single point, `height` above `position`. `actor`, whose occluders cast no shadow on it, may be 0.
void wy_light_batch_add_place(LightBatch *batch, Vec3 position, double height, wary_id actor, double *result);
void wy_light_batch_end(LightBatch *batch);

// A batch of one body.
double wy_light_on_body(const Scene *scene, uint32_t slot, const Body *body);

static inline bool wy_has_own_light(const Scene *scene, uint32_t slot) {
    return (wy_body(scene, slot)->flags & BODY_SHADED) && wy_look(scene, slot)->light >= 0;
}

// The light on an actor, or on a stand-in for it, before its camouflage.
WY_INLINE double wy_light_of(const Scene *scene, uint32_t slot, const Body *body) {
    if (wy_has_own_light(scene, slot)) {
        return wy_look(scene, slot)->light;
    }
    if (WY_RARELY(scene->light_varies)) {
        return scene->lights ? scene->lights[slot] : wy_light_on_body(scene, slot, body);
    }
    return scene->ambient;
}

#endif
