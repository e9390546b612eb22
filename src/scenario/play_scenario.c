#include "scenario/play_scenario.h"

#include "file/install.h"
#include "scenario/format.h"
#include "scenario/play_actors.h"
#include "scenario/play_lamps.h"
#include "scenario/play_level.h"
#include "scenario/play_paths.h"
#include "scenario/play_reactions.h"
#include "scenario/play_routes.h"
#include "scenario/play_saves.h"
#include "scenario/play_script.h"

static bool create_world(wary_player *player, ErrorReport *report) {
    wary_world_def def;
    wary_world_def_init(&def, sizeof def);
    def.up = player->scenario->up;
    def.seed = player->def.seed;
    def.simd = player->def.simd;
    def.allocate = player->def.allocate;
    def.free = player->def.free;
    def.allocator_context = player->def.allocator_context;
    char message[WARY_MESSAGE_BYTES] = "";
    wary_status status = wary_world_create(&def, &player->world, message, sizeof message);
    if (status == WARY_OK && player->def.setup) {
        player->def.setup(player->def.context, player->world);
    }
    return status == WARY_OK || wy_report(report, status, NULL, "%s", message);
}

static bool allocate_tables(wary_player *player, ErrorReport *report) {
    const Scenario *scenario = player->scenario;
    player->profiles = wy_player_allocate(player, report, player->file->assets.count, sizeof *player->profiles);
    player->names = wy_player_allocate(player, report, scenario->names.count + 1, sizeof *player->names);
    player->actor_states =
        wy_player_allocate(player, report, scenario->named_actors.count, sizeof *player->actor_states);
    player->reactors = wy_player_allocate(player, report, scenario->reactors.count, sizeof *player->reactors);
    player->taken = wy_player_allocate(player, report, scenario->named_actors.count, sizeof *player->taken);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    player->paths = wy_player_allocate(player, report, scenario->paths.count, sizeof *player->paths);
    player->poses = wy_player_allocate(player, report, scenario->paths.count, sizeof *player->poses);
    player->placed_shapes = wy_player_allocate(player, report, scenario->shapes.count, sizeof *player->placed_shapes);
    player->shape_moves = wy_player_allocate(player, report, scenario->shapes.count, sizeof *player->shape_moves);
    player->schedule = wy_player_allocate(player, report, scenario->entry_count, sizeof *player->schedule);
    return report->status == WARY_OK;
}

static bool intern_names(wary_player *player, ErrorReport *report) {
    for (uint32_t i = 0; i < player->scenario->names.count; i++) {
        wary_status status = wary_name_intern(player->world, player->scenario->names.items[i], &player->names[i + 1]);
        if (!wy_check_world_status(player, report, NULL, status)) {
            return false;
        }
    }
    return true;
}

static bool create_profile(wary_player *player, ErrorReport *report, const ActorSpec *actor) {
    wary_id number = actor->def.profile;
    return number == 0 || player->profiles[number - 1] ||
           wy_install_profile_asset(report, player->file->assets.items[number - 1], player->world,
                                    &player->profiles[number - 1]);
}

// Only those in use: the file's others may name functions that this host has no reason to register.
static bool create_profiles(wary_player *player, ErrorReport *report) {
    const Scenario *scenario = player->scenario;
    bool created = true;
    for (uint32_t i = 0; created && i < scenario->actor_count; i++) {
        created = create_profile(player, report, &scenario->actors[i]);
    }
    for (uint32_t i = 0; created && i < scenario->entry_count; i++) {
        const ScriptEntry *entry = &scenario->script[i];
        created =
            (entry->form != FORM_SET && entry->form != FORM_SPAWN) || create_profile(player, report, entry->action);
    }
    return created;
}

static bool create_actors(wary_player *player, ErrorReport *report) {
    for (uint32_t i = 0; i < player->scenario->actor_count; i++) {
        if (!wy_spawn_actor(player, report, &player->scenario->actors[i])) {
            return false;
        }
    }
    return true;
}

bool wy_build_scenario(wary_player *player, ErrorReport *report, bool with_profiles) {
    double rate = player->def.rate, keyframes = player->def.keyframes;
    player->scenario = player->file->scenario;
    player->steps = (uint32_t)fmax(1, wy_steps_until(player->scenario->duration, rate));
    player->keyframe_steps = keyframes > 0 ? (uint32_t)fmin(fmax(1, wy_steps_until(keyframes, rate)), INT32_MAX) : 0;
    if (!allocate_tables(player, report) || !create_world(player, report)) {
        return false;
    }
    for (uint32_t i = 0; i < player->scenario->paths.count; i++) {
        player->paths[i] = player->scenario->paths.items[i];
    }
    wy_schedule_script(player);
    return intern_names(player, report) && (!with_profiles || create_profiles(player, report)) &&
           create_actors(player, report) && wy_set_file_relations(player, report, 0) &&
           wy_build_level(player, report) && wy_build_lighting(player, report) && wy_route_paths(player, report);
}

bool wy_step_scenario(wary_player *player, ErrorReport *report) {
    // A step that failed part of the way through has moved its walkers, and must not undo what its script did since.
    if (!player->begun && !(wy_keep_keyframe(player, report) && wy_move_walkers(player, report))) {
        return false;
    }
    bool has_moved = player->begun;
    player->begun = true;
    if ((!has_moved && !wy_move_reactors(player, report)) || !wy_run_script(player, report)) {
        return false;
    }
    uint64_t steps_before = wary_world_steps(player->world);
    wy_check_world_status(player, report, NULL, wary_step(player->world, 1 / player->def.rate));
    if (wary_world_steps(player->world) <= steps_before) {
        return false;
    }
    player->step++;
    player->begun = false;
    player->stepped = true;
    return true;
}
