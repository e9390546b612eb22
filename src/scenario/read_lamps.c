#include "scenario/read_lamps.h"

#include "base/maths.h"
#include "scenario/format.h"
#include "scenario/named_items.h"
#include "scenario/scenario.h"

// The rules that hold for a lamp and for a change to one.
static bool check_keys(Loader *loader, const Node *node, const wary_lamp_def *def) {
    const Node *position = wy_given(node, "position"), *direction = wy_given(node, "direction");
    if (wy_given(node, "carrier") && (position || direction)) {
        return WY_REFUSE(loader, wy_key_of(position ? position : direction), "%s",
                         position ? "a carried lamp has no position; give it an offset on its carrier"
                                  : "a carried lamp has no direction; it points the way that its carrier faces");
    }
    return !direction || wy_length(wy_vec(def->direction)) > 1e-30 ||
           WY_REFUSE(loader, direction, "direction is all 0, which points nowhere");
}

static bool check_lamp(Loader *loader, const LampSpec *lamp) {
    const Node *position = wy_given(lamp->node, "position"), *direction = wy_given(lamp->node, "direction");
    const Node *fov = wy_given(lamp->node, "fov"), *offset = wy_given(lamp->node, "offset");
    if (!check_keys(loader, lamp->node, &lamp->def)) {
        return false;
    }
    if (lamp->def.carrier) {
        return lamp->def.carrier <= loader->file->scenario->actor_count ||
               WY_REFUSE(loader, wy_member(lamp->node, "carrier"),
                         "the carrier is not there at the start; hand the lamp over with a lamp action, once it is");
    }
    if (offset) {
        return WY_REFUSE(loader, wy_key_of(offset), "offset is a place on a carrier, and this lamp has none");
    }
    if (!position && !direction) {
        return WY_REFUSE(loader, lamp->node, "a lamp needs a position, a carrier, or for a sun a direction");
    }
    if (!position) {
        return !fov || WY_REFUSE(loader, wy_key_of(fov), "a sun has no fov; for a spot, add a position");
    }
    return !fov == !direction || (fov && lamp->def.fov == 360) ||
           WY_REFUSE(loader, wy_key_of(fov ? fov : direction), "a spot needs both a direction and an fov");
}

bool wy_finish_lamps(Loader *loader) {
    const Scenario *scenario = loader->file->scenario;
    const Level *level = scenario->level;
    NamedItems lamps = {
        .noun = "lamp", .heading = "Named lamps", .list = level ? wy_given(level->node, "lamps") : NULL};
    bool sound = wy_name_items(loader, &lamps);
    for (uint32_t i = 0; sound && level && i < level->lamp_count; i++) {
        sound = check_lamp(loader, &level->lamps[i]);
    }
    for (uint32_t i = 0; sound && i < scenario->entry_count; i++) {
        Action *action = scenario->script[i].action;
        sound = scenario->script[i].form != FORM_CHANGE_LAMP ||
                (wy_find_named_item(loader, &lamps, action->node, &action->lamp.index) &&
                 check_keys(loader, action->node, &action->lamp.def));
    }
    wy_string_map_release(loader->allocator, &lamps.numbers);
    return sound;
}
