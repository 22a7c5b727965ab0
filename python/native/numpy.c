/* Reads and makes NumPy's arrays directly. Three trips through the buffer protocol would take
 * longer than a small exponential. */
#include "python/native/native.h"

static PyObject *attribute_of(const char *module_name, const char *name)
{
    PyObject *module = PyImport_ImportModule(module_name);
    PyObject *attribute = module ? PyObject_GetAttrString(module, name) : nullptr;
    Py_XDECREF(module);
    return attribute;
}

bool numpy_open(struct numpy *numpy)
{
    static const char *const names[] = {[MATEXA_S] = "float32",
                                        [MATEXA_D] = "float64",
                                        [MATEXA_C] = "complex64",
                                        [MATEXA_Z] = "complex128"};
    PyObject *dtype = attribute_of("numpy", "dtype");
    for (int type = MATEXA_S; type <= MATEXA_Z && !PyErr_Occurred(); type++)
        numpy->dtypes[type] = PyObject_CallFunction(dtype, "s", names[type]);
    Py_XDECREF(dtype);
    if (PyErr_Occurred())
        return false;

    /* The table is static data of a module that is never unloaded. */
    PyObject *capsule = attribute_of("numpy._core._multiarray_umath", "_ARRAY_API");
    void **table = capsule ? PyCapsule_GetPointer(capsule, nullptr) : nullptr;
    Py_XDECREF(capsule);
    PyErr_Clear();
    if (table && ((numpy_get_abi *)table[NUMPY_GET_ABI])() == NUMPY_ABI) {
        numpy->array_type = table[NUMPY_ARRAY_TYPE];
        numpy->new_array = (numpy_new_array *)table[NUMPY_NEW_ARRAY];
    }
    return true;
}

void numpy_close(const struct numpy *numpy)
{
    for (int type = MATEXA_S; type <= MATEXA_Z; type++)
        Py_XDECREF(numpy->dtypes[type]);
}

/* An unpickled array has an equal dtype of its own. */
static bool find_type(const struct numpy *numpy, PyObject *dtype, matexa_type *result)
{
    for (int exactly = 1; exactly >= 0; exactly--) {
        for (int type = MATEXA_S; type <= MATEXA_Z; type++) {
            *result = (matexa_type)type;
            if (exactly ? dtype == numpy->dtypes[type]
                        : PyObject_RichCompareBool(dtype, numpy->dtypes[type], Py_EQ) > 0)
                return true;
        }
    }
    return false;
}

const struct numpy_array *numpy_read(const struct numpy *numpy, PyObject *object, matexa_view *view)
{
    const struct numpy_array *array = (const struct numpy_array *)object;
    if (Py_TYPE(object) != numpy->array_type)
        return nullptr;
    *view = (matexa_view){.data = array->data, .memory = MATEXA_HOST};
    const bool fits = (array->flags & NUMPY_ALIGNED) &&
                      find_type(numpy, array->dtype, &view->type) &&
                      operand_set_axes(view, array->axes, array->shape, array->strides);
    return fits ? array : nullptr;
}

struct numpy_array *numpy_empty(const struct numpy *numpy, matexa_type type, int axes,
                                const Py_ssize_t *shape)
{
    return (struct numpy_array *)numpy->new_array(numpy->array_type, Py_NewRef(numpy->dtypes[type]),
                                                  axes, shape, nullptr, nullptr, 0, nullptr);
}
