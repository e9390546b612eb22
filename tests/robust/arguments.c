// Stale ids, ids of another kind, NULL, and structs of other releases.
#include "robust/support.h"

enum { MARK = 0x5a };

static void every_call_refuses_a_null_world(void **state) {
    (void)state;
    Monkey *monkey = new_monkey(0, false);
    wary_world *world = monkey->world;
    monkey->world = monkey->town.host.world = NULL;
    for (uint32_t i = 0; i < trick_count(); i++) {
        REQUIRE(trick_at(i)->perform(monkey) == WARY_INVALID, "%s took a NULL world", trick_at(i)->name);
    }
    assert_true(wary_world_time(NULL) == 0 && !wary_event_at(NULL, 0) && !wary_actor_exists(NULL, 1));
    assert_int_equal(wary_world_destroy(NULL), WARY_OK);
    assert_non_null(wary_world_error(NULL));
    monkey->world = monkey->town.host.world = world;
    delete_monkey(monkey);
}

static void null_is_named_in_the_message(void **state) {
    (void)state;
    Monkey *monkey = new_monkey(0, false);
    wary_world *world = monkey->world;
    wary_id guard = monkey->town.citizens[0];
    wary_id id;
    assert_refused(world, wary_actor_create(world, NULL, &id), WARY_INVALID, "NULL");
    assert_refused(world, wary_profile_create(world, NULL, &id), WARY_INVALID, "NULL");
    assert_refused(world, wary_mesh_create(world, NULL, &id), WARY_INVALID, "NULL");
    assert_refused(world, wary_occluder_create(world, NULL, &id), WARY_INVALID, "NULL");
    assert_refused(world, wary_zone_update(world, monkey->town.zone, NULL), WARY_INVALID, "NULL");
    assert_refused(world, wary_report_noise(world, NULL), WARY_INVALID, "NULL");
    assert_refused(world, wary_relay(world, NULL), WARY_INVALID, "NULL");
    assert_refused(world, wary_poses_set(world, NULL, sizeof(wary_pose), 1), WARY_INVALID, "NULL");
    assert_refused(world, wary_actors(world, &id, 1, NULL), WARY_INVALID, "NULL");
    assert_refused(world, wary_record_get(world, guard, guard, NULL, sizeof(wary_record)), WARY_INVALID, "NULL");
    assert_refused(world, wary_load(world, NULL, 100), WARY_INVALID, "NULL");

    wary_actor_def actor;
    wary_actor_def_init(&actor, sizeof actor);
    assert_refused(world, wary_actor_create(world, &actor, NULL), WARY_INVALID, "NULL");
    actor.tag_count = 1;
    assert_refused(world, wary_actor_create(world, &actor, &id), WARY_INVALID, "tags");
    delete_monkey(monkey);
}

static void an_id_is_stale_even_once_its_place_is_taken(void **state) {
    (void)state;
    Monkey *monkey = new_monkey(0, false);
    wary_world *world = monkey->world;
    Town *town = &monkey->town;
    wary_id gone = town->citizens[1];
    MUST(&town->host, wary_actor_destroy(world, gone));
    town_add_citizen(town, 1);
    assert_false(wary_actor_exists(world, gone));
    assert_refused(world, wary_actor_destroy(world, gone), WARY_STALE_ID, "actor");
    assert_refused(world, wary_track(world, gone, town->citizens[0]), WARY_STALE_ID, "observer");
    assert_refused(world, wary_track(world, town->citizens[0], gone), WARY_STALE_ID, "target");
    delete_monkey(monkey);
}

