// Every kind of debug drawing, in centimetres so that the units show.
#include "groups.h"
#include "support.h"

enum { MOST_DRAWINGS = 512 };

typedef struct Stage {
    wary_world *world;
    wary_id guard, mate, seen, heard;
    wary_drawing drawings[MOST_DRAWINGS];
} Stage;

// Half a second after a thief behind the door made a noise and left a scent, while another stands in plain view.
static int set_stage(void **state) {
    static Stage stage;
    wary_world *world = stage.world = new_world_with(WARY_UP_Y, 0, 100);
    stage.guard = add_guard(world, "senses: {eyes: {type: sight, range: 20, fov: 90, vertical_fov: 40, back_offset: 1},"
                                   "         ears: {type: hearing, error: 0.1}}, awareness: {}");
    stage.mate = add_observer(world, define_profile(world, "mate", "senses: {touch: {type: proximity}}"), 0, 9000);
    stage.seen = add_thief(world, 800, 600);
    stage.heard = add_thief(world, 1000, 0);
    add_door(world, 500, 0, 0.5);
    wary_noise_def noise = noise_from(stage.heard);
    noise.tag = name_of(world, "cough");
    OK(world, wary_report_noise(world, &noise));
    leave_scent(world, stage.heard, 1200, 0);
    run(world, 0.5);
    *state = &stage;
    return 0;
}

static int clear_stage(void **state) {
    return wary_world_destroy(((Stage *)*state)->world);
}

static uint32_t draw(Stage *stage, int32_t kinds, wary_id observer, int32_t lines_only) {
    wary_draw_def def;
    wary_draw_def_init(&def, sizeof def);
    def.kinds = kinds;
    def.observer = observer;
    def.lines_only = lines_only;
    uint32_t count;
    OK(stage->world, wary_draw(stage->world, &def, stage->drawings, sizeof(wary_drawing), MOST_DRAWINGS, &count));
    assert_true(count < MOST_DRAWINGS);
    for (uint32_t i = 0; i < count; i++) {
        assert_true(stage->drawings[i].kind & kinds);
    }
    stage->drawings[count].kind = 0;
    return count;
}

static const wary_drawing *find(const Stage *stage, int32_t form, wary_id target) {
    const wary_drawing *drawing = stage->drawings;
    while (drawing->kind && (drawing->form != form || drawing->target != target)) {
        drawing++;
    }
    assert_true(drawing->kind);
    return drawing;
}

static void cones_and_proximity_ranges(void **state) {
    Stage *stage = *state;
    assert_int_equal(draw(stage, WARY_DRAW_CONES, 0, 0), 2);
    const wary_drawing *cone = find(stage, WARY_FORM_CONE, 0), *sphere = find(stage, WARY_FORM_SPHERE, 0);
    assert_true(cone->observer == stage->guard && cone->stage == WARY_ALERTED && sphere->observer == stage->mate);
    assert_int_not_equal(cone->color, sphere->color);
    ASSERT_AT(cone->from, -100, 0, 0);
    ASSERT_AT(cone->to, 1, 0, 0);
    ASSERT_AT(XYZ(cone->radius, cone->fov, cone->vertical_fov), 2100, 90, 40);
    ASSERT_AT(sphere->from, 0, 0, 9000);
    ASSERT_NEAR(sphere->radius, 100);
    OK(stage->world, wary_actor_set(stage->world, stage->mate, WARY_PROPERTY_PERCEIVING, 0));
    assert_int_equal(draw(stage, WARY_DRAW_CONES, stage->mate, 0), 0);
}

static void rays_end_where_they_hit(void **state) {
    Stage *stage = *state;
    assert_int_equal(draw(stage, WARY_DRAW_RAYS, 0, 0), 3);
    const wary_drawing *clear = find(stage, WARY_FORM_LINE, stage->seen);
    const wary_drawing *blocked = find(stage, WARY_FORM_LINE, stage->heard);
    assert_true(clear->value == 1 && blocked->value == 0 && clear->color != blocked->color);
    ASSERT_AT(clear->from, 0, 160, 0);
    ASSERT_AT(clear->to, 800, 120, 600);
    ASSERT_AT(blocked->to, 500, 140, 0);
    ASSERT_AT(find(stage, WARY_FORM_POINT, stage->heard)->from, 500, 140, 0);
}

