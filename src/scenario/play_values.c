#include "scenario/play_values.h"

#include "scenario/play_names.h"

static bool is(const char *key, const char *word) {
    return strcmp(key, word) == 0;
}

Fact wy_event_fact(const wary_player *player, const wary_event *event, const char *key) {
    if (is(key, "observer") || is(key, "target")) {
        return wy_id_fact(player, is(key, "target") ? event->target : event->observer);
    }
    if (event->type == WARY_EVENT_STAGE) {
        return wy_fact_text(wary_stage_name(is(key, "from") ? event->from_stage : event->to_stage));
    }
    if (is(key, "from") || is(key, "previous")) {
        return wy_id_fact(player, event->other);
    }
    return is(key, "reason")  ? wy_fact_text(wary_reason_name(event->reason))
           : is(key, "score") ? wy_fact_number(FACT_NUMBER, event->score)
           : is(key, "value") ? wy_fact_number(FACT_FLAG, event->engage)
                              : wy_fact_text(wary_name_text(player->world, event->name));
}

Fact wy_record_fact(const wary_record *record, const char *key) {
    if (is(key, "position")) {
        return record->has_position ? wy_fact_vector(record->position) : (Fact){0};
    }
    return is(key, "stage")   ? wy_fact_text(wary_stage_name(record->stage))
           : is(key, "known") ? wy_fact_number(FACT_FLAG, record->known)
                              : wy_fact_number(FACT_NUMBER, is(key, "score") ? record->score : record->awareness);
}

Fact wy_value_fact(const wary_player *player, const wary_value *value) {
    switch (value->type) {
    case WARY_VALUE_FLAG:
        return wy_fact_number(FACT_FLAG, value->number);
    case WARY_VALUE_NUMBER:
        return wy_fact_number(FACT_NUMBER, value->number);
    case WARY_VALUE_ID:
        return wy_id_fact(player, value->id);
    case WARY_VALUE_VECTOR:
        return wy_fact_vector(value->vector);
    case WARY_VALUE_NAME:
        return wy_fact_text(wary_name_text(player->world, value->name));
    case WARY_VALUE_STAGE:
        return wy_fact_text(wary_stage_name((int32_t)value->number));
    case WARY_VALUE_RELATION:
        return wy_fact_text(wary_relation_name((int32_t)value->number));
    default:
        return (Fact){0};
    }
}

wary_status wy_rank(wary_player *player, wary_id observer, const char *selector) {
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
