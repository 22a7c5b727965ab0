/* The public functions on NumPy arrays that need no conversion and no broadcasting. For a
 * small matrix, checking that in Python would take several times as long as the computation. */
#include "python/native/native.h"
#include <string.h>

static int input_count(long operation)
{
    if (operation == EXPM || operation == COND || operation == TIMES || operation == PHI)
        return 1;
    return operation == FRECHET || operation == MULTIPLY || operation == GEMM || operation == ADD
               ? 2
               : 0;
}

static bool operands_fit(const struct request *request, const struct numpy_array *const *arrays)
{
    const enum operation operation = request->operation;
    const matexa_view *a = &request->views[0], *b = &request->views[1];
    if (operation != GEMM && operation != ADD && a->rows != a->cols)
        return false;
    if (request->view_count == 1)
        return true;
    if (a->type != b->type || arrays[0]->axes != arrays[1]->axes)
        return false;
    for (int axis = 0; axis < arrays[0]->axes - 2; axis++)
        if (arrays[0]->shape[axis] != arrays[1]->shape[axis])
            return false;
    return operation == GEMM || operation == MULTIPLY ? a->cols == b->rows
                                                      : a->rows == b->rows && a->cols == b->cols;
}

/* Appends a new array to the request. It has the first operand's batch axes, then any axis of times
 * or of phi functions, then the first operand's rows and the last input's columns. */
static PyObject *add_result(const struct numpy *numpy, struct request *request,
                            const struct numpy_array *first)
{
    const enum operation operation = request->operation;
    const matexa_view *a = &request->views[0];
    const matexa_type type = operation == COND ? MATEXA_D : a->type;
    const int64_t rows = operation == COND ? 1 : a->rows;
    const int64_t cols = operation == COND ? 1 : request->views[input_count(operation) - 1].cols;
    const int64_t each = request->count + (operation == PHI);
    Py_ssize_t shape[PyBUF_MAX_NDIM + 1];
    int axes = 0;
    for (; axes < first->axes - 2; axes++)
        shape[axes] = first->shape[axes];
    if (operation == TIMES || operation == PHI)
        shape[axes++] = each;
    shape[axes] = rows;
    shape[axes + 1] = cols;
    struct numpy_array *result =
        numpy_empty(numpy, type, operation == COND ? axes : axes + 2, shape);
    if (result)
        request->views[request->view_count++] = (matexa_view){
            result->data, type, MATEXA_HOST, rows, cols, a->batch * each, cols, 1, rows * cols, 0};
    return (PyObject *)result;
}

static PyObject *compute(const struct numpy *numpy, PyObject *backend, struct request *request,
                         const struct numpy_array *first)
{
    struct caller caller;
    if (!caller_init(&caller, backend, Py_None))
        return nullptr;
    PyObject *result = add_result(numpy, request, first);
    if (result && request->operation == FRECHET) {
        PyObject *derivative = result, *exponential = add_result(numpy, request, first);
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
    const struct numpy *numpy = PyModule_GetState(module);
    const struct numpy_array *arrays[2];
    Py_buffer times = {};
    double time = 1;
    bool suitable = !has_extra || read_extra(args[count - 1], &request, &time, &times);
    for (int i = 0; suitable && i < inputs; i++) {
        arrays[i] = numpy_read(numpy, args[2 + i], &request.views[i]);
        suitable = arrays[i] && view_bytes(&request.views[i]) > 0;
    }
    request.view_count = inputs;
    if (!suitable)
        PyErr_Clear();
    PyObject *result = suitable && operands_fit(&request, arrays)
                           ? compute(numpy, args[1], &request, arrays[0])
                           : Py_NewRef(Py_None);
    PyBuffer_Release(&times);
    return result;
}
