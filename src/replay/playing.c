// Playing a recording's blocks, and comparing each step with the game's.
#include "replay/replayer.h"

void wy_diverge(wary_replay *replay, const char *format, ...) {
    wary_replay_progress *progress = &replay->progress;
    if (progress->retuned) {
        return;
    }
    replay->has_strayed = true;
    if (progress->diverged_step == 0 || progress->step + 1 < progress->diverged_step) {
        progress->diverged_step = progress->step + 1;
        progress->diverged_time =
            progress->step < replay->steps.count ? replay->steps.items[progress->step].time : progress->end_time;
        Text text = wy_text(progress->divergence, sizeof progress->divergence);
        va_list arguments;
        va_start(arguments, format);
        wy_write_list(&text, format, arguments);
        va_end(arguments);
    }
}

wary_status wy_tune(wary_replay *replay) {
    return replay->progress.retuned ? replay->tune(replay->tune_context, replay->world) : WARY_OK;
}

wary_status wy_tune_if_due(wary_replay *replay) {
    if (!replay->tune || replay->progress.step != replay->tuned_step) {
        return WARY_OK;
    }
    replay->progress.retuned = replay->is_playing = true;
    wary_status status = wy_tune(replay);
    replay->is_playing = false;
    replay->is_broken = status != WARY_OK;
    return status;
}

static wary_status play_snapshot(wary_replay *replay, Unpacker *entries, bool is_wanted) {
    Unpacker snapshot = wy_unpack_section(entries);
    wary_status status = is_wanted && !entries->fault ? wy_restore_snapshot(replay, &snapshot) : WARY_OK;
    wy_pass_on_fault(entries, &snapshot);
    return status;
}

// With other tuning, the replay's own checkpoint is the one to go back to, since the snapshot is of the game.
static wary_status play_old_checkpoint(wary_replay *replay, Unpacker *entries) {
    uint32_t number = (uint32_t)wy_unpack_count(entries, MOST_RECORDED_CHECKPOINTS);
    bool has_own = replay->progress.retuned && number > 0 && replay->is_taken[number] &&
                   wary_checkpoint_restore(replay->world, replay->checkpoints[number]) == WARY_OK;
    WY_TRY(play_snapshot(replay, entries, !has_own));
    return number > 0 && !entries->fault ? wy_take_numbered_checkpoint(replay, number) : WARY_OK;
}

static wary_status play_entry(wary_replay *replay, Unpacker *entries, bool takes_snapshots) {
    uint64_t entry = wy_unpack_count(entries, UINT32_MAX);
    if (entry >= LOG_RAYS && entry <= LOG_REPORTS) {
        wy_file_answers(replay, entries, (LogEntry)entry);
        return WARY_OK;
    }
    wary_status status = entry == LOG_SNAPSHOT         ? play_snapshot(replay, entries, takes_snapshots)
                         : entry == LOG_OLD_CHECKPOINT ? play_old_checkpoint(replay, entries)
                                                       : wy_repeat_call(replay, entries, entry, false);
    replay->answers.call++;
    return status;
}

static wary_status play_block(wary_replay *replay, BlockParts *parts, bool takes_snapshots) {
    Unpacker *entries = &parts->entries;
    wy_drop_answers(&replay->answers);
    wy_follow_roll(replay, &parts->roll);
    wy_pass_on_fault(entries, &parts->roll);
    replay->reports_fault = (Unpacker){0};
    replay->is_playing = true;
    wary_status status = WARY_OK;
    while (status == WARY_OK && wy_has_more(entries)) {
        status = play_entry(replay, entries, takes_snapshots);
        wy_pass_on_fault(entries, &replay->reports_fault);
    }
    replay->is_playing = false;
    if (status == WARY_OK && entries->fault) {
        status =
            entries->out_of_memory
                ? wy_fits(replay->world, false)
                : WY_REFUSE(replay->world, WARY_BAD_DATA,
                            "the recording is corrupt, or newer than this wary: bad %s in step %u, before byte %llu",
                            entries->fault, replay->progress.step + 1,
                            (unsigned long long)(entries->next - replay->bytes));
    }
    replay->is_broken = status != WARY_OK;
    if (replay->is_broken) {
        wy_drop_answers(&replay->answers); // the last may not be whole
    }
    return status;
}

static wary_status pass_keyframe(wary_replay *replay, uint32_t index, bool loads) {
    replay->keyframe = index;
    replay->has_checkpoints = false;
    replay->has_strayed &= !loads;
    wy_forget_poses(&replay->poses);
    BlockParts parts = wy_block_parts(replay, &replay->keyframes.items[index], BLOCK_KEYFRAME);
    return play_block(replay, &parts, loads);
}

wary_status wy_start_at_keyframe(wary_replay *replay, uint32_t index) {
    wary_replay_progress *progress = &replay->progress;
    progress->step = replay->keyframes.items[index].step;
    progress->time = replay->keyframes.items[index].time;
    wy_forget_doubts(replay);
    wy_forget_actors(&replay->cast);
    wy_forget_normalized(&replay->answers);
    progress->retuned = false;
    WY_TRY(pass_keyframe(replay, index, true));
    return wy_tune_if_due(replay);
}

static void compare(wary_replay *replay, const StepSummary *game) {
    StepSummary own = wy_sum_up_step(replay->world, game->has_hash && !replay->progress.other_release);
    if (own.events != game->events) {
        wy_diverge(replay, "its events differ");
    } else if (own.meters != game->meters) {
        wy_diverge(replay, "an awareness meter differs");
    } else if (own.has_hash && own.hash != game->hash) {
        wy_diverge(replay, "the hash of all state differs, though events and meters agree; the cause may lie in any "
                           "step since the previous hash");
    }
}

wary_status wy_play_step(wary_replay *replay) {
    wary_replay_progress *progress = &replay->progress;
    uint32_t next = replay->keyframe + 1;
    if (next < replay->keyframes.count && replay->keyframes.items[next].step == progress->step) {
        WY_TRY(pass_keyframe(replay, next,
                             replay->has_strayed && (!progress->retuned || progress->step == replay->tuned_step)));
    }
    BlockParts parts = wy_block_parts(replay, &replay->steps.items[progress->step], BLOCK_STEP);
    WY_TRY(play_block(replay, &parts, true));
    if (!progress->retuned) {
        compare(replay, &parts.summary);
    }
    progress->step++;
    progress->time = parts.time;
    wy_settle_doubts(replay);
    return wy_tune_if_due(replay);
}
