// Relay: what allies tell each other. A message keeps the time of the original evidence, so however it is passed
// round, an alarm never outlasts the ally with the longest memory.
#ifndef WY_RELAY_H
#define WY_RELAY_H

#include "actor/earshot.h"
#include "mind/mail.h"
#include "mind/mind.h"

// Who is to be told, and the scratch for finding that out.
typedef struct Audience {
    Indices slots;
    SortKeys by_distance;
    Rays rays;
    HostRays staging;
    Ways ways;
} Audience;

// Whom a sender tells.
typedef struct Reach {
    double radius;
    uint32_t most; // 0 is no limit
    bool shouts;
} Reach;

// Makes the audience the sender's friends within reach who can be told, in order of slot; but no more than the nearest
// `most`. A shout needs the level committed, and may call the host. False if memory ran out.
bool wy_find_audience(const Mind *sender, Reach reach, Audience *audience);

// Drops those of the audience whom a shout does not reach. False if memory ran out.
bool wy_keep_in_earshot(const Mind *sender, double radius, Audience *audience);
void wy_audience_free(const Allocator *allocator, Audience *audience);

typedef struct Dispatch {
    const Indices *recipients; // slots
    double delay, fidelity;
    wary_id target; // only its record; 0 for all
    bool news_only;
    bool requested_only; // only the records marked RECORD_SEND
} Dispatch;

// Adds the sender's records to the mail, for the caller to schedule. False, with nothing added, if memory ran out.
bool wy_post(const Mind *sender, const Dispatch *dispatch, Mail *mail, double now);

static inline wary_id wy_next_recipient(const Mail *mail, const Message *message) {
    return mail->recipients.items[message->first_recipient];
}

// Hands a message to its next recipient, unless it died on the way, and strikes that one off its list. False if memory
// ran out, and then it stays in flight.
bool wy_deliver(const Scene *scene, Outbox *outbox, const Mail *mail, Message *message, double now);

// What wy_relay_step() works with.
typedef struct Exchange {
    const Scene *scene;
    Mail *mail;
    OutboxFn *outbox_of;
    void *context;
    SortKeys *wakings;
    Audience *audience;
} Exchange;

// Plays out the step's sendings and arrivals in order of time. False if memory ran out.
bool wy_relay_step(const Exchange *exchange);

#endif
