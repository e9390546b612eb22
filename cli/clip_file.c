// Writes a clip's scenario: its recording, its profiles, and what happened as expectations.
#include "clip.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Any name but a plain word is quoted, and so is a word that YAML could take for something else.
static void write_name(FILE *stream, const char *name) {
    static const char *const RESERVED[] = {"null", "true", "false", "yes", "no", "on", "off", "y", "n", NULL};
    bool is_plain = isalpha((unsigned char)*name);
    for (const char *letter = name; *letter; letter++) {
        is_plain &= isalnum((unsigned char)*letter) || strchr("_-./", *letter);
    }
    for (const char *const *word = RESERVED; *word; word++) {
        is_plain &= strlen(name) != strlen(*word) || !cli_has_extension(name, *word);
    }
    if (is_plain) {
        fputs(name, stream);
    } else {
        cli_write_quoted(stream, name);
    }
}

static void write_path(FILE *stream, const char *key, const char *path) {
    fprintf(stream, "%s: ", key);
    write_name(stream, path);
    fputc('\n', stream);
}

// Why a profile must stay as the recording has it; NULL if the file may replace it.
static const char *reason_to_leave(const SeenProfile *seen) {
    return !*seen->name   ? "it has no name to replace it by"
           : seen->varies ? "the game retunes it during the clip"
           : !seen->yaml  ? "no file can hold it"
                          : NULL;
}

static void write_profiles(const Clip *clip, FILE *stream) {
    const char *heading = "\n# The game's profiles, to edit. Put `include: FILE` in their place to test the game's own "
                          "file.\nprofiles:\n";
    for (size_t i = 0; i < clip->profiles.count; i++) {
        const SeenProfile *seen = &clip->profiles.items[i];
        if (seen->is_used && !reason_to_leave(seen)) {
            fprintf(stream, "%s%s", heading, seen->yaml);
            heading = "";
        }
    }
    for (size_t i = 0; i < clip->profiles.count; i++) {
        const SeenProfile *seen = &clip->profiles.items[i];
        if (seen->is_used && reason_to_leave(seen)) {
            fputs("# The profile ", stream);
            cli_write_quoted(stream, seen->name);
            fprintf(stream, " stays as recorded: %s.\n", reason_to_leave(seen));
        }
    }
}

static int compare_actors(const StageRise *a, const StageRise *b) {
    int order = strcmp(a->observer, b->observer);
    return order ? order : strcmp(a->target, b->target);
}

static int compare_stages(const StageRise *a, const StageRise *b) {
    int order = compare_actors(a, b);
    return order ? order : a->to != b->to ? a->to - b->to : a->to == WARY_AWARE ? 0 : a->from - b->from;
}

static int compare_rises(const void *first, const void *second) {
    const StageRise *a = first;
    const StageRise *b = second;
    int order = compare_stages(a, b);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static void write_actors(FILE *stream, const char *observer, const char *target) {
    fputs("observer: ", stream);
    write_name(stream, observer);
    fputs(", target: ", stream);
    write_name(stream, target);
}

// Writes the rises that are like the first, and returns the one after them.
static const StageRise *write_rises(const Clip *clip, FILE *stream, const StageRise *first) {
    const StageRise *end = first;
    while (end < clip->rises + clip->rise_count && compare_stages(first, end) == 0) {
        end++;
    }
    fputs("  - {event: stage, ", stream);
    write_actors(stream, first->observer, first->target);
    // Without `from`, calming down to this stage would count too.
    if (first->to != WARY_AWARE) {
        fprintf(stream, ", from: %s", wary_stage_name(first->from));
    }
    fprintf(stream, ", to: %s, ", wary_stage_name(first->to));
    // Times are expected in rising order, which they are not in where the clock went back.
    if (clip->went_back) {
        fprintf(stream, "count: %zu}\n", (size_t)(end - first));
        return end;
    }
    // A time may be off by a step, so hundredths do unless steps are short or uneven.
    double scale = clip->session.replayed.dt >= 0.006 ? 1e2 : 1e6;
    for (const StageRise *rise = first; rise < end; rise++) {
        fprintf(stream, "%s%.15g", rise == first ? "times: [" : ", ", round(rise->time * scale) / scale);
    }
    fputs("]}\n", stream);
    return end;
}

static void write_end(const Clip *clip, FILE *stream, const char *observer, const char *target, int32_t stage) {
    if (stage >= 0) {
        fprintf(stream, "  - {at: %.15g, ", clip->end_time);
        write_actors(stream, observer, target);
        fprintf(stream, ", stage: %s}\n", wary_stage_name(stage));
    }
}

static void write_expectations(Clip *clip, FILE *stream) {
    fputs("\n# What happened. Change it to what should happen: `count: 0` in place of `times` forbids a rise, and\n"
          "# `within: 0.5` loosens its times.\nexpect:\n",
          stream);
    if (clip->rise_count == 0) {
        fputs("  - {event: stage, ", stream);
        write_actors(stream, clip->observer, clip->target);
        fputs(", to: aware, count: 0}\n", stream);
        write_end(clip, stream, clip->observer, clip->target, clip->last_stage);
        return;
    }
    qsort(clip->rises, clip->rise_count, sizeof *clip->rises, compare_rises);
    const StageRise *end = clip->rises + clip->rise_count;
    for (const StageRise *rise = clip->rises; rise < end;) {
        const StageRise *next = write_rises(clip, stream, rise);
        if (next == end || compare_actors(rise, next) != 0) {
            write_end(clip, stream, rise->observer, rise->target, rise->last_stage);
        }
        rise = next;
    }
}

void clip_write(Clip *clip, FILE *stream) {
    const wary_replay_progress *replayed = &clip->session.replayed;
    fprintf(stream, "# %.2f s to %.2f s of ", replayed->start_time, replayed->end_time);
    write_name(stream, cli_base_name(clip->source));
    fputs(". The same movements are played with the profiles below.\nwary: 1\n", stream);
    write_path(stream, "recording", cli_base_name(clip->recording_path));
    if (clip->tuning.file) {
        char *path = cli_relative_path(clip->out, clip->tuning.path);
        write_path(stream, "include", path);
        free(path);
    } else {
        write_profiles(clip, stream);
    }
    write_expectations(clip, stream);
}
