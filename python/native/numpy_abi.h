/* The little that we use of NumPy 2's C interface, so that a build needs no NumPy.
 * tests/python/abi.c compares it with the official header. Python.h must come first. */
#ifndef MATEXA_PYTHON_NUMPY_ABI_H
#define MATEXA_PYTHON_NUMPY_ABI_H

enum {
    NUMPY_ABI = 0x02000000,
    NUMPY_ALIGNED = 0x100, /* A flag. */
    /* Places in the table _ARRAY_API. */
    NUMPY_GET_ABI = 0,
    NUMPY_ARRAY_TYPE = 2,
    NUMPY_NEW_ARRAY = 94
};

struct numpy_array {
    PyObject object;
    char *data;
    int axes;
    Py_ssize_t *shape;
    Py_ssize_t *strides; /* In bytes. */
    PyObject *base;
    PyObject *dtype;
    int flags;
};

typedef unsigned numpy_get_abi(void);

/* PyArray_NewFromDescr, which takes over a reference to dtype. */
typedef PyObject *numpy_new_array(PyTypeObject *type, PyObject *dtype, int axes,
                                  const Py_ssize_t *shape, const Py_ssize_t *strides, void *data,
                                  int flags, PyObject *prototype);

#endif
