#include "scenario/read_relations.h"

#include "scenario/format.h"
#include "scenario/scenario.h"

// `shared` holds each actor's name that is also the team of some other actor.
static bool note_team(Loader *loader, const Actor *actor, Lexicon *shared) {
    const char *team = actor->def.team;
    Role namesake = team ? wy_lexicon_get(&loader->file->scenario->roles, team) : 0;
    return !namesake || namesake == actor->role || wy_lexicon_set(loader->allocator, shared, team, 1) ||
           wy_report_no_memory(&loader->report);
}

static bool settle_side(Loader *loader, const Node *node, const Lexicon *shared, const char **team, wary_id *actor) {
    if (wy_lexicon_get(shared, *team)) {
        return WY_REFUSE(loader, node, "'%s' is both an actor and a team with other members; rename one of them",
                         *team);
    }
    *actor = wy_lexicon_get(&loader->file->scenario->roles, *team);
    *team = *actor ? NULL : *team;
    return true;
}

static bool settle(Loader *loader, Relation *relation, const Lexicon *shared) {
    wary_relation_def *def = &relation->def;
    def->relation = relation->is < 0 ? 0 : 1 << relation->is;
    return settle_side(loader, wy_member(relation->node, "from"), shared, &def->from_team, &def->from_actor) &&
           settle_side(loader, wy_member(relation->node, "to"), shared, &def->to_team, &def->to_actor);
}

static bool settle_all(Loader *loader, Lexicon *shared) {
    Scenario *scenario = loader->file->scenario;
    bool sound = true;
    for (uint32_t i = 0; sound && i < scenario->actor_count; i++) {
        sound = note_team(loader, &scenario->actors[i], shared);
    }
    for (uint32_t i = 0; sound && i < scenario->entry_count; i++) {
        const Entry *entry = &scenario->script[i];
        sound = (entry->form != FORM_SET && entry->form != FORM_SPAWN) || note_team(loader, entry->action, shared);
    }
    for (uint32_t i = 0; sound && i < scenario->relation_count; i++) {
        sound = settle(loader, &scenario->relations[i], shared);
    }
    for (uint32_t i = 0; sound && i < scenario->entry_count; i++) {
        sound = scenario->script[i].form != FORM_RELATION || settle(loader, scenario->script[i].action, shared);
    }
    return sound;
}

bool wy_finish_relations(Loader *loader) {
    Lexicon shared = {0};
    bool sound = settle_all(loader, &shared);
    wy_lexicon_release(loader->allocator, &shared);
    return sound;
}
