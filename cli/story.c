// Events as sentences. Repeats that tell a designer nothing new, such as each further footstep, are left out.
#include "timeline.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 300, MOST_CROWD_LINES = 8, SECONDS_BETWEEN_REPORTS = 5, LONGEST_ROLLBACK = 2 };

static const char *const VERBS[] = {"sees", "hears", "is hurt by", "is close to", "smells", "senses"};
static const char *const STATES[] = {"unaware of", "suspicious of", "alerted to", "aware of"};
static const char *const MARKS[] = {"", "?", "!", "!!"};

typedef struct Sentence {
    char text[4 * WARY_MAX_NAME_BYTES + 128];
    char sequel[WARY_MAX_NAME_BYTES + 32]; // the same, to follow a line about this target; "" if it cannot
    Colour colour;
    const char *mark;
} Sentence;

#define SAY(sentence, ...) snprintf((sentence)->text, sizeof(sentence)->text, __VA_ARGS__)
#define SEQUEL(sentence, ...) snprintf((sentence)->sequel, sizeof(sentence)->sequel, __VA_ARGS__)

typedef struct Name {
    char text[WARY_MAX_NAME_BYTES + 1];
} Name;

static Name name_of(const Timeline *timeline, wary_id id) {
    Name name;
    snprintf(name.text, sizeof name.text, "%s", wary_player_name(timeline->session->player, id));
    return name;
}

// The index and type of the event's sense. An observer that is gone has no profile to ask.
static uint32_t find_sense(const Timeline *timeline, const wary_event *event, int32_t *type) {
    const wary_profile_def *profile = cli_profile_of(timeline->session, event->observer);
    const char *name = wary_name_text(timeline->session->world, event->name);
    for (uint32_t i = 0; profile && i < profile->sense_count; i++) {
        if (strcmp(profile->senses[i].name, name) == 0) {
            *type = profile->senses[i].type;
            return i;
        }
    }
    *type = WARY_SENSE_CUSTOM;
    return WARY_MAX_SENSES;
}

// A type without a verb of its own is told like a custom sense.
static const char *verb_of(int32_t type) {
    return VERBS[(size_t)type < sizeof VERBS / sizeof *VERBS ? type : WARY_SENSE_CUSTOM];
}

static void tell_contact(const Timeline *timeline, const wary_event *event, Pair *pair, Sentence *sentence) {
    const wary_world *world = timeline->session->world;
    const char *sense = wary_name_text(world, event->name);
    Name target = name_of(timeline, event->target);
    int32_t type;
    uint32_t bit = 1U << find_sense(timeline, event, &type);
    bool always = type == WARY_SENSE_SIGHT || timeline->all;
    if (event->type == WARY_EVENT_EXPIRED) {
        pair->remembered &= ~bit;
    } else if (event->type == WARY_EVENT_LOST && always && (event->reason != WARY_REASON_ENDED || timeline->all)) {
        sentence->colour = DIM;
        SAY(sentence, "loses %s (%s: %s)", target.text, sense, wary_reason_name(event->reason));
    } else if (event->type == WARY_EVENT_SENSED && (always || type == WARY_SENSE_DAMAGE || !(pair->remembered & bit))) {
        pair->remembered |= bit;
        SAY(sentence, "%s %s%s (%s%s%s)", verb_of(type), wary_unknown_number(event->target) ? "something " : "",
            target.text, sense, event->tag ? ": " : "", wary_name_text(world, event->tag));
    }
}

static void tell_stage(const wary_event *event, const char *target, Sentence *sentence) {
    bool rising = event->to_stage > event->from_stage;
    sentence->colour = rising ? cli_stage_colour(event->to_stage) : GREEN;
    sentence->mark = rising ? MARKS[event->to_stage] : "";
    SAY(sentence, "%s %s %s", rising ? "is" : "calms down:", STATES[event->to_stage], target);
    SEQUEL(sentence, ", now %s", wary_stage_name(event->to_stage));
}

