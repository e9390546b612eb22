// Scenes that assimp has read. Each node's meshes are placed by its transform, or by their bones if they have any.
#include "mesh/mesh.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct SceneWalk {
    MeshReading *reading;
    const struct aiScene *scene;
    Transform root;
} SceneWalk;

static const unsigned IMPORT_STEPS = aiProcess_ValidateDataStructure;

static const struct aiScene *checked(const MeshReading *reading, const struct aiScene *scene) {
    if (scene && scene->mRootNode && scene->mNumMeshes > 0) {
        return scene;
    }
    cli_refuse_mesh(reading, "%s", scene ? "it has no triangles" : aiGetErrorString());
    aiReleaseImport(scene);
    return NULL;
}

const struct aiScene *cli_import_bytes(const MeshReading *reading, const FileBytes *bytes, const char *extension) {
    if (bytes->length == 0 || bytes->length > UINT_MAX) {
        cli_refuse_mesh(reading, "%s", bytes->length ? "it is larger than 4 GiB" : "it is empty");
        return NULL;
    }
    // What blocks nothing is not read: a fault in it, or two lights of one name, would have the file refused.
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_LIGHTS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    const struct aiScene *scene =
        aiImportFileFromMemoryWithProperties(bytes->bytes, (unsigned)bytes->length, IMPORT_STEPS, extension, options);
    aiReleasePropertyStore(options);
    return checked(reading, scene);
}

Surface cli_surface_of(const struct aiMesh *mesh) {
    size_t corners = 0;
    for (size_t i = 0; i < mesh->mNumFaces; i++) {
        corners += mesh->mFaces[i].mNumIndices;
    }
    Surface surface = {.points = cli_resize(NULL, mesh->mNumVertices, 3 * sizeof(double)),
                       .indices = cli_resize(NULL, corners, 3 * sizeof(uint32_t)),
                       .point_count = mesh->mNumVertices};
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        struct aiVector3D vertex = mesh->mVertices[i];
        memcpy(&surface.points[3 * i], (double[]){vertex.x, vertex.y, vertex.z}, 3 * sizeof(double));
    }
    for (size_t i = 0; i < mesh->mNumFaces; i++) {
        cli_add_polygon(&surface, mesh->mFaces[i].mIndices, mesh->mFaces[i].mNumIndices);
    }
    return surface;
}

static Transform transform_of(const struct aiMatrix4x4 *m) {
    return (Transform){{{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

static Transform world_transform(const SceneWalk *walk, const struct aiNode *node) {
    Transform below = CLI_IDENTITY;
    for (; node->mParent; node = node->mParent) {
        Transform own = transform_of(&node->mTransformation);
        below = cli_compose(&own, &below);
    }
    return cli_compose(&walk->root, &below);
}

// Returns how many nodes have the name, and leaves one of them in `found`.
static unsigned find_nodes(const struct aiNode *node, const char *name, const struct aiNode **found) {
    unsigned count = strcmp(node->mName.data, name) == 0;
    *found = count ? node : *found;
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        count += find_nodes(node->mChildren[i], name, found);
    }
    return count;
}

// Moves the points to where their bones hold them in the world. Those without a bone stay with their node.
static bool skin(const SceneWalk *walk, const struct aiMesh *mesh, const Transform *of_node, Surface *surface) {
    Skinning skinning = cli_begin_skinning(surface);
    bool found = true;
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const struct aiNode *node = NULL;
        if (find_nodes(walk->scene->mRootNode, bone->mName.data, &node) != 1 || !node) {
            found = cli_refuse_mesh(walk->reading,
                                    "a bone is known by its name, so exactly one node must be called '%s'; rename "
                                    "the others, or export the level as glTF 2",
                                    bone->mName.data);
            break;
        }
        Transform joint = world_transform(walk, node);
        Transform offset = transform_of(&bone->mOffsetMatrix);
        joint = cli_compose(&joint, &offset);
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            cli_add_influence(&skinning, bone->mWeights[j].mVertexId, &joint, bone->mWeights[j].mWeight);
        }
    }
    cli_end_skinning(&skinning, of_node);
    return found;
}

static bool reply_mesh(const SceneWalk *walk, const struct aiMesh *mesh, const Transform *transform) {
    const struct aiMaterial *material = walk->scene->mMaterials[mesh->mMaterialIndex];
    struct aiString name = {0};
    ai_real opacity = 1;
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &opacity, NULL);
    Surface surface = cli_surface_of(mesh);
    surface.material = strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0 ? NULL : name.data;
    surface.transparent = opacity < 1 || aiGetMaterialTextureCount(material, aiTextureType_OPACITY) > 0;
    bool posed = mesh->mNumBones == 0 || skin(walk, mesh, transform, &surface);
    cli_reply_surface(walk->reading, &surface, mesh->mNumBones > 0 ? &CLI_IDENTITY : transform);
    cli_free_surface(&surface);
    return posed;
}

static bool reply_node(const SceneWalk *walk, const struct aiNode *node) {
    // assimp adds the root, and nodes that hold FBX's pivots. No artist knows those by name.
    bool is_added = !node->mParent || strstr(node->mName.data, "_$AssimpFbx$_");
    if (!cli_enter_node(walk->reading, is_added ? "" : node->mName.data)) {
        return false;
    }
    Transform transform = world_transform(walk, node);
    bool replied = true;
    for (unsigned i = 0; replied && i < node->mNumMeshes; i++) {
        replied = reply_mesh(walk, walk->scene->mMeshes[node->mMeshes[i]], &transform);
    }
    for (unsigned i = 0; replied && i < node->mNumChildren; i++) {
        replied = reply_node(walk, node->mChildren[i]);
    }
    walk->reading->depth--;
    return replied;
}

bool cli_reply_scene(MeshReading *reading, const struct aiScene *scene, const Transform *root) {
    return reply_node(&(SceneWalk){reading, scene, *root}, scene->mRootNode);
}

bool cli_read_imported(MeshReading *reading) {
    const struct aiScene *scene = checked(reading, aiImportFile(reading->path, IMPORT_STEPS));
    if (!scene) {
        return false;
    }
    Transform root = transform_of(&scene->mRootNode->mTransformation);
    bool replied = cli_reply_scene(reading, scene, &root);
    aiReleaseImport(scene);
    return replied;
}
