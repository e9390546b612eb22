// Checkpoints: plain copies of a world's arrays.
#include "api/api.h"

struct wary_checkpoint {
    Allocator allocator;
    uintptr_t world_address;
    bool taken;
    uint64_t profile_revision;
    WY_ARRAY(ProfileSlot) profiles; // for their counts
    State state;
    LevelState level;
};

// Where an address is in the world's list of checkpoints, or would go.
static uint32_t find_address(const wary_world *world, uintptr_t address) {
    uint32_t low = 0;
    uint32_t high = world->checkpoints.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (world->checkpoints.items[middle] < address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_listed(const wary_world *world, uintptr_t address) {
    uint32_t index = find_address(world, address);
    return index < world->checkpoints.count && world->checkpoints.items[index] == address;
}

// The list has room. An address stays for good, because a checkpoint may be destroyed on another thread or after its
// world, and so cannot tell the world.
static void list_address(wary_world *world, uintptr_t address) {
    if (!is_listed(world, address)) {
        uint32_t index = find_address(world, address);
        uintptr_t *slot = &world->checkpoints.items[index];
        memmove(slot + 1, slot, (world->checkpoints.count++ - index) * sizeof *slot);
        *slot = address;
    }
}

// Addresses are reused, so each must know the other's. A world that took the address of the checkpoint's maker has
// never listed the checkpoint, whose own address has been in use for all of that world's life. A world that listed
// the address for an earlier checkpoint is not at the maker's address.
static bool belongs_to(const wary_checkpoint *checkpoint, const wary_world *world) {
    return checkpoint->world_address == (uintptr_t)world && is_listed(world, (uintptr_t)checkpoint);
}

static wary_status create_checkpoint(wary_world *world, const Argument *arguments) {
    wary_checkpoint **checkpoint = arguments[0].new_checkpoint;
    WY_TRY(wy_need(world, checkpoint, "checkpoint"));
    *checkpoint = NULL;
    WY_TRY(wy_fits(world, WY_RESERVE_MORE(wy_allocator(&world->scene), world->checkpoints, 1)));
    *checkpoint = wy_allocate_zeroed(wy_allocator(&world->scene), sizeof **checkpoint);
    WY_TRY(wy_fits(world, *checkpoint != NULL));
    (*checkpoint)->allocator = *wy_allocator(&world->scene);
    (*checkpoint)->world_address = (uintptr_t)world;
    list_address(world, (uintptr_t)*checkpoint);
    return WARY_OK;
}

const Command wy_command_checkpoint_create = {
    "wary_checkpoint_create", ACCESS_WRITE, create_checkpoint, {{"checkpoint", PARAMETER_NEW_CHECKPOINT, 0}}};

wary_status wary_checkpoint_create(wary_world *world, wary_checkpoint **checkpoint) {
    return wy_perform(world, &wy_command_checkpoint_create, (Argument[]){{.new_checkpoint = checkpoint}});
}

void wary_checkpoint_destroy(wary_checkpoint *checkpoint) {
    if (!checkpoint) {
        return;
    }
    Allocator allocator = checkpoint->allocator;
    WY_RELEASE(&allocator, checkpoint->profiles);
    wy_state_free(&allocator, &checkpoint->state);
    wy_level_state_free(&allocator, &checkpoint->level);
    wy_free(&allocator, checkpoint);
}

static wary_status check_owner(const wary_world *world, const wary_checkpoint *checkpoint) {
    WY_TRY(wy_need(world, checkpoint, "checkpoint"));
    return belongs_to(checkpoint, world)
               ? WARY_OK
               : WY_REFUSE(world, WARY_INVALID,
                           "the checkpoint belongs to another world; use a save to move between worlds");
}

static wary_status take_checkpoint(wary_world *world, const Argument *arguments) {
    wary_checkpoint *checkpoint = (wary_checkpoint *)arguments[0].checkpoint;
    WY_TRY(check_owner(world, checkpoint));
    WY_TRY(wy_check_delivered(world));
    const Allocator *allocator = &checkpoint->allocator;
    const Scene *scene = &world->scene;
    WY_TRY(wy_fits(world, WY_RESERVE(allocator, checkpoint->profiles, scene->profiles.count) &&
                              wy_state_reserve(allocator, &checkpoint->state, &world->state) &&
                              wy_level_state_copy(allocator, &checkpoint->level, wy_level_state(scene->level))));
    wy_state_copy(&checkpoint->state, &world->state);
    checkpoint->profiles.count = scene->profiles.count;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        checkpoint->profiles.items[i] = scene->profiles.items[i];
    }
    checkpoint->profile_revision = world->profile_revision;
    checkpoint->taken = true;
    return WARY_OK;
}

const Command wy_command_checkpoint_take = {
    "wary_checkpoint_take", ACCESS_WRITE, take_checkpoint, {{"checkpoint", PARAMETER_CHECKPOINT, 0}}};

wary_status wary_checkpoint_take(wary_world *world, wary_checkpoint *checkpoint) {
    return wy_perform(world, &wy_command_checkpoint_take, (Argument[]){{.checkpoint = checkpoint}});
}

static bool has_meshes(const wary_world *world, const LevelState *level) {
    for (uint32_t slot = 0; slot < level->occluders.count; slot++) {
        wary_id mesh = level->occluders.items[slot].mesh;
        if (mesh && !wy_ids_live(wy_level_mesh_ids(world->scene.level), mesh)) {
            return false;
        }
    }
    return true;
}

static wary_status restore_checkpoint(wary_world *world, const Argument *arguments) {
    const wary_checkpoint *checkpoint = arguments[0].checkpoint;
    WY_TRY(check_owner(world, checkpoint));
    const char *fault = !checkpoint->taken ? "it has never been taken"
                        : checkpoint->profile_revision != world->profile_revision
                            ? "a profile was updated or destroyed since it was taken; a save survives that"
                        : !has_meshes(world, &checkpoint->level) ? "it places a mesh that has been destroyed"
                                                                 : NULL;
    if (fault) {
        return WY_REFUSE(world, WARY_BAD_DATA, "the checkpoint cannot be restored: %s", fault);
    }
    WY_TRY(wy_fits(world, wy_state_reserve(wy_allocator(&world->scene), &world->state, &checkpoint->state) &&
                              wy_level_restore(world->scene.level, &checkpoint->level)));
    wy_state_copy(&world->state, &checkpoint->state);
    for (uint32_t i = 0; i < world->scene.profiles.count; i++) {
        ProfileSlot then = i < checkpoint->profiles.count ? checkpoint->profiles.items[i] : (ProfileSlot){0};
        world->scene.profiles.items[i].users = then.users;
        world->scene.profiles.items[i].next_ordinal = then.next_ordinal;
    }
    wy_start_afresh(world);
    return WARY_OK;
}

const Command wy_command_checkpoint_restore = {
    "wary_checkpoint_restore", ACCESS_WRITE, restore_checkpoint, {{"checkpoint", PARAMETER_CHECKPOINT, 0}}};

wary_status wary_checkpoint_restore(wary_world *world, const wary_checkpoint *checkpoint) {
    return wy_perform(world, &wy_command_checkpoint_restore, (Argument[]){{.checkpoint = checkpoint}});
}
