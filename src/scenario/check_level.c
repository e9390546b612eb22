// Finds the transparent materials of a level that its mesh entries leave opaque without saying so, the eyes that it
// swallows, the lamps that can light nothing, the actors and links that are off its ground, and the paths that find
// no route.
#include "base/maths.h"
#include "file/text.h"
#include "scenario/format.h"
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

// Whether some part of the level is ever dark enough for a lamp to show.
static bool has_darkness(const Scenario *scenario) {
    const Level *level = scenario->level;
    bool is_dark = level->ambient != WARY_UNSET && level->ambient < 1;
    for (uint32_t i = 0; i < level->zone_counts[WARY_ZONE_LIGHT]; i++) {
        is_dark |= level->zones[WARY_ZONE_LIGHT][i].def.level < 1;
    }
    for (uint32_t i = 0; i < scenario->entry_count; i++) {
        const Action *action = scenario->script[i].action;
        is_dark |= scenario->script[i].form == FORM_AMBIENT && action->call.amount < 1;
    }
    return is_dark;
}

static void warn_of_item(Warnings *warnings, const wary_file *file, const Node *node, const char *list, uint32_t index,
                         const char *message, const char *remedy) {
    wary_level_warning warning = {0};
    snprintf(warning.path, sizeof warning.path, "level.%s[%u]", list, (unsigned)index);
    snprintf(warning.message, sizeof warning.message, "%s", message);
    snprintf(warning.remedy, sizeof warning.remedy, "%s", remedy);
    add(warnings, file, node, &warning);
}

static void warn_of_lamp(Warnings *warnings, const wary_file *file, uint32_t index, const char *message,
                         const char *remedy) {
    warn_of_item(warnings, file, file->scenario->level->lamps[index].node, "lamps", index, message, remedy);
}

// A lamp is shut in if no light gets half a metre from it, along any axis or diagonal.
static bool check_lamp(const wary_player *player, ErrorReport *report, uint32_t index, Warnings *warnings) {
    enum { WAYS = 27 };
    const LampSpec *lamp = &player->scenario->level->lamps[index];
    if (lamp->def.position[0] == WARY_UNSET) {
        return true;
    }
    wary_ray rays[WAYS - 1];
    for (int way = 0, count = 0; way < WAYS; way++) {
        int steps[3] = {way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1};
        Vec3 direction = {steps[0], steps[1], steps[2]};
        if (wy_length(direction) > 0) {
            wary_ray *ray = &rays[count++];
            *ray = (wary_ray){.purpose = WARY_RAY_LIGHT};
            wy_store(ray->from, wy_vec(lamp->def.position));
            wy_store(ray->to, wy_add(wy_vec(ray->from), wy_scale(direction, 0.5 / wy_length(direction))));
        }
    }
    wary_status status = wary_rays_cast(player->world, rays, sizeof *rays, WAYS - 1, 0);
    bool is_shut_in = status == WARY_OK;
    for (int i = 0; is_shut_in && i < WAYS - 1; i++) {
        is_shut_in = rays[i].transmission == 0;
    }
    if (is_shut_in) {
        warn_of_lamp(warnings, player->file, index, "is inside a wall or a housing, so it lights nothing",
                     "move it clear; or leave its housing out of the level, or let that pass sight");
    }
    // A lamp at the very edge of the world is left unchecked.
    return status == WARY_INVALID || wy_check_world_status(player, report, lamp->node, status);
}

static bool check_link(const wary_player *player, ErrorReport *report, uint32_t index, Warnings *warnings) {
    const LinkSpec *link = &player->scenario->level->links[index];
    for (int end = 0; link->def.walkable && end < 2; end++) {
        double floor[3];
        wary_status status = wary_ground_floor(player->world, end ? link->def.to : link->def.from, floor);
        if (status == WARY_NOT_FOUND) {
            warn_of_item(
                warnings, player->file, wy_member(link->node, end ? "to" : "from"), "links", index,
                "ends where there is no floor to stand on, so nobody can walk it",
                "move that end clear of walls, onto a floor; or for a way that only sound takes, set walkable: false");
        } else if (!wy_check_world_status(player, report, link->node, status)) {
            return false;
        }
    }
    return true;
}

static void check_routes(const wary_player *player, Warnings *warnings) {
    for (uint32_t i = 0; i < player->scenario->paths.count; i++) {
        const Path *path = player->paths[i];
        if (path->unreached) {
            wary_level_warning warning = {
                .path = "path", .remedy = "move it onto a floor that can be walked to, or add a door or a link"};
            snprintf(warning.message, sizeof warning.message,
                     "has no way to its point %u, so the walker goes there straight, through whatever is between",
                     (unsigned)path->unreached);
            add(warnings, player->file, path->node, &warning);
        }
    }
}

// A level without floors of its own is often laid out at some other height than 0.
static bool check_plane(const wary_player *player, ErrorReport *report, Warnings *warnings) {
    const Scenario *scenario = player->scenario;
    double plane = scenario->level->ground ? scenario->level->ground->def.plane : 0, floor[3];
    for (const ActorSpec *actor = scenario->actors;
         scenario->shapes.count > 0 && actor < scenario->actors + scenario->actor_count; actor++) {
        bool is_under = actor->def.profile && actor->def.position[scenario->up == WARY_UP_Y ? 1 : 2] < plane;
        wary_status status = is_under ? wary_ground_floor(player->world, actor->def.position, floor) : WARY_OK;
        if (status == WARY_NOT_FOUND) {
            wary_level_warning warning = {.path = "level.ground.plane",
                                          .remedy =
                                              "set it to the height at which actors stand, or give the level a floor"};
            snprintf(warning.message, sizeof warning.message,
                     "is above '%s', who has no other floor, so no sound comes round corners to it",
                     scenario->named_actors.items[actor->ref - 1].name);
            add(warnings, player->file, actor->node, &warning);
            return true;
        }
        if (!wy_check_world_status(player, report, actor->node, status)) {
            return false;
        }
    }
    return true;
}

static void check_in_world(const MeshReader *reader, ErrorReport *report, Warnings *warnings) {
    const Scenario *scenario = report->file->scenario;
    uint32_t lamp_count = scenario->level->lamp_count;
    if (lamp_count > 0 && !has_darkness(scenario)) {
        warn_of_lamp(warnings, report->file, 0,
                     "adds nothing, nor does any lamp, since the light is already 1 everywhere",
                     "set level.ambient, such as 0.1 for moonlight");
    }
    bool needs_world = lamp_count > 0 || scenario->level->link_count > 0;
    for (uint32_t i = 0; i < scenario->actor_count; i++) {
        needs_world |= scenario->actors[i].def.profile != 0;
    }
    for (uint32_t i = 0; i < scenario->paths.count; i++) {
        needs_world |= scenario->paths.items[i]->route != 0;
    }
    wary_player *player = needs_world ? wy_create_bare_player(report, reader->read, reader->context) : NULL;
    bool checked = player && check_plane(player, report, warnings);
    for (uint32_t i = 0; checked && i < scenario->level->link_count; i++) {
        checked = check_link(player, report, i, warnings);
    }
    for (uint32_t i = 0; checked && i < lamp_count; i++) {
        checked = check_lamp(player, report, i, warnings);
    }
    for (uint32_t i = 0; checked && i < scenario->actor_count; i++) {
        checked = !scenario->actors[i].def.profile || check_eye(player, report, &scenario->actors[i], warnings);
    }
    if (checked) {
        check_routes(player, warnings);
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
        check_in_world(&files.reader, &report, &list);
    }
    *count = list.count;
    return report.status;
}
