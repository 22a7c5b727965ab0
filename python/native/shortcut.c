/* The public functions on NumPy arrays that need no conversion and no broadcasting. For a
 * small matrix, checking that in Python would take several times as long as the computation. */
#include "python/native/native.h"
#include <string.h>

bool shortcut_init(PyObject *module)
{
    static const char *const names[] = {[MATEXA_S] = "float32",
                                        [MATEXA_D] = "float64",
                                        [MATEXA_C] = "complex64",
                                        [MATEXA_Z] = "complex128"};
    struct module_state *state = PyModule_GetState(module);
    PyObject *numpy = PyImport_ImportModule("numpy");
    state->empty = numpy ? PyObject_GetAttrString(numpy, "empty") : nullptr;
    for (int type = MATEXA_S; type <= MATEXA_Z && !PyErr_Occurred(); type++)
        state->dtypes[type] = PyObject_CallMethod(numpy, "dtype", "s", names[type]);
    Py_XDECREF(numpy);
    return !PyErr_Occurred();
}

static int input_count(long operation)
{
    if (operation == EXPM || operation == COND || operation == TIMES || operation == PHI)
        return 1;
    return operation == FRECHET || operation == MULTIPLY || operation == GEMM || operation == ADD
               ? 2
               : 0;
}

static bool operands_fit(const struct request *request, const Py_buffer *buffers)
{
    const enum operation operation = request->operation;
    const matexa_view *a = &request->views[0], *b = &request->views[1];
    if (operation != GEMM && operation != ADD && a->rows != a->cols)
        return false;
    if (request->view_count == 1)
        return true;
    if (a->type != b->type || buffers[0].ndim != buffers[1].ndim)
        return false;
    for (int axis = 0; axis < buffers[0].ndim - 2; axis++)
        if (buffers[0].shape[axis] != buffers[1].shape[axis])
            return false;
    return operation == GEMM || operation == MULTIPLY ? a->cols == b->rows
                                                      : a->rows == b->rows && a->cols == b->cols;
}

/* Appends a new array to the request. It has the first operand's batch axes, then any axis of times
 * or of phi functions, then the first operand's rows and the last input's columns. */
static PyObject *add_result(const struct module_state *state, struct request *request,
                            const Py_buffer *first)
{
    const enum operation operation = request->operation;
    const matexa_view *a = &request->views[0];
    const matexa_type type = operation == COND ? MATEXA_D : a->type;
    const int64_t rows = operation == COND ? 1 : a->rows;
    const int64_t cols = operation == COND ? 1 : request->views[input_count(operation) - 1].cols;
    const int64_t each = request->count + (operation == PHI);
    int64_t shape[PyBUF_MAX_NDIM + 1];
    int axes = 0;
    for (; axes < first->ndim - 2; axes++)
        shape[axes] = first->shape[axes];
    if (operation == TIMES || operation == PHI)
        shape[axes++] = each;
    shape[axes] = rows;
    shape[axes + 1] = cols;
    PyObject *tuple = tuple_of_integers(shape, operation == COND ? axes : axes + 2);
    PyObject *result =
        tuple ? PyObject_CallFunctionObjArgs(state->empty, tuple, state->dtypes[type], nullptr)
              : nullptr;
    Py_XDECREF(tuple);

    Py_buffer buffer;
    if (!result || PyObject_GetBuffer(result, &buffer, PyBUF_WRITABLE) < 0) {
        Py_XDECREF(result);
        return nullptr;
    }
    matexa_view *view = &request->views[request->view_count++];
    *view = matexa_transposed(matexa_batch(type, buffer.buf, cols, rows, a->batch * each));
    view->memory = MATEXA_HOST;
    /* No one else knows the array yet, so its data stays where it is. */
    PyBuffer_Release(&buffer);
    return result;
}

static PyObject *compute(PyObject *module, PyObject *backend, struct request *request,
                         const Py_buffer *first)
{
    struct caller caller;
    if (!caller_init(&caller, backend, Py_None))
        return nullptr;
    const struct module_state *state = PyModule_GetState(module);
    PyObject *result = add_result(state, request, first);
    if (result && request->operation == FRECHET) {
        PyObject *derivative = result, *exponential = add_result(state, request, first);
        result = exponential ? PyTuple_Pack(2, exponential, derivative) : nullptr;
        Py_XDECREF(exponential);
        Py_DECREF(derivative);
    }
    if (result && !caller_run(&caller, request))
        Py_CLEAR(result);
    return result;
}

/* Reads phi's index, the action's one time, or a list of times that is one run of doubles. Returns
 * false, perhaps with an exception, if it cannot. */
static bool read_extra(PyObject *extra, struct request *request, double *time, Py_buffer *times)
{
    if (request->operation == PHI) {
        request->count = PyLong_AsLongLong(extra);
    } else if (request->operation == MULTIPLY) {
        *time = PyFloat_AsDouble(extra);
        request->times = time;
    } else {
        if (PyObject_GetBuffer(extra, times, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) < 0 ||
            times->ndim != 1 || strcmp(times->format, "d") != 0)
            return false;
        request->count = times->shape[0];
        request->times = times->buf;
    }
    return request->count > 0 && !PyErr_Occurred();
}

PyObject *native_shortcut(PyObject *module, PyObject *const *args, Py_ssize_t count)
{
    const long operation = count > 0 ? PyLong_AsLong(args[0]) : -1;
    const int inputs = input_count(operation);
    const bool has_extra = operation == TIMES || operation == MULTIPLY || operation == PHI;
    if (inputs == 0 || count != 2 + inputs + has_extra)
        return PyErr_Format(PyExc_TypeError, "shortcut() takes an operation and its inputs.");

    struct request request = {.operation = (enum operation)operation, .t = {1, 0}, .count = 1};
    Py_buffer buffers[2], times = {};
    double time = 1;
    int held = 0;
    bool suitable = !has_extra || read_extra(args[count - 1], &request, &time, &times);
    while (suitable && held < inputs) {
        suitable = PyObject_GetBuffer(args[2 + held], &buffers[held], PyBUF_RECORDS_RO) == 0;
        if (!suitable)
            break;
        suitable =
            operand_from_buffer(&buffers[held], &request.views[held]) && buffers[held].len > 0;
        request.view_count = ++held;
    }
    if (!suitable)
        PyErr_Clear();
    PyObject *result = suitable && operands_fit(&request, buffers)
                           ? compute(module, args[1], &request, &buffers[0])
                           : Py_NewRef(Py_None);
    while (held > 0)
        PyBuffer_Release(&buffers[--held]);
    PyBuffer_Release(&times);
    return result;
}
