#include "actor/actors.h"

#include "base/digest.h"

bool wy_actors_reserve(const Allocator *allocator, Actors *actors, uint32_t slots) {
    if (!wy_ids_reserve(allocator, &actors->ids, slots) || !WY_RESERVE(allocator, actors->bodies, slots) ||
        !WY_RESERVE(allocator, actors->looks, slots) || !WY_RESERVE(allocator, actors->traits, slots) ||
        !WY_RESERVE(allocator, actors->observers, slots) ||
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
        !WY_RESERVE(allocator, actors->shards, wy_shards_for(slots))) {
        return false;
    }
    while (actors->shards.count < wy_shards_for(slots)) {
        Shard *shard = wy_shard_create(allocator);
        if (!shard) {
            return false;
        }
        actors->shards.items[actors->shards.count++] = shard;
    }
    return true;
}

void wy_actors_blank(Actors *actors, uint32_t slot) {
    actors->bodies.items[slot] = (Body){0};
    actors->looks.items[slot] = (Look){0};
    actors->traits.items[slot] = (Traits){0};
    actors->observers.items[slot] = (Observer){.wake = WY_NEVER};
    for (int kind = 0; kind < LIST_KINDS; kind++) {
        *wy_shard_list(wy_shard_of(actors, slot), (ListKind)kind, slot) = (List){0};
    }
}

void wy_actors_count_slots(Actors *actors) {
    actors->bodies.count = actors->looks.count = actors->traits.count = actors->observers.count =
        actors->ids.generations.count;
}

wary_id wy_actors_take(Actors *actors) {
    wary_id id = wy_ids_take(&actors->ids);
    wy_actors_count_slots(actors);
    wy_actors_blank(actors, wy_id_slot(id));
    return id;
}

void wy_actors_release(Actors *actors, wary_id id) {
    actors->digest -= actors->traits.items[wy_id_slot(id)].digest;
    wy_actors_blank(actors, wy_id_slot(id));
    wy_ids_release(&actors->ids, id);
}

WY_INLINE void digest_offset(Digest *digest, wary_offset offset) {
    wy_digest_vector(digest, (Vec3){offset.forward, offset.up, offset.right});
}

static void digest_lists(Digest *digest, const Actors *actors, const Names *names, uint32_t slot) {
    uint32_t count;
    const wary_name *tags = wy_actor_list(actors, slot, LIST_TAGS, &count);
    wy_digest_word(digest, count);
    for (uint32_t i = 0; i < count; i++) {
        wy_digest_name(digest, names, tags[i]);
    }
    const Attribute *attributes = wy_actor_list(actors, slot, LIST_ATTRIBUTES, &count);
    wy_digest_word(digest, count);
    for (uint32_t i = 0; i < count; i++) {
        wy_digest_name(digest, names, attributes[i].name);
        wy_digest_number(digest, attributes[i].value);
    }
    const wary_offset *points = wy_actor_list(actors, slot, LIST_POINTS, &count);
    wy_digest_word(digest, count);
    for (uint32_t i = 0; i < count; i++) {
        digest_offset(digest, points[i]);
    }
}

// User data is left out: it is often a pointer, which differs from run to run.
void wy_digest_actor(Actors *actors, const Names *names, uint32_t slot) {
    const Look *look = &actors->looks.items[slot];
    Traits *traits = &actors->traits.items[slot];
    Digest digest = wy_digest_begin(DIGEST_ACTOR);
    wy_digest_word(&digest, slot);
    digest_offset(&digest, look->eye);
    digest_offset(&digest, look->point);
    wy_digest_number(&digest, look->light);
    wy_digest_number(&digest, look->camouflage);
    wy_digest_word(&digest, traits->serial);
    wy_digest_number(&digest, traits->alarm);
    wy_digest_number(&digest, traits->radius);
    wy_digest_name(&digest, names, traits->name);
    wy_digest_name(&digest, names, traits->evidence);
    wy_digest_name(&digest, names, traits->gives);
    wy_digest_name(&digest, names, traits->gives_max);
    wy_digest_word(&digest, traits->silences);
    digest_lists(&digest, actors, names, slot);
    actors->digest += wy_digest_end(&digest) - traits->digest;
    traits->digest = wy_digest_end(&digest);
}

BodySize wy_size_of(const Actors *actors, uint32_t slot) {
    uint32_t count;
    const wary_offset *listed = wy_actor_list(actors, slot, LIST_POINTS, &count);
    const wary_offset *points = count > 1 ? listed : &actors->looks.items[slot].point;
    BodySize size = {.radius = actors->traits.items[slot].radius};
    for (uint32_t i = 0; i == 0 || i < count; i++) {
        size.below = wy_max(size.below, -points[i].up);
        size.above = wy_max(size.above, points[i].up);
        size.aside =
            wy_max(size.aside, sqrt(points[i].forward * points[i].forward + points[i].right * points[i].right));
    }
    return size;
}

void wy_note_size(Actors *actors, uint32_t slot) {
    BodySize size = wy_size_of(actors, slot);
    bool is_large = size.above > 3 || wy_max(size.below, wy_max(size.aside, size.radius)) > 1.5;
    Body *body = &actors->bodies.items[slot];
    body->flags = (uint16_t)((body->flags & ~(BODY_SIZED | BODY_LARGE)) | (size.radius > 0 ? BODY_SIZED : 0) |
                             (is_large ? BODY_LARGE : 0));
}

void wy_actors_trim(const Allocator *allocator, Actors *actors) {
    wy_ids_trim(allocator, &actors->ids);
    wy_actors_count_slots(actors);
    while (actors->shards.count > wy_shards_for(actors->bodies.count)) {
        wy_shard_destroy(allocator, actors->shards.items[--actors->shards.count]);
    }
    for (uint32_t i = 0; i < actors->shards.count; i++) {
        wy_shard_trim(allocator, actors->shards.items[i]);
    }
    WY_SHRINK(allocator, actors->bodies);
    WY_SHRINK(allocator, actors->looks);
    WY_SHRINK(allocator, actors->traits);
    WY_SHRINK(allocator, actors->observers);
    WY_SHRINK(allocator, actors->relations);
}

void wy_actors_free(const Allocator *allocator, Actors *actors) {
    for (uint32_t i = 0; i < actors->shards.count; i++) {
        wy_shard_destroy(allocator, actors->shards.items[i]);
    }
    wy_ids_free(allocator, &actors->ids);
    WY_RELEASE(allocator, actors->bodies);
    WY_RELEASE(allocator, actors->looks);
    WY_RELEASE(allocator, actors->traits);
    WY_RELEASE(allocator, actors->observers);
    WY_RELEASE(allocator, actors->shards);
    WY_RELEASE(allocator, actors->relations);
}

Attribute *wy_attribute_of(const Actors *actors, uint32_t slot, wary_name name) {
    uint32_t count;
    Attribute *attributes = wy_actor_list(actors, slot, LIST_ATTRIBUTES, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (attributes[i].name == name) {
            return &attributes[i];
        }
    }
    return NULL;
}
