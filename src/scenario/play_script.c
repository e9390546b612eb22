#include "scenario/play_script.h"

#include "scenario/format.h"
#include "scenario/play_actors.h"
#include "scenario/play_lamps.h"
#include "scenario/play_level.h"
#include "scenario/play_names.h"

static bool is_earlier(const ScheduledEntry *a, const ScheduledEntry *b) {
    return a->step != b->step ? a->step < b->step : a->round != b->round ? a->round < b->round : a->entry < b->entry;
}

static void sift_down(wary_player *player, uint32_t index) {
    ScheduledEntry *schedule = player->schedule;
    for (uint32_t child = 2 * index + 1; child < player->scheduled_count; index = child, child = 2 * index + 1) {
        child += child + 1 < player->scheduled_count && is_earlier(&schedule[child + 1], &schedule[child]);
        if (!is_earlier(&schedule[child], &schedule[index])) {
            return;
        }
        ScheduledEntry moved = schedule[index];
        schedule[index] = schedule[child];
        schedule[child] = moved;
    }
}

// The step before which an entry acts for the `repeat`th time, from 0; or WARY_UNLIMITED if it does not.
static double step_of(const wary_player *player, const ScriptEntry *entry, double repeat) {
    double time = entry->at + repeat * entry->every;
    bool acts = repeat == 0 || (entry->every > 0 && time <= entry->until + WY_STEP_SLACK / player->def.rate);
    return acts ? wy_steps_until(time, player->def.rate) : WARY_UNLIMITED;
}

static double first_repeat_left(const wary_player *player, const ScriptEntry *entry) {
    double previous_step = (player->step - 1.0) / player->def.rate;
    double repeat = entry->every > 0 ? fmax(0, floor((previous_step - entry->at) / entry->every)) : 0;
    while (step_of(player, entry, repeat) < player->step) {
        repeat++;
    }
    return repeat;
}

double wy_next_step_of(const wary_player *player, const ScriptEntry *entry) {
    return step_of(player, entry, first_repeat_left(player, entry));
}

void wy_schedule_script(wary_player *player) {
    player->scheduled_count = player->scenario->entry_count;
    for (uint32_t i = 0; i < player->scheduled_count; i++) {
        const ScriptEntry *entry = &player->scenario->script[i];
        double repeat = first_repeat_left(player, entry);
        player->schedule[i] = (ScheduledEntry){.step = step_of(player, entry, repeat), .entry = i, .repeat = repeat};
    }
    for (uint32_t i = player->scheduled_count / 2; i-- > 0;) {
        sift_down(player, i);
    }
}

// Turns the actor refs and name numbers in a copy of an action into the world's ids and names.
static bool resolve_references(const wary_player *player, ErrorReport *report, const Form *form, Action *action) {
    for (uint32_t i = 0; i < form->row_count; i++) {
        const wary_field *row = &form->rows[i];
        void *field = (char *)action + row->offset;
        if (row->type == WARY_FIELD_NAME) {
            *(wary_name *)field = player->names[*(wary_name *)field];
        } else if ((row->type == WARY_FIELD_ID || row->type == FIELD_TARGET) &&
                   !wy_present_id(player, report, action->node, *(ActorRef *)field, field)) {
            return false;
        }
    }
    return true;
}

static bool relay(wary_player *player, ErrorReport *report, const Action *action) {
    wary_message_def def = action->message;
    if (!WY_RESERVE(player->allocator, player->ids, def.to_count + 1)) {
        return wy_report_no_memory(report);
    }
    for (uint32_t i = 0; i < def.to_count; i++) {
        if (!wy_present_id(player, report, action->node, def.to[i], &player->ids.items[i])) {
            return false;
        }
    }
    def.to = def.to ? player->ids.items : NULL;
    return wy_check_world_status(player, report, action->node, wary_relay(player->world, &def));
}

// The team may have no member yet.
static wary_status set_team_wariness(wary_world *world, const Action *action) {
    wary_name team = wary_name_find(world, action->call.name);
    return team ? wary_team_set_wariness(world, team, action->call.amount, action->call.max) : WARY_OK;
}

