// What the ground is made from: the level's solid occluders as triangles, and word of where they have changed.
#ifndef WY_SURFACES_H
#define WY_SURFACES_H

#include "space/level.h"

typedef enum GroundRole {
    ROLE_NONE,  // smoke, a bush, an actor's own body, or switched off
    ROLE_WALL,  // it stops feet and sound
    ROLE_DOOR,  // feet go through, and sound by its `passes_sound`
    ROLE_HATCH, // a door that lies flat, and so is a floor
    ROLE_SCREEN // a fence or grating, which stops feet and hardly muffles sound
} GroundRole;

// Shapes without a top or a bottom reach this far up and down.
#define ENDLESS_HEIGHT (8 * WARY_MAX_COORDINATE)

typedef struct Surface {
    Vec3 corners[3];
    uint32_t slot; // of its occluder
    GroundRole role;
    bool has_inside; // a box's or sphere's, whose corners run anticlockwise as seen from outside
} Surface;

typedef void SurfaceVisitor(void *context, const Surface *surface);

// Visits every triangle that may touch the region, in no fixed order and perhaps twice. It needs a commit first.
void wy_level_visit_surfaces(const Level *level, const Box *region, SurfaceVisitor *visit, void *context);

// Whether any occluder is part of the ground, or there is a link.
bool wy_level_has_ground(const Level *level);

// The box round those; false if there are none.
bool wy_level_ground_bounds(const Level *level, Box *bounds);

// Is told at once of each place where the ground has changed. NULL is everywhere.
typedef void GroundWatcher(void *context, const Box *changed);
void wy_level_watch_ground(Level *level, GroundWatcher *watcher, void *context);

#endif
