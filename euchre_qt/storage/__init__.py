"""Persistent data, all in one directory.

`database` opens the SQLite file that `schema` defines. It holds the resumable `tables`, this PC's `profiles`,
and the history: `games`, `statistics`, `ratings`, `people` and `evenings`, which `csv_export` and
`xlsx_export` export. It also holds the `daily` deals and the `drills`. Beside it are small `files`:
`settings`, `identity`, and the `resume_states` for rooms hosted on other PCs. `migrations` converts
earlier formats, and `derived_data` holds the values that are computed from records and results.

A server or a participant writes through effects, which `StorageEffectHandler` executes, and reads through
the `record_book`.
"""
