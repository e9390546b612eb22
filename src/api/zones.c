// Light and din.
#include "api/world.h"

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

wary_status wary_zone_create(wary_world *world, const wary_zone_def *def, wary_id *zone) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    WY_TRY(wy_need(world, zone, "zone"));
    *zone = 0;
    Zone state;
    WY_TRY(take_zone(world, def, world->state.globals.zone_serial + 1, &state));
    WY_TRY(wy_check_room(world, zone_ids(world), "zones"));
    *zone = wy_level_add_zone(world->scene.level, &state);
    world->state.globals.zone_serial += *zone != 0;
    return wy_fits(world, *zone != 0);
}

static wary_status find_zone(const wary_world *world, Access access, wary_id zone, Zone *state) {
    WY_TRY(wy_enter(world, access));
    WY_TRY(wy_check_id(world, "zone", zone_ids(world), zone));
    *state = wy_level_state(world->scene.level)->zones.items[wy_id_slot(zone)];
    return WARY_OK;
}

wary_status wary_zone_destroy(wary_world *world, wary_id zone) {
    Zone state;
    WY_TRY(find_zone(world, ACCESS_WRITE, zone, &state));
    wy_level_remove_zone(world->scene.level, zone);
    return WARY_OK;
}

wary_status wary_zone_get(const wary_world *world, wary_id zone, wary_zone_def *def, uint32_t size) {
    Zone state;
    WY_TRY(find_zone(world, ACCESS_READ, zone, &state));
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

wary_status wary_zone_update(wary_world *world, wary_id zone, const wary_zone_def *def) {
    Zone state;
    WY_TRY(find_zone(world, ACCESS_WRITE, zone, &state));
    WY_TRY(take_zone(world, def, state.serial, &state));
    wy_level_set_zone(world->scene.level, zone, &state);
    return WARY_OK;
}

wary_status wary_world_set_din(wary_world *world, double level) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    WY_TRY(wy_check_number(world, "level", level, 0, BIG));
    world->state.globals.din = level;
    return WARY_OK;
}
