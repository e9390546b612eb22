#include "scenario/format.h"

#include "scenario/scenario.h"
#include "wary/file.h"

// Rows are written with these macros. INTO is the struct that the rows being defined are read into.
#define BIG 1e9
#define MAX_PARTS 1000
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define END                                                                                                            \
    { .name = NULL }

#define UNSTORED(kind, key, text) WY_UNSTORED_ROW(kind, key, text, 0)
#define UNSTORED_REQUIRED(kind, key, text) WY_UNSTORED_ROW(kind, key, text, WARY_FIELD_REQUIRED)
#define ROW(kind, key, member, units, text)                                                                            \
    .type = (kind), .name = (key), .offset = (uint32_t)offsetof(INTO, member), .unit = (units), .help = (text)
#define COUNTED(member, most) .count_offset = (uint32_t)offsetof(INTO, member), .max = (most)
#define REQUIRED .flags = WARY_FIELD_REQUIRED
#define OPTIONAL .flags = WARY_FIELD_OPTIONAL, .initial = WARY_UNSET
#define NUMBER(key, member, units, low, high, text)                                                                    \
    ROW(WARY_FIELD_NUMBER, key, member, units, text), .min = (low), .max = (high)
#define VECTOR(key, member, text) ROW(WARY_FIELD_VECTOR, key, member, "m", text), .min = -BIG, .max = BIG
#define TEXT(key, member, text) ROW(WARY_FIELD_TEXT, key, member, "", text)
#define ACTOR(key, member, text) ROW(WARY_FIELD_ID, key, member, "", text)
#define CHILD(key, member, form, text) ROW(WARY_FIELD_DEF, key, member, "", text), .child = (form)
#define LIST(key, member, count, form, text)                                                                           \
    ROW(WARY_FIELD_DEF_LIST, key, member, "", text), COUNTED(count, WARY_FILE_MAX_VALUES), .child = (form)

const char *const wy_file_stage_words[] = {"unaware", "suspicious", "alerted", "aware", NULL};
const char *const wy_file_relation_words[] = {"hostile", "neutral", "friendly", NULL};
static const char *const EVENTS[] = {"sensed",  "lost",         "expired",      "stage",    "forgotten",
                                     "target",  "engage",       "relayed",      "evidence", "stimulus",
                                     "missing", "search_began", "search_ended", "place",    NULL};

#define INTO Scenario
static const wary_field FILE_ROWS[] = {
    {NUMBER("duration", duration, "s", 0, BIG,
            "How long the scenario lasts. Every scenario has one, or a `recording`."),
     .flags = WARY_FIELD_OPTIONAL | WARY_FIELD_ABOVE_MIN, .initial = WARY_UNSET},
    {NUMBER("rate", rate, "1/s", 1e-6, 1e6, "Steps a second."), .initial = 60},
    {ROW(FIELD_SEED, "seed", seed, "", "For hearing error and random picks."), .initial = 1},
    {ROW(WARY_FIELD_CHOICE, "up", up, "", "The axis that points up."), .choices = WORDS("y", "z")},
    {LIST("relations", relations, relation_count, FORM_RELATION, "Overrides how teams or actors regard each other.")},
    {CHILD("level", level, FORM_LEVEL, "What blocks sight and sound, and where it is dark or loud.")},
    {ROW(WARY_FIELD_DEF_MAP, "actors", actors, "", "Who is there at the start, by name."),
     COUNTED(actor_count, WARY_FILE_MAX_ACTORS), .child = FORM_ACTOR},
    {LIST("script", script, entry_count, FORM_SCRIPT_ENTRY, "What happens, and when.")},
    {ROW(FIELD_LONG_TEXT, "recording", recording, "",
         "A recorded game to play in place of `duration` to `script`. The file's profiles replace the game's.")},
    {UNSTORED(FIELD_EXPECTATIONS, "expect", "What `wary test` checks."), .child = FORM_EXPECT_RECORD},
    END};
#undef INTO

