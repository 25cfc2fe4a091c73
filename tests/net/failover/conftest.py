import pytest

from tests.net.failover.scenario import Scenario
from tests.net.simulator.pc import replace_transport


@pytest.fixture
def create_scenario(tmp_path):
    """Return a function that starts a game, and returns the scenario and its devices."""
    scenarios = []

    def start_scenario(*guest_names, **options):
        scenarios.append(Scenario(tmp_path, guest_names, **options))
        return scenarios[-1], *scenarios[-1].devices

    with replace_transport():
        yield start_scenario
        for scenario in scenarios:
            scenario.stop_programs()
