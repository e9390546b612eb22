// The stages that make a tile: triangles to bands (bands.c), bands to nodes and openings (nodes.c), and those to
// patches and portals (patches.c).
//
// They work on the tile's cells and a ring of its neighbours', so two tiles agree on the openings between them. No
// stage depends on the order of the triangles, which differs with the SIMD width.
#ifndef WY_BUILDING_H
#define WY_BUILDING_H

#include "ground/ground_parts.h"

enum { COLUMNS_ACROSS = TILE_CELLS + 2, COLUMNS = COLUMNS_ACROSS * COLUMNS_ACROSS };

// Each cell is sampled in a small square about its centre, and in the strips, as wide, that join it to the next cell
// along each axis. This is half that width, in cells. Any more, and a gap of 1.8 cells would be shut at some angles.
#define SAMPLE_REACH 0.13

enum Sample { SAMPLE_SQUARE, SAMPLE_STRIP, SAMPLE_KINDS = SAMPLE_STRIP + 2 }; // add the axis to SAMPLE_STRIP

// Air that is less tall than this is a crack between two surfaces.
#define LEAST_GAP 0.245F

// Heights that were typed as equal differ by less than this as floats.
#define HEIGHT_SLACK 0.002F

typedef enum BandKind {
    BAND_WALL,
    BAND_TREAD,     // level enough to stand on
    BAND_UNDERSIDE, // of a box or sphere, so what lies just above is inside it
    BAND_PLANE,
    BAND_HATCH, // a floor that sound passes
    BAND_DOOR,  // these two do not divide the air
    BAND_SCREEN
} BandKind;

enum { BAND_KIND_BITS = 3 };

// The heights that some geometry takes up within one sample.
typedef struct Band {
    float low, high;
    uint32_t label; // its BandKind; for the last three, with 1 more than the occluder's slot in the bits above
    uint32_t next;  // in the sample's list; 0 ends it
} Band;

static inline BandKind wy_band_kind(const Band *band) {
    return (BandKind)(band->label % (1U << BAND_KIND_BITS));
}

static inline uint32_t wy_band_panel(const Band *band) {
    return band->label >> BAND_KIND_BITS;
}

typedef WY_ARRAY(Band) Bands;

// The air above one floor in one cell. Nodes are numbered from 1, so that 0 is none.
typedef struct Node {
    float floor, ceiling;
    uint32_t flags; // enum PatchFlag
    uint32_t hatch; // the panel that its floor is made of, or 0
    uint32_t walks_to[SIDES];
    uint32_t joins[2];   // the next along each axis, if one patch may hold both
    float join_clear[2]; // the height of the opening to that one
    uint32_t patch;      // 1 more than its number, once it has one
    bool has_opening;
} Node;

// Air that joins a node to one in the next cell along an axis.
typedef struct Opening {
    uint32_t nodes[2];
    float low, high;
    uint32_t panel;
    bool walks;
} Opening;

struct Builder {
    const Allocator *allocator;
    const Ground *ground;
    int32_t at[2];
    bool is_out_of_memory;

    uint32_t first_band[SAMPLE_KINDS][COLUMNS];
    Bands bands;
    Bands sorted; // one sample's

    uint32_t first_node[COLUMNS + 1];
    WY_ARRAY(Node) nodes;
    uint32_t first_opening[2][COLUMNS + 1];
    WY_ARRAY(Opening) openings;

    WY_ARRAY(Patch) patches;
    WY_ARRAY(Portal) portals;
    Indices link_ends;
};

// Takes cells of the tile, from -1 to TILE_CELLS.
static inline uint32_t wy_column_at(int32_t x, int32_t y) {
    return (uint32_t)((y + 1) * COLUMNS_ACROSS + x + 1);
}

static inline uint32_t wy_column_step(uint32_t axis) {
    return axis ? COLUMNS_ACROSS : 1;
}

// Each returns false if memory ran out.
bool wy_gather_bands(Builder *builder);
bool wy_find_nodes(Builder *builder);
bool wy_find_patches(Builder *builder);

#endif
