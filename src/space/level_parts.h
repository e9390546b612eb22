// What a Level is made of, for the files of this folder.
#ifndef WY_LEVEL_PARTS_H
#define WY_LEVEL_PARTS_H

#include "space/kernels.h"

enum { ZONE_KINDS = 2 };

// Meshes are allocated one by one, so that occluders can point to them.
typedef struct MeshSlot {
    Mesh *mesh; // NULL while vacant
} MeshSlot;

struct Level {
    Allocator allocator;
    const Names *names;
    Kernels kernels;
    int32_t up;
    LevelState state;
    Ids mesh_ids;
    WY_ARRAY(MeshSlot) meshes;

    // Worked out from the state. None of it shrinks when a restore drops slots, since trees may still name them.
    WY_ARRAY(Placed) placed; // by slot
    uint32_t slot_bits;      // enough to number them
    bool has_owners;         // or ever had
    uint64_t digest;         // of the occluders, zones, lamps and links
    ChangedBoxes changes;
    Forest occluders;
    Forest zones[ZONE_KINDS];
    Forest lamps;                  // the reach of those that are lit
    WY_ARRAY(double) lamp_cosines; // by slot
    Indices carried_lamps;
    bool carried_lamps_changed;
    uint32_t ground_occluders; // those with a role in it
    GroundWatcher *ground_watcher;
    void *ground_watcher_context;
};

static inline void wy_announce_ground(const Level *level, const Box *changed) {
    if (level->ground_watcher) {
        level->ground_watcher(level->ground_watcher_context, changed);
    }
}

static inline Box wy_box_at(const Level *level, Vec3 point) {
    return wy_box_around(point, (Vec3){0, 0, 0}, false, level->up);
}

static inline bool wy_differs(const void *a, const void *b, size_t bytes) {
    return memcmp(a, b, bytes) != 0;
}

// A hint is 1 more than an occluder's slot, with a leaf of its mesh in the bits above.
static inline uint32_t wy_make_hint(const Level *level, const Placed *placed, uint32_t leaf) {
    return (leaf << level->slot_bits | (uint32_t)(placed - level->placed.items)) + 1;
}

static inline uint32_t wy_hinted_slot(const Level *level, uint32_t hint) {
    return (hint - 1) & ((1U << level->slot_bits) - 1);
}

static inline uint32_t wy_hinted_leaf(const Level *level, uint32_t hint) {
    return (hint - 1) >> level->slot_bits;
}

// What a slot adds to the level's digest. `mesh` is the occluder's, or NULL.
uint64_t wy_occluder_digest(const Level *level, uint32_t slot, const Occluder *occluder, const Mesh *mesh);
uint64_t wy_zone_digest(uint32_t slot, const Zone *zone);
uint64_t wy_lamp_digest(const Level *level, uint32_t slot, const Lamp *lamp);
uint64_t wy_link_digest(const Level *level, uint32_t slot, const Link *link);

// The lamps' part in the calls of level.h. Reserving makes room for `slots` in all, and restoring needs that room.
bool wy_lamps_reserve(Level *level, uint32_t slots);
void wy_lamps_restore(Level *level, const LevelState *state);
void wy_lamps_shift(Level *level, Vec3 offset);
void wy_lamps_trim(Level *level);
void wy_lamps_free(Level *level);

// The same for the links, which take the ground's settings with them.
bool wy_links_reserve(Level *level, uint32_t slots);
void wy_links_restore(Level *level, const LevelState *state);
void wy_links_shift(Level *level, Vec3 offset);
void wy_links_trim(Level *level);

// The product over the occluders that weaken the ray without stopping it.
float wy_partial_transmission(const Level *level, const Ray *ray);

#endif
