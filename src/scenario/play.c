// A player's life: making one of a scenario or of a recording, moving it and destroying it.
#include "scenario/play.h"

#include "file/number.h"
#include "scenario/play_clock.h"
#include "scenario/play_expect.h"
#include "scenario/play_names.h"
#include "scenario/play_saves.h"
#include "scenario/play_scenario.h"
#include "scenario/playback.h"
#include "scenario/playback_file.h"

void wary_player_def_init(wary_player_def *def, uint32_t size) {
    wy_copy_to_caller(def, size, &(wary_player_def){.size = size, .rate = WARY_UNSET, .keyframes = 5, .seed = 1},
                      sizeof *def);
}

static bool check_number(ErrorReport *report, const char *name, double value, double least, double most) {
    return (value >= least && value <= most) ||
           wy_report(report, WARY_INVALID, NULL, "%s is %s, but must be from %s to %s", name,
                     isfinite(value) ? wy_number_text(value).text : "not finite", wy_number_text(least).text,
                     wy_number_text(most).text);
}

static bool check_def(ErrorReport *report, const wary_player_def *def) {
    return check_number(report, "sample", def->sample, 0, 1e9) &&
           check_number(report, "keyframes", def->keyframes, 0, 1e9) &&
           (!def->allocate == !def->free ||
            wy_report(report, WARY_INVALID, NULL, "allocate and free must be given together"));
}

static bool complete_def(ErrorReport *report, const wary_file *file, wary_player_def *def) {
    if (!wary_file_has_scenario(file)) {
        const Node *place = file && file->sources.count > SOURCE_ROOT ? &(Node){.source = SOURCE_ROOT} : NULL;
        return wy_report(report, WARY_BAD_DATA, place,
                         "there is no scenario to play: that takes a duration and actors");
    }
    def->rate = def->rate == WARY_UNSET ? file->scenario->rate : def->rate;
    def->seed = def->replace_seed ? def->seed : file->scenario->seed;
    return check_number(report, "rate", def->rate, 1e-6, 1e6) && check_def(report, def) &&
           wy_check_steps(report, file->scenario, def->rate);
}

// `place`, which may be NULL, is where a file names the recording.
static bool check_playback_def(ErrorReport *report, const Node *place, const wary_player_def *def) {
    const char *replaced = def->rate != WARY_UNSET ? "rate" : def->replace_seed ? "seed" : NULL;
    return replaced ? wy_report(report, WARY_INVALID, place,
                                "a recording plays with the game's own %s, which cannot be replaced", replaced)
                    : check_def(report, def);
}

static bool take_arguments(ErrorReport *report, const wary_player_def *def, wary_player_def *full, wary_player **out) {
    wary_player_def_init(full, sizeof *full);
    if (!out) {
        return wy_report(report, WARY_INVALID, NULL, "player is NULL");
    }
    *out = NULL;
    return wy_copy_from_caller(report, full, def, "wary_player_def_init");
}

// One without a scenario or a world yet.
static wary_player *new_player(ErrorReport *report, const wary_player_def *def) {
    Allocator allocator = {def->allocate, def->free, def->allocator_context};
    wary_player *player = wy_allocate_zeroed(&allocator, sizeof *player);
    if (!player) {
        wy_report_no_memory(report);
        return NULL;
    }
    player->file = report->file;
    player->def = *def;
    player->arena.allocator = allocator;
    player->allocator = player->lines.allocator = &player->arena.allocator;
    return player;
}

// Destroys a player that could not be built, and returns NULL for it.
static wary_player *finish_player(wary_player *player, ErrorReport *report, bool built) {
    if (built && wy_gather_cast(player, report) && wy_prepare_expectations(player, report)) {
        return player;
    }
    wary_player_destroy(player);
    return NULL;
}

static wary_player *create_recorded_player(ErrorReport *report, wary_player_def def) {
    const Node *path = wy_member(report->file->scenario->node, "recording");
    wary_player *player = check_playback_def(report, path, &def) ? new_player(report, &def) : NULL;
    return finish_player(player, report, player && wy_open_recorded_scenario(player, report, path));
}

static wary_player *create_player(ErrorReport *report, wary_player_def def, bool with_profiles) {
    wary_player *player = complete_def(report, report->file, &def) ? new_player(report, &def) : NULL;
    return finish_player(player, report, player && wy_build_scenario(player, report, with_profiles));
}

wary_status wary_player_create(const wary_file *file, const wary_player_def *def, wary_player **out,
                               wary_file_error *error, uint32_t size) {
    ErrorReport report = {file, error, size, WARY_OK};
    wary_player_def full;
    if (take_arguments(&report, def, &full, out)) {
        bool is_recorded = wary_file_has_scenario(file) && file->scenario->recording;
        *out = is_recorded ? create_recorded_player(&report, full) : create_player(&report, full, true);
    }
    return report.status;
}