#define INTO Level
#define SHAPES(key, shape, form, text) LIST(key, shapes[shape], shape_counts[shape], form, text)
#define ZONES(key, kind, form, text) LIST(key, zones[kind], zone_counts[kind], form, text)
static const wary_field LEVEL_ROWS[] = {
    {SHAPES("meshes", WARY_SHAPE_MESH, FORM_MESH, "Triangle meshes.")},
    {SHAPES("boxes", WARY_SHAPE_BOX, FORM_BOX, "Boxes.")},
    {SHAPES("spheres", WARY_SHAPE_SPHERE, FORM_SPHERE, "Spheres.")},
    {SHAPES("walls", WARY_SHAPE_WALL, FORM_WALL, "Walls without thickness, endless in height.")},
    {NUMBER("ambient", ambient, "", 0, BIG, "The light where no zone holds. By default 1, to which lamps add nothing."),
     OPTIONAL},
    {ZONES("lights", WARY_ZONE_LIGHT, FORM_LIGHT, "Light zones. The last that holds a place wins.")},
    {LIST("lamps", lamps, lamp_count, FORM_LAMP, "Lamps, which add to the light and cast shadows.")},
    {ZONES("din", WARY_ZONE_DIN, FORM_DIN_ZONE, "Din zones. The greatest that holds a listener wins.")},
    {CHILD("ground", ground, FORM_GROUND, "How floors and openings are found, for walking and for sound.")},
    {LIST("links", links, link_count, FORM_LINK, "Ladders, vents and other ways that the shapes do not show.")},
    END};
#undef INTO

#define INTO Shape
#define PIVOT VECTOR("pivot", pivot, "The point that a script's yaw turns it about. By default, its centre."), OPTIONAL
static const char *const OCCLUDER_KEYS[] = {"name", "passes_sight", "passes_sound", "solid",
                                            "door", "owner",        "enabled",      NULL};
static const char *const VOLUME_KEYS[] = {
    "name", "passes_sight", "passes_sight_per_meter", "passes_sound", "solid", "door", "owner", "enabled", NULL};
static const wary_field MESH_ROWS[] = {
    {ROW(FIELD_LONG_TEXT, "file", file, "", "An OBJ, glTF, GLB or FBX file."), REQUIRED},
    {NUMBER("scale", scale, "", 0, BIG, "The metres in one of its units. An FBX file's own unit is applied first."),
     .initial = 1, .flags = WARY_FIELD_ABOVE_MIN},
    {VECTOR("position", def.position, "Where its origin is.")},
    {NUMBER("yaw", yaw, "deg", -BIG, BIG, "Turns it about its origin, anticlockwise seen from above.")},
    {PIVOT},
    {ROW(WARY_FIELD_DEF_LIST, "parts", parts, "", "Nodes and materials to treat apart. The last that matches wins."),
     COUNTED(part_count, MAX_PARTS), .child = FORM_PART},
    END};
static const wary_field BOX_ROWS[] = {
    {VECTOR("min", min, "Its least corner. With two numbers, it is endless in height."), REQUIRED},
    {VECTOR("max", max, "Its greatest corner."), REQUIRED},
    {NUMBER("yaw", yaw, "deg", -BIG, BIG, "Turns it about its centre, anticlockwise seen from above.")},
    {PIVOT},
    END};
static const wary_field SPHERE_ROWS[] = {
    {VECTOR("center", def.position, "Its centre. With two numbers, it is an endless pillar."), REQUIRED},
    {NUMBER("radius", def.radius, "m", 0, BIG, "Its radius."), REQUIRED},
    {PIVOT},
    END};
static const wary_field WALL_ROWS[] = {
    {VECTOR("from", def.from, "One end."), REQUIRED}, {VECTOR("to", def.to, "The other end."), REQUIRED}, {PIVOT}, END};
#undef INTO

#define INTO Part
#define NAMES(key, member, count, text)                                                                                \
    ROW(WARY_FIELD_TEXTS, key, member, "", text), COUNTED(count, MAX_PARTS), .min = 1
