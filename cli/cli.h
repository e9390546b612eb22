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
// In double quotes, with escapes that both JSON and YAML read.
void cli_write_quoted(FILE *stream, const char *text);
void cli_print_json_text(const char *text);
// A comma, the key and the text.
void cli_print_json_field(const char *key, const char *text);
// Rounded to six places; null for WARY_UNSET and WARY_UNLIMITED.
void cli_print_json_number(double number);

typedef enum Colour { PLAIN, BOLD, DIM, GREEN, YELLOW, ORANGE, RED } Colour;
// The escape that switches to a colour; "" unless standard output is a terminal and NO_COLOR is unset.
const char *cli_colour(Colour colour);
Colour cli_stage_colour(int32_t stage);
bool cli_is_terminal(FILE *stream);
// "s", unless the count is 1.
const char *cli_plural(uint64_t count);

// Like realloc, but it ends the program if memory runs out.
void *cli_resize(void *block, size_t count, size_t size);
// Two texts as one, to be freed.
char *cli_join(const char *first, const char *second);

// ---- mesh/reading.c

// It has a 0 after its end.
typedef struct FileBytes {
    char *bytes;
    size_t length;
} FileBytes;

// It prints nothing, and leaves the cause of a failure in errno.
bool cli_read_bytes(const char *path, FileBytes *file);

// ---- session.c

// A scenario or a recording being played.
typedef struct Session {
    const char *path;
    const Arguments *arguments;
    wary_file *file;     // NULL for a recording
    FileBytes recording; // empty for a scenario
    wary_player *player;
    wary_world *world;
    wary_replay *replay; // of a recording, or of a scenario that names one; else NULL
    void *pool;
    uint32_t threads;
    wary_progress progress;
    wary_replay_progress replayed; // zero without a replay
    uint32_t first_step;           // the part to play lies between the ends of these two
    uint32_t last_step;
    double first_time;
    double last_time; // how far it has been played for certain
    double dt;        // how far the latest step moved the clock: below 0 if the game went back
    bool is_retuned;  // by --profiles
    uint32_t retuned_step;
    double retuned_at;
    double seconds_stepping;
    double started_at; // on the clock, as is the next
    double bar_drawn_at;
} Session;

#define CLI_RATE_OPTION                                                                                                \
    { "--rate", "HZ", "steps a second, in place of the file's" }
#define CLI_SEED_OPTION                                                                                                \
    { "--seed", "N", "the random seed, in place of the file's" }

#define CLI_OCCLUDERS_OPTION                                                                                           \
    { "--occluders", NULL, "for a recording, let the level's occluders answer rays that the game never did" }

// Prints the error unless the status is WARY_OK.
bool cli_succeeded(wary_status status, const wary_file_error *error);
// A NULL path loads the presets.
wary_file *cli_load(const char *path);
// Starts playing a scenario or a recording, by whichever of --rate, --seed, --sample, --threads and --occluders are
// given. Call cli_finish() even if it fails.
bool cli_open(Session *session, const char *path, const Arguments *arguments);
// The same for a session that has been given its `path`, its `arguments`, and a `file` or a `recording` to own.
bool cli_start(Session *session);
// Reads the player's progress again, after anything but cli_step() has moved it.
void cli_refresh(Session *session);
// Whether the part to play has another step. With --profiles it ends at the first question that has no answer.
bool cli_has_more(const Session *session);
// Plays one step, with a progress bar on a terminal if the run is slow.
bool cli_step(Session *session);
// Plays on to the end of that part.
bool cli_play(Session *session);
void cli_clear_progress(Session *session);
void cli_finish(Session *session);
// Checks that an option names an actor of the scenario or recording.
bool cli_check_actor(const Session *session, const char *option, const char *name);
// The actor's profile, or NULL if it has none or is gone.
const wary_profile_def *cli_profile_of(const Session *session, wary_id actor);

// ---- mesh/mesh.c

// A wary_read_fn for OBJ, glTF, GLB and FBX.
void cli_read_mesh(void *context, const char *path, wary_reply *reply);

// ---- paths.c

// Whether there is a file at the path, and not a folder, pipe or device.
bool cli_is_plain_file(const char *path);
bool cli_exists(const char *path);
bool cli_is_same_file(const char *first, const char *second);
// What follows the last slash.
const char *cli_base_name(const char *path);
// How the file at `from` would name the one at `to`, to be freed. Both must exist.
char *cli_relative_path(const char *from, const char *to);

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
