#include "scenario/play_paths.h"

#include "base/maths.h"
#include "scenario/play_names.h"
#include "scenario/walk_ground.h"

// How near a walker is to a door's threshold when he opens it.
static const double ARMS_LENGTH = 0.5;

static const Path *path_of(const wary_player *player, const ActorState *state) {
    return player->paths[state->path - 1];
}

// After the last point comes the one that a loop returns to.
static uint32_t wrapped(const Path *path, uint32_t index) {
    return index < path->point_count ? index : path->loop_start;
}

static Vec3 point_of(const Path *path, uint32_t index) {
    return wy_vec(&path->points[3 * wrapped(path, index)]);
}

void wy_start_path(wary_player *player, ActorRef ref, uint32_t number, uint32_t first, const double origin[3]) {
    ActorState *state = &player->actor_states[ref - 1];
    *state = (ActorState){state->id, wy_player_time(player), {origin[0], origin[1], origin[2]}, number, first};
}

// The leg that holds a distance short of the path's whole length; never one of no length.
static uint32_t leg_at(const Path *path, double distance) {
    uint32_t low = 0;
    for (uint32_t high = path->point_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(path->distances[middle] <= distance ? &low : &high) = middle;
    }
    return low;
}

static void place_on_leg(wary_pose *pose, Vec3 from, Vec3 to, double along, double speed) {
    Vec3 leg = wy_sub(to, from);
    double length = wy_length(leg);
    Vec3 way = length > 0 ? (Vec3){leg.x / length, leg.y / length, leg.z / length} : leg;
    wy_store(pose->position, along < length ? wy_add(from, wy_scale(way, along)) : to);
    wy_store(pose->velocity, wy_scale(way, speed));
    if (length > 0) {
        wy_store(pose->facing, way);
    }
}

// At the end it keeps the facing of the last leg that has a length, which a coarse step may have jumped.
static void place_at_end(wary_pose *pose, const Path *path, const ActorState *state) {
    uint32_t last = path->point_count - 1;
    uint32_t before = last;
    while (before > state->first && path->distances[before] == path->distances[last]) {
        before--;
    }
    Vec3 from = path->distances[before] < path->distances[last] ? point_of(path, before) : wy_vec(state->origin);
    place_on_leg(pose, from, point_of(path, last), WY_NEVER, 0);
}

bool wy_pose_on_path(const wary_player *player, ActorRef ref, wary_pose *pose, uint32_t *next) {
    const ActorState *state = &player->actor_states[ref - 1];
    const Path *path = path_of(player, state);
    double walked = path->speed * (wy_player_time(player) - state->start_time);
    double lead_in = wy_distance(wy_vec(state->origin), point_of(path, state->first));
    *next = state->first;
    if (walked < lead_in) {
        place_on_leg(pose, wy_vec(state->origin), point_of(path, state->first), walked, path->speed);
        return true;
    }
    double distance = path->distances[state->first] + (walked - lead_in);
    double length = path->distances[path->point_count - !path->loop];
    double before_loop = path->distances[path->loop_start];
    if (distance >= length && (!path->loop || length == before_loop)) {
        *next = path->point_count - 1;
        place_at_end(pose, path, state);
        return false;
    }
    distance = distance < length ? distance : before_loop + fmod(distance - before_loop, length - before_loop);
    uint32_t leg = leg_at(path, distance);
    *next = wrapped(path, leg + 1);
    place_on_leg(pose, point_of(path, leg), point_of(path, leg + 1), distance - path->distances[leg], path->speed);
    return true;
}

static wary_status open_doors_on(const wary_player *player, const Path *path, const double position[3]) {
    // A long step must not carry him past the threshold.
    double reach = wy_max(ARMS_LENGTH, path->speed / player->def.rate);
    wary_status status = WARY_OK;
    for (uint32_t i = 0; status == WARY_OK && i < path->doorway_count; i++) {
        const Doorway *doorway = &path->doorways[i];
        status = wy_distance(doorway->threshold, wy_vec(position)) <= reach ? wy_open_door(player->world, doorway->door)
                                                                            : WARY_OK;
    }
    return status;
}

bool wy_move_walkers(wary_player *player, ErrorReport *report) {
    uint32_t count = 0;
    uint32_t most = player->scenario->paths.count;
    for (uint32_t i = 0; count < most && i < player->scenario->named_actors.count; i++) {
        ActorState *state = &player->actor_states[i];
        if (!state->path || player->taken[i] || wy_is_away(player, i + 1) ||
            !wary_actor_exists(player->world, state->id)) {
            continue;
        }
        wary_pose *pose = &player->poses[count];
        *pose = (wary_pose){.actor = state->id};
        uint32_t next;
        const Path *path = path_of(player, state);
        state->path = wy_pose_on_path(player, i + 1, pose, &next) ? state->path : 0;
        if (!wy_check_world_status(player, report, path->node, open_doors_on(player, path, pose->position))) {
            return false;
        }
        // A path that goes nowhere gives no facing, and the actor is where it should be.
        count += pose->facing[0] != 0 || pose->facing[1] != 0 || pose->facing[2] != 0;
    }
    return count == 0 || wy_check_world_status(player, report, NULL,
                                               wary_poses_set(player->world, player->poses, sizeof(wary_pose), count));
}

const double *wary_player_path(const wary_player *player, wary_id actor, uint32_t *count) {
    ActorRef ref = player ? wy_actor_ref_of(player, actor) : 0;
    const Path *path =
        ref && player->actor_states[ref - 1].path ? path_of(player, &player->actor_states[ref - 1]) : NULL;
    if (count) {
        *count = path ? path->point_count : 0;
    }
    return path ? path->points : NULL;
}
