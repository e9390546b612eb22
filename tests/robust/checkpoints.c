// A checkpoint serves only the world that made it, even when the host's allocator reuses addresses.
#include "robust/support.h"

enum { MOST_BLOCKS = 1024 };

// An allocator that hands out the first free block of the size that is asked for.
typedef struct Recycler {
    struct {
        void *memory;
        uint64_t size;
        bool in_use;
    } blocks[MOST_BLOCKS];
    uint32_t count;
} Recycler;

static void *recycler_allocate(void *context, uint64_t size) {
    Recycler *recycler = context;
    uint32_t i = 0;
    while (i < recycler->count && (recycler->blocks[i].in_use || recycler->blocks[i].size != size)) {
        i++;
    }
    if (i == recycler->count) {
        assert_true(recycler->count++ < MOST_BLOCKS);
        recycler->blocks[i].memory = malloc((size_t)size);
        recycler->blocks[i].size = size;
    }
    recycler->blocks[i].in_use = true;
    return recycler->blocks[i].memory;
}

static void recycler_free(void *context, void *memory, uint64_t size) {
    Recycler *recycler = context;
    memset(memory, 0xdd, (size_t)size);
    for (uint32_t i = 0; i < recycler->count; i++) {
        recycler->blocks[i].in_use &= recycler->blocks[i].memory != memory;
    }
}

static int make_recycler(void **state) {
    *state = calloc(1, sizeof(Recycler));
    return 0;
}

static int delete_recycler(void **state) {
    Recycler *recycler = *state;
    int leaks = 0;
    for (uint32_t i = 0; i < recycler->count; i++) {
        leaks += recycler->blocks[i].in_use;
        free(recycler->blocks[i].memory);
    }
    free(recycler);
    return leaks;
}

static wary_world *new_world(Recycler *recycler) {
    wary_world_def def;
    wary_world_def_init(&def, sizeof def);
    def.allocate = recycler_allocate;
    def.free = recycler_free;
    def.allocator_context = recycler;
    wary_world *world;
    assert_int_equal(wary_world_create(&def, &world, NULL, 0), WARY_OK);
    return world;
}

static wary_checkpoint *new_checkpoint(wary_world *world) {
    wary_checkpoint *checkpoint;
    assert_int_equal(wary_checkpoint_create(world, &checkpoint), WARY_OK);
    assert_int_equal(wary_checkpoint_take(world, checkpoint), WARY_OK);
    return checkpoint;
}

static void assert_foreign(wary_world *world, wary_checkpoint *checkpoint) {
    assert_refused(world, wary_checkpoint_restore(world, checkpoint), WARY_INVALID, "belongs to another world");
    assert_refused(world, wary_checkpoint_take(world, checkpoint), WARY_INVALID, "belongs to another world");
}

static void a_new_world_at_the_old_address_refuses_the_old_checkpoint(void **state) {
    wary_world *world = new_world(*state);
    uintptr_t address = (uintptr_t)world;
    wary_checkpoint *old = new_checkpoint(world);
    assert_int_equal(wary_world_destroy(world), WARY_OK);

    world = new_world(*state);
    assert_int_equal((uintptr_t)world, address);
    assert_foreign(world, old);
    wary_checkpoint *own = new_checkpoint(world);
    assert_foreign(world, old);
    assert_int_equal(wary_checkpoint_restore(world, own), WARY_OK);
    assert_int_equal(wary_step(world, 0.1), WARY_OK);

    wary_checkpoint_destroy(old);
    assert_int_equal(wary_world_destroy(world), WARY_OK);
    wary_checkpoint_destroy(own);
}

static void a_world_refuses_another_s_checkpoint_at_the_address_of_its_own(void **state) {
    wary_world *first = new_world(*state);
    wary_world *second = new_world(*state);
    wary_checkpoint *checkpoint = new_checkpoint(first);
    uintptr_t address = (uintptr_t)checkpoint;
    wary_checkpoint_destroy(checkpoint);

    checkpoint = new_checkpoint(second);
    assert_int_equal((uintptr_t)checkpoint, address);
    assert_foreign(first, checkpoint);
    assert_int_equal(wary_checkpoint_restore(second, checkpoint), WARY_OK);

    wary_checkpoint_destroy(checkpoint);
    assert_int_equal(wary_world_destroy(first), WARY_OK);
    assert_int_equal(wary_world_destroy(second), WARY_OK);
}

static void a_world_accepts_all_of_its_own_as_they_come_and_go(void **state) {
    wary_world *world = new_world(*state);
    wary_checkpoint *checkpoints[16] = {0};
    for (uint32_t turn = 0; turn < 200; turn++) {
        wary_checkpoint **chosen = &checkpoints[(uint32_t)(town_chance(1, turn) * COUNT(checkpoints))];
        wary_checkpoint_destroy(*chosen);
        *chosen = *chosen ? NULL : new_checkpoint(world);
        for (uint32_t i = 0; i < COUNT(checkpoints); i++) {
            assert_true(!checkpoints[i] || wary_checkpoint_restore(world, checkpoints[i]) == WARY_OK);
        }
    }
    assert_int_equal(wary_world_destroy(world), WARY_OK);
    for (uint32_t i = 0; i < COUNT(checkpoints); i++) {
        wary_checkpoint_destroy(checkpoints[i]);
    }
}

int main(void) {
#define TEST(function) cmocka_unit_test_setup_teardown(function, make_recycler, delete_recycler)
    const struct CMUnitTest tests[] = {TEST(a_new_world_at_the_old_address_refuses_the_old_checkpoint),
                                       TEST(a_world_refuses_another_s_checkpoint_at_the_address_of_its_own),
                                       TEST(a_world_accepts_all_of_its_own_as_they_come_and_go)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
