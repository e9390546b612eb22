#include "scenario/read_actors.h"

#include "base/maths.h"
#include "file/defs.h"
#include "file/read_scalar.h"
#include "file/resolve.h"

#include <stdio.h>

static bool add_actor_name(Loader *loader, const Node *node) {
    Scenario *scenario = loader->file->scenario;
    const char *name;
    if (!wy_read_name(loader, "an actor's name", node, &name)) {
        return false;
    }
    if (wy_parse_unknown_name(name)) {
        return WY_REFUSE(loader, node, "an actor cannot be called '%s', which means a record without an actor", name);
    }
    if (wy_string_map_get(&scenario->refs_by_name, name)) {
        return true;
    }
    if (scenario->named_actors.count == WARY_FILE_MAX_ACTORS) {
        return WY_OVER_LIMIT(loader, node, "too many actors: the limit is %d", WARY_FILE_MAX_ACTORS);
    }
    return wy_add_named_actor(loader->allocator, scenario, name) || wy_report_no_memory(&loader->report);
}

bool wy_gather_actor_names(Loader *loader) {
    const Node *actors = wy_member(loader->root, "actors");
    for (uint32_t i = 0; actors && actors->kind == NODE_MAP && i < actors->count; i++) {
        if (!add_actor_name(loader, wy_key_at(actors, i))) {
            return false;
        }
    }
    const Node *script = wy_member(loader->root, "script");
    for (uint32_t i = 0; script && script->kind == NODE_LIST && i < script->count; i++) {
        const Node *name = wy_given(wy_member(&script->items[i], "spawn"), "actor");
        if (name && !add_actor_name(loader, name)) {
            return false;
        }
    }
    return true;
}

bool wy_read_actor_ref(Loader *loader, const wary_field *row, const Node *node, ActorRef *ref) {
    const Scenario *scenario = loader->file->scenario;
    const char *name;
    if (!wy_read_name(loader, row->name, node, &name)) {
        return false;
    }
    uint32_t unknown = row->type == FIELD_TARGET ? wy_parse_unknown_name(name) : 0;
    if (scenario->takes_any_actor && !unknown && !add_actor_name(loader, node)) {
        return false;
    }
    *ref = unknown ? REF_UNKNOWN | unknown : wy_string_map_get(&scenario->refs_by_name, name);
    if (*ref) {
        return true;
    }
    Suggestion suggestion;
    wy_suggestion_start(&suggestion, name);
    for (uint32_t i = 0; i < scenario->named_actors.count; i++) {
        wy_suggestion_offer(&suggestion, scenario->named_actors.items[i].name);
    }
    return WY_REFUSE(loader, node, "there is no actor called %s%s", wy_excerpt(node).text,
                     wy_suggestion_text(&suggestion, "Actors").text);
}

// Saves and hot reload find a profile by name, so one written in place gets a name that edits elsewhere leave alone.
static const char *name_inline_profile(Loader *loader, const Node *actor, const char *actor_name) {
    const Node *scripted = wy_member(actor, "actor");
    char name[WARY_MAX_NAME_BYTES + 1];
    TextBuffer buffer = WY_TEXT_BUFFER(name);
    if (actor_name) {
        wy_put_format(&buffer, "actors.%s.profile", actor_name);
    }
    if (!actor_name || !wy_text_fits(&buffer)) {
        buffer = WY_TEXT_BUFFER(name);
        wy_put_format(&buffer, "script.%u.", (unsigned)++loader->file->scenario->scripted_profiles);
        wy_put_format(&buffer, "%s.profile", scripted && scripted->kind == NODE_TEXT ? scripted->text : "actor");
    }
    char *copy = wy_loader_allocate(loader, actor, strlen(name) + 1);
    return copy ? memcpy(copy, name, strlen(name) + 1) : NULL;
}

bool wy_read_profile(Loader *loader, const Node *actor, const char *name, const Node *node, wary_id *number) {
    const Asset *asset;
    if (node->kind == NODE_TEXT) {
        asset = wy_read_name(loader, "profile", node, &name) ? wy_use_asset(loader, WARY_DEF_PROFILE, node) : NULL;
    } else {
        name = name_inline_profile(loader, actor, name);
        asset = name ? wy_add_inline_profile(loader, name, node) : NULL;
    }
    *number = asset ? asset->number : 0;
    return asset != NULL;
}

