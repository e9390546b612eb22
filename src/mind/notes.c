// An observer's notes: hits, repeated noises and noticed evidence.
#include "mind/mind.h"

void wy_note_add(const Mind *mind, Note note, double now) {
    List *list = wy_shard_list(mind->shard, LIST_NOTES, mind->slot);
    Note *notes = wy_list_items(mind->shard, LIST_NOTES, mind->slot);
    bool has_hit = note.kind == NOTE_HIT;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (!wy_reached(notes[i].until, now)) {
            has_hit |= notes[i].kind == NOTE_HIT;
            notes[kept++] = notes[i];
        }
    }
    list->count = kept;
    mind->observer->flags = (mind->observer->flags & ~(uint32_t)OBSERVER_HIT) | (has_hit ? OBSERVER_HIT : 0U);
    Note *added = wy_list_push(wy_allocator(mind->scene), mind->shard, LIST_NOTES, mind->slot, sizeof note);
    if (added) {
        *added = note;
    }
    mind->outbox->out_of_memory |= !added;
}

double wy_notes_sum(const Mind *mind, Note like, double now) {
    uint32_t count;
    const Note *notes = wy_actor_list(mind->scene->actors, mind->slot, LIST_NOTES, &count);
    double sum = 0;
    for (const Note *note = notes; note < notes + count; note++) {
        if (note->kind == like.kind && note->sense == like.sense && note->tag == like.tag &&
            note->source == like.source && !wy_reached(note->until, now)) {
            sum += note->amount;
        }
    }
    return sum;
}
