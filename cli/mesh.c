// Levels in OBJ, glTF and GLB, through assimp. Each node's meshes are placed by its transform.
#include "cli.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

static void reply_part(wary_reply *reply, const struct aiMesh *part, const struct aiMatrix4x4 *transform) {
    float *vertices = cli_resize(NULL, part->mNumVertices, 3 * sizeof *vertices);
    uint32_t *indices = cli_resize(NULL, part->mNumFaces, 3 * sizeof *indices);
    for (size_t i = 0; i < part->mNumVertices; i++) {
        struct aiVector3D vertex = part->mVertices[i];
        aiTransformVecByMatrix4(&vertex, transform);
        memcpy(&vertices[3 * i], (float[]){vertex.x, vertex.y, vertex.z}, 3 * sizeof *vertices);
    }
    wary_mesh_def def;
    wary_mesh_def_init(&def, sizeof def);
    def.vertices = vertices;
    def.indices = indices;
    def.vertex_count = part->mNumVertices;
    for (size_t i = 0; i < part->mNumFaces; i++) {
        // Points and lines block nothing.
        if (part->mFaces[i].mNumIndices == 3) {
            memcpy(&indices[3 * (size_t)def.triangle_count++], part->mFaces[i].mIndices, 3 * sizeof *indices);
        }
    }
    wary_reply_mesh(reply, &def);
    free(vertices);
    free(indices);
}

static void reply_node(wary_reply *reply, const struct aiScene *scene, const struct aiNode *node,
                       struct aiMatrix4x4 transform) {
    aiMultiplyMatrix4(&transform, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        reply_part(reply, scene->mMeshes[node->mMeshes[i]], &transform);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        reply_node(reply, scene, node->mChildren[i], transform);
    }
}

void cli_read_mesh(void *context, const char *path, wary_reply *reply) {
    (void)context;
    if (!cli_has_extension(path, ".obj") && !cli_has_extension(path, ".gltf") && !cli_has_extension(path, ".glb")) {
        wary_reply_failure(reply, "a level must be an .obj, .gltf or .glb file");
        return;
    }
    const struct aiScene *scene = aiImportFile(path, aiProcess_Triangulate | aiProcess_ValidateDataStructure);
    if (!scene || !scene->mRootNode || scene->mNumMeshes == 0) {
        wary_reply_failure(reply, scene ? "it has no triangles" : aiGetErrorString());
    } else {
        struct aiMatrix4x4 identity;
        aiIdentityMatrix4(&identity);
        reply_node(reply, scene, scene->mRootNode, identity);
    }
    aiReleaseImport(scene);
}
