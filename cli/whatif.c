// `wary whatif`: the same movements with edited profiles, and what changes.
#include "recording.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 100 };

typedef struct Comparison {
    Session before;
    Session after;
    Tuning tuning;
    const char *only; // the one observer to show, or NULL
} Comparison;

// Gets the next change to show, from `*index` on. In a game that rolls back, the comparison may start before --from.
static bool next_change(const Comparison *comparison, uint32_t *index, wary_change *change) {
    const Session *after = &comparison->after;
    while (wary_player_change(after->player, (*index)++, change, sizeof *change) == WARY_OK) {
        if ((!comparison->only || strcmp(change->observer, comparison->only) == 0) &&
            (after->first_step == 0 || fmax(change->before, change->after) >= after->first_time)) {
            return true;
        }
    }
    return false;
}

static void print_time(double time) {
    printf(time == WARY_UNSET ? "         -" : "%8.2f s", time);
}

static void print_row(const wary_change *change, int observer_width, int target_width) {
    print_time(change->before);
    fputs("  ", stdout);
    print_time(change->after);
    fputs("  ", stdout);
    cli_print_padded(change->observer, observer_width);
    fputs(" > ", stdout);
    cli_print_padded(change->target, target_width);
    printf("  %s%s%s\n", cli_colour(cli_stage_colour(change->stage)), change->text, cli_colour(PLAIN));
}

// Returns how many changes there are.
static uint32_t print_table(const Comparison *comparison) {
    uint32_t most = cli_option(comparison->after.arguments, "--all") ? UINT32_MAX : MOST_ROWS;
    uint32_t count = 0;
    int observer_width = 0;
    int target_width = 0;
    wary_change change;
    for (uint32_t index = 0; next_change(comparison, &index, &change); count++) {
        observer_width = count < most ? (int)fmax(observer_width, cli_width(change.observer)) : observer_width;
        target_width = count < most ? (int)fmax(target_width, cli_width(change.target)) : target_width;
    }
    if (count > 0) {
        printf("%s%10s  %10s%s\n", cli_colour(DIM), "as played", "edited", cli_colour(PLAIN));
    }
    for (uint32_t index = 0, row = 0; row < most && next_change(comparison, &index, &change); row++) {
        print_row(&change, observer_width, target_width);
    }
    if (count > most) {
        printf("  ... and %u more. Follow one with --observer NAME, or see everything with --all.\n",
               (unsigned)(count - most));
    }
    return count;
}

static void print_text(Comparison *comparison) {
    const Session *after = &comparison->after;
    cli_print_tuning(&comparison->tuning, after, stdout);
    putchar('\n');
    if (after->last_step > after->first_step || !after->replayed.unanswered_step) {
        uint32_t count = print_table(comparison);
        if (count > 0) {
            printf("\n%u change%s", (unsigned)count, cli_plural(count));
        } else {
            fputs("No stage rises at another time", stdout);
        }
        printf(" from %.2f s to %.2f s.\n", after->first_time, after->last_time);
    }
    cli_print_notes(after, stdout);
}

static void print_json(Comparison *comparison) {
    const Session *after = &comparison->after;
    uint32_t count = 0;
    wary_change change;
    for (uint32_t index = 0; next_change(comparison, &index, &change); count++) {
        fputs("{\"event\":\"change\"", stdout);
        cli_print_json_field("observer", change.observer);
        cli_print_json_field("target", change.target);
        cli_print_json_field("stage", wary_stage_name(change.stage));
        fputs(",\"before\":", stdout);
        cli_print_json_number(change.before);
        fputs(",\"after\":", stdout);
        cli_print_json_number(change.after);
        cli_print_json_field("text", change.text);
        puts("}");
    }
    printf("{\"event\":\"end\",\"changes\":%u,\"from\":", (unsigned)count);
    cli_print_json_number(after->first_time);
    fputs(",\"to\":", stdout);
    cli_print_json_number(after->last_time);
    cli_print_json_tuning(&comparison->tuning, after);
    cli_print_json_notes(after);
    puts("}");
    cli_print_notes(after, stderr);
}

