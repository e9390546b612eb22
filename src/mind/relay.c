// Sending and receiving one message.
#include "mind/relay.h"

// The tag by which the receiver tells one record without an actor from another.
static wary_name tag_of(const Record *record) {
    return wy_has_actor(record)      ? 0
           : record->entry_count > 0 ? wy_entry_at(record, 0)->tag
                                     : wy_hearsay_of(record)->tag;
}

static Message compose(const Mind *sender, const Record *record, const Dispatch *dispatch, double now) {
    uint32_t hops = wy_hearsay_of(record)->hops;
    Message message = {.from = wy_actor_id(sender->scene, sender->slot),
                       .target = wy_has_actor(record) ? record->target : 0,
                       .sent = now,
                       .arrival = now + dispatch->delay,
                       .meter = wy_meter_at(record, now) * dispatch->fidelity,
                       .evidence_time = wy_evidence_time(record, now),
                       .motion = *wy_motion_of(record),
                       .flags = record->parts & PART_MOTION ? MESSAGE_HAS_MOTION : 0U,
                       .hops = hops + (hops < UINT16_MAX),
                       .silences = wy_traits(sender->scene, sender->slot)->silences,
                       .tag = tag_of(record)};
    message.flags |= wy_record_fix(sender->profile, record, &message.fix) ? MESSAGE_HAS_FIX : 0U;
    message.flags |= dispatch->news_only ? MESSAGE_NEWS_ONLY : 0U;
    return message;
}

bool wy_post(const Mind *sender, const Dispatch *dispatch, Mail *mail, double now) {
    const Scene *scene = sender->scene;
    bool is_heard = wy_is_perceiving(wy_body(scene, sender->slot)) && dispatch->recipients->count > 0;
    uint32_t message_count = mail->messages.count, recipient_count = mail->recipients.count;
    for (uint32_t i = 0; is_heard && i < sender->records->count; i++) {
        const Record *record = wy_record_at(sender, i);
        bool is_asked_for = dispatch->requested_only ? record->flags & RECORD_SEND
                                                     : !dispatch->target || dispatch->target == record->target;
        if (!is_asked_for || !wy_target_stands(scene, record->target)) {
            continue;
        }
        Message message = compose(sender, record, dispatch, now);
        if (message.meter <= 0) {
            continue;
        }
        if (!wy_mail_reserve(wy_allocator(scene), mail, dispatch->recipients->count)) {
            mail->messages.count = message_count;
            mail->recipients.count = recipient_count;
            return false;
        }
        wy_mail_add(mail, &message);
        for (uint32_t r = 0; r < dispatch->recipients->count; r++) {
            uint32_t slot = dispatch->recipients->items[r];
            wary_id recipient = wy_actor_id(scene, slot);
            if (slot != sender->slot && recipient != message.target && wy_is_perceiving(wy_body(scene, slot))) {
                wy_mail_add_recipient(mail, recipient);
            }
        }
    }
    return true;
}

// What is left of a meter after falling for `seconds` by the receiver's rules.
static double decayed(const Awareness *awareness, double meter, double seconds) {
    for (uint32_t stage = wy_stage_for(awareness, meter); seconds > 0 && awareness->decay[stage] > 0; stage--) {
        double floor = stage > WARY_UNAWARE ? wy_max(awareness->thresholds[stage] - awareness->hysteresis, 0) : 0;
        double needed = wy_max(meter - floor, 0) / awareness->decay[stage];
        if (needed > seconds + WY_INSTANT) {
            return meter - awareness->decay[stage] * seconds;
        }
        if (floor == 0) {
            return 0;
        }
        meter = floor;
        seconds -= needed;
    }
    return meter;
}

static bool is_alive(const Scene *scene, const Message *message, wary_id recipient) {
    return wy_actor_lives(scene, message->from) && wy_actor_lives(scene, recipient) &&
           wy_traits(scene, wy_id_slot(message->from))->silences == message->silences &&
           wy_is_perceiving(wy_body(scene, wy_id_slot(recipient))) &&
           (!message->target || wy_actor_lives(scene, message->target));
}

// A message as it reaches one recipient.
typedef struct Word {
    const Message *message;
    double level, hold_until; // by the recipient's rules
    bool is_first;            // the recipient had no record of the target
} Word;

