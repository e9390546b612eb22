// What a debug drawing shows.
#include "explain/canvas.h"
#include "mind/wariness.h"
#include "sense/sight.h"

static const uint32_t STAGE_COLORS[] = {0x7fb8a4ff, 0xf2d94eff, 0xf2913aff, 0xe5484dff};
static const uint32_t CLEAR_COLOR = 0x62d16fff, BLOCKED_COLOR = 0x8a8f98ff, NOISE_COLOR = 0x5aa9f0ff,
                      SCENT_COLOR = 0xb98be8ff;

// How large something without limit is drawn.
static const double UNLIMITED_SIZE = 1000;

// Labels are stacked this far apart above the eye or the target.
static const double LABEL_STEP = 0.4;

static double shown(double range) {
    return isfinite(range) ? range : UNLIMITED_SIZE;
}

static wary_drawing drawing_for(const Mind *mind, int32_t kind, wary_id target, uint32_t stage, double value) {
    return (wary_drawing){.observer = wy_actor_id(mind->scene, mind->slot),
                          .target = target,
                          .kind = kind,
                          .stage = (int32_t)stage,
                          .color = STAGE_COLORS[stage],
                          .value = value};
}

static Vec3 raised(const Scene *scene, Vec3 point, double height) {
    return wy_add(point, wy_scale(scene->up, height));
}

static void draw_reach(const Canvas *canvas, const Mind *mind, const Sense *sense) {
    const Body *body = wy_body(mind->scene, mind->slot);
    uint32_t stage;
    wy_highest_meter(mind, &stage);
    wary_drawing drawing = drawing_for(mind, WARY_DRAW_CONES, 0, stage, 1);
    Text text = wy_text(drawing.text, sizeof drawing.text);
    wy_write(&text, "%s", sense->def.name);
    if (!wy_type_has(sense->def.type, TRAIT_SEES)) {
        wy_draw_sphere(canvas, drawing, body->position, shown(sense->reach) + wy_radius_of(mind->scene, mind->slot));
    }
    for (uint32_t i = 0; i < sense->cone_count; i++) {
        const Cone *cone = &sense->cones[i];
        drawing.value = cone->strength;
        drawing.fov = cone->fov;
        drawing.vertical_fov = cone->vertical_fov;
        Vec3 from = sense->def.from_eye ? wy_eye_of(mind->scene, mind->slot) : body->position;
        Vec3 apex = wy_sub(from, wy_scale(wy_widen(body->facing), cone->back_offset));
        wy_draw_cone(canvas, drawing, body, apex, shown(cone->range) + cone->back_offset);
    }
}

static void draw_ray(const Canvas *canvas, const Mind *mind, Ray ray) {
    uint64_t unanswered = mind->scene->world->unanswered;
    wary_ray traced = wy_trace(mind->scene, ray);
    if (mind->scene->world->unanswered != unanswered) {
        return;
    }
    wary_drawing drawing = drawing_for(mind, WARY_DRAW_RAYS, ray.target, WARY_UNAWARE, traced.transmission);
    drawing.color = traced.transmission > 0 ? CLEAR_COLOR : BLOCKED_COLOR;
    Vec3 hit = wy_add(ray.from, wy_scale(wy_sub(ray.to, ray.from), traced.fraction));
    wy_draw_line(canvas, drawing, ray.from, traced.transmission > 0 ? ray.to : hit);
    if (traced.transmission < 1) {
        wy_draw_point(canvas, drawing, hit, 0);
    }
}

static bool draw_rays(wary_world *world, const Canvas *canvas, const Mind *mind, const Sense *sense) {
    const Scene *scene = mind->scene;
    // The actors' sizes are as fresh as the grid.
    double reach = scene->grid_is_fresh ? sense->reach + wy_reach_allowance(&world->stepper.travel.sizes) : WY_NEVER;
    bool fits = wy_actors_within(scene, wy_body(scene, mind->slot)->position, reach, &world->slots);
    for (uint32_t i = 0; fits && i < world->slots.count; i++) {
        uint32_t target = world->slots.items[i];
        Pairing pairing = wy_pairing(scene, sense, mind->slot, target);
        Finding finding;
        if (wy_admission_fault(scene, sense, mind->slot, target, true) || !wy_reaches(&pairing, &finding) ||
            !finding.needs_rays) {
            continue;
        }
        Ray rays[WARY_MAX_POINTS];
        uint32_t count = wy_aim_at_points(&pairing, &finding, rays);
        for (uint32_t point = 0; point < count; point++) {
            draw_ray(canvas, mind, rays[point]);
        }
    }
    return fits;
}

