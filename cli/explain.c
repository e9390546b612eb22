// `wary explain`: "why didn't he see me?"
#include "explain.h"

#include <stdlib.h>
#include <string.h>

enum { TEST_WIDTH = 18 };

static const char *name_of(const Explanation *explanation, wary_id id) {
    return wary_player_name(explanation->session->player, id);
}

static const char *test_label(const wary_test_def *test) {
    return test->name ? test->name : test->test;
}

// A replay has no answer to some questions. That leaves a gap in the explanation, and is no failure.
static bool asked(const Explanation *explanation, wary_status status, bool *unanswered) {
    *unanswered = status == WARY_NOT_FOUND && explanation->session->replay;
    return status == WARY_OK || *unanswered || cli_complain(NULL, "%s", wary_world_error(explanation->session->world));
}

static wary_status gather_lamps(Explanation *explanation) {
    wary_world *world = explanation->session->world;
    wary_id target = explanation->target;
    if (!wary_actor_exists(world, target)) {
        return WARY_OK;
    }
    uint32_t count = 0;
    wary_status status = wary_explain_lamps(world, target, NULL, sizeof(wary_lamp_report), 0, &count);
    explanation->lamps = cli_resize(NULL, count, sizeof(wary_lamp_report));
    return status ? status
                  : wary_explain_lamps(world, target, explanation->lamps, sizeof(wary_lamp_report), count,
                                       &explanation->lamp_count);
}

static wary_status gather_noises(Explanation *explanation) {
    wary_world *world = explanation->session->world;
    wary_id observer = explanation->observer;
    uint32_t count = 0;
    wary_status status = wary_explain_noises(world, observer, 0, 0, NULL, sizeof(wary_noise_report), 0, &count);
    explanation->noises = cli_resize(NULL, count, sizeof(wary_noise_report));
    return status ? status
                  : wary_explain_noises(world, observer, 0, 0, explanation->noises, sizeof(wary_noise_report), count,
                                        &explanation->noise_count);
}

static wary_status gather_place(Explanation *explanation, uint32_t index) {
    wary_world *world = explanation->session->world;
    wary_name name = wary_name_find(world, explanation->profile->places[index].name);
    PlaceRanking *ranking = &explanation->places[index];
    uint32_t count = 0;
    wary_status status =
        wary_place_candidates(world, explanation->observer, name, NULL, sizeof(wary_place_candidate), 0, &count);
    ranking->candidates = cli_resize(NULL, count, sizeof(wary_place_candidate));
    return status ? status
                  : wary_place_candidates(world, explanation->observer, name, ranking->candidates,
                                          sizeof(wary_place_candidate), count, &ranking->count);
}

static wary_status gather_plans(Explanation *explanation) {
    wary_world *world = explanation->session->world;
    uint32_t length = 0;
    wary_status status = wary_explain_plans(world, explanation->observer, NULL, 0, &length);
    explanation->plans = cli_resize(NULL, (size_t)length + 1, 1);
    *explanation->plans = 0;
    return status ? status : wary_explain_plans(world, explanation->observer, explanation->plans, length + 1, NULL);
}

static wary_status gather_ranking(Explanation *explanation, uint32_t index) {
    wary_world *world = explanation->session->world;
    wary_name name = wary_name_find(world, explanation->profile->selectors[index].name);
    Ranking *ranking = &explanation->rankings[index];
    uint32_t records = 0;
    wary_status status = wary_records_of(world, explanation->observer, NULL, sizeof(wary_record), 0, &records);
    ranking->candidates = cli_resize(NULL, records, sizeof(wary_candidate));
    return status ? status
                  : wary_candidates(world, explanation->observer, name, ranking->candidates, sizeof(wary_candidate),
                                    records, &ranking->count);
}