// Whether the recipient's own contact does all that the message would, but for giving a position.
static bool is_outweighed(const Mind *receiver, const Record *record, const Word *word, double now) {
    const Profile *profile = receiver->profile;
    return (record->flags & RECORD_COUNTING) && wy_has_actor(record) && !profile->awareness.two_stage &&
           profile->def.tracking != WARY_TRACKING_MANUAL && word->level <= wy_meter_at(record, now);
}

static void announce(const Mind *receiver, const Message *message, wary_id target, double now) {
    wary_event *event = wy_emit(receiver, WARY_EVENT_RELAYED, now, target);
    event->other = message->from;
    event->tag = message->tag;
    event->has_position = (message->flags & MESSAGE_HAS_FIX) != 0;
    if (event->has_position) {
        wy_store(event->position, message->fix.position);
    }
}

static void take_word(const Mind *receiver, Record *record, const Word *word, double now) {
    const Message *message = word->message;
    Fix known;
    bool is_placed = wy_record_fix(receiver->profile, record, &known);
    bool is_newer = (message->flags & MESSAGE_HAS_FIX) && (!is_placed || message->fix.time > known.time);
    bool is_news = word->is_first || wy_stage_for(&receiver->profile->awareness, word->level) > record->stage ||
                   (is_newer && (!is_placed || wy_distance(message->fix.position, known.position) > 0));
    if (is_news || !(message->flags & MESSAGE_NEWS_ONLY)) {
        announce(receiver, message, record->target, now);
    } else if (!is_newer && is_outweighed(receiver, record, word, now)) {
        return;
    }
    bool takes_motion = is_newer && (message->flags & MESSAGE_HAS_MOTION);
    record = wy_record_with(receiver, record, PART_METER | PART_HEARSAY | (takes_motion ? PART_MOTION : 0U), NO_SENSE);
    if (is_newer) {
        wy_tell_position(receiver, record, message->fix);
    }
    if (takes_motion) {
        *(Motion *)wy_part(record, PART_MOTION) = message->motion;
    }
    Meter *meter = wy_part(record, PART_METER);
    Hearsay *hearsay = wy_part(record, PART_HEARSAY);
    double own = wy_level_at(meter, now);
    if (!(record->flags & RECORD_COUNTING) && (word->level > own || message->evidence_time > meter->evidence_time)) {
        hearsay->hops = message->hops;
        hearsay->told_by = message->from;
    }
    hearsay->tag = message->tag;
    meter->evidence_time = wy_max(meter->evidence_time, message->evidence_time);
    meter->hold_until = wy_max(meter->hold_until, word->hold_until);
    record->flags |= receiver->profile->def.tracking == WARY_TRACKING_MANUAL ? RECORD_TRACKED : 0;
    wy_meter_put(receiver, record, now, wy_max(own, word->level), false);
}

static void receive(const Mind *receiver, const Message *message, double now) {
    const Awareness *awareness = &receiver->profile->awareness;
    double hold_until = message->evidence_time + wy_hold_seconds(awareness, wy_stage_for(awareness, message->meter));
    double meter = awareness->two_stage ? !wy_reached(hold_until, now)
                                        : decayed(awareness, message->meter, now - wy_max(message->sent, hold_until));
    if (meter <= 0 || (!message->target && receiver->profile->def.tracking == WARY_TRACKING_MANUAL)) {
        return;
    }
    const Fix *place = message->flags & MESSAGE_HAS_FIX ? &message->fix : NULL;
    Record *record = message->target ? wy_find_record(receiver, message->target)
                                     : wy_find_unknown(receiver, NO_SENSE, message->tag, place);
    Word word = {.message = message, .level = meter, .hold_until = hold_until, .is_first = !record};
    if (!record) {
        record = wy_admit(receiver, &(Newcomer){.target = message->target, .claim = CLAIM_TOLD, .meter = meter}, now);
    }
    if (record) {
        take_word(receiver, record, &word, now);
    }
}

bool wy_deliver(const Scene *scene, Outbox *outbox, const Mail *mail, Message *message, double now) {
    wary_id recipient = wy_next_recipient(mail, message);
    if (is_alive(scene, message, recipient)) {
        Mind receiver = wy_mind_open(scene, wy_id_slot(recipient), outbox);
        if (!wy_mind_reserve(&receiver, 1)) {
            return false;
        }
        wy_mind_advance(&receiver, now);
        if (!wy_find_record(&receiver, message->target) && !wy_record_reserve(&receiver)) {
            outbox->out_of_memory = true;
            return false;
        }
        receive(&receiver, message, now);
        wy_mind_advance(&receiver, now);
    }
    message->first_recipient++;
    message->recipient_count--;
    return true;
}
