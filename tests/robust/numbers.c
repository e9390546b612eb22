// NaN, infinity and extreme values, in every numeric field and in the calls that take numbers.
#include "robust/support.h"

// Any def that a world takes, ready to be accepted.
typedef struct Forms {
    Monkey *monkey;
    Draft draft;
    wary_actor_def actor;
    wary_relation_def relation;
    wary_noise_def noise;
    wary_hit_def hit;
    wary_scent_def scent;
    wary_stimulus_def stimulus;
    wary_message_def message;
    wary_occluder_def occluder;
    wary_zone_def zone;
    wary_lamp_def lamp;
    wary_ground_def ground;
    wary_link_def link;
} Forms;

static void *def_of(Forms *forms, int32_t kind) {
    Draft *draft = &forms->draft;
    void *defs[WARY_DEF_PLACE_QUERY + 1] = {[WARY_DEF_SEARCH] = &draft->search,
                                            [WARY_DEF_PLACE] = &draft->places[WARY_GENERATOR_COVER],
                                            [WARY_DEF_PLACE_TEST] = draft->place_tests,
                                            [WARY_DEF_GROUND] = &forms->ground,
                                            [WARY_DEF_LINK] = &forms->link,
                                            [WARY_DEF_CONE] = draft->cones,
                                            [WARY_DEF_AWARENESS] = &draft->awareness,
                                            [WARY_DEF_RELAY] = &draft->relay,
                                            [WARY_DEF_SELECTOR] = draft->selectors,
                                            [WARY_DEF_TEST] = draft->tests,
                                            [WARY_DEF_SENSE] = draft->senses,
                                            [WARY_DEF_ACTOR] = &forms->actor,
                                            [WARY_DEF_RELATION] = &forms->relation,
                                            [WARY_DEF_NOISE] = &forms->noise,
                                            [WARY_DEF_HIT] = &forms->hit,
                                            [WARY_DEF_SCENT] = &forms->scent,
                                            [WARY_DEF_STIMULUS] = &forms->stimulus,
                                            [WARY_DEF_MESSAGE] = &forms->message,
                                            [WARY_DEF_OCCLUDER] = &forms->occluder,
                                            [WARY_DEF_ZONE] = &forms->zone,
                                            [WARY_DEF_LAMP] = &forms->lamp,
                                            [WARY_DEF_WARINESS] = &draft->wariness};
    return defs[kind];
}

static void fill_forms(Forms *forms, const wary_field *field) {
    const wary_id *citizens = forms->monkey->town.citizens;
    for (int32_t kind = WARY_DEF_ACTOR; kind <= WARY_DEF_ZONE; kind++) {
        wary_def_init(kind, def_of(forms, kind), wary_def_size(kind), 0);
    }
    wary_ground_def_init(&forms->ground, sizeof forms->ground);
    wary_link_def_init(&forms->link, sizeof forms->link);
    wary_lamp_def_init(&forms->lamp, sizeof forms->lamp);
    forms->lamp.position[0] = forms->lamp.direction[2] = 1;
    forms->lamp.direction[0] = 0;
    forms->actor.profile = forms->monkey->town.profiles[GUARD];
    forms->relation.from_actor = forms->hit.target = forms->message.from = citizens[0];
    forms->relation.to_actor = forms->noise.source = forms->hit.source = citizens[6];
    forms->scent.source = forms->stimulus.source = citizens[6];
    forms->stimulus.observer = citizens[4];
    forms->stimulus.sense = wary_name_find(forms->monkey->world, "radar");
    draft_profile(&forms->draft, GUARD);
    int32_t type = WARY_SENSE_SIGHT;
    while (field->sense_types && !(field->sense_types >> type & 1)) {
        type++;
    }
    wary_sense_def_init(forms->draft.senses, sizeof(wary_sense_def), type);
    forms->draft.senses[0].name = "eyes";
    forms->draft.senses[0].paths = type == WARY_SENSE_HEARING;
    forms->draft.senses[0].cones = forms->draft.cones;
    forms->draft.senses[0].cone_count = field->sense_types ? 0 : 1;
}

