// What the commands share for recordings: playing a part of one, writing one, and the profiles in one.
#ifndef RECORDING_H
#define RECORDING_H

#include "cli.h"

#define CLI_FROM_OPTION                                                                                                \
    { "--from", "SECONDS", "for a recording, where to start on the game's clock" }
#define CLI_TO_OPTION                                                                                                  \
    { "--to", "SECONDS", "for a recording, where to stop" }
#define CLI_PROFILES_OPTION                                                                                            \
    { "--profiles", "FILE", "for a recording, play it with this file's profiles in place of the game's" }

// ---- replaying.c

// By its first bytes, or else by its extension, so that a damaged one is not refused as bad YAML. It prints nothing.
bool cli_is_recording(const char *path);
// Checks that an option, if it is given, has a replay to act on.
bool cli_needs_replay(const Session *session, const char *option);
// The first step that ends at or after a time.
uint32_t cli_step_for(const Session *session, double time);
// The same for the time in an option, which must not be past the end.
bool cli_step_at(const Session *session, const char *option, uint32_t *step);
// Goes to the end of a replay's step.
bool cli_seek(Session *session, uint32_t step);
// Narrows the part to play to --from and --to, and goes to its start.
bool cli_choose_part(Session *session);
// Whether the profiles of --profiles have asked what the game never answered, so that nothing is certain any more.
bool cli_is_unanswered(const Session *session);
// A line for each thing that the reader should know before trusting a replay, such as that it diverged.
void cli_print_notes(const Session *session, FILE *stream);
// The same as members of a JSON object, each after a comma.
void cli_print_json_notes(const Session *session);

// ---- recorder.c

// Records the session's world from here on. The file has another name until it is whole.
typedef struct Recorder {
    const char *path;
    char *draft; // NULL for a device or pipe, which is written directly
} Recorder;

bool cli_start_recorder(Recorder *recorder, const Session *session, const char *path);
// With `keep`, it ends the recording and gives the file its name. Otherwise, or if that fails, it leaves no file.
bool cli_stop_recorder(Recorder *recorder, const Session *session, bool keep);
// As cli_open(), but a scenario is played through first, and the session replays a recording of that.
bool cli_open_replay(Session *session, const char *path, const Arguments *arguments);

// ---- profiles.c

// One of a recording's profiles, as it was when last watched.
typedef struct SeenProfile {
    wary_id id;
    const wary_profile_def *def; // until the next step
    char *name;                  // "" if it has none
    char *yaml;                  // its entry under `profiles:`; NULL if no file can hold it
    bool is_news;                // the latest watch found it, or found it changed
    bool varies;                 // it has changed since it was first found
    bool is_used;                // by an observer; set by the caller
    bool is_kept;                // --profiles has it just as it was
} SeenProfile;

typedef struct Profiles {
    SeenProfile *items;
    size_t count;
} Profiles;

// Adds the profiles that are new in the world. Call it after each step, since a game may make one at any time.
void cli_watch_profiles(Profiles *profiles, const wary_world *world);
SeenProfile *cli_seen_profile(const Profiles *profiles, const char *name);
void cli_free_profiles(Profiles *profiles);

// The file of --profiles, and the recording's profiles.
typedef struct Tuning {
    const char *path; // NULL without that option
    wary_file *file;
    Profiles profiles;
} Tuning;

// Loads --profiles, if it is given.
bool cli_load_tuning(Tuning *tuning, const Session *session);
// Has the replay play with that file, if there is one. In a game that rolls back, it may go back before the part
// to play.
bool cli_retune(Session *session, Tuning *tuning);
// A line that says which profiles are replaced, and from when.
void cli_print_tuning(Tuning *tuning, const Session *session, FILE *stream);
// Their names, as the member `profiles` of a JSON object, after a comma.
void cli_print_json_tuning(Tuning *tuning, const Session *session);
// Call it after cli_finish().
void cli_free_tuning(Tuning *tuning);

#endif
