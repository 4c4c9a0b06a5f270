/* What end-to-end tests share. Everything that it returns lives until the test's teardown, which frees it. */
#pragma once

#include "common/base/json.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/win/clock.h"
#include "common/win/wide.h"
#include "tests/unit/testing.h"

#include <stdio.h>
#include <string.h>

enum {
    HARNESS_PATIENCE = 120000 /* ms that any one wait may take before the test fails */
};

/* Each test gets its own broker instance, state folder and temporary folder. */
#define E2E_TEST(name) cmocka_unit_test_setup_teardown(name, harness_setup, harness_teardown)
int harness_setup(void **state);
int harness_teardown(void **state);

/* For a command that has to go on waiting until the test ends its wait. */
#define UNTIL_ENDED "600000"

/* A NULL-ended list of texts. */
#define ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define WAIT_UNTIL(condition)                                                                                          \
    for (int64_t wait_deadline = clock_now() + HARNESS_PATIENCE; !(condition); Sleep(5))                               \
        if (clock_now() > wait_deadline)                                                                               \
    fail_msg("never became true: %s", #condition)

void *harness_keep(void *block); /* frees it at teardown */
const char *harness_format(const char *format, ...) PRINTF_LIKE(1, 2);
wchar_t *harness_wide(const char *text);
const char *harness_path(const char *name);    /* in the test's temporary folder */
const char *harness_program(const char *name); /* relative to build/, such as "winapp-broker.exe" */
const char *harness_state_folder(void);
const char *harness_read_file(const char *path, size_t *size); /* NULL if absent; `size` may be NULL */
bool harness_process_alive(DWORD pid);

/* Child processes */

struct child {
    const char *command;
    HANDLE process;
    DWORD pid;
    /* Set by child_finish(). */
    int exit_code;
    const char *out, *err;
    cJSON *json;  /* stdout, or NULL if that is not JSON */
    cJSON *error; /* the "error" member of a line on stderr, or NULL */
};

enum child_stream {
    CHILD_OUT,
    CHILD_ERR
};

/* `environment` is NULL or a list of "NAME=value"; a bare "NAME" removes the variable. Stdin is an open pipe. */
struct child *child_start(const char *program, const char *const *arguments, const char *const *environment);

/* Closes stdin, and waits for the exit and for the end of both streams. */
struct child *child_finish(struct child *child);

/* The same with stdin left open. */
struct child *child_wait(struct child *child);

void child_write(struct child *child, const char *text);
void child_close_input(struct child *child);

/* Consume the stream: the next line, or the next that contains `part`. Fail at its end. */
const char *child_read_line(struct child *child, enum child_stream stream);
const char *child_wait_line(struct child *child, enum child_stream stream, const char *part);

bool child_running(const struct child *child);
void child_kill(struct child *child);
void child_suspend(struct child *child);
void child_resume(struct child *child);
void child_interrupt(struct child *child); /* Ctrl+C */
void child_release_all(void);

/* winapp-ui.exe */

#define ui_start_with(environment, ...) child_start(harness_program("winapp-ui.exe"), ARGS(__VA_ARGS__), environment)
#define ui_start(...) ui_start_with(NULL, __VA_ARGS__)
#define ui_with(environment, ...) child_finish(ui_start_with(environment, __VA_ARGS__))
#define ui(...) ui_with(NULL, __VA_ARGS__)

/* NULL when no broker runs. */
cJSON *broker_status(void);

/* These finish the child if need be, print its command and output on failure, and return it. */
#define assert_exit(child, code) child_check_exit(child, code, __FILE__, __LINE__)
#define assert_success(child) assert_exit(child, 0)
#define assert_error(child, code) child_check_error(child, code, __FILE__, __LINE__)
#define assert_out_contains(child, part) child_check_contains(child, CHILD_OUT, part, __FILE__, __LINE__)
#define assert_err_contains(child, part) child_check_contains(child, CHILD_ERR, part, __FILE__, __LINE__)
struct child *child_check_exit(struct child *child, int code, const char *file, int line);
struct child *child_check_error(struct child *child, const char *code, const char *file, int line);
struct child *child_check_contains(struct child *child, enum child_stream stream, const char *part, const char *file,
                                   int line);

/* Fixtures: see tests/fixtures/README.md */

struct fixture {
    struct child *child;
    HWND window;
    DWORD pid;
    const char *handle_text, *pid_text, *log_path;
    int width, height, capture_width, capture_height;
};

#define fixture_classic(...) fixture_start("classic", ARGS(__VA_ARGS__))
#define fixture_drawn(...) fixture_start("drawn", ARGS(__VA_ARGS__))
struct fixture *fixture_start(const char *kind, const char *const *arguments); /* `arguments` may be NULL */

/* Returns the reply, and fails on ERROR. A command that makes a new window updates the fixture. */
const char *fixture_command(struct fixture *fixture, const char *format, ...) PRINTF_LIKE(2, 3);

/* One value of the `state` command, once pending input is handled. */
const char *fixture_state(struct fixture *fixture, const char *key);

/* `event` matches whole words from the start: "invoked" and "invoked button" both match "invoked button". */
struct fixture_event {
    int64_t time;
    const char *text;    /* the line after its time */
    const char *details; /* what follows the matched words */
};
size_t fixture_events(const struct fixture *fixture, const char *event, struct fixture_event **events); /* "": all */
int fixture_count(const struct fixture *fixture, const char *event);

/* Waits until the event has happened `count` times, and returns the details of that one. */
const char *fixture_wait(const struct fixture *fixture, const char *event, int count);
const char *fixture_log(const struct fixture *fixture);

/* Lets the fixture handle pending input, so it must not be frozen, and prints the log on failure. */
#define assert_events(fixture, event, count) fixture_check_count(fixture, event, count, __FILE__, __LINE__)
void fixture_check_count(struct fixture *fixture, const char *event, int count, const char *file, int line);