static wary_status submit(const Forms *forms, int32_t kind) {
    wary_world *world = forms->monkey->world;
    wary_id id;
    switch (kind) {
    case WARY_DEF_ACTOR:
        return wary_actor_create(world, &forms->actor, &id);
    case WARY_DEF_RELATION:
        return wary_relation_set(world, &forms->relation);
    case WARY_DEF_NOISE:
        return wary_report_noise(world, &forms->noise);
    case WARY_DEF_HIT:
        return wary_report_hit(world, &forms->hit);
    case WARY_DEF_SCENT:
        return wary_report_scent(world, &forms->scent);
    case WARY_DEF_STIMULUS:
        return wary_report_stimulus(world, &forms->stimulus);
    case WARY_DEF_MESSAGE:
        return wary_relay(world, &forms->message);
    case WARY_DEF_OCCLUDER:
        return wary_occluder_create(world, &forms->occluder, &id);
    case WARY_DEF_ZONE:
        return wary_zone_create(world, &forms->zone, &id);
    case WARY_DEF_LAMP:
        return wary_lamp_create(world, &forms->lamp, &id);
    case WARY_DEF_GROUND:
        return wary_ground_set(world, &forms->ground);
    case WARY_DEF_LINK:
        return wary_link_create(world, &forms->link, &id);
    default:
        return wary_profile_update(world, forms->monkey->town.profiles[GUARD], &forms->draft.profile);
    }
}

// A step of an hour takes most of this test's time, so it is kept for the fields that say how often things happen.
static double long_step_for(const wary_field *field) {
    return strcmp(field->unit, "s") == 0 || strcmp(field->unit, "1/s") == 0 ? 3600 : 60;
}

// The number is refused, or else the town lives on with it, through a long step at last, and can be saved.
static void try_number(Forms *forms, int32_t kind, const wary_field *field, double number) {
    Monkey *monkey = forms->monkey;
    fill_forms(forms, field);
    memcpy((char *)def_of(forms, kind) + field->offset, &number, sizeof number);
    if (isnan(number) || number == -WARY_UNLIMITED) {
        assert_refused(monkey->world, submit(forms, kind), WARY_INVALID, field->name);
        return;
    }
    uint64_t hash_before = wary_world_hash(monkey->world);
    wary_status status = submit(forms, kind);
    host_judge(&monkey->town.host, field->name, status, hash_before);
    if (status == WARY_OK) {
        town_step(&monkey->town);
        town_step(&monkey->town);
        assert_int_equal(monkey_perform(monkey, trick_named("save_and_load")), WARY_OK);
        assert_int_equal(host_step(&monkey->town.host, long_step_for(field)), WARY_OK);
        delete_monkey(monkey);
        forms->monkey = new_monkey(0, false);
    }
}

static void every_field_refuses_a_number_or_works_with_it(void **state) {
    (void)state;
    static Forms forms;
    forms.monkey = new_monkey(0, false);
    uint32_t fields = 0;
    for (int32_t kind = 0; wary_def_name(kind); kind++) {
        const wary_field *field;
        for (uint32_t i = 0; def_of(&forms, kind) && (field = wary_field_at(kind, i)) != NULL; i++) {
            bool is_numeric = field->type == WARY_FIELD_NUMBER ||
                              (field->type >= WARY_FIELD_PAIR && field->type <= WARY_FIELD_OFFSET);
            const double numbers[] = {(double)NAN, WARY_UNLIMITED, -WARY_UNLIMITED, 1e308,     -1,
                                      4.9e-324,    1e-9,           field->min,      field->max};
            for (uint32_t n = 0; is_numeric && n < COUNT(numbers); n++) {
                try_number(&forms, kind, field, numbers[n]);
            }
            fields += is_numeric;
        }
    }
    assert_true(fields > 90);
    delete_monkey(forms.monkey);
}

