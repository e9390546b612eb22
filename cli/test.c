// `wary test`: plays scenarios and checks their `expect` blocks.
#include "cli.h"

typedef struct Totals {
    unsigned files; // with a scenario
    unsigned unplayable;
    unsigned held;
    unsigned missed;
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
    totals->held += count - missed;
    totals->missed += missed;
}

static void test_file(const Arguments *arguments, const char *path, Totals *totals) {
    wary_file *file = cli_load(path);
    if (file && !wary_file_has_scenario(file)) {
        print_verdict(GREEN, "ok", path);
        puts(" (it loads; assets only)");
        wary_file_destroy(file);
        return;
    }
    Session session;
    bool playing = cli_start(&session, file, arguments);
    while (playing && !session.progress.finished) {
        playing = cli_step(&session);
    }
    if (playing) {
        report(&session, path, totals);
    } else {
        print_verdict(RED, "ERROR", path);
        putchar('\n');
    }
    totals->files += playing;
    totals->unplayable += !playing;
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

static int test(const Arguments *arguments) {
    if (!cli_number(arguments, "--rate", 1e-6, 1e6, &(double){0}) ||
        !cli_whole_number(arguments, "--seed", 0, UINT64_MAX, &(uint64_t){0})) {
        return EXIT_BAD_INPUT;
    }
    Totals totals = {0};
    for (int i = 0; i < arguments->operand_count; i++) {
        (cli_is_folder(arguments->operands[i]) ? test_folder : test_file)(arguments, arguments->operands[i], &totals);
    }
    printf("\n%u scenario%s: %u of %u expectations held", totals.files, totals.files == 1 ? "" : "s", totals.held,
           totals.held + totals.missed);
    printf(totals.unplayable ? "; %u could not be played\n" : "\n", totals.unplayable);
    return totals.unplayable ? EXIT_BAD_INPUT : totals.missed ? EXIT_MISSED : 0;
}

const Command test_command = {
    .name = "test",
    .operands = "FILE_OR_FOLDER...",
    .least_operands = 1,
    .most_operands = -1,
    .summary = "Check the expectations of scenarios",
    .examples = "  wary test tuning/\n"
                "  wary test --rate 10 heist.yaml\n",
    .options = {CLI_RATE_OPTION, CLI_SEED_OPTION},
    .run = test,
};
