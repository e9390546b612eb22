// Explanations, candidates, the danger map, fog of war and debug drawing.
#include "cone.h"
#include "defs.h"
#include "results.h"

#define RESULT wary_sense_report
static const Member SENSE_REPORT[] = {{MEMBER(NAME, sense)},
                                      {MEMBER(TEXT, text)},
                                      {MEMBER(WORD, reason), .word = wary_reason_name},
                                      {MEMBER(NUMBER, value)},
                                      {MEMBER(NUMBER, limit)},
                                      {MEMBER(INT64, blocker)},
                                      {MEMBER(VECTOR, blocked_at)},
                                      {MEMBER(FLAG, in_contact)},
                                      {MEMBER(FLAG, remembered)},
                                      {MEMBER(FLAG, counts)},
                                      {MEMBER(NUMBER, distance)},
                                      {MEMBER(FACTOR, cone_strength)},
                                      {MEMBER(FACTOR, visible)},
                                      {MEMBER(FACTOR, lit)},
                                      {MEMBER(NUMBER, raw)},
                                      {MEMBER(NUMBER, normalized)},
                                      {MEMBER(NUMBER, strength_factor)},
                                      {MEMBER(NUMBER, weight)},
                                      {MEMBER(NUMBER, distance_factor)},
                                      {MEMBER(NUMBER, contact_factor)},
                                      {MEMBER(NUMBER, motion_factor)},
                                      {MEMBER(NUMBER, age_factor)},
                                      {MEMBER(NUMBER, noise_time)},
                                      {MEMBER(NUMBER, cap)},
                                      {MEMBER(FLAG, came_round)},
                                      {MEMBER(NUMBER, way_length)},
                                      {MEMBER(NUMBER, way_counted)},
                                      {MEMBER(NUMBER, way_passes)},
                                      {MEMBER(INT, corners)},
                                      {MEMBER(POSITION, via), .detail = AT(corners)},
                                      {MEMBER(NUMBER, score)},
                                      {.name = NULL}};
#undef RESULT

#define RESULT wary_noise_report
static const Member NOISE_REPORT[] = {{MEMBER(NAME, sense)},      {MEMBER(TEXT, text)},
                                      {MEMBER(ACTOR, source)},    {MEMBER(NUMBER, time)},
                                      {MEMBER(VECTOR, position)}, {MEMBER(NUMBER, radius)},
                                      {MEMBER(NAME, tag)},        {MEMBER(WORD, reason), .word = wary_reason_name},
                                      {MEMBER(NUMBER, value)},    {MEMBER(NUMBER, limit)},
                                      {MEMBER(FLAG, came_round)}, {.name = NULL}};
#undef RESULT

#define RESULT wary_meter_report
static const Member METER_REPORT[] = {{MEMBER(TEXT, text)},
                                      {MEMBER(NUMBER, awareness)},
                                      {MEMBER(INT, stage)},
                                      {MEMBER(WORD, trend), .word = wary_trend_name},
                                      {MEMBER(NUMBER, rate)},
                                      {MEMBER(INT, next_stage)},
                                      {MEMBER(NUMBER, seconds_to_next)},
                                      {MEMBER(NUMBER, seconds_held)},
                                      {MEMBER(NUMBER, evidence_time)},
                                      {MEMBER(ACTOR, told_by)},
                                      {MEMBER(INT, hops)},
                                      {MEMBER(NUMBER, wariness)},
                                      {MEMBER(NUMBER, wariness_factor)},
                                      {.name = NULL}};
#undef RESULT

#define RESULT wary_selector_report
static const Member SELECTOR_REPORT[] = {{MEMBER(NAME, selector)}, {MEMBER(TEXT, text)},
                                         {MEMBER(ACTOR, chosen)},  {MEMBER(ACTOR, best)},
                                         {MEMBER(NUMBER, value)},  {MEMBER(WORD, verdict), .word = wary_verdict_name},
                                         {MEMBER(NUMBER, limit)},  {.name = NULL}};
#undef RESULT

#define RESULT wary_candidate
static const Member CANDIDATE[] = {{MEMBER(ACTOR, target)},
                                   {MEMBER(NUMBER, score)},
                                   {MEMBER(NUMBERS, values), .detail = AT(test_count)},
                                   {MEMBER(NUMBERS, contributions), .detail = AT(test_count)},
                                   {MEMBER(WORD, rejection), .word = wary_rejection_name},
                                   {MEMBER(INT, failed_test)},
                                   {MEMBER(WORD, urgency), .word = wary_urgency_name},
                                   {MEMBER(FLAG, dominant)},
                                   {MEMBER(FLAG, in_pool)},
                                   {MEMBER(FLAG, chosen)},
                                   {.name = NULL}};
#undef RESULT

#define RESULT wary_drawing
static const Member DRAWING[] = {{MEMBER(INT, kind)},      {MEMBER(INT, form)},    {MEMBER(ACTOR, observer)},
                                 {MEMBER(ACTOR, target)},  {MEMBER(VECTOR, from)}, {MEMBER(VECTOR, to)},
                                 {MEMBER(NUMBER, radius)}, {MEMBER(NUMBER, fov)},  {MEMBER(NUMBER, vertical_fov)},
                                 {MEMBER(NUMBER, value)},  {MEMBER(INT, stage)},   {MEMBER(INT, color)},
                                 {MEMBER(TEXT, text)},     {.name = NULL}};
