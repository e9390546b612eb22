// What each place test measures. Those that cast rays do so for a batch of sites at once.
#include "actor/light.h"
#include "place/inquiry.h"

// A ray that lets through no more than this is blocked, as by thick smoke.
static const double BLOCKED = 0.05;

// The points of a body that must all be out of sight: the top of its head, its shoulders and its knees. Heights are
// shares of its eye's.
static const struct { double height, aside; } FIGURE[] = {{1.06, 0}, {0.8, 0.22}, {0.8, -0.22}, {0.35, 0}};

// Light falls on this share of its eye's height.
static const double CHEST = 0.75;

// A threat that cannot get to a site within the longest walk is taken to need this much more.
static const double BEYOND_REACH = 1000;

static Vec3 raised(const Inquiry *inquiry, Vec3 floor, double height) {
    return wy_add(floor, wy_scale(inquiry->scene->up, height));
}

static double eye_height(const Inquiry *inquiry, const PlaceTest *test) {
    return test->crouched ? inquiry->def->crouch_height : inquiry->def->stand_height;
}

static double nearest_threat(const Situation *situation, Vec3 position) {
    double nearest = WY_NEVER;
    for (uint32_t i = 0; i < situation->threat_count; i++) {
        nearest = wy_min(nearest, wy_distance(situation->threats[i].position, position));
    }
    return situation->threat_count > 0 ? nearest : WARY_UNSET;
}

// A target whose facing it has never seen is taken to face the observer.
static double flank_angle(const Inquiry *inquiry, Vec3 position) {
    const Threat *target = inquiry->situation->threats;
    if (inquiry->situation->threat_count == 0) {
        return WARY_UNSET;
    }
    Vec3 facing = wy_level_part(inquiry->scene->up, target->facing);
    facing =
        wy_length(facing) > 0.1 ? facing : wy_level_part(inquiry->scene->up, wy_sub(inquiry->from, target->position));
    return wy_degrees_between(facing, wy_level_part(inquiry->scene->up, wy_sub(position, target->position)));
}

static double nearest_ally(const Siting *siting, Vec3 position) {
    double least = FARTHEST_ALLY * FARTHEST_ALLY;
    for (uint32_t i = 0; i < siting->allies.count; i++) {
        Vec3 way = wy_sub(siting->allies.items[i], position);
        least = wy_min(least, wy_dot(way, way));
    }
    return sqrt(least);
}

// The walk from whichever threat is nearest on foot.
static void flood_from_threats(Inquiry *inquiry) {
    const Situation *situation = inquiry->situation;
    Flood *flood = &inquiry->siting->threat_flood;
    double farthest = 0;
    for (uint32_t i = 0; i < situation->threat_count; i++) {
        farthest = wy_max(farthest, wy_distance(situation->threats[i].position, inquiry->from));
    }
    wy_flood_begin(flood, inquiry->atlas, NO_AREA, situation->threats[0].position,
                   wy_min(farthest, inquiry->max_walk) + 2 * inquiry->max_walk);
    for (uint32_t i = 0; i < situation->threat_count; i++) {
        Vec3 floor = {0};
        AreaId area = wy_area_under(inquiry->atlas, situation->threats[i].position, &floor);
        wy_flood_from(flood, area, floor);
    }
    inquiry->has_threat_flood = true;
}

// The threats' flood goes only as far as the sites that are asked about.
static double lead_at(Inquiry *inquiry, const Site *site) {
    Flood *flood = &inquiry->siting->threat_flood;
    if (inquiry->situation->threat_count == 0) {
        return BEYOND_REACH;
    }
    if (!inquiry->has_threat_flood) {
        flood_from_threats(inquiry);
    }
    while (!wy_flood_has_settled(flood, site->area) && wy_flood_next(flood) != NO_AREA) {
        inquiry->siting->work += 2;
    }
    const Reached *reach = wy_reach_of(flood, site->area);
    double theirs = !reach ? WY_NEVER
                    : reach->walk < 3 * BLOCK_CELLS * inquiry->atlas->frame.cell_size / 2
                        ? nearest_threat(inquiry->situation, site->position)
                        : wy_flood_walk(flood, site->area, site->position);
    return wy_min(theirs - site->walk, BEYOND_REACH);
}

