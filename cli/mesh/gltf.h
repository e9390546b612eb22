// glTF 2. json-c parses it, and wary reads the geometry itself: assimp misplaces or drops several kinds without a word.
// A function here that returns false or NULL has given the reply its cause, unless it says otherwise.
#ifndef CLI_GLTF_H
#define CLI_GLTF_H

#include "mesh/mesh.h"

#include <json-c/json.h>

typedef struct Gltf {
    MeshReading *reading;
    json_object *root;
    FileBytes embedded; // a GLB's own buffer
    FileBytes *buffers; // each is loaded when it is first needed
    bool is_version_1;
} Gltf;

// An accessor's values.
typedef struct Numbers {
    double *values;
    size_t count; // of elements, each of which is one or more values
} Numbers;

// ---- gltf_json.c

// These give NULL, 0 or `otherwise` for what is missing or of another type, and report nothing.
json_object *cli_member(json_object *object, const char *key);
json_object *cli_extension(json_object *object, const char *name);
json_object *cli_item(json_object *array, size_t index);
size_t cli_length(json_object *array);
const char *cli_text(json_object *object, const char *key, const char *otherwise);
double cli_member_number(json_object *object, const char *key, double otherwise);

// The item of one of the file's lists, such as "nodes", that an index names.
json_object *cli_gltf_item(const Gltf *gltf, const char *list, json_object *index);
// A count or an offset; 0 if it is missing.
bool cli_gltf_size(const Gltf *gltf, json_object *object, const char *key, size_t *size);
// Leaves `numbers` alone if the key is missing.
bool cli_gltf_numbers(const Gltf *gltf, json_object *object, const char *key, double *numbers, size_t count);

// ---- gltf_file.c

// Fails if the file requires an extension that could change its geometry and is not understood. Close it either way.
bool cli_open_gltf(Gltf *gltf, FileBytes *file);
void cli_close_gltf(Gltf *gltf);
// The bytes of the buffer view that an index names. They last until the file is closed.
bool cli_gltf_view(Gltf *gltf, json_object *index, FileBytes *view);

// ---- gltf_accessor.c

// Reads the accessor that an index names, whose elements must have `width` values. Free them either way.
bool cli_gltf_accessor(Gltf *gltf, json_object *index, size_t width, Numbers *numbers);

// ---- gltf_draco.c

// Whether the primitive's data is there only in Draco's form.
bool cli_is_draco(const Gltf *gltf, json_object *primitive);
bool cli_draco_surface(Gltf *gltf, json_object *primitive, Surface *surface);
// One of the attributes of a skin, such as "JOINTS_0".
bool cli_draco_attribute(Gltf *gltf, json_object *primitive, const char *name, Numbers *numbers);

// ---- gltf_surface.c

// How a node shapes its mesh.
typedef struct Pose {
    json_object *weights; // of the morph targets; may be NULL
    Transform *joints;    // from the mesh's space to the world; NULL without a skin
    size_t joint_count;
} Pose;

// A primitive's triangles and material. A skin leaves them in the world's space. Free the surface either way.
bool cli_gltf_surface(Gltf *gltf, json_object *primitive, const Pose *pose, Surface *surface);
bool cli_is_skinned(json_object *primitive, const Pose *pose);

#endif