// A default selector with a single candidate only repeats what the senses said.
static void tell_choice(const Timeline *timeline, const wary_event *event, const char *target, Sentence *sentence) {
    const char *selector = wary_name_text(timeline->session->world, event->name);
    bool routine = strcmp(selector, "focus") == 0 && !(event->target && event->other);
    sentence->colour = DIM;
    if (event->type == WARY_EVENT_ENGAGE) {
        sentence->colour = event->engage ? RED : DIM;
        SAY(sentence, "%s%s (%s)", event->engage ? "engages " : "stops engaging", event->engage ? target : "",
            selector);
    } else if (event->target && event->other) {
        SAY(sentence, "turns from %s to %s (%s)", name_of(timeline, event->other).text, target, selector);
    } else if (timeline->all || (!routine && event->target)) {
        SAY(sentence, "chooses %s (%s)", event->target ? target : "nobody", selector);
        SEQUEL(sentence, "; chosen by %s", selector);
    }
}

static const char *search_ending(int32_t reason) {
    switch (reason) {
    case WARY_REASON_FOUND:
        return "found";
    case WARY_REASON_CLEARED:
        return "nowhere is left to look";
    case WARY_REASON_TIMEOUT:
        return "time is up";
    case WARY_REASON_UNREACHABLE:
        return "there is no way there";
    case WARY_REASON_RELIEVED:
        return "a nearer ally takes over";
    case WARY_REASON_DIVERTED:
        return "something else comes first";
    case WARY_REASON_STOPPED:
        return "called off";
    default:
        return wary_reason_name(reason);
    }
}

static void tell_search(const wary_event *event, const char *target, Sentence *sentence) {
    const char *whom = *target ? " for " : "";
    const double *at = event->position;
    if (event->type == WARY_EVENT_SEARCH_BEGAN) {
        SAY(sentence, "starts searching%s%s, from (%.1f, %.1f, %.1f)", whom, target, at[0], at[1], at[2]);
    } else {
        sentence->colour = event->reason == WARY_REASON_FOUND ? RED : DIM;
        SAY(sentence, "stops searching%s%s: %s", whom, target, search_ending(event->reason));
    }
}

static void tell_place(const Timeline *timeline, const wary_event *event, Sentence *sentence) {
    const char *place = wary_name_text(timeline->session->world, event->name);
    const double *at = event->position;
    if (event->has_position) {
        SAY(sentence, "picks the spot (%.1f, %.1f, %.1f) (%s)", at[0], at[1], at[2], place);
    } else {
        sentence->colour = DIM;
        SAY(sentence, "has no spot now (%s)", place);
    }
}

static void compose(const Timeline *timeline, const wary_event *event, Pair *pair, Sentence *sentence) {
    Name target = name_of(timeline, event->target);
    switch (event->type) {
    case WARY_EVENT_STAGE:
        tell_stage(event, target.text, sentence);
        break;
    case WARY_EVENT_TARGET:
    case WARY_EVENT_ENGAGE:
        tell_choice(timeline, event, target.text, sentence);
        break;
    case WARY_EVENT_FORGOTTEN:
        pair->remembered = 0;
        sentence->colour = DIM;
        if ((pair->peak > 0 && event->reason != WARY_REASON_FADED) || timeline->all) {
            SAY(sentence, "forgets %s (%s)", target.text, wary_reason_name(event->reason));
        }
        break;
    case WARY_EVENT_RELAYED:
        if (event->time - pair->relayed_at > SECONDS_BETWEEN_REPORTS || timeline->all) {
            SAY(sentence, "is told of %s by %s", target.text, name_of(timeline, event->other).text);
        }
        pair->relayed_at = event->time;
        break;
    case WARY_EVENT_EVIDENCE:
        sentence->colour = BOLD;
        SAY(sentence, "finds evidence of %s (%s)", wary_name_text(timeline->session->world, event->name), target.text);
        break;
    case WARY_EVENT_MISSING:
        sentence->colour = DIM;
        if (pair->peak > 0 || timeline->all) {
            SAY(sentence, wary_unknown_number(event->target) ? "finds nothing at %s" : "finds %s gone", target.text);
        }
        break;
    case WARY_EVENT_SEARCH_BEGAN:
    case WARY_EVENT_SEARCH_ENDED:
        tell_search(event, target.text, sentence);
        break;
    case WARY_EVENT_PLACE:
        tell_place(timeline, event, sentence);
        break;
    case WARY_EVENT_STIMULUS:
        break;
    default:
        tell_contact(timeline, event, pair, sentence);
        break;
    }
}

