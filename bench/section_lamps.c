// What lamps, attack slots and fog of war add to a step of the shipped presets.
#include "lamps.h"
#include "scenes.h"
#include "sections.h"
#include "table.h"

#include <stdio.h>
#include <stdlib.h>

// It destroys `with`.
static void print_against(const char *measure, Contender without, Game *with, Effort effort, Target target) {
    Comparison times = compare(without, long_warmed_up(with, effort), effort.rounds, steps_per_round(with->town.count));
    row(measure, times.first, times.second, times.ratio, target);
    game_destroy(with);
}

static void print_lit(const Plan *plan, const Scene *scene, uint32_t agents, Game *(*light)(Game *, uint32_t),
                      uint32_t lamps, Target target) {
    char measure[96];
    snprintf(measure, sizeof measure, "%s, %u; %u %s", scene->name, agents, lamps,
             light == with_torches ? "torches" : "street lamps");
    Game *dark = by_night(scene_in_town(scene, agents));
    print_against(measure, long_warmed_up(dark, plan->effort), light(scene_in_town(scene, agents), lamps), plan->effort,
                  target);
    game_destroy(dark);
}

static Game *with_two_slots(Game *game) {
    wary_profile_def profile = *wary_profile_get(game->world, game->profile);
    wary_selector_def selectors[2] = {profile.selectors[0], profile.selectors[1]};
    selectors[0].max_engaged = 2;
    profile.selectors = selectors;
    check(game->world, wary_profile_update(game->world, game->profile, &profile));
    return game;
}

typedef struct Fog {
    Game *game;
    double *places, *strengths;
    uint32_t count;
} Fog;

static double survey(void *context) {
    const Fog *fog = context;
    wary_world *world = fog->game->world;
    wary_name team = wary_name_find(world, "team 0");
    double start = fog->game->clock();
    check(world, wary_team_sees(world, team, fog->places, 1.2, fog->strengths, fog->count));
    return fog->game->clock() - start;
}

static void print_fog(const Plan *plan) {
    enum { SIDE = 128 };
    Game *game = scene_in_town(&BOTS, 200);
    Fog fog = {game, zeroed(3 * SIDE * SIDE, sizeof(double)), zeroed(SIDE * SIDE, sizeof(double)), SIDE * SIDE};
    for (uint32_t i = 0; i < fog.count; i++) {
        uint32_t line = i / SIDE;
        fog.places[3 * i] = game->town.side * (i % SIDE) / SIDE;
        fog.places[3 * i + 2] = game->town.side * line / SIDE;
    }
    Comparison times = compare(long_warmed_up(game, plan->effort), (Contender){survey, &fog}, plan->effort.rounds, 3);
    row("Bots, 200: a step; a team's 128 x 128 places", times.first, times.second, times.ratio, at_most(0));
    free(fog.places);
    free(fog.strengths);
    game_destroy(game);
}

void print_lamps(const Plan *plan) {
    uint32_t many = 10000 / plan->shrink, lamps = 1000 / plan->shrink;
    printf("\nLamps against the same night without them, and attack slots against none.\n");
    heading("Without", "With");
    print_lit(plan, &GUARDS, many, with_street_lamps, lamps, at_most(1.25));
    Game *by_day = scene_in_town(&GUARDS, many);
    print_against("The same, against the guards by day", long_warmed_up(by_day, plan->effort),
                  with_street_lamps(scene_in_town(&GUARDS, many), lamps), plan->effort, at_most(1.25));
    game_destroy(by_day);
    print_lit(plan, &GUARDS, many, with_torches, lamps, at_most(1.25));
    print_lit(plan, &GUARDS, 200, with_street_lamps, 20, at_most(0));
    print_lit(plan, &GUARDS, 200, with_street_lamps, 1000, at_most(1.25));
    print_lit(plan, &BOTS, many, with_street_lamps, lamps, at_most(0));
    Game *bots = scene_in_town(&BOTS, many);
    print_against("As many bots by day; `max_engaged: 2`", long_warmed_up(bots, plan->effort),
                  with_two_slots(scene_in_town(&BOTS, many)), plan->effort, at_most(0));
    game_destroy(bots);
    print_fog(plan);
}
