// One primitive of a glTF mesh, as it stands with no animation playing: its triangles, morph targets and skin.
#include "mesh/gltf.h"

#include <stdlib.h>
#include <string.h>

enum { TRIANGLES = 4, TRIANGLE_STRIP = 5, TRIANGLE_FAN = 6 };

// `corners` is NULL where the points are taken in order.
static bool make_triangles(const Gltf *gltf, size_t mode, const double *corners, size_t count, Surface *surface) {
    // The modes before TRIANGLES are points and lines, which block nothing.
    size_t triangles = mode < TRIANGLES || count < 3 ? 0 : mode == TRIANGLES ? count / 3 : count - 2;
    surface->indices = cli_resize(NULL, triangles, 3 * sizeof *surface->indices);
    surface->triangle_count = (uint32_t)triangles;
    for (size_t i = 0; i < 3 * triangles; i++) {
        size_t triangle = i / 3;
        size_t corner = i % 3;
        // A strip's odd triangles are turned over, so that all face the same way.
        size_t at = mode == TRIANGLES      ? i
                    : mode == TRIANGLE_FAN ? (corner == 0 ? 0 : triangle + corner)
                                           : triangle + (triangle % 2 ? 2 - corner : corner);
        double index = corners ? corners[at] : (double)at;
        if (!(index >= 0 && index < surface->point_count)) {
            return cli_refuse_mesh(gltf->reading, "a triangle names vertex %g, but its primitive has only %u", index,
                                   (unsigned)surface->point_count);
        }
        surface->indices[i] = (uint32_t)index;
    }
    return true;
}

static bool read_plain(Gltf *gltf, json_object *primitive, Surface *surface) {
    json_object *position = cli_member(cli_member(primitive, "attributes"), "POSITION");
    json_object *indices = cli_member(primitive, "indices");
    size_t mode = TRIANGLES;
    if (cli_member(primitive, "mode") && !cli_gltf_size(gltf, primitive, "mode", &mode)) {
        return false;
    }
    if (mode > TRIANGLE_FAN) {
        return cli_refuse_mesh(gltf->reading, "a primitive's 'mode' is %zu, but must be from 0 to 6", mode);
    }
    Numbers points;
    Numbers corners = {0};
    bool read = cli_gltf_accessor(gltf, position, 3, &points);
    surface->points = points.values;
    surface->point_count = (uint32_t)points.count;
    read = read && (!indices || cli_gltf_accessor(gltf, indices, 1, &corners)) &&
           make_triangles(gltf, mode, corners.values, indices ? corners.count : points.count, surface);
    free(corners.values);
    return read;
}

// Such an accessor reads as zeros, which would make a wall that blocks nothing.
static bool check_stored(const Gltf *gltf, json_object *index) {
    json_object *accessor = cli_gltf_item(gltf, "accessors", index);
    return accessor && (cli_member(accessor, "bufferView") || cli_member(accessor, "sparse") ||
                        cli_refuse_mesh(gltf->reading, "accessors[%d] has no data; export it without compression",
                                        json_object_get_int(index)));
}

static bool check_length(const Gltf *gltf, const Numbers *numbers, const Surface *surface, const char *what) {
    return numbers->count == surface->point_count ||
           cli_refuse_mesh(gltf->reading, "a primitive has %u vertices, but its %s has %zu",
                           (unsigned)surface->point_count, what, numbers->count);
}

static bool morph(Gltf *gltf, json_object *primitive, json_object *weights, Surface *surface) {
    bool read = true;
    for (size_t i = 0; read && i < cli_length(weights); i++) {
        json_object *target = cli_member(cli_item(cli_member(primitive, "targets"), i), "POSITION");
        double weight = json_object_get_double(cli_item(weights, i));
        if (!target || weight == 0) {
            continue;
        }
        // Decoding may put the vertices in another order than the target's.
        if (cli_is_draco(gltf, primitive)) {
            return cli_refuse_mesh(gltf->reading, "wary cannot apply morph weights to a mesh with "
                                                  "KHR_draco_mesh_compression; export it without compression");
        }
        Numbers moves;
        read = cli_gltf_accessor(gltf, target, 3, &moves) && check_length(gltf, &moves, surface, "morph target");
        for (size_t j = 0; read && j < 3 * moves.count; j++) {
            surface->points[j] += weight * moves.values[j];
        }
        free(moves.values);
    }
    return read;
}

