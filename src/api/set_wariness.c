// Setting the wariness of an observer or a team.
#include "api/api.h"
#include "mind/wariness.h"

static wary_status check_values(const wary_world *world, double level, double floor) {
    WY_TRY(level == WARY_UNSET ? WARY_OK : wy_check_number(world, "wariness", level, 0, 1));
    return floor == WARY_UNSET ? WARY_OK : wy_check_number(world, "floor", floor, 0, 1);
}

static void put(const Mind *mind, double level, double floor) {
    double now = mind->scene->globals->now;
    Wariness *wariness = wy_wariness_of(mind);
    wariness->level = level == WARY_UNSET ? wy_wariness_at(mind, now) : level;
    wariness->floor = floor == WARY_UNSET ? wariness->floor : floor;
    wariness->since = now;
    wy_follow_wariness(mind, now);
}

static wary_status set_wariness(wary_world *world, const Argument *arguments) {
    wary_id observer = arguments[0].id;
    double level = arguments[1].number, floor = arguments[2].number;
    Mind mind;
    WY_TRY(wy_open(world, observer, &mind));
    WY_TRY(check_values(world, level, floor));
    if (!wy_wariness_of(&mind)) {
        return WY_REFUSE(world, WARY_INVALID, "profile \"%s\" has no wariness; give it a `wariness` block",
                         mind.profile->def.name);
    }
    put(&mind, level, floor);
    return WARY_OK;
}

const Command wy_command_wariness_set = {
    "wary_wariness_set",
    ACCESS_WRITE,
    set_wariness,
    {{"observer", PARAMETER_ID, 0}, {"wariness", PARAMETER_NUMBER, 0}, {"floor", PARAMETER_NUMBER, 0}}};

wary_status wary_wariness_set(wary_world *world, wary_id observer, double wariness, double floor) {
    return wy_perform(world, &wy_command_wariness_set,
                      (Argument[]){{.id = observer}, {.number = wariness}, {.number = floor}});
}

static wary_status set_team_wariness(wary_world *world, const Argument *arguments) {
    wary_name team = arguments[0].name;
    double level = arguments[1].number, floor = arguments[2].number;
    WY_TRY(wy_check_name(world, "team", team, false));
    WY_TRY(check_values(world, level, floor));
    const Scene *scene = &world->scene;
    WY_EACH_USED(slot, &scene->actors->ids) {
        const Body *body = wy_body(scene, slot);
        if (body->team == team && body->profile && wy_profile_of(scene, body)->def.wariness) {
            Mind mind = wy_mind_open(scene, slot, NULL);
            put(&mind, level, floor);
        }
    }
    return WARY_OK;
}

const Command wy_command_team_set_wariness = {
    "wary_team_set_wariness",
    ACCESS_WRITE,
    set_team_wariness,
    {{"team", PARAMETER_NAME, 0}, {"wariness", PARAMETER_NUMBER, 0}, {"floor", PARAMETER_NUMBER, 0}}};

wary_status wary_team_set_wariness(wary_world *world, wary_name team, double wariness, double floor) {
    return wy_perform(world, &wy_command_team_set_wariness,
                      (Argument[]){{.name = team}, {.number = wariness}, {.number = floor}});
}
