#include "scenario/player.h"

void *wy_player_take(wary_player *player, Report *report, uint64_t count, size_t size) {
    void *block = wy_arena_take(&player->arena, count * size);
    if (!block) {
        wy_report_no_memory(report);
    }
    return block;
}

bool wy_world_did(const wary_player *player, Report *report, const Node *node, wary_status status) {
    return status == WARY_OK || wy_report(report, status, node, "%s", wary_world_error(player->world));
}
