// The ground, and the ways of noises across it, in a debug drawing.
#include "explain/canvas.h"
#include "explain/explain.h"

static const uint32_t OUTLINE_COLORS[] = {[OUTLINE_FLOOR] = 0x6f8fa840,
                                          [OUTLINE_EDGE] = 0x62d16fc0,
                                          [OUTLINE_DOOR] = 0xf2913aff,
                                          [OUTLINE_WINDOW] = 0xf2d94eff};
static const char *const OUTLINE_WORDS[] = {
    [OUTLINE_FLOOR] = "floor", [OUTLINE_EDGE] = "edge", [OUTLINE_DOOR] = "door", [OUTLINE_WINDOW] = "sill"};
static const uint32_t LINK_COLOR = 0xb98be8ff, WAY_COLOR = 0x5aa9f0ff;

// The ground is drawn this far round an observer.
static const double AROUND_OBSERVER = 20;

static void draw_outline(void *context, OutlineKind kind, Vec3 from, Vec3 to) {
    wary_drawing drawing = {.kind = WARY_DRAW_GROUND, .color = OUTLINE_COLORS[kind], .value = 1};
    Text text = wy_text(drawing.text, sizeof drawing.text);
    wy_write(&text, "%s", OUTLINE_WORDS[kind]);
    wy_draw_line(context, drawing, from, to);
}

// The plane lies round and under a level that has floors of its own, and would only clutter the picture of that.
static bool is_plane_in_use(const Scene *scene, wary_id observer) {
    bool has_floors = false;
    WY_EACH_USED(slot, &scene->actors->ids) {
        Floor floor;
        bool counts = observer ? slot == wy_id_slot(observer) : !(wy_body(scene, slot)->flags & BODY_ITEM);
        if (counts && wy_ground_floor(scene->ground, wy_body(scene, slot)->position, &floor) == WARY_OK) {
            if (floor.is_plane) {
                return true;
            }
            has_floors = true;
        }
    }
    return !has_floors;
}

wary_status wy_draw_ground(const wary_world *world, const Canvas *canvas, wary_id observer) {
    const Scene *scene = &world->scene;
    Vec3 center = observer ? wy_body(scene, wy_id_slot(observer))->position : (Vec3){0, 0, 0};
    Vec3 reach = {AROUND_OBSERVER, AROUND_OBSERVER, AROUND_OBSERVER};
    TileRange range = observer ? wy_tiles_between(scene->ground, wy_sub(center, reach), wy_add(center, reach))
                               : wy_tiles_of_level(scene->ground);
    WY_TRY(wy_check_tile_count(world, range, "draw it round one observer"));
    WY_TRY(wy_fits(world, wy_ground_outline(scene->ground, range, is_plane_in_use(scene, observer), draw_outline,
                                            (Canvas *)canvas)));
    const LevelState *level = wy_level_state(scene->level);
    WY_EACH_USED(slot, &level->link_ids) {
        const Link *link = &level->links.items[slot];
        bool is_near = !observer || wy_min(wy_distance(link->ends[0], center), wy_distance(link->ends[1], center)) <=
                                        AROUND_OBSERVER;
        if (link->enabled && is_near) {
            wary_drawing drawing = {.kind = WARY_DRAW_GROUND, .color = LINK_COLOR, .value = link->passes_sound};
            Text text = wy_text(drawing.text, sizeof drawing.text);
            wy_write(&text, "%s", link->name ? wary_name_text(world, link->name) : "link");
            wy_draw_line(canvas, drawing, link->ends[0], link->ends[1]);
        }
    }
    return WARY_OK;
}

static void draw_way(const wary_world *world, const Canvas *canvas, wary_id observer, const Noise *noise,
                     const NoiseOutcome *outcome) {
    const Scene *scene = &world->scene;
    bool is_wanted = wy_came_round(outcome->roundabout) && (!observer || observer == outcome->listener) &&
                     scene->globals->now - noise->time < NOISE_SECONDS && wy_actor_lives(scene, outcome->listener);
    const Body *body = is_wanted ? wy_body(scene, wy_id_slot(outcome->listener)) : NULL;
    int32_t sense = body && body->profile ? wy_sense_named(wy_profile_of(scene, body), outcome->sense) : NO_SENSE;
    NoiseAccount account = wy_recall_noise(noise, outcome);
    if (sense < 0 || !wy_retrace_way(scene, &wy_profile_of(scene, body)->senses[sense], &account)) {
        return;
    }
    wary_drawing drawing = {.observer = outcome->listener,
                            .target = wy_live_source(scene, noise->source),
                            .kind = WARY_DRAW_WAYS,
                            .color = WAY_COLOR,
                            .value = wy_arriving(&account.finding)};
    Text text = wy_text(drawing.text, sizeof drawing.text);
    wy_write(&text, "%s", wary_name_text(world, noise->tag));
    const Waypoint *points = wy_way_points(scene->ground, &account.way);
    for (uint32_t i = account.way.point_count - 1; i > 0; i--) {
        wy_draw_line(canvas, drawing, points[i].position, points[i - 1].position);
    }
}

void wy_draw_ways(const wary_world *world, const Canvas *canvas, wary_id observer) {
    const Actors *actors = world->scene.actors;
    WY_EACH_USED(slot, &actors->ids) {
        uint32_t noises, count;
        const Noise *latest = wy_actor_list(actors, slot, LIST_NOISE, &noises);
        const NoiseOutcome *outcomes = wy_actor_list(actors, slot, LIST_OUTCOMES, &count);
        for (uint32_t i = 0; noises > 0 && i < count; i++) {
            draw_way(world, canvas, observer, latest, &outcomes[i]);
        }
        const StrayOutcome *strays = wy_actor_list(actors, slot, LIST_STRAY_OUTCOMES, &count);
        for (uint32_t i = 0; i < count; i++) {
            Noise noise = wy_stray_noise(&strays[i]);
            draw_way(world, canvas, observer, &noise, &strays[i].outcome);
        }
    }
}
