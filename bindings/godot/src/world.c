// The world: its settings, steps, events, profiles and snapshots.
#include "defs.h"
#include "results.h"

#include <string.h>

enum { EVENT_NUMBERS = 17 };

// open(fields, seed, nodes, whether it is 2D, stretch)
static wary_status open_world(Call *call) {
    if (call->world) {
        return wy_gd_refuse_call(call, "the world is open already");
    }
    wary_world_def def;
    TRY(wy_gd_read_def(call, WARY_DEF_WORLD, call->arguments[0], &def));
    if (!wy_gd_as_vector(call->arguments[4], call->native->stretch)) {
        return wy_gd_refuse_call(call, "the stretch must be a Vector3");
    }
    def.seed = wy_gd_id_at(call, 1);
    TRY(wary_world_create(&def, &call->native->world, call->problem, sizeof call->problem));
    call->native->flat = wy_gd_int_at(call, 3) != 0;
    call->native->nodes = wy_gd_copy(call->arguments[2]);
    return WARY_OK;
}

static wary_status step(Call *call) {
    return wary_step(call->world, wy_gd_number_at(call, 0));
}

static wary_status shift(Call *call) {
    double offset[3];
    if (!wy_gd_as_position(call, call->arguments[0], offset)) {
        return wy_gd_refuse_call(call, "offset is %.200s, but must be %s", wy_gd_text_at(call, 0),
                                 wy_gd_position_type(call));
    }
    return wary_world_shift(call->world, offset);
}

static wary_status trim(Call *call) {
    return wary_world_trim(call->world);
}

// The latest step's events as rows of numbers, which hold ids exactly.
static wary_status events(Call *call) {
    uint32_t count;
    TRY(wary_events_read(call->world, NULL, sizeof(wary_event), 0, &count));
    call->result = wy_gd_packed(GD_TYPE(PACKED_FLOAT64_ARRAY), (uint64_t)count * EVENT_NUMBERS);
    double *rows = wy_gd_packed_items(&call->result);
    for (uint32_t i = 0; i < count; i++) {
        const wary_event *event = wary_event_at(call->world, i);
        double placed[3];
        wy_gd_unstretch(call->native, event->position, placed);
        const double row[EVENT_NUMBERS] = {event->type,
                                           event->time,
                                           (double)event->observer,
                                           (double)event->target,
                                           (double)event->other,
                                           event->name,
                                           event->reason,
                                           event->from_stage,
                                           event->to_stage,
                                           event->score,
                                           event->engage,
                                           event->strength,
                                           event->tag,
                                           event->has_position,
                                           placed[0],
                                           placed[1],
                                           placed[2]};
        memcpy(rows + (size_t)i * EVENT_NUMBERS, row, sizeof row);
    }
    return WARY_OK;
}

static wary_status name_text(Call *call) {
    return wy_gd_answer(call, wy_gd_string(wary_name_text(call->world, (wary_name)wy_gd_id_at(call, 0))));
}

static wary_status reason_name(Call *call) {
    return wy_gd_answer(call, wy_gd_string(wary_reason_name(wy_gd_int_at(call, 0))));
}

static wary_status event_name(Call *call) {
    return wy_gd_answer(call, wy_gd_string(wary_event_name(wy_gd_int_at(call, 0))));
}

static wary_status world_time(Call *call) {
    return wy_gd_answer(call, wy_gd_float(wary_world_time(call->world)));
}

static wary_status world_steps(Call *call) {
    return wy_gd_answer(call, wy_gd_int((int64_t)wary_world_steps(call->world)));
}

static wary_status world_hash(Call *call) {
    return wy_gd_answer(call, wy_gd_int((int64_t)wary_world_hash(call->world)));
}

static wary_status is_busy(Call *call) {
    return wy_gd_answer(call, wy_gd_bool(call->native->running_functions > 0));
}