static bool read_influences(Gltf *gltf, json_object *primitive, const char *name, const Surface *surface,
                            Numbers *numbers) {
    json_object *index = cli_member(cli_member(primitive, "attributes"), name);
    if (!index) {
        return cli_refuse_mesh(gltf->reading, "a primitive with a skin has no %s", name);
    }
    return (cli_is_draco(gltf, primitive) ? cli_draco_attribute(gltf, primitive, name, numbers)
                                          : cli_gltf_accessor(gltf, index, 4, numbers)) &&
           check_length(gltf, numbers, surface, name);
}

// Each set holds four joints for each vertex.
static bool add_joint_set(Gltf *gltf, json_object *primitive, const char *joints_name, const Pose *pose,
                          const Skinning *skinning) {
    char weights_name[32];
    snprintf(weights_name, sizeof weights_name, "WEIGHTS%s", strchr(joints_name, '_'));
    Numbers joints = {0};
    Numbers weights = {0};
    bool read = read_influences(gltf, primitive, joints_name, skinning->surface, &joints) &&
                read_influences(gltf, primitive, weights_name, skinning->surface, &weights);
    for (size_t i = 0; read && i < 4 * joints.count && i < 4 * weights.count; i++) {
        double joint = joints.values[i];
        if (joint >= 0 && joint < (double)pose->joint_count) {
            cli_add_influence(skinning, i / 4, &pose->joints[(size_t)joint], weights.values[i]);
        } else if (weights.values[i] != 0) {
            read = cli_refuse_mesh(gltf->reading, "a vertex names joint %g, but its skin has only %zu", joint,
                                   pose->joint_count);
        }
    }
    free(joints.values);
    free(weights.values);
    return read;
}

static bool skin(Gltf *gltf, json_object *primitive, const Pose *pose, Surface *surface) {
    Skinning skinning = cli_begin_skinning(surface);
    bool read = true;
    char name[24] = "JOINTS_0";
    for (unsigned set = 1; read && cli_member(cli_member(primitive, "attributes"), name); set++) {
        read = add_joint_set(gltf, primitive, name, pose, &skinning);
        snprintf(name, sizeof name, "JOINTS_%u", set);
    }
    // A vertex without weights follows the first joint, and so stays with the rest of the mesh.
    cli_end_skinning(&skinning, &pose->joints[0]);
    return read;
}

bool cli_is_skinned(json_object *primitive, const Pose *pose) {
    return pose->joint_count > 0 && cli_member(cli_member(primitive, "attributes"), "JOINTS_0");
}

static bool read_material(const Gltf *gltf, json_object *index, Surface *surface) {
    json_object *material = cli_gltf_item(gltf, "materials", index);
    if (!material) {
        return false;
    }
    // One without a name is given one, so that a mesh entry can still pick it.
    if (!*cli_text(material, "name", "")) {
        char name[32];
        snprintf(name, sizeof name, "material_%d", json_object_get_int(index));
        json_object_object_add(material, "name", json_object_new_string(name));
    }
    surface->material = cli_text(material, "name", "");
    surface->transparent =
        strcmp(cli_text(material, "alphaMode", "OPAQUE"), "OPAQUE") != 0 ||
        cli_member_number(cli_extension(material, "KHR_materials_transmission"), "transmissionFactor", 0) > 0;
    return true;
}

bool cli_gltf_surface(Gltf *gltf, json_object *primitive, const Pose *pose, Surface *surface) {
    *surface = (Surface){0};
    json_object *position = cli_member(cli_member(primitive, "attributes"), "POSITION");
    json_object *indices = cli_member(primitive, "indices");
    json_object *material = cli_member(primitive, "material");
    // The format says that a primitive without positions is not drawn.
    if (!position) {
        return true;
    }
    bool read = cli_is_draco(gltf, primitive)
                    ? cli_draco_surface(gltf, primitive, surface)
                    : check_stored(gltf, position) && (!indices || check_stored(gltf, indices)) &&
                          read_plain(gltf, primitive, surface);
    return read && morph(gltf, primitive, pose->weights, surface) &&
           (!cli_is_skinned(primitive, pose) || skin(gltf, primitive, pose, surface)) &&
           (!material || read_material(gltf, material, surface));
}
