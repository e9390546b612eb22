// Bots against the careful C that was written for them, which must choose the same enemies.
#include "rival_bots.h"
#include "scenes.h"
#include "sections.h"
#include "table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The sides misplace noises with different random numbers, and a choice that falls differently then lasts for seconds.
// So the strict check is a second game, in which neither side has any hearing error.
static const double LEAST_ALIKE_WITH_ERROR = 0.9;
static const double LEAST_ALIKE_WITHOUT_ERROR = 0.995;

// Counts the bots that have an enemy on either side, and those of them whose enemies differ.
static void compare_choices(const Game *game, const RivalBots *rival, Agreement *agreement) {
    wary_name selector = wary_name_find(game->world, "enemy");
    for (uint32_t bot = 0; bot < game->town.count; bot++) {
        wary_choice choice;
        check(game->world,
              wary_choices_read(game->world, &game->town.walkers[bot].pose.actor, 1, selector, &choice, sizeof choice));
        uint32_t enemy = choice.target ? (uint32_t)wary_actor_user_data(game->world, choice.target) : NO_ENEMY;
        uint32_t rivals_enemy = rival_bots_enemy(rival, bot);
        agreement->pairs += enemy != NO_ENEMY || rivals_enemy != NO_ENEMY;
        agreement->differing += enemy != rivals_enemy;
    }
}

static void require_alike(const char *condition, Agreement agreement, double least) {
    double share = agreement.pairs ? 1 - (double)agreement.differing / (double)agreement.pairs : 0;
    printf("%s, the two sides have the same enemy in %.2f%% of %llu choices; %g%% is required.\n", condition,
           100 * share, (unsigned long long)agreement.pairs, 100 * least);
    if (share < least) {
        die("the careful C for bots", "it chooses too unlike wary for their times to be compared");
    }
}

static void remove_hearing_error(Game *game) {
    wary_profile_def profile = *wary_profile_get(game->world, game->profile);
    wary_sense_def *senses = zeroed(profile.sense_count, sizeof *senses);
    memcpy(senses, profile.senses, profile.sense_count * sizeof *senses);
    for (uint32_t i = 0; i < profile.sense_count; i++) {
        senses[i].error = 0;
    }
    profile.senses = senses;
    check(game->world, wary_profile_update(game->world, game->profile, &profile));
    free(senses);
}

// Compares the choices after every step, for long enough that memories fade.
static Agreement agreement_without_error(uint32_t agents, uint32_t steps) {
    Game *game = scene_in_town(&BOTS_1_0, agents);
    remove_hearing_error(game);
    RivalBots *rival = rival_bots_create(agents, 0);
    Agreement agreement = {0, 0};
    for (uint32_t step = 0; step < steps; step++) {
        game_step(game);
        rival_bots_step(rival);
        compare_choices(game, rival, &agreement);
    }
    rival_bots_destroy(rival);
    game_destroy(game);
    return agreement;
}

static void print_times(uint32_t agents, Effort effort, Agreement *agreement) {
    Game *game = scene_in_town(&BOTS_1_0, agents);
    RivalBots *rival = rival_bots_create(agents, 0.1F);
    Contender careful = {rival_bots_step, rival};
    run_for(careful, effort.long_warm_up);
    Comparison times = compare(long_warmed_up(game, effort), careful, effort.rounds, steps_per_round(agents));
    compare_choices(game, rival, agreement);
    rival_bots_destroy(rival);
    game_destroy(game);
    char measure[64];
    snprintf(measure, sizeof measure, "Step, %u bots", agents);
    row(measure, times.first, times.second, times.ratio, aiming(1, 1.5));
}

void print_careful_bots(const Plan *plan) {
    heading("wary", "Careful C");
    Agreement agreement = {0, 0};
    print_times(200, plan->effort, &agreement);
    print_times(10000 / plan->shrink, plan->effort, &agreement);
    printf("\n");
    require_alike("As timed", agreement, LEAST_ALIKE_WITH_ERROR);
    require_alike("Without hearing error", agreement_without_error(1000 / plan->shrink, 900),
                  LEAST_ALIKE_WITHOUT_ERROR);
}
