// The latest noises, as one observer heard or missed them.
#include "explain/explain.h"

enum { MOST_NOISES = 8 };

// In choosing among more, a noise counts as a second older for each metre that it fell short, and a friend's as this
// many seconds older, since squads fill the air with their own footsteps.
static const double FRIEND_SECONDS = 30;

typedef struct NoiseQuery {
    const Sense *sense; // NULL for all
    double since;
    bool without_source;
    bool only_saved; // texts leave out what a save does not hold, so that a replay words them as the game did
} NoiseQuery;

typedef void NoiseReportFn(void *context, const wary_noise_report *report);

typedef struct Pick {
    Noise noise;
    double staleness;
} Pick;

typedef struct Picks {
    const wary_world *world;
    const Mind *mind;
    NoiseQuery query;
    Pick items[MOST_NOISES + 1]; // least stale first
    uint32_t count;
} Picks;

static bool is_asked(const NoiseQuery *query, const Sense *sense) {
    return wy_type_has(sense->def.type, TRAIT_HEARS) && (!query->sense || query->sense == sense);
}

static bool is_same_stray(const Noise *a, const Noise *b) {
    return !a->source && !b->source && a->time == b->time && a->tag == b->tag && a->radius == b->radius &&
           a->loudness == b->loudness && wy_distance(a->aim, b->aim) == 0;
}

static void offer(Picks *picks, const Noise *noise) {
    const Scene *scene = picks->mind->scene;
    uint32_t observer = picks->mind->slot;
    if (noise->time < picks->query.since) {
        return;
    }
    for (uint32_t i = 0; i < picks->count; i++) {
        if (is_same_stray(noise, &picks->items[i].noise)) {
            return;
        }
    }
    double short_by = wy_distance(noise->position, wy_body(scene, observer)->position) - noise->radius;
    bool is_friends = noise->source && wy_are_allies(scene, observer, wy_id_slot(noise->source));
    Pick pick = {*noise, scene->globals->now - noise->time + wy_max(short_by, 0) + (is_friends ? FRIEND_SECONDS : 0)};
    uint32_t place = picks->count;
    for (; place > 0 && pick.staleness <= picks->items[place - 1].staleness; place--) {
        picks->items[place] = picks->items[place - 1];
    }
    picks->items[place] = pick;
    picks->count += picks->count < MOST_NOISES;
}

// A listener keeps the outcome of only its latest noise without a source. So one after that never reached it, and one
// before can be judged again only while everyone still stands as they did.
static bool is_overwritten(const Noise *noise, const StrayOutcome *kept) {
    return kept && noise->time <= kept->time;
}

static bool can_tell_of_stray(const Picks *picks, const Sense *sense, const Noise *noise) {
    const StrayOutcome *kept = wy_stray_outcome_of(picks->mind->scene, picks->mind->slot, sense);
    Noise kept_noise = kept ? wy_stray_noise(kept) : *noise;
    return !is_overwritten(noise, kept) || is_same_stray(noise, &kept_noise) ||
           noise->time >= picks->world->state.globals.previous_time;
}

static void offer_strays(Picks *picks, const Sense *sense) {
    const wary_world *world = picks->world;
    uint32_t count = picks->query.only_saved ? 0 : world->stray_noise_count;
    for (uint32_t i = count > STRAY_NOISES ? count - STRAY_NOISES : 0; i < count; i++) {
        const Noise *noise = &world->stray_noises[i % STRAY_NOISES];
        if (!wy_has_yet_to_land(world, noise) && can_tell_of_stray(picks, sense, noise)) {
            offer(picks, noise);
        }
    }
    const StrayOutcome *kept = wy_stray_outcome_of(picks->mind->scene, picks->mind->slot, sense);
    if (kept) {
        Noise noise = wy_stray_noise(kept);
        noise.position = noise.aim;
        offer(picks, &noise);
    }
}

static void offer_actors(Picks *picks) {
    const Actors *actors = picks->mind->scene->actors;
    WY_EACH_USED(slot, &actors->ids) {
        uint32_t count;
        const Noise *latest = wy_actor_list(actors, slot, LIST_NOISE, &count);
        if (count > 0 && slot != picks->mind->slot && !wy_has_yet_to_land(picks->world, latest)) {
            offer(picks, latest);
        }
    }
}

static void sort_newest_first(Picks *picks) {
    for (uint32_t i = 1; i < picks->count; i++) {
        Pick pick = picks->items[i];
        uint32_t place = i;
        for (; place > 0 && pick.noise.time > picks->items[place - 1].noise.time; place--) {
            picks->items[place] = picks->items[place - 1];
        }
        picks->items[place] = pick;
    }
}

static NoiseAccount account_for_pick(const Picks *picks, const Sense *sense, Noise noise) {
    const Mind *mind = picks->mind;
    const NoiseOutcome *outcome = NULL;
    const StrayOutcome *kept = noise.source ? NULL : wy_stray_outcome_of(mind->scene, mind->slot, sense);
    if (noise.source) {
        outcome = wy_outcome_of(mind->scene, wy_id_slot(noise.source), mind->slot, sense);
    } else if (kept) {
        Noise kept_noise = wy_stray_noise(kept);
        outcome = is_same_stray(&noise, &kept_noise) ? &kept->outcome : NULL;
    }
    // Without outcomes it is judged again.
    double distance = wy_distance(noise.position, wy_body(mind->scene, mind->slot)->position);
    noise.has_outcomes = noise.has_outcomes && !(is_overwritten(&noise, kept) && distance < noise.radius);
    NoiseAccount account = wy_account_for(picks->world, mind, sense, &noise, outcome);
    account.time = noise.time;
    return account;
}

