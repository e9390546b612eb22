// What the two halves of the ground's section share.
#ifndef BENCH_SECTION_GROUND_H
#define BENCH_SECTION_GROUND_H

#include "ground/accuracy.h"
#include "scenes.h"
#include "sections.h"

static const double NOISE_RADIUS = 20;

static inline void step_with_noise(const Hearers *hearers, bool is_silent) {
    wary_noise_def noise;
    wary_noise_def_init(&noise, sizeof noise);
    noise.source = hearers->source;
    noise.radius = NOISE_RADIUS;
    check(hearers->world, is_silent ? WARY_OK : wary_report_noise(hearers->world, &noise));
    check(hearers->world, wary_step(hearers->world, STEP_SECONDS));
}

static inline wary_ground_usage usage_of(const wary_world *world) {
    wary_ground_usage usage;
    check(world, wary_ground_usage_get(world, &usage, sizeof usage));
    return usage;
}

void print_ground_in_steps(const Plan *plan);

#endif
