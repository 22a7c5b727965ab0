"""NumPy's arrays, and what SciPy's users expect."""

import gc
import pickle
import sys
import tracemalloc

import numpy as np
import pytest
import scipy.linalg
import scipy.sparse
from family import Family
from support import DTYPES, assert_close, random, true_expm

import matexa


class TestNumPy(Family):
    def wrap(self, array):
        return array

    def unwrap(self, result):
        assert type(result) is np.ndarray
        return result


def unaligned(a):
    return np.frombuffer(b"." + a.tobytes(), a.dtype, offset=1).reshape(a.shape)


def in_records(a):
    records = np.zeros(a.shape, [("value", a.dtype), ("other", a.real.dtype)])
    records["value"] = a
    return records["value"]


LAYOUTS = {
    "column-major": np.asfortranarray,
    "transposed": lambda a: a.swapaxes(-1, -2),
    "reversed": lambda a: a[::-1, ::-1, ::-1, ::-1],
    "sliced": lambda a: a[::2, 1:, ::2, 1::2],
    "batch inside": lambda a: a.transpose(2, 3, 0, 1)[..., :3, :3],
    "broadcast": lambda a: np.broadcast_to(a[0, 0, 0], a.shape),
    "read-only": lambda a: np.frombuffer(a.tobytes(), a.dtype).reshape(a.shape),
    "byte-swapped": lambda a: a.astype(a.dtype.newbyteorder()),
    "explicit byte order": lambda a: a.view(a.dtype.newbyteorder().newbyteorder()),
    "unpickled": lambda a: pickle.loads(pickle.dumps(a)),
    "unaligned": unaligned,
    "in records": in_records,
}


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout(layout, dtype):
    a = LAYOUTS[layout](random(3, 4, 6, 6, dtype=dtype))
    before = a.copy()
    result = matexa.expm(a)
    assert_close(result, true_expm(a), dtype)
    assert result.flags.c_contiguous and result.flags.writeable
    assert_close(matexa.gemm(a, a), a.astype(dtype) @ a.astype(dtype))
    np.testing.assert_array_equal(matexa.add(a, a), a + a)
    np.testing.assert_array_equal(a, before)


@pytest.mark.parametrize("layout", ["transposed", "reversed", "read-only"])
@pytest.mark.parametrize("function", [matexa.expm, lambda a: matexa.phi(a, 0)])
def test_input_is_not_copied(function, layout):
    a = LAYOUTS[layout](random(50, 40, 4, 4))
    tracemalloc.start()
    function(a)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert a.nbytes <= peak < 1.1 * a.nbytes


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.parametrize(
    "make",
    [
        *(lambda code=code: np.array([[0, 1], [1, 1]], code) for code in "?bBhiIlLefdFDO"),
        lambda: [[0, 1], [-1, 0]],
        lambda: ((0.5, 1j), (2, 0)),
        lambda: 2,
        lambda: 0.5j,
        lambda: [1.5],
        lambda: np.float64(1.5),
        lambda: np.full((3, 1, 1), 2, "float32"),
        lambda: np.zeros((0, 0), "int32"),
        lambda: np.zeros((0, 2, 2), "float16"),
        lambda: np.matrix([[1.0, 2], [3, 4]]) / 4,
        lambda: memoryview(np.eye(2)),
    ],
)
def test_shape_and_type_are_scipys(make):
    result = matexa.expm(make())
    assert type(result) is np.ndarray
    assert_close(result, scipy.linalg.expm(make()))


@pytest.mark.parametrize(
    "bad",
    [
        [],
        [1, 2],
        np.ones((2, 3)),
        np.ones((2, 2, 3)),
        [[1, 2], [3]],
        [["a", "b"], ["c", "d"]],
        None,
    ],
)
def test_exception_type_is_scipys(bad):
    with pytest.raises((TypeError, ValueError)) as theirs:
        scipy.linalg.expm(bad)
    with pytest.raises(theirs.type):
        matexa.expm(bad)


