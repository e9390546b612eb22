// Recording a session, to a file or in memory.
#include "recording.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DRAFTS = 100 };

static bool is_empty(const char *path) {
    FILE *stream = fopen(path, "rb");
    bool empty = stream && fgetc(stream) == EOF;
    if (stream) {
        fclose(stream);
    }
    return empty;
}

// It makes the file, so that two runs never share one.
static bool reserve_draft(Recorder *recorder) {
    int cause = EEXIST;
    for (int i = 0; cause == EEXIST && i < MOST_DRAFTS; i++) {
        char ending[32];
        snprintf(ending, sizeof ending, ".%d.part", i);
        char *draft = cli_join(recorder->path, ending);
        FILE *stream = fopen(draft, "wx");
        cause = errno;
        if (stream) {
            fclose(stream);
            recorder->draft = draft;
            return true;
        }
        free(draft);
    }
    return cli_complain(NULL, "cannot create '%s': %s", recorder->path, strerror(cause));
}

bool cli_start_recorder(Recorder *recorder, const Session *session, const char *path) {
    *recorder = (Recorder){.path = path};
    if (cli_is_same_file(path, session->path)) {
        return cli_complain(NULL, "cannot record to '%s': it is the file being played", path);
    }
    bool is_plain = cli_is_plain_file(path);
    if (is_plain && !cli_is_recording(path) && !is_empty(path)) {
        return cli_complain(NULL, "cannot record to '%s': it exists, and is not a recording", path);
    }
    if ((is_plain || !cli_exists(path)) && !reserve_draft(recorder)) {
        return false;
    }
    wary_recording_def def;
    wary_file_error error;
    wary_player_recording_def(session->player, &def, sizeof def);
    return cli_succeeded(
        wary_file_record(session->world, recorder->draft ? recorder->draft : path, &def, &error, sizeof error), &error);
}

static bool publish(const Recorder *recorder) {
#ifdef _WIN32
    remove(recorder->path); // its rename() never replaces a file
#endif
    return rename(recorder->draft, recorder->path) == 0 ||
           cli_complain(NULL, "cannot create '%s': %s", recorder->path, strerror(errno));
}

// A recording of a replay would pass off what stood in for an answer as the game's own.
static bool check_answered(const Session *session) {
    const wary_replay_progress *replayed = &session->replayed;
    return (!replayed->unanswered_step && !replayed->estimated) ||
           cli_complain(NULL, "cannot record '%s': it takes %s, which the game never answered", session->path,
                        replayed->unanswered_step ? replayed->question : "rays");
}

bool cli_stop_recorder(Recorder *recorder, const Session *session, bool keep) {
    if (!recorder->path) {
        return keep;
    }
    if (wary_recording_stop(session->world) != WARY_OK && keep) {
        keep = cli_complain(NULL, "cannot write '%s': %s", recorder->path, wary_world_error(session->world));
    }
    keep = keep && check_answered(session);
    if (recorder->draft && !(keep && publish(recorder))) {
        remove(recorder->draft);
        keep = false;
    }
    free(recorder->draft);
    *recorder = (Recorder){0};
    return keep;
}

typedef struct Tape {
    FileBytes written;
    size_t capacity;
} Tape;

static int32_t append(void *context, const void *bytes, uint64_t length) {
    Tape *tape = context;
    FileBytes *written = &tape->written;
    if (written->length + length > tape->capacity) {
        tape->capacity = 2 * (written->length + (size_t)length);
        written->bytes = cli_resize(written->bytes, tape->capacity, 1);
    }
    if (length > 0) {
        memcpy(written->bytes + written->length, bytes, (size_t)length);
        written->length += (size_t)length;
    }
    return 1;
}

bool cli_open_replay(Session *session, const char *path, const Arguments *arguments) {
    if (!cli_open(session, path, arguments)) {
        return false;
    }
    if (!session->file) {
        return true;
    }
    Tape tape = {0};
    wary_recording_def def;
    wary_player_recording_def(session->player, &def, sizeof def);
    def.write = append;
    def.context = &tape;
    wary_status status = wary_recording_start(session->world, &def);
    bool played = status == WARY_OK && cli_play(session) && check_answered(session);
    status = status == WARY_OK ? wary_recording_stop(session->world) : status;
    if (status != WARY_OK) {
        played = cli_complain(NULL, "cannot record '%s': %s", path, wary_world_error(session->world));
    }
    cli_finish(session);
    *session = (Session){.path = path, .arguments = arguments, .recording = tape.written};
    return played && cli_start(session);
}