static void a_step_is_from_nothing_to_a_year(void **state) {
    (void)state;
    Monkey *monkey = new_monkey(0, false);
    const double refused[] = {-1e-9, (double)NAN, WARY_UNLIMITED, 4e7};
    for (uint32_t i = 0; i < COUNT(refused); i++) {
        assert_refused(monkey->world, wary_step(monkey->world, refused[i]), WARY_INVALID, "dt");
    }
    const double taken[] = {0, 4.9e-324, 3600, 365 * 86400.0};
    for (uint32_t i = 0; i < COUNT(taken); i++) {
        double end = wary_world_time(monkey->world) + taken[i];
        assert_int_equal(host_step(&monkey->town.host, taken[i]), WARY_OK);
        assert_true(fabs(wary_world_time(monkey->world) - end) < 1e-6);
    }
    delete_monkey(monkey);
}

static void one_bad_pose_moves_nobody(void **state) {
    (void)state;
    Monkey *monkey = new_monkey(0, false);
    wary_world *world = monkey->world;
    wary_pose poses[] = {town_pose(&monkey->town, 0, 9), town_pose(&monkey->town, 1, 9)};
    assert_refused(world, wary_actor_move(world, poses[0].actor, NULL, (double[3]){0}, NULL), WARY_INVALID, "facing");
    const struct {
        double *vector;
        const char *name;
    } parts[] = {{poses[1].position, "position"}, {poses[1].facing, "facing"}, {poses[1].velocity, "velocity"}};
    const double numbers[] = {(double)NAN, WARY_UNLIMITED, -1e308};
    for (uint32_t i = 0; i < COUNT(parts) * COUNT(numbers); i++) {
        poses[1] = town_pose(&monkey->town, 1, 9);
        parts[i / 3].vector[i % 3] = numbers[i % 3];
        assert_refused(world, wary_poses_set(world, poses, sizeof *poses, 2), WARY_INVALID, parts[i / 3].name);
    }
    delete_monkey(monkey);
}

static void triangles_without_area_block_nothing(void **state) {
    (void)state;
    Host host = {0};
    host_open(&host, NULL);
    // A point, and two lines across the ray.
    float vertices[] = {1, 0, 0, 1, 0, 0, 1, 0, 0, 2, -1, 0, 2, 0, 0, 2, 1, 0, 3, 0, -1, 3, 0, 1, 3, 0, 1};
    wary_mesh_def mesh;
    wary_mesh_def_init(&mesh, sizeof mesh);
    mesh.vertices = vertices;
    mesh.vertex_count = 9;
    mesh.triangle_count = 3;
    wary_occluder_def occluder;
    wary_occluder_def_init(&occluder, sizeof occluder);
    occluder.shape = WARY_SHAPE_MESH;
    wary_id id;
    MUST(&host, wary_mesh_create(host.world, &mesh, &occluder.mesh));
    MUST(&host, wary_occluder_create(host.world, &occluder, &id));
    wary_ray ray = {.to = {5, 0, 0}};
    MUST(&host, wary_rays_cast(host.world, &ray, sizeof ray, 1, 1));
    assert_true(ray.transmission == 1 && ray.blocker == 0);

    mesh.indices = (const uint32_t[]){0, 1, 2, 3, 4, 5, 6, 7, 9};
    assert_refused(host.world, wary_mesh_create(host.world, &mesh, &id), WARY_INVALID, "9");
    mesh.indices = NULL;
    vertices[4] = NAN;
    assert_refused(host.world, wary_mesh_create(host.world, &mesh, &id), WARY_INVALID, "vert");
    host_close(&host);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_field_refuses_a_number_or_works_with_it),
                                       cmocka_unit_test(a_step_is_from_nothing_to_a_year),
                                       cmocka_unit_test(one_bad_pose_moves_nobody),
                                       cmocka_unit_test(triangles_without_area_block_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
