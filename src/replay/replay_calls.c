// The public calls of wary/replay.h, but for the cast's.
#include "replay/replayer.h"

void wary_replay_def_init(wary_replay_def *def, uint32_t size) {
    if (def) {
        wy_export_def(def, size, &(wary_replay_def){.size = sizeof *def});
    }
}

static wary_status open_replay(wary_replay *replay, const void *bytes, Text *cause) {
    replay->bytes = wy_allocate(&replay->allocator, replay->length);
    if (!replay->bytes) {
        wy_write(cause, "out of memory");
        return WARY_OUT_OF_MEMORY;
    }
    memcpy(replay->bytes, bytes, (size_t)replay->length);
    WY_TRY(wy_open_recording(replay, cause));
    replay->world->occluders_stand_in = replay->def.use_occluders != 0;
    wary_status status = wy_start_at_keyframe(replay, 0);
    wy_write(cause, "%s", status == WARY_OK ? "" : wary_world_error(replay->world));
    return status;
}

wary_status wary_replay_create(const void *bytes, uint64_t length, const wary_replay_def *def, wary_replay **replay,
                               char *message, uint32_t capacity) {
    Text cause = wy_text(message, message ? capacity : 0);
    wary_replay_def full;
    wary_replay_def_init(&full, sizeof full);
    if (replay) {
        *replay = NULL;
    }
    const char *fault = !replay  ? "replay is NULL"
                        : !bytes ? "bytes is NULL"
                        : !wy_widen_sized(def, &full)
                            ? "replay.size is wrong: fill the struct with wary_replay_def_init()"
                        : !full.allocate != !full.free ? "replay.allocate and free must be given together"
                                                       : NULL;
    if (fault) {
        wy_write(&cause, "%s", fault);
        return WARY_INVALID;
    }
    Allocator allocator = {full.allocate, full.free, full.allocator_context};
    wary_replay *made = wy_allocate_zeroed(&allocator, sizeof *made);
    if (!made) {
        wy_write(&cause, "out of memory");
        return WARY_OUT_OF_MEMORY;
    }
    made->allocator = allocator;
    made->def = full;
    made->length = length;
    wary_status status = open_replay(made, bytes, &cause);
    if (status != WARY_OK) {
        wary_replay_destroy(made);
        return status;
    }
    *replay = made;
    return WARY_OK;
}

static wary_status check_idle(const wary_replay *replay) {
    return replay->is_busy ? WY_REFUSE(replay->world, WARY_BUSY,
                                       "a callback may not move or destroy the replay; do that after wary returns")
                           : WARY_OK;
}

wary_status wary_replay_destroy(wary_replay *replay) {
    if (!replay) {
        return WARY_OK;
    }
    WY_TRY(check_idle(replay));
    WY_TRY(wary_world_destroy(replay->world));
    Allocator allocator = replay->allocator;
    for (uint32_t i = 0; i < WY_COUNT(replay->checkpoints); i++) {
        wary_checkpoint_destroy(replay->checkpoints[i]);
    }
    wy_cast_free(&allocator, &replay->cast);
    wy_blocks_free(&allocator, &replay->stand_ins);
    wy_lookup_free(&allocator, &replay->stand_in_numbers);
    wy_lookup_free(&allocator, &replay->ids);
    wy_lookup_free(&allocator, &replay->mesh_blocks);
    wy_lookup_free(&allocator, &replay->answers.lists);
    wy_free(&allocator, replay->answers.normalized);
    WY_RELEASE(&allocator, replay->answers.all);
    WY_RELEASE(&allocator, replay->poses.by_slot);
    WY_RELEASE(&allocator, replay->steps);
    WY_RELEASE(&allocator, replay->keyframes);
    wy_free(&allocator, replay->bytes);
    wy_free(&allocator, replay);
    return WARY_OK;
}

wary_world *wary_replay_world(const wary_replay *replay) {
    return replay ? replay->world : NULL;
}

// A call that moves the replay starts with this, and ends with leave().
static wary_status enter(wary_replay *replay) {
    WY_TRY(wy_enter(wary_replay_world(replay), ACCESS_WRITE));
    WY_TRY(check_idle(replay));
    replay->is_busy = true;
    return WARY_OK;
}

