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
    Kernels kernels;
    int32_t up;
    LevelState state;
    Ids mesh_ids;
    WY_ARRAY(MeshSlot) meshes;

    // Worked out from the state. None of it shrinks when a restore drops slots, since trees may still name them.
    WY_ARRAY(Placed) placed; // by slot
    uint32_t slot_bits;      // enough to number them
    bool has_owners;         // or ever had
    Forest occluders;
    Forest zones[ZONE_KINDS];
};

// The product over the occluders that weaken the ray without stopping it.
float wy_partial_transmission(const Level *level, const Ray *ray);

#endif
