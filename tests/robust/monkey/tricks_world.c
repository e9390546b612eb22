// Calls on the world as a whole, and on its profiles.
#include "robust/monkey/monkey.h"

static wary_status step(Monkey *monkey) {
    return host_step(&monkey->town.host, pick_number(monkey, 0, 1.2));
}

static wary_status set_ray_budget(Monkey *monkey) {
    return wary_world_set_ray_budget(monkey->world, (uint32_t)pick_choice(monkey, 8));
}

static wary_status set_rays(Monkey *monkey) {
    return wary_world_set_rays(monkey->world, pick_below(monkey, 2) ? town_fog : NULL, &monkey->town);
}

static wary_status set_scheduler(Monkey *monkey) {
    return wary_world_set_scheduler(monkey->world, town_jobs_backwards, &monkey->town,
                                    (uint32_t)pick_choice(monkey, 5));
}

static wary_status intern_name(Monkey *monkey) {
    wary_name name;
    const char *word = pick_word(monkey);
    return wary_name_intern(monkey->world, word, pick_pointer(monkey, &name));
}

static double give_awkward(void *context, const wary_world *world, wary_id actor) {
    (void)context;
    return AWKWARD_NUMBERS[(actor + wary_world_steps(world)) % AWKWARD_NUMBER_COUNT];
}

static double normalize_awkwardly(void *context, double value) {
    (void)context;
    return AWKWARD_NUMBERS[value >= 0 && value < 1 ? (uint32_t)(value * AWKWARD_NUMBER_COUNT) : 0];
}

static wary_status register_function(Monkey *monkey) {
    const char *name = pick_word(monkey);
    return pick_below(monkey, 2) ? wary_register_attribute(monkey->world, name, give_awkward, NULL)
                                 : wary_register_normalizer(monkey->world, name, normalize_awkwardly, NULL);
}

static void vary_part(Monkey *monkey, Draft *draft, uint32_t senses, uint32_t selectors) {
    uint32_t which = pick_below(monkey, 256);
    const struct {
        int32_t kind;
        void *def;
    } parts[] = {{WARY_DEF_SENSE, &draft->senses[which % senses]},
                 {WARY_DEF_SELECTOR, &draft->selectors[which % selectors]},
                 {WARY_DEF_TEST, &draft->tests[which % COUNT(draft->tests)]},
                 {WARY_DEF_CONE, &draft->cones[which % COUNT(draft->cones)]},
                 {WARY_DEF_CURVE, &draft->curves[which % COUNT(draft->curves)]},
                 {WARY_DEF_AWARENESS, &draft->awareness},
                 {WARY_DEF_RELAY, &draft->relay},
                 {WARY_DEF_WARINESS, &draft->wariness},
                 {WARY_DEF_SEARCH, &draft->search},
                 {WARY_DEF_PLACE, &draft->places[which % COUNT(draft->places)]},
                 {WARY_DEF_PLACE_TEST, &draft->place_tests[which % COUNT(draft->place_tests)]},
                 {WARY_DEF_PROFILE, &draft->profile}};
    uint32_t part = pick_below(monkey, COUNT(parts));
    pick_fields(monkey, parts[part].kind, parts[part].def);
}

static wary_profile_def *pick_profile(Monkey *monkey, Draft *draft) {
    draft_profile(draft, (Role)pick_below(monkey, ROLE_COUNT));
    draft->profile.name = NULL;
    draft->profile.relay = pick_below(monkey, 2) ? &draft->relay : draft->profile.relay;
    for (uint32_t changes = pick_below(monkey, 4); changes > 0; changes--) {
        vary_part(monkey, draft, draft->profile.sense_count, draft->profile.selector_count);
    }
    draft->profile.sense_count -= pick_below(monkey, 4) == 3;
    draft->profile.selector_count -= pick_below(monkey, 4) == 3;
    return pick_pointer(monkey, &draft->profile);
}

static wary_status create_profile(Monkey *monkey) {
    Draft draft;
    wary_id id;
    return monkey_keep(monkey, THING_PROFILE, wary_profile_create(monkey->world, pick_profile(monkey, &draft), &id),
                       &id);
}

