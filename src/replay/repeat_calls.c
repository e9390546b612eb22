// Reading a call, as packed_calls.c wrote it, and making it in the replay's world.
#include "replay/packed_meshes.h"
#include "replay/replayer.h"

// A call's arguments, and what they point to.
typedef struct Repeat {
    wary_replay *replay;
    const Command *command;
    DefReader reader;
    Argument arguments[MOST_PARAMETERS];
    double vectors[MOST_PARAMETERS][4];
    wary_value value;
    wary_pose pose;
    wary_id recorded_id, new_id; // of what it creates
    uint32_t checkpoint;
    bool has_function;
} Repeat;

// A replay lacks the profiles and meshes that the game had before its start, so their ids differ. The rest are state.
static bool is_translated(wary_id id) {
    return wy_id_kind(id) == ID_PROFILE || wy_id_kind(id) == ID_MESH;
}

static wary_id translate(const void *replay, wary_id id) {
    return is_translated(id) ? wy_look_up(&((const wary_replay *)replay)->ids, id) : id;
}

DefReader wy_reader_for(wary_replay *replay, Unpacker *unpacker, Blocks *blocks) {
    return (DefReader){unpacker, &replay->world->scene.registry, blocks, translate, replay};
}

wary_id wy_supply_mesh(wary_replay *replay, Unpacker *unpacker, wary_id recorded) {
    wary_id mesh = wy_look_up(&replay->ids, recorded);
    uint64_t offset = wy_look_up(&replay->mesh_blocks, recorded);
    if (!wy_unpack_expect(unpacker, offset != 0, "mesh")) {
        return 0;
    }
    if (!wy_ids_live(wy_level_mesh_ids(replay->world->scene.level), mesh)) {
        const unsigned char *start = replay->bytes + offset + BLOCK_HEADER_BYTES;
        Unpacker payload = {.next = start, .end = start + wy_load_u32(replay->bytes + offset + 1)};
        wy_unpack_id(&payload);
        mesh = wy_unpack_mesh(&payload, replay->world);
        wy_pass_on_fault(unpacker, &payload);
        wy_unpack_fits(unpacker, wy_lookup_put(&replay->allocator, &replay->ids, recorded, mesh));
    }
    return unpacker->fault ? 0 : mesh;
}

wary_status wy_take_numbered_checkpoint(wary_replay *replay, uint32_t number) {
    wary_checkpoint **checkpoint = &replay->checkpoints[number];
    WY_TRY(*checkpoint ? WARY_OK : wary_checkpoint_create(replay->world, checkpoint));
    WY_TRY(wary_checkpoint_take(replay->world, *checkpoint));
    replay->is_taken[number] = replay->has_checkpoints = true;
    return WARY_OK;
}

static PoseParts unpack_pose(const Repeat *repeat, wary_pose *pose) {
    wary_replay *replay = repeat->replay;
    return wy_unpack_pose(repeat->reader.unpacker, &replay->allocator, &replay->poses,
                          replay->world->state.actors.bodies.count, pose);
}

static void unpack_poses(const Repeat *repeat, Argument *arguments) {
    uint32_t count = wy_unpack_item_count(repeat->reader.unpacker, UINT32_MAX, 3);
    wary_pose *poses = wy_unpack_space(&repeat->reader, (uint64_t)count * sizeof *poses);
    for (uint32_t i = 0; poses && i < count; i++) {
        unpack_pose(repeat, &poses[i]);
    }
    arguments[0].data = poses;
    arguments[1].count = sizeof *poses;
    arguments[2].count = count;
}

static void unpack_value(const DefReader *reader, wary_value *value) {
    *value = (wary_value){.type = (int32_t)wy_unpack_count(reader->unpacker, INT32_MAX)};
    if (value->type == WARY_VALUE_NAME) {
        value->name = wy_unpack_name(reader);
    } else if (value->type == WARY_VALUE_ID) {
        value->id = wy_unpack_id(reader->unpacker);
    } else if (value->type == WARY_VALUE_VECTOR) {
        wy_unpack_numbers(reader->unpacker, value->vector, 3);
    } else if (value->type != WARY_VALUE_NULL) {
        value->number = wy_unpack_number(reader->unpacker);
    }
}