// The reader should know of a doubt about either run, and only the first is compared with the game.
static void gather_doubts(Comparison *comparison) {
    cli_refresh(&comparison->before);
    cli_refresh(&comparison->after);
    const wary_replay_progress *before = &comparison->before.replayed;
    wary_replay_progress *after = &comparison->after.replayed;
    after->diverged_step = before->diverged_step;
    after->diverged_time = before->diverged_time;
    memcpy(after->divergence, before->divergence, sizeof after->divergence);
    if (before->unanswered_step && !after->unanswered_step) {
        after->unanswered_step = before->unanswered_step;
        after->unanswered_time = before->unanswered_time;
        memcpy(after->question, before->question, sizeof after->question);
        comparison->after.is_retuned = false;
    }
}

// A step that is in doubt has been played, but not compared.
static bool find_end(Comparison *comparison) {
    Session *after = &comparison->after;
    after->last_step = after->progress.step - (after->replayed.unanswered_step != 0);
    bool found = cli_seek(&comparison->before, after->last_step);
    after->last_time = comparison->before.progress.time;
    return found;
}

static bool start_both(Comparison *comparison, const Arguments *arguments) {
    Session *before = &comparison->before;
    Session *after = &comparison->after;
    if (!cli_open_replay(after, arguments->operands[0], arguments) || !cli_load_tuning(&comparison->tuning, after) ||
        (comparison->only && !cli_check_actor(after, "--observer", comparison->only)) || !cli_choose_part(after) ||
        !cli_retune(after, &comparison->tuning)) {
        return false;
    }
    // A player keeps a copy of its recording, so the bytes can be handed on.
    *before = (Session){.path = after->path, .arguments = arguments, .recording = after->recording};
    after->recording = (FileBytes){0};
    return cli_start(before) && cli_seek(before, after->progress.step);
}

static bool compare(Comparison *comparison, const Arguments *arguments) {
    double until = WARY_UNLIMITED;
    wary_file_error error;
    if (!start_both(comparison, arguments) || !cli_number(arguments, "--to", 0, 1e15, &until) ||
        !cli_succeeded(
            wary_player_compare(comparison->before.player, comparison->after.player, until, NULL, &error, sizeof error),
            &error)) {
        return false;
    }
    gather_doubts(comparison);
    if (!find_end(comparison)) {
        return false;
    }
    (cli_option(arguments, "--json") ? print_json : print_text)(comparison);
    return true;
}

static int whatif(const Arguments *arguments) {
    if (!cli_option(arguments, "--profiles")) {
        cli_complain(NULL, "whatif needs --profiles FILE, with the edited profiles");
        return EXIT_BAD_INPUT;
    }
    Comparison comparison = {.only = cli_option(arguments, "--observer")};
    bool compared = compare(&comparison, arguments);
    cli_finish(&comparison.before);
    cli_finish(&comparison.after);
    cli_free_tuning(&comparison.tuning);
    return compared ? 0 : EXIT_BAD_INPUT;
}

const Command whatif_command = {
    .name = "whatif",
    .operands = "FILE --profiles EDITED",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Replay the same movements with edited profiles, and show what changes",
    .examples = "  wary whatif bug.waryrec --profiles guards.yaml\n"
                "  wary whatif heist.yaml --profiles sleepy.yaml --from 30 --observer sentry\n",
    .options = {{"--profiles", "FILE", "its profiles replace those of the same names"},
                {"--from", "SECONDS", "where to start, on the game's clock"},
                {"--to", "SECONDS", "where to stop"},
                {"--observer", "NAME", "show only this observer's changes"},
                {"--all", NULL, "leave no change out of the table"},
                {"--json", NULL, "print one JSON object a line, in place of the table"},
                CLI_OCCLUDERS_OPTION},
    .run = whatif,
};
