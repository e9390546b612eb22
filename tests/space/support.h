// What the tests of the grid and the level share.
#ifndef TESTS_SPACE_SUPPORT_H
#define TESTS_SPACE_SUPPORT_H

#include "base/cpu.h"
#include "soup.h"
#include "space/level.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { PATHS = 3 };

// Each SIMD path in turn. One that this machine lacks gives the next narrower.
static inline int32_t simd_path(int path) {
    return wy_simd_choose(WARY_SIMD_SCALAR + path);
}

// An allocator that counts, and can refuse its nth call.
typedef struct Ledger {
    Allocator allocator;
    uint64_t calls;
    uint64_t refuse_at; // 0: never
    uint64_t bytes;
} Ledger;

void ledger_open(Ledger *ledger, uint64_t refuse_at);

// The same level on every SIMD path. Each question is put to all of them, and they must agree to the bit.
typedef struct Levels {
    Level *on[PATHS];
} Levels;

Levels levels_create(int32_t up);
void levels_destroy(Levels *levels);
wary_id levels_add(Levels *levels, Occluder occluder);
void levels_set(Levels *levels, wary_id id, Occluder occluder);
wary_id levels_add_zone(Levels *levels, Zone zone);
wary_id levels_add_mesh(Levels *levels, const Soup *soup);
float levels_cast(Levels *levels, Ray ray);
wary_id levels_blocker(Levels *levels, Ray ray, double *fraction);

static inline float sight(Levels *levels, Vec3 from, Vec3 to) {
    return levels_cast(levels, (Ray){.from = from, .to = to});
}

static inline float sound(Levels *levels, Vec3 from, Vec3 to) {
    return levels_cast(levels, (Ray){.from = from, .to = to, .purpose = WARY_RAY_SOUND});
}

// Enabled and unturned; it stops sight and passes half of sound.
Occluder shape_at(uint32_t shape, Vec3 position);
Occluder box_at(Vec3 position, Vec3 half_extents);
Occluder mesh_at(wary_id mesh, Vec3 position);
wary_mesh_def mesh_def(const Soup *soup);

Vec3 random_point(uint64_t *seed, double reach);
void random_rotation(uint64_t *seed, double rotation[4]);

#endif
