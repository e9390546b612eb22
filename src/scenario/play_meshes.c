#include "scenario/play_meshes.h"

#include "base/maths.h"
#include "file/number.h"
#include "scenario/mesh_parts.h"

// In place of a Mesh's `part`.
#define LEFT_OUT UINT32_MAX

// An entry's triangles, on their way into its meshes.
typedef struct Division {
    const Shape *shape;
    wary_reply reply;
    uint32_t *destinations; // for each piece: the `part` of the Mesh that gets it, or LEFT_OUT
    double centre[3];
} Division;

static uint32_t destination_of(const Shape *shape, const Part *part) {
    if (part && part->leave_out) {
        return LEFT_OUT;
    }
    bool stands_apart = part && (part->passes_sight != WARY_UNSET || part->passes_sound != WARY_UNSET ||
                                 part->solid >= 0 || part->door >= 0);
    return stands_apart ? (uint32_t)(part - shape->parts) + 1 : 0;
}

static void stand_upright(wary_reply *reply, int32_t up) {
    for (uint32_t i = 0; reply->has_up && reply->up != up && i < reply->vertices.count; i += 3) {
        float *vertex = &reply->vertices.items[i];
        float y = vertex[1];
        vertex[1] = up == WARY_UP_Y ? vertex[2] : -vertex[2];
        vertex[2] = up == WARY_UP_Y ? -y : y;
    }
}

static void scale_and_find_centre(Division *division) {
    const wary_reply *reply = &division->reply;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double least = WY_NEVER;
        double most = -WY_NEVER;
        for (uint32_t i = 0; i < reply->pieces.count; i++) {
            const MeshPiece *piece = &reply->pieces.items[i];
            for (uint32_t j = 0; division->destinations[i] != LEFT_OUT && j < piece->vertex_count; j++) {
                float *coordinate = &reply->vertices.items[3 * (piece->first_vertex + j) + axis];
                *coordinate = (float)(*coordinate * division->shape->scale);
                least = wy_min(least, *coordinate);
                most = wy_max(most, *coordinate);
            }
        }
        division->centre[axis] = (least + most) / 2;
    }
}

static void copy_pieces(const Division *division, uint32_t part, float *vertices, uint32_t *indices) {
    const wary_reply *reply = &division->reply;
    uint32_t copied = 0;
    for (uint32_t i = 0; i < reply->pieces.count; i++) {
        const MeshPiece *piece = &reply->pieces.items[i];
        if (division->destinations[i] != part) {
            continue;
        }
        memcpy(vertices + 3 * copied, reply->vertices.items + 3 * piece->first_vertex,
               3 * sizeof(float) * piece->vertex_count);
        for (uint32_t j = 0; j < piece->index_count; j++) {
            *indices++ = copied + reply->indices.items[piece->first_index + j];
        }
        copied += piece->vertex_count;
    }
}

static void put_mesh_name(TextBuffer *name, const Shape *shape, uint32_t part) {
    wy_put(name, shape->file);
    if (shape->scale != 1) {
        wy_put_format(name, " x %s", wy_number_text(shape->scale).text);
    }
    if (part) {
        wy_put_format(name, ", part %u", (unsigned)part);
    }
}

// Makes no mesh for a part that got no triangles.
static bool create_mesh(wary_player *player, ErrorReport *report, const Division *division, uint32_t part) {
    Mesh mesh = {.part = part};
    wary_mesh_def_init(&mesh.def, sizeof mesh.def);
    memcpy(mesh.centre, division->centre, sizeof mesh.centre);
    for (uint32_t i = 0; i < division->reply.pieces.count; i++) {
        if (division->destinations[i] == part) {
            mesh.def.vertex_count += division->reply.pieces.items[i].vertex_count;
            mesh.def.triangle_count += division->reply.pieces.items[i].index_count / 3;
        }
    }
    if (mesh.def.triangle_count == 0) {
        return true;
    }
    float *vertices = wy_player_allocate(player, report, mesh.def.vertex_count, 3 * sizeof *vertices);
    uint32_t *indices = wy_player_allocate(player, report, mesh.def.triangle_count, 3 * sizeof *indices);
    char *name = wy_player_allocate(player, report, WARY_MAX_NAME_BYTES + 1, 1);
    if (!vertices || !indices || !name || !WY_RESERVE_MORE(player->allocator, player->meshes, 1)) {
        return wy_report_no_memory(report);
    }
    copy_pieces(division, part, vertices, indices);
    TextBuffer buffer = wy_text_buffer(name, WARY_MAX_NAME_BYTES + 1);
    put_mesh_name(&buffer, division->shape, part);
    mesh.def.name = wy_text_fits(&buffer) ? name : NULL;
    mesh.def.vertices = vertices;
    mesh.def.indices = indices;
    wary_status status = wary_mesh_create(player->world, &mesh.def, &mesh.id);
    player->meshes.items[player->meshes.count++] = mesh;
    return wy_check_world_status(player, report, division->shape->node, status);
}

static bool divide(wary_player *player, ErrorReport *report, Division *division) {
    const Shape *shape = division->shape;
    wary_reply *reply = &division->reply;
    division->destinations = wy_player_allocate(player, report, reply->pieces.count, sizeof *division->destinations);
    if (!division->destinations) {
        return false;
    }
    for (uint32_t i = 0; i < reply->pieces.count; i++) {
        division->destinations[i] = destination_of(shape, wy_part_of(shape, reply, &reply->pieces.items[i]));
    }
    stand_upright(reply, player->scenario->up);
    scale_and_find_centre(division);
    for (uint32_t part = 0; part <= shape->part_count; part++) {
        if (!create_mesh(player, report, division, part)) {
            return false;
        }
    }
    player->meshes.items[player->meshes.count - 1].ends_entry = true;
    return true;
}

static void put_names(TextBuffer *key, const char *const *names, uint32_t count) {
    wy_put(key, "/");
    for (uint32_t i = 0; i < count; i++) {
        wy_put_quoted(key, names[i]);
    }
}

// Text that is equal for entries that can share their meshes. NULL if memory ran out.
static const char *sharing_key(wary_player *player, const Shape *shape) {
    TextBuffer key = {.allocator = player->allocator};
    put_mesh_name(&key, shape, 0);
    for (uint32_t i = 0; i < shape->part_count; i++) {
        const Part *part = &shape->parts[i];
        wy_put_format(&key, "\n%u", (unsigned)destination_of(shape, part));
        put_names(&key, part->nodes, part->node_count);
        put_names(&key, part->materials, part->material_count);
    }
    const char *kept = key.bytes && wy_text_fits(&key) ? wy_arena_copy(&player->arena, key.bytes, key.length) : NULL;
    wy_free(player->allocator, key.bytes);
    return kept;
}

const Mesh *wy_find_meshes(wary_player *player, ErrorReport *report, const Shape *shape, StringMap *known) {
    const char *key = sharing_key(player, shape);
    uint32_t number = key ? wy_string_map_get(known, key) : 0;
    if (number) {
        return &player->meshes.items[number - 1];
    }
    uint32_t first = player->meshes.count;
    if (!key || !wy_string_map_set(player->allocator, known, key, first + 1)) {
        wy_report_no_memory(report);
        return NULL;
    }
    MeshReader reader = {player->def.read_mesh, player->def.context, &player->arena};
    Division division = {.shape = shape};
    bool made = wy_fetch_mesh(&reader, report, shape, &division.reply) &&
                wy_check_parts(report, shape, &division.reply) && divide(player, report, &division);
    wy_reply_release(&division.reply);
    return made ? &player->meshes.items[first] : NULL;
}
