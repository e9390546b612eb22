// The level: baked meshes, occluders, zones, and rays in both directions.
#include "defs.h"
#include "results.h"

#include <string.h>

// create_mesh(name, vertices in threes)
static wary_status create_mesh(Call *call) {
    wary_mesh_def def;
    wary_mesh_def_init(&def, sizeof def);
    def.name = *wy_gd_text_at(call, 0) ? wy_gd_text_at(call, 0) : NULL;
    def.vertices = wy_gd_packed_items(call->arguments[1]);
    def.vertex_count = wy_gd_size(call->arguments[1]);
    def.triangle_count = def.vertex_count / 3;
    wary_id mesh;
    TRY(wary_mesh_create(call->world, &def, &mesh));
    return wy_gd_answer(call, wy_gd_int((int64_t)mesh));
}

static wary_status destroy_mesh(Call *call) {
    return wary_mesh_destroy(call->world, wy_gd_id_at(call, 0));
}

// put_occluder(id, fields) replaces an occluder or, for 0, makes one. So does put_zone.
static wary_status put_occluder(Call *call) {
    wary_id id = wy_gd_id_at(call, 0);
    wary_occluder_def def;
    TRY(wy_gd_read_def(call, WARY_DEF_OCCLUDER, call->arguments[1], &def));
    TRY(id ? wary_occluder_update(call->world, id, &def) : wary_occluder_create(call->world, &def, &id));
    return wy_gd_answer(call, wy_gd_int((int64_t)id));
}

static wary_status get_occluder(Call *call) {
    wary_occluder_def def;
    TRY(wary_occluder_get(call->world, wy_gd_id_at(call, 0), &def, sizeof def));
    return wy_gd_answer(call, wy_gd_def_to_dictionary(call, WARY_DEF_OCCLUDER, &def));
}

// place_occluder(id, position, and a quaternion's x, y, z and w)
static wary_status place_occluder(Call *call) {
    const double *position;
    TRY(wy_gd_position_at(call, 1, &position));
    double rotation[4] = {wy_gd_number_at(call, 2), wy_gd_number_at(call, 3), wy_gd_number_at(call, 4),
                          wy_gd_number_at(call, 5)};
    return wary_occluder_place(call->world, wy_gd_id_at(call, 0), position, rotation);
}

static wary_status destroy_occluder(Call *call) {
    return wary_occluder_destroy(call->world, wy_gd_id_at(call, 0));
}

// FNV-1a.
static uint64_t mixed(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    }
    return hash;
}

// A number that is equal for occluders that are alike in every field, by which scripts know theirs again after a load.
static wary_status stamp_of(const Call *call, wary_id occluder, uint64_t *stamp) {
    wary_occluder_def def;
    TRY(wary_occluder_get(call->world, occluder, &def, sizeof def));
    *stamp = mixed(0xcbf29ce484222325U, def.name, def.name ? strlen(def.name) : 0);
    def.name = NULL;
    *stamp = mixed(*stamp, &def, sizeof def);
    return WARY_OK;
}

static wary_status occluder_stamp(Call *call) {
    uint64_t stamp;
    TRY(stamp_of(call, wy_gd_id_at(call, 0), &stamp));
    return wy_gd_answer(call, wy_gd_int((int64_t)stamp));
}

static wary_status list_occluders(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_world_list(call->world, WARY_DEF_OCCLUDER, items, capacity, count);
}

// Each occluder's id, followed by its stamp.
static wary_status occluder_stamps(Call *call) {
    void *items;
    uint32_t count;
    TRY(wy_gd_list_all(call, list_occluders, sizeof(wary_id), &items, &count));
    call->result = wy_gd_packed(GD_TYPE(PACKED_INT64_ARRAY), (uint64_t)2 * count);
    uint64_t *numbers = wy_gd_packed_items(&call->result);
    for (size_t i = 0; i < count; i++) {
        numbers[2 * i] = ((const wary_id *)items)[i];
        TRY(stamp_of(call, numbers[2 * i], &numbers[2 * i + 1]));
    }
    return WARY_OK;
}

