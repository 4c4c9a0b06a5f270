#include "client/output/recording.h"

#include "client/output/frame_folder.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/clock.h"
#include "common/win/wide.h"

#include <stdlib.h>

struct recording {
    const struct record_args *args;
    char *path;
    bool overwrite, with_frames;
    HANDLE video; /* from the first fragment on, so that a recording that never starts replaces nothing */
    int64_t video_size, video_frames;
    cJSON *start; /* what the worker said with the first frame */
    int64_t started_wall;
    struct frame_folder folder;
};

static char *default_name(void)
{
    SYSTEMTIME now;
    char unique[FILE_UNIQUE_SIZE];
    GetLocalTime(&now);
    file_unique_name(unique);
    return text_format("recording-%04d%02d%02d-%02d%02d%02d-%s.mp4", now.wYear, now.wMonth, now.wDay, now.wHour,
                       now.wMinute, now.wSecond, unique);
}

static bool check_paths(struct recording *recording, struct error *error)
{
    if (!recording->overwrite && file_exists(recording->path))
        return file_fail_exists(recording->path, error);
    if (recording->with_frames) {
        frame_folder_init(&recording->folder, recording->path);
        if (wide_texts_match(recording->folder.path, recording->path))
            return error_set(error, ERR_INVALID_ARGUMENTS, "With --frames, --output must not end in .frames.");
        if (!recording->overwrite && file_exists(recording->folder.path))
            return file_fail_exists(recording->folder.path, error);
    }
    return file_check_writable(recording->path, error);
}

struct recording *recording_open(const struct record_args *args, struct error *error)
{
    char *name = text_copy(args->output);
    if (!name)
        name = default_name();
    char *path = file_full_path(name, error);
    free(name);
    if (!path)
        return NULL;
    struct recording *recording = memory_new(1, sizeof *recording);
    *recording =
        (struct recording){.args = args, .path = path, .overwrite = args->overwrite, .with_frames = args->frames};
    if (check_paths(recording, error))
        return recording;
    recording_close(recording);
    return NULL;
}

static cJSON *start_event(const struct recording *recording)
{
    int seconds = recording->args->duration_sec, fps = recording->args->fps;
    struct buffer text = {0};
    buffer_add(&text, "Recording ");
    text_add_quoted(&text, json_text_or(recording->start, "title", ""), SIZE_MAX);
    buffer_printf(&text, " (PID %d) to %s", json_int(recording->start, "pid"), recording->path);
    if (recording->with_frames)
        buffer_printf(&text, " and %s", recording->folder.path);
    if (seconds)
        buffer_printf(&text, " for %d s at %d fps", seconds, fps);
    else
        buffer_printf(&text, " at %d fps, until Ctrl+C or a line on redirected stdin", fps);

    cJSON *event = cJSON_CreateObject();
    json_set_text(event, "event", "recording-started");
    json_set_text(event, "path", recording->path);
    json_set_integer(event, "fps", fps);
    json_set_integer(event, "durationSec", seconds);
    json_set_text(event, "framesDirectory", recording->folder.path);
    json_set_text(event, "framesManifest", recording->folder.manifest_path);
    json_set_text(event, "framesIndex", recording->folder.index_path);
    json_set_text(event, "text", text.data);
    buffer_free(&text);
    return event;
}

/* Each piece is whole fragments and goes out in one write, so the file plays whenever this process is killed. */
static bool append_video(struct recording *recording, const struct buffer *bytes, struct error *error)
{
    ULONGLONG end = (ULONGLONG)recording->video_size;
    bool written;
    if (recording->video)
        written = file_write_at(recording->video, recording->path, end, bytes, end, error);
    else
        written = file_put(recording->path, bytes->data, bytes->size, recording->overwrite, error);
    if (!written)
        return false;
    recording->video_size += (int64_t)bytes->size;
    if (!recording->video)
        recording->video = file_open(recording->path, OPEN_EXISTING, error);
    return recording->video != NULL;
}

