// Writing a call: its command's index, and each argument by its type; repeat_calls.c reads them.
//
// A call is written once it has succeeded, so its arguments are known to be sound. One that fails changes nothing.
// Names go as text, since handles depend on all that a game has ever interned.
#include "replay/recorder.h"

static uint32_t index_of(Recorder *recorder, const Command *command) {
    if (!wy_is_command(command, wy_commands[recorder->latest_command])) {
        recorder->latest_command = 0;
        while (!wy_is_command(command, wy_commands[recorder->latest_command])) {
            recorder->latest_command++;
        }
    }
    return recorder->latest_command;
}

static void pack_value(Packer *packer, const Names *names, const wary_value *given, uint32_t size) {
    wary_value value;
    wy_export(&value, sizeof value, given, size);
    wy_pack_count(packer, (uint32_t)value.type);
    if (value.type == WARY_VALUE_NAME) {
        wy_pack_name(packer, names, value.name);
    } else if (value.type == WARY_VALUE_ID) {
        wy_pack_id(packer, value.id);
    } else if (value.type == WARY_VALUE_VECTOR) {
        wy_pack_numbers(packer, value.vector, 3);
    } else if (value.type != WARY_VALUE_NULL) {
        wy_pack_number(packer, value.number);
    }
}

// The world's own copy of a profile has its name, and outlives the call, which may have freed the def that it was
// given.
static void pack_def_argument(Packer *packer, const wary_world *world, const Call *call, uint32_t index) {
    int32_t kind = call->command->parameters[index].detail;
    const void *def = call->arguments[index].data;
    if (kind == WARY_DEF_PROFILE) {
        def = wary_profile_get(world, index == 0 ? *call->arguments[1].new_id : call->arguments[0].id);
    }
    if (kind != WARY_DEF_MESH) {
        wy_pack_def(packer, &world->scene.registry.names, kind, def);
    }
}

static uint32_t checkpoint_number(Recorder *recorder, const wary_checkpoint *checkpoint) {
    Lookup *numbers = &recorder->checkpoint_numbers;
    if (!wy_look_up(numbers, (uintptr_t)checkpoint) && numbers->count < MOST_RECORDED_CHECKPOINTS) {
        recorder->block.out_of_memory |=
            !wy_lookup_put(recorder->block.allocator, numbers, (uintptr_t)checkpoint, numbers->count + 1);
    }
    return (uint32_t)wy_look_up(numbers, (uintptr_t)checkpoint);
}

// Returns how many of the arguments that took.
static uint32_t pack_argument(Recorder *recorder, const Call *call, uint32_t index) {
    Packer *packer = &recorder->block;
    const Scene *scene = &recorder->world->scene;
    const Parameter *parameter = &call->command->parameters[index];
    const Argument *argument = &call->arguments[index];
    switch (parameter->type) {
    case PARAMETER_ID:
    case PARAMETER_NEW_ID:
        wy_pack_id(packer, parameter->type == PARAMETER_ID ? argument->id : *argument->new_id);
        break;
    case PARAMETER_NAME:
        wy_pack_name(packer, &scene->registry.names, argument->name);
        break;
    case PARAMETER_INTEGER:
    case PARAMETER_COUNT:
        wy_pack_count(packer, parameter->type == PARAMETER_COUNT ? argument->count : (uint32_t)argument->integer);
        break;
    case PARAMETER_NUMBER:
        wy_pack_number(packer, argument->number);
        break;
    case PARAMETER_TEXT:
        wy_pack_text(packer, argument->text);
        break;
    case PARAMETER_NUMBERS:
        wy_pack_count(packer, argument->numbers != NULL);
        wy_pack_numbers(packer, argument->numbers, argument->numbers ? (uint32_t)parameter->detail : 0);
        break;
    case PARAMETER_DEF:
        pack_def_argument(packer, recorder->world, call, index);
        break;
    case PARAMETER_POSES:
        wy_pack_count(packer, argument[2].count);
        wy_pack_poses(packer, &recorder->poses, scene->actors->bodies.count, argument->data, argument[1].count,
                      argument[2].count);
        return 3;
    case PARAMETER_VALUE:
        pack_value(packer, &scene->registry.names, argument->data, argument[1].count);
        return 2;
    case PARAMETER_CHECKPOINT:
        wy_pack_count(packer, checkpoint_number(recorder, argument->checkpoint));
        break;
    case PARAMETER_FUNCTION:
        wy_pack_count(packer, argument->function != NULL);
        break;
    default: // a context; no command with any other type is packed
        break;
    }
    return 1;
}

static void pack_command(Recorder *recorder, const Call *call) {
    Packer *packer = &recorder->block;
    const Argument *arguments = call->arguments;
    wy_pack_count(packer, LOG_COMMAND + index_of(recorder, call->command));
    if (wy_is_command(call->command, &wy_command_actor_move)) {
        PoseParts parts = {arguments[0].id, {arguments[1].numbers, arguments[2].numbers, arguments[3].numbers}};
        wy_pack_pose_parts(packer, &recorder->poses, recorder->world->state.actors.bodies.count, &parts);
        return;
    }
    for (uint32_t i = 0; call->command->parameters[i].type != PARAMETER_NONE;) {
        i += pack_argument(recorder, call, i);
    }
}

// A replay may start at the latest snapshot, so it has no checkpoint from before that.
static void pack_checkpoint_call(Recorder *recorder, const Call *call) {
    uint32_t number = checkpoint_number(recorder, call->arguments[0].checkpoint);
    bool restores = wy_is_command(call->command, &wy_command_checkpoint_restore);
    if (restores && !recorder->is_taken[number]) {
        wy_pack_snapshot(recorder, LOG_OLD_CHECKPOINT, number);
    } else if (number > 0) {
        pack_command(recorder, call);
    }
    recorder->is_taken[number] = number > 0;
}

void wy_pack_call(Recorder *recorder, const Call *call) {
    const Command *command = call->command;
    if (wy_is_command(command, &wy_command_load)) {
        // The save's bytes would not do, since what they load as depends on the order of the world's meshes.
        wy_pack_snapshot(recorder, LOG_SNAPSHOT, 0);
    } else if (command->parameters[0].type == PARAMETER_CHECKPOINT) {
        pack_checkpoint_call(recorder, call);
    } else if (wy_is_recorded(command)) {
        pack_command(recorder, call);
    }
}
