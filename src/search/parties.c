// Who searches for what: the news that begins or moves a search, joining an ally's, and leaving.
#include "search/search.h"
#include "squad/slots.h"

// Two stimuli without a source are one disturbance within this, beyond their errors.
static const double SAME_DISTURBANCE = 4;

// A contact that goes on, such as with a scent, is news again once it has moved this far.
static const double NEWS_MOVE = 1.5;

// While news is this recent, one who is this much nearer to it takes the place of the farthest searcher.
static const double RELIEF_SECONDS = 4, RELIEF_LEAD = 5;

// Under this many metres a second, a target has no course.
static const double LEAST_SPEED = 0.5;

// One who was seen to go faster than assumed is taken to keep that up, to at most this many times as fast.
static const double MOST_HASTE = 3;

typedef struct News {
    wary_id record; // 0 if there is none
    wary_id target; // as a search has it
    Fix fix;
    Vec3f velocity;
    uint32_t stage;
    bool is_actor;
} News;

// What an observer's records say.
typedef struct Tidings {
    News news;      // the most important that it has not heeded
    News in_hand;   // an actor that it is aware of and in touch with
    Fix latest;     // of all that it could search on
    uint32_t stage; // likewise, the highest
} Tidings;

bool wy_is_worth_seeking(const Scene *scene, const Record *record) {
    bool is_plain_item = (record->flags & RECORD_ITEM) && wy_actor_lives(scene, record->target) &&
                         wy_is_plain_item(wy_body(scene, wy_id_slot(record->target))->flags);
    return record->relation != WARY_FRIENDLY && !(record->marks & MARK_BYSTANDER) && !is_plain_item &&
           wy_target_stands(scene, record->target);
}

bool wy_is_in_touch(const Profile *profile, const Record *record) {
    return (wy_senses_with(record, ENTRY_CONTACT) & profile->senses_with[TRAIT_LOOKS]) != 0;
}

static bool is_fresh(const Mind *mind, const Searcher *searcher, const Record *record, const Fix *fix) {
    if (!searcher || record->stage > searcher->heeded_stage) {
        return true;
    }
    const Entry *entry = wy_locating_entry(mind->profile, record);
    bool lingers = entry && !(mind->profile->senses_with[TRAIT_LOOKS] >> entry->sense & 1) &&
                   (entry->flags & ENTRY_CONTACT) && entry->end == WY_NEVER && entry->start <= searcher->heeded_time &&
                   wy_distance(fix->position, searcher->heeded_position) < NEWS_MOVE;
    return fix->time > searcher->heeded_time && !lingers;
}

static bool matters_more(const News *a, const News *b) {
    return a->stage != b->stage         ? a->stage > b->stage
           : a->is_actor != b->is_actor ? a->is_actor
                                        : a->fix.time > b->fix.time;
}

// `search`, its present one, may be NULL.
static Tidings read_records(const Mind *mind, const Search *search) {
    const wary_search_def *def = mind->profile->def.search;
    const Searcher *searcher = wy_searcher_of(mind->scene->actors, mind->slot);
    uint32_t least_stage = def->investigate > 0 || search ? WARY_SUSPICIOUS : WARY_ALERTED;
    Tidings tidings = {0};
    for (uint32_t place = 0; place < mind->records->count; place++) {
        const Record *record = wy_record_at(mind, place);
        News news = {.record = record->target, .stage = record->stage};
        if (record->stage < least_stage || !wy_is_worth_seeking(mind->scene, record) ||
            !wy_record_fix(mind->profile, record, &news.fix)) {
            continue;
        }
        news.target = wy_has_actor(record) ? record->target : 0;
        news.velocity = wy_motion_of(record)->velocity;
        news.is_actor = news.target && !(record->flags & RECORD_ITEM);
        bool is_sought = search && news.is_actor && search->target == news.target;
        if (wy_is_in_touch(mind->profile, record)) {
            if (news.is_actor && record->stage == WARY_AWARE && (is_sought || !tidings.in_hand.record)) {
                tidings.in_hand = news;
            }
            if (!is_sought) {
                continue;
            }
        }
        tidings.stage = news.stage > tidings.stage ? news.stage : tidings.stage;
        tidings.latest = news.fix.time >= tidings.latest.time ? news.fix : tidings.latest;
        if (!wy_reached(news.fix.time + def->duration, mind->scene->span.end) &&
            is_fresh(mind, searcher, record, &news.fix) && matters_more(&news, &tidings.news)) {
            tidings.news = news;
        }
    }
    return tidings;
}

static void emit(const Mind *mind, int32_t type, const Search *search, int32_t reason) {
    wary_event *event =
        wy_emit(mind, type, mind->scene->span.end, wy_searcher_of(mind->scene->actors, mind->slot)->target);
    wy_store(event->position, search->origin);
    event->has_position = 1;
    event->reason = reason;
}

