// Creating, reading, replacing and destroying actors.
#include "api/api.h"

static const double DEFAULT_POINT = 1.2;
static const double DEFAULT_ITEM_POINT = 0.1;

// A def that has been checked and whose names are interned; those of its tags and attributes are in the scratch.
typedef struct CheckedActor {
    wary_actor_def def;
    Body posed;
    wary_name name, team, gives, gives_max, evidence;
    uint32_t profile; // its slot + 1, or 0
} CheckedActor;

static bool intern_names(wary_world *world, CheckedActor *checked) {
    Registry *registry = &world->scene.registry;
    const wary_actor_def *def = &checked->def;
    Indices *names = &world->actor_scratch.names;
    char maximum[WARY_MAX_NAME_BYTES + 8];
    Text text = wy_text(maximum, sizeof maximum);
    wy_write(&text, "max_%s", def->gives ? def->gives : "");
    bool fits = wy_intern(registry, def->name, &checked->name) && wy_intern(registry, def->team, &checked->team) &&
                wy_intern(registry, def->evidence, &checked->evidence) &&
                wy_intern(registry, def->gives, &checked->gives) &&
                wy_intern(registry, def->gives ? maximum : NULL, &checked->gives_max) &&
                WY_RESERVE(&registry->allocator, *names, def->tag_count + def->attribute_count);
    for (uint32_t i = 0; fits && i < def->tag_count; i++) {
        fits = wy_intern(registry, def->tags[i], &names->items[i]);
    }
    for (uint32_t i = 0; fits && i < def->attribute_count; i++) {
        fits = wy_intern(registry, def->attributes[i].name, &names->items[def->tag_count + i]);
    }
    return fits;
}

static wary_status check_attributes(const wary_world *world, const wary_actor_def *def) {
    const uint32_t *names = world->actor_scratch.names.items;
    for (uint32_t i = 0; i < def->attribute_count; i++) {
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (names[def->tag_count + earlier] == names[def->tag_count + i]) {
                return WY_REFUSE(world, WARY_INVALID, "actor.attributes has \"%s\" twice", def->attributes[i].name);
            }
        }
    }
    return WARY_OK;
}

static wary_status check_actor_def(wary_world *world, const wary_actor_def *def, CheckedActor *checked) {
    WY_TRY(wy_accept(world, WARY_DEF_ACTOR, def, &checked->def));
    def = &checked->def;
    WY_TRY(def->profile ? wy_check_id(world, "actor.profile", &world->profile_ids, def->profile) : WARY_OK);
    checked->profile = def->profile ? wy_id_slot(def->profile) + 1 : 0;
    wary_pose pose;
    memcpy(pose.position, def->position, sizeof pose.position);
    memcpy(pose.facing, def->facing, sizeof pose.facing);
    memcpy(pose.velocity, def->velocity, sizeof pose.velocity);
    wary_status status = wy_pose_body(world, &pose, &checked->posed);
    WY_TRY(status == WARY_OK ? WARY_OK : WY_REFUSE(world, status, "actor.%s", world->error));
    WY_TRY(wy_fits(world, intern_names(world, checked)));
    return check_attributes(world, def);
}

static wary_status make_room(wary_world *world, uint32_t slot, const CheckedActor *checked) {
    uint64_t bytes = wy_list_bytes(checked->def.tag_count, sizeof(wary_name)) +
                     wy_list_bytes(checked->def.attribute_count, sizeof(Attribute)) +
                     wy_list_bytes(checked->def.point_count, sizeof(wary_offset));
    return wy_prepare_assignment(world, slot, checked->profile, bytes);
}

// Returns whether the tags changed.
static bool write_lists(wary_world *world, uint32_t slot, const wary_actor_def *def) {
    const Actors *actors = &world->state.actors;
    Shard *shard = wy_shard_of(actors, slot);
    const uint32_t *names = world->actor_scratch.names.items;
    uint32_t old_count;
    const wary_name *old_tags = wy_actor_list(actors, slot, LIST_TAGS, &old_count);
    bool retagged = old_count != def->tag_count;
    wary_name *tags = wy_list_replace(shard, LIST_TAGS, slot, def->tag_count, sizeof *tags);
    for (uint32_t i = 0; i < def->tag_count; i++) {
        tags[i] = names[i];
        retagged = retagged || old_tags[i] != tags[i];
    }
    Attribute *attributes = wy_list_replace(shard, LIST_ATTRIBUTES, slot, def->attribute_count, sizeof *attributes);
    for (uint32_t i = 0; i < def->attribute_count; i++) {
        attributes[i] = (Attribute){.value = def->attributes[i].value, .name = names[def->tag_count + i]};
    }
    wary_offset *points = wy_list_replace(shard, LIST_POINTS, slot, def->point_count, sizeof *points);
    for (uint32_t i = 0; i < def->point_count; i++) {
        points[i] = def->points[i];
    }
    return retagged;
}

