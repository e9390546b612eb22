// One thing of an actor at a time: properties, switches, attributes, tags and relations.
#include "api/api.h"

// Returns whether that turned it off.
static bool set_flag(Body *body, uint32_t flag, double value) {
    bool was_on = body->flags & flag;
    body->flags = (uint16_t)(value != 0 ? body->flags | flag : body->flags & ~flag);
    return was_on && value == 0;
}

void wy_set_property(wary_world *world, uint32_t slot, int32_t property, double value) {
    Actors *actors = &world->state.actors;
    Body *body = &actors->bodies.items[slot];
    Observer *observer = &actors->observers.items[slot];
    uint32_t review = body->profile ? OBSERVER_REVIEW : 0;
    switch (property) {
    case WARY_PROPERTY_LIGHT:
        actors->looks.items[slot].light = value;
        wy_note_shading(&actors->bodies.items[slot], &actors->looks.items[slot]);
        break;
    case WARY_PROPERTY_CAMOUFLAGE:
        actors->looks.items[slot].camouflage = value;
        wy_note_shading(&actors->bodies.items[slot], &actors->looks.items[slot]);
        break;
    case WARY_PROPERTY_ACUITY:
        if (body->profile && observer->acuity != value) {
            Mind mind = wy_mind_open(&world->scene, slot, NULL);
            wy_set_acuity(&mind, value, world->state.globals.now);
        }
        observer->acuity = value;
        break;
    case WARY_PROPERTY_ALARM:
        actors->traits.items[slot].alarm = value;
        break;
    case WARY_PROPERTY_PERCEIVABLE:
        if (set_flag(body, BODY_PERCEIVABLE, value)) {
            wy_review_actor(&world->state.globals, REVIEW_SIDES, slot);
        }
        break;
    case WARY_PROPERTY_PERCEIVING:
        if (set_flag(body, BODY_PERCEIVING, value)) {
            actors->traits.items[slot].silences++;
            observer->flags |= review;
        }
        break;
    default:
        if (set_flag(body, BODY_TAMPERED, value)) {
            world->state.globals.review |= REVIEW_EVIDENCE;
        }
    }
}

// A property has the range of the actor's field of that name.
static wary_status check_property(const wary_world *world, int32_t property, double value) {
    static const char *const NAMES[] = {"light",       "camouflage", "acuity",   "alarm",
                                        "perceivable", "perceiving", "tampered", NULL};
    WY_TRY(wy_check_number(world, "property", property, WARY_PROPERTY_LIGHT, WARY_PROPERTY_TAMPERED));
    const wary_field *field = wy_actor_fields;
    while (strcmp(field->name, NAMES[property]) != 0) {
        field++;
    }
    bool unset = value == WARY_UNSET && (field->flags & WARY_FIELD_OPTIONAL);
    return unset ? WARY_OK : wy_check_number(world, field->name, value, field->min, field->max);
}

static wary_status set_property(wary_world *world, const Argument *arguments) {
    wary_id actor = arguments[0].id;
    int32_t property = arguments[1].integer;
    double value = arguments[2].number;
    WY_TRY(wy_check_actor(world, "actor", actor));
    WY_TRY(check_property(world, property, value));
    wy_set_property(world, wy_id_slot(actor), property, value);
    wy_digest_actor(&world->state.actors, &world->scene.registry.names, wy_id_slot(actor));
    return WARY_OK;
}

const Command wy_command_actor_set = {
    "wary_actor_set",
    ACCESS_WRITE,
    set_property,
    {{"actor", PARAMETER_ID, 0}, {"property", PARAMETER_INTEGER, 0}, {"value", PARAMETER_NUMBER, 0}}};

wary_status wary_actor_set(wary_world *world, wary_id actor, int32_t property, double value) {
    return wy_perform(world, &wy_command_actor_set,
                      (Argument[]){{.id = actor}, {.integer = property}, {.number = value}});
}

static wary_status enable_sense(wary_world *world, const Argument *arguments) {
    wary_id observer = arguments[0].id;
    wary_name sense = arguments[1].name;
    int32_t enabled = arguments[2].integer;
    Mind mind;
    const Sense *found;
    WY_TRY(wy_open(world, observer, &mind));
    WY_TRY(wy_find_sense(world, &mind, sense, &found));
    Body *body = &world->state.actors.bodies.items[mind.slot];
    uint32_t off = enabled ? body->senses_off & ~(1U << found->index) : body->senses_off | 1U << found->index;
    mind.observer->flags |= off > body->senses_off ? OBSERVER_REVIEW : 0U;
    body->senses_off = (uint16_t)off;
    return WARY_OK;
}

const Command wy_command_actor_enable_sense = {
    "wary_actor_enable_sense",
    ACCESS_WRITE,
    enable_sense,
    {{"observer", PARAMETER_ID, 0}, {"sense", PARAMETER_NAME, 0}, {"enabled", PARAMETER_INTEGER, 0}}};

wary_status wary_actor_enable_sense(wary_world *world, wary_id observer, wary_name sense, int32_t enabled) {
    return wy_perform(world, &wy_command_actor_enable_sense,
                      (Argument[]){{.id = observer}, {.name = sense}, {.integer = enabled}});
}

uint64_t wary_actor_user_data(const wary_world *world, wary_id actor) {
    return wary_actor_exists(world, actor) ? wy_traits(&world->scene, wy_id_slot(actor))->user_data : 0;
}

int32_t wary_actor_has_tag(const wary_world *world, wary_id actor, wary_name tag) {
    TagNode query = {.op = TAG_NAME, .name = tag, .span = 1};
    return wary_actor_exists(world, actor) && wy_actor_matches(&world->scene, wy_id_slot(actor), &query);
}

