#include "brute_force.h"

#include <stdlib.h>

enum { RUN = 16, LONG_RUN = 256, MOST_HITS = 1024 };

static Ball ball_around(const Face *faces, uint32_t count) {
    Ball ball = {{0, 0, 0}, 0};
    for (uint32_t i = 0; i < count * 3; i++) {
        ball.center = wy_add(ball.center, wy_scale(faces[i / 3].corners[i % 3], 1.0 / (count * 3)));
    }
    for (uint32_t i = 0; i < count * 3; i++) {
        ball.radius = wy_max(ball.radius, wy_distance(ball.center, faces[i / 3].corners[i % 3]) + 0.001);
    }
    return ball;
}

// Its place on a Z-order curve, with large faces apart so that they do not swell every run.
static uint32_t cell_of(const BruteForce *brute, const Ball *ball) {
    double size = wy_distance(brute->high, brute->low);
    double at[3];
    wy_store(at, wy_scale(wy_sub(ball->center, brute->low), 1023 / size));
    uint32_t cell = ball->radius > size / 50;
    for (int bit = 29; bit >= 0; bit--) {
        cell = cell << 1 | ((uint32_t)at[bit % 3] >> bit / 3 & 1);
    }
    return cell;
}

static Ball *balls_around_runs(const BruteForce *brute, uint32_t run) {
    Ball *balls = calloc(brute->count / run + 1, sizeof(Ball));
    for (uint32_t first = 0; first < brute->count; first += run) {
        balls[first / run] = ball_around(brute->faces + first, brute->count - first < run ? brute->count - first : run);
    }
    return balls;
}

static int by_cell(const void *a, const void *b) {
    return (int)((const Face *)a)->cell - (int)((const Face *)b)->cell;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

BruteForce brute_force_create(const Soup *soup) {
    BruteForce brute = {.count = soup->count, .low = {1e9, 1e9, 1e9}, .high = {-1e9, -1e9, -1e9}};
    brute.faces = calloc(soup->count, sizeof(Face));
    for (uint32_t i = 0; i < soup->count * 3; i++) {
        Vec3 at = {soup->corners[3 * i], soup->corners[3 * i + 1], soup->corners[3 * i + 2]};
        brute.faces[i / 3].corners[i % 3] = at;
        brute.low = (Vec3){wy_min(brute.low.x, at.x), wy_min(brute.low.y, at.y), wy_min(brute.low.z, at.z)};
        brute.high = (Vec3){wy_max(brute.high.x, at.x), wy_max(brute.high.y, at.y), wy_max(brute.high.z, at.z)};
    }
    for (Face *face = brute.faces; face < brute.faces + brute.count; face++) {
        face->ball = ball_around(face, 1);
        face->cell = cell_of(&brute, &face->ball);
    }
    qsort(brute.faces, brute.count, sizeof(Face), by_cell);
    brute.runs = balls_around_runs(&brute, RUN);
    brute.long_runs = balls_around_runs(&brute, LONG_RUN);
    return brute;
}

void brute_force_destroy(BruteForce *brute) {
    free(brute->faces);
    free(brute->runs);
    free(brute->long_runs);
}

static inline bool passes_wide(const Ball *ball, const Vec3 *from, const Vec3 *unit, double length) {
    double x = ball->center.x - from->x;
    double y = ball->center.y - from->y;
    double z = ball->center.z - from->z;
    double along = x * unit->x + y * unit->y + z * unit->z;
    double nearest = wy_clamp(along, 0, length);
    return x * x + y * y + z * z - nearest * (2 * along - nearest) > ball->radius * ball->radius;
}

// Metres along the line, or -1.
static double hit_distance(const Face *face, Vec3 from, Vec3 unit) {
    Vec3 ab = wy_sub(face->corners[1], face->corners[0]);
    Vec3 ac = wy_sub(face->corners[2], face->corners[0]);
    Vec3 offset = wy_sub(from, face->corners[0]);
    Vec3 p = wy_cross(unit, ac);
    Vec3 q = wy_cross(offset, ab);
    double determinant = wy_dot(ab, p);
    double u = wy_dot(offset, p) / determinant;
    double v = wy_dot(unit, q) / determinant;
    return u >= 0 && v >= 0 && u + v <= 1 ? wy_dot(ac, q) / determinant : -1;
}

uint32_t brute_force_crossings(const BruteForce *brute, Vec3 from, Vec3 to, double *first) {
    double length = wy_distance(to, from);
    Vec3 unit = wy_scale(wy_sub(to, from), 1 / length);
    double hits[MOST_HITS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < brute->count && count < MOST_HITS; i++) {
        if (i % LONG_RUN == 0 && passes_wide(&brute->long_runs[i / LONG_RUN], &from, &unit, length)) {
            i += LONG_RUN - 1;
        } else if (i % RUN == 0 && passes_wide(&brute->runs[i / RUN], &from, &unit, length)) {
            i += RUN - 1;
        } else if (!passes_wide(&brute->faces[i].ball, &from, &unit, length)) {
            hits[count] = hit_distance(&brute->faces[i], from, unit);
            count += hits[count] >= 0.01 && hits[count] <= length - 0.01;
        }
    }
    qsort(hits, count, sizeof *hits, by_value);
    *first = count > 0 ? hits[0] / length : 1;
    uint32_t crossings = 0;
    for (uint32_t i = 0; i < count; i++) {
        crossings += i == 0 || hits[i] - hits[i - 1] >= 0.001;
    }
    return crossings;
}