static bool is_upright(const wary_actor_def *def) {
    bool upright = def->eye.forward == 0 && def->eye.right == 0;
    for (uint32_t i = 0; i < def->point_count; i++) {
        upright &= def->points[i].forward == 0 && def->points[i].right == 0;
    }
    return upright;
}

static wary_offset first_point(const wary_actor_def *def) {
    return def->point_count ? def->points[0] : (wary_offset){.up = def->item ? DEFAULT_ITEM_POINT : DEFAULT_POINT};
}

static bool is_same_offset(wary_offset a, wary_offset b) {
    return a.forward == b.forward && a.up == b.up && a.right == b.right;
}

static bool is_same_shape(const Scene *scene, uint32_t slot, const wary_actor_def *def) {
    uint32_t count = def->point_count ? def->point_count : 1;
    bool same = wy_body(scene, slot)->point_count == count && wy_traits(scene, slot)->radius == def->radius &&
                is_same_offset(wy_look(scene, slot)->eye, def->eye) &&
                is_same_offset(wy_look(scene, slot)->point, first_point(def));
    for (uint32_t i = 1; same && i < count; i++) {
        same = is_same_offset(wy_points_of(scene, slot)[i], def->points[i]);
    }
    return same;
}

static bool has_same_attributes(const wary_world *world, uint32_t slot, const CheckedActor *checked) {
    const wary_actor_def *def = &checked->def;
    uint32_t count;
    const Attribute *attributes = wy_actor_list(&world->state.actors, slot, LIST_ATTRIBUTES, &count);
    bool same = count == def->attribute_count && wy_traits(&world->scene, slot)->gives == checked->gives;
    for (uint32_t i = 0; same && i < count; i++) {
        same = attributes[i].name == world->actor_scratch.names.items[def->tag_count + i] &&
               attributes[i].value == def->attributes[i].value;
    }
    return same;
}

static void write_actor(wary_world *world, uint32_t slot, const CheckedActor *checked) {
    Actors *actors = &world->state.actors;
    const wary_actor_def *def = &checked->def;
    Body *body = &actors->bodies.items[slot];
    Traits *traits = &actors->traits.items[slot];
    uint32_t kind = (def->item ? BODY_ITEM : 0U) | (def->item && def->evidence ? BODY_EVIDENCE : 0U);
    bool is_new = body->point_count == 0;
    body->flags |= is_same_shape(&world->scene, slot, def) ? 0 : BODY_RESHAPED;
    if (!is_new && !has_same_attributes(world, slot, checked)) {
        world->state.globals.review |= REVIEW_ATTRIBUTES;
    }
    bool retagged = write_lists(world, slot, def);
    if (!is_new && (retagged || body->team != checked->team || (body->flags & (BODY_ITEM | BODY_EVIDENCE)) != kind)) {
        wy_review_actor(&world->state.globals, REVIEW_SIDES, slot);
    }
    if ((body->flags & BODY_EVIDENCE) && (!(kind & BODY_EVIDENCE) || traits->evidence != checked->evidence)) {
        world->state.globals.review |= REVIEW_EVIDENCE;
    }
    body->position = checked->posed.position;
    body->facing = checked->posed.facing;
    body->velocity = checked->posed.velocity;
    body->team = checked->team;
    body->flags = (uint16_t)((body->flags & ~(uint32_t)(BODY_ITEM | BODY_EVIDENCE | BODY_UPRIGHT)) | kind |
                             (is_upright(def) ? BODY_UPRIGHT : 0U));
    body->point_count = (uint16_t)(def->point_count ? def->point_count : 1);
    actors->looks.items[slot] = (Look){def->eye, first_point(def), def->light, def->camouflage};
    wy_note_shading(body, &actors->looks.items[slot]);
    traits->user_data = def->user_data;
    traits->alarm = def->alarm;
    traits->radius = def->radius;
    wy_note_size(actors, slot);
    traits->name = checked->name;
    traits->evidence = checked->evidence;
    traits->gives = checked->gives;
    traits->gives_max = checked->gives_max;
    wy_set_property(world, slot, WARY_PROPERTY_ACUITY, def->acuity);
    wy_set_property(world, slot, WARY_PROPERTY_PERCEIVABLE, def->perceivable);
    wy_set_property(world, slot, WARY_PROPERTY_PERCEIVING, def->perceiving);
    wy_set_property(world, slot, WARY_PROPERTY_TAMPERED, def->tampered);
    wy_assign(world, slot, checked->profile);
    wy_digest_actor(actors, &world->scene.registry.names, slot);
}

