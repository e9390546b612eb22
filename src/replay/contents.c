// Opening a recording: checking every block against its checksums, and noting where each is.
#include "replay/replayer.h"

#define REFUSE(cause, ...) (wy_write(cause, __VA_ARGS__), (wary_status)WARY_BAD_DATA)

// A recording while it is opened.
typedef struct Opening {
    wary_replay *replay;
    Text *cause;
    Unpacker listed_cast;
    Lookup names_by_slot;
} Opening;

static unsigned long long offset_of(const wary_replay *replay, const unsigned char *place) {
    return (unsigned long long)(place - replay->bytes);
}

static wary_status check_faults(const Opening *opening, const Unpacker *unpacker) {
    if (unpacker->out_of_memory) {
        wy_write(opening->cause, "out of memory");
        return WARY_OUT_OF_MEMORY;
    }
    return !unpacker->fault ? WARY_OK
                            : REFUSE(opening->cause, "the recording is corrupt: bad %s before byte %llu",
                                     unpacker->fault, offset_of(opening->replay, unpacker->next));
}

static wary_status check_header(const wary_replay *replay, Text *cause) {
    size_t given = replay->length < RECORDING_MAGIC_BYTES ? (size_t)replay->length : RECORDING_MAGIC_BYTES;
    if (memcmp(replay->bytes, RECORDING_MAGIC, given) != 0) {
        return REFUSE(cause, "this is not a wary recording: it does not start with \"%s\"", RECORDING_MAGIC);
    }
    if (replay->length < RECORDING_HEADER_BYTES) {
        return REFUSE(cause, "the recording is cut short: it has only %zu bytes", (size_t)replay->length);
    }
    uint32_t version = wy_load_u32(replay->bytes + RECORDING_MAGIC_BYTES);
    if (version == 0 || version > WARY_RECORDING_VERSION) {
        return REFUSE(cause, "the recording is %s: it has version %u, and this wary reads up to version %d",
                      version ? "newer" : "corrupt", version, WARY_RECORDING_VERSION);
    }
    return WARY_OK;
}

static wary_status read_info(Opening *opening, Unpacker *payload) {
    wary_replay *replay = opening->replay;
    const char *version = wy_unpack_text(payload);
    wy_unpack_expect(payload, version && strlen(version) < sizeof replay->progress.version, "version");
    wary_world_def def;
    wary_world_def_init(&def, sizeof def);
    def.up = (int32_t)wy_unpack_count(payload, WARY_UP_Z);
    def.left_handed = (int32_t)wy_unpack_count(payload, 1);
    def.units_per_meter = wy_unpack_number(payload);
    wy_unpack_expect(payload, def.units_per_meter >= 1e-6 && def.units_per_meter <= 1e6, "units_per_meter");
    WY_TRY(check_faults(opening, payload));
    Text text = wy_text(replay->progress.version, sizeof replay->progress.version);
    wy_write(&text, "%s", version);
    replay->progress.other_release = strcmp(replay->progress.version, wary_version()) != 0;
    opening->listed_cast = *payload;
    def.simd = replay->def.simd;
    def.allocate = replay->def.allocate;
    def.free = replay->def.free;
    def.allocator_context = replay->def.allocator_context;
    return wary_world_create(&def, &replay->world, opening->cause->buffer, (uint32_t)opening->cause->capacity);
}

BlockParts wy_block_parts(const wary_replay *replay, const BlockPlace *place, BlockKind kind) {
    const unsigned char *payload = replay->bytes + place->payload;
    BlockParts parts = {.roll = {.next = payload, .end = payload + place->length}};
    Unpacker *rest = &parts.roll;
    parts.entries = wy_unpack_section(rest);
    parts.time = wy_unpack_number(rest);
    parts.summary = kind == BLOCK_STEP ? wy_unpack_summary(rest) : parts.summary;
    wy_unpack_expect(rest, parts.time >= 0 && parts.time <= WY_LONGEST_RUN, "time");
    wy_unpack_expect(rest, parts.summary.dt >= 0 && parts.summary.dt <= WY_LONGEST_RUN, "time");
    return parts;
}

static void note_block(Opening *opening, Block *block) {
    wary_replay *replay = opening->replay;
    Unpacker *payload = &block->payload;
    bool is_step = block->kind == BLOCK_STEP;
    const BlockPlaces *keyframes = &replay->keyframes;
    // Steps follow a keyframe, and keyframes have steps between them.
    bool is_in_turn = is_step
                          ? keyframes->count > 0
                          : keyframes->count == 0 || keyframes->items[keyframes->count - 1].step < replay->steps.count;
    BlockPlace place = {offset_of(replay, payload->next), 0, (uint32_t)(payload->end - payload->next),
                        replay->steps.count + is_step};
    BlockParts parts = wy_block_parts(replay, &place, (BlockKind)block->kind);
    place.time = parts.time;
    wy_count_holders(replay, &parts.roll, &opening->names_by_slot);
    wy_pass_on_fault(payload, &parts.roll);
    BlockPlaces *places = is_step ? &replay->steps : &replay->keyframes;
    if (wy_unpack_expect(payload, is_in_turn, "order of blocks") &&
        wy_unpack_fits(payload, WY_RESERVE_MORE(&replay->allocator, *places, 1))) {
        places->items[places->count++] = place;
    }
    wary_replay_progress *progress = &replay->progress;
    if (is_step) {
        progress->dt = replay->steps.count == 1 || progress->dt == parts.summary.dt ? parts.summary.dt : 0;
    }
}

