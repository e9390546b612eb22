// The host's callbacks. Their answers change with the step, which wary cannot foresee, so none may be cached; but they
// do not depend on how often or in what order they are asked.
#include "story.h"

// From 0 to 1, and the same for `period` steps.
static double whim(const Story *story, uint64_t about, uint64_t period) {
    return (double)(mix(about, (story->plot.step + about % period) / period) % 1024) / 1023;
}

static double saturate(void *context, double value) {
    (void)context;
    return 1.5 * value / (0.5 + fabs(value));
}

static double grudge(void *context, const wary_world *world, wary_id observer, wary_id target) {
    (void)world;
    double value = whim(context, mix(observer, target), 15);
    return value < 0.1 ? WARY_UNSET : value;
}

static double fame(void *context, const wary_world *world, wary_id actor) {
    (void)world;
    return whim(context, actor, 25);
}

static void shortlist(void *context, const wary_world *world, wary_id observer, const wary_id *targets, double *scores,
                      uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        double bonus = grudge(context, world, observer, targets[i]);
        scores[i] = bonus == WARY_UNSET ? WARY_UNSET : scores[i] + bonus;
    }
}

static void hunch(void *context, wary_world *world, wary_id observer, wary_name sense) {
    Story *story = context;
    Random random = {mix(observer, story->plot.step), false};
    wary_stimulus_def def;
    wary_stimulus_def_init(&def, sizeof def);
    def.observer = observer;
    def.sense = sense;
    def.source = story->plot.cast[below(&random, story->setting.actors)];
    def.strength = uniform(&random, 0, 1.2);
    if (chance(&random, 0.04) && def.source != observer) {
        MUST(story, wary_report_stimulus(world, &def));
    }
}

// The host's physics: a chequerboard of clear, hazy and solid squares, judged where the ray is halfway.
static void cast_rays(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    const Story *story = context;
    for (uint32_t i = 0; i < count; i++) {
        wary_ray *ray = (wary_ray *)((char *)rays + (size_t)i * stride);
        uint64_t square = ray->purpose == WARY_RAY_SOUND;
        for (int axis = 0; axis < 3; axis++) {
            double middle = (ray->from[axis] + ray->to[axis]) / 2 / story->setting.world.units_per_meter;
            square = mix(square, (uint64_t)(int64_t)floor((middle + 1.6789) / 3));
        }
        double density = whim(story, square, 40);
        if (density > 0.6 && mix(ray->observer, ray->target) % 8 != 0) {
            ray->transmission = density > 0.7 ? 0 : 0.5;
            ray->fraction = 0.5;
            ray->blocker = 1 + square % 100;
        }
    }
}

static void run_jobs_backwards(void *context, wary_job_fn *job, void *job_context, uint32_t count) {
    (void)context;
    while (count > 0) {
        job(job_context, --count);
    }
}

void register_host(Story *story) {
    wary_world *world = story->world;
    MUST(story, wary_register_normalizer(world, "saturate", saturate, NULL));
    MUST(story, wary_register_test(world, "grudge", grudge, story));
    MUST(story, wary_register_attribute(world, "fame", fame, story));
    MUST(story, wary_register_query(world, "shortlist", shortlist, story));
    MUST(story, wary_register_sense(world, "hunch", hunch, story));
    if (story->setting.host_rays) {
        MUST(story, wary_world_set_rays(world, cast_rays, story));
    }
    if (story->setting.seed % 3 == 0) {
        MUST(story, wary_world_set_scheduler(world, run_jobs_backwards, NULL, 4));
    }
}
