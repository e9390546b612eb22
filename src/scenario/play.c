// Builds a scenario's world, and steps it.
#include "scenario/play.h"

#include "file/arena.h"
#include "file/file.h"
#include "file/install.h"
#include "file/node.h"
#include "file/number.h"
#include "file/report.h"
#include "scenario/format.h"
#include "scenario/play_actors.h"
#include "scenario/play_expect.h"
#include "scenario/play_lamps.h"
#include "scenario/play_level.h"
#include "scenario/play_paths.h"
#include "scenario/play_reactions.h"
#include "scenario/play_saves.h"
#include "scenario/play_script.h"
#include "scenario/player.h"
#include "scenario/scenario.h"

void wary_player_def_init(wary_player_def *def, uint32_t size) {
    wy_copy_to_caller(def, size, &(wary_player_def){.size = size, .rate = WARY_UNSET, .keyframes = 5, .seed = 1},
                      sizeof *def);
}

static bool check_number(ErrorReport *report, const char *name, double value, double least, double most) {
    return (value >= least && value <= most) ||
           wy_report(report, WARY_INVALID, NULL, "%s is %s, but must be from %s to %s", name,
                     isfinite(value) ? wy_number_text(value).text : "not finite", wy_number_text(least).text,
                     wy_number_text(most).text);
}

static bool complete_def(ErrorReport *report, const wary_file *file, wary_player_def *def) {
    if (!wary_file_has_scenario(file)) {
        const Node *place = file && file->sources.count > SOURCE_ROOT ? &(Node){.source = SOURCE_ROOT} : NULL;
        return wy_report(report, WARY_BAD_DATA, place,
                         "there is no scenario to play: that takes a duration and actors");
    }
    def->rate = def->rate == WARY_UNSET ? file->scenario->rate : def->rate;
    def->seed = def->replace_seed ? def->seed : file->scenario->seed;
    return check_number(report, "rate", def->rate, 1e-6, 1e6) && check_number(report, "sample", def->sample, 0, 1e9) &&
           check_number(report, "keyframes", def->keyframes, 0, 1e9) &&
           (!def->allocate == !def->free ||
            wy_report(report, WARY_INVALID, NULL, "allocate and free must be given together")) &&
           wy_check_steps(report, file->scenario, def->rate);
}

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

static bool build(wary_player *player, ErrorReport *report, bool with_profiles) {
    if (!allocate_tables(player, report) || !create_world(player, report)) {
        return false;
    }
    wy_schedule_script(player);
    return intern_names(player, report) && (!with_profiles || create_profiles(player, report)) &&
           create_actors(player, report) && wy_set_file_relations(player, report, 0) &&
           wy_build_level(player, report) && wy_build_lighting(player, report) &&
           wy_prepare_expectations(player, report);
}

static wary_player *create_player(ErrorReport *report, wary_player_def full, bool with_profiles) {
    const wary_file *file = report->file;
    Allocator allocator = {full.allocate, full.free, full.allocator_context};
    wary_player *player = wy_allocate_zeroed(&allocator, sizeof *player);
    if (!player) {
        wy_report_no_memory(report);
        return NULL;
    }
    player->file = file;
    player->scenario = file->scenario;
    player->def = full;
    player->arena.allocator = allocator;
    player->allocator = player->lines.allocator = &player->arena.allocator;
    player->steps = (uint32_t)fmax(1, wy_steps_until(file->scenario->duration, full.rate));
    player->keyframe_steps =
        full.keyframes > 0 ? (uint32_t)fmin(fmax(1, wy_steps_until(full.keyframes, full.rate)), INT32_MAX) : 0;
    if (!build(player, report, with_profiles)) {
        wary_player_destroy(player);
        return NULL;
    }
    return player;
}

wary_status wary_player_create(const wary_file *file, const wary_player_def *def, wary_player **out,
                               wary_file_error *error, uint32_t size) {
    ErrorReport report = {file, error, size, WARY_OK};
    wary_player_def full;
    wary_player_def_init(&full, sizeof full);
    if (!out) {
        wy_report(&report, WARY_INVALID, NULL, "player is NULL");
        return WARY_INVALID;
    }
    *out = NULL;
    if (!wy_copy_from_caller(&report, &full, def, "wary_player_def_init") || !complete_def(&report, file, &full)) {
        return report.status;
    }
    *out = create_player(&report, full, true);
    return report.status;
}

