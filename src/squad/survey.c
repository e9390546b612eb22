// Places go in batches. Each batch finds who has them in a cone, works out the light on those that anyone has, and then
// casts rays in rounds, leaving out whoever could not better what has been found.
#include "squad/survey.h"

enum { BATCH = 256 };

typedef struct PlaceBatch {
    const Scene *scene;
    Survey *survey;
    double height;
    Vec3 positions[BATCH];
    double lights[BATCH];
    double *strengths;
} PlaceBatch;

static Ray ray_to(const PlaceBatch *batch, uint32_t observer, uint32_t place) {
    const Scene *scene = batch->scene;
    return (Ray){.from = wy_eye_of(scene, observer),
                 .to = wy_add(batch->positions[place], wy_scale(scene->up, batch->height)),
                 .observer = wy_actor_id(scene, observer),
                 .purpose = WARY_RAY_SIGHT};
}

static bool add_prospects(const PlaceBatch *batch, uint32_t observer, uint32_t place) {
    const Scene *scene = batch->scene;
    const Body *body = wy_body(scene, observer);
    const Profile *profile = wy_profile_of(scene, body);
    if (!WY_RESERVE_MORE(wy_allocator(scene), batch->survey->prospects, profile->sense_count)) {
        return false;
    }
    Ray ray = ray_to(batch, observer, place);
    for (uint32_t senses = profile->senses_with[TRAIT_SEES]; senses; senses &= senses - 1) {
        Prospect prospect = {&profile->senses[wy_lowest_bit(senses)], .observer = observer, .place = place};
        if (wy_sense_is_on(body, prospect.sense->index) && wy_may_admit_actors(prospect.sense) &&
            wy_frame_place(scene, prospect.sense, body, batch->positions[place], &ray, &prospect.view)) {
            batch->survey->prospects.items[batch->survey->prospects.count++] = prospect;
        }
    }
    return true;
}

static bool find_prospects(const PlaceBatch *batch, const Viewers *viewers, uint32_t place) {
    if (!viewers->team) {
        return add_prospects(batch, viewers->observer, place);
    }
    Indices *nearby = &batch->survey->nearby;
    bool fits = wy_actors_within(batch->scene, batch->positions[place], viewers->reach, nearby);
    for (uint32_t i = 0; fits && i < nearby->count; i++) {
        const Body *body = wy_body(batch->scene, nearby->items[i]);
        fits = body->team != viewers->team || !body->profile || add_prospects(batch, nearby->items[i], place);
    }
    return fits;
}

static void light_places(PlaceBatch *batch) {
    const Survey *survey = batch->survey;
    LightBatch lights;
    wy_light_batch_begin(&lights, batch->scene);
    for (uint32_t i = 0; i < survey->prospects.count; i++) {
        uint32_t place = survey->prospects.items[i].place;
        if (i == 0 || place != survey->prospects.items[i - 1].place) {
            wy_light_batch_add_place(&lights, batch->positions[place], batch->height, 0, &batch->lights[place]);
        }
    }
    wy_light_batch_end(&lights);
}

// Tries up to `most` of each place's prospects, and keeps the rest for the next round.
static bool cast_round(PlaceBatch *batch, uint32_t most) {
    Survey *survey = batch->survey;
    const Allocator *allocator = wy_allocator(batch->scene);
    if (!WY_RESERVE(allocator, survey->tried, survey->prospects.count) ||
        !WY_RESERVE(allocator, survey->rays, survey->prospects.count)) {
        return false;
    }
    uint32_t kept = 0, tries[BATCH] = {0};
    survey->tried.count = survey->rays.count = 0;
    for (uint32_t i = 0; i < survey->prospects.count; i++) {
        Prospect prospect = survey->prospects.items[i];
        double light = batch->lights[prospect.place];
        if (prospect.view.strength * light <= batch->strengths[prospect.place] ||
            wy_least_visible_in(prospect.sense, &prospect.view, light) > 1) {
            continue;
        }
        if (tries[prospect.place]++ < most) {
            survey->tried.items[survey->tried.count++] = prospect;
            survey->rays.items[survey->rays.count++] = ray_to(batch, prospect.observer, prospect.place);
        } else {
            survey->prospects.items[kept++] = prospect;
        }
    }
    survey->prospects.count = kept;
    if (!wy_cast_all(batch->scene, &survey->rays, &survey->staging, &(uint64_t){0})) {
        return false;
    }
    for (uint32_t i = 0; i < survey->tried.count; i++) {
        const Prospect *prospect = &survey->tried.items[i];
        double light = batch->lights[prospect->place], visible = survey->rays.items[i].transmission;
        if (visible >= wy_least_visible_in(prospect->sense, &prospect->view, light)) {
            double *best = &batch->strengths[prospect->place];
            *best = wy_max(*best, prospect->view.strength * light * visible);
        }
    }
    return true;
}

bool wy_survey_places(const Scene *scene, Survey *survey, const Viewers *viewers, const double *positions,
                      double height, double *strengths, uint32_t count) {
    PlaceBatch batch = {.scene = scene, .survey = survey, .height = height};
    bool fits = true;
    for (uint64_t first = 0; fits && first < count; first += BATCH) {
        batch.strengths = strengths + first;
        survey->prospects.count = 0;
        for (uint32_t place = 0; fits && place < BATCH && first + place < count; place++) {
            batch.positions[place] = wy_to_meters(scene, positions + 3 * (first + place));
            batch.strengths[place] = 0;
            fits = find_prospects(&batch, viewers, place);
        }
        light_places(&batch);
        for (uint32_t most = 1; fits && survey->prospects.count > 0; most *= 2) {
            fits = cast_round(&batch, most);
        }
    }
    return fits;
}

void wy_survey_free(const Allocator *allocator, Survey *survey) {
    WY_RELEASE(allocator, survey->prospects);
    WY_RELEASE(allocator, survey->tried);
    WY_RELEASE(allocator, survey->nearby);
    WY_RELEASE(allocator, survey->rays);
    WY_RELEASE(allocator, survey->staging);
}
