import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from engine.bots.hard import weights
from engine.bots.hard.features import INPUT_INDICES

ROOT = Path(__file__).parents[4]
requires_training_extra = pytest.mark.skipif(not find_spec("optax"), reason="needs the train extra")


def test_bundled_weights_are_small_and_match_features():
    assert (ROOT / "resources/weights/hard.npz").stat().st_size <= 5_000_000
    with (ROOT / "resources/weights/hard.npz").open("rb") as file:
        main, rollout, _ = weights.load_weights(file)
    for layers in (main, rollout, weights.load_bundled_network("casual")):
        assert len(layers[0][0]) == len(INPUT_INDICES)
        assert all(np.isfinite(array).all() for layer in layers for array in layer)


def test_quantized_matrix_approximates_products():
    rng = np.random.default_rng(0)
    matrix = rng.normal(size=(50, 8)).astype("f")
    inputs = rng.random((3, 50), "f")
    assert inputs @ weights.QuantizedMatrix(matrix) == pytest.approx(inputs @ matrix, abs=0.1)
    assert weights.QuantizedMatrix(matrix)[inputs[0] > 0.5] == pytest.approx(
        matrix[inputs[0] > 0.5], abs=0.02
    )


@requires_training_extra
def test_casual_training_imitates_normal(tmp_path):
    command = [sys.executable, "-m", "tools.training.casual", "--hands=700", "--steps=60"]
    output = subprocess.check_output([*command, "--out", tmp_path / "casual.npz"], cwd=ROOT, encoding="utf-8")
    assert float(re.search(r"([\d.]+)%", output)[1]) > 55
    assert (tmp_path / "casual.npz").stat().st_size


@requires_training_extra
def test_training_writes_weights_and_resumes_from_checkpoint(tmp_path):
    def run_training(output_name):
        sizes = ["--rounds=3", "--hands=32", "--steps=1", "--width=16", "--blocks=1"]
        paths = ["--checkpoint", tmp_path / "checkpoint.npz", "--out", tmp_path / output_name]
        command = [sys.executable, "-m", "tools.training", *sizes, *paths]
        subprocess.run(command, cwd=ROOT, check=True)
        with (tmp_path / output_name).open("rb") as file:
            return weights.load_weights(file)

    trained = run_training("first.npz")
    assert np.isfinite(trained.main[0][0]).all()
    assert trained.main[0][1].any()  # biases start at zero
    assert (run_training("second.npz").main[0][0] == trained.main[0][0]).all()
