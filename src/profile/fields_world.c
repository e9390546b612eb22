// The rows for what the host puts into a world: actors, stimuli, messages and the level.
#include "profile/fields.h"

#define ID(key, member, text) ROW(ID, key, member, "", text)
#define NAME(key, member, text) ROW(NAME, key, member, "", text)
#define SOURCE_POSITION                                                                                                \
    {                                                                                                                  \
        VECTOR("position", position, "m", WARY_UNSET, "Where it is. By default, where its source is."),                \
            .flags = WARY_FIELD_OPTIONAL                                                                               \
    }
#define TAG                                                                                                            \
    { NAME("tag", tag, "What kind it is, for events, the blackboard and tag_weights.") }
#define EVIDENCE                                                                                                       \
    { NAME("evidence", evidence, "Gives an evidence event, once for each observer and name.") }
#define DURATION                                                                                                       \
    {                                                                                                                  \
        NUMBER("duration", duration, "s", 0, BIG, WARY_UNSET,                                                          \
               "How long its contact lasts. By default, the sense's duration."),                                       \
            .flags = WARY_FIELD_OPTIONAL                                                                               \
    }
#define CAP                                                                                                            \
    { NUMBER("max_awareness", max_awareness, "", 0, 1, 1, "It cannot raise the meter past this.") }
#define HALF_EXTENTS                                                                                                   \
    { ROW(VECTOR, "half_extents", half_extents, "m", "Half the size of a box."), BETWEEN(0, FAR_OFF) }
#define RADIUS                                                                                                         \
    { NUMBER("radius", radius, "m", 0, FAR_OFF, 0, "The radius of a sphere.") }
#define ENDLESS                                                                                                        \
    { FLAG("endless", endless, 0, "It has no top or bottom.") }

#define DEF wary_actor_def
const wary_field wy_actor_fields[] = {
    {TEXT("name", name, "Its name in explanations."), .flags = WARY_FIELD_KEY},
    {ID("profile", profile, "Makes it an observer.")},
    {TEXT("team", team, "The same team is friendly, another hostile, and none neutral.")},
    {VECTOR("position", position, "m", 0, "Where it stands.")},
    {VECTOR("facing", facing, "", 1, "Which way it looks.")},
    {VECTOR("velocity", velocity, "m/s", 0, "How it moves, for those who see it.")},
    {ROW(OFFSET, "eye", eye, "m", "Where its rays start: a height, or [forward, up, right]."), BETWEEN(-1e6, 1e6),
     .initial = 1.6},
    {ROW(OFFSETS, "points", points, "m", "What rays aim at. By default one point 1.2 m up, or 0.1 m for an item."),
     COUNTED(point_count, WARY_MAX_POINTS)},
    {NUMBER("radius", radius, "m", 0, 1e6, 0, "The size of its body. Proximity is measured between bodies."), ADDED},
    {FLAG("perceivable", perceivable, 1, "Off for the hidden or dead.")},
    {FLAG("perceiving", perceiving, 1, "Off for the asleep or stunned.")},
    {ROW(TEXTS, "tags", tags, "", "Dotted names for tag queries."), COUNTED(tag_count, WARY_MAX_TAGS)},
    {ROW(ATTRIBUTES, "attributes", attributes, "", "Named numbers from the game."),
     COUNTED(attribute_count, WARY_MAX_TAGS)},
    {NUMBER("light", light, "", 0, BIG, WARY_UNSET,
            "How well lit it is. By default, by the zones, the ambient light and the lamps."),
     .flags = WARY_FIELD_OPTIONAL},
    {NUMBER("camouflage", camouflage, "", 0, 1, 0, "How much harder it is to see; 1 is invisible.")},
    {NUMBER("acuity", acuity, "", 0, BIG, 1, "Multiplies how fast its own meters rise.")},
    {FLAG("item", item, 0, "A pickup, cover spot, grenade or body, which only an items query admits.")},
    {TEXT("gives", gives, "The attribute that a pickup refills.")},
    {TEXT("evidence", evidence, "Makes an item evidence, which each observer finds once.")},
    {FLAG("tampered", tampered, 0, "Evidence is unnoticeable until this is on.")},
    {NUMBER("alarm", alarm, "", 0, BIG, 0.3, "How far finding this evidence raises the meter.")},
    {.name = NULL}};
