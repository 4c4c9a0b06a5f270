# Read by GNU make and by NMAKE, so it holds plain macros only.

VERSION_MAJOR = 0
VERSION_MINOR = 2
VERSION_PATCH = 0
VERSION = $(VERSION_MAJOR).$(VERSION_MINOR).$(VERSION_PATCH)

# A *_PORTABLE list includes no Windows header: its tests and fuzzers also run natively.

COMMON_PORTABLE = \
	common/base/arena.c \
	common/base/buffer.c \
	common/base/error.c \
	common/base/json.c \
	common/base/memory.c \
	common/base/text.c \
	common/declare/arguments.c \
	common/declare/lines.c \
	common/declare/pack.c \
	common/declare/shape.c \
	common/declare/verb.c \
	common/grammar/control_types.c \
	common/grammar/keys.c \
	common/grammar/media_names.c \
	common/grammar/points.c \
	common/grammar/rows.c \
	common/protocol/framing.c \
	common/protocol/outcome.c \
	common/protocol/run_request.c \
	common/verbs/list.c \
	common/win/admission.c \
	common/win/quoting.c

COMMON_WINDOWS = \
	common/win/clock.c \
	common/win/endpoint.c \
	common/win/sessions.c \
	common/win/spawn.c \
	common/win/stream.c \
	common/win/token.c \
	common/win/trace.c \
	common/win/wide.c \
	common/win/wine.c

CLIENT_PORTABLE = \
	client/batch/batch_line.c \
	client/cli/command_line.c \
	client/cli/lookalikes.c \
	client/cli/result_schema.c \
	client/cli/schema.c \
	client/cli/suggestions.c \
	client/mcp/mcp_line.c \
	client/mcp/mcp_protocol.c \
	client/mcp/mcp_steps.c \
	client/transport/nesting.c

CLIENT_WINDOWS = \
	client/batch/batch.c \
	client/batch/batch_feed.c \
	client/cli/doctor.c \
	client/cli/help.c \
	client/cli/interrupt.c \
	client/cli/one_command.c \
	client/cli/other_sessions.c \
	client/cli/present.c \
	client/cli/program.c \
	client/cli/text_input.c \
	client/cli/timeline.c \
	client/mcp/mcp_call.c \
	client/mcp/mcp_server.c \
	client/mcp/mcp_text.c \
	client/output/file_system.c \
	client/output/frame_folder.c \
	client/output/operator_text.c \
	client/output/output_files.c \
	client/output/recording.c \
	client/output/std_streams.c \
	client/stack_cookie.c \
	client/transport/broker_start.c \
	client/transport/companion.c \
	client/transport/exchange.c \
	client/transport/launch.c \
	client/transport/link.c \
	client/transport/step.c \
	client/transport/step_run.c

TURNS_PORTABLE = \
	service/turns/turns.c

BROKER_PORTABLE =

BROKER_WINDOWS = \
	service/broker/connection_limits.c \
	service/broker/kept_views.c \
	service/broker/person_watch.c \
	service/broker/settings.c \
	service/broker/stalling_windows.c \
	service/broker/broker.c \
	service/broker/cancel.c \
	service/broker/channel.c \
	service/broker/client_check.c \
	service/broker/clipboard_marks.c \
	service/broker/connection.c \
	service/broker/conversation.c \
	service/broker/dispatch.c \
	service/broker/finish.c \
	service/broker/held_input.c \
	service/broker/ledger.c \
	service/broker/listener.c \
	service/broker/live_views.c \
	service/broker/local_verbs.c \
	service/broker/loop.c \
	service/broker/operator_verbs.c \
	service/broker/owners.c \
	service/broker/pool.c \
	service/broker/queue.c \
	service/broker/report.c \
	service/broker/request.c \
	service/broker/request_target.c \
	service/broker/start.c \
	service/broker/stuck_calls.c \
	service/broker/submit.c \
	service/broker/trace_lines.c \
	service/broker/turn_limit.c \
	service/broker/turn_verbs.c \
	service/broker/unelevate.c \
	service/broker/owner_memory.c \
	service/broker/listing_verbs.c \
	service/broker/worker_process.c \
	service/broker/worker_start.c \
	service/digest.c \
	service/store/database.c \
	service/store/folder.c \
	service/store/journal.c \
	service/store/store.c

