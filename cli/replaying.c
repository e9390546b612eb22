// Finding one's way in a recording, and saying how far its replay can be trusted.
#include "recording.h"

bool cli_is_recording(const char *path) {
    // A pipe could not be read again, so only its name counts.
    FILE *stream = cli_is_plain_file(path) ? fopen(path, "rb") : NULL;
    char start[8];
    size_t length = 0;
    if (stream) {
        length = fread(start, 1, sizeof start, stream);
        fclose(stream);
    }
    return (length > 0 && wary_is_recording(start, length)) || cli_has_extension(path, ".waryrec");
}

bool cli_needs_replay(const Session *session, const char *option) {
    return session->replay || !cli_option(session->arguments, option) ||
           cli_complain(NULL, "%s is for recordings, and '%s' is a scenario; 'wary run --record' makes one of it",
                        option, session->path);
}

// The game's clock is a sum of steps, so it may fall a hair short of the round time that a person types.
uint32_t cli_step_for(const Session *session, double time) {
    return wary_replay_step_at(session->replay, time - 1e-6 / session->progress.rate);
}

bool cli_step_at(const Session *session, const char *option, uint32_t *step) {
    const wary_replay_progress *replayed = &session->replayed;
    double time = 0;
    if (!cli_number(session->arguments, option, 0, 1e15, &time)) {
        return false;
    }
    *step = cli_step_for(session, time);
    return *step < replayed->steps || time <= replayed->end_time + 1e-6 ||
           cli_complain(NULL, "%s is %.10g, but the recording runs from %.9g s to %.9g s", option, time,
                        replayed->start_time, replayed->end_time);
}

// A player seeks by time, which may come more than once. So its replay goes to the step before, and the player takes
// the last step itself, which brings it up to date.
bool cli_seek(Session *session, uint32_t step) {
    if (step == session->progress.step) {
        return true;
    }
    if (step > 0) {
        return wary_replay_seek(session->replay, step - 1) == WARY_OK
                   ? cli_step(session)
                   : cli_complain(NULL, "cannot play '%s': %s", session->path, wary_world_error(session->world));
    }
    wary_file_error error;
    wary_status status = wary_player_seek(session->player, 0, &error, sizeof error);
    cli_refresh(session);
    return cli_succeeded(status, &error);
}

bool cli_choose_part(Session *session) {
    const char *from = cli_option(session->arguments, "--from");
    const char *to = cli_option(session->arguments, "--to");
    if (!from && !to) {
        return true;
    }
    double until = WARY_UNLIMITED;
    if (!cli_needs_replay(session, "--from") || !cli_needs_replay(session, "--to") ||
        (from && !cli_step_at(session, "--from", &session->first_step)) ||
        !cli_number(session->arguments, "--to", 0, 1e15, &until)) {
        return false;
    }
    session->last_step = to ? cli_step_for(session, until) : session->last_step;
    if (session->last_step <= session->first_step) {
        return cli_complain(NULL, "there is no step from %s to %s; the recording runs from %.9g s to %.9g s",
                            from ? from : "the start", to ? to : "the end", session->replayed.start_time,
                            session->replayed.end_time);
    }
    bool found = cli_seek(session, session->first_step);
    session->first_time = session->progress.time;
    session->seconds_stepping = 0;
    return found;
}

bool cli_is_unanswered(const Session *session) {
    return session->is_retuned && session->replayed.unanswered_step != 0;
}

static void print_unanswered(const Session *session, FILE *stream) {
    const wary_replay_progress *replayed = &session->replayed;
    if (!cli_is_unanswered(session)) {
        fprintf(stream, "From step %u (%.2f s) on nothing is certain: it takes %s, which the game never answered.\n",
                (unsigned)replayed->unanswered_step, replayed->unanswered_time, cli_shown(replayed->question).text);
        return;
    }
    fprintf(stream, "It stops before step %u (%.2f s): the edit takes %s, which the game never answered.\n",
            (unsigned)replayed->unanswered_step, replayed->unanswered_time, cli_shown(replayed->question).text);
    fputs("Record the game again with the edit, or apply it only after that moment with --from.\n", stream);
    if (replayed->has_host_rays && !cli_option(session->arguments, "--occluders")) {
        fputs("If the game gave wary its level too, --occluders lets that answer new rays.\n", stream);
    }
}

void cli_print_notes(const Session *session, FILE *stream) {
    const wary_replay_progress *replayed = &session->replayed;
    fflush(stdout);
    if (replayed->cut_short) {
        fprintf(stream, "The recording was cut short, as by a crash. It plays up to the cut, at %.2f s.\n",
                replayed->end_time);
    }
    if (replayed->other_release) {
        fprintf(stream, "The recording was made by wary %s, and this is %s, whose results may differ.\n",
                cli_shown(replayed->version).text, wary_version());
    }
    if (replayed->diverged_step) {
        fprintf(stream, "The replay diverges from the game in step %u (%.2f s): %s.\n",
                (unsigned)replayed->diverged_step, replayed->diverged_time, cli_shown(replayed->divergence).text);
    }
    if (replayed->estimated) {
        fprintf(stream, "The level's occluders answered %llu ray%s that the game never did. Its physics may differ.\n",
                (unsigned long long)replayed->estimated, cli_plural(replayed->estimated));
    }
    if (replayed->unanswered_step) {
        print_unanswered(session, stream);
    } else if (replayed->unanswered) {
        fprintf(stream,
                "Stages are certain, but not %ssearches and places: the game never answered %llu of their questions.\n",
                replayed->unanswered_choices ? "choices of target, " : "", (unsigned long long)replayed->unanswered);
    }
}

static void print_json_moment(const char *key, uint32_t step, double time, const char *text) {
    printf(",\"%s\":", key);
    if (step == 0) {
        fputs("null", stdout);
        return;
    }
    printf("{\"step\":%u,\"t\":", (unsigned)step);
    cli_print_json_number(time);
    cli_print_json_field("cause", text);
    putchar('}');
}

void cli_print_json_notes(const Session *session) {
    const wary_replay_progress *replayed = &session->replayed;
    cli_print_json_field("version", replayed->version);
    printf(",\"cut_short\":%s,\"estimated\":%llu", replayed->cut_short ? "true" : "false",
           (unsigned long long)replayed->estimated);
    print_json_moment("diverged", replayed->diverged_step, replayed->diverged_time, replayed->divergence);
    print_json_moment("unanswered", replayed->unanswered_step, replayed->unanswered_time, replayed->question);
}
