// Poses, read straight from the nodes' transforms and given to wary in one batch.
#include "call.h"

#include <string.h>

// Godot finds a method by the hash of its signature, which it keeps from one version to the next.
#define TRANSFORM_3D_HASH 3229777777
#define TRANSFORM_2D_HASH 3814499831
#define FLAG_GETTER_HASH 36873697

// An animated head moves in every frame, and giving an actor a new eye costs more than a pose does.
static const double EYE_TOLERANCE_METERS = 0.01;
// Anything slower is physics settling a body, and does not turn it.
static const double LEAST_TURNING_SPEED = 0.2;

// WaryActor.Axis, without its automatic choice.
enum { PLUS_X, MINUS_X, PLUS_Y, MINUS_Y, PLUS_Z, MINUS_Z, MOVEMENT };

// The nodes that pose an actor, as internal/rig.gd lists them. All but the first two may be 0.
typedef struct Rig {
    wary_id actor;
    GDObjectInstanceID body;
    GDObjectInstanceID facing;
    GDObjectInstanceID head;
    GDObjectInstanceID sprite;
    int64_t is_sprite_animated;
    int64_t axis;
} Rig;

enum { RIG_NUMBERS = sizeof(Rig) / sizeof(int64_t), ORIGIN = 3 };

// A node's x, y and z axes and its origin, in wary's coordinates.
typedef double Frame[4][3];

static GDExtensionMethodBindPtr get_transform_3d;
static GDExtensionMethodBindPtr get_transform_2d;
static GDExtensionMethodBindPtr is_still_sprite_flipped;
static GDExtensionMethodBindPtr is_animated_sprite_flipped;

static GDExtensionMethodBindPtr find_method(const char *class_name, const char *method_name, GDExtensionInt hash) {
    GodotText owner = wy_gd_string_name(class_name);
    GodotText name = wy_gd_string_name(method_name);
    GDExtensionMethodBindPtr method = wy_gd.classdb_get_method_bind(&owner, &name, hash);
    wy_gd_drop_text(GD_TYPE(STRING_NAME), owner);
    wy_gd_drop_text(GD_TYPE(STRING_NAME), name);
    return method;
}

void wy_gd_find_transform_methods(void) {
    get_transform_3d = find_method("Node3D", "get_global_transform", TRANSFORM_3D_HASH);
    get_transform_2d = find_method("CanvasItem", "get_global_transform", TRANSFORM_2D_HASH);
    is_still_sprite_flipped = find_method("Sprite2D", "is_flipped_h", FLAG_GETTER_HASH);
    is_animated_sprite_flipped = find_method("AnimatedSprite2D", "is_flipped_h", FLAG_GETTER_HASH);
}

// A Transform3D is the three rows of a basis, then the origin.
static void read_3d(GDExtensionObjectPtr node, Frame frame) {
    float transform[4][3];
    wy_gd.object_method_bind_ptrcall(get_transform_3d, node, NULL, transform);
    for (int part = 0; part < 3; part++) {
        for (int axis = 0; axis < 3; axis++) {
            frame[axis][part] = transform[part][axis];
        }
        frame[ORIGIN][part] = transform[3][part];
    }
}

// A Transform2D is the x axis, the y axis, then the origin.
static void read_2d(const Native *native, GDExtensionObjectPtr node, Frame frame) {
    float transform[3][2];
    wy_gd.object_method_bind_ptrcall(get_transform_2d, node, NULL, transform);
    memset(frame, 0, sizeof(Frame));
    for (int part = 0; part < 2; part++) {
        frame[0][part] = transform[0][part] * native->stretch[part];
        frame[1][part] = transform[1][part] * native->stretch[part];
        frame[ORIGIN][part] = transform[2][part] * native->stretch[part];
    }
}