WORKER_WINDOWS = \
	service/acting/action.c \
	service/acting/aim.c \
	service/acting/cells.c \
	service/acting/delivery.c \
	service/acting/dialogs.c \
	service/acting/file_dialog.c \
	service/acting/filling.c \
	service/acting/focus.c \
	service/acting/launch_watch.c \
	service/acting/menus.c \
	service/acting/own_point.c \
	service/acting/person.c \
	service/acting/pressing.c \
	service/acting/selecting.c \
	service/acting/side_call.c \
	service/acting/text_selection.c \
	service/finding/child_sheet.c \
	service/finding/items.c \
	service/finding/lookup.c \
	service/finding/misses.c \
	service/finding/named_cell.c \
	service/finding/promotion.c \
	service/finding/reader.c \
	service/finding/search.c \
	service/finding/table.c \
	service/helper/helper_methods.c \
	service/verbs/controls.c \
	service/verbs/choosing.c \
	service/verbs/clipboard.c \
	service/verbs/gestures.c \
	service/verbs/inspecting.c \
	service/verbs/diagnosing.c \
	service/verbs/mouse.c \
	service/verbs/picking.c \
	service/verbs/placing.c \
	service/verbs/programs.c \
	service/verbs/reading.c \
	service/verbs/scrolling.c \
	service/verbs/snapshots.c \
	service/verbs/tables.c \
	service/verbs/typing.c \
	service/verbs/waiting.c \
	service/views/baselines.c \
	service/views/brief.c \
	service/views/brief_diff.c \
	service/views/brief_line.c \
	service/views/brief_rows.c \
	service/views/brief_selectors.c \
	service/views/brief_worth.c \
	service/views/new_state.c \
	service/views/snapshot_store.c \
	service/views/view.c \
	service/worker/call.c \
	service/worker/jobs.c \
	service/worker/resolve.c \
	service/worker/runner.c \
	service/worker/worker.c

ELEMENTS_PORTABLE = \
	service/elements/text_span.c \
	service/finding/scan_pace.c \
	service/views/csv.c \
	service/elements/select/slug.c \
	service/views/diff.c

ELEMENTS_WINDOWS = \
	service/elements/describe.c \
	service/elements/element.c \
	service/elements/element_actions.c \
	service/elements/element_set.c \
	service/elements/select/labels.c \
	service/elements/select/select.c \
	service/elements/select/sightings.c \
	service/elements/sheet.c \
	service/elements/toolkit.c \
	service/elements/traits.c \
	service/elements/uia/uia.c \
	service/elements/uia/uia_actions.c \
	service/elements/uia/uia_calls.c \
	service/elements/uia/uia_cells.c \
	service/elements/uia/uia_children.c \
	service/elements/uia/uia_events.c \
	service/elements/uia/uia_forms_grid.c \
	service/elements/uia/uia_grid_sheet.c \
	service/elements/uia/uia_ids.c \
	service/elements/uia/uia_item_sheet.c \
	service/elements/uia/uia_late_tree.c \
	service/elements/uia/uia_patterns.c \
	service/elements/uia/uia_properties.c \
	service/elements/uia/uia_recycled_rows.c \
	service/elements/uia/uia_requests.c \
	service/elements/uia/uia_row_selection.c \
	service/elements/uia/uia_text.c \
	service/elements/uia/uia_text_selection.c \
	service/elements/uia/uia_virtual_items.c \
	service/elements/walk.c \
	service/elements/ways.c \
	service/elements/win32/win32.c \
	service/elements/win32/win32_actions.c \
	service/elements/win32/win32_bars.c \
	service/elements/win32/win32_basic.c \
	service/elements/win32/win32_classes.c \
	service/elements/win32/win32_dates.c \
	service/elements/win32/win32_items.c \
	service/elements/win32/win32_link.c \
	service/elements/win32/win32_lists.c \
	service/elements/win32/win32_msaa.c \
	service/elements/win32/win32_names.c \
	service/elements/win32/win32_node.c \
	service/elements/win32/win32_scroll.c \
	service/elements/win32/win32_sheet.c \
	service/elements/win32/win32_text_selection.c \
	service/elements/win32/win32_views.c \
	service/elements/win32/win32_windows.c

