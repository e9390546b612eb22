#include "scenario/read_level.h"

#include "file/number.h"
#include "scenario/scenario.h"

static bool is_flat(const Node *map, const char *key) {
    return wy_member(map, key)->count == 2;
}

static bool make_box(Loader *loader, const Node *node, const double min[3], const double max[3], double centre[3],
                     double half_extents[3]) {
    if (is_flat(node, "min") != is_flat(node, "max")) {
        return WY_REFUSE(loader, wy_member(node, "max"), "min and max must both have two numbers, or both three");
    }
    for (int axis = 0; axis < 3; axis++) {
        if (min[axis] > max[axis]) {
            return WY_REFUSE(loader, wy_member(node, "max"), "in %c, max is %s, which is less than min, %s",
                             "xyz"[axis], wy_number_text(max[axis]).text, wy_number_text(min[axis]).text);
        }
        centre[axis] = (min[axis] + max[axis]) / 2;
        half_extents[axis] = (max[axis] - min[axis]) / 2;
    }
    return true;
}

static bool check_part(Loader *loader, const Part *part) {
    const Node *passes = wy_given(part->node, "passes_sight");
    passes = passes ? passes : wy_given(part->node, "passes_sound");
    passes = passes ? passes : wy_given(part->node, "solid");
    passes = passes ? passes : wy_given(part->node, "door");
    if (part->node_count + part->material_count == 0) {
        return WY_REFUSE(loader, part->node, "a part needs 'nodes' or 'materials', to pick its triangles");
    }
    if (passes && part->leave_out) {
        return WY_REFUSE(loader, passes, "a part that is left out blocks nothing, so it cannot have %s",
                         wy_key_of(passes)->text);
    }
    return passes || wy_given(part->node, "leave_out") ||
           WY_REFUSE(loader, part->node, "a part needs 'leave_out', 'passes_sight', 'passes_sound', 'solid' or 'door'");
}

static bool make_shape(Loader *loader, Shape *shape) {
    wary_occluder_def *def = &shape->def;
    const Node *per_meter = wy_given(shape->node, "passes_sight_per_meter");
    if (per_meter && wy_given(shape->node, "passes_sight")) {
        return WY_REFUSE(loader, wy_key_of(per_meter),
                         "a shape takes passes_sight or passes_sight_per_meter, not both");
    }
    switch (def->shape) {
    case WARY_SHAPE_BOX:
        def->endless = is_flat(shape->node, "min");
        return make_box(loader, shape->node, shape->min, shape->max, def->position, def->half_extents);
    case WARY_SHAPE_SPHERE:
        def->endless = is_flat(shape->node, "center");
        return true;
    case WARY_SHAPE_WALL:
        for (int axis = 0; axis < 3; axis++) {
            def->position[axis] = (def->from[axis] + def->to[axis]) / 2;
            def->from[axis] -= def->position[axis];
            def->to[axis] -= def->position[axis];
        }
        return true;
    default:
        for (uint32_t i = 0; i < shape->part_count; i++) {
            if (!check_part(loader, &shape->parts[i])) {
                return false;
            }
        }
        return true;
    }
}

static bool finish_shape(Loader *loader, Shape *shape, StringMap *named) {
    Scenario *scenario = loader->file->scenario;
    const char *name = shape->def.name;
    uint32_t same_name = name ? wy_string_map_get(named, name) : 0;
    if (same_name) {
        return WY_REFUSE(loader, wy_member(shape->node, "name"), "duplicate name '%s': the shape on line %u has it too",
                         name, (unsigned)scenario->shapes.items[same_name - 1]->node->line);
    }
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!WY_RESERVE_MORE(loader->allocator, scenario->shapes, 1) ||
        (name && !wy_string_map_set(loader->allocator, named, name, scenario->shapes.count + 1))) {
        return wy_report_no_memory(&loader->report);
    }
    scenario->shapes.items[scenario->shapes.count++] = shape;
    return make_shape(loader, shape);
}

static bool finish_zone(Loader *loader, Zone *zone) {
    const Node *node = zone->node;
    int sphere_keys = !!wy_given(node, "center") + !!wy_given(node, "radius");
    int box_keys = !!wy_given(node, "min") + !!wy_given(node, "max");
    if (sphere_keys + box_keys != 2 || sphere_keys == 1) {
        return WY_REFUSE(loader, node, "a zone needs either center and radius, or min and max");
    }
    zone->def.shape = sphere_keys ? WARY_SHAPE_SPHERE : WARY_SHAPE_BOX;
    zone->def.endless = is_flat(node, sphere_keys ? "center" : "min");
    if (sphere_keys) {
        return true;
    }
    zone->def.radius = 0;
    return make_box(loader, node, zone->min, zone->max, zone->def.position, zone->def.half_extents);
}

bool wy_finish_level(Loader *loader, StringMap *named_shapes) {
    Level *level = loader->file->scenario->level;
    for (int32_t kind = 0; level && kind < (int32_t)WY_COUNT(level->shapes); kind++) {
        for (uint32_t i = 0; i < level->shape_counts[kind]; i++) {
            level->shapes[kind][i].def.shape = kind;
            if (!finish_shape(loader, &level->shapes[kind][i], named_shapes)) {
                return false;
            }
        }
    }
    for (int32_t kind = 0; level && kind < (int32_t)WY_COUNT(level->zones); kind++) {
        for (uint32_t i = 0; i < level->zone_counts[kind]; i++) {
            level->zones[kind][i].def.kind = kind;
            if (!finish_zone(loader, &level->zones[kind][i])) {
                return false;
            }
        }
    }
    return true;
}
