#include "soup.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void soup_add(Soup *soup, const float corners[9]) {
    if (soup->count == soup->capacity) {
        soup->capacity = soup->capacity * 2 + 64;
        float *grown = realloc(soup->corners, sizeof(float[9]) * soup->capacity);
        if (!grown) {
            abort();
        }
        soup->corners = grown;
    }
    memcpy(soup->corners + (size_t)9 * soup->count++, corners, sizeof(float[9]));
}

void soup_add_box(Soup *soup, const float low[3], const float high[3]) {
    // Bit k of a corner's number says whether it is high on axis k.
    static const int TRIANGLES[12][3] = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}, {0, 1, 5}, {0, 5, 4},
                                         {2, 6, 7}, {2, 7, 3}, {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};
    for (int triangle = 0; triangle < 12; triangle++) {
        float corners[9];
        for (int i = 0; i < 9; i++) {
            corners[i] = TRIANGLES[triangle][i / 3] >> i % 3 & 1 ? high[i % 3] : low[i % 3];
        }
        soup_add(soup, corners);
    }
}

static void add_faces(Soup *soup, const struct aiMesh *mesh) {
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        if (face->mNumIndices == 3) {
            struct aiVector3D a = mesh->mVertices[face->mIndices[0]];
            struct aiVector3D b = mesh->mVertices[face->mIndices[1]];
            struct aiVector3D c = mesh->mVertices[face->mIndices[2]];
            soup_add(soup, (float[9]){a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z});
        }
    }
}

bool soup_read(Soup *soup, const char *path) {
    const struct aiScene *scene = aiImportFile(path, aiProcess_Triangulate | aiProcess_PreTransformVertices);
    if (!scene) {
        return false;
    }
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        add_faces(soup, scene->mMeshes[i]);
    }
    aiReleaseImport(scene);
    return true;
}

void soup_random_footing(const Soup *soup, uint64_t *seed, double point[3]) {
    const float *a = soup->corners;
    for (int tries = 0; tries < 100; tries++) {
        a = soup->corners + (size_t)9 * (uint32_t)random_between(seed, 0, soup->count);
        float rise = fabsf(a[4] - a[1]) + fabsf(a[7] - a[1]);
        float upward = (a[5] - a[2]) * (a[6] - a[0]) - (a[3] - a[0]) * (a[8] - a[2]);
        if (upward > rise * rise) {
            break;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = (a[axis] + a[3 + axis] + a[6 + axis]) / 3 + (axis == 1 ? 0 : random_between(seed, -0.5, 0.5));
    }
}

wary_status soup_place_soundproof(const Soup *soup, wary_world *world) {
    wary_mesh_def mesh;
    wary_mesh_def_init(&mesh, sizeof mesh);
    mesh.vertices = soup->corners;
    mesh.vertex_count = 3 * soup->count;
    mesh.triangle_count = soup->count;
    wary_occluder_def occluder;
    wary_occluder_def_init(&occluder, sizeof occluder);
    occluder.shape = WARY_SHAPE_MESH;
    occluder.passes_sound = 0;
    wary_status status = wary_mesh_create(world, &mesh, &occluder.mesh);
    return status == WARY_OK ? wary_occluder_create(world, &occluder, &(wary_id){0}) : status;
}

void soup_free(Soup *soup) {
    free(soup->corners);
    *soup = (Soup){0};
}
