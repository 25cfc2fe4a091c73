"""Everything that a member of a table sees, hears and may press, as plain data. No Qt, socket or clock.

The window and the phone's page are both front ends to a `Presenter` (presenter.py). Neither implements a
rule of euchre, formats text about the game, or owns a timer. A front end does four things.

1. It forwards input: `receive_report(report, now)` for server messages and the connection state,
   `press_control(id, now, gesture)` for a control, `send_chat(text, now)` for chat, and
   `submit_text(text, now)` for a dialog's text field. `now` is in seconds, from any monotonic clock.
2. It calls `handle_tick(now)` at `wake_at`. That advances frames, expires bubbles, updates the turn clock
   and plays a forced card. An idle table needs no tick.
3. After any of those calls, it renders `display` (view_models/display.py). That is always the whole screen,
   so a page that was suspended needs only the latest. Unchanged parts compare equal, and need not be
   rendered or sent again. Cards that have moved are animated over `table.move_duration` seconds: a face-up
   card keeps its identity, and backs are interchangeable. view_models/serialization.py converts to JSON.
4. It executes the outputs that the call returned, in order. A `PlayerRequest` goes to the server. A `Cue`
   runs once: a sound, text for a screen reader, a shake or sparks. An `AppTask` saves a setting, runs the
   coach or the rating in the background, or opens another page. `destinations` names the pages that the
   front end has; buttons for the others are omitted.

Only a `Control` can be pressed, and only its `id` comes back. Its commands never leave the presenter, and an
id that is not displayed is ignored, so a front end cannot request more than it was offered. Pressing a
control that is not `enabled` but has a `rejection_reason` shows that reason. The server alone decides what
a member may request, and says so in each update. A front end describes each click or tap as a
`PointerPress` (view_models/double_press.py), and drops one that is misdirected.

Each package imports only those below it. coach_dispatcher.py, presenter.py, dialogs.py and menus.py
are above them all.

- `practice`: lessons, daily deals, retries, drills and ratings.
- `history`: the record book.
- `table`: the live table's state over time: animation, the player's turn and the coach.
- `room`: the connection, the lobby, members, chat, hosting and the scoresheet.
- `analysis`: explanations, reviews, replays and the position editor.
- `settings`: preferences and table options as rows of controls.
- `screens`: the `ScreenPresenter` protocol and the navigation stack, for screens away from a live table.
- `view_models`: the display's types, controls, cues and frames.
- `text`: formatting of what players read.
"""
