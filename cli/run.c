// `wary run`: plays a scenario, and prints a timeline or JSON lines.
#include "timeline.h"

#include <stdlib.h>

enum { MOST_OBSERVERS_IN_A_STORY = 24 };

static bool print_json(Session *session) {
    while (!session->progress.finished && !ferror(stdout)) {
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
        fwrite(text, 1, length, stdout);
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

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static uint64_t count_triangles(const Session *session) {
    uint64_t count = 0;
    wary_id id;
    for (uint32_t i = 0; (id = wary_player_occluder_at(session->player, i)) != 0; i++) {
        wary_occluder_def def;
        if (wary_occluder_get(session->world, id, &def, sizeof def) == WARY_OK && def.shape == WARY_SHAPE_MESH) {
            count += wary_player_mesh(session->player, def.mesh)->triangle_count;
        }
    }
    return count;
}

static void print_heading(const Timeline *timeline, const char *path) {
    const wary_progress *progress = &timeline->session->progress;
    printf("%s%s%s: %g s at %g Hz, %u actor%s, %u observer%s", cli_colour(BOLD), cli_shown(path).text,
           cli_colour(PLAIN), progress->duration, progress->rate, (unsigned)timeline->cast_count,
           plural(timeline->cast_count), (unsigned)timeline->observer_count, plural(timeline->observer_count));
    uint64_t triangles = count_triangles(timeline->session);
    if (triangles > 0) {
        printf(", %llu triangle%s", (unsigned long long)triangles, plural(triangles));
    }
    puts("\n");
}

static void print_footing(const Session *session) {
    wary_expectation expectation;
    unsigned count = 0;
    unsigned held = 0;
    for (; wary_player_expectation(session->player, count, &expectation, sizeof expectation) == WARY_OK; count++) {
        held += expectation.outcome == WARY_OUTCOME_HELD;
    }
    putchar('\n');
    if (count > 0) {
        printf("%s%u of %u expectations held%s%s\n", cli_colour(held == count ? GREEN : RED), held, count,
               held == count ? "." : "; 'wary test' shows the misses.", cli_colour(PLAIN));
    }
    uint32_t steps = session->progress.steps;
    printf("%s%u step%s, %.3g ms a step on the %s path with %u thread%s. Hash %016llx.%s\n", cli_colour(DIM),
           (unsigned)steps, plural(steps), 1000 * session->seconds_stepping / steps, simd_name(session->world),
           (unsigned)session->threads, plural(session->threads), (unsigned long long)wary_world_hash(session->world),
           cli_colour(PLAIN));
}

static bool follow(Timeline *timeline) {
    Session *session = timeline->session;
    while (!session->progress.finished) {
        if (!cli_step(session)) {
            return false;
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

static bool print_timeline(Session *session, const Arguments *arguments) {
    Timeline timeline = {session, cli_option(arguments, "--observer"), .all = cli_option(arguments, "--all") != NULL};
    if (timeline.only && !cli_check_actor(session, "--observer", timeline.only)) {
        return false;
    }
    while (wary_player_cast_at(session->player, timeline.cast_count)) {
        timeline.cast_count++;
    }
    wary_counters counters;
    wary_world_counters(session->world, &counters, sizeof counters);
    timeline.observer_count = (uint32_t)counters.observers;
    timeline.crowd = !timeline.only && !timeline.all && counters.observers > MOST_OBSERVERS_IN_A_STORY;
    timeline.records = cli_resize(NULL, WARY_MAX_RECORDS, sizeof *timeline.records);
    bool played = follow(&timeline);
    if (played) {
        print_heading(&timeline, arguments->operands[0]);
        timeline_print_story(&timeline);
        timeline_print_charts(&timeline);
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

static int run(const Arguments *arguments) {
    bool json = cli_option(arguments, "--json") != NULL;
    if (json ? cli_option(arguments, "--observer") != NULL : cli_option(arguments, "--sample") != NULL) {
        cli_complain(NULL, json ? "--observer is for the timeline; --json prints every observer's events"
                                : "--sample adds lines to the JSON output, so it needs --json");
        return EXIT_BAD_INPUT;
    }
    Session session;
    bool played = cli_start(&session, cli_load(arguments->operands[0]), arguments) &&
                  (json ? print_json(&session) : print_timeline(&session, arguments));
    cli_finish(&session);
    return played ? 0 : EXIT_BAD_INPUT;
}

const Command run_command = {
    .name = "run",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Play a scenario, and show who noticed whom",
    .examples = "  wary run heist.yaml\n"
                "  wary run heist.yaml --observer captain --all\n"
                "  wary run heist.yaml --json --sample 0.5 > heist.jsonl\n",
    .options = {{"--json", NULL, "print one JSON object a line, in place of the timeline"},
                {"--sample", "SECONDS", "with --json, add each observer's state this often"},
                {"--observer", "NAME", "show only this observer in the timeline"},
                {"--all", NULL, "leave nothing out of the timeline"},
                CLI_RATE_OPTION,
                CLI_SEED_OPTION,
                {"--threads", "N", "spread each step over this many threads; the result is the same"}},
    .run = run,
};
