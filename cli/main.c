#include "cli.h"

#include <string.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

#define COMMANDS(ROW)                                                                                                  \
    ROW(run_command)                                                                                                   \
    ROW(test_command)                                                                                                  \
    ROW(explain_command)                                                                                               \
    ROW(whatif_command)                                                                                                \
    ROW(clip_command)                                                                                                  \
    ROW(check_command)                                                                                                 \
    ROW(presets_command)                                                                                               \
    ROW(init_command)                                                                                                  \
    ROW(schema_command)

#define DECLARE(command) extern const Command command;
#define ADDRESS(command) &(command),
COMMANDS(DECLARE)
static const Command *const ALL_COMMANDS[] = {COMMANDS(ADDRESS) NULL};

static void print_overview(FILE *stream) {
    fputs("wary: believable perception for game characters\n\nUsage: wary COMMAND [ARGUMENTS]\n\nCommands:\n", stream);
    for (const Command *const *command = ALL_COMMANDS; *command; command++) {
        fprintf(stream, "  %-9s %s\n", (*command)->name, (*command)->summary);
    }
    fputs("\nExamples:\n", stream);
    for (const Command *const *command = ALL_COMMANDS; *command; command++) {
        fprintf(stream, "%.*s\n", (int)strcspn((*command)->examples, "\n"), (*command)->examples);
    }
    fputs("\n'wary COMMAND --help' tells more, and 'wary --version' gives the version.\n"
          "Exit status: 0 success, 1 a missed expectation or a failed check, 2 bad usage or input.\n",
          stream);
}

static const Command *find_command(const char *name) {
    Guess guess = {0};
    for (const Command *const *command = ALL_COMMANDS; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            return *command;
        }
        cli_guess(&guess, name, (*command)->name);
    }
    cli_complain(&guess, "there is no command '%s'", name);
    fputs("'wary --help' lists the commands.\n", stderr);
    return NULL;
}

static int dispatch(int count, char **words) {
    if (count < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(words[1], "--version") == 0) {
        printf("wary %s\n", wary_version());
        return 0;
    }
    bool help = strcmp(words[1], "--help") == 0 || strcmp(words[1], "-h") == 0 || strcmp(words[1], "help") == 0;
    if (help && count == 2) {
        print_overview(stdout);
        return 0;
    }
    const Command *command = find_command(words[1 + help]);
    Arguments arguments = {.help = help};
    if (!command || (!help && !cli_parse(command, count - 2, words + 2, &arguments))) {
        return EXIT_BAD_INPUT;
    }
    if (arguments.help) {
        cli_print_help(command);
        return 0;
    }
    return command->run(&arguments);
}

int main(int count, char **words) {
#ifdef _WIN32
    SetConsoleOutputCP(CP_UTF8);
#endif
    int status = dispatch(count, words);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        cli_complain(NULL, "cannot write the output");
        return EXIT_BAD_INPUT;
    }
    return status;
}
