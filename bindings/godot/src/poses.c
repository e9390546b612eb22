// Poses, read straight from the nodes' transforms and given to wary in one batch.
#include "call.h"

#include <string.h>

// Godot finds a method by the hash of its signature, which it keeps from one version to the next.
#define TRANSFORM_3D_HASH 3229777777
#define TRANSFORM_2D_HASH 3814499831

static GDExtensionMethodBindPtr get_transform_3d;
static GDExtensionMethodBindPtr get_transform_2d;

static GDExtensionMethodBindPtr find_method(const char *class_name, GDExtensionInt hash) {
    GodotText owner = wy_gd_string_name(class_name);
    GodotText name = wy_gd_string_name("get_global_transform");
    GDExtensionMethodBindPtr method = wy_gd.classdb_get_method_bind(&owner, &name, hash);
    wy_gd_drop_text(GD_TYPE(STRING_NAME), owner);
    wy_gd_drop_text(GD_TYPE(STRING_NAME), name);
    return method;
}

void wy_gd_find_transform_methods(void) {
    get_transform_3d = find_method("Node3D", TRANSFORM_3D_HASH);
    get_transform_2d = find_method("CanvasItem", TRANSFORM_2D_HASH);
}

// A Node3D faces along -Z. Its transform is the three rows of a basis, then the origin.
static void read_3d(GDExtensionObjectPtr node, wary_pose *pose) {
    float transform[4][3];
    wy_gd.object_method_bind_ptrcall(get_transform_3d, node, NULL, transform);
    for (int axis = 0; axis < 3; axis++) {
        pose->facing[axis] = -transform[axis][2];
        pose->position[axis] = transform[3][axis];
    }
}

// A Node2D faces along +X. Its transform is the x axis, the y axis, then the origin.
static void read_2d(const Native *native, GDExtensionObjectPtr node, wary_pose *pose) {
    float transform[3][2];
    wy_gd.object_method_bind_ptrcall(get_transform_2d, node, NULL, transform);
    for (int axis = 0; axis < 2; axis++) {
        pose->facing[axis] = transform[0][axis] * native->stretch[axis];
        pose->position[axis] = transform[2][axis] * native->stretch[axis];
    }
}

// Brings a pose up to date with its node. Scaled to nothing, as in a spawning effect, a node keeps its facing.
static void follow(const Native *native, GDObjectInstanceID instance, double dt, wary_pose *pose) {
    GDExtensionObjectPtr node = wy_gd.object_get_instance_from_id(instance);
    if (!node) {
        return;
    }
    wary_pose last = *pose;
    if (native->flat) {
        read_2d(native, node, pose);
    } else {
        read_3d(node, pose);
    }
    if (fabs(pose->facing[0]) + fabs(pose->facing[1]) + fabs(pose->facing[2]) < 1e-20) {
        memcpy(pose->facing, last.facing, sizeof last.facing);
    }
    for (int axis = 0; dt > 0 && axis < 3; axis++) {
        pose->velocity[axis] = (pose->position[axis] - last.position[axis]) / dt;
    }
}

// One node at NaN must not freeze the others. Answers with the ids of those that wary refuses.
static wary_status set_one_by_one(Call *call, const wary_pose *poses, uint32_t count) {
    call->result = wy_gd_empty(GD_TYPE(PACKED_INT64_ARRAY));
    for (uint32_t i = 0; i < count; i++) {
        const wary_pose *pose = &poses[i];
        if (wary_poses_set(call->world, pose, sizeof *pose, 1) != WARY_OK &&
            wary_actor_move(call->world, pose->actor, pose->position, pose->facing, NULL) != WARY_OK) {
            wy_gd_append(&call->result, wy_gd_int((int64_t)pose->actor));
        }
    }
    return WARY_OK;
}

// follow_nodes(actors, instance ids, dt). Each node must be of the world's dimension.
wary_status wy_gd_follow_nodes(Call *call) {
    uint32_t count = wy_gd_size(call->arguments[0]);
    if (count != wy_gd_size(call->arguments[1])) {
        return wy_gd_refuse_call(call, "each actor needs one node");
    }
    const wary_id *actors = wy_gd_packed_items(call->arguments[0]);
    const GDObjectInstanceID *instances = wy_gd_packed_items(call->arguments[1]);
    wary_pose *poses = wy_gd_scratch(call, count, sizeof *poses);
    for (uint32_t i = 0; i < count; i++) {
        poses[i].actor = actors[i];
    }
    TRY(wary_poses_get(call->world, poses, sizeof *poses, count));
    double dt = wy_gd_number_at(call, 2);
    for (uint32_t i = 0; i < count; i++) {
        follow(call->native, instances[i], dt, &poses[i]);
    }
    wary_status status = wary_poses_set(call->world, poses, sizeof *poses, count);
    return status == WARY_INVALID ? set_one_by_one(call, poses, count) : status;
}