static bool gather(Explanation *explanation) {
    wary_world *world = explanation->session->world;
    wary_id observer = explanation->observer;
    wary_id target = explanation->target;
    Unanswered *gaps = &explanation->unanswered;
    bool gathered =
        asked(explanation, wary_searches_read(world, &observer, 1, &explanation->search, sizeof(wary_search)),
              &gaps->plans) &&
        asked(explanation, gather_plans(explanation), &gaps->plans) &&
        asked(explanation, gather_noises(explanation), &gaps->noises) &&
        asked(explanation, gather_lamps(explanation), &gaps->lamps) &&
        asked(explanation,
              wary_explain_senses(world, observer, target, explanation->senses, sizeof(wary_sense_report),
                                  WARY_MAX_SENSES, &explanation->sense_count),
              &gaps->senses) &&
        asked(explanation, wary_explain_meter(world, observer, target, &explanation->meter, sizeof(wary_meter_report)),
              &gaps->meter) &&
        asked(explanation,
              wary_explain_selectors(world, observer, explanation->selectors, sizeof(wary_selector_report),
                                     WARY_MAX_SELECTORS, &explanation->selector_count),
              &gaps->selectors);
    explanation->sense_count = gaps->senses ? 0 : explanation->sense_count;
    explanation->selector_count = gaps->selectors ? 0 : explanation->selector_count;
    for (uint32_t i = 0; gathered && i < explanation->profile->place_count; i++) {
        PlaceRanking *ranking = &explanation->places[i];
        gathered = asked(explanation, gather_place(explanation, i), &ranking->unanswered);
        ranking->count = ranking->unanswered ? 0 : ranking->count;
    }
    for (uint32_t i = 0; gathered && i < explanation->selector_count; i++) {
        Ranking *ranking = &explanation->rankings[i];
        gathered = asked(explanation, gather_ranking(explanation, i), &ranking->unanswered);
        ranking->count = ranking->unanswered ? 0 : ranking->count;
    }
    // The questions may have had the occluders answer rays.
    cli_refresh(explanation->session);
    return gathered;
}

static void print_gap(bool unanswered) {
    if (unanswered) {
        puts("  unknown: it takes a ray or a function that the game never answered");
    }
}

static void print_heading(const char *heading) {
    printf("\n%s%s%s\n", cli_colour(BOLD), heading, cli_colour(PLAIN));
}

static void print_senses(const Explanation *explanation) {
    const wary_world *world = explanation->session->world;
    int width = 0;
    for (uint32_t i = 0; i < explanation->sense_count; i++) {
        int own = cli_width(wary_name_text(world, explanation->senses[i].sense));
        width = own > width ? own : width;
    }
    print_heading("Senses");
    for (uint32_t i = 0; i < explanation->sense_count; i++) {
        const wary_sense_report *report = &explanation->senses[i];
        printf("  %s", cli_colour(report->reason == WARY_REASON_NONE ? RED : PLAIN));
        cli_print_padded(wary_name_text(world, report->sense), width);
        printf("%s  %s\n", cli_colour(PLAIN), cli_shown(report->text).text);
        const LastAnswer *last = explain_last_answer(explanation, i);
        if (last) {
            printf("  %*s  at %.3f s (step %u), when the game last answered: %s\n", width, "", last->time,
                   (unsigned)last->step, cli_shown(last->report.text).text);
        }
    }
    print_gap(explanation->unanswered.senses);
}

static void print_noises(const Explanation *explanation) {
    const wary_world *world = explanation->session->world;
    if (explanation->noise_count > 0) {
        print_heading("Latest noises");
    }
    for (uint32_t i = 0; i < explanation->noise_count; i++) {
        const wary_noise_report *report = &explanation->noises[i];
        printf("  %s", report->tag ? cli_shown(wary_name_text(world, report->tag)).text : "a noise");
        if (report->source) {
            printf(" by %s", cli_shown(name_of(explanation, report->source)).text);
        }
        printf(", %.2f s ago, to %s: ", wary_world_time(world) - report->time,
               cli_shown(wary_name_text(world, report->sense)).text);
        puts(cli_shown(report->text).text);
    }
}