static double value_without_rays(Inquiry *inquiry, const PlaceTest *test, const Site *site) {
    const Situation *situation = inquiry->situation;
    const Scene *scene = inquiry->scene;
    switch (test->kind) {
    case PLACE_DISTANCE:
        return wy_distance(site->position, inquiry->from);
    case PLACE_WALK:
        return site->walk;
    case PLACE_THREAT_DISTANCE:
        return nearest_threat(situation, site->position);
    case PLACE_FLANK:
        return flank_angle(inquiry, site->position);
    case PLACE_HEIGHT:
        return wy_dot(
            wy_sub(site->position, situation->threat_count > 0 ? situation->threats[0].position : inquiry->from),
            scene->up);
    case PLACE_ALLIES:
        return nearest_ally(inquiry->siting, site->position);
    case PLACE_LEAD:
        return lead_at(inquiry, site);
    default: {
        const Function *function = test->test.function;
        double position[3];
        wy_store(position, wy_to_host(scene, site->position));
        inquiry->siting->work++;
        return wy_usable(
            function->call.place_test(function->context, scene->world, wy_actor_id(scene, situation->slot), position));
    }
    }
}

static bool begin_rays(const Inquiry *inquiry, uint64_t count) {
    inquiry->siting->rays.count = 0;
    return wy_inquiry_fits(inquiry, WY_RESERVE(inquiry->atlas->allocator, inquiry->siting->rays, count));
}

// What the threat carries is ignored, since it would tell where he really is.
static void aim_from(const Inquiry *inquiry, const Threat *threat, Vec3 point) {
    Rays *rays = &inquiry->siting->rays;
    rays->items[rays->count++] = (Ray){.from = raised(inquiry, threat->position, inquiry->def->threat_height),
                                       .to = point,
                                       .observer = threat->actor,
                                       .target = wy_actor_id(inquiry->scene, inquiry->situation->slot),
                                       .purpose = WARY_RAY_SIGHT};
}

static bool cast(const Inquiry *inquiry) {
    Siting *siting = inquiry->siting;
    siting->ray_count += siting->rays.count;
    return wy_inquiry_fits(inquiry, wy_cast_all(inquiry->scene, &siting->rays, &siting->staging, &(uint64_t){0}));
}

// Adds 1 to the value of each site in the batch that is hidden from the threat. Most are settled by the first point.
static void count_hidden(const Inquiry *inquiry, const Threat *threat, double height) {
    Siting *siting = inquiry->siting;
    Indices *unseen = &siting->unseen;
    WY_COPY(*unseen, siting->batch);
    for (uint32_t point = 0; point < WY_COUNT(FIGURE) && unseen->count > 0; point++) {
        siting->rays.count = 0;
        for (uint32_t i = 0; i < unseen->count; i++) {
            Vec3 position = siting->sites.items[unseen->items[i]].position;
            Vec3 aside = wy_cross(inquiry->scene->up, wy_sub(position, threat->position));
            aside = wy_scale(aside, FIGURE[point].aside / wy_max(wy_length(aside), WY_TOLERANCE));
            aim_from(inquiry, threat, raised(inquiry, wy_add(position, aside), FIGURE[point].height * height));
        }
        uint32_t kept = 0;
        for (uint32_t i = 0, count = cast(inquiry) ? unseen->count : 0; i < count; i++) {
            unseen->items[kept] = unseen->items[i];
            kept += siting->rays.items[i].transmission <= BLOCKED;
        }
        unseen->count = kept;
    }
    for (uint32_t i = 0; i < unseen->count; i++) {
        siting->sites.items[unseen->items[i]].value++;
    }
}

// Likewise for each from which it would see the threat's head.
static void count_seen(const Inquiry *inquiry, const Threat *threat, double height) {
    Siting *siting = inquiry->siting;
    siting->rays.count = 0;
    for (uint32_t i = 0; i < siting->batch.count; i++) {
        aim_from(inquiry, threat, raised(inquiry, wy_site_in_batch(inquiry, i)->position, height));
    }
    for (uint32_t i = 0, count = cast(inquiry) ? siting->batch.count : 0; i < count; i++) {
        wy_site_in_batch(inquiry, i)->value += siting->rays.items[i].transmission > BLOCKED;
    }
}

