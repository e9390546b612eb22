// An explanation as one JSON object. Its keys are the fields of the reports in wary/explain.h, search.h and places.h.
#include "explain.h"

static void print_number(const char *key, double number) {
    printf(",\"%s\":", key);
    cli_print_json_number(number);
}

static void print_flag(const char *key, int32_t flag) {
    printf(",\"%s\":%s", key, flag ? "true" : "false");
}

static void print_text(const char *key, const char *text) {
    printf(",\"%s\":", key);
    if (text && *text) {
        cli_print_json_text(text);
    } else {
        fputs("null", stdout);
    }
}

static void print_actor(const Explanation *explanation, const char *key, wary_id id) {
    print_text(key, wary_player_name(explanation->session->player, id));
}

// Starts the `index`th object of a list with its first member.
static void open_item(uint32_t index, const char *key, const char *text) {
    printf("%s{\"%s\":", index ? "," : "", key);
    cli_print_json_text(text);
}

// Returns whether it is an occluder of the world's.
static bool print_blocker_name(const wary_world *world, wary_id blocker) {
    wary_occluder_def occluder;
    bool known = blocker && wary_occluder_get(world, blocker, &occluder, sizeof occluder) == WARY_OK;
    print_text("blocker", known ? occluder.name : NULL);
    return known;
}

// NULL is null.
static void print_place(const char *key, const double *place) {
    printf(",\"%s\":", key);
    for (int i = 0; place && i < 3; i++) {
        putchar(i ? ',' : '[');
        cli_print_json_number(place[i]);
    }
    fputs(place ? "]" : "null", stdout);
}

// It leaves the object open.
static void print_sense(const Session *session, uint32_t index, const wary_sense_report *report) {
    const wary_world *world = session->world;
    open_item(index, "sense", wary_name_text(world, report->sense));
    print_text("type", wary_sense_type_name(report->type));
    print_text("reason", report->reason == WARY_REASON_NONE ? NULL : wary_reason_name(report->reason));
    print_number("value", report->value);
    print_number("limit", report->limit);
    bool is_the_games = !print_blocker_name(world, report->blocker) && report->blocker;
    print_place("blocked_at", report->blocker ? report->blocked_at : NULL);
    if (session->replay) {
        // As text, since it may have more digits than a JSON number keeps.
        char number[32];
        snprintf(number, sizeof number, "%llu", (unsigned long long)report->blocker);
        print_text("host_blocker", is_the_games ? number : NULL);
    }
    print_flag("in_contact", report->in_contact);
    print_flag("remembered", report->remembered);
    print_flag("counts", report->counts);
    print_number("distance", report->distance);
    print_number("cone_strength", report->cone_strength);
    print_number("visible", report->visible);
    print_number("lit", report->lit);
    print_number("raw", report->raw);
    print_number("normalized", report->normalized);
    print_number("strength_factor", report->strength_factor);
    print_number("weight", report->weight);
    print_number("distance_factor", report->distance_factor);
    print_number("contact_factor", report->contact_factor);
    print_number("motion_factor", report->motion_factor);
    print_number("age_factor", report->age_factor);
    print_number("score", report->score);
    print_number("cap", report->cap);
    print_number("noise_time", report->noise_time);
    print_flag("came_round", report->came_round);
    print_number("way_length", report->way_length);
    print_number("way_counted", report->way_counted);
    print_number("way_passes", report->way_passes);
    print_number("corners", report->corners);
    print_place("via", report->corners > 0 ? report->via : NULL);
    print_text("text", report->text);
}

// Writes the key, and null if the game never answered what its value takes. Returns whether the value is to follow.
static bool open_part(const char *key, bool unanswered) {
    printf(",\"%s\":%s", key, unanswered ? "null" : "");
    return !unanswered;
}

static void print_senses(const Explanation *explanation) {
    if (!open_part("senses", explanation->unanswered.senses)) {
        return;
    }
    putchar('[');
    for (uint32_t i = 0; i < explanation->sense_count; i++) {
        print_sense(explanation->session, i, &explanation->senses[i]);
        const LastAnswer *last = explain_last_answer(explanation, i);
        if (explanation->senses[i].reason == WARY_REASON_UNANSWERED && open_part("last_answered", !last)) {
            print_sense(explanation->session, 0, &last->report);
            print_number("t", last->time);
            print_number("step", last->step);
            putchar('}');
        }
        putchar('}');
    }
    putchar(']');
}

