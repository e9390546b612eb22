// Stepping a world, and starting it afresh after a restore.
#include "api/api.h"

static const double LONGEST_STEP = 366 * 86400.0;

static wary_status step(wary_world *world, const Argument *arguments) {
    double dt = arguments[0].number;
    WY_TRY(wy_check_number(world, "dt", dt, 0, LONGEST_STEP));
    if (world->state.globals.now + dt > WY_LONGEST_RUN) {
        return WY_REFUSE(world, WARY_LIMIT, "a world's clock runs for at most 8 years");
    }
    WY_TRY(wy_commit_light(world));
    Access before = wy_restrict(world, ACCESS_READ);
    StepOutcome outcome = wy_step(&world->stepper, dt);
    world->scene.access = before;
    wy_rest(&world->stepper);
    if (outcome == STEP_PARTIAL) {
        return WY_REFUSE(world, WARY_OUT_OF_MEMORY,
                         "out of memory: time advanced, but some observers or events wait for the next step");
    }
    return wy_fits(world, outcome == STEP_DONE);
}

const Command wy_command_step = {"wary_step", ACCESS_WRITE, step, {{"dt", PARAMETER_NUMBER, 0}}};

wary_status wary_step(wary_world *world, double dt) {
    return wy_perform(world, &wy_command_step, (Argument[]){{.number = dt}});
}

void wy_start_afresh(wary_world *world) {
    world->stray_noise_count = 0;
    wy_stepper_reset(&world->stepper);
}
