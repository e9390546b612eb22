#include "sense/travel.h"

bool wy_travel_reserve(const Allocator *allocator, Travel *travel, uint32_t slots) {
    if (!WY_RESERVE(allocator, travel->odometers, slots) || !WY_RESERVE(allocator, travel->headings, slots)) {
        return false;
    }
    while (travel->odometers.count < slots) {
        travel->odometers.items[travel->odometers.count++] = 0;
        travel->headings.items[travel->headings.count++] = (Vec3f){0, 0, 0};
    }
    return true;
}

void wy_travel_free(const Allocator *allocator, Travel *travel) {
    WY_RELEASE(allocator, travel->odometers);
    WY_RELEASE(allocator, travel->headings);
}

static double squared_length(const wary_offset *offset) {
    return offset->forward * offset->forward + offset->up * offset->up + offset->right * offset->right;
}

static void merge_body(BodySize *size, BodySize more) {
    *size = (BodySize){wy_max(size->below, more.below), wy_max(size->above, more.above),
                       wy_max(size->aside, more.aside), wy_max(size->radius, more.radius)};
}

void wy_merge_sizes(Sizes *sizes, const Sizes *more) {
    sizes->longest_offset = wy_max(sizes->longest_offset, more->longest_offset);
    merge_body(&sizes->bodies[0], more->bodies[0]);
    merge_body(&sizes->bodies[1], more->bodies[1]);
}

float wy_measure_swing(const Scene *scene, Travel *travel, uint32_t slot, Sizes *sizes) {
    Body *body = &scene->actors->bodies.items[slot];
    const wary_offset *eye = &wy_look(scene, slot)->eye;
    const wary_offset *points = wy_points_of(scene, slot);
    double longest = squared_length(eye);
    double widest = eye->forward * eye->forward + eye->right * eye->right;
    for (uint32_t i = 0; i < body->point_count; i++) {
        longest = wy_max(longest, squared_length(&points[i]));
        widest = wy_max(widest, points[i].forward * points[i].forward + points[i].right * points[i].right);
    }
    sizes->longest_offset = wy_max(sizes->longest_offset, sqrt(longest));

    Vec3 forward, right;
    wy_level_axes(scene, body, &forward, &right);
    Vec3f before = travel->headings.items[slot];
    travel->headings.items[slot] = wy_narrow(forward);
    bool is_new = (body->flags & BODY_RESHAPED) || travel->everything_moved;
    if (is_new) {
        merge_body(&sizes->bodies[(body->flags & BODY_LARGE) != 0], wy_size_of(scene->actors, slot));
    }
    body->flags &= (uint16_t)~BODY_RESHAPED;
    return is_new ? MOST_MARGIN : (float)(sqrt(widest) * wy_distance(wy_widen(wy_narrow(forward)), wy_widen(before)));
}

static void move_everyone(const Scene *scene, Travel *travel) {
    WY_EACH_USED(slot, &scene->actors->ids) {
        travel->odometers.items[slot] += BEYOND_ANY_MARGIN;
    }
    travel->everything_moved = true;
}

void wy_add_level_changes(const Scene *scene, Travel *travel, Indices *scratch) {
    const ChangedBoxes *changes = wy_level_changes(scene->level);
    // No ray that still has a margin passes further than this from its observer.
    double reach =
        changes->count > 0 ? wy_longest_reach(scene) + wy_reach_allowance(&travel->sizes) + 4 * MOST_MARGIN : 0;
    bool is_local = !changes->everywhere;
    for (uint32_t i = 0; is_local && i < changes->count; i++) {
        GridQuery query = wy_grid_near_box(scene->grid, &changes->boxes[i], reach);
        is_local = wy_grid_query(scene->grid, &query, scratch) && scratch->count <= scene->actors->ids.used_count / 2;
        for (uint32_t n = 0; is_local && n < scratch->count; n++) {
            travel->odometers.items[scratch->items[n]] += BEYOND_ANY_MARGIN;
        }
    }
    if (!is_local) {
        move_everyone(scene, travel);
    }
    wy_level_clear_changes(scene->level);
}
