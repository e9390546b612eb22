// The records that need attention in every step: those that follow a contact curve, or a target during its grace.
#include "sense/perceive.h"

// A host may move its actors less often than it steps, so a move gets at least this long before it is a teleport.
static const double LEAST_MOVE_SECONDS = 0.1;

static bool is_in_grace(const Profile *profile, const Entry *entry, double now) {
    bool is_lost = !(entry->flags & ENTRY_CONTACT) || (entry->flags & ENTRY_IN_GAP);
    return is_lost && !(entry->flags & ENTRY_ESCAPED) &&
           !wy_reached(entry->end + profile->senses[entry->sense].def.grace, now);
}

// Whether the target is further than it could have run from where it was last seen, or followed to.
static bool has_teleported(const Mind *mind, const Record *record, const Entry *entry, const Body *target, double now) {
    const Fix *followed = &wy_hearsay_of(record)->fix;
    bool was_followed = (record->flags & RECORD_TOLD) && followed->time > entry->time && followed->uncertainty == 0;
    Fix last = was_followed ? *followed : (Fix){entry->position, entry->time, 0};
    return wy_distance(target->position, last.position) >
           mind->profile->max_speed * wy_max(now - last.time, LEAST_MOVE_SECONDS);
}

// Grace is for a target that slipped out of view. It must not give away one that hid or died, nor serve a sleeper.
static const Body *followable_target(const Mind *mind, const Record *record, const Entry *entry) {
    const Scene *scene = mind->scene;
    const Body *target = wy_actor_lives(scene, record->target) ? wy_body(scene, wy_id_slot(record->target)) : NULL;
    bool may_follow =
        target && (target->flags & BODY_PERCEIVABLE) && wy_sense_is_on(wy_body(scene, mind->slot), entry->sense);
    return may_follow ? target : NULL;
}

static void follow_in_grace(const Mind *mind, uint32_t place, double now) {
    Record *record = wy_record_at(mind, place);
    const Body *followed = NULL;
    WY_EACH_ENTRY(entry, record) {
        if (!is_in_grace(mind->profile, entry, now)) {
            continue;
        }
        mind->observer->flags |= OBSERVER_FOLLOWING;
        const Body *target = followable_target(mind, record, entry);
        if (target && has_teleported(mind, record, entry, target, now)) {
            entry->flags |= ENTRY_ESCAPED;
        } else if (target) {
            followed = target;
        }
    }
    if (followed) {
        wy_tell_position(mind, record, (Fix){.position = followed->position, .time = now});
        wy_note_changes(mind->observer, wy_place_bit(place));
    }
}

void wy_follow_records(const Mind *mind, double now) {
    mind->observer->flags &= ~(uint32_t)OBSERVER_FOLLOWING;
    for (uint32_t place = 0; place < mind->records->count; place++) {
        if (wy_record_at(mind, place)->flags & (RECORD_RAMPING | RECORD_REPEAT_SLOWED)) {
            wy_plan(mind, wy_record_at(mind, place), now);
        }
        if (mind->profile->has_grace) {
            follow_in_grace(mind, place, now);
        }
    }
}