static const wary_field PART_ROWS[] = {
    {NAMES("nodes", nodes, node_count, "Picks these nodes, and all below them. A * stands for any text.")},
    {NAMES("materials", materials, material_count, "Picks these materials; with `nodes`, only in those nodes.")},
    {ROW(WARY_FIELD_FLAG, "leave_out", leave_out, "", "Leaves it out of the level.")},
    {NUMBER("passes_sight", passes_sight, "", 0, 1, "The share of sight that gets through it. By default, the mesh's."),
     OPTIONAL},
    {NUMBER("passes_sound", passes_sound, "", 0, 1, "The share of sound that gets through it. By default, the mesh's."),
     OPTIONAL},
    {ROW(WARY_FIELD_FLAG, "solid", solid, "", "Whether it stops touch, scent and feet. By default, as for the mesh."),
     .initial = -1, .flags = WARY_FIELD_OPTIONAL},
    {ROW(WARY_FIELD_FLAG, "door", door, "", "Whether it is a door. By default, as for the mesh."), .initial = -1,
     .flags = WARY_FIELD_OPTIONAL},
    END};
#undef INTO

#define INTO Zone
#define ZONE_ROWS(key, text)                                                                                           \
    {NUMBER(key, def.level, "", 0, BIG, text), REQUIRED},                                                              \
        {VECTOR("center", def.position, "A sphere's centre. With two numbers, it is endless in height."), OPTIONAL},   \
        {NUMBER("radius", def.radius, "m", 0, BIG, "The sphere's radius."), OPTIONAL},                                 \
        {VECTOR("min", min, "Or a box's least corner. With two numbers, it is endless in height."), OPTIONAL},         \
        {VECTOR("max", max, "The box's greatest corner."), OPTIONAL}, END
static const wary_field LIGHT_ROWS[] = {ZONE_ROWS("light", "The light within it.")};
static const wary_field DIN_ZONE_ROWS[] = {ZONE_ROWS("level", "The din within it.")};
#undef INTO

#define INTO LinkSpec
static const wary_field LINK_ROWS[] = {
    {VECTOR("from", def.from, "One end."), REQUIRED}, {VECTOR("to", def.to, "The other end."), REQUIRED}, END};
#undef INTO

#define INTO ActorSpec
#define WHO ACTOR("actor", ref, "The actor's name."), REQUIRED
#define PROFILE ROW(FIELD_PROFILE, "profile", def.profile, "", "Makes it an observer.")
#define PATH CHILD("path", path, FORM_PATH, "Where it walks, from where it stands.")
#define REACTS ROW(WARY_FIELD_FLAG, "reacts", reacts, "", "Has it leave its post or path to chase, search and return.")
#define REACTION CHILD("reacts", reaction, FORM_REACTION, "A map does the same, with settings.")
static const wary_field ACTOR_ROWS[] = {{PROFILE}, {PATH}, {REACTS}, {REACTION}, END};
static const wary_field SET_ROWS[] = {{WHO}, {PROFILE}, {PATH}, {REACTS}, {REACTION}, END};
static const wary_field REMOVE_ROWS[] = {{WHO}, END};
#undef INTO

#define INTO Path
static const wary_field PATH_ROWS[] = {
    {ROW(FIELD_POINTS, "points", points, "m", "The points that it walks through, facing the way it goes."),
     COUNTED(point_count, WARY_FILE_MAX_VALUES), .min = 1, REQUIRED},
    {NUMBER("speed", speed, "m/s", 0, 1e6, "How fast it walks."), .initial = 1.5},
    {ROW(WARY_FIELD_FLAG, "loop", loop, "", "Returns to the first of the points, and goes round for ever.")},
    {ROW(WARY_FIELD_FLAG, "route", route, "",
         "Goes from point to point by the ground, round walls and through doors.")},
    END};
#undef INTO

