// Loading a file and playing it, for every command that does.
#include "cli.h"

#include "wary/threads.h"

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

static bool succeeded(wary_status status, const wary_file_error *error) {
    if (status != WARY_OK) {
        fflush(stdout);
        fprintf(stderr, "%s%s\n", *error->file ? "" : "wary: ", error->text);
    }
    return status == WARY_OK;
}

wary_file *cli_load(const char *path) {
    wary_file *file = NULL;
    wary_file_error error;
    succeeded(path ? wary_file_load(path, &file, &error, sizeof error)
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

bool cli_start(Session *session, wary_file *file, const Arguments *arguments) {
    *session = (Session){.file = file};
    wary_player_def def;
    wary_player_def_init(&def, sizeof def);
    def.read_mesh = cli_read_mesh;
    def.keyframes = 0;
    def.replace_seed = cli_option(arguments, "--seed") != NULL;
    uint64_t threads = 1;
    wary_file_error error;
    if (!file || !cli_number(arguments, "--rate", 1e-6, 1e6, &def.rate) ||
        !cli_number(arguments, "--sample", 1e-6, 1e9, &def.sample) ||
        !cli_whole_number(arguments, "--seed", 0, UINT64_MAX, &def.seed) ||
        !cli_whole_number(arguments, "--threads", 1, 256, &threads) ||
        !succeeded(wary_player_create(file, &def, &session->player, &error, sizeof error), &error)) {
        return false;
    }
    session->world = wary_player_world(session->player);
    session->threads = (uint32_t)threads;
    session->started_at = now();
    wary_player_progress(session->player, &session->progress, sizeof session->progress);
    return start_threads(session);
}

static void draw_progress(Session *session, double time) {
    double elapsed = time - session->started_at;
    if (elapsed < 0.5 || time - session->bar_drawn_at < 0.1 || !cli_is_terminal(stderr)) {
        return;
    }
    session->bar_drawn_at = time;
    double done = (double)session->progress.step / session->progress.steps;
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
    wary_player_progress(session->player, &session->progress, sizeof session->progress);
    if (status != WARY_OK || session->progress.finished) {
        cli_clear_progress(session);
    } else {
        draw_progress(session, end);
    }
    return succeeded(status, &error);
}

void cli_finish(Session *session) {
    cli_clear_progress(session);
    wary_player_destroy(session->player);
    wary_pool_destroy(session->pool);
    wary_file_destroy(session->file);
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
    return cli_complain(&guess, "%s is '%s', but the scenario has no such actor", option, name);
}

const wary_profile_def *cli_profile_of(const Session *session, wary_id actor) {
    wary_actor_def def;
    bool found = wary_actor_exists(session->world, actor) &&
                 wary_actor_get(session->world, actor, &def, sizeof def) == WARY_OK && def.profile;
    return found ? wary_profile_get(session->world, def.profile) : NULL;
}
