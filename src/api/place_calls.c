// Listing a place's candidates, and asking for a place once.
#include "api/api.h"

const char *wary_place_rejection_name(int32_t rejection) {
    return wy_word_at(WORDS("accepted", "unreachable", "taken", "failed_test"), rejection);
}

wary_status wy_rank_sites_now(wary_world *world, const Situation *situation, Thoroughness thoroughness) {
    WY_TRY(wy_commit_light(world));
    uint64_t unanswered = world->unanswered;
    Access before = wy_restrict(world, ACCESS_READ);
    bool fits = wy_rank_sites(&world->stepper.siting, situation, thoroughness);
    world->scene.access = before;
    WY_TRY(wy_fits(world, fits));
    return wy_check_answered(world, unanswered);
}

static wary_place_candidate describe_site(const Siting *siting, const Situation *situation, uint32_t index) {
    const Site *site = &siting->sites.items[index];
    wary_place_candidate candidate = {.score = site->rejection ? 0 : site->score,
                                      .rejection = site->rejection,
                                      .failed_test = site->failed_test,
                                      .chosen = site->is_held,
                                      .test_count = situation->place->def.test_count};
    wy_store(candidate.position, wy_to_host(situation->scene, site->position));
    for (uint32_t t = 0; t < WARY_MAX_TESTS; t++) {
        candidate.values[t] = siting->details.items[index].values[t];
        candidate.contributions[t] = site->rejection ? 0 : siting->details.items[index].contributions[t];
    }
    return candidate;
}

wary_status wary_place_candidates(wary_world *world, wary_id observer, wary_name place,
                                  wary_place_candidate *candidates, uint32_t stride, uint32_t capacity,
                                  uint32_t *count) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    Mind mind;
    Listing listing = {candidates, stride, capacity, count};
    WY_TRY(wy_open(world, observer, &mind));
    WY_TRY(wy_check_name(world, "place", place, false));
    int32_t index = wy_place_named(mind.profile, place);
    if (index < 0) {
        return WY_REFUSE(world, WARY_NOT_FOUND, "profile \"%s\" has no place \"%s\"", mind.profile->def.name,
                         wary_name_text(world, place));
    }
    WY_TRY(wy_listing_begin(world, &listing));
    Situation situation;
    if (wy_size_up(&mind, &mind.profile->places[index], &situation) != LACKS_NOTHING) {
        return WARY_OK;
    }
    WY_TRY(wy_rank_sites_now(world, &situation, RANK_EVERYTHING));
    const Siting *siting = &world->stepper.siting;
    for (uint32_t i = 0; i < siting->ranked.count; i++) {
        wary_place_candidate candidate = describe_site(siting, &situation, siting->ranked.items[i].index);
        candidate.in_pool = i < siting->pool;
        wy_listing_add(&listing, &candidate, sizeof candidate);
    }
    for (uint32_t i = 0; i < siting->sites.count; i++) {
        if (siting->sites.items[i].rejection) {
            wary_place_candidate candidate = describe_site(siting, &situation, i);
            wy_listing_add(&listing, &candidate, sizeof candidate);
        }
    }
    return WARY_OK;
}

// Builds the def as the only place of a profile that nobody has. Its selector is the actor's, and is left out.
static wary_status build_alone(wary_world *world, wary_place_def def, Profile **profile) {
    wary_profile_def holder;
    wary_profile_def_init(&holder, sizeof holder);
    def.name = "query";
    def.selector = NULL;
    holder.places = &def;
    holder.place_count = 1;
    wary_problem problem = {.field = ""};
    if (!wy_profile_validate(&world->scene.registry, &holder, &problem)) {
        return WY_REFUSE(world, WARY_INVALID, "place%s %s", problem.path + strlen("places.query"), problem.message);
    }
    *profile = wy_profile_create(&world->scene.registry, &holder, def.name);
    return wy_fits(world, *profile != NULL);
}

