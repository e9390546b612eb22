// The profiles in a recording, and playing it with those of --profiles in their place.
#include "recording.h"

#include <stdlib.h>
#include <string.h>

static char *yaml_of(const wary_profile_def *def, const char *name) {
    static const char SECTION[] = "profiles:\n";
    uint32_t length = 0;
    if (wary_def_write(WARY_DEF_PROFILE, def, name, WARY_FORMAT_YAML, NULL, 0, &length) != WARY_OK) {
        return NULL;
    }
    char *file = cli_resize(NULL, (size_t)length + 1, 1);
    wary_def_write(WARY_DEF_PROFILE, def, name, WARY_FORMAT_YAML, file, length + 1, &length);
    const char *section = strstr(file, SECTION);
    char *entry = section ? cli_join(section + strlen(SECTION), "") : NULL;
    free(file);
    return entry;
}

static bool is_as_seen(const SeenProfile *seen, const wary_profile_def *def) {
    char *yaml = yaml_of(def, seen->name);
    bool same = yaml && seen->yaml && strcmp(yaml, seen->yaml) == 0;
    free(yaml);
    return same;
}

SeenProfile *cli_seen_profile(const Profiles *profiles, const char *name) {
    for (size_t i = 0; name && *name && i < profiles->count; i++) {
        if (strcmp(profiles->items[i].name, name) == 0) {
            return &profiles->items[i];
        }
    }
    return NULL;
}

static void watch_profile(Profiles *profiles, wary_id id, const wary_profile_def *def) {
    const char *name = def->name ? def->name : "";
    SeenProfile *seen = cli_seen_profile(profiles, name);
    for (size_t i = 0; !*name && i < profiles->count; i++) {
        seen = profiles->items[i].id == id ? &profiles->items[i] : seen;
    }
    if (!seen) {
        profiles->items = cli_resize(profiles->items, profiles->count + 1, sizeof *profiles->items);
        profiles->items[profiles->count++] = (SeenProfile){
            .id = id, .def = def, .name = cli_join(name, ""), .yaml = yaml_of(def, name), .is_news = true};
        return;
    }
    // An update moves the def, so one that has not moved need not be written out again to compare.
    if (seen->def != def && seen->yaml && !is_as_seen(seen, def)) {
        free(seen->yaml);
        seen->yaml = yaml_of(def, name);
        seen->is_news = seen->varies = true;
    }
    seen->def = def;
}

void cli_watch_profiles(Profiles *profiles, const wary_world *world) {
    for (size_t i = 0; i < profiles->count; i++) {
        profiles->items[i].is_news = false;
    }
    uint32_t count = 0;
    wary_world_list(world, WARY_DEF_PROFILE, NULL, 0, &count);
    wary_id *ids = cli_resize(NULL, count, sizeof *ids);
    bool listed = wary_world_list(world, WARY_DEF_PROFILE, ids, count, &count) == WARY_OK;
    for (uint32_t i = 0; listed && i < count; i++) {
        watch_profile(profiles, ids[i], wary_profile_get(world, ids[i]));
    }
    free(ids);
}

void cli_free_profiles(Profiles *profiles) {
    for (size_t i = 0; i < profiles->count; i++) {
        free(profiles->items[i].name);
        free(profiles->items[i].yaml);
    }
    free(profiles->items);
    *profiles = (Profiles){0};
}

bool cli_load_tuning(Tuning *tuning, const Session *session) {
    *tuning = (Tuning){.path = cli_option(session->arguments, "--profiles")};
    if (!tuning->path) {
        return true;
    }
    if (!session->replay) {
        return cli_complain(NULL, "--profiles is for recordings, and '%s' is a scenario; 'wary whatif' takes both",
                            session->path);
    }
    if (cli_is_recording(tuning->path)) {
        return cli_complain(NULL, "--profiles takes YAML or JSON, but '%s' is a recording", tuning->path);
    }
    tuning->file = cli_load(tuning->path);
    return tuning->file != NULL;
}

// The world's own copies are compared, since it completes a def, as with the default selector.
static void note_kept(Profiles *profiles, const wary_world *world) {
    for (size_t i = 0; i < profiles->count; i++) {
        SeenProfile *seen = &profiles->items[i];
        wary_id id = *seen->name ? wary_profile_find(world, seen->name) : 0;
        seen->is_kept = id && is_as_seen(seen, wary_profile_get(world, id));
    }
}

bool cli_retune(Session *session, Tuning *tuning) {
    wary_file_error error;
    if (!tuning->file) {
        return true;
    }
    cli_watch_profiles(&tuning->profiles, session->world);
    bool retuned = cli_succeeded(wary_player_retune(session->player, tuning->file, &error, sizeof error), &error);
    cli_refresh(session);
    note_kept(&tuning->profiles, session->world);
    session->is_retuned = true;
    session->retuned_step = session->progress.step;
    session->retuned_at = session->progress.time;
    return retuned;
}

void cli_print_tuning(Tuning *tuning, const Session *session, FILE *stream) {
    if (!tuning->file) {
        return;
    }
    cli_watch_profiles(&tuning->profiles, session->world);
    fflush(stdout);
    fprintf(stream, "%s replaces", cli_shown(tuning->path).text);
    const char *lead = " ";
    for (size_t i = 0; i < tuning->profiles.count; i++) {
        const SeenProfile *seen = &tuning->profiles.items[i];
        if (wary_file_replacement(tuning->file, seen->name)) {
            fprintf(stream, "%s'%s'%s", lead, cli_shown(seen->name).text, seen->is_kept ? " (unchanged)" : "");
            lead = ", ";
        }
    }
    fputs(*lead == ' ' ? " no profile that is in use here" : "", stream);
    if (session->retuned_step > 0) {
        fprintf(stream, " from %.2f s", session->retuned_at);
    }
    fputs(".\n", stream);
}

void cli_print_json_tuning(Tuning *tuning, const Session *session) {
    cli_watch_profiles(&tuning->profiles, session->world);
    fputs(",\"profiles\":[", stdout);
    const char *lead = "";
    for (size_t i = 0; tuning->file && i < tuning->profiles.count; i++) {
        if (wary_file_replacement(tuning->file, tuning->profiles.items[i].name)) {
            fputs(lead, stdout);
            cli_print_json_text(tuning->profiles.items[i].name);
            lead = ",";
        }
    }
    putchar(']');
}

void cli_free_tuning(Tuning *tuning) {
    wary_file_destroy(tuning->file);
    cli_free_profiles(&tuning->profiles);
}
