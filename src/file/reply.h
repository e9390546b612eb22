// Fetching text and meshes through the host's read callback.
#ifndef WY_FILE_REPLY_H
#define WY_FILE_REPLY_H

#include "base/alloc.h"
#include "wary/file.h"

// What one call of wary_reply_mesh() or wary_reply_part() gave.
typedef struct MeshPiece {
    uint32_t first_vertex;
    uint32_t vertex_count;
    uint32_t first_index;
    uint32_t index_count;
    uint32_t first_name; // in the reply's `names`: its material's, then each of its nodes', each ending in a 0
    uint32_t node_count;
    bool transparent;
} MeshPiece;

struct wary_reply {
    const Allocator *allocator;
    Bytes text;
    WY_ARRAY(float) vertices;
    Indices indices; // each counts from its piece's first vertex
    WY_ARRAY(MeshPiece) pieces;
    WY_ARRAY(char) names;
    bool has_up;
    int32_t up;
    uint32_t max_text_bytes; // 0 when a mesh is asked for
    bool answered;
    bool is_recording; // known even of one that is too large to keep
    wary_status status;
    char cause[WARY_MESSAGE_BYTES];
};

// Calls `read`. If the reply's status is then WARY_OK, there is an answer; release the reply either way.
void wy_request_reply(wary_read_fn *read, void *context, const char *path, wary_reply *reply);
void wy_reply_release(wary_reply *reply);

#endif
