#include "release.h"

#include <stdlib.h>

typedef struct Play {
    Game *game;
    Tally tally;
} Play;

static void *start(const Scene *scene, uint32_t agents) {
    Play *play = zeroed(1, sizeof *play);
    play->game = scene_in_town(scene, agents);
    return play;
}

static uint64_t mix(uint64_t digest, uint64_t value) {
    digest = (digest ^ value) * 0x9e3779b97f4a7c15U;
    return digest ^ digest >> 32;
}

// Releases may number their actors differently, so the digest holds the walker's number, from 1.
static uint64_t walker_number(const Game *game, wary_id actor) {
    return actor ? wary_actor_user_data(game->world, actor) + 1 : 0;
}

static double step(void *context) {
    Play *play = context;
    const Game *game = play->game;
    double seconds = game_step(play->game);
    for (const wary_event *event = game->events; event < game->events + game->event_count; event++) {
        uint64_t digest = mix(play->tally.digest, (uint64_t)event->type);
        digest = mix(digest, walker_number(game, event->observer));
        play->tally.digest = mix(digest, walker_number(game, event->target));
    }
    play->tally.events += game->event_count;
    return seconds;
}

static Tally finish(void *context) {
    Play *play = context;
    Tally tally = play->tally;
    tally.bytes_per_agent = bytes_per_agent(play->game);
    game_destroy(play->game);
    free(play);
    return tally;
}

const Release THIS_RELEASE = {start, step, finish};