#define INTO Reaction
#define ABOVE_MIN .flags = WARY_FIELD_ABOVE_MIN
static const wary_field REACTION_ROWS[] = {
    {NUMBER("walk", walk, "m/s", 0, 1000, "How fast it goes while it is only suspicious, and on its way back."),
     .initial = 1.5, ABOVE_MIN},
    {NUMBER("run", run, "m/s", 0, 1000, "How fast it goes once it is alerted."), .initial = 3, ABOVE_MIN},
    {NUMBER("turn", turn, "deg/s", 0, 1e6, "How fast it turns."), .initial = 360, ABOVE_MIN},
    {NUMBER("reach", reach, "m", 0, 1000, "How near it comes to one whom it chases."), .initial = 1},
    {TEXT("selector", selector, "The selector that chooses whom it goes after. By default, its profile's first.")},
    END};
#undef INTO

#define INTO Relation
static const wary_field RELATION_ROWS[] = {
    {TEXT("from", def.from_team, "The team or actor that regards."), REQUIRED},
    {TEXT("to", def.to_team, "The team or actor that is regarded."), REQUIRED},
    {ROW(WARY_FIELD_CHOICE, "is", is, "", "The relation. By default it stays as it is."),
     .choices = wy_file_relation_words, .initial = -1, .flags = WARY_FIELD_OPTIONAL},
    END};
#undef INTO

#define INTO ScriptEntry
#define ACTION(key, form, text) CHILD(key, action, form, text)
static const wary_field ENTRY_ROWS[] = {
    {NUMBER("at", at, "s", 0, BIG, "It is applied before the first step that starts at or after this."), REQUIRED},
    {NUMBER("every", every, "s", 1e-6, BIG, "Repeats it this often."), OPTIONAL},
    {NUMBER("until", until, "s", 0, BIG, "The last time that it may repeat."), .initial = WARY_UNLIMITED,
     .flags = WARY_FIELD_UNLIMITED},
    {ACTION("set", FORM_SET, "Changes an actor. Attributes merge, and null restores a default.")},
    {ACTION("spawn", FORM_SPAWN, "Adds an actor.")},
    {ACTION("remove", FORM_REMOVE, "Removes an actor.")},
    {ACTION("noise", FORM_NOISE, "Makes a noise.")},
    {ACTION("damage", FORM_DAMAGE, "Reports a hit.")},
    {ACTION("scent", FORM_SCENT, "Leaves a scent.")},
    {ACTION("stimulus", FORM_STIMULUS, "Reports to a custom sense.")},
    {ACTION("increase", FORM_INCREASE, "Raises a meter.")},
    {ACTION("decrease", FORM_DECREASE, "Lowers a meter.")},
    {ACTION("set_awareness", FORM_SET_AWARENESS, "Sets a meter.")},
    {ACTION("set_wariness", FORM_SET_WARINESS, "Sets the wariness of an observer, or of a whole team.")},
    {ACTION("forget", FORM_FORGET, "Makes an observer forget.")},
    {ACTION("track", FORM_TRACK, "Starts tracking a target.")},
    {ACTION("untrack", FORM_UNTRACK, "Stops tracking a target, and forgets it.")},
    {ACTION("relay", FORM_RELAY, "Passes on what an observer knows.")},
    {ACTION("select", FORM_SELECT, "Chooses for a manual selector.")},
    {ACTION("stop_search", FORM_STOP_SEARCH, "Calls an observer off its search, until it has fresh news.")},
    {ACTION("relation", FORM_RELATION, "Changes how a team or actor regards another.")},
    {ACTION("din", FORM_DIN, "Sets the din that is everywhere.")},
    {ACTION("occluder", FORM_OCCLUDER, "Switches, moves or turns a named shape.")},
    {ACTION("ambient", FORM_AMBIENT, "Sets the light where no zone holds.")},
    {ACTION("lamp", FORM_CHANGE_LAMP, "Changes a named lamp. A position, or a null carrier, puts a carried one down.")},
    {ACTION("link", FORM_SWITCH_LINK, "Switches a named link.")},
    {ACTION("sense", FORM_SWITCH_SENSE, "Switches one sense of one observer.")},
    END};
#undef INTO

