// The lines that show a tile: where floors can be stood on, where they end, and their doors and windows.
#include "ground/ground_parts.h"

// Lines float this far above the floor, so that it does not hide them.
static const double LIFT = 0.05;

typedef struct Outliner {
    const Ground *ground;
    const Tile *tile;
    const Patch *patch;
    OutlineFn *give;
    void *context;
} Outliner;

// Along one side of the patch, past the cells from `first` to `last`.
static void give_line(const Outliner *outliner, OutlineKind kind, uint32_t side, uint32_t first, uint32_t last,
                      double height) {
    Vec3 ends[2];
    for (int end = 0; end < 2; end++) {
        double cells[2];
        cells[wy_side_axis(side)] = wy_patch_boundary(outliner->patch, side);
        cells[1 - wy_side_axis(side)] = end ? last + 0.5 : first - 0.5;
        Vec2 at = wy_from_cells(outliner->ground, outliner->tile, cells[0], cells[1]);
        ends[end] = wy_from_ground(
            outliner->ground, (Vec3){at.x, at.y, wy_patch_floor(outliner->patch, cells[0], cells[1]) + height + LIFT});
    }
    outliner->give(outliner->context, kind, ends[0], ends[1]);
}

static void outline_side(const Outliner *outliner, uint32_t side) {
    const Patch *patch = outliner->patch;
    bool is_walked[TILE_CELLS + 1] = {false};
    for (const Portal *portal = &outliner->tile->portals[patch->first_portal];
         portal < &outliner->tile->portals[patch[1].first_portal]; portal++) {
        double sill = portal->low / PORTAL_HEIGHT_PARTS;
        bool walks = portal->flags & PORTAL_WALKS;
        if (portal->side != side) {
            continue;
        }
        memset(&is_walked[portal->first], true, walks ? portal->last - portal->first + 1U : 0);
        // The patch on the other side has the same floor line.
        if (walks && (portal->panel || wy_side_goes_up(side))) {
            give_line(outliner, portal->panel ? OUTLINE_DOOR : OUTLINE_FLOOR, side, portal->first, portal->last, 0);
        } else if (!walks && sill > wy_rules(outliner->ground)->step_height && !(portal->flags & PORTAL_IS_HIGH)) {
            give_line(outliner, OUTLINE_WINDOW, side, portal->first, portal->last, sill);
        }
    }
    uint32_t across = 1 - wy_side_axis(side);
    for (uint32_t first = patch->low[across], last; first <= patch->high[across]; first = last + 1) {
        for (last = first; last < patch->high[across] && is_walked[last + 1] == is_walked[first];) {
            last++;
        }
        if (!is_walked[first]) {
            give_line(outliner, OUTLINE_EDGE, side, first, last, 0);
        }
    }
}

bool wy_ground_outline(Ground *ground, TileRange range, bool with_plane, OutlineFn *give, void *context) {
    for (int32_t y = range.low[1]; y <= range.high[1]; y++) {
        for (int32_t x = range.low[0]; x <= range.high[0]; x++) {
            const Tile *tile = wy_tile_at(ground, x, y);
            if (!tile) {
                return false;
            }
            for (const Patch *patch = tile->patches; patch < tile->patches + tile->patch_count; patch++) {
                bool is_shown = (patch->flags & PATCH_STANDS) && (with_plane || !(patch->flags & PATCH_ON_PLANE));
                for (uint32_t side = 0; is_shown && side < SIDES; side++) {
                    outline_side(&(Outliner){ground, tile, patch, give, context}, side);
                }
            }
            wy_keep_under_cap(ground);
        }
    }
    return true;
}
