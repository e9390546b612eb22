// Why a sense does or does not perceive a target.
#include "explain/explain.h"

wary_status wy_begin_question(wary_world *world, wary_id observer, wary_id *target, Mind *mind) {
    WY_TRY(wy_enter(world, ACCESS_WRITE));
    WY_TRY(wy_open(world, observer, mind));
    if (target && !*target) {
        *target = wy_record_of_stray_noise(mind);
    }
    WY_TRY(target && *target ? wy_check_target(world, *target) : WARY_OK);
    return wy_commit_light(world);
}

static void report_factors(const Mind *mind, const Record *record, const Entry *entry, wary_sense_report *report) {
    const Sense *sense = &mind->profile->senses[entry->sense];
    double now = mind->scene->globals->now;
    report->cap = wy_entry_cap(sense, record, entry);
    report->remembered = 1;
    report->in_contact = (entry->flags & ENTRY_CONTACT) != 0;
    report->counts = (entry->flags & ENTRY_COUNTS) != 0;
    report->raw = entry->raw;
    report->normalized = wy_normalized(sense, entry->raw);
    report->strength_factor = wy_curve_at(sense->def.strength_curve, report->normalized);
    report->weight = sense->def.weight * wy_tag_weight(&mind->scene->registry.names, sense, entry->tag);
    report->distance_factor = wy_curve_at(sense->def.distance_curve, entry->distance);
    report->contact_factor = wy_curve_at(sense->def.contact_curve, wy_contact_seconds(entry, now));
    report->age_factor = wy_curve_at(sense->def.age_curve, wy_entry_age(entry, now));
    // The entry keeps only the product, and the velocity may have been dropped or relayed since.
    double unmoved = report->normalized * report->strength_factor * report->weight * report->distance_factor;
    bool is_weighed = sense->def.motion_curve && unmoved > 0 && fabs(entry->base - unmoved) > 1e-12 * unmoved;
    report->motion_factor = is_weighed ? entry->base / unmoved : 1;
    report->score = wy_entry_score(sense, entry, now);
}

void wy_report_finding(const wary_world *world, Finding finding, Ray weakest, wary_sense_report *report) {
    report->reason = finding.reason;
    report->value = finding.value;
    report->limit = finding.limit;
    report->distance = finding.distance;
    report->cone_strength = finding.strength;
    report->visible = finding.visible;
    report->lit = finding.lit;
    if (weakest.transmission < 1) {
        uint64_t unanswered = world->unanswered;
        wary_ray traced = wy_trace(&world->scene, weakest);
        // Whatever muffled an old noise may have moved since, and then cannot be named.
        if ((float)traced.transmission == weakest.transmission && world->unanswered == unanswered) {
            Vec3 way = wy_sub(wy_vec(traced.to), wy_vec(traced.from));
            report->blocker = traced.blocker;
            wy_store(report->blocked_at, wy_add(wy_vec(traced.from), wy_scale(way, traced.fraction)));
        }
    }
}

// Why there is no contact, though nothing stands in the way of one.
static int32_t absence_reason(const Mind *mind, const Sense *sense, const NoiseAccount *noise,
                              const Newcomer *newcomer) {
    bool is_full = mind->records->count >= (uint32_t)mind->profile->def.max_records;
    if (!wy_find_record(mind, newcomer->target) && !noise->is_alarm && is_full &&
        !wy_least_record(mind, newcomer, mind->scene->globals->now)) {
        return WARY_REASON_FULL;
    }
    bool is_checked = wy_checked_senses(mind->profile) >> sense->index & 1;
    return is_checked || noise->is_waiting ? WARY_REASON_WAITING : WARY_REASON_ENDED;
}

static NoiseAccount noise_of(const wary_world *world, const Mind *mind, const Sense *sense, wary_id target) {
    bool may_have_made_one = wy_actor_lives(mind->scene, target) || !target || target == wy_record_of_stray_noise(mind);
    return wy_type_has(sense->def.type, TRAIT_HEARS) && may_have_made_one
               ? wy_account_for_noise(world, mind, sense, wy_live_source(mind->scene, target))
               : wy_no_noise(WARY_REASON_NOTHING);
}

