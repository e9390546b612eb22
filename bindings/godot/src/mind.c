// What observers know: records, meters, relay and choices.
#include "defs.h"
#include "results.h"

#define RESULT wary_record
static const Member RECORD[] = {{MEMBER(ACTOR, observer)},
                                {MEMBER(ACTOR, target)},
                                {MEMBER(FLAG, known)},
                                {MEMBER(NUMBER, awareness)},
                                {MEMBER(INT, stage)},
                                {MEMBER(NUMBER, score)},
                                {MEMBER(POSITION, position), .detail = AT(has_position)},
                                {MEMBER(NUMBER, position_time)},
                                {MEMBER(NUMBER, uncertainty)},
                                {MEMBER(VECTOR, velocity)},
                                {MEMBER(VECTOR, facing)},
                                {MEMBER(NUMBER, evidence_time)},
                                {MEMBER(INT, relation)},
                                {MEMBER(FLAG, visible)},
                                {MEMBER(FLAG, missing)},
                                {MEMBER(FLAG, tracked)},
                                {MEMBER(ACTOR, told_by)},
                                {MEMBER(INT, hops)},
                                {.name = NULL}};
#undef RESULT

#define RESULT wary_entry
static const Member ENTRY[] = {{MEMBER(FLAG, known)},
                               {MEMBER(FLAG, in_contact)},
                               {MEMBER(POSITION, position), .detail = AT(has_position)},
                               {MEMBER(NUMBER, time)},
                               {MEMBER(NUMBER, strength)},
                               {MEMBER(NUMBER, score)},
                               {MEMBER(NUMBER, distance)},
                               {MEMBER(NUMBER, contact_seconds)},
                               {MEMBER(NUMBER, age)},
                               {MEMBER(NAME, tag)},
                               {.name = NULL}};
#undef RESULT

#define RESULT wary_choice
static const Member CHOICE[] = {
    {MEMBER(ACTOR, target)}, {MEMBER(NUMBER, score)}, {MEMBER(POSITION, position), .detail = AT(has_position)},
    {MEMBER(NUMBER, since)}, {MEMBER(FLAG, visible)}, {MEMBER(FLAG, engage)},
    {MEMBER(INT, stage)},    {MEMBER(FLAG, missing)}, {MEMBER(FLAG, waiting)},
    {.name = NULL}};
#undef RESULT

#define RESULT wary_trail_point
static const Member TRAIL_POINT[] = {
    {MEMBER(VECTOR, position)}, {MEMBER(NUMBER, time)}, {MEMBER(NUMBER, intensity)}, {.name = NULL}};
#undef RESULT

// Most methods here start with an observer and a target.
#define PAIR call->world, wy_gd_id_at(call, 0), wy_gd_id_at(call, 1)

static wary_status get_record(Call *call) {
    wary_record record;
    TRY(wary_record_get(PAIR, &record, sizeof record));
    return wy_gd_answer(call, wy_gd_result(call, RECORD, &record));
}

static wary_status get_awareness(Call *call) {
    wary_record record;
    TRY(wary_record_get(PAIR, &record, sizeof record));
    return wy_gd_answer(call, wy_gd_float(record.awareness));
}

static wary_status list_records_of(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_records_of(call->world, wy_gd_id_at(call, 0), items, sizeof(wary_record), capacity, count);
}

static wary_status records_of(Call *call) {
    return wy_gd_answer_list(call, list_records_of, sizeof(wary_record), RECORD);
}

static wary_status list_records_about(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_records_about(call->world, wy_gd_id_at(call, 0), items, sizeof(wary_record), capacity, count);
}

static wary_status records_about(Call *call) {
    return wy_gd_answer_list(call, list_records_about, sizeof(wary_record), RECORD);
}

static wary_status list_team_records(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_team_records(call->world, wy_gd_name_at(call, 0), items, sizeof(wary_record), capacity, count);
}

static wary_status team_records(Call *call) {
    return wy_gd_answer_list(call, list_team_records, sizeof(wary_record), RECORD);
}

static wary_status get_entry(Call *call) {
    wary_entry entry;
    TRY(wary_entry_get(PAIR, wy_gd_name_at(call, 2), &entry, sizeof entry));
    return wy_gd_answer(call, wy_gd_result(call, ENTRY, &entry));
}

