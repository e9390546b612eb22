// Noises, hits, scents and custom stimuli, from the host's call until they land.
#include "api/api.h"

// Where a stimulus is.
typedef struct Origin {
    Vec3 position;
    bool follows_source, placed;
} Origin;

static wary_status find_origin(const wary_world *world, wary_id source, const double position[3], wary_name tag,
                               Origin *origin) {
    WY_TRY(source ? wy_check_actor(world, "source", source) : WARY_OK);
    WY_TRY(wy_check_name(world, "tag", tag, true));
    *origin =
        (Origin){.follows_source = source && position[0] == WARY_UNSET, .placed = source || position[0] != WARY_UNSET};
    if (origin->follows_source) {
        origin->position = wy_body(&world->scene, wy_id_slot(source))->position;
    }
    return position[0] == WARY_UNSET ? WARY_OK : wy_check_place(world, "position", position, &origin->position);
}

static wary_status need_place(const wary_world *world, const Origin *origin, const char *what) {
    return origin->placed ? WARY_OK : WY_REFUSE(world, WARY_INVALID, "a %s needs a source or a position", what);
}

// Explanations and drawings look at an actor's latest noise.
static bool remember_noise(wary_world *world, const Noise *noise) {
    if (!noise->source) {
        world->stray_noises[world->stray_noise_count++ % STRAY_NOISES] = *noise;
        return true;
    }
    uint32_t slot = wy_id_slot(noise->source);
    uint32_t count;
    Noise *latest = wy_actor_list(&world->state.actors, slot, LIST_NOISE, &count);
    if (count == 0) {
        latest = wy_list_push(wy_allocator(&world->scene), wy_shard_of(&world->state.actors, slot), LIST_NOISE, slot,
                              sizeof *latest);
    }
    if (latest) {
        *latest = *noise;
        wy_shard_list(wy_shard_of(&world->state.actors, slot), LIST_OUTCOMES, slot)->count = 0;
    }
    return latest != NULL;
}

static wary_status report_noise(wary_world *world, const Argument *arguments) {
    const wary_noise_def *def = arguments[0].data;
    wary_noise_def full;
    Origin origin;
    WY_TRY(wy_accept(world, WARY_DEF_NOISE, def, &full));
    WY_TRY(find_origin(world, full.source, full.position, full.tag, &origin));
    WY_TRY(need_place(world, &origin, "noise"));
    WY_TRY(wy_check_name(world, "evidence", full.evidence, true));
    State *state = &world->state;
    Noise noise = {.source = full.source,
                   .serial = state->globals.stimulus_serial,
                   .position = origin.position,
                   .aim = origin.position,
                   .loudness = full.loudness,
                   .radius = full.radius,
                   .cap = full.max_awareness,
                   .duration = full.duration,
                   .time = state->globals.now,
                   .tag = full.tag,
                   .evidence = full.evidence,
                   .follows_source = origin.follows_source,
                   .has_outcomes = 1};
    wy_noise_follow(&world->scene, &noise);
    WY_TRY(wy_fits(world, WY_RESERVE_MORE(wy_allocator(&world->scene), state->reported.noises, 1) &&
                              remember_noise(world, &noise)));
    state->reported.noises.items[state->reported.noises.count++] = noise;
    state->globals.stimulus_serial++;
    return WARY_OK;
}

const Command wy_command_report_noise = {
    "wary_report_noise", ACCESS_REPORT, report_noise, {{"def", PARAMETER_DEF, WARY_DEF_NOISE}}};

wary_status wary_report_noise(wary_world *world, const wary_noise_def *def) {
    return wy_perform(world, &wy_command_report_noise, (Argument[]){{.data = def}});
}

static wary_status add_report(wary_world *world, Report report, const double position[3]) {
    Origin origin;
    WY_TRY(find_origin(world, report.source, position, report.tag, &origin));
    Report *added = WY_PUSH(wy_allocator(&world->scene), world->state.reported.reports);
    WY_TRY(wy_fits(world, added != NULL));
    report.serial = world->state.globals.stimulus_serial++;
    report.position = origin.position;
    report.follows_source = origin.follows_source;
    report.placed = origin.placed;
    *added = report;
    return WARY_OK;
}

static wary_status report_hit(wary_world *world, const Argument *arguments) {
    const wary_hit_def *def = arguments[0].data;
    wary_hit_def full;
    WY_TRY(wy_accept(world, WARY_DEF_HIT, def, &full));
    WY_TRY(wy_check_actor(world, "target", full.target));
    Report report = {.observer = full.target,
                     .source = full.source,
                     .amount = full.amount,
                     .cap = 1,
                     .duration = WARY_UNSET,
                     .tag = full.tag};
    return add_report(world, report, full.position);
}

const Command wy_command_report_hit = {
    "wary_report_hit", ACCESS_REPORT, report_hit, {{"def", PARAMETER_DEF, WARY_DEF_HIT}}};

wary_status wary_report_hit(wary_world *world, const wary_hit_def *def) {
    return wy_perform(world, &wy_command_report_hit, (Argument[]){{.data = def}});
}

