// Finds the transparent materials of a level that its mesh entries leave opaque without saying so, and the
// eyes that it swallows.
#include "file/text.h"
#include "scenario/mesh_parts.h"
#include "scenario/play.h"
#include "scenario/player.h"

#include <stdio.h>

// The caller's list.
typedef struct Warnings {
    char *items;
    uint32_t stride;
    uint32_t capacity;
    uint32_t count;
} Warnings;

// Each file is read once, however many entries place it.
typedef struct MeshFiles {
    MeshReader reader;
    StringMap numbers;
    WY_ARRAY(wary_reply) replies;
} MeshFiles;

static const wary_reply *find_reply(MeshFiles *files, ErrorReport *report, const Shape *shape) {
    const Allocator *allocator = &files->reader.arena->allocator;
    uint32_t number = wy_string_map_get(&files->numbers, shape->file);
    if (number) {
        return &files->replies.items[number - 1];
    }
    if (!WY_RESERVE_MORE(allocator, files->replies, 1) ||
        !wy_string_map_set(allocator, &files->numbers, shape->file, files->replies.count + 1)) {
        wy_report_no_memory(report);
        return NULL;
    }
    wary_reply *reply = &files->replies.items[files->replies.count++];
    return wy_fetch_mesh(&files->reader, report, shape, reply) ? reply : NULL;
}

static void add(Warnings *warnings, const wary_file *file, const Node *node, wary_level_warning *warning) {
    uint32_t index = warnings->count++;
    if (index < warnings->capacity) {
        warning->line = node->line;
        warning->column = node->column;
        snprintf(warning->file, sizeof warning->file, "%s", file->sources.items[node->source].path);
        wy_copy_to_caller(warnings->items + (size_t)index * warnings->stride, warnings->stride, warning,
                          sizeof *warning);
    }
}

static void warn(Warnings *warnings, const wary_file *file, uint32_t entry, const char *material) {
    wary_level_warning warning = {0};
    snprintf(warning.path, sizeof warning.path, "level.meshes[%u]", (unsigned)entry);
    snprintf(warning.material, sizeof warning.material, "%s", material);
    TextBuffer message = WY_TEXT_BUFFER(warning.message);
    TextBuffer remedy = WY_TEXT_BUFFER(warning.remedy);
    if (*material) {
        wy_put(&message, "has the transparent material '");
        wy_put_printable(&message, material);
        wy_put(&message, "', which blocks all sight");
        wy_put(&remedy, "add {materials: ");
        wy_put_quoted(&remedy, material);
        wy_put(&remedy, ", passes_sight: 0.8} to its parts; 0 keeps it opaque, and leave_out: true drops it");
    } else {
        wy_put(&message, "has a transparent material without a name, which blocks all sight");
        wy_put(&remedy, "name the material, or pick its nodes in the entry's parts, and give it a passes_sight");
    }
    add(warnings, file, file->scenario->level->shapes[WARY_SHAPE_MESH][entry].node, &warning);
}

static bool is_opaque_by_default(const Shape *shape, const wary_reply *reply, const MeshPiece *piece) {
    const Part *part = wy_part_of(shape, reply, piece);
    return !wy_given(shape->node, "passes_sight") && !(part && (part->leave_out || part->passes_sight != WARY_UNSET));
}

static bool check_entry(MeshFiles *files, ErrorReport *report, uint32_t entry, Warnings *warnings) {
    const Shape *shape = &report->file->scenario->level->shapes[WARY_SHAPE_MESH][entry];
    const wary_reply *reply = find_reply(files, report, shape);
    if (!reply) {
        return false;
    }
    StringMap warned_of = {0};
    bool checked = wy_check_parts(report, shape, reply);
    for (uint32_t i = 0; checked && i < reply->pieces.count; i++) {
        const MeshPiece *piece = &reply->pieces.items[i];
        const char *material = wy_material_of(reply, piece);
        if (piece->transparent && piece->index_count > 0 && !wy_string_map_get(&warned_of, material) &&
            is_opaque_by_default(shape, reply, piece)) {
            warn(warnings, report->file, entry, material);
            checked = wy_string_map_set(reply->allocator, &warned_of, material, 1) || wy_report_no_memory(report);
        }
    }
    wy_string_map_release(reply->allocator, &warned_of);
    return checked;
}

static bool check_eye(const wary_player *player, ErrorReport *report, const ActorSpec *actor, Warnings *warnings) {
    wary_warning found;
    uint32_t count = 0;
    wary_status status =
        wary_check_eye(player->world, player->actor_states[actor->ref - 1].id, &found, sizeof found, 1, &count);
    if (count > 0) {
        const char *name = player->scenario->named_actors.items[actor->ref - 1].name;
        const Node *eye = wy_given(actor->node, "eye");
        wary_level_warning warning = {0};
        snprintf(warning.path, sizeof warning.path, "actors.%s.eye", name);
        snprintf(warning.actor, sizeof warning.actor, "%s", name);
        memcpy(warning.message, found.message, sizeof warning.message);
        memcpy(warning.remedy, found.remedy, sizeof warning.remedy);
        add(warnings, player->file, eye ? eye : actor->node, &warning);
    }
    return wy_check_world_status(player, report, actor->node, status);
}

static void check_eyes(const MeshReader *reader, ErrorReport *report, Warnings *warnings) {
    const Scenario *scenario = report->file->scenario;
    bool has_observers = false;
    for (uint32_t i = 0; i < scenario->actor_count; i++) {
        has_observers |= scenario->actors[i].def.profile != 0;
    }
    wary_player *player = has_observers ? wy_create_bare_player(report, reader->read, reader->context) : NULL;
    bool checked = player != NULL;
    for (uint32_t i = 0; checked && i < scenario->actor_count; i++) {
        checked = !scenario->actors[i].def.profile || check_eye(player, report, &scenario->actors[i], warnings);
    }
    wary_player_destroy(player);
}

wary_status wary_file_check_level(const wary_file *file, wary_read_fn *read_mesh, void *context,
                                  wary_level_warning *warnings, uint32_t stride, uint32_t capacity, uint32_t *count,
                                  wary_file_error *error, uint32_t size) {
    ErrorReport report = {file, error, size, WARY_OK};
    if (!file || !read_mesh || !count || (capacity > 0 && (!warnings || stride == 0))) {
        wy_report(&report, WARY_INVALID, NULL,
                  "checking a level takes a file, a read_mesh function, a count, and room for `capacity` warnings");
        return WARY_INVALID;
    }
    const Level *level = file->scenario ? file->scenario->level : NULL;
    Arena arena = {.allocator = file->arena.allocator};
    MeshFiles files = {.reader = {read_mesh, context, &arena}};
    Warnings list = {(char *)warnings, stride, capacity, 0};
    bool checked = true;
    for (uint32_t i = 0; checked && level && i < level->shape_counts[WARY_SHAPE_MESH]; i++) {
        checked = check_entry(&files, &report, i, &list);
    }
    for (uint32_t i = 0; i < files.replies.count; i++) {
        wy_reply_release(&files.replies.items[i]);
    }
    WY_RELEASE(&arena.allocator, files.replies);
    wy_string_map_release(&arena.allocator, &files.numbers);
    wy_arena_release(&arena);
    if (checked && level) {
        check_eyes(&files.reader, &report, &list);
    }
    *count = list.count;
    return report.status;
}
