// What `wary run` gathers as it plays: a story of its events, and a chart of each meter.
#ifndef TIMELINE_H
#define TIMELINE_H

#include "cli.h"

enum { COLUMNS = 60, LABELS = 6, STAGES = 4, EVENT_TYPES = WARY_EVENT_PLACE + 1 };

// One observer's dealings with one target.
typedef struct Pair {
    wary_id observer;
    wary_id target;
    double relayed_at;
    double peak;
    uint32_t order;      // in which the pairs met
    uint32_t remembered; // bit i: the story has told of sense i, whose entry has not expired since
    int32_t peak_stage;
    unsigned char heights[COLUMNS]; // 0 without a record; 1 for an empty meter, up to 9 for a full one
    unsigned char stages[COLUMNS];
} Pair;

typedef struct Line {
    double time;
    uint64_t step;    // the world's count; 0 in a line about how things stood at the start
    wary_id observer; // 0 in a line about the clock
    wary_id target;
    Colour colour;
    const char *mark;
    char *text;
    size_t stage_at; // where its words about a stage start, if it ends with some; else SIZE_MAX
} Line;

typedef struct Timeline {
    Session *session;
    const char *only; // the one observer to follow, or NULL
    bool all;         // leave nothing out
    bool crowd;       // too many observers for a story
    uint32_t cast_count;
    uint32_t observer_count; // at the start; in a recording, the most at one time

    Pair *pairs; // a hash table
    size_t pair_count;
    size_t pair_capacity;
    wary_record *records;

    Line *lines;
    size_t line_count;
    size_t lines_left_out;

    double label_times[LABELS]; // the clock, where each label of the axis stands
    uint32_t label_count;

    uint64_t event_counts[EVENT_TYPES];
    uint32_t at_stage[STAGES][COLUMNS]; // observers at this stage or above
} Timeline;

// ---- charts.c

// NULL if a crowd has filled the table.
Pair *timeline_pair(Timeline *timeline, wary_id observer, wary_id target);
// Fills `records`, and returns how many; 0 for an actor that is gone, or no observer.
uint32_t timeline_read_records(Timeline *timeline, wary_id observer);
void timeline_sample(Timeline *timeline);
void timeline_print_charts(Timeline *timeline);

// ---- story.c

// Who is aware of whom already, where a recording starts.
void timeline_tell_start(Timeline *timeline);
// Call it after each step of a recording, whose game may have rolled back or loaded a save.
void timeline_follow_clock(Timeline *timeline);
void timeline_tell(Timeline *timeline, const wary_event *event);
void timeline_print_story(const Timeline *timeline);

#endif
