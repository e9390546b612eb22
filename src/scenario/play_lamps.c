#include "scenario/play_lamps.h"

#include "scenario/format.h"
#include "scenario/play_names.h"

static bool create_lamp(wary_player *player, ErrorReport *report, const LampSpec *lamp) {
    wary_lamp_def def = lamp->def;
    def.carrier = wy_latest_id(player, def.carrier);
    wary_id *id = WY_PUSH(player->allocator, player->lamps);
    return id ? wy_check_world_status(player, report, lamp->node, wary_lamp_create(player->world, &def, id))
              : wy_report_no_memory(report);
}

bool wy_build_lighting(wary_player *player, ErrorReport *report) {
    const Level *level = player->scenario->level;
    bool built =
        !level || level->ambient == WARY_UNSET ||
        wy_check_world_status(player, report, level->node, wary_world_set_ambient(player->world, level->ambient));
    for (uint32_t i = 0; built && level && i < level->lamp_count; i++) {
        built = create_lamp(player, report, &level->lamps[i]);
    }
    return built;
}

static wary_status change_lamp(wary_player *player, wary_id lamp, const Action *action) {
    const wary_lamp_def *given = &action->lamp.def;
    const double *position = given->position[0] == WARY_UNSET ? NULL : given->position;
    const double *direction = given->direction[0] == WARY_UNSET ? NULL : given->direction;
    bool puts_down = position || (wy_member(action->node, "carrier") && !given->carrier);
    wary_status status = puts_down ? wary_lamp_place(player->world, lamp, position, direction) : WARY_OK;
    Action changed;
    if (status == WARY_OK) {
        status = wary_lamp_get(player->world, lamp, &changed.lamp.def, sizeof changed.lamp.def);
    }
    if (status != WARY_OK) {
        return status;
    }
    wy_copy_given_fields(&player->file->forms[FORM_CHANGE_LAMP], action->node, action, &changed);
    return wary_lamp_update(player->world, lamp, &changed.lamp.def);
}

bool wy_change_lamp(wary_player *player, ErrorReport *report, const Action *action) {
    wary_id lamp = player->lamps.items[action->lamp.index];
    const Node *direction = wy_given(action->node, "direction");
    bool stays_carried = !wy_given(action->node, "position") && !wy_member(action->node, "carrier");
    wary_lamp_def def;
    if (direction && stays_carried && wary_lamp_get(player->world, lamp, &def, sizeof def) == WARY_OK && def.carrier) {
        return wy_report(report, WARY_BAD_DATA, direction,
                         "'%s' is carried, so it points the way that its carrier faces", action->lamp.def.name);
    }
    return wy_check_world_status(player, report, action->node, change_lamp(player, lamp, action));
}

bool wy_update_carried_lamps(wary_player *player, ErrorReport *report, ActorRef ref, wary_id previous) {
    for (uint32_t i = 0; i < player->lamps.count; i++) {
        wary_lamp_def def;
        if (wary_lamp_get(player->world, player->lamps.items[i], &def, sizeof def) == WARY_OK && def.carrier &&
            def.carrier == previous) {
            def.carrier = wy_latest_id(player, ref);
            if (!wy_check_world_status(player, report, NULL,
                                       wary_lamp_update(player->world, player->lamps.items[i], &def))) {
                return false;
            }
        }
    }
    return true;
}
