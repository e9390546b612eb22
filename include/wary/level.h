// The level: meshes, occluders, light and din zones, and rays. wary/light.h has its lamps.
#ifndef WARY_LEVEL_H
#define WARY_LEVEL_H

#include "wary/base.h"

WARY_BEGIN

// Triangles that any number of occluders can place. Triangles without area are kept and block nothing.
typedef struct wary_mesh_def {
    uint32_t size;
    uint32_t vertex_stride;  // bytes from one vertex to the next; 12 by default
    const char *name;        // optional; a save finds its meshes by name, else by their triangles
    const float *vertices;   // x, y, z in the host's units
    const uint32_t *indices; // three to a triangle; NULL takes the vertices in threes
    const void *reserved;    // NULL
    uint32_t vertex_count;
    uint32_t triangle_count;
} wary_mesh_def;

WARY_API void wary_mesh_def_init(wary_mesh_def *def, uint32_t size);
WARY_API wary_status wary_mesh_create(wary_world *world, const wary_mesh_def *def, wary_id *mesh);

// Fails while an occluder places the mesh.
WARY_API wary_status wary_mesh_destroy(wary_world *world, wary_id mesh);

// For drawing: lists a mesh's triangles that have an area, in no set order, each as 9 floats in the host's units.
WARY_API wary_status wary_mesh_triangles(const wary_world *world, wary_id mesh, float *corners, uint32_t capacity,
                                         uint32_t *count);

enum wary_shape { WARY_SHAPE_BOX = 0, WARY_SHAPE_SPHERE = 1, WARY_SHAPE_WALL = 2, WARY_SHAPE_MESH = 3 };

// A shape is turned by `rotation` about its own origin, then moved to `position`. All of it is in the host's units.
typedef struct wary_occluder_def {
    uint32_t size;
    int32_t shape; // enum wary_shape
    wary_id mesh;
    wary_id owner; // an actor whose rays, to or from it, ignore this occluder
    double position[3];
    double rotation[4];     // a quaternion x, y, z, w of any length but 0
    double half_extents[3]; // box, about its origin
    double radius;          // sphere, about its origin
    double from[3];         // wall: its two ends, whose heights do not matter
    double to[3];
    double passes_sight;
    double passes_sound;
    const char *name;     // optional, for explanations
    const void *reserved; // NULL
    int32_t enabled;      // flag
    int32_t endless;      // flag: a box or sphere without top or bottom, for 2D; a wall always is
    int32_t solid; // flag: it stops touch, scent and feet; -1 decides by what it passes, as docs/concepts.md says
    int32_t door;  // flag: walks go through it, and so do the ways of sound, at the price of `passes_sound`
    double passes_sight_per_meter; // box, sphere: for each metre inside it, in place of `passes_sight`; or WARY_UNSET
} wary_occluder_def;

WARY_API void wary_occluder_def_init(wary_occluder_def *def, uint32_t size);
WARY_API wary_status wary_occluder_create(wary_world *world, const wary_occluder_def *def, wary_id *occluder);
WARY_API wary_status wary_occluder_destroy(wary_world *world, wary_id occluder);
WARY_API wary_status wary_occluder_get(const wary_world *world, wary_id occluder, wary_occluder_def *def,
                                       uint32_t size);
WARY_API wary_status wary_occluder_update(wary_world *world, wary_id occluder, const wary_occluder_def *def);

// Moves and turns an occluder, without rebuilding any mesh. A NULL argument keeps its value.
WARY_API wary_status wary_occluder_place(wary_world *world, wary_id occluder, const double position[3],
                                         const double rotation[4]);
WARY_API wary_status wary_occluder_enable(wary_world *world, wary_id occluder, int32_t enabled);

enum wary_zone_kind { WARY_ZONE_LIGHT = 0, WARY_ZONE_DIN = 1 };

// An upright box or a sphere, in the host's units. Its surface belongs to it.
typedef struct wary_zone_def {
    uint32_t size;
    int32_t kind; // enum wary_zone_kind
    double position[3];
    double half_extents[3];
    double radius;
    double level;    // the light, where the last zone created wins; or the din, where the greatest does
    int32_t shape;   // WARY_SHAPE_BOX or WARY_SHAPE_SPHERE
    int32_t endless; // flag
} wary_zone_def;

WARY_API void wary_zone_def_init(wary_zone_def *def, uint32_t size);
WARY_API wary_status wary_zone_create(wary_world *world, const wary_zone_def *def, wary_id *zone);
WARY_API wary_status wary_zone_destroy(wary_world *world, wary_id zone);
WARY_API wary_status wary_zone_get(const wary_world *world, wary_id zone, wary_zone_def *def, uint32_t size);
WARY_API wary_status wary_zone_update(wary_world *world, wary_id zone, const wary_zone_def *def);

// Sets the din that is everywhere.
WARY_API wary_status wary_world_set_din(wary_world *world, double level);

enum wary_ray_purpose {
    WARY_RAY_SIGHT = 0,
    WARY_RAY_SOUND = 1, // the only purpose that uses `passes_sound`
    WARY_RAY_PROXIMITY = 2,
    WARY_RAY_SELECTOR = 3,
    WARY_RAY_SOLID = 4, // for touch and scent: 0 behind anything solid, glass included, and 1 through smoke and bushes
    WARY_RAY_LIGHT = 5  // from a lamp, and weakened as sight is; `observer` is its carrier, and `target` whom it lights
};

// A question and its answer.
typedef struct wary_ray {
    double from[3];
    double to[3];
    wary_id observer; // either actor may be 0
    wary_id target;
    int32_t purpose; // enum wary_ray_purpose
    int32_t reserved;
    double transmission; // answer: 0 (blocked) to 1 (clear)
    double fraction;     // answer: how far along the ray its first blocker is; 1 if there is none
    uint64_t blocker;    // answer: an occluder's id, or the host's own number for it; 0 if there is none
} wary_ray;

// Answers a batch of rays, which arrive marked clear. It is called on the thread that called wary, and may only read
// the world.
typedef void wary_rays_fn(void *context, wary_ray *rays, uint32_t stride, uint32_t count);

// Has the host's physics answer all rays in place of the occluders; NULL goes back to them.
WARY_API wary_status wary_world_set_rays(wary_world *world, wary_rays_fn *rays, void *context);

// Answers rays as the senses' are answered. `find_blockers` (a flag) also fills in `fraction` and `blocker`, which
// takes longer.
WARY_API wary_status wary_rays_cast(wary_world *world, wary_ray *rays, uint32_t stride, uint32_t count,
                                    int32_t find_blockers);

WARY_END

#endif
