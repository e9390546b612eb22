#include "scenario/play_reactions.h"

#include "file/defs.h"
#include "scenario/play_names.h"
#include "scenario/play_paths.h"

// Deciding keeps to the clock and not to steps, so that every rate tells much the same story.
static const double DECISIONS_A_SECOND = 10;

// One reactor's turn.
typedef struct Turn {
    wary_player *player;
    Terrain terrain;
    ActorRef ref;
    Reactor *reactor;
    wary_pose pose;
} Turn;

static const Reaction *reaction_of(const Turn *turn) {
    return turn->player->scenario->reactions.items[turn->reactor->reaction - 1];
}

void wy_spawn_reactor(wary_player *player, const ActorSpec *actor) {
    Reactor *reactor = wy_reactor_of(player, actor->ref);
    if (reactor) {
        *reactor =
            (Reactor){.reaction = actor->reaction ? actor->reaction->number : 0, .reacts = actor->reaction != NULL};
    }
}

// One that stops reacting keeps its speeds, for the way back.
void wy_change_reactor(wary_player *player, const ActorSpec *actor, const wary_actor_def *def) {
    Reactor *reactor = wy_reactor_of(player, actor->ref);
    if (!reactor) {
        return;
    }
    if (wy_member(actor->node, "reacts")) {
        reactor->reacts = actor->reaction != NULL;
        reactor->reaction = actor->reaction ? actor->reaction->number : reactor->reaction;
    }
    if (wy_member(actor->node, "path")) {
        reactor->away = reactor->away && !(actor->path && wy_member(actor->node, "reacts") && !actor->reaction);
        reactor->post = wy_vec(actor->path ? actor->path->points : def->position);
        reactor->post_facing = actor->path ? (Vec3){0, 0, 0} : wy_vec(def->facing);
    }
    if (wy_member(actor->node, "position") || !reactor->away) {
        reactor->walk = (Walk){0};
    }
}

// Zero where it has no way to face.
static Vec3 way_to_face(const Turn *turn) {
    const Reactor *reactor = turn->reactor;
    Vec3 position = wy_vec(turn->pose.position);
    if (reactor->decision.activity != ACTIVITY_PATROL) {
        return wy_sub(wy_vec(reactor->decision.look), position);
    }
    return reactor->walk.leg_count > 0 ? wy_sub(reactor->walk.legs[0].point, position) : reactor->post_facing;
}

// Turns about the up axis. Both ways are taken as level.
static Vec3 turned_towards(const Terrain *terrain, Vec3 facing, Vec3 wanted, double degrees) {
    Vec3 from = wy_levelled(terrain, facing), to = wy_levelled(terrain, wanted);
    if (wy_length(to) < 0.01) {
        return facing;
    }
    if (wy_length(from) < WY_TOLERANCE || wy_degrees_between(from, to) <= degrees) {
        return to;
    }
    Vec3 side = wy_cross(terrain->up, from);
    double sine = wy_dot(side, to) < 0 ? -wy_sin_degrees(degrees) : wy_sin_degrees(degrees);
    return wy_add(wy_scale(from, wy_cos_degrees(degrees)), wy_scale(side, sine));
}

static wary_status move(Turn *turn) {
    const Reaction *reaction = reaction_of(turn);
    const Decision *decision = &turn->reactor->decision;
    double rate = turn->player->def.rate, speed = decision->hurries ? reaction->run : reaction->walk;
    Vec3 before = wy_vec(turn->pose.position), after = before;
    wary_status status = wy_walk_on(&turn->terrain, &turn->reactor->walk, &after, speed / rate,
                                    decision->activity == ACTIVITY_CHASE ? reaction->reach : 0);
    wy_store(turn->pose.position, after);
    wy_store(turn->pose.velocity, wy_scale(wy_sub(after, before), rate));
    wy_store(turn->pose.facing,
             turned_towards(&turn->terrain, wy_vec(turn->pose.facing), way_to_face(turn), reaction->turn / rate));
    return status == WARY_OK ? wary_poses_set(turn->terrain.world, &turn->pose, sizeof turn->pose, 1) : status;
}

static void leave_patrol(const Turn *turn) {
    ActorState *state = &turn->player->actor_states[turn->ref - 1];
    if (state->path) {
        uint32_t next;
        wy_pose_on_path(turn->player, turn->ref, &(wary_pose){0}, &next);
        state->first = next;
    }
    turn->reactor->away = true;
    turn->reactor->post = wy_vec(turn->pose.position);
    turn->reactor->post_facing = wy_vec(turn->pose.facing);
}

static bool is_back(const Turn *turn) {
    Vec3 facing = wy_levelled(&turn->terrain, wy_vec(turn->pose.facing));
    Vec3 wanted = wy_levelled(&turn->terrain, turn->reactor->post_facing);
    return wy_has_arrived(&turn->reactor->walk) && (wy_length(wanted) < 0.01 || wy_degrees_between(facing, wanted) < 1);
}

