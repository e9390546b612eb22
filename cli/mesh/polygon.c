// Cuts polygons into triangles by clipping ears. assimp's way fills in doorways and drops pieces of walls where corners
// lie in a line, as they do in most buildings.
#include "mesh/mesh.h"

#include <math.h>
#include <stdlib.h>

// A corner of what is left of the polygon, which is flattened so that it runs anticlockwise.
typedef struct Corner {
    double x, y;
    uint32_t index;
    size_t before, after;
} Corner;

// Above 0 for a turn to the left.
static double turn(const Corner *a, const Corner *b, const Corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static double turn_at(const Corner *ring, size_t at) {
    return turn(&ring[ring[at].before], &ring[at], &ring[ring[at].after]);
}

static bool coincide(const Corner *a, const Corner *b) {
    return a->x == b->x && a->y == b->y;
}

static Corner *flatten(const double *points, const uint32_t *indices, size_t count) {
    const double *first = &points[3 * (size_t)indices[0]];
    double normal[3] = {0};
    for (size_t i = 1; i + 1 < count; i++) {
        const double *a = &points[3 * (size_t)indices[i]];
        const double *b = &points[3 * (size_t)indices[i + 1]];
        for (int axis = 0; axis < 3; axis++) {
            int u = (axis + 1) % 3;
            int v = (axis + 2) % 3;
            normal[axis] += (a[u] - first[u]) * (b[v] - first[v]) - (a[v] - first[v]) * (b[u] - first[u]);
        }
    }
    int facing = fabs(normal[1]) > fabs(normal[0]);
    facing = fabs(normal[2]) > fabs(normal[facing]) ? 2 : facing;
    Corner *ring = cli_resize(NULL, count, sizeof *ring);
    for (size_t i = 0; i < count; i++) {
        const double *point = &points[3 * (size_t)indices[i]];
        ring[i] = (Corner){copysign(1, normal[facing]) * point[(facing + 1) % 3], point[(facing + 2) % 3], indices[i],
                           (i + count - 1) % count, (i + 1) % count};
    }
    return ring;
}

// A polygon with a hole passes some points twice, and those do not spoil an ear that they are corners of.
static bool is_ear(const Corner *ring, size_t at) {
    const Corner *a = &ring[ring[at].before];
    const Corner *b = &ring[at];
    const Corner *c = &ring[ring[at].after];
    if (!(turn(a, b, c) > 0)) {
        return false;
    }
    for (const Corner *other = &ring[c->after]; other != a; other = &ring[other->after]) {
        if (turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0 && !coincide(other, a) &&
            !coincide(other, b) && !coincide(other, c)) {
            return false;
        }
    }
    return true;
}

// Without an ear, what is left is flat or crosses itself, and the corner that changes it least goes next.
static size_t next_to_clip(const Corner *ring, size_t start) {
    size_t flattest = start;
    size_t at = start;
    do {
        if (is_ear(ring, at)) {
            return at;
        }
        flattest = fabs(turn_at(ring, at)) < fabs(turn_at(ring, flattest)) ? at : flattest;
        at = ring[at].after;
    } while (at != start);
    return flattest;
}

void cli_add_polygon(Surface *surface, const uint32_t *indices, size_t count) {
    if (count < 3) {
        return;
    }
    Corner *ring = flatten(surface->points, indices, count);
    size_t start = 1;
    for (size_t left = count; left > 2; left--) {
        const Corner *ear = &ring[left == 3 ? start : next_to_clip(ring, start)];
        uint32_t *triangle = &surface->indices[3 * (size_t)surface->triangle_count++];
        triangle[0] = ring[ear->before].index;
        triangle[1] = ear->index;
        triangle[2] = ring[ear->after].index;
        ring[ear->before].after = start = ear->after;
        ring[ear->after].before = ear->before;
    }
    free(ring);
}
