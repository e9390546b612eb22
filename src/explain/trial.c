// Running a meter ahead, with the code that the step uses.
#include "explain/explain.h"

// Far more turning points than any record has ahead of it.
enum { MOST_TURNS = 1 << 18 };

bool wy_trial_begin(Trial *trial, const Mind *mind, const Record *record, wary_id target) {
    *trial = (Trial){.scene = *mind->scene, .profile = *mind->profile, .observer = *mind->observer, .mind = *mind};
    trial->profile.def.relay = NULL;
    trial->outbox.events = &trial->events;
    trial->mind.scene = &trial->scene;
    trial->mind.profile = &trial->profile;
    trial->mind.observer = &trial->observer;
    trial->mind.outbox = &trial->outbox;
    trial->record = wy_allocate(wy_allocator(mind->scene), mind->record_size);
    if (!trial->record) {
        return false;
    }
    if (record) {
        memcpy(trial->record, record, mind->record_size);
    } else {
        wy_record_blank(&trial->mind, trial->record, target, mind->scene->globals->now);
    }
    // Forgetting would reach into the real observer's lists, and a tracked record is never forgotten.
    trial->record->flags |= RECORD_TRACKED;
    return true;
}

void wy_trial_end(Trial *trial) {
    wy_free(wy_allocator(&trial->scene), trial->record);
    WY_RELEASE(wy_allocator(&trial->scene), trial->events);
}

double wy_trial_run(Trial *trial, uint32_t low, uint32_t high) {
    Record *record = trial->record;
    double start = trial->scene.globals->now;
    double now = start;
    wy_plan(&trial->mind, record, now);
    for (uint32_t turn = 0; record->stage >= low && record->stage <= high; turn++) {
        if (record->wake > WY_LONGEST_RUN || turn == MOST_TURNS) {
            return WY_NEVER;
        }
        trial->events.count = 0;
        now = wy_max(now, record->wake);
        wy_record_advance(&trial->mind, record, now);
    }
    return now - start;
}
