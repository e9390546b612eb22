// Each point adds up its lamps in the order of their slots, so neither the tree nor the batches can change the sum.
#include "actor/light.h"

static const Lamp *lamp_at(const Scene *scene, uint32_t slot) {
    return &wy_level_state(scene->level)->lamps.items[slot];
}

// A lamp's offset may lie aside on a body that is otherwise upright.
static Vec3 place_on_carrier(const Scene *scene, const Body *carrier, const Lamp *lamp) {
    bool is_aside = lamp->offset.forward != 0 || lamp->offset.right != 0;
    return is_aside ? wy_place_turned(scene, carrier, &lamp->offset)
                    : wy_add(carrier->position, wy_scale(scene->up, lamp->offset.up));
}

void wy_carry_lamps(const Scene *scene) {
    const Indices *carried = wy_level_carried_lamps(scene->level);
    for (uint32_t i = 0; i < carried->count; i++) {
        const Lamp *lamp = lamp_at(scene, carried->items[i]);
        bool lives = wy_actor_lives(scene, lamp->carrier);
        Vec3 position =
            lives ? place_on_carrier(scene, wy_body(scene, wy_id_slot(lamp->carrier)), lamp) : lamp->position;
        wy_level_carry_lamp(scene->level, carried->items[i], lives ? &position : NULL);
    }
}

void wy_target_body(const Scene *scene, uint32_t slot, const Body *body, LightTarget *target) {
    target->actor = wy_actor_id(scene, slot);
    target->body = body;
    target->position = body->position;
    target->point_count = body->point_count;
    const wary_offset *points = wy_points_of(scene, slot);
    for (uint32_t i = 0; i < target->point_count; i++) {
        target->points[i] = wy_place_on(scene, body, &points[i]);
    }
}

double wy_base_light(const Scene *scene, const LightTarget *target, uint32_t point) {
    Vec3 place = scene->globals->has_lighting ? target->points[point] : target->position;
    return wy_level_light(scene->level, place, scene->ambient);
}

void wy_find_lamps(const Scene *scene, const LightTarget *target, Page *slots) {
    double squared = 0;
    for (uint32_t i = 1; i < target->point_count; i++) {
        Vec3 way = wy_sub(target->points[i], target->points[0]);
        squared = wy_max(squared, wy_dot(way, way));
    }
    bool is_stand_in = target->body && target->body != wy_body(scene, wy_id_slot(target->actor));
    wy_level_find_lamps(scene->level, target->points[0], sqrt(squared), is_stand_in ? target->actor : 0, slots);
}

PlacedLamp wy_place_lamp(const Scene *scene, uint32_t slot, const LightTarget *target) {
    const Lamp *lamp = lamp_at(scene, slot);
    PlacedLamp placed = {lamp, lamp->position, lamp->direction, wy_level_lamp_cosine(scene->level, slot)};
    if (lamp->carrier) {
        bool is_own = target && target->body && lamp->carrier == target->actor;
        const Body *carrier = is_own ? target->body : wy_body(scene, wy_id_slot(lamp->carrier));
        placed.position = place_on_carrier(scene, carrier, lamp);
        placed.direction = wy_widen(carrier->facing);
        // The glare of a torch gives away whoever holds it.
        placed.cos_half_fov = is_own ? -2 : placed.cos_half_fov;
    }
    return placed;
}

double wy_unshadowed_light(const PlacedLamp *placed, const LightTarget *target, uint32_t point, Ray *ray) {
    const Lamp *lamp = placed->lamp;
    Vec3 to = target->points[point], from = placed->position;
    double light = lamp->intensity;
    if (lamp->is_sun) {
        from = wy_sub(to, wy_scale(placed->direction, lamp->range));
    } else {
        Vec3 way = wy_sub(to, from);
        double distance = wy_length(way);
        if (distance >= lamp->range || wy_dot(way, placed->direction) < placed->cos_half_fov * distance) {
            return 0;
        }
        light *= 1 - distance / lamp->range;
    }
    *ray = (Ray){.from = from, .to = to, .observer = lamp->carrier, .target = target->actor, .purpose = WARY_RAY_LIGHT};
    return light;
}

void wy_light_batch_begin(LightBatch *batch, const Scene *scene) {
    batch->scene = scene;
    batch->rays_cast = batch->ray_count = batch->point_count = batch->target_count = 0;
}

static void cast_rays(LightBatch *batch) {
    wary_ray staging[LIGHT_BATCH_RAYS];
    wy_cast(batch->scene, batch->rays, batch->ray_count, staging);
    for (uint32_t i = 0; i < batch->ray_count; i++) {
        double *light = &batch->lights[batch->lit_points[i]];
        *light = wy_min(*light + batch->unshadowed[i] * batch->rays[i].transmission, 1);
    }
    batch->rays_cast += batch->ray_count;
    batch->ray_count = 0;
}

