// The rows for profiles, awareness, wariness, relay, selectors and tests.
#include "profile/choosing_rows.h"

const char *const wy_score_normalization_words[] = {"none", "clamp", "weights", NULL};
const char *const wy_test_words[] = {"distance", "angle",     "facing", "awareness", "score", "age",
                                     "damage",   "attribute", "need",   "missing",   NULL};
const char *const wy_test_bounds_words[] = {"absolute", "relative", NULL};

#define DEF wary_profile_def
const wary_field wy_profile_fields[] = {
    {TEXT("name", name, "Its name, by which saves find it."), .flags = WARY_FIELD_KEY},
    {ROW(DEF_MAP, "senses", senses, "", "Its senses, by name."), COUNTED(sense_count, WARY_MAX_SENSES),
     .child = WARY_DEF_SENSE},
    {CHILD("awareness", awareness, AWARENESS, "How the meter rises and falls. Without it there are two stages.")},
    {ROW(DEF_MAP, "selectors", selectors, "", "Its selectors, by name. Without any it has one, focus."),
     COUNTED(selector_count, WARY_MAX_SELECTORS), .child = WARY_DEF_SELECTOR},
    {CHILD("relay", relay, RELAY, "When it tells its friends by itself.")},
    {CHILD("wariness", wariness, WARINESS, "How alarms and disturbances leave it on edge. Without it, they do not."),
     ADDED},
    {CHILD("search", search, SEARCH,
           "How it hunts for a lost target and looks into disturbances. Without it, it does not."),
     ADDED},
    {ROW(DEF_MAP, "places", places, "", "The positions that it chooses, such as cover, by name."),
     COUNTED(place_count, WARY_MAX_PLACES), .child = WARY_DEF_PLACE, ADDED},
    {TEXT("dominant", dominant, "The sense whose contacts come first. By default, the first sight sense.")},
    {CHOICE("combine", combine, WORDS("sum", "max"), WARY_COMBINE_SUM, "How its senses' scores become one.")},
    {TEXT("score_normalization", score_normalization,
          "Leaves the combined score alone, limits it to 1, or divides it by the most it could be; or name a "
          "registered function."),
     .choices = wy_score_normalization_words, .flags = WARY_FIELD_OPEN},
    {CHOICE("tracking", tracking, WORDS("automatic", "manual"), WARY_TRACKING_AUTOMATIC,
            "With manual, it senses only the actors that it was told to track.")},
    {INTEGER("max_records", max_records, 1, WARY_MAX_RECORDS, 16, "How many targets it can keep in mind.")},
    {FLAG("keep_threats", keep_threats, 0, "In a full memory, nothing displaces what is more of a threat than itself."),
     ADDED},
    {FLAG("examine_evidence", examine_evidence, 0,
          "Each piece of evidence fills the meter as a person would, and is found on reaching its alarm."),
     ADDED},
    {NUMBER("evidence_memory", evidence_memory, "s", 1, BIG, WARY_UNLIMITED,
            "How long it remembers having noticed evidence, once that is gone."),
     .flags = WARY_FIELD_UNLIMITED | WARY_FIELD_ADDED},
    {FLAG("in_saves", in_saves, 0, "Saves hold the whole profile, so that they load into a world that lacks it."),
     ADDED},
    {.name = NULL}};
#undef DEF

#define STAGE_DECAY(key, stage)                                                                                        \
    {                                                                                                                  \
        NUMBER("decay." key, stage_decay[stage], "1/s", 0, BIG, WARY_UNSET, "The decay while the stage is " key "."),  \
            .flags = WARY_FIELD_OPTIONAL                                                                               \
    }
#define THRESHOLD(key, member, value)                                                                                  \
    {                                                                                                                  \
        NUMBER("thresholds." key, member, "", 0, 1, value, "The meter at which it is " key "."),                       \
            .flags = WARY_FIELD_ABOVE_MIN                                                                              \
    }