void wy_leave_search(Searches *searches, const Mind *mind, int32_t reason) {
    const Actors *actors = mind->scene->actors;
    Search *search = wy_search_of(searches, actors, mind->slot);
    if (!search) {
        return;
    }
    emit(mind, WARY_EVENT_SEARCH_ENDED, search, reason);
    Searcher *searcher = wy_searcher_of(actors, mind->slot);
    *searcher = (Searcher){.heeded_time = searcher->heeded_time,
                           .heeded_position = searcher->heeded_position,
                           .heeded_stage = searcher->heeded_stage,
                           .flags = searcher->flags & SEARCHER_WAITS};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < search->member_count; i++) {
        search->members[kept] = search->members[i];
        kept += wy_id_slot(search->members[i]) != mind->slot;
    }
    search->members[kept] = 0;
    search->member_count = kept;
    if (kept == 0) {
        wy_remove_search(searches, actors, search);
    }
}

// Starts the belief afresh if the news is newer than its own.
static void tell(const Mind *mind, Search *search, const News *news) {
    if (news->stage > search->stage || news->fix.time > search->news_time) {
        search->until =
            wy_max(search->until, wy_max(news->fix.time, search->news_time) + mind->profile->def.search->duration);
        search->stage = news->stage > search->stage ? news->stage : search->stage;
    }
    if (news->fix.time <= search->news_time && search->member_count > 0) {
        return;
    }
    search->origin = news->fix.position;
    double speed = wy_length(wy_widen(news->velocity));
    search->course = wy_narrow(wy_scale(wy_widen(news->velocity), speed > LEAST_SPEED ? 1 / speed : 0));
    double assumed = mind->profile->def.search->speed;
    search->speed = wy_clamp(speed, assumed, wy_min(MOST_HASTE * assumed, 1000));
    search->news_time = news->fix.time;
    search->uncertainty = wy_min(news->fix.uncertainty, search->radius / 2);
    search->flags &= SEARCH_HUNTS;
    wy_drop_belief(search);
    for (uint32_t i = 0; i < search->member_count; i++) {
        wy_drop_goal(wy_searcher_of(mind->scene->actors, wy_id_slot(search->members[i])));
    }
}

static Search *allied_search(const Parties *parties, uint32_t slot, const News *news) {
    for (uint32_t i = 0; i < parties->searches->count; i++) {
        Search *search = &parties->searches->all.items[i];
        if (search->target != news->target) {
            continue;
        }
        // Squads that have not met, each with its own old news, are not made one.
        double reach = news->target ? search->radius : SAME_DISTURBANCE + search->uncertainty + news->fix.uncertainty;
        if (wy_distance(search->origin, news->fix.position) <= reach &&
            wy_are_allies(parties->scene, slot, wy_id_slot(search->members[0]))) {
            return search;
        }
    }
    return NULL;
}

// The member whom a newcomer would relieve, or 0.
static wary_id member_to_relieve(const Mind *mind, const Search *search, const News *news) {
    const Scene *scene = mind->scene;
    Vec3 origin = news->fix.time > search->news_time ? news->fix.position : search->origin;
    double farthest = wy_distance(wy_body(scene, mind->slot)->position, origin) + RELIEF_LEAD;
    wary_id member = 0;
    for (uint32_t i = 0; i < search->member_count; i++) {
        double distance = wy_distance(wy_body(scene, wy_id_slot(search->members[i]))->position, origin);
        member = distance > farthest ? search->members[i] : member;
        farthest = wy_max(farthest, distance);
    }
    return wy_reached(wy_max(news->fix.time, search->news_time) + RELIEF_SECONDS, scene->span.end) ? 0 : member;
}

static bool take_up(const Parties *parties, const Mind *mind, const News *news) {
    const Scene *scene = mind->scene;
    const wary_search_def *def = mind->profile->def.search;
    Search *search = allied_search(parties, mind->slot, news);
    bool is_alarming = news->stage >= WARY_ALERTED || (search && search->stage >= WARY_ALERTED);
    Mind relieved = {0};
    if (search && search->member_count >= (is_alarming ? (uint32_t)def->max_searchers : 1)) {
        wary_id member = member_to_relieve(mind, search, news);
        if (!member) {
            return true;
        }
        relieved = wy_party_mind(parties, wy_id_slot(member));
        if (!WY_RESERVE_MORE(wy_allocator(scene), *relieved.outbox->events, 2)) {
            return false;
        }
    }
    if (!search) {
        search = wy_add_search(wy_allocator(scene), parties->searches);
        if (!search) {
            return false;
        }
        search->target = news->target;
        search->radius = def->radius;
        search->flags = news->is_actor ? SEARCH_HUNTS : 0;
    }
    tell(mind, search, news);
    Searcher *searcher = wy_searcher_of(scene->actors, mind->slot);
    searcher->search = (uint32_t)(search - parties->searches->all.items) + 1;
    searcher->target = news->record;
    searcher->since = scene->span.end;
    searcher->was_at = wy_body(scene, mind->slot)->position;
    // The search must have a member at all times, and there may be no room for one more.
    bool is_full = search->member_count == WARY_MAX_SEARCHERS;
    if (is_full) {
        wy_leave_search(parties->searches, &relieved, WARY_REASON_RELIEVED);
    }
    search->members[search->member_count++] = wy_actor_id(scene, mind->slot);
    if (relieved.scene && !is_full) {
        wy_leave_search(parties->searches, &relieved, WARY_REASON_RELIEVED);
    }
    emit(mind, WARY_EVENT_SEARCH_BEGAN, search, WARY_REASON_NONE);
    return true;
}

