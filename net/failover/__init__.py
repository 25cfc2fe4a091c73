"""One PC's changing role in a room, with no I/O.

`Participant` is the entry point. As a guest it runs a `Client`. If the host is gone, the player may take
over, which builds a new `RoomServer` from the client's resume state. As the host it runs that server and a
`HostElection`, which dials the missing PCs in case one of them hosts another copy. The copy that ranks lower
is demoted: it sends its guests to the other, and joins as one of them.

A demotion loses nothing that was scored. The record book keeps both branches of the game, and each client
uploads its results to the remaining host.
"""