// False if there is no such node.
static bool read_frame(const Native *native, GDObjectInstanceID instance, Frame frame) {
    GDExtensionObjectPtr node = instance ? wy_gd.object_get_instance_from_id(instance) : NULL;
    if (node && native->flat) {
        read_2d(native, node, frame);
    } else if (node) {
        read_3d(node, frame);
    }
    return node != NULL;
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// Whether the sprite is drawn facing against `x_axis`, by its flip_h or by a negative scale.
static bool is_mirrored(const Native *native, const Rig *rig, const double x_axis[3]) {
    Frame frame;
    if (!read_frame(native, rig->sprite, frame)) {
        return false;
    }
    GDExtensionBool is_flipped = false;
    wy_gd.object_method_bind_ptrcall(rig->is_sprite_animated ? is_animated_sprite_flipped : is_still_sprite_flipped,
                                     wy_gd.object_get_instance_from_id(rig->sprite), NULL, &is_flipped);
    return (is_flipped != 0) != (dot(frame[0], x_axis) < 0);
}

// Scaled to nothing, as in a spawning effect, a node keeps its facing.
static void face_along_axis(const Native *native, const Rig *rig, Frame body, wary_pose *pose) {
    Frame own;
    double(*frame)[3] = read_frame(native, rig->facing, own) ? own : body;
    const double *axis = frame[rig->axis / 2];
    bool is_reversed = (rig->axis % 2 == 1) != (rig->axis <= MINUS_X && is_mirrored(native, rig, frame[0]));
    for (int part = 0; part < 3 && !(dot(axis, axis) < 1e-40); part++) {
        pose->facing[part] = is_reversed ? -axis[part] : axis[part];
    }
}

// A jump or a fall turns nobody.
static void face_along_movement(const wary_world_def *space, wary_pose *pose) {
    double level[3] = {pose->velocity[0], pose->velocity[1], pose->velocity[2]};
    level[space->up == WARY_UP_Z ? 2 : 1] = 0;
    if (sqrt(dot(level, level)) >= LEAST_TURNING_SPEED * space->units_per_meter) {
        memcpy(pose->facing, level, sizeof level);
    }
}

static void follow(const Native *native, const wary_world_def *space, const Rig *rig, double dt, wary_pose *pose) {
    Frame body;
    if (!read_frame(native, rig->body, body)) {
        return;
    }
    for (int part = 0; part < 3; part++) {
        pose->velocity[part] = dt > 0 ? (body[ORIGIN][part] - pose->position[part]) / dt : pose->velocity[part];
        pose->position[part] = body[ORIGIN][part];
    }
    if (rig->axis == MOVEMENT) {
        face_along_movement(space, pose);
    } else {
        face_along_axis(native, rig, body, pose);
    }
}

// From above, a head says where the eye is on the ground, but not how high.
static wary_offset offset_of(const wary_world_def *space, const wary_pose *pose, const double place[3], double height) {
    int across = space->up == WARY_UP_Z ? 1 : 2;
    double length = sqrt(pose->facing[0] * pose->facing[0] + pose->facing[across] * pose->facing[across]);
    bool is_level = length > 1e-9 * sqrt(dot(pose->facing, pose->facing));
    double ahead[2] = {is_level ? pose->facing[0] / length : 1, is_level ? pose->facing[across] / length : 0};
    double way[3];
    for (int part = 0; part < 3; part++) {
        way[part] = (place[part] - pose->position[part]) / space->units_per_meter;
    }
    return (wary_offset){.forward = way[0] * ahead[0] + way[across] * ahead[1],
                         .up = space->up == WARY_UP_Z ? height : way[1],
                         .right = way[across] * ahead[0] - way[0] * ahead[1]};
}

// False if wary refuses the eye, as when the head is nowhere near the body.
static bool follow_head(Call *call, const wary_world_def *space, const Rig *rig, const wary_pose *pose) {
    Frame head;
    wary_actor_def def;
    if (!read_frame(call->native, rig->head, head) ||
        wary_actor_get(call->world, rig->actor, &def, sizeof def) != WARY_OK) {
        return true;
    }
    wary_offset eye = offset_of(space, pose, head[ORIGIN], def.eye.up);
    double moved = fabs(eye.forward - def.eye.forward) + fabs(eye.up - def.eye.up) + fabs(eye.right - def.eye.right);
    def.eye = eye;
    return moved < EYE_TOLERANCE_METERS || wary_actor_update(call->world, rig->actor, &def) == WARY_OK;
}

// One node at NaN must not freeze the others.
static void set_one_by_one(Call *call, const wary_pose *poses, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const wary_pose *pose = &poses[i];
        if (wary_poses_set(call->world, pose, sizeof *pose, 1) != WARY_OK &&
            wary_actor_move(call->world, pose->actor, pose->position, pose->facing, NULL) != WARY_OK) {
            wy_gd_append(&call->result, wy_gd_int((int64_t)pose->actor));
        }
    }
}

// follow_nodes(rigs, dt) answers with the actors that wary refuses to move. Each node must be of the world's dimension.
wary_status wy_gd_follow_nodes(Call *call) {
    uint32_t count = wy_gd_size(call->arguments[0]) / RIG_NUMBERS;
    const Rig *rigs = wy_gd_packed_items(call->arguments[0]);
    wary_pose *poses = wy_gd_scratch(call, count, sizeof *poses);
    for (uint32_t i = 0; i < count; i++) {
        poses[i].actor = rigs[i].actor;
    }
    wary_world_def space;
    TRY(wary_world_get(call->world, &space, sizeof space));
    TRY(wary_poses_get(call->world, poses, sizeof *poses, count));
    double dt = wy_gd_number_at(call, 1);
    for (uint32_t i = 0; i < count; i++) {
        follow(call->native, &space, &rigs[i], dt, &poses[i]);
    }
    call->result = wy_gd_empty(GD_TYPE(PACKED_INT64_ARRAY));
    wary_status status = wary_poses_set(call->world, poses, sizeof *poses, count);
    if (status == WARY_INVALID) {
        set_one_by_one(call, poses, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (rigs[i].head && !follow_head(call, &space, &rigs[i], &poses[i])) {
            wy_gd_append(&call->result, wy_gd_int((int64_t)rigs[i].actor));
        }
    }
    return status == WARY_INVALID ? WARY_OK : status;
}

// read_facing(rig) is the way that its nodes face now, of any length. It changes nothing, and the actor may be 0.
wary_status wy_gd_read_facing(Call *call) {
    if (wy_gd_size(call->arguments[0]) != RIG_NUMBERS) {
        return wy_gd_refuse_call(call, "a rig is %d numbers", RIG_NUMBERS);
    }
    const Rig *rig = wy_gd_packed_items(call->arguments[0]);
    bool flat = call->native->flat;
    wary_pose pose = {.actor = rig->actor, .facing = {flat ? 1 : 0, 0, flat ? 0 : -1}};
    TRY(rig->actor ? wary_poses_get(call->world, &pose, sizeof pose, 1) : WARY_OK);
    Frame body;
    if ((rig->axis != MOVEMENT || !rig->actor) && read_frame(call->native, rig->body, body)) {
        Rig still = *rig; // one that faces as it moves starts out as its node does
        still.axis = rig->axis != MOVEMENT ? rig->axis : flat ? PLUS_X : MINUS_Z;
        face_along_axis(call->native, &still, body, &pose);
    }
    return wy_gd_answer(call, wy_gd_position(call->native, pose.facing));
}
