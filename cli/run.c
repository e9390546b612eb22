// `wary run`: plays a scenario or a recording, and prints a timeline or JSON lines.
#include "recording.h"
#include "timeline.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_OBSERVERS_IN_A_STORY = 24 };

// In a game that rolls back, the tuning may start before --from, and what lies between is not shown.
static bool catch_up(Session *session) {
    bool playing = true;
    while (playing && session->progress.step < session->first_step && cli_has_more(session)) {
        playing = cli_step(session);
    }
    return playing;
}

static bool print_json(Session *session) {
    while (cli_has_more(session) && !ferror(stdout)) {
        const char *text;
        uint32_t length;
        if (!cli_step(session)) {
            return false;
        }
        wary_status status = wary_player_lines(session->player, &text, &length);
        if (status != WARY_OK) {
            return cli_complain(NULL, "cannot write the JSON lines: %s", wary_status_name(status));
        }
        if (length > 0 && session->bar_drawn_at > 0 && cli_is_terminal(stdout)) {
            cli_clear_progress(session);
        }
        // Of a step that is in doubt, only the first line is printed, which says so.
        fwrite(text, 1, cli_is_unanswered(session) ? strcspn(text, "\n") + (length > 0) : length, stdout);
    }
    return true;
}

static const char *simd_name(const wary_world *world) {
#if defined(__aarch64__) || defined(_M_ARM64)
    const char *four_wide = "NEON";
#else
    const char *four_wide = "SSE2";
#endif
    wary_world_def def;
    wary_world_get(world, &def, sizeof def);
    return def.simd == WARY_SIMD_8 ? "AVX2" : def.simd == WARY_SIMD_4 ? four_wide : "scalar";
}

static uint64_t count_triangles(const Session *session) {
    uint64_t count = 0;
    wary_id id;
    for (uint32_t i = 0; (id = wary_player_occluder_at(session->player, i)) != 0; i++) {
        wary_occluder_def def;
        if (wary_occluder_get(session->world, id, &def, sizeof def) == WARY_OK && def.shape == WARY_SHAPE_MESH) {
            const wary_mesh_def *mesh = wary_player_mesh(session->player, def.mesh);
            count += mesh ? mesh->triangle_count : 0;
        }
    }
    return count;
}

static void print_length(const Session *session) {
    const wary_progress *progress = &session->progress;
    if (!session->replay) {
        printf("%g s at %g Hz", progress->duration, progress->rate);
        return;
    }
    printf("%.2f s to %.2f s", session->first_time,
           progress->step > session->first_step ? session->last_time : session->first_time);
    if (session->replayed.dt > 0) {
        printf(" at %g Hz", progress->rate);
    } else if (progress->steps > 0) {
        fputs(" in uneven steps", stdout);
    }
}

static void print_heading(const Timeline *timeline) {
    printf("%s%s%s: ", cli_colour(BOLD), cli_shown(timeline->session->path).text, cli_colour(PLAIN));
    print_length(timeline->session);
    printf(", %u actor%s, %u observer%s", (unsigned)timeline->cast_count, cli_plural(timeline->cast_count),
           (unsigned)timeline->observer_count, cli_plural(timeline->observer_count));
    uint64_t triangles = count_triangles(timeline->session);
    if (triangles > 0) {
        printf(", %llu triangle%s", (unsigned long long)triangles, cli_plural(triangles));
    }
    putchar('\n');
}

static void print_footing(const Session *session) {
    wary_expectation expectation;
    unsigned count = 0;
    unsigned held = 0;
    for (; wary_player_expectation(session->player, count, &expectation, sizeof expectation) == WARY_OK; count++) {
        held += expectation.outcome == WARY_OUTCOME_HELD;
    }
    putchar('\n');
    cli_print_notes(session, stdout);
    if (count > 0 && session->first_step == 0 && session->progress.finished) {
        printf("%s%u of %u expectations held%s%s\n", cli_colour(held == count ? GREEN : RED), held, count,
               held == count ? "." : "; 'wary test' shows the misses.", cli_colour(PLAIN));
    }
    uint32_t steps = session->progress.step - (session->is_retuned ? session->retuned_step : session->first_step);
    printf("%s%u step%s, %.3g ms a step on the %s path with %u thread%s. Hash %016llx.%s\n", cli_colour(DIM),
           (unsigned)steps, cli_plural(steps), 1000 * session->seconds_stepping / fmax(steps, 1),
           simd_name(session->world), (unsigned)session->threads, cli_plural(session->threads),
           (unsigned long long)wary_world_hash(session->world), cli_colour(PLAIN));
}

// A game may add its observers at any time, so a recording may turn into a crowd as it plays.
static void count_observers(Timeline *timeline) {
    wary_counters counters;
    wary_world_counters(timeline->session->world, &counters, sizeof counters);
    if (counters.observers > timeline->observer_count) {
        timeline->observer_count = (uint32_t)counters.observers;
    }
    timeline->crowd = !timeline->only && !timeline->all && timeline->observer_count > MOST_OBSERVERS_IN_A_STORY;
}

