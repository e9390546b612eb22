// Accessors of every component type, normalized or not, packed, interleaved or sparse.
#include "mesh/gltf.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// An accessor without a buffer view takes no room in the file, however long it claims to be.
enum { MAX_UNSTORED_ELEMENTS = 1 << 24, FLOAT = 5126 };

typedef struct ComponentType {
    int code;
    bool is_signed;
    size_t size;
    double largest;
} ComponentType;

static const ComponentType TYPES[] = {{5120, true, 1, INT8_MAX},    {5121, false, 1, UINT8_MAX},
                                      {5122, true, 2, INT16_MAX},   {5123, false, 2, UINT16_MAX},
                                      {5125, false, 4, UINT32_MAX}, {FLOAT, false, 4, 1}};

// How some elements are stored.
typedef struct Layout {
    int accessor; // its number, for messages
    const ComponentType *type;
    bool normalized;
    size_t width;
    size_t count;
} Layout;

static bool find_type(const Gltf *gltf, json_object *object, Layout *layout) {
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++) {
        if (TYPES[i].code == cli_member_number(object, "componentType", 0)) {
            layout->type = &TYPES[i];
            return true;
        }
    }
    cli_refuse_mesh(gltf->reading, "accessors[%d] has no 'componentType' that glTF allows", layout->accessor);
    return false;
}

static double value_at(const unsigned char *bytes, const Layout *layout) {
    const ComponentType *type = layout->type;
    uint32_t bits = 0;
    for (size_t i = 0; i < type->size; i++) {
        bits |= (uint32_t)bytes[i] << 8 * i;
    }
    if (type->code == FLOAT) {
        float number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    double value = type->is_signed && bits > type->largest ? bits - 2 * (type->largest + 1) : bits;
    return layout->normalized ? fmax(value / type->largest, -1) : value;
}

// `place` has the `bufferView` and `byteOffset`.
static bool read_stored(Gltf *gltf, json_object *place, const Layout *layout, double **values) {
    json_object *index = cli_member(place, "bufferView");
    FileBytes view;
    size_t offset;
    size_t stride;
    if (!cli_gltf_view(gltf, index, &view) || !cli_gltf_size(gltf, place, "byteOffset", &offset) ||
        !cli_gltf_size(gltf, cli_gltf_item(gltf, "bufferViews", index), "byteStride", &stride)) {
        return false;
    }
    size_t element = layout->width * layout->type->size;
    stride = stride > 0 ? stride : element;
    if (layout->count > 0 && offset + (uint64_t)stride * (layout->count - 1) + element > view.length) {
        cli_refuse_mesh(gltf->reading, "accessors[%d] runs past the end of its buffer view", layout->accessor);
        return false;
    }
    *values = cli_zeroed(layout->count, layout->width * sizeof **values);
    for (size_t i = 0; i < layout->count; i++) {
        const unsigned char *bytes = (const unsigned char *)view.bytes + offset + i * stride;
        for (size_t j = 0; j < layout->width; j++) {
            (*values)[i * layout->width + j] = value_at(bytes + j * layout->type->size, layout);
        }
    }
    return true;
}

static bool apply_sparse(Gltf *gltf, json_object *sparse, Layout layout, Numbers *numbers) {
    Layout of_indices = {.accessor = layout.accessor, .width = 1};
    double *indices = NULL;
    double *values = NULL;
    bool read = cli_gltf_size(gltf, sparse, "count", &layout.count);
    of_indices.count = layout.count;
    read = read && find_type(gltf, cli_member(sparse, "indices"), &of_indices) &&
           read_stored(gltf, cli_member(sparse, "indices"), &of_indices, &indices) &&
           read_stored(gltf, cli_member(sparse, "values"), &layout, &values);
    for (size_t i = 0; read && i < layout.count; i++) {
        if (indices[i] >= 0 && indices[i] < (double)numbers->count) {
            memcpy(&numbers->values[(size_t)indices[i] * layout.width], &values[i * layout.width],
                   layout.width * sizeof *values);
        } else {
            read = cli_refuse_mesh(gltf->reading, "accessors[%d] has a sparse index past its end", layout.accessor);
        }
    }
    free(indices);
    free(values);
    return read;
}

bool cli_gltf_accessor(Gltf *gltf, json_object *index, size_t width, Numbers *numbers) {
    *numbers = (Numbers){0};
    json_object *accessor = cli_gltf_item(gltf, "accessors", index);
    Layout layout = {.accessor = json_object_get_int(index),
                     .normalized = json_object_get_boolean(cli_member(accessor, "normalized")),
                     .width = width};
    if (!accessor || !find_type(gltf, accessor, &layout) || !cli_gltf_size(gltf, accessor, "count", &layout.count)) {
        return false;
    }
    const char *shape = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : width == 4 ? "VEC4" : "MAT4";
    if (strcmp(cli_text(accessor, "type", ""), shape) != 0) {
        return cli_refuse_mesh(gltf->reading, "the 'type' of accessors[%d] must be %s", layout.accessor, shape);
    }
    if (cli_member(accessor, "bufferView")) {
        if (!read_stored(gltf, accessor, &layout, &numbers->values)) {
            return false;
        }
    } else if (layout.count > MAX_UNSTORED_ELEMENTS) {
        return cli_refuse_mesh(gltf->reading, "accessors[%d] has no 'bufferView', and is too long", layout.accessor);
    } else {
        numbers->values = cli_zeroed(layout.count, width * sizeof *numbers->values);
    }
    numbers->count = layout.count;
    json_object *sparse = cli_member(accessor, "sparse");
    return !sparse || apply_sparse(gltf, sparse, layout, numbers);
}