// Points that are lit alike give just that light, which a sum and a division might round.
static double mean_light(const double *lights, uint32_t count) {
    double difference = 0;
    for (uint32_t i = 1; i < count; i++) {
        difference += lights[i] - lights[0];
    }
    return lights[0] + difference / count;
}

void wy_light_batch_end(LightBatch *batch) {
    cast_rays(batch);
    const double *lights = batch->lights;
    for (uint32_t i = 0; i < batch->target_count; lights += batch->point_counts[i++]) {
        *batch->results[i] = mean_light(lights, batch->point_counts[i]);
    }
    batch->point_count = batch->target_count = 0;
}

// The target in hand, while its lamps are added.
typedef struct Lighting {
    const LightTarget *target;
    const double *lights;            // by point, in the batch
    uint32_t dim_points;             // a bit for each that is still darker than 1
    double at_best[WARY_MAX_POINTS]; // if the rays that wait get through
} Lighting;

static void find_dim_points(Lighting *lighting) {
    lighting->dim_points = 0;
    for (uint32_t i = 0; i < lighting->target->point_count; i++) {
        lighting->at_best[i] = lighting->lights[i];
        lighting->dim_points |= (uint32_t)(lighting->lights[i] < 1) << i;
    }
}

static void add_lamp(LightBatch *batch, Lighting *lighting, uint32_t lamp) {
    PlacedLamp placed = wy_place_lamp(batch->scene, lamp, lighting->target);
    bool may_be_full = true;
    for (uint32_t points = lighting->dim_points; points; points &= points - 1) {
        uint32_t point = wy_lowest_bit(points), ray = batch->ray_count;
        batch->unshadowed[ray] = wy_unshadowed_light(&placed, lighting->target, point, &batch->rays[ray]);
        batch->lit_points[ray] = (uint8_t)(batch->point_count + point);
        lighting->at_best[point] += batch->unshadowed[ray];
        may_be_full &= lighting->at_best[point] >= 1;
        batch->ray_count += batch->unshadowed[ray] > 0;
        if (batch->ray_count == LIGHT_BATCH_RAYS) {
            cast_rays(batch);
        }
    }
    // In a bright room, the first few lamps leave nothing for the rest to add.
    if (may_be_full && batch->scene->shortcuts) {
        cast_rays(batch);
        find_dim_points(lighting);
    }
}

static void add_target(LightBatch *batch, const LightTarget *target, double *result) {
    const Scene *scene = batch->scene;
    if (batch->point_count + target->point_count > LIGHT_BATCH_POINTS) {
        wy_light_batch_end(batch);
    }
    double *lights = &batch->lights[batch->point_count];
    for (uint32_t i = 0; i < target->point_count; i++) {
        lights[i] = i > 0 && !scene->globals->has_lighting ? lights[0] : wy_base_light(scene, target, i);
    }
    Lighting lighting;
    lighting.target = target;
    lighting.lights = lights;
    find_dim_points(&lighting);
    Page lamps;
    wy_open_page(&lamps);
    for (bool more = true; more && lighting.dim_points; more = wy_turn_page(&lamps)) {
        wy_find_lamps(scene, target, &lamps);
        for (uint32_t i = 0; i < lamps.count && lighting.dim_points; i++) {
            add_lamp(batch, &lighting, (uint32_t)lamps.keys[i]);
        }
    }
    batch->results[batch->target_count] = result;
    batch->point_counts[batch->target_count++] = (uint8_t)target->point_count;
    batch->point_count += target->point_count;
}

void wy_light_batch_add_body(LightBatch *batch, uint32_t slot, const Body *body, double *result) {
    LightTarget target;
    wy_target_body(batch->scene, slot, body, &target);
    add_target(batch, &target, result);
}

void wy_light_batch_add_place(LightBatch *batch, Vec3 position, double height, wary_id actor, double *result) {
    LightTarget target;
    target.actor = actor;
    target.body = NULL;
    target.position = position;
    target.points[0] = wy_add(position, wy_scale(batch->scene->up, height));
    target.point_count = 1;
    add_target(batch, &target, result);
}

double wy_light_on_body(const Scene *scene, uint32_t slot, const Body *body) {
    LightBatch batch;
    double light = 0;
    wy_light_batch_begin(&batch, scene);
    wy_light_batch_add_body(&batch, slot, body, &light);
    wy_light_batch_end(&batch);
    return light;
}