static wary_noise_report report_on(const Picks *picks, const Sense *sense, const Noise *noise) {
    const wary_world *world = picks->world;
    uint64_t unanswered = world->unanswered;
    NoiseAccount account = account_for_pick(picks, sense, *noise);
    if (world->unanswered != unanswered && !account.was_out_of_earshot) {
        account = wy_no_noise(WARY_REASON_UNANSWERED);
    }
    wary_sense_report judged = {.sense = sense->name, .type = sense->def.type};
    bool came_round = wy_came_round(account.roundabout);
    wy_report_finding(world, account.finding, came_round ? (Ray){.transmission = 1} : account.ray, &judged);
    // Looking for a way is costly, and one that was not taken matters only if the noise was missed.
    if (came_round || judged.reason != WARY_REASON_NONE) {
        unanswered = world->unanswered;
        wy_report_way(&world->scene, sense, &account, &judged);
        account.is_way_unanswered = world->unanswered != unanswered;
    }
    wary_noise_report report = {.source = noise->source,
                                .time = noise->time,
                                .radius = noise->radius,
                                .value = judged.value,
                                .limit = judged.limit,
                                .tag = noise->tag,
                                .sense = sense->name,
                                .reason = judged.reason,
                                .came_round = came_round};
    wy_store(report.position, wy_to_host(&world->scene, noise->position));
    Text text = wy_text(report.text, sizeof report.text);
    wy_write_hearing(&text, world, picks->mind, noise->source, &account, &judged);
    return report;
}

// It may call the host, whose access the caller has restricted.
static void report_noises(const wary_world *world, const Mind *mind, NoiseQuery query, NoiseReportFn *visit,
                          void *context) {
    const Profile *profile = mind->profile;
    Picks picks = {.world = world, .mind = mind, .query = query};
    for (uint32_t s = 0; s < profile->sense_count; s++) {
        if (is_asked(&query, &profile->senses[s])) {
            offer_strays(&picks, &profile->senses[s]);
        }
    }
    if (!query.without_source && profile->senses_with[TRAIT_HEARS]) {
        offer_actors(&picks);
    }
    sort_newest_first(&picks);
    for (uint32_t i = 0; i < picks.count; i++) {
        const Noise *noise = &picks.items[i].noise;
        for (uint32_t s = 0; s < profile->sense_count; s++) {
            const Sense *sense = &profile->senses[s];
            if (is_asked(&query, sense) && (noise->source || can_tell_of_stray(&picks, sense, noise))) {
                wary_noise_report report = report_on(&picks, sense, noise);
                visit(context, &report);
            }
        }
    }
}

static void list_report(void *listing, const wary_noise_report *report) {
    wy_listing_add(listing, report, sizeof *report);
}

wary_status wary_explain_noises(wary_world *world, wary_id observer, double since, int32_t without_source,
                                wary_noise_report *reports, uint32_t stride, uint32_t capacity, uint32_t *count) {
    Mind mind;
    Listing listing = {reports, stride, capacity, count};
    WY_TRY(wy_begin_question(world, observer, NULL, &mind));
    WY_TRY(wy_check_number(world, "since", since, -DBL_MAX, DBL_MAX));
    WY_TRY(wy_listing_begin(world, &listing));
    Access before = wy_restrict(world, ACCESS_READ);
    report_noises(world, &mind, (NoiseQuery){.since = since, .without_source = without_source != 0}, list_report,
                  &listing);
    world->scene.access = before;
    return WARY_OK;
}

typedef struct Writer {
    Text *text;
    const wary_world *world;
} Writer;

// Such as "`stone`, without a source, 2 s ago".
static void write_subject(const Writer *writer, const wary_noise_report *report) {
    wy_write(writer->text, report->tag ? "`%s`" : "a noise", wary_name_text(writer->world, report->tag));
    wy_write(writer->text, report->source ? " by " : ", without a source");
    if (report->source) {
        wy_write_target(writer->text, writer->world, report->source);
    }
    wy_write_number(writer->text, ", ", writer->world->state.globals.now - report->time, " s ago");
}

static void write_line(void *context, const wary_noise_report *report) {
    const Writer *writer = context;
    wy_write(writer->text, "noise: ");
    write_subject(writer, report);
    wy_write(writer->text, ", to %s: %s\n", wary_name_text(writer->world, report->sense), report->text);
}

void wy_write_noises(Text *text, wary_world *world, const Mind *mind) {
    Access before = wy_restrict(world, ACCESS_READ);
    report_noises(world, mind, (NoiseQuery){.only_saved = true}, write_line, &(Writer){text, world});
    world->scene.access = before;
}

static void write_clause(void *context, const wary_noise_report *report) {
    const Writer *writer = context;
    if (report->reason != WARY_REASON_UNANSWERED) {
        wy_write(writer->text, "; ");
        write_subject(writer, report);
        wy_write(writer->text, ", was %s", report->text);
    }
}

void wy_write_stray_noise(Text *text, const wary_world *world, const Mind *mind, const Sense *sense) {
    NoiseQuery query = {.sense = sense, .without_source = true, .only_saved = true};
    report_noises(world, mind, query, write_clause, &(Writer){text, world});
}
