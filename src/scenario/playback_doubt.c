#include "scenario/playback_doubt.h"

#include "file/number.h"

void wy_note_doubts(wary_player *player) {
    Playback *playback = player->playback;
    if (!playback) {
        return;
    }
    const wary_replay_progress *progress = &playback->progress;
    playback->has_unanswered |= progress->unanswered > 0;
    if (!*playback->open_question && progress->unanswered_step > 0 && progress->unanswered_step <= player->step) {
        TextBuffer question = WY_TEXT_BUFFER(playback->open_question);
        wy_put_format(&question, "at %s s it takes ", wy_rounded_text(progress->unanswered_time).text);
        wy_put_printable(&question, progress->question);
    }
}

bool wy_put_doubt(const wary_player *player, const Expectation *expectation, TextBuffer *why) {
    const Playback *playback = player->playback;
    if (!playback || !(*playback->open_question || (playback->has_unanswered && expectation->rests_on_places))) {
        return false;
    }
    wy_put(why, WY_UNJUDGED);
    wy_put(why, *playback->open_question ? playback->open_question : "it takes sight rays at places");
    wy_put(why, ", which the game never answered");
    return true;
}
