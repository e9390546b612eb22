// Who gets a record when memory is full. A sensed newcomer displaces a record in contact only by being strictly
// nearer or more of a threat, so a standing crowd settles at once and never churns.
#include "mind/contact.h"

// A stimulus without a source joins a record this near.
static const double JOIN_RADIUS = 2;

// With `keep_threats`, nothing displaces a record of a higher rank. Without it, all have the same.
typedef enum Rank { RANK_HARMLESS, RANK_DISTURBANCE, RANK_STRANGER, RANK_ENEMY } Rank;

// What a record is worth keeping for.
typedef struct Worth {
    Rank rank;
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

bool wy_is_bystander(const Mind *mind, wary_id target, uint32_t relation) {
    const Scene *scene = mind->scene;
    return relation == WARY_NEUTRAL && mind->profile->awareness.max_neutral < 1 && wy_body(scene, mind->slot)->team &&
           wy_actor_lives(scene, target) && !(wy_body(scene, wy_id_slot(target))->flags & BODY_EVIDENCE);
}

// `is_of_interest`: it is a threat in the sense above, and no bystander.
static Rank rank_of(const Mind *mind, wary_id target, uint32_t relation, bool is_of_interest) {
    if (!mind->profile->def.keep_threats) {
        return RANK_ENEMY;
    }
    if (!is_of_interest) {
        return RANK_HARMLESS;
    }
    if (relation != WARY_NEUTRAL) {
        return RANK_ENEMY;
    }
    bool is_person =
        wy_actor_lives(mind->scene, target) && !(wy_body(mind->scene, wy_id_slot(target))->flags & BODY_ITEM);
    return is_person ? RANK_STRANGER : RANK_DISTURBANCE;
}

static Worth newcomer_worth(const Mind *mind, wary_id target, double distance) {
    Regard regard = regard_of(mind, target);
    bool threat = is_threat(mind, target, regard.gain);
    return (Worth){
        .rank = rank_of(mind, target, regard.relation, threat && !wy_is_bystander(mind, target, regard.relation)),
        .threat = threat,
        .distance = distance};
}

bool wy_is_threat(const Mind *mind, wary_id target) {
    Worth worth = newcomer_worth(mind, target, 0);
    return worth.threat && worth.rank == RANK_ENEMY;
}

static Worth worth_of(const Mind *mind, const Record *record, double now) {
    double gain = wy_meter_of(record)->gain;
    Worth worth = {.attacker = wy_senses_with(record, ENTRY_HELD) & mind->profile->senses_with[TRAIT_HURTS],
                   .threat = record->flags & RECORD_ITEM ? is_threat(mind, record->target, gain) : gain > 0,
                   .meter = wy_meter_at(record, now),
                   .distance = WY_NEVER};
    // One whose gain is 0 has a meter above 0 only by the word of the host or an ally, who knows better.
    bool is_of_interest = gain > 0 ? worth.threat && !(record->marks & MARK_BYSTANDER) : worth.meter > 0;
    worth.rank =
        worth.attacker && gain > 0 ? RANK_ENEMY : rank_of(mind, record->target, record->relation, is_of_interest);
    WY_EACH_ENTRY(entry, record) {
        if (entry->flags & ENTRY_CONTACT) {
            worth.in_contact = true;
            worth.distance = wy_min(worth.distance, entry->distance);
        }
    }
    return worth;
}

static bool closer(const Worth *a, const Worth *b) {
    return a->rank != b->rank       ? a->rank > b->rank
           : a->threat != b->threat ? a->threat
                                    : wy_above(b->distance, a->distance);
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
    return 8 * (int)worth->rank + 4 * worth->attacker + contact_tier;
}

static bool worth_less(const Worth *a, const Worth *b, const Worth *nearest) {
    if (tier(a, nearest) != tier(b, nearest)) {
        return tier(a, nearest) < tier(b, nearest);
    }
    return a->meter != b->meter ? a->meter < b->meter : a->distance > b->distance;
}

static bool may_displace(const Newcomer *newcomer, Rank rank, bool is_nearest, const Worth *worth) {
    if (newcomer->claim != CLAIM_URGENT && rank != worth->rank) {
        return rank > worth->rank;
    }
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
    Worth own = newcomer_worth(mind, newcomer->target, newcomer->distance);
    bool is_nearest = !nearest.in_contact || closer(&own, &nearest);
    Record *least = NULL;
    Worth least_worth = {0};
    for (uint32_t i = 0; i < mind->records->count; i++) {
        Record *record = wy_record_at(mind, i);
        Worth worth = worth_of(mind, record, now);
        if (record->target && !(record->flags & RECORD_TRACKED) &&
            may_displace(newcomer, own.rank, is_nearest, &worth) &&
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

void wy_note_kind(const Mind *mind, Record *record) {
    const Scene *scene = mind->scene;
    bool is_bystander = wy_is_bystander(mind, record->target, record->relation);
    WY_EACH_ENTRY(entry, record) {
        is_bystander &= !(mind->profile->senses_with[TRAIT_HURTS] >> entry->sense & 1);
    }
    record->marks = (uint8_t)((record->marks & ~MARK_BYSTANDER) | (is_bystander ? MARK_BYSTANDER : 0));
    bool is_item =
        wy_actor_lives(scene, record->target) && (wy_body(scene, wy_id_slot(record->target))->flags & BODY_ITEM);
    record->flags = (uint8_t)((record->flags & ~RECORD_ITEM) | (is_item ? RECORD_ITEM : 0));
}

Record *wy_record_blank(const Mind *mind, RecordRoom *room, wary_id target, double now) {
    Regard regard = regard_of(mind, target);
    Record *record = &room->record;
    *record = (Record){.target = target, .place = NO_PLACE, .relation = (uint8_t)regard.relation};
    wy_note_kind(mind, record);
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
