#include "detour.h"

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>
#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <vector>

struct Detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
};

namespace {

// The walker is about as slim as wary's, on cells fine enough that Recast's own grain matters little.
const float CELL = 0.1F, CELL_HEIGHT = 0.05F;
const int RADIUS_CELLS = 1, MOST_POLYGONS = 4096;

uint64_t seed = 1;

float next_random() {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return static_cast<float>(seed >> 40) / 16777216.0F;
}

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

bool fill_heightfield(rcContext &context, const float *corners, int triangles, float max_slope, int climb,
                      rcHeightfield &field) {
    float low[3], high[3];
    int width, depth;
    rcCalcBounds(corners, 3 * triangles, low, high);
    rcCalcGridSize(low, high, CELL, &width, &depth);
    std::vector<int> indices(3 * static_cast<size_t>(triangles));
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(static_cast<size_t>(triangles));
    rcMarkWalkableTriangles(&context, max_slope, corners, 3 * triangles, indices.data(), triangles, areas.data());
    return rcCreateHeightfield(&context, field, width, depth, low, high, CELL, CELL_HEIGHT) &&
           rcRasterizeTriangles(&context, corners, areas.data(), triangles, field, climb);
}

bool load(Detour &detour, rcPolyMesh &polygons, const rcPolyMeshDetail &detail, double step_height, double headroom) {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = static_cast<float>(headroom);
    params.walkableRadius = RADIUS_CELLS * CELL;
    params.walkableClimb = static_cast<float>(step_height);
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = CELL;
    params.ch = CELL_HEIGHT;
    unsigned char *data;
    int size;
    return dtCreateNavMeshData(&params, &data, &size) &&
           dtStatusSucceed(detour.mesh.init(data, size, DT_TILE_FREE_DATA)) &&
           dtStatusSucceed(detour.query.init(&detour.mesh, 65535));
}

} // namespace

Detour *detour_create(const float *corners, uint32_t triangles, double step_height, double max_slope, double headroom) {
    int climb = static_cast<int>(std::lround(step_height / CELL_HEIGHT)),
        height = static_cast<int>(std::lround(headroom / CELL_HEIGHT));
    rcContext context(false);
    Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!fill_heightfield(context, corners, static_cast<int>(triangles), static_cast<float>(max_slope), climb,
                          *field)) {
        return nullptr;
    }
    rcFilterLowHangingWalkableObstacles(&context, climb, *field);
    rcFilterLedgeSpans(&context, height, climb, *field);
    rcFilterWalkableLowHeightSpans(&context, height, *field);
    auto detour = std::make_unique<Detour>();
    // Islands of under 2 x 2 m are dropped, and regions of under 6 x 6 m merged, much as Recast's own demo does.
    bool built = rcBuildCompactHeightfield(&context, height, climb, *field, *compact) &&
                 rcErodeWalkableArea(&context, RADIUS_CELLS, *compact) && rcBuildDistanceField(&context, *compact) &&
                 rcBuildRegions(&context, *compact, 0, 20 * 20, 60 * 60) &&
                 rcBuildContours(&context, *compact, 1.3F, 120, *contours) &&
                 rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) &&
                 rcBuildPolyMeshDetail(&context, *polygons, *compact, 1, 0.1F, *detail) &&
                 load(*detour, *polygons, *detail, step_height, headroom);
    seed = 1;
    return built ? detour.release() : nullptr;
}

void detour_destroy(Detour *detour) {
    delete detour;
}

double detour_random_walk(Detour *detour, double from[3], double to[3]) {
    dtPolyRef ends[2];
    float points[2][3];
    for (int end = 0; end < 2; end++) {
        while (dtStatusFailed(detour->query.findRandomPoint(&detour->filter, next_random, &ends[end], points[end]))) {
        }
        std::copy_n(points[end], 3, end ? to : from);
    }
    std::vector<dtPolyRef> corridor(MOST_POLYGONS);
    std::vector<float> line(3 * static_cast<size_t>(MOST_POLYGONS));
    int polygons = 0, corners = 0;
    detour->query.findPath(ends[0], ends[1], points[0], points[1], &detour->filter, corridor.data(), &polygons,
                           MOST_POLYGONS);
    if (polygons == 0 || corridor[static_cast<size_t>(polygons) - 1] != ends[1]) {
        return INFINITY;
    }
    std::vector<dtPolyRef> under(MOST_POLYGONS);
    detour->query.findStraightPath(points[0], points[1], corridor.data(), polygons, line.data(), nullptr, under.data(),
                                   &corners, MOST_POLYGONS, DT_STRAIGHTPATH_ALL_CROSSINGS);
    // Detour's polygons cut through hills, so its line is measured over its detail mesh, a metre or so at a time.
    double length = 0;
    float last[3];
    rcVcopy(last, points[0]);
    for (size_t i = 1; i < static_cast<size_t>(corners); i++) {
        int pieces = 1 + static_cast<int>(rcVdist(&line[3 * i - 3], &line[3 * i]));
        for (int piece = 0; piece < pieces; piece++) {
            float point[3];
            dtVlerp(point, &line[3 * i - 3], &line[3 * i],
                    (static_cast<float>(piece) + 0.5F) / static_cast<float>(pieces));
            if (dtStatusSucceed(detour->query.getPolyHeight(under[i - 1], point, &point[1]))) {
                length += rcVdist(last, point);
                rcVcopy(last, point);
            }
        }
    }
    length += rcVdist(last, points[1]);
    return length;
}
