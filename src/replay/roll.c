// Writing the roll: who comes into the world, leaves it or changes name.
#include "replay/recorder.h"

void wy_roll_slot(Recorder *recorder, uint32_t slot) {
    const Scene *scene = &recorder->world->scene;
    if (!WY_RESERVE(wy_allocator(scene), recorder->roll_rows, slot + 1)) {
        recorder->roll.out_of_memory = true;
        return;
    }
    while (recorder->roll_rows.count <= slot) {
        recorder->roll_rows.items[recorder->roll_rows.count++] = (RollRow){0};
    }
    const Ids *ids = &scene->actors->ids;
    bool is_used = slot < ids->generations.count && wy_ids_used(ids, slot);
    RollRow now = is_used ? (RollRow){wy_ids_at(ids, slot), wy_traits(scene, slot)->name} : (RollRow){0};
    RollRow *row = &recorder->roll_rows.items[slot];
    if (row->id == now.id && row->name == now.name) {
        return;
    }
    *row = now;
    wy_pack_count(&recorder->roll, is_used ? ROLL_ARRIVES : ROLL_LEAVES);
    if (is_used) {
        wy_pack_id(&recorder->roll, now.id);
        wy_pack_name(&recorder->roll, &scene->registry.names, now.name);
    } else {
        wy_pack_count(&recorder->roll, slot);
    }
}

// Those who have gone are listed first, or one who has only changed slots would seem to share his name.
void wy_roll_everyone(Recorder *recorder) {
    const Scene *scene = &recorder->world->scene;
    for (uint32_t slot = 0; slot < recorder->roll_rows.count; slot++) {
        RollRow *row = &recorder->roll_rows.items[slot];
        if (row->id && !(wy_actor_lives(scene, row->id) && wy_traits(scene, slot)->name == row->name)) {
            *row = (RollRow){0};
            wy_pack_count(&recorder->roll, ROLL_LEAVES);
            wy_pack_count(&recorder->roll, slot);
        }
    }
    WY_EACH_USED(slot, &scene->actors->ids) {
        wy_roll_slot(recorder, slot);
    }
}

void wy_roll_afresh(Recorder *recorder) {
    wy_pack_count(&recorder->roll, ROLL_EMPTIES);
    recorder->roll_rows.count = 0;
    wy_roll_everyone(recorder);
}