wary_status wary_player_open(const void *bytes, uint64_t length, const wary_player_def *def, wary_player **out,
                             wary_file_error *error, uint32_t size) {
    ErrorReport report = {NULL, error, size, WARY_OK};
    wary_player_def full;
    if (take_arguments(&report, def, &full, out) && check_playback_def(&report, NULL, &full)) {
        wary_player *player = new_player(&report, &full);
        *out = finish_player(player, &report, player && wy_open_playback(player, &report, NULL, bytes, length));
    }
    return report.status;
}

wary_player *wy_create_bare_player(ErrorReport *report, wary_read_fn *read_mesh, void *context) {
    const Allocator *allocator = &report->file->arena.allocator;
    wary_player_def def = {.size = sizeof def,
                           .rate = WARY_UNSET,
                           .read_mesh = read_mesh,
                           .context = context,
                           .allocate = allocator->allocate,
                           .free = allocator->free,
                           .allocator_context = allocator->context};
    return create_player(report, def, false);
}

// False from inside one of the world's callbacks.
static bool destroy_world(wary_player *player) {
    return (player->playback ? wary_replay_destroy(player->playback->replay) : wary_world_destroy(player->world)) ==
           WARY_OK;
}

void wary_player_destroy(wary_player *player) {
    if (!player || !destroy_world(player)) {
        return;
    }
    Allocator allocator = *player->allocator;
    wy_free_playback(player);
    wy_drop_keyframes(player, 0);
    wy_free(&allocator, player->id_table);
    wy_free(&allocator, player->lines.bytes);
    WY_RELEASE(&allocator, player->occluders);
    WY_RELEASE(&allocator, player->zones);
    WY_RELEASE(&allocator, player->lamps);
    WY_RELEASE(&allocator, player->links);
    WY_RELEASE(&allocator, player->meshes);
    WY_RELEASE(&allocator, player->event_expectations);
    WY_RELEASE(&allocator, player->ids);
    WY_RELEASE(&allocator, player->keys);
    WY_RELEASE(&allocator, player->attributes);
    WY_RELEASE(&allocator, player->records);
    WY_RELEASE(&allocator, player->candidates);
    wy_release_comparison(&player->comparison);
    wy_arena_release(&player->arena);
    wy_free(&allocator, player);
}

wary_world *wary_player_world(const wary_player *player) {
    return player ? player->world : NULL;
}

wary_status wary_player_progress(const wary_player *player, wary_progress *progress, uint32_t size) {
    if (!player || !progress) {
        return WARY_INVALID;
    }
    wary_progress now = {.time = wy_player_time(player),
                         .duration = player->scenario->duration,
                         .rate = player->def.rate,
                         .seed = player->def.seed,
                         .step = player->step,
                         .steps = player->steps,
                         .finished = player->step >= player->steps};
    wy_copy_to_caller(progress, size, &now, sizeof now);
    return WARY_OK;
}

wary_status wary_player_step(wary_player *player, wary_file_error *error, uint32_t size) {
    ErrorReport report = {player ? player->file : NULL, error, size, WARY_OK};
    if (!player || player->step == UINT32_MAX) {
        wy_report(&report, WARY_INVALID, NULL, player ? "the player has run out of steps" : "player is NULL");
        return WARY_INVALID;
    }
    if (player->playback ? wy_step_replay(player, &report) : wy_step_scenario(player, &report)) {
        wy_check_expectations(player, &report);
    }
    return report.status;
}

// Goes to where stepping on will reach `step` with its JSON lines, and pass no expectation by.
static void approach(wary_player *player, ErrorReport *report, uint32_t step) {
    if (!player->playback) {
        if (step < player->step) {
            wy_rewind_player(player, report, step);
        }
        return;
    }
    uint32_t before = step > 0 ? step - 1 : 0;
    if (player->scenario->expectation_count > 0 && player->checked_steps < before) {
        before = player->checked_steps;
    }
    if (step != player->step || !player->stepped) {
        wy_seek_replay(player, report, before);
    }
}

wary_status wary_player_seek(wary_player *player, double time, wary_file_error *error, uint32_t size) {
    ErrorReport report = {player ? player->file : NULL, error, size, WARY_OK};
    if (!player || !(time >= 0) || wy_step_at(player, time) > WARY_FILE_MAX_STEPS) {
        wy_report(&report, WARY_INVALID, NULL, "seeking takes a player, and a time from 0 to %d steps",
                  WARY_FILE_MAX_STEPS);
        return WARY_INVALID;
    }
    return wary_player_seek_step(player, (uint32_t)wy_step_at(player, time), error, size);
}

wary_status wary_player_seek_step(wary_player *player, uint32_t step, wary_file_error *error, uint32_t size) {
    ErrorReport report = {player ? player->file : NULL, error, size, WARY_OK};
    uint32_t last = player && player->playback ? player->steps : WARY_FILE_MAX_STEPS;
    if (!player || step > last) {
        wy_report(&report, WARY_INVALID, NULL, "seeking takes a player, and a step from 0 to %u", (unsigned)last);
        return WARY_INVALID;
    }
    approach(player, &report, step);
    while (report.status == WARY_OK && player->step < step) {
        report.status = wary_player_step(player, error, size);
    }
    return report.status;
}