// An observer's own attributes decide what it needs. Others read only those that some `attribute` test names.
static void note_attribute_change(wary_world *world, uint32_t slot, wary_name attribute) {
    if (wy_body(&world->scene, slot)->profile) {
        wy_note_changes(&world->state.actors.observers.items[slot], EVERY_PLACE);
    }
    if (wy_function_find(&world->scene.registry, FUNCTION_ATTRIBUTE, attribute)) {
        world->state.globals.review |= REVIEW_ATTRIBUTES;
    }
}

static wary_status set_attribute(wary_world *world, const Argument *arguments) {
    wary_id actor = arguments[0].id;
    wary_name attribute = arguments[1].name;
    double value = arguments[2].number;
    WY_TRY(wy_check_actor(world, "actor", actor));
    WY_TRY(wy_check_name(world, "attribute", attribute, false));
    uint32_t slot = wy_id_slot(actor);
    Shard *shard = wy_shard_of(&world->state.actors, slot);
    List *list = wy_shard_list(shard, LIST_ATTRIBUTES, slot);
    Attribute *stored = wy_attribute_of(&world->state.actors, slot, attribute);
    if (value != (stored ? stored->value : WARY_UNSET)) {
        note_attribute_change(world, slot, attribute);
    }
    if (value == WARY_UNSET) {
        if (stored) {
            wy_list_remove(shard, LIST_ATTRIBUTES, slot, stored, sizeof *stored);
            wy_digest_actor(&world->state.actors, &world->scene.registry.names, slot);
        }
        return WARY_OK;
    }
    WY_TRY(wy_check_number(world, wary_name_text(world, attribute), value, -FAR_OFF, FAR_OFF));
    if (!stored && list->count >= WARY_MAX_TAGS) {
        return WY_REFUSE(world, WARY_LIMIT, "an actor holds at most %d attributes", WARY_MAX_TAGS);
    }
    stored = stored ? stored : wy_list_push(wy_allocator(&world->scene), shard, LIST_ATTRIBUTES, slot, sizeof *stored);
    WY_TRY(wy_fits(world, stored != NULL));
    *stored = (Attribute){.value = value, .name = attribute};
    wy_digest_actor(&world->state.actors, &world->scene.registry.names, slot);
    return WARY_OK;
}

const Command wy_command_actor_set_attribute = {
    "wary_actor_set_attribute",
    ACCESS_WRITE,
    set_attribute,
    {{"actor", PARAMETER_ID, 0}, {"attribute", PARAMETER_NAME, 0}, {"value", PARAMETER_NUMBER, 0}}};

wary_status wary_actor_set_attribute(wary_world *world, wary_id actor, wary_name attribute, double value) {
    return wy_perform(world, &wy_command_actor_set_attribute,
                      (Argument[]){{.id = actor}, {.name = attribute}, {.number = value}});
}

wary_status wary_actor_get_attribute(const wary_world *world, wary_id actor, wary_name attribute, double *value) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    WY_TRY(wy_check_actor(world, "actor", actor));
    WY_TRY(wy_need(world, value, "value"));
    const Attribute *stored = wy_attribute_of(&world->state.actors, wy_id_slot(actor), attribute);
    *value = stored ? stored->value : WARY_UNSET;
    return WARY_OK;
}

static wary_status check_side(const wary_world *world, const char *side, wary_id actor, const char *team) {
    if (!actor == !team) {
        return WY_REFUSE(world, WARY_INVALID, "relation needs exactly one of %s_actor and %s_team", side, side);
    }
    return actor ? wy_check_actor(world, side, actor) : WARY_OK;
}

static wary_status set_relation(wary_world *world, const Argument *arguments) {
    const wary_relation_def *def = arguments[0].data;
    wary_relation_def full;
    WY_TRY(wy_accept(world, WARY_DEF_RELATION, def, &full));
    WY_TRY(check_side(world, "from", full.from_actor, full.from_team));
    WY_TRY(check_side(world, "to", full.to_actor, full.to_team));
    if (full.relation & (full.relation - 1)) {
        return WY_REFUSE(world, WARY_INVALID, "relation.relation is %d, but must be just one enum wary_relation",
                         full.relation);
    }
    Relation entry = {.from_actor = full.from_actor,
                      .to_actor = full.to_actor,
                      .gain = full.gain,
                      .relation = (uint32_t)full.relation};
    Registry *registry = &world->scene.registry;
    WY_TRY(wy_fits(world, wy_intern(registry, full.from_team, &entry.from_team) &&
                              wy_intern(registry, full.to_team, &entry.to_team) &&
                              wy_relations_set(&world->scene, entry)));
    wary_id concerned = full.from_actor ? full.from_actor : full.to_actor;
    if (concerned) {
        wy_review_actor(&world->state.globals, REVIEW_SIDES, wy_id_slot(concerned));
    } else {
        wy_review_everyone(&world->state.globals, REVIEW_SIDES);
    }
    return WARY_OK;
}

const Command wy_command_relation_set = {
    "wary_relation_set", ACCESS_WRITE, set_relation, {{"def", PARAMETER_DEF, WARY_DEF_RELATION}}};

wary_status wary_relation_set(wary_world *world, const wary_relation_def *def) {
    return wy_perform(world, &wy_command_relation_set, (Argument[]){{.data = def}});
}

wary_status wary_relation_get(const wary_world *world, wary_id from, wary_id to, int32_t *relation, double *gain) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    WY_TRY(wy_check_actor(world, "from", from));
    WY_TRY(wy_check_actor(world, "to", to));
    Regard regard = wy_regard(&world->scene, wy_id_slot(from), wy_id_slot(to));
    if (relation) {
        *relation = (int32_t)regard.relation;
    }
    if (gain) {
        *gain = regard.gain;
    }
    return WARY_OK;
}