static bool follow(Timeline *timeline) {
    Session *session = timeline->session;
    count_observers(timeline);
    if (session->replay && !cli_is_unanswered(session)) {
        timeline_tell_start(timeline);
    }
    while (cli_has_more(session)) {
        if (!cli_step(session)) {
            return false;
        }
        if (cli_is_unanswered(session)) {
            break;
        }
        if (session->replay) {
            count_observers(timeline);
            timeline_follow_clock(timeline);
        }
        wary_id only = timeline->only ? wary_player_id(session->player, timeline->only) : 0;
        const wary_event *event;
        for (uint32_t i = 0; (event = wary_event_at(session->world, i)) != NULL; i++) {
            if (!timeline->only || event->observer == only) {
                timeline_tell(timeline, event);
            }
        }
        timeline_sample(timeline);
    }
    return true;
}

static bool print_timeline(Session *session, Tuning *tuning) {
    const Arguments *arguments = session->arguments;
    Timeline timeline = {session, cli_option(arguments, "--observer"), .all = cli_option(arguments, "--all") != NULL};
    if (timeline.only && !cli_check_actor(session, "--observer", timeline.only)) {
        return false;
    }
    while (wary_player_cast_at(session->player, timeline.cast_count)) {
        timeline.cast_count++;
    }
    timeline.records = cli_resize(NULL, WARY_MAX_RECORDS, sizeof *timeline.records);
    bool played = follow(&timeline);
    if (played) {
        print_heading(&timeline);
        cli_print_tuning(tuning, session, stdout);
        // The edit may have run out of answers before --from.
        if (!cli_is_unanswered(session) || session->progress.step > session->first_step) {
            putchar('\n');
            timeline_print_story(&timeline);
            timeline_print_charts(&timeline);
        }
        print_footing(session);
    }
    for (size_t i = 0; i < timeline.line_count; i++) {
        free(timeline.lines[i].text);
    }
    free(timeline.lines);
    free(timeline.pairs);
    free(timeline.records);
    return played;
}

static bool play(Session *session, Tuning *tuning) {
    if (!cli_option(session->arguments, "--json")) {
        return print_timeline(session, tuning);
    }
    if (!print_json(session)) {
        return false;
    }
    cli_print_tuning(tuning, session, stderr);
    cli_print_notes(session, stderr);
    return true;
}

static int run(const Arguments *arguments) {
    bool json = cli_option(arguments, "--json") != NULL;
    if (json ? cli_option(arguments, "--observer") != NULL : cli_option(arguments, "--sample") != NULL) {
        cli_complain(NULL, json ? "--observer is for the timeline; --json prints every observer's events"
                                : "--sample adds lines to the JSON output, so it needs --json");
        return EXIT_BAD_INPUT;
    }
    const char *out = cli_option(arguments, "--record");
    Session session;
    Tuning tuning = {0};
    Recorder recorder = {0};
    bool played = cli_open(&session, arguments->operands[0], arguments) && cli_load_tuning(&tuning, &session) &&
                  cli_choose_part(&session) && cli_retune(&session, &tuning) && catch_up(&session) &&
                  (!out || cli_start_recorder(&recorder, &session, out)) && play(&session, &tuning);
    // A run whose output broke has stopped early, so its recording would look whole and not be.
    played = cli_stop_recorder(&recorder, &session, played && !ferror(stdout));
    if (played && out && !json) {
        printf("Recorded to %s.\n", cli_shown(out).text);
    }
    cli_finish(&session);
    cli_free_tuning(&tuning);
    return played ? 0 : EXIT_BAD_INPUT;
}

const Command run_command = {
    .name = "run",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Play a scenario or a recording, and show who noticed whom",
    .examples = "  wary run heist.yaml\n"
                "  wary run heist.yaml --observer captain --all\n"
                "  wary run heist.yaml --json --sample 0.5 > heist.jsonl\n"
                "  wary run heist.yaml --record heist.waryrec\n"
                "  wary run bug.waryrec --from 570 --to 600\n",
    .options = {{"--json", NULL, "print one JSON object a line, in place of the timeline"},
                {"--sample", "SECONDS", "with --json, add each observer's state this often"},
                {"--observer", "NAME", "show only this observer in the timeline"},
                {"--all", NULL, "leave nothing out of the timeline"},
                CLI_RATE_OPTION,
                CLI_SEED_OPTION,
                {"--threads", "N", "spread each step over this many threads; the result is the same"},
                {"--record", "FILE", "also write a recording of what is played"},
                CLI_FROM_OPTION,
                CLI_TO_OPTION,
                CLI_PROFILES_OPTION,
                CLI_OCCLUDERS_OPTION},
    .run = run,
};
