#include "scenario/playback_tuning.h"

#include "file/apply.h"
#include "scenario/playback.h"

static wary_status tune(void *context, wary_world *world) {
    Playback *playback = context;
    ErrorReport report = {playback->tuning, &playback->tuning_error, sizeof playback->tuning_error, WARY_OK};
    wy_reload_written(&report, world);
    playback->tuning_status = report.status;
    return report.status;
}

static bool set_tuning(wary_player *player, ErrorReport *report, const wary_file *file) {
    Playback *playback = player->playback;
    playback->tuning = file;
    return wy_follow_replay(player, report, wary_replay_retune(playback->replay, file ? tune : NULL, playback));
}

const Asset *wy_first_written_profile(const wary_file *file) {
    const wary_asset *asset;
    for (uint32_t i = 0; (asset = wary_file_asset_at(file, i)) != NULL; i++) {
        if (asset->kind == WARY_DEF_PROFILE && !asset->preset) {
            break;
        }
    }
    return (const Asset *)asset;
}

// Whether the file writes one of the profiles that the world has now. `names` is offered the others.
static bool matches_now(wary_player *player, ErrorReport *report, Ids *profiles, Suggestion *names) {
    if (!wy_list_world(player->allocator, player->world, WARY_DEF_PROFILE, profiles)) {
        return wy_report_no_memory(report);
    }
    for (uint32_t i = 0; i < profiles->count; i++) {
        const char *name = wary_profile_get(player->world, profiles->items[i])->name;
        if (name && wary_file_replacement(report->file, name)) {
            return true;
        }
        if (name && *name) {
            wy_suggestion_offer(names, name);
        }
    }
    return false;
}

// A game may create a profile at any time, so without a match now this plays until there is one, and comes back.
static bool matches_ever(wary_player *player, ErrorReport *report, Suggestion *names) {
    Ids profiles = {0};
    uint32_t step = player->step;
    bool matches = matches_now(player, report, &profiles, names);
    if (!matches && report->status == WARY_OK && wy_seek_replay(player, report, 0)) {
        do {
            matches = matches_now(player, report, &profiles, names);
        } while (!matches && report->status == WARY_OK && player->step < player->steps &&
                 wy_step_replay(player, report));
        if (report->status == WARY_OK) {
            wy_seek_replay(player, report, step);
        }
    }
    WY_RELEASE(player->allocator, profiles);
    return matches && report->status == WARY_OK;
}

bool wy_retune_playback(wary_player *player, ErrorReport *report) {
    const Asset *first = wy_first_written_profile(report->file);
    if (!first) {
        const Node *place = report->file->sources.count > SOURCE_ROOT ? &(Node){.source = SOURCE_ROOT} : NULL;
        return wy_report(report, WARY_BAD_DATA, place, "it writes no profiles, so it cannot retune a recording");
    }
    Suggestion names;
    wy_suggestion_start(&names, first->info.name);
    if (matches_ever(player, report, &names)) {
        return set_tuning(player, report, report->file);
    }
    const Node place = {.source = first->source, .line = first->info.line, .column = first->info.column};
    return report->status == WARY_OK &&
           wy_report(report, WARY_BAD_DATA, &place,
                     "the recording has no profile called '%s', nor any other that this file writes%s",
                     first->info.name,
                     names.count ? wy_suggestion_text(&names, "It has").text : ". It has no profiles with names");
}

wary_status wary_player_retune(wary_player *player, const wary_file *file, wary_file_error *error, uint32_t size) {
    ErrorReport report = {file, error, size, WARY_OK};
    if (!player || !player->playback) {
        wy_report(&report, WARY_INVALID, NULL,
                  "retuning takes the player of a recording; for a scenario's, pass its world to wary_file_reload()");
        return WARY_INVALID;
    }
    // The caller may destroy either file after a failure, so the replay must be left with neither.
    if (set_tuning(player, &report, NULL) && file && !wy_retune_playback(player, &report) && player->playback->tuning) {
        set_tuning(player, &(ErrorReport){0}, NULL);
    }
    return report.status;
}
