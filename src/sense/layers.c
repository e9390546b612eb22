// Which teams get a layer of the grid to themselves.
#include "sense/look.h"

enum { TEAM_SAMPLES = 64 };

Layers wy_choose_layers(const Scene *scene) {
    uint32_t count = scene->actors->bodies.count;
    wary_name teams[TEAM_SAMPLES];
    Layers layers = {0};
    for (uint32_t i = 0; count >= TEAM_SAMPLES && i < TEAM_SAMPLES; i++) {
        teams[i] = wy_body(scene, (uint32_t)(wy_mix(i + 1) % count))->team;
        uint32_t members = 0;
        for (uint32_t earlier = 0; earlier <= i; earlier++) {
            members += teams[earlier] == teams[i];
        }
        if (members == TEAM_SAMPLES / WY_COUNT(layers.teams) && wy_team_is_united(scene, teams[i])) {
            layers.teams[layers.team_count++] = teams[i];
        }
    }
    return layers;
}