// A stimulus without a source may be the target's doing, so it moves any search. That is how a thrown stone works.
static bool act_on(const Parties *parties, const Mind *mind, const News *news) {
    Search *search = wy_search_of(parties->searches, mind->scene->actors, mind->slot);
    if (wy_distance(news->fix.position, wy_body(mind->scene, mind->slot)->position) >
        mind->profile->def.search->radius) {
        return true;
    }
    bool hunts = search && (search->flags & SEARCH_HUNTS);
    if (search && (news->is_actor ? news->target == search->target : !news->target || !hunts)) {
        tell(mind, search, news);
        return true;
    }
    if (hunts && (!news->is_actor || news->stage <= search->stage)) {
        return true;
    }
    wy_leave_search(parties->searches, mind, WARY_REASON_DIVERTED);
    return take_up(parties, mind, news);
}

static Searcher *make_searcher(const Mind *mind) {
    Searcher *searcher = wy_searcher_of(mind->scene->actors, mind->slot);
    return searcher ? searcher
                    : wy_list_push(wy_allocator(mind->scene), mind->shard, LIST_SEARCHER, mind->slot, sizeof *searcher);
}

static void note_as_heeded(Searcher *searcher, const Tidings *tidings) {
    searcher->heeded_time = wy_max(searcher->heeded_time, tidings->latest.time);
    searcher->heeded_position = tidings->latest.position;
    searcher->heeded_stage = tidings->stage;
}

bool wy_ignore_news(const Mind *mind) {
    Tidings tidings = mind->profile->def.search ? read_records(mind, NULL) : (Tidings){0};
    Searcher *searcher = tidings.stage ? make_searcher(mind) : NULL;
    if (searcher) {
        note_as_heeded(searcher, &tidings);
    }
    return searcher || !tidings.stage;
}

static int32_t reason_to_leave(const Mind *mind, const Search *search) {
    const Scene *scene = mind->scene;
    return !mind->profile->def.search                                                 ? WARY_REASON_PROFILE
           : !wy_is_perceiving(wy_body(scene, mind->slot))                            ? WARY_REASON_DISABLED
           : (search->flags & SEARCH_HUNTS) && !wy_actor_lives(scene, search->target) ? WARY_REASON_REMOVED
                                                                                      : WARY_REASON_NONE;
}

static void leave_for(const Parties *parties, const Mind *mind, Search *search, const News *in_hand) {
    bool is_sought = !(search->flags & SEARCH_HUNTS) || search->target == in_hand->target;
    if (is_sought) {
        tell(mind, search, in_hand);
    }
    // Losing him again is news, however soon.
    wy_searcher_of(mind->scene->actors, mind->slot)->heeded_stage = WARY_UNAWARE;
    wy_leave_search(parties->searches, mind, is_sought ? WARY_REASON_FOUND : WARY_REASON_DIVERTED);
}

bool wy_heed_news(const Parties *parties, uint32_t slot) {
    const Scene *scene = parties->scene;
    Mind mind = wy_party_mind(parties, slot);
    Search *search = wy_search_of(parties->searches, scene->actors, slot);
    int32_t reason = search ? reason_to_leave(&mind, search) : WARY_REASON_NONE;
    bool may_search = !reason && mind.profile->def.search && wy_is_perceiving(wy_body(scene, slot));
    Tidings tidings = may_search ? read_records(&mind, search) : (Tidings){0};
    if (!search && (!tidings.news.record || tidings.in_hand.record)) {
        return true;
    }
    if (!WY_RESERVE_MORE(wy_allocator(scene), *mind.outbox->events, 3) || !make_searcher(&mind)) {
        return false;
    }
    if (search && tidings.in_hand.record) {
        leave_for(parties, &mind, search, &tidings.in_hand);
        return true;
    }
    if (tidings.news.record) {
        if (!act_on(parties, &mind, &tidings.news)) {
            return false;
        }
        note_as_heeded(wy_searcher_of(scene->actors, slot), &tidings);
        search = wy_search_of(parties->searches, scene->actors, slot);
    }
    if (search && (reason || wy_reached(search->until, scene->span.end))) {
        wy_leave_search(parties->searches, &mind, reason ? reason : WARY_REASON_TIMEOUT);
    }
    return true;
}