static wary_status create_actor(wary_world *world, const Argument *arguments) {
    const wary_actor_def *def = arguments[0].data;
    wary_id *actor = arguments[1].new_id;
    WY_TRY(wy_need(world, actor, "actor"));
    *actor = 0;
    CheckedActor checked;
    WY_TRY(check_actor_def(world, def, &checked));
    Actors *actors = &world->state.actors;
    uint32_t slot = wy_ids_next(&actors->ids);
    WY_TRY(wy_check_room(world, &actors->ids, "actors"));
    WY_TRY(wy_fits(world, wy_actors_reserve(wy_allocator(&world->scene), actors, slot + 1)));
    WY_TRY(make_room(world, slot, &checked));
    *actor = wy_actors_take(actors);
    actors->traits.items[slot].serial = world->state.globals.actor_serial++;
    write_actor(world, slot, &checked);
    return WARY_OK;
}

const Command wy_command_actor_create = {"wary_actor_create",
                                         ACCESS_WRITE,
                                         create_actor,
                                         {{"def", PARAMETER_DEF, WARY_DEF_ACTOR}, {"actor", PARAMETER_NEW_ID, 0}}};

wary_status wary_actor_create(wary_world *world, const wary_actor_def *def, wary_id *actor) {
    return wy_perform(world, &wy_command_actor_create, (Argument[]){{.data = def}, {.new_id = actor}});
}

static wary_status update_actor(wary_world *world, const Argument *arguments) {
    wary_id actor = arguments[0].id;
    const wary_actor_def *def = arguments[1].data;
    WY_TRY(wy_check_actor(world, "actor", actor));
    CheckedActor checked;
    WY_TRY(check_actor_def(world, def, &checked));
    WY_TRY(make_room(world, wy_id_slot(actor), &checked));
    write_actor(world, wy_id_slot(actor), &checked);
    return WARY_OK;
}

const Command wy_command_actor_update = {"wary_actor_update",
                                         ACCESS_WRITE,
                                         update_actor,
                                         {{"actor", PARAMETER_ID, 0}, {"def", PARAMETER_DEF, WARY_DEF_ACTOR}}};

wary_status wary_actor_update(wary_world *world, wary_id actor, const wary_actor_def *def) {
    return wy_perform(world, &wy_command_actor_update, (Argument[]){{.id = actor}, {.data = def}});
}

// Others' records of the actor are closed in one pass at the next step, so a thousand removals cost no more than one.
static wary_status destroy_actor(wary_world *world, const Argument *arguments) {
    wary_id actor = arguments[0].id;
    WY_TRY(wy_check_actor(world, "actor", actor));
    WY_TRY(wy_prepare_assignment(world, wy_id_slot(actor), 0, 0));
    Departed departed = {actor, wy_traits(&world->scene, wy_id_slot(actor))->user_data};
    if (departed.user_data) {
        WY_TRY(wy_fits(world, WY_RESERVE_MORE(wy_allocator(&world->scene), world->state.departed, 1)));
        world->state.departed.items[world->state.departed.count++] = departed;
    }
    wy_unassign(world, wy_id_slot(actor), WARY_REASON_REMOVED);
    bool is_evidence = wy_body(&world->scene, wy_id_slot(actor))->flags & BODY_EVIDENCE;
    wy_actors_release(&world->state.actors, actor);
    wy_review_actor(&world->state.globals, REVIEW_REMOVALS | (is_evidence ? REVIEW_EVIDENCE : 0U), wy_id_slot(actor));
    return WARY_OK;
}

const Command wy_command_actor_destroy = {
    "wary_actor_destroy", ACCESS_WRITE, destroy_actor, {{"actor", PARAMETER_ID, 0}}};

wary_status wary_actor_destroy(wary_world *world, wary_id actor) {
    return wy_perform(world, &wy_command_actor_destroy, (Argument[]){{.id = actor}});
}

