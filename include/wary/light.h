// Lamps, the ambient light, and how well lit a place or an actor is.
//
// The light at a point is its zone's or the ambient, plus each lamp's intensity x (1 - distance / range) x
// transmission. Lamps never take it past 1, so they show only where the rest is darker than that. An actor's light is
// its own `light`, or else the mean over its points. A world that has never had a lamp or an ambient light reads zones
// at the actor's position instead.
#ifndef WARY_LIGHT_H
#define WARY_LIGHT_H

#include "wary/actor.h"

WARY_BEGIN

// Sets the light where no zone holds; it starts at 1.
WARY_API wary_status wary_world_set_ambient(wary_world *world, double level);
WARY_API double wary_world_ambient(const wary_world *world);

// A lamp with a `direction` and an `fov` is a spot, and one with a `direction` and no `position` is a sun.
// One with a `carrier` ignores both vectors: it is at `offset` on that actor, and points the way the actor faces. It
// lights its carrier whatever its cone, and goes out if the carrier is destroyed.
typedef struct wary_lamp_def {
    uint32_t size;
    int32_t enabled; // flag
    wary_id carrier;
    double position[3];  // optional
    double direction[3]; // optional: the way that it shines, of any length but 0
    wary_offset offset;
    double range; // WARY_UNSET: 10. A sun does not fade, and casts shadows this far, by default 1000.
    double intensity;
    double fov;
    const char *name;     // optional, for explanations and drawing
    const void *reserved; // NULL
} wary_lamp_def;

WARY_API void wary_lamp_def_init(wary_lamp_def *def, uint32_t size);
WARY_API wary_status wary_lamp_create(wary_world *world, const wary_lamp_def *def, wary_id *lamp);
WARY_API wary_status wary_lamp_destroy(wary_world *world, wary_id lamp);
WARY_API wary_status wary_lamp_get(const wary_world *world, wary_id lamp, wary_lamp_def *def, uint32_t size);
WARY_API wary_status wary_lamp_update(wary_world *world, wary_id lamp, const wary_lamp_def *def);

// Moves and turns a lamp; a NULL argument keeps its value. A carried lamp is put down, by default just where it is.
// A sun cannot be given a position.
WARY_API wary_status wary_lamp_place(wary_world *world, wary_id lamp, const double position[3],
                                     const double direction[3]);
WARY_API wary_status wary_lamp_set_intensity(wary_world *world, wary_id lamp, double intensity);
WARY_API wary_status wary_lamp_enable(wary_world *world, wary_id lamp, int32_t enabled);

// These two work the light out afresh, from the world as it stands, and may cast rays. A custom sense may call them.

// The light that sight would find on an actor, before its camouflage: the value for a light gem.
WARY_API wary_status wary_actor_light(wary_world *world, wary_id actor, double *light);

// The light at each of `count` positions (x, y, z, ...).
WARY_API wary_status wary_light_at(wary_world *world, const double *positions, double *lights, uint32_t count);

WARY_END

#endif
