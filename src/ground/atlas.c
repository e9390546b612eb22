// Opening tiles as the pages of an atlas, and stepping from area to area across them.
#include "ground/areas.h"
#include "ground/searching.h"

enum { MOST_PAGES = 0xffff };

GroundFrame wy_ground_frame(const Ground *ground) {
    double cell_size = wy_rules(ground)->cell_size, half = cell_size / 2;
    bool z_up = ground->up == WARY_UP_Z;
    return (GroundFrame){wy_from_ground(ground, (Vec3){0, 0, 0}),
                         {{half, 0, 0}, z_up ? (Vec3){0, half, 0} : (Vec3){0, 0, -half}},
                         z_up ? (Vec3){0, 0, 1} : (Vec3){0, 1, 0},
                         cell_size};
}

void wy_atlas_open(Atlas *atlas, Ground *ground) {
    ground->atlas++;
    atlas->ground = ground;
    atlas->allocator = ground->allocator;
    atlas->frame = wy_ground_frame(ground);
    atlas->uses_plane = atlas->is_out_of_memory = false;
    atlas->area_count = atlas->pages.count = atlas->links.count = 0;
}

bool wy_atlas_close(Atlas *atlas) {
    wy_keep_under_cap(atlas->ground);
    return !atlas->is_out_of_memory;
}

void wy_atlas_free(const Allocator *allocator, Atlas *atlas) {
    WY_RELEASE(allocator, atlas->pages);
    WY_RELEASE(allocator, atlas->links);
}

// `tile` may be NULL, for want of memory.
static uint32_t page_for(Atlas *atlas, Tile *tile) {
    Ground *ground = atlas->ground;
    if (tile && tile->areas && tile->areas->atlas == ground->atlas) {
        return tile->areas->page + 1;
    }
    atlas->is_out_of_memory |=
        !tile || !(tile->areas || wy_build_areas(ground, tile)) || !WY_RESERVE_MORE(atlas->allocator, atlas->pages, 1);
    if (!tile || atlas->is_out_of_memory || atlas->pages.count == MOST_PAGES) {
        return 0;
    }
    tile->areas->atlas = ground->atlas;
    tile->areas->page = atlas->pages.count;
    atlas->pages.items[atlas->pages.count++] = (AtlasPage){.tile = tile,
                                                           .areas = tile->areas,
                                                           .origin = wy_tile_origin(&atlas->frame, tile->at),
                                                           .first = atlas->area_count};
    atlas->area_count += tile->areas->count;
    return atlas->pages.count;
}

uint32_t wy_atlas_page(Atlas *atlas, int32_t x, int32_t y) {
    return page_for(atlas, wy_tile_at(atlas->ground, x, y));
}

// `x` and `y` are in half cells.
static double floor_in(const Area *area, double x, double y) {
    return area->footprint.floor +
           (area->rise[0] * (x - area->footprint.x) + area->rise[1] * (y - area->footprint.y)) / 2;
}

Vec3 wy_cell_position(const Atlas *atlas, AreaId id, uint32_t bit, bool keeps_clear) {
    const Area *area = wy_area(atlas, id);
    uint32_t block = wy_block_of(area->footprint);
    int32_t x = (int32_t)(2 * (block % TILE_BLOCKS * BLOCK_CELLS + bit % BLOCK_CELLS));
    int32_t y = (int32_t)(2 * (block / TILE_BLOCKS * BLOCK_CELLS + bit / BLOCK_CELLS));
    if (keeps_clear) {
        x += (area->closed[2] >> bit & 1) - (area->closed[0] >> bit & 1);
        y += (area->closed[3] >> bit & 1) - (area->closed[1] >> bit & 1);
    }
    return wy_point_in_tile(&atlas->frame, wy_page_of(atlas, id)->origin, x, y, floor_in(area, x, y));
}

AreaId wy_area_under(Atlas *atlas, Vec3 place, Vec3 *floor_point) {
    Footing footing;
    wary_status status = wy_length(place) <= 2 * WARY_MAX_COORDINATE
                             ? wy_find_footing(atlas->ground, place, true, &footing)
                             : WARY_NOT_FOUND;
    atlas->is_out_of_memory |= status == WARY_OUT_OF_MEMORY;
    uint32_t page = status == WARY_OK ? page_for(atlas, footing.tile) : 0;
    if (!page) {
        return NO_AREA;
    }
    *floor_point = wy_at_height(atlas->ground, place, footing.point.z);
    const Patch *patch = &footing.tile->patches[footing.patch];
    Vec2 cells = wy_to_cells(atlas->ground, footing.tile->at, wy_flat(footing.entry));
    uint32_t x = (uint32_t)wy_clamp(floor(cells.x + 0.5), patch->low[0], patch->high[0]);
    uint32_t y = (uint32_t)wy_clamp(floor(cells.y + 0.5), patch->low[1], patch->high[1]);
    const TileAreas *areas = footing.tile->areas;
    const uint16_t *range = &areas->first_in_block[y / BLOCK_CELLS * TILE_BLOCKS + x / BLOCK_CELLS];
    AreaId best = NO_AREA;
    double least = WY_NEVER;
    for (uint32_t i = range[0]; i < range[1]; i++) {
        double apart = fabs(floor_in(&areas->areas[i], 2 * x, 2 * y) - wy_patch_floor(patch, x, y));
        if ((areas->areas[i].footprint.cells >> (y % BLOCK_CELLS * BLOCK_CELLS + x % BLOCK_CELLS) & 1) &&
            apart < least) {
            least = apart;
            best = wy_area_id(page - 1, i);
        }
    }
    return best;
}

