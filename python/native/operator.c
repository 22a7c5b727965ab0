/* A Python function as the library's operator. */
#include "python/native/native.h"
#include <string.h>

/* The function gets a copy of X, since it may keep its argument beyond the workspace's life. */
static bool call_python(PyObject *apply, int adjoint, const matexa_view *x, matexa_view *y)
{
    PyObject *input = PyByteArray_FromStringAndSize(x->data, (Py_ssize_t)view_bytes(x));
    PyObject *output = input ? PyObject_CallFunction(apply, "Ni", input, adjoint) : nullptr;
    Py_buffer product = {};
    bool fine = output && PyObject_GetBuffer(output, &product, PyBUF_SIMPLE) == 0;
    if (fine && (size_t)product.len != view_bytes(y)) {
        PyErr_SetString(PyExc_ValueError, "The operator's product has the wrong size.");
        fine = false;
    }
    if (fine)
        memcpy(y->data, product.buf, view_bytes(y));
    PyBuffer_Release(&product);
    Py_XDECREF(output);
    return fine;
}

static int apply(void *user, int adjoint, const matexa_view *x, matexa_view *y)
{
    struct python_operator *linear = user;
    const PyGILState_STATE lock = PyGILState_Ensure();
    const bool fine = call_python(linear->apply, adjoint, x, y);
    if (!fine)
        caller_hold_exception(linear->caller);
    PyGILState_Release(lock);
    return !fine;
}

bool operator_read(PyObject *description, struct caller *caller, struct python_operator *linear)
{
    matexa_operator *base = &linear->base;
    *base = (matexa_operator){.size = sizeof *base, .apply = apply, .user = linear, .row_major = 1};
    linear->caller = caller;
    return PyArg_ParseTuple(description, "Opddd", &linear->apply, &base->has_adjoint,
                            &base->norm_bound, &base->shift.re, &base->shift.im);
}
