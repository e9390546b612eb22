// FBX, through assimp. The file's own unit and axes are turned into metres, with y up.
#include "mesh/mesh.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <math.h>
#include <string.h>

// One of the file's global settings. Releases of assimp differ in the type that they give it.
static double setting(const struct aiScene *scene, const char *name, double otherwise) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, name) != 0) {
            continue;
        }
        switch (entry->mType) {
        case AI_INT32:
            return *(const int32_t *)entry->mData;
        case AI_FLOAT:
            return *(const float *)entry->mData;
        case AI_DOUBLE:
            return *(const double *)entry->mData;
        default:
            break;
        }
    }
    return otherwise;
}

// It replaces the root's transform, where only some releases of assimp put a correction of their own.
static bool find_root_transform(const MeshReading *reading, const struct aiScene *scene, Transform *root) {
    static const char *const AXES[] = {"CoordAxis", "UpAxis", "FrontAxis"};
    static const char *const SIGNS[] = {"CoordAxisSign", "UpAxisSign", "FrontAxisSign"};
    double centimetres = setting(scene, "UnitScaleFactor", 1);
    if (!(centimetres > 0) || !isfinite(centimetres)) {
        return cli_refuse_mesh(reading, "its UnitScaleFactor is %g, but must be above 0", centimetres);
    }
    *root = (Transform){0};
    bool taken[3] = {false};
    for (int row = 0; row < 3; row++) {
        double axis = setting(scene, AXES[row], row);
        if (!(axis >= 0 && axis <= 2) || taken[(int)axis]) {
            return cli_refuse_mesh(reading, "its UpAxis, FrontAxis and CoordAxis must be 0, 1 and 2 in some order");
        }
        taken[(int)axis] = true;
        root->rows[row][(int)axis] = copysign(centimetres / 100, setting(scene, SIGNS[row], 1));
    }
    return true;
}

// assimp does not pass on how far a blend shape is applied, so the mesh's true shape cannot be known.
static bool has_fixed_shapes(const MeshReading *reading, const struct aiScene *scene) {
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        if (scene->mMeshes[i]->mNumAnimMeshes > 0) {
            return cli_refuse_mesh(reading,
                                   "the mesh '%s' has blend shapes, which wary cannot read from FBX; export the level "
                                   "without them, or as glTF",
                                   scene->mMeshes[i]->mName.data);
        }
    }
    return true;
}

bool cli_read_fbx(MeshReading *reading, FileBytes *file) {
    char *start = cli_skip_mark(file->bytes);
    FileBytes bytes = {start, file->length - (size_t)(start - file->bytes)};
    const struct aiScene *scene = cli_import_bytes(reading, &bytes, "fbx");
    Transform root;
    wary_reply_up(reading->reply, WARY_UP_Y);
    bool read = scene && has_fixed_shapes(reading, scene) && find_root_transform(reading, scene, &root) &&
                cli_reply_scene(reading, scene, &root);
    aiReleaseImport(scene);
    return read;
}
