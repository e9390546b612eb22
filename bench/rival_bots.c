// It does all that decides which enemy a bot chooses, in floats and whole steps, with the profile known at compile
// time. It leaves out what cannot: events, friends' noises, and the senses and tests for hits, pickups and threat, of
// which the scene has none.
#include "rival_bots.h"

#include "embree.h"
#include "grid.h"
#include "scenes.h"

#include <stdlib.h>

enum { MOST_RECORDS = 32 };

// In steps.
enum {
    REACTION_TIME = 18,
    NOISE_DURATION = 30,
    REPEAT_WINDOW = 60,
    MEMORY = 300,
    FORGET_DELAY = 180,
    AWARE_DURATION = 300,
    SWITCH_COOLDOWN = 90
};

static const float DT = (float)STEP_SECONDS;
static const float EYE = 1.6F;
static const float RISES[3] = {0, -0.5F, -1.2F}; // from the eye to the head, chest and knee
static const float NOISE_HEIGHT = 0.4F;          // a noise comes from the first of a body's points

static const float RANGE = 30, COS_HALF_FOV = 0.5F;
static const float LOSE_RANGE = 33, COS_HALF_LOSE_FOV = 0.34202014F;
static const float MIN_LOUDNESS = 0.05F, PASSES_SOUND = 0.5F, NOISE_GAIN = 0.6F, NOISE_CAP = 0.8F;
static const float GAIN = 5, DECAY = 0.2F;
static const float SUSPICIOUS = 0.05F, AWARE = 0.95F, HYSTERESIS = 0.02F;
static const float FACING_WEIGHT = 0.5F, SWITCH_DELTA = 0.5F;

// Each time is the number of the first step at which it no longer holds.
typedef struct Record {
    float x, z;
    float east, south; // as last seen; zero if it never was
    float meter;
    uint32_t seen_until, reacts_at, muted_until, contact_until, counts_until;
    bool suspicious, aware;
} Record;

typedef struct Mind {
    uint32_t count;
    uint32_t enemy; // an index into the lists below, or NO_ENEMY
    uint32_t cooldown_until;
    uint32_t targets[MOST_RECORDS]; // each agent's number plus 1, or 0; kept apart to be searched quickly
    Record records[MOST_RECORDS];
} Mind;

struct RivalBots {
    Town town;
    RTCScene scene;
    Grid grid;
    Mind *minds;
    const Body **nearby;
    float hearing_error;
    uint64_t seed;
    uint32_t step, now; // `now` is step + 1, so that a time of 0 means never
};

RivalBots *rival_bots_create(uint32_t agents, float hearing_error) {
    RivalBots *rival = zeroed(1, sizeof *rival);
    rival->town = town_create(agents);
    rival->scene = embree_town(&rival->town);
    rival->grid = grid_create(&rival->town, LOSE_RANGE, 2);
    rival->minds = zeroed(agents, sizeof(Mind));
    rival->nearby = zeroed(agents, sizeof(const Body *));
    rival->hearing_error = hearing_error;
    for (uint32_t i = 0; i < agents; i++) {
        rival->minds[i].enemy = NO_ENEMY;
    }
    return rival;
}

void rival_bots_destroy(RivalBots *rival) {
    town_destroy(&rival->town);
    rtcReleaseScene(rival->scene);
    grid_destroy(&rival->grid);
    free(rival->minds);
    free(rival->nearby);
    free(rival);
}

static float least(float a, float b) {
    return a < b ? a : b;
}

static float most(float a, float b) {
    return a > b ? a : b;
}

// ---- Memory ----

static Record *recall(Mind *mind, uint32_t target) {
    uint32_t place = 0; // from 1; the loop has no branch, so it is vectorised
    for (uint32_t i = 0; i < MOST_RECORDS; i++) {
        place |= mind->targets[i] == target + 1 ? i + 1 : 0;
    }
    return place ? &mind->records[place - 1] : NULL;
}