#define INTO Action
#define OBSERVER ACTOR("observer", call.observer, "Whose mind it is."), REQUIRED
#define TARGET(text) ROW(FIELD_TARGET, "target", call.target, "", text)
#define AMOUNT(most, text) NUMBER("amount", call.amount, "", 0, most, text), REQUIRED
#define POSITION VECTOR("position", call.position, "Where the observer takes the target to be."), OPTIONAL
#define ENABLED ROW(WARY_FIELD_FLAG, "enabled", call.enabled, "", "Switches it on or off.")
static const wary_field INCREASE_ROWS[] = {
    {OBSERVER},
    {TARGET("Whom the meter is for."), REQUIRED},
    {AMOUNT(BIG, "How much to add.")},
    {NUMBER("max", call.max, "", 0, 1, "It cannot raise the meter past this."), .initial = 1},
    {POSITION},
    END};
static const wary_field DECREASE_ROWS[] = {
    {OBSERVER}, {TARGET("Whom the meter is for."), REQUIRED}, {AMOUNT(BIG, "How much to take away.")}, END};
static const wary_field SET_AWARENESS_ROWS[] = {
    {OBSERVER}, {TARGET("Whom the meter is for."), REQUIRED}, {AMOUNT(1, "The new value.")}, {POSITION}, END};
static const wary_field SET_WARINESS_ROWS[] = {
    {ACTOR("observer", call.observer, "Whose it is.")},
    {TEXT("team", call.name, "Or a team, for each member whose profile has wariness.")},
    {NUMBER("amount", call.amount, "", 0, 1, "The new value. By default it stays."), OPTIONAL},
    {NUMBER("floor", call.max, "", 0, 1, "The least that it fades to from now on. By default it stays."), OPTIONAL},
    END};
static const wary_field FORGET_ROWS[] = {{OBSERVER}, {TARGET("Whom to forget. By default, everyone.")}, END};
static const wary_field TRACK_ROWS[] = {{OBSERVER}, {ACTOR("target", call.target, "Whom."), REQUIRED}, END};
static const wary_field RELAY_ROWS[] = {
    {ROW(FIELD_ACTORS, "to", message.to, "", "Whom it tells. By default, its friends within radius."),
     COUNTED(message.to_count, WARY_FILE_MAX_ACTORS)},
    {ROW(FIELD_TARGET, "target", message.target, "", "Whom it tells of. By default, everyone whose meter is above 0.")},
    END};
static const wary_field SELECT_ROWS[] = {{OBSERVER},
                                         {TEXT("selector", call.name, "Which of its selectors."), REQUIRED},
                                         {TARGET("One of its candidates; null clears the choice.")},
                                         END};
static const wary_field STOP_SEARCH_ROWS[] = {{OBSERVER}, END};
static const wary_field DIN_ROWS[] = {{NUMBER("level", call.amount, "", 0, BIG, "The din."), REQUIRED}, END};
static const wary_field AMBIENT_ROWS[] = {{NUMBER("level", call.amount, "", 0, BIG, "The light."), REQUIRED}, END};
static const wary_field LAMP_ROWS[] = {{TEXT("name", lamp.def.name, "The lamp's name."), REQUIRED}, END};
static const wary_field OCCLUDER_ROWS[] = {
    {TEXT("name", call.name, "The shape's name."), REQUIRED},
    {ENABLED, .initial = -1, .flags = WARY_FIELD_OPTIONAL},
    {VECTOR("offset", call.position, "Moves it from where the file put it, after turning it."), OPTIONAL},
    {NUMBER("yaw", call.yaw, "deg", -BIG, BIG, "Turns it about its pivot, anticlockwise seen from above."), OPTIONAL},
    END};
static const wary_field SWITCH_LINK_ROWS[] = {
    {TEXT("name", call.name, "The link's name."), REQUIRED}, {ENABLED, REQUIRED}, END};
static const wary_field SWITCH_ROWS[] = {
    {OBSERVER}, {TEXT("name", call.name, "Which of its senses."), REQUIRED}, {ENABLED, REQUIRED}, END};
#undef INTO

