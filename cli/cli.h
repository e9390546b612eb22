// What the commands of `wary` share. A command is one file that defines a Command, and one row in main.c.
#ifndef CLI_H
#define CLI_H

#include "wary/file.h"
#include "wary/wary.h"

#include <stdbool.h>
#include <stdio.h>

enum { EXIT_MISSED = 1, EXIT_BAD_INPUT = 2, MAX_OPTIONS = 16 };

#if defined(__GNUC__) && !defined(__MINGW32__)
#define CLI_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define CLI_PRINTF(text, first)
#endif

// ---- arguments.c

typedef struct Option {
    const char *name;  // such as "--rate"
    const char *value; // such as "HZ"; NULL for a switch
    const char *help;
} Option;

typedef struct Arguments Arguments;

typedef struct Command {
    const char *name;
    const char *operands; // such as "FILE"
    int least_operands;
    int most_operands; // -1: any number
    const char *summary;
    const char *examples;          // lines that --help prints as they are
    Option options[MAX_OPTIONS];   // those in use come first
    int (*run)(const Arguments *); // returns the exit status
} Command;

struct Arguments {
    const Command *command;
    const char *values[MAX_OPTIONS]; // by option; NULL if it was not given
    char **operands;
    int operand_count;
    bool help;
};

// The functions here that return false or NULL have printed why.
bool cli_parse(const Command *command, int count, char **words, Arguments *arguments);
void cli_print_help(const Command *command);

// An option's value, "" for a switch that was given, or NULL.
const char *cli_option(const Arguments *arguments, const char *name);
// Both leave `value` alone if the option was not given.
bool cli_number(const Arguments *arguments, const char *name, double least, double most, double *value);
bool cli_whole_number(const Arguments *arguments, const char *name, uint64_t least, uint64_t most, uint64_t *value);

// Keeps the option that is most like `word`, if any is near enough. Start with a zeroed struct.
typedef struct Guess {
    const char *best;
    size_t distance;
} Guess;
void cli_guess(Guess *guess, const char *word, const char *option);
// Prints "wary: " and the message, then "; did you mean ...?" if there is a guess. Returns false.
bool cli_complain(const Guess *guess, const char *format, ...) CLI_PRINTF(2, 3);

// ---- terminal.c

// Text with its control characters as visible escapes. Pass every name and path through it.
typedef struct Shown {
    char text[2048];
} Shown;
Shown cli_shown(const char *text);
// The columns that cli_shown(text) takes, and printing it padded to `width` of them.
int cli_width(const char *text);
void cli_print_padded(const char *text, int width);
void cli_print_json_text(const char *text);
// Rounded to six places; null for WARY_UNSET and WARY_UNLIMITED.
void cli_print_json_number(double number);

typedef enum Colour { PLAIN, BOLD, DIM, GREEN, YELLOW, ORANGE, RED } Colour;
// The escape that switches to a colour; "" unless standard output is a terminal and NO_COLOR is unset.
const char *cli_colour(Colour colour);
Colour cli_stage_colour(int32_t stage);
bool cli_is_terminal(FILE *stream);

// Like realloc, but it ends the program if memory runs out.
void *cli_resize(void *block, size_t count, size_t size);

// ---- session.c

// A file being played.
typedef struct Session {
    wary_file *file;
    wary_player *player;
    wary_world *world;
    void *pool;
    uint32_t threads;
    wary_progress progress;
    double seconds_stepping;
    double started_at; // on the clock, as is the next
    double bar_drawn_at;
} Session;

#define CLI_RATE_OPTION                                                                                                \
    { "--rate", "HZ", "steps a second, in place of the file's" }
#define CLI_SEED_OPTION                                                                                                \
    { "--seed", "N", "the random seed, in place of the file's" }

// A NULL path loads the presets.
wary_file *cli_load(const char *path);
// Starts playing `file`, which the session then owns, by whichever of --rate, --seed, --sample and --threads are given.
bool cli_start(Session *session, wary_file *file, const Arguments *arguments);
// Plays one step, with a progress bar on a terminal if the run is slow.
bool cli_step(Session *session);
void cli_clear_progress(Session *session);
void cli_finish(Session *session);
// Checks that an option names an actor of the scenario.
bool cli_check_actor(const Session *session, const char *option, const char *name);
// The actor's profile, or NULL if it has none or is gone.
const wary_profile_def *cli_profile_of(const Session *session, wary_id actor);

// ---- mesh/mesh.c

// A wary_read_fn for OBJ, glTF, GLB and FBX.
void cli_read_mesh(void *context, const char *path, wary_reply *reply);

// ---- folders.c

typedef struct Paths {
    char **items;
    size_t count;
} Paths;

bool cli_is_folder(const char *path);
// Whether the path ends in this extension, such as ".obj", in any case.
bool cli_has_extension(const char *path, const char *extension);
// Adds the YAML and JSON files in a folder and below it, in order of name.
bool cli_find_files(const char *folder, Paths *paths);
void cli_free_paths(Paths *paths);

#endif
