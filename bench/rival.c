// A uniform grid walked in cell order, a cone test with one branch per candidate, Embree for the rays, and a short
// list of records per agent. It is all in floats and knows its one profile at compile time.
#include "rival.h"

#include "embree.h"
#include "grid.h"
#include "measure.h"

#include <stdlib.h>

enum { MOST_RECORDS = 16 };

static const uint32_t NOBODY = UINT32_MAX;
static const float RANGE = 30;
static const float COS_SQUARED = 0.5F; // of half of 90 degrees
static const float GAIN = 2;
static const float DECAY = 0.5F;
static const float MEMORY = 1;
static const float SWITCH_DELTA = 0.1F;

typedef struct Record {
    uint32_t target;
    float x, z;
    float score;
    float meter;
    float age; // since the contact ended
    bool seen;
} Record;

typedef struct Mind {
    uint32_t count;
    uint32_t focus;
    Record records[MOST_RECORDS];
} Mind;

struct Rival {
    Town town;
    RTCScene scene;
    uint32_t every, step;
    Grid grid;
    Mind *minds;
};

Rival *rival_create(uint32_t agents, uint32_t every) {
    Rival *rival = zeroed(1, sizeof *rival);
    rival->town = town_create(agents);
    rival->scene = embree_town(&rival->town);
    rival->every = every;
    rival->grid = grid_create(&rival->town, RANGE, 1);
    rival->minds = zeroed(agents, sizeof(Mind));
    for (uint32_t i = 0; i < agents; i++) {
        rival->minds[i].focus = NOBODY;
    }
    return rival;
}

void rival_destroy(Rival *rival) {
    town_destroy(&rival->town);
    rtcReleaseScene(rival->scene);
    grid_destroy(&rival->grid);
    free(rival->minds);
    free(rival);
}

static void notice(Mind *mind, const Body *target, float distance) {
    Record *record = mind->records;
    while (record < mind->records + mind->count && record->target != target->agent) {
        record++;
    }
    if (record == mind->records + MOST_RECORDS) {
        return;
    }
    bool known = record < mind->records + mind->count;
    mind->count += !known;
    *record =
        (Record){target->agent, target->x, target->z, 1 - 0.8F / RANGE * distance, known ? record->meter : 0, 0, true};
}

static void look(const Rival *rival, const Body *self, Mind *mind) {
    for (uint32_t i = 0; i < mind->count; i++) {
        mind->records[i].seen = false;
    }
    uint32_t cell = grid_cell(&rival->grid, self->x, self->z, 0) - rival->grid.columns;
    for (int row = 0; row < 3; row++, cell += rival->grid.columns) {
        const Body *end = rival->grid.bodies + rival->grid.starts[cell + 2];
        for (const Body *other = rival->grid.bodies + rival->grid.starts[cell - 1]; other < end; other++) {
            float x = other->x - self->x;
            float z = other->z - self->z;
            float squared = x * x + z * z;
            float ahead = x * self->east + z * self->south;
            uint32_t hostile = (other->agent ^ self->agent) & 1;
            if (hostile & (squared <= RANGE * RANGE) & (ahead * fabsf(ahead) >= COS_SQUARED * squared)) {
                float from[3] = {self->x, 1.6F, self->z};
                if (!embree_blocked(rival->scene, from, (float[3]){x, -0.4F, z}, sqrtf(squared + 0.16F))) {
                    notice(mind, other, sqrtf(squared));
                }
            }
        }
    }
}

static void advance_meters(Mind *mind) {
    const float dt = (float)STEP_SECONDS;
    for (uint32_t i = mind->count; i-- > 0;) {
        Record *record = &mind->records[i];
        float meter = record->meter + (record->seen ? GAIN * record->score : -DECAY) * dt;
        record->meter = meter < 0 ? 0 : meter > 1 ? 1 : meter;
        record->age += record->seen ? 0 : dt;
        if (record->age >= MEMORY) {
            record->score = 0;
            if (record->meter == 0) {
                *record = mind->records[--mind->count];
            }
        }
    }
}

// Those in sight outrank the rest; among equals a challenger must lead by SWITCH_DELTA.
static void choose_focus(Mind *mind) {
    uint32_t focus = NOBODY;
    float best = -1;
    for (const Record *record = mind->records; record < mind->records + mind->count; record++) {
        float rank = record->score + (record->seen ? 2.0F : 0) + (record->target == mind->focus ? SWITCH_DELTA : 0);
        focus = rank > best ? record->target : focus;
        best = rank > best ? rank : best;
    }
    mind->focus = focus;
}

double rival_step(void *context) {
    Rival *rival = context;
    town_walk(&rival->town);
    double start = thread_clock();
    grid_fill(&rival->grid, &rival->town);
    uint32_t turn = rival->step++ % rival->every;
    for (const Body *body = rival->grid.bodies; body < rival->grid.bodies + rival->town.count; body++) {
        Mind *mind = &rival->minds[body->agent];
        if (body + 4 < rival->grid.bodies + rival->town.count) {
            __builtin_prefetch(&rival->minds[body[4].agent]);
        }
        if (rival->every == 1 || body->agent % rival->every == turn) {
            look(rival, body, mind);
        }
        advance_meters(mind);
        choose_focus(mind);
    }
    return thread_clock() - start;
}

bool rival_sees(const Rival *rival, uint32_t observer, uint32_t target) {
    const Mind *mind = &rival->minds[observer];
    bool sees = false;
    for (uint32_t i = 0; i < mind->count; i++) {
        sees |= mind->records[i].target == target && mind->records[i].seen;
    }
    return sees;
}

uint64_t rival_pairs_seen(const Rival *rival) {
    uint64_t pairs = 0;
    for (const Mind *mind = rival->minds; mind < rival->minds + rival->town.count; mind++) {
        for (uint32_t i = 0; i < mind->count; i++) {
            pairs += mind->records[i].seen;
        }
    }
    return pairs;
}
