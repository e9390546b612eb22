#include "file/streams.h"

#include "file/reply.h"
#include "file/report.h"

#ifdef WARY_NO_STDIO
void wy_read_stdio(void *context, const char *path, wary_reply *reply) {
    (void)context;
    (void)path;
    wary_reply_failure(reply, "there is no file system here, and the host gave no way to read files");
}

static bool record_to(ErrorReport *report, wary_world *world, const char *path, wary_recording_def *def) {
    (void)world;
    (void)def;
    return wy_report(report, WARY_NOT_FOUND, NULL,
                     "cannot write '%s': there is no file system here; use wary_recording_start()", path);
}
#else
#include <errno.h>
#include <stdio.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

static FILE *open_utf8(const char *path, bool writes) {
#ifdef _WIN32
    wchar_t wide[4096];
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, (int)WY_COUNT(wide))) {
        return _wfopen(wide, writes ? L"wb" : L"rb");
    }
#endif
    return fopen(path, writes ? "wb" : "rb");
}

// It never asks for the size, so that pipes work.
void wy_read_stdio(void *context, const char *path, wary_reply *reply) {
    (void)context;
    FILE *stream = open_utf8(path, false);
    if (!stream) {
        wary_reply_failure(reply, strerror(errno));
        return;
    }
    char block[16384];
    size_t count;
    do {
        count = fread(block, 1, sizeof block, stream);
        if (ferror(stream)) {
            wary_reply_failure(reply, strerror(errno));
        }
        wary_reply_text(reply, block, (uint32_t)count);
    } while (count == sizeof block && reply->status == WARY_OK);
    fclose(stream);
}

// It flushes each time, since the steps just before a crash are the ones that matter.
static int32_t write_stream(void *stream, const void *bytes, uint64_t length) {
    if (length == 0) {
        return fclose(stream) == 0;
    }
    return fwrite(bytes, 1, (size_t)length, stream) == length && fflush(stream) == 0;
}

static bool record_to(ErrorReport *report, wary_world *world, const char *path, wary_recording_def *def) {
    FILE *stream = open_utf8(path, true);
    if (!stream) {
        return wy_report(report, WARY_NOT_FOUND, NULL, "cannot write '%s': %s", path, strerror(errno));
    }
    def->write = write_stream;
    def->context = stream;
    wary_status status = wary_recording_start(world, def);
    if (status == WARY_OK) {
        return true;
    }
    const char *cause = ferror(stream) ? strerror(errno) : wary_world_error(world);
    wy_report(report, status, NULL, "cannot record to '%s': %s", path, cause);
    fclose(stream);
    return false;
}
#endif

wary_status wary_file_record(wary_world *world, const char *path, const wary_recording_def *def, wary_file_error *error,
                             uint32_t size) {
    ErrorReport report = {NULL, error, size, WARY_OK};
    wary_recording_def full;
    wary_recording_def_init(&full, sizeof full);
    wary_recording_status present = {0};
    if (!world || !path) {
        wy_report(&report, WARY_INVALID, NULL, "recording takes a world and a path");
    } else if (wary_recording_get(world, &present, sizeof present) == WARY_OK && present.recording) {
        // Asked before the file is opened, as that would empty it, and it may be the one that is being written.
        wy_report(&report, WARY_INVALID, NULL, "cannot record to '%s': the world is already being recorded", path);
    } else if (present.failure != WARY_OK) {
        wy_report(&report, WARY_INVALID, NULL,
                  "cannot record to '%s': the world has a recording that ended early; stop that one first", path);
    } else if (wy_copy_from_caller(&report, &full, def, "wary_recording_def_init")) {
        record_to(&report, world, path, &full);
    }
    return report.status;
}
