// A native game for the bindings to replay. It answers its own rays, registers every kind of function, and prints the
// world's hash after each recorded step.
//
//     game game.yaml OUT.waryrec
#include "../../examples/example.h"

#include <wary/file.h>

enum { RATE = 30, FIRST_RECORDED = 15, FRAMES = 465, VISIT_FROM = 100, VISIT_TO = 200, FENCE_ID = 7 };

typedef struct Game {
    wary_id thief;
    int frame;
    int calls; // the functions' answers drift with this, so that no replay could work them out
} Game;

static double drift(Game *game) {
    return game->calls++ % 7 / 10.0;
}

// A fence at x = 5, from z = -2 to 2.
static void cast_rays(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    (void)context;
    for (uint32_t i = 0; i < count; i++) {
        wary_ray *ray = (wary_ray *)((char *)rays + (size_t)i * stride);
        double fraction = (5 - ray->from[0]) / (ray->to[0] - ray->from[0]);
        if (fraction > 0 && fraction < 1 && fabs(ray->from[2] + fraction * (ray->to[2] - ray->from[2])) < 2) {
            ray->transmission = ray->purpose == WARY_RAY_SOUND ? 0.5 : 0;
            ray->fraction = fraction;
            ray->blocker = FENCE_ID;
        }
    }
}

static double squared(void *context, double value) {
    (void)context;
    return value * value;
}

static double loot(void *game, const wary_world *world, wary_id observer, wary_id target) {
    (void)world, (void)observer, (void)target;
    return drift(game);
}

static double threat(void *game, const wary_world *world, wary_id actor) {
    (void)world, (void)actor;
    return drift(game);
}

static double north(void *game, const wary_world *world, wary_id observer, const double *position) {
    (void)world, (void)observer;
    return drift(game) - position[2];
}

static void rival(void *game, const wary_world *world, wary_id observer, const wary_id *targets, double *scores,
                  uint32_t count) {
    (void)world, (void)observer, (void)targets;
    for (uint32_t i = 0; i < count; i++) {
        scores[i] += drift(game);
    }
}

static void hunch(void *context, wary_world *world, wary_id observer, wary_name sense) {
    Game *game = context;
    wary_stimulus_def def;
    wary_stimulus_def_init(&def, sizeof def);
    def.observer = observer;
    def.sense = sense;
    def.source = game->thief;
    def.strength = 0.1 + drift(game);
    check(world, wary_report_stimulus(world, &def));
}

static void register_functions(wary_world *world, Game *game) {
    check(world, wary_world_set_rays(world, cast_rays, NULL));
    check(world, wary_register_normalizer(world, "squared", squared, NULL));
    check(world, wary_register_test(world, "loot", loot, game));
    check(world, wary_register_attribute(world, "threat", threat, game));
    check(world, wary_register_place_test(world, "north", north, game));
    check(world, wary_register_query(world, "rival", rival, game));
    check(world, wary_register_sense(world, "hunch", hunch, game));
}

static void play_frame(wary_world *world, const Game *game) {
    static wary_id visitor;
    check(world, wary_actor_move(world, game->thief, (double[]){10, 0, game->frame / 25.0 - 3}, NULL, NULL));
    if (game->frame == VISIT_FROM) {
        visitor = create_actor(world, "visitor", 0, 3, 1);
    } else if (game->frame == VISIT_TO) {
        check(world, wary_actor_destroy(world, visitor));
    }
    if (game->frame % RATE == 0) {
        wary_noise_def noise;
        wary_noise_def_init(&noise, sizeof noise);
        noise.source = game->thief;
        noise.max_awareness = 0.05;
        check(world, wary_report_noise(world, &noise));
    }
    check(world, wary_step(world, 1.0 / RATE));
}

static int fail(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    return EXIT_FAILURE;
}

int main(int count, char **words) {
    if (count != 3) {
        return fail("Usage: game game.yaml OUT.waryrec");
    }
    wary_world *world = create_world();
    Game game = {0};
    register_functions(world, &game);
    wary_file *file;
    wary_file_error error;
    wary_id profile;
    if (wary_file_load(words[1], &file, &error, sizeof error) != WARY_OK ||
        wary_file_profile(file, "guard", world, &profile, &error, sizeof error) != WARY_OK) {
        return fail(error.text);
    }
    wary_file_destroy(file);
    create_actor(world, "guard", profile, 0, 0);
    create_actor(world, "guard", profile, -40, 0);
    game.thief = create_actor(world, "thief", 0, 10, -3);

    for (; game.frame < FRAMES; game.frame++) {
        if (game.frame == FIRST_RECORDED && wary_file_record(world, words[2], NULL, &error, sizeof error) != WARY_OK) {
            return fail(error.text);
        }
        play_frame(world, &game);
        if (game.frame >= FIRST_RECORDED) {
            printf("%016llx\n", (unsigned long long)wary_world_hash(world));
        }
    }
    check(world, wary_recording_stop(world));
    wary_world_destroy(world);
}
