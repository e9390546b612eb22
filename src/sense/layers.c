// Which teams get a layer of the grid to themselves.
#include "sense/look.h"

enum { TEAM_SAMPLES = 64 };

static uint32_t random_actor(const Ids *ids, const SlotRun *runs, uint32_t run_count, uint32_t draw) {
    uint64_t bits = wy_mix(draw + 1);
    SlotRun run = runs[(bits >> 32) * run_count >> 32];
    return wy_ids_first_used(ids, run.first + (uint32_t)((bits & UINT32_MAX) * (run.end - run.first) >> 32));
}

Layers wy_choose_layers(const Scene *scene, const SlotRun *runs, uint32_t run_count) {
    uint32_t count = scene->actors->ids.used_count;
    wary_name teams[TEAM_SAMPLES];
    uint32_t members[TEAM_SAMPLES];
    uint32_t team_count = 0;
    Layers layers = {0};
    for (uint32_t i = 0; scene->shortcuts && count >= TEAM_SAMPLES && i < TEAM_SAMPLES; i++) {
        wary_name team = wy_body(scene, random_actor(&scene->actors->ids, runs, run_count, i))->team;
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