static wary_status leave(wary_replay *replay, wary_status status) {
    replay->is_busy = false;
    return status;
}

wary_status wary_replay_step(wary_replay *replay) {
    WY_TRY(enter(replay));
    if (replay->is_broken) {
        return leave(replay, WY_REFUSE(replay->world, WARY_INVALID, "step %u could not be played; seek to go on",
                                       replay->progress.step + 1));
    }
    return leave(replay, replay->progress.step < replay->steps.count
                             ? wy_play_step(replay)
                             : WY_REFUSE(replay->world, WARY_NOT_FOUND, "the recording has no more steps"));
}

static uint32_t latest_keyframe(const wary_replay *replay, uint32_t step) {
    uint32_t index = replay->keyframes.count - 1;
    while (replay->keyframes.items[index].step > step) {
        index--;
    }
    return index;
}

// With `afresh`, it starts from a keyframe even where it could play on.
static wary_status seek(wary_replay *replay, uint32_t step, bool afresh) {
    WY_TRY(wy_check_number(replay->world, "step", step, 0, replay->steps.count));
    // The step itself is played, for its events and answers. Keyframes after the tuned step are of the game as it was.
    uint32_t before = step > 0 ? step - 1 : 0;
    uint32_t keyframe =
        latest_keyframe(replay, replay->tune && before > replay->tuned_step ? replay->tuned_step : before);
    uint32_t present = replay->progress.step;
    if (afresh || replay->is_broken || step < present || replay->keyframes.items[keyframe].step > present) {
        WY_TRY(wy_start_at_keyframe(replay, keyframe));
    }
    while (replay->progress.step < step) {
        WY_TRY(wy_play_step(replay));
    }
    return WARY_OK;
}

wary_status wary_replay_seek(wary_replay *replay, uint32_t step) {
    WY_TRY(enter(replay));
    return leave(replay, seek(replay, step, false));
}

uint32_t wary_replay_step_at(const wary_replay *replay, double time) {
    if (!replay || !(time > replay->progress.start_time + WY_INSTANT)) {
        return 0;
    }
    uint32_t step = 0;
    while (step + 1 < replay->steps.count && !wy_reached(time, replay->steps.items[step].time)) {
        step++;
    }
    return step + (replay->steps.count > 0);
}

double wary_replay_time_at(const wary_replay *replay, uint32_t step) {
    if (!replay) {
        return 0;
    }
    uint32_t played = step < replay->steps.count ? step : replay->steps.count;
    return played > 0 ? replay->steps.items[played - 1].time : replay->progress.start_time;
}

static wary_status retune(wary_replay *replay, wary_tune_fn *tune, void *context) {
    replay->tune = NULL;
    uint32_t present = replay->progress.step;
    WY_TRY(seek(replay, present, replay->progress.retuned));
    // A change of profile voids checkpoints, and at a keyframe the recording has none that it needs.
    uint32_t keyframe = latest_keyframe(replay, present);
    bool goes_back = tune && replay->has_checkpoints;
    replay->tune = tune;
    replay->tune_context = context;
    replay->tuned_step = goes_back ? replay->keyframes.items[keyframe].step : present;
    return goes_back ? wy_start_at_keyframe(replay, keyframe) : wy_tune_if_due(replay);
}

wary_status wary_replay_retune(wary_replay *replay, wary_tune_fn *tune, void *context) {
    WY_TRY(enter(replay));
    return leave(replay, retune(replay, tune, context));
}

wary_status wary_replay_get(const wary_replay *replay, wary_replay_progress *progress, uint32_t size) {
    WY_TRY(wy_enter(wary_replay_world(replay), ACCESS_READ));
    WY_TRY(wy_need_items(replay->world, progress, size, 1, "progress"));
    wary_replay_progress result = replay->progress;
    result.has_host_rays = replay->world->scene.host_rays != NULL;
    wy_export(progress, size, &result, sizeof result);
    return WARY_OK;
}
