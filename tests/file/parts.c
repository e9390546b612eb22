// The parts of a mesh entry: which triangles they pick, and how the player treats them.
#include "support.h"

#define HEAD "wary: 1\nduration: 3\nactors: {cat: }\nlevel:\n  meshes:\n"
#define ENTRY(parts) "  - {file: house, parts: [" parts "]}\n"

typedef struct Pane {
    const char *nodes[2];
    const char *material;
    int32_t transparent;
} Pane;

// Pane i stands across x = 5, and covers (y, z) = (0.5, 2i + 0.5).
static const Pane PANES[] = {{{"House", "Wall"}, "Stone", 0},
                             {{"House", "Window"}, "Glass", 1},
                             {{"Garden", "Tree.001"}, "Leaves", 1},
                             {{"Garden", "Tree.002"}, "Leaves", 1},
                             {{"Garden", "Shed"}, "Glass", 1}};

// The context, if there is one, is the up axis to declare.
static void read_house(void *up, const char *path, wary_reply *reply) {
    (void)path;
    if (up) {
        wary_reply_up(reply, *(int32_t *)up);
    }
    wary_mesh_def def;
    wary_mesh_def_init(&def, sizeof def);
    def.vertex_count = 3;
    def.triangle_count = 1;
    for (size_t i = 0; i < COUNT(PANES); i++) {
        float z = 2 * (float)i;
        def.vertices = (const float[]){5, 0, z, 5, 2, z, 5, 0, z + 2};
        wary_reply_part(reply, &def, PANES[i].nodes, 2, PANES[i].material, PANES[i].transparent);
    }
}

typedef struct Played {
    wary_file *file;
    wary_player *player;
    wary_file_error error;
} Played;

static wary_status start(Played *played, const char *text, int32_t *up) {
    *played = (Played){0};
    wary_player_def def;
    wary_player_def_init(&def, sizeof def);
    def.read_mesh = read_house;
    def.context = up;
    wary_status status = wary_file_parse(text, &played->file, &played->error, sizeof played->error);
    return status ? status
                  : wary_player_create(played->file, &def, &played->player, &played->error, sizeof played->error);
}

static void finish(const Played *played) {
    wary_player_destroy(played->player);
    wary_file_destroy(played->file);
}

static double passes(const Played *played, int32_t purpose, double y, double z) {
    wary_ray ray = {.from = {0, y, z}, .to = {10, y, z}, .purpose = purpose};
    assert_int_equal(wary_rays_cast(wary_player_world(played->player), &ray, sizeof ray, 1, 0), WARY_OK);
    return ray.transmission;
}

static void assert_panes(const Played *played, int32_t purpose, const double expected[5]) {
    for (size_t i = 0; i < COUNT(PANES); i++) {
        assert_near(passes(played, purpose, 0.5, 2 * (double)i + 0.5), expected[i]);
    }
}

static wary_occluder_def occluder_at(const Played *played, uint32_t index) {
    wary_occluder_def def;
    wary_id id = wary_player_occluder_at(played->player, index);
    assert_int_equal(wary_occluder_get(wary_player_world(played->player), id, &def, sizeof def), WARY_OK);
    return def;
}

TEST(the_last_part_that_matches_wins) {
    Played played;
    succeed(start(&played,
                  HEAD "  - file: house\n    name: manor\n    passes_sound: 0.1\n    parts:\n"
                       "    - {materials: [Glass, Leaves], passes_sight: 0.8}\n"
                       "    - {nodes: 'T*.*2', leave_out: true}\n"
                       "    - {nodes: Garden, materials: Glass, passes_sound: 0.6}\n",
                  NULL),
            &played.error);
    assert_panes(&played, WARY_RAY_SIGHT, (double[]){0, 0.8, 0.8, 1, 0});
    assert_panes(&played, WARY_RAY_SOUND, (double[]){0.1, 0.1, 0.1, 1, 0.6});
    assert_string_equal(occluder_at(&played, 0).name, "manor");
    assert_string_equal(occluder_at(&played, 1).name, "manor: Glass, Leaves");
    assert_int_equal(wary_player_mesh(played.player, occluder_at(&played, 1).mesh)->triangle_count, 2);
    assert_int_equal(wary_player_occluder_at(played.player, 3), 0);
    finish(&played);
}

TEST(entries_share_meshes_only_if_they_are_divided_alike) {
    Played played;
    succeed(start(&played,
                  HEAD ENTRY("{nodes: Wall, passes_sight: 0.1}") ENTRY("{nodes: Wall, passes_sight: 0.2}")
                      ENTRY("{nodes: Wall, leave_out: true}") ENTRY("{nodes: Shed, leave_out: true}"),
                  NULL),
            &played.error);
    assert_int_equal(occluder_at(&played, 1).mesh, occluder_at(&played, 3).mesh);
    assert_near(occluder_at(&played, 3).passes_sight, 0.2);
    assert_int_not_equal(occluder_at(&played, 4).mesh, occluder_at(&played, 0).mesh);
    assert_int_not_equal(occluder_at(&played, 4).mesh, occluder_at(&played, 5).mesh);
    finish(&played);
}

#define SCRIPTED(parts)                                                                                                \
    HEAD "  - {file: house, name: manor, owner: late, parts: [{nodes: Garden, leave_out: true}" parts "]}\n"           \
         "script:\n- {at: 1, occluder: {name: manor, yaw: 180}}\n- {at: 1, spawn: {actor: late}}\n"                    \
         "- {at: 2, occluder: {name: manor, enabled: false}}\n"

