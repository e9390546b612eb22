#include "scenario/read_script.h"

#include "file/defs.h"
#include "file/number.h"
#include "scenario/format.h"
#include "scenario/read_actors.h"
#include "scenario/scenario.h"

// All of an entry's actions are read into one field, so its keys must tell which action it has.
static bool find_action(Loader *loader, ScriptEntry *entry) {
    const Form *form = &loader->file->forms[FORM_SCRIPT_ENTRY];
    const char *found = NULL;
    for (uint32_t i = 0; i < form->row_count; i++) {
        const wary_field *row = &form->rows[i];
        const Node *action = row->type == WARY_FIELD_DEF ? wy_given(entry->node, row->name) : NULL;
        if (action && found) {
            return WY_REFUSE(loader, wy_key_of(action), "a script entry has one action, but this has %s and %s", found,
                             row->name);
        }
        found = action ? row->name : found;
        entry->form = action ? row->child : entry->form;
    }
    if (found) {
        return true;
    }
    Suggestion actions;
    wy_suggestion_start(&actions, "");
    for (uint32_t i = 0; i < form->row_count; i++) {
        if (form->rows[i].type == WARY_FIELD_DEF) {
            wy_suggestion_offer(&actions, form->rows[i].name);
        }
    }
    return WY_REFUSE(loader, entry->node, "a script entry needs an action, one of: %s", actions.all);
}

static bool check_timing(Loader *loader, ScriptEntry *entry, double *actions) {
    const Node *until = wy_given(entry->node, "until");
    entry->every = entry->every == WARY_UNSET ? 0 : entry->every;
    if (until && entry->every == 0) {
        return WY_REFUSE(loader, wy_key_of(until), "until needs every, the seconds between repeats");
    }
    if (entry->until < entry->at) {
        return WY_REFUSE(loader, until, "until is %s, which is before at, %s", wy_number_text(entry->until).text,
                         wy_number_text(entry->at).text);
    }
    double span = fmin(entry->until, loader->file->scenario->duration) - entry->at;
    *actions += entry->every > 0 ? 1 + fmax(span, 0) / entry->every : 1;
    return *actions <= WARY_FILE_MAX_STEPS ||
           WY_OVER_LIMIT(loader, entry->node, "the script acts too often: the limit is %d times", WARY_FILE_MAX_STEPS);
}

static bool check_placed(Loader *loader, const Action *action, const char *what) {
    return wy_given(action->node, "source") || wy_given(action->node, "position") ||
           WY_REFUSE(loader, action->node, "%s needs a source or a position", what);
}

static bool check_observer(Loader *loader, const Action *action, const char *key, ActorRef ref) {
    return wy_check_observer(loader, wy_member(action->node, key), ref);
}

static bool check_observer_and_target(Loader *loader, const Action *action) {
    return check_observer(loader, action, "observer", action->call.observer) &&
           (action->call.target != action->call.observer ||
            WY_REFUSE(loader, wy_member(action->node, "target"), "an observer cannot be its own target"));
}

static bool check_stimulus(Loader *loader, const Action *action) {
    const Node *name = wy_member(action->node, "sense");
    ActorRef observer = action->stimulus.observer;
    if (!check_observer(loader, action, "observer", observer) ||
        !wy_check_part(loader, observer, WARY_DEF_SENSE, name)) {
        return false;
    }
    for (const ProfileUse *use = loader->file->scenario->named_actors.items[observer - 1].profiles; use;
         use = use->next) {
        int32_t index = use->def ? wy_find_part(use->def, WARY_DEF_SENSE, name->text) : -1;
        if (!use->def || (index >= 0 && use->def->senses[index].type == WARY_SENSE_CUSTOM)) {
            return true;
        }
    }
    return WY_REFUSE(loader, name, "'%s' is not a custom sense; the others take a noise, damage or a scent",
                     name->text);
}

static bool check_relay(Loader *loader, const Action *action) {
    const Node *to = wy_given(action->node, "to");
    if (to && wy_given(action->node, "radius")) {
        return WY_REFUSE(loader, wy_key_of(to), "a relay takes to or radius, not both");
    }
    if (to && action->message.shout) {
        return WY_REFUSE(loader, wy_key_of(to),
                         "a relay takes to or shout, not both: a shout reaches whoever is in earshot");
    }
    for (uint32_t i = 0; i < action->message.to_count; i++) {
        if (!wy_check_observer(loader, to, action->message.to[i])) {
            return false;
        }
    }
    return check_observer(loader, action, "from", action->message.from);
}