static wary_status report_stimulus(wary_world *world, const Argument *arguments) {
    const wary_stimulus_def *def = arguments[0].data;
    wary_stimulus_def full;
    Mind mind;
    const Sense *sense;
    WY_TRY(wy_accept(world, WARY_DEF_STIMULUS, def, &full));
    WY_TRY(wy_open(world, full.observer, &mind));
    WY_TRY(wy_find_sense(world, &mind, full.sense, &sense));
    if (!wy_type_has(sense->def.type, TRAIT_HOSTED)) {
        return WY_REFUSE(world, WARY_INVALID, "sense \"%s\" is of type %s, but a stimulus needs a custom sense",
                         sense->def.name, wy_sense_type_words[sense->def.type]);
    }
    Report report = {.observer = full.observer,
                     .source = full.source,
                     .amount = full.strength,
                     .cap = full.max_awareness,
                     .duration = full.duration,
                     .sense = full.sense,
                     .tag = full.tag};
    return add_report(world, report, full.position);
}

const Command wy_command_report_stimulus = {
    "wary_report_stimulus", ACCESS_REPORT, report_stimulus, {{"def", PARAMETER_DEF, WARY_DEF_STIMULUS}}};

wary_status wary_report_stimulus(wary_world *world, const wary_stimulus_def *def) {
    return wy_perform(world, &wy_command_report_stimulus, (Argument[]){{.data = def}});
}

static wary_status report_scent(wary_world *world, const Argument *arguments) {
    const wary_scent_def *def = arguments[0].data;
    wary_scent_def full;
    Origin origin;
    WY_TRY(wy_accept(world, WARY_DEF_SCENT, def, &full));
    WY_TRY(find_origin(world, full.source, full.position, full.tag, &origin));
    WY_TRY(need_place(world, &origin, "scent"));
    WY_TRY(wy_check_name(world, "evidence", full.evidence, true));
    Scent scent = {.source = full.source,
                   .position = origin.position,
                   .time = world->state.globals.now,
                   .intensity = full.intensity,
                   .radius = full.radius,
                   .growth = full.growth,
                   .lifetime = full.lifetime,
                   .tag = full.tag,
                   .evidence = full.evidence};
    return wy_fits(world, wy_scents_add(&world->scene, &world->state.reported.scents, &scent));
}

const Command wy_command_report_scent = {
    "wary_report_scent", ACCESS_REPORT, report_scent, {{"def", PARAMETER_DEF, WARY_DEF_SCENT}}};

wary_status wary_report_scent(wary_world *world, const wary_scent_def *def) {
    return wy_perform(world, &wy_command_report_scent, (Argument[]){{.data = def}});
}

// A trail, and the place on it that an observer last smelled.
typedef struct Trail {
    const Scene *scene;
    const Record *record;
    const Entry *entry;
    const Scent *smelled; // NULL if that scent has faded
} Trail;

static bool is_on_trail(const Trail *trail, const Scent *scent) {
    return wy_has_actor(trail->record)
               ? scent->source == trail->record->target
               : !wy_live_source(trail->scene, scent->source) && scent->tag == trail->entry->tag;
}

static bool is_smelled(const Trail *trail, const Scent *scent) {
    return scent->time == wy_detail_of(trail->record, trail->entry) &&
           wy_distance(scent->position, trail->entry->position) == 0;
}

static void keep_if_smelled(void *context, const Scent *scent) {
    Trail *trail = context;
    if (is_on_trail(trail, scent) && is_smelled(trail, scent) &&
        (!trail->smelled || wy_scent_serial(scent) < wy_scent_serial(trail->smelled))) {
        trail->smelled = scent;
    }
}

// Scents left at one moment follow one another in the order of reporting.
static const Scent *next_scent(const wary_world *world, const Record *record, const Entry *entry) {
    const Scents *scents = &world->state.reported.scents;
    Trail trail = {.scene = &world->scene, .record = record, .entry = entry};
    wy_scents_near(trail.scene, scents, entry->position, 0, keep_if_smelled, &trail);
    const Scent *scent = trail.smelled ? trail.smelled : wy_oldest_scent(scents);
    while (scent && !(is_on_trail(&trail, scent) && !is_smelled(&trail, scent) &&
                      (trail.smelled || scent->time > wy_detail_of(record, entry)))) {
        scent = wy_scent_after(scents, scent);
    }
    return scent;
}

wary_status wary_trail_next(const wary_world *world, wary_id observer, wary_name sense, wary_id target,
                            wary_trail_point *point, uint32_t size) {
    Mind mind;
    const Sense *nose;
    WY_TRY(wy_open(world, observer, &mind));
    WY_TRY(wy_find_sense(world, &mind, sense, &nose));
    WY_TRY(wy_check_target(world, target));
    WY_TRY(wy_need_items(world, point, size, 1, "point"));
    const Record *record = wy_find_record(&mind, target);
    const Entry *entry = record ? wy_entry_with(record, nose->index, ENTRY_HELD) : NULL;
    if (!wy_type_has(nose->def.type, TRAIT_SMELLS) || !entry) {
        return WY_REFUSE(world, WARY_NOT_FOUND, "sense \"%s\" remembers no scent of the target", nose->def.name);
    }
    const Scent *scent = next_scent(world, record, entry);
    if (!scent) {
        return WY_REFUSE(world, WARY_NOT_FOUND, "the trail ends here");
    }
    wary_trail_point result = {.time = scent->time, .intensity = wy_scent_intensity(scent, world->state.globals.now)};
    wy_store(result.position, wy_to_host(&world->scene, scent->position));
    wy_export(point, size, &result, sizeof result);
    return WARY_OK;
}