static void print_candidate(const Explanation *explanation, const wary_selector_def *selector,
                            const wary_candidate *candidate, int width) {
    bool rejected = candidate->rejection != WARY_REJECTED_NONE;
    printf("    %s%c ", cli_colour(rejected ? DIM : PLAIN), candidate->chosen ? '>' : ' ');
    cli_print_padded(name_of(explanation, candidate->target), width);
    printf(rejected ? "        -" : " %8.3f", candidate->score);
    for (uint32_t i = 0; i < selector->test_count; i++) {
        char cell[64] = "-";
        bool scores = !rejected && selector->tests[i].mode != WARY_TEST_FILTER;
        if (i < candidate->test_count && candidate->values[i] != WARY_UNSET) {
            snprintf(cell, sizeof cell, scores ? "%.4g: %+.3f" : "%.4g", candidate->values[i],
                     candidate->contributions[i]);
        }
        printf(" %*s", TEST_WIDTH, cell);
    }
    if (rejected) {
        bool by_test = candidate->rejection == WARY_REJECTED_TEST && candidate->failed_test >= 0;
        printf("  rejected by %s", by_test ? cli_shown(test_label(&selector->tests[candidate->failed_test])).text
                                           : wary_rejection_name(candidate->rejection));
    }
    if (candidate->urgency) {
        printf("  %s", wary_urgency_name(candidate->urgency));
    }
    printf("%s%s\n", !rejected && candidate->dominant ? "  dominant sense" : "", cli_colour(PLAIN));
}

static void print_ranking(const Explanation *explanation, const wary_selector_def *selector, const Ranking *ranking) {
    int width = (int)strlen("candidate");
    for (uint32_t i = 0; i < ranking->count; i++) {
        int own = cli_width(name_of(explanation, ranking->candidates[i].target));
        width = own > width ? own : width;
    }
    printf("      %s%-*s    score", cli_colour(DIM), width, "candidate");
    for (uint32_t i = 0; i < selector->test_count; i++) {
        printf(" %*s", TEST_WIDTH, cli_shown(test_label(&selector->tests[i])).text);
    }
    printf("%s\n", cli_colour(PLAIN));
    for (uint32_t i = 0; i < ranking->count; i++) {
        print_candidate(explanation, selector, &ranking->candidates[i], width);
    }
}

static void print_plans(const Explanation *explanation) {
    const wary_profile_def *profile = explanation->profile;
    if (*explanation->plans || explanation->unanswered.plans) {
        print_heading(profile->place_count == 0 ? "Search" : profile->search ? "Search and places" : "Places");
    }
    print_gap(explanation->unanswered.plans);
    for (const char *rest = explanation->unanswered.plans ? "" : explanation->plans; *rest; rest += *rest == '\n') {
        char line[1024];
        int length = (int)strcspn(rest, "\n");
        snprintf(line, sizeof line, "%.*s", length, rest);
        printf("  %s\n", cli_shown(line).text);
        rest += length;
    }
}

static void print_text(Explanation *explanation) {
    const Session *session = explanation->session;
    printf("%s%s", cli_colour(BOLD), cli_shown(name_of(explanation, explanation->observer)).text);
    printf(" and %s at %g s",
           explanation->target ? cli_shown(name_of(explanation, explanation->target)).text
                               : "the latest noise without a source",
           session->progress.time);
    if (session->replay) {
        printf(" (step %u)", (unsigned)session->progress.step);
    }
    puts(cli_colour(PLAIN));
    cli_print_tuning(&explanation->tuning, session, stdout);
    cli_print_notes(session, stdout);
    print_senses(explanation);
    print_noises(explanation);
    print_heading("Meter");
    print_gap(explanation->unanswered.meter);
    if (!explanation->unanswered.meter) {
        printf("  %s\n", cli_shown(explanation->meter.text).text);
    }
    print_heading("Selectors");
    print_gap(explanation->unanswered.selectors);
    for (uint32_t i = 0; i < explanation->selector_count; i++) {
        const wary_selector_def *selector = &explanation->profile->selectors[i];
        printf("  %s", cli_shown(selector->name).text);
        printf("  %s\n", cli_shown(explanation->selectors[i].text).text);
        print_gap(explanation->rankings[i].unanswered);
        if (explanation->rankings[i].count > 0) {
            print_ranking(explanation, selector, &explanation->rankings[i]);
        }
    }
    print_plans(explanation);
}

// The library takes a target of 0 for the latest noise without a source.
static bool is_stray_noise(const Session *session, const char *name) {
    return strcmp(name, "?") == 0 && !wary_player_id(session->player, name);
}

