// A stealth HUD: the highest meter that anyone has for the player, as he crosses a guard's view.
#include "example.h"

#include <wary/file.h>

// The record of whoever is most aware of the player. Its `known` is 0 if nobody is.
static wary_record most_aware(const wary_world *world, wary_id player) {
    wary_record records[64], most = {0};
    uint32_t count = 0;
    wary_records_about(world, player, records, sizeof *records, 64, &count); // count may be more than 64
    for (uint32_t i = 0; i < count && i < 64; i++) {
        most = records[i].awareness > most.awareness ? records[i] : most;
    }
    return most;
}

int main(void) {
    wary_world *world = create_world();
    wary_id profile;
    check(world, wary_file_profile(NULL, "stealth_guard", world, &profile, NULL, 0));
    create_actor(world, "guard", profile, 0, 0);
    wary_id player = create_actor(world, "player", 0, 9, -24);

    for (int frame = 1; frame <= 8 * 60; frame++) {
        check(world, wary_actor_move(world, player, (double[]){9, 0, frame / 8.0 - 24}, NULL, NULL));
        check(world, wary_step(world, 1 / 60.0));
        if (frame % 60 == 0) {
            wary_record most = most_aware(world, player);
            printf("%d s [%-10.*s] %s%s\n", frame / 60, (int)(10 * most.awareness + 0.5), "##########",
                   wary_stage_name(most.stage), most.visible ? ", watching" : "");
        }
    }
    wary_world_destroy(world);
}