static void noises_and_scents_fade(void **state) {
    Stage *stage = *state;
    assert_int_equal(draw(stage, WARY_DRAW_SCENTS, 0, 0), 1);
    ASSERT_AT(stage->drawings->from, 1200, 0, 0);
    ASSERT_NEAR(stage->drawings->radius, 100);
    ASSERT_NEAR(stage->drawings->value, 0.95);

    wary_noise_def bottle = noise_from(0);
    memcpy(bottle.position, XYZ(0, 0, -9000), sizeof bottle.position);
    OK(stage->world, wary_report_noise(stage->world, &bottle));
    run(stage->world, 0.1);
    assert_int_equal(draw(stage, WARY_DRAW_NOISES, 0, 0), 2);
    const wary_drawing *cough = find(stage, WARY_FORM_SPHERE, stage->heard);
    assert_string_equal(cough->text, "cough");
    ASSERT_NEAR(cough->radius, 2000);
    ASSERT_AT(find(stage, WARY_FORM_SPHERE, 0)->from, 0, 0, -9000);
    run(stage->world, 9.5);
    assert_int_equal(draw(stage, WARY_DRAW_NOISES | WARY_DRAW_SCENTS, 0, 0), 0);
}

static void memories_meters_and_targets(void **state) {
    Stage *stage = *state;
    move_to(stage->world, stage->seen, -5000, 0);
    assert_int_equal(draw(stage, WARY_DRAW_MEMORIES, 0, 0), 2);
    ASSERT_AT(find(stage, WARY_FORM_POINT, stage->seen)->from, 800, 0, 600);
    ASSERT_NEAR(find(stage, WARY_FORM_POINT, stage->heard)->radius, 100);

    assert_int_equal(draw(stage, WARY_DRAW_METERS, 0, 0), 2);
    assert_string_equal(find(stage, WARY_FORM_LABEL, stage->seen)->text, "thief 50% alerted");
    ASSERT_NEAR(find(stage, WARY_FORM_LABEL, stage->heard)->value, 0.3);

    assert_int_equal(draw(stage, WARY_DRAW_TARGETS, 0, 0), 3);
    assert_string_equal(find(stage, WARY_FORM_LABEL, stage->seen)->text, "focus 1.00 *");
    assert_string_equal(find(stage, WARY_FORM_LABEL, stage->heard)->text, "focus 0.25");
    ASSERT_AT(find(stage, WARY_FORM_LINE, stage->seen)->to, 800, 0, 600);
}

static void filters_pick_an_observer_or_only_lines(void **state) {
    Stage *stage = *state;
    uint32_t count;
    OK(stage->world, wary_draw(stage->world, NULL, stage->drawings, sizeof(wary_drawing), 1, &count));
    assert_int_equal(count, 14);
    // Its own range, and the noise and the scent, which belong to nobody.
    assert_int_equal(draw(stage, WARY_DRAW_ALL, stage->mate, 0), 3);

    int32_t kinds = 0;
    for (uint32_t i = draw(stage, WARY_DRAW_ALL, 0, 1); i-- > 0;) {
        const wary_drawing *drawing = &stage->drawings[i];
        assert_true(drawing->form == WARY_FORM_LINE || drawing->form == WARY_FORM_LABEL);
        kinds |= drawing->kind;
        if (drawing->kind == WARY_DRAW_NOISES) {
            ASSERT_WITHIN(hypot(drawing->to[0] - 1000, drawing->to[2]), 2000, 0.01);
        }
    }
    assert_int_equal(kinds, WARY_DRAW_ALL);
}

int test_drawing(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(cones_and_proximity_ranges, set_stage, clear_stage),
        cmocka_unit_test_setup_teardown(rays_end_where_they_hit, set_stage, clear_stage),
        cmocka_unit_test_setup_teardown(noises_and_scents_fade, set_stage, clear_stage),
        cmocka_unit_test_setup_teardown(memories_meters_and_targets, set_stage, clear_stage),
        cmocka_unit_test_setup_teardown(filters_pick_an_observer_or_only_lines, set_stage, clear_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