static wary_status put_zone(Call *call) {
    wary_id id = wy_gd_id_at(call, 0);
    wary_zone_def def;
    TRY(wy_gd_read_def(call, WARY_DEF_ZONE, call->arguments[1], &def));
    TRY(id ? wary_zone_update(call->world, id, &def) : wary_zone_create(call->world, &def, &id));
    return wy_gd_answer(call, wy_gd_int((int64_t)id));
}

static wary_status get_zone(Call *call) {
    wary_zone_def def;
    TRY(wary_zone_get(call->world, wy_gd_id_at(call, 0), &def, sizeof def));
    return wy_gd_answer(call, wy_gd_def_to_dictionary(call, WARY_DEF_ZONE, &def));
}

static wary_status destroy_zone(Call *call) {
    return wary_zone_destroy(call->world, wy_gd_id_at(call, 0));
}

static wary_status set_din(Call *call) {
    return wary_world_set_din(call->world, wy_gd_number_at(call, 0));
}

static wary_ray *ray_at(wary_ray *rays, uint32_t stride, size_t index) {
    return (wary_ray *)((char *)rays + index * stride);
}

// The script gets each ray's two ends and its observer, target and purpose; it fills in the answers, which are the
// transmission and the fraction, and puts the blocker in place of the purpose.
static void answer_rays(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    Variant ends = wy_gd_packed(GD_TYPE(PACKED_VECTOR3_ARRAY), (uint64_t)2 * count);
    Variant ids = wy_gd_packed(GD_TYPE(PACKED_INT64_ARRAY), (uint64_t)3 * count);
    float *coordinates = wy_gd_packed_items(&ends);
    uint64_t *numbers = wy_gd_packed_items(&ids);
    for (size_t i = 0; i < count; i++) {
        const wary_ray *ray = ray_at(rays, stride, i);
        double placed[6];
        wy_gd_unstretch(((Function *)context)->native, ray->from, placed);
        wy_gd_unstretch(((Function *)context)->native, ray->to, placed + 3);
        for (size_t number = 0; number < 6; number++) {
            coordinates[6 * i + number] = (float)placed[number];
        }
        numbers[3 * i] = ray->observer;
        numbers[3 * i + 1] = ray->target;
        numbers[3 * i + 2] = (uint64_t)ray->purpose;
    }
    Variant answers = wy_gd_run_function(context, (Variant[]){ends, wy_gd_copy(&ids)}, 2);
    if (wy_gd_type(&answers) == GD_TYPE(PACKED_FLOAT64_ARRAY) && wy_gd_size(&answers) == 2 * count &&
        wy_gd_size(&ids) == 3 * count) {
        const double *shares = wy_gd_packed_items(&answers);
        numbers = wy_gd_packed_items(&ids);
        for (size_t i = 0; i < count; i++) {
            wary_ray *ray = ray_at(rays, stride, i);
            ray->transmission = shares[2 * i];
            ray->fraction = shares[2 * i + 1];
            ray->blocker = numbers[3 * i + 2];
        }
    } else {
        ((Function *)context)->native->lacked_rays = true;
        for (size_t i = 0; i < count; i++) {
            ray_at(rays, stride, i)->transmission = 0;
        }
    }
    wy_gd_drop(answers);
    wy_gd_drop(ids);
}

// set_rays(function, whether it answers in place of the occluders)
static wary_status set_rays(Call *call) {
    if (!wy_gd_int_at(call, 1)) {
        TRY(wary_world_set_rays(call->world, NULL, NULL));
        call->native->rays = NULL;
        return WARY_OK;
    }
    Function *function = wy_gd_make_function(call->native, "rays", "", call->arguments[0]);
    TRY(wy_gd_keep_function(function, wary_world_set_rays(call->world, answer_rays, function)));
    call->native->rays = function;
    return WARY_OK;
}

