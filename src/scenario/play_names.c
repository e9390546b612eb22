#include "scenario/play_names.h"

#include "base/maths.h"
#include "file/number.h"

wary_id wy_latest_id(const wary_player *player, Role role) {
    return role & ROLE_UNKNOWN ? wary_unknown_id((uint32_t)role) : role ? player->parts[role - 1].id : 0;
}

bool wy_is_present(const wary_player *player, Role role) {
    return role == 0 || (role & ROLE_UNKNOWN) || wary_actor_exists(player->world, wy_latest_id(player, role));
}

bool wy_live_id(const wary_player *player, Report *report, const Node *node, Role role, wary_id *id) {
    *id = wy_latest_id(player, role);
    return wy_is_present(player, role) ||
           wy_report(report, WARY_BAD_DATA, node, "at %s s, '%s' %s", wy_numeral_rounded(wy_player_time(player)).text,
                     player->scenario->cast.items[role - 1].name,
                     *id ? "has been removed" : "has not been spawned yet");
}

static Casting *slot_of(Casting *castings, uint32_t capacity, wary_id id) {
    for (uint64_t i = wy_mix(id);; i++) {
        Casting *slot = &castings[i & (capacity - 1)];
        if (slot->id == id || slot->id == 0) {
            return slot;
        }
    }
}

bool wy_reserve_castings(wary_player *player, uint32_t more) {
    uint64_t capacity = player->casting_capacity;
    while (capacity < ((uint64_t)player->casting_count + more) * 2) {
        capacity = capacity ? capacity * 2 : 16;
    }
    if (capacity == player->casting_capacity) {
        return true;
    }
    Casting *grown = capacity <= INT32_MAX ? wy_allocate_zeroed(player->allocator, capacity * sizeof *grown) : NULL;
    if (!grown) {
        return false;
    }
    for (uint32_t i = 0; i < player->casting_capacity; i++) {
        if (player->castings[i].id) {
            *slot_of(grown, (uint32_t)capacity, player->castings[i].id) = player->castings[i];
        }
    }
    wy_free(player->allocator, player->castings);
    player->castings = grown;
    player->casting_capacity = (uint32_t)capacity;
    return true;
}

void wy_note_casting(wary_player *player, wary_id id, Role role) {
    Casting *slot = slot_of(player->castings, player->casting_capacity, id);
    player->casting_count += slot->id == 0;
    *slot = (Casting){id, (uint32_t)role};
}

// After a seek, the world may give an id again, to an actor of the host's.
Role wy_role_of(const wary_player *player, wary_id id) {
    Role role = id && player->castings ? slot_of(player->castings, player->casting_capacity, id)->role : 0;
    return role && player->parts[role - 1].id != id && wary_actor_exists(player->world, id) ? 0 : role;
}

Fact wy_id_fact(const wary_player *player, wary_id id) {
    if (wary_unknown_number(id)) {
        return wy_fact_number(FACT_UNKNOWN, wary_unknown_number(id));
    }
    Role role = wy_role_of(player, id);
    if (role) {
        return wy_fact_text(player->scenario->cast.items[role - 1].name);
    }
    wary_actor_def def;
    bool is_hosts =
        wary_actor_exists(player->world, id) && wary_actor_get(player->world, id, &def, sizeof def) == WARY_OK;
    return is_hosts && def.name ? wy_fact_text(def.name) : id ? wy_fact_number(FACT_NUMBER, (double)id) : (Fact){0};
}

wary_id wary_player_id(const wary_player *player, const char *name) {
    if (!player || !name) {
        return 0;
    }
    uint32_t unknown = wy_unknown_number(name);
    return wy_latest_id(player, unknown ? ROLE_UNKNOWN | unknown : wy_lexicon_get(&player->scenario->roles, name));
}

const char *wary_player_name(wary_player *player, wary_id id) {
    Fact fact = player ? wy_id_fact(player, id) : (Fact){0};
    if (fact.kind != FACT_UNKNOWN) {
        return fact.kind == FACT_TEXT ? fact.text : "";
    }
    Draft draft = WY_DRAFT_IN(player->unknown_name);
    wy_put_fact(&draft, &fact);
    return player->unknown_name;
}

const char *wary_player_cast_at(const wary_player *player, uint32_t index) {
    return player && index < player->scenario->cast.count ? player->scenario->cast.items[index].name : NULL;
}

wary_status wary_player_take(wary_player *player, const char *name, int32_t taken) {
    if (!player || !name) {
        return WARY_INVALID;
    }
    Role role = wy_lexicon_get(&player->scenario->roles, name);
    if (role) {
        player->taken[role - 1] = taken != 0;
    }
    return role ? WARY_OK : WARY_NOT_FOUND;
}