// Adds to a line of the same step about the same two, if there is one. Of several stages, only the last is told.
static bool continue_line(Timeline *timeline, const wary_event *event, const Sentence *sentence) {
    double earliest = event->time - 1.001 * fmax(timeline->session->dt, 0);
    for (size_t i = timeline->line_count; i-- > 0 && timeline->lines[i].time >= earliest;) {
        Line *line = &timeline->lines[i];
        if (!line->observer) {
            break;
        }
        if (line->observer != event->observer || line->target != event->target || line->step == 0) {
            continue;
        }
        bool is_stage = event->type == WARY_EVENT_STAGE;
        size_t kept = is_stage && line->stage_at != SIZE_MAX ? line->stage_at : strlen(line->text);
        const char *added = kept > 0 ? sentence->sequel : sentence->text;
        line->text = cli_resize(line->text, kept + strlen(added) + 1, 1);
        memcpy(line->text + kept, added, strlen(added) + 1);
        line->stage_at = is_stage ? kept : SIZE_MAX;
        line->colour = is_stage ? sentence->colour : line->colour;
        line->mark = is_stage ? sentence->mark : line->mark;
        return true;
    }
    return false;
}

static void add_line(Timeline *timeline, const wary_event *event, const Sentence *sentence) {
    if (timeline->line_count % MOST_LINES == 0) {
        timeline->lines = cli_resize(timeline->lines, timeline->line_count + MOST_LINES, sizeof *timeline->lines);
    }
    size_t size = strlen(sentence->text) + 1;
    timeline->lines[timeline->line_count++] = (Line){.time = event->time,
                                                     .step = wary_world_steps(timeline->session->world),
                                                     .observer = event->observer,
                                                     .target = event->target,
                                                     .colour = sentence->colour,
                                                     .mark = sentence->mark,
                                                     .text = memcpy(cli_resize(NULL, size, 1), sentence->text, size),
                                                     .stage_at = event->type == WARY_EVENT_STAGE ? 0 : SIZE_MAX};
}

void timeline_tell(Timeline *timeline, const wary_event *event) {
    timeline->event_counts[event->type]++;
    if (timeline->crowd && (event->type != WARY_EVENT_STAGE || event->to_stage != WARY_AWARE)) {
        return;
    }
    Pair *pair = event->target && !timeline->crowd ? timeline_pair(timeline, event->observer, event->target) : NULL;
    Sentence sentence = {.mark = ""};
    compose(timeline, event, pair ? pair : &(Pair){0}, &sentence);
    if (!*sentence.text || (*sentence.sequel && !timeline->all && continue_line(timeline, event, &sentence))) {
        return;
    }
    size_t count = timeline->line_count;
    bool repeats = timeline->crowd && count > 0 && timeline->lines[count - 1].observer == event->observer;
    if (timeline->all || (!repeats && count < (timeline->crowd ? MOST_CROWD_LINES : MOST_LINES))) {
        add_line(timeline, event, &sentence);
    } else {
        timeline->lines_left_out++;
    }
}

static void tell_known(Timeline *timeline, const wary_record *record) {
    Sentence sentence = {.colour = cli_stage_colour(record->stage), .mark = MARKS[record->stage]};
    SAY(&sentence, "is already %s %s", STATES[record->stage], name_of(timeline, record->target).text);
    if (!timeline->all && timeline->line_count >= (timeline->crowd ? MOST_CROWD_LINES : MOST_LINES)) {
        timeline->lines_left_out++;
        return;
    }
    wary_event event = {
        .time = timeline->session->progress.time, .observer = record->observer, .target = record->target};
    add_line(timeline, &event, &sentence);
    timeline->lines[timeline->line_count - 1].step = 0;
}

