/* Device memory and streams, for arrays whose framework we do not know. */
#include "python/native/native.h"

#define BLOCK_NAME "matexa device memory"

static matexa_status lease_device(int device, struct lease **lease)
{
    const struct site site = {.placement = ON_DEVICE, .device = device};
    return lease_begin(&site, lease);
}

static void free_block(PyObject *capsule)
{
    void *block = PyCapsule_GetPointer(capsule, BLOCK_NAME);
    int device = -1;
    (void)matexa_locate(block, &device);
    struct lease *lease = nullptr;
    if (lease_device(device, &lease) == MATEXA_OK)
        (void)matexa_free(lease_context(lease), MATEXA_ALLOC_DEVICE, block);
    lease_end(lease);
}

PyObject *native_allocate([[maybe_unused]] PyObject *module, PyObject *args)
{
    int device = 0;
    Py_ssize_t bytes = 0;
    if (!PyArg_ParseTuple(args, "in", &device, &bytes))
        return nullptr;
    void *block = nullptr;
    struct lease *lease = nullptr;
    matexa_status status = lease_device(device, &lease);
    if (status == MATEXA_OK)
        status = matexa_alloc(lease_context(lease), MATEXA_ALLOC_DEVICE, (size_t)bytes, &block);
    PyObject *owner = block ? PyCapsule_New(block, BLOCK_NAME, free_block) : Py_NewRef(Py_None);
    if (!owner)
        (void)matexa_free(lease_context(lease), MATEXA_ALLOC_DEVICE, block);
    if (!conclude(lease, status) || !owner) {
        Py_XDECREF(owner);
        return nullptr;
    }
    return Py_BuildValue("NN", owner, PyLong_FromVoidPtr(block));
}

PyObject *native_locate([[maybe_unused]] PyObject *module, PyObject *address)
{
    const void *data = PyLong_AsVoidPtr(address);
    int device = -1;
    if (PyErr_Occurred())
        return nullptr;
    (void)matexa_locate(data, &device);
    return PyLong_FromLong(device);
}

PyObject *native_await_stream([[maybe_unused]] PyObject *module, PyObject *args)
{
    struct site site = {.placement = ON_STREAM};
    PyObject *stream = nullptr;
    if (!PyArg_ParseTuple(args, "iO", &site.device, &stream))
        return nullptr;
    site.stream = PyLong_AsVoidPtr(stream);
    if (PyErr_Occurred())
        return nullptr;

    PyThreadState *thread = PyEval_SaveThread();
    struct lease *lease = nullptr;
    matexa_status status = lease_begin(&site, &lease);
    if (status == MATEXA_OK)
        status = matexa_synchronize(lease_context(lease));
    PyEval_RestoreThread(thread);
    /* A deferred warning is about an earlier call, which chose not to wait for it. */
    return conclude(lease, is_warning(status) ? MATEXA_OK : status) ? Py_NewRef(Py_None) : nullptr;
}