static void draw_records(const wary_world *world, const Canvas *canvas, const Mind *mind, int32_t kinds) {
    const Scene *scene = mind->scene;
    uint32_t labels = 0;
    for (uint32_t i = 0; i < mind->records->count; i++) {
        const Record *record = wy_record_at(mind, i);
        if (!wy_target_stands(scene, record->target)) {
            continue;
        }
        double meter = wy_meter_at(record, scene->globals->now);
        wary_drawing drawing = drawing_for(mind, WARY_DRAW_MEMORIES, record->target, record->stage, meter);
        Text text = wy_text(drawing.text, sizeof drawing.text);
        wy_write_target(&text, world, record->target);
        Fix fix;
        if ((kinds & WARY_DRAW_MEMORIES) && wy_record_fix(mind->profile, record, &fix)) {
            wary_drawing memory = drawing;
            Text label = wy_text(memory.text, sizeof memory.text);
            wy_write(&label, "%s%s", drawing.text, record->marks & MARK_MISSING ? " (missing)" : "");
            wy_draw_point(canvas, memory, fix.position, fix.uncertainty);
        }
        if ((kinds & WARY_DRAW_METERS) && meter > 0) {
            drawing.kind = WARY_DRAW_METERS;
            wy_write(&text, " %.0f%% %s", 100 * meter, wary_stage_name(record->stage));
            wy_draw_label(canvas, drawing, raised(scene, wy_eye_of(scene, mind->slot), LABEL_STEP * ++labels));
        }
    }
    double wariness = wy_wariness_of(mind) ? wy_wariness_at(mind, scene->globals->now) : 0;
    if ((kinds & WARY_DRAW_METERS) && wariness > 0) {
        wary_drawing drawing = drawing_for(mind, WARY_DRAW_METERS, 0, WARY_UNAWARE, wariness);
        Text text = wy_text(drawing.text, sizeof drawing.text);
        wy_write(&text, "wariness %.0f%%", 100 * wariness);
        wy_draw_label(canvas, drawing, raised(scene, wy_eye_of(scene, mind->slot), LABEL_STEP * (labels + 1)));
    }
}

static wary_status draw_selector(wary_world *world, const Canvas *canvas, const Mind *mind, const Selector *selector) {
    Ranking ranking = {.mind = mind, .selector = selector};
    uint32_t pool;
    wary_status status = wy_rank_now(world, &ranking, &pool);
    if (status != WARY_OK) {
        return wy_unless_unanswered(status);
    }
    for (uint32_t i = 0; i < ranking.ranker->candidates.count; i++) {
        const Candidate *candidate = &ranking.ranker->candidates.items[i];
        const Record *record = candidate->record;
        Fix fix;
        if (!wy_record_fix(mind->profile, record, &fix)) {
            continue;
        }
        bool chosen = record->target == wy_choices(mind)[selector->index].target;
        wary_drawing drawing = drawing_for(mind, WARY_DRAW_TARGETS, record->target, record->stage, candidate->score);
        Text text = wy_text(drawing.text, sizeof drawing.text);
        wy_write(&text, "%s %.2f%s", selector->def.name, candidate->score, chosen ? " *" : "");
        wy_write(&text, "%s", chosen && wy_describe_choice(mind, selector).waiting ? " waiting" : "");
        wy_draw_label(canvas, drawing, raised(mind->scene, fix.position, LABEL_STEP * (selector->index + 1)));
        if (chosen) {
            wy_draw_line(canvas, drawing, wy_body(mind->scene, mind->slot)->position, fix.position);
        }
    }
    return WARY_OK;
}

static wary_status draw_observer(wary_world *world, const Canvas *canvas, uint32_t slot, const wary_draw_def *def) {
    int32_t kinds = def->kinds;
    Mind mind = wy_mind_open(&world->scene, slot, NULL);
    for (uint32_t senses = wy_looking_senses(mind.profile); senses; senses &= senses - 1) {
        const Sense *sense = &mind.profile->senses[wy_lowest_bit(senses)];
        if (!wy_sense_is_on(wy_body(&world->scene, slot), sense->index)) {
            continue;
        }
        if (kinds & WARY_DRAW_CONES) {
            draw_reach(canvas, &mind, sense);
        }
        WY_TRY(wy_fits(world, !(kinds & WARY_DRAW_RAYS) || draw_rays(world, canvas, &mind, sense)));
    }
    draw_records(world, canvas, &mind, kinds);
    for (uint32_t i = 0; (kinds & WARY_DRAW_TARGETS) && i < mind.profile->selector_count; i++) {
        WY_TRY(draw_selector(world, canvas, &mind, &mind.profile->selectors[i]));
    }
    if (kinds & WARY_DRAW_SEARCH) {
        wy_draw_search(world, canvas, slot, def->observer != 0);
    }
    return kinds & WARY_DRAW_PLACES ? wy_draw_places(world, canvas, &mind, def->observer != 0) : WARY_OK;
}

