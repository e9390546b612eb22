// Writes the recordings that a scenario cannot: awkward_game KIND OUT.
//
//   late      starts at 570 s with the guard aware; uneven steps; actors without names, and some that come and go
//   rollback  plays each step several times, as rollback netcode does
//   reload    goes back 6 s to a save
//   physics   answers rays itself, though wary has the wall too
//   retuned   makes its profile after the recording has started, and changes it later
//   empty     has no step
#include "../../examples/example.h"

#include <string.h>
#include <wary/file.h>

static const char PROFILES[] = "wary: 1\n"
                               "profiles:\n"
                               "  guard: {senses: {eyes: {type: sight, range: 10}}, awareness: {gain: 0.5}}\n";

typedef struct Game {
    wary_world *world;
    wary_id profile, guard, thief;
    const char *out;
} Game;

static void record(const Game *game) {
    wary_file_error error;
    if (wary_file_record(game->world, game->out, NULL, &error, sizeof error) != WARY_OK) {
        fprintf(stderr, "%s\n", error.text);
        exit(EXIT_FAILURE);
    }
}

static void populate(Game *game) {
    wary_file *file;
    check(game->world, wary_file_parse(PROFILES, &file, NULL, 0));
    check(game->world, wary_file_profile(file, "guard", game->world, &game->profile, NULL, 0));
    wary_file_destroy(file);
    game->guard = create_actor(game->world, "guard", game->profile, 0, 0);
    game->thief = create_actor(game->world, "thief", 0, 5, 0);
}

// The thief comes within the guard's range at 2.5 s, and the guard is aware of him about 2 s later.
static void approach(const Game *game, int from_step, int to_step) {
    for (int step = from_step; step < to_step; step++) {
        check(game->world,
              wary_actor_move(game->world, game->thief, (double[]){12.45 - step / 10.0, 0, 0}, NULL, NULL));
        check(game->world, wary_step(game->world, 0.1));
    }
}

static void late(Game *game) {
    populate(game);
    for (int i = 0; i < 570; i++) {
        check(game->world, wary_step(game->world, 1));
    }
    record(game);
    wary_id visitor = 0;
    for (int step = 0; step < 120; step++) {
        if (step == 10) {
            visitor = create_actor(game->world, NULL, 0, 4, 1);
        } else if (step == 80) {
            check(game->world, wary_actor_destroy(game->world, visitor));
            create_actor(game->world, "no: \"one\" #\x1b[2J", game->profile, 1, 0);
        }
        check(game->world, wary_step(game->world, step % 2 ? 0.03 : 0.07));
    }
}

static void rollback(Game *game) {
    populate(game);
    record(game);
    wary_checkpoint *confirmed;
    check(game->world, wary_checkpoint_create(game->world, &confirmed));
    for (int step = 0; step < 76; step++) {
        approach(game, step, step + 1);
        check(game->world, wary_checkpoint_take(game->world, confirmed));
        approach(game, step + 1, step + 4);
        check(game->world, wary_checkpoint_restore(game->world, confirmed));
    }
    wary_checkpoint_destroy(confirmed);
}

static void reload(Game *game) {
    static char save[65536];
    uint64_t length;
    populate(game);
    record(game);
    approach(game, 0, 20);
    check(game->world, wary_save(game->world, save, sizeof save, &length));
    approach(game, 20, 80);
    check(game->world, wary_load(game->world, save, length));
    approach(game, 20, 80);
}

static void leave_clear(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    (void)context, (void)rays, (void)stride, (void)count;
}

static void physics(Game *game) {
    populate(game);
    create_wall(game->world, 11.5, -5, 11.5, 5);
    check(game->world, wary_world_set_rays(game->world, leave_clear, NULL));
    record(game);
    approach(game, 0, 80);
}

static void retuned(Game *game) {
    record(game);
    check(game->world, wary_step(game->world, 0.1));
    populate(game);
    approach(game, 1, 60);
    wary_profile_def def = *wary_profile_get(game->world, game->profile);
    wary_awareness_def numb = *def.awareness;
    numb.gain = 0;
    def.awareness = &numb;
    check(game->world, wary_profile_update(game->world, game->profile, &def));
    approach(game, 60, 80);
}

static void empty(Game *game) {
    populate(game);
    record(game);
}

int main(int count, char **words) {
    static const struct {
        const char *kind;
        void (*play)(Game *);
    } GAMES[] = {{"late", late},       {"rollback", rollback}, {"reload", reload},
                 {"physics", physics}, {"retuned", retuned},   {"empty", empty}};
    for (size_t i = 0; count == 3 && i < sizeof GAMES / sizeof *GAMES; i++) {
        if (strcmp(words[1], GAMES[i].kind) == 0) {
            Game game = {.world = create_world(), .out = words[2]};
            GAMES[i].play(&game);
            check(game.world, wary_recording_stop(game.world));
            return wary_world_destroy(game.world);
        }
    }
    fputs("Usage: awkward_game KIND OUT\n", stderr);
    return EXIT_FAILURE;
}
