// Explanations as sentences.
#include "world/world.h"

void wy_write_target(Text *text, const wary_world *world, wary_id target) {
    wary_name name = wy_actor_lives(&world->scene, target) ? wy_traits(&world->scene, wy_id_slot(target))->name : 0;
    if (name) {
        wy_write(text, "%s", wary_name_text(world, name));
    } else if (wary_unknown_number(target)) {
        wy_write(text, "?%u", wary_unknown_number(target));
    } else {
        wy_write(text, "actor %llu", (unsigned long long)target);
    }
}