@pytest.mark.parametrize(
    "call, kind, words",
    [
        (lambda a: matexa.expm(a.astype(np.longdouble)), TypeError, "single or double"),
        (lambda a: matexa.expm(a.astype("M8[s]")), TypeError, "does not hold numbers"),
        (lambda a: matexa.expm(scipy.sparse.csr_array(a)), TypeError, "toarray"),
        (lambda a: matexa.expm(a, backend="tpu"), ValueError, "backend is 'tpu'"),
        (lambda a: matexa.phi(a, 1, backend=1), ValueError, "backend is 1"),
        (lambda a: matexa.phi(a, -1), ValueError, "p is -1"),
        (lambda a: matexa.phi(a, 10**12), ValueError, "from 0 to 32"),
        (lambda a: matexa.phi(a, 1.0), TypeError, "integer"),
        (lambda a: matexa.expm_times(a, [1, 1j]), ValueError, "all real or all imaginary"),
        (lambda a: matexa.expm_times(a, "1"), TypeError, "t must hold numbers"),
        (lambda a: matexa.expm_times(a, [np.nan]), ValueError, "finite"),
        (lambda a: matexa.add(a[0], a[0]), ValueError, "must hold matrices"),
        (lambda a: matexa.describe("auto"), ValueError, "'cpu' or 'cuda'"),
    ],
)
def test_bad_argument_is_named(call, kind, words):
    with pytest.raises(kind, match=words):
        call(np.eye(2))


def test_cuda_without_a_gpu_gives_the_reason():
    usable, reason = matexa.describe("cuda")
    if usable:
        pytest.skip("There is a GPU.")
    with pytest.raises(RuntimeError) as raised:
        matexa.expm(np.eye(2), backend="cuda")
    assert str(raised.value) == reason


@pytest.mark.parametrize("convert", [np.asarray, np.ndarray.tolist])
def test_bad_matrix_warns_its_caller_and_spares_the_rest(convert):
    a = random(3, 2, 2)
    a[1, 0, 0] = np.inf
    with pytest.warns(matexa.NumericalWarning, match="NaN") as caught:
        result = matexa.expm(convert(a))
    assert [warning.filename for warning in caught] == [__file__]
    assert np.isnan(result[1]).all()
    assert_close(result[::2], true_expm(a[::2]))


def test_overflow_and_lost_digits_warn():
    with pytest.warns(RuntimeWarning, match="overflow"):
        assert matexa.expm(np.diag([1e3, 1]))[0, 0] == np.inf
    with pytest.warns(RuntimeWarning, match="digit"):
        assert np.isnan(matexa.expm(1e20 * np.array([[0, 1, 2], [-1, 0, 3], [-2, -3, 0]]))).all()


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("shape", [(1, 1), (3, 3), (4, 1, 1), (2, 3, 5, 5), (0, 2, 2), (0, 0)])
def test_compiled_path_agrees_with_the_general_one(dtype, shape):
    """Only plain arrays take the compiled path, so a subclass takes the other."""
    a, e = random(*shape, dtype=dtype), random(*shape, dtype=dtype, seed=1)
    times = np.array([0.5, -1, 0, 2])
    calls = [
        matexa.expm_cond,
        lambda x: matexa.expm_frechet(x, e),
        lambda x: matexa.expm_multiply(x, e, 0.3),
        *(lambda x, p=p: matexa.phi(x, p) for p in (0, 1, 3)),
        *(
            lambda x, t=t: matexa.expm_times(x, t)
            for t in (times, times[::2], times[:0], times.astype("f"), times.reshape(2, 2))
        ),
    ]
    for call in calls:
        np.testing.assert_array_equal(call(a), call(a.view(np.recarray)), strict=True)


def test_cond_of_one_matrix_is_a_number():
    assert isinstance(matexa.expm_cond(np.eye(3)), float)


class Exported:
    """Speaks DLPack and nothing else."""

    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


def test_dlpack_object_on_the_host():
    a = random(2, 3, 3)
    assert_close(matexa.expm(Exported(a)), true_expm(a))


def test_calls_leak_no_references():
    a, bad, wide = random(3, 3), np.full((3, 3), np.nan), np.ones((2, 3))

    def calls():
        for _ in range(300):
            matexa.expm(a), matexa.gemm(a, a), matexa.expm_frechet(a, a), matexa.expm_times(a, a[0])
            matexa.phi(a, 2), matexa.expm_cond(a), matexa.expm_times(a, a[:, 0])
            pytest.raises(matexa.NumericalWarning, matexa.expm_frechet, bad, a)
            pytest.raises(matexa.NumericalWarning, matexa.expm, bad)
            pytest.raises(ValueError, matexa.add, a, wide)

    def counts():
        gc.collect()
        sys._clear_type_cache()  # It keeps the names of attributes that C code has looked up.
        return sys.getallocatedblocks(), [sys.getrefcount(x) for x in (a, bad, wide)]

    calls()
    blocks, references = counts()
    calls()
    assert counts()[0] - blocks < 100
    assert counts()[1] == references
