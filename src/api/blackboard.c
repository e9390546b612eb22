// The blackboard. Built-in values are worked out from the records when they are read, so a step pays nothing for them.
#include "api/api.h"
#include "mind/wariness.h"
#include "sense/hearing.h"

// These words are interned first, so each is its own handle.
enum Word {
    WORD_AWARENESS = 1,
    WORD_STAGE,
    WORD_IS_SUSPICIOUS,
    WORD_IS_ALERTED,
    WORD_IS_AWARE,
    WORD_TARGET, // a selector's, to WORD_POSITION
    WORD_SCORE,
    WORD_VISIBLE,
    WORD_ENGAGE,
    WORD_POSITION, // a sense's, to WORD_STRENGTH
    WORD_SOURCE,
    WORD_TIME,
    WORD_TAG,
    WORD_RELATION,
    WORD_STRENGTH,
    // A 1.0 game may use the rest as keys of its own, so each is built in only where the profile has the feature.
    WORD_MISSING, // a selector's, to WORD_WAITING
    WORD_WAITING,
    WORD_WARINESS,
    WORD_WARINESS_FLOOR,
    WORD_VIA, // a sense's
    WORD_SEARCH,
    WORD_ACTIVE, // the search's, with WORD_TARGET and WORD_POSITION
    WORD_LOOK
};

static const char *const KEY_WORDS[] = {
    "",        "awareness", "stage",    "is_suspicious",  "is_alerted", "is_aware", "target",   "score",
    "visible", "engage",    "position", "source",         "time",       "tag",      "relation", "strength",
    "missing", "waiting",   "wariness", "wariness_floor", "via",        "search",   "active",   "look"};

static const wary_name SEARCH_WORDS[] = {WORD_ACTIVE, WORD_TARGET, WORD_POSITION, WORD_LOOK};
static const wary_name PLACE_WORDS[] = {WORD_POSITION, WORD_SCORE};

enum { KEY_BYTES = WARY_MAX_NAME_BYTES + 16 };

bool wy_intern_key_words(Registry *registry) {
    bool fits = true;
    for (wary_name word = WORD_AWARENESS, name; fits && word <= WORD_LOOK; word++) {
        fits = wy_intern(registry, KEY_WORDS[word], &name);
    }
    return fits;
}

static bool has_choice_word(const Selector *selector, const Profile *profile, wary_name word) {
    return word == WORD_MISSING   ? profile->absence_senses != 0
           : word == WORD_WAITING ? selector->def.max_engaged > 0
                                  : word >= WORD_TARGET && word <= WORD_POSITION;
}

static bool has_sense_word(const Sense *sense, wary_name word) {
    return word == WORD_VIA ? wy_hears_paths(sense) : word >= WORD_POSITION && word <= WORD_STRENGTH;
}

// A 1.0 profile that extends a preset may have a sense or selector called "search", which keeps its keys.
static bool has_search_keys(const Profile *profile) {
    return profile->def.search && wy_selector_named(profile, WORD_SEARCH) < 0 &&
           wy_sense_named(profile, WORD_SEARCH) < 0;
}

static bool write_plan_key(const Profile *profile, uint32_t index, Text *text) {
    uint32_t search_keys = has_search_keys(profile) ? WY_COUNT(SEARCH_WORDS) : 0;
    if (index < search_keys) {
        wy_write(text, "%s.%s", KEY_WORDS[WORD_SEARCH], KEY_WORDS[SEARCH_WORDS[index]]);
    } else if ((index -= search_keys) < profile->place_count * WY_COUNT(PLACE_WORDS)) {
        wy_write(text, "%s.%s", profile->places[index / WY_COUNT(PLACE_WORDS)].def.name,
                 KEY_WORDS[PLACE_WORDS[index % WY_COUNT(PLACE_WORDS)]]);
    }
    return text->length > 0;
}