#undef RESULT

static wary_status list_text(Call *call, void *text, uint32_t capacity, uint32_t *bytes) {
    TRY(wary_explain(call->world, wy_gd_id_at(call, 0), wy_gd_id_at(call, 1), text, capacity, bytes));
    ++*bytes;
    return WARY_OK;
}

static wary_status list_plan_text(Call *call, void *text, uint32_t capacity, uint32_t *bytes) {
    TRY(wary_explain_plans(call->world, wy_gd_id_at(call, 0), text, capacity, bytes));
    ++*bytes;
    return WARY_OK;
}

static wary_status answer_text(Call *call, Lister *list) {
    void *text;
    uint32_t bytes;
    TRY(wy_gd_list_all(call, list, 1, &text, &bytes));
    return wy_gd_answer(call, wy_gd_string(text));
}

static wary_status explain(Call *call) {
    return answer_text(call, list_text);
}

static wary_status explain_plans(Call *call) {
    return answer_text(call, list_plan_text);
}

static wary_status list_senses(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_explain_senses(call->world, wy_gd_id_at(call, 0), wy_gd_id_at(call, 1), items,
                               sizeof(wary_sense_report), capacity, count);
}

static wary_status explain_senses(Call *call) {
    return wy_gd_answer_list(call, list_senses, sizeof(wary_sense_report), SENSE_REPORT);
}

static wary_status list_noises(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_explain_noises(call->world, wy_gd_id_at(call, 0), wy_gd_number_at(call, 1), wy_gd_int_at(call, 2),
                               items, sizeof(wary_noise_report), capacity, count);
}

// explain_noises(observer, since, whether only those without a source)
static wary_status explain_noises(Call *call) {
    return wy_gd_answer_list(call, list_noises, sizeof(wary_noise_report), NOISE_REPORT);
}

static wary_status explain_meter(Call *call) {
    wary_meter_report report;
    TRY(wary_explain_meter(call->world, wy_gd_id_at(call, 0), wy_gd_id_at(call, 1), &report, sizeof report));
    return wy_gd_answer(call, wy_gd_result(call, METER_REPORT, &report));
}

static wary_status list_selectors(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_explain_selectors(call->world, wy_gd_id_at(call, 0), items, sizeof(wary_selector_report), capacity,
                                  count);
}

static wary_status explain_selectors(Call *call) {
    return wy_gd_answer_list(call, list_selectors, sizeof(wary_selector_report), SELECTOR_REPORT);
}

static wary_status list_eye_warnings(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_check_eye(call->world, wy_gd_id_at(call, 0), items, sizeof(wary_warning), capacity, count);
}

static wary_status check_eye(Call *call) {
    return wy_gd_answer_list(call, list_eye_warnings, sizeof(wary_warning), wy_gd_warning_members);
}

static wary_status list_candidates(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_candidates(call->world, wy_gd_id_at(call, 0), wy_gd_name_at(call, 1), items, sizeof(wary_candidate),
                           capacity, count);
}

static wary_status candidates(Call *call) {
    return wy_gd_answer_list(call, list_candidates, sizeof(wary_candidate), CANDIDATE);
}

// exposure(intruder, stage, positions)
static wary_status exposure(Call *call) {
    Places places;
    TRY(wy_gd_places_at(call, 2, &places));
    return wary_exposure(call->world, wy_gd_id_at(call, 0), wy_gd_int_at(call, 1), places.positions, places.results,
                         places.count);
}

// observer_sees(observer, positions, height); team_sees takes a team's name.
static wary_status observer_sees(Call *call) {
    Places places;
    TRY(wy_gd_places_at(call, 1, &places));
    return wary_observer_sees(call->world, wy_gd_id_at(call, 0), places.positions, wy_gd_number_at(call, 2),
                              places.results, places.count);
}

static wary_status team_sees(Call *call) {
    Places places;
    TRY(wy_gd_places_at(call, 1, &places));
    return wary_team_sees(call->world, wy_gd_name_at(call, 0), places.positions, wy_gd_number_at(call, 2),
                          places.results, places.count);
}

static wary_status list_drawings(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    wary_draw_def def;
    TRY(wy_gd_read_def(call, WARY_DEF_DRAW, call->arguments[0], &def));
    return wary_draw(call->world, &def, items, sizeof(wary_drawing), capacity, count);
}

static wary_status drawings(Call *call) {
    return wy_gd_answer_list(call, list_drawings, sizeof(wary_drawing), DRAWING);
}

const Method wy_gd_explain_methods[] = {{"explain", "s:ii", explain},
                                        {"explain_plans", "s:i", explain_plans},
                                        {"explain_senses", "a:ii", explain_senses},
                                        {"explain_noises", "a:ifb", explain_noises},
                                        {"explain_meter", "d:ii", explain_meter},
                                        {"explain_selectors", "a:i", explain_selectors},
                                        {"check_eye", "a:i", check_eye},
                                        {"candidates", "a:is", candidates},
                                        {"exposure", "F:iia", exposure},
                                        {"observer_sees", "F:iaf", observer_sees},
                                        {"team_sees", "F:saf", team_sees},
                                        {"drawings", "a:d", drawings},
                                        {"trace_cones", "a:iifffabb", wy_gd_trace_cones},
                                        {"read_pose", "F:i", wy_gd_read_pose},
                                        {.name = NULL}};
