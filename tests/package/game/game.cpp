// Uses all three libraries, and prints "aware".
#include <cstdio>
#include <wary/file.h>
#include <wary/threads.h>
#include <wary/wary.h>

int main() {
    wary_world *world;
    wary_pool *pool;
    wary_file *file;
    wary_id guard, player;
    wary_actor_def actor;
    wary_record record;
    wary_actor_def_init(&actor, sizeof actor);
    bool failed = wary_world_create(nullptr, &world, nullptr, 0) || wary_pool_create(2, &pool) ||
                  wary_world_set_scheduler(world, wary_pool_run, pool, 2) ||
                  wary_actor_create(world, &actor, &player) ||
                  wary_file_parse("{wary: 1, profiles: {guard: {senses: {eyes: {type: sight}}}}}", &file, nullptr, 0) ||
                  wary_file_profile(file, "guard", world, &actor.profile, nullptr, 0) ||
                  wary_actor_create(world, &actor, &guard) || wary_step(world, 1) ||
                  wary_record_get(world, guard, player, &record, sizeof record);
    if (failed) {
        return 1;
    }
    std::puts(wary_stage_name(record.stage));
    wary_file_destroy(file);
    wary_world_destroy(world);
    wary_pool_destroy(pool);
}
