// Drawing searches and places.
#include "explain/canvas.h"

static const uint32_t SUSPECT_COLOR = 0xe5484d00, GOAL_COLOR = 0xf2913aff, LOOK_COLOR = 0xf2d94eff,
                      PLACE_COLOR = 0x4fc3c700, REJECTED_COLOR = 0x8a8f9850;

// Drawings lie this far above the floor.
static const double LIFT = 0.1;

static Vec3 lifted(const Canvas *canvas, Vec3 position) {
    return wy_add(position, wy_scale(canvas->scene->up, LIFT));
}

// A colour without opacity, made more solid the greater the share.
static uint32_t by_share(uint32_t color, double share) {
    return color | (uint32_t)(0x30 + 0xcf * wy_clamp(share, 0, 1));
}

// As lines there are thousands of these, so each is a small cross and not a star and a circle.
static void draw_mark(const Canvas *canvas, wary_drawing drawing, Vec3 position, double radius) {
    if (!canvas->lines_only) {
        wy_draw_point(canvas, drawing, lifted(canvas, position), radius);
        return;
    }
    const Vec3 arms[] = {{radius, 0, 0}, wy_cross(canvas->scene->up, (Vec3){radius, 0, 0})};
    for (uint32_t i = 0; i < WY_COUNT(arms); i++) {
        wy_draw_line(canvas, drawing, wy_sub(lifted(canvas, position), arms[i]),
                     wy_add(lifted(canvas, position), arms[i]));
    }
}

typedef struct BeliefCanvas {
    const Canvas *canvas;
    wary_drawing drawing;
} BeliefCanvas;

static void draw_belief(const void *context, Vec3 position, wary_belief *belief) {
    const BeliefCanvas *out = context;
    wary_drawing drawing = out->drawing;
    drawing.value = belief->weight;
    drawing.color = by_share(SUSPECT_COLOR, belief->weight);
    if (belief->weight > 0) {
        draw_mark(out->canvas, drawing, position, sqrt(belief->area) / 2);
    }
}

void wy_draw_search(const wary_world *world, const Canvas *canvas, uint32_t slot, bool is_alone) {
    const Scene *scene = canvas->scene;
    const Search *search = wy_search_of(&world->state.searches, scene->actors, slot);
    if (!search) {
        return;
    }
    const Searcher *searcher = wy_searcher_of(scene->actors, slot);
    wary_drawing drawing = {.observer = wy_actor_id(scene, slot),
                            .target = searcher->target,
                            .kind = WARY_DRAW_SEARCH,
                            .stage = (int32_t)search->stage,
                            .color = GOAL_COLOR};
    if (is_alone || search->members[0] == drawing.observer) {
        wy_visit_belief(scene, search, draw_belief, &(BeliefCanvas){canvas, drawing});
    }
    Text text = wy_text(drawing.text, sizeof drawing.text);
    wy_write(&text, "search");
    Vec3 goal = lifted(canvas, wy_searcher_goal(search, searcher));
    wy_draw_line(canvas, drawing, lifted(canvas, wy_body(scene, slot)->position), goal);
    wy_draw_label(canvas, drawing, goal);
    text = wy_text(drawing.text, sizeof drawing.text);
    wy_write(&text, "look");
    drawing.color = LOOK_COLOR;
    wy_draw_line(canvas, drawing, wy_eye_of(scene, slot), wy_searcher_look(scene, slot, search));
}

static void draw_sites(const Canvas *canvas, wary_drawing drawing, const Siting *siting) {
    const double radius = 0.15;
    const SortKeys *ranked = &siting->ranked;
    double best = ranked->count > 0 ? siting->sites.items[ranked->items[0].index].score : 0;
    double worst = ranked->count > 0 ? siting->sites.items[ranked->items[ranked->count - 1].index].score : 0;
    for (uint32_t i = 0; i < siting->sites.count; i++) {
        const Site *site = &siting->sites.items[i];
        drawing.value = site->rejection ? 0 : site->score;
        drawing.color = site->rejection
                            ? REJECTED_COLOR
                            : by_share(PLACE_COLOR, best > worst ? (site->score - worst) / (best - worst) : 1);
        draw_mark(canvas, drawing, site->position, radius);
    }
}

wary_status wy_draw_places(wary_world *world, const Canvas *canvas, const Mind *mind, bool is_alone) {
    for (uint32_t i = 0; i < mind->profile->place_count; i++) {
        const Place *place = &mind->profile->places[i];
        wary_drawing drawing = {.observer = wy_actor_id(mind->scene, mind->slot), .kind = WARY_DRAW_PLACES};
        Text text = wy_text(drawing.text, sizeof drawing.text);
        Situation situation;
        if (wy_size_up(mind, place, &situation) == LACKS_NOTHING && is_alone) {
            wary_status status = wy_rank_sites_now(world, &situation, RANK_EVERYTHING);
            WY_TRY(wy_unless_unanswered(status));
            if (status == WARY_OK) {
                draw_sites(canvas, drawing, &world->stepper.siting);
            }
        }
        if (situation.held) {
            wy_write(&text, "%s %.2f", place->def.name, situation.held->score);
            drawing.value = situation.held->score;
            drawing.color = by_share(PLACE_COLOR, 1);
            wy_draw_line(canvas, drawing, lifted(canvas, wy_body(mind->scene, mind->slot)->position),
                         lifted(canvas, situation.held->position));
            wy_draw_label(canvas, drawing, lifted(canvas, situation.held->position));
        }
    }
    return WARY_OK;
}