static void an_id_fits_only_its_own_kind(void **state) {
    (void)state;
    Monkey *monkey = new_monkey(0, false);
    wary_status (*const destroy[THING_COUNT])(wary_world *, wary_id) = {
        wary_actor_destroy, wary_profile_destroy, wary_mesh_destroy, wary_occluder_destroy,
        wary_zone_destroy,  wary_lamp_destroy,    wary_link_destroy};
    for (Thing thing = 0; thing < THING_COUNT; thing++) {
        wary_id own = monkey->known[thing][0];
        const wary_id made_up[] = {0, UINT64_MAX, own + 1000, own | (wary_id)1 << 63, wary_unknown_id(1)};
        for (Thing other = 0; other < THING_COUNT; other++) {
            wary_id id = other == thing ? 0 : monkey->known[other][0];
            assert_refused(monkey->world, destroy[thing](monkey->world, id), WARY_STALE_ID, "");
            assert_refused(monkey->world, destroy[thing](monkey->world, made_up[other % COUNT(made_up)]), WARY_STALE_ID,
                           "");
        }
    }
    delete_monkey(monkey);
}

static void init_writes_no_more_than_its_size(void **state) {
    (void)state;
    for (int32_t kind = 0; wary_def_name(kind); kind++) {
        for (uint32_t size = 8; size <= wary_def_size(kind); size += 8) {
            uint64_t words[128];
            memset(words, MARK, sizeof words);
            wary_def_init(kind, words, size, WARY_SENSE_SIGHT);
            assert_memory_equal(words, &size, sizeof size);
            assert_int_equal(((unsigned char *)words)[size], MARK);
        }
    }
}

static void only_a_sense_type_has_a_sense_types_name(void **state) {
    (void)state;
    assert_string_equal(wary_sense_type_name(WARY_SENSE_SIGHT), "sight");
    assert_string_equal(wary_sense_type_name(WARY_SENSE_CUSTOM), "custom");
    assert_null(wary_sense_type_name(-1));
    assert_null(wary_sense_type_name(INT32_MAX));
}

static void an_older_struct_gets_defaults_and_a_newer_one_is_refused(void **state) {
    (void)state;
    Host host = {0};
    host_open(&host, NULL);
    wary_actor_def older;
    memset(&older, MARK, sizeof older);
    wary_actor_def_init(&older, offsetof(wary_actor_def, light));
    older.position[0] = 7;
    wary_id id;
    wary_actor_def now;
    MUST(&host, wary_actor_create(host.world, &older, &id));
    MUST(&host, wary_actor_get(host.world, id, &now, sizeof now));
    assert_true(now.position[0] == 7 && now.acuity == 1 && now.perceivable == 1 && now.tag_count == 0);

    MUST(&host, wary_actor_get(host.world, id, &older, older.size));
    assert_int_equal(older.size, offsetof(wary_actor_def, light));
    assert_int_equal(((unsigned char *)&older)[older.size], MARK);

    now.size += 8;
    assert_refused(host.world, wary_actor_create(host.world, &now, &id), WARY_INVALID, "newer headers");
    now.size = 0;
    assert_refused(host.world, wary_actor_create(host.world, &now, &id), WARY_INVALID, "wary_actor_def_init");
    host_close(&host);
}

static void random_calls_keep_every_promise(void **state) {
    (void)state;
    uint32_t successes[128] = {0};
    for (uint64_t seed = 0; seed < 40; seed++) {
        Monkey *monkey = new_monkey(seed, seed % 2);
        for (uint32_t call = 0; monkey->length > 0; call++) {
            uint32_t trick = call % 4 ? pick_below(monkey, trick_count()) : 0;
            successes[trick] += monkey_perform(monkey, trick_at(trick)) == WARY_OK;
        }
        delete_monkey(monkey);
    }
    for (uint32_t i = 0; i < trick_count(); i++) {
        REQUIRE(successes[i] > 0, "%s never succeeded, so little of it is tested", trick_at(i)->name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_call_refuses_a_null_world),
                                       cmocka_unit_test(null_is_named_in_the_message),
                                       cmocka_unit_test(an_id_is_stale_even_once_its_place_is_taken),
                                       cmocka_unit_test(an_id_fits_only_its_own_kind),
                                       cmocka_unit_test(init_writes_no_more_than_its_size),
                                       cmocka_unit_test(only_a_sense_type_has_a_sense_types_name),
                                       cmocka_unit_test(an_older_struct_gets_defaults_and_a_newer_one_is_refused),
                                       cmocka_unit_test(random_calls_keep_every_promise)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