static void measure_sight(const Inquiry *inquiry, const PlaceTest *test) {
    const Situation *situation = inquiry->situation;
    Siting *siting = inquiry->siting;
    if (!begin_rays(inquiry, siting->batch.count) ||
        !wy_inquiry_fits(inquiry, WY_RESERVE(inquiry->atlas->allocator, siting->unseen, siting->batch.count))) {
        return;
    }
    for (uint32_t i = 0; i < situation->threat_count; i++) {
        (test->kind == PLACE_HIDDEN ? count_hidden : count_seen)(inquiry, &situation->threats[i],
                                                                 eye_height(inquiry, test));
    }
    for (uint32_t i = 0; i < siting->batch.count; i++) {
        Site *site = wy_site_in_batch(inquiry, i);
        site->value = situation->threat_count > 0 ? site->value / situation->threat_count : test->kind == PLACE_HIDDEN;
    }
}

static void measure_light(const Inquiry *inquiry, const PlaceTest *test) {
    LightBatch lights;
    wy_light_batch_begin(&lights, inquiry->scene);
    for (uint32_t i = 0; i < inquiry->siting->batch.count; i++) {
        Site *site = wy_site_in_batch(inquiry, i);
        wy_light_batch_add_place(&lights, site->position, CHEST * eye_height(inquiry, test),
                                 wy_actor_id(inquiry->scene, inquiry->situation->slot), &site->value);
    }
    wy_light_batch_end(&lights);
    inquiry->siting->ray_count += lights.rays_cast;
}

// A reach's note says whether a threat sees its area: 1 or 0, once that is known. The ways to the sites share most of
// their areas.
static void find_exposed_areas(const Inquiry *inquiry, double height) {
    const Situation *situation = inquiry->situation;
    Siting *siting = inquiry->siting;
    Indices *areas = &siting->unseen;
    areas->count = 0;
    if (!wy_inquiry_fits(inquiry, WY_RESERVE(inquiry->atlas->allocator, *areas, siting->flood.reaches.count))) {
        return;
    }
    for (uint32_t i = 0; i < siting->batch.count; i++) {
        AreaId id = wy_site_in_batch(inquiry, i)->area;
        for (Reached *reach; id != NO_AREA && (reach = wy_reach_of(&siting->flood, id)) && reach->note < 0;
             id = reach->parent) {
            reach->note = 0;
            areas->items[areas->count++] = id;
        }
    }
    for (uint32_t t = 0; t < situation->threat_count && begin_rays(inquiry, areas->count); t++) {
        for (uint32_t i = 0; i < areas->count; i++) {
            aim_from(inquiry, &situation->threats[t],
                     raised(inquiry, wy_area_middle(inquiry->atlas, areas->items[i]), height));
        }
        for (uint32_t i = 0, count = cast(inquiry) ? areas->count : 0; i < count; i++) {
            Reached *reach = wy_reach_of(&siting->flood, areas->items[i]);
            reach->note = siting->rays.items[i].transmission > BLOCKED ? 1 : reach->note;
        }
    }
}

static void measure_exposure(Inquiry *inquiry, const PlaceTest *test) {
    Flood *flood = &inquiry->siting->flood;
    for (uint32_t i = 0; test->crouched != inquiry->notes_are_crouched && i < flood->reaches.count; i++) {
        flood->reaches.items[i].note = -1;
    }
    inquiry->notes_are_crouched = test->crouched;
    find_exposed_areas(inquiry, eye_height(inquiry, test));
    for (uint32_t i = 0; i < inquiry->siting->batch.count; i++) {
        Site *site = wy_site_in_batch(inquiry, i);
        for (const Reached *reach = wy_reach_of(flood, site->area), *before; reach->parent != NO_AREA; reach = before) {
            before = wy_reach_of(flood, reach->parent);
            site->value += ((double)reach->walk - before->walk) * (reach->note + before->note) / 2;
        }
        inquiry->siting->work++;
    }
}

void wy_measure_sites(Inquiry *inquiry, const PlaceTest *test) {
    bool casts_rays = test->kind >= PLACE_HIDDEN && test->kind <= PLACE_EXPOSURE;
    for (uint32_t i = 0; i < inquiry->siting->batch.count; i++) {
        Site *site = wy_site_in_batch(inquiry, i);
        site->value = casts_rays ? 0 : value_without_rays(inquiry, test, site);
    }
    inquiry->siting->work += inquiry->siting->batch.count / 4;
    if (test->kind == PLACE_LIGHT) {
        measure_light(inquiry, test);
    } else if (test->kind == PLACE_EXPOSURE) {
        measure_exposure(inquiry, test);
    } else if (casts_rays) {
        measure_sight(inquiry, test);
    }
}
