#include "scenario/mesh_parts.h"

#include "file/file_path.h"
#include "file/suggestion.h"

// Names that lie one after another, each ending in a 0.
typedef struct NameList {
    const char *first;
    uint32_t count;
} NameList;

static const char *name_after(const char *name) {
    return name + strlen(name) + 1;
}

// A piece without nodes counts as having one with an empty name, so that "*" picks everything.
static NameList names_of(const wary_reply *reply, const MeshPiece *piece, bool of_nodes) {
    const char *material = wy_material_of(reply, piece);
    if (!of_nodes) {
        return (NameList){material, 1};
    }
    return piece->node_count > 0 ? (NameList){name_after(material), piece->node_count} : (NameList){"", 1};
}

// A * in the pattern stands for any text. After a mismatch, only the latest * needs to take more of the name.
static bool matches(const char *pattern, const char *name) {
    const char *after_star = NULL;
    const char *taken = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            taken = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++taken;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == 0;
}

// No patterns at all rule nothing out.
static bool any_match(const char *const *patterns, uint32_t pattern_count, NameList names) {
    const char *name = names.first;
    for (uint32_t i = 0; i < names.count; i++, name = name_after(name)) {
        for (uint32_t j = 0; j < pattern_count; j++) {
            if (matches(patterns[j], name)) {
                return true;
            }
        }
    }
    return pattern_count == 0;
}

static bool picks(const Part *part, const wary_reply *reply, const MeshPiece *piece) {
    return any_match(part->materials, part->material_count, names_of(reply, piece, false)) &&
           any_match(part->nodes, part->node_count, names_of(reply, piece, true));
}

const Part *wy_part_of(const Shape *shape, const wary_reply *reply, const MeshPiece *piece) {
    for (uint32_t i = shape->part_count; i-- > 0;) {
        if (picks(&shape->parts[i], reply, piece)) {
            return &shape->parts[i];
        }
    }
    return NULL;
}

static bool picks_triangles(const Part *part, const wary_reply *reply) {
    for (uint32_t i = 0; i < reply->pieces.count; i++) {
        if (reply->pieces.items[i].index_count > 0 && picks(part, reply, &reply->pieces.items[i])) {
            return true;
        }
    }
    return false;
}

static bool has_name(const wary_reply *reply, const char *pattern, bool of_nodes) {
    Part alone = {.nodes = &pattern, .materials = &pattern, .node_count = of_nodes, .material_count = !of_nodes};
    return picks_triangles(&alone, reply);
}

static void offer_names(Suggestion *suggestion, const wary_reply *reply, bool of_nodes) {
    for (uint32_t i = 0; i < reply->pieces.count; i++) {
        NameList names = names_of(reply, &reply->pieces.items[i], of_nodes);
        const char *name = names.first;
        for (uint32_t j = 0; reply->pieces.items[i].index_count > 0 && j < names.count; j++, name = name_after(name)) {
            if (*name) {
                wy_suggestion_offer(suggestion, name);
            }
        }
    }
}

static bool check_names(ErrorReport *report, const Shape *shape, const Part *part, const wary_reply *reply,
                        bool of_nodes) {
    const char *noun = of_nodes ? "node" : "material";
    const Node *list = wy_member(part->node, of_nodes ? "nodes" : "materials");
    for (uint32_t i = 0; i < (of_nodes ? part->node_count : part->material_count); i++) {
        const char *pattern = (of_nodes ? part->nodes : part->materials)[i];
        if (has_name(reply, pattern, of_nodes)) {
            continue;
        }
        const Node *place = list->kind == NODE_LIST ? &list->items[i] : list;
        if (has_name(reply, pattern, !of_nodes)) {
            return wy_report(report, WARY_NOT_FOUND, place, "in '%s', '%s' is not a %s; write it under '%s'",
                             shape->file, pattern, noun, of_nodes ? "materials" : "nodes");
        }
        Suggestion suggestion;
        wy_suggestion_start(&suggestion, pattern);
        offer_names(&suggestion, reply, of_nodes);
        return wy_report(
            report, WARY_NOT_FOUND, place, "'%s' has no triangles of a %s called '%s'%s", shape->file, noun, pattern,
            suggestion.count > 0 ? wy_suggestion_text(&suggestion, of_nodes ? "Its nodes" : "Its materials").text
                                 : ". It has no such names at all: export it with them");
    }
    return true;
}

bool wy_check_parts(ErrorReport *report, const Shape *shape, const wary_reply *reply) {
    for (uint32_t i = 0; i < shape->part_count; i++) {
        const Part *part = &shape->parts[i];
        if (!check_names(report, shape, part, reply, true) || !check_names(report, shape, part, reply, false)) {
            return false;
        }
        if (!picks_triangles(part, reply)) {
            return wy_report(report, WARY_NOT_FOUND, part->node,
                             "in '%s', none of these nodes has any of these materials; to pick both, write two parts",
                             shape->file);
        }
    }
    for (uint32_t i = 0; i < reply->pieces.count; i++) {
        const Part *part = wy_part_of(shape, reply, &reply->pieces.items[i]);
        if (reply->pieces.items[i].index_count > 0 && !(part && part->leave_out)) {
            return true;
        }
    }
    return wy_report(report, WARY_BAD_DATA, wy_member(shape->node, "parts"), "the parts leave out all of '%s'",
                     shape->file);
}

bool wy_fetch_mesh(const MeshReader *reader, ErrorReport *report, const Shape *shape, wary_reply *reply) {
    *reply = (wary_reply){.allocator = &reader->arena->allocator};
    const Node *place = wy_member(shape->node, "file");
    const char *path = wy_join_path(reader->arena, report->file->sources.items[place->source].path, shape->file);
    if (!path) {
        return wy_report_no_memory(report);
    }
    if (reader->read) {
        wy_request_reply(reader->read, reader->context, path, reply);
    } else {
        wary_reply_failure(reply, "the host gave the player no read_mesh function");
    }
    if (reply->indices.count == 0) {
        wary_reply_failure(reply, "it has no triangles");
    }
    return reply->status == WARY_OK ||
           wy_report(report, reply->status, place, "cannot read the mesh '%s': %s", path, reply->cause);
}
