// Rollback: predict a remote player, then restore a checkpoint and replay when the real input arrives.
#include "example.h"

enum { FRAMES = 30, STUMBLE_FRAME = 10, NO_STUMBLE = -1 };

typedef struct Game {
    wary_world *world;
    wary_id guard, player;
} Game;

static Game create_game(void) {
    wary_world *world = create_world();
    wary_sense_def ears = sense_def("ears", WARY_SENSE_HEARING);
    ears.error = 0.2; // random, from the world's own generator, which a checkpoint includes
    wary_id guard = create_actor(world, "guard", create_profile(world, &ears, 1), 0, 0);
    return (Game){world, guard, create_actor(world, "player", 0, 10, 0)};
}

static void play(const Game *game, int stumble_frame, const char *label) {
    wary_noise_def noise;
    wary_noise_def_init(&noise, sizeof noise);
    noise.source = game->player;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == stumble_frame) {
            check(game->world, wary_report_noise(game->world, &noise));
        }
        check(game->world, wary_step(game->world, 1 / 60.0));
    }
    wary_record record;
    check(game->world, wary_record_get(game->world, game->guard, game->player, &record, sizeof record));
    printf("%-9s at %.1f s the guard is %s\n", label, wary_world_time(game->world), wary_stage_name(record.stage));
}

static void compare(const Game *local, const Game *remote) {
    printf("%9s hashes %s\n", "", wary_world_hash(local->world) == wary_world_hash(remote->world) ? "match" : "differ");
}

int main(void) {
    Game remote = create_game();
    play(&remote, STUMBLE_FRAME, "remote");

    Game local = create_game();
    wary_checkpoint *confirmed;
    check(local.world, wary_checkpoint_create(local.world, &confirmed));
    check(local.world, wary_checkpoint_take(local.world, confirmed));
    play(&local, NO_STUMBLE, "predicted");
    compare(&local, &remote);

    check(local.world, wary_checkpoint_restore(local.world, confirmed));
    play(&local, STUMBLE_FRAME, "replayed");
    compare(&local, &remote);

    wary_checkpoint_destroy(confirmed);
    wary_world_destroy(local.world);
    wary_world_destroy(remote.world);
}
