#include "scenario/play_values.h"

#include "scenario/play_names.h"

static bool is(const char *key, const char *word) {
    return strcmp(key, word) == 0;
}

JsonValue wy_event_json(const wary_player *player, const wary_event *event, const char *key) {
    if (is(key, "observer") || is(key, "target")) {
        return wy_id_json(player, is(key, "target") ? event->target : event->observer);
    }
    if (is(key, "position")) {
        return event->has_position ? wy_json_vector(event->position) : (JsonValue){0};
    }
    if (is(key, "tag")) {
        return event->tag ? wy_json_text(wary_name_text(player->world, event->tag)) : (JsonValue){0};
    }
    if (is(key, "strength")) {
        return wy_json_number(JSON_NUMBER, event->strength);
    }
    if (event->type == WARY_EVENT_STAGE) {
        return wy_json_text(wary_stage_name(is(key, "from") ? event->from_stage : event->to_stage));
    }
    if (is(key, "from") || is(key, "previous")) {
        return wy_id_json(player, event->other);
    }
    return is(key, "reason")  ? wy_json_text(wary_reason_name(event->reason))
           : is(key, "score") ? wy_json_number(JSON_NUMBER, event->score)
           : is(key, "value") ? wy_json_number(JSON_FLAG, event->engage)
                              : wy_json_text(wary_name_text(player->world, event->name));
}

JsonValue wy_record_json(const wary_record *record, const char *key) {
    if (is(key, "position")) {
        return record->has_position ? wy_json_vector(record->position) : (JsonValue){0};
    }
    if (is(key, "score") && record->score == WARY_UNSET) {
        return (JsonValue){0};
    }
    return is(key, "stage")     ? wy_json_text(wary_stage_name(record->stage))
           : is(key, "missing") ? wy_json_number(JSON_FLAG, record->missing)
           : is(key, "known")   ? wy_json_number(JSON_FLAG, record->known)
                                : wy_json_number(JSON_NUMBER, is(key, "score") ? record->score : record->awareness);
}

JsonValue wy_blackboard_json(const wary_player *player, const wary_value *value) {
    switch (value->type) {
    case WARY_VALUE_FLAG:
        return wy_json_number(JSON_FLAG, value->number);
    case WARY_VALUE_NUMBER:
        return wy_json_number(JSON_NUMBER, value->number);
    case WARY_VALUE_ID:
        return wy_id_json(player, value->id);
    case WARY_VALUE_VECTOR:
        return wy_json_vector(value->vector);
    case WARY_VALUE_NAME:
        return wy_json_text(wary_name_text(player->world, value->name));
    case WARY_VALUE_STAGE:
        return wy_json_text(wary_stage_name((int32_t)value->number));
    case WARY_VALUE_RELATION:
        return wy_json_text(wary_relation_name((int32_t)value->number));
    default:
        return (JsonValue){0};
    }
}

wary_status wy_list_blackboard_keys(wary_player *player, wary_id observer) {
    uint32_t count = player->keys.count = 0;
    wary_blackboard_keys(player->world, observer, NULL, 0, &count);
    return WY_RESERVE(player->allocator, player->keys, count)
               ? wary_blackboard_keys(player->world, observer, player->keys.items, count, &player->keys.count)
               : WARY_OUT_OF_MEMORY;
}

wary_status wy_list_passing_candidates(wary_player *player, wary_id observer, const char *selector) {
    uint32_t count = 0;
    player->candidates.count = 0;
    wary_status status = wary_records_of(player->world, observer, NULL, sizeof(wary_record), 0, &count);
    if (status == WARY_OK && !WY_RESERVE(player->allocator, player->candidates, count)) {
        return WARY_OUT_OF_MEMORY;
    }
    if (status == WARY_OK) {
        status = wary_candidates(player->world, observer, wary_name_find(player->world, selector),
                                 player->candidates.items, sizeof(wary_candidate), player->candidates.capacity, &count);
    }
    while (status == WARY_OK && player->candidates.count < count &&
           player->candidates.items[player->candidates.count].rejection == WARY_REJECTED_NONE) {
        player->candidates.count++;
    }
    return status;
}
