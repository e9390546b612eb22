// An observer's search and places, as text.
#include "explain/explain.h"

enum { CANDIDATES_SHOWN = 3 };

static void write_position(Text *text, const char *before, const Scene *scene, Vec3 position) {
    double host[3];
    wy_store(host, wy_to_host(scene, position));
    wy_write_place(text, before, host);
}

static void write_idleness(Text *text, const wary_world *world, const Mind *mind) {
    const wary_search_def *def = mind->profile->def.search;
    const Searcher *searcher = wy_searcher_of(mind->scene->actors, mind->slot);
    const Record *worst = NULL;
    for (uint32_t place = 0; place < mind->records->count; place++) {
        const Record *record = wy_record_at(mind, place);
        worst = wy_is_worth_seeking(mind->scene, record) && record->stage > (worst ? worst->stage : 0) ? record : worst;
    }
    wy_write(text, "not searching; ");
    if (!wy_is_perceiving(wy_body(mind->scene, mind->slot)) || !worst) {
        wy_write(text, worst ? "it is not perceiving" : "nothing has made it suspicious");
        return;
    }
    wy_write_target(text, world, worst->target);
    Fix fix;
    if (wy_is_in_touch(mind->profile, worst)) {
        wy_write(text, " is in view or in reach");
    } else if (worst->stage < WARY_ALERTED && def->investigate == 0) {
        wy_write(text, " only makes it suspicious, and investigate is 0");
    } else if (!wy_record_fix(mind->profile, worst, &fix)) {
        wy_write(text, " has no known position");
    } else if (wy_distance(fix.position, wy_body(mind->scene, mind->slot)->position) > def->radius) {
        wy_write_number(text, " was beyond the radius of ", def->radius, " m");
    } else if (wy_reached(fix.time + def->duration, mind->scene->span.end) ||
               (searcher && searcher->heeded_time >= fix.time && searcher->heeded_stage >= worst->stage)) {
        wy_write_number(text, " has given no news for ", mind->scene->span.end - fix.time,
                        " s: that search is over, or has enough allies");
    } else {
        wy_write(text, " is news, on which it acts within half a second");
    }
}

static wary_status write_search(Text *text, const wary_world *world, const Mind *mind) {
    wary_id observer = wy_actor_id(mind->scene, mind->slot);
    wary_search report;
    WY_TRY(wary_searches_read(world, &observer, 1, &report, sizeof report));
    wy_write(text, "search: ");
    const Search *search = wy_search_of(&world->state.searches, mind->scene->actors, mind->slot);
    if (!search) {
        write_idleness(text, world, mind);
        wy_write(text, "\n");
        return WARY_OK;
    }
    wy_write(text, search->flags & SEARCH_HUNTS ? "hunting " : "looking into ");
    wy_write_target(text, world, report.target);
    for (uint32_t i = 0, written = 0; i < search->member_count; i++) {
        if (search->members[i] != observer) {
            wy_write(text, written++ ? ", " : " with ");
            wy_write_target(text, world, search->members[i]);
        }
    }
    wy_write_place(text, ", last placed at ", report.origin);
    wy_write_number(text, " ", mind->scene->span.end - report.news_time, " s ago");
    wy_write(text, "; %.0f m2 suspect, %.0f m2 seen", report.suspect_area, report.seen_area);
    const Searcher *searcher = wy_searcher_of(mind->scene->actors, mind->slot);
    wy_write_place(text, searcher->flags & SEARCHER_HAS_GOAL ? "; going to " : "; going to that place, ",
                   report.position);
    if (searcher->flags & SEARCHER_GLANCES) {
        wy_write_place(text, ", glancing at ", report.look);
    }
    if (report.until < WY_NEVER) {
        wy_write_number(text, "; gives up in ", wy_max(report.until - mind->scene->span.end, 0), " s");
    }
    wy_write(text, "\n");
    return WARY_OK;
}

static void write_site(Text *text, const Siting *siting, const Situation *situation, uint32_t index) {
    const Site *site = &siting->sites.items[index];
    write_position(text, site->is_held ? "  * " : "    ", situation->scene, site->position);
    wy_write(text, ": score %.3g", site->score);
    for (uint32_t t = 0; t < situation->place->def.test_count; t++) {
        const Test *test = &situation->place->tests[t].test;
        if (siting->details.items[index].values[t] != WARY_UNSET) {
            wy_write(text, "; %s %.3g", test->def->test, siting->details.items[index].values[t]);
        }
        if (siting->details.items[index].values[t] != WARY_UNSET && test->scores) {
            wy_write(text, " adds %.3g", siting->details.items[index].contributions[t]);
        }
    }
    wy_write(text, "\n");
}