static wary_status resume_patrol(const Turn *turn) {
    Reactor *reactor = turn->reactor;
    const ActorState *state = &turn->player->actor_states[turn->ref - 1];
    if (state->path) {
        wy_start_path(turn->player, turn->ref, state->path, state->first, turn->pose.position);
    }
    reactor->away = false;
    reactor->walk = (Walk){0};
    Vec3 facing = wy_length(reactor->post_facing) > 0 ? reactor->post_facing : wy_vec(turn->pose.facing);
    return wary_actor_move(turn->terrain.world, state->id, NULL, (double[]){facing.x, facing.y, facing.z},
                           (double[3]){0});
}

// The script may have given it a profile that lacks the selector that it names.
static const char *selector_in(const wary_profile_def *profile, const Reaction *reaction) {
    bool has_own = reaction->selector && wy_find_part(profile, WARY_DEF_SELECTOR, reaction->selector) >= 0;
    return has_own ? reaction->selector : wy_part_name(profile, WARY_DEF_SELECTOR, 0);
}

static Decision decide(const Turn *turn, const wary_actor_def *actor) {
    // One that has been knocked out stays where it fell.
    if (!actor->perceiving) {
        Vec3 ahead = wy_add(wy_vec(actor->position), wy_vec(actor->facing));
        return (Decision){.activity = turn->reactor->away ? ACTIVITY_WATCH : ACTIVITY_PATROL,
                          .look = {ahead.x, ahead.y, ahead.z}};
    }
    if (!turn->reactor->reacts || !actor->profile) {
        return (Decision){.activity = ACTIVITY_PATROL};
    }
    const wary_profile_def *profile = wary_profile_get(turn->terrain.world, actor->profile);
    return wy_decide(turn->terrain.world, turn->pose.actor, profile, selector_in(profile, reaction_of(turn)),
                     &turn->reactor->last_awareness);
}

static wary_status think(const Turn *turn) {
    Reactor *reactor = turn->reactor;
    wary_actor_def actor;
    wary_status status = wary_actor_get(turn->terrain.world, turn->pose.actor, &actor, sizeof actor);
    if (status != WARY_OK) {
        return status;
    }
    reactor->decision = decide(turn, &actor);
    bool patrols = reactor->decision.activity == ACTIVITY_PATROL;
    if (!reactor->away && patrols) {
        return WARY_OK;
    }
    if (!reactor->away) {
        leave_patrol(turn);
    }
    if (reactor->decision.activity == ACTIVITY_WATCH) {
        reactor->walk = wy_is_on_link(&reactor->walk) ? reactor->walk : (Walk){0};
        return WARY_OK;
    }
    status = wy_head_for(&turn->terrain, &reactor->walk, wy_vec(turn->pose.position),
                         patrols ? reactor->post : wy_vec(reactor->decision.goal), wy_player_time(turn->player));
    return status == WARY_OK && patrols && is_back(turn) ? resume_patrol(turn) : status;
}

static bool is_decision_due(const wary_player *player) {
    double steps = player->def.rate / DECISIONS_A_SECOND;
    return floor((player->step + WY_STEP_SLACK) / steps) > floor((player->step - 1.0 + WY_STEP_SLACK) / steps);
}

static wary_status take_turn(wary_player *player, Reactor *reactor, ActorRef ref, bool decides) {
    Turn turn = {player,
                 {player->world, player->scenario->up == WARY_UP_Z ? (Vec3){0, 0, 1} : (Vec3){0, 1, 0}},
                 ref,
                 reactor,
                 {.actor = player->actor_states[ref - 1].id}};
    if (player->taken[ref - 1] || !wary_actor_exists(player->world, turn.pose.actor)) {
        reactor->walk = (Walk){0};
        return WARY_OK;
    }
    wary_status status = wary_poses_get(player->world, &turn.pose, sizeof turn.pose, 1);
    status = status == WARY_OK && reactor->away ? move(&turn) : status;
    return status == WARY_OK && decides ? think(&turn) : status;
}

bool wy_move_reactors(wary_player *player, ErrorReport *report) {
    bool decides = is_decision_due(player);
    for (uint32_t i = 0; i < player->scenario->reactors.count; i++) {
        Reactor *reactor = &player->reactors[i];
        bool acts = reactor->away || (reactor->reacts && decides);
        if (acts &&
            !wy_check_world_status(player, report, player->scenario->reactions.items[reactor->reaction - 1]->node,
                                   take_turn(player, reactor, player->scenario->reactors.items[i], decides))) {
            return false;
        }
    }
    return true;
}

wary_id wary_player_pursued(const wary_player *player, wary_id actor, double *reach) {
    ActorRef ref = player ? wy_actor_ref_of(player, actor) : 0;
    const Reactor *reactor = ref && !player->taken[ref - 1] ? wy_reactor_of(player, ref) : NULL;
    wary_actor_def def;
    bool reacts = reactor && reactor->reacts && wary_actor_exists(player->world, actor) &&
                  wary_actor_get(player->world, actor, &def, sizeof def) == WARY_OK && def.perceiving && def.profile;
    const Reaction *reaction = reacts ? player->scenario->reactions.items[reactor->reaction - 1] : NULL;
    if (reach) {
        *reach = reaction ? reaction->reach : 0;
    }
    if (!reaction) {
        return 0;
    }
    const wary_profile_def *profile = wary_profile_get(player->world, def.profile);
    return wy_pursued(player->world, actor, profile, selector_in(profile, reaction));
}
