// What senses, minds and selectors may see of a world: its actors, profiles, level and axes.
#ifndef WY_SCENE_H
#define WY_SCENE_H

#include "actor/actors.h"
#include "ground/ground.h"
#include "profile/profile.h"
#include "space/grid.h"
#include "space/level.h"

enum Review {
    REVIEW_REMOVALS = 1,   // an actor was destroyed
    REVIEW_SIDES = 2,      // a relation or a team changed, or an actor became unperceivable
    REVIEW_OWN = 4,        // for one observer: its acuity, profile or switches changed
    REVIEW_ATTRIBUTES = 8, // something that selectors read of their targets changed; not saved
    REVIEW_EVIDENCE = 16   // an item of evidence was destroyed, renamed or put right
};

enum { MARK_WORDS = 16 };

// The world's single values.
typedef struct Globals {
    double now;
    double rounding;      // what `now` lacks of the exact sum of the steps
    double previous_time; // when the latest step began
    double din;
    double ambient;   // if `has_lighting`
    double work_owed; // what searches and places have spent beyond their budget
    uint64_t steps;
    uint64_t seed;
    uint64_t actor_serial, zone_serial, stimulus_serial;
    uint32_t ray_budget;
    uint32_t has_lighting;   // it has had a lamp or an ambient light, so zones are read at points and not at the feet
    uint32_t has_had_places; // so an observer may hold one that its profile has lost
    uint32_t review;         // what observers must look at in the next step
    // Derived: the actors that were destroyed or changed sides, so that only those who know them need a review. A bit
    // stands for every slot with the same remainder.
    uint64_t marks[MARK_WORDS];
} Globals;

static inline double wy_ambient(const Globals *globals) {
    return globals->has_lighting ? globals->ambient : 1;
}

static inline void wy_set_ambient(Globals *globals, double level) {
    globals->ambient = level;
    globals->has_lighting = true;
}

static inline void wy_review_actor(Globals *globals, uint32_t review, uint32_t slot) {
    globals->review |= review;
    globals->marks[slot / 64 % MARK_WORDS] |= (uint64_t)1 << slot % 64;
}

static inline void wy_review_everyone(Globals *globals, uint32_t review) {
    globals->review |= review;
    for (uint32_t i = 0; i < MARK_WORDS; i++) {
        globals->marks[i] = UINT64_MAX;
    }
}

static inline bool wy_is_marked(const Globals *globals, uint32_t slot) {
    return globals->marks[slot / 64 % MARK_WORDS] >> slot % 64 & 1;
}

// The step in hand; between steps, both ends are now.
typedef struct Span {
    double start, end;
    double previous_start;
    uint64_t number; // from 0
} Span;

// What the call in progress, if any, lets a callback do.
typedef enum Access {
    ACCESS_READ,
    ACCESS_REPORT, // from a custom sense
    ACCESS_WRITE
} Access;

typedef struct ProfileSlot {
    Profile *profile;
    uint32_t users;
    uint32_t next_ordinal;
} ProfileSlot;

typedef struct Scene {
    Actors *actors;
    Globals *globals;
    Span span;
    Registry registry;
    WY_ARRAY(ProfileSlot) profiles;
    Level *level;
    Ground *ground; // a cache, so even a const Scene may search it; but only from the calling thread
    Grid *grid;
    bool shortcuts;       // to use margins and bounds, which change speed alone; tests switch them off
    bool has_zones;       // as of the level's latest commit
    bool light_varies;    // from place to place; as of wy_commit_light()
    bool grid_is_fresh;   // within a step only
    double ambient;       // as of wy_commit_light()
    const double *lights; // by slot, for the targets of this step's sightings, if the light varies; else NULL
    Vec3 up;
    double handedness; // 1, or -1 for left-handed axes
    double units_per_meter;
    wary_rays_fn *host_rays;
    void *host_rays_context;
    Access access;
    wary_world *world; // only to hand to the host's functions
} Scene;

typedef struct Regard {
    uint32_t relation; // enum wary_relation
    double gain;
} Regard;

static inline const Allocator *wy_allocator(const Scene *scene) {
    return &scene->registry.allocator;
}

static inline const Body *wy_body(const Scene *scene, uint32_t slot) {
    return &scene->actors->bodies.items[slot];
}

static inline const Look *wy_look(const Scene *scene, uint32_t slot) {
    return &scene->actors->looks.items[slot];
}

static inline const Traits *wy_traits(const Scene *scene, uint32_t slot) {
    return &scene->actors->traits.items[slot];
}

static inline wary_id wy_actor_id(const Scene *scene, uint32_t slot) {
    return wy_ids_at(&scene->actors->ids, slot);
}

static inline bool wy_actor_lives(const Scene *scene, wary_id id) {
    return wy_ids_live(&scene->actors->ids, id);
}

// The body is an observer's.
static inline const Profile *wy_profile_of(const Scene *scene, const Body *body) {
    return scene->profiles.items[body->profile - 1].profile;
}

static inline bool wy_is_perceiving(const Body *body) {
    return body->profile && (body->flags & BODY_PERCEIVING);
}

static inline Vec3 wy_to_host(const Scene *scene, Vec3 meters) {
    return wy_scale(meters, scene->units_per_meter);
}

static inline Vec3 wy_in_units(const double v[3], double unit) {
    return unit == 1 ? wy_vec(v) : (Vec3){v[0] / unit, v[1] / unit, v[2] / unit};
}

static inline Vec3 wy_to_meters(const Scene *scene, const double host[3]) {
    return wy_in_units(host, scene->units_per_meter);
}

// A body's facing, levelled, and the way to its right.
void wy_level_axes(const Scene *scene, const Body *body, Vec3 *forward, Vec3 *right);

Vec3 wy_place_turned(const Scene *scene, const Body *body, const wary_offset *offset);

// Where an offset on a body is.
static inline Vec3 wy_place_on(const Scene *scene, const Body *body, const wary_offset *offset) {
    return body->flags & BODY_UPRIGHT ? wy_add(body->position, wy_scale(scene->up, offset->up))
                                      : wy_place_turned(scene, body, offset);
}

static inline Vec3 wy_eye_of(const Scene *scene, uint32_t slot) {
    return wy_place_on(scene, wy_body(scene, slot), &wy_look(scene, slot)->eye);
}

// The body's `point_count` points.
static inline const wary_offset *wy_points_of(const Scene *scene, uint32_t slot) {
    uint32_t count;
    return wy_body(scene, slot)->point_count == 1 ? &wy_look(scene, slot)->point
                                                  : wy_actor_list(scene->actors, slot, LIST_POINTS, &count);
}

static inline double wy_radius_of(const Scene *scene, uint32_t slot) {
    return wy_body(scene, slot)->flags & BODY_SIZED ? wy_traits(scene, slot)->radius : 0;
}

// A number from the host's function, or WARY_UNSET if it is of no use.
static inline double wy_usable(double value) {
    return fabs(value) <= FAR_OFF ? value : WARY_UNSET;
}

// The stored attribute; else what `function`, which may be NULL, fetches; else WARY_UNSET.
double wy_attribute_value(const Scene *scene, uint32_t slot, wary_name name, const Function *function);

bool wy_actor_matches(const Scene *scene, uint32_t slot, const TagNode *query);

// The furthest that any observer looks.
double wy_longest_reach(const Scene *scene);

// Replaces `found` with the slots of the actors within `radius`, in order. False if memory ran out.
bool wy_actors_within(const Scene *scene, Vec3 center, double radius, Indices *found);

#endif
