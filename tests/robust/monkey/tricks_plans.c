// Searches and places.
#include "monkey.h"

#include <math.h>

static wary_status read_search(Monkey *monkey) {
    wary_id observer = pick_id(monkey, THING_ACTOR);
    wary_search search = {0};
    wary_status status = wary_searches_read(monkey->world, &observer, 1, pick_pointer(monkey, &search), sizeof search);
    REQUIRE(isfinite(search.look[0] + search.position[0]) && search.active == (search.searchers > 0),
            "a search has %u searchers", search.searchers);
    return status;
}

static wary_status read_belief(Monkey *monkey) {
    wary_belief beliefs[4] = {{.weight = 0}};
    wary_id observer = pick_id(monkey, THING_ACTOR);
    wary_status status =
        wary_search_belief(monkey->world, observer, beliefs, sizeof *beliefs, pick_below(monkey, 5), &monkey->count);
    REQUIRE(beliefs[0].weight >= 0 && beliefs[0].weight <= 1, "a belief weighs %g", beliefs[0].weight);
    return status;
}

static wary_status stop_search(Monkey *monkey) {
    return wary_search_stop(monkey->world, pick_id(monkey, THING_ACTOR));
}

static wary_status list_places(Monkey *monkey) {
    wary_place_candidate candidates[2];
    wary_id observer = pick_id(monkey, THING_ACTOR);
    wary_name place = pick_below(monkey, 2) ? wary_name_find(monkey->world, "nook") : pick_name(monkey);
    return wary_place_candidates(monkey->world, observer, place, candidates, sizeof *candidates, pick_below(monkey, 3),
                                 &monkey->count);
}

static wary_status find_place(Monkey *monkey) {
    Draft draft;
    draft_profile(&draft, GUARD);
    wary_place_def *def = pick_fields(monkey, WARY_DEF_PLACE, &draft.places[pick_below(monkey, COUNT(draft.places))]);
    wary_place_query_def query = {0};
    wary_place_query_def_init(&query, pick_size(monkey, sizeof query));
    query.actor = pick_id(monkey, THING_ACTOR);
    pick_vector(monkey, query.threat);
    double point[3];
    const double *points = pick_vector(monkey, point);
    wary_place_candidate found = {.score = 0};
    wary_status status = wary_place_find(monkey->world, def, pick_fields(monkey, WARY_DEF_PLACE_QUERY, &query), points,
                                         pick_below(monkey, 2), &found, sizeof found);
    REQUIRE(isfinite(found.score + found.position[0]), "a place scores %g", found.score);
    return status;
}

static wary_status explain_plans(Monkey *monkey) {
    char text[200];
    wary_id observer = pick_id(monkey, THING_ACTOR);
    return wary_explain_plans(monkey->world, observer, text, pick_below(monkey, sizeof text), &monkey->count);
}

const Trick plan_tricks[] = {TRICK(read_search, READS),
                             TRICK(read_belief, READS),
                             TRICK(stop_search, WRITES),
                             TRICK(list_places, EXPLAINS),
                             TRICK(find_place, EXPLAINS),
                             TRICK(explain_plans, EXPLAINS),
                             {.name = NULL}};