static void forget(Mind *mind, uint32_t index) {
    uint32_t last = --mind->count;
    mind->enemy = mind->enemy == index ? NO_ENEMY : mind->enemy == last ? index : mind->enemy;
    mind->records[index] = mind->records[last];
    mind->targets[index] = mind->targets[last];
    mind->targets[last] = 0;
}

// A full memory gives up its lowest meter out of contact. NULL if there is none.
static Record *admit(Mind *mind, uint32_t target, uint32_t now) {
    if (mind->count == MOST_RECORDS) {
        const Record *lowest = NULL;
        for (const Record *record = mind->records; record < mind->records + MOST_RECORDS; record++) {
            if (record->contact_until < now && (!lowest || record->meter < lowest->meter)) {
                lowest = record;
            }
        }
        if (!lowest) {
            return NULL;
        }
        forget(mind, (uint32_t)(lowest - mind->records));
    }
    mind->targets[mind->count] = target + 1;
    mind->records[mind->count] = (Record){0};
    return &mind->records[mind->count++];
}

// ---- Hearing ----

// What is left of a noise after the walls. Each two surfaces, rounded up, are one wall.
static float muffle(RTCScene scene, const Body *listener, float x, float z, float loudness) {
    float from[3] = {listener->x, EYE, listener->z};
    float way[3] = {x, NOISE_HEIGHT - EYE, z};
    float per_metre = 1 / sqrtf(x * x + way[1] * way[1] + z * z);
    float start = 0.01F * per_metre;
    for (uint32_t surfaces = 0; loudness > MIN_LOUDNESS; surfaces++) {
        struct RTCRayHit query = embree_first_hit(scene, from, way, start, 1 - 0.01F * per_metre);
        if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
            break;
        }
        loudness *= surfaces % 2 ? 1 : PASSES_SOUND;
        start = query.ray.tfar + 0.001F * per_metre;
    }
    return loudness;
}

static void misplace(RivalBots *rival, Record *record, float distance) {
    float x, z;
    do {
        x = (float)random_between(&rival->seed, -1, 1);
        z = (float)random_between(&rival->seed, -1, 1);
    } while (x * x + z * z > 1);
    record->x += x * rival->hearing_error * distance;
    record->z += z * rival->hearing_error * distance;
}

static void hear(RivalBots *rival, const Body *listener, const Body *source, float distance, float loudness) {
    Mind *mind = &rival->minds[listener->agent];
    Record *record = recall(mind, source->agent);
    record = record ? record : admit(mind, source->agent, rival->now);
    if (!record) {
        return;
    }
    record->x = source->x;
    record->z = source->z;
    misplace(rival, record, distance);
    record->contact_until = record->counts_until = rival->now + NOISE_DURATION;
    if (rival->now >= record->muted_until) {
        record->muted_until = rival->now + REPEAT_WINDOW;
        record->meter = most(record->meter, least(record->meter + NOISE_GAIN * loudness, NOISE_CAP));
    }
}

static void spread_noise(RivalBots *rival, const Body *source, float radius) {
    const Grid *grid = &rival->grid;
    float reach = radius * (1 - MIN_LOUDNESS);
    uint32_t layer = ~source->agent & 1;
    uint32_t first = grid_cell(grid, source->x - reach, source->z - reach, layer);
    uint32_t width = grid_cell(grid, source->x + reach, source->z - reach, layer) - first + 1;
    uint32_t last = grid_cell(grid, source->x - reach, source->z + reach, layer);
    for (uint32_t cell = first; cell <= last; cell += grid->columns) {
        const Body *end = grid->bodies + grid->starts[cell + width];
        for (const Body *listener = grid->bodies + grid->starts[cell]; listener < end; listener++) {
            float x = source->x - listener->x;
            float z = source->z - listener->z;
            if (x * x + z * z < reach * reach) {
                __builtin_prefetch(&rival->minds[listener->agent]);
                float distance = sqrtf(x * x + z * z);
                float loudness = muffle(rival->scene, listener, x, z, 1 - distance / radius);
                if (loudness > MIN_LOUDNESS) {
                    hear(rival, listener, source, distance, loudness);
                }
            }
        }
    }
}

