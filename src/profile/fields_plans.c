// The rows for searches, places and their tests.
#include "profile/choosing_rows.h"

const char *const wy_place_test_words[] = {"distance", "walk", "threat_distance", "flank", "height",
                                           "allies",   "lead", "hidden",          "sees",  "light",
                                           "exposure", NULL};

#define DEF wary_search_def
const wary_field wy_search_fields[] = {
    {NUMBER("duration", duration, "s", 0, 86400, 30, "How long it goes on after the latest news."),
     .flags = WARY_FIELD_ABOVE_MIN | WARY_FIELD_UNLIMITED},
    {NUMBER("investigate", investigate, "s", 0, 86400, 6,
            "What only makes it suspicious draws one searcher, who looks round for this long on getting there; 0 is "
            "none.")},
    {NUMBER("speed", speed, "m/s", 0.01, 1000, 3,
            "How fast it assumes that the target moves, unless it saw him go faster.")},
    {INTEGER("max_searchers", max_searchers, 1, WARY_MAX_SEARCHERS, 3,
             "How many allies may share one search; the nearest do.")},
    {NUMBER("radius", radius, "m", 2, 200, 80,
            "How far from the news it follows the target on foot. One who is further off than this does not join.")},
    {NUMBER("height", height, "m", 0, 100, 0.7,
            "A place counts as empty once it has been seen at this height above its floor.")},
    {.name = NULL}};
#undef DEF

#define DEF wary_place_def
const wary_field wy_place_fields[] = {
    {TEXT("name", name, "Its name in events and blackboard keys."), .flags = WARY_FIELD_KEY | WARY_FIELD_REQUIRED},
    {CHOICE("generator", generator, WORDS("reachable", "ring", "grid", "cover", "points"), WARY_GENERATOR_REACHABLE,
            "The candidates: the floor, every metre or two; a ring; a grid; spots beside walls and crates; or items.")},
    {CHOICE("around", around, WORDS("observer", "target", "given"), WARY_AROUND_OBSERVER,
            "Their centre. With given, the host writes it to the blackboard key NAME.around.")},
    {NUMBER("radius", radius, "m", 0, 200, 12, "How far from the centre they lie, as seen from above."),
     .flags = WARY_FIELD_ABOVE_MIN},
    {NUMBER("min_radius", min_radius, "m", 0, 200, 0, "How near to the centre they may lie.")},
    {NUMBER("spacing", spacing, "m", 0.1, 200, 2, "Between the points of a ring or a grid.")},
    {ROW(TAG_QUERY, "items", items, "",
         "For points: the tag query that items must match. They need not be perceived.")},
    {NUMBER("max_walk", max_walk, "m", 0, 1000, WARY_UNSET,
            "The longest walk to a candidate. By default, twice the radius plus twice the distance to the centre."),
     .flags = WARY_FIELD_OPTIONAL},
    {NUMBER("apart", apart, "m", 0.1, 200, 1.5, "How far it keeps from every place that an ally has chosen.")},
    {TEXT("selector", selector,
          "The selector whose choice is the target. By default, the target is the most pressing threat.")},
    {CHOICE("min_stage", min_stage, wy_stage_words, WARY_UNAWARE,
            "The least stage of a threat. Above unaware, it has no place while there is no threat.")},
    {INTEGER("max_threats", max_threats, 1, MOST_THREATS, 4,
             "How many threats its tests heed: the target, then the most pressing.")},
    {NUMBER("threat_height", threat_height, "m", 0, 100, 1.6, "How high it takes a threat's eye to be.")},
    {NUMBER("stand_height", stand_height, "m", 0, 100, 1.6,
            "How high its own eye would be there, whatever its pose now.")},
    {NUMBER("crouch_height", crouch_height, "m", 0, 100, 0.8, "The same if it crouched.")},
    {ROW(DEF_LIST, "tests", tests, "",
         "What filters and scores the candidates. Of equals, it takes the nearest on foot."),
     COUNTED(test_count, WARY_MAX_TESTS), .child = WARY_DEF_PLACE_TEST},
    PICK_ROWS,
    {NUMBER("switch.cooldown", switch_cooldown, "s", 0, BIG, 0,
            "How long a chosen place that still passes is safe from challengers."),
     .flags = WARY_FIELD_UNLIMITED},
    SWITCH_MARGIN_ROWS,
    {NUMBER("interval", interval, "s", 0.25, BIG, 1, "Seconds between runs, rounded up to quarters.")},
    {.name = NULL}};
#undef DEF

#define DEF wary_place_test_def
const wary_field wy_place_test_fields[] = {
    {TEXT("test", test, "What it measures; or name a registered place test."), .choices = wy_place_test_words,
     .flags = WARY_FIELD_OPEN | WARY_FIELD_REQUIRED},
    {FLAG("crouched", crouched, 0, "For hidden, sees, light and exposure: it crouches, rather than stands.")},
    SHAPING_ROWS,
    {.name = NULL}};
#undef DEF

#define DEF wary_place_query_def
const wary_field wy_place_query_fields[] = {
    {ROW(ID, "actor", actor, "", "Who would walk there. It needs no profile.")},
    {VECTOR("around", around, "m", WARY_UNSET, "The centre, for a place with around: given."),
     .flags = WARY_FIELD_OPTIONAL},
    {VECTOR("threat", threat, "m", WARY_UNSET,
            "The target and only threat. By default, those that the actor remembers."),
     .flags = WARY_FIELD_OPTIONAL},
    {.name = NULL}};
#undef DEF
