#include "scenario/play_actors.h"

#include "file/number.h"
#include "scenario/format.h"
#include "scenario/play_names.h"
#include "scenario/play_paths.h"
#include "scenario/play_reactions.h"

static void put_attribute(wary_player *player, const wary_attribute *attribute) {
    wary_attribute *items = player->attributes.items;
    uint32_t i = 0;
    while (i < player->attributes.count && strcmp(items[i].name, attribute->name) != 0) {
        i++;
    }
    if (attribute->value != WARY_UNSET) {
        items[i] = *attribute;
        player->attributes.count += i == player->attributes.count;
    } else if (i < player->attributes.count) {
        memmove(&items[i], &items[i + 1], (--player->attributes.count - i) * sizeof *items);
    }
}

// Points `def` at its `kept` first attributes merged with those of `changes`.
static bool merge_attributes(wary_player *player, wary_actor_def *def, uint32_t kept, const wary_actor_def *changes) {
    bool is_merged_already = def->attributes == player->attributes.items;
    if (!WY_RESERVE(player->allocator, player->attributes, kept + changes->attribute_count)) {
        return false;
    }
    def->attributes = is_merged_already ? player->attributes.items : def->attributes; // reserving may move them
    for (player->attributes.count = 0; player->attributes.count < kept; player->attributes.count++) {
        player->attributes.items[player->attributes.count] = def->attributes[player->attributes.count];
    }
    for (uint32_t i = 0; i < changes->attribute_count; i++) {
        put_attribute(player, &changes->attributes[i]);
    }
    def->attributes = player->attributes.items;
    def->attribute_count = player->attributes.count;
    return true;
}

static wary_id profile_of(const wary_player *player, const ActorSpec *actor) {
    return actor->def.profile ? player->profiles[actor->def.profile - 1] : 0;
}

// An actor takes the path's facing and velocity at once, in the step that it starts.
static void start_walking(wary_player *player, ActorRef ref, uint32_t path, uint32_t first, wary_actor_def *def) {
    wy_start_path(player, ref, path, first, def->position);
    wary_pose pose;
    memcpy(pose.facing, def->facing, sizeof pose.facing);
    wy_pose_on_path(player, ref, &pose, &first);
    memcpy(def->facing, pose.facing, sizeof pose.facing);
    memcpy(def->velocity, pose.velocity, sizeof pose.velocity);
}

bool wy_def_after_spawn(wary_player *player, const ActorSpec *actor, wary_actor_def *def) {
    *def = actor->def;
    def->profile = profile_of(player, actor);
    if (!merge_attributes(player, def, 0, &actor->def)) {
        return false;
    }
    player->actor_states[actor->ref - 1].path = 0;
    if (actor->path) {
        start_walking(player, actor->ref, actor->path->number, 0, def);
    }
    return true;
}

bool wy_spawn_actor(wary_player *player, ErrorReport *report, const ActorSpec *actor) {
    ActorState *state = &player->actor_states[actor->ref - 1];
    if (wy_is_present(player, actor->ref)) {
        return wy_report(report, WARY_BAD_DATA, actor->node, "at %s s, '%s' cannot be spawned, as it is already there",
                         wy_rounded_text(wy_player_time(player)).text, actor->def.name);
    }
    wary_actor_def def;
    if (!wy_reserve_player_ids(player, 1) || !wy_def_after_spawn(player, actor, &def)) {
        return wy_report_no_memory(report);
    }
    wary_id id = 0;
    if (!wy_check_world_status(player, report, actor->node, wary_actor_create(player->world, &def, &id))) {
        return false;
    }
    state->id = id;
    wy_remember_player_id(player, id, actor->ref);
    wy_spawn_reactor(player, actor);
    return true;
}

// A walker that is put somewhere else walks on from there, to the point that it was heading for.
static void change_walk(wary_player *player, const ActorSpec *actor, wary_actor_def *def) {
    ActorState *state = &player->actor_states[actor->ref - 1];
    bool stops_reacting = wy_member(actor->node, "reacts") && !actor->reaction;
    if (wy_is_away(player, actor->ref) && !(stops_reacting && actor->path)) {
        // The path waits until it is back.
        if (wy_member(actor->node, "path")) {
            wy_start_path(player, actor->ref, actor->path ? actor->path->number : 0, 0, def->position);
        }
    } else if (actor->path) {
        start_walking(player, actor->ref, actor->path->number, 0, def);
    } else if (state->path && wy_member(actor->node, "path")) {
        state->path = 0;
        memcpy(def->velocity, actor->def.velocity, sizeof def->velocity);
    } else if (state->path && wy_member(actor->node, "position")) {
        uint32_t next;
        wy_pose_on_path(player, actor->ref, &(wary_pose){0}, &next);
        start_walking(player, actor->ref, state->path, next, def);
    }
}

bool wy_def_after_set(wary_player *player, const ActorSpec *actor, wary_actor_def *def) {
    ActorSpec changed = {.def = *def};
    wy_copy_given_fields(&player->file->forms[FORM_SET], actor->node, actor, &changed);
    *def = changed.def;
    def->profile = wy_member(actor->node, "profile") ? profile_of(player, actor) : def->profile;
    const Node *attributes = wy_member(actor->node, "attributes");
    if (attributes && !merge_attributes(player, def, wy_is_null(attributes) ? 0 : def->attribute_count, &actor->def)) {
        return false;
    }
    change_walk(player, actor, def);
    return true;
}

bool wy_change_actor(wary_player *player, ErrorReport *report, const ActorSpec *actor) {
    wary_actor_def def;
    wary_id id;
    if (!wy_present_id(player, report, actor->node, actor->ref, &id) ||
        !wy_check_world_status(player, report, actor->node, wary_actor_get(player->world, id, &def, sizeof def))) {
        return false;
    }
    ActorState before = player->actor_states[actor->ref - 1];
    if (!wy_def_after_set(player, actor, &def)) {
        return wy_report_no_memory(report);
    }
    if (!wy_check_world_status(player, report, actor->node, wary_actor_update(player->world, id, &def))) {
        player->actor_states[actor->ref - 1] = before;
        return false;
    }
    wy_change_reactor(player, actor, &def);
    return true;
}

bool wy_set_relation(wary_player *player, ErrorReport *report, const Relation *relation) {
    wary_relation_def def = relation->def;
    return wy_present_id(player, report, relation->node, def.from_actor, &def.from_actor) &&
           wy_present_id(player, report, relation->node, def.to_actor, &def.to_actor) &&
           wy_check_world_status(player, report, relation->node, wary_relation_set(player->world, &def));
}

bool wy_set_file_relations(wary_player *player, ErrorReport *report, ActorRef ref) {
    for (uint32_t i = 0; i < player->scenario->relation_count; i++) {
        const Relation *relation = &player->scenario->relations[i];
        ActorRef from = relation->def.from_actor;
        ActorRef to = relation->def.to_actor;
        if ((ref == 0 || from == ref || to == ref) && wy_is_present(player, from) && wy_is_present(player, to) &&
            !wy_set_relation(player, report, relation)) {
            return false;
        }
    }
    return true;
}
