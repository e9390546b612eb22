// Dijkstra's search over areas, an area at a time, so that its user can stop it.
#include "ground/areas.h"

// It counts work and not time, so it ends alike everywhere.
enum { MOST_REACHED = 8192 };

// Gives the flood an item for each area that the atlas has opened, and room to queue one area's neighbours.
static bool make_room(Flood *flood) {
    Atlas *atlas = flood->atlas;
    atlas->is_out_of_memory |= !WY_RESERVE(atlas->allocator, flood->reaches, atlas->area_count) ||
                               !WY_RESERVE_MORE(atlas->allocator, flood->frontier, MOST_NEIGHBOURS + 1) ||
                               !WY_RESERVE_MORE(atlas->allocator, flood->reached, 1);
    while (!atlas->is_out_of_memory && flood->reaches.count < atlas->area_count) {
        flood->reaches.items[flood->reaches.count++] = (Reached){(float)WY_NEVER, NO_AREA, -1};
    }
    return !atlas->is_out_of_memory;
}

static void offer(Flood *flood, AreaId id, AreaId parent, float walk) {
    Reached *reach = &flood->reaches.items[wy_page_of(flood->atlas, id)->first + wy_area_index(id)];
    if (walk < reach->walk) {
        reach->walk = walk;
        reach->parent = parent;
        WY_PREFETCH(wy_area(flood->atlas, id));
        wy_heap_push(&flood->frontier, (SortKey){wy_sort_bits(walk), 0, id});
    }
}

// Nobody goes by the middle of the first area, so its neighbours are measured from the start itself.
void wy_flood_from(Flood *flood, AreaId first, Vec3 start) {
    Neighbour neighbours[MOST_NEIGHBOURS];
    uint32_t count = first == NO_AREA ? 0 : wy_neighbours(flood->atlas, first, neighbours);
    if (first == NO_AREA || !make_room(flood)) {
        return;
    }
    Vec3 middle = wy_area_middle(flood->atlas, first);
    offer(flood, first, NO_AREA, 0);
    for (uint32_t i = 0; i < count; i++) {
        Vec3 next = wy_area_middle(flood->atlas, neighbours[i].area);
        double by_link = wy_max(neighbours[i].length - wy_distance(middle, next), 0);
        if (neighbours[i].may_go) {
            offer(flood, neighbours[i].area, first, (float)(wy_max(wy_distance(start, next), WY_TOLERANCE) + by_link));
        }
    }
}

void wy_flood_begin(Flood *flood, Atlas *atlas, AreaId first, Vec3 start, double limit) {
    flood->atlas = atlas;
    flood->start = start;
    flood->limit = limit;
    flood->reaches.count = flood->frontier.count = flood->reached.count = 0;
    wy_flood_from(flood, first, start);
}

AreaId wy_flood_next(Flood *flood) {
    while (flood->frontier.count > 0) {
        SortKey key = wy_heap_pop(&flood->frontier);
        AreaId id = key.index;
        float walk = wy_reach_of(flood, id)->walk;
        if (key.first != wy_sort_bits(walk)) {
            continue;
        }
        Neighbour neighbours[MOST_NEIGHBOURS];
        bool is_over = walk > flood->limit || flood->reached.count == MOST_REACHED;
        uint32_t count = is_over ? 0 : wy_neighbours(flood->atlas, id, neighbours);
        if (is_over || !make_room(flood)) {
            break;
        }
        for (uint32_t i = 0; i < count; i++) {
            if (neighbours[i].may_go && walk > 0) {
                offer(flood, neighbours[i].area, id, walk + neighbours[i].length);
            }
        }
        flood->reached.items[flood->reached.count++] = id;
        return id;
    }
    flood->frontier.count = 0;
    return NO_AREA;
}

// Nor does anybody go by the middle of the last.
double wy_flood_walk(const Flood *flood, AreaId id, Vec3 point) {
    const Reached *reach = wy_reach_of(flood, id);
    if (!reach || reach->parent == NO_AREA) {
        return reach ? wy_distance(flood->start, point) : WY_NEVER;
    }
    Vec3 corner = wy_reach_of(flood, reach->parent)->parent == NO_AREA ? flood->start
                                                                       : wy_area_middle(flood->atlas, reach->parent);
    return wy_max(reach->walk - wy_distance(corner, wy_area_middle(flood->atlas, id)), 0) + wy_distance(corner, point);
}

void wy_flood_free(const Allocator *allocator, Flood *flood) {
    WY_RELEASE(allocator, flood->reaches);
    WY_RELEASE(allocator, flood->frontier);
    WY_RELEASE(allocator, flood->reached);
}