wary_sense_report wy_explain_sense(wary_world *world, const Mind *mind, const Sense *sense, wary_id target) {
    const Scene *scene = &world->scene;
    const Record *record = wy_find_record(mind, target);
    const Entry *entry = record ? wy_entry(record, sense->index) : NULL;
    wary_sense_report report = {.sense = sense->name, .type = sense->def.type, .cap = sense->def.max_awareness};
    uint64_t unanswered = world->unanswered;
    Access before = wy_restrict(world, ACCESS_READ);
    if (entry && (entry->flags & ENTRY_HELD)) {
        report_factors(mind, record, entry, &report);
    }
    bool hears = wy_type_has(sense->def.type, TRAIT_HEARS);
    NoiseAccount noise = noise_of(world, mind, sense, target);
    Finding finding = noise.finding;
    Ray weakest = wy_came_round(noise.roundabout) ? (Ray){.transmission = 1} : noise.ray;
    if (!hears && wy_actor_lives(scene, target)) {
        Pairing pairing = wy_pairing(scene, sense, mind->slot, wy_id_slot(target));
        finding = wy_judge(&pairing, &world->state.reported, &weakest);
    }
    if (world->unanswered != unanswered && !noise.was_out_of_earshot) {
        finding = wy_untested(WARY_REASON_UNANSWERED);
        weakest = (Ray){.transmission = 1};
        noise = wy_no_noise(WARY_REASON_UNANSWERED);
    }
    wy_report_finding(world, finding, weakest, &report);
    unanswered = world->unanswered;
    wy_report_way(scene, sense, &noise, &report);
    noise.is_way_unanswered = world->unanswered != unanswered;
    report.noise_time = noise.time;
    // A stimulus that has landed stays in contact for its duration, whatever has happened since.
    if (entry && report.in_contact && (!wy_is_checked_contact(entry) || !wy_has_actor(record))) {
        report.reason = WARY_REASON_NONE;
        report.distance = entry->distance;
    } else if (report.reason == WARY_REASON_NOTHING && report.remembered) {
        report.reason = WARY_REASON_ENDED;
    } else if (report.reason == WARY_REASON_NONE && !report.in_contact) {
        report.reason = absence_reason(mind, sense, &noise, &(Newcomer){.target = target, .distance = report.distance});
    }
    wy_word_sense(world, mind, target, hears ? &noise : NULL, &report);
    world->scene.access = before;
    return report;
}

wary_status wary_explain_senses(wary_world *world, wary_id observer, wary_id target, wary_sense_report *reports,
                                uint32_t stride, uint32_t capacity, uint32_t *count) {
    Mind mind;
    Listing listing = {reports, stride, capacity, count};
    WY_TRY(wy_begin_question(world, observer, &target, &mind));
    WY_TRY(wy_listing_begin(world, &listing));
    for (uint32_t s = 0; s < mind.profile->sense_count; s++) {
        wary_sense_report report = wy_explain_sense(world, &mind, &mind.profile->senses[s], target);
        wy_listing_add(&listing, &report, sizeof report);
    }
    return WARY_OK;
}

wary_status wary_explain_way(wary_world *world, wary_id observer, wary_name sense, wary_id target,
                             wary_waypoint *points, uint32_t stride, uint32_t capacity, uint32_t *count) {
    Mind mind;
    const Sense *ears;
    Listing listing = {points, stride, capacity, count};
    WY_TRY(wy_begin_question(world, observer, &target, &mind));
    WY_TRY(wy_find_sense(world, &mind, sense, &ears));
    WY_TRY(wy_listing_begin(world, &listing));
    uint64_t unanswered = world->unanswered;
    Access before = wy_restrict(world, ACCESS_READ);
    NoiseAccount noise = noise_of(world, &mind, ears, target);
    if (wy_retrace_way(&world->scene, ears, &noise)) {
        wy_list_waypoints(world, &noise.way, true, &listing);
    }
    world->scene.access = before;
    return wy_check_answered(world, unanswered);
}
