// Keeping tiles: finding them by position, dropping those that a change touches, and holding them under the cap.
#include "ground/areas.h"
#include "ground/ground_parts.h"

enum { FIRST_BUCKETS = 16 };

static const uint64_t USUAL_CAP = (uint64_t)64 << 20;

static Tile **bucket_of(const Ground *ground, int32_t x, int32_t y) {
    uint64_t key = ((uint64_t)(uint32_t)x << 32 | (uint32_t)y) * 0x9e3779b97f4a7c15U;
    return &ground->buckets.items[(key >> 32 ^ key >> 47) & (ground->buckets.count - 1)].first;
}

static Tile *find_tile(const Ground *ground, int32_t x, int32_t y) {
    Tile *tile = ground->buckets.count > 0 ? *bucket_of(ground, x, y) : NULL;
    while (tile && (tile->at[0] != x || tile->at[1] != y)) {
        tile = tile->next_in_bucket;
    }
    return tile;
}

static void put_in_bucket(Ground *ground, Tile *tile) {
    Tile **bucket = bucket_of(ground, tile->at[0], tile->at[1]);
    tile->next_in_bucket = *bucket;
    *bucket = tile;
}

static void take_from_queue(Ground *ground, Tile *tile) {
    *(tile->newer ? &tile->newer->older : &ground->newest) = tile->older;
    *(tile->older ? &tile->older->newer : &ground->oldest) = tile->newer;
}

static void put_in_queue(Ground *ground, Tile *tile) {
    tile->newer = NULL;
    tile->older = ground->newest;
    *(tile->older ? &tile->older->newer : &ground->oldest) = tile;
    ground->newest = tile;
}

static void drop_areas(Ground *ground, Tile *tile) {
    if (tile->areas) {
        ground->area_bytes -= tile->areas->bytes;
        ground->usage.bytes -= tile->areas->bytes;
        wy_free(ground->allocator, tile->areas);
        tile->areas = NULL;
    }
}

static void drop_tile(Ground *ground, Tile *tile) {
    Tile **link = bucket_of(ground, tile->at[0], tile->at[1]);
    while (*link != tile) {
        link = &(*link)->next_in_bucket;
    }
    *link = tile->next_in_bucket;
    take_from_queue(ground, tile);
    ground->usage.tiles--;
    ground->usage.nodes -= tile->node_count;
    ground->usage.patches -= tile->patch_count;
    ground->usage.bytes -= tile->bytes;
    drop_areas(ground, tile);
    wy_free(ground->allocator, tile);
}

static bool make_room_for_tile(Ground *ground) {
    if (ground->usage.tiles < ground->buckets.count) {
        return true;
    }
    uint32_t count = ground->buckets.count > 0 ? 2 * ground->buckets.count : FIRST_BUCKETS;
    if (!WY_RESERVE(ground->allocator, ground->buckets, count)) {
        return false;
    }
    ground->buckets.count = count;
    memset(ground->buckets.items, 0, count * sizeof *ground->buckets.items);
    for (Tile *tile = ground->oldest; tile; tile = tile->newer) {
        put_in_bucket(ground, tile);
    }
    return true;
}

Tile *wy_tile_at(Ground *ground, int32_t x, int32_t y) {
    Tile *tile = find_tile(ground, x, y);
    if (tile) {
        take_from_queue(ground, tile);
        put_in_queue(ground, tile);
        return tile;
    }
    tile = make_room_for_tile(ground) ? wy_build_tile(ground, x, y) : NULL;
    if (tile) {
        put_in_bucket(ground, tile);
        put_in_queue(ground, tile);
        ground->usage.tiles++;
        ground->usage.built++;
        ground->usage.nodes += tile->node_count;
        ground->usage.patches += tile->patch_count;
        ground->usage.bytes += tile->bytes;
    }
    return tile;
}

// Areas are ten times the size of their tile and quicker to build again, so they make way first while they hold over a
// quarter of the cap. More of them go than must, so that the list is seldom walked.
static void drop_old_areas(Ground *ground) {
    uint64_t goal = ground->usage.max_bytes - ground->usage.max_bytes / 16;
    for (Tile *tile = ground->oldest; tile && ground->area_bytes > 0 && ground->usage.bytes > goal;
         tile = tile->newer) {
        drop_areas(ground, tile);
    }
}

void wy_keep_under_cap(Ground *ground) {
    if (ground->usage.bytes > ground->usage.max_bytes && ground->area_bytes > ground->usage.max_bytes / 4) {
        drop_old_areas(ground);
    }
    while (ground->oldest && ground->usage.bytes > ground->usage.max_bytes) {
        drop_tile(ground, ground->oldest);
        ground->usage.evicted++;
    }
}

