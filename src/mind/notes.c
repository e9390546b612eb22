// An observer's notes: hits, repeated noises and noticed evidence.
#include "mind/mind.h"

typedef struct Notes {
    Note *items;
    uint32_t evidence_count, count;
} Notes;

static Notes notes_of(const Mind *mind) {
    Notes notes;
    notes.items = wy_actor_list(mind->scene->actors, mind->slot, LIST_NOTES, &notes.count);
    notes.evidence_count = notes.count;
    while (notes.evidence_count > 0 && notes.items[notes.evidence_count - 1].kind != NOTE_EVIDENCE) {
        notes.evidence_count--;
    }
    return notes;
}

// Drops the notes from `first` on that have run out.
static void drop_lapsed(const Mind *mind, Notes notes, uint32_t first, double now) {
    uint32_t kept = first;
    for (uint32_t i = first; i < notes.count; i++) {
        if (!wy_reached(notes.items[i].until, now)) {
            notes.items[kept++] = notes.items[i];
        }
    }
    wy_shard_list(mind->shard, LIST_NOTES, mind->slot)->count = kept;
}

static void insert(const Mind *mind, uint32_t place, Note note) {
    if (!wy_list_push(wy_allocator(mind->scene), mind->shard, LIST_NOTES, mind->slot, sizeof note)) {
        mind->outbox->out_of_memory = true;
        return;
    }
    uint32_t count;
    Note *notes = wy_actor_list(mind->scene->actors, mind->slot, LIST_NOTES, &count);
    memmove(&notes[place + 1], &notes[place], (count - 1 - place) * sizeof note);
    notes[place] = note;
}

void wy_note_add(const Mind *mind, Note note, double now) {
    Notes notes = notes_of(mind);
    drop_lapsed(mind, notes, notes.evidence_count, now);
    notes.count = wy_shard_list(mind->shard, LIST_NOTES, mind->slot)->count;
    bool has_hit = note.kind == NOTE_HIT;
    for (uint32_t i = notes.evidence_count; i < notes.count; i++) {
        has_hit |= notes.items[i].kind == NOTE_HIT;
    }
    mind->observer->flags = (mind->observer->flags & ~(uint32_t)OBSERVER_HIT) | (has_hit ? OBSERVER_HIT : 0U);
    insert(mind, notes.count, note);
}

double wy_notes_sum(const Mind *mind, Note like, double now) {
    Notes notes = notes_of(mind);
    double sum = 0;
    for (const Note *note = notes.items + notes.evidence_count; note < notes.items + notes.count; note++) {
        if (note->kind == like.kind && note->sense == like.sense && note->tag == like.tag &&
            note->source == like.source && !wy_reached(note->until, now)) {
            sum += note->amount;
        }
    }
    return sum;
}

// The note of this evidence, or NULL. `place` is where it is, or would go.
static Note *find_evidence(const Mind *mind, wary_name evidence, wary_id piece, uint32_t *place) {
    const Names *names = &mind->scene->registry.names;
    Notes notes = notes_of(mind);
    uint64_t hash = wy_name(names, evidence)->hash;
    *place = 0;
    for (uint32_t end = notes.evidence_count; *place < end;) {
        uint32_t middle = *place + (end - *place) / 2;
        uint64_t own = wy_name(names, notes.items[middle].tag)->hash;
        if (own < hash || (own == hash && notes.items[middle].source < piece)) {
            *place = middle + 1;
        } else {
            end = middle;
        }
    }
    Note *note = *place < notes.evidence_count ? &notes.items[*place] : NULL;
    return note && note->tag == evidence && note->source == piece ? note : NULL;
}

bool wy_has_noticed(const Mind *mind, wary_name evidence, wary_id piece) {
    uint32_t place;
    const Note *note = find_evidence(mind, evidence, piece, &place);
    return note && note->amount > 0 && !wy_reached(note->until, mind->scene->span.start);
}

void wy_note_evidence(const Mind *mind, wary_name evidence, bool is_item, double now) {
    double memory = mind->profile->def.evidence_memory;
    double until = is_item ? WY_NEVER : now + memory;
    uint32_t place;
    Note *note = find_evidence(mind, evidence, 0, &place);
    if (note) {
        note->until = wy_max(note->until, until);
        return;
    }
    if (memory < WY_NEVER) {
        drop_lapsed(mind, notes_of(mind), 0, now);
        find_evidence(mind, evidence, 0, &place);
    }
    insert(mind, place, (Note){.kind = NOTE_EVIDENCE, .tag = evidence, .until = until, .amount = 1});
}

void wy_begin_examining(const Mind *mind, wary_name evidence, wary_id piece) {
    uint32_t place;
    if (!find_evidence(mind, evidence, piece, &place)) {
        insert(mind, place, (Note){.kind = NOTE_EVIDENCE, .tag = evidence, .source = piece, .until = WY_NEVER});
    }
}

bool wy_mark_found(const Mind *mind, wary_name evidence, wary_id piece) {
    uint32_t place;
    Note *note = find_evidence(mind, evidence, piece, &place);
    bool is_news = note && note->amount == 0;
    if (is_news) {
        note->amount = 1;
    }
    return is_news;
}

static bool piece_stands(const Scene *scene, const Note *note) {
    enum { NOTICEABLE = BODY_EVIDENCE | BODY_TAMPERED };
    uint32_t slot = wy_id_slot(note->source);
    return wy_actor_lives(scene, note->source) && (wy_body(scene, slot)->flags & NOTICEABLE) == NOTICEABLE &&
           wy_traits(scene, slot)->evidence == note->tag;
}

static void start_forgetting(const Mind *mind, const SortKeys *standing, double now) {
    const Names *names = &mind->scene->registry.names;
    Notes notes = notes_of(mind);
    for (Note *note = notes.items; note < notes.items + notes.evidence_count; note++) {
        if (note->source) {
            note->until = piece_stands(mind->scene, note) ? note->until : now;
        } else if (note->until == WY_NEVER && !wy_sorted_find(standing, wy_name(names, note->tag)->hash)) {
            note->until = now + mind->profile->def.evidence_memory;
        }
    }
    drop_lapsed(mind, notes, 0, now);
}

bool wy_review_evidence(const Scene *scene, SortKeys *scratch) {
    const Ids *ids = &scene->actors->ids;
    scratch->count = 0;
    WY_EACH_USED(slot, ids) {
        if (wy_body(scene, slot)->flags & BODY_EVIDENCE) {
            if (!WY_RESERVE_MORE(wy_allocator(scene), *scratch, 1)) {
                return false;
            }
            uint64_t hash = wy_name(&scene->registry.names, wy_traits(scene, slot)->evidence)->hash;
            scratch->items[scratch->count++] = (SortKey){.first = hash};
        }
    }
    wy_sort(scratch->items, scratch->count);
    WY_EACH_USED(slot, ids) {
        const Body *body = wy_body(scene, slot);
        const wary_profile_def *profile = body->profile ? &wy_profile_of(scene, body)->def : NULL;
        if (profile && (profile->evidence_memory < WY_NEVER || profile->examine_evidence)) {
            Mind mind = wy_mind_open(scene, slot, NULL);
            start_forgetting(&mind, scratch, scene->span.start);
        }
    }
    return true;
}
