// One callback of each kind.
#include "robust/town/town.h"

static void enter(void *context, Callback callback) {
    const Town *town = context;
    if (town->meddle) {
        town->meddle(town->meddler, callback);
    }
}

static double soften(void *context, double value) {
    (void)context;
    return value / (0.3 + value);
}

static double hunch(void *context, const wary_world *world, wary_id observer, wary_id target) {
    enter(context, CALLBACK_TEST);
    wary_record record;
    return wary_record_get(world, observer, target, &record, sizeof record) == WARY_OK ? record.score : WARY_UNSET;
}

static double hunch_about_place(void *context, const wary_world *world, wary_id observer, const double *position) {
    enter(context, CALLBACK_TEST);
    return position[0] == position[1] ? WARY_UNSET : town_chance(wary_actor_user_data(world, observer), 17);
}

static double threat(void *context, const wary_world *world, wary_id actor) {
    enter(context, CALLBACK_ATTRIBUTE);
    return town_chance(wary_actor_user_data(world, actor), 13);
}

static void triage(void *context, const wary_world *world, wary_id observer, const wary_id *targets, double *scores,
                   uint32_t count) {
    (void)world;
    enter(context, CALLBACK_QUERY);
    for (uint32_t i = 0; i < count; i++) {
        double urgency = town_chance(observer, targets[i]);
        scores[i] = urgency < 0.2 ? WARY_UNSET : scores[i] + urgency;
    }
}

// A report that finds no memory is lost, so the town may then take another course.
static void note_outcome(Town *town, wary_status status) {
    town->host.stumbled = town->host.stumbled || status == WARY_OUT_OF_MEMORY;
}

static void radar(void *context, wary_world *world, wary_id observer, wary_name sense) {
    enter(context, CALLBACK_SENSE);
    wary_pose pose = {.actor = observer};
    wary_id near_by[64];
    uint32_t count = 0;
    wary_poses_get(world, &pose, sizeof pose, 1);
    note_outcome(context, wary_actors_near(world, pose.position, 6, near_by, COUNT(near_by), &count));
    for (uint32_t i = 0; i < count && i < COUNT(near_by); i++) {
        wary_stimulus_def echo;
        wary_stimulus_def_init(&echo, sizeof echo);
        echo.sense = sense;
        echo.observer = observer;
        echo.source = near_by[i];
        note_outcome(context, wary_report_stimulus(world, &echo));
    }
}

void town_fog(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    enter(context, CALLBACK_RAYS);
    for (uint32_t i = 0; i < count; i++) {
        wary_ray *ray = (wary_ray *)((char *)rays + (size_t)i * stride);
        double clearness = town_chance(ray->observer, ray->target);
        ray->transmission = clearness < 0.3 ? 0 : clearness;
        ray->fraction = 0.5;
        ray->blocker = 7;
    }
}

void town_jobs_backwards(void *context, wary_job_fn *job, void *job_context, uint32_t count) {
    enter(context, CALLBACK_SCHEDULER);
    while (count > 0) {
        job(job_context, --count);
    }
}

void town_register(Town *town) {
    Host *host = &town->host;
    MUST(host, wary_register_normalizer(host->world, "soften", soften, town));
    MUST(host, wary_register_test(host->world, "hunch", hunch, town));
    MUST(host, wary_register_place_test(host->world, "hunch", hunch_about_place, town));
    MUST(host, wary_register_attribute(host->world, "threat", threat, town));
    MUST(host, wary_register_query(host->world, "triage", triage, town));
    MUST(host, wary_register_sense(host->world, "radar", radar, town));
}
