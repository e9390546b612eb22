// `wary clip`: cuts a part out of a recording, and writes a test that states what happened in it.
#include "clip.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// More make a test that nobody can read, and that is slow to play.
enum { MOST_RISES = 1000 };

static bool name_files(Clip *clip) {
    if (!cli_has_extension(clip->out, ".yaml") && !cli_has_extension(clip->out, ".yml")) {
        return cli_complain(NULL, "--out is '%s', but must name a .yaml file", clip->out);
    }
    char *stem = cli_join(clip->out, "");
    *strrchr(stem, '.') = 0;
    clip->recording_path = cli_join(stem, ".waryrec");
    free(stem);
    const char *taken = cli_exists(clip->out)              ? clip->out
                        : cli_exists(clip->recording_path) ? clip->recording_path
                                                           : NULL;
    return !taken || cli_complain(NULL, "'%s' exists, and clip never overwrites; give --out another name", taken);
}

static bool check_chosen(const Session *source, const char *option) {
    const char *name = cli_option(source->arguments, option);
    bool is_unknown =
        name && strcmp(option, "--target") == 0 && wary_unknown_number(wary_player_id(source->player, name));
    return !name || is_unknown || cli_check_actor(source, option, name);
}

static bool cut(Clip *clip, Session *source) {
    Recorder recorder = {0};
    bool played = check_chosen(source, "--observer") && check_chosen(source, "--target") &&
                  cli_load_tuning(&clip->tuning, source) && cli_choose_part(source) &&
                  (cli_has_more(source) || cli_complain(NULL, "'%s' holds no step to clip", source->path)) &&
                  cli_start_recorder(&recorder, source, clip->recording_path) && cli_play(source);
    return cli_stop_recorder(&recorder, source, played);
}

// A name that two actors share in the whole recording may be one's alone in the clip, so it goes by the id.
static bool rename_chosen(const Clip *clip, const Session *source, const char *option, char **renamed) {
    const char *name = cli_option(source->arguments, option);
    if (!name) {
        return true;
    }
    *renamed = cli_join(wary_player_name(clip->session.player, wary_player_id(source->player, name)), "");
    return **renamed || cli_complain(NULL, "%s is '%s', who is not in that part of the recording", option, name);
}

static bool check_rises(const Clip *clip) {
    if (clip->rise_count > MOST_RISES) {
        return cli_complain(NULL,
                            "that part has %zu rises of stage, and a test takes %d at most; narrow it with --observer, "
                            "--target, --from or --to",
                            clip->rise_count, MOST_RISES);
    }
    return clip->rise_count > 0 || (clip->observer && clip->target) ||
           cli_complain(NULL, "no stage rises in that part; to expect just that, give --observer and --target");
}

static bool watch(Clip *clip, const Session *source) {
    return cli_open(&clip->session, clip->recording_path, source->arguments) &&
           rename_chosen(clip, source, "--observer", &clip->observer) &&
           rename_chosen(clip, source, "--target", &clip->target) && clip_watch(clip) && check_rises(clip);
}

// It plays what it has written, so that the user is never left with a test that cannot run.
static bool try_out(const Clip *clip, const Arguments *arguments) {
    Session session;
    bool played = cli_open(&session, clip->out, arguments) && cli_play(&session);
    unsigned count = 0;
    unsigned missed = 0;
    wary_expectation expectation;
    for (; played && wary_player_expectation(session.player, count, &expectation, sizeof expectation) == WARY_OK;
         count++) {
        missed += expectation.outcome != WARY_OUTCOME_HELD;
    }
    cli_finish(&session);
    if (!played) {
        return cli_complain(NULL, "the test could not be played, so nothing is written");
    }
    const wary_replay_progress *replayed = &clip->session.replayed;
    printf("Wrote %s (%.2f s to %.2f s)", cli_shown(clip->recording_path).text, replayed->start_time,
           replayed->end_time);
    printf(" and %s (%u expectation%s).\n", cli_shown(clip->out).text, count, cli_plural(count));
    if (missed) {
        printf("It misses %u of them%s.\n", missed,
               clip->tuning.file ? ", since those profiles are not the ones that were played" : "");
    }
    printf("Next: change `expect` to what should happen, and run: wary test %s\n", cli_shown(clip->out).text);
    return true;
}

static bool write_test(Clip *clip, const Arguments *arguments) {
    // With "x", opening fails if anything is there already.
    FILE *stream = fopen(clip->out, "wx");
    if (!stream) {
        return cli_complain(NULL, "cannot create '%s': %s", clip->out, strerror(errno));
    }
    clip_write(clip, stream);
    bool written = !ferror(stream);
    written =
        (fclose(stream) == 0 && written) || cli_complain(NULL, "cannot write '%s': %s", clip->out, strerror(errno));
    if (!written || !try_out(clip, arguments)) {
        remove(clip->out);
        return false;
    }
    return true;
}

static int make_clip(const Arguments *arguments) {
    Clip clip = {.source = arguments->operands[0], .out = cli_option(arguments, "--out")};
    if (!clip.out) {
        cli_complain(NULL, "clip needs --out FILE, for the test that it writes");
        return EXIT_BAD_INPUT;
    }
    Session source = {0};
    bool is_cut = name_files(&clip) && cli_open_replay(&source, clip.source, arguments) && cut(&clip, &source);
    bool made = is_cut && watch(&clip, &source) && write_test(&clip, arguments);
    if (made) {
        cli_print_notes(&source, stdout);
    } else if (is_cut) {
        remove(clip.recording_path);
    }
    cli_finish(&source);
    cli_finish(&clip.session);
    cli_free_tuning(&clip.tuning);
    clip_free_story(&clip);
    free(clip.recording_path);
    free(clip.observer);
    free(clip.target);
    return made ? 0 : EXIT_BAD_INPUT;
}

const Command clip_command = {
    .name = "clip",
    .operands = "FILE --out TEST.yaml",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Turn a part of a recording into a test",
    .examples = "  wary clip game.waryrec --from 580 --to 590 --out bug.yaml\n"
                "  wary clip game.waryrec --from 580 --to 590 --out tests/wall.yaml --profiles guards.yaml\n",
    .options = {{"--out", "FILE", "the scenario to write; its recording goes beside it, as .waryrec"},
                {"--from", "SECONDS", "where to start, on the game's clock"},
                {"--to", "SECONDS", "where to stop"},
                {"--observer", "NAME", "expect only what this observer did"},
                {"--target", "NAME", "expect only what concerns this target"},
                {"--profiles", "FILE", "include this file, in place of a copy of the game's profiles"}},
    .run = make_clip,
};
