// Turning what the listener hears into blocks, and sending those to the writer or the ring.
#include "replay/recorder.h"

#include "replay/packed_meshes.h"

static const double USUAL_KEYFRAME_SECONDS = 10;

// Unless the host says how often, keyframes are no more than one part in this many of a recording.
enum { KEYFRAME_SHARE = 10 };

static bool give_to_writer(Recorder *recorder, const void *bytes, uint64_t length) {
    Access before = wy_restrict(recorder->world, ACCESS_READ);
    bool is_taken = recorder->def.write(recorder->def.context, bytes, length) != 0;
    recorder->world->scene.access = before;
    return is_taken;
}

static void fail(Recorder *recorder, wary_status failure, const char *cause) {
    wary_recording_status *status = &recorder->status;
    if (status->failure == WARY_OK) {
        status->failure = failure;
        Text text = wy_text(status->cause, sizeof status->cause);
        wy_write(&text, "the recording ended after %llu steps: %s", (unsigned long long)status->steps, cause);
    }
}

static void send(Recorder *recorder, const Packer *block) {
    if (recorder->status.failure != WARY_OK) {
        return;
    }
    if (block->out_of_memory ||
        (!recorder->def.write && !wy_ring_add(block->allocator, &recorder->ring, block, &recorder->status))) {
        fail(recorder, WARY_OUT_OF_MEMORY, "out of memory");
    } else if (recorder->def.write && !give_to_writer(recorder, block->bytes, block->length)) {
        fail(recorder, WARY_INVALID, "its writer could take no more");
    } else {
        recorder->status.bytes += block->length;
    }
}

static void send_mesh(Recorder *recorder, wary_id mesh) {
    Packer block = {.allocator = recorder->block.allocator};
    wy_pack_mesh(&block, recorder->world, mesh);
    send(recorder, &block);
    wy_packer_free(&block);
}

static void begin_entries(Recorder *recorder) {
    recorder->block.length = recorder->roll.length = 0;
    wy_begin_block(&recorder->block);
    recorder->entries_start = wy_begin_section(&recorder->block);
}

// Ends the block of a step; or with a NULL `summary`, of a keyframe.
static void send_entries(Recorder *recorder, const StepSummary *summary) {
    Packer *block = &recorder->block;
    wy_finish_section(block, recorder->entries_start);
    wy_pack_number(block, wary_world_time(recorder->world));
    if (summary) {
        wy_pack_summary(block, summary);
    }
    wy_pack_bytes(block, recorder->roll.bytes, recorder->roll.length);
    block->out_of_memory |= recorder->roll.out_of_memory;
    if (!wy_end_block(block, 0, summary ? BLOCK_STEP : BLOCK_KEYFRAME)) {
        fail(recorder, WARY_LIMIT, "the calls of one step, or a save, take more than 4 GB");
    }
    send(recorder, block);
    begin_entries(recorder);
}

static void send_keyframe(Recorder *recorder) {
    wy_forget_poses(&recorder->poses);
    wy_roll_afresh(recorder);
    wy_pack_snapshot(recorder, LOG_SNAPSHOT, 0);
    recorder->keyframe_size = recorder->block.length;
    send_entries(recorder, NULL);
    recorder->keyframe_seconds = recorder->status.seconds;
    recorder->keyframe_bytes = recorder->status.bytes;
}

static bool is_keyframe_due(const Recorder *recorder) {
    const wary_recording_def *def = &recorder->def;
    double elapsed = recorder->status.seconds - recorder->keyframe_seconds + WY_INSTANT;
    // A ring can drop nothing between keyframes, so it may hold half as much again as it must.
    if (!def->write && elapsed >= def->seconds / 2) {
        return true;
    }
    return def->keyframes != WARY_UNSET
               ? elapsed >= def->keyframes
               : elapsed >= USUAL_KEYFRAME_SECONDS && recorder->status.bytes - recorder->keyframe_bytes >=
                                                          (KEYFRAME_SHARE - 1) * recorder->keyframe_size;
}