wary_status wy_gd_run_with_baked_rays(Call *call, wary_status (*run)(Call *call)) {
    if (!call->native->rays) {
        return run(call);
    }
    TRY(wary_world_set_rays(call->world, NULL, NULL));
    wary_status status = run(call);
    TRY(wary_world_set_rays(call->world, answer_rays, call->native->rays));
    return status;
}

// cast_ray(from, to, purpose, observer, target)
static wary_status cast_ray(Call *call) {
#define RESULT wary_ray
    static const Member MEMBERS[] = {
        {MEMBER(NUMBER, transmission)}, {MEMBER(NUMBER, fraction)}, {MEMBER(INT64, blocker)}, {.name = NULL}};
#undef RESULT
    wary_ray ray = {.purpose = wy_gd_int_at(call, 2), .observer = wy_gd_id_at(call, 3), .target = wy_gd_id_at(call, 4)};
    if (!wy_gd_as_position(call, call->arguments[0], ray.from) ||
        !wy_gd_as_position(call, call->arguments[1], ray.to)) {
        return wy_gd_refuse_call(call, "each end of a ray must be %s", wy_gd_position_type(call));
    }
    TRY(wary_rays_cast(call->world, &ray, sizeof ray, 1, true));
    return wy_gd_answer(call, wy_gd_result(call, MEMBERS, &ray));
}

// cast_rays(ends, ids) takes a batch as answer_rays() gives it to the script. For each ray that is not clear, it lists
// its index, transmission, fraction and blocker.
static wary_status cast_rays(Call *call) {
    uint32_t count = wy_gd_size(call->arguments[0]) / 2;
    if (wy_gd_size(call->arguments[1]) != 3 * count) {
        return wy_gd_refuse_call(call, "each ray needs two ends and three ids");
    }
    const float *coordinates = wy_gd_packed_items(call->arguments[0]);
    const uint64_t *numbers = wy_gd_packed_items(call->arguments[1]);
    wary_ray *rays = wy_gd_scratch(call, count + 1, sizeof *rays);
    for (size_t i = 0; i < count; i++) {
        rays[i] = (wary_ray){
            .observer = numbers[3 * i], .target = numbers[3 * i + 1], .purpose = (int32_t)numbers[3 * i + 2]};
        for (size_t axis = 0; axis < 3; axis++) {
            rays[i].from[axis] = coordinates[6 * i + axis] * call->native->stretch[axis];
            rays[i].to[axis] = coordinates[6 * i + 3 + axis] * call->native->stretch[axis];
        }
    }
    TRY(wary_rays_cast(call->world, rays, sizeof *rays, count, true));
    call->result = wy_gd_empty(GD_TYPE(ARRAY));
    for (uint32_t i = 0; i < count; i++) {
        if (rays[i].transmission < 1) {
            wy_gd_append(&call->result, wy_gd_int(i));
            wy_gd_append(&call->result, wy_gd_float(rays[i].transmission));
            wy_gd_append(&call->result, wy_gd_float(rays[i].fraction));
            wy_gd_append(&call->result, wy_gd_int((int64_t)rays[i].blocker));
        }
    }
    return WARY_OK;
}

const Method wy_gd_level_methods[] = {{"create_mesh", "i:sV", create_mesh},
                                      {"destroy_mesh", "b:i", destroy_mesh},
                                      {"put_occluder", "i:id", put_occluder},
                                      {"get_occluder", "d:i", get_occluder},
                                      {"place_occluder", "b:ivffff", place_occluder},
                                      {"destroy_occluder", "b:i", destroy_occluder},
                                      {"occluder_stamp", "i:i", occluder_stamp},
                                      {"occluder_stamps", "I:", occluder_stamps},
                                      {"put_zone", "i:id", put_zone},
                                      {"get_zone", "d:i", get_zone},
                                      {"destroy_zone", "b:i", destroy_zone},
                                      {"set_din", "b:f", set_din},
                                      {"set_rays", "b:cb", set_rays},
                                      {"cast_ray", "d:vviii", cast_ray},
                                      {"cast_rays", "a:VI", cast_rays},
                                      {.name = NULL}};
