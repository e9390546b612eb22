#include "scenario/playback_survey.h"

#include "file/defs.h"
#include "scenario/play_values.h"

static bool same_names(const wary_profile_def *a, const wary_profile_def *b, int32_t kind) {
    bool same = wy_part_count(a, kind) == wy_part_count(b, kind);
    for (uint32_t i = 0; same && i < wy_part_count(a, kind); i++) {
        same = strcmp(wy_part_name(a, kind, i), wy_part_name(b, kind, i)) == 0;
    }
    return same;
}

// A profile's outline is what expectations are checked against: its parts' names, and whether it searches. The keys
// that come with other features are noted from the blackboard itself.
static bool same_outline(const wary_profile_def *a, const wary_profile_def *b) {
    return !a->search == !b->search && same_names(a, b, WARY_DEF_SENSE) && same_names(a, b, WARY_DEF_SELECTOR) &&
           same_names(a, b, WARY_DEF_PLACE);
}

static bool keep_name(Arena *arena, const char **name, const char *text) {
    *name = wy_arena_copy(arena, text, strlen(text));
    return *name != NULL;
}

// The world's def goes when the game updates the profile. NULL if memory ran out.
static const wary_profile_def *copy_outline(Arena *arena, const wary_profile_def *from) {
    static const wary_search_def SEARCHES = {0};
    wary_profile_def *outline = wy_arena_allocate(arena, sizeof *outline);
    wary_sense_def *senses = wy_arena_allocate(arena, from->sense_count * sizeof *senses);
    wary_selector_def *selectors = wy_arena_allocate(arena, from->selector_count * sizeof *selectors);
    wary_place_def *places = wy_arena_allocate(arena, from->place_count * sizeof *places);
    bool copied = outline && senses && selectors && places;
    for (uint32_t i = 0; copied && i < from->sense_count; i++) {
        senses[i].paths = from->senses[i].paths;
        senses[i].notices_absence = from->senses[i].notices_absence;
        copied = keep_name(arena, &senses[i].name, from->senses[i].name);
    }
    for (uint32_t i = 0; copied && i < from->selector_count; i++) {
        copied = keep_name(arena, &selectors[i].name, from->selectors[i].name);
    }
    for (uint32_t i = 0; copied && i < from->place_count; i++) {
        copied = keep_name(arena, &places[i].name, from->places[i].name);
    }
    if (!copied) {
        return NULL;
    }
    *outline = (wary_profile_def){.senses = senses,
                                  .selectors = selectors,
                                  .places = places,
                                  .search = from->search ? &SEARCHES : NULL,
                                  .sense_count = from->sense_count,
                                  .selector_count = from->selector_count,
                                  .place_count = from->place_count};
    return outline;
}

static bool note_outline(Arena *arena, NamedActor *named, const wary_profile_def *def) {
    uint32_t count = 0;
    for (const ProfileUse *use = named->profiles; use; use = use->next, count++) {
        if (!use->def || same_outline(use->def, def)) {
            return true;
        }
    }
    ProfileUse *use = wy_arena_allocate(arena, sizeof *use);
    const wary_profile_def *outline = copy_outline(arena, def);
    if (!use || !outline) {
        return false;
    }
    *use = (ProfileUse){count < MAX_PROFILE_USES ? outline : NULL, named->profiles};
    named->profiles = use;
    return true;
}

static bool note_keys(wary_player *player, NamedActor *named, wary_id observer) {
    if (wy_list_blackboard_keys(player, observer) != WARY_OK) {
        return false;
    }
    for (const wary_name *key = player->keys.items; key < player->keys.items + player->keys.count; key++) {
        const KeyUse *known = named->keys;
        while (known && known->handle != *key) {
            known = known->next;
        }
        KeyUse *use = known ? NULL : wy_arena_allocate(&player->playback->arena, sizeof *use);
        if (use) {
            *use = (KeyUse){wary_name_text(player->world, *key), *key, named->keys};
            named->keys = use;
        } else if (!known) {
            return false;
        }
    }
    return true;
}

static bool survey_actor(wary_player *player, wary_id id) {
    Scenario *scenario = player->playback->scenario;
    const char *name = wary_replay_name(player->playback->replay, id);
    ActorRef ref = wy_string_map_get(&scenario->refs_by_name, name);
    wary_actor_def actor;
    if (wary_actor_get(player->world, id, &actor, sizeof actor) != WARY_OK) {
        return false;
    }
    if (!ref || !actor.profile) {
        return true;
    }
    NamedActor *named = &scenario->named_actors.items[ref - 1];
    bool is_mentioned = wy_string_map_get(&player->file->scenario->refs_by_name, name) != 0;
    return note_outline(&player->playback->arena, named, wary_profile_get(player->world, actor.profile)) &&
           (!is_mentioned || note_keys(player, named, id));
}

bool wy_survey_actors(wary_player *player, ErrorReport *report) {
    bool noted = wy_list_world(player->allocator, player->world, WARY_DEF_ACTOR, &player->ids);
    for (uint32_t i = 0; noted && i < player->ids.count; i++) {
        noted = survey_actor(player, player->ids.items[i]);
    }
    return noted || wy_report_no_memory(report);
}
