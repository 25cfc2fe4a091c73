"""A phone's own games, rating and drills, and the family table, from the window's screen presenters.

They run in one low-priority process for all phones, so neither their searches nor their queries and displays
use the room's event loop, its interpreter lock or the bots' worker process.

- In the room's process, a `link` for each browser session opens and closes the records, and recalls the
  player to the table. It exchanges `messages` with the child through the `service`.
- In the child, `worker` keeps a `navigator` for each person: a stack of screens over that person's own record
  book (storage/person_books.py). `controls` limits them to what a phone may press.

resources/page/records.js renders `display`.
"""
