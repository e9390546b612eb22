// A checksum catches accidents, not a save that was made up. These checks, with the columns' ranges, ensure that a
// world can run on whatever it loads.
#include "snapshot/codec.h"

static void check_ids(Codec *codec, Ids *ids) {
    uint32_t *generations = ids->generations.items;
    wy_codec_expect(codec, ids->first_generation % 2 == 0 && ids->first_generation < 1U << (ID_GENERATION_BITS - 1),
                    "generation");
    for (uint32_t slot = 0; slot < ids->generations.count; slot++) {
        wy_codec_expect(codec, generations[slot] <= 1U << ID_GENERATION_BITS, "generation");
    }
    // Marking each vacant slot as used finds one that is listed twice.
    uint32_t marked = 0;
    for (; marked < ids->vacant.count; marked++) {
        uint32_t slot = ids->vacant.items[marked];
        bool sound =
            slot < ids->generations.count && !wy_ids_used(ids, slot) && generations[slot] < 1U << ID_GENERATION_BITS;
        if (!wy_codec_expect(codec, sound, "vacant slot")) {
            break;
        }
        generations[slot]++;
    }
    while (marked > 0) {
        generations[ids->vacant.items[--marked]]--;
    }
}

// A record may name an actor that has been destroyed, and the next step must then close it.
static void find_removed_targets(State *state, uint32_t slot) {
    uint32_t count;
    const RecordRef *refs = wy_actor_list(&state->actors, slot, LIST_RECORDS, &count);
    for (uint32_t i = 0; i < count; i++) {
        const Record *record = wy_referred(wy_shard_of(&state->actors, slot), &refs[i]);
        if (wy_has_actor(record) && !wy_ids_live(&state->actors.ids, record->target)) {
            state->globals.review |= REVIEW_REMOVALS;
        }
    }
}

static uint32_t count_of(const Actors *actors, uint32_t slot, ListKind kind) {
    return wy_shard_list(wy_shard_of(actors, slot), kind, slot)->count;
}

// The hash passes over a sense that has had no stimulus.
static void settle_latest(Actors *actors, uint32_t slot) {
    uint32_t count;
    Latest *latest = wy_actor_list(actors, slot, LIST_LATEST, &count);
    for (uint32_t i = 0; i < count; i++) {
        latest[i] = latest[i].relation ? latest[i] : (Latest){0};
    }
}

// Version 1 has them all in the order in which they were made.
static void order_notes(Codec *codec, Actors *actors, uint32_t slot) {
    const Allocator *allocator = &codec->registry->allocator;
    uint32_t count;
    Note *notes = wy_actor_list(actors, slot, LIST_NOTES, &count);
    SortKey *keys = count > 0 ? wy_allocate(allocator, (uint64_t)count * (sizeof *keys + sizeof *notes)) : NULL;
    wy_codec_fits(codec, keys || count == 0);
    if (keys) {
        const Note *unordered = memcpy(keys + count, notes, count * sizeof *notes);
        for (uint32_t i = 0; i < count; i++) {
            bool is_evidence = notes[i].kind == NOTE_EVIDENCE && wy_codec_expect(codec, notes[i].tag != 0, "note");
            keys[i] = (SortKey){is_evidence ? wy_name(&codec->registry->names, notes[i].tag)->hash : UINT64_MAX,
                                !is_evidence, i};
        }
        wy_sort(keys, count);
        for (uint32_t i = 0; i < count; i++) {
            notes[i] = unordered[keys[i].index];
        }
    }
    wy_free(allocator, keys);
}

static void settle_actor(Codec *codec, State *state, uint32_t slot) {
    Actors *actors = &state->actors;
    Body *body = &actors->bodies.items[slot];
    uint32_t points = count_of(actors, slot, LIST_POINTS);
    body->point_count = (uint16_t)(points > 0 ? points : 1);
    wy_note_size(actors, slot);
    wy_note_shading(body, &actors->looks.items[slot]);
    wy_codec_expect(codec, fabs(wy_length(wy_widen(body->facing)) - 1) < WY_TOLERANCE, "facing");
    wy_codec_expect(
        codec, !(body->flags & BODY_EVIDENCE) || ((body->flags & BODY_ITEM) && actors->traits.items[slot].evidence),
        "evidence");

    const SavedProfile *profile = body->profile ? &codec->profiles.items[body->profile - 1] : NULL;
    Layout layout = profile ? profile->layout : (Layout){0};
    bool fits_layout = count_of(actors, slot, LIST_CHOICES) == layout.selector_count &&
                       count_of(actors, slot, LIST_LATEST) == layout.sense_count && (!profile || profile->name != 0);
    if (wy_codec_expect(codec, fits_layout, "observer")) {
        find_removed_targets(state, slot);
    }
    uint32_t count;
    const Wariness *wariness = wy_actor_list(actors, slot, LIST_WARINESS, &count);
    wy_codec_expect(codec, count == 0 || (profile && wariness->since <= state->globals.now), "wariness");
    const Noise *noise = wy_actor_list(actors, slot, LIST_NOISE, &count);
    wy_codec_expect(
        codec, count == 0 || (wy_ids_live(&actors->ids, noise->source) && wy_id_slot(noise->source) == slot), "noise");
    settle_latest(actors, slot);
    order_notes(codec, actors, slot);
    wy_digest_actor(actors, &codec->registry->names, slot);
}