bool recording_receive(struct recording *recording, const cJSON *about, const struct buffer *bytes, cJSON **event,
                       struct error *error)
{
    const char *kind = json_text(about, "kind");
    if (text_equal(kind, "started") && !recording->start) {
        recording->start = json_copy(about);
        recording->started_wall = clock_wall();
        *event = start_event(recording);
    } else if (text_equal(kind, "sample") && recording->with_frames) {
        frame_folder_add(&recording->folder, about, bytes);
    } else if (text_equal(kind, "header") && recording->video) {
        return file_write_at(recording->video, recording->path, 0, bytes, (ULONGLONG)recording->video_size, error);
    } else if (text_equal(kind, "video")) {
        if (!append_video(recording, bytes, error))
            return false;
        recording->video_frames = json_integer(about, "frames");
    }
    return true;
}

static void set_time(cJSON *object, const char *name, int64_t wall)
{
    char text[CLOCK_TEXT_SIZE];
    clock_format(wall, text);
    json_set_text(object, name, text);
}

static void copy_member(cJSON *to, const cJSON *from, const char *name)
{
    json_set(to, name, json_copy(json_get(from, name)));
}

/* `value` is NULL if the video failed. */
static cJSON *make_manifest(const struct recording *recording, const cJSON *value)
{
    const struct frame_folder *folder = &recording->folder;
    cJSON *manifest = cJSON_CreateObject();
    json_set_integer(manifest, "schemaVersion", 1);
    json_set_text(manifest, "status",
                  !value || folder->failure.code ? "partial"
                  : folder->truncated            ? "truncated"
                                                 : "complete");
    set_time(manifest, "startedUtc", recording->started_wall);
    set_time(manifest, "completedUtc", clock_wall());
    json_set_text(manifest, "stopReason", json_text_or(value, "stopReason", "mp4_failed"));

    cJSON *requested = json_set(manifest, "requested", cJSON_CreateObject());
    json_set_integer(requested, "durationSec", recording->args->duration_sec);
    json_set_integer(requested, "fps", recording->args->fps);
    copy_member(requested, recording->start, "maxEdge");

    int fps = recording->args->fps;
    bool whole = value && !folder->truncated && !folder->failure.code;
    int64_t elapsed = whole ? json_integer(value, "elapsedMs") : folder->elapsed_ms + 1000 / fps;
    double achieved = whole ? json_real(value, "achievedFps") : (double)folder->samples * 1000 / (double)elapsed;
    cJSON *timing = json_set(manifest, "timing", cJSON_CreateObject());
    json_set_integer(timing, "elapsedMs", elapsed);
    json_set_integer(timing, "sampleCount", folder->samples);
    json_set_integer(timing, "imageCount", folder->images);
    json_set_integer(timing, "repeatedSampleCount", folder->samples - folder->images);
    json_set_real(timing, "achievedFps", achieved);
    json_set_real(timing, "cadenceRatio", achieved / fps);

    cJSON *video = json_set(manifest, "video", cJSON_CreateObject());
    json_set_text(video, "path", recording->path);
    json_set_text(video, "status", value ? "complete" : "failed");
    json_set_text(video, "codec", "h264");
    json_set_integer(video, "frameCount", recording->video_frames);
    copy_member(video, value, "fileSize");

    cJSON *frames = json_set(manifest, "frames", cJSON_CreateObject());
    json_set_text(frames, "format", "jpeg");
    copy_member(frames, recording->start, "quality");
    json_set_text(frames, "index", "frames.ndjson");
    copy_member(frames, recording->start, "width");
    copy_member(frames, recording->start, "height");
    json_set_flag(frames, "truncated", folder->truncated);
    json_set_integer(frames, "byteLimit", folder->limit);
    return manifest;
}