#undef DEF

#define DEF wary_relation_def
const wary_field wy_relation_fields[] = {
    {TEXT("from_team", from_team, "The team that regards.")},
    {ID("from_actor", from_actor, "The actor that regards.")},
    {TEXT("to_team", to_team, "The team that is regarded.")},
    {ID("to_actor", to_actor, "The actor that is regarded.")},
    {RELATIONS("relation", relation, 0, "One relation; none keeps it.")},
    {NUMBER("gain", gain, "", 0, BIG, WARY_UNSET,
            "Multiplies the awareness that such a target raises. By default 1, or 0 for a friend."),
     .flags = WARY_FIELD_OPTIONAL},
    {.name = NULL}};
#undef DEF

#define DEF wary_noise_def
const wary_field wy_noise_fields[] = {
    {ID("source", source, "Who made it, if anyone.")},
    SOURCE_POSITION,
    {NUMBER("loudness", loudness, "", 0, BIG, 1, "Its raw strength at its own position.")},
    {NUMBER("radius", radius, "m", 0, BIG, 20, "Where it has faded to nothing."), .flags = WARY_FIELD_UNLIMITED},
    TAG,
    CAP,
    DURATION,
    EVIDENCE,
    {.name = NULL}};
#undef DEF

#define DEF wary_hit_def
const wary_field wy_hit_fields[] = {{ID("target", target, "Who was hit."), .flags = WARY_FIELD_REQUIRED},
                                    {ID("source", source, "Who did it, if anyone.")},
                                    {NUMBER("amount", amount, "", 0, BIG, 1, "How much damage it did.")},
                                    SOURCE_POSITION,
                                    TAG,
                                    {.name = NULL}};
#undef DEF

#define DEF wary_scent_def
const wary_field wy_scent_fields[] = {
    {ID("source", source, "Who left it, if anyone.")},
    SOURCE_POSITION,
    {NUMBER("intensity", intensity, "", 0, BIG, 1, "Its raw strength when fresh.")},
    {NUMBER("radius", radius, "m", 0, BIG, 1, "How far it reaches when fresh.")},
    {NUMBER("growth", growth, "m/s", 0, BIG, 0, "How fast it spreads.")},
    {NUMBER("lifetime", lifetime, "s", 0, BIG, 10, "How long it takes to fade to nothing."),
     .flags = WARY_FIELD_ABOVE_MIN},
    TAG,
    EVIDENCE,
    {.name = NULL}};
#undef DEF

#define DEF wary_stimulus_def
const wary_field wy_stimulus_fields[] = {
    {NAME("sense", sense, "A custom sense of the observer."), .flags = WARY_FIELD_REQUIRED},
    {ID("observer", observer, "Who senses it."), .flags = WARY_FIELD_REQUIRED},
    {ID("source", source, "Who caused it, if anyone.")},
    {NUMBER("strength", strength, "", -BIG, BIG, 1, "Its raw strength.")},
    SOURCE_POSITION,
    DURATION,
    CAP,
    TAG,
    {.name = NULL}};
#undef DEF

#define DEF wary_message_def
const wary_field wy_message_fields[] = {
    {ID("from", from, "Who tells."), .flags = WARY_FIELD_REQUIRED},
    {ID("target", target, "Whom it tells of. By default, everyone whose meter is above 0."), ADDED},
    {NUMBER("radius", radius, "m", 0, BIG, WARY_UNLIMITED,
            "How far away its friends hear, where no recipients are listed."),
     .flags = WARY_FIELD_UNLIMITED},
    {NUMBER("delay", delay, "s", 0, BIG, 0, "How long the word takes.")},
    {NUMBER("fidelity", fidelity, "", 0, 1, 1, "The share of each meter that arrives.")},
    {INTEGER("max_recipients", max_recipients, 0, WARY_MAX_ACTORS, 0,
             "Only this many of its friends hear, the nearest, where no recipients are listed; 0 is no limit."),
     ADDED},
    {FLAG("news_only", news_only, 0,
          "It gives a relayed event only for a new target, a higher stage or another position."),
     ADDED},
    {FLAG("shout", shout, 0,
          "It travels as a shout: through the air and round corners, with less reach through each wall or door."),
     ADDED},
    {.name = NULL}};