static void print_noises(const Explanation *explanation) {
    const wary_world *world = explanation->session->world;
    if (!open_part("noises", explanation->unanswered.noises)) {
        return;
    }
    putchar('[');
    for (uint32_t i = 0; i < explanation->noise_count; i++) {
        const wary_noise_report *report = &explanation->noises[i];
        open_item(i, "sense", wary_name_text(world, report->sense));
        print_actor(explanation, "source", report->source);
        print_text("tag", wary_name_text(world, report->tag));
        print_number("time", report->time);
        print_place("position", report->position);
        print_number("radius", report->radius);
        print_text("reason", report->reason == WARY_REASON_NONE ? NULL : wary_reason_name(report->reason));
        print_number("value", report->value);
        print_number("limit", report->limit);
        print_flag("came_round", report->came_round);
        print_text("text", report->text);
        putchar('}');
    }
    putchar(']');
}

static void print_lamps(const Explanation *explanation) {
    const wary_world *world = explanation->session->world;
    if (!open_part("lamps", explanation->unanswered.lamps)) {
        return;
    }
    putchar('[');
    for (uint32_t i = 0; i < explanation->lamp_count; i++) {
        const wary_lamp_report *report = &explanation->lamps[i];
        wary_lamp_def lamp;
        bool is_named = wary_lamp_get(world, report->lamp, &lamp, sizeof lamp) == WARY_OK && lamp.name;
        open_item(i, "lamp", is_named ? lamp.name : "");
        print_number("light", report->light);
        print_number("unshadowed", report->unshadowed);
        print_blocker_name(world, report->blocker);
        putchar('}');
    }
    putchar(']');
}

static void print_meter(const Explanation *explanation) {
    const wary_meter_report *report = &explanation->meter;
    if (!open_part("meter", explanation->unanswered.meter)) {
        return;
    }
    open_item(0, "trend", wary_trend_name(report->trend));
    print_number("awareness", report->awareness);
    print_text("stage", wary_stage_name(report->stage));
    print_number("rate", report->rate);
    print_text("next_stage", wary_stage_name(report->next_stage));
    print_number("seconds_to_next", report->seconds_to_next);
    print_number("seconds_held", report->seconds_held);
    print_number("evidence_time", report->evidence_time);
    print_actor(explanation, "told_by", report->told_by);
    print_number("hops", report->hops);
    print_number("wariness", report->wariness);
    print_number("wariness_factor", report->wariness_factor);
    print_text("text", report->text);
    putchar('}');
}

static void print_candidate(const Explanation *explanation, const wary_selector_def *selector, uint32_t index,
                            const wary_candidate *candidate) {
    bool rejected = candidate->rejection != WARY_REJECTED_NONE;
    open_item(index, "target", wary_player_name(explanation->session->player, candidate->target));
    print_number("score", rejected ? WARY_UNSET : candidate->score);
    print_flag("chosen", candidate->chosen);
    print_flag("dominant", candidate->dominant);
    print_text("urgency", candidate->urgency ? wary_urgency_name(candidate->urgency) : NULL);
    print_flag("in_pool", candidate->in_pool);
    print_text("rejection", rejected ? wary_rejection_name(candidate->rejection) : NULL);
    print_number("failed_test", candidate->failed_test < 0 ? WARY_UNSET : candidate->failed_test);
    fputs(",\"tests\":[", stdout);
    for (uint32_t i = 0; i < candidate->test_count && i < selector->test_count; i++) {
        open_item(i, "test", selector->tests[i].test);
        print_text("name", selector->tests[i].name);
        print_number("value", candidate->values[i]);
        print_number("contribution", candidate->contributions[i]);
        putchar('}');
    }
    fputs("]}", stdout);
}

