"""Discovery of tables on the local network.

`addresses` lists this PC's addresses. `MdnsService` advertises a table and collects other advertisements, and
`TableBrowser` lists the tables that respond over TCP. `resolver` connects to a table given by name, address
or link, and `diagnostics` detects the causes of failures, as `findings`. `LocalNetwork` is the facade that a
participant uses.
"""
