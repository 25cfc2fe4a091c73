from engine.bots.normal.weights import WEIGHTS
from tools.tune_normal import TrialArrays, fit_weights, play_out_calls


def test_fit_favours_trumps_and_matches_shipped_feature_names():
    results = TrialArrays(150)
    for deal in range(150):
        results.add_trials(deal, *play_out_calls(f"test/{deal}"))
    table = fit_weights(results, seed=1, step_count=40)
    assert set(table) == set(WEIGHTS)
    assert table["trumps held: 3"][0] > 0 > table["trumps held: 1"][0]
    assert table["best trump"][0] > table["low trump"][0]
