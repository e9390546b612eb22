#include "cross/trace.h"

#include <string.h>

static const char *const NAMES[] = {"eyes",   "ears", "pain", "reach", "nose",  "whiskers", "radar",  "omen", "enemy",
                                    "pickup", "shot", "whim", "prey",  "rival", "aim",      "triage", "mark"};

uint64_t trace_fold(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 31;
}

static uint64_t bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

// Handles differ between worlds, so a name counts by its place in NAMES; any other is one past the last.
static uint32_t number_of(const char *name) {
    uint32_t number = 0;
    while (number < COUNT(NAMES) && strcmp(NAMES[number], name) != 0) {
        number++;
    }
    return number;
}

static void trace_event(Trace *trace, const wary_world *world, const wary_event *event) {
    uint32_t name = number_of(wary_name_text(world, event->name));
    const uint64_t words[] = {
        bits_of(event->time),  bits_of(event->score),   event->observer,           event->target, event->other,
        (uint64_t)event->type, (uint64_t)event->reason, (uint64_t)event->to_stage, name};
    for (uint32_t i = 0; i < COUNT(words); i++) {
        trace->hash = trace_fold(trace->hash, words[i]);
    }
    trace->event_types |= 1U << event->type;
    trace->names_at_work |= (uint64_t)1 << name;
}

static void trace_ray(Trace *trace, Town *town, uint32_t citizen) {
    wary_world *world = town->host.world;
    wary_ray ray = {.purpose = citizen % 2 ? WARY_RAY_SOUND : WARY_RAY_SIGHT};
    memcpy(ray.from, town_pose(town, citizen, wary_world_time(world)).position, sizeof ray.from);
    memcpy(ray.to, town_pose(town, citizen + 1, wary_world_time(world)).position, sizeof ray.to);
    MUST(&town->host, wary_rays_cast(world, &ray, sizeof ray, 1, 1));
    trace->hash = trace_fold(trace_fold(trace->hash, bits_of(ray.transmission)), bits_of(ray.fraction));
    wary_occluder_def blocker;
    if (ray.blocker) {
        MUST(&town->host, wary_occluder_get(world, ray.blocker, &blocker, sizeof blocker));
        trace->shapes |= 1U << blocker.shape;
    }
}

void trace_step(Trace *trace, Town *town) {
    const wary_world *world = town->host.world;
    trace->hash = trace_fold(trace->hash, wary_world_hash(world));
    for (uint32_t i = 0; wary_event_at(world, i); i++) {
        trace_event(trace, world, wary_event_at(world, i));
    }
    for (uint32_t citizen = 0; citizen < 48; citizen++) {
        trace_ray(trace, town, citizen);
    }
    wary_counters counters;
    MUST(&town->host, wary_world_counters(world, &counters, sizeof counters));
    trace->deferred += counters.deferred;
}

void trace_require_everything(const Trace *trace, bool has_budget) {
    for (uint32_t i = 0; i < COUNT(NAMES); i++) {
        REQUIRE(trace->names_at_work >> i & 1, "the scene never used %s", NAMES[i]);
    }
    for (int32_t type = WARY_EVENT_SENSED; type <= WARY_EVENT_EVIDENCE; type++) {
        REQUIRE(trace->event_types >> type & 1, "the scene has no %s event", wary_event_name(type));
    }
    for (int32_t shape = WARY_SHAPE_BOX; shape <= WARY_SHAPE_MESH; shape++) {
        REQUIRE(trace->shapes >> shape & 1, "no ray met shape %d", shape);
    }
    REQUIRE(has_budget == (trace->deferred > 0), "pairs must wait exactly when there is a ray budget");
}