static bool is_unknown(const Session *session, const char *name) {
    return is_stray_noise(session, name) || wary_unknown_number(wary_player_id(session->player, name)) != 0;
}

static bool find_actor(const Session *session, const char *name, wary_id *id) {
    *id = wary_player_id(session->player, name);
    return is_unknown(session, name) || wary_actor_exists(session->world, *id) ||
           cli_complain(NULL, "at %g s, '%s' %s", session->progress.time, name,
                        *id ? "has been removed" : "has not been spawned yet");
}

// It plays as far as an expectation with this `at` would read.
static bool play_to(Session *session, const Arguments *arguments) {
    double at = 0;
    bool playing = cli_number(arguments, "--at", 0, session->progress.duration, &at);
    while (playing && (session->progress.step == 0 || session->progress.step < at * session->progress.rate - 1e-6)) {
        playing = cli_step(session);
    }
    cli_clear_progress(session);
    return playing;
}

static bool explain_in(Explanation *explanation, const Arguments *arguments) {
    Session *session = explanation->session;
    const char *observer = cli_option(arguments, "--observer");
    const char *target = cli_option(arguments, "--target");
    if (!cli_check_actor(session, "--observer", observer) ||
        (!is_unknown(session, target) && !cli_check_actor(session, "--target", target)) ||
        !cli_needs_replay(session, "--step") || !cli_needs_replay(session, "--from") ||
        !cli_load_tuning(&explanation->tuning, session) ||
        !(session->replay ? explain_find_moment(explanation) : play_to(session, arguments)) ||
        !find_actor(session, observer, &explanation->observer) || !find_actor(session, target, &explanation->target)) {
        return false;
    }
    explanation->profile = cli_profile_of(session, explanation->observer);
    if (!explanation->profile) {
        return cli_complain(NULL, "'%s' has no profile, so it is no observer", observer);
    }
    if (!gather(explanation)) {
        return false;
    }
    (cli_option(arguments, "--json") ? explain_print_json : print_text)(explanation);
    return true;
}

static int explain(const Arguments *arguments) {
    bool has_time = cli_option(arguments, "--at") != NULL;
    bool has_step = cli_option(arguments, "--step") != NULL;
    if (has_time == has_step || !cli_option(arguments, "--observer") || !cli_option(arguments, "--target")) {
        cli_complain(NULL, has_time && has_step ? "explain takes --at or --step, but not both"
                                                : "explain needs --at SECONDS, --observer NAME and --target NAME");
        return EXIT_BAD_INPUT;
    }
    Session session;
    Explanation explanation = {.session = &session};
    bool explained = cli_open(&session, arguments->operands[0], arguments) && explain_in(&explanation, arguments);
    for (uint32_t i = 0; i < WARY_MAX_SELECTORS; i++) {
        free(explanation.rankings[i].candidates);
    }
    for (uint32_t i = 0; i < WARY_MAX_PLACES; i++) {
        free(explanation.places[i].candidates);
    }
    free(explanation.plans);
    free(explanation.lamps);
    free(explanation.noises);
    cli_finish(&session);
    cli_free_tuning(&explanation.tuning);
    return explained ? 0 : EXIT_BAD_INPUT;
}

const Command explain_command = {
    .name = "explain",
    .operands = "FILE --at SECONDS --observer NAME --target NAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Say why an observer does or does not notice a target",
    .examples = "  wary explain heist.yaml --at 12 --observer sentry --target thief\n"
                "  wary explain heist.yaml --at 12 --observer sentry --target '?1' --json\n"
                "  wary explain bug.waryrec --at 583.2 --observer guard --target player\n",
    .options = {{"--at", "SECONDS", "the moment to explain"},
                {"--observer", "NAME", "who does the noticing"},
                {"--target", "NAME",
                 "an actor; a record without one, such as ?1; or ? for the latest noise without a source"},
                {"--json", NULL, "print one JSON object, in place of text"},
                CLI_RATE_OPTION,
                CLI_SEED_OPTION,
                {"--step", "N", "for a recording, in place of --at, where the game's clock went back"},
                CLI_PROFILES_OPTION,
                {"--from", "SECONDS", "with --profiles, where they start to apply"},
                CLI_OCCLUDERS_OPTION},
    .run = explain,
};
