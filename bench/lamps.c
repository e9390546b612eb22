#include "lamps.h"

#include <string.h>

Game *by_night(Game *game) {
    check(game->world, wary_world_set_ambient(game->world, 0.3));
    return game;
}

Game *with_street_lamps(Game *game, uint32_t count) {
    wary_lamp_def def;
    wary_lamp_def_init(&def, sizeof def);
    def.range = 12;
    uint64_t seed = 7;
    for (uint32_t i = 0; i < count; i++) {
        memcpy(def.position, random_walker(&game->town, &seed).pose.position, sizeof def.position);
        def.position[1] = 4;
        check(game->world, wary_lamp_create(game->world, &def, &(wary_id){0}));
    }
    return by_night(game);
}

Game *with_torches(Game *game, uint32_t count) {
    wary_lamp_def def;
    wary_lamp_def_init(&def, sizeof def);
    def.range = 15;
    def.fov = 50;
    for (uint32_t i = 0; i < count; i++) {
        def.carrier = game->town.walkers[(uint64_t)i * game->town.count / count + 1].pose.actor;
        check(game->world, wary_lamp_create(game->world, &def, &(wary_id){0}));
    }
    return by_night(game);
}
