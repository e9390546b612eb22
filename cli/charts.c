// Each meter over time as a row of bars, and for a crowd, how many are at each stage.
#include "timeline.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CROWD_PAIRS = 50000, MOST_ROWS = 40, MOST_CROWD_ROWS = 8, WIDEST_NAME = 24 };

// A blank, a dot, and the eight block elements, in UTF-8.
static const char *const BARS[] = {" ",
                                   "\xc2\xb7",
                                   "\xe2\x96\x81",
                                   "\xe2\x96\x82",
                                   "\xe2\x96\x83",
                                   "\xe2\x96\x84",
                                   "\xe2\x96\x85",
                                   "\xe2\x96\x86",
                                   "\xe2\x96\x87",
                                   "\xe2\x96\x88"};

static Pair *slot_of(Pair *pairs, size_t capacity, wary_id observer, wary_id target) {
    uint64_t hash = (observer * 0x9e3779b97f4a7c15U + target) * 0xbf58476d1ce4e5b9U;
    for (size_t i = (size_t)(hash >> 32);; i++) {
        Pair *pair = &pairs[i % capacity];
        if (!pair->observer || (pair->observer == observer && pair->target == target)) {
            return pair;
        }
    }
}

static void grow(Timeline *timeline) {
    size_t capacity = 2 * timeline->pair_capacity + 64;
    Pair *pairs = memset(cli_resize(NULL, capacity, sizeof *pairs), 0, capacity * sizeof *pairs);
    for (size_t i = 0; i < timeline->pair_capacity; i++) {
        const Pair *pair = &timeline->pairs[i];
        if (pair->observer) {
            *slot_of(pairs, capacity, pair->observer, pair->target) = *pair;
        }
    }
    free(timeline->pairs);
    timeline->pairs = pairs;
    timeline->pair_capacity = capacity;
}

Pair *timeline_pair(Timeline *timeline, wary_id observer, wary_id target) {
    if (2 * timeline->pair_count >= timeline->pair_capacity) {
        grow(timeline);
    }
    Pair *pair = slot_of(timeline->pairs, timeline->pair_capacity, observer, target);
    if (!pair->observer && timeline->crowd && timeline->pair_count == MOST_CROWD_PAIRS) {
        return NULL;
    }
    if (!pair->observer) {
        *pair = (Pair){observer, target, .relayed_at = -WARY_UNLIMITED, .order = (uint32_t)timeline->pair_count++};
    }
    return pair;
}

static unsigned char height_of(double share) {
    return (unsigned char)(1 + ceil(8 * fmin(share, 1) - 1e-9));
}

// A column shows the highest that the meter got within it.
static void sample_record(Timeline *timeline, const wary_record *record, uint32_t first, uint32_t last) {
    Pair *pair =
        record->awareness > 0 || !timeline->crowd ? timeline_pair(timeline, record->observer, record->target) : NULL;
    if (!pair) {
        return;
    }
    pair->peak = fmax(pair->peak, record->awareness);
    pair->peak_stage = record->stage > pair->peak_stage ? record->stage : pair->peak_stage;
    for (uint32_t column = first; column <= last; column++) {
        if (height_of(record->awareness) >= pair->heights[column]) {
            pair->heights[column] = height_of(record->awareness);
            pair->stages[column] = (unsigned char)record->stage;
        }
    }
}

uint32_t timeline_read_records(Timeline *timeline, wary_id observer) {
    const wary_world *world = timeline->session->world;
    uint32_t count = 0;
    bool read =
        wary_actor_exists(world, observer) &&
        wary_records_of(world, observer, timeline->records, sizeof(wary_record), WARY_MAX_RECORDS, &count) == WARY_OK;
    return !read ? 0 : count < WARY_MAX_RECORDS ? count : WARY_MAX_RECORDS;
}

// Returns the observer's highest stage.
static int32_t sample_observer(Timeline *timeline, wary_id observer, uint32_t first, uint32_t last) {
    uint32_t count = timeline_read_records(timeline, observer);
    int32_t highest = WARY_UNAWARE;
    for (uint32_t i = 0; i < count; i++) {
        sample_record(timeline, &timeline->records[i], first, last);
        highest = timeline->records[i].stage > highest ? timeline->records[i].stage : highest;
    }
    return highest;
}

// Columns go by steps, since a game's clock may be uneven or go back. The labels say what it read.
static void note_labels(Timeline *timeline, uint64_t step, uint64_t steps) {
    const Session *session = timeline->session;
    for (; timeline->label_count < LABELS && timeline->label_count * steps < step * LABELS; timeline->label_count++) {
        double share_left = (double)step - (double)(timeline->label_count * steps) / LABELS;
        timeline->label_times[timeline->label_count] =
            timeline->label_count ? session->progress.time - share_left * fmax(session->dt, 0) : session->first_time;
    }
}

// A step may span several columns. A crowd is sampled only as a column ends.
void timeline_sample(Timeline *timeline) {
    const Session *session = timeline->session;
    const wary_player *player = session->player;
    uint64_t step = session->progress.step - session->first_step;
    uint64_t steps = session->last_step - session->first_step;
    note_labels(timeline, step, steps);
    uint32_t first = (uint32_t)((step - 1) * COLUMNS / steps);
    uint32_t next = (uint32_t)(step * COLUMNS / steps);
    uint32_t last = next > first ? next - 1 : first;
    if (timeline->only) {
        sample_observer(timeline, wary_player_id(player, timeline->only), first, last);
        return;
    }
    for (uint32_t i = 0; (next > first || timeline->cast_count <= 100) && i < timeline->cast_count; i++) {
        int32_t stage = sample_observer(timeline, wary_player_id(player, wary_player_cast_at(player, i)), first, last);
        for (; stage > WARY_UNAWARE; stage--) {
            for (uint32_t column = first; column < next; column++) {
                timeline->at_stage[stage][column]++;
            }
        }
    }
}

