// The public calls of wary/recording.h.
#include "replay/packed_meshes.h"
#include "replay/recorder.h"

void wary_recording_def_init(wary_recording_def *def, uint32_t size) {
    if (def) {
        wy_export_def(
            def, size,
            &(wary_recording_def){.size = sizeof *def, .hash_every = 120, .seconds = 60, .keyframes = WARY_UNSET});
    }
}

static wary_status accept_def(const wary_world *world, const wary_recording_def *def, wary_recording_def *full) {
    wary_recording_def_init(full, sizeof *full);
    if (!wy_widen_sized(def, full)) {
        return WY_REFUSE(world, WARY_INVALID, "recording.size is %u: fill the struct with wary_recording_def_init()",
                         def->size);
    }
    WY_TRY(wy_check_number(world, "recording.hash_every", full->hash_every, 1, UINT32_MAX));
    WY_TRY(wy_check_number(world, "recording.seconds", full->seconds, 1e-3, WARY_UNLIMITED));
    WY_TRY(full->keyframes == WARY_UNSET
               ? WARY_OK
               : wy_check_number(world, "recording.keyframes", full->keyframes, 1e-3, WARY_UNLIMITED));
    WY_TRY(wy_check_number(world, "recording.cast_count", full->cast_count, 0, WARY_MAX_ACTORS));
    WY_TRY(full->cast_count > 0 ? wy_need(world, full->cast, "recording.cast") : WARY_OK);
    for (uint32_t i = 0; i < full->cast_count; i++) {
        WY_TRY(wy_check_text(world, "a name in recording.cast", full->cast[i]));
    }
    return WARY_OK;
}

wary_status wary_recording_start(wary_world *world, const wary_recording_def *def) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    if (world->listener.before) {
        return WY_REFUSE(world, WARY_INVALID, "the world has a recording already; stop that one first");
    }
    wary_recording_def full;
    WY_TRY(accept_def(world, def, &full));
    WY_TRY(wy_check_delivered(world));
    return wy_start_recorder(world, &full);
}

wary_status wary_recording_stop(wary_world *world) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    Recorder *recorder = wy_recorder_of(world);
    return recorder ? wy_stop_recorder(recorder) : WARY_OK;
}

static uint64_t copy_ring(const Recorder *recorder, void *bytes, uint64_t capacity) {
    Packer packer = {.bytes = bytes, .capacity = capacity};
    wy_pack_bytes(&packer, recorder->opening.bytes, recorder->opening.length);
    const Ids *meshes = wy_level_mesh_ids(recorder->world->scene.level);
    WY_EACH_USED(slot, meshes) {
        wy_pack_mesh(&packer, recorder->world, wy_ids_at(meshes, slot));
    }
    wy_pack_ring(&packer, &recorder->ring);
    if (recorder->status.failure == WARY_OK) {
        wy_end_block(&packer, wy_begin_block(&packer), BLOCK_END);
    }
    return packer.length;
}

wary_status wary_recording_read(const wary_world *world, void *bytes, uint64_t capacity, uint64_t *length) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    WY_TRY(wy_need(world, length, "length"));
    const Recorder *recorder = wy_recorder_of(world);
    if (!recorder || !recorder->ring.first) {
        return WY_REFUSE(world, WARY_NOT_FOUND, "the world has no ring: %s",
                         !recorder             ? "call wary_recording_start() first"
                         : recorder->def.write ? "its recording goes to a writer"
                                               : recorder->status.cause);
    }
    *length = copy_ring(recorder, NULL, 0);
    if (bytes && capacity < *length) {
        return WY_REFUSE(world, WARY_LIMIT, "the recording takes %llu bytes, but capacity is %llu",
                         (unsigned long long)*length, (unsigned long long)capacity);
    }
    if (bytes) {
        copy_ring(recorder, bytes, *length);
    }
    return WARY_OK;
}

wary_status wary_recording_get(const wary_world *world, wary_recording_status *status, uint32_t size) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    WY_TRY(wy_need_items(world, status, size, 1, "status"));
    const Recorder *recorder = wy_recorder_of(world);
    wary_recording_status result = recorder ? recorder->status : (wary_recording_status){0};
    if (recorder && recorder->ring.first) {
        result.seconds -= recorder->ring.first->earlier_seconds;
        result.steps -= recorder->ring.first->earlier_steps;
        result.bytes = copy_ring(recorder, NULL, 0);
    }
    wy_export(status, size, &result, sizeof result);
    return WARY_OK;
}
