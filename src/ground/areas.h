// The walkable ground as a coarse graph, for what spreads over it or chooses among it.
//
// An area is a block of 4 x 4 cells that is open throughout, or else a connected part of a quarter of one. So areas are
// 2 m across in the open and at most 1 m in a doorway, and none reaches through a wall. They are cached with their
// tile.
#ifndef WY_AREAS_H
#define WY_AREAS_H

#include "base/sort.h"
#include "ground/ground.h"
#include "ground/tile.h"

enum { BLOCK_CELLS = 4, TILE_BLOCKS = TILE_CELLS / BLOCK_CELLS, WHOLE_BLOCK = 0xffff };

// Where an area is in its tile, and how large.
typedef struct Footprint {
    float floor;    // at its middle, above the plane
    uint16_t cells; // a bit for each of its block's, row by row
    uint8_t x, y;   // its middle, in half cells from the tile's first centre
} Footprint;

typedef struct Area {
    Footprint footprint;
    uint16_t closed[SIDES]; // those of its cells that cannot be walked out of on that side
    float rise[2];          // from one cell to the next
    uint32_t first_edge;    // its edges end where the next area's begin
    uint8_t inner_edges;    // these come first
    uint8_t patch_flags;
} Area;

typedef struct AreaEdge {
    float length;
    uint16_t to;  // an area of this tile; or at the tile's edge, the opening's number, as in a portal
    uint8_t side; // where it leaves the tile; or SIDES
    uint8_t cell; // along that side; or the patch flags of the area that it leads to
} AreaEdge;

enum { NO_ENTRANCE = 0xffff, LISTED_OPENINGS = 4 };

// It is one block of memory, with its arrays at the end.
typedef struct TileAreas {
    uint64_t fingerprint; // of the areas and their edges
    uint64_t bytes;
    uint64_t atlas; // the latest to open it,
    uint32_t page;  // and as which page
    uint32_t count;
    uint16_t first_in_block[TILE_BLOCKS * TILE_BLOCKS + 1];
    uint16_t entrances[SIDES][TILE_CELLS][LISTED_OPENINGS]; // the area behind each of a cell's first openings
    Area *areas;                                            // and one more, for its `first_edge`
    AreaEdge *edges;
} TileAreas;

// An area of an open atlas: its page, and its index there.
typedef uint32_t AreaId;
#define NO_AREA UINT32_MAX

static inline AreaId wy_area_id(uint32_t page, uint32_t index) {
    return page << 16 | index;
}

static inline uint32_t wy_area_index(AreaId id) {
    return id & 0xffff;
}

// How footprints lie in the world.
typedef struct GroundFrame {
    Vec3 origin, along[2], up; // `along` are half a cell long
    double cell_size;
} GroundFrame;

typedef struct AtlasPage {
    Tile *tile;
    const TileAreas *areas;
    Vec3 origin;
    uint32_t first;         // how many areas the pages before it have
    uint32_t beside[SIDES]; // 1 more than the page there, once it is open
    uint32_t first_link, link_count;
    bool has_found_links;
    uint32_t note; // its user's; 0 at first
} AtlasPage;

typedef struct Neighbour {
    AreaId area;
    float length;
    bool may_go, may_come; // a one-way link lacks one of these
} Neighbour;

typedef struct AreaLink {
    AreaId from;
    Neighbour to;
} AreaLink;

// The tiles that one job has come upon, numbered in the order in which it did. That order is the job's own, so ids may
// break ties. No way may be sought while an atlas is open, since that can drop tiles.
typedef struct Atlas {
    Ground *ground;
    const Allocator *allocator;
    GroundFrame frame;
    bool uses_plane; // a level with floors of its own may have a chasm, which the plane must not bridge
    bool is_out_of_memory;
    uint32_t area_count;
    WY_ARRAY(AtlasPage) pages;
    WY_ARRAY(AreaLink) links;
} Atlas;

GroundFrame wy_ground_frame(const Ground *ground);

static inline Vec3 wy_tile_origin(const GroundFrame *frame, const int32_t at[2]) {
    return wy_add(frame->origin, wy_add(wy_scale(frame->along[0], 2.0 * TILE_CELLS * at[0]),
                                        wy_scale(frame->along[1], 2.0 * TILE_CELLS * at[1])));
}

// `x` and `y` are in half cells.
static inline Vec3 wy_point_in_tile(const GroundFrame *frame, Vec3 origin, double x, double y, double floor) {
    return wy_add(wy_add(origin, wy_scale(frame->up, floor)),
                  wy_add(wy_scale(frame->along[0], x), wy_scale(frame->along[1], y)));
}

static inline Vec3 wy_footprint_middle(const GroundFrame *frame, Vec3 origin, Footprint footprint) {
    return wy_point_in_tile(frame, origin, footprint.x, footprint.y, footprint.floor);
}