// Three digits, and more where the times are long or lie close together, as from 570 s to 573 s.
static int label_digits(const Session *session) {
    double gap = fabs(session->progress.time - session->first_time) / LABELS;
    double latest = fmax(session->progress.time, session->first_time) - gap;
    double digits = latest > 0 && gap > 0 ? 2 + floor(log10(latest)) - floor(log10(gap)) : 3;
    return (int)fmin(fmax(fmax(digits, 3), ceil(log10(latest + 1))), 7);
}

// A run that stopped early has no labels for the rest.
static void print_axis(const Timeline *timeline, const char *heading, int width) {
    const Session *session = timeline->session;
    int digits = label_digits(session);
    printf("\n%s%-*s%s", cli_colour(BOLD), width, heading, cli_colour(DIM));
    for (uint32_t i = 0; i < timeline->label_count; i++) {
        printf("|%-*.*g", COLUMNS / LABELS - 1, digits, timeline->label_times[i]);
    }
    if (session->progress.step == session->last_step) {
        printf("|%.*g s", digits + 1, session->progress.time);
    }
    puts(cli_colour(PLAIN));
}

static void print_stage_counts(const Timeline *timeline, int width) {
    print_axis(timeline, "How many are", width);
    for (int32_t stage = WARY_AWARE; stage > WARY_UNAWARE; stage--) {
        uint32_t most = 0;
        for (int column = 0; column < COLUMNS; column++) {
            most = timeline->at_stage[stage][column] > most ? timeline->at_stage[stage][column] : most;
        }
        printf("  %-*s%s", width - 2, wary_stage_name(stage), cli_colour(cli_stage_colour(stage)));
        for (int column = 0; column < COLUMNS; column++) {
            fputs(BARS[height_of(most ? (double)timeline->at_stage[stage][column] / most : 0)], stdout);
        }
        printf("%s up to %u\n", cli_colour(PLAIN), (unsigned)most);
    }
}

static int compare_peaks(const void *first, const void *second) {
    const Pair *a = first;
    const Pair *b = second;
    return a->peak != b->peak ? (a->peak > b->peak ? -1 : 1) : (a->order > b->order) - (a->order < b->order);
}

static int compare_observers(const void *first, const void *second) {
    const Pair *a = first;
    const Pair *b = second;
    return a->observer != b->observer ? (a->observer < b->observer ? -1 : 1)
                                      : (a->order > b->order) - (a->order < b->order);
}

static int widest(Timeline *timeline, size_t rows, bool targets) {
    int width = 4;
    for (size_t i = 0; i < rows; i++) {
        const Pair *pair = &timeline->pairs[i];
        int own = cli_width(wary_player_name(timeline->session->player, targets ? pair->target : pair->observer));
        width = own > width && own <= WIDEST_NAME ? own : width;
    }
    return width;
}

static void print_row(Timeline *timeline, const Pair *pair, int observer_width, int target_width) {
    fputs("  ", stdout);
    cli_print_padded(wary_player_name(timeline->session->player, pair->observer), observer_width);
    fputs(" > ", stdout);
    cli_print_padded(wary_player_name(timeline->session->player, pair->target), target_width);
    fputs("  ", stdout);
    for (int column = 0; column < COLUMNS; column++) {
        bool changes = column == 0 || pair->stages[column] != pair->stages[column - 1];
        printf("%s%s", changes ? cli_colour(cli_stage_colour(pair->stages[column])) : "", BARS[pair->heights[column]]);
    }
    printf("%s %.2f %s\n", cli_colour(PLAIN), pair->peak, wary_stage_name(pair->peak_stage));
}

// It sorts the table, which is of no further use.
void timeline_print_charts(Timeline *timeline) {
    size_t risen = 0;
    for (size_t i = 0; i < timeline->pair_capacity; i++) {
        if (timeline->pairs[i].peak > 0) {
            timeline->pairs[risen++] = timeline->pairs[i];
        }
    }
    if (risen == 0) {
        return;
    }
    size_t most = timeline->all ? risen : timeline->crowd ? MOST_CROWD_ROWS : MOST_ROWS;
    size_t rows = risen < most ? risen : most;
    qsort(timeline->pairs, risen, sizeof(Pair), compare_peaks);
    qsort(timeline->pairs, rows, sizeof(Pair), compare_observers);
    int observer_width = widest(timeline, rows, false);
    int target_width = widest(timeline, rows, true);
    int width = observer_width + target_width + (int)strlen("   >   ");
    if (timeline->crowd) {
        print_stage_counts(timeline, width);
    }
    print_axis(timeline, "Meters", width);
    for (size_t i = 0; i < rows; i++) {
        print_row(timeline, &timeline->pairs[i], observer_width, target_width);
    }
    if (rows < risen) {
        printf("  ... and %s%zu more that rose no higher.\n", timeline->pair_count >= MOST_CROWD_PAIRS ? "over " : "",
               risen - rows);
    }
}