static wary_status counters(Call *call) {
#define RESULT wary_counters
    static const Member MEMBERS[] = {{MEMBER(INT64, pairs)},         {MEMBER(INT64, rays)},
                                     {MEMBER(INT64, cache_hits)},    {MEMBER(INT64, deferred)},
                                     {MEMBER(INT64, evictions)},     {MEMBER(INT64, ways)},
                                     {MEMBER(INT64, actors)},        {MEMBER(INT64, observers)},
                                     {MEMBER(INT64, records)},       {MEMBER(INT64, spreads)},
                                     {MEMBER(INT64, looks)},         {MEMBER(INT64, goals)},
                                     {MEMBER(INT64, place_queries)}, {MEMBER(INT64, work)},
                                     {MEMBER(INT64, turns_waiting)}, {.name = NULL}};
#undef RESULT
    wary_counters result;
    TRY(wary_world_counters(call->world, &result, sizeof result));
    return wy_gd_answer(call, wy_gd_result(call, MEMBERS, &result));
}

static wary_status set_ray_budget(Call *call) {
    int32_t rays = wy_gd_int_at(call, 0);
    return rays < 0 ? wy_gd_refuse_call(call, "ray_budget is %d, but must be at least 0", rays)
                    : wary_world_set_ray_budget(call->world, (uint32_t)rays);
}

static wary_status set_threads(Call *call) {
    uint32_t threads = (uint32_t)wy_gd_int_at(call, 0);
    wary_pool *pool = NULL;
    wary_status status = threads == 1 ? WARY_OK : wary_pool_create(threads, &pool);
    if (status != WARY_OK) {
        return wy_gd_refuse_call(call, "cannot run on %d threads; %s", (int)threads,
                                 status == WARY_INVALID ? "from 1 to 256 are allowed"
                                                        : "this platform did not give them");
    }
    status = wary_world_set_scheduler(call->world, pool ? wary_pool_run : NULL, pool, threads);
    wary_pool_destroy(status == WARY_OK ? call->native->pool : pool);
    call->native->pool = status == WARY_OK ? pool : call->native->pool;
    return status;
}

// Puts the argument at `label`, which says whose profile it is, before the cause of a failure.
static wary_status labelled(Call *call, uint32_t label, wary_status status) {
    if (status == WARY_OK) {
        return status;
    }
    const Variant *cause =
        wy_gd_hold(call, wy_gd_string(*call->problem ? call->problem : wary_world_error(call->world)));
    return wy_gd_refuse_call(call, "%s: %s", wy_gd_text_at(call, label), wy_gd_hold_text(call, cause));
}

// put_profile(id, fields, label) retunes a profile or, for 0, makes one.
static wary_status put_profile(Call *call) {
    wary_id id = wy_gd_id_at(call, 0);
    wary_profile_def def;
    TRY(labelled(call, 2, wy_gd_read_def(call, WARY_DEF_PROFILE, call->arguments[1], &def)));
    TRY(labelled(call, 2,
                 id ? wary_profile_update(call->world, id, &def) : wary_profile_create(call->world, &def, &id)));
    return wy_gd_answer(call, wy_gd_int((int64_t)id));
}

// accepts_profile(fields, label)
static wary_status accepts_profile(Call *call) {
    wary_profile_def def;
    TRY(labelled(call, 1, wy_gd_read_def(call, WARY_DEF_PROFILE, call->arguments[0], &def)));
    return labelled(call, 1, wary_profile_validate(call->world, &def, NULL, 0));
}

static wary_status find_profile(Call *call) {
    return wy_gd_answer(call, wy_gd_int((int64_t)wary_profile_find(call->world, wy_gd_text_at(call, 0))));
}

static wary_status get_profile(Call *call) {
    const wary_profile_def *def = wary_profile_get(call->world, wy_gd_id_at(call, 0));
    return def ? wy_gd_answer(call, wy_gd_def_to_dictionary(call, WARY_DEF_PROFILE, def)) : WARY_OK;
}

// Answers false, without an error, while an actor has it.
static wary_status destroy_profile(Call *call) {
    return wy_gd_answer(call, wy_gd_bool(wary_profile_destroy(call->world, wy_gd_id_at(call, 0)) == WARY_OK));
}

