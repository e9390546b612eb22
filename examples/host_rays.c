// The game's own physics answers the rays. Here that is one pane of frosted glass, across x = 5.
#include "example.h"

typedef struct Pane {
    uint64_t id;
    double x, half_width, passes_sight, passes_sound;
} Pane;

static void cast_ray(const Pane *pane, wary_ray *ray) {
    if ((ray->from[0] < pane->x) == (ray->to[0] < pane->x)) {
        return; // rays arrive marked clear
    }
    double fraction = (pane->x - ray->from[0]) / (ray->to[0] - ray->from[0]);
    if (fabs(ray->from[2] + fraction * (ray->to[2] - ray->from[2])) <= pane->half_width) {
        ray->transmission = ray->purpose == WARY_RAY_SOUND   ? pane->passes_sound
                            : ray->purpose == WARY_RAY_SOLID ? 0 // glass stops touch and scent
                                                             : pane->passes_sight;
        ray->fraction = fraction;
        ray->blocker = pane->id;
    }
}

static void cast_rays(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        cast_ray(context, (wary_ray *)((char *)rays + (size_t)i * stride));
    }
}

static void look(wary_world *world, wary_id guard, wary_id thief, double z) {
    check(world, wary_actor_move(world, thief, (double[]){10, 0, z}, NULL, NULL));
    check(world, wary_step(world, 0.1));
    wary_sense_report report;
    uint32_t count;
    check(world, wary_explain_senses(world, guard, thief, &report, sizeof report, 1, &count));
    printf("thief at z = %g: %s\n", z, report.text);
}

int main(void) {
    wary_world *world = create_world();
    Pane pane = {.id = 1, .x = 5, .half_width = 2, .passes_sight = 0.25, .passes_sound = 0.8};
    check(world, wary_world_set_rays(world, cast_rays, &pane));

    wary_sense_def eyes = sense_def("eyes", WARY_SENSE_SIGHT);
    wary_id guard = create_actor(world, "guard", create_profile(world, &eyes, 1), 0, 0);
    wary_id thief = create_actor(world, "thief", 0, 10, 0);

    look(world, guard, thief, 6);
    look(world, guard, thief, 0);
    pane.passes_sight = 0;
    look(world, guard, thief, 0);
    wary_world_destroy(world);
}
