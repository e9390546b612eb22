// Who gets a record when memory is full. A sensed newcomer displaces a record in contact only by being strictly
// nearer or more of a threat, so a standing crowd settles at once and never churns.
#include "mind/contact.h"

// A stimulus without a source joins a record this near.
static const double JOIN_RADIUS = 2;

// What a record is worth keeping for.
typedef struct Worth {
    bool attacker, in_contact, threat;
    double meter;
    double distance; // WY_NEVER out of contact
} Worth;

static Regard regard_of(const Mind *mind, wary_id target) {
    bool has_actor = target && wy_id_kind(target) == ID_ACTOR;
    return has_actor ? wy_regard(mind->scene, mind->slot, wy_id_slot(target)) : (Regard){WARY_NEUTRAL, 1};
}

// Friends, passers-by and pickups must not crowd out an enemy, however near they are.
static bool is_threat(const Mind *mind, wary_id target, double gain) {
    uint32_t flags = wy_actor_lives(mind->scene, target) ? wy_body(mind->scene, wy_id_slot(target))->flags : 0U;
    return gain > 0 && !wy_is_plain_item(flags);
}

bool wy_is_threat(const Mind *mind, wary_id target) {
    return is_threat(mind, target, regard_of(mind, target).gain);
}

static Worth worth_of(const Mind *mind, const Record *record, double now) {
    double gain = wy_meter_of(record)->gain;
    Worth worth = {.attacker = wy_senses_with(record, ENTRY_HELD) & mind->profile->senses_with[TRAIT_HURTS],
                   .threat = record->flags & RECORD_ITEM ? is_threat(mind, record->target, gain) : gain > 0,
                   .meter = wy_meter_at(record, now),
                   .distance = WY_NEVER};
    WY_EACH_ENTRY(entry, record) {
        if (entry->flags & ENTRY_CONTACT) {
            worth.in_contact = true;
            worth.distance = wy_min(worth.distance, entry->distance);
        }
    }
    return worth;
}

static bool closer(const Worth *a, const Worth *b) {
    return a->threat != b->threat ? a->threat : wy_above(b->distance, a->distance);
}

// The nearest contact; `in_contact` is false if there is none.
static Worth nearest_contact(const Mind *mind, double now) {
    Worth nearest = {.distance = WY_NEVER};
    for (uint32_t i = 0; i < mind->records->count; i++) {
        Worth worth = worth_of(mind, wy_record_at(mind, i), now);
        if (worth.in_contact && (!nearest.in_contact || closer(&worth, &nearest))) {
            nearest = worth;
        }
    }
    return nearest;
}

static int tier(const Worth *worth, const Worth *nearest) {
    int contact_tier = !worth->in_contact ? 0 : !closer(nearest, worth) ? 3 : worth->threat ? 2 : 1;
    return 4 * worth->attacker + contact_tier;
}

static bool worth_less(const Worth *a, const Worth *b, const Worth *nearest) {
    if (tier(a, nearest) != tier(b, nearest)) {
        return tier(a, nearest) < tier(b, nearest);
    }
    return a->meter != b->meter ? a->meter < b->meter : a->distance > b->distance;
}

static bool may_displace(const Newcomer *newcomer, bool is_nearest, const Worth *worth) {
    switch (newcomer->claim) {
    case CLAIM_URGENT:
        return true;
    case CLAIM_TOLD:
        return !worth->in_contact && !worth->attacker && worth->meter < newcomer->meter;
    default:
        return is_nearest ? !(worth->attacker && worth->in_contact) : !worth->attacker && !worth->in_contact;
    }
}

