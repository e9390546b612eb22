#include "sense/refresh.h"

// How many turns of a loop ahead its memory is fetched.
enum { AHEAD = 8 };

typedef struct Arrival {
    const Sighting *sighting;
    Record *guess; // its record, if the hint was right
} Arrival;

// The guess for a sighting whose hint points past the observer's records.
static const Record NO_RECORD;

// False, with nothing changed, if the sighting needs the observer to think.
WY_INLINE bool refresh_steady(const Scene *scene, Record *record, const Sighting *sighting) {
    const Sense *sense = sighting->sense;
    const Entry *entry = &record->entries[sense->index];
    if ((entry->flags & (ENTRY_CONTACT | ENTRY_EVIDENCE)) != ENTRY_CONTACT ||
        (wy_body(scene, sighting->target)->flags & BODY_EVIDENCE)) {
        return false;
    }
    double base = wy_base_score(sense, sighting->raw, sighting->distance);
    if (!((entry->flags & ENTRY_STEADY) && base > sense->most_idle_score) && base != entry->base) {
        return false;
    }
    double now = scene->span.start;
    Observer *observer = &scene->actors->observers.items[sighting->observer];
    if (entry->flags & ENTRY_DRIVES) {
        record->meter = wy_min(record->meter + record->rate * (now - record->since), record->goal);
        record->since = now;
        record->rate *= base / entry->base;
        record->wake = wy_goal_time(record);
        observer->wake = wy_min(observer->wake, record->wake);
    }
    observer->slack -= fabs(base - entry->base);
    wy_write_sighting(scene, record, sighting, base, now);
    return true;
}

void wy_empty_tray(Tray *tray) {
    tray->news.count = tray->arrivals.count = 0;
    memset(tray->count, 0, sizeof tray->count);
    memset(tray->confirmed, 0, sizeof tray->confirmed);
}

static bool collect(Tray *tray, const Looker *looker, uint32_t shard) {
    uint32_t first = looker->shard_starts.items[shard];
    uint32_t count = looker->shard_starts.items[shard + 1] - first;
    if (!WY_RESERVE_MORE(wy_allocator(looker->scene), tray->arrivals, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        tray->arrivals.items[tray->arrivals.count + i].sighting =
            &looker->sightings.items[looker->by_shard.items[first + i]];
    }
    tray->arrivals.count += count;
    return true;
}

WY_INLINE void guess_record(const Scene *scene, Shard *shard, Arrival *arrival) {
    const Sighting *sighting = arrival->sighting;
    const List *records = wy_shard_list(shard, LIST_RECORDS, sighting->observer);
    size_t offset = (size_t)sighting->record_hint * wy_record_size(sighting->sense->profile->sense_count);
    char *guess =
        sighting->record_hint < records->count ? (char *)wy_list_items(shard, records) + offset : (char *)&NO_RECORD;
    arrival->guess = (Record *)guess;
    WY_PREFETCH(guess + offsetof(Record, meter));
    WY_PREFETCH(guess + offsetof(Record, meter) + 64);
    WY_PREFETCH(guess + offsetof(Record, meter) + 128);
    WY_PREFETCH(wy_body(scene, sighting->target));
    WY_PREFETCH(&scene->actors->ids.generations.items[sighting->target]);
    WY_PREFETCH(&scene->actors->observers.items[sighting->observer]);
}

static Record *find_record(const Looker *looker, const Sighting *sighting, wary_id target) {
    uint32_t count;
    char *records = wy_actor_list(looker->scene->actors, sighting->observer, LIST_RECORDS, &count);
    size_t size = wy_record_size(sighting->sense->profile->sense_count);
    for (uint32_t i = 0; i < count; i++) {
        Record *record = (Record *)(records + i * size);
        if (record->target == target) {
            *wy_record_hint(&looker->hints[sighting->observer], sighting->target) = (uint8_t)i;
            return record;
        }
    }
    return NULL;
}

WY_INLINE void settle_or_keep(Tray *tray, const Looker *looker, const Arrival *arrival) {
    const Sighting *sighting = arrival->sighting;
    uint32_t place = sighting->observer % SHARD_SLOTS;
    wary_id target = wy_actor_id(looker->scene, sighting->target);
    Record *record = arrival->guess->target == target ? arrival->guess : find_record(looker, sighting, target);
    if (record && !sighting->deferred && refresh_steady(looker->scene, record, sighting)) {
        tray->confirmed[place]++;
    } else {
        tray->first[place] = tray->count[place]++ == 0 ? tray->news.count : tray->first[place];
        tray->news.items[tray->news.count++] = *sighting;
    }
}

bool wy_fill_tray(Tray *tray, Looker *const *lookers, uint32_t looker_count, uint32_t shard, bool host_callers) {
    const Scene *scene = lookers[0]->scene;
    for (uint32_t i = 0; i < looker_count; i++) {
        if (!collect(tray, lookers[i], shard)) {
            return false;
        }
    }
    uint32_t count = tray->arrivals.count;
    if (!WY_RESERVE(wy_allocator(scene), tray->news, count)) {
        return false;
    }
    Arrival *arrivals = tray->arrivals.items;
    Shard *lists = scene->actors->shards.items[shard];
    for (uint32_t i = 0; i < count + 2 * AHEAD; i++) {
        if (i < count) {
            WY_PREFETCH(arrivals[i].sighting);
            WY_PREFETCH(&arrivals[i].sighting->deferred);
        }
        if (i - AHEAD < count) {
            guess_record(scene, lists, &arrivals[i - AHEAD]);
        }
        if (i >= 2 * AHEAD && arrivals[i - 2 * AHEAD].sighting->sense->profile->calls_host == host_callers) {
            settle_or_keep(tray, lookers[0], &arrivals[i - 2 * AHEAD]);
        }
    }
    return true;
}
