// Turns a monkey's bytes into arguments. Most are plausible, so that calls succeed and the world gets somewhere.
#include <float.h>
#include <string.h>

#include "robust/monkey/monkey.h"

// Bytes from here up are wild, for a wild monkey.
enum { TAME = 240 };

const double AWKWARD_NUMBERS[] = {(double)NAN,
                                  WARY_UNLIMITED,
                                  -WARY_UNLIMITED,
                                  DBL_MAX,
                                  -DBL_MAX,
                                  WARY_UNSET,
                                  0,
                                  -0.0,
                                  DBL_MIN,
                                  4.9e-324,
                                  1e-40,
                                  1e-15,
                                  1e-9,
                                  1e-6,
                                  -1,
                                  3600,
                                  3e7,
                                  1e9,
                                  -1e9,
                                  1e15,
                                  1e38};
const uint32_t AWKWARD_NUMBER_COUNT = COUNT(AWKWARD_NUMBERS);

static const char *const WORDS[] = {
    "eyes",          "ears",     "pain",       "nose",         "radar",         "omen",        "enemy",
    "mark",          "watch",    "thieves",    "cats",         "health",        "threat",      "mood",
    "corpse",        "soften",   "hunch",      "triage",       "guard",         "pickup",      "person",
    "pickup.health", "stage",    "awareness",  "enemy.target", "enemy.visible", "ears.source", "ears.position",
    "eyes.relation", "is_aware", "max_health", "nook",         "nook.position", "search.look"};
static const char *const QUERIES[] = {NULL, "all()", "any()", "pickup", "none(person.thief)", "all(person, any(a, b))"};
static const char *const WILD_TEXTS[] = {NULL, "", ".", "a..b", "all(", "any(,)", "%s%n", "\xff\xfe", "\033[2J"};

static uint32_t next_byte(Monkey *monkey) {
    if (monkey->length == 0) {
        return 0;
    }
    monkey->length--;
    return *monkey->bytes++;
}

uint32_t pick_below(Monkey *monkey, uint32_t bound) {
    return bound ? next_byte(monkey) % bound : 0;
}

// True if the next byte is wild, and then it is used up.
static bool goes_wild(Monkey *monkey) {
    return monkey->wild && monkey->length > 0 && *monkey->bytes >= TAME && next_byte(monkey);
}

int32_t pick_choice(Monkey *monkey, uint32_t count) {
    static const int32_t wild[] = {-1, -2, 0, 8, 64, 4096, 65536, INT32_MAX, INT32_MIN};
    return goes_wild(monkey) ? wild[pick_below(monkey, COUNT(wild))] : (int32_t)pick_below(monkey, count);
}

double pick_number(Monkey *monkey, double low, double high) {
    return goes_wild(monkey) ? AWKWARD_NUMBERS[pick_below(monkey, COUNT(AWKWARD_NUMBERS))]
                             : low + (high - low) * pick_below(monkey, TAME + 1) / TAME;
}

static wary_id pick_known(Monkey *monkey, Thing thing) {
    uint32_t count = monkey->known_count[thing];
    return monkey->known[thing][pick_below(monkey, count < KNOWN_IDS ? count : KNOWN_IDS)];
}

wary_id pick_id(Monkey *monkey, Thing thing) {
    if (!goes_wild(monkey)) {
        return pick_known(monkey, thing);
    }
    wary_id other = pick_known(monkey, (Thing)pick_below(monkey, THING_COUNT));
    wary_id flipped = other ^ (wary_id)1 << pick_below(monkey, 64);
    const wary_id wild[] = {0, other, flipped, UINT64_MAX, wary_unknown_id(1)};
    return wild[pick_below(monkey, COUNT(wild))];
}

wary_id pick_target(Monkey *monkey) {
    uint32_t kind = pick_below(monkey, 16);
    return kind < 13 ? pick_id(monkey, THING_ACTOR) : kind == 13 ? 0 : wary_unknown_id(kind - 13);
}

Pair pick_pair(Monkey *monkey) {
    wary_id observer = pick_id(monkey, THING_ACTOR);
    wary_record records[8];
    uint32_t count = 0;
    wary_records_of(monkey->world, observer, records, sizeof *records, COUNT(records), &count);
    uint32_t which = pick_below(monkey, COUNT(records));
    return (Pair){observer, which < count ? records[which].target : pick_target(monkey)};
}

static const char *pick_text(Monkey *monkey, const char *const *texts, uint32_t count) {
    return goes_wild(monkey) ? WILD_TEXTS[pick_below(monkey, COUNT(WILD_TEXTS))] : texts[pick_below(monkey, count)];
}

const char *pick_word(Monkey *monkey) {
    return pick_text(monkey, WORDS, COUNT(WORDS));
}

wary_name pick_name(Monkey *monkey) {
    return goes_wild(monkey) ? (wary_name)pick_choice(monkey, 256) : wary_name_find(monkey->world, pick_word(monkey));
}

