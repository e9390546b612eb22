// Lamps in a debug drawing.
#include "actor/light.h"
#include "explain/canvas.h"
#include "explain/explain.h"

static const uint32_t LIT_COLOR = 0xffd98aff, UNLIT_COLOR = 0x8a8f98ff;

// A sun's ray is drawn from this many metres away.
static const double SUN_RAY_METERS = 5;

static void draw_lamp(const wary_world *world, const Canvas *canvas, uint32_t slot) {
    PlacedLamp placed = wy_place_lamp(&world->scene, slot, NULL);
    const Lamp *lamp = placed.lamp;
    bool is_lit = wy_lamp_is_lit(lamp);
    wary_drawing drawing = {.target = lamp->carrier,
                            .kind = WARY_DRAW_LAMPS,
                            .color = is_lit ? LIT_COLOR : UNLIT_COLOR,
                            .value = is_lit ? lamp->intensity : 0};
    Text text = wy_text(drawing.text, sizeof drawing.text);
    wy_write(&text, "%s", wary_name_text(world, lamp->name));
    wy_draw_point(canvas, drawing, placed.position, 0);
    if (is_lit && lamp->fov < 360) {
        drawing.fov = lamp->fov;
        wy_draw_cone(canvas, drawing, &(Body){.facing = wy_narrow(placed.direction)}, placed.position, lamp->range);
    } else if (is_lit) {
        wy_draw_sphere(canvas, drawing, placed.position, lamp->range);
    }
}

static void draw_ray(void *context, const wary_lamp_report *report, const Ray *weakest) {
    const Canvas *canvas = context;
    const Lamp *lamp = &wy_level_state(canvas->scene->level)->lamps.items[wy_id_slot(report->lamp)];
    wary_drawing drawing = {.target = weakest->target,
                            .kind = WARY_DRAW_LAMPS,
                            .color = report->light > 0 ? LIT_COLOR : UNLIT_COLOR,
                            .value = report->light / report->unshadowed};
    Vec3 from = lamp->is_sun ? wy_sub(weakest->to, wy_scale(lamp->direction, SUN_RAY_METERS)) : weakest->from;
    wy_draw_line(canvas, drawing, from, weakest->to);
}

static bool is_known_to(const Scene *scene, wary_id observer, uint32_t slot) {
    Mind mind = wy_mind_open(scene, wy_id_slot(observer), NULL);
    return wy_find_record(&mind, wy_actor_id(scene, slot)) != NULL;
}

void wy_draw_lamps(const wary_world *world, const Canvas *canvas, wary_id observer) {
    const Scene *scene = &world->scene;
    const LevelState *level = wy_level_state(scene->level);
    WY_EACH_USED(slot, &level->lamp_ids) {
        const Lamp *lamp = &level->lamps.items[slot];
        if (!lamp->is_sun && (!lamp->carrier || wy_actor_lives(scene, lamp->carrier))) {
            draw_lamp(world, canvas, slot);
        }
    }
    WY_EACH_USED(slot, &scene->actors->ids) {
        if (scene->light_varies && !wy_has_own_light(scene, slot) &&
            (!observer || is_known_to(scene, observer, slot))) {
            wy_report_lamps(scene, slot, draw_ray, (void *)canvas);
        }
    }
}