#undef DEF

#define DEF wary_occluder_def
const wary_field wy_occluder_fields[] = {
    {TEXT("name", name, "Its name in scripts and explanations.")},
    {CHOICE("shape", shape, WORDS("box", "sphere", "wall", "mesh"), WARY_SHAPE_BOX, "What it is.")},
    {ID("mesh", mesh, "The triangles of a mesh.")},
    {VECTOR("position", position, "m", 0, "Where its origin is.")},
    HALF_EXTENTS,
    RADIUS,
    {VECTOR("from", from, "m", 0, "One end of a wall.")},
    {VECTOR("to", to, "m", 0, "The other end of a wall.")},
    ENDLESS,
    {NUMBER("passes_sight", passes_sight, "", 0, 1, 0, "The share of sight that gets through it.")},
    {NUMBER("passes_sight_per_meter", passes_sight_per_meter, "", 0, 1, WARY_UNSET,
            "For smoke, in place of passes_sight: the share of sight that gets through each metre of it."),
     .flags = WARY_FIELD_OPTIONAL | WARY_FIELD_ADDED},
    {NUMBER("passes_sound", passes_sound, "", 0, 1, 0.5, "The share of sound that gets through it.")},
    {FLAG("solid", solid, -1,
          "Whether it stops touch, scent and feet. By default, unless it passes what smoke or a bush would."),
     .flags = WARY_FIELD_OPTIONAL | WARY_FIELD_ADDED},
    {FLAG("door", door, 0, "It can be walked through, and sound that goes round corners can pass it, by passes_sound."),
     ADDED},
    {ID("owner", owner, "An actor whose rays, to or from it, ignore it.")},
    {FLAG("enabled", enabled, 1, "Whether it blocks anything.")},
    {.name = NULL}};
#undef DEF

#define DEF wary_zone_def
const wary_field wy_zone_fields[] = {{CHOICE("kind", kind, WORDS("light", "din"), WARY_ZONE_LIGHT, "What it sets.")},
                                     {CHOICE("shape", shape, WORDS("box", "sphere"), WARY_SHAPE_BOX, "What it is.")},
                                     {VECTOR("position", position, "m", 0, "Its centre.")},
                                     HALF_EXTENTS,
                                     RADIUS,
                                     ENDLESS,
                                     {NUMBER("level", level, "", 0, BIG, 1, "The light or the din within it.")},
                                     {.name = NULL}};
#undef DEF

#define DEF wary_lamp_def
const wary_field wy_lamp_fields[] = {
    {TEXT("name", name, "Its name in scripts and explanations.")},
    {VECTOR("position", position, "m", WARY_UNSET, "Where it is. With a direction and no position, it is a sun."),
     .flags = WARY_FIELD_OPTIONAL},
    {VECTOR("direction", direction, "", WARY_UNSET, "The way that a spot or a sun shines."),
     .flags = WARY_FIELD_OPTIONAL},
    {NUMBER("fov", fov, "deg", 0, 360, 360, "The full angle of a spot's cone."), .flags = WARY_FIELD_ABOVE_MIN},
    {NUMBER("range", range, "m", 0, 1e6, WARY_UNSET,
            "Where it has faded to nothing, by default 10. A sun does not fade, and casts shadows this far, by default "
            "1000."),
     .flags = WARY_FIELD_OPTIONAL | WARY_FIELD_ABOVE_MIN},
    {NUMBER("intensity", intensity, "", 0, BIG, 1, "The light that it adds at its own position.")},
    {ID("carrier", carrier, "The actor that carries it, in place of a position. It points the way that one faces.")},
    {ROW(OFFSET, "offset", offset, "m", "Where it is on its carrier: a height, or [forward, up, right]."),
     BETWEEN(-1e6, 1e6), .initial = 1.2},
    {FLAG("enabled", enabled, 1, "Whether it is lit.")},
    {.name = NULL}};
