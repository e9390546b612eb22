// Giving an actor back to the script. The entries that were skipped while the host had it are not remembered: its own
// entries are gone through again from the start, so this needs nothing in a save.
#include "scenario/format.h"
#include "scenario/play_actors.h"
#include "scenario/play_names.h"
#include "scenario/play_paths.h"
#include "scenario/play_reactions.h"
#include "scenario/play_script.h"

// An actor as the script alone has it. Its path and reaction are in the player.
typedef struct Rehearsal {
    wary_player *player;
    ActorRef ref;
    wary_actor_def def;
    bool has_spawned;
    bool is_removed;
} Rehearsal;

static bool is_about(const ScriptEntry *entry, ActorRef ref) {
    return entry->form >= FORM_SET && entry->form <= FORM_REMOVE && ((const ActorSpec *)entry->action)->ref == ref;
}

static void walk_to_present(Rehearsal *rehearsal) {
    ActorState *state = &rehearsal->player->actor_states[rehearsal->ref - 1];
    if (!state->path) {
        return;
    }
    wary_pose pose;
    uint32_t next;
    memcpy(pose.facing, rehearsal->def.facing, sizeof pose.facing);
    state->path = wy_pose_on_path(rehearsal->player, rehearsal->ref, &pose, &next) ? state->path : 0;
    memcpy(rehearsal->def.position, pose.position, sizeof pose.position);
    memcpy(rehearsal->def.facing, pose.facing, sizeof pose.facing);
    memcpy(rehearsal->def.velocity, pose.velocity, sizeof pose.velocity);
}

// False if memory runs out. An entry that would fail, as by naming an actor who is not there, does nothing.
static bool rehearse_entry(Rehearsal *rehearsal, int32_t form, const ActorSpec *actor) {
    wary_player *player = rehearsal->player;
    bool is_present = rehearsal->has_spawned && !rehearsal->is_removed;
    if (form == FORM_SPAWN && !is_present) {
        rehearsal->has_spawned = true;
        rehearsal->is_removed = false;
        wy_spawn_reactor(player, actor);
        return wy_def_after_spawn(player, actor, &rehearsal->def);
    }
    if (form == FORM_SET && is_present) {
        bool fits = wy_def_after_set(player, actor, &rehearsal->def);
        wy_change_reactor(player, actor, &rehearsal->def);
        return fits;
    }
    if (form == FORM_REMOVE && is_present) {
        rehearsal->is_removed = true;
        player->actor_states[rehearsal->ref - 1].path = 0;
        memset(rehearsal->def.velocity, 0, sizeof rehearsal->def.velocity);
    }
    return true;
}

static double next_cue(const Rehearsal *rehearsal) {
    const Scenario *scenario = rehearsal->player->scenario;
    double step = WARY_UNLIMITED;
    for (uint32_t i = 0; i < scenario->entry_count; i++) {
        const ScriptEntry *entry = &scenario->script[i];
        step = is_about(entry, rehearsal->ref) ? fmin(step, wy_next_step_of(rehearsal->player, entry)) : step;
    }
    return step;
}

// Paths and entries go by the player's step, so this winds that back and brings it to the present again.
static wary_status rehearse(Rehearsal *rehearsal) {
    wary_player *player = rehearsal->player;
    const Scenario *scenario = player->scenario;
    uint32_t present = player->step;
    bool fits = true;
    player->step = 0;
    player->actor_states[rehearsal->ref - 1].path = 0;
    for (uint32_t i = 0; i < scenario->actor_count; i++) {
        const ActorSpec *actor = &scenario->actors[i];
        fits = fits && (actor->ref != rehearsal->ref || rehearse_entry(rehearsal, FORM_SPAWN, actor));
    }
    for (double cue; fits && (cue = next_cue(rehearsal)) < present; player->step++) {
        player->step = (uint32_t)cue;
        walk_to_present(rehearsal);
        for (uint32_t i = 0; i < scenario->entry_count; i++) {
            const ScriptEntry *entry = &scenario->script[i];
            bool is_due = is_about(entry, rehearsal->ref) && wy_next_step_of(player, entry) == cue;
            fits = fits && (!is_due || rehearse_entry(rehearsal, entry->form, entry->action));
        }
    }
    player->step = present;
    walk_to_present(rehearsal);
    return !fits ? WARY_OUT_OF_MEMORY : rehearsal->has_spawned ? WARY_OK : WARY_NOT_FOUND;
}

static wary_status give_rehearsed_state(Rehearsal *rehearsal) {
    wary_world *world = rehearsal->player->world;
    wary_id id = wy_latest_id(rehearsal->player, rehearsal->ref);
    if (!wary_actor_exists(world, id)) {
        return WARY_OK;
    }
    rehearsal->def.user_data = wary_actor_user_data(world, id);
    return rehearsal->is_removed ? wary_actor_destroy(world, id) : wary_actor_update(world, id, &rehearsal->def);
}

// Unless it `hands_back` and succeeds, the player is left as it was.
static wary_status consult_script(wary_player *player, const char *name, bool hands_back, Rehearsal *rehearsal) {
    if (!player || !name || player->playback) {
        return WARY_INVALID;
    }
    *rehearsal = (Rehearsal){.player = player, .ref = wy_string_map_get(&player->scenario->refs_by_name, name)};
    if (!rehearsal->ref) {
        return WARY_NOT_FOUND;
    }
    ActorState *state = &player->actor_states[rehearsal->ref - 1], state_before = *state;
    Reactor *reactor = wy_reactor_of(player, rehearsal->ref), reactor_before = reactor ? *reactor : (Reactor){0};
    wary_status status = rehearse(rehearsal);
    status = status == WARY_OK && hands_back ? give_rehearsed_state(rehearsal) : status;
    if (status == WARY_OK && hands_back) {
        player->taken[rehearsal->ref - 1] = false;
        return WARY_OK;
    }
    *state = state_before;
    if (reactor) {
        *reactor = reactor_before;
    }
    return status;
}

wary_status wary_player_scripted_pose(wary_player *player, const char *name, wary_pose *pose, uint32_t size) {
    Rehearsal rehearsal;
    wary_status status = pose ? consult_script(player, name, false, &rehearsal) : WARY_INVALID;
    if (status == WARY_OK) {
        wary_pose found = {.actor = wy_latest_id(player, rehearsal.ref)};
        memcpy(found.position, rehearsal.def.position, sizeof found.position);
        memcpy(found.facing, rehearsal.def.facing, sizeof found.facing);
        memcpy(found.velocity, rehearsal.def.velocity, sizeof found.velocity);
        wy_copy_to_caller(pose, size, &found, sizeof found);
    }
    return status;
}

wary_status wary_player_hand_back(wary_player *player, const char *name) {
    return consult_script(player, name, true, &(Rehearsal){0});
}