static wary_status read_block(Opening *opening, Block *block, const unsigned char *start) {
    wary_replay *replay = opening->replay;
    Unpacker *payload = &block->payload;
    if (wy_unpack_expect(payload, (block->kind == BLOCK_INFO) == !replay->world, "order of blocks") && !replay->world) {
        return read_info(opening, payload);
    }
    if (block->kind == BLOCK_MESH) {
        wary_id mesh = wy_unpack_id(payload);
        if (wy_unpack_expect(payload, wy_id_kind(mesh) == ID_MESH, "mesh")) {
            wy_unpack_fits(payload,
                           wy_lookup_put(&replay->allocator, &replay->mesh_blocks, mesh, offset_of(replay, start)));
        }
    } else if (wy_unpack_expect(payload, block->kind == BLOCK_KEYFRAME || block->kind == BLOCK_STEP, "kind of block")) {
        note_block(opening, block);
    }
    return check_faults(opening, payload);
}

static wary_status read_blocks(Opening *opening) {
    wary_replay *replay = opening->replay;
    const unsigned char *end = replay->bytes + replay->length, *zeros = end;
    while (zeros[-1] == 0) { // the header is not all zeros
        zeros--;
    }
    for (const unsigned char *start = replay->bytes + RECORDING_HEADER_BYTES;;) {
        Block block = wy_check_block(start, zeros, end);
        if (block.state == BLOCK_CORRUPT) {
            return REFUSE(
                opening->cause,
                "the recording is corrupt: the block at byte %llu, after step %u, does not match its checksum",
                offset_of(replay, start), replay->steps.count);
        }
        replay->progress.cut_short = block.state == BLOCK_CUT;
        if (block.state == BLOCK_CUT || (block.kind == BLOCK_END && block.payload.end == end)) {
            return WARY_OK;
        }
        if (block.kind == BLOCK_END) {
            return REFUSE(opening->cause, "the recording is corrupt: it ends at byte %llu, but has %llu bytes",
                          offset_of(replay, block.payload.end), (unsigned long long)replay->length);
        }
        WY_TRY(read_block(opening, &block, start));
        start = block.payload.end;
    }
}

static wary_status list_from(const Opening *opening, const BlockPlace *place, BlockKind kind) {
    Unpacker roll = wy_block_parts(opening->replay, place, kind).roll;
    wy_list_cast(opening->replay, &roll);
    return check_faults(opening, &roll);
}

static wary_status list_cast(Opening *opening) {
    wary_replay *replay = opening->replay;
    Unpacker *listed = &opening->listed_cast;
    for (uint32_t count = wy_unpack_item_count(listed, WARY_MAX_ACTORS, 1); count > 0; count--) {
        const char *name = wy_unpack_text(listed), *unused;
        if (wy_unpack_expect(listed, wy_name_is_valid(name, &unused), "name")) {
            wy_unpack_fits(listed, wy_list_name(replay, name));
        }
    }
    WY_TRY(check_faults(opening, listed));
    for (uint32_t step = 0, keyframe = 0; step <= replay->steps.count; step++) {
        if (keyframe < replay->keyframes.count && replay->keyframes.items[keyframe].step == step) {
            WY_TRY(list_from(opening, &replay->keyframes.items[keyframe++], BLOCK_KEYFRAME));
        }
        WY_TRY(step < replay->steps.count ? list_from(opening, &replay->steps.items[step], BLOCK_STEP) : WARY_OK);
    }
    return WARY_OK;
}

wary_status wy_open_recording(wary_replay *replay, Text *cause) {
    WY_TRY(check_header(replay, cause));
    Opening opening = {.replay = replay, .cause = cause};
    wary_status status = read_blocks(&opening);
    wy_lookup_free(&replay->allocator, &opening.names_by_slot);
    WY_TRY(status);
    if (replay->keyframes.count == 0) {
        return REFUSE(cause, "the recording is %s: its %llu bytes end before its first save does",
                      replay->progress.cut_short ? "cut short" : "corrupt", (unsigned long long)replay->length);
    }
    wary_replay_progress *progress = &replay->progress;
    progress->steps = replay->steps.count;
    progress->start_time = replay->keyframes.items[0].time;
    progress->end_time = progress->steps > 0 ? replay->steps.items[progress->steps - 1].time : progress->start_time;
    return list_cast(&opening);
}
