// What the world holds of each actor, in arrays by slot. Fields are grouped by how often a step reads them.
#ifndef WY_ACTORS_H
#define WY_ACTORS_H

#include "actor/lists.h"
#include "base/ids.h"
#include "base/maths.h"
#include "base/names.h"
#include "wary/actor.h"

enum BodyFlag {
    BODY_PERCEIVABLE = 1,
    BODY_PERCEIVING = 2,
    BODY_ITEM = 4,
    BODY_EVIDENCE = 8, // an item with an evidence name
    BODY_TAMPERED = 16,
    BODY_RELATED = 32,   // a relation entry names it
    BODY_UPRIGHT = 64,   // its eye and points are straight above it
    BODY_RESHAPED = 128, // it is new since the last step, or its eye or points are; not saved
    BODY_SHADED = 256,   // derived: it has a light of its own or camouflage, so sight must read its Look
    BODY_SIZED = 512,    // derived: it has a radius
    BODY_LARGE = 1024    // derived: it reaches further from its position than a person or a horse does
};

// An item that is not evidence: a pickup, a cover spot, a grenade.
static inline bool wy_is_plain_item(uint32_t flags) {
    return (flags & (BODY_ITEM | BODY_EVIDENCE)) == BODY_ITEM;
}

// Read for every actor in every step: one cache line. A vacant slot is all zero.
typedef struct Body {
    Vec3 position; // in metres
    Vec3f facing;  // of unit length
    Vec3f velocity;
    wary_name team;
    uint32_t ordinal; // among its profile's observers, which spreads their checks over a period
    uint16_t profile; // its slot + 1, or 0
    uint16_t flags;
    uint16_t senses_off;
    uint16_t point_count;
} Body;

// Read for each ray: one cache line.
typedef struct Look {
    wary_offset eye;
    wary_offset point; // the first; LIST_POINTS has them all, unless the default stands
    double light;      // or WARY_UNSET
    double camouflage;
} Look;

// Brings BODY_SHADED up to date.
static inline void wy_note_shading(Body *body, const Look *look) {
    bool is_shaded = look->light != WARY_UNSET || look->camouflage != 0;
    body->flags = (uint16_t)((body->flags & ~BODY_SHADED) | (is_shaded ? BODY_SHADED : 0));
}

// Read now and then.
typedef struct Traits {
    uint64_t serial; // the order of creation, which breaks ties
    uint64_t user_data;
    double alarm, radius;
    wary_name name, evidence;
    wary_name gives, gives_max; // "health" and "max_health"
    uint32_t silences;          // how often it stopped perceiving; a message sent before the latest is dead
    uint32_t unused;
    double scents_until; // derived: when the last of its scents fades
    uint64_t digest;     // derived: see wy_digest_actor()
} Traits;

enum ObserverFlag {
    OBSERVER_REVIEW = 1,    // the host changed something of it since the last step; the other flags are derived
    OBSERVER_FOLLOWING = 2, // a record may need attention in every step: it follows a contact curve, or is in grace
    OBSERVER_CHOOSING = 4,  // its selectors must run
    OBSERVER_SENDING = 8,   // a record may be waiting to be relayed
    OBSERVER_GAPS = 16,     // forgotten records have left gaps in its list
    OBSERVER_HIT = 32       // it may have a note of a hit
};

// Some of an observer's records, by their places in its list. Bit n stands for places n, n + 64, n + 128 and so on, so
// a set may hold more records than were put in it.
typedef uint64_t PlaceSet;
enum { PLACE_SET_BITS = 64 };
#define EVERY_PLACE UINT64_MAX

#define UNCOUNTED UINT32_MAX

// An observer's single values. Those that are derived let a step find its work without reading every record.
typedef struct Observer {
    double wake;       // derived: no record has a turning point before this
    PlaceSet contacts; // derived: holds the records in contact with a checked sense
    PlaceSet changed;  // derived: holds those that changed since the selectors last ran
    double slack; // derived: how far their scores may drift, in all, before a selector must run; see select/choose.c
    double acuity;
    uint32_t contact_count; // derived: no fewer than its checked contacts, or UNCOUNTED
    uint32_t flags;
    uint32_t unknown_count; // records without an actor that it has ever made
    float sharpening;       // by its wariness: its meters rise 1 + this times as fast
} Observer;

typedef struct Attribute {
    double value;
    wary_name name;
    uint32_t unused;
} Attribute;

// An override. Each side is an actor or a team.
typedef struct Relation {
    uint64_t from_key, to_key; // what the table is sorted by
    wary_id from_actor, to_actor;
    double gain; // or WARY_UNSET
    wary_name from_team, to_team;
    uint32_t relation; // or 0
    uint32_t unused;
} Relation;

typedef struct Actors {
    Ids ids;
    WY_ARRAY(Body) bodies;
    WY_ARRAY(Look) looks;
    WY_ARRAY(Traits) traits;
    WY_ARRAY(Observer) observers;
    WY_ARRAY(Shard *) shards; // perhaps more than the slots need
    WY_ARRAY(Relation) relations;
    uint64_t digest; // derived: the sum of the actors' digests and the relations'
} Actors;

static inline Shard *wy_shard_of(const Actors *actors, uint32_t slot) {
    return actors->shards.items[slot / SHARD_SLOTS];
}

// The items of one of an actor's lists.
static inline void *wy_actor_list(const Actors *actors, uint32_t slot, ListKind kind, uint32_t *count) {
    Shard *shard = wy_shard_of(actors, slot);
    *count = wy_shard_list(shard, kind, slot)->count;
    return wy_list_items(shard, kind, slot);
}

static inline uint32_t wy_shards_for(uint32_t slots) {
    return (slots + SHARD_SLOTS - 1) / SHARD_SLOTS;
}

// Makes room for `slots` slots in all, shards included.
bool wy_actors_reserve(const Allocator *allocator, Actors *actors, uint32_t slots);

// Takes a blank slot, for which there is room; and blanks it again.
wary_id wy_actors_take(Actors *actors);
void wy_actors_release(Actors *actors, wary_id id);
void wy_actors_blank(Actors *actors, uint32_t slot);

// Makes the arrays that go by slot as long as the ids. They have the room.
void wy_actors_count_slots(Actors *actors);

// Brings the digest of an actor's look, traits, tags, attributes and points up to date. Only the host's calls change
// those, and each that does must end with this.
void wy_digest_actor(Actors *actors, const Names *names, uint32_t slot);

// How far bodies reach from their positions, in metres: their points down, up and sideways, and their radii.
typedef struct BodySize {
    double below, above, aside, radius;
} BodySize;

BodySize wy_size_of(const Actors *actors, uint32_t slot);

// Brings BODY_SIZED and BODY_LARGE up to date.
void wy_note_size(Actors *actors, uint32_t slot);

// Drops the vacant slots at the end, and gives back the room that lists do not use.
void wy_actors_trim(const Allocator *allocator, Actors *actors);

void wy_actors_free(const Allocator *allocator, Actors *actors);

// The stored attribute, or NULL.
Attribute *wy_attribute_of(const Actors *actors, uint32_t slot, wary_name name);

#endif
