#include "client/output/frame_folder.h"

#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MANIFEST_RESERVE = 1 << 20
};

static char *unique_sibling(const char *path, const char *word)
{
    char unique[FILE_UNIQUE_SIZE];
    file_unique_name(unique);
    return text_format("%s.%s-%s", path, word, unique);
}

void frame_folder_init(struct frame_folder *folder, const char *video_path)
{
    const char *extension = strrchr(strrchr(video_path, '\\'), '.');
    size_t stem = extension ? (size_t)(extension - video_path) : strlen(video_path);
    *folder =
        (struct frame_folder){.path = text_format("%.*s.frames", (int)stem, video_path), .limit = FRAME_FOLDER_LIMIT};
    folder->manifest_path = text_format("%s\\manifest.json", folder->path);
    folder->index_path = text_format("%s\\frames.ndjson", folder->path);
    folder->staging = unique_sibling(folder->path, "partial");
}

static bool put(struct frame_folder *folder, const char *name, const struct buffer *bytes)
{
    char *path = text_format("%s\\%s", folder->staging, name);
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash, '/'))
        *slash = '\\';
    HANDLE file = NULL;
    bool written = false;
    if (file_make_parents(path, &folder->failure))
        file = file_open(path, CREATE_NEW, &folder->failure);
    if (file) {
        written = file_write_at(file, path, 0, bytes, 0, &folder->failure);
        CloseHandle(file);
    }
    if (written)
        folder->total_bytes += (int64_t)bytes->size;
    free(path);
    return written;
}

static bool add_to_index(struct frame_folder *folder, const struct buffer *line)
{
    char *path = text_format("%s\\frames.ndjson", folder->staging);
    if (!folder->index)
        folder->index = file_open(path, CREATE_NEW, &folder->failure);
    ULONGLONG end = (ULONGLONG)folder->index_size;
    bool written = false;
    if (folder->index)
        written = file_write_at(folder->index, path, end, line, end, &folder->failure);
    if (written) {
        folder->index_size += (int64_t)line->size;
        folder->total_bytes += (int64_t)line->size;
    }
    free(path);
    return written;
}

void frame_folder_add(struct frame_folder *folder, const cJSON *sample, const struct buffer *jpeg)
{
    if (folder->truncated || folder->failure.code)
        return;
    bool changed = jpeg->size > 0;
    int64_t elapsed = json_integer(sample, "elapsedMs");
    if (changed)
        snprintf(folder->image_name, sizeof folder->image_name, "frames/frame-%06lld-t%012lld.jpg",
                 (long long)folder->images, (long long)elapsed);

    struct buffer line = {0};
    cJSON *entry = cJSON_CreateObject();
    json_set_integer(entry, "sampleIndex", folder->samples);
    json_merge(entry, json_copy(sample));
    json_remove(entry, "kind");
    json_set_integer(entry, "imageIndex", folder->images - !changed);
    json_set_text(entry, "file", folder->image_name);
    json_set_flag(entry, "changed", changed);
    json_write(&line, entry, JSON_COMPACT);
    buffer_add(&line, "\n");

    folder->truncated = folder->total_bytes + (int64_t)(line.size + jpeg->size) > folder->limit - MANIFEST_RESERVE;
    bool kept = !folder->truncated;
    if (kept && changed)
        kept = put(folder, folder->image_name, jpeg);
    if (kept)
        kept = add_to_index(folder, &line);
    if (kept) {
        folder->samples++;
        folder->images += changed;
        folder->elapsed_ms = elapsed;
    }
    cJSON_Delete(entry);
    buffer_free(&line);
}

static void close_index(struct frame_folder *folder)
{
    if (folder->index)
        CloseHandle(folder->index);
    folder->index = NULL;
}

bool frame_folder_seal(struct frame_folder *folder, cJSON *manifest)
{
    struct buffer text = {0};
    json_write(&text, manifest, JSON_INDENTED);
    close_index(folder);
    bool sealed = put(folder, "manifest.json", &text);
    buffer_free(&text);
    cJSON_Delete(manifest);
    return sealed;
}

bool frame_folder_publish(struct frame_folder *folder, bool overwrite)
{
    if (overwrite && file_exists(folder->path)) {
        char *previous = unique_sibling(folder->path, "previous");
        bool moved = file_move(folder->path, previous, &folder->failure);
        free(previous);
        if (!moved)
            return false;
    }
    return file_move(folder->staging, folder->path, &folder->failure);
}

void frame_folder_free(struct frame_folder *folder)
{
    close_index(folder);
    free(folder->path);
    free(folder->manifest_path);
    free(folder->index_path);
    free(folder->staging);
}
