// Searches and places.
#include "defs.h"
#include "results.h"

#define RESULT wary_search
static const Member SEARCH[] = {{MEMBER(ACTOR, target)},
                                {MEMBER(ACTOR, leader)},
                                {MEMBER(VECTOR, position)},
                                {MEMBER(VECTOR, look)},
                                {MEMBER(VECTOR, origin)},
                                {MEMBER(NUMBER, news_time)},
                                {MEMBER(NUMBER, since)},
                                {MEMBER(NUMBER, until)},
                                {MEMBER(NUMBER, suspect_area)},
                                {MEMBER(NUMBER, seen_area)},
                                {MEMBER(INT, stage)},
                                {MEMBER(INT, searchers)},
                                {.name = NULL}};
#undef RESULT

#define RESULT wary_belief
static const Member BELIEF[] = {{MEMBER(VECTOR, position)},
                                {MEMBER(NUMBER, area)},
                                {MEMBER(NUMBER, weight)},
                                {MEMBER(NUMBER, seen_at)},
                                {.name = NULL}};
#undef RESULT

#define RESULT wary_place_candidate
static const Member CANDIDATE[] = {{MEMBER(VECTOR, position)},
                                   {MEMBER(NUMBER, score)},
                                   {MEMBER(NUMBERS, values), .detail = AT(test_count)},
                                   {MEMBER(NUMBERS, contributions), .detail = AT(test_count)},
                                   {MEMBER(WORD, rejection), .word = wary_place_rejection_name},
                                   {MEMBER(INT, failed_test)},
                                   {MEMBER(FLAG, in_pool)},
                                   {MEMBER(FLAG, chosen)},
                                   {.name = NULL}};
#undef RESULT

// Having no search is no error here, nor is finding no place: the Dictionary is empty.
static wary_status get_search(Call *call) {
    wary_id observer = wy_gd_id_at(call, 0);
    wary_search search;
    TRY(wary_searches_read(call->world, &observer, 1, &search, sizeof search));
    return search.active ? wy_gd_answer(call, wy_gd_result(call, SEARCH, &search)) : WARY_OK;
}

static wary_status list_belief(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_search_belief(call->world, wy_gd_id_at(call, 0), items, sizeof(wary_belief), capacity, count);
}

static wary_status get_belief(Call *call) {
    return wy_gd_answer_list(call, list_belief, sizeof(wary_belief), BELIEF);
}

static wary_status stop_search(Call *call) {
    return wary_search_stop(call->world, wy_gd_id_at(call, 0));
}

static wary_status list_place_candidates(Call *call, void *items, uint32_t capacity, uint32_t *count) {
    return wary_place_candidates(call->world, wy_gd_id_at(call, 0), wy_gd_name_at(call, 1), items,
                                 sizeof(wary_place_candidate), capacity, count);
}

static wary_status place_candidates(Call *call) {
    return wy_gd_answer_list(call, list_place_candidates, sizeof(wary_place_candidate), CANDIDATE);
}

// find_place(place's fields, query's fields, points)
static wary_status find_place(Call *call) {
    wary_place_def def;
    wary_place_query_def query;
    Places points;
    wary_place_candidate found;
    TRY(wy_gd_read_def(call, WARY_DEF_PLACE, call->arguments[0], &def));
    TRY(wy_gd_read_def(call, WARY_DEF_PLACE_QUERY, call->arguments[1], &query));
    TRY(wy_gd_positions_at(call, 2, "points", &points));
    TRY(wary_place_find(call->world, &def, &query, points.positions, points.count, &found, sizeof found));
    return found.chosen ? wy_gd_answer(call, wy_gd_result(call, CANDIDATE, &found)) : WARY_OK;
}

const Method wy_gd_plan_methods[] = {
    {"get_search", "d:i", get_search},   {"get_belief", "a:i", get_belief},
    {"stop_search", "b:i", stop_search}, {"place_candidates", "a:is", place_candidates},
    {"find_place", "d:dda", find_place}, {.name = NULL}};
