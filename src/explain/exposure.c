// The danger map: a stand-in for the intruder is judged by the real senses, and the real meter is run ahead.
#include "explain/explain.h"
#include "sense/sight.h"

// The intruder, standing still somewhere else.
typedef struct StandIn {
    uint32_t slot;
    Body body;
    double light; // WARY_UNSET until some sense needs it
} StandIn;

static bool is_lit_enough(const Pairing *pairing, StandIn *stand_in, Finding *finding) {
    if (stand_in->light == WARY_UNSET) {
        stand_in->light = wy_light_of(pairing->scene, stand_in->slot, &stand_in->body);
    }
    return wy_is_lit_enough(pairing, finding, stand_in->light);
}

// Returns how many of the observer's senses would perceive the stand-in.
static uint32_t look_at(const Mind *mind, StandIn *stand_in, Sighting *sightings) {
    const Scene *scene = mind->scene;
    uint32_t intruder = stand_in->slot;
    uint32_t count = 0;
    for (uint32_t senses = wy_looking_senses(mind->profile); senses; senses &= senses - 1) {
        const Sense *sense = &mind->profile->senses[wy_lowest_bit(senses)];
        Pairing pairing = {scene, sense, mind->slot, intruder, wy_body(scene, mind->slot), &stand_in->body};
        Finding finding = {.visible = 1};
        Ray weakest = {.transmission = 1};
        if (!wy_sense_is_on(wy_body(scene, mind->slot), sense->index) || !wy_frames(&pairing, &finding) ||
            wy_admission_fault(scene, sense, mind->slot, intruder, true) != WARY_REASON_NONE ||
            (sense->sees && !is_lit_enough(&pairing, stand_in, &finding))) {
            continue;
        }
        wy_judge_occlusion(&pairing, &finding, &weakest);
        if (finding.reason == WARY_REASON_NONE) {
            double raw = wy_unblocked_strength(sense, &finding) * (sense->sees ? finding.visible : 1);
            sightings[count++] =
                (Sighting){.target = intruder, .sense = sense, .distance = finding.distance, .raw = raw};
        }
    }
    return count;
}

// The seconds that this observer would need.
static double time_observer(const Mind *mind, StandIn *stand_in, uint32_t stage) {
    Sighting sightings[WARY_MAX_SENSES];
    uint32_t count = look_at(mind, stand_in, sightings);
    if (count == 0) {
        return WY_NEVER;
    }
    Forecast forecast;
    wy_forecast_begin(&forecast, mind, NULL, wy_actor_id(mind->scene, stand_in->slot));
    for (uint32_t i = 0; i < count; i++) {
        wy_forecast_sighting(&forecast, &sightings[i], &stand_in->body);
    }
    double seconds = wy_forecast_run(&forecast, WARY_UNAWARE, stage - 1);
    wy_forecast_end(&forecast);
    return seconds;
}

static bool map_exposure(wary_world *world, uint32_t intruder, uint32_t stage, const double *positions, double *seconds,
                         uint32_t count) {
    const Scene *scene = &world->scene;
    StandIn stand_in = {.slot = intruder, .body = *wy_body(scene, intruder)};
    stand_in.body.velocity = (Vec3f){0, 0, 0};
    bool fits = wy_build_grid(&world->stepper);
    double reach = wy_longest_reach(scene) + wy_reach_allowance(&world->stepper.travel.sizes);
    for (uint32_t i = 0; fits && i < count; i++) {
        stand_in.body.position = wy_to_meters(scene, positions + 3 * (size_t)i);
        stand_in.light = WARY_UNSET;
        seconds[i] = WARY_UNLIMITED;
        fits = wy_actors_within(scene, stand_in.body.position, reach, &world->slots);
        for (uint32_t n = 0; fits && n < world->slots.count; n++) {
            if (wy_body(scene, world->slots.items[n])->profile) {
                Mind mind = wy_mind_open(scene, world->slots.items[n], NULL);
                seconds[i] = wy_min(seconds[i], time_observer(&mind, &stand_in, stage));
            }
        }
    }
    return fits;
}

wary_status wary_exposure(wary_world *world, wary_id intruder, int32_t stage, const double *positions, double *seconds,
                          uint32_t count) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    WY_TRY(wy_check_actor(world, "intruder", intruder));
    WY_TRY(wy_check_number(world, "stage", stage, WARY_SUSPICIOUS, WARY_AWARE));
    WY_TRY(wy_check_places(world, positions, seconds, count));
    WY_TRY(wy_commit_light(world));
    uint64_t unanswered = world->unanswered;
    Access before = wy_restrict(world, ACCESS_READ);
    bool fits = map_exposure(world, wy_id_slot(intruder), (uint32_t)stage, positions, seconds, count);
    world->scene.access = before;
    wy_rest(&world->stepper);
    WY_TRY(wy_fits(world, fits));
    return wy_check_answered(world, unanswered);
}
