// Walks a glTF file's scene, and places each node's mesh by its transform, its instances or its skin.
#include "mesh/gltf.h"

#include <stdlib.h>
#include <string.h>

// A node should have one parent, but some files share nodes. This stops one that shares them without end.
enum { MAX_VISITS_PER_NODE = 1000 };

typedef struct NodeWalk {
    Gltf *gltf;
    size_t *parents; // by node: its parent's index plus 1, or 0
    size_t visits_left;
} NodeWalk;

// A translation, rotation and scale that change nothing.
static const double AT_REST[3][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
static const size_t WIDTHS[3] = {3, 4, 3};

static bool local_transform(const Gltf *gltf, json_object *node, Transform *transform) {
    static const char *const KEYS[] = {"translation", "rotation", "scale"};
    double columns[16] = {0};
    double parts[3][4];
    memcpy(parts, AT_REST, sizeof parts);
    bool read = cli_gltf_numbers(gltf, node, "matrix", columns, 16);
    for (int i = 0; read && i < 3; i++) {
        read = cli_gltf_numbers(gltf, node, KEYS[i], parts[i], WIDTHS[i]);
    }
    *transform =
        cli_member(node, "matrix") ? cli_transform_of_columns(columns) : cli_transform_of(parts[0], parts[1], parts[2]);
    return read;
}

// Applies the transforms of a node and of all those above it to `transform`.
static bool carry_to_world(const NodeWalk *walk, json_object *index, Transform *transform) {
    if (!cli_gltf_item(walk->gltf, "nodes", index)) {
        return false;
    }
    size_t node = (size_t)json_object_get_int(index);
    for (int depth = 0; depth < MAX_NODE_DEPTH; depth++) {
        Transform local;
        if (!local_transform(walk->gltf, cli_item(cli_member(walk->gltf->root, "nodes"), node), &local)) {
            return false;
        }
        *transform = cli_compose(&local, transform);
        if (walk->parents[node] == 0) {
            return true;
        }
        node = walk->parents[node] - 1;
    }
    return cli_refuse_mesh(walk->gltf->reading, "the nodes of a skin form a circle");
}

static bool read_skin(const NodeWalk *walk, json_object *index, Pose *pose) {
    json_object *skin = cli_gltf_item(walk->gltf, "skins", index);
    json_object *joints = cli_member(skin, "joints");
    json_object *matrices = cli_member(skin, "inverseBindMatrices");
    pose->joint_count = cli_length(joints);
    pose->joints = cli_resize(NULL, pose->joint_count, sizeof *pose->joints);
    Numbers binds = {0};
    bool read = skin && (!matrices || cli_gltf_accessor(walk->gltf, matrices, 16, &binds));
    if (read && matrices && binds.count < pose->joint_count) {
        read = cli_refuse_mesh(walk->gltf->reading, "skins[%d] has more joints than inverseBindMatrices",
                               json_object_get_int(index));
    }
    for (size_t i = 0; read && i < pose->joint_count; i++) {
        pose->joints[i] = matrices ? cli_transform_of_columns(&binds.values[16 * i]) : CLI_IDENTITY;
        read = carry_to_world(walk, cli_item(joints, i), &pose->joints[i]);
    }
    free(binds.values);
    return read;
}

// The places of a node's mesh, within the node.
typedef struct Instances {
    Numbers parts[3]; // translations, rotations and scales; any may be missing
    size_t count;
} Instances;

static bool read_instances(Gltf *gltf, json_object *node, Instances *instances) {
    static const char *const KEYS[] = {"TRANSLATION", "ROTATION", "SCALE"};
    json_object *attributes = cli_member(cli_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    bool counted = false;
    for (int i = 0; i < 3; i++) {
        json_object *index = cli_member(attributes, KEYS[i]);
        if (!index) {
            continue;
        }
        if (!cli_gltf_accessor(gltf, index, WIDTHS[i], &instances->parts[i])) {
            return false;
        }
        if (counted && instances->parts[i].count != instances->count) {
            return cli_refuse_mesh(gltf->reading, "the attributes of an EXT_mesh_gpu_instancing differ in length");
        }
        instances->count = instances->parts[i].count;
        counted = true;
    }
    return true;
}

static void reply_instances(const Gltf *gltf, const Surface *surface, const Instances *instances,
                            const Transform *world) {
    for (size_t i = 0; i < instances->count; i++) {
        const double *parts[3];
        for (int j = 0; j < 3; j++) {
            parts[j] = instances->parts[j].values ? &instances->parts[j].values[i * WIDTHS[j]] : AT_REST[j];
        }
        Transform instance = cli_transform_of(parts[0], parts[1], parts[2]);
        instance = cli_compose(world, &instance);
        cli_reply_surface(gltf->reading, surface, &instance);
    }
}

static bool reply_mesh(const NodeWalk *walk, json_object *node, const Transform *world) {
    Gltf *gltf = walk->gltf;
    json_object *mesh = cli_gltf_item(gltf, "meshes", cli_member(node, "mesh"));
    json_object *primitives = cli_member(mesh, "primitives");
    json_object *skin = cli_member(node, "skin");
    Pose pose = {.weights = cli_member(cli_member(node, "weights") ? node : mesh, "weights")};
    Instances instances = {.count = 1};
    bool read = mesh && (!skin || read_skin(walk, skin, &pose)) && read_instances(gltf, node, &instances);
    if (read && !json_object_is_type(primitives, json_type_array)) {
        read = cli_refuse_mesh(gltf->reading, "meshes[%d] has no list of 'primitives'",
                               json_object_get_int(cli_member(node, "mesh")));
    }
    for (size_t i = 0; read && i < cli_length(primitives); i++) {
        json_object *primitive = cli_item(primitives, i);
        Surface surface;
        read = cli_gltf_surface(gltf, primitive, &pose, &surface);
        if (read) {
            reply_instances(gltf, &surface, &instances, cli_is_skinned(primitive, &pose) ? &CLI_IDENTITY : world);
        }
        cli_free_surface(&surface);
    }
    for (int i = 0; i < 3; i++) {
        free(instances.parts[i].values);
    }
    free(pose.joints);
    return read;
}

static bool reply_nodes(NodeWalk *walk, json_object *indices, const Transform *parent) {
    MeshReading *reading = walk->gltf->reading;
    if (indices && !json_object_is_type(indices, json_type_array)) {
        return cli_refuse_mesh(reading, "a scene's 'nodes' and a node's 'children' must be lists");
    }
    for (size_t i = 0; i < cli_length(indices); i++) {
        json_object *node = cli_gltf_item(walk->gltf, "nodes", cli_item(indices, i));
        Transform world;
        if (!node || !local_transform(walk->gltf, node, &world) ||
            !cli_enter_node(reading, cli_text(node, "name", ""))) {
            return false;
        }
        if (walk->visits_left-- == 0) {
            return cli_refuse_mesh(reading, "its nodes have several parents each, which glTF does not allow");
        }
        world = cli_compose(parent, &world);
        if ((cli_member(node, "mesh") && !reply_mesh(walk, node, &world)) ||
            !reply_nodes(walk, cli_member(node, "children"), &world)) {
            return false;
        }
        reading->depth--;
    }
    return true;
}

static size_t *find_parents(json_object *nodes) {
    size_t *parents = cli_zeroed(cli_length(nodes), sizeof *parents);
    for (size_t i = 0; i < cli_length(nodes); i++) {
        json_object *children = cli_member(cli_item(nodes, i), "children");
        for (size_t j = 0; j < cli_length(children); j++) {
            uint64_t child = (uint64_t)json_object_get_int64(cli_item(children, j));
            if (child < cli_length(nodes)) {
                parents[child] = i + 1;
            }
        }
    }
    return parents;
}

// Of several scenes, a viewer shows the one that the file names, or else the first.
static bool reply_scene(Gltf *gltf) {
    json_object *chosen = cli_member(gltf->root, "scene");
    json_object *scene = chosen ? cli_gltf_item(gltf, "scenes", chosen) : cli_item(cli_member(gltf->root, "scenes"), 0);
    if (!scene) {
        return cli_refuse_mesh(gltf->reading, "it has no scene");
    }
    json_object *nodes = cli_member(gltf->root, "nodes");
    NodeWalk walk = {gltf, find_parents(nodes), MAX_VISITS_PER_NODE * cli_length(nodes)};
    bool replied = reply_nodes(&walk, cli_member(scene, "nodes"), &CLI_IDENTITY);
    free(walk.parents);
    return replied;
}

bool cli_read_gltf(MeshReading *reading, FileBytes *file) {
    Gltf gltf = {.reading = reading};
    bool read = cli_open_gltf(&gltf, file) && (gltf.is_version_1 ? cli_read_imported(reading) : reply_scene(&gltf));
    cli_close_gltf(&gltf);
    return read;
}
