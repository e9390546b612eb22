#include "scenario/playback.h"

#include "file/number.h"
#include "scenario/play_clock.h"

static bool create_replay(wary_player *player, ErrorReport *report, const Node *path, const void *bytes,
                          uint64_t length) {
    wary_replay_def def;
    wary_replay_def_init(&def, sizeof def);
    def.simd = player->def.simd;
    def.allocate = player->def.allocate;
    def.free = player->def.free;
    def.allocator_context = player->def.allocator_context;
    def.use_occluders = player->def.use_occluders;
    char message[WARY_MESSAGE_BYTES] = "";
    wary_status status = wary_replay_create(bytes, length, &def, &player->playback->replay, message, sizeof message);
    if (status != WARY_OK && path) {
        return wy_report(report, status, path, "cannot play '%s': %s", path->text, message);
    }
    return status == WARY_OK || wy_report(report, status, NULL, "%s", message);
}

// With the recording's names as a scenario's, the rest of the player finds and lists actors in one way.
static bool list_cast(wary_player *player, ErrorReport *report) {
    Scenario *scenario = wy_allocate_zeroed(player->allocator, sizeof *scenario);
    player->scenario = player->playback->scenario = scenario;
    bool listed = scenario != NULL;
    const char *name;
    for (uint32_t i = 0; listed && (name = wary_replay_cast_at(player->playback->replay, i)) != NULL; i++) {
        listed = wy_add_named_actor(player->allocator, scenario, name);
    }
    return listed || wy_report_no_memory(report);
}

bool wy_open_playback(wary_player *player, ErrorReport *report, const Node *path, const void *bytes, uint64_t length) {
    Playback *playback = player->playback = wy_player_allocate(player, report, 1, sizeof *playback);
    if (!playback || !create_replay(player, report, path, bytes, length) || !list_cast(player, report)) {
        return false;
    }
    playback->arena.allocator = playback->expectation_arena.allocator = *player->allocator;
    player->world = wary_replay_world(playback->replay);
    wary_replay_get(playback->replay, &playback->progress, sizeof playback->progress);
    wary_world_def world;
    wary_world_get(player->world, &world, sizeof world);
    player->def.seed = world.seed;
    playback->scenario->up = world.up;
    player->def.rate = wy_recorded_rate(&playback->progress);
    player->steps = playback->progress.steps;
    playback->scenario->duration = playback->progress.end_time;
    return wy_follow_replay(player, report, WARY_OK);
}

void wy_free_playback(wary_player *player) {
    Playback *playback = player->playback;
    if (!playback) {
        return;
    }
    for (uint32_t i = 0; i < LIST_COUNT; i++) {
        WY_RELEASE(player->allocator, playback->lists[i]);
    }
    wy_free_scenario(player->allocator, playback->scenario);
    wy_arena_release(&playback->arena);
    wy_arena_release(&playback->expectation_arena);
}

bool wy_follow_replay(wary_player *player, ErrorReport *report, wary_status status) {
    Playback *playback = player->playback;
    bool tuning_failed = status != WARY_OK && playback->tuning_status != WARY_OK;
    playback->tuning_status = WARY_OK;
    if (tuning_failed) {
        wy_copy_to_caller(report->error, report->size, &playback->tuning_error, sizeof playback->tuning_error);
        report->status = status;
    } else {
        wy_check_world_status(player, report, NULL, status);
    }
    wary_replay_get(playback->replay, &playback->progress, sizeof playback->progress);
    player->step = playback->progress.step;
    player->stepped = false;
    wy_follow_game_clock(player);
    memset(playback->is_listed, 0, sizeof playback->is_listed);
    for (DrawnMesh *mesh = playback->meshes; mesh; mesh = mesh->next) {
        mesh->id = 0;
    }
    return status == WARY_OK;
}

bool wy_step_replay(wary_player *player, ErrorReport *report) {
    wary_status status = wary_replay_step(player->playback->replay);
    if (status == WARY_NOT_FOUND && player->step == player->steps) {
        return wy_report(report, status, NULL, "the recording ends here, at %s s",
                         wy_rounded_text(wy_player_time(player)).text);
    }
    player->stepped = wy_follow_replay(player, report, status);
    return player->stepped;
}

bool wy_seek_replay(wary_player *player, ErrorReport *report, uint32_t step) {
    return wy_follow_replay(player, report, wary_replay_seek(player->playback->replay, step));
}

wary_replay *wary_player_replay(const wary_player *player) {
    return player && player->playback ? player->playback->replay : NULL;
}
