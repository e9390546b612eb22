// The forms of a scenario: the keys of its level, its actors, its script and its expectations.
#ifndef WY_SCENARIO_FORMAT_H
#define WY_SCENARIO_FORMAT_H

#include "file/forms.h"

typedef enum FormId {
    FORM_LEVEL = FORM_FILE + 1,
    FORM_MESH,
    FORM_PART,
    FORM_BOX,
    FORM_SPHERE,
    FORM_WALL,
    FORM_LIGHT,
    FORM_DIN_ZONE,
    FORM_LAMP,
    FORM_GROUND,
    FORM_LINK,
    FORM_ACTOR,
    FORM_PATH,
    FORM_REACTION,
    FORM_RELATION,
    FORM_SCRIPT_ENTRY,
    FORM_SET, // the script's actions, from here to FORM_SWITCH_SENSE
    FORM_SPAWN,
    FORM_REMOVE,
    FORM_NOISE,
    FORM_DAMAGE,
    FORM_SCENT,
    FORM_STIMULUS,
    FORM_INCREASE,
    FORM_DECREASE,
    FORM_SET_AWARENESS,
    FORM_SET_WARINESS,
    FORM_FORGET,
    FORM_TRACK,
    FORM_UNTRACK,
    FORM_RELAY,
    FORM_SELECT,
    FORM_STOP_SEARCH,
    FORM_DIN,
    FORM_OCCLUDER,
    FORM_AMBIENT,
    FORM_CHANGE_LAMP,
    FORM_SWITCH_LINK,
    FORM_SWITCH_SENSE,
    FORM_EXPECT_RECORD, // an item of `expect` has one of these five
    FORM_EXPECT_FACT,
    FORM_EXPECT_SCORES,
    FORM_EXPECT_POSE,
    FORM_EXPECT_EVENT,
    FORM_COUNT
} FormId;

extern const ScenarioForms wy_scenario_forms;

// The words for stages and for relations. Each list ends with NULL.
extern const char *const wy_file_stage_words[];
extern const char *const wy_file_relation_words[]; // by bit

#endif
