// A glTF or GLB file's JSON, its required extensions and its buffers.
#include "mesh/gltf.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER = 12, CHUNK_HEADER = 8, MAX_JSON_DEPTH = 256, MAX_SAFE_DIGITS = 18 };

// The extensions that are read, and the beginnings of the names of those that cannot change where a triangle is.
static const char *const READ[] = {"KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_draco_mesh_compression",
                                   NULL};
static const char *const HARMLESS[] = {"materials_", "texture_", "lights_",    "technique", "packing_",
                                       "xmp",        "audio",    "animation_", NULL};

static size_t word_at(const char *bytes) {
    const unsigned char *at = (const unsigned char *)bytes;
    return (size_t)at[0] | (size_t)at[1] << 8 | (size_t)at[2] << 16 | (size_t)at[3] << 24;
}

static bool split_glb(Gltf *gltf, const FileBytes *file, FileBytes *json) {
    json->length = 0;
    size_t end = word_at(file->bytes + 8) < file->length ? word_at(file->bytes + 8) : file->length;
    for (size_t at = GLB_HEADER; at + CHUNK_HEADER <= end;) {
        FileBytes chunk = {file->bytes + at + CHUNK_HEADER, word_at(file->bytes + at)};
        if (chunk.length > file->length - at - CHUNK_HEADER) {
            return cli_refuse_mesh(gltf->reading, "it is cut short");
        }
        if (memcmp(file->bytes + at + 4, "JSON", 4) == 0) {
            *json = chunk;
        } else if (memcmp(file->bytes + at + 4, "BIN", 4) == 0) {
            gltf->embedded = chunk;
        }
        at += CHUNK_HEADER + (chunk.length + 3) / 4 * 4;
    }
    return json->length > 0 || cli_refuse_mesh(gltf->reading, "it has no JSON chunk");
}

// Where the string, number or other character that starts at `at` ends.
static size_t token_end(const FileBytes *json, size_t at) {
    const char *text = json->bytes;
    size_t end = at + 1;
    if (text[at] == '"' || text[at] == '\'') {
        while (end < json->length && text[end] != text[at]) {
            end += text[end] == '\\' ? 2 : 1;
        }
        return end < json->length ? end + 1 : json->length;
    }
    while (isdigit((unsigned char)text[at]) && end < json->length && text[end] &&
           strchr("0123456789.eE+-", text[end])) {
        end++;
    }
    return end;
}

// json-c clamps a whole number to 64 bits without a word, but reads it rightly as "100000000000000000000e0". Returns
// the length of the text with that added to each long one, and writes it unless `into` is NULL.
static size_t add_exponents(const FileBytes *json, char *into) {
    size_t length = 0;
    for (size_t at = 0; at < json->length;) {
        size_t size = token_end(json, at) - at;
        bool is_long = size > MAX_SAFE_DIGITS && strspn(json->bytes + at, "0123456789") == size;
        if (into) {
            memcpy(into + length, json->bytes + at, size);
            memcpy(into + length + size, (char[]){'e', '0'}, is_long ? 2 : 0);
        }
        length += size + (is_long ? 2 : 0);
        at += size;
    }
    return length;
}

static bool parse_text(Gltf *gltf, const FileBytes *json) {
    json_tokener *tokener = json_tokener_new_ex(MAX_JSON_DEPTH);
    if (!tokener || json->length > INT_MAX) {
        return cli_refuse_mesh(gltf->reading, "it is too large");
    }
    gltf->root = json_tokener_parse_ex(tokener, json->bytes, (int)json->length);
    enum json_tokener_error fault = json_tokener_get_error(tokener);
    size_t end = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);
    if (fault == json_tokener_success) {
        return true;
    }
    unsigned line = 1;
    for (size_t i = 0; i < end; i++) {
        line += json->bytes[i] == '\n';
    }
    return cli_refuse_mesh(gltf->reading, "line %u: it is neither GLB nor JSON in UTF-8 (%s)", line,
                           fault == json_tokener_continue ? "it is cut short" : json_tokener_error_desc(fault));
}

static bool parse(Gltf *gltf, const FileBytes *json) {
    size_t length = add_exponents(json, NULL);
    if (length == json->length) {
        return parse_text(gltf, json);
    }
    FileBytes safe = {cli_zeroed(length + 1, 1), length};
    add_exponents(json, safe.bytes);
    bool parsed = parse_text(gltf, &safe);
    free(safe.bytes);
    return parsed;
}

static bool is_understood(const char *extension) {
    const char *after_vendor = strchr(extension, '_');
    for (const char *const *start = HARMLESS; after_vendor && *start; start++) {
        if (strncmp(after_vendor + 1, *start, strlen(*start)) == 0) {
            return true;
        }
    }
    const char *const *name = READ;
    while (*name && strcmp(*name, extension) != 0) {
        name++;
    }
    return *name != NULL;
}

static bool refuse_extension(const Gltf *gltf, const char *extension) {
    return cli_refuse_mesh(gltf->reading, "it requires the extension %.100s, which wary cannot read; export it %s",
                           extension,
                           strstr(extension, "_meshopt_") ? "without compression (in gltfpack, leave out -c and -cc)"
                                                          : "without that extension");
}

