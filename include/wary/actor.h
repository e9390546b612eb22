// Actors, their poses, and the relations between them.
#ifndef WARY_ACTOR_H
#define WARY_ACTOR_H

#include "wary/base.h"

WARY_BEGIN

// A place on an actor's body, in metres from its position. Forward is its facing, levelled.
typedef struct wary_offset {
    double forward;
    double up;
    double right;
} wary_offset;

typedef struct wary_attribute {
    double value;
    const char *name;
    const void *reserved; // NULL
} wary_attribute;

typedef struct wary_actor_def {
    uint32_t size;
    int32_t item;    // flag: a pickup, cover spot, grenade or body
    wary_id profile; // 0 for an actor that only is perceived
    uint64_t user_data;
    double position[3];
    double facing[3]; // of any length but 0
    double velocity[3];
    wary_offset eye;
    double light; // WARY_UNSET: what falls on it; see wary/light.h
    double camouflage;
    double acuity;
    double alarm;
    const char *name; // optional, for explanations and drawing; kept as long as the world
    const char *team;
    const char *gives;
    const char *evidence;
    const wary_offset *points; // what rays aim at; none means one point 1.2 m up, or 0.1 m for an item
    const char *const *tags;
    const wary_attribute *attributes;
    const void *reserved; // NULL
    uint32_t point_count;
    uint32_t tag_count;
    uint32_t attribute_count;
    int32_t perceivable; // flag
    int32_t perceiving;  // flag
    int32_t tampered;    // flag
    double radius;       // of its body, in metres; proximity is measured between bodies
} wary_actor_def;

WARY_API void wary_actor_def_init(wary_actor_def *def, uint32_t size);

WARY_API wary_status wary_actor_create(wary_world *world, const wary_actor_def *def, wary_id *actor);

// Ends every contact, record and choice that names the actor. The events come with the next step's, in which the
// selectors that had chosen it choose again.
WARY_API wary_status wary_actor_destroy(wary_world *world, wary_id actor);

// 1 if the id is a live actor, else 0.
WARY_API int32_t wary_actor_exists(const wary_world *world, wary_id actor);

// Reads every field. The arrays in `def` stay valid until the next wary_actor_get().
WARY_API wary_status wary_actor_get(wary_world *world, wary_id actor, wary_actor_def *def, uint32_t size);

// Replaces every field, as a rule after wary_actor_get(). The observer keeps what it knows.
WARY_API wary_status wary_actor_update(wary_world *world, wary_id actor, const wary_actor_def *def);

// The def's `user_data`, or 0 for a stale id.
WARY_API uint64_t wary_actor_user_data(const wary_world *world, wary_id actor);

// Lists the live actors.
WARY_API wary_status wary_actors(const wary_world *world, wary_id *actors, uint32_t capacity, uint32_t *count);

// Lists the actors within `radius` metres of a position, perceived or not. It uses the neighbour grid when called
// from a custom sense, and otherwise visits every actor.
WARY_API wary_status wary_actors_near(wary_world *world, const double position[3], double radius, wary_id *actors,
                                      uint32_t capacity, uint32_t *count);

typedef struct wary_pose {
    wary_id actor;
    double position[3];
    double facing[3];
    double velocity[3];
} wary_pose;

// Moves many actors at once. If one pose is bad, none is applied.
WARY_API wary_status wary_poses_set(wary_world *world, const wary_pose *poses, uint32_t stride, uint32_t count);

// Fills in the poses whose `actor` the caller has set.
WARY_API wary_status wary_poses_get(const wary_world *world, wary_pose *poses, uint32_t stride, uint32_t count);

// Moves one actor. A NULL vector keeps its value.
WARY_API wary_status wary_actor_move(wary_world *world, wary_id actor, const double position[3], const double facing[3],
                                     const double velocity[3]);

// The fields that games change often.
enum wary_property {
    WARY_PROPERTY_LIGHT = 0,
    WARY_PROPERTY_CAMOUFLAGE = 1,
    WARY_PROPERTY_ACUITY = 2,
    WARY_PROPERTY_ALARM = 3,
    WARY_PROPERTY_PERCEIVABLE = 4,
    WARY_PROPERTY_PERCEIVING = 5,
    WARY_PROPERTY_TAMPERED = 6
};

WARY_API wary_status wary_actor_set(wary_world *world, wary_id actor, int32_t property, double value);

// Gives the actor another profile, or none with 0. Senses and selectors carry over by name; records stay.
WARY_API wary_status wary_actor_set_profile(wary_world *world, wary_id actor, wary_id profile);

// Switches one sense of one observer on or off.
WARY_API wary_status wary_actor_enable_sense(wary_world *world, wary_id observer, wary_name sense, int32_t enabled);

// Stores a named number; WARY_UNSET removes it. Reading one that is not stored gives WARY_UNSET.
WARY_API wary_status wary_actor_set_attribute(wary_world *world, wary_id actor, wary_name attribute, double value);
WARY_API wary_status wary_actor_get_attribute(const wary_world *world, wary_id actor, wary_name attribute,
                                              double *value);

// 1 if the actor has this tag or one below it ("pickup" for "pickup.health"), else 0.
WARY_API int32_t wary_actor_has_tag(const wary_world *world, wary_id actor, wary_name tag);

// How one team or actor regards another, one way. Give each side as a team or as an actor.
typedef struct wary_relation_def {
    uint32_t size;
    int32_t relation; // enum wary_relation; 0 keeps it
    wary_id from_actor;
    wary_id to_actor;
    double gain; // WARY_UNSET: 1, or 0 for a friend
    const char *from_team;
    const char *to_team;
} wary_relation_def;

WARY_API void wary_relation_def_init(wary_relation_def *def, uint32_t size);

// Overrides a pair from the next step on. With neither `relation` nor `gain`, it removes the override.
WARY_API wary_status wary_relation_set(wary_world *world, const wary_relation_def *def);

// How `from` regards `to`. Either result may be NULL.
WARY_API wary_status wary_relation_get(const wary_world *world, wary_id from, wary_id to, int32_t *relation,
                                       double *gain);

WARY_END

#endif
