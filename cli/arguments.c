// Options, operands and help. Options may stand anywhere, as "--rate 10" or "--rate=10"; "--" ends them.
#include "cli.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_GUESSED = 63 };

static size_t least_of(size_t a, size_t b) {
    return a < b ? a : b;
}

void cli_guess(Guess *guess, const char *word, const char *option) {
    size_t length = strlen(word);
    if (length > LONGEST_GUESSED) {
        return;
    }
    size_t edits[LONGEST_GUESSED + 1];
    for (size_t i = 0; i <= length; i++) {
        edits[i] = i;
    }
    for (const char *letter = option; *letter; letter++) {
        size_t diagonal = edits[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t replaced = diagonal + (tolower((unsigned char)word[i - 1]) != tolower((unsigned char)*letter));
            diagonal = edits[i];
            edits[i] = least_of(replaced, least_of(edits[i], edits[i - 1]) + 1);
        }
    }
    if (edits[length] < (guess->best ? guess->distance : least_of(length, 3 + length / 8))) {
        *guess = (Guess){option, edits[length]};
    }
}

bool cli_complain(const Guess *guess, const char *format, ...) {
    char message[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    fflush(stdout);
    fprintf(stderr, "wary: %s", cli_shown(message).text);
    if (guess && guess->best) {
        fprintf(stderr, "; did you mean '%s'?", cli_shown(guess->best).text);
    }
    fputc('\n', stderr);
    return false;
}

static int find_option(const Command *command, const char *name, size_t length) {
    for (int i = 0; i < MAX_OPTIONS && command->options[i].name; i++) {
        if (strlen(command->options[i].name) == length && strncmp(command->options[i].name, name, length) == 0) {
            return i;
        }
    }
    return -1;
}

// Takes the option at `*at`, and its value, which may be the next word.
static bool take_option(Arguments *arguments, int count, char **words, int *at) {
    const Command *command = arguments->command;
    const char *word = words[*at];
    size_t length = strcspn(word, "=");
    int index = find_option(command, word, length);
    if (index < 0) {
        Guess guess = {0};
        for (int i = 0; i < MAX_OPTIONS && command->options[i].name; i++) {
            cli_guess(&guess, word, command->options[i].name);
        }
        return cli_complain(&guess, "%s has no option '%s'", command->name, word);
    }
    const Option *option = &command->options[index];
    if (arguments->values[index]) {
        return cli_complain(NULL, "%s is given twice", option->name);
    }
    if (!option->value) {
        arguments->values[index] = "";
        return !word[length] || cli_complain(NULL, "%s takes no value", option->name);
    }
    arguments->values[index] = word[length] ? word + length + 1 : ++*at < count ? words[*at] : NULL;
    return arguments->values[index] || cli_complain(NULL, "%s needs a value: %s", option->name, option->help);
}

static bool check_operands(const Arguments *arguments) {
    const Command *command = arguments->command;
    if (arguments->operand_count < command->least_operands) {
        return cli_complain(NULL, "%s needs %s", command->name, command->operands);
    }
    return command->most_operands < 0 || arguments->operand_count <= command->most_operands ||
           cli_complain(NULL, "'%s' is one argument too many for %s", arguments->operands[command->most_operands],
                        command->name);
}

bool cli_parse(const Command *command, int count, char **words, Arguments *arguments) {
    *arguments = (Arguments){.command = command, .operands = words};
    bool sound = true;
    bool options_ended = false;
    for (int at = 0; sound && at < count; at++) {
        if (options_ended || words[at][0] != '-' || !words[at][1]) {
            words[arguments->operand_count++] = words[at];
        } else if (strcmp(words[at], "--") == 0) {
            options_ended = true;
        } else if (strcmp(words[at], "--help") == 0 || strcmp(words[at], "-h") == 0) {
            return arguments->help = true;
        } else {
            sound = take_option(arguments, count, words, &at);
        }
    }
    if (sound && check_operands(arguments)) {
        return true;
    }
    fprintf(stderr, "'wary %s --help' shows how to use it.\n", command->name);
    return false;
}

void cli_print_help(const Command *command) {
    printf("Usage: wary %s %s%s\n\n%s.\n", command->name, command->operands,
           command->options[0].name ? " [OPTIONS]" : "", command->summary);
    for (int i = 0; i < MAX_OPTIONS && command->options[i].name; i++) {
        const Option *option = &command->options[i];
        printf("%s  %s %-*s %s\n", i ? "" : "\nOptions:\n", option->name, 17 - (int)strlen(option->name),
               option->value ? option->value : "", option->help);
    }
    printf("\nExamples:\n%s", command->examples);
}

const char *cli_option(const Arguments *arguments, const char *name) {
    int index = find_option(arguments->command, name, strlen(name));
    return index < 0 ? NULL : arguments->values[index];
}

bool cli_number(const Arguments *arguments, const char *name, double least, double most, double *value) {
    const char *text = cli_option(arguments, name);
    if (!text) {
        return true;
    }
    char *end;
    *value = strtod(text, &end);
    return (end > text && !*end && *value >= least && *value <= most) ||
           cli_complain(NULL, "%s is '%s', but must be a number from %.10g to %.10g", name, text, least, most);
}

bool cli_whole_number(const Arguments *arguments, const char *name, uint64_t least, uint64_t most, uint64_t *value) {
    const char *text = cli_option(arguments, name);
    if (!text) {
        return true;
    }
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return (isdigit((unsigned char)*text) && !*end && errno == 0 && *value >= least && *value <= most) ||
           cli_complain(NULL, "%s is '%s', but must be a whole number from %llu to %llu", name, text,
                        (unsigned long long)least, (unsigned long long)most);
}
