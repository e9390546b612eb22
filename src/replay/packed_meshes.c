#include "replay/packed_meshes.h"

enum { TRIANGLE_FLOATS = 9, TRIANGLE_BYTES = 4 * TRIANGLE_FLOATS };

static void pack_triangle(void *packer, const float corners[TRIANGLE_FLOATS]) {
    unsigned char bytes[TRIANGLE_BYTES];
    for (size_t i = 0; i < TRIANGLE_FLOATS; i++) {
        wy_store_u32(bytes + 4 * i, wy_float_bits(corners[i]));
    }
    wy_pack_bytes(packer, bytes, sizeof bytes);
}

void wy_pack_mesh(Packer *packer, const wary_world *world, wary_id mesh) {
    const MeshInfo *info = wy_level_mesh(world->scene.level, mesh);
    uint64_t start = wy_begin_block(packer);
    wy_pack_id(packer, mesh);
    wy_pack_name(packer, &world->scene.registry.names, info->name);
    wy_pack_u64(packer, info->fingerprint);
    wy_pack_count(packer, info->triangle_count);
    wy_pack_count(packer, info->kept_count);
    uint64_t bytes = (uint64_t)info->kept_count * TRIANGLE_BYTES;
    if (wy_packer_room(packer, bytes)) {
        wy_level_visit_mesh(world->scene.level, mesh, pack_triangle, packer);
    } else if (!packer->allocator) {
        packer->length += bytes;
    }
    wy_end_block(packer, start, BLOCK_MESH); // the largest mesh fits in one
}

typedef struct RecordedMesh {
    wary_mesh_def def;
    MeshInfo info;
} RecordedMesh;

static wary_status create_recorded_mesh(wary_world *world, const Argument *arguments) {
    const RecordedMesh *mesh = arguments[0].data;
    WY_TRY(wy_check_room(world, wy_level_mesh_ids(world->scene.level), "meshes"));
    wary_id id = *arguments[1].new_id = wy_level_add_mesh(world->scene.level, &mesh->def, mesh->info.name, 1);
    if (id) {
        wy_level_identify_mesh(world->scene.level, id, mesh->info.fingerprint, mesh->info.triangle_count);
    }
    return wy_fits(world, id != 0);
}

wary_id wy_unpack_mesh(Unpacker *payload, wary_world *world) {
    RecordedMesh mesh = {0};
    mesh.info.name = wy_unpack_name(&(DefReader){.unpacker = payload, .registry = &world->scene.registry});
    mesh.info.fingerprint = wy_unpack_u64(payload);
    mesh.info.triangle_count = (uint32_t)wy_unpack_count(payload, UINT32_MAX);
    uint32_t count = wy_unpack_item_count(payload, mesh.info.triangle_count, TRIANGLE_BYTES);
    float *corners = wy_allocate(wy_allocator(&world->scene), (uint64_t)count * TRIANGLE_BYTES);
    wy_unpack_fits(payload, corners != NULL);
    for (size_t i = 0; corners && i < (size_t)count * TRIANGLE_FLOATS; i++) {
        corners[i] = wy_float_of(wy_unpack_u32(payload));
        wy_unpack_expect(payload, fabs((double)corners[i]) <= WARY_MAX_COORDINATE, "vertex");
    }
    wary_id id = 0;
    if (!payload->fault) {
        wary_mesh_def_init(&mesh.def, sizeof mesh.def);
        mesh.def.vertices = corners;
        mesh.def.triangle_count = count;
        Command create = wy_command_mesh_create;
        create.perform = create_recorded_mesh;
        wy_unpack_fits(payload, wy_perform(world, &create, (Argument[]){{.data = &mesh}, {.new_id = &id}}) == WARY_OK);
    }
    wy_free(wy_allocator(&world->scene), corners);
    return id;
}