// Writes the text of a profile's keys, one at a time, with those added since 1.0 last; false past the last.
static bool write_key(const Profile *profile, uint32_t index, char key[KEY_BYTES]) {
    enum { PER_SELECTOR = WORD_POSITION - WORD_TARGET + 1, PER_SENSE = WORD_STRENGTH - WORD_POSITION + 1 };
    Text text = wy_text(key, KEY_BYTES);
    if (index < profile->selector_count * PER_SELECTOR) {
        wy_write(&text, "%s.%s", profile->selectors[index / PER_SELECTOR].def.name,
                 KEY_WORDS[WORD_TARGET + index % PER_SELECTOR]);
        return true;
    }
    index -= profile->selector_count * PER_SELECTOR;
    if (index < profile->sense_count * PER_SENSE) {
        wy_write(&text, "%s.%s", profile->senses[index / PER_SENSE].def.name,
                 KEY_WORDS[WORD_POSITION + index % PER_SENSE]);
        return true;
    }
    index -= profile->sense_count * PER_SENSE;
    for (wary_name word = WORD_MISSING; word <= WORD_WAITING; word++) {
        for (uint32_t i = 0; i < profile->selector_count; i++) {
            if (has_choice_word(&profile->selectors[i], profile, word) && index-- == 0) {
                wy_write(&text, "%s.%s", profile->selectors[i].def.name, KEY_WORDS[word]);
                return true;
            }
        }
    }
    for (uint32_t i = 0; i < profile->sense_count; i++) {
        if (has_sense_word(&profile->senses[i], WORD_VIA) && index-- == 0) {
            wy_write(&text, "%s.%s", profile->senses[i].def.name, KEY_WORDS[WORD_VIA]);
            return true;
        }
    }
    for (wary_name word = WORD_WARINESS; profile->def.wariness && word <= WORD_WARINESS_FLOOR; word++) {
        if (index-- == 0) {
            wy_write(&text, "%s", KEY_WORDS[word]);
            return true;
        }
    }
    return write_plan_key(profile, index, &text);
}

bool wy_intern_keys(Registry *registry, const Profile *profile) {
    char key[KEY_BYTES];
    wary_name name;
    bool fits = true;
    for (uint32_t i = 0; fits && write_key(profile, i, key); i++) {
        fits = wy_intern(registry, key, &name);
    }
    return fits;
}

static wary_value number_value(int32_t type, double number) {
    return (wary_value){.type = type, .number = number};
}

static wary_value id_value(wary_id id) {
    return (wary_value){.type = id ? WARY_VALUE_ID : WARY_VALUE_NULL, .id = id};
}

static wary_value vector_value(bool known, Vec3 vector) {
    return known ? (wary_value){.type = WARY_VALUE_VECTOR, .vector = {vector.x, vector.y, vector.z}} : (wary_value){0};
}

double wy_highest_meter(const Mind *mind, uint32_t *stage) {
    double highest = 0;
    *stage = WARY_UNAWARE;
    for (uint32_t i = 0; i < mind->records->count; i++) {
        const Record *record = wy_record_at(mind, i);
        if (record->relation != WARY_FRIENDLY && wy_target_stands(mind->scene, record->target)) {
            highest = wy_max(highest, wy_meter_at(record, mind->scene->globals->now));
            *stage = record->stage > *stage ? record->stage : *stage;
        }
    }
    return highest;
}

static wary_value overall_value(const Mind *mind, wary_name word) {
    uint32_t stage;
    double meter = wy_highest_meter(mind, &stage);
    return word == WORD_AWARENESS ? number_value(WARY_VALUE_NUMBER, meter)
           : word == WORD_STAGE   ? number_value(WARY_VALUE_STAGE, stage)
                                  : number_value(WARY_VALUE_FLAG, stage >= WARY_SUSPICIOUS + word - WORD_IS_SUSPICIOUS);
}

static wary_value selector_value(const Mind *mind, const Selector *selector, wary_name word) {
    wary_choice choice = wy_describe_choice(mind, selector);
    switch (word) {
    case WORD_TARGET:
        return id_value(choice.target);
    case WORD_SCORE:
        return number_value(WARY_VALUE_NUMBER, choice.score);
    case WORD_POSITION:
        return vector_value(choice.has_position, wy_vec(choice.position));
    case WORD_MISSING:
        return number_value(WARY_VALUE_FLAG, choice.missing);
    case WORD_WAITING:
        return number_value(WARY_VALUE_FLAG, choice.waiting);
    default:
        return number_value(WARY_VALUE_FLAG, word == WORD_VISIBLE ? choice.visible : choice.engage);
    }
}

static wary_value sense_value(const Mind *mind, uint32_t sense, wary_name word) {
    Latest latest = wy_latest_of(mind, sense);
    switch (latest.relation ? word : 0) {
    case WORD_POSITION:
        return vector_value(latest.placed, wy_to_host(mind->scene, latest.position));
    case WORD_VIA:
        return vector_value(latest.placed, wy_to_host(mind->scene, wy_add(latest.position, wy_widen(latest.via))));
    case WORD_SOURCE:
        return id_value(wy_live_source(mind->scene, latest.source));
    case WORD_TIME:
        return number_value(WARY_VALUE_NUMBER, latest.time);
    case WORD_TAG:
        return (wary_value){.type = latest.tag ? WARY_VALUE_NAME : WARY_VALUE_NULL, .name = latest.tag};
    case WORD_RELATION:
        return number_value(WARY_VALUE_RELATION, latest.relation);
    case WORD_STRENGTH:
        return number_value(WARY_VALUE_NUMBER, latest.raw);
    default:
        return (wary_value){0};
    }
}

