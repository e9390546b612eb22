// Meshes, occluders, zones, lamps and links, and the rays and points tested against them. All is in metres and has been
// validated. An answer depends on the shapes and their ids alone: never on tree shape, SIMD width, hints or history.
#ifndef WY_LEVEL_H
#define WY_LEVEL_H

#include "base/ids.h"
#include "base/maths.h"
#include "base/names.h"
#include "space/page.h"
#include "space/tree.h"
#include "wary/actor.h"
#include "wary/level.h"

// The def's `solid`, plus 1.
enum Solidity { SOLID_BY_DEFAULT, NOT_SOLID, SOLID };

// The state of one occluder. It has no padding, and a vacant slot is all zero, so states compare with memcmp.
typedef struct Occluder {
    wary_id mesh;
    wary_id owner;
    Vec3 position;
    double rotation[4]; // a unit quaternion x, y, z, w, give or take rounding
    Vec3 half_extents;
    double radius;
    Vec3 from, to;
    double passes_sight, passes_sound;
    wary_name name;
    uint32_t shape; // enum wary_shape
    uint32_t enabled;
    uint32_t endless;
    uint32_t solidity; // enum Solidity
    uint32_t by_depth; // `passes_sight` is for each metre inside it
    uint32_t door;
    uint32_t unused;
} Occluder;

// The state of one zone, likewise.
typedef struct Zone {
    uint64_t serial; // the light zone with the greatest wins
    Vec3 position;
    Vec3 half_extents;
    double radius;
    double level;
    uint32_t kind; // enum wary_zone_kind
    uint32_t shape;
    uint32_t endless;
    uint32_t unused;
} Zone;

// The state of one lamp, likewise.
typedef struct Lamp {
    wary_id carrier;
    Vec3 position;  // zero for a sun or a carried lamp
    Vec3 direction; // of unit length, or zero
    wary_offset offset;
    double range, intensity, fov;
    wary_name name;
    uint32_t is_sun;
    uint32_t enabled;
    uint32_t unused;
} Lamp;

static inline bool wy_lamp_is_lit(const Lamp *lamp) {
    return lamp->enabled && lamp->intensity > 0;
}

static inline bool wy_lamp_has_position(const Lamp *lamp) {
    return !lamp->is_sun && !lamp->carrier;
}

// The state of one link, likewise.
typedef struct Link {
    Vec3 ends[2];
    double extra_length, passes_sound;
    wary_name name;
    uint32_t enabled, walkable, one_way;
} Link;

// The cells along each side of one of the ground's tiles.
enum { TILE_CELLS = 32 };

// The settings that the ground is built by.
typedef struct GroundRules {
    double cell_size, step_height, max_slope, headroom, max_sill;
    double budget; // of searches and places
    // Its height is the plane's. It moves with the world, so that a shift leaves the cells where they were in the
    // level.
    Vec3 origin;
} GroundRules;

// All of the level that a snapshot holds. The arrays are by slot, as long as their ids' generations.
typedef struct LevelState {
    Ids occluder_ids;
    WY_ARRAY(Occluder) occluders;
    Ids zone_ids;
    WY_ARRAY(Zone) zones;
    Ids lamp_ids;
    WY_ARRAY(Lamp) lamps;
    Ids link_ids;
    WY_ARRAY(Link) links;
    GroundRules ground_rules;
} LevelState;

typedef struct MeshInfo {
    uint64_t fingerprint; // of its triangles, the same on every platform
    wary_name name;
    uint32_t triangle_count;
    uint32_t kept_count; // of those, the ones that have an area
    uint32_t users;      // occluders that place it
} MeshInfo;

// Purposes of the ground's own rays, which only it stops. Doors let the first through by `passes_sound`, and the second
// whole.
enum { RAY_THROUGH_AIR = WARY_RAY_LIGHT + 1, RAY_ON_FOOT };

typedef struct Ray {
    Vec3 from, to;
    wary_id observer, target; // their occluders are ignored; 0 is nobody
    // Where the caster remembers what blocked this pair last time, to try it first. It may be NULL, and any value in
    // it is safe; 0 is no hint. Rays cast at the same time on different threads must not share one.
    uint32_t *hint;
    float transmission; // the answer
    uint32_t purpose;   // enum wary_ray_purpose
} Ray;

// The greatest margin of a ray that gets through, and of any ray, in metres.
#define CLEAR_MARGIN 0.6F
#define MOST_MARGIN 2.0F

enum { MOST_CHANGED_BOXES = 256 };

// Where occluders came, went or changed.
typedef struct ChangedBoxes {
    Box boxes[MOST_CHANGED_BOXES];
    uint32_t count;
    bool everywhere; // there were too many to list
} ChangedBoxes;