// Returns how many of the arguments that gave.
static uint32_t unpack_argument(Repeat *repeat, uint32_t index) {
    const DefReader *reader = &repeat->reader;
    Unpacker *unpacker = reader->unpacker;
    const Parameter *parameter = &repeat->command->parameters[index];
    Argument *argument = &repeat->arguments[index];
    switch (parameter->type) {
    case PARAMETER_ID:
        argument->id = wy_unpack_translated_id(reader);
        break;
    case PARAMETER_NEW_ID:
        repeat->recorded_id = wy_unpack_id(unpacker);
        argument->new_id = &repeat->new_id;
        break;
    case PARAMETER_NAME:
        argument->name = wy_unpack_name(reader);
        break;
    case PARAMETER_INTEGER:
        argument->integer = (int32_t)(uint32_t)wy_unpack_count(unpacker, UINT32_MAX);
        break;
    case PARAMETER_COUNT:
        argument->count = (uint32_t)wy_unpack_count(unpacker, UINT32_MAX);
        break;
    case PARAMETER_NUMBER:
        argument->number = wy_unpack_number(unpacker);
        break;
    case PARAMETER_TEXT:
        argument->text = wy_unpack_text(unpacker);
        break;
    case PARAMETER_NUMBERS:
        argument->numbers = wy_unpack_count(unpacker, 1) ? repeat->vectors[index] : NULL;
        wy_unpack_numbers(unpacker, repeat->vectors[index], argument->numbers ? (uint32_t)parameter->detail : 0);
        break;
    case PARAMETER_DEF:
        argument->data = parameter->detail == WARY_DEF_MESH ? NULL : wy_unpack_def(reader, parameter->detail);
        break;
    case PARAMETER_POSES:
        unpack_poses(repeat, argument);
        return 3;
    case PARAMETER_VALUE:
        unpack_value(reader, &repeat->value);
        argument[0].data = &repeat->value;
        argument[1].count = sizeof repeat->value;
        return 2;
    case PARAMETER_CHECKPOINT:
        repeat->checkpoint = (uint32_t)wy_unpack_count(unpacker, MOST_RECORDED_CHECKPOINTS);
        argument->checkpoint = repeat->replay->checkpoints[repeat->checkpoint];
        break;
    case PARAMETER_FUNCTION:
        repeat->has_function = wy_unpack_count(unpacker, 1) != 0;
        break;
    default:
        break;
    }
    return 1;
}

static void unpack_arguments(Repeat *repeat) {
    if (wy_is_command(repeat->command, &wy_command_actor_move)) {
        PoseParts parts = unpack_pose(repeat, &repeat->pose);
        repeat->arguments[0].id = parts.actor;
        for (uint32_t i = 0; i < 3; i++) {
            repeat->arguments[i + 1].numbers = parts.vectors[i];
        }
        return;
    }
    for (uint32_t i = 0; repeat->command->parameters[i].type != PARAMETER_NONE;) {
        i += unpack_argument(repeat, i);
    }
}

// The calls that hold something of the host's are made with the replay's own.
static wary_status perform(Repeat *repeat) {
    wary_replay *replay = repeat->replay;
    const Command *command = repeat->command;
    for (uint32_t kind = 0; wy_registering_command(kind); kind++) {
        if (command == wy_registering_command(kind)) {
            return wy_stand_in_for(replay, (FunctionKind)kind, repeat->arguments[0].text);
        }
    }
    if (command == &wy_command_world_set_rays) {
        return wy_stand_in_for_rays(replay, repeat->has_function);
    }
    if (command == &wy_command_checkpoint_take) {
        return wy_take_numbered_checkpoint(replay, repeat->checkpoint);
    }
    if (command == &wy_command_mesh_create) {
        repeat->new_id = wy_supply_mesh(replay, repeat->reader.unpacker, repeat->recorded_id);
        return WARY_OK;
    }
    return wy_perform(replay->world, command, repeat->arguments);
}

static wary_status follow_up(Repeat *repeat, wary_status status) {
    wary_replay *replay = repeat->replay;
    const Command *command = repeat->command;
    if (status != WARY_OK && status != WARY_OUT_OF_MEMORY) {
        wy_diverge(replay, "%s() is refused: %s", command->name, wary_world_error(replay->world));
        return WARY_OK;
    }
    WY_TRY(status);
    if (is_translated(repeat->recorded_id)) {
        WY_TRY(wy_fits(replay->world,
                       wy_lookup_put(&replay->allocator, &replay->ids, repeat->recorded_id, repeat->new_id)));
    } else if (repeat->new_id != repeat->recorded_id) {
        wy_diverge(replay, "%s() gives another id", command->name);
    }
    return command == &wy_command_profile_create || command == &wy_command_profile_update ? wy_tune(replay) : WARY_OK;
}

static const Command *command_of(uint64_t entry) {
    uint32_t index = 0;
    while (wy_commands[index] && index + LOG_COMMAND != entry) {
        index++;
    }
    return wy_commands[index];
}

wary_status wy_repeat_call(wary_replay *replay, Unpacker *entries, uint64_t entry, bool from_sense) {
    const Command *command = command_of(entry);
    if (!command || !wy_is_recorded(command) || (from_sense && command->access != ACCESS_REPORT)) {
        wy_unpack_expect(entries, false, "call");
        return WARY_OK;
    }
    Blocks blocks = {0};
    Repeat repeat = {.replay = replay, .command = command, .reader = wy_reader_for(replay, entries, &blocks)};
    unpack_arguments(&repeat);
    wary_status status = entries->fault ? WARY_OK : perform(&repeat);
    wy_blocks_free(&replay->allocator, &blocks);
    return entries->fault ? WARY_OK : follow_up(&repeat, status);
}
