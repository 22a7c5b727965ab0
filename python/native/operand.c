/* Turns what Python passes for an array into a view. */
#include "python/native/native.h"
#include <stdckdint.h>

int read_integers(PyObject *tuple, int64_t *values)
{
    const Py_ssize_t count = PyTuple_Size(tuple);
    if (count > PyBUF_MAX_NDIM)
        PyErr_Format(PyExc_ValueError, "An array has %zd axes; the limit is %d.", count,
                     PyBUF_MAX_NDIM);
    else
        for (Py_ssize_t i = 0; i < count; i++)
            values[i] = PyLong_AsLongLong(PyTuple_GetItem(tuple, i));
    return PyErr_Occurred() ? -1 : (int)count;
}

PyObject *tuple_of_integers(const int64_t *values, int count)
{
    PyObject *tuple = PyTuple_New(count);
    for (int i = 0; tuple && i < count; i++) {
        PyObject *item = PyLong_FromLongLong(values[i]);
        if (!item || PyTuple_SetItem(tuple, i, item) < 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

/* The last two axes are a matrix. Fails unless one stride steps through all the others. */
static bool set_axes(matexa_view *view, int axes, const int64_t *shape, const int64_t *strides)
{
    if (axes < 2)
        return false;
    view->rows = shape[axes - 2];
    view->cols = shape[axes - 1];
    view->row_stride = strides[axes - 2];
    view->col_stride = strides[axes - 1];
    view->batch = 1;
    view->batch_stride = 0;
    bool regular = true;
    for (int axis = axes - 3; axis >= 0; axis--) {
        int64_t expected = 0;
        if (view->batch == 1)
            view->batch_stride = strides[axis];
        else if (shape[axis] != 1)
            regular &=
                !ckd_mul(&expected, view->batch, view->batch_stride) && strides[axis] == expected;
        if (ckd_mul(&view->batch, view->batch, shape[axis]))
            return false;
    }
    return regular || view->batch == 0 || view->rows == 0 || view->cols == 0;
}

/* NumPy prefixes the format of data that is unaligned or in the other byte order. */
static bool read_format(const char *format, matexa_type *type)
{
    const bool is_complex = format[0] == 'Z';
    const char *real = format + is_complex;
    if (real[0] == 'f')
        *type = is_complex ? MATEXA_C : MATEXA_S;
    else if (real[0] == 'd')
        *type = is_complex ? MATEXA_Z : MATEXA_D;
    else
        return false;
    return real[1] == '\0';
}

bool operand_set_axes(matexa_view *view, int axes, const Py_ssize_t *shape,
                      const Py_ssize_t *byte_strides)
{
    /* Divisions would take a tenth of a small call. */
    const int bits = __builtin_ctzl(element_bytes(view->type));
    int64_t lengths[PyBUF_MAX_NDIM], strides[PyBUF_MAX_NDIM];
    for (int axis = 0; axis < axes; axis++) {
        lengths[axis] = shape[axis];
        strides[axis] = byte_strides[axis] >> bits;
        if (byte_strides[axis] & ((1 << bits) - 1))
            return false;
    }
    return set_axes(view, axes, lengths, strides);
}

static bool from_buffer(const Py_buffer *buffer, matexa_view *view)
{
    *view = (matexa_view){.data = buffer->buf, .memory = MATEXA_HOST};
    return read_format(buffer->format, &view->type) &&
           operand_set_axes(view, buffer->ndim, buffer->shape, buffer->strides);
}

static bool from_tuple(PyObject *tuple, matexa_memory memory, matexa_view *view)
{
    int64_t shape[PyBUF_MAX_NDIM], strides[PyBUF_MAX_NDIM];
    if (PyTuple_Size(tuple) != 5)
        return false;
    *view = (matexa_view){.data = PyLong_AsVoidPtr(PyTuple_GetItem(tuple, 0)),
                          .type = (matexa_type)PyLong_AsLong(PyTuple_GetItem(tuple, 1)),
                          .memory = memory,
                          .conjugate = PyTuple_GetItem(tuple, 4) == Py_True};
    const int axes = read_integers(PyTuple_GetItem(tuple, 2), shape);
    return axes >= 0 && read_integers(PyTuple_GetItem(tuple, 3), strides) == axes &&
           set_axes(view, axes, shape, strides);
}

bool operand_read(PyObject *object, matexa_memory memory, Py_buffer *buffer, matexa_view *view)
{
    buffer->obj = nullptr;
    if (PyTuple_Check(object) ? from_tuple(object, memory, view)
                              : PyObject_GetBuffer(object, buffer, PyBUF_RECORDS_RO) == 0 &&
                                    from_buffer(buffer, view))
        return true;
    PyBuffer_Release(buffer);
    if (!PyErr_Occurred())
        PyErr_SetString(PyExc_ValueError, "An operand's type or layout is not that of a view.");
    return false;
}