void timeline_tell_start(Timeline *timeline) {
    const Session *session = timeline->session;
    const char *name;
    for (uint32_t i = 0; (name = wary_player_cast_at(session->player, i)) != NULL; i++) {
        bool is_shown = !timeline->only || strcmp(name, timeline->only) == 0;
        uint32_t count = is_shown ? timeline_read_records(timeline, wary_player_id(session->player, name)) : 0;
        for (const wary_record *record = timeline->records; record < timeline->records + count; record++) {
            if (record->stage >= (timeline->crowd ? WARY_AWARE : WARY_SUSPICIOUS)) {
                tell_known(timeline, record);
            }
        }
    }
}

// A game may roll back in every frame, so the story keeps only its last attempt at each step.
static void take_back_lines(Timeline *timeline) {
    uint64_t step = wary_world_steps(timeline->session->world);
    while (timeline->line_count > 0 && timeline->lines[timeline->line_count - 1].step >= step) {
        const Line *line = &timeline->lines[timeline->line_count - 1];
        if (!line->observer || line->step == 0) {
            return;
        }
        Pair *pair = line->target ? timeline_pair(timeline, line->observer, line->target) : NULL;
        if (pair) {
            pair->remembered = 0;
            pair->relayed_at = -WARY_UNLIMITED;
        }
        free(line->text);
        timeline->line_count--;
    }
}

void timeline_follow_clock(Timeline *timeline) {
    const Session *session = timeline->session;
    if (session->dt >= 0) {
        return;
    }
    if (session->dt >= -LONGEST_ROLLBACK && !timeline->all) {
        take_back_lines(timeline);
        return;
    }
    for (size_t i = 0; i < timeline->pair_capacity; i++) {
        timeline->pairs[i].remembered = 0;
        timeline->pairs[i].relayed_at = -WARY_UNLIMITED;
    }
    Sentence sentence = {.colour = BOLD, .mark = ""};
    SAY(&sentence, "the game's clock goes back to %.2f s, in step %u", session->progress.time,
        (unsigned)session->progress.step);
    if (timeline->all || timeline->line_count < MOST_LINES) {
        add_line(timeline, &(wary_event){.time = session->progress.time - session->dt}, &sentence);
    }
}

static void print_totals(const Timeline *timeline) {
    const char *lead = "\nEvents: ";
    for (int32_t type = 0; type < EVENT_TYPES; type++) {
        if (timeline->event_counts[type] > 0) {
            printf("%s%llu %s", lead, (unsigned long long)timeline->event_counts[type], wary_event_name(type));
            lead = ", ";
        }
    }
    puts(*lead == ',' ? "." : "");
}

void timeline_print_story(const Timeline *timeline) {
    int width = 0;
    for (size_t i = 0; i < timeline->line_count; i++) {
        int own = cli_width(name_of(timeline, timeline->lines[i].observer).text);
        width = own > width ? own : width;
    }
    for (size_t i = 0; i < timeline->line_count; i++) {
        const Line *line = &timeline->lines[i];
        bool after_lull = i > 0 && line->time - line[-1].time > 2 && !timeline->crowd;
        printf("%s%s%8.2f s%s  ", after_lull ? "\n" : "", cli_colour(DIM), line->time, cli_colour(PLAIN));
        cli_print_padded(name_of(timeline, line->observer).text, width);
        printf(" %s%2s %s%s\n", cli_colour(line->colour), line->mark, cli_shown(line->text).text, cli_colour(PLAIN));
    }
    if (timeline->line_count == 0) {
        puts(timeline->crowd ? "Nobody becomes aware of anyone."
                             : "Nobody notices anything. 'wary explain' tells why not.");
    }
    if (timeline->lines_left_out > 0) {
        printf("  ... and %zu more. Follow one with --observer NAME, or see everything with --all.\n",
               timeline->lines_left_out);
    }
    if (timeline->crowd) {
        print_totals(timeline);
    }
}
