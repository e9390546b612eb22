// Which lamps light an actor, and what shades it from the others.
#include "actor/light.h"
#include "explain/explain.h"

// A sentence names no more than these, the brightest.
enum { NAMED_LAMPS = 3 };

static void report_lamp(const Scene *scene, const LightTarget *target, uint32_t lamp, LampReportFn *visit,
                        void *context) {
    PlacedLamp placed = wy_place_lamp(scene, lamp, target);
    wary_lamp_report report = {.lamp = wy_ids_at(&wy_level_state(scene->level)->lamp_ids, lamp)};
    Ray weakest = {.transmission = 2};
    for (uint32_t point = 0; point < target->point_count; point++) {
        Ray ray;
        double light = wy_unshadowed_light(&placed, target, point, &ray) / target->point_count;
        if (light > 0) {
            wary_ray staging;
            wy_cast(scene, &ray, 1, &staging);
            report.unshadowed += light;
            report.light += light * ray.transmission;
            weakest = ray.transmission < weakest.transmission ? ray : weakest;
        }
    }
    if (report.unshadowed > 0) {
        report.blocker = weakest.transmission < 1 ? wy_trace(scene, weakest).blocker : 0;
        visit(context, &report, &weakest);
    }
}

void wy_report_lamps(const Scene *scene, uint32_t slot, LampReportFn *visit, void *context) {
    LightTarget target;
    wy_target_body(scene, slot, wy_body(scene, slot), &target);
    Page lamps;
    wy_open_page(&lamps);
    do {
        wy_find_lamps(scene, &target, &lamps);
        for (uint32_t i = 0; i < lamps.count; i++) {
            report_lamp(scene, &target, (uint32_t)lamps.keys[i], visit, context);
        }
    } while (wy_turn_page(&lamps));
}

static void list_report(void *listing, const wary_lamp_report *report, const Ray *weakest) {
    (void)weakest;
    wy_listing_add(listing, report, sizeof *report);
}

wary_status wary_explain_lamps(wary_world *world, wary_id actor, wary_lamp_report *reports, uint32_t stride,
                               uint32_t capacity, uint32_t *count) {
    Listing listing = {reports, stride, capacity, count};
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    WY_TRY(wy_check_actor(world, "actor", actor));
    WY_TRY(wy_listing_begin(world, &listing));
    WY_TRY(wy_commit_light(world));
    uint64_t unanswered = world->unanswered;
    Access before = wy_restrict(world, ACCESS_READ);
    wy_report_lamps(&world->scene, wy_id_slot(actor), list_report, &listing);
    world->scene.access = before;
    return wy_check_answered(world, unanswered);
}

typedef struct BrightestLamps {
    wary_lamp_report named[NAMED_LAMPS + 1];
    uint32_t named_count, other_count;
    double other_light;
} BrightestLamps;

static bool is_brighter(const wary_lamp_report *a, const wary_lamp_report *b) {
    return a->light != b->light ? a->light > b->light : a->unshadowed > b->unshadowed;
}

static void keep_brightest(void *context, const wary_lamp_report *report, const Ray *weakest) {
    (void)weakest;
    BrightestLamps *lamps = context;
    uint32_t place = lamps->named_count++;
    for (; place > 0 && is_brighter(report, &lamps->named[place - 1]); place--) {
        lamps->named[place] = lamps->named[place - 1];
    }
    lamps->named[place] = *report;
    if (lamps->named_count > NAMED_LAMPS) {
        lamps->other_light += lamps->named[--lamps->named_count].light;
        lamps->other_count++;
    }
}

static void write_lamp(Text *text, const wary_world *world, const wary_lamp_report *report) {
    const Lamp *lamp = &wy_level_state(world->scene.level)->lamps.items[wy_id_slot(report->lamp)];
    if (lamp->name) {
        wy_write(text, " + `%s`", wary_name_text(world, lamp->name));
    } else if (lamp->carrier) {
        wy_write(text, " + the lamp of ");
        wy_write_target(text, world, lamp->carrier);
    } else {
        wy_write(text, " + %s", lamp->is_sun ? "the sun" : "a lamp");
    }
    wy_write_number(text, " ", report->light, "");
    if (report->light < report->unshadowed) {
        wy_write_number(text, " (of ", report->unshadowed, ", shaded by ");
        wy_write_blocker(text, world, report->blocker);
        wy_write(text, ")");
    }
}

void wy_write_light(Text *text, const wary_world *world, uint32_t slot) {
    const Scene *scene = &world->scene;
    LightTarget target;
    wy_target_body(scene, slot, wy_body(scene, slot), &target);
    double base = 0, named_light = 0;
    bool is_in_zone = false;
    for (uint32_t point = 0; point < target.point_count; point++) {
        double light = wy_base_light(scene, &target, point);
        is_in_zone |= light != scene->ambient;
        base += light / target.point_count;
    }
    wy_write_number(text, is_in_zone ? "light: zone " : "light: ambient ", base, "");
    BrightestLamps lamps = {0};
    uint64_t unanswered = world->unanswered;
    wy_report_lamps(scene, slot, keep_brightest, &lamps);
    if (world->unanswered != unanswered) {
        wy_write(text, " + lamps, of which the recording cannot tell each one's share");
        return;
    }
    for (uint32_t i = 0; i < lamps.named_count; i++) {
        write_lamp(text, world, &lamps.named[i]);
        named_light += lamps.named[i].light;
    }
    if (lamps.other_count > 0) {
        wy_write(text, " + %u more", lamps.other_count);
        wy_write_number(text, " ", lamps.other_light, "");
    }
    if (wy_above(base + named_light + lamps.other_light, wy_light_on_body(scene, slot, target.body))) {
        wy_write(text, ", but lamps take no point past 1");
    }
}
