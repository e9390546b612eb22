// Relay: what allies tell each other. A message keeps the time of the original evidence, so however it is passed
// round, an alarm never outlasts the ally with the longest memory.
#ifndef WY_RELAY_H
#define WY_RELAY_H

#include "base/sort.h"
#include "mind/mind.h"

enum MessageFlag { MESSAGE_HAS_FIX = 8, MESSAGE_HAS_MOTION = 16 };

// One record on its way to one recipient.
typedef struct Message {
    wary_id from, to; // `to` is 0 once it has arrived
    wary_id target;   // 0 for a record without an actor
    double sent, arrival;
    double meter; // times the fidelity
    double evidence_time;
    Fix fix;
    Motion motion;
    uint32_t flags; // enum MessageFlag
    uint32_t hops;
    uint32_t silences; // the sender's, at sending
    wary_name tag;
} Message;

// In the order of sending.
typedef WY_ARRAY(Message) Messages;

typedef struct Dispatch {
    const Indices *recipients; // slots
    double delay, fidelity;
    bool requested_only; // only the records marked RECORD_SEND
} Dispatch;

// Replaces `friends` with the sender's friends within `radius`. False if memory ran out.
bool wy_find_friends(const Mind *sender, double radius, Indices *friends);

// Posts the sender's records. False, with nothing posted, if memory ran out.
bool wy_post(const Mind *sender, const Dispatch *dispatch, Messages *messages, double now);

// Hands over a message, unless it died on the way, and marks it as arrived. If memory runs out it stays in flight.
void wy_deliver(const Scene *scene, Outbox *outbox, Message *message, double now);

void wy_drop_arrived(Messages *messages);

// What wy_relay_step() works with.
typedef struct Exchange {
    const Scene *scene;
    Messages *messages;
    Outbox *(*outbox_of)(void *context, uint32_t slot);
    void *context;
    SortKeys *agenda;
    Indices *friends;
} Exchange;

// Plays out the step's sendings and arrivals in order of time. False if memory ran out.
bool wy_relay_step(const Exchange *exchange);

#endif
