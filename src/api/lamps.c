// Lamps, between the host's units and the level's.
#include "actor/light.h"
#include "api/api.h"

static const double USUAL_RANGE = 10, USUAL_SUN_RANGE = 1000;

static const Ids *lamp_ids(const wary_world *world) {
    return &wy_level_state(world->scene.level)->lamp_ids;
}

static wary_status take_direction(const wary_world *world, const char *what, const double given[3], Vec3 *direction) {
    double squared = wy_dot(wy_vec(given), wy_vec(given));
    if (!(squared >= 1e-60 && squared <= 1e60)) {
        return WY_REFUSE(world, WARY_INVALID, "%s is (%g, %g, %g), which points nowhere", what, given[0], given[1],
                         given[2]);
    }
    // One that is read back and set again keeps its bits.
    *direction = fabs(squared - 1) < 1e-15 ? wy_vec(given) : wy_scale(wy_vec(given), 1 / sqrt(squared));
    return WARY_OK;
}

static wary_status take_placement(const wary_world *world, const wary_lamp_def *def, Lamp *lamp) {
    bool has_direction = def->direction[0] != WARY_UNSET;
    lamp->is_sun = def->position[0] == WARY_UNSET;
    if (!has_direction && (lamp->is_sun || def->fov < 360)) {
        return WY_REFUSE(world, WARY_INVALID, "%s",
                         lamp->is_sun ? "a lamp needs a position, a carrier, or for a sun a direction"
                                      : "lamp.fov makes it a spot, which needs a direction");
    }
    WY_TRY(has_direction ? take_direction(world, "lamp.direction", def->direction, &lamp->direction) : WARY_OK);
    return lamp->is_sun ? WARY_OK : wy_check_place(world, "lamp.position", def->position, &lamp->position);
}

// `kept_carrier` may be stale: a lamp outlives its carrier.
static wary_status take_lamp(wary_world *world, const wary_lamp_def *def, wary_id kept_carrier, Lamp *lamp) {
    wary_lamp_def full;
    WY_TRY(wy_accept(world, WARY_DEF_LAMP, def, &full));
    *lamp = (Lamp){.carrier = full.carrier,
                   .offset = full.offset,
                   .intensity = full.intensity,
                   .fov = full.fov,
                   .enabled = (uint32_t)full.enabled};
    if (!full.carrier) {
        WY_TRY(take_placement(world, &full, lamp));
    } else if (full.carrier != kept_carrier) {
        WY_TRY(wy_check_actor(world, "lamp.carrier", full.carrier));
    }
    lamp->range = full.range != WARY_UNSET ? full.range : lamp->is_sun ? USUAL_SUN_RANGE : USUAL_RANGE;
    return wy_fits(world, wy_intern(&world->scene.registry, full.name, &lamp->name));
}

static wary_status create_lamp(wary_world *world, const Argument *arguments) {
    const wary_lamp_def *def = arguments[0].data;
    wary_id *lamp = arguments[1].new_id;
    WY_TRY(wy_need(world, lamp, "lamp"));
    *lamp = 0;
    Lamp state;
    WY_TRY(take_lamp(world, def, 0, &state));
    WY_TRY(wy_check_room(world, lamp_ids(world), "lamps"));
    *lamp = wy_level_add_lamp(world->scene.level, &state);
    WY_TRY(wy_fits(world, *lamp != 0));
    // The ambient stays as it is, but from now on zones are read at points.
    wy_set_ambient(&world->state.globals, wy_ambient(&world->state.globals));
    return WARY_OK;
}

const Command wy_command_lamp_create = {"wary_lamp_create",
                                        ACCESS_WRITE,
                                        create_lamp,
                                        {{"def", PARAMETER_DEF, WARY_DEF_LAMP}, {"lamp", PARAMETER_NEW_ID, 0}}};

wary_status wary_lamp_create(wary_world *world, const wary_lamp_def *def, wary_id *lamp) {
    return wy_perform(world, &wy_command_lamp_create, (Argument[]){{.data = def}, {.new_id = lamp}});
}

static wary_status find_lamp(const wary_world *world, wary_id lamp, Lamp *state) {
    WY_TRY(wy_check_id(world, "lamp", lamp_ids(world), lamp));
    *state = wy_level_state(world->scene.level)->lamps.items[wy_id_slot(lamp)];
    return WARY_OK;
}

static wary_status destroy_lamp(wary_world *world, const Argument *arguments) {
    wary_id lamp = arguments[0].id;
    WY_TRY(wy_check_id(world, "lamp", lamp_ids(world), lamp));
    wy_level_remove_lamp(world->scene.level, lamp);
    return WARY_OK;
}

const Command wy_command_lamp_destroy = {"wary_lamp_destroy", ACCESS_WRITE, destroy_lamp, {{"lamp", PARAMETER_ID, 0}}};

wary_status wary_lamp_destroy(wary_world *world, wary_id lamp) {
    return wy_perform(world, &wy_command_lamp_destroy, (Argument[]){{.id = lamp}});
}

