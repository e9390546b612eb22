// Finding the moment to explain in a recording.
//
// A recording knows only the rays that the game cast in each step, and a sense with an `interval` casts none in most.
// So the last steps before the moment are played one by one, and each sense's latest answer is kept.
#include "explain.h"

#include <string.h>

// In seconds.
static const double LOOK_BACK = 1.5;

static bool choose_step(const Session *session, uint32_t *step) {
    const wary_replay_progress *replayed = &session->replayed;
    if (replayed->steps == 0) {
        return cli_complain(NULL, "'%s' holds no step to explain", session->path);
    }
    if (cli_option(session->arguments, "--step")) {
        uint64_t number = 0;
        bool is_sound = cli_whole_number(session->arguments, "--step", 1, replayed->steps, &number);
        *step = (uint32_t)number;
        return is_sound;
    }
    double at = 0;
    if (!cli_step_at(session, "--at", step) || !cli_number(session->arguments, "--at", 0, 1e15, &at)) {
        return false;
    }
    // As in a scenario, the start stands for the end of the first step. A heading rounds it to a hundredth.
    *step += *step == 0;
    return at >= replayed->start_time - 0.005 ||
           cli_complain(NULL, "--at is %.10g, but the recording runs from %.9g s to %.9g s", at, replayed->start_time,
                        replayed->end_time);
}

static void note_answers(Explanation *explanation) {
    const Session *session = explanation->session;
    wary_id observer = wary_player_id(session->player, cli_option(session->arguments, "--observer"));
    wary_id target = wary_player_id(session->player, cli_option(session->arguments, "--target"));
    uint32_t count = 0;
    // An answer from before the clock went back, or about another actor of the same name, says nothing of now.
    if (session->dt < 0 || observer != explanation->observer || target != explanation->target) {
        memset(explanation->last_answers, 0, sizeof explanation->last_answers);
    }
    explanation->observer = observer;
    explanation->target = target;
    if (!wary_actor_exists(session->world, observer) ||
        wary_explain_senses(session->world, observer, target, explanation->senses, sizeof *explanation->senses,
                            WARY_MAX_SENSES, &count) != WARY_OK) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (explanation->senses[i].reason != WARY_REASON_UNANSWERED) {
            explanation->last_answers[i] =
                (LastAnswer){explanation->senses[i], session->progress.time, session->progress.step};
        }
    }
}

// Other tuning is played from the start, or from --from, so that it tells the story that `run` and `whatif` tell.
static bool go_to_start(Explanation *explanation, uint32_t step, uint32_t first_noted) {
    Session *session = explanation->session;
    if (!explanation->tuning.file) {
        return cli_option(session->arguments, "--from")
                   ? cli_complain(NULL, "--from says where --profiles start to apply, so it needs those")
                   : cli_seek(session, first_noted - 1);
    }
    return cli_choose_part(session) &&
           (session->first_step < step || cli_complain(NULL, "--from must be before the moment to explain")) &&
           cli_retune(session, &explanation->tuning);
}

bool explain_find_moment(Explanation *explanation) {
    Session *session = explanation->session;
    uint32_t step = 0;
    if (!choose_step(session, &step)) {
        return false;
    }
    uint32_t first_noted = (uint32_t)fmax(1, step - ceil(LOOK_BACK * session->progress.rate));
    bool playing = go_to_start(explanation, step, first_noted);
    session->last_step = step;
    while (playing && cli_has_more(session)) {
        playing = cli_step(session);
        // With --occluders every ray has an answer, and asking would only swell the count of those estimated.
        if (playing && session->progress.step >= first_noted && !cli_option(session->arguments, "--occluders")) {
            note_answers(explanation);
        }
    }
    if (playing && cli_is_unanswered(session)) {
        cli_complain(NULL, "cannot reach that moment with '%s'", explanation->tuning.path);
        cli_print_notes(session, stderr);
        return false;
    }
    return playing;
}

const LastAnswer *explain_last_answer(const Explanation *explanation, uint32_t sense) {
    const wary_sense_report *now = &explanation->senses[sense];
    const LastAnswer *last = &explanation->last_answers[sense];
    return now->reason == WARY_REASON_UNANSWERED && last->step && last->report.sense == now->sense ? last : NULL;
}
