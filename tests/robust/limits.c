// A world filled to its limit of actors.
#include "robust/support.h"

static void one_actor_too_many_is_refused_until_another_leaves(void **state) {
    (void)state;
    static Host host = {.trusting = true};
    host_open(&host, NULL);
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    wary_id last = 0;
    for (uint32_t i = 0; i < WARY_MAX_ACTORS; i++) {
        assert_int_equal(wary_actor_create(host.world, &def, &last), WARY_OK);
    }
    wary_id extra;
    assert_int_equal(wary_actor_create(host.world, &def, &extra), WARY_LIMIT);
    assert_non_null(strstr(wary_world_error(host.world), "4194304"));
    assert_int_equal(wary_actor_destroy(host.world, last), WARY_OK);
    assert_int_equal(wary_actor_create(host.world, &def, &extra), WARY_OK);
    assert_true(extra != last && extra < (wary_id)1 << 52);
    assert_int_equal(wary_step(host.world, 0.1), WARY_OK);
    host_close(&host);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_actor_too_many_is_refused_until_another_leaves)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