TEST(parts_move_switch_and_are_saved_together) {
    Played played;
    Played other;
    const char *text = SCRIPTED(", {materials: Glass, nodes: House, passes_sight: 0.5}");
    succeed(start(&played, text, NULL), &played.error);
    seek(played.player, 1.5);
    // It has turned about the centre of what is left, so wall and window have changed places.
    assert_panes(&played, WARY_RAY_SIGHT, (double[]){0.5, 0, 1, 1, 1});
    assert_int_equal(occluder_at(&played, 1).owner, wary_player_id(played.player, "late"));
    static char save[65536];
    uint64_t length;
    assert_int_equal(wary_player_save(played.player, save, sizeof save, &length), WARY_OK);
    seek(played.player, 2.5);
    assert_panes(&played, WARY_RAY_SIGHT, (double[]){1, 1, 1, 1, 1});
    seek(played.player, 0.5);
    assert_panes(&played, WARY_RAY_SIGHT, (double[]){0, 0.5, 1, 1, 1});

    succeed(start(&other, text, NULL), &other.error);
    succeed(wary_player_load(other.player, save, length, &other.error, sizeof other.error), &other.error);
    assert_panes(&other, WARY_RAY_SIGHT, (double[]){0.5, 0, 1, 1, 1});
    finish(&other);
    succeed(start(&other, SCRIPTED(""), NULL), &other.error);
    assert_int_equal(wary_player_load(other.player, save, length, NULL, 0), WARY_BAD_DATA);
    finish(&other);
    finish(&played);
}

TEST(a_mesh_that_knows_its_up_axis_stands_upright) {
    Played played;
    succeed(start(&played, HEAD ENTRY(""), &(int32_t){WARY_UP_Z}), &played.error);
    assert_true(passes(&played, WARY_RAY_SIGHT, 8.5, -0.5) == 0 && passes(&played, WARY_RAY_SIGHT, 0.5, 8.5) == 1);
    finish(&played);
    succeed(start(&played, HEAD ENTRY("") "up: z", &(int32_t){WARY_UP_Y}), &played.error);
    assert_true(passes(&played, WARY_RAY_SIGHT, -8.5, 0.5) == 0 && passes(&played, WARY_RAY_SIGHT, 0.5, 8.5) == 1);
    finish(&played);
    assert_int_equal(start(&played, HEAD ENTRY(""), &(int32_t){7}), WARY_INVALID);
    finish(&played);
}

TEST(mistakes_name_their_place) {
    static const char *const MISTAKES[][2] = {
        {HEAD ENTRY("{nodes: [Wall, Windw], leave_out: true}"),
         ":6:42: 'house' has no triangles of a node called 'Windw'; did you mean 'Window'?"},
        {HEAD ENTRY("{materials: 'x*', leave_out: true}"), "Its materials: Stone, Glass, Leaves"},
        {HEAD ENTRY("{nodes: Glass, leave_out: true}"), "'Glass' is not a node; write it under 'materials'"},
        {HEAD ENTRY("{nodes: Wall, materials: Glass, leave_out: true}"), ":6:27: in 'house', none of these nodes"},
        {HEAD ENTRY("{nodes: '*', leave_out: true}"), "the parts leave out all of 'house'"},
        {HEAD ENTRY("{leave_out: true}"), "needs 'nodes' or 'materials'"},
        {HEAD ENTRY("{nodes: [], materials: Glass, leave_out: true}"), "needs at least 1"},
        {HEAD ENTRY("{nodes: Wall}"), "needs 'leave_out', 'passes_sight', 'passes_sound', 'solid' or 'door'"},
        {HEAD ENTRY("{nodes: Wall, leave_out: true, passes_sound: 1}"), "cannot have passes_sound"}};
    for (size_t i = 0; i < COUNT(MISTAKES); i++) {
        Played played;
        assert_int_not_equal(start(&played, MISTAKES[i][0], NULL), WARY_OK);
        assert_contains(played.error.text, MISTAKES[i][1]);
        finish(&played);
    }
}

TEST(transparent_materials_are_listed_until_the_entry_deals_with_them) {
    wary_file *file = parse(HEAD "  - {file: house, passes_sight: 0}\n" ENTRY(
        "{nodes: Window, passes_sight: 0}, {materials: Leaves, leave_out: true}, {nodes: Shed, passes_sound: 1}")
                                ENTRY(""));
    wary_level_warning warnings[2];
    wary_file_error error;
    uint32_t count;
    succeed(wary_file_check_level(file, read_house, NULL, warnings, sizeof *warnings, 2, &count, &error, sizeof error),
            &error);
    assert_int_equal(count, 3);
    assert_string_equal(warnings[0].material, "Glass");
    assert_string_equal(warnings[0].path, "level.meshes[1]");
    assert_int_equal(warnings[1].line, 8);
    assert_int_equal(wary_file_check_level(file, NULL, NULL, NULL, 0, 0, &count, NULL, 0), WARY_INVALID);
    wary_file_destroy(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_part_that_matches_wins),
        cmocka_unit_test(entries_share_meshes_only_if_they_are_divided_alike),
        cmocka_unit_test(parts_move_switch_and_are_saved_together),
        cmocka_unit_test(a_mesh_that_knows_its_up_axis_stands_upright),
        cmocka_unit_test(mistakes_name_their_place),
        cmocka_unit_test(transparent_materials_are_listed_until_the_entry_deals_with_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