// A wild size is never too large, which no library could survive.
wary_name pick_team(Monkey *monkey) {
    return pick_below(monkey, 4) < 3 ? wary_name_find(monkey->world, "watch") : pick_name(monkey);
}

uint32_t pick_size(Monkey *monkey, size_t size) {
    return goes_wild(monkey) ? pick_below(monkey, (uint32_t)size / 4) * 4 : (uint32_t)size;
}

void *pick_pointer(Monkey *monkey, void *pointer) {
    return goes_wild(monkey) ? NULL : pointer;
}

static void pick_numbers(Monkey *monkey, double *numbers, uint32_t count, double low, double high) {
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = pick_number(monkey, low, high);
    }
}

double *pick_vector(Monkey *monkey, double vector[3]) {
    double meter = monkey->town.def.units_per_meter;
    pick_numbers(monkey, vector, 3, -4 * meter, 16 * meter);
    vector[monkey->town.def.up == WARY_UP_Z ? 2 : 1] /= 8;
    return pick_below(monkey, 4) == 3 ? NULL : vector;
}

// The start of one of the blackboard's keys that end so.
static wary_name pick_owner_of_key(Monkey *monkey, wary_id observer, const char *ending) {
    wary_name keys[96];
    uint32_t count = 0;
    wary_blackboard_keys(monkey->world, observer, keys, COUNT(keys), &count);
    count = count < COUNT(keys) ? count : COUNT(keys);
    uint32_t first = pick_below(monkey, COUNT(keys));
    for (uint32_t i = 0; i < count && first > 0; i++) {
        const char *key = wary_name_text(monkey->world, keys[(first + i) % count]);
        const char *dot = strstr(key, ending);
        if (dot) {
            char owner[WARY_MAX_NAME_BYTES + 1] = "";
            strncat(owner, key, (size_t)(dot - key));
            return wary_name_find(monkey->world, owner);
        }
    }
    return pick_name(monkey);
}

wary_name pick_sense(Monkey *monkey, wary_id observer) {
    return pick_owner_of_key(monkey, observer, ".source");
}

wary_name pick_selector(Monkey *monkey, wary_id observer) {
    return pick_owner_of_key(monkey, observer, ".target");
}

static uint32_t count_choices(const wary_field *field) {
    uint32_t count = 0;
    while (field->choices && field->choices[count]) {
        count++;
    }
    return count;
}

static const char *pick_field_text(Monkey *monkey, const wary_field *field) {
    uint32_t count = count_choices(field);
    return count > 0 && pick_below(monkey, 4) ? pick_text(monkey, field->choices, count) : pick_word(monkey);
}

static void pick_field(Monkey *monkey, const wary_field *field, void *value) {
    double usual = strcmp(field->unit, "deg") == 0 ? 360 : strcmp(field->unit, "m") == 0 ? 24 : 3;
    double low = fmax(field->min, -1);
    double high = fmin(field->max, usual);
    switch (field->type) {
    case WARY_FIELD_NUMBER:
        pick_numbers(monkey, value, 1, low, high);
        break;
    case WARY_FIELD_PAIR:
        pick_numbers(monkey, value, 2, low, high);
        break;
    case WARY_FIELD_VECTOR:
    case WARY_FIELD_OFFSET:
        pick_numbers(monkey, value, 3, low, high);
        break;
    case WARY_FIELD_INTEGER:
    case WARY_FIELD_FLAG:
        *(int32_t *)value = pick_choice(monkey, field->type == WARY_FIELD_FLAG ? 2 : 6);
        break;
    case WARY_FIELD_CHOICE:
        *(int32_t *)value = pick_choice(monkey, count_choices(field));
        break;
    case WARY_FIELD_CHOICES:
        *(int32_t *)value = pick_choice(monkey, 1U << count_choices(field));
        break;
    case WARY_FIELD_TEXT:
        *(const char **)value = pick_field_text(monkey, field);
        break;
    case WARY_FIELD_TAG_QUERY:
        *(const char **)value = pick_text(monkey, QUERIES, COUNT(QUERIES));
        break;
    case WARY_FIELD_NAME:
        *(wary_name *)value = pick_name(monkey);
        break;
    case WARY_FIELD_ID:
        *(wary_id *)value = pick_target(monkey);
        break;
    default:
        *(void **)value = field->type == WARY_FIELD_DEF ? NULL : pick_pointer(monkey, *(void **)value);
    }
}

void *pick_fields(Monkey *monkey, int32_t kind, void *def) {
    uint32_t count = 1;
    while (wary_field_at(kind, count)) {
        count++;
    }
    for (uint32_t changes = pick_below(monkey, 4); changes > 0; changes--) {
        const wary_field *field = wary_field_at(kind, pick_below(monkey, count));
        pick_field(monkey, field, (char *)def + field->offset);
    }
    return def;
}
