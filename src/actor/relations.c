#include "actor/relations.h"

#include "base/digest.h"

// A team's key comes from its text, so the table's order does not depend on when names were interned.
static uint64_t team_key(const Names *names, wary_name team) {
    return team ? wy_name(names, team)->hash | (uint64_t)1 << 63 : 0;
}

void wy_relation_set_keys(const Names *names, Relation *entry) {
    entry->from_key = entry->from_actor ? entry->from_actor : team_key(names, entry->from_team);
    entry->to_key = entry->to_actor ? entry->to_actor : team_key(names, entry->to_team);
}

bool wy_relation_before(const Relation *a, const Relation *b) {
    return a->from_key != b->from_key ? a->from_key < b->from_key : a->to_key < b->to_key;
}

// Where the pair's entry is, or would go.
static uint32_t search(const Actors *actors, const Relation *pair) {
    uint32_t low = 0;
    for (uint32_t high = actors->relations.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (wy_relation_before(&actors->relations.items[middle], pair)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Relation *find(const Actors *actors, uint64_t from_key, uint64_t to_key) {
    Relation pair = {.from_key = from_key, .to_key = to_key};
    uint32_t at = from_key && to_key ? search(actors, &pair) : actors->relations.count;
    bool found = at < actors->relations.count && !wy_relation_before(&pair, &actors->relations.items[at]);
    return found ? &actors->relations.items[at] : NULL;
}

static uint64_t actor_key(const Scene *scene, uint32_t slot) {
    return wy_body(scene, slot)->flags & BODY_RELATED ? wy_actor_id(scene, slot) : 0;
}

Regard wy_regard_overridden(const Scene *scene, uint32_t from, uint32_t to, uint32_t by_teams) {
    const Names *names = &scene->registry.names;
    uint64_t from_keys[2] = {actor_key(scene, from), team_key(names, wy_body(scene, from)->team)};
    uint64_t to_keys[2] = {actor_key(scene, to), team_key(names, wy_body(scene, to)->team)};
    Regard regard = {0, WARY_UNSET};
    // From the most specific entry to the least; naming the target is more specific than naming the observer.
    for (uint32_t i = 0; i < 4 && !regard.relation; i++) {
        const Relation *entry = find(scene->actors, from_keys[i % 2], to_keys[i / 2]);
        if (entry) {
            regard.relation = entry->relation;
            regard.gain = regard.gain == WARY_UNSET ? entry->gain : regard.gain;
        }
    }
    regard.relation = regard.relation ? regard.relation : by_teams;
    regard.gain = regard.gain == WARY_UNSET ? regard.relation != WARY_FRIENDLY : regard.gain;
    return regard;
}

uint32_t wy_relation_for_memo(const Scene *scene, RelationMemo *memo, const Body *from, const Body *to) {
    const Body *bodies = scene->actors->bodies.items;
    uint32_t relation = wy_regard(scene, (uint32_t)(from - bodies), (uint32_t)(to - bodies)).relation;
    if (!((from->flags | to->flags) & (BODY_RELATED | BODY_EVIDENCE))) {
        memo->teams[wy_memo_index(from, to)].from = from->team;
        memo->teams[wy_memo_index(from, to)].to = to->team;
        memo->teams[wy_memo_index(from, to)].relation = relation;
    }
    return relation;
}

bool wy_team_is_united(const Scene *scene, wary_name team) {
    uint64_t key = team_key(&scene->registry.names, team);
    const Relation *entry = find(scene->actors, key, key);
    return team && (!entry || !entry->relation || entry->relation == WARY_FRIENDLY);
}

uint64_t wy_relation_digest(const Relation *entry) {
    Digest digest = wy_digest_begin(DIGEST_RELATION);
    wy_digest_word(&digest, entry->from_key);
    wy_digest_word(&digest, entry->to_key);
    wy_digest_word(&digest, entry->relation);
    wy_digest_number(&digest, entry->gain);
    return wy_digest_end(&digest);
}

static void mark_sides(const Scene *scene, const Relation *entry, bool is_related) {
    wary_id sides[] = {entry->from_actor, entry->to_actor};
    for (uint32_t i = 0; i < WY_COUNT(sides); i++) {
        if (sides[i] && wy_actor_lives(scene, sides[i])) {
            Body *body = &scene->actors->bodies.items[wy_id_slot(sides[i])];
            body->flags = (uint16_t)((body->flags & ~BODY_RELATED) | (is_related ? BODY_RELATED : 0));
        }
    }
}

// An actor that no entry names any longer gets its team's short cuts back. So removing an entry unmarks its sides, and
// this then marks those that other entries still name.
static void mark_all(const Scene *scene) {
    for (uint32_t i = 0; i < scene->actors->relations.count; i++) {
        mark_sides(scene, &scene->actors->relations.items[i], true);
    }
}

bool wy_relations_set(const Scene *scene, Relation entry) {
    Actors *actors = scene->actors;
    wy_relation_set_keys(&scene->registry.names, &entry);
    bool removes = !entry.relation && entry.gain == WARY_UNSET;
    uint32_t at = search(actors, &entry);
    Relation *old = find(actors, entry.from_key, entry.to_key);
    if (old && removes) {
        actors->digest -= wy_relation_digest(old);
        mark_sides(scene, old, false);
        memmove(old, old + 1, (--actors->relations.count - at) * sizeof entry);
        mark_all(scene);
    } else if (old) {
        entry.relation = entry.relation ? entry.relation : old->relation;
        actors->digest += wy_relation_digest(&entry) - wy_relation_digest(old);
        *old = entry;
    } else if (!removes) {
        if (!WY_RESERVE_MORE(wy_allocator(scene), actors->relations, 1)) {
            return false;
        }
        Relation *place = &actors->relations.items[at];
        memmove(place + 1, place, (actors->relations.count++ - at) * sizeof entry);
        *place = entry;
        actors->digest += wy_relation_digest(&entry);
        mark_sides(scene, &entry, true);
    }
    return true;
}

void wy_relations_prune(const Scene *scene) {
    Actors *actors = scene->actors;
    uint32_t count = actors->relations.count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        Relation entry = actors->relations.items[i];
        if ((!entry.from_actor || wy_actor_lives(scene, entry.from_actor)) &&
            (!entry.to_actor || wy_actor_lives(scene, entry.to_actor))) {
            actors->relations.items[kept++] = entry;
        } else {
            actors->digest -= wy_relation_digest(&entry);
            mark_sides(scene, &entry, false);
        }
    }
    actors->relations.count = kept;
    if (kept < count) {
        mark_all(scene);
    }
}