#define DEF wary_awareness_def
const wary_field wy_awareness_fields[] = {
    {NUMBER("gain", gain, "1/s", 0, BIG, 1, "How fast the meter rises under a continuous score of 1.")},
    {NUMBER("decay", decay, "1/s", 0, BIG, 0.1, "How fast the meter falls.")},
    STAGE_DECAY("unaware", WARY_UNAWARE),
    STAGE_DECAY("suspicious", WARY_SUSPICIOUS),
    STAGE_DECAY("alerted", WARY_ALERTED),
    STAGE_DECAY("aware", WARY_AWARE),
    {NUMBER("forget_delay", forget_delay, "s", 0, BIG, 2, "How long the meter holds after the last evidence."),
     .flags = WARY_FIELD_UNLIMITED},
    {NUMBER("aware_duration", aware_duration, "s", 0, BIG, 10, "How long it holds instead, if the stage was aware."),
     .flags = WARY_FIELD_UNLIMITED},
    {FLAG("can_forget", can_forget, 1, "If false, the meter never falls once the stage is aware.")},
    {CHOICE("drain", drain, WORDS("idle", "always"), WARY_DRAIN_IDLE,
            "With always it is a leaking bucket: decay works against the gain too, and there are no delays.")},
    THRESHOLD("suspicious", suspicious, 0.05),
    THRESHOLD("alerted", alerted, 0.5),
    THRESHOLD("aware", aware, 0.95),
    {NUMBER("hysteresis", hysteresis, "", 0, 1, 0,
            "How far under its threshold the meter must drop to leave a stage.")},
    {NUMBER(
         "max_neutral", max_neutral, "", 0, 1, 1,
         "The most that a neutral actor raises the meter to, until it attacks. An observer without a team ignores it."),
     ADDED},
    {.name = NULL}};
#undef DEF

#define DEF wary_wariness_def
const wary_field wy_wariness_fields[] = {
    {NUMBER("disturbance", disturbance, "", 0, 1, 0.2,
            "What it gains from each noise without a source, and each time that someone makes it suspicious.")},
    {NUMBER("alarm", alarm, "", 0, 1, 0.25, "What it gains when a meter rises into alerted, and again into aware.")},
    {NUMBER("evidence", evidence, "", 0, 1, 0.5,
            "What it gains on finding an item of evidence, times that item's alarm.")},
    {NUMBER("floor", floor, "", 0, 1, 0.3,
            "After finding an item of evidence, it never fades below this times that item's alarm.")},
    {NUMBER("fade", fade, "s", 1, BIG, 300,
            "How long it takes to fade from 1 to 0. It holds while the observer is alerted."),
     .flags = WARY_FIELD_UNLIMITED},
    {NUMBER("acuity", acuity, "", 1, 1000, 2, "How many times as fast meters rise at a wariness of 1.")},
    {.name = NULL}};
#undef DEF

#define DEF wary_relay_def
const wary_field wy_relay_fields[] = {
    {CHOICE("stage", stage, wy_stage_words, WARY_AWARE, "It calls out on rising into this stage."),
     .min = WARY_SUSPICIOUS},
    {NUMBER("radius", radius, "m", 0, BIG, WARY_UNLIMITED, "How far away its friends hear of it."),
     .flags = WARY_FIELD_UNLIMITED},
    {NUMBER("delay", delay, "s", 0, BIG, 0, "How long the word takes; a sender silenced in this time is not heard.")},
    {NUMBER("fidelity", fidelity, "", 0, 1, 1, "The share of its meter that arrives.")},
    {INTEGER("hops", hops, 0, 1000, 1, "It does not send on what has already travelled this many times.")},
    {NUMBER("repeat", repeat, "s", 0, BIG, 1,
            "Seconds between further calls while its own contact counts; 0 is never.")},
    {INTEGER("max_recipients", max_recipients, 0, WARY_MAX_ACTORS, 0,
             "Only this many of its friends hear, the nearest; 0 is no limit."),
     ADDED},
    {FLAG("news_only", news_only, 0,
          "It gives a relayed event only for a new target, a higher stage or another position."),
     ADDED},
    {FLAG("shout", shout, 0,
          "It travels as a shout: through the air and round corners, with less reach through each wall or door."),
     ADDED},
    {.name = NULL}};
#undef DEF

