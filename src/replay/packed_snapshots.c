// Writing a snapshot: a save, with all that a save leaves to the host; restore_snapshots.c reads it. In order:
//
//   whether the host answers rays
//   each registered function's kind and name
//   each profile's id and def
//   each mesh's id
//   the save, as a section
//   the mesh of each occluder that places one, since a save cannot tell identical meshes apart
#include "replay/recorder.h"
#include "snapshot/codec.h"

// Loading works out each meter's rate again, and an explanation each entry's strength. The game may have asked its
// normalizers for those long before, so they are asked once more.
static void prime_normalizers(Recorder *recorder) {
    wary_world *world = recorder->world;
    const Scene *scene = &world->scene;
    if (!wy_any_calls_host(scene)) {
        return;
    }
    Access before = wy_restrict(world, ACCESS_READ);
    recorder->wants_answers = true;
    Outbox outbox = {.events = &world->state.pending};
    WY_EACH_USED(slot, &scene->actors->ids) {
        if (!wy_body(scene, slot)->profile) {
            continue;
        }
        Mind mind = wy_mind_open(scene, slot, &outbox);
        if (mind.profile->score_normalizer) {
            wy_mind_rebuild(&mind);
        }
        for (uint32_t place = 0; mind.profile->calls_host && place < mind.records->count; place++) {
            WY_EACH_ENTRY(entry, wy_record_at(&mind, place)) {
                wy_normalized(&mind.profile->senses[entry->sense], entry->raw);
            }
        }
    }
    recorder->wants_answers = false;
    world->scene.access = before;
}

static void pack_functions(Packer *packer, const Scene *scene) {
    wy_pack_count(packer, scene->host_rays != NULL);
    uint32_t count = 0;
    for (const Function *function = scene->registry.functions; function; function = function->next) {
        count += function->registered;
    }
    wy_pack_count(packer, count);
    for (const Function *function = scene->registry.functions; function; function = function->next) {
        if (function->registered) {
            wy_pack_count(packer, function->kind);
            wy_pack_name(packer, &scene->registry.names, function->name);
        }
    }
}

static void pack_assets(Packer *packer, const wary_world *world) {
    wy_pack_count(packer, world->profile_ids.used_count);
    WY_EACH_USED(slot, &world->profile_ids) {
        wy_pack_id(packer, wy_ids_at(&world->profile_ids, slot));
        wy_pack_def(packer, &world->scene.registry.names, WARY_DEF_PROFILE,
                    &world->scene.profiles.items[slot].profile->def);
    }
    const Ids *meshes = wy_level_mesh_ids(world->scene.level);
    wy_pack_count(packer, meshes->used_count);
    WY_EACH_USED(slot, meshes) {
        wy_pack_id(packer, wy_ids_at(meshes, slot));
    }
}

// It follows a call that succeeded, so no events are waiting for memory.
static void pack_save(Packer *packer, const wary_world *world) {
    uint64_t length = wy_write_save(world, NULL, 0);
    wy_pack_u32(packer, (uint32_t)length);
    unsigned char *room = wy_packer_room(packer, length);
    packer->length += room ? wy_write_save(world, room, length) : 0;
}

void wy_pack_snapshot(Recorder *recorder, LogEntry entry, uint32_t checkpoint) {
    const wary_world *world = recorder->world;
    Packer *packer = &recorder->block;
    prime_normalizers(recorder);
    wy_pack_count(packer, entry);
    if (entry == LOG_OLD_CHECKPOINT) {
        wy_pack_count(packer, checkpoint);
    }
    uint64_t start = wy_begin_section(packer);
    pack_functions(packer, &world->scene);
    pack_assets(packer, world);
    pack_save(packer, world);
    const LevelState *level = wy_level_state(world->scene.level);
    WY_EACH_USED(slot, &level->occluder_ids) {
        if (level->occluders.items[slot].shape == WARY_SHAPE_MESH) {
            wy_pack_id(packer, level->occluders.items[slot].mesh);
        }
    }
    wy_finish_section(packer, start);
    memset(recorder->is_taken, 0, sizeof recorder->is_taken);
}
