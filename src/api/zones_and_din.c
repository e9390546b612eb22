// Zones of light and din, and the din that is everywhere.
#include "api/api.h"

static const Ids *zone_ids(const wary_world *world) {
    return &wy_level_state(world->scene.level)->zone_ids;
}

static wary_status take_zone(const wary_world *world, const wary_zone_def *def, uint64_t serial, Zone *zone) {
    wary_zone_def full;
    WY_TRY(wy_accept(world, WARY_DEF_ZONE, def, &full));
    *zone = (Zone){.serial = serial,
                   .level = full.level,
                   .kind = (uint32_t)full.kind,
                   .shape = (uint32_t)full.shape,
                   .endless = (uint32_t)full.endless};
    WY_TRY(wy_check_place(world, "zone.position", full.position, &zone->position));
    WY_TRY(wy_check_place(world, "zone.half_extents", full.half_extents, &zone->half_extents));
    return wy_check_length(world, "zone.radius", full.radius, &zone->radius);
}

static wary_status create_zone(wary_world *world, const Argument *arguments) {
    const wary_zone_def *def = arguments[0].data;
    wary_id *zone = arguments[1].new_id;
    WY_TRY(wy_need(world, zone, "zone"));
    *zone = 0;
    Zone state;
    WY_TRY(take_zone(world, def, world->state.globals.zone_serial + 1, &state));
    WY_TRY(wy_check_room(world, zone_ids(world), "zones"));
    *zone = wy_level_add_zone(world->scene.level, &state);
    world->state.globals.zone_serial += *zone != 0;
    return wy_fits(world, *zone != 0);
}

const Command wy_command_zone_create = {"wary_zone_create",
                                        ACCESS_WRITE,
                                        create_zone,
                                        {{"def", PARAMETER_DEF, WARY_DEF_ZONE}, {"zone", PARAMETER_NEW_ID, 0}}};

wary_status wary_zone_create(wary_world *world, const wary_zone_def *def, wary_id *zone) {
    return wy_perform(world, &wy_command_zone_create, (Argument[]){{.data = def}, {.new_id = zone}});
}

static wary_status find_zone(const wary_world *world, wary_id zone, Zone *state) {
    WY_TRY(wy_check_id(world, "zone", zone_ids(world), zone));
    *state = wy_level_state(world->scene.level)->zones.items[wy_id_slot(zone)];
    return WARY_OK;
}

static wary_status destroy_zone(wary_world *world, const Argument *arguments) {
    wary_id zone = arguments[0].id;
    Zone state;
    WY_TRY(find_zone(world, zone, &state));
    wy_level_remove_zone(world->scene.level, zone);
    return WARY_OK;
}

const Command wy_command_zone_destroy = {"wary_zone_destroy", ACCESS_WRITE, destroy_zone, {{"zone", PARAMETER_ID, 0}}};

wary_status wary_zone_destroy(wary_world *world, wary_id zone) {
    return wy_perform(world, &wy_command_zone_destroy, (Argument[]){{.id = zone}});
}

wary_status wary_zone_get(const wary_world *world, wary_id zone, wary_zone_def *def, uint32_t size) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    Zone state;
    WY_TRY(find_zone(world, zone, &state));
    WY_TRY(wy_need_items(world, def, size, 1, "def"));
    wary_zone_def full = {.size = sizeof full,
                          .kind = (int32_t)state.kind,
                          .radius = state.radius * world->scene.units_per_meter,
                          .level = state.level,
                          .shape = (int32_t)state.shape,
                          .endless = (int32_t)state.endless};
    wy_store(full.position, wy_to_host(&world->scene, state.position));
    wy_store(full.half_extents, wy_to_host(&world->scene, state.half_extents));
    wy_export_def(def, size, &full);
    return WARY_OK;
}

static wary_status update_zone(wary_world *world, const Argument *arguments) {
    wary_id zone = arguments[0].id;
    const wary_zone_def *def = arguments[1].data;
    Zone state;
    WY_TRY(find_zone(world, zone, &state));
    WY_TRY(take_zone(world, def, state.serial, &state));
    wy_level_set_zone(world->scene.level, zone, &state);
    return WARY_OK;
}

const Command wy_command_zone_update = {
    "wary_zone_update", ACCESS_WRITE, update_zone, {{"zone", PARAMETER_ID, 0}, {"def", PARAMETER_DEF, WARY_DEF_ZONE}}};

wary_status wary_zone_update(wary_world *world, wary_id zone, const wary_zone_def *def) {
    return wy_perform(world, &wy_command_zone_update, (Argument[]){{.id = zone}, {.data = def}});
}

static wary_status set_din(wary_world *world, const Argument *arguments) {
    double level = arguments[0].number;
    WY_TRY(wy_check_number(world, "level", level, 0, BIG));
    world->state.globals.din = level;
    return WARY_OK;
}

const Command wy_command_world_set_din = {
    "wary_world_set_din", ACCESS_WRITE, set_din, {{"level", PARAMETER_NUMBER, 0}}};

wary_status wary_world_set_din(wary_world *world, double level) {
    return wy_perform(world, &wy_command_world_set_din, (Argument[]){{.number = level}});
}