DESKTOP_WINDOWS = \
	service/desktop/caller.c \
	service/desktop/survey.c \
	service/desktop/fence.c \
	service/desktop/process.c \
	service/desktop/target.c \
	service/desktop/top_level.c

INPUT_PORTABLE = \
	service/desktop/gesture.c \
	service/desktop/launch_choice.c \
	service/desktop/pointer.c \
	service/desktop/pointer_trail.c \
	service/desktop/window_choice.c

INPUT_WINDOWS = \
	service/desktop/board.c \
	service/desktop/clipboard_text.c \
	service/desktop/fine_timing.c \
	service/desktop/foreground.c \
	service/desktop/injector.c \
	service/desktop/input.c \
	service/desktop/input_listener.c \
	service/desktop/keyboard.c \
	service/desktop/kin.c \
	service/desktop/monitors.c \
	service/desktop/presence.c \
	service/desktop/session.c \
	service/desktop/system.c

CAPTURE_PORTABLE = \
	service/capture/hdr.c \
	service/capture/image.c \
	service/capture/mp4.c

CAPTURE_WINDOWS = \
	service/capture/canvas.c \
	service/capture/codec.c \
	service/capture/cursor.c \
	service/capture/drawing.c \
	service/capture/h264.c \
	service/capture/png.c \
	service/capture/popups.c \
	service/capture/source.c \
	service/capture/wgc.c \
	service/desktop/window_events.c \
	service/helper/helper_capture.c \
	service/verbs/record.c \
	service/verbs/screenshot.c \
	service/views/picture.c \
	service/views/shown_element.c \
	service/views/tree_report.c \
	service/views/tree_text.c

STARTER_WINDOWS = \
	service/starter/opening.c \
	service/starter/program_search.c \
	service/starter/start_menu.c \
	service/starter/starter.c

HOST_PORTABLE = \
	service/host/roster.c

HOST_WINDOWS = \
	service/host/event_log.c \
	service/host/host.c \
	service/host/protection.c \
	service/host/setup.c \
	service/host/tenant.c

COMMON_SOURCES = $(COMMON_PORTABLE) $(COMMON_WINDOWS)
CLIENT_SOURCES = $(CLIENT_PORTABLE) $(CLIENT_WINDOWS)
SERVICE_PORTABLE = $(TURNS_PORTABLE) $(BROKER_PORTABLE) $(ELEMENTS_PORTABLE) $(INPUT_PORTABLE) \
	$(CAPTURE_PORTABLE) $(HOST_PORTABLE)
SERVICE_SOURCES = $(SERVICE_PORTABLE) $(BROKER_WINDOWS) $(WORKER_WINDOWS) $(ELEMENTS_WINDOWS) \
	$(DESKTOP_WINDOWS) $(INPUT_WINDOWS) $(CAPTURE_WINDOWS) $(STARTER_WINDOWS) $(HOST_WINDOWS)

# Import libraries, without prefix or extension.
CLIENT_LIBRARIES = kernel32 mincore ntdll
SERVICE_LIBRARIES = advapi32 bcrypt crypt32 dwmapi dxguid gdi32 mfuuid ntdll ole32 oleacc oleaut32 shell32 \
	shlwapi user32 userenv uuid windowscodecs wtsapi32

# Each DLL that the client imports slows every command, so these load at their first call. client/delay_loaded/NAME.def
# lists the functions, and is linked before CLIENT_LIBRARIES because mincore offers some of them too.
CLIENT_DELAY_LOADED = advapi32 crypt32 user32 userenv wtsapi32

# Windows looks for an imported DLL in the program's folder first, unless it is one of its KnownDLLs. These load at
# their first call, and so from System32 only. It also spares the broker the DLLs that only its workers need, and lets
# it start its first worker before it loads the others.
SERVICE_DELAY_LOADED = bcrypt crypt32 dwmapi gdi32 ole32 oleacc oleaut32 shell32 shlwapi user32 userenv wtsapi32
