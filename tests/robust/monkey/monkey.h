// A host that makes whatever calls a run of bytes spells, in a small town.
#ifndef MONKEY_H
#define MONKEY_H

#include "robust/town/town.h"

typedef enum Thing {
    THING_ACTOR,
    THING_PROFILE,
    THING_MESH,
    THING_OCCLUDER,
    THING_ZONE,
    THING_LAMP,
    THING_LINK,
    THING_COUNT
} Thing;

enum { KNOWN_IDS = 16, SAVE_BYTES = 1 << 17 };

typedef struct Past {
    Ledger ledger;
    uint64_t hash;
} Past;

typedef struct Monkey {
    Town town;
    wary_world *world;
    const uint8_t *bytes; // what is left to read; after the last, all are 0
    size_t length;
    bool wild; // it also passes NaN, huge numbers, made-up ids, wrong sizes and NULL

    wary_id known[THING_COUNT][KNOWN_IDS]; // the latest of each kind, destroyed or not
    uint32_t known_count[THING_COUNT];
    wary_checkpoint *checkpoint;
    Past checkpoint_past;
    Ledger save_ledger;
    uint8_t save[SAVE_BYTES];
    uint64_t save_length;
    uint32_t count; // where list calls leave theirs
} Monkey;

// What a call may change, and which callbacks may make it.
typedef enum Leave {
    READS,    // nothing; any
    ASKS,     // nothing; a custom sense
    EXPLAINS, // nothing; none
    REPORTS,  // the world; a custom sense
    WRITES    // the world; none
} Leave;

typedef struct Trick {
    const char *name;
    wary_status (*perform)(Monkey *monkey);
    Leave leave;
} Trick;

#define TRICK(function, leave)                                                                                         \
    { #function, function, leave }

// Each list ends with a trick that has no name.
extern const Trick actor_tricks[], level_tricks[], ground_tricks[], plan_tricks[], mind_tricks[], reading_tricks[],
    world_tricks[];

uint32_t trick_count(void);
const Trick *trick_at(uint32_t index);

// The monkey is zeroed but for `bytes`, `length`, `wild` and its town's heap and size.
void monkey_open(Monkey *monkey, const wary_world_def *def);

// Performs a trick and judges the outcome.
wary_status monkey_perform(Monkey *monkey, const Trick *trick);

// Performs the trick that the next byte names.
void monkey_go_on(Monkey *monkey);

// Empties the world and destroys it.
void monkey_close(Monkey *monkey);

// Keeps a new id, if the call that made it succeeded.
wary_status monkey_keep(Monkey *monkey, Thing thing, wary_status status, const wary_id *id);

// picks.c: arguments, from the next bytes.

uint32_t pick_below(Monkey *monkey, uint32_t bound);
int32_t pick_choice(Monkey *monkey, uint32_t count);
double pick_number(Monkey *monkey, double low, double high);
wary_id pick_id(Monkey *monkey, Thing thing);
wary_id pick_target(Monkey *monkey);
const char *pick_word(Monkey *monkey);
wary_name pick_name(Monkey *monkey);
wary_name pick_team(Monkey *monkey);
// It may be 0, with which an init function writes nothing; so zero a def first.
uint32_t pick_size(Monkey *monkey, size_t size);
void *pick_pointer(Monkey *monkey, void *pointer);

typedef struct Pair {
    wary_id observer, target;
} Pair;

// Often a target that the observer knows.
Pair pick_pair(Monkey *monkey);

// Fills in a vector and returns it, or sometimes NULL.
double *pick_vector(Monkey *monkey, double vector[3]);

// One of the observer's own senses or selectors, as a rule.
wary_name pick_sense(Monkey *monkey, wary_id observer);
wary_name pick_selector(Monkey *monkey, wary_id observer);

// Changes a few fields of any def, by the field table, and returns it.
void *pick_fields(Monkey *monkey, int32_t kind, void *def);

// Numbers that careless code trips over.
extern const double AWKWARD_NUMBERS[];
extern const uint32_t AWKWARD_NUMBER_COUNT;

#endif