static int32_t tile_of(double cells) {
    return (int32_t)wy_clamp(floor((cells + 0.5) / TILE_CELLS), -0x1p30, 0x1p30);
}

TileRange wy_tiles_around(const Ground *ground, Vec2 a, Vec2 b, double margin) {
    static const int32_t FIRST[2] = {0, 0};
    Vec2 one = wy_to_cells(ground, FIRST, a);
    Vec2 other = wy_to_cells(ground, FIRST, b);
    return (TileRange){{tile_of(wy_min(one.x, other.x) - margin), tile_of(wy_min(one.y, other.y) - margin)},
                       {tile_of(wy_max(one.x, other.x) + margin), tile_of(wy_max(one.y, other.y) + margin)}};
}

static TileRange tiles_near(const Ground *ground, Vec3 a, Vec3 b, double margin) {
    return wy_tiles_around(ground, wy_flat(wy_to_ground(ground, a)), wy_flat(wy_to_ground(ground, b)), margin);
}

static TileRange tiles_touched(const Ground *ground, const Box *box) {
    return tiles_near(ground, (Vec3){box->low[0], box->low[1], box->low[2]},
                      (Vec3){box->high[0], box->high[1], box->high[2]}, TILE_BORDER);
}

TileRange wy_tiles_between(const Ground *ground, Vec3 a, Vec3 b) {
    return tiles_near(ground, a, b, 0);
}

TileRange wy_tiles_of_level(const Ground *ground) {
    Box bounds;
    return wy_level_ground_bounds(ground->level, &bounds) ? tiles_touched(ground, &bounds)
                                                          : (TileRange){{0, 0}, {-1, -1}};
}

static bool is_in_range(const Tile *tile, TileRange range) {
    return tile->at[0] >= range.low[0] && tile->at[0] <= range.high[0] && tile->at[1] >= range.low[1] &&
           tile->at[1] <= range.high[1];
}

static void drop_changed(void *context, const Box *changed) {
    Ground *ground = context;
    if (!ground->oldest) {
        return;
    }
    TileRange range =
        changed ? tiles_touched(ground, changed) : (TileRange){{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};
    if (wy_tile_count(range) > (double)ground->usage.tiles) {
        for (Tile *tile = ground->oldest, *next; tile; tile = next) {
            next = tile->newer;
            if (is_in_range(tile, range)) {
                drop_tile(ground, tile);
            }
        }
        return;
    }
    for (int32_t y = range.low[1]; y <= range.high[1]; y++) {
        for (int32_t x = range.low[0]; x <= range.high[0]; x++) {
            Tile *tile = find_tile(ground, x, y);
            if (tile) {
                drop_tile(ground, tile);
            }
        }
    }
}

wary_status wy_ground_build(Ground *ground, TileRange range) {
    uint64_t bytes = 0;
    for (int32_t y = range.low[1]; y <= range.high[1]; y++) {
        for (int32_t x = range.low[0]; x <= range.high[0]; x++) {
            const Tile *tile = wy_tile_at(ground, x, y);
            bytes += tile ? tile->bytes : 0;
            wy_keep_under_cap(ground);
            if (!tile || bytes > ground->usage.max_bytes) {
                return tile ? WARY_LIMIT : WARY_OUT_OF_MEMORY;
            }
        }
    }
    return WARY_OK;
}

void wy_ground_set_memory(Ground *ground, uint64_t bytes) {
    ground->usage.max_bytes = bytes;
    wy_keep_under_cap(ground);
}

wary_ground_usage wy_ground_usage(const Ground *ground) {
    return ground->usage;
}

Ground *wy_ground_create(const Allocator *allocator, Level *level, int32_t up) {
    Ground *ground = wy_allocate(allocator, sizeof *ground);
    if (ground) {
        *ground = (Ground){.allocator = allocator,
                           .level = level,
                           .state = wy_level_state(level),
                           .up = up,
                           .usage = {.max_bytes = USUAL_CAP}};
        wy_level_watch_ground(level, drop_changed, ground);
    }
    return ground;
}

void wy_ground_release(Ground *ground) {
    drop_changed(ground, NULL);
    wy_builder_free(ground);
    WY_RELEASE(ground->allocator, ground->buckets);
    WY_RELEASE(ground->allocator, ground->crossings);
    WY_RELEASE(ground->allocator, ground->marks);
    WY_RELEASE(ground->allocator, ground->frontier);
    WY_RELEASE(ground->allocator, ground->gates);
    WY_RELEASE(ground->allocator, ground->points);
    WY_RELEASE(ground->allocator, ground->trials);
    WY_RELEASE(ground->allocator, ground->rays);
}

void wy_ground_destroy(Ground *ground) {
    if (ground) {
        wy_ground_release(ground);
        wy_level_watch_ground(ground->level, NULL, NULL);
        wy_free(ground->allocator, ground);
    }
}