#define INTO Expectation
#define AT NUMBER("at", at, "s", 0, BIG, "Reads the state after the first step that ends at or after this."), REQUIRED
#define WHOSE ACTOR("observer", observer, "Whose mind to read."), REQUIRED
#define WITHIN NUMBER("within", within, "", 0, BIG, "How far off a number may be."), .initial = 0.002
#define SCORE(text) UNSTORED(WARY_FIELD_NUMBER, "score", text), .min = -BIG, .max = BIG
#define OF(event) (1 << WARY_EVENT_##event)
static const wary_field RECORD_ROWS[] = {
    {AT},
    {WHOSE},
    {ROW(FIELD_TARGET, "target", target, "", "Whom the record is of."), REQUIRED},
    {UNSTORED(WARY_FIELD_NUMBER, "awareness", "The meter; 0 without a record."), .max = 1},
    {UNSTORED(WARY_FIELD_CHOICE, "stage", "The stage; unaware without a record."), .choices = wy_file_stage_words},
    {SCORE("The perception score; 0 without a record.")},
    {UNSTORED(WARY_FIELD_VECTOR, "position", "The remembered position, or null."), .min = -BIG, .max = BIG},
    {UNSTORED(WARY_FIELD_FLAG, "known", "Whether there is a record.")},
    {UNSTORED(WARY_FIELD_FLAG, "missing", "Whether it has found the remembered place empty.")},
    {WITHIN},
    END};
static const wary_field FACT_ROWS[] = {{AT},
                                       {WHOSE},
                                       {TEXT("fact", name, "A blackboard key, such as focus.target."), REQUIRED},
                                       {UNSTORED(FIELD_VALUE, "is", "Its value, which may be null.")},
                                       {WITHIN},
                                       END};
static const wary_field SCORES_ROWS[] = {
    {AT},
    {WHOSE},
    {TEXT("selector", name, "Which of its selectors."), REQUIRED},
    {UNSTORED_REQUIRED(FIELD_SCORES, "scores", "Exactly the candidates that pass its filters, with their scores.")},
    {WITHIN},
    END};
static const wary_field POSE_ROWS[] = {
    {AT},
    {ACTOR("actor", observer, "Whose pose to read."), REQUIRED},
    {UNSTORED(WARY_FIELD_VECTOR, "position", "Where it stands."), .min = -BIG, .max = BIG},
    {UNSTORED(WARY_FIELD_VECTOR, "facing", "The way that it faces, with a length of 1."), .min = -1, .max = 1},
    {WITHIN},
    END};
// JSON lines print an event's fields in this order.
static const wary_field EVENT_ROWS[] = {
    {ROW(WARY_FIELD_CHOICE, "event", event, "", "The kind of event to count."), .choices = EVENTS, .sense_types = -1,
     REQUIRED},
    {UNSTORED(WARY_FIELD_ID, "observer", "Only this observer's.")},
    {UNSTORED(FIELD_TARGET, "target", "Only those about this target; null for a cleared choice.")},
    {UNSTORED(WARY_FIELD_TEXT, "sense", "Only this sense's."),
     .sense_types = OF(SENSED) | OF(LOST) | OF(EXPIRED) | OF(STIMULUS) | OF(MISSING)},
    {UNSTORED(FIELD_REASON, "reason", "Only for this reason."),
     .sense_types = OF(LOST) | OF(FORGOTTEN) | OF(SEARCH_ENDED)},
    {UNSTORED(WARY_FIELD_CHOICE, "from", "Only out of this stage."), .choices = wy_file_stage_words,
     .sense_types = OF(STAGE)},
    {UNSTORED(WARY_FIELD_CHOICE, "to", "Only into this stage."), .choices = wy_file_stage_words,
     .sense_types = OF(STAGE)},
    {UNSTORED(WARY_FIELD_TEXT, "selector", "Only this selector's."), .sense_types = OF(TARGET) | OF(ENGAGE)},
    {UNSTORED(FIELD_TARGET, "previous", "Only away from this target."), .sense_types = OF(TARGET)},
    {SCORE("Only with this score."), .sense_types = OF(TARGET) | OF(PLACE)},
    {UNSTORED(WARY_FIELD_FLAG, "value", "Only those that engage, or that stop."), .sense_types = OF(ENGAGE)},
    {UNSTORED(WARY_FIELD_ID, "from", "Only from this sender."), .sense_types = OF(RELAYED)},
    {UNSTORED(WARY_FIELD_TEXT, "name", "Only this evidence, or this place."), .sense_types = OF(EVIDENCE) | OF(PLACE)},
    {UNSTORED(WARY_FIELD_VECTOR, "position", "Only those that put the target, or the place, here; null for nowhere."),
     .min = -BIG, .max = BIG},
    {UNSTORED(WARY_FIELD_TEXT, "tag", "Only those whose stimulus has this tag; null for none.")},
    {UNSTORED(WARY_FIELD_NUMBER, "strength", "Only those whose stimulus has this raw strength."), .min = -BIG,
     .max = BIG},
    {ROW(FIELD_NUMBERS, "times", times, "s", "Exactly these many match, at these times within one step."),
     COUNTED(time_count, WARY_FILE_MAX_VALUES)},
    {ROW(WARY_FIELD_INTEGER, "count", count, "", "Exactly this many match."), .max = BIG, .initial = -1,
     .flags = WARY_FIELD_OPTIONAL},
    {NUMBER("within", within, "", 0, BIG, "How far off a number may be; and a time, if that is more than a step."),
     .initial = 0.002},
    END};
