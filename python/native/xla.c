/* The handlers that XLA calls for matexa.jax, on its own threads and without the interpreter. */
#include "python/native/lease.h"
#include "python/native/xla_abi.h"

enum {
    LOAN_ALIGNMENT = 16 /* XLA refuses more. The library aligns its workspace itself. */
};

static struct xla_error *error_of(const struct xla_frame *frame, int code, const char *message)
{
    struct xla_create_error args = {{sizeof args, nullptr}, message, code};
    return frame->api->create_error(&args);
}

static bool succeeded(const struct xla_frame *frame, struct xla_error *error)
{
    struct xla_destroy_error args = {{sizeof args, nullptr}, error};
    if (error)
        frame->api->destroy_error(&args);
    return !error;
}

static void give_back(const struct loan *loan)
{
    const struct xla_frame *frame = loan->receipt;
    struct xla_free args = {{sizeof args, nullptr}, frame->context, loan->bytes, loan->block};
    (void)succeeded(frame, frame->api->free(&args));
}

static bool borrow(void *user, struct loan *loan)
{
    const struct xla_frame *frame = user;
    struct xla_allocate args = {
        {sizeof args, nullptr}, frame->context, loan->bytes, LOAN_ALIGNMENT, nullptr};
    if (!succeeded(frame, frame->api->allocate(&args)))
        return false;
    *loan = (struct loan){args.block, loan->bytes, give_back, user};
    return true;
}

static bool add_view(struct request *request, const struct xla_buffer *buffer, matexa_memory memory)
{
    static const int types[] = {
        [MATEXA_S] = XLA_F32, [MATEXA_D] = XLA_F64, [MATEXA_C] = XLA_C64, [MATEXA_Z] = XLA_C128};
    matexa_type type = MATEXA_S;
    while (type < MATEXA_Z && types[type] != buffer->type)
        type++;
    if (types[type] != buffer->type || buffer->axes < 2)
        return false;
    const int64_t *matrix = buffer->shape + buffer->axes - 2;
    int64_t batch = 1;
    for (const int64_t *length = buffer->shape; length < matrix; length++)
        batch *= *length;
    matexa_view *view = &request->views[request->view_count++];
    *view = matexa_transposed(matexa_batch(type, buffer->data, matrix[1], matrix[0], batch));
    view->memory = memory;
    return true;
}

static bool read_request(const struct xla_frame *frame, matexa_memory memory,
                         struct request *request)
{
    const int64_t inputs = frame->inputs.count;
    *request = (struct request){.operation = inputs == 1 ? EXPM : FRECHET, .t = {1, 0}};
    bool fine = (inputs == 1 || inputs == 2) && frame->outputs.count == 1;
    for (int i = 0; fine && i < inputs; i++)
        fine = add_view(request, frame->inputs.buffers[i], memory);
    return fine && add_view(request, frame->outputs.buffers[0], memory);
}

/* A compiled program cannot warn, so a bad matrix shows only in its result. */
static struct xla_error *execute(const struct xla_frame *frame, const struct site *site)
{
    struct request request;
    if (!read_request(frame, site->placement == ON_HOST ? MATEXA_HOST : MATEXA_DEVICE, &request))
        return error_of(frame, XLA_INVALID_ARGUMENT,
                        "matexa takes one or two arrays of floating-point matrices.");
    struct lease *lease = nullptr;
    matexa_status status = lease_begin(site, &lease);
    if (status == MATEXA_OK)
        status = lease_run(lease, &request);
    struct xla_error *error = nullptr;
    if (status != MATEXA_OK && !is_warning(status))
        error = error_of(frame, status == MATEXA_ENOMEM ? XLA_RESOURCE_EXHAUSTED : XLA_INTERNAL,
                         matexa_last_error(lease_context(lease)));
    lease_end(lease);
    return error;
}

/* XLA first calls a handler to ask for its version. No traits are claimed, since a large
 * exponential cannot be captured in a graph. */
static bool must_execute(const struct xla_frame *frame)
{
    struct xla_extension *extension = frame->head.extensions;
    if (!extension || extension->type != XLA_EXTENSION_METADATA)
        return frame->stage == XLA_STAGE_EXECUTE;
    struct xla_metadata *metadata = ((struct xla_metadata_extension *)extension)->metadata;
    metadata->version =
        (struct xla_version){{sizeof metadata->version, nullptr}, XLA_MAJOR, XLA_MINOR};
    metadata->traits = 0;
    return false;
}

struct xla_error *xla_on_cpu(struct xla_frame *frame)
{
    const struct site site = {.placement = ON_HOST, .backend = MATEXA_CPU, .device = -1};
    return must_execute(frame) ? execute(frame, &site) : nullptr;
}

struct xla_error *xla_on_cuda(struct xla_frame *frame)
{
    if (!must_execute(frame))
        return nullptr;
    struct xla_get_stream stream = {{sizeof stream, nullptr}, frame->context, nullptr};
    struct xla_get_device device = {{sizeof device, nullptr}, frame->context, -1};
    struct xla_error *error = frame->api->get_stream(&stream);
    if (!error)
        error = frame->api->get_device(&device);
    const struct site site = {.placement = IN_XLA,
                              .device = device.device,
                              .stream = stream.stream,
                              .borrow = borrow,
                              .user = frame};
    return error ? error : execute(frame, &site);
}