static bool check_extensions(const Gltf *gltf) {
    json_object *required = cli_member(gltf->root, "extensionsRequired");
    for (size_t i = 0; i < cli_length(required); i++) {
        const char *name = json_object_get_string(cli_item(required, i));
        if (name && !is_understood(name)) {
            return refuse_extension(gltf, name);
        }
    }
    return true;
}

bool cli_open_gltf(Gltf *gltf, FileBytes *file) {
    bool is_glb = file->length >= GLB_HEADER && memcmp(file->bytes, "glTF", 4) == 0;
    if (is_glb && word_at(file->bytes + 4) == 1) {
        gltf->is_version_1 = true;
        return true;
    }
    FileBytes json = {cli_skip_mark(file->bytes), 0};
    json.length = file->length - (size_t)(json.bytes - file->bytes);
    if ((is_glb && !split_glb(gltf, file, &json)) || !parse(gltf, &json)) {
        return false;
    }
    // Version 1 has maps where version 2 has lists, and need not state its number.
    gltf->is_version_1 = json_object_is_type(cli_member(gltf->root, "meshes"), json_type_object);
    const char *version = json_object_get_string(cli_member(cli_member(gltf->root, "asset"), "version"));
    if (!gltf->is_version_1 && (!version || *version != '2')) {
        return cli_refuse_mesh(gltf->reading, "its asset.version is %.20s, but must be 2.0",
                               version ? version : "missing");
    }
    gltf->buffers = cli_zeroed(cli_length(cli_member(gltf->root, "buffers")), sizeof *gltf->buffers);
    return check_extensions(gltf);
}

void cli_close_gltf(Gltf *gltf) {
    for (size_t i = 0; gltf->buffers && i < cli_length(cli_member(gltf->root, "buffers")); i++) {
        free(gltf->buffers[i].bytes);
    }
    free(gltf->buffers);
    json_object_put(gltf->root);
}

static bool decode_data_uri(const Gltf *gltf, const char *uri, FileBytes *buffer) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *marker = strstr(uri, ";base64,");
    const char *text = marker ? marker + strlen(";base64,") : "";
    size_t length = strspn(text, DIGITS);
    if (!marker || text[length + strspn(text + length, "=")]) {
        return cli_refuse_mesh(gltf->reading, "a buffer's data is not base64");
    }
    unsigned char *bytes = cli_resize(NULL, length, 1);
    buffer->bytes = (char *)bytes;
    uint32_t bits = 0;
    for (size_t i = 0; i < length; i++) {
        bits = bits << 6 | (uint32_t)(strchr(DIGITS, text[i]) - DIGITS);
        if (i % 4 > 0) {
            bytes[buffer->length++] = (unsigned char)(bits >> (6 - 2 * (i % 4)));
        }
    }
    return true;
}

static bool read_buffer_file(const Gltf *gltf, const char *uri, FileBytes *buffer) {
    char *name = cli_zeroed(strlen(uri) + 1, 1);
    for (char *end = name; *uri; uri++) {
        if (uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            *end++ = (char)strtol((char[]){uri[1], uri[2], 0}, NULL, 16);
            uri += 2;
        } else {
            *end++ = *uri;
        }
    }
    bool read = cli_read_beside(gltf->reading, name, buffer) ||
                cli_refuse_mesh(gltf->reading, "its buffer '%s' cannot be read: %s", name, strerror(errno));
    free(name);
    return read;
}

static bool find_buffer(Gltf *gltf, json_object *view, FileBytes *bytes) {
    json_object *buffer = cli_gltf_item(gltf, "buffers", cli_member(view, "buffer"));
    if (!buffer) {
        return false;
    }
    int index = json_object_get_int(cli_member(view, "buffer"));
    const char *uri = cli_text(buffer, "uri", NULL);
    if (!uri) {
        *bytes = gltf->embedded;
        return (index == 0 && bytes->bytes) || cli_refuse_mesh(gltf->reading, "buffers[%d] has no 'uri'", index);
    }
    FileBytes *loaded = &gltf->buffers[index];
    bool read =
        loaded->bytes || (strncmp(uri, "data:", 5) == 0 ? decode_data_uri : read_buffer_file)(gltf, uri, loaded);
    *bytes = *loaded;
    return read;
}

bool cli_gltf_view(Gltf *gltf, json_object *index, FileBytes *view) {
    json_object *object = cli_gltf_item(gltf, "bufferViews", index);
    FileBytes buffer;
    size_t offset;
    if (!object || !find_buffer(gltf, object, &buffer) || !cli_gltf_size(gltf, object, "byteOffset", &offset) ||
        !cli_gltf_size(gltf, object, "byteLength", &view->length)) {
        return false;
    }
    if (offset > buffer.length || view->length > buffer.length - offset) {
        return cli_refuse_mesh(gltf->reading, "bufferViews[%d] runs past the end of its buffer, which has %zu bytes",
                               json_object_get_int(index), buffer.length);
    }
    view->bytes = buffer.bytes + offset;
    return true;
}
