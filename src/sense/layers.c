// Which teams get a layer of the grid to themselves.
#include "sense/look.h"

enum { TEAM_SAMPLES = 64 };

Layers wy_choose_layers(const Scene *scene) {
    uint64_t count = scene->actors->bodies.count;
    wary_name teams[TEAM_SAMPLES];
    uint32_t members[TEAM_SAMPLES];
    uint32_t team_count = 0;
    Layers layers = {0};
    for (uint32_t i = 0; scene->shortcuts && count >= TEAM_SAMPLES && i < TEAM_SAMPLES; i++) {
        wary_name team = wy_body(scene, (uint32_t)((wy_mix(i + 1) >> 32) * count >> 32))->team;
        teams[team_count] = team;
        members[team_count] = 0;
        uint32_t found = 0;
        while (teams[found] != team) {
            found++;
        }
        team_count += found == team_count;
        if (++members[found] == TEAM_SAMPLES / WY_COUNT(layers.teams) && wy_team_is_united(scene, team)) {
            layers.teams[layers.team_count++] = team;
        }
    }
    return layers;
}