static void make_noises(RivalBots *rival, Noise noise) {
    for (uint32_t bot = first_to_make(noise, rival->step); bot < rival->town.count; bot += noise.period) {
        const double *position = rival->town.walkers[bot].pose.position;
        spread_noise(rival, &(Body){.x = (float)position[0], .z = (float)position[2], .agent = bot}, noise.radius);
    }
}

// ---- Sight ----

static bool is_in_cone(const Body *self, const Body *other, float range, float cos_half_fov) {
    float x = other->x - self->x;
    float z = other->z - self->z;
    float squared = x * x + z * z;
    float ahead = x * self->east + z * self->south;
    return (squared <= range * range) & (ahead * fabsf(ahead) >= cos_half_fov * cos_half_fov * squared);
}

// Lists the enemies in the wider cone, and returns how many.
static uint32_t find_nearby(const RivalBots *rival, const Body *self) {
    const Grid *grid = &rival->grid;
    uint32_t count = 0;
    uint32_t cell = grid_cell(grid, self->x, self->z, ~self->agent & 1) - grid->columns;
    for (int row = 0; row < 3; row++, cell += grid->columns) {
        const Body *end = grid->bodies + grid->starts[cell + 2];
        for (const Body *other = grid->bodies + grid->starts[cell - 1]; other < end; other++) {
            rival->nearby[count] = other;
            count += is_in_cone(self, other, LOSE_RANGE, COS_HALF_LOSE_FOV);
        }
    }
    return count;
}

static bool is_any_clear(RTCScene scene, const float from[3], float x, float z) {
    bool clear = false;
    for (const float *rise = RISES; rise < RISES + 3 && !clear; rise++) {
        clear = !embree_blocked(scene, from, (float[3]){x, *rise, z}, sqrtf(x * x + *rise * *rise + z * z));
    }
    return clear;
}

static void look_at(const RivalBots *rival, const Body *self, Mind *mind, const Body *other) {
    uint32_t now = rival->now;
    Record *record = recall(mind, other->agent);
    bool was_seen = record && record->seen_until == now;
    if (!was_seen && !is_in_cone(self, other, RANGE, COS_HALF_FOV)) {
        return;
    }
    float x = other->x - self->x;
    float z = other->z - self->z;
    bool reacts = was_seen && now >= record->reacts_at;
    // How much of a target shows matters only while the meter can rise. Otherwise one ray will usually keep it in view.
    bool one_will_do = was_seen && (!reacts || record->meter == 1);
    float eye[3] = {self->x, EYE, self->z};
    uint32_t in_view =
        one_will_do ? is_any_clear(rival->scene, eye, x, z) : embree_count_clear(rival->scene, eye, x, RISES, z);
    if (in_view == 0) {
        return;
    }
    record = record ? record : admit(mind, other->agent, now);
    if (!record) {
        return;
    }
    record->x = other->x;
    record->z = other->z;
    record->east = other->east;
    record->south = other->south;
    record->seen_until = now + 1;
    record->contact_until = record->contact_until > now ? record->contact_until : now + 1;
    record->reacts_at = was_seen ? record->reacts_at : now + REACTION_TIME;
    if (reacts) {
        float by_distance = most(0.25F, least(1, 1 - 0.75F / 25 * (sqrtf(x * x + z * z) - 5)));
        record->meter = least(1, record->meter + GAIN * DT / 3 * (float)in_view * by_distance);
        record->counts_until = record->counts_until > now ? record->counts_until : now + 1;
    }
}

// ---- Meters and the choice ----