static wary_status take_threats(const wary_world *world, const char *selector_name, const wary_place_query_def *query,
                                Situation *situation) {
    if (query->threat[0] != WARY_UNSET) {
        situation->threat_count = 1;
        return wy_check_place(world, "place_query.threat", query->threat, &situation->threats[0].position);
    }
    const Selector *selector = NULL;
    if (selector_name) {
        Mind mind;
        WY_TRY(wy_open(world, query->actor, &mind));
        int32_t index = wy_selector_named(mind.profile, wary_name_find(world, selector_name));
        if (index < 0) {
            return WY_REFUSE(world, WARY_NOT_FOUND, "place.selector is \"%s\", but profile \"%s\" has no such selector",
                             selector_name, mind.profile->def.name);
        }
        selector = &mind.profile->selectors[index];
    }
    wy_recall_threats(situation, selector);
    return WARY_OK;
}

static wary_status find_place(wary_world *world, const char *selector, const wary_place_query_def *query,
                              Situation *situation, wary_place_candidate *found) {
    WY_TRY(take_threats(world, selector, query, situation));
    bool has_center = query->around[0] != WARY_UNSET;
    if (has_center != (situation->place->def.around == WARY_AROUND_GIVEN)) {
        return WY_REFUSE(world, WARY_INVALID,
                         has_center ? "place_query.around is set, but the place does not have `around: given`"
                                    : "place_query.around is missing, and the place has `around: given`");
    }
    WY_TRY(has_center ? wy_check_place(world, "place_query.around", query->around, &situation->center) : WARY_OK);
    if (wy_find_center(situation, has_center ? query->around : NULL) != LACKS_NOTHING ||
        (selector && situation->threat_count == 0)) {
        return WARY_OK;
    }
    WY_TRY(wy_rank_sites_now(world, situation, RANK_TO_REPORT));
    const Siting *siting = &world->stepper.siting;
    // A question may change nothing, so a random pick goes by the step.
    const Site *chosen = wy_pick_site(siting, situation, &(uint32_t){(uint32_t)world->state.globals.steps});
    if (chosen) {
        *found = describe_site(siting, situation, (uint32_t)(chosen - siting->sites.items));
        found->chosen = found->in_pool = 1;
    }
    return WARY_OK;
}

wary_status wary_place_find(wary_world *world, const wary_place_def *def, const wary_place_query_def *query,
                            const double *points, uint32_t point_count, wary_place_candidate *found, uint32_t size) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    wary_place_def full, named;
    wary_place_query_def asked;
    WY_TRY(wy_need(world, def, "def"));
    // It needs no name here, but a def's checks ask for one.
    bool is_whole = def->size == sizeof named;
    named = is_whole ? *def : (wary_place_def){0};
    named.name = "query";
    WY_TRY(wy_accept(world, WARY_DEF_PLACE, is_whole ? &named : def, &full));
    WY_TRY(wy_accept(world, WARY_DEF_PLACE_QUERY, query, &asked));
    WY_TRY(wy_check_actor(world, "place_query.actor", asked.actor));
    WY_TRY(point_count > 0 ? wy_need(world, points, "points") : WARY_OK);
    for (uint32_t i = 0; i < point_count; i++) {
        char what[32];
        Text text = wy_text(what, sizeof what);
        wy_write(&text, "points[%u]", i);
        WY_TRY(wy_check_place(world, what, points + 3 * (size_t)i, &(Vec3){0}));
    }
    WY_TRY(wy_need_items(world, found, size, 1, "found"));
    Registry *registry = &world->scene.registry;
    uint32_t name_count = registry->names.all.count;
    Profile *holder = NULL;
    wary_place_candidate result = {.failed_test = -1};
    wary_status status = build_alone(world, full, &holder);
    if (status == WARY_OK) {
        Situation situation = {.scene = &world->scene,
                               .place = holder->places,
                               .slot = wy_id_slot(asked.actor),
                               .points = points,
                               .point_count = point_count};
        status = find_place(world, full.selector, &asked, &situation, &result);
    }
    wy_profile_destroy(&registry->allocator, holder);
    wy_registry_truncate(registry, name_count);
    if (status == WARY_OK) {
        wy_export(found, size, &result, sizeof result);
    }
    return status;
}
