#include "scenario/read_relations.h"

#include "scenario/format.h"
#include "scenario/scenario.h"

// `shared` holds each actor's name that is also the team of some other actor.
static bool note_team(Loader *loader, const ActorSpec *actor, StringMap *shared) {
    const char *team = actor->def.team;
    ActorRef same_name = team ? wy_string_map_get(&loader->file->scenario->refs_by_name, team) : 0;
    return !same_name || same_name == actor->ref || wy_string_map_set(loader->allocator, shared, team, 1) ||
           wy_report_no_memory(&loader->report);
}

static bool resolve_side(Loader *loader, const Node *node, const StringMap *shared, const char **team, wary_id *actor) {
    if (wy_string_map_get(shared, *team)) {
        return WY_REFUSE(loader, node, "'%s' is both an actor and a team with other members; rename one of them",
                         *team);
    }
    *actor = wy_string_map_get(&loader->file->scenario->refs_by_name, *team);
    *team = *actor ? NULL : *team;
    return true;
}

static bool resolve_relation(Loader *loader, Relation *relation, const StringMap *shared) {
    wary_relation_def *def = &relation->def;
    def->relation = relation->is < 0 ? 0 : 1 << relation->is;
    return resolve_side(loader, wy_member(relation->node, "from"), shared, &def->from_team, &def->from_actor) &&
           resolve_side(loader, wy_member(relation->node, "to"), shared, &def->to_team, &def->to_actor);
}

static bool resolve_all(Loader *loader, StringMap *shared) {
    Scenario *scenario = loader->file->scenario;
    bool valid = true;
    for (uint32_t i = 0; valid && i < scenario->actor_count; i++) {
        valid = note_team(loader, &scenario->actors[i], shared);
    }
    for (uint32_t i = 0; valid && i < scenario->entry_count; i++) {
        const ScriptEntry *entry = &scenario->script[i];
        valid = (entry->form != FORM_SET && entry->form != FORM_SPAWN) || note_team(loader, entry->action, shared);
    }
    for (uint32_t i = 0; valid && i < scenario->relation_count; i++) {
        valid = resolve_relation(loader, &scenario->relations[i], shared);
    }
    for (uint32_t i = 0; valid && i < scenario->entry_count; i++) {
        valid =
            scenario->script[i].form != FORM_RELATION || resolve_relation(loader, scenario->script[i].action, shared);
    }
    return valid;
}

bool wy_finish_relations(Loader *loader) {
    StringMap shared = {0};
    bool valid = resolve_all(loader, &shared);
    wy_string_map_release(loader->allocator, &shared);
    return valid;
}
