// A guard who sees a player.
#include <stdio.h>
#include <wary/wary.h>

int main(void) {
    wary_world *world;
    wary_id profile, guard, player;
    wary_world_create(NULL, &world, NULL, 0);

    wary_sense_def eyes;
    wary_awareness_def meter;
    wary_profile_def def;
    wary_sense_def_init(&eyes, sizeof eyes, WARY_SENSE_SIGHT); // 30 m, 120 degrees
    wary_awareness_def_init(&meter, sizeof meter);             // fills in a second
    wary_profile_def_init(&def, sizeof def);
    eyes.name = "eyes";
    def.senses = &eyes;
    def.sense_count = 1;
    def.awareness = &meter;
    wary_profile_create(world, &def, &profile);

    wary_actor_def actor;
    wary_actor_def_init(&actor, sizeof actor); // at the origin, facing along x
    wary_actor_create(world, &actor, &player);
    actor.profile = profile;
    wary_actor_create(world, &actor, &guard);

    for (int frame = 0; frame < 240; frame++) {
        wary_actor_move(world, player, (double[]){35 - frame / 12.0, 0, 0}, NULL, NULL);
        wary_step(world, 1 / 60.0);
        const wary_event *event;
        for (uint32_t i = 0; (event = wary_event_at(world, i)); i++) {
            if (event->type == WARY_EVENT_STAGE) {
                printf("%.2f s: the guard is %s\n", event->time, wary_stage_name(event->to_stage));
            }
        }
    }
    wary_world_destroy(world);
}