#undef INTO

// A form with only its own rows, and one that also takes rows from the core def in its struct's `member`.
#define PLAIN(type, text, own) .noun = (text), .rows = (own), .size = (uint32_t)sizeof(type), .def_kind = -1
#define WITH_DEF(type, member, def, text, own, keys)                                                                   \
    .noun = (text), .rows = (own), .size = (uint32_t)sizeof(type), .def_kind = WARY_DEF_##def,                         \
    .def_offset = (uint32_t)offsetof(type, member), .only = (keys)

static const char *const NO_KEYS[] = {NULL};

static const FormSpec SPECS[FORM_COUNT] = {
    [FORM_FILE] = {PLAIN(Scenario, NULL, FILE_ROWS)},
    [FORM_LEVEL] = {PLAIN(Level, "a level", LEVEL_ROWS)},
    [FORM_MESH] = {WITH_DEF(Shape, def, OCCLUDER, "a mesh", MESH_ROWS, OCCLUDER_KEYS)},
    [FORM_PART] = {PLAIN(Part, "a part of a mesh", PART_ROWS)},
    [FORM_BOX] = {WITH_DEF(Shape, def, OCCLUDER, "a box", BOX_ROWS, VOLUME_KEYS)},
    [FORM_SPHERE] = {WITH_DEF(Shape, def, OCCLUDER, "a sphere", SPHERE_ROWS, VOLUME_KEYS)},
    [FORM_WALL] = {WITH_DEF(Shape, def, OCCLUDER, "a wall", WALL_ROWS, OCCLUDER_KEYS)},
    [FORM_LIGHT] = {WITH_DEF(Zone, def, ZONE, "a light zone", LIGHT_ROWS, NO_KEYS)},
    [FORM_DIN_ZONE] = {WITH_DEF(Zone, def, ZONE, "a din zone", DIN_ZONE_ROWS, NO_KEYS)},
    [FORM_LAMP] = {WITH_DEF(LampSpec, def, LAMP, "a lamp", NULL, NULL)},
    [FORM_GROUND] = {WITH_DEF(GroundSpec, def, GROUND, "a ground block", NULL, NULL)},
    [FORM_LINK] = {WITH_DEF(LinkSpec, def, LINK, "a link", LINK_ROWS, NULL)},
    [FORM_ACTOR] = {WITH_DEF(ActorSpec, def, ACTOR, "an actor", ACTOR_ROWS, NULL), .rules = {.may_be_null = true}},
    [FORM_PATH] = {PLAIN(Path, "a path", PATH_ROWS)},
    [FORM_REACTION] = {PLAIN(Reaction, "a reacts block", REACTION_ROWS)},
    [FORM_RELATION] = {WITH_DEF(Relation, def, RELATION, "a relation", RELATION_ROWS, WORDS("gain"))},
    [FORM_SCRIPT_ENTRY] = {PLAIN(ScriptEntry, "a script entry", ENTRY_ROWS),
                           .rules = {.has_one_child = true, .dependencies = "{'until': ['every']}"}},
    [FORM_SET] = {WITH_DEF(ActorSpec, def, ACTOR, "a set action", SET_ROWS, NULL)},
    [FORM_SPAWN] = {WITH_DEF(ActorSpec, def, ACTOR, "a spawn action", SET_ROWS, NULL)},
    [FORM_REMOVE] = {PLAIN(ActorSpec, "a remove action", REMOVE_ROWS)},
    [FORM_NOISE] = {WITH_DEF(Action, noise, NOISE, "a noise", NULL, NULL)},
    [FORM_DAMAGE] = {WITH_DEF(Action, hit, HIT, "a damage action", NULL, NULL)},
    [FORM_SCENT] = {WITH_DEF(Action, scent, SCENT, "a scent", NULL, NULL)},
    [FORM_STIMULUS] = {WITH_DEF(Action, stimulus, STIMULUS, "a stimulus", NULL, NULL)},
    [FORM_INCREASE] = {PLAIN(Action, "an increase action", INCREASE_ROWS)},
    [FORM_DECREASE] = {PLAIN(Action, "a decrease action", DECREASE_ROWS)},
    [FORM_SET_AWARENESS] = {PLAIN(Action, "a set_awareness action", SET_AWARENESS_ROWS)},
    [FORM_SET_WARINESS] = {PLAIN(Action, "a set_wariness action", SET_WARINESS_ROWS)},
    [FORM_FORGET] = {PLAIN(Action, "a forget action", FORGET_ROWS)},
    [FORM_TRACK] = {PLAIN(Action, "a track action", TRACK_ROWS)},
    [FORM_UNTRACK] = {PLAIN(Action, "an untrack action", TRACK_ROWS)},
    [FORM_RELAY] = {WITH_DEF(Action, message, MESSAGE, "a relay action", RELAY_ROWS, NULL)},
    [FORM_SELECT] = {PLAIN(Action, "a select action", SELECT_ROWS)},
    [FORM_STOP_SEARCH] = {PLAIN(Action, "a stop_search action", STOP_SEARCH_ROWS)},
    [FORM_DIN] = {PLAIN(Action, "a din action", DIN_ROWS)},
    [FORM_OCCLUDER] = {PLAIN(Action, "an occluder action", OCCLUDER_ROWS)},
    [FORM_AMBIENT] = {PLAIN(Action, "an ambient action", AMBIENT_ROWS)},
    [FORM_CHANGE_LAMP] = {WITH_DEF(Action, lamp.def, LAMP, "a lamp action", LAMP_ROWS, NULL)},
    [FORM_SWITCH_LINK] = {PLAIN(Action, "a link action", SWITCH_LINK_ROWS)},
    [FORM_SWITCH_SENSE] = {PLAIN(Action, "a sense action", SWITCH_ROWS)},
    [FORM_EXPECT_RECORD] = {PLAIN(Expectation, "an expectation of a record", RECORD_ROWS),
                            .rules = {.alternatives = FORM_EXPECT_EVENT - FORM_EXPECT_RECORD}},
    [FORM_EXPECT_FACT] = {PLAIN(Expectation, "an expectation of a fact", FACT_ROWS)},
    [FORM_EXPECT_SCORES] = {PLAIN(Expectation, "an expectation of scores", SCORES_ROWS)},
    [FORM_EXPECT_POSE] = {PLAIN(Expectation, "an expectation of a pose", POSE_ROWS)},
    [FORM_EXPECT_EVENT] = {PLAIN(Expectation, "an expectation of events", EVENT_ROWS)},
};

const ScenarioForms wy_scenario_forms = {SPECS, FORM_COUNT};
