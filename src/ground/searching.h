// The stages that find a way: the patches at its ends (footing.c), the portals between them (corridor.c), the shortest
// line through those (taut.c), and that line drawn tight against the real corners by rays (tighten.c).
#ifndef WY_SEARCHING_H
#define WY_SEARCHING_H

#include "ground/ground_parts.h"

// Where a place is on the ground, in its frame.
typedef struct Footing {
    Tile *tile;
    uint32_t patch;
    Vec3 point; // for a walk, on the floor
    Vec3 entry; // the same; or if that lies outside the patch's centres, the one of them that it can reach
} Footing;

static inline bool wy_is_on_plane(const Footing *footing) {
    return footing->tile->patches[footing->patch].flags & PATCH_ON_PLANE;
}

// Takes a place in the world's axes. WARY_OK, WARY_NOT_FOUND or WARY_OUT_OF_MEMORY.
wary_status wy_find_footing(Ground *ground, Vec3 place, bool walks, Footing *footing);

// The height of the real floor that is nearest below `point.z` + `above`, down to `below` under it; else `otherwise`.
double wy_probe_floor(const Ground *ground, Vec3 point, double above, double below, double otherwise);

// The shortest line so far runs to `apex`. What lies between `left` and `right` can be reached straight from there.
typedef struct Funnel {
    Vec2 apex, left, right;
    Vec2 gate_left, gate_right; // the latest gate
    double length;              // along the ground, to the apex
} Funnel;

// The latest point at which a sill or a lintel bent the line up or down.
typedef struct Bend {
    double along, height; // `along` the ground
    double length;        // with the climbs
} Bend;

typedef enum CrossingKind {
    CROSSING_START,
    CROSSING_PORTAL,
    CROSSING_TILE_EDGE, // a portal whose other side has not been looked up yet
    CROSSING_LINK,
    CROSSING_GOAL
} CrossingKind;

// One step of a search: the best way that it knows through one portal.
typedef struct Crossing {
    Funnel funnel;
    Bend bend;
    double passes;
    double worth; // the most that a way through here could have
    Tile *tile;   // where it leads
    uint32_t patch;
    uint32_t parent;
    uint32_t came_by;  // the portal of this tile that leads straight back, or NO_PORTAL
    uint32_t link_end; // the one that it went in by
    Portal portal;     // of the parent's patch, cut down to the part that leads here
    uint8_t kind;
    bool is_done;
} Crossing;

#define NO_PORTAL UINT32_MAX

// Sets the way's outcome and `passes`. If it is found, `goal` is the last of the ground's crossings on it. False if
// memory ran out.
bool wy_find_corridor(Ground *ground, Way *way, const Footing ends[2], uint32_t *goal);

// Where a portal ends along its side, in cells: at the last centre, or at the cell's corner if the floor goes on.
static inline double wy_portal_first(const Portal *portal) {
    return portal->flags & PORTAL_OPEN_AT_FIRST ? portal->first - 0.5 : portal->first;
}

static inline double wy_portal_last(const Portal *portal) {
    return portal->flags & PORTAL_OPEN_AT_LAST ? portal->last + 0.5 : portal->last;
}

// The ends of a line across one side, as seen going out by it. `out` and the two ends are in cells of the tile.
static inline void wy_gate_ends(const Ground *ground, const Tile *tile, uint32_t side, double out, double first,
                                double last, Vec2 *left, Vec2 *right) {
    bool along_y = wy_side_axis(side) == 1, last_is_left = wy_side_goes_up(side) != along_y;
    double on_left = last_is_left ? last : first, on_right = last_is_left ? first : last;
    *left = wy_from_cells(ground, tile, along_y ? on_left : out, along_y ? out : on_left);
    *right = wy_from_cells(ground, tile, along_y ? on_right : out, along_y ? out : on_right);
}

// The heights above its patch's floor at which sound goes through a portal, a little clear of sill and lintel.
static inline void wy_portal_heights(const Portal *portal, double *low, double *high) {
    double clearance = wy_min(0.2, (portal->high - portal->low) / (2 * PORTAL_HEIGHT_PARTS));
    *low = portal->low / PORTAL_HEIGHT_PARTS + clearance;
    *high = portal->high / PORTAL_HEIGHT_PARTS - clearance;
}

// A line that the way must cross, and then where it does.
typedef struct Gate {
    Vec2 left, right;
    const Tile *tile; // with the patch, the floor that `low` and `high` count from; NULL for the plane
    const Patch *patch;
    double low, high;
    uint32_t door, link; // as in Waypoint
    Vec3 point;
    double along;
    bool is_corner, is_bend, is_fixed;
} Gate;

// Adds the points of a way whose corridor has just been found. False if memory ran out.
bool wy_pull_taut(Ground *ground, Way *way, const Footing ends[2], uint32_t goal);

// A ray that tries to leave out one corner of a way, or to move it.
typedef struct CornerTrial {
    Way *way;
    Waypoint *corner;
    Vec3 direction;        // in which it slides
    double known, blocked; // how far it can, and how far it cannot
} CornerTrial;

// For the ways that were found. False if memory ran out.
bool wy_tighten(Ground *ground, Way *ways, uint32_t count);

#endif
