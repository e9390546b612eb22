// What happened in a clip: the rises of stage, how they ended, and which profiles took part.
#include "clip.h"

#include <stdlib.h>
#include <string.h>

static void note_profile_of(Clip *clip, wary_id actor) {
    const wary_profile_def *def = cli_profile_of(&clip->session, actor);
    for (size_t i = 0; def && i < clip->profiles.count; i++) {
        clip->profiles.items[i].is_used |= clip->profiles.items[i].def == def;
    }
}

static void note_cast(Clip *clip) {
    const char *name;
    for (uint32_t i = 0; (name = wary_player_cast_at(clip->session.player, i)) != NULL; i++) {
        note_profile_of(clip, wary_player_id(clip->session.player, name));
    }
}

static bool is_chosen(const Clip *clip, const char *chosen, wary_id id) {
    return !chosen || strcmp(wary_player_name(clip->session.player, id), chosen) == 0;
}

static void note_event(Clip *clip, const wary_event *event) {
    wary_player *player = clip->session.player;
    note_profile_of(clip, event->observer);
    if (event->type != WARY_EVENT_STAGE || event->to_stage < event->from_stage ||
        !is_chosen(clip, clip->observer, event->observer) || !is_chosen(clip, clip->target, event->target)) {
        return;
    }
    size_t count = clip->rise_count++;
    if ((count & (count - 1)) == 0) {
        clip->rises = cli_resize(clip->rises, 2 * count + 1, sizeof *clip->rises);
    }
    StageRise *rise = &clip->rises[count];
    *rise = (StageRise){
        .from = event->from_stage, .to = event->to_stage, .time = event->time, .order = count, .last_stage = -1};
    rise->observer = cli_join(wary_player_name(player, event->observer), "");
    rise->target = cli_join(wary_player_name(player, event->target), "");
}

static int32_t stage_now(const Session *session, const char *observer, const char *target) {
    wary_id id = wary_player_id(session->player, observer);
    wary_record record;
    if (!cli_profile_of(session, id)) {
        return -1;
    }
    return wary_record_get(session->world, id, wary_player_id(session->player, target), &record, sizeof record) ==
                   WARY_OK
               ? record.stage
               : WARY_UNAWARE;
}

static void note_stages(Clip *clip) {
    for (size_t i = 0; i < clip->rise_count; i++) {
        clip->rises[i].last_stage = stage_now(&clip->session, clip->rises[i].observer, clip->rises[i].target);
    }
    if (clip->observer && clip->target) {
        clip->last_stage = stage_now(&clip->session, clip->observer, clip->target);
    }
}

// An expectation reads the first step that ends at or after its time. This finds the roundest time within the last step
// that moved the clock, and returns that step; or 0 if the clock ends before it began.
static uint32_t choose_end(Clip *clip) {
    const Session *session = &clip->session;
    double end = session->replayed.end_time;
    uint32_t step = cli_step_for(session, end);
    clip->end_time = -1;
    for (int decimals = 2; step > 0 && decimals <= 9; decimals++) {
        double scale = pow(10, decimals);
        double time = floor(fmax(end, 0) * scale + 1e-7) / scale;
        if (cli_step_for(session, time) == step) {
            clip->end_time = time;
            return step;
        }
    }
    return 0;
}

bool clip_watch(Clip *clip) {
    Session *session = &clip->session;
    uint32_t end_step = choose_end(clip);
    clip->last_stage = -1;
    cli_watch_profiles(&clip->profiles, session->world);
    note_cast(clip);
    while (cli_has_more(session)) {
        if (!cli_step(session)) {
            return false;
        }
        clip->went_back |= session->dt < 0;
        cli_watch_profiles(&clip->profiles, session->world);
        const wary_event *event;
        for (uint32_t i = 0; (event = wary_event_at(session->world, i)) != NULL; i++) {
            note_event(clip, event);
        }
        if (session->progress.step == end_step) {
            note_stages(clip);
        }
    }
    note_cast(clip);
    return true;
}

void clip_free_story(Clip *clip) {
    for (size_t i = 0; i < clip->rise_count; i++) {
        free(clip->rises[i].observer);
        free(clip->rises[i].target);
    }
    free(clip->rises);
    cli_free_profiles(&clip->profiles);
}
