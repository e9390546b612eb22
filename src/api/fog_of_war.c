// Which places an observer or a team can see.
#include "api/api.h"

// As for an actor's points.
static const double GREATEST_HEIGHT = 1e6;

// No member of the team sees a point at this height from further away than this.
static double reach_of_team(const Scene *scene, wary_name team, double height) {
    double reach = 0;
    WY_EACH_USED(slot, &scene->actors->ids) {
        const Body *body = wy_body(scene, slot);
        const Profile *profile = body->team == team && body->profile ? wy_profile_of(scene, body) : NULL;
        for (uint32_t senses = profile ? profile->senses_with[TRAIT_SEES] : 0; senses; senses &= senses - 1) {
            const wary_offset *eye = &wy_look(scene, slot)->eye;
            double eye_to_point = fabs(eye->forward) + fabs(eye->right) + fabs(eye->up - height);
            reach = wy_max(reach, wy_greatest_equal(profile->senses[wy_lowest_bit(senses)].reach) + eye_to_point + 1);
        }
    }
    return reach;
}

static wary_status survey(wary_world *world, Viewers viewers, const double *positions, double height, double *strengths,
                          uint32_t count) {
    WY_TRY(wy_check_number(world, "height", height, -GREATEST_HEIGHT, GREATEST_HEIGHT));
    WY_TRY(wy_check_places(world, positions, strengths, count));
    WY_TRY(wy_commit_light(world));
    viewers.reach = viewers.team ? reach_of_team(&world->scene, viewers.team, height) : 0;
    uint64_t unanswered = world->unanswered;
    Access before = wy_restrict(world, ACCESS_READ);
    bool fits = (!viewers.team || wy_build_grid(&world->stepper)) &&
                wy_survey_places(&world->scene, &world->survey, &viewers, positions, height, strengths, count);
    world->scene.access = before;
    wy_rest(&world->stepper);
    WY_TRY(wy_fits(world, fits));
    return wy_check_answered(world, unanswered);
}

wary_status wary_observer_sees(wary_world *world, wary_id observer, const double *positions, double height,
                               double *strengths, uint32_t count) {
    Mind mind;
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    WY_TRY(wy_open(world, observer, &mind));
    return survey(world, (Viewers){.observer = mind.slot}, positions, height, strengths, count);
}

wary_status wary_team_sees(wary_world *world, wary_name team, const double *positions, double height, double *strengths,
                           uint32_t count) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    WY_TRY(wy_check_name(world, "team", team, false));
    return survey(world, (Viewers){.team = team}, positions, height, strengths, count);
}
