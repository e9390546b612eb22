#include "scenario/playback_doubt.h"

#include "file/number.h"
#include "scenario/format.h"

void wy_note_doubts(wary_player *player) {
    Playback *playback = player->playback;
    if (!playback) {
        return;
    }
    const wary_replay_progress *progress = &playback->progress;
    playback->has_unanswered |= progress->unanswered > 0;
    playback->has_unanswered_choices |= progress->unanswered_choices > 0;
    if (!*playback->open_question && progress->unanswered_step > 0 && progress->unanswered_step <= player->step) {
        TextBuffer question = WY_TEXT_BUFFER(playback->open_question);
        wy_put_format(&question, "at %s s it takes ", wy_rounded_text(progress->unanswered_time).text);
        wy_put_printable(&question, progress->question);
    }
}

bool wy_put_doubt(const wary_player *player, const Expectation *expectation, TextBuffer *why) {
    const Playback *playback = player->playback;
    if (!playback) {
        return false;
    }
    bool is_of_choices =
        playback->has_unanswered_choices &&
        (expectation->rests_on_choices || expectation->form == FORM_EXPECT_SCORES || expectation->rests_on_places);
    const char *question = *playback->open_question ? playback->open_question
                           : is_of_choices          ? "choices of target take rays or functions"
                           : playback->has_unanswered && expectation->rests_on_places
                               ? "it takes rays or tests at places"
                               : NULL;
    if (!question) {
        return false;
    }
    wy_put(why, WY_UNJUDGED);
    wy_put(why, question);
    wy_put(why, ", which the game never answered");
    return true;
}
