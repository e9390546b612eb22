// Meshes stay outside a save. It names them, and the reader finds them again in the world.
#include "snapshot/codec.h"

// The same name and triangles are the best match; then the name, since a patch may change a mesh; then the triangles.
static wary_id find_mesh(const Level *level, wary_name name, uint64_t fingerprint) {
    const Ids *ids = wy_level_mesh_ids(level);
    wary_id best = 0;
    int best_match = 0;
    for (uint32_t slot = 0; slot < ids->generations.count; slot++) {
        const MeshInfo *mesh = wy_ids_used(ids, slot) ? wy_level_mesh(level, wy_ids_at(ids, slot)) : NULL;
        bool is_alike = mesh && mesh->fingerprint == fingerprint;
        // Having no name tells twins apart, but is no match by itself.
        int match = 2 * (mesh && mesh->name == name && (name || is_alike)) + is_alike;
        if (match > best_match) {
            best = wy_ids_at(ids, slot);
            best_match = match;
        }
    }
    return best;
}

// The codec's entry for a mesh, which is added if it is new. NULL after a fault.
static SavedMesh *list_mesh(Codec *codec, wary_name name, uint64_t fingerprint) {
    uint32_t place = 0;
    for (uint32_t end = codec->meshes.count; place < end;) {
        uint32_t middle = place + (end - place) / 2;
        if (codec->meshes.items[middle].fingerprint < fingerprint) {
            place = middle + 1;
        } else {
            end = middle;
        }
    }
    for (; place < codec->meshes.count && codec->meshes.items[place].fingerprint == fingerprint; place++) {
        if (codec->meshes.items[place].name == name) {
            return &codec->meshes.items[place];
        }
    }
    const Scene *scene = &codec->world->scene;
    if (!wy_codec_fits(codec, WY_RESERVE_MORE(wy_allocator(scene), codec->meshes, 1))) {
        return NULL;
    }
    SavedMesh *mesh = &codec->meshes.items[place];
    memmove(mesh + 1, mesh, (codec->meshes.count++ - place) * sizeof *mesh);
    *mesh = (SavedMesh){.fingerprint = fingerprint, .name = name, .match = find_mesh(scene->level, name, fingerprint)};
    return mesh;
}

void wy_code_mesh_of(Codec *codec, Occluder *occluder) {
    bool is_reading = codec->mode == CODEC_READ;
    MeshInfo info = is_reading ? (MeshInfo){0} : *wy_level_mesh(codec->world->scene.level, occluder->mesh);
    info.name = wy_code_name(codec, info.name);
    info.fingerprint = wy_code_word(codec, info.fingerprint, 8);
    SavedMesh *mesh = is_reading ? list_mesh(codec, info.name, info.fingerprint) : NULL;
    if (mesh) {
        mesh->users++;
        occluder->mesh = mesh->match;
    }
}
