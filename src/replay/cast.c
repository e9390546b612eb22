// What a replay calls each actor, from the recording's roll.
#include "replay/replayer.h"

typedef struct Change {
    RollChange kind;
    uint32_t slot;
    wary_id actor;
    const char *name; // NULL without one
} Change;

static bool next_change(Unpacker *roll, Change *change) {
    if (!wy_has_more(roll)) {
        return false;
    }
    *change = (Change){.kind = (RollChange)wy_unpack_count(roll, ROLL_ARRIVES)};
    if (change->kind == ROLL_LEAVES) {
        change->slot = (uint32_t)wy_unpack_count(roll, WARY_MAX_ACTORS - 1);
    } else if (change->kind == ROLL_ARRIVES) {
        change->actor = wy_unpack_id(roll);
        change->slot = wy_id_slot(change->actor);
        change->name = wy_unpack_text(roll);
        const char *unused;
        wy_unpack_expect(roll, change->actor && (!change->name || wy_name_is_valid(change->name, &unused)), "actor");
    }
    return !roll->fault;
}

// 0 if memory ran out.
static wary_name add_name(wary_replay *replay, const char *text) {
    Cast *cast = &replay->cast;
    wary_name name = 0;
    if (!wy_names_intern(&replay->allocator, &cast->names, text, &name) ||
        !WY_RESERVE(&replay->allocator, cast->roles, cast->names.all.count + 1)) {
        return 0;
    }
    while (cast->roles.count <= cast->names.all.count) {
        cast->roles.items[cast->roles.count++] = (Role){0};
    }
    return name;
}

void wy_count_holders(wary_replay *replay, Unpacker *roll, Lookup *names_by_slot) {
    Cast *cast = &replay->cast;
    for (Change change; next_change(roll, &change);) {
        if (change.kind == ROLL_EMPTIES) {
            for (uint32_t i = 0; names_by_slot->count > 0 && i < cast->roles.count; i++) {
                cast->roles.items[i].holders = 0;
            }
            wy_lookup_clear(names_by_slot);
            continue;
        }
        uint64_t earlier = wy_look_up(names_by_slot, change.slot + 1);
        if (earlier) {
            cast->roles.items[earlier].holders--;
        }
        wary_name name = change.name ? add_name(replay, change.name) : 0;
        if (wy_unpack_fits(roll, (name || !change.name) &&
                                     wy_lookup_put(&replay->allocator, names_by_slot, change.slot + 1, name)) &&
            name) {
            cast->roles.items[name].is_shared |= ++cast->roles.items[name].holders > 1;
        }
    }
}

// Returns its handle, or 0 if memory ran out.
static wary_name list_once(wary_replay *replay, const char *text) {
    Cast *cast = &replay->cast;
    wary_name name = add_name(replay, text);
    if (name && !cast->roles.items[name].is_listed) {
        if (!WY_RESERVE_MORE(&replay->allocator, cast->order, 1)) {
            return 0;
        }
        cast->order.items[cast->order.count++] = name;
        cast->roles.items[name].is_listed = true;
    }
    return name;
}

static bool is_shared(const Cast *cast, const char *text) {
    wary_name name = wy_names_find(&cast->names, text, strlen(text));
    return name && cast->roles.items[name].is_shared;
}

bool wy_list_name(wary_replay *replay, const char *text) {
    return is_shared(&replay->cast, text) || list_once(replay, text) != 0;
}

// Returns the name that the replay calls the one who arrives, or 0 after a fault.
static wary_name admit(wary_replay *replay, Unpacker *roll, const Change *change) {
    char numbered[WARY_MAX_NAME_BYTES + 16];
    Text text = wy_text(numbered, sizeof numbered);
    wy_write(&text, "%s@%u", change->name ? change->name : "actor", change->slot);
    wary_name name =
        list_once(replay, change->name && !is_shared(&replay->cast, change->name) ? change->name : numbered);
    bool fits = name && wy_lookup_put(&replay->allocator, &replay->cast.names_by_actor, change->actor, name);
    return wy_unpack_fits(roll, fits) ? name : 0;
}

void wy_list_cast(wary_replay *replay, Unpacker *roll) {
    for (Change change; next_change(roll, &change);) {
        if (change.kind == ROLL_ARRIVES) {
            admit(replay, roll, &change);
        }
    }
}

void wy_follow_roll(wary_replay *replay, Unpacker *roll) {
    for (Change change; next_change(roll, &change);) {
        wary_name name = change.kind == ROLL_ARRIVES ? admit(replay, roll, &change) : 0;
        if (name) {
            replay->cast.roles.items[name].actor = change.actor;
        }
    }
}

void wy_forget_actors(Cast *cast) {
    for (uint32_t i = 0; i < cast->roles.count; i++) {
        cast->roles.items[i].actor = 0;
    }
}

void wy_cast_free(const Allocator *allocator, Cast *cast) {
    wy_names_free(allocator, &cast->names);
    WY_RELEASE(allocator, cast->roles);
    WY_RELEASE(allocator, cast->order);
    wy_lookup_free(allocator, &cast->names_by_actor);
}

const char *wary_replay_cast_at(const wary_replay *replay, uint32_t index) {
    return replay && index < replay->cast.order.count
               ? wy_name_text(&replay->cast.names, replay->cast.order.items[index])
               : NULL;
}

wary_id wary_replay_id(const wary_replay *replay, const char *name) {
    wary_name found = replay && name ? wy_names_find(&replay->cast.names, name, strlen(name)) : 0;
    return found ? replay->cast.roles.items[found].actor : 0;
}

const char *wary_replay_name(const wary_replay *replay, wary_id actor) {
    return replay ? wy_name_text(&replay->cast.names, (wary_name)wy_look_up(&replay->cast.names_by_actor, actor)) : "";
}
