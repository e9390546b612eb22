// The listener hears of every change to a world, and of enough to repeat it.
#include "api/api.h"
#include "robust/support.h"

enum { SEEDS = 12, CALLS = 300, MOST_COMMANDS = 256 };

static uint32_t index_of(const Command *command) {
    uint32_t index = 0;
    while (wy_commands[index] != command) {
        REQUIRE(wy_commands[index], "%s is not in wy_commands", command->name);
        index++;
    }
    return index;
}

typedef struct Witness {
    Monkey *monkey;
    uint64_t hash;  // after the latest call that it heard of
    uint32_t depth; // calls that have begun and not ended
    uint32_t nested;
    bool heard[MOST_COMMANDS];
} Witness;

static void witness_before(void *context, const Call *call) {
    Witness *witness = context;
    assert_int_equal(call->from_callback, witness->depth > 0);
    REQUIRE(call->from_callback || wary_world_hash(witness->monkey->world) == witness->hash,
            "the world changed unheard, before %s", call->command->name);
    witness->heard[index_of(call->command)] = true;
    witness->nested += call->from_callback;
    witness->depth++;
}

static void witness_after(void *context, const Call *call, wary_status status) {
    (void)status;
    Witness *witness = context;
    if (--witness->depth == 0 && strcmp(call->command->name, "wary_world_destroy") != 0) {
        witness->hash = wary_world_hash(witness->monkey->world);
    }
}

static void the_hash_changes_only_inside_a_call_that_is_heard(void **state) {
    (void)state;
    Witness witness = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Monkey *monkey = witness.monkey = new_monkey(seed, seed % 2);
        witness.hash = wary_world_hash(monkey->world);
        monkey->world->listener = (Listener){witness_before, witness_after, &witness};
        // The monkey makes some calls only while it sets up, before anyone listens.
        town_register(&monkey->town);
        wary_checkpoint *checkpoint;
        assert_int_equal(wary_checkpoint_create(monkey->world, &checkpoint), WARY_OK);
        wary_checkpoint_destroy(checkpoint);
        for (int i = 0; i < CALLS; i++) {
            monkey_go_on(monkey);
        }
        delete_monkey(monkey);
        assert_int_equal(witness.depth, 0);
    }
    assert_true(witness.nested > 0);
    for (uint32_t i = 0; wy_commands[i]; i++) {
        REQUIRE(witness.heard[i], "the monkey never called %s", wy_commands[i]->name);
    }
}

// Repeats one world's calls in its twin, knowing only their descriptions.
typedef struct Mirror {
    Monkey *original, *twin;
    wary_status status; // of the latest call, in the twin
    wary_id new_id;
    wary_name new_name;
} Mirror;

// Results, checkpoints and contexts belong to one world; all else is shared.
static Argument reflect(Mirror *mirror, ParameterType type, Argument argument) {
    switch (type) {
    case PARAMETER_NEW_ID:
        return (Argument){.new_id = argument.new_id ? &mirror->new_id : NULL};
    case PARAMETER_NEW_NAME:
        return (Argument){.new_name = argument.new_name ? &mirror->new_name : NULL};
    case PARAMETER_CHECKPOINT:
        return (Argument){.checkpoint = argument.checkpoint ? mirror->twin->checkpoint : NULL};
    case PARAMETER_CONTEXT:
        return (Argument){.context = argument.context ? &mirror->twin->town : NULL};
    default:
        return argument;
    }
}

// The twin's own callbacks make the nested calls.
static void mirror_before(void *context, const Call *call) {
    Mirror *mirror = context;
    if (!call->from_callback) {
        Argument arguments[MOST_PARAMETERS];
        for (uint32_t i = 0; call->command->parameters[i].type != PARAMETER_NONE; i++) {
            arguments[i] = reflect(mirror, call->command->parameters[i].type, call->arguments[i]);
        }
        mirror->status = wy_perform(mirror->twin->world, wy_commands[index_of(call->command)], arguments);
    }
}

static void mirror_after(void *context, const Call *call, wary_status status) {
    const Mirror *mirror = context;
    REQUIRE(call->from_callback || (status == mirror->status &&
                                    wary_world_hash(mirror->original->world) == wary_world_hash(mirror->twin->world)),
            "%s went otherwise in the twin", call->command->name);
}

static void calls_that_are_heard_can_be_repeated_in_another_world(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Mirror mirror = {.original = new_monkey(seed, seed % 2), .twin = new_monkey(seed, false)};
        uint64_t first_hash = wary_world_hash(mirror.twin->world);
        mirror.original->world->listener = (Listener){mirror_before, mirror_after, &mirror};
        for (int i = 0; i < CALLS; i++) {
            monkey_go_on(mirror.original);
        }
        assert_int_not_equal(wary_world_hash(mirror.twin->world), first_hash);
        mirror.original->world->listener = (Listener){0};
        // The twin's host saw none of the events, so it takes over the original's account of them.
        mirror.twin->town.host.ledger = mirror.original->town.host.ledger;
        delete_monkey(mirror.original);
        delete_monkey(mirror.twin);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_hash_changes_only_inside_a_call_that_is_heard),
                                       cmocka_unit_test(calls_that_are_heard_can_be_repeated_in_another_world)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
