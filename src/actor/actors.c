#include "actor/actors.h"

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

wary_id wy_actors_take(Actors *actors) {
    wary_id id = wy_ids_take(&actors->ids);
    actors->bodies.count = actors->looks.count = actors->traits.count = actors->observers.count =
        actors->ids.generations.count;
    wy_actors_blank(actors, wy_id_slot(id));
    return id;
}

void wy_actors_release(Actors *actors, wary_id id) {
    wy_actors_blank(actors, wy_id_slot(id));
    wy_ids_release(&actors->ids, id);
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