static void send_step(Recorder *recorder, double dt) {
    wary_recording_status *status = &recorder->status;
    StepSummary summary = wy_sum_up_step(recorder->world, (status->steps + 1) % recorder->def.hash_every == 0);
    summary.dt = dt;
    send_entries(recorder, &summary);
    if (status->failure != WARY_OK) {
        return;
    }
    status->steps++;
    status->seconds += dt;
    if (is_keyframe_due(recorder)) {
        send_keyframe(recorder);
    }
    if (!recorder->def.write) {
        wy_ring_keep_from(recorder->block.allocator, &recorder->ring,
                          status->seconds - recorder->def.seconds + WY_INSTANT);
    }
}

// Lets go of the world and the writer. A ring can still be read.
static void finish(Recorder *recorder, bool tells_writer) {
    if (!recorder->status.recording) {
        return;
    }
    recorder->status.recording = false;
    wy_detach_taps(recorder);
    if (recorder->def.write && tells_writer) {
        recorder->block.length = 0;
        wy_end_block(&recorder->block, wy_begin_block(&recorder->block), BLOCK_END);
        send(recorder, &recorder->block);
        if (!give_to_writer(recorder, NULL, 0)) {
            fail(recorder, WARY_INVALID, "its writer could not finish");
        }
    }
    const Allocator *allocator = recorder->block.allocator;
    wy_packer_free(&recorder->roll);
    wy_packer_free(&recorder->block);
    WY_RELEASE(allocator, recorder->poses.by_slot);
    WY_RELEASE(allocator, recorder->roll_rows);
    WY_RELEASE(allocator, recorder->ray_keys);
    wy_lookup_free(allocator, &recorder->checkpoint_numbers);
}

static void destroy(Recorder *recorder) {
    const Allocator *allocator = recorder->block.allocator;
    recorder->world->listener = (Listener){0};
    wy_ring_free(allocator, &recorder->ring);
    wy_packer_free(&recorder->opening);
    wy_free(allocator, recorder);
}

// A ring leaves meshes in the level until it is read, and takes a copy only of one that is about to go.
static void keep_destroyed_mesh(Recorder *recorder, wary_id mesh) {
    const Level *level = recorder->world->scene.level;
    if (recorder->def.write || !wy_ids_live(wy_level_mesh_ids(level), mesh) || wy_level_mesh(level, mesh)->users > 0) {
        return;
    }
    send_mesh(recorder, mesh);
    // Without the copy, its keyframes would name a mesh that is nowhere. A ring that has ended takes no more.
    if (recorder->status.failure != WARY_OK) {
        wy_ring_free(recorder->block.allocator, &recorder->ring);
    }
}

static void hear_before(void *context, const Call *call) {
    Recorder *recorder = context;
    if (call->from_callback) {
        return;
    }
    if (wy_is_command(call->command, &wy_command_world_destroy)) {
        wy_stop_recorder(recorder);
        return;
    }
    if (wy_is_command(call->command, &wy_command_mesh_destroy) && recorder->ring.first) {
        keep_destroyed_mesh(recorder, call->arguments[0].id);
    }
    recorder->wants_answers = recorder->status.recording;
}

// What a call that has succeeded needs besides its entry.
static void follow_call(Recorder *recorder, const Call *call) {
    const Command *command = call->command;
    if (wy_is_command(command, &wy_command_step)) {
        send_step(recorder, call->arguments[0].number);
    } else if (wy_is_command(command, &wy_command_mesh_create) && recorder->def.write) {
        send_mesh(recorder, *call->arguments[1].new_id);
    } else if (wy_is_command(command, &wy_command_actor_create)) {
        wy_roll_slot(recorder, wy_id_slot(*call->arguments[1].new_id));
    } else if (wy_is_command(command, &wy_command_actor_update) || wy_is_command(command, &wy_command_actor_destroy)) {
        wy_roll_slot(recorder, wy_id_slot(call->arguments[0].id));
    } else if (wy_is_command(command, &wy_command_load) || wy_is_command(command, &wy_command_checkpoint_restore)) {
        wy_roll_everyone(recorder);
    } else if (command->parameters[0].type == PARAMETER_FUNCTION || command->parameters[1].type == PARAMETER_FUNCTION) {
        recorder->block.out_of_memory |= !wy_attach_taps(recorder);
    }
}