// Having nothing to tell is no error here, nor in trail_next: the Dictionary is empty.
static wary_status predict(Call *call) {
    double position[3];
    double radius;
    wary_status status =
        wary_record_predict(PAIR, wy_gd_number_at(call, 2), wy_gd_number_at(call, 3), position, &radius);
    if (status == WARY_OK) {
        call->result = wy_gd_empty(GD_TYPE(DICTIONARY));
        wy_gd_put(&call->result, "position", wy_gd_position(call->native, position));
        wy_gd_put(&call->result, "radius", wy_gd_float(radius));
    }
    return status == WARY_NOT_FOUND ? WARY_OK : status;
}

static wary_status trail_next(Call *call) {
    wary_entry entry;
    TRY(wary_entry_get(PAIR, wy_gd_name_at(call, 2), &entry,
                       sizeof entry)); // a misspelt sense is an error all the same
    wary_trail_point point;
    wary_status status = wary_trail_next(call->world, wy_gd_id_at(call, 0), wy_gd_name_at(call, 2),
                                         wy_gd_id_at(call, 1), &point, sizeof point);
    if (status == WARY_OK) {
        call->result = wy_gd_result(call, TRAIL_POINT, &point);
    }
    return status == WARY_NOT_FOUND ? WARY_OK : status;
}

static wary_status increase(Call *call) {
    const double *position;
    TRY(wy_gd_position_at(call, 4, &position));
    return wary_awareness_increase(PAIR, wy_gd_number_at(call, 2), wy_gd_number_at(call, 3), position);
}

static wary_status decrease(Call *call) {
    return wary_awareness_decrease(PAIR, wy_gd_number_at(call, 2));
}

static wary_status set_awareness(Call *call) {
    const double *position;
    TRY(wy_gd_position_at(call, 3, &position));
    return wary_awareness_set(PAIR, wy_gd_number_at(call, 2), position);
}

// set_wariness(observer, wariness, floor); set_team_wariness takes a team's name.
static wary_status set_wariness(Call *call) {
    return wary_wariness_set(call->world, wy_gd_id_at(call, 0), wy_gd_number_at(call, 1), wy_gd_number_at(call, 2));
}

static wary_status set_team_wariness(Call *call) {
    return wary_team_set_wariness(call->world, wy_gd_name_at(call, 0), wy_gd_number_at(call, 1),
                                  wy_gd_number_at(call, 2));
}

static wary_status forget(Call *call) {
    return wary_forget(PAIR);
}

static wary_status track(Call *call) {
    return wary_track(PAIR);
}

static wary_status untrack(Call *call) {
    return wary_untrack(PAIR);
}

// relay(fields, recipients)
static wary_status relay(Call *call) {
    wary_message_def def;
    TRY(wy_gd_read_def(call, WARY_DEF_MESSAGE, call->arguments[0], &def));
    def.to = wy_gd_packed_items(call->arguments[1]);
    def.to_count = wy_gd_size(call->arguments[1]);
    return wary_relay(call->world, &def);
}

static wary_status get_choice(Call *call) {
    wary_id observer = wy_gd_id_at(call, 0);
    wary_choice choice;
    TRY(wary_choices_read(call->world, &observer, 1, wy_gd_name_at(call, 1), &choice, sizeof choice));
    return wy_gd_answer(call, wy_gd_result(call, CHOICE, &choice));
}

static wary_status select_target(Call *call) {
    return wary_select(call->world, wy_gd_id_at(call, 0), wy_gd_name_at(call, 1), wy_gd_id_at(call, 2));
}

const Method wy_gd_mind_methods[] = {{"get_record", "d:ii", get_record},
                                     {"get_awareness", "f:ii", get_awareness},
                                     {"records_of", "a:i", records_of},
                                     {"records_about", "a:i", records_about},
                                     {"team_records", "a:s", team_records},
                                     {"get_entry", "d:iis", get_entry},
                                     {"predict", "d:iiff", predict},
                                     {"trail_next", "d:iis", trail_next},
                                     {"increase", "b:iiffv", increase},
                                     {"decrease", "b:iif", decrease},
                                     {"set_awareness", "b:iifv", set_awareness},
                                     {"set_wariness", "b:ivv", set_wariness},
                                     {"set_team_wariness", "b:svv", set_team_wariness},
                                     {"forget", "b:ii", forget},
                                     {"track", "b:ii", track},
                                     {"untrack", "b:ii", untrack},
                                     {"relay", "b:dI", relay},
                                     {"get_choice", "d:is", get_choice},
                                     {"select", "b:isi", select_target},
                                     {.name = NULL}};