static bool read_lists(wary_world *world, uint32_t slot, wary_actor_def *def) {
    const Actors *actors = &world->state.actors;
    const Registry *registry = &world->scene.registry;
    ActorScratch *scratch = &world->actor_scratch;
    const wary_name *tags = wy_actor_list(actors, slot, LIST_TAGS, &def->tag_count);
    const Attribute *attributes = wy_actor_list(actors, slot, LIST_ATTRIBUTES, &def->attribute_count);
    const wary_offset *points = wy_actor_list(actors, slot, LIST_POINTS, &def->point_count);
    if (!WY_RESERVE(&registry->allocator, scratch->tag_texts, def->tag_count) ||
        !WY_RESERVE(&registry->allocator, scratch->attribute_texts, def->attribute_count)) {
        return false;
    }
    for (uint32_t i = 0; i < def->tag_count; i++) {
        scratch->tag_texts.items[i] = wy_name_text(&registry->names, tags[i]);
    }
    for (uint32_t i = 0; i < def->attribute_count; i++) {
        scratch->attribute_texts.items[i] =
            (wary_attribute){.value = attributes[i].value, .name = wy_name_text(&registry->names, attributes[i].name)};
    }
    def->tags = scratch->tag_texts.items;
    def->attributes = scratch->attribute_texts.items;
    def->points = memcpy(scratch->points, points, def->point_count * sizeof *points);
    return true;
}

wary_status wary_actor_get(wary_world *world, wary_id actor, wary_actor_def *def, uint32_t size) {
    WY_TRY(wy_enter(world, ACCESS_REPORT));
    WY_TRY(wy_check_actor(world, "actor", actor));
    WY_TRY(wy_need_items(world, def, size, 1, "def"));
    const Scene *scene = &world->scene;
    const Names *names = &scene->registry.names;
    uint32_t slot = wy_id_slot(actor);
    const Body *body = wy_body(scene, slot);
    const Traits *traits = wy_traits(scene, slot);
    wary_actor_def full = {.size = sizeof full,
                           .item = (body->flags & BODY_ITEM) != 0,
                           .profile = body->profile ? wy_ids_at(&world->profile_ids, body->profile - 1U) : 0,
                           .user_data = traits->user_data,
                           .eye = wy_look(scene, slot)->eye,
                           .light = wy_look(scene, slot)->light,
                           .camouflage = wy_look(scene, slot)->camouflage,
                           .acuity = scene->actors->observers.items[slot].acuity,
                           .alarm = traits->alarm,
                           .radius = traits->radius,
                           .name = wy_name_or_null(names, traits->name),
                           .team = wy_name_or_null(names, body->team),
                           .gives = wy_name_or_null(names, traits->gives),
                           .evidence = wy_name_or_null(names, traits->evidence),
                           .perceivable = (body->flags & BODY_PERCEIVABLE) != 0,
                           .perceiving = (body->flags & BODY_PERCEIVING) != 0,
                           .tampered = (body->flags & BODY_TAMPERED) != 0};
    wy_store(full.position, wy_to_host(scene, body->position));
    wy_store(full.facing, wy_widen(body->facing));
    wy_store(full.velocity, wy_to_host(scene, wy_widen(body->velocity)));
    WY_TRY(wy_fits(world, read_lists(world, slot, &full)));
    wy_export_def(def, size, &full);
    return WARY_OK;
}

int32_t wary_actor_exists(const wary_world *world, wary_id actor) {
    return world && wy_actor_lives(&world->scene, actor);
}

wary_status wary_actors(const wary_world *world, wary_id *actors, uint32_t capacity, uint32_t *count) {
    return wary_world_list(world, WARY_DEF_ACTOR, actors, capacity, count);
}

wary_status wary_actors_near(wary_world *world, const double position[3], double radius, wary_id *actors,
                             uint32_t capacity, uint32_t *count) {
    WY_TRY(wy_enter(world, ACCESS_REPORT));
    Vec3 center;
    WY_TRY(wy_check_place(world, "position", position, &center));
    WY_TRY(wy_check_number(world, "radius", radius, 0, WARY_UNLIMITED));
    Listing listing = {actors, sizeof *actors, capacity, count};
    WY_TRY(wy_listing_begin(world, &listing));
    WY_TRY(wy_fits(
        world, wy_actors_within(&world->scene, center, radius <= FAR_OFF ? radius : WARY_UNLIMITED, &world->slots)));
    for (uint32_t i = 0; i < world->slots.count; i++) {
        wy_listing_add(&listing, &(wary_id){wy_actor_id(&world->scene, world->slots.items[i])}, sizeof *actors);
    }
    return WARY_OK;
}