static bool finish_path(Loader *loader, Path *path) {
    Scenario *scenario = loader->file->scenario;
    double *distances = wy_loader_allocate(loader, path->node, ((uint64_t)path->point_count + 1) * sizeof *distances);
    if (!distances) {
        return false;
    }
    wy_measure_path(path, distances);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!WY_RESERVE_MORE(loader->allocator, scenario->paths, 1)) {
        return wy_report_no_memory(&loader->report);
    }
    scenario->paths.items[scenario->paths.count++] = path;
    path->number = scenario->paths.count;
    return true;
}

// Past MAX_PROFILE_USES it stops keeping track, and the observer's senses and selectors are checked only as it plays.
static bool note_profile(Loader *loader, const ActorSpec *actor, NamedActor *named) {
    const wary_profile_def *def = loader->file->assets.items[actor->def.profile - 1]->info.def;
    uint32_t count = 0;
    for (const ProfileUse *use = named->profiles; use; use = use->next, count++) {
        if (use->def == def || !use->def) {
            return true;
        }
    }
    ProfileUse *use = wy_loader_allocate(loader, actor->node, sizeof *use);
    if (use) {
        *use = (ProfileUse){count < MAX_PROFILE_USES ? def : NULL, named->profiles};
        named->profiles = use;
    }
    return use != NULL;
}

bool wy_finish_actor(Loader *loader, ActorSpec *actor) {
    NamedActor *named = &loader->file->scenario->named_actors.items[actor->ref - 1];
    const double *facing = actor->def.facing;
    actor->def.name = named->name;
    if (facing[0] == 0 && facing[1] == 0 && facing[2] == 0) {
        return WY_REFUSE(loader, wy_member(actor->node, "facing"), "facing is zero, but must point somewhere");
    }
    const Node *points = wy_given(actor->node, "points");
    if (points && actor->def.point_count == 0) {
        return WY_REFUSE(loader, points, "points is empty, but rays need at least one to aim at");
    }
    return (!actor->path || finish_path(loader, actor->path)) &&
           (!actor->def.profile || note_profile(loader, actor, named));
}

bool wy_check_observer(Loader *loader, const Node *node, ActorRef ref) {
    const NamedActor *named = &loader->file->scenario->named_actors.items[ref - 1];
    return named->profiles || loader->file->scenario->takes_any_part ||
           WY_REFUSE(loader, node, "'%s' has no profile, so it is no observer", named->name);
}

bool wy_check_searcher(Loader *loader, const Node *node, ActorRef ref) {
    const NamedActor *named = &loader->file->scenario->named_actors.items[ref - 1];
    for (const ProfileUse *use = named->profiles; use; use = use->next) {
        if (!use->def || use->def->search) {
            return true;
        }
    }
    return loader->file->scenario->takes_any_part ||
           WY_REFUSE(loader, node, "'%s' never searches, as its profile has no search block", named->name);
}

bool wy_check_part(Loader *loader, ActorRef ref, int32_t kind, const Node *name) {
    const Scenario *scenario = loader->file->scenario;
    if (scenario->takes_any_part) {
        return true;
    }
    uint32_t first = ref ? (uint32_t)ref - 1 : 0;
    uint32_t end = ref ? (uint32_t)ref : scenario->named_actors.count;
    for (uint32_t i = first; i < end; i++) {
        for (const ProfileUse *use = scenario->named_actors.items[i].profiles; use; use = use->next) {
            if (!use->def || wy_find_part(use->def, kind, name->text) >= 0) {
                return wy_count_values(loader, name, (i - first) / 64);
            }
        }
    }
    Suggestion suggestion;
    wy_suggestion_start(&suggestion, name->text);
    for (uint32_t i = first; i < end; i++) {
        for (const ProfileUse *use = scenario->named_actors.items[i].profiles; use; use = use->next) {
            for (uint32_t part = 0; part < wy_part_count(use->def, kind); part++) {
                wy_suggestion_offer(&suggestion, wy_part_name(use->def, kind, part));
            }
        }
    }
    return WY_REFUSE(loader, name, "%s has no %s called %s%s",
                     ref ? scenario->named_actors.items[first].name : "the scenario", wary_def_name(kind),
                     wy_excerpt(name).text, wy_suggestion_text(&suggestion, "It has").text);
}