static void hear_after(void *context, const Call *call, wary_status status) {
    Recorder *recorder = context;
    if (wy_is_command(call->command, &wy_command_world_destroy) || !recorder->status.recording) {
        return;
    }
    if (call->from_callback) {
        if (status == WARY_OK) {
            wy_pack_call(recorder, call);
        }
        return;
    }
    recorder->wants_answers = false;
    if (status == WARY_OK) {
        wy_pack_call(recorder, call);
        follow_call(recorder, call);
    }
    // Such a step may have gone part of the way, which no replay can repeat.
    bool is_partial = status == WARY_OUT_OF_MEMORY && wy_is_command(call->command, &wy_command_step);
    if (is_partial || recorder->block.out_of_memory) {
        fail(recorder, WARY_OUT_OF_MEMORY, "out of memory");
    }
    if (recorder->status.failure != WARY_OK) {
        finish(recorder, true);
    }
}

Recorder *wy_recorder_of(const wary_world *world) {
    return world->listener.before == hear_before ? world->listener.context : NULL;
}

static void pack_opening(Packer *packer, const wary_world *world, const wary_recording_def *def) {
    wy_pack_bytes(packer, RECORDING_MAGIC, RECORDING_MAGIC_BYTES);
    wy_pack_u32(packer, WARY_RECORDING_VERSION);
    uint64_t start = wy_begin_block(packer);
    wy_pack_text(packer, wary_version());
    wy_pack_count(packer, (uint32_t)world->def.up);
    wy_pack_count(packer, (uint32_t)world->def.left_handed);
    wy_pack_number(packer, world->def.units_per_meter);
    wy_pack_count(packer, def->cast_count);
    for (uint32_t i = 0; i < def->cast_count; i++) {
        wy_pack_text(packer, def->cast[i]);
    }
    wy_end_block(packer, start, BLOCK_INFO);
}

static void begin(Recorder *recorder) {
    const wary_world *world = recorder->world;
    pack_opening(&recorder->opening, world, &recorder->def);
    recorder->block.out_of_memory = recorder->opening.out_of_memory || !wy_attach_taps(recorder);
    if (recorder->def.write) {
        send(recorder, &recorder->opening);
        const Ids *meshes = wy_level_mesh_ids(world->scene.level);
        WY_EACH_USED(slot, meshes) {
            send_mesh(recorder, wy_ids_at(meshes, slot));
        }
    }
    begin_entries(recorder);
    send_keyframe(recorder);
}

wary_status wy_stop_recorder(Recorder *recorder) {
    finish(recorder, true);
    wary_status failure = recorder->status.failure;
    if (failure != WARY_OK) {
        wy_set_error(recorder->world, "%s", recorder->status.cause);
    }
    destroy(recorder);
    return failure;
}

wary_status wy_start_recorder(wary_world *world, const wary_recording_def *def) {
    const Allocator *allocator = wy_allocator(&world->scene);
    Recorder *recorder = wy_allocate(allocator, sizeof *recorder);
    WY_TRY(wy_fits(world, recorder != NULL));
    Packer empty = {.allocator = allocator};
    *recorder = (Recorder){
        .world = world, .def = *def, .status.recording = true, .opening = empty, .roll = empty, .block = empty};
    world->listener = (Listener){hear_before, hear_after, recorder};
    begin(recorder);
    if (recorder->status.failure == WARY_OK) {
        return WARY_OK;
    }
    finish(recorder, false);
    return wy_stop_recorder(recorder);
}