static wary_status save(Call *call) {
    uint64_t length;
    TRY(wary_save(call->world, NULL, 0, &length));
    call->result = wy_gd_packed(GD_TYPE(PACKED_BYTE_ARRAY), length);
    return wary_save(call->world, wy_gd_packed_items(&call->result), wy_gd_size(&call->result), &length);
}

static wary_status load(Call *call) {
    return wary_load(call->world, wy_gd_packed_items(call->arguments[0]), wy_gd_size(call->arguments[0]));
}

static wary_status list_needs(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_save_needs(call->world, wy_gd_packed_items(call->arguments[0]), wy_gd_size(call->arguments[0]), items,
                           sizeof(wary_need), capacity, count);
}

static wary_status save_needs(Call *call) {
#define RESULT wary_need
    static const Member MEMBERS[] = {{MEMBER(WORD, kind), .word = wary_def_name},
                                     {MEMBER(TEXT, name)},
                                     {MEMBER(INT, users)},
                                     {MEMBER(FLAG, in_world)},
                                     {MEMBER(FLAG, in_save)},
                                     {.name = NULL}};
#undef RESULT
    return wy_gd_answer_list(call, list_needs, sizeof(wary_need), MEMBERS);
}

static wary_status take_checkpoint(Call *call) {
    int32_t slot = wy_gd_int_at(call, 0);
    if (slot < 0 || slot >= CHECKPOINT_SLOTS) {
        return wy_gd_refuse_call(call, "slot is %d, but must be from 0 to %d", slot, CHECKPOINT_SLOTS - 1);
    }
    wary_checkpoint **checkpoint = &call->native->checkpoints[slot];
    TRY(*checkpoint ? WARY_OK : wary_checkpoint_create(call->world, checkpoint));
    return wary_checkpoint_take(call->world, *checkpoint);
}

static wary_status restore_checkpoint(Call *call) {
    int32_t slot = wy_gd_int_at(call, 0);
    if (slot < 0 || slot >= CHECKPOINT_SLOTS || !call->native->checkpoints[slot]) {
        return wy_gd_refuse_call(call, "slot %d holds no checkpoint", slot);
    }
    return wary_checkpoint_restore(call->world, call->native->checkpoints[slot]);
}

static wary_status discard_checkpoints(Call *call) {
    for (uint32_t slot = 0; slot < CHECKPOINT_SLOTS; slot++) {
        wary_checkpoint_destroy(call->native->checkpoints[slot]);
        call->native->checkpoints[slot] = NULL;
    }
    return WARY_OK;
}

const Method wy_gd_world_methods[] = {{"open", "b:didbv", open_world},
                                      {"step", "b:f", step},
                                      {"shift", "b:v", shift},
                                      {"trim", "b:", trim},
                                      {"events", "F:", events},
                                      {"name_text", "s:i", name_text},
                                      {"reason_name", "s:i", reason_name},
                                      {"event_name", "s:i", event_name},
                                      {"time", "f:", world_time},
                                      {"steps", "i:", world_steps},
                                      {"state_hash", "i:", world_hash},
                                      {"is_busy", "b:", is_busy},
                                      {"counters", "d:", counters},
                                      {"set_ray_budget", "b:i", set_ray_budget},
                                      {"set_threads", "b:i", set_threads},
                                      {"put_profile", "i:ids", put_profile},
                                      {"accepts_profile", "b:ds", accepts_profile},
                                      {"find_profile", "i:s", find_profile},
                                      {"get_profile", "d:i", get_profile},
                                      {"destroy_profile", "b:i", destroy_profile},
                                      {"save_state", "B:", save},
                                      {"load_state", "b:B", load},
                                      {"save_needs", "a:B", save_needs},
                                      {"take_checkpoint", "b:i", take_checkpoint},
                                      {"restore_checkpoint", "b:i", restore_checkpoint},
                                      {"discard_checkpoints", "b:", discard_checkpoints},
                                      {.name = NULL}};
