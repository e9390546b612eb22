#include "scenario/play_routes.h"

#include "scenario/format.h"
#include "scenario/play_paths.h"
#include "scenario/walk_ground.h"

#include <string.h>

// A route comes a few legs at a time. This bounds one that never gets there.
enum { MOST_STRETCHES = 1000 };

typedef struct Routing {
    wary_player *player;
    Terrain terrain;
    WY_ARRAY(Vec3) points;
    WY_ARRAY(Doorway) doorways;
    Vec3 at;
    uint32_t unreached; // as in Path
    wary_status status;
} Routing;

static void add_point(Routing *routing, Vec3 point, wary_id door) {
    if (!WY_RESERVE_MORE(routing->player->allocator, routing->points, 1) ||
        !WY_RESERVE_MORE(routing->player->allocator, routing->doorways, 1)) {
        routing->status = WARY_OUT_OF_MEMORY;
        return;
    }
    if (door) {
        routing->doorways.items[routing->doorways.count++] = (Doorway){routing->at, door};
    }
    routing->at = routing->points.items[routing->points.count++] = point;
}

// Where there is no way, he goes straight.
static void walk_to(Routing *routing, const Path *path, uint32_t index) {
    Vec3 goal = wy_vec(&path->points[3 * (size_t)index]);
    uint32_t count_before = routing->points.count;
    Walk walk = {0};
    for (int i = 0; routing->status == WARY_OK && !(walk.flags & WALK_WHOLE) && i < MOST_STRETCHES; i++) {
        walk = (Walk){0};
        routing->status = wy_head_for(&routing->terrain, &walk, routing->at, goal, 0);
        for (uint32_t leg = 0; leg < walk.leg_count; leg++) {
            add_point(routing, walk.legs[leg].point, walk.legs[leg].door);
        }
        if (walk.leg_count == 0) {
            break;
        }
    }
    if (!(walk.flags & WALK_WHOLE) && routing->unreached == 0) {
        routing->unreached = index + 1;
    }
    if (!(walk.flags & WALK_WHOLE) || routing->points.count == count_before) {
        add_point(routing, goal, 0);
    }
}

// Returns where the loop starts. A NULL `start` is not known, so the way to the first point is straight.
static uint32_t walk_all(Routing *routing, const Path *path, const double *start) {
    routing->points.count = routing->doorways.count = routing->unreached = 0;
    routing->at = wy_vec(start ? start : path->points);
    walk_to(routing, path, 0);
    uint32_t loop_start = routing->points.count - 1;
    for (uint32_t i = 1; i < path->point_count; i++) {
        walk_to(routing, path, i);
    }
    if (path->loop && path->point_count > 1) {
        walk_to(routing, path, 0);
    }
    return loop_start;
}

static bool route_path(Routing *routing, ErrorReport *report, const ActorSpec *actor, bool is_placed) {
    wary_player *player = routing->player;
    if (!actor->path || !actor->path->route) {
        return true;
    }
    uint32_t loop_start = walk_all(routing, actor->path, is_placed ? actor->def.position : NULL);
    if (routing->status != WARY_OK) {
        return routing->status == WARY_OUT_OF_MEMORY
                   ? wy_report_no_memory(report)
                   : wy_check_world_status(player, report, actor->path->node, routing->status);
    }
    uint32_t count = routing->points.count, doorway_count = routing->doorways.count;
    Path *path = wy_player_allocate(player, report, 1, sizeof *path);
    double *points = wy_player_allocate(player, report, 3 * (uint64_t)count, sizeof *points);
    double *distances = wy_player_allocate(player, report, (uint64_t)count + 1, sizeof *distances);
    Doorway *doorways = wy_player_allocate(player, report, doorway_count, sizeof *doorways);
    if (report->status != WARY_OK) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        wy_store(&points[3 * (size_t)i], routing->points.items[i]);
    }
    memcpy(doorways, routing->doorways.items, doorway_count * sizeof *doorways);
    *path = *actor->path;
    path->points = points;
    path->point_count = count;
    path->loop_start = loop_start;
    path->doorways = doorways;
    path->doorway_count = doorway_count;
    path->unreached = routing->unreached;
    wy_measure_path(path, distances);
    player->paths[path->number - 1] = path;
    return true;
}

// The actors are older than the level, and so set out straight.
static bool face_along(wary_player *player, ErrorReport *report, const ActorSpec *actor) {
    if (!actor->path || !actor->path->route) {
        return true;
    }
    wary_pose pose = {.actor = player->actor_states[actor->ref - 1].id};
    uint32_t next;
    memcpy(pose.facing, actor->def.facing, sizeof pose.facing);
    wy_pose_on_path(player, actor->ref, &pose, &next);
    return wy_check_world_status(player, report, actor->node, wary_poses_set(player->world, &pose, sizeof pose, 1));
}

bool wy_route_paths(wary_player *player, ErrorReport *report) {
    const Scenario *scenario = player->scenario;
    Routing routing = {.player = player,
                       .terrain = {player->world, scenario->up == WARY_UP_Z ? (Vec3){0, 0, 1} : (Vec3){0, 1, 0}}};
    bool routed = true;
    for (uint32_t i = 0; routed && i < scenario->actor_count; i++) {
        const ActorSpec *actor = &scenario->actors[i];
        routed = route_path(&routing, report, actor, true) && face_along(player, report, actor);
    }
    for (uint32_t i = 0; routed && i < scenario->entry_count; i++) {
        const ScriptEntry *entry = &scenario->script[i];
        const ActorSpec *actor = entry->action;
        routed = (entry->form != FORM_SET && entry->form != FORM_SPAWN) ||
                 route_path(&routing, report, actor, entry->form == FORM_SPAWN || wy_given(actor->node, "position"));
    }
    WY_RELEASE(player->allocator, routing.points);
    WY_RELEASE(player->allocator, routing.doorways);
    return routed;
}