static wary_status call_world(wary_world *world, int32_t form, const Action *action) {
    wary_id observer = action->call.observer;
    wary_id target = action->call.target;
    const double *position = action->call.position[0] == WARY_UNSET ? NULL : action->call.position;
    switch (form) {
    case FORM_NOISE:
        return wary_report_noise(world, &action->noise);
    case FORM_DAMAGE:
        return wary_report_hit(world, &action->hit);
    case FORM_SCENT:
        return wary_report_scent(world, &action->scent);
    case FORM_STIMULUS:
        return wary_report_stimulus(world, &action->stimulus);
    case FORM_INCREASE:
        return wary_awareness_increase(world, observer, target, action->call.amount, action->call.max, position);
    case FORM_DECREASE:
        return wary_awareness_decrease(world, observer, target, action->call.amount);
    case FORM_SET_AWARENESS:
        return wary_awareness_set(world, observer, target, action->call.amount, position);
    case FORM_SET_WARINESS:
        return observer ? wary_wariness_set(world, observer, action->call.amount, action->call.max)
                        : set_team_wariness(world, action);
    case FORM_FORGET:
        return wary_forget(world, observer, target);
    case FORM_TRACK:
        return wary_track(world, observer, target);
    case FORM_UNTRACK:
        return wary_untrack(world, observer, target);
    case FORM_SELECT:
        return wary_select(world, observer, wary_name_find(world, action->call.name), target);
    case FORM_STOP_SEARCH:
        return wary_search_stop(world, observer);
    case FORM_SWITCH_SENSE:
        return wary_actor_enable_sense(world, observer, wary_name_find(world, action->call.name), action->call.enabled);
    case FORM_AMBIENT:
        return wary_world_set_ambient(world, action->call.amount);
    default:
        return wary_world_set_din(world, action->call.amount);
    }
}

static bool act_on_actor(wary_player *player, ErrorReport *report, int32_t form, const ActorSpec *actor) {
    if (form == FORM_SPAWN) {
        wary_id previous = wy_latest_id(player, actor->ref);
        return wy_spawn_actor(player, report, actor) && wy_set_file_relations(player, report, actor->ref) &&
               wy_update_owned_shapes(player, report, actor->ref) &&
               wy_update_carried_lamps(player, report, actor->ref, previous);
    }
    if (form == FORM_SET) {
        return wy_change_actor(player, report, actor);
    }
    wary_id id;
    return wy_present_id(player, report, actor->node, actor->ref, &id) &&
           wy_check_world_status(player, report, actor->node, wary_actor_destroy(player->world, id));
}

// Whether to skip the entry because the host plays its actor. A spawn is skipped only while that actor exists.
static bool is_taken(const wary_player *player, const ScriptEntry *entry) {
    const Action *action = entry->action;
    ActorRef ref = entry->form == FORM_NOISE      ? action->noise.source
                   : entry->form == FORM_DAMAGE   ? action->hit.source
                   : entry->form == FORM_SCENT    ? action->scent.source
                   : entry->form == FORM_STIMULUS ? action->stimulus.source
                                                  : 0;
    if (entry->form >= FORM_SET && entry->form <= FORM_REMOVE) {
        ref = ((const ActorSpec *)entry->action)->ref;
    }
    return ref && player->taken[ref - 1] &&
           (entry->form != FORM_SPAWN || wary_actor_exists(player->world, wy_latest_id(player, ref)));
}

static bool act(wary_player *player, ErrorReport *report, const ScriptEntry *entry) {
    if (entry->form == FORM_RELATION) {
        return wy_set_relation(player, report, entry->action);
    }
    if (entry->form <= FORM_REMOVE) {
        return act_on_actor(player, report, entry->form, entry->action);
    }
    Action action = *(const Action *)entry->action;
    if (!resolve_references(player, report, &player->file->forms[entry->form], &action)) {
        return false;
    }
    switch (entry->form) {
    case FORM_RELAY:
        return relay(player, report, &action);
    case FORM_OCCLUDER:
        return wy_move_shape(player, report, &action);
    case FORM_CHANGE_LAMP:
        return wy_change_lamp(player, report, &action);
    case FORM_SWITCH_LINK:
        return wy_check_world_status(
            player, report, action.node,
            wary_link_enable(player->world, player->links.items[action.call.index], action.call.enabled));
    default:
        return wy_check_world_status(player, report, action.node, call_world(player->world, entry->form, &action));
    }
}

bool wy_run_script(wary_player *player, ErrorReport *report) {
    while (player->scheduled_count > 0 && player->schedule[0].step <= player->step) {
        ScheduledEntry *due = &player->schedule[0];
        const ScriptEntry *entry = &player->scenario->script[due->entry];
        double next = step_of(player, entry, ++due->repeat);
        due->round = next == due->step ? due->round + 1 : 0;
        due->step = next;
        sift_down(player, 0);
        if (!is_taken(player, entry) && !act(player, report, entry)) {
            return false;
        }
    }
    return true;
}