static bool offer_team(Suggestion *suggestion, const ActorSpec *actor, const char *team) {
    if (actor->def.team) {
        wy_suggestion_offer(suggestion, actor->def.team);
    }
    return actor->def.team && strcmp(actor->def.team, team) == 0;
}

static bool check_team(Loader *loader, const Node *node, const char *team) {
    const Scenario *scenario = loader->file->scenario;
    Suggestion suggestion;
    wy_suggestion_start(&suggestion, team);
    bool exists = false;
    for (uint32_t i = 0; !exists && i < scenario->actor_count; i++) {
        exists = offer_team(&suggestion, &scenario->actors[i], team);
    }
    for (uint32_t i = 0; !exists && i < scenario->entry_count; i++) {
        const ScriptEntry *entry = &scenario->script[i];
        exists = (entry->form == FORM_SET || entry->form == FORM_SPAWN) && offer_team(&suggestion, entry->action, team);
    }
    return exists ||
           WY_REFUSE(loader, node, "no actor has the team '%s'%s", team, wy_suggestion_text(&suggestion, "Teams").text);
}

static bool check_wariness(Loader *loader, const Action *action) {
    if (!action->call.observer == !action->call.name) {
        return WY_REFUSE(loader, action->node, "set_wariness needs either an observer or a team");
    }
    if (action->call.amount == WARY_UNSET && action->call.max == WARY_UNSET) {
        return WY_REFUSE(loader, action->node, "set_wariness needs an amount, a floor, or both");
    }
    return action->call.observer ? check_observer(loader, action, "observer", action->call.observer)
                                 : check_team(loader, wy_member(action->node, "team"), action->call.name);
}

static bool find_shape(Loader *loader, Action *action, const StringMap *named_shapes) {
    const Scenario *scenario = loader->file->scenario;
    uint32_t number = wy_string_map_get(named_shapes, action->call.name);
    action->call.index = number - 1;
    if (number) {
        return true;
    }
    Suggestion suggestion;
    wy_suggestion_start(&suggestion, action->call.name);
    for (uint32_t i = 0; i < scenario->shapes.count; i++) {
        if (scenario->shapes.items[i]->def.name) {
            wy_suggestion_offer(&suggestion, scenario->shapes.items[i]->def.name);
        }
    }
    return WY_REFUSE(loader, wy_member(action->node, "name"), "the level has no shape called '%s'%s", action->call.name,
                     wy_suggestion_text(&suggestion, "Named shapes").text);
}

static bool check_action(Loader *loader, const ScriptEntry *entry, const StringMap *named_shapes) {
    Action *action = entry->action;
    switch (entry->form) {
    case FORM_NOISE:
    case FORM_SCENT:
        return check_placed(loader, action, loader->file->forms[entry->form].noun);
    case FORM_STIMULUS:
        return check_stimulus(loader, action);
    case FORM_INCREASE:
    case FORM_DECREASE:
    case FORM_SET_AWARENESS:
    case FORM_FORGET:
    case FORM_TRACK:
    case FORM_UNTRACK:
        return check_observer_and_target(loader, action);
    case FORM_STOP_SEARCH:
        return check_observer(loader, action, "observer", action->call.observer) &&
               wy_check_searcher(loader, wy_member(action->node, "observer"), action->call.observer);
    case FORM_SET_WARINESS:
        return check_wariness(loader, action);
    case FORM_RELAY:
        return check_relay(loader, action);
    case FORM_SELECT:
        return check_observer_and_target(loader, action) &&
               wy_check_part(loader, action->call.observer, WARY_DEF_SELECTOR, wy_member(action->node, "selector"));
    case FORM_SWITCH_SENSE:
        return check_observer_and_target(loader, action) &&
               wy_check_part(loader, action->call.observer, WARY_DEF_SENSE, wy_member(action->node, "name"));
    case FORM_OCCLUDER:
        return find_shape(loader, action, named_shapes);
    default:
        return true;
    }
}

// Actors come first, since a later entry may give the profile that an earlier, repeating one needs.
bool wy_finish_script(Loader *loader, const StringMap *named_shapes) {
    Scenario *scenario = loader->file->scenario;
    double actions = 0;
    for (uint32_t i = 0; i < scenario->entry_count; i++) {
        ScriptEntry *entry = &scenario->script[i];
        if (!find_action(loader, entry) || !check_timing(loader, entry, &actions) ||
            ((entry->form == FORM_SET || entry->form == FORM_SPAWN) && !wy_finish_actor(loader, entry->action))) {
            return false;
        }
    }
    for (uint32_t i = 0; i < scenario->entry_count; i++) {
        if (!check_action(loader, &scenario->script[i], named_shapes)) {
            return false;
        }
    }
    return true;
}
