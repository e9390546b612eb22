// What the readers of level files share. A function here that returns false has given the reply its cause.
// studio/src/levels reads glTF and OBJ by the same steps, down to the order of each sum. Change both together.
#ifndef CLI_MESH_H
#define CLI_MESH_H

#include "cli.h"

enum { MAX_NODE_DEPTH = 1000 };

// ---- transform.c

// The top three rows of a 4 x 4 matrix that acts on columns.
typedef struct Transform {
    double rows[3][4];
} Transform;

extern const Transform CLI_IDENTITY;

// The transform that applies `inner`, then `outer`.
Transform cli_compose(const Transform *outer, const Transform *inner);
// Scales, then turns by a quaternion (x, y, z, w), then moves.
Transform cli_transform_of(const double translation[3], const double rotation[4], const double scale[3]);
// From 16 numbers, column by column.
Transform cli_transform_of_columns(const double columns[16]);
// Adds the transformed point, times `weight`, to `sum`.
void cli_add_transformed(const Transform *transform, const double point[3], double weight, double sum[3]);

// ---- reading.c

typedef struct MeshReading {
    const char *path;
    wary_reply *reply;
    const char *nodes[MAX_NODE_DEPTH]; // the names of the node being read, and of those above it
    uint32_t depth;
} MeshReading;

// Triangles of one material.
typedef struct Surface {
    double *points; // x, y, z for each
    uint32_t *indices;
    uint32_t point_count;
    uint32_t triangle_count;
    const char *material;
    bool transparent;
} Surface;

bool cli_refuse_mesh(const MeshReading *reading, const char *format, ...) CLI_PRINTF(2, 3);
// Each call that succeeds is undone by lowering `depth`.
bool cli_enter_node(MeshReading *reading, const char *name);
// Hands over a surface as a part of the node being read.
void cli_reply_surface(const MeshReading *reading, const Surface *surface, const Transform *transform);
void cli_free_surface(Surface *surface);
void *cli_zeroed(size_t count, size_t size);

// It leaves the cause of a failure in errno, and not in the reply. `name` is relative to the level's folder.
bool cli_read_beside(const MeshReading *reading, const char *name, FileBytes *file);
// Where the text starts, after any UTF-8 byte order mark.
char *cli_skip_mark(char *text);

// ---- polygon.c

// The surface needs room for `count` - 2 more triangles. Points and lines add none.
void cli_add_polygon(Surface *surface, const uint32_t *indices, size_t count);

// ---- skin.c

// A surface on its way to the pose that its joints give it.
typedef struct Skinning {
    Surface *surface;
    double *sums;   // x, y, z for each point: where its joints put it, each times its weight
    double *totals; // of each point's weights
} Skinning;

Skinning cli_begin_skinning(Surface *surface);
void cli_add_influence(const Skinning *skinning, size_t point, const Transform *joint, double weight);
// Moves the surface's points, and frees the rest. A point without weights follows `fallback`.
void cli_end_skinning(const Skinning *skinning, const Transform *fallback);

// ---- imported.c

struct aiScene;
struct aiMesh;

// A scene with triangles, or NULL. `bytes` hold a file of the kind that `extension` names, such as "fbx".
const struct aiScene *cli_import_bytes(const MeshReading *reading, const FileBytes *bytes, const char *extension);
// Its points and triangles, without a material.
Surface cli_surface_of(const struct aiMesh *mesh);
// Replies with all that the nodes hold, with `root` in place of the root node's own transform.
bool cli_reply_scene(MeshReading *reading, const struct aiScene *scene, const Transform *root);
// Reads the file as assimp does, with nothing added.
bool cli_read_imported(MeshReading *reading);

// ---- obj.c, fbx.c, gltf_scene.c

bool cli_read_obj(MeshReading *reading, FileBytes *file);
bool cli_read_fbx(MeshReading *reading, FileBytes *file);
bool cli_read_gltf(MeshReading *reading, FileBytes *file);

#endif
