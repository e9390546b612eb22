// Loading a file and playing it, for every command that does.
#include "recording.h"

#include "wary/threads.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BAR_WIDTH = 40 };

// Windows' clock() is wall time, and its older C library has nothing finer.
static double now(void) {
#ifndef TIME_UTC
    return (double)clock() / CLOCKS_PER_SEC;
#else
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
#endif
}

bool cli_succeeded(wary_status status, const wary_file_error *error) {
    if (status != WARY_OK) {
        fflush(stdout);
        fprintf(stderr, "%s%s\n", *error->file ? "" : "wary: ", error->text);
    }
    return status == WARY_OK;
}

wary_file *cli_load(const char *path) {
    wary_file *file = NULL;
    wary_file_error error;
    cli_succeeded(path ? wary_file_load(path, &file, &error, sizeof error)
                       : wary_file_create(NULL, &file, &error, sizeof error),
                  &error);
    return file;
}

static bool start_threads(Session *session) {
    wary_pool *pool = NULL;
    if (session->threads > 1 && wary_pool_create(session->threads, &pool) != WARY_OK) {
        return cli_complain(NULL, "cannot start %u threads", (unsigned)session->threads);
    }
    session->pool = pool;
    return !pool || wary_world_set_scheduler(session->world, wary_pool_run, pool, session->threads) == WARY_OK ||
           cli_complain(NULL, "%s", wary_world_error(session->world));
}

// A scenario asks for its recording as it does for its meshes.
static void read_for_player(void *context, const char *path, wary_reply *reply) {
    if (!cli_is_recording(path)) {
        cli_read_mesh(NULL, path, reply);
        return;
    }
    const char *out = cli_option(((const Session *)context)->arguments, "--record");
    FileBytes file = {0};
    if (out && cli_is_same_file(out, path)) {
        wary_reply_failure(reply, "--record would write over it");
    } else if (!cli_read_bytes(path, &file)) {
        wary_reply_failure(reply, strerror(errno));
    } else if (file.length > WARY_FILE_MAX_RECORDING_BYTES) {
        wary_reply_failure(reply, "a scenario's recording may be 1 GiB at most; 'wary clip' cuts a part out of it");
    } else {
        wary_reply_text(reply, file.bytes, (uint32_t)file.length);
    }
    free(file.bytes);
}

static bool create_player(Session *session, const wary_player_def *def) {
    wary_file_error error;
    if (session->file) {
        return cli_succeeded(wary_player_create(session->file, def, &session->player, &error, sizeof error), &error);
    }
    if (def->rate != WARY_UNSET || def->replace_seed) {
        return cli_complain(NULL, "%s is for scenarios; '%s' is a recording, which has the game's own steps and seed",
                            def->replace_seed ? "--seed" : "--rate", session->path);
    }
    const FileBytes *bytes = &session->recording;
    return wary_player_open(bytes->bytes, bytes->length, def, &session->player, &error, sizeof error) == WARY_OK ||
           cli_complain(NULL, "cannot play '%s': %s", session->path, error.message);
}

bool cli_start(Session *session) {
    const Arguments *arguments = session->arguments;
    wary_player_def def;
    wary_player_def_init(&def, sizeof def);
    def.read_mesh = read_for_player;
    def.context = session;
    def.keyframes = 0;
    def.replace_seed = cli_option(arguments, "--seed") != NULL;
    def.use_occluders = cli_option(arguments, "--occluders") != NULL;
    uint64_t threads = 1;
    if (!cli_number(arguments, "--rate", 1e-6, 1e6, &def.rate) ||
        !cli_number(arguments, "--sample", 1e-6, 1e9, &def.sample) ||
        !cli_whole_number(arguments, "--seed", 0, UINT64_MAX, &def.seed) ||
        !cli_whole_number(arguments, "--threads", 1, 256, &threads) || !create_player(session, &def)) {
        return false;
    }
    session->world = wary_player_world(session->player);
    session->replay = wary_player_replay(session->player);
    session->threads = (uint32_t)threads;
    session->started_at = now();
    cli_refresh(session);
    session->first_time = session->last_time = session->progress.time;
    session->last_step = session->progress.steps;
    return start_threads(session);
}

bool cli_open(Session *session, const char *path, const Arguments *arguments) {
    *session = (Session){.path = path, .arguments = arguments};
    if (!cli_is_recording(path)) {
        session->file = cli_load(path);
        return session->file && cli_start(session);
    }
    return cli_read_bytes(path, &session->recording)
               ? cli_start(session)
               : cli_complain(NULL, "cannot read '%s': %s", path, strerror(errno));
}

void cli_refresh(Session *session) {
    wary_player_progress(session->player, &session->progress, sizeof session->progress);
    if (session->replay) {
        wary_replay_get(session->replay, &session->replayed, sizeof session->replayed);
    }
}

bool cli_has_more(const Session *session) {
    return session->progress.step < session->last_step && !cli_is_unanswered(session);
}

static void draw_progress(Session *session, double time) {
    double elapsed = time - session->started_at;
    if (elapsed < 0.5 || session->progress.step <= session->first_step || time - session->bar_drawn_at < 0.1 ||
        !cli_is_terminal(stderr)) {
        return;
    }
    session->bar_drawn_at = time;
    double done = (double)(session->progress.step - session->first_step) / (session->last_step - session->first_step);
    fputs("\r[", stderr);
    for (int i = 0; i < BAR_WIDTH; i++) {
        fputc(i < done * BAR_WIDTH ? '#' : '.', stderr);
    }
    fprintf(stderr, "] %3.0f%%, about %.0f s to go\x1b[K", 100 * done, ceil(elapsed / done - elapsed));
}

void cli_clear_progress(Session *session) {
    if (session->bar_drawn_at > 0) {
        fputs("\r\x1b[K", stderr);
        session->bar_drawn_at = 0;
    }
}

bool cli_step(Session *session) {
    wary_file_error error;
    double start = now();
    wary_status status = wary_player_step(session->player, &error, sizeof error);
    double end = now();
    session->seconds_stepping += end - start;
    double time = session->progress.time;
    cli_refresh(session);
    session->dt = session->progress.time - time;
    session->last_time = cli_is_unanswered(session) ? time : session->progress.time;
    if (status != WARY_OK || !cli_has_more(session)) {
        cli_clear_progress(session);
    } else {
        draw_progress(session, end);
    }
    return cli_succeeded(status, &error);
}

bool cli_play(Session *session) {
    bool playing = true;
    while (playing && cli_has_more(session)) {
        playing = cli_step(session);
    }
    return playing;
}

void cli_finish(Session *session) {
    cli_clear_progress(session);
    wary_player_destroy(session->player);
    wary_pool_destroy(session->pool);
    wary_file_destroy(session->file);
    free(session->recording.bytes);
    *session = (Session){0};
}

bool cli_check_actor(const Session *session, const char *option, const char *name) {
    Guess guess = {0};
    const char *member;
    for (uint32_t i = 0; (member = wary_player_cast_at(session->player, i)) != NULL; i++) {
        if (strcmp(member, name) == 0) {
            return true;
        }
        cli_guess(&guess, name, member);
    }
    return cli_complain(&guess, "%s is '%s', but the %s has no such actor", option, name,
                        session->file ? "scenario" : "recording");
}

const wary_profile_def *cli_profile_of(const Session *session, wary_id actor) {
    wary_actor_def def;
    bool found = wary_actor_exists(session->world, actor) &&
                 wary_actor_get(session->world, actor, &def, sizeof def) == WARY_OK && def.profile;
    return found ? wary_profile_get(session->world, def.profile) : NULL;
}