static void write_tally(Text *text, const Siting *siting, const Place *place) {
    uint32_t by_reason[WARY_PLACE_FAILED_TEST + 1] = {0}, by_test[WARY_MAX_TESTS] = {0};
    for (uint32_t i = 0; i < siting->sites.count; i++) {
        const Site *site = &siting->sites.items[i];
        by_reason[site->rejection]++;
        by_test[site->failed_test < 0 ? 0 : site->failed_test] += site->failed_test >= 0;
    }
    wy_write(text, "; %u of %u candidates pass", siting->ranked.count, siting->sites.count);
    for (int32_t reason = WARY_PLACE_UNREACHABLE; reason <= WARY_PLACE_TAKEN; reason++) {
        if (by_reason[reason] > 0) {
            wy_write(text, ", %u %s", by_reason[reason], wary_place_rejection_name(reason));
        }
    }
    for (uint32_t t = 0; t < place->def.test_count; t++) {
        if (by_test[t] > 0) {
            wy_write(text, ", %u rejected by %s", by_test[t], place->def.tests[t].test);
        }
    }
    wy_write(text, "\n");
}

static void write_verdict(Text *text, const Siting *siting, const Situation *situation) {
    const SortKey *held = wy_ranked_hold(siting), *best = siting->ranked.items;
    if (!held) {
        wy_write(text, "%s", situation->held ? ", which no longer passes" : siting->pool > 0 ? " yet" : "");
        return;
    }
    if (held == best) {
        wy_write(text, ", the best candidate");
        return;
    }
    Obstacle obstacle = held < best + siting->pool ? (Obstacle){WARY_VERDICT_POOL, siting->pool, 0}
                                                   : wy_hold_obstacle(situation, siting->sites.items[held->index].score,
                                                                      siting->sites.items[best->index].score);
    wy_write(text, "; another is better, but ");
    if (obstacle.verdict == WARY_VERDICT_BEST) {
        wy_write(text, "the place has not run since");
    } else {
        wy_write_obstacle(text, &(wary_selector_report){
                                    .verdict = obstacle.verdict, .value = obstacle.value, .limit = obstacle.limit});
    }
}

static wary_status write_place(Text *text, wary_world *world, const Mind *mind, const Place *place) {
    Situation situation;
    Lack lack = wy_size_up(mind, place, &situation);
    wy_write(text, "%s: %s", place->def.name, situation.held ? "" : "no place");
    if (situation.held) {
        write_position(text, "chose ", mind->scene, situation.held->position);
    }
    if (lack == LACKS_CENTER) {
        wy_write(text, "; the blackboard has no position in %s.around\n", place->def.name);
    } else if (lack == LACKS_THREAT) {
        wy_write(text, "; %s %s at stage %s or above\n", place->selector ? place->def.selector : "it",
                 place->selector ? "has no target" : "knows of no threat",
                 wary_stage_name(place->def.min_stage || place->selector ? place->def.min_stage : WARY_SUSPICIOUS));
    }
    if (lack != LACKS_NOTHING) {
        return WARY_OK;
    }
    wary_status status = wy_rank_sites_now(world, &situation, RANK_EVERYTHING);
    if (status != WARY_OK) {
        wy_write(text, "; of its candidates, %s\n", WY_CANNOT_TELL);
        return wy_unless_unanswered(status);
    }
    const Siting *siting = &world->stepper.siting;
    write_verdict(text, siting, &situation);
    if (siting->flood.reached.count == 0) {
        wy_write(text, "; there is no floor under the observer");
    }
    write_tally(text, siting, place);
    for (uint32_t i = 0; i < siting->ranked.count; i++) {
        if (i < CANDIDATES_SHOWN || siting->sites.items[siting->ranked.items[i].index].is_held) {
            write_site(text, siting, &situation, siting->ranked.items[i].index);
        }
    }
    return WARY_OK;
}

wary_status wy_write_plans(Text *text, wary_world *world, const Mind *mind) {
    WY_TRY(mind->profile->def.search ? write_search(text, world, mind) : WARY_OK);
    for (uint32_t i = 0; i < mind->profile->place_count; i++) {
        WY_TRY(write_place(text, world, mind, &mind->profile->places[i]));
    }
    return WARY_OK;
}

wary_status wary_explain_plans(wary_world *world, wary_id observer, char *text, uint32_t capacity, uint32_t *length) {
    Mind mind;
    WY_TRY(wy_begin_question(world, observer, NULL, &mind));
    Text lines = wy_text(text, text ? capacity : 0);
    WY_TRY(wy_write_plans(&lines, world, &mind));
    if (length) {
        *length = (uint32_t)lines.length;
    }
    return WARY_OK;
}
