#include "file/reply.h"

#include <stdio.h>
#include <string.h>

static void fail(wary_reply *reply, wary_status status, const char *cause) {
    if (reply->status == WARY_OK) {
        reply->status = status;
        snprintf(reply->cause, sizeof reply->cause, "%s", cause);
    }
}

static void fail_too_large(wary_reply *reply) {
    fail(reply, WARY_LIMIT,
         reply->max_text_bytes > WARY_FILE_MAX_BYTES
             ? "it is too large: the limit is 1 GiB for a recording"
             : "it is too large: the limit is 32 MiB for a file and its includes together");
}

void wary_reply_failure(wary_reply *reply, const char *cause) {
    if (reply) {
        fail(reply, WARY_NOT_FOUND, cause && *cause ? cause : "the host could not read it");
    }
}

// Leaves a byte to spare, for the 0 at the end.
static bool make_room(wary_reply *reply, uint64_t more) {
    if (reply->text.count + more > reply->max_text_bytes) {
        fail_too_large(reply);
    } else if (!WY_RESERVE_MORE(reply->allocator, reply->text, more + 1)) {
        fail(reply, WARY_OUT_OF_MEMORY, "out of memory");
    }
    return reply->status == WARY_OK;
}

void wary_reply_text(wary_reply *reply, const void *bytes, uint32_t length) {
    if (!reply) {
        return;
    }
    reply->answered = true;
    size_t count = !bytes ? 0 : length == WARY_WHOLE_TEXT ? strlen(bytes) : length;
    reply->is_recording |= reply->text.count == 0 && count > 0 && wary_is_recording(bytes, count);
    if (reply->max_text_bytes == 0) {
        fail(reply, WARY_INVALID, "the host answered with text, where a mesh was asked for");
    } else if (make_room(reply, count) && count > 0) {
        memcpy(reply->text.items + reply->text.count, bytes, count);
        reply->text.count += (uint32_t)count;
    }
}

static const char *mesh_fault(const wary_mesh_def *mesh) {
    // Not sizeof: the struct may have grown since the host was built.
    size_t least = offsetof(wary_mesh_def, triangle_count) + sizeof mesh->triangle_count;
    if (!mesh || mesh->size < least || mesh->vertex_stride < 3 * sizeof(float)) {
        return "the host's mesh was not filled by wary_mesh_def_init()";
    }
    if ((!mesh->vertices && mesh->vertex_count > 0) ||
        (!mesh->indices && (uint64_t)mesh->triangle_count * 3 > mesh->vertex_count)) {
        return "the mesh has too few vertices";
    }
    for (uint64_t i = 0; mesh->indices && i < (uint64_t)mesh->triangle_count * 3; i++) {
        if (mesh->indices[i] >= mesh->vertex_count) {
            return "a triangle names a vertex that the mesh lacks";
        }
    }
    return NULL;
}

static bool keep_name(wary_reply *reply, const char *name) {
    const char *text = name ? name : "";
    size_t size = strlen(text) + 1;
    if (!WY_RESERVE_MORE(reply->allocator, reply->names, size)) {
        return false;
    }
    memcpy(reply->names.items + reply->names.count, text, size);
    reply->names.count += (uint32_t)size;
    return true;
}

void wary_reply_part(wary_reply *reply, const wary_mesh_def *mesh, const char *const *nodes, uint32_t node_count,
                     const char *material, int32_t transparent) {
    if (!reply) {
        return;
    }
    reply->answered = true;
    const char *fault = reply->max_text_bytes > 0  ? "the host answered with a mesh, where text was asked for"
                        : !nodes && node_count > 0 ? "the host's nodes are NULL, but their count is not 0"
                                                   : mesh_fault(mesh);
    if (fault) {
        fail(reply, WARY_INVALID, fault);
        return;
    }
    MeshPiece piece = {.first_vertex = reply->vertices.count / 3,
                       .vertex_count = mesh->vertex_count,
                       .first_index = reply->indices.count,
                       .index_count = mesh->triangle_count * 3,
                       .first_name = reply->names.count,
                       .node_count = node_count,
                       .transparent = transparent != 0};
    bool named = keep_name(reply, material);
    for (uint32_t i = 0; named && i < node_count; i++) {
        named = keep_name(reply, nodes[i]);
    }
    if (!named || !WY_RESERVE_MORE(reply->allocator, reply->pieces, 1) ||
        !WY_RESERVE_MORE(reply->allocator, reply->vertices, (uint64_t)mesh->vertex_count * 3) ||
        !WY_RESERVE_MORE(reply->allocator, reply->indices, (uint64_t)mesh->triangle_count * 3)) {
        fail(reply, WARY_OUT_OF_MEMORY, "out of memory");
        return;
    }
    reply->pieces.items[reply->pieces.count++] = piece;
    for (uint32_t i = 0; i < mesh->vertex_count; i++, reply->vertices.count += 3) {
        memcpy(reply->vertices.items + reply->vertices.count,
               (const char *)mesh->vertices + (size_t)i * mesh->vertex_stride, 3 * sizeof(float));
    }
    for (uint32_t i = 0; i < mesh->triangle_count * 3; i++) {
        reply->indices.items[reply->indices.count++] = mesh->indices ? mesh->indices[i] : i;
    }
}

void wary_reply_mesh(wary_reply *reply, const wary_mesh_def *mesh) {
    wary_reply_part(reply, mesh, NULL, 0, NULL, 0);
}

void wary_reply_up(wary_reply *reply, int32_t up) {
    if (!reply) {
        return;
    }
    if (up != WARY_UP_Y && up != WARY_UP_Z) {
        fail(reply, WARY_INVALID, "the host's up axis is neither WARY_UP_Y nor WARY_UP_Z");
    }
    reply->has_up = true;
    reply->up = up;
}

void wy_request_reply(wary_read_fn *read, void *context, const char *path, wary_reply *reply) {
    read(context, path, reply);
    if (!reply->answered) {
        wary_reply_failure(reply, "the host gave no answer");
    }
}

void wy_reply_release(wary_reply *reply) {
    WY_RELEASE(reply->allocator, reply->text);
    WY_RELEASE(reply->allocator, reply->vertices);
    WY_RELEASE(reply->allocator, reply->indices);
    WY_RELEASE(reply->allocator, reply->pieces);
    WY_RELEASE(reply->allocator, reply->names);
}
