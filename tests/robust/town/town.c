// The town's level and citizens.
#include "robust/town/town.h"

static const double BLOCK_METERS = 19;

double town_chance(uint64_t who, uint64_t what) {
    uint64_t bits = (who + 1) * 0x9e3779b97f4a7c15U + what;
    for (int round = 0; round < 3; round++) {
        bits = (bits ^ bits >> 29) * 0xd1342543de82ef95U;
    }
    return (double)(bits >> 11) / 9007199254740992.0;
}

void town_vector(const Town *town, double east, double up, double north, double vector[3]) {
    bool z_up = town->def.up == WARY_UP_Z;
    vector[0] = east * town->def.units_per_meter;
    vector[1] = (z_up ? north : up) * town->def.units_per_meter;
    vector[2] = (z_up ? up : north) * town->def.units_per_meter;
}

void town_place(const Town *town, double east, double up, double north, double place[3]) {
    town_vector(town, east + town->distance_out, up, north - town->distance_out, place);
}

static void place_in_block(const Town *town, uint32_t block, double east, double up, double north, double place[3]) {
    uint32_t row = block / town->blocks_across;
    town_place(town, block % town->blocks_across * BLOCK_METERS + east, up, row * BLOCK_METERS + north, place);
}

// Goes from 0 to 1 and back.
static double pace(double phase) {
    return fabs(phase - 2 * floor(phase / 2) - 1);
}

wary_pose town_pose(const Town *town, uint32_t citizen, double time) {
    double east = town_chance(citizen, 0) * 2 + time * 0.13;
    double north = town_chance(citizen, 1) * 2 + time * 0.09;
    double turn = town_chance(citizen, 2) * 2 + time * 0.4;
    wary_pose pose = {.actor = town->citizens[citizen]};
    place_in_block(town, citizen / CITIZENS_PER_BLOCK, pace(east) * BLOCK_METERS, town_chance(citizen, 3),
                   pace(north) * BLOCK_METERS, pose.position);
    town_vector(town, pace(turn) - 0.5, 0.03, pace(turn + 0.5) - 0.5, pose.facing);
    town_vector(town, pace(east) - 0.5, 0, pace(north) - 0.5, pose.velocity);
    return pose;
}

static void cast_citizen(const Town *town, uint32_t part, wary_actor_def *def) {
    static const Role roles[] = {GUARD, GUARD, GUARD, HOUND, TURRET, STALKER};
    static const char *const tags[] = {"person.thief", "pickup.health"};
    static const wary_offset points[] = {{0, 1.7, 0}, {0.1, 1, 0.3}, {-0.1, 0.3, -0.3}};
    static const wary_attribute attributes[] = {{40, "health", NULL}, {100, "max_health", NULL}};
    if (part < COUNT(roles)) {
        def->profile = town->profiles[roles[part]];
        def->team = "watch";
        def->attributes = attributes;
        def->attribute_count = COUNT(attributes);
    } else if (part < 10) {
        def->name = "thief";
        def->team = part < 9 ? "thieves" : "cats";
        def->tags = &tags[0];
        def->tag_count = 1;
        def->points = points;
        def->point_count = part % 4;
    } else if (part == 10) {
        def->item = 1;
        def->tags = &tags[1];
        def->tag_count = 1;
        def->gives = "health";
    } else {
        def->item = def->tampered = 1;
        def->evidence = "corpse";
    }
}

void town_add_citizen(Town *town, uint32_t citizen) {
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    def.user_data = citizen;
    def.acuity = 0.5 + town_chance(citizen, 4);
    town_place(town, 0, 0, 0, def.position);
    cast_citizen(town, citizen % CITIZENS_PER_BLOCK, &def);
    MUST(&town->host, wary_actor_create(town->host.world, &def, &town->citizens[citizen]));
}

// A crumpled sheet, standing up.
static void build_mesh(Town *town) {
    enum { SIDE = 5, QUADS = (SIDE - 1) * (SIDE - 1) };
    float vertices[SIDE * SIDE][3];
    uint32_t indices[QUADS][6];
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t row = i / SIDE;
        double vertex[3];
        town_vector(town, i % SIDE, row * 0.7, town_chance(i, 5), vertex);
        for (int axis = 0; axis < 3; axis++) {
            vertices[i][axis] = (float)vertex[axis];
        }
    }
    for (uint32_t quad = 0; quad < QUADS; quad++) {
        static const uint32_t corners[6] = {0, 1, SIDE, 1, SIDE + 1, SIDE};
        for (int corner = 0; corner < 6; corner++) {
            indices[quad][corner] = quad + quad / (SIDE - 1) + corners[corner];
        }
    }
    wary_mesh_def def;
    wary_mesh_def_init(&def, sizeof def);
    def.name = "hedge";
    def.vertices = vertices[0];
    def.vertex_count = SIDE * SIDE;
    def.indices = indices[0];
    def.triangle_count = 2 * QUADS;
    MUST(&town->host, wary_mesh_create(town->host.world, &def, &town->mesh));
}

