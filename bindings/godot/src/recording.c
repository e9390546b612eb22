// Recording the world, to a ring or to a file.
#include "results.h"

#include "wary/file.h"

// start_recording(path, seconds). The path is the system's, and an empty one means a ring.
static wary_status start_recording(Call *call) {
    const char *path = wy_gd_text_at(call, 0);
    wary_recording_def def;
    wary_recording_def_init(&def, sizeof def);
    def.seconds = wy_gd_number_at(call, 1);
    if (!*path) {
        return wary_recording_start(call->world, &def);
    }
    wary_file_error error;
    return wary_file_record(call->world, path, &def, &error, sizeof error) == WARY_OK
               ? WARY_OK
               : wy_gd_refuse_call(call, "%s", error.message);
}

static wary_status read_recording(Call *call) {
    uint64_t length;
    TRY(wary_recording_read(call->world, NULL, 0, &length));
    call->result = wy_gd_packed(GD_TYPE(PACKED_BYTE_ARRAY), length);
    return wary_recording_read(call->world, wy_gd_packed_items(&call->result), wy_gd_size(&call->result), &length);
}

static wary_status stop_recording(Call *call) {
    return wary_recording_stop(call->world);
}

static wary_status recording_status(Call *call) {
#define RESULT wary_recording_status
    static const Member MEMBERS[] = {{MEMBER(FLAG, recording)}, {MEMBER(NUMBER, seconds)}, {MEMBER(INT64, steps)},
                                     {MEMBER(INT64, bytes)},    {MEMBER(TEXT, cause)},     {.name = NULL}};
#undef RESULT
    wary_recording_status status;
    TRY(wary_recording_get(call->world, &status, sizeof status));
    return wy_gd_answer(call, wy_gd_result(call, MEMBERS, &status));
}

const Method wy_gd_recording_methods[] = {{"start_recording", "b:sf", start_recording},
                                          {"read_recording", "B:", read_recording},
                                          {"stop_recording", "b:", stop_recording},
                                          {"recording_status", "d:", recording_status},
                                          {.name = NULL}};