static wary_drawing stimulus_drawing(const wary_world *world, int32_t kind, wary_id source, wary_name tag,
                                     double value) {
    wary_drawing drawing = {.target = wy_live_source(&world->scene, source),
                            .kind = kind,
                            .color = kind == WARY_DRAW_NOISES ? NOISE_COLOR : SCENT_COLOR,
                            .value = value};
    Text text = wy_text(drawing.text, sizeof drawing.text);
    wy_write(&text, "%s", wary_name_text(world, tag));
    return drawing;
}

static void draw_noise(const wary_world *world, const Canvas *canvas, const Noise *noise) {
    double left = 1 - (world->state.globals.now - noise->time) / NOISE_SECONDS;
    if (left > 0) {
        wy_draw_sphere(canvas,
                       stimulus_drawing(world, WARY_DRAW_NOISES, noise->source, noise->tag, noise->loudness * left),
                       noise->position, shown(noise->radius));
    }
}

static void draw_stimuli(const wary_world *world, const Canvas *canvas, int32_t kinds) {
    const State *state = &world->state;
    for (uint32_t slot = 0; (kinds & WARY_DRAW_NOISES) && slot < state->actors.bodies.count; slot++) {
        uint32_t count;
        const Noise *latest = wy_actor_list(&state->actors, slot, LIST_NOISE, &count);
        if (count > 0) {
            draw_noise(world, canvas, latest);
        }
    }
    for (uint32_t i = 0; (kinds & WARY_DRAW_NOISES) && i < world->stray_noise_count && i < STRAY_NOISES; i++) {
        draw_noise(world, canvas, &world->stray_noises[i]);
    }
    if (!(kinds & WARY_DRAW_SCENTS)) {
        return;
    }
    WY_EACH_SCENT(scent, &state->reported.scents) {
        double intensity = wy_scent_intensity(scent, state->globals.now);
        wy_draw_sphere(canvas, stimulus_drawing(world, WARY_DRAW_SCENTS, scent->source, scent->tag, intensity),
                       scent->position, wy_scent_radius(scent, state->globals.now));
    }
}

static wary_status draw_world(wary_world *world, const Canvas *canvas, const wary_draw_def *def) {
    draw_stimuli(world, canvas, def->kinds);
    if (def->kinds & WARY_DRAW_LAMPS) {
        wy_draw_lamps(world, canvas, def->observer);
    }
    if (def->kinds & WARY_DRAW_WAYS) {
        wy_draw_ways(world, canvas, def->observer);
    }
    WY_TRY(def->kinds & WARY_DRAW_GROUND ? wy_draw_ground(world, canvas, def->observer) : WARY_OK);
    if (def->observer) {
        return draw_observer(world, canvas, wy_id_slot(def->observer), def);
    }
    WY_TRY(wy_fits(world, !(def->kinds & WARY_DRAW_RAYS) || wy_build_grid(&world->stepper)));
    WY_EACH_USED(slot, &world->state.actors.ids) {
        WY_TRY(wy_body(&world->scene, slot)->profile ? draw_observer(world, canvas, slot, def) : WARY_OK);
    }
    return WARY_OK;
}

wary_status wary_draw(wary_world *world, const wary_draw_def *def, wary_drawing *drawings, uint32_t stride,
                      uint32_t capacity, uint32_t *count) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    wary_draw_def full;
    wary_draw_def_init(&full, sizeof full);
    full.kinds |= WARY_DRAW_LAMPS | WARY_DRAW_WAYS | WARY_DRAW_SEARCH | WARY_DRAW_PLACES;
    WY_TRY(def ? wy_accept(world, WARY_DEF_DRAW, def, &full) : WARY_OK);
    Mind observer;
    WY_TRY(full.observer ? wy_open(world, full.observer, &observer) : WARY_OK);
    Canvas canvas = {&world->scene, {drawings, stride, capacity, count}, full.lines_only != 0};
    WY_TRY(wy_listing_begin(world, &canvas.listing));
    WY_TRY(wy_commit_light(world));
    Access before = wy_restrict(world, ACCESS_READ);
    wary_status status = draw_world(world, &canvas, &full);
    world->scene.access = before;
    wy_rest(&world->stepper);
    return status;
}