#define DEF wary_selector_def
const wary_field wy_selector_fields[] = {
    {TEXT("name", name, "Its name in events and blackboard keys."), .flags = WARY_FIELD_KEY | WARY_FIELD_REQUIRED},
    {CHOICE("method", method, WORDS("automatic", "manual", "query"), WARY_METHOD_AUTOMATIC,
            "Who chooses: its tests, the host, or a registered function in place of the tests.")},
    {TEXT("query", query, "The registered function for method query. By default, the one with its own name."),
     .flags = WARY_FIELD_OPEN},
    {RELATIONS("relations", relations, WARY_HOSTILE | WARY_NEUTRAL, "The relations that a candidate may have.")},
    {CHOICE("min_stage", min_stage, wy_stage_words, WARY_UNAWARE, "The least stage of a candidate.")},
    {ROW(TAG_QUERY, "tags", tags, "", "The tag query that actors must match; false admits items only.")},
    {ROW(TAG_QUERY, "items", items, "", "The tag query that admits items.")},
    {ROW(TEXTS, "sensed_by", sensed_by, "", "A candidate must be in contact with one of these senses."),
     COUNTED(sensed_by_count, WARY_MAX_SENSES)},
    {ROW(TEXTS, "sensed_by.all", sensed_by_all, "", "A candidate must be in contact with all of these senses."),
     COUNTED(sensed_by_all_count, WARY_MAX_SENSES)},
    {FLAG("line_of_sight", line_of_sight, 0, "A fresh ray must reach the candidate, where it really is.")},
    {ROW(DEF_LIST, "tests", tests, "",
         "What filters and scores the candidates. Without a scoring test, the perception score."),
     COUNTED(test_count, WARY_MAX_TESTS), .child = WARY_DEF_TEST},
    {CHOICE("filter_mode", filter_mode, WORDS("all", "any"), WARY_FILTER_ALL,
            "How many of the filtering tests a candidate must pass.")},
    {FLAG("dominant_first", dominant_first, -1,
          "Candidates in contact with the dominant sense outrank all others. By default, true where no test scores."),
     .flags = WARY_FIELD_OPTIONAL},
    {FLAG("threats_first", threats_first, 0,
          "Ranks threats in view or attacking, then other threats, then the harmless. dominant_first: true overrides "
          "it."),
     ADDED},
    PICK_ROWS,
    {NUMBER("switch.cooldown", switch_cooldown, "s", 0, BIG, 0, "How long a chosen target is safe from challengers."),
     .flags = WARY_FIELD_UNLIMITED},
    SWITCH_MARGIN_ROWS,
    {NUMBER("engage_above", engage_above, "", -BIG, BIG, 0, "It engages a target whose score is above this.")},
    {CHOICE("engage_stage", engage_stage, wy_stage_words, WARY_AWARE, "It engages a target from this stage on.")},
    {NUMBER("engage_within", engage_within, "m", 0, BIG, WARY_UNLIMITED,
            "It engages a target whose position it knows to within this."),
     .flags = WARY_FIELD_UNLIMITED | WARY_FIELD_ADDED},
    {INTEGER("max_engaged", max_engaged, 0, 1000, 0,
             "At most this many allies engage one target, and the others wait; 0 is no limit."),
     ADDED},
    {NUMBER("interval", interval, "s", 0, BIG, 0, "Seconds between runs; 0 is every step.")},
    {INTEGER("every", every, 1, 1000000, 1, "Steps between runs, in place of interval.")},
    {.name = NULL}};
#undef DEF

#define DEF wary_test_def
const wary_field wy_test_fields[] = {
    {TEXT("test", test, "What it measures; or name a registered test."), .choices = wy_test_words,
     .flags = WARY_FIELD_OPEN | WARY_FIELD_REQUIRED},
    {TEXT("name", name, "For the attribute test, which attribute.")},
    SHAPING_ROWS,
    {TEXT("sense", sense, "Reads this sense's entry in place of the whole record.")},
    {CHOICE("data", data, WORDS("memory", "actor", "perceived"), WARY_DATA_MEMORY,
            "With actor it reads the truth, and so cheats. With perceived, an attribute too is read from memory.")},
    {FLAG("fallback", fallback, 0, "Reads the actor where memory has no data.")},
    {.name = NULL}};
#undef DEF