// A box in floats that surely holds center +- reach. An endless one has no top or bottom.
Box wy_box_around(Vec3 center, Vec3 reach, bool endless, int32_t up);

typedef struct Level Level;

// Calls that return a pointer, an id or a bool give NULL, 0 or false when memory runs out, and then change nothing.
Level *wy_level_create(const Allocator *allocator, const Names *names, int32_t up, int32_t simd);
void wy_level_destroy(Level *level);

// The def's indices are in range and its vertices finite; they are divided by `units_per_meter`.
wary_id wy_level_add_mesh(Level *level, const wary_mesh_def *def, wary_name name, double units_per_meter);
void wy_level_remove_mesh(Level *level, wary_id mesh);
const Ids *wy_level_mesh_ids(const Level *level);
const MeshInfo *wy_level_mesh(const Level *level, wary_id mesh);

// Visits a mesh's triangles that have an area, each as 9 floats, in an order that depends on the SIMD width.
typedef void TriangleFn(void *context, const float corners[9]);
void wy_level_visit_mesh(const Level *level, wary_id mesh, TriangleFn *visit, void *context);

// For a mesh that was made from those, and is not yet placed: gives it the original's fingerprint and count.
void wy_level_identify_mesh(Level *level, wary_id mesh, uint64_t fingerprint, uint32_t triangle_count);

const LevelState *wy_level_state(const Level *level);
wary_id wy_level_add_occluder(Level *level, const Occluder *occluder);
void wy_level_set_occluder(Level *level, wary_id id, const Occluder *occluder);
void wy_level_remove_occluder(Level *level, wary_id id);
wary_id wy_level_add_zone(Level *level, const Zone *zone);
void wy_level_set_zone(Level *level, wary_id id, const Zone *zone);
void wy_level_remove_zone(Level *level, wary_id id);
wary_id wy_level_add_lamp(Level *level, const Lamp *lamp);
void wy_level_set_lamp(Level *level, wary_id id, const Lamp *lamp);
void wy_level_remove_lamp(Level *level, wary_id id);
wary_id wy_level_add_link(Level *level, const Link *link);
void wy_level_set_link(Level *level, wary_id id, const Link *link);
void wy_level_remove_link(Level *level, wary_id id);
void wy_level_set_ground_rules(Level *level, const GroundRules *rules);

// The slots of the carried lamps that are lit. Before a commit, each must be told where it is; NULL is nowhere.
const Indices *wy_level_carried_lamps(Level *level);
void wy_level_carry_lamp(Level *level, uint32_t slot, const Vec3 *position);

// Takes a copy of `state`, whose meshes exist. Shapes that are already as it says cost only a comparison.
bool wy_level_restore(Level *level, const LevelState *state);

// Adds `offset` to the position of every occluder, zone, lamp and link.
void wy_level_shift(Level *level, Vec3 offset);

// A digest of the state, which is kept up to date as that changes.
uint64_t wy_level_digest(const Level *level);

// Drops the vacant slots at the end, and gives back their memory if it can.
void wy_level_trim(Level *level);

// If it is false, it does not matter whom a ray names.
bool wy_level_has_owners(const Level *level);

// What changed since wy_level_clear_changes().
const ChangedBoxes *wy_level_changes(const Level *level);
void wy_level_clear_changes(Level *level);

// Brings the trees up to date; it must come between a change and the calls below. With no change it costs nothing.
bool wy_level_commit(Level *level);

// The calls below may run on any number of threads at once, and never allocate.

// Sets each ray's transmission, and returns how many were answered by their hint.
uint32_t wy_level_cast(const Level *level, Ray *rays, uint32_t count);

// For a ray that was just cast, with a hint: while neither end moves this many metres, and no occluder near it changes,
// its transmission stays the same.
double wy_level_margin(const Level *level, const Ray *ray);

// The first occluder along the ray that weakens it, and how far along that is; 0 and 1 if there is none.
wary_id wy_level_blocker(const Level *level, const Ray *ray, double *fraction);

// The light of the last light zone that holds the point, else `ambient`; and the greatest din of those that do, else 0.
double wy_level_light(const Level *level, Vec3 point, double ambient);
double wy_level_din(const Level *level, Vec3 point);

// Whether there is a light zone, or a lamp that is lit.
bool wy_level_light_varies(const Level *level);

// Offers the page the slots of all lit lamps that reach within `radius` of `center`, and perhaps of others; and of
// those that `carrier`, which may be 0, has with it, wherever it is.
void wy_level_find_lamps(const Level *level, Vec3 center, double radius, wary_id carrier, Page *slots);

// The cosine of half a lamp's `fov`, with its tolerance.
double wy_level_lamp_cosine(const Level *level, uint32_t slot);

#endif
