import pytest

from tools.trace_displays import NodeEncoder, TracedGame


def trace_game(seed):
    encoder = NodeEncoder()
    return TracedGame(seed, encoder).play_game(), encoder.nodes


@pytest.mark.parametrize(("seed", "member_names"), [(2, ["Ann"]), (3, ["Ann", "Bea", "Cy"])])
def test_trace_is_repeatable_and_ends_with_game_over(seed, member_names):
    game, nodes = trace_game(seed)
    assert (game, nodes) == trace_game(seed)
    assert list(game["steps"]) == member_names
    for steps in game["steps"].values():
        _, (display_index,), _ = steps[-1]
        assert "game-over" in list_strings(nodes, display_index)


def list_strings(nodes, index):
    _, content = nodes[index]
    strings = []
    for value in content.values() if isinstance(content, dict) else content:
        strings += list_strings(nodes, value[0]) if isinstance(value, tuple) else [value]
    return strings