static bool is_search_key(const Mind *mind, wary_name key) {
    const Name *name = wy_name(&mind->scene->registry.names, key);
    bool has_word = false;
    for (uint32_t i = 0; name->parent == WORD_SEARCH && i < WY_COUNT(SEARCH_WORDS); i++) {
        has_word |= name->last == SEARCH_WORDS[i];
    }
    return has_word && has_search_keys(mind->profile);
}

static wary_value search_value(const Mind *mind, wary_name word) {
    wary_search search = wy_describe_search(mind->scene->world, mind->slot);
    return word == WORD_ACTIVE ? number_value(WARY_VALUE_FLAG, search.active)
           : word == WORD_TARGET
               ? id_value(wy_target_stands(mind->scene, search.target) ? search.target : 0)
               : vector_value(search.active, wy_vec(word == WORD_LOOK ? search.look : search.position));
}

static wary_value place_value(const Mind *mind, wary_name place, wary_name word) {
    const Hold *hold = wy_held_place(mind->scene->actors, mind->slot, place);
    return word == WORD_SCORE ? number_value(WARY_VALUE_NUMBER, hold ? hold->score : 0)
           : hold             ? vector_value(true, wy_to_host(mind->scene, hold->position))
                              : (wary_value){0};
}

static bool is_wariness_key(wary_name key) {
    return key == WORD_WARINESS || key == WORD_WARINESS_FLOOR;
}

// Presets have these, and a 1.0 game that uses one may keep a value of its own under the name.
static bool host_may_take(const Mind *mind, wary_name key) {
    return is_wariness_key(key) || is_search_key(mind, key);
}

// False if the key is not built in.
static bool built_in_value(const Mind *mind, wary_name key, wary_value *value) {
    if (key <= WORD_IS_AWARE) {
        *value = overall_value(mind, key);
        return true;
    }
    if (is_wariness_key(key) && wy_wariness_of(mind) && !wy_find_fact(mind, key)) {
        double level = wy_wariness_at(mind, mind->scene->globals->now);
        *value = number_value(WARY_VALUE_NUMBER, key == WORD_WARINESS ? level : wy_wariness_of(mind)->floor);
        return true;
    }
    const Name *name = wy_name(&mind->scene->registry.names, key);
    int32_t selector = wy_selector_named(mind->profile, name->parent);
    if (selector >= 0 && has_choice_word(&mind->profile->selectors[selector], mind->profile, name->last)) {
        *value = selector_value(mind, &mind->profile->selectors[selector], name->last);
        return true;
    }
    int32_t sense = wy_sense_named(mind->profile, name->parent);
    if (sense >= 0 && has_sense_word(&mind->profile->senses[sense], name->last)) {
        *value = sense_value(mind, (uint32_t)sense, name->last);
        return true;
    }
    if (is_search_key(mind, key) && !wy_find_fact(mind, key)) {
        *value = search_value(mind, name->last);
        return true;
    }
    if (wy_place_named(mind->profile, name->parent) >= 0 && (name->last == WORD_POSITION || name->last == WORD_SCORE)) {
        *value = place_value(mind, name->parent, name->last);
        return true;
    }
    return false;
}

wary_status wary_blackboard_read(const wary_world *world, const wary_id *observers, uint32_t count, wary_name key,
                                 wary_value *values, uint32_t stride) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    WY_TRY(wy_check_name(world, "key", key, false));
    WY_TRY(wy_need_items(world, observers, sizeof *observers, count, "observers"));
    WY_TRY(wy_need_items(world, values, stride, count, "values"));
    for (uint32_t i = 0; i < count; i++) {
        Mind mind;
        WY_TRY(wy_open(world, observers[i], &mind));
        wary_value value;
        if (!built_in_value(&mind, key, &value)) {
            const Fact *fact = wy_find_fact(&mind, key);
            value = fact ? fact->value : (wary_value){0};
        }
        wy_export((char *)values + (size_t)i * stride, stride, &value, sizeof value);
    }
    return WARY_OK;
}

wary_status wary_blackboard_get(const wary_world *world, wary_id observer, wary_name key, wary_value *value,
                                uint32_t size) {
    return wary_blackboard_read(world, &observer, 1, key, value, size);
}