wary_player *wy_create_bare_player(ErrorReport *report, wary_read_fn *read_mesh, void *context) {
    const Allocator *allocator = &report->file->arena.allocator;
    wary_player_def def = {.size = sizeof def,
                           .rate = WARY_UNSET,
                           .read_mesh = read_mesh,
                           .context = context,
                           .allocate = allocator->allocate,
                           .free = allocator->free,
                           .allocator_context = allocator->context};
    return complete_def(report, report->file, &def) ? create_player(report, def, false) : NULL;
}

void wary_player_destroy(wary_player *player) {
    if (!player || wary_world_destroy(player->world) != WARY_OK) {
        return;
    }
    Allocator allocator = *player->allocator;
    wy_drop_keyframes(player, 0);
    wy_free(&allocator, player->id_table);
    wy_free(&allocator, player->lines.bytes);
    WY_RELEASE(&allocator, player->occluders);
    WY_RELEASE(&allocator, player->zones);
    WY_RELEASE(&allocator, player->lamps);
    WY_RELEASE(&allocator, player->links);
    WY_RELEASE(&allocator, player->meshes);
    WY_RELEASE(&allocator, player->event_expectations);
    WY_RELEASE(&allocator, player->ids);
    WY_RELEASE(&allocator, player->keys);
    WY_RELEASE(&allocator, player->attributes);
    WY_RELEASE(&allocator, player->records);
    WY_RELEASE(&allocator, player->candidates);
    wy_arena_release(&player->arena);
    wy_free(&allocator, player);
}

wary_world *wary_player_world(const wary_player *player) {
    return player ? player->world : NULL;
}

wary_status wary_player_progress(const wary_player *player, wary_progress *progress, uint32_t size) {
    if (!player || !progress) {
        return WARY_INVALID;
    }
    wary_progress now = {.time = wy_player_time(player),
                         .duration = player->scenario->duration,
                         .rate = player->def.rate,
                         .seed = player->def.seed,
                         .step = player->step,
                         .steps = player->steps,
                         .finished = player->step >= player->steps};
    wy_copy_to_caller(progress, size, &now, sizeof now);
    return WARY_OK;
}

wary_status wary_player_step(wary_player *player, wary_file_error *error, uint32_t size) {
    ErrorReport report = {player ? player->file : NULL, error, size, WARY_OK};
    if (!player || player->step == UINT32_MAX) {
        wy_report(&report, WARY_INVALID, NULL, player ? "the player has run out of steps" : "player is NULL");
        return WARY_INVALID;
    }
    // A step that failed part of the way through has moved its walkers, and must not undo what its script did since.
    if (!player->begun && !(wy_keep_keyframe(player, &report) && wy_move_walkers(player, &report))) {
        return report.status;
    }
    bool has_moved = player->begun;
    player->begun = true;
    if ((!has_moved && !wy_move_reactors(player, &report)) || !wy_run_script(player, &report)) {
        return report.status;
    }
    uint64_t steps_before = wary_world_steps(player->world);
    wy_check_world_status(player, &report, NULL, wary_step(player->world, 1 / player->def.rate));
    if (wary_world_steps(player->world) > steps_before) {
        player->step++;
        player->begun = false;
        player->stepped = true;
        wy_check_expectations(player, &report);
    }
    return report.status;
}

wary_status wary_player_seek(wary_player *player, double time, wary_file_error *error, uint32_t size) {
    ErrorReport report = {player ? player->file : NULL, error, size, WARY_OK};
    if (!player || !(time >= 0) || wy_steps_until(time, player->def.rate) > WARY_FILE_MAX_STEPS) {
        wy_report(&report, WARY_INVALID, NULL, "seeking takes a player, and a time from 0 to %d steps",
                  WARY_FILE_MAX_STEPS);
        return WARY_INVALID;
    }
    uint32_t step = (uint32_t)wy_steps_until(time, player->def.rate);
    if (step < player->step) {
        wy_rewind_player(player, &report, step);
    }
    while (report.status == WARY_OK && player->step < step) {
        report.status = wary_player_step(player, error, size);
    }
    return report.status;
}
