// KHR_draco_mesh_compression. Draco has no C interface, but assimp may have been built with it. So each compressed
// primitive goes to assimp as a GLB file of its own.
#include "mesh/gltf.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DRACO "KHR_draco_mesh_compression"

enum {
    UNSIGNED_BYTE = 5121,
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    JSON_BYTES = 2048,
    HEADER_BYTES = 28
};

// One attribute of a compressed primitive.
typedef struct Stream {
    int id; // within the compressed data
    int component_type;
    size_t count;
} Stream;

bool cli_is_draco(const Gltf *gltf, json_object *primitive) {
    double position = cli_member_number(cli_member(primitive, "attributes"), "POSITION", -1);
    json_object *accessor = position >= 0 && position <= UINT32_MAX
                                ? cli_item(cli_member(gltf->root, "accessors"), (size_t)position)
                                : NULL;
    return cli_extension(primitive, DRACO) && !cli_member(accessor, "bufferView");
}

static bool find_stream(const Gltf *gltf, json_object *primitive, const char *name, Stream *stream) {
    json_object *accessor = cli_gltf_item(gltf, "accessors", cli_member(cli_member(primitive, "attributes"), name));
    json_object *id = cli_member(cli_member(cli_extension(primitive, DRACO), "attributes"), name);
    *stream = (Stream){json_object_get_int(id), json_object_get_int(cli_member(accessor, "componentType")), 0};
    return accessor && cli_gltf_size(gltf, accessor, "count", &stream->count) &&
           (id || cli_refuse_mesh(gltf->reading, "a primitive's " DRACO " lacks its %s", name));
}

static char *put_word(char *at, size_t word) {
    for (int i = 0; i < 4; i++) {
        *at++ = (char)(word >> 8 * i & 0xff);
    }
    return at;
}

static FileBytes wrap_in_glb(const char *json, const FileBytes *data) {
    size_t padded = (data->length + 3) / 4 * 4;
    FileBytes glb = {cli_zeroed(HEADER_BYTES + JSON_BYTES + padded, 1), HEADER_BYTES + JSON_BYTES + padded};
    char *at = put_word(put_word(put_word(glb.bytes, 0x46546c67), 2), glb.length); // "glTF"
    at = put_word(put_word(at, JSON_BYTES), 0x4e4f534a);                           // "JSON"
    snprintf(at, JSON_BYTES + 1, "%-*s", JSON_BYTES, json);
    at = put_word(put_word(at + JSON_BYTES, padded), 0x4e4942); // "BIN"
    memcpy(at, data->bytes, data->length);
    return glb;
}

// An `extra` attribute, if there is one, comes back as the mesh's colours.
static const struct aiScene *decode(Gltf *gltf, json_object *primitive, const Stream *extra) {
    json_object *indices = cli_gltf_item(gltf, "accessors", cli_member(primitive, "indices"));
    Stream position;
    FileBytes data;
    size_t index_count;
    if (!indices || !cli_gltf_size(gltf, indices, "count", &index_count) ||
        !find_stream(gltf, primitive, "POSITION", &position) ||
        !cli_gltf_view(gltf, cli_member(cli_extension(primitive, DRACO), "bufferView"), &data)) {
        return NULL;
    }
    if (position.component_type != FLOAT) {
        cli_refuse_mesh(gltf->reading,
                        "wary cannot read " DRACO " together with KHR_mesh_quantization; export it with only one");
        return NULL;
    }
    char colour_id[32] = "";
    if (extra) {
        snprintf(colour_id, sizeof colour_id, ",\"COLOR_0\":%d", extra->id);
    }
    // Some releases of assimp fail on 32-bit indices, so those are asked for only when they are needed.
    int index_type = position.count <= UINT16_MAX ? UNSIGNED_SHORT : UNSIGNED_INT;
    char json[JSON_BYTES];
    snprintf(json, sizeof json,
             "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"" DRACO "\"],\"extensionsRequired\":[\"" DRACO
             "\"],"
             "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
             "\"meshes\":[{\"primitives\":[{\"indices\":0,\"attributes\":{\"POSITION\":1%s},"
             "\"extensions\":{\"" DRACO "\":{\"bufferView\":0,\"attributes\":{\"POSITION\":%d%s}}}}]}],"
             "\"accessors\":[{\"type\":\"SCALAR\",\"componentType\":%d,\"count\":%zu},"
             "{\"type\":\"VEC3\",\"componentType\":5126,\"count\":%zu},"
             "{\"type\":\"VEC4\",\"componentType\":%d,\"count\":%zu}],"
             "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}],\"buffers\":[{\"byteLength\":%zu}]}",
             extra ? ",\"COLOR_0\":2" : "", position.id, colour_id, index_type, index_count, position.count,
             extra ? extra->component_type : FLOAT, position.count, data.length, data.length);
    FileBytes glb = wrap_in_glb(json, &data);
    // Without a reply, assimp's own complaint about this made-up file goes nowhere.
    const struct aiScene *scene = cli_import_bytes(&(MeshReading){0}, &glb, "glb");
    free(glb.bytes);
    if (!scene) {
        cli_refuse_mesh(gltf->reading, "its " DRACO " cannot be decoded (%.200s); export it without compression",
                        aiGetErrorString());
    }
    return scene;
}

bool cli_draco_surface(Gltf *gltf, json_object *primitive, Surface *surface) {
    const struct aiScene *scene = decode(gltf, primitive, NULL);
    if (!scene) {
        return false;
    }
    *surface = cli_surface_of(scene->mMeshes[0]);
    aiReleaseImport(scene);
    return true;
}

bool cli_draco_attribute(Gltf *gltf, json_object *primitive, const char *name, Numbers *numbers) {
    *numbers = (Numbers){0};
    Stream stream;
    const struct aiScene *scene = find_stream(gltf, primitive, name, &stream) ? decode(gltf, primitive, &stream) : NULL;
    if (!scene) {
        return false;
    }
    // Whole numbers come back divided by their type's largest. Weights may be scaled, as only their ratios count.
    double largest = stream.component_type == UNSIGNED_BYTE    ? UINT8_MAX
                     : stream.component_type == UNSIGNED_SHORT ? UINT16_MAX
                                                               : 0;
    const struct aiMesh *mesh = scene->mMeshes[0];
    numbers->count = mesh->mColors[0] ? mesh->mNumVertices : 0;
    numbers->values = cli_resize(NULL, numbers->count, 4 * sizeof *numbers->values);
    for (size_t i = 0; i < numbers->count; i++) {
        struct aiColor4D colour = mesh->mColors[0][i];
        double channels[] = {colour.r, colour.g, colour.b, colour.a};
        for (size_t j = 0; j < 4; j++) {
            numbers->values[4 * i + j] = largest > 0 ? round(channels[j] * largest) : channels[j];
        }
    }
    aiReleaseImport(scene);
    return true;
}
