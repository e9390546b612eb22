#include "floors.h"

#include "measure.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_STOREYS = 8 };

static const double SPOT_SPACING = 0.5;

// Of a person, in metres.
static const float HEIGHT = 1.8F;
static const float RADIUS = 0.3F;
static const float STAIR = 0.5F; // the most that one stride climbs or descends

static const float COS_STEEPEST = 0.7F; // 45 degrees
static const float DOWN[3] = {0, -1, 0};

// The spots above one point of the grid.
typedef struct Column {
    Spot spots[MOST_STOREYS];
    bool visited[MOST_STOREYS];
    uint32_t count;
} Column;

typedef struct Survey {
    RTCScene scene;
    float low[3], high[3];
    int32_t columns, rows;
    Column *grid;
} Survey;

// Whether a downward ray met the top of a surface that is level enough, with room to stand above it.
static bool is_floor(RTCScene scene, const struct RTCRayHit *query) {
    const struct RTCHit *hit = &query->hit;
    float feet[3] = {query->ray.org_x, query->ray.org_y - query->ray.tfar, query->ray.org_z};
    return hit->geomID != RTC_INVALID_GEOMETRY_ID &&
           hit->Ng_y >= COS_STEEPEST * sqrtf(hit->Ng_x * hit->Ng_x + hit->Ng_y * hit->Ng_y + hit->Ng_z * hit->Ng_z) &&
           !embree_blocked(scene, feet, (float[3]){0, HEIGHT, 0}, HEIGHT);
}

static bool meets_wall(RTCScene scene, const double position[3], double east, double south) {
    double stride = hypot(east, south);
    float way[3] = {(float)(east / stride), 0, (float)(south / stride)};
    const float heights[] = {STAIR + 0.05F, 1.1F, 1.6F}; // knee, chest and eye
    bool meets = false;
    for (int i = 0; i < 3 && !meets; i++) {
        float from[3] = {(float)position[0], (float)position[1] + heights[i], (float)position[2]};
        meets = embree_first_hit(scene, from, way, 0, (float)stride + RADIUS).hit.geomID != RTC_INVALID_GEOMETRY_ID;
    }
    return meets;
}

bool floors_move(RTCScene scene, double position[3], double east, double south) {
    float knee[3] = {(float)(position[0] + east), (float)position[1] + STAIR, (float)(position[2] + south)};
    struct RTCRayHit below = embree_first_hit(scene, knee, DOWN, 0, 2 * STAIR);
    if (!is_floor(scene, &below) || meets_wall(scene, position, east, south)) {
        return false;
    }
    position[0] += east;
    position[1] = knee[1] - below.ray.tfar;
    position[2] += south;
    return true;
}

static Column *column_at(const Survey *survey, const double position[3]) {
    int32_t column = (int32_t)floor((position[0] - survey->low[0]) / SPOT_SPACING);
    int32_t row = (int32_t)floor((position[2] - survey->low[2]) / SPOT_SPACING);
    bool inside = column >= 0 && row >= 0 && column < survey->columns && row < survey->rows;
    return inside ? &survey->grid[row * survey->columns + column] : NULL;
}

static void find_spots(const Survey *survey, int32_t column, int32_t row) {
    float sky[3] = {survey->low[0] + (float)((column + 0.5) * SPOT_SPACING), survey->high[1] + 1,
                    survey->low[2] + (float)((row + 0.5) * SPOT_SPACING)};
    Column *found = &survey->grid[row * survey->columns + column];
    struct RTCRayHit below = embree_first_hit(survey->scene, sky, DOWN, 0, INFINITY);
    while (below.hit.geomID != RTC_INVALID_GEOMETRY_ID && found->count < MOST_STOREYS) {
        if (is_floor(survey->scene, &below)) {
            found->spots[found->count++] = (Spot){{sky[0], sky[1] - below.ray.tfar, sky[2]}};
        }
        below = embree_first_hit(survey->scene, sky, DOWN, below.ray.tfar + 0.01F, INFINITY);
    }
}

static Survey survey_level(RTCScene scene, const Soup *soup) {
    Survey survey = {scene, {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, 0, 0, NULL};
    for (size_t i = 0; i < (size_t)soup->count * 9; i++) {
        survey.low[i % 3] = fminf(survey.low[i % 3], soup->corners[i]);
        survey.high[i % 3] = fmaxf(survey.high[i % 3], soup->corners[i]);
    }
    survey.columns = (int32_t)ceil((survey.high[0] - survey.low[0]) / SPOT_SPACING);
    survey.rows = (int32_t)ceil((survey.high[2] - survey.low[2]) / SPOT_SPACING);
    survey.grid = zeroed((size_t)survey.columns * (size_t)survey.rows, sizeof(Column));
    for (int32_t i = 0; i < survey.columns * survey.rows; i++) {
        find_spots(&survey, i % survey.columns, i / survey.columns);
    }
    return survey;
}

// Marks the grid's spot at a position as visited. False if there is none, or it already was.
static bool visit(const Survey *survey, const Spot *spot) {
    Column *column = column_at(survey, spot->position);
    for (uint32_t i = 0; column && i < column->count; i++) {
        if (!column->visited[i] && fabs(column->spots[i].position[1] - spot->position[1]) < STAIR) {
            column->visited[i] = true;
            return true;
        }
    }
    return false;
}

// Lists the unvisited spots that can be reached on foot from `start`, breadth first, and returns how many.
static uint32_t flood(const Survey *survey, Spot start, Spot *reached) {
    static const double WAYS[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    uint32_t count = visit(survey, &start);
    reached[0] = start;
    for (uint32_t i = 0; i < count; i++) {
        for (int way = 0; way < 4; way++) {
            Spot next = reached[i];
            if (floors_move(survey->scene, next.position, WAYS[way][0] * SPOT_SPACING, WAYS[way][1] * SPOT_SPACING) &&
                visit(survey, &next)) {
                reached[count++] = next;
            }
        }
    }
    return count;
}

static uint32_t count_covered(const Survey *survey, const Spot *spots, uint32_t count) {
    float height = survey->high[1] - survey->low[1];
    uint32_t covered = 0;
    for (const Spot *spot = spots; spot < spots + count; spot++) {
        float feet[3] = {(float)spot->position[0], (float)spot->position[1], (float)spot->position[2]};
        covered += embree_blocked(survey->scene, feet, (float[3]){0, height, 0}, height);
    }
    return covered;
}

Spot *floors_find(RTCScene scene, const Soup *soup, uint32_t *count) {
    Survey survey = survey_level(scene, soup);
    size_t columns = (size_t)survey.columns * (size_t)survey.rows;
    Spot *best = zeroed(columns * MOST_STOREYS, sizeof(Spot));
    Spot *reached = zeroed(columns * MOST_STOREYS, sizeof(Spot));
    uint32_t most_covered = 0;
    *count = 0;
    for (const Column *column = survey.grid; column < survey.grid + columns; column++) {
        for (uint32_t i = 0; i < column->count; i++) {
            uint32_t size = flood(&survey, column->spots[i], reached);
            uint32_t covered = count_covered(&survey, reached, size);
            if (covered > most_covered) {
                most_covered = covered;
                Spot *spare = best;
                best = reached;
                reached = spare;
                *count = size;
            }
        }
    }
    free(reached);
    free(survey.grid);
    return best;
}