static void advance_meters(Mind *mind, uint32_t now) {
    for (uint32_t i = mind->count; i-- > 0;) {
        Record *record = &mind->records[i];
        bool holds = now < record->counts_until + (record->aware ? AWARE_DURATION : FORGET_DELAY);
        float meter = most(0, record->meter - (holds ? 0 : DECAY * DT));
        record->meter = meter;
        record->suspicious = meter >= (record->suspicious ? SUSPICIOUS - HYSTERESIS : SUSPICIOUS);
        record->aware = meter >= (record->aware ? AWARE - HYSTERESIS : AWARE);
        if ((meter == 0) & (now + 1 >= record->contact_until + MEMORY)) {
            forget(mind, i);
        }
    }
}

// The enemy's score, or any lower number if that is under `bar`.
static float score(const Body *self, const Record *record, uint32_t now, float bar) {
    float x = self->x - record->x;
    float z = self->z - record->z;
    float distance = sqrtf(x * x + z * z);
    float age = (float)(int32_t)(now + 1 - record->contact_until) * DT;
    float sum = 1.5F * (1 - 0.95F * sqrtf(least(1, distance * (1.0F / 40)))) + most(0, least(1, (8 - age) * 0.2F));
    if (sum + FACING_WEIGHT < bar || (record->east == 0 && record->south == 0)) {
        return sum;
    }
    float cosine = (x * record->east + z * record->south) / most(distance, 1e-6F);
    return sum + FACING_WEIGHT * (1 - acosf(most(-1, least(1, cosine))) * 0.31830989F);
}

static void choose_enemy(const Body *self, Mind *mind, uint32_t now) {
    uint32_t current = mind->enemy != NO_ENEMY && mind->records[mind->enemy].suspicious ? mind->enemy : NO_ENEMY;
    if (current != NO_ENEMY && now < mind->cooldown_until) {
        return;
    }
    float bar = current == NO_ENEMY ? 0 : score(self, &mind->records[current], now, 0) + SWITCH_DELTA;
    uint32_t best = current;
    for (uint32_t i = 0; i < mind->count; i++) {
        float value = mind->records[i].suspicious && i != current ? score(self, &mind->records[i], now, bar) : -1;
        if (value >= bar) {
            bar = value;
            best = i;
        }
    }
    mind->cooldown_until = best == current ? mind->cooldown_until : now + SWITCH_COOLDOWN;
    mind->enemy = best;
}

static void prefetch_mind(const Mind *mind) {
    for (const char *line = (const char *)mind; line < (const char *)&mind->records[12]; line += 64) {
        __builtin_prefetch(line);
    }
}

double rival_bots_step(void *context) {
    RivalBots *rival = context;
    town_walk(&rival->town);
    double start = thread_clock();
    rival->now = rival->step + 1;
    grid_fill(&rival->grid, &rival->town);
    // Hearing comes first, so that the place where an enemy is seen replaces the place where it was heard.
    make_noises(rival, FOOTSTEP);
    make_noises(rival, SHOT);
    const Body *end = rival->grid.bodies + rival->town.count;
    for (const Body *body = rival->grid.bodies; body < end; body++) {
        if (body + 1 < end) {
            prefetch_mind(&rival->minds[body[1].agent]);
        }
        Mind *mind = &rival->minds[body->agent];
        uint32_t count = find_nearby(rival, body);
        for (uint32_t i = 0; i < count; i++) {
            look_at(rival, body, mind, rival->nearby[i]);
        }
        advance_meters(mind, rival->now);
        choose_enemy(body, mind, rival->now);
    }
    rival->step++;
    return thread_clock() - start;
}

uint32_t rival_bots_enemy(const RivalBots *rival, uint32_t bot) {
    const Mind *mind = &rival->minds[bot];
    return mind->enemy == NO_ENEMY ? NO_ENEMY : mind->targets[mind->enemy] - 1;
}