wary_status wary_lamp_get(const wary_world *world, wary_id lamp, wary_lamp_def *def, uint32_t size) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    Lamp state;
    WY_TRY(find_lamp(world, lamp, &state));
    WY_TRY(wy_need_items(world, def, size, 1, "def"));
    wary_lamp_def full = {.size = sizeof full,
                          .enabled = (int32_t)state.enabled,
                          .carrier = state.carrier,
                          .position = {WARY_UNSET},
                          .direction = {WARY_UNSET},
                          .offset = state.offset,
                          .range = state.range,
                          .intensity = state.intensity,
                          .fov = state.fov,
                          .name = wy_name_or_null(&world->scene.registry.names, state.name)};
    if (wy_lamp_has_position(&state)) {
        wy_store(full.position, wy_to_host(&world->scene, state.position));
    }
    if (wy_length(state.direction) > 0) {
        wy_store(full.direction, state.direction);
    }
    wy_export_def(def, size, &full);
    return WARY_OK;
}

static wary_status update_lamp(wary_world *world, const Argument *arguments) {
    wary_id lamp = arguments[0].id;
    const wary_lamp_def *def = arguments[1].data;
    Lamp state;
    WY_TRY(find_lamp(world, lamp, &state));
    WY_TRY(take_lamp(world, def, state.carrier, &state));
    wy_level_set_lamp(world->scene.level, lamp, &state);
    return WARY_OK;
}

const Command wy_command_lamp_update = {
    "wary_lamp_update", ACCESS_WRITE, update_lamp, {{"lamp", PARAMETER_ID, 0}, {"def", PARAMETER_DEF, WARY_DEF_LAMP}}};

wary_status wary_lamp_update(wary_world *world, wary_id lamp, const wary_lamp_def *def) {
    return wy_perform(world, &wy_command_lamp_update, (Argument[]){{.id = lamp}, {.data = def}});
}

// Leaves a carried lamp where it is. If its carrier has gone, the caller must say where that is.
static wary_status put_down(const wary_world *world, wary_id id, bool has_position, bool has_direction, Lamp *lamp) {
    if (wy_actor_lives(&world->scene, lamp->carrier)) {
        PlacedLamp held = wy_place_lamp(&world->scene, wy_id_slot(id), NULL);
        lamp->position = held.position;
        lamp->direction = wy_scale(held.direction, 1 / wy_length(held.direction));
    } else if (!has_position || (!has_direction && lamp->fov < 360)) {
        return WY_REFUSE(world, WARY_INVALID, "the lamp's carrier was destroyed, so it needs a position%s",
                         lamp->fov < 360 ? " and a direction" : "");
    }
    lamp->carrier = 0;
    return WARY_OK;
}

static wary_status place_lamp(wary_world *world, const Argument *arguments) {
    wary_id lamp = arguments[0].id;
    const double *position = arguments[1].numbers;
    const double *direction = arguments[2].numbers;
    Lamp state;
    WY_TRY(find_lamp(world, lamp, &state));
    if (position && state.is_sun) {
        return WY_REFUSE(world, WARY_INVALID, "the lamp is a sun, which has a direction and no position");
    }
    WY_TRY(state.carrier ? put_down(world, lamp, position != NULL, direction != NULL, &state) : WARY_OK);
    WY_TRY(position ? wy_check_place(world, "position", position, &state.position) : WARY_OK);
    WY_TRY(direction ? take_direction(world, "direction", direction, &state.direction) : WARY_OK);
    wy_level_set_lamp(world->scene.level, lamp, &state);
    return WARY_OK;
}

const Command wy_command_lamp_place = {
    "wary_lamp_place",
    ACCESS_WRITE,
    place_lamp,
    {{"lamp", PARAMETER_ID, 0}, {"position", PARAMETER_NUMBERS, 3}, {"direction", PARAMETER_NUMBERS, 3}}};

wary_status wary_lamp_place(wary_world *world, wary_id lamp, const double position[3], const double direction[3]) {
    return wy_perform(world, &wy_command_lamp_place,
                      (Argument[]){{.id = lamp}, {.numbers = position}, {.numbers = direction}});
}

static wary_status set_intensity(wary_world *world, const Argument *arguments) {
    wary_id lamp = arguments[0].id;
    Lamp state;
    WY_TRY(find_lamp(world, lamp, &state));
    state.intensity = arguments[1].number;
    WY_TRY(wy_check_number(world, "intensity", state.intensity, 0, BIG));
    wy_level_set_lamp(world->scene.level, lamp, &state);
    return WARY_OK;
}

const Command wy_command_lamp_set_intensity = {"wary_lamp_set_intensity",
                                               ACCESS_WRITE,
                                               set_intensity,
                                               {{"lamp", PARAMETER_ID, 0}, {"intensity", PARAMETER_NUMBER, 0}}};

wary_status wary_lamp_set_intensity(wary_world *world, wary_id lamp, double intensity) {
    return wy_perform(world, &wy_command_lamp_set_intensity, (Argument[]){{.id = lamp}, {.number = intensity}});
}

static wary_status enable_lamp(wary_world *world, const Argument *arguments) {
    wary_id lamp = arguments[0].id;
    Lamp state;
    WY_TRY(find_lamp(world, lamp, &state));
    state.enabled = arguments[1].integer != 0;
    wy_level_set_lamp(world->scene.level, lamp, &state);
    return WARY_OK;
}

const Command wy_command_lamp_enable = {
    "wary_lamp_enable", ACCESS_WRITE, enable_lamp, {{"lamp", PARAMETER_ID, 0}, {"enabled", PARAMETER_INTEGER, 0}}};

wary_status wary_lamp_enable(wary_world *world, wary_id lamp, int32_t enabled) {
    return wy_perform(world, &wy_command_lamp_enable, (Argument[]){{.id = lamp}, {.integer = enabled}});
}
