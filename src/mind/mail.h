// The messages in flight. Each is held once, with a list of its recipients, and nothing reads it until it is due.
#ifndef WY_MAIL_H
#define WY_MAIL_H

#include "base/sort.h"
#include "mind/record.h"

enum MessageFlag {
    MESSAGE_NEWS_ONLY = 4,
    MESSAGE_HAS_FIX = 8,
    MESSAGE_HAS_MOTION = 16,
    MESSAGE_FLAGS = MESSAGE_NEWS_ONLY | MESSAGE_HAS_FIX | MESSAGE_HAS_MOTION
};

// One record on its way.
typedef struct Message {
    wary_id from;
    wary_id target; // 0 for a record without an actor
    double sent, arrival;
    double meter; // times the fidelity
    double evidence_time;
    Fix fix;
    Motion motion;
    uint32_t flags; // enum MessageFlag
    uint32_t hops;
    uint32_t silences; // the sender's, at sending
    wary_name tag;
    uint32_t first_recipient, recipient_count; // those whom it has yet to reach
} Message;

typedef struct Mail {
    WY_ARRAY(Message) messages; // in the order of sending; some may have reached everyone
    WY_ARRAY(wary_id) recipients;
    SortKeys arrivals; // derived: a heap of the others, by time and then in the order of sending
} Mail;

// Makes room for one more message. False if memory ran out.
bool wy_mail_reserve(const Allocator *allocator, Mail *mail, uint32_t recipient_count);

// Adds a message, and then each of its recipients, in room that was made. It is not due until it has been scheduled.
void wy_mail_add(Mail *mail, const Message *message);
void wy_mail_add_recipient(Mail *mail, wary_id recipient);

// Schedules the messages from `first` on that have yet to reach someone.
void wy_mail_schedule(Mail *mail, uint32_t first);

// Gives each message that is due by `end` an arrival from `start` to `end`. So those that rounding put just outside a
// step tie with those at its edge, and arrive in the order of sending.
void wy_mail_confine(Mail *mail, double start, double end);

// The message that arrives next, or NULL.
static inline Message *wy_mail_next(const Mail *mail) {
    return mail->arrivals.count > 0 ? &mail->messages.items[mail->arrivals.items[0].index] : NULL;
}

// Takes that message off the schedule, once it has reached everyone. It may move the others.
void wy_mail_finish(Mail *mail);

// Gives back the room that is not in use.
void wy_mail_trim(const Allocator *allocator, Mail *mail);

#endif