#undef DEF

#define DEF wary_ground_def
const wary_field wy_ground_fields[] = {
    {NUMBER("cell_size", cell_size, "m", 0.1, 8, 0.5,
            "The ground's grain. An opening 1.8 times as wide is always found.")},
    {NUMBER("step_height", step_height, "m", 0, 100, 0.4, "The highest step that can be walked up or down.")},
    {NUMBER("max_slope", max_slope, "deg", 0, 80, 45, "The steepest floor that can be walked on.")},
    {NUMBER("headroom", headroom, "m", 0.25, 100, 1.7, "The lowest ceiling that can be walked under.")},
    {NUMBER("max_sill", max_sill, "m", 0, 1000, 1.8,
            "The highest wall or window sill that sound goes over, so that rooms need no ceilings.")},
    {NUMBER("plane", plane, "m", -FAR_OFF, FAR_OFF, 0,
            "The height at which actors stand where the level has no floor.")},
    {NUMBER("budget", budget, "1/s", 1, BIG, 60000,
            "The work that all searches and places may do, of which a ray or a piece of floor is 1. The rest waits."),
     .flags = WARY_FIELD_UNLIMITED},
    {.name = NULL}};
#undef DEF

#define DEF wary_link_def
const wary_field wy_link_fields[] = {
    {TEXT("name", name, "Its name in scripts and explanations.")},
    {VECTOR("from", from, "m", 0, "One end.")},
    {VECTOR("to", to, "m", 0, "The other end.")},
    {NUMBER("extra_length", extra_length, "m", 0, 1e6, 0, "How much longer it is than the straight line.")},
    {FLAG("walkable", walkable, 1, "Off for a vent or a pipe that only sound takes.")},
    {FLAG("one_way", one_way, 0, "It is walked only from `from` to `to`, as a drop is. Sound goes both ways.")},
    {NUMBER("passes_sound", passes_sound, "", 0, 1, 1, "The share of sound that gets through it.")},
    {FLAG("enabled", enabled, 1, "Whether anything takes it.")},
    {.name = NULL}};
#undef DEF

#define DEF wary_mesh_def
const wary_field wy_mesh_fields[] = {
    {TEXT("name", name, "Its name, by which saves find it.")},
    {INTEGER("vertex_stride", vertex_stride, 12, 4096, 12, "Bytes from one vertex to the next.")},
    {.name = NULL}};
#undef DEF

#define DEF wary_world_def
const wary_field wy_world_fields[] = {
    {CHOICE("up", up, WORDS("y", "z"), WARY_UP_Y, "The axis that points up.")},
    {FLAG("left_handed", left_handed, 0, "Whether the host's axes are left-handed.")},
    {NUMBER("units_per_meter", units_per_meter, "", 1e-6, 1e6, 1, "How many of the host's units make a metre.")},
    {CHOICE("simd", simd, WORDS("best", "scalar", "simd4", "simd8"), WARY_SIMD_BEST, "The widest path to use.")},
    {.name = NULL}};
#undef DEF

#define DEF wary_draw_def
const wary_field wy_draw_fields[] = {{ROW(CHOICES, "kinds", kinds, "", "What to draw."), .initial = WARY_DRAW_ALL,
                                      .choices = WORDS("cones", "rays", "noises", "scents", "memories", "meters",
                                                       "targets", "lamps", "ways", "ground", "search", "places")},
                                     {ID("observer", observer, "Whose to draw; none is everyone's.")},
                                     {FLAG("lines_only", lines_only, 0, "Spheres, cones and points come as lines.")},
                                     {.name = NULL}};
#undef DEF
