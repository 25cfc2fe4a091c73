"""What crosses the wire.

`requests` go to a table and `replies` come back. The chief reply is `Update`, which is all that its reader
may know: the `room` (who is here, and where they sit), the `evening` (the scoresheet), the cards, and which
requests the reader may make. `codec` turns messages into frames and back, through `convert`, and refuses
what `validation` rules out: a field outside its `bounds`, or a message that breaks the `invariants`.
`keys` and `pin` prove who is asking.
"""