Record *wy_least_record(const Mind *mind, const Newcomer *newcomer, double now) {
    Worth nearest = nearest_contact(mind, now);
    Worth own = {.threat = wy_is_threat(mind, newcomer->target), .distance = newcomer->distance};
    bool is_nearest = !nearest.in_contact || closer(&own, &nearest);
    Record *least = NULL;
    Worth least_worth = {0};
    for (uint32_t i = 0; i < mind->records->count; i++) {
        Record *record = wy_record_at(mind, i);
        Worth worth = worth_of(mind, record, now);
        if (record->target && !(record->flags & RECORD_TRACKED) && may_displace(newcomer, is_nearest, &worth) &&
            (!least || worth_less(&worth, &least_worth, &nearest))) {
            least = record;
            least_worth = worth;
        }
    }
    return least;
}

static bool is_full(const Mind *mind) {
    return mind->records->count >= (uint32_t)mind->profile->def.max_records;
}

void wy_note_kind(const Scene *scene, Record *record) {
    bool is_item =
        wy_actor_lives(scene, record->target) && (wy_body(scene, wy_id_slot(record->target))->flags & BODY_ITEM);
    record->flags = (uint8_t)((record->flags & ~RECORD_ITEM) | (is_item ? RECORD_ITEM : 0));
}

Record *wy_record_blank(const Mind *mind, RecordRoom *room, wary_id target, double now) {
    Regard regard = regard_of(mind, target);
    Record *record = &room->record;
    *record = (Record){.target = target, .place = NO_PLACE, .relation = (uint8_t)regard.relation};
    wy_note_kind(mind->scene, record);
    if (regard.gain > 0) {
        record->parts = PART_METER;
        Meter *meter = wy_part(record, PART_METER);
        *meter = wy_blank_meter;
        meter->since = now;
        meter->gain = regard.gain;
    }
    return record;
}

Record *wy_admit(const Mind *mind, const Newcomer *newcomer, double now) {
    wy_close_gaps(mind);
    while (is_full(mind)) {
        Record *least = wy_least_record(mind, newcomer, now);
        if (!least) {
            return NULL;
        }
        wy_forget(mind, least, now, WARY_REASON_FULL, false);
        mind->outbox->evictions++;
        wy_close_gaps(mind);
    }
    if (!wy_record_reserve(mind)) {
        mind->outbox->out_of_memory = true;
        return NULL;
    }
    wary_id target = newcomer->target;
    if (!target) {
        mind->observer->unknown_count = mind->observer->unknown_count % UINT32_MAX + 1;
        target = wary_unknown_id(mind->observer->unknown_count);
    }
    RecordRoom room;
    return wy_record_append(mind, wy_record_blank(mind, &room, target, now));
}

// How far apart two places must be, either of which may be missing. Hearing error must not split one spot in two.
static double gap_between(const Fix *a, const Fix *b) {
    return a && b ? wy_distance(a->position, b->position) - a->uncertainty - b->uncertainty : a || b ? WY_NEVER : 0;
}

static double gap_to(const Mind *mind, const Record *record, int32_t sense, wary_name tag, const Fix *place) {
    double gap = WY_NEVER;
    const Hearsay *hearsay = wy_hearsay_of(record);
    if (hearsay->tag == tag && (hearsay->told_by || (record->flags & RECORD_TOLD))) {
        gap = gap_between(place, record->flags & RECORD_TOLD ? &hearsay->fix : NULL);
    }
    WY_EACH_ENTRY(entry, record) {
        if ((sense == NO_SENSE || sense == entry->sense) && entry->tag == tag) {
            Fix own = wy_entry_fix(&mind->profile->senses[entry->sense], entry);
            gap = wy_min(gap, gap_between(place, entry->flags & ENTRY_PLACED ? &own : NULL));
        }
    }
    return gap;
}

Record *wy_find_unknown(const Mind *mind, int32_t sense, wary_name tag, const Fix *place) {
    Record *nearest = NULL;
    double least = WY_NEVER;
    for (uint32_t i = 0; i < mind->records->count; i++) {
        Record *record = wy_record_at(mind, i);
        double gap = wy_has_actor(record) ? WY_NEVER : gap_to(mind, record, sense, tag, place);
        if (gap < least) {
            nearest = record;
            least = gap;
        }
    }
    return wy_above(least, JOIN_RADIUS) ? NULL : nearest;
}
