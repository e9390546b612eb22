#include "sections.h"
#include "variants.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "Usage: wary-bench [--quick] [--only SECTION] [--levels FOLDER]\n"
    "       wary-bench --json [--agents N] [--every N]\n"
    "       wary-bench --solo [--agents N] [--every N | --variant NAME] [--steps N]\n"
    "\n"
    "Prints wary's times beside its rivals'. It fails if they disagree on what is seen or chosen, never for a\n"
    "missed target.\n"
    "\n"
    "  --quick    a tenth of the agents and few rounds: a check that it works, not a measurement\n"
    "  --levels   the folder that holds recast/dungeon.obj and zdm2/zdm2.glb\n"
    "  --json     one line for the town against the careful C\n"
    "  --solo     one line for wary alone, to run under a profiler\n"
    "  --agents   how many (10000)\n"
    "  --every    steps between an agent's looks (1)\n"
    "  --steps    how many to time (600)\n";

typedef struct Options {
    bool quick, json, solo;
    uint32_t agents, every, steps;
    const Section *only;
    const Variant *variant;
    const char *levels;
} Options;

static void print_usage(FILE *stream) {
    fprintf(stream, "%s  --only    ", USAGE);
    for (const Section *section = SECTIONS; section->name; section++) {
        fprintf(stream, " %s", section->name);
    }
    fprintf(stream, "\n  --variant ");
    for (const Variant *variant = VARIANTS; variant->name; variant++) {
        fprintf(stream, " %s", variant->name);
    }
    fprintf(stream, "\n");
}

static _Noreturn void refuse(const char *option, const char *why) {
    fprintf(stderr, "wary-bench: %s %s\n\n", option, why);
    print_usage(stderr);
    exit(2);
}

static uint32_t read_count(const char *option, const char *text) {
    char *end;
    long long value = strtoll(text, &end, 10);
    if (*end || value < 1 || value > 4000000) {
        refuse(option, "needs a whole number from 1 to 4000000");
    }
    return (uint32_t)value;
}

static const Section *find_section(const char *name) {
    for (const Section *section = SECTIONS; section->name; section++) {
        if (strcmp(section->name, name) == 0) {
            return section;
        }
    }
    refuse("--only", "needs the name of a section");
}

static const Variant *find_variant(const char *name) {
    for (const Variant *variant = VARIANTS; variant->name; variant++) {
        if (strcmp(variant->name, name) == 0) {
            return variant;
        }
    }
    refuse("--variant", "needs the name of a variant");
}

static void read_value(Options *options, const char *option, const char *value) {
    if (strcmp(option, "--agents") == 0) {
        options->agents = read_count(option, value);
    } else if (strcmp(option, "--every") == 0) {
        options->every = read_count(option, value);
    } else if (strcmp(option, "--steps") == 0) {
        options->steps = read_count(option, value);
    } else if (strcmp(option, "--only") == 0) {
        options->only = find_section(value);
    } else if (strcmp(option, "--variant") == 0) {
        options->variant = find_variant(value);
    } else if (strcmp(option, "--levels") == 0) {
        options->levels = value;
    } else {
        refuse(option, "is not an option");
    }
}

static Options read_options(char **words) {
    Options options = {.agents = 10000, .every = 1, .steps = 600, .levels = BENCH_FOLDER "/../../shared/levels"};
    for (; *words; words++) {
        if (strcmp(*words, "--help") == 0) {
            print_usage(stdout);
            exit(0);
        } else if (strcmp(*words, "--quick") == 0) {
            options.quick = true;
        } else if (strcmp(*words, "--json") == 0) {
            options.json = true;
        } else if (strcmp(*words, "--solo") == 0) {
            options.solo = true;
        } else {
            read_value(&options, words[0], words[1] ? words[1] : "");
            words += words[1] != NULL;
        }
    }
    if (options.variant && !options.solo) {
        refuse("--variant", "goes with --solo");
    }
    return options;
}

static void print_line(const Options *options, Effort effort) {
    Game *game =
        options->variant ? options->variant->create(options->agents) : game_create(options->agents, options->every);
    if (options->variant && options->variant->long_memory) {
        effort.warm_up = effort.long_warm_up;
    }
    if (options->solo) {
        double seconds = run_for(warmed_up(game, effort), options->steps);
        printf("{\"agents\":%u,\"wary_ms\":%.4f", options->agents, seconds * 1e3);
    } else {
        Agreement agreement;
        Comparison times = against_careful_c(game, options->every, effort, &agreement);
        printf(
            "{\"agents\":%u,\"wary_ms\":%.4f,\"rival_ms\":%.4f,\"speedup\":%.3f,\"compared\":%llu,\"differing\":%llu",
            options->agents, times.first * 1e3, times.second * 1e3, times.ratio, (unsigned long long)agreement.pairs,
            (unsigned long long)agreement.differing);
    }
    wary_counters counters = game_counters(game);
    printf(",\"rays\":%llu,\"cache_hits\":%llu,\"records\":%llu,\"events\":%u,\"bytes\":%llu}\n",
           (unsigned long long)counters.rays, (unsigned long long)counters.cache_hits,
           (unsigned long long)counters.records, game->event_count,
           (unsigned long long)(game->bytes - game->level_bytes));
    game_destroy(game);
}

int main(int count, char **words) {
    Options options = read_options(words + (count > 0));
    Plan plan = {options.quick ? (Effort){20, 1, 120} : (Effort){150, 9, 900}, options.quick ? 10 : 1, options.levels};
    if (options.json || options.solo) {
        print_line(&options, plan.effort);
        return 0;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("wary %s; medians of alternating rounds%s\n", wary_version(),
           options.quick ? ". A quick run: its figures are not measurements" : "");
    for (const Section *section = SECTIONS; section->name; section++) {
        if (!options.only || options.only == section) {
            section->print(&plan);
        }
    }
    return 0;
}
