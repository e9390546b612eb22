#include "scenario/player.h"

void *wy_player_allocate(wary_player *player, ErrorReport *report, uint64_t count, size_t size) {
    void *block = wy_arena_allocate(&player->arena, count * size);
    if (!block) {
        wy_report_no_memory(report);
    }
    return block;
}

bool wy_check_world_status(const wary_player *player, ErrorReport *report, const Node *node, wary_status status) {
    return status == WARY_OK || wy_report(report, status, node, "%s", wary_world_error(player->world));
}
