#include "tests/embedding/mock.h"

MATEXA_API extern struct cuda_module matexa_cuda_module;
MATEXA_API struct mock mock = {
    .module = &matexa_cuda_module, .facts = {60e12, 60e12, 3e12}, .opened_device = -1};

MATEXA_API int cuPointerGetAttributes(unsigned count, const int *attributes, void **values,
                                      uint64_t pointer)
{
    enum {
        NOT_INITIALISED = 3,
        MEMORY_TYPE = 2,
        DEVICE_ORDINAL = 9,
        ON_DEVICE = 2
    };
    if (!mock.device_pointer)
        return NOT_INITIALISED;
    for (unsigned i = 0; i < count; i++) {
        const int answer = attributes[i] == MEMORY_TYPE      ? ON_DEVICE
                           : attributes[i] == DEVICE_ORDINAL ? mock.pointer_device
                                                             : 0;
        *(int *)values[i] = pointer == (uintptr_t)mock.device_pointer ? answer : 0;
    }
    return 0;
}

static matexa_status inspect([[maybe_unused]] struct call *call, int *device,
                             struct device_facts *facts)
{
    mock.inspections++;
    if (*device < 0)
        *device = 0;
    if (facts)
        *facts = mock.facts;
    return MATEXA_OK;
}

static matexa_status open_device(struct call *call, int device, void **state)
{
    mock.opened_device = device;
    *state = call;
    return mock.open_status ? call_fail(call, mock.open_status, "No kernel image.") : MATEXA_OK;
}

static void do_nothing([[maybe_unused]] void *state)
{
}

static bool was_reset([[maybe_unused]] const void *state)
{
    return false;
}

static matexa_status expm(void *state, [[maybe_unused]] const struct expm_args *args)
{
    mock.calls++;
    return mock.call_status ? call_fail(state, mock.call_status, "The launch failed.") : MATEXA_OK;
}

static const struct backend_ops ops = {
    .open = open_device, .close = do_nothing, .release_workspace = do_nothing, .expm = expm};

struct cuda_module matexa_cuda_module = {
    .abi = BACKEND_ABI, .ops = &ops, .inspect = inspect, .was_reset = was_reset};
