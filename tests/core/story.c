#include "story_parts.h"

const char *roll_team(Story *story) {
    static const char *const TEAMS[] = {"guards", "guards", "guards", "thieves", "cats", NULL};
    return TEAMS[roll_below(&story->dice, COUNT(TEAMS))];
}

// From metres with Y up to the world's own terms.
static void convert(const Story *story, double vector[3]) {
    wary_world_def def;
    OK(story->world, wary_world_get(story->world, &def, sizeof def));
    if (def.up == WARY_UP_Z) {
        memcpy(vector, XYZ(vector[0], -vector[2], vector[1]), 3 * sizeof *vector);
    }
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] *= def.units_per_meter;
    }
}

void roll_vector(Story *story, double reach, double vector[3]) {
    vector[0] = roll_finely(&story->dice, -reach, reach);
    vector[1] = roll_or(&story->dice, 4, 0, reach / 4, 0);
    vector[2] = roll_finely(&story->dice, -reach, reach);
    convert(story, vector);
}

// Half extents, of which the first also serves as a radius.
static void roll_size(Story *story, double size[3]) {
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = roll(&story->dice, 0.5, 3);
    }
    convert(story, size);
    size[1] = fabs(size[1]);
}

void define_design(Story *story, uint32_t index) {
    static const char *const NAMES[STORY_PROFILES] = {"first", "second", "third"};
    Design design;
    design_profile(&design, &(Dice){story->designs[index], story->dice.round}, story->features);
    design.def.name = NAMES[index];
    wary_id *profile = &story->profiles[index];
    *profile = wary_profile_find(story->world, NAMES[index]);
    OK(story->world, *profile ? wary_profile_update(story->world, *profile, &design.def)
                              : wary_profile_create(story->world, &design.def, profile));
}

static wary_id add_screen_mesh(const Story *story) {
    double corners[3][3] = {{-4, 0, 0}, {4, 0, 0}, {0, 5, 0}};
    float vertices[9];
    for (int corner = 0; corner < 3; corner++) {
        convert(story, corners[corner]);
        for (int axis = 0; axis < 3; axis++) {
            vertices[3 * corner + axis] = (float)corners[corner][axis];
        }
    }
    wary_mesh_def def;
    wary_mesh_def_init(&def, sizeof def);
    def.vertices = vertices;
    def.vertex_count = 3;
    def.triangle_count = 1;
    wary_id mesh;
    OK(story->world, wary_mesh_create(story->world, &def, &mesh));
    return mesh;
}

static void define_all(Story *story) {
    for (uint32_t i = 0; i < STORY_PROFILES; i++) {
        define_design(story, i);
    }
}

void story_furnish(Story *story) {
    define_all(story);
    add_screen_mesh(story);
}

static void build_level(Story *story) {
    for (int32_t shape = WARY_SHAPE_BOX; shape <= WARY_SHAPE_MESH; shape++) {
        wary_occluder_def def;
        wary_occluder_def_init(&def, sizeof def);
        def.shape = shape;
        def.mesh = shape == WARY_SHAPE_MESH ? add_screen_mesh(story) : 0;
        roll_vector(story, STORY_REACH, def.position);
        roll_vector(story, 4, def.to);
        roll_size(story, def.half_extents);
        def.radius = def.half_extents[0];
        def.passes_sight = roll_or(&story->dice, 3, 0, 1, 0);
        if (shape <= WARY_SHAPE_SPHERE && def.passes_sight == 0 && one_in(&story->dice, 2)) {
            def.passes_sight_per_meter = roll(&story->dice, 0, 1);
        }
        def.door = one_in(&story->dice, 4);
        OK(story->world, wary_occluder_create(story->world, &def, &story->door));
    }
    for (int32_t kind = WARY_ZONE_DIN; kind >= WARY_ZONE_LIGHT; kind--) {
        wary_zone_def def;
        wary_zone_def_init(&def, sizeof def);
        def.kind = kind;
        def.shape = kind == WARY_ZONE_DIN ? WARY_SHAPE_SPHERE : WARY_SHAPE_BOX;
        roll_vector(story, STORY_REACH, def.position);
        roll_size(story, def.half_extents);
        def.radius = def.half_extents[0];
        def.level = roll(&story->dice, 0, 0.6);
        OK(story->world, wary_zone_create(story->world, &def, &story->zone));
    }
}

