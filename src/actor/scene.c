#include "actor/scene.h"

void wy_level_axes(const Scene *scene, const Body *body, Vec3 *forward, Vec3 *right) {
    Vec3 facing = wy_widen(body->facing);
    Vec3 level = wy_sub(facing, wy_scale(scene->up, wy_dot(facing, scene->up)));
    double length = wy_length(level);
    *forward = length > 1e-9 ? wy_scale(level, 1 / length) : (Vec3){1, 0, 0};
    *right = wy_scale(wy_cross(*forward, scene->up), scene->handedness);
}

Vec3 wy_place_turned(const Scene *scene, const Body *body, const wary_offset *offset) {
    Vec3 forward, right;
    wy_level_axes(scene, body, &forward, &right);
    Vec3 aside = wy_add(wy_scale(forward, offset->forward), wy_scale(right, offset->right));
    return wy_add(wy_add(body->position, wy_scale(scene->up, offset->up)), aside);
}

double wy_attribute_value(const Scene *scene, uint32_t slot, wary_name name, const Function *function) {
    const Attribute *stored = wy_attribute_of(scene->actors, slot, name);
    if (stored || !function || !function->registered) {
        return stored ? stored->value : WARY_UNSET;
    }
    return wy_usable(function->call.attribute(function->context, scene->world, wy_actor_id(scene, slot)));
}

bool wy_actor_matches(const Scene *scene, uint32_t slot, const TagNode *query) {
    uint32_t count;
    const wary_name *tags = wy_actor_list(scene->actors, slot, LIST_TAGS, &count);
    return wy_tags_match(&scene->registry.names, query, tags, count);
}

double wy_longest_reach(const Scene *scene) {
    double reach = 0;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        const ProfileSlot *slot = &scene->profiles.items[i];
        for (uint32_t senses = slot->users ? slot->profile->senses_with[TRAIT_LOOKS] : 0; senses;
             senses &= senses - 1) {
            reach = wy_max(reach, slot->profile->senses[wy_lowest_bit(senses)].reach);
        }
    }
    return reach;
}

static bool list_every_actor(const Scene *scene, Indices *found) {
    const Ids *ids = &scene->actors->ids;
    found->count = 0;
    if (!WY_RESERVE(wy_allocator(scene), *found, ids->used_count)) {
        return false;
    }
    WY_EACH_USED(slot, ids) {
        found->items[found->count++] = slot;
    }
    return true;
}

// A shell sort: the grid's order must not show, and these lists are short.
static void sort_slots(Indices *slots) {
    for (uint32_t gap = slots->count / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {
        for (uint32_t i = gap; i < slots->count; i++) {
            uint32_t slot = slots->items[i];
            uint32_t at = i;
            for (; at >= gap && slots->items[at - gap] > slot; at -= gap) {
                slots->items[at] = slots->items[at - gap];
            }
            slots->items[at] = slot;
        }
    }
}

bool wy_actors_within(const Scene *scene, Vec3 center, double radius, Indices *found) {
    bool by_grid = scene->grid_is_fresh && isfinite(radius);
    GridQuery ball = wy_grid_ball(center, radius);
    if (!(by_grid ? wy_grid_query(scene->grid, &ball, found) : list_every_actor(scene, found))) {
        return false;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        if (!wy_above(wy_distance(wy_body(scene, found->items[i])->position, center), radius)) {
            found->items[kept++] = found->items[i];
        }
    }
    found->count = kept;
    if (by_grid) {
        sort_slots(found);
    }
    return true;
}