static void find_link(Atlas *atlas, uint32_t page, uint32_t end) {
    const Link *link = &atlas->ground->state->links.items[end / 2];
    Vec3 floors[2];
    AreaId from = link->walkable ? wy_area_under(atlas, link->ends[end % 2], &floors[0]) : NO_AREA;
    AreaId to = from >> 16 == page ? wy_area_under(atlas, link->ends[1 - end % 2], &floors[1]) : NO_AREA;
    AreaLink *added = to == NO_AREA ? NULL : WY_PUSH(atlas->allocator, atlas->links);
    atlas->is_out_of_memory |= to != NO_AREA && !added;
    if (added) {
        double length = wy_distance(wy_area_middle(atlas, from), wy_area_middle(atlas, to)) + link->extra_length;
        *added = (AreaLink){from, {to, (float)length, !link->one_way || end % 2 == 0, !link->one_way || end % 2 == 1}};
    }
}

// Their far ends open other pages, so this waits until a page is walked on.
static void find_links(Atlas *atlas, uint32_t number) {
    const Tile *tile = atlas->pages.items[number].tile;
    uint32_t first = atlas->links.count;
    for (uint32_t i = 0; i < tile->link_end_count; i++) {
        find_link(atlas, number, tile->link_ends[i]);
    }
    AtlasPage *page = &atlas->pages.items[number];
    page->has_found_links = true;
    page->first_link = first;
    page->link_count = atlas->links.count - first;
}

static AreaId area_with_opening(const TileAreas *areas, uint32_t page, uint32_t side, const AreaEdge *theirs) {
    uint32_t out = wy_side_goes_up(side) ? TILE_BLOCKS - 1 : 0, along = theirs->cell / BLOCK_CELLS;
    const uint16_t *range =
        &areas->first_in_block[wy_side_axis(side) ? out * TILE_BLOCKS + along : along * TILE_BLOCKS + out];
    for (uint32_t area = range[0]; area < range[1]; area++) {
        for (uint32_t i = areas->areas[area].first_edge; i < areas->areas[area + 1].first_edge; i++) {
            const AreaEdge *edge = &areas->edges[i];
            if (edge->side == side && edge->cell == theirs->cell && edge->to == theirs->to) {
                return wy_area_id(page, area);
            }
        }
    }
    return NO_AREA;
}

static AreaId area_across(Atlas *atlas, AreaId from, const AreaEdge *edge) {
    uint32_t beside = wy_page_of(atlas, from)->beside[edge->side], side = wy_opposite_side(edge->side);
    if (!beside) {
        const Tile *tile = wy_page_of(atlas, from)->tile;
        int32_t at[2] = {tile->at[0], tile->at[1]};
        at[wy_side_axis(side)] += wy_side_goes_up(edge->side) ? 1 : -1;
        beside = wy_atlas_page(atlas, at[0], at[1]);
        wy_page_of(atlas, from)->beside[edge->side] = beside;
    }
    if (!beside) {
        return NO_AREA;
    }
    const TileAreas *areas = atlas->pages.items[beside - 1].areas;
    uint32_t listed = edge->to < LISTED_OPENINGS ? areas->entrances[side][edge->cell][edge->to] : NO_ENTRANCE;
    return listed != NO_ENTRANCE ? wy_area_id(beside - 1, listed) : area_with_opening(areas, beside - 1, side, edge);
}

uint32_t wy_neighbours(Atlas *atlas, AreaId id, Neighbour neighbours[MOST_NEIGHBOURS]) {
    if (!wy_page_of(atlas, id)->has_found_links) {
        find_links(atlas, id >> 16);
    }
    const TileAreas *areas = wy_page_of(atlas, id)->areas;
    const Area *area = &areas->areas[wy_area_index(id)];
    uint32_t count = 0, barred = atlas->uses_plane ? 0 : PATCH_ON_PLANE;
    const AreaEdge *edge = areas->edges + area->first_edge;
    for (const AreaEdge *end = edge + area->inner_edges; edge < end; edge++) {
        neighbours[count] = (Neighbour){wy_area_id(id >> 16, edge->to), edge->length, true, true};
        count += !(edge->cell & barred);
    }
    AreaId last_across = NO_AREA;
    for (const AreaEdge *end = areas->edges + area[1].first_edge; edge < end; edge++) {
        AreaId across = area_across(atlas, id, edge);
        if (across != NO_AREA && across != last_across && !(wy_area(atlas, across)->patch_flags & barred)) {
            last_across = across;
            neighbours[count++] = (Neighbour){
                across, (float)wy_distance(wy_area_middle(atlas, id), wy_area_middle(atlas, across)), true, true};
        }
    }
    const AtlasPage *page = wy_page_of(atlas, id);
    for (uint32_t i = 0; i < page->link_count && count < MOST_NEIGHBOURS; i++) {
        const AreaLink *link = &atlas->links.items[page->first_link + i];
        if (link->from == id && !(wy_area(atlas, link->to.area)->patch_flags & barred)) {
            neighbours[count++] = link->to;
        }
    }
    return count;
}
