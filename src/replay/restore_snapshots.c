// Reading a snapshot, as packed_snapshots.c wrote it, into the replay's world. What that has already is kept, so that
// seeking does not build meshes again.
#include "replay/replayer.h"

// The snapshot in hand.
typedef struct Restoring {
    wary_replay *replay;
    Unpacker *snapshot;
    Lookup wanted; // the world's ids of its profiles and meshes, and the keys of its functions
} Restoring;

static uint64_t function_mark(FunctionKind kind, wary_name name) {
    return (uint64_t)1 << 63 | (uint64_t)name << 8 | kind;
}

static bool want(Restoring *restoring, uint64_t key) {
    return wy_unpack_fits(restoring->snapshot,
                          wy_lookup_put(&restoring->replay->allocator, &restoring->wanted, key, 1));
}

static wary_status restore_functions(Restoring *restoring) {
    wary_replay *replay = restoring->replay;
    Unpacker *snapshot = restoring->snapshot;
    WY_TRY(wy_stand_in_for_rays(replay, wy_unpack_count(snapshot, 1) != 0));
    for (uint32_t count = wy_unpack_item_count(snapshot, UINT32_MAX, 2); count > 0; count--) {
        FunctionKind kind = (FunctionKind)wy_unpack_count(snapshot, FUNCTION_PLACE_TEST);
        const char *name = wy_unpack_text(snapshot);
        if (snapshot->fault) {
            break;
        }
        WY_TRY(wy_stand_in_for(replay, kind, name));
        want(restoring, function_mark(kind, wary_name_find(replay->world, name)));
    }
    return WARY_OK;
}

static wary_status restore_profile(Restoring *restoring, Blocks *blocks) {
    wary_replay *replay = restoring->replay;
    wary_id recorded = wy_unpack_id(restoring->snapshot);
    DefReader reader = wy_reader_for(replay, restoring->snapshot, blocks);
    const wary_profile_def *def = wy_unpack_def(&reader, WARY_DEF_PROFILE);
    if (!def || !wy_unpack_expect(restoring->snapshot, wy_id_kind(recorded) == ID_PROFILE && def->name, "profile")) {
        return WARY_OK;
    }
    wary_id profile = wary_profile_find(replay->world, def->name);
    WY_TRY(profile ? wary_profile_update(replay->world, profile, def)
                   : wary_profile_create(replay->world, def, &profile));
    want(restoring, profile);
    return wy_fits(replay->world, wy_lookup_put(&replay->allocator, &replay->ids, recorded, profile));
}

static wary_status restore_assets(Restoring *restoring) {
    wary_replay *replay = restoring->replay;
    Unpacker *snapshot = restoring->snapshot;
    for (uint32_t count = wy_unpack_item_count(snapshot, WARY_MAX_PROFILES, 4); count > 0; count--) {
        Blocks blocks = {0};
        wary_status status = restore_profile(restoring, &blocks);
        wy_blocks_free(&replay->allocator, &blocks);
        WY_TRY(status);
    }
    for (uint32_t count = wy_unpack_item_count(snapshot, WARY_MAX_ACTORS, 3); count > 0; count--) {
        wary_id mesh = wy_supply_mesh(replay, snapshot, wy_unpack_id(snapshot));
        if (mesh) {
            want(restoring, mesh);
        }
    }
    return WARY_OK;
}

// wary_load(), and then each occluder gets the very mesh that it had.
static wary_status load_with_meshes(wary_world *world, const Argument *arguments) {
    WY_TRY(wy_command_load.perform(world, arguments));
    const Restoring *restoring = arguments[2].data;
    DefReader reader = wy_reader_for(restoring->replay, restoring->snapshot, NULL);
    const LevelState *level = wy_level_state(world->scene.level);
    WY_EACH_USED(slot, &level->occluder_ids) {
        Occluder occluder = level->occluders.items[slot];
        wary_id mesh = occluder.shape == WARY_SHAPE_MESH ? wy_unpack_translated_id(&reader) : occluder.mesh;
        if (mesh != occluder.mesh &&
            wy_unpack_expect(reader.unpacker, wy_ids_live(wy_level_mesh_ids(world->scene.level), mesh), "mesh")) {
            occluder.mesh = mesh;
            wy_level_set_occluder(world->scene.level, wy_ids_at(&level->occluder_ids, slot), &occluder);
        }
    }
    return WARY_OK;
}

// Those that the game came to have later, or had destroyed.
static wary_status remove_others(const Restoring *restoring) {
    wary_world *world = restoring->replay->world;
    WY_EACH_USED(slot, &world->profile_ids) {
        wary_id profile = wy_ids_at(&world->profile_ids, slot);
        WY_TRY(wy_look_up(&restoring->wanted, profile) ? WARY_OK : wary_profile_destroy(world, profile));
    }
    const Ids *meshes = wy_level_mesh_ids(world->scene.level);
    WY_EACH_USED(slot, meshes) {
        wary_id mesh = wy_ids_at(meshes, slot);
        WY_TRY(wy_look_up(&restoring->wanted, mesh) ? WARY_OK : wary_mesh_destroy(world, mesh));
    }
    // A profile can do without only these two kinds, so only they would be called too early.
    for (Function *function = world->scene.registry.functions; function; function = function->next) {
        if (function->kind == FUNCTION_ATTRIBUTE || function->kind == FUNCTION_SENSE) {
            function->registered &= wy_look_up(&restoring->wanted, function_mark(function->kind, function->name)) != 0;
        }
    }
    wy_note_host_calls(world);
    return WARY_OK;
}

static wary_status restore(Restoring *restoring) {
    wary_replay *replay = restoring->replay;
    Unpacker *snapshot = restoring->snapshot;
    // Retuning the state that is about to go asks questions whose answers do not matter.
    bool is_playing = replay->is_playing;
    replay->is_playing = false;
    wary_status status = restore_functions(restoring);
    status = status == WARY_OK ? restore_assets(restoring) : status;
    replay->is_playing = is_playing;
    Unpacker save = wy_unpack_section(snapshot);
    if (status != WARY_OK || snapshot->fault) {
        return status;
    }
    Command load = wy_command_load;
    load.perform = load_with_meshes;
    WY_TRY(wy_perform(
        replay->world, &load,
        (Argument[]){{.data = save.next}, {.length = (uint64_t)(save.end - save.next)}, {.data = restoring}}));
    return snapshot->fault ? WARY_OK : remove_others(restoring);
}

wary_status wy_restore_snapshot(wary_replay *replay, Unpacker *snapshot) {
    memset(replay->is_taken, 0, sizeof replay->is_taken);
    Restoring restoring = {replay, snapshot, {0}};
    wary_status status = restore(&restoring);
    wy_lookup_free(&replay->allocator, &restoring.wanted);
    if (status != WARY_OK && status != WARY_OUT_OF_MEMORY) {
        return WY_REFUSE(replay->world, WARY_BAD_DATA, "the recording's save after step %u cannot be used: %s",
                         replay->progress.step, replay->world->error);
    }
    WY_TRY(status);
    return snapshot->fault ? WARY_OK : wy_tune(replay);
}