void spawn(Story *story, uint32_t index) {
    static const wary_offset POINTS[] = {{0, 1.5, 0}, {0.2, 0.8, 0.4}, {0, 0.2, -0.4}};
    static const wary_offset LONG_POINTS[COUNT(POINTS)] = {{5, 1, 0}, {-4, 4, 1}, {0, -1, 0}};
    Dice *dice = &story->dice;
    wary_actor_def def = actor_at(NULL, 0, 0);
    roll_vector(story, STORY_REACH, def.position);
    roll_vector(story, 1, def.facing);
    def.profile = index < STORY_OBSERVERS ? story->profiles[roll_below(dice, STORY_PROFILES)] : 0;
    def.team = roll_team(story);
    def.item = index >= STORY_CAST - STORY_ITEMS;
    def.evidence = index == STORY_CAST - 1 ? "theft" : NULL;
    const char *tag = def.item ? "loot.gold" : one_in(dice, 3) ? "sly" : "plain";
    def.tags = &tag;
    def.tag_count = 1;
    def.points = POINTS;
    def.point_count = roll_below(dice, COUNT(POINTS) + 1);
    def.acuity = roll_or(dice, 3, 0.3, 1.5, 1);
    // A few are large, in their radius or in how far their points reach.
    def.radius = roll_or(dice, 3, 0, 2, 0);
    def.points = one_in(dice, 6) ? LONG_POINTS : def.points;
    def.eye.up = roll_or(dice, 4, 0, 5, def.eye.up);
    story->cast[index] = add_actor(story->world, &def);
}

// The first is a sun, and the next two are carried.
void light_lamp(Story *story, uint32_t index) {
    Dice *dice = &story->dice;
    wary_lamp_def def;
    wary_lamp_def_init(&def, sizeof def);
    if (index > 0) {
        roll_vector(story, STORY_REACH, def.position);
    }
    roll_vector(story, 1, def.direction);
    def.carrier = index == 1 || index == 2 ? story->cast[roll_below(dice, STORY_CAST)] : 0;
    def.offset.right = roll_or(dice, 2, 0, 0.5, 0);
    def.range = roll(dice, 4, 16);
    def.intensity = roll(dice, 0.1, index > 0 ? 1.5 : 0.3);
    def.fov = roll_or(dice, 2, 20, 200, 360);
    def.name = index % 2 ? "lantern" : NULL;
    OK(story->world, wary_lamp_create(story->world, &def, &story->lamps[index]));
}

Story story_begin(wary_world *world, uint64_t seed, uint32_t features) {
    Story story = {.world = world, .dice = {seed, seed % 2}, .features = features};
    for (uint32_t i = 0; i < STORY_PROFILES; i++) {
        story.designs[i] = roll_below(&story.dice, UINT32_MAX);
    }
    define_all(&story);
    build_level(&story);
    for (uint32_t i = 0; i < STORY_CAST; i++) {
        spawn(&story, i);
    }
    if (!one_in(&story.dice, 3)) {
        OK(world, wary_world_set_ambient(world, roll(&story.dice, 0, 0.7)));
        for (uint32_t i = 0; i < STORY_LAMPS; i++) {
            light_lamp(&story, i);
        }
    }
    if ((features & RAY_BUDGET) && !one_in(&story.dice, 3)) {
        OK(world, wary_world_set_ray_budget(world, 2 + roll_below(&story.dice, 12)));
    }
    return story;
}

const wary_profile_def *profile_def_of(wary_world *world, wary_id observer) {
    wary_actor_def def;
    OK(world, wary_actor_get(world, observer, &def, sizeof def));
    return wary_profile_get(world, def.profile);
}

uint32_t list_records(const wary_world *world, wary_id observer, wary_record records[MOST_RECORDS]) {
    uint32_t count;
    OK(world, wary_records_of(world, observer, records, sizeof *records, MOST_RECORDS, &count));
    assert_true(count <= MOST_RECORDS);
    return count;
}

uint64_t digest_events(const wary_world *world) {
    uint64_t digest = 1;
    for (uint32_t i = 0; wary_event_at(world, i); i++) {
        wary_event event = *wary_event_at(world, i);
        const char *name = wary_name_text(world, event.name);
        const char *tag = wary_name_text(world, event.tag);
        event.name = event.tag = 0;
        digest = digest_bytes(digest, tag, strlen(tag));
        digest = digest_bytes(digest_bytes(digest, &event, sizeof event), name, strlen(name));
    }
    return digest;
}
