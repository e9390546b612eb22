// A guard who sees a player, with the profile in YAML. wary_file_load() reads the same from a path.
#include <stdio.h>
#include <wary/file.h>
#include <wary/wary.h>

static const char YAML[] = "wary: 1\n"
                           "profiles:\n"
                           "  sentry:\n"
                           "    senses: {eyes: {type: sight, range: 25, fov: 90}}\n"
                           "    awareness: {gain: 0.5}\n";

int main(void) {
    wary_world *world;
    wary_file *file = NULL;
    wary_file_error error;
    wary_id guard, player;
    wary_world_create(NULL, &world, NULL, 0);

    wary_actor_def actor;
    wary_actor_def_init(&actor, sizeof actor);
    wary_actor_create(world, &actor, &player);
    // For a preset, pass NULL as the file, and a name that `wary presets` lists.
    if (wary_file_parse(YAML, &file, &error, sizeof error) != WARY_OK ||
        wary_file_profile(file, "sentry", world, &actor.profile, &error, sizeof error) != WARY_OK) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    wary_file_destroy(file);
    wary_actor_create(world, &actor, &guard);

    for (int frame = 0; frame < 300; frame++) {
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
