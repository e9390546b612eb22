#include "scenario/play_names.h"

#include "base/maths.h"
#include "file/number.h"

wary_id wy_latest_id(const wary_player *player, ActorRef ref) {
    if (ref == 0 || (ref & REF_UNKNOWN)) {
        return ref ? wary_unknown_id((uint32_t)ref) : 0;
    }
    return player->playback
               ? wary_replay_id(player->playback->replay, player->scenario->named_actors.items[ref - 1].name)
               : player->actor_states[ref - 1].id;
}

bool wy_is_present(const wary_player *player, ActorRef ref) {
    return ref == 0 || (ref & REF_UNKNOWN) || wary_actor_exists(player->world, wy_latest_id(player, ref));
}

bool wy_present_id(const wary_player *player, ErrorReport *report, const Node *node, ActorRef ref, wary_id *id) {
    *id = wy_latest_id(player, ref);
    return wy_is_present(player, ref) ||
           wy_report(report, WARY_BAD_DATA, node, "at %s s, '%s' %s", wy_rounded_text(wy_player_time(player)).text,
                     player->scenario->named_actors.items[ref - 1].name,
                     *id ? "has been removed" : "has not been spawned yet");
}

static IdSlot *slot_of(IdSlot *id_table, uint32_t capacity, wary_id id) {
    for (uint64_t i = wy_mix(id);; i++) {
        IdSlot *slot = &id_table[i & (capacity - 1)];
        if (slot->id == id || slot->id == 0) {
            return slot;
        }
    }
}

bool wy_reserve_player_ids(wary_player *player, uint32_t more) {
    uint64_t capacity = player->id_capacity;
    while (capacity < ((uint64_t)player->id_count + more) * 2) {
        capacity = capacity ? capacity * 2 : 16;
    }
    if (capacity == player->id_capacity) {
        return true;
    }
    IdSlot *grown = capacity <= INT32_MAX ? wy_allocate_zeroed(player->allocator, capacity * sizeof *grown) : NULL;
    if (!grown) {
        return false;
    }
    for (uint32_t i = 0; i < player->id_capacity; i++) {
        if (player->id_table[i].id) {
            *slot_of(grown, (uint32_t)capacity, player->id_table[i].id) = player->id_table[i];
        }
    }
    wy_free(player->allocator, player->id_table);
    player->id_table = grown;
    player->id_capacity = (uint32_t)capacity;
    return true;
}

void wy_remember_player_id(wary_player *player, wary_id id, ActorRef ref) {
    IdSlot *slot = slot_of(player->id_table, player->id_capacity, id);
    player->id_count += slot->id == 0;
    *slot = (IdSlot){id, (uint32_t)ref};
}

// After a seek, the world may give an id again, to an actor of the host's.
ActorRef wy_actor_ref_of(const wary_player *player, wary_id id) {
    ActorRef ref = id && player->id_table ? slot_of(player->id_table, player->id_capacity, id)->ref : 0;
    return ref && player->actor_states[ref - 1].id != id && wary_actor_exists(player->world, id) ? 0 : ref;
}

// NULL or "" for an id without one.
static const char *actor_name(const wary_player *player, wary_id id) {
    if (player->playback) {
        return wary_replay_name(player->playback->replay, id);
    }
    ActorRef ref = wy_actor_ref_of(player, id);
    if (ref) {
        return player->scenario->named_actors.items[ref - 1].name;
    }
    wary_actor_def def;
    bool is_host_actor =
        wary_actor_exists(player->world, id) && wary_actor_get(player->world, id, &def, sizeof def) == WARY_OK;
    return is_host_actor ? def.name : NULL;
}

JsonValue wy_id_json(const wary_player *player, wary_id id) {
    if (wary_unknown_number(id)) {
        return wy_json_number(JSON_UNKNOWN_ID, wary_unknown_number(id));
    }
    const char *name = actor_name(player, id);
    return name && *name ? wy_json_text(name) : id ? wy_json_number(JSON_NUMBER, (double)id) : (JsonValue){0};
}

wary_id wary_player_id(const wary_player *player, const char *name) {
    if (!player || !name) {
        return 0;
    }
    uint32_t unknown = wy_parse_unknown_name(name);
    return wy_latest_id(player,
                        unknown ? REF_UNKNOWN | unknown : wy_string_map_get(&player->scenario->refs_by_name, name));
}

const char *wary_player_name(wary_player *player, wary_id id) {
    JsonValue json = player ? wy_id_json(player, id) : (JsonValue){0};
    if (json.kind != JSON_UNKNOWN_ID) {
        return json.kind == JSON_TEXT ? json.text : "";
    }
    TextBuffer buffer = WY_TEXT_BUFFER(player->unknown_name);
    wy_put_readable(&buffer, &json);
    return player->unknown_name;
}

const char *wary_player_cast_at(const wary_player *player, uint32_t index) {
    return player && index < player->scenario->named_actors.count ? player->scenario->named_actors.items[index].name
                                                                  : NULL;
}

bool wy_gather_cast(wary_player *player, ErrorReport *report) {
    uint32_t count = player->scenario->named_actors.count;
    player->cast = wy_player_allocate(player, report, count, sizeof *player->cast);
    for (uint32_t i = 0; player->cast && i < count; i++) {
        player->cast[i] = wary_player_cast_at(player, i);
    }
    return player->cast != NULL;
}

void wary_player_recording_def(wary_player *player, wary_recording_def *def, uint32_t size) {
    wary_recording_def full;
    wary_recording_def_init(&full, sizeof full);
    full.size = size;
    full.cast = player ? player->cast : NULL;
    full.cast_count = player ? player->scenario->named_actors.count : 0;
    wy_copy_to_caller(def, size, &full, sizeof full);
}

wary_status wary_player_take(wary_player *player, const char *name, int32_t taken) {
    if (!player || !name || player->playback) {
        return WARY_INVALID;
    }
    ActorRef ref = wy_string_map_get(&player->scenario->refs_by_name, name);
    if (ref) {
        player->taken[ref - 1] = taken != 0;
    }
    return ref ? WARY_OK : WARY_NOT_FOUND;
}
