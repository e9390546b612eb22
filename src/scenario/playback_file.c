#include "scenario/playback_file.h"

#include "file/number.h"
#include "file/reply.h"
#include "file/streams.h"
#include "scenario/format.h"
#include "scenario/play_clock.h"
#include "scenario/playback.h"
#include "scenario/playback_survey.h"
#include "scenario/playback_tuning.h"
#include "scenario/read_scenario.h"

static bool open_recording(wary_player *player, ErrorReport *report, const Node *path) {
    const char *joined = player->file->scenario->recording;
    wary_reply reply = {.allocator = player->allocator, .max_text_bytes = WARY_FILE_MAX_RECORDING_BYTES};
    wy_request_reply(player->def.read_mesh ? player->def.read_mesh : wy_read_stdio, player->def.context, joined,
                     &reply);
    const void *bytes = reply.text.items ? (const void *)reply.text.items : "";
    bool opened = reply.status == WARY_OK
                      ? wy_open_playback(player, report, path, bytes, reply.text.count)
                      : wy_report(report, reply.status, path, "cannot read '%s': %s", joined, reply.cause);
    wy_reply_release(&reply);
    return opened && (player->steps > 0 ||
                      wy_report(report, WARY_BAD_DATA, path, "cannot play '%s': it has no steps", path->text));
}

// A game that loaded a save may have been past the time at which it ended. `within` is how far outside it may be.
static bool check_time(const wary_player *player, ErrorReport *report, const Node *node, double time, double within) {
    const wary_replay_progress *progress = &player->playback->progress;
    within += WY_STEP_SLACK / player->def.rate;
    bool is_late = time - within > progress->end_time && wy_step_at(player, time - within) == player->steps;
    return (time + within >= progress->start_time && !is_late) ||
           wy_report(report, WARY_BAD_DATA, node,
                     "%s s is outside the recording, which runs from %s to %s s on the game's clock",
                     wy_number_text(time).text, wy_rounded_text(progress->start_time).text,
                     wy_rounded_text(progress->end_time).text);
}

static bool check_times(const wary_player *player, ErrorReport *report, const Expectation *expectation) {
    if (expectation->form != FORM_EXPECT_EVENT) {
        return check_time(player, report, wy_member(expectation->node, "at"), expectation->at, 0);
    }
    bool inside = true;
    for (uint32_t i = 0; inside && i < expectation->time_count; i++) {
        inside = check_time(player, report, wy_member(expectation->node, "times"), expectation->times[i],
                            fmax(1 / player->def.rate, expectation->within));
    }
    return inside;
}

static bool read_expectations(wary_player *player, ErrorReport *report) {
    wy_arena_release(&player->playback->expectation_arena);
    return wy_reread_expectations(report, player->playback->scenario, &player->playback->expectation_arena);
}

// These need no playing, so their mistakes are found at once.
static bool check_names_and_times(wary_player *player, ErrorReport *report) {
    Scenario *scenario = player->playback->scenario;
    scenario->takes_any_part = true;
    bool sound = read_expectations(player, report);
    scenario->takes_any_part = false;
    for (uint32_t i = 0; sound && i < scenario->expectation_count; i++) {
        sound = check_times(player, report, &scenario->expectations[i]);
    }
    return sound;
}

// Only playing shows which senses, selectors and keys an actor ever has. The start is enough as a rule; otherwise this
// plays twice as far each time, and only what is still missing at the end is a mistake.
static bool check_parts(wary_player *player, ErrorReport *report) {
    bool sound = wy_survey_actors(player, report);
    while (sound && player->step < player->steps && !read_expectations(player, &(ErrorReport){.file = player->file})) {
        uint64_t until = 2 * (uint64_t)player->step + 1;
        while (sound && player->step < until && player->step < player->steps) {
            sound = wy_step_replay(player, report) && wy_survey_actors(player, report);
        }
    }
    return sound && (player->step < player->steps || read_expectations(player, report)) &&
           (player->step == 0 || wy_seek_replay(player, report, 0));
}

bool wy_open_recorded_scenario(wary_player *player, ErrorReport *report, const Node *path) {
    return open_recording(player, report, path) && check_names_and_times(player, report) &&
           (!wy_first_written_profile(player->file) || wy_retune_playback(player, report)) &&
           check_parts(player, report);
}
