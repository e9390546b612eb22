#include "scenario/read_reactions.h"

#include "file/read_form.h"
#include "scenario/format.h"
#include "scenario/read_actors.h"
#include "scenario/scenario.h"

// `reacts: true` is an empty map.
static bool give_defaults(Loader *loader, ActorSpec *actor, const Node *flag) {
    actor->reaction = wy_loader_allocate(loader, flag, sizeof *actor->reaction);
    if (!actor->reaction || !wy_read_form(loader, FORM_REACTION, &(Node){.kind = NODE_MAP}, NULL, actor->reaction)) {
        return false;
    }
    actor->reaction->node = flag;
    return true;
}

static bool check_reaction(Loader *loader, const ActorSpec *actor, const NamedActor *named) {
    const Node *node = actor->reaction->node;
    if (!named->profiles) {
        return WY_REFUSE(loader, node, "'%s' has no profile, so it perceives nothing to react to", named->name);
    }
    return !actor->reaction->selector ||
           wy_check_part(loader, actor->ref, WARY_DEF_SELECTOR, wy_member(node, "selector"));
}

static bool finish_reaction(Loader *loader, ActorSpec *actor) {
    Scenario *scenario = loader->file->scenario;
    NamedActor *named = &scenario->named_actors.items[actor->ref - 1];
    if (!actor->reacts && !actor->reaction) {
        return true;
    }
    if ((!actor->reaction && !give_defaults(loader, actor, wy_member(actor->node, "reacts"))) ||
        !check_reaction(loader, actor, named)) {
        return false;
    }
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!WY_RESERVE_MORE(loader->allocator, scenario->reactions, 1) ||
        !WY_RESERVE_MORE(loader->allocator, scenario->reactors, 1)) {
        return wy_report_no_memory(&loader->report);
    }
    scenario->reactions.items[scenario->reactions.count++] = actor->reaction;
    actor->reaction->number = scenario->reactions.count;
    if (!named->reactor) {
        scenario->reactors.items[scenario->reactors.count++] = actor->ref;
        named->reactor = scenario->reactors.count;
    }
    return true;
}

bool wy_finish_reactions(Loader *loader) {
    const Scenario *scenario = loader->file->scenario;
    bool finished = true;
    for (uint32_t i = 0; finished && i < scenario->actor_count; i++) {
        finished = finish_reaction(loader, &scenario->actors[i]);
    }
    for (uint32_t i = 0; finished && i < scenario->entry_count; i++) {
        const ScriptEntry *entry = &scenario->script[i];
        finished = (entry->form != FORM_SET && entry->form != FORM_SPAWN) || finish_reaction(loader, entry->action);
    }
    return finished;
}
