// Reads a mesh entry's file through the host, and finds which of the entry's parts each piece of it falls to.
#ifndef WY_SCENARIO_MESH_PARTS_H
#define WY_SCENARIO_MESH_PARTS_H

#include "file/reply.h"
#include "scenario/scenario.h"

typedef struct MeshReader {
    wary_read_fn *read; // may be NULL
    void *context;
    Arena *arena;
} MeshReader;

// Release the reply whether or not it succeeds.
bool wy_fetch_mesh(const MeshReader *reader, ErrorReport *report, const Shape *shape, wary_reply *reply);
// Fails unless each name in the entry's parts matches some triangles, and some are not left out.
bool wy_check_parts(ErrorReport *report, const Shape *shape, const wary_reply *reply);

// The last of the entry's parts that picks the piece, or NULL.
const Part *wy_part_of(const Shape *shape, const wary_reply *reply, const MeshPiece *piece);

// "" if it has none.
static inline const char *wy_material_of(const wary_reply *reply, const MeshPiece *piece) {
    return reply->names.items + piece->first_name;
}

#endif
