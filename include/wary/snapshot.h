// The state hash, checkpoints for rollback, and saves.
//
// Both forms hold all changing state. Meshes, profiles, registered functions and callbacks stay outside. A restored
// world has the same ids as the original, and goes on to give the same events and hashes.
#ifndef WARY_SNAPSHOT_H
#define WARY_SNAPSHOT_H

#include "wary/base.h"

WARY_BEGIN

// A hash of all changing state. It is the same for the same inputs on every platform and thread count. Its
// cost follows the actors and what they know: the level and the scents add nothing.
WARY_API uint64_t wary_world_hash(const wary_world *world);

// A copy in memory, for one world. Reusing one allocates only when the world has grown.
typedef struct wary_checkpoint wary_checkpoint;

WARY_API wary_status wary_checkpoint_create(wary_world *world, wary_checkpoint **checkpoint);

// Before or after its world is destroyed. NULL is allowed.
WARY_API void wary_checkpoint_destroy(wary_checkpoint *checkpoint);

WARY_API wary_status wary_checkpoint_take(wary_world *world, wary_checkpoint *checkpoint);

// WARY_BAD_DATA if a profile was updated or destroyed, or a placed mesh destroyed, since it was taken: use a save.
// WARY_INVALID for any world but the one it was created for.
WARY_API wary_status wary_checkpoint_restore(wary_world *world, const wary_checkpoint *checkpoint);

enum wary_save_format { WARY_SAVE_VERSION = 2 };

// Writes a portable save and sets `length` to its size. With NULL `bytes` it only measures; too small a `capacity`
// is WARY_LIMIT.
WARY_API wary_status wary_save(const wary_world *world, void *bytes, uint64_t capacity, uint64_t *length);

// Replaces the world's state with a save's. Create its profiles and meshes first; profiles, senses and selectors are
// matched by name, and may have been retuned, added or dropped since. A profile that is `in_saves`, as those that
// wary_file_apply() derives are, is created from the save if the world has none of its name.
WARY_API wary_status wary_load(wary_world *world, const void *bytes, uint64_t length);

// A profile or a mesh that a save uses. The save loads if each is in the world or in the save.
typedef struct wary_need {
    int32_t kind;                  // enum wary_def_kind: WARY_DEF_PROFILE or WARY_DEF_MESH
    uint32_t users;                // the actors that have it, or the occluders that place it
    int32_t in_world;              // flag
    int32_t in_save;               // flag
    char name[WARY_MESSAGE_BYTES]; // "" for a mesh without one, which is found by its triangles
} wary_need;

// Lists what a save uses, profiles first, and leaves the world as it is. A damaged save is refused as by wary_load().
WARY_API wary_status wary_save_needs(wary_world *world, const void *bytes, uint64_t length, wary_need *needs,
                                     uint32_t stride, uint32_t capacity, uint32_t *count);

WARY_END

#endif