static wary_id add_occluder(Town *town, uint32_t block, int32_t shape) {
    uint32_t which = block * 4 + (uint32_t)shape;
    wary_occluder_def def;
    wary_occluder_def_init(&def, sizeof def);
    def.shape = shape;
    def.mesh = shape == WARY_SHAPE_MESH ? town->mesh : 0;
    def.endless = shape != WARY_SHAPE_MESH && block % 3 == 1;
    def.passes_sight = town_chance(which, 6) < 0.5 ? 0 : town_chance(which, 7);
    def.radius = 1.3 * town->def.units_per_meter;
    def.rotation[town->def.up == WARY_UP_Z ? 2 : 1] = town_chance(which, 8) * 4 - 2;
    def.rotation[0] = def.endless || shape == WARY_SHAPE_WALL ? 0 : 0.1;
    place_in_block(town, block, town_chance(which, 9) * BLOCK_METERS, 0.4, town_chance(which, 10) * BLOCK_METERS,
                   def.position);
    town_vector(town, 1.5, 2, 0.2, def.half_extents);
    town_vector(town, 3, 0, 1, def.to);
    if (shape == WARY_SHAPE_SPHERE && block % 2 == 0) {
        def.passes_sight = 0;
        def.passes_sight_per_meter = 0.63;
    }
    wary_id occluder;
    MUST(&town->host, wary_occluder_create(town->host.world, &def, &occluder));
    return occluder;
}

static wary_id add_zone(Town *town, uint32_t block, int32_t kind) {
    wary_zone_def def;
    wary_zone_def_init(&def, sizeof def);
    def.kind = kind;
    def.shape = (block + (uint32_t)kind) % 2 ? WARY_SHAPE_BOX : WARY_SHAPE_SPHERE;
    def.level = town_chance(block, 11) * 0.6;
    def.radius = 4 * town->def.units_per_meter;
    town_vector(town, 4, 3, 3, def.half_extents);
    place_in_block(town, block, 5 + 8 * kind, 0, 9, def.position);
    wary_id zone;
    MUST(&town->host, wary_zone_create(town->host.world, &def, &zone));
    return zone;
}

// With a carrier it is a torch, and otherwise a street lamp.
static wary_id add_lamp(Town *town, uint32_t block, wary_id carrier) {
    wary_lamp_def def;
    wary_lamp_def_init(&def, sizeof def);
    def.carrier = carrier;
    def.fov = carrier ? 70 : 360;
    def.range = 9 + 6 * town_chance(block, 12);
    def.offset.right = 0.3;
    place_in_block(town, block, 8, 3.5, 7, def.position);
    wary_id lamp;
    MUST(&town->host, wary_lamp_create(town->host.world, &def, &lamp));
    return lamp;
}

static wary_id add_vent(Town *town, uint32_t block) {
    wary_link_def def;
    wary_link_def_init(&def, sizeof def);
    def.passes_sound = 0.9;
    place_in_block(town, block, 3, 0.3, 4, def.from);
    place_in_block(town, block, 9, 1.1, 11, def.to);
    wary_id link;
    MUST(&town->host, wary_link_create(town->host.world, &def, &link));
    return link;
}

static void build_block(Town *town, uint32_t block) {
    town->door = add_occluder(town, block, WARY_SHAPE_BOX);
    add_occluder(town, block, WARY_SHAPE_SPHERE);
    add_occluder(town, block, WARY_SHAPE_WALL);
    add_occluder(town, block, WARY_SHAPE_MESH);
    town->zone = add_zone(town, block, WARY_ZONE_LIGHT);
    add_zone(town, block, WARY_ZONE_DIN);
    town->lamp = add_lamp(town, block, 0);
    town->link = add_vent(town, block);
}

void town_build(Town *town, const wary_world_def *def) {
    Host *host = &town->host;
    host_open(host, def);
    MUST(host, wary_world_get(host->world, &town->def, sizeof town->def));
    town_register(town);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        Draft draft;
        draft_profile(&draft, role);
        MUST(host, wary_profile_create(host->world, &draft.profile, &town->profiles[role]));
    }
    uint32_t blocks = (town->citizen_count + CITIZENS_PER_BLOCK - 1) / CITIZENS_PER_BLOCK;
    town->blocks_across = (uint32_t)ceil(sqrt(blocks));
    build_mesh(town);
    for (uint32_t block = 0; block < blocks; block++) {
        build_block(town, block);
    }
    for (uint32_t citizen = 0; citizen < town->citizen_count; citizen++) {
        town_add_citizen(town, citizen);
        if (citizen % CITIZENS_PER_BLOCK == 0) {
            add_lamp(town, citizen / CITIZENS_PER_BLOCK, town->citizens[citizen]);
        }
    }
    MUST(host, wary_world_set_ambient(host->world, 0.7));
    wary_relation_def cats;
    wary_relation_def_init(&cats, sizeof cats);
    cats.from_team = "watch";
    cats.to_team = "cats";
    cats.relation = WARY_NEUTRAL;
    cats.gain = 0.3;
    MUST(host, wary_relation_set(host->world, &cats));
}