static void print_selector(const Explanation *explanation, uint32_t index) {
    const wary_selector_report *report = &explanation->selectors[index];
    const wary_selector_def *selector = &explanation->profile->selectors[index];
    open_item(index, "selector", selector->name);
    print_actor(explanation, "chosen", report->chosen);
    print_actor(explanation, "best", report->best);
    print_text("verdict", wary_verdict_name(report->verdict));
    print_number("value", report->value);
    print_number("limit", report->limit);
    print_text("text", report->text);
    const Ranking *ranking = &explanation->rankings[index];
    if (open_part("candidates", ranking->unanswered)) {
        putchar('[');
        for (uint32_t i = 0; i < ranking->count; i++) {
            print_candidate(explanation, selector, i, &ranking->candidates[i]);
        }
        putchar(']');
    }
    putchar('}');
}

static void print_selectors(const Explanation *explanation) {
    if (!open_part("selectors", explanation->unanswered.selectors)) {
        return;
    }
    putchar('[');
    for (uint32_t i = 0; i < explanation->selector_count; i++) {
        print_selector(explanation, i);
    }
    putchar(']');
}

static void print_search(const Explanation *explanation) {
    const wary_search *search = &explanation->search;
    if (!search->active) {
        fputs(",\"search\":null", stdout);
        return;
    }
    fputs(",\"search\":", stdout);
    open_item(0, "stage", wary_stage_name(search->stage));
    print_actor(explanation, "target", search->target);
    print_actor(explanation, "leader", search->leader);
    print_number("searchers", search->searchers);
    print_place("position", search->position);
    print_place("look", search->look);
    print_place("origin", search->origin);
    print_number("news_time", search->news_time);
    print_number("since", search->since);
    print_number("until", search->until);
    print_number("suspect_area", search->suspect_area);
    print_number("seen_area", search->seen_area);
    putchar('}');
}

static void print_place_candidate(const wary_place_def *place, uint32_t index, const wary_place_candidate *candidate) {
    bool rejected = candidate->rejection != WARY_PLACE_ACCEPTED;
    printf("%s{\"chosen\":%s", index ? "," : "", candidate->chosen ? "true" : "false");
    print_place("position", candidate->position);
    print_number("score", rejected ? WARY_UNSET : candidate->score);
    print_flag("in_pool", candidate->in_pool);
    print_text("rejection", rejected ? wary_place_rejection_name(candidate->rejection) : NULL);
    print_number("failed_test", candidate->failed_test < 0 ? WARY_UNSET : candidate->failed_test);
    fputs(",\"tests\":[", stdout);
    for (uint32_t i = 0; i < candidate->test_count && i < place->test_count; i++) {
        open_item(i, "test", place->tests[i].test);
        print_number("value", candidate->values[i]);
        print_number("contribution", candidate->contributions[i]);
        putchar('}');
    }
    fputs("]}", stdout);
}

static void print_places(const Explanation *explanation) {
    fputs(",\"places\":[", stdout);
    for (uint32_t index = 0; index < explanation->profile->place_count; index++) {
        const wary_place_def *place = &explanation->profile->places[index];
        open_item(index, "place", place->name);
        const PlaceRanking *ranking = &explanation->places[index];
        if (open_part("candidates", ranking->unanswered)) {
            putchar('[');
            for (uint32_t i = 0; i < ranking->count; i++) {
                print_place_candidate(place, i, &ranking->candidates[i]);
            }
            putchar(']');
        }
        putchar('}');
    }
    putchar(']');
}

void explain_print_json(Explanation *explanation) {
    const Session *session = explanation->session;
    fputs("{\"t\":", stdout);
    cli_print_json_number(session->progress.time);
    print_actor(explanation, "observer", explanation->observer);
    print_actor(explanation, "target", explanation->target);
    print_senses(explanation);
    print_noises(explanation);
    print_lamps(explanation);
    print_meter(explanation);
    print_selectors(explanation);
    print_search(explanation);
    print_places(explanation);
    print_text("plans", explanation->unanswered.plans ? NULL : explanation->plans);
    if (session->replay) {
        print_number("step", session->progress.step);
        cli_print_json_tuning(&explanation->tuning, session);
        cli_print_json_notes(session);
    }
    puts("}");
    cli_print_notes(session, stderr);
}
