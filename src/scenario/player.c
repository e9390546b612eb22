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

static size_t size_of_field(const wary_field *row) {
    switch (row->type) {
    case WARY_FIELD_NUMBER:
    case WARY_FIELD_ID:
        return sizeof(double);
    case WARY_FIELD_PAIR:
        return 2 * sizeof(double);
    case WARY_FIELD_VECTOR:
    case WARY_FIELD_OFFSET:
        return 3 * sizeof(double);
    case WARY_FIELD_INTEGER:
    case WARY_FIELD_FLAG:
    case WARY_FIELD_CHOICE:
    case WARY_FIELD_CHOICES:
    case WARY_FIELD_NAME:
        return sizeof(int32_t);
    default:
        return sizeof(void *);
    }
}

void wy_copy_given_fields(const Form *form, const Node *map, const void *from, void *into) {
    for (uint32_t i = 0; i < form->row_count; i++) {
        const wary_field *row = &form->rows[i];
        bool copied = row->type != FIELD_PROFILE && row->type != WARY_FIELD_ATTRIBUTES;
        if (copied && wy_member(map, row->name)) {
            memcpy((char *)into + row->offset, (const char *)from + row->offset, size_of_field(row));
            memcpy((char *)into + row->count_offset, (const char *)from + row->count_offset,
                   row->count_offset ? sizeof(uint32_t) : 0);
        }
    }
}
