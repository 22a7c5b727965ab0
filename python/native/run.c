/* Runs a request for Python: the interpreter's lock, signals, lent memory and exceptions. */
#include "python/native/native.h"
#include <time.h>

enum {
    /* Host operands this small take about as long as handing the lock over and back. */
    KEEP_LOCK_BYTES = 8192
};

/* Taking the lock from a busy thread can cost a switch interval, which is 5 ms. */
constexpr double SIGNAL_CHECK_SECONDS = 0.1;

static void drop_exception(const struct held_exception *held)
{
    Py_XDECREF(held->type);
    Py_XDECREF(held->value);
    Py_XDECREF(held->traceback);
}

void caller_hold_exception(struct caller *caller)
{
    struct held_exception *held = &caller->exception;
    drop_exception(held);
    PyErr_Fetch(&held->type, &held->value, &held->traceback);
}

static bool has_signal(void *user)
{
    struct caller *caller = user;
    struct timespec clock;
    (void)clock_gettime(CLOCK_MONOTONIC_COARSE, &clock);
    const double now = (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
    const bool first = caller->next_signal_check == 0;
    if (now < caller->next_signal_check)
        return false;
    caller->next_signal_check = now + SIGNAL_CHECK_SECONDS;
    if (first)
        return false;

    const PyGILState_STATE lock = PyGILState_Ensure();
    const bool raised = PyErr_CheckSignals() < 0;
    if (raised)
        caller_hold_exception(caller);
    PyGILState_Release(lock);
    return raised;
}

static void drop_owner(const struct loan *loan)
{
    const PyGILState_STATE lock = PyGILState_Ensure();
    Py_DecRef(loan->receipt);
    PyGILState_Release(lock);
}

/* The framework answers with a tuple of the block's owner and its address. */
static bool borrow(void *user, struct loan *loan)
{
    struct caller *caller = user;
    const PyGILState_STATE lock = PyGILState_Ensure();
    PyObject *answer = PyObject_CallFunction(caller->allocate, "iK", caller->site.device,
                                             (unsigned long long)loan->bytes);
    PyObject *address = answer ? PyTuple_GetItem(answer, 1) : nullptr;
    loan->block = address ? PyLong_AsVoidPtr(address) : nullptr;
    loan->give_back = drop_owner;
    loan->receipt = answer;
    if (!loan->block) {
        caller_hold_exception(caller);
        Py_XDECREF(answer);
    }
    PyGILState_Release(lock);
    return loan->block != nullptr;
}

static bool read_backend(PyObject *name, matexa_backend *backend)
{
    static const char *const names[] = {
        [MATEXA_AUTO] = "auto", [MATEXA_CPU] = "cpu", [MATEXA_CUDA] = "cuda"};
    *backend = MATEXA_AUTO;
    if (name == Py_None)
        return true;
    for (; PyUnicode_Check(name) && *backend <= MATEXA_CUDA; ++*backend)
        if (PyUnicode_CompareWithASCIIString(name, names[*backend]) == 0)
            return true;
    PyErr_Format(PyExc_ValueError, "backend is %R; it must be 'cpu', 'cuda', 'auto' or None.",
                 name);
    return false;
}

bool caller_init(struct caller *caller, PyObject *backend, PyObject *place)
{
    *caller = (struct caller){
        .site = {.device = -1, .borrow = borrow, .should_stop = has_signal, .user = caller}};
    struct site *site = &caller->site;
    if (place != Py_None) {
        PyObject *stream = nullptr;
        if (!PyArg_ParseTuple(place, "i|OO", &site->device, &stream, &caller->allocate))
            return false;
        site->placement = caller->allocate ? ON_STREAM : ON_DEVICE;
        site->stream = stream ? PyLong_AsVoidPtr(stream) : nullptr;
        if (PyErr_Occurred())
            return false;
    }
    return read_backend(backend, &site->backend);
}

static bool warn(PyObject *sentence)
{
    PyObject *module = PyImport_ImportModule("matexa._warning");
    PyObject *result = module ? PyObject_CallMethod(module, "warn", "O", sentence) : nullptr;
    Py_XDECREF(module);
    Py_XDECREF(result);
    return result != nullptr;
}

static PyObject *exception_for(matexa_status status)
{
    if (status == MATEXA_EINVAL || status == MATEXA_ELIMIT)
        return PyExc_ValueError;
    return status == MATEXA_ENOMEM ? PyExc_MemoryError : PyExc_RuntimeError;
}

bool conclude(struct lease *lease, matexa_status status)
{
    PyObject *sentence = nullptr;
    if (status != MATEXA_OK) {
        const char *text = matexa_last_error(lease_context(lease));
        sentence = PyUnicode_DecodeFSDefault(*text ? text : matexa_status_string(status));
    }
    lease_end(lease);
    if (!sentence)
        return status == MATEXA_OK;
    const bool warned = is_warning(status) && warn(sentence);
    if (!is_warning(status))
        PyErr_SetObject(exception_for(status), sentence);
    Py_DecRef(sentence);
    return warned;
}

bool caller_run(struct caller *caller, struct request *request)
{
    const bool brief = caller->site.placement == ON_HOST && caller->site.backend != MATEXA_CUDA &&
                       request_bytes(request) <= KEEP_LOCK_BYTES;
    PyThreadState *thread = brief ? nullptr : PyEval_SaveThread();
    struct lease *lease = nullptr;
    matexa_status status = lease_begin(&caller->site, &lease);
    if (status == MATEXA_OK)
        status = lease_run(lease, request);
    if (thread)
        PyEval_RestoreThread(thread);

    const struct held_exception held = caller->exception;
    if (!held.type)
        return conclude(lease, status);
    /* The library may have done without the memory that the framework refused. */
    const bool overcome = (status == MATEXA_OK || is_warning(status)) &&
                          PyErr_GivenExceptionMatches(held.type, PyExc_Exception);
    if (overcome) {
        drop_exception(&caller->exception);
        return conclude(lease, status);
    }
    lease_end(lease);
    PyErr_Restore(held.type, held.value, held.traceback);
    return false;
}

/* extras is (t.re, t.im, p, times, operator), where the last two may be left out. */
static bool read_extras(PyObject *extras, struct request *request, Py_buffer *times,
                        struct caller *caller, struct python_operator *linear)
{
    PyObject *list = nullptr, *description = nullptr;
    long long count = 0;
    if (!PyArg_ParseTuple(extras, "ddL|OO", &request->t.re, &request->t.im, &count, &list,
                          &description) ||
        (list && PyObject_GetBuffer(list, times, PyBUF_SIMPLE) < 0))
        return false;
    request->count = list ? times->len / (Py_ssize_t)sizeof(double) : count;
    request->times = times->buf;
    request->linear = description ? &linear->base : nullptr;
    return !description || operator_read(description, caller, linear);
}

PyObject *native_run([[maybe_unused]] PyObject *module, PyObject *const *args, Py_ssize_t count)
{
    enum {
        FIRST_OPERAND = 4
    };
    const long operation = count > FIRST_OPERAND ? PyLong_AsLong(args[0]) : -1;
    if (operation < 0 || operation >= OPERATIONS || count > FIRST_OPERAND + MOST_VIEWS)
        return PyErr_Format(PyExc_TypeError, "run() takes an operation and its operands.");

    struct request request = {.operation = (enum operation)operation, .t = {1, 0}};
    struct caller caller;
    struct python_operator linear;
    Py_buffer buffers[MOST_VIEWS], times = {};
    bool fine = caller_init(&caller, args[1], args[2]) &&
                (args[3] == Py_None || read_extras(args[3], &request, &times, &caller, &linear));
    const matexa_memory memory = caller.site.placement == ON_HOST ? MATEXA_HOST : MATEXA_DEVICE;
    for (int i = 0; fine && i < count - FIRST_OPERAND; i++) {
        fine = operand_read(args[FIRST_OPERAND + i], memory, &buffers[i], &request.views[i]);
        request.view_count += fine;
    }
    fine = fine && caller_run(&caller, &request);
    for (int i = 0; i < request.view_count; i++)
        PyBuffer_Release(&buffers[i]);
    PyBuffer_Release(&times);
    return fine ? Py_NewRef(Py_None) : nullptr;
}
