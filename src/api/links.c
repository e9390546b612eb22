// Links, between the host's units and the level's.
#include "api/api.h"

static const Ids *link_ids(const wary_world *world) {
    return &wy_level_state(world->scene.level)->link_ids;
}

static wary_status take_link(wary_world *world, const wary_link_def *def, Link *link) {
    wary_link_def full;
    WY_TRY(wy_accept(world, WARY_DEF_LINK, def, &full));
    *link = (Link){.extra_length = full.extra_length,
                   .passes_sound = full.passes_sound,
                   .enabled = (uint32_t)full.enabled,
                   .walkable = (uint32_t)full.walkable,
                   .one_way = (uint32_t)full.one_way};
    WY_TRY(wy_check_place(world, "link.from", full.from, &link->ends[0]));
    WY_TRY(wy_check_place(world, "link.to", full.to, &link->ends[1]));
    return wy_fits(world, wy_intern(&world->scene.registry, full.name, &link->name));
}

static wary_status create_link(wary_world *world, const Argument *arguments) {
    wary_id *link = arguments[1].new_id;
    WY_TRY(wy_need(world, link, "link"));
    *link = 0;
    Link state;
    WY_TRY(take_link(world, arguments[0].data, &state));
    WY_TRY(wy_check_room(world, link_ids(world), "links"));
    *link = wy_level_add_link(world->scene.level, &state);
    return wy_fits(world, *link != 0);
}

const Command wy_command_link_create = {"wary_link_create",
                                        ACCESS_WRITE,
                                        create_link,
                                        {{"def", PARAMETER_DEF, WARY_DEF_LINK}, {"link", PARAMETER_NEW_ID, 0}}};

wary_status wary_link_create(wary_world *world, const wary_link_def *def, wary_id *link) {
    return wy_perform(world, &wy_command_link_create, (Argument[]){{.data = def}, {.new_id = link}});
}

static wary_status find_link(const wary_world *world, wary_id link, Link *state) {
    WY_TRY(wy_check_id(world, "link", link_ids(world), link));
    *state = wy_level_state(world->scene.level)->links.items[wy_id_slot(link)];
    return WARY_OK;
}

static wary_status destroy_link(wary_world *world, const Argument *arguments) {
    WY_TRY(wy_check_id(world, "link", link_ids(world), arguments[0].id));
    wy_level_remove_link(world->scene.level, arguments[0].id);
    return WARY_OK;
}

const Command wy_command_link_destroy = {"wary_link_destroy", ACCESS_WRITE, destroy_link, {{"link", PARAMETER_ID, 0}}};

wary_status wary_link_destroy(wary_world *world, wary_id link) {
    return wy_perform(world, &wy_command_link_destroy, (Argument[]){{.id = link}});
}

wary_status wary_link_get(const wary_world *world, wary_id link, wary_link_def *def, uint32_t size) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    Link state;
    WY_TRY(find_link(world, link, &state));
    WY_TRY(wy_need_items(world, def, size, 1, "def"));
    wary_link_def full = {.size = sizeof full,
                          .enabled = (int32_t)state.enabled,
                          .extra_length = state.extra_length,
                          .passes_sound = state.passes_sound,
                          .name = wy_name_or_null(&world->scene.registry.names, state.name),
                          .walkable = (int32_t)state.walkable,
                          .one_way = (int32_t)state.one_way};
    wy_store(full.from, wy_to_host(&world->scene, state.ends[0]));
    wy_store(full.to, wy_to_host(&world->scene, state.ends[1]));
    wy_export_def(def, size, &full);
    return WARY_OK;
}

static wary_status update_link(wary_world *world, const Argument *arguments) {
    wary_id link = arguments[0].id;
    Link state;
    WY_TRY(find_link(world, link, &state));
    WY_TRY(take_link(world, arguments[1].data, &state));
    wy_level_set_link(world->scene.level, link, &state);
    return WARY_OK;
}

const Command wy_command_link_update = {
    "wary_link_update", ACCESS_WRITE, update_link, {{"link", PARAMETER_ID, 0}, {"def", PARAMETER_DEF, WARY_DEF_LINK}}};

wary_status wary_link_update(wary_world *world, wary_id link, const wary_link_def *def) {
    return wy_perform(world, &wy_command_link_update, (Argument[]){{.id = link}, {.data = def}});
}

static wary_status enable_link(wary_world *world, const Argument *arguments) {
    wary_id link = arguments[0].id;
    Link state;
    WY_TRY(find_link(world, link, &state));
    state.enabled = arguments[1].integer != 0;
    wy_level_set_link(world->scene.level, link, &state);
    return WARY_OK;
}

const Command wy_command_link_enable = {
    "wary_link_enable", ACCESS_WRITE, enable_link, {{"link", PARAMETER_ID, 0}, {"enabled", PARAMETER_INTEGER, 0}}};

wary_status wary_link_enable(wary_world *world, wary_id link, int32_t enabled) {
    return wy_perform(world, &wy_command_link_enable, (Argument[]){{.id = link}, {.integer = enabled}});
}
