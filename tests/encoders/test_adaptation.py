import numpy as np

from bnwsd.encoders.adaptation import adapt, pack, quantise
from bnwsd.encoders.weights import Weights


def normal(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape).astype(np.float32)


def error(found, expected):
    return np.linalg.norm(found - expected) / np.linalg.norm(expected)


def test_each_row_is_quantised_at_its_own_scale():
    matrix = normal(0, 3, 64) * np.float32([[1e-3], [1], [0]])
    levels, scales = quantise(matrix, 63)
    assert np.abs(levels).max(axis=1).tolist() == [63, 63, 0]
    assert error((levels * scales[:, None])[0], matrix[0]) < 0.02


def test_packed_changes_are_added_to_the_pretrained_arrays():
    pretrained = {"a": normal(0, 8, 16), "b": normal(1, 8, 16), "c": normal(2, 8)}
    trained = {
        "a.delta": normal(3, 8, 16),
        "b.left": normal(4, 8, 2),
        "b.right": normal(5, 2, 16),
        "c.delta": normal(6, 8),
        "head.up.weight": normal(7, 4, 16),
    }
    packed = pack(trained)
    arrays = adapt(Weights(pretrained, 1, 1, 1e-5), packed).arrays
    assert packed["a.delta"].nbytes == 8 * 16 // 2
    assert error(arrays["a"] - pretrained["a"], trained["a.delta"]) < 0.15
    assert error(arrays["b"] - pretrained["b"], trained["b.left"] @ trained["b.right"]) < 0.02
    np.testing.assert_array_equal(arrays["c"], pretrained["c"] + trained["c.delta"])
    assert error(arrays["head.up.weight"], trained["head.up.weight"]) < 0.02
    assert {name: array.dtype for name, array in arrays.items()} == dict.fromkeys(
        ["a", "b", "c", "head.up.weight"], np.float32
    )