static wary_status update_profile(Monkey *monkey) {
    Draft draft;
    wary_id id = pick_id(monkey, THING_PROFILE);
    return wary_profile_update(monkey->world, id, pick_profile(monkey, &draft));
}

static wary_status update_profile_from_itself(Monkey *monkey) {
    wary_id id = pick_id(monkey, THING_PROFILE);
    return wary_profile_update(monkey->world, id, wary_profile_get(monkey->world, id));
}

static wary_status destroy_profile(Monkey *monkey) {
    return wary_profile_destroy(monkey->world, pick_id(monkey, THING_PROFILE));
}

static wary_status take_checkpoint(Monkey *monkey) {
    wary_status status = wary_checkpoint_take(monkey->world, pick_pointer(monkey, monkey->checkpoint));
    if (status == WARY_OK) {
        monkey->checkpoint_past = (Past){monkey->town.host.ledger, wary_world_hash(monkey->world)};
    }
    return status;
}

static wary_status restore_checkpoint(Monkey *monkey) {
    wary_status status = wary_checkpoint_restore(monkey->world, pick_pointer(monkey, monkey->checkpoint));
    if (status == WARY_OK) {
        monkey->town.host.ledger = monkey->checkpoint_past.ledger;
        REQUIRE(wary_world_hash(monkey->world) == monkey->checkpoint_past.hash, "a checkpoint restored another world");
    }
    return status;
}

static wary_status save(Monkey *monkey) {
    wary_status status = wary_save(monkey->world, monkey->save, sizeof monkey->save, &monkey->save_length);
    monkey->save_length = status == WARY_OK ? monkey->save_length : 0;
    monkey->save_ledger = monkey->town.host.ledger;
    return status;
}

static wary_status load(Monkey *monkey) {
    wary_status status = wary_load(monkey->world, pick_pointer(monkey, monkey->save), monkey->save_length);
    if (status == WARY_OK) {
        monkey->town.host.ledger = monkey->save_ledger;
    }
    return status;
}

// Whatever state calls can reach, its save loads and changes nothing.
static wary_status save_and_load(Monkey *monkey) {
    uint64_t hash = wary_world_hash(monkey->world);
    wary_status status = save(monkey);
    status = status == WARY_OK ? wary_load(monkey->world, monkey->save, monkey->save_length) : status;
    REQUIRE(status != WARY_BAD_DATA, "a world refused its own save: %s", wary_world_error(monkey->world));
    REQUIRE(wary_world_hash(monkey->world) == hash, "a world's own save changed it");
    return status;
}

static wary_status list_needs(Monkey *monkey) {
    wary_need needs[2];
    return wary_save_needs(monkey->world, pick_pointer(monkey, monkey->save), monkey->save_length, needs, sizeof *needs,
                           COUNT(needs), pick_pointer(monkey, &monkey->count));
}

static wary_status shift(Monkey *monkey) {
    double offset[3];
    return wary_world_shift(monkey->world, pick_vector(monkey, offset));
}

static wary_status trim(Monkey *monkey) {
    return wary_world_trim(monkey->world);
}

// The step is first: see monkey_go_on().
const Trick world_tricks[] = {TRICK(step, WRITES),
                              TRICK(set_ray_budget, WRITES),
                              TRICK(set_rays, WRITES),
                              TRICK(set_scheduler, WRITES),
                              TRICK(intern_name, ASKS),
                              TRICK(register_function, WRITES),
                              TRICK(create_profile, WRITES),
                              TRICK(update_profile, WRITES),
                              TRICK(update_profile_from_itself, WRITES),
                              TRICK(destroy_profile, WRITES),
                              TRICK(take_checkpoint, WRITES),
                              TRICK(restore_checkpoint, WRITES),
                              TRICK(load, WRITES),
                              TRICK(save_and_load, WRITES),
                              TRICK(list_needs, EXPLAINS),
                              TRICK(shift, WRITES),
                              TRICK(trim, WRITES),
                              {.name = NULL}};