static inline uint32_t wy_block_of(Footprint footprint) {
    return footprint.y / (2U * BLOCK_CELLS) * TILE_BLOCKS + footprint.x / (2U * BLOCK_CELLS);
}

// It adds up the bits in pairs, then in fours and in eights.
static inline uint32_t wy_cell_count(Footprint footprint) {
    uint32_t pairs = footprint.cells - (footprint.cells >> 1 & 0x5555U),
             fours = (pairs & 0x3333) + (pairs >> 2 & 0x3333);
    uint32_t eights = (fours + (fours >> 4)) & 0x0f0f;
    return (eights + (eights >> 8)) & 31;
}

// As seen from above.
static inline double wy_level_distance(Vec3 up, Vec3 a, Vec3 b) {
    return wy_length(wy_level_part(up, wy_sub(a, b)));
}

static inline AtlasPage *wy_page_of(const Atlas *atlas, AreaId id) {
    return &atlas->pages.items[id >> 16];
}

static inline const Area *wy_area(const Atlas *atlas, AreaId id) {
    return &wy_page_of(atlas, id)->areas->areas[wy_area_index(id)];
}

WY_INLINE void wy_prefetch_edges(const Atlas *atlas, AreaId id) {
    const AreaEdge *first = wy_page_of(atlas, id)->areas->edges + wy_area(atlas, id)->first_edge;
    WY_PREFETCH(first);
    WY_PREFETCH(first + wy_area(atlas, id)->inner_edges);
}

static inline Vec3 wy_area_middle(const Atlas *atlas, AreaId id) {
    return wy_footprint_middle(&atlas->frame, wy_page_of(atlas, id)->origin, wy_area(atlas, id)->footprint);
}

static inline bool wy_is_plane_area(const Atlas *atlas, AreaId id) {
    return wy_area(atlas, id)->patch_flags & PATCH_ON_PLANE;
}

static inline uint32_t wy_edge_cells(const Area *area) {
    return (uint32_t)(area->closed[0] | area->closed[1] | area->closed[2] | area->closed[3]);
}

// The centre of one of its cells, by its bit. With `keeps_clear`, half a cell further from a wall that is beside it.
Vec3 wy_cell_position(const Atlas *atlas, AreaId id, uint32_t bit, bool keeps_clear);

// An atlas starts zeroed. After it runs out of memory, calls find nothing.
void wy_atlas_open(Atlas *atlas, Ground *ground);
// False if memory ran out meanwhile.
bool wy_atlas_close(Atlas *atlas);
void wy_atlas_free(const Allocator *allocator, Atlas *atlas);

// 1 more than a tile's page, or 0.
uint32_t wy_atlas_page(Atlas *atlas, int32_t x, int32_t y);

// The area under a place, or NO_AREA. `floor` gets the point to stand on.
AreaId wy_area_under(Atlas *atlas, Vec3 place, Vec3 *floor);

enum { MOST_NEIGHBOURS = 64 };

// Returns how many there are. One may be listed twice.
uint32_t wy_neighbours(Atlas *atlas, AreaId id, Neighbour neighbours[MOST_NEIGHBOURS]);

// flood.c: the walk from one place to every area, nearest first.

typedef struct Reached {
    float walk;    // WY_NEVER until it is reached
    AreaId parent; // NO_AREA for the first
    float note;    // its user's; negative at first
} Reached;

typedef struct Flood {
    Atlas *atlas;
    Vec3 start;
    double limit;
    WY_ARRAY(Reached) reaches; // by the areas' numbers across all pages
    SortKeys frontier;
    Indices reached; // areas, in order
} Flood;

// `first` may be NO_AREA.
void wy_flood_begin(Flood *flood, Atlas *atlas, AreaId first, Vec3 start, double limit);

// Starts from one more place as well, before the first wy_flood_next().
void wy_flood_from(Flood *flood, AreaId first, Vec3 start);

// NO_AREA after the last. It stops at `limit`, and at a few thousand areas.
AreaId wy_flood_next(Flood *flood);

// NULL if it has not got there.
static inline Reached *wy_reach_of(const Flood *flood, AreaId id) {
    uint32_t number = wy_page_of(flood->atlas, id)->first + wy_area_index(id);
    return number < flood->reaches.count && flood->reaches.items[number].walk < WY_NEVER ? &flood->reaches.items[number]
                                                                                         : NULL;
}

// Whether no shorter walk to an area remains to be found.
static inline bool wy_flood_has_settled(const Flood *flood, AreaId id) {
    const Reached *reach = wy_reach_of(flood, id);
    return reach && (flood->frontier.count == 0 || wy_sort_bits(reach->walk) <= flood->frontier.items[0].first);
}

// To a point in an area; WY_NEVER if it has not got there.
double wy_flood_walk(const Flood *flood, AreaId id, Vec3 point);

void wy_flood_free(const Allocator *allocator, Flood *flood);

#endif