static void settle_arrays(Codec *codec, State *state) {
    for (uint32_t i = 0; i < state->actors.relations.count; i++) {
        Relation *entry = &state->actors.relations.items[i];
        wy_relation_set_keys(&codec->world->scene.registry.names, entry);
        wy_codec_expect(codec, wy_is_one_relation(entry->relation) && (i == 0 || wy_relation_before(entry - 1, entry)),
                        "relation");
        state->actors.digest += wy_relation_digest(entry);
    }
    for (uint32_t i = 0; i < state->reported.reports.count; i++) {
        const Report *report = &state->reported.reports.items[i];
        wy_codec_expect(codec, report->sense || report->amount >= 0, "hit");
    }
    for (uint32_t i = 1; i < state->waiting.count; i++) {
        SortKey earlier = state->waiting.items[i - 1];
        earlier.index = UINT32_MAX;
        wy_codec_expect(codec, wy_key_before(earlier, state->waiting.items[i]), "waiting pair");
    }
}

static void settle_sheets(Codec *codec, Search *search) {
    uint64_t first = 0;
    for (uint32_t i = 0; i < search->sheets.count; i++) {
        Sheet *sheet = &search->sheets.items[i];
        sheet->first = (uint32_t)first;
        first += sheet->count;
        wy_codec_expect(codec, fabs((double)sheet->at[0]) <= 0x1p30 + 1 && fabs((double)sheet->at[1]) <= 0x1p30 + 1,
                        "sheet");
    }
    wy_codec_expect(codec, first == search->spots.count, "belief");
    for (uint32_t i = 0; i < search->spots.count; i++) {
        wy_count_spot(search, &search->spots.items[i], 1);
    }
}

// Each search and each of its members must name the other, once.
static void settle_searches(Codec *codec, State *state) {
    const Actors *actors = &state->actors;
    uint64_t members = 0;
    for (uint32_t index = 0; index < state->searches.count && codec->status == WARY_OK; index++) {
        Search *search = &state->searches.all.items[index];
        settle_sheets(codec, search);
        members += search->member_count;
        for (uint32_t i = 0; i < search->member_count; i++) {
            wary_id member = search->members[i];
            const Searcher *searcher =
                wy_ids_live(&actors->ids, member) ? wy_searcher_of(actors, wy_id_slot(member)) : NULL;
            wy_codec_expect(codec, searcher && searcher->search == index + 1, "search");
            for (uint32_t earlier = 0; earlier < i; earlier++) {
                wy_codec_expect(codec, search->members[earlier] != member, "search");
            }
        }
    }
    for (uint32_t slot = 0; slot < actors->bodies.count && codec->status == WARY_OK; slot++) {
        const Searcher *searcher = wy_searcher_of(actors, slot);
        members -= searcher && searcher->search;
        wy_codec_expect(codec, actors->bodies.items[slot].profile || !(searcher || count_of(actors, slot, LIST_HOLDS)),
                        "searcher");
    }
    wy_codec_expect(codec, members == 0, "searcher");
}

static void settle_level(Codec *codec, LevelState *level) {
    level->occluder_ids.kind = ID_OCCLUDER;
    level->zone_ids.kind = ID_ZONE;
    level->lamp_ids.kind = ID_LAMP;
    level->link_ids.kind = ID_LINK;
    check_ids(codec, &level->link_ids);
    check_ids(codec, &level->occluder_ids);
    check_ids(codec, &level->zone_ids);
    check_ids(codec, &level->lamp_ids);
    for (uint32_t slot = 0; slot < level->occluders.count; slot++) {
        const Occluder *occluder = &level->occluders.items[slot];
        const double *turn = occluder->rotation;
        double squared = wy_dot(wy_vec(turn), wy_vec(turn)) + turn[3] * turn[3];
        wy_codec_expect(codec, !wy_ids_used(&level->occluder_ids, slot) || fabs(squared - 1) < 1e-12, "rotation");
        wy_codec_expect(codec, !occluder->by_depth || occluder->shape <= WARY_SHAPE_SPHERE, "smoke");
    }
    for (uint32_t slot = 0; slot < level->lamps.count; slot++) {
        const Lamp *lamp = &level->lamps.items[slot];
        bool is_sound = lamp->range > 0 && lamp->fov > 0 && !(lamp->is_sun && lamp->carrier);
        wy_codec_expect(codec, !wy_ids_used(&level->lamp_ids, slot) || is_sound, "lamp");
    }
}

void wy_settle_state(Codec *codec, State *state, LevelState *level) {
    check_ids(codec, &state->actors.ids);
    settle_level(codec, level);
    for (uint32_t slot = 0; slot < state->actors.bodies.count && codec->status == WARY_OK; slot++) {
        if (wy_ids_used(&state->actors.ids, slot)) {
            settle_actor(codec, state, slot);
        }
    }
    settle_arrays(codec, state);
    settle_searches(codec, state);
    // A save says that a review is owed, but not whom it concerns.
    wy_review_everyone(&state->globals, 0);
}