static void describe_frames(const struct recording *recording, cJSON *value, struct buffer *notes)
{
    static const char full[] = "The frames reached their limit of 1 GiB and stopped; the video went on.";
    const struct frame_folder *folder = &recording->folder;
    cJSON *artifacts = json_set(value, "frameArtifacts", cJSON_CreateObject());
    json_set_text(artifacts, "directory", folder->path);
    json_set_text(artifacts, "manifest", folder->manifest_path);
    json_set_text(artifacts, "index", folder->index_path);
    json_set_text(artifacts, "format", "jpeg");
    copy_member(artifacts, recording->start, "quality");
    json_set_integer(artifacts, "samples", folder->samples);
    json_set_integer(artifacts, "images", folder->images);
    json_set_integer(artifacts, "repeatedSamples", folder->samples - folder->images);
    json_set_integer(artifacts, "totalBytes", folder->total_bytes);
    json_set_flag(artifacts, "truncated", folder->truncated);
    json_set_integer(artifacts, "byteLimit", folder->limit);
    buffer_printf(notes, "Saved %lld images of %lld samples to %s\n", (long long)folder->images,
                  (long long)folder->samples, folder->path);
    if (folder->truncated) {
        cJSON *warnings = json_get(value, "warnings");
        if (!warnings)
            warnings = json_set(value, "warnings", cJSON_CreateArray());
        cJSON_AddItemToArray(warnings, cJSON_CreateString(full));
        buffer_printf(notes, "%s\n", full);
    }
}

/* Rewords the failure in `error` by what survived it. */
static bool fail_with_remains(const struct recording *recording, struct error *error, cJSON *fields)
{
    const char *video = recording->video_size ? recording->path : NULL;
    const char *frames = recording->folder.samples ? recording->folder.staging : NULL;
    struct error cause = *error;
    json_set_text(fields, "details", error_name(cause.code));
    if (!video && !frames) {
        error_set(error, ERR_FRAME_OUTPUT_FAILED, "Neither the video nor the frames could be saved. %s", cause.message);
        return error_hint(error, "%s", cause.hint);
    }
    cJSON *remains = json_set(fields, "partialOutput", cJSON_CreateObject());
    json_set_text(remains, "videoPath", video);
    json_set_text(remains, "framesDirectory", frames);
    const char *why = cause.code == ERR_OUTCOME_UNKNOWN ? "The broker went away." : cause.message;
    error_set(error, ERR_PARTIAL_OUTPUT, "The recording is incomplete. %s Kept: %s%s%s", why, video ? video : "",
              video && frames ? " and " : "", frames ? frames : "");
    return error_hint(error, "What was kept is usable. Record again under another name for the rest.");
}

bool recording_finish(struct recording *recording, cJSON *value, struct buffer *notes, struct error *error,
                      cJSON *error_fields)
{
    struct frame_folder *folder = &recording->folder;
    if (recording->video)
        CloseHandle(recording->video);
    recording->video = NULL;
    if (value) {
        json_set_text(value, "path", recording->path);
        json_set_integer(value, "fileSize", recording->video_size);
    }
    if (folder->samples)
        frame_folder_seal(folder, make_manifest(recording, value));
    if (!value) {
        bool began = recording->video_size || folder->samples || folder->failure.code;
        if (!began)
            return true;
        return fail_with_remains(recording, error, error_fields);
    }
    if (recording->with_frames && !folder->failure.code)
        frame_folder_publish(folder, recording->overwrite);
    if (folder->failure.code) {
        *error = folder->failure;
        return fail_with_remains(recording, error, error_fields);
    }
    buffer_printf(notes, "Recorded %d frames (%dx%d, h264) to %s (%lldKB)\n", json_int(value, "frames"),
                  json_int(value, "width"), json_int(value, "height"), recording->path,
                  (long long)(recording->video_size / 1024));
    if (recording->with_frames)
        describe_frames(recording, value, notes);
    return true;
}

void recording_close(struct recording *recording)
{
    if (!recording)
        return;
    if (recording->video)
        CloseHandle(recording->video);
    frame_folder_free(&recording->folder);
    cJSON_Delete(recording->start);
    free(recording->path);
    free(recording);
}