// Keeps only the field that the type uses.
static wary_status take_value(const wary_world *world, wary_value given, wary_value *value) {
    WY_TRY(wy_check_number(world, "value.type", given.type, WARY_VALUE_NULL, WARY_VALUE_RELATION));
    *value = (wary_value){.type = given.type};
    switch (given.type) {
    case WARY_VALUE_NULL:
        return WARY_OK;
    case WARY_VALUE_ID:
        value->id = given.id;
        return WARY_OK;
    case WARY_VALUE_NAME:
        value->name = given.name;
        return wy_check_name(world, "value.name", given.name, false);
    case WARY_VALUE_VECTOR:
        for (int axis = 0; axis < 3; axis++) {
            value->vector[axis] = given.vector[axis];
            WY_TRY(wy_check_number(world, "value.vector", given.vector[axis], -FAR_OFF, FAR_OFF));
        }
        return WARY_OK;
    case WARY_VALUE_NUMBER:
        value->number = given.number;
        return wy_check_number(world, "value.number", given.number, -WARY_UNLIMITED, WARY_UNLIMITED);
    default:
        value->number = given.type == WARY_VALUE_FLAG ? given.number != 0 : floor(given.number);
        return wy_check_number(world, "value.number", value->number, 0,
                               given.type == WARY_VALUE_STAGE ? WARY_AWARE : (int)WARY_FRIENDLY);
    }
}

static wary_status set_fact(wary_world *world, const Argument *arguments) {
    wary_id observer = arguments[0].id;
    wary_name key = arguments[1].name;
    const wary_value *value = arguments[2].data;
    uint32_t size = arguments[3].count;
    Mind mind;
    WY_TRY(wy_open(world, observer, &mind));
    WY_TRY(wy_check_name(world, "key", key, false));
    WY_TRY(wy_need_items(world, value, size, 1, "value"));
    wary_value given;
    if (!host_may_take(&mind, key) && built_in_value(&mind, key, &given)) {
        return WY_REFUSE(world, WARY_INVALID, "key \"%s\" is built in, and cannot be set", wary_name_text(world, key));
    }
    wy_export(&given, sizeof given, value, size);
    WY_TRY(take_value(world, given, &given));
    List *list = wy_shard_list(mind.shard, LIST_FACTS, mind.slot);
    Fact *fact = wy_find_fact(&mind, key);
    if (given.type == WARY_VALUE_NULL) {
        if (fact) {
            wy_list_remove(mind.shard, LIST_FACTS, mind.slot, fact, sizeof *fact);
        }
        return WARY_OK;
    }
    if (!fact && list->count >= WARY_MAX_TAGS) {
        return WY_REFUSE(world, WARY_LIMIT, "a blackboard holds at most %d keys of the host's", WARY_MAX_TAGS);
    }
    fact = fact ? fact : wy_list_push(wy_allocator(mind.scene), mind.shard, LIST_FACTS, mind.slot, sizeof *fact);
    WY_TRY(wy_fits(world, fact != NULL));
    *fact = (Fact){.value = given, .key = key};
    return WARY_OK;
}

const Command wy_command_blackboard_set = {"wary_blackboard_set",
                                           ACCESS_REPORT,
                                           set_fact,
                                           {{"observer", PARAMETER_ID, 0},
                                            {"key", PARAMETER_NAME, 0},
                                            {"value", PARAMETER_VALUE, 0},
                                            {"size", PARAMETER_COUNT, 0}}};

wary_status wary_blackboard_set(wary_world *world, wary_id observer, wary_name key, const wary_value *value,
                                uint32_t size) {
    return wy_perform(world, &wy_command_blackboard_set,
                      (Argument[]){{.id = observer}, {.name = key}, {.data = value}, {.count = size}});
}

wary_status wary_blackboard_keys(const wary_world *world, wary_id observer, wary_name *keys, uint32_t capacity,
                                 uint32_t *count) {
    Mind mind;
    Listing listing = {keys, sizeof *keys, capacity, count};
    WY_TRY(wy_open(world, observer, &mind));
    WY_TRY(wy_listing_begin(world, &listing));
    for (wary_name word = WORD_AWARENESS; word <= WORD_IS_AWARE; word++) {
        wy_listing_add(&listing, &word, sizeof word);
    }
    char key[KEY_BYTES];
    for (uint32_t i = 0; write_key(mind.profile, i, key); i++) {
        wary_name name = wary_name_find(world, key);
        if (!host_may_take(&mind, name) || !wy_find_fact(&mind, name)) {
            wy_listing_add(&listing, &name, sizeof name);
        }
    }
    uint32_t fact_count;
    const Fact *facts = wy_actor_list(mind.scene->actors, mind.slot, LIST_FACTS, &fact_count);
    for (uint32_t i = 0; i < fact_count; i++) {
        // A new profile may have a built-in key of the same name.
        if (!built_in_value(&mind, facts[i].key, &(wary_value){0})) {
            wy_listing_add(&listing, &facts[i].key, sizeof *keys);
        }
    }
    return WARY_OK;
}
