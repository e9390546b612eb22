// `wary test`: plays scenarios and checks their `expect` blocks; and checks that recordings replay as they were played.
#include "recording.h"

typedef struct Totals {
    unsigned files; // with a scenario
    unsigned unplayable;
    unsigned held;
    unsigned missed;
    unsigned recordings;
    unsigned diverged;
} Totals;

static void print_verdict(Colour colour, const char *verdict, const char *path) {
    printf("%s%-6s%s%s", cli_colour(colour), verdict, cli_colour(PLAIN), cli_shown(path).text);
}

static void report(const Session *session, const char *path, Totals *totals) {
    wary_expectation expectation;
    unsigned count = 0;
    unsigned missed = 0;
    for (; wary_player_expectation(session->player, count, &expectation, sizeof expectation) == WARY_OK; count++) {
        if (expectation.outcome != WARY_OUTCOME_HELD) {
            missed++;
            printf("%s%s:%u:%u:%s %s\n", cli_colour(BOLD), cli_shown(path).text, (unsigned)expectation.line,
                   (unsigned)expectation.column, cli_colour(PLAIN), cli_shown(expectation.subject).text);
            printf("    expected %s\n", cli_shown(expectation.expected).text);
            printf("    actual   %s\n", cli_shown(expectation.actual).text);
        }
    }
    print_verdict(missed ? RED : GREEN, missed ? "FAIL" : "ok", path);
    if (missed) {
        printf(" (%u of %u missed)\n", missed, count);
    } else {
        printf(count ? " (%u held)\n" : " (it plays, but expects nothing)\n", count);
    }
    cli_print_notes(session, stdout);
    totals->files++;
    totals->held += count - missed;
    totals->missed += missed;
}

static void report_replay(const Session *session, const char *path, Totals *totals) {
    uint32_t step = session->replayed.diverged_step;
    print_verdict(step ? RED : GREEN, step ? "FAIL" : "ok", path);
    if (step) {
        printf(" (it diverges in step %u of %u)\n", (unsigned)step, (unsigned)session->progress.steps);
    } else {
        printf(" (%u step%s, as played)\n", (unsigned)session->progress.steps, cli_plural(session->progress.steps));
    }
    cli_print_notes(session, stdout);
    totals->recordings++;
    totals->diverged += step != 0;
}

static void test_file(const Arguments *arguments, const char *path, Totals *totals) {
    bool is_recording = cli_is_recording(path);
    Session session = {.path = path, .arguments = arguments, .file = is_recording ? NULL : cli_load(path)};
    if (session.file && !wary_file_has_scenario(session.file)) {
        print_verdict(GREEN, "ok", path);
        puts(" (it loads; assets only)");
    } else if ((is_recording ? cli_open(&session, path, arguments) : session.file && cli_start(&session)) &&
               cli_play(&session)) {
        (is_recording ? report_replay : report)(&session, path, totals);
    } else {
        print_verdict(RED, "ERROR", path);
        putchar('\n');
        totals->unplayable++;
    }
    cli_finish(&session);
}

static void test_folder(const Arguments *arguments, const char *folder, Totals *totals) {
    Paths paths = {0};
    totals->unplayable += !cli_find_files(folder, &paths) ||
                          (paths.count == 0 && !cli_complain(NULL, "there is no YAML or JSON file in '%s'", folder));
    for (size_t i = 0; i < paths.count; i++) {
        test_file(arguments, paths.items[i], totals);
    }
    cli_free_paths(&paths);
}

static void print_totals(const Totals *totals) {
    putchar('\n');
    if (totals->files > 0 || totals->recordings == 0) {
        printf("%u scenario%s: %u of %u expectations held%s", totals->files, cli_plural(totals->files), totals->held,
               totals->held + totals->missed, totals->recordings ? "; " : "");
    }
    if (totals->recordings > 0) {
        printf("%u of %u recording%s replayed as played", totals->recordings - totals->diverged, totals->recordings,
               cli_plural(totals->recordings));
    }
    printf(totals->unplayable ? "; %u could not be played\n" : "\n", totals->unplayable);
}

static int test(const Arguments *arguments) {
    if (!cli_number(arguments, "--rate", 1e-6, 1e6, &(double){0}) ||
        !cli_whole_number(arguments, "--seed", 0, UINT64_MAX, &(uint64_t){0})) {
        return EXIT_BAD_INPUT;
    }
    Totals totals = {0};
    for (int i = 0; i < arguments->operand_count; i++) {
        (cli_is_folder(arguments->operands[i]) ? test_folder : test_file)(arguments, arguments->operands[i], &totals);
    }
    print_totals(&totals);
    return totals.unplayable ? EXIT_BAD_INPUT : totals.missed || totals.diverged ? EXIT_MISSED : 0;
}

const Command test_command = {
    .name = "test",
    .operands = "FILE_OR_FOLDER...",
    .least_operands = 1,
    .most_operands = -1,
    .summary = "Check the expectations of scenarios, and that recordings replay as played",
    .examples = "  wary test tuning/\n"
                "  wary test --rate 10 heist.yaml\n"
                "  wary test bug.waryrec\n",
    .options = {CLI_RATE_OPTION, CLI_SEED_OPTION, CLI_OCCLUDERS_OPTION},
    .run = test,
};
