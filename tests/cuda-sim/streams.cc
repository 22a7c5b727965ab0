/* Streams, events and graphs. */
#include "tests/cuda-sim/sim.h"

#include <deque>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace
{
struct Queue {
    std::deque<sim::Work> waiting;
    uint64_t taken = 0;

    uint64_t end() const
    {
        return taken + waiting.size();
    }

    void run_until(uint64_t position)
    {
        if (taken >= position)
            return;
        const sim::DeviceAccess access;
        while (taken < position) {
            const sim::Work work = std::move(waiting.front());
            waiting.pop_front();
            taken++;
            work();
        }
    }
};
} // namespace

struct CUgraph_st {
    std::vector<sim::Work> steps;
    uint64_t id;
    std::vector<std::shared_ptr<void>> user_objects; /* Shared with executables and replays. */
};

struct CUstream_st {
    std::shared_ptr<Queue> queue;
    bool blocking;
    CUgraph_st *capture;
    bool capture_broken;
    unsigned long long id, context;
};

/* A place in a queue. */
struct CUevent_st {
    std::shared_ptr<Queue> queue;
    uint64_t position;

    void reach() const
    {
        if (queue)
            queue->run_until(position);
    }
};

namespace
{
auto &streams = *new std::set<cudaStream_t>;
auto &events = *new std::map<cudaEvent_t, unsigned long long>; /* With their contexts. */
/* A destroyed stream's work still runs, and its handle goes to the next new stream. */
auto &orphans = *new std::vector<CUstream_st>;
cudaStream_t spare_handle;
unsigned long long last_stream_id, last_capture_id;
thread_local cudaStreamCaptureMode capture_mode = cudaStreamCaptureModeGlobal;

void finish(const CUstream_st &stream)
{
    stream.queue->run_until(stream.queue->end());
}

/* The streams take turns, so that work with no order between it interleaves. */
void finish_streams(bool only_blocking)
{
    for (bool any = true; std::exchange(any, false);) {
        const auto take_turn = [&](const CUstream_st &stream) {
            if ((stream.blocking || !only_blocking) && !stream.queue->waiting.empty()) {
                stream.queue->run_until(stream.queue->taken + 1);
                any = true;
            }
        };
        for (cudaStream_t stream : streams)
            take_turn(*stream);
        for (const CUstream_st &stream : orphans)
            take_turn(stream);
    }
}

/* Turns the special handles into a stream, or into null for the legacy one. */
cudaStream_t resolve(cudaStream_t stream)
{
    thread_local cudaStream_t per_thread;
    if (stream == cudaStreamPerThread) {
        if (!streams.contains(per_thread))
            cudaStreamCreateWithFlags(&per_thread, cudaStreamDefault);
        return per_thread;
    }
    if (!stream || stream == cudaStreamLegacy)
        return nullptr;
    if (!streams.contains(stream))
        sim::fault("a stream was used after its destruction");
    return stream;
}

void require_live(cudaEvent_t event)
{
    if (!events.contains(event))
        sim::fault("an event was used after its destruction");
}

/* Any use of the legacy stream but a question breaks the captures of blocking streams. */
cudaError_t touch_legacy_stream(bool is_question = false)
{
    cudaError_t error = cudaSuccess;
    for (cudaStream_t stream : streams) {
        if (stream->blocking && stream->capture) {
            stream->capture_broken |= !is_question;
            error = cudaErrorStreamCaptureImplicit;
        }
    }
    if (!error && !is_question)
        finish_streams(true);
    return error;
}

bool break_captures()
{
    bool any = false;
    for (cudaStream_t stream : streams)
        if (stream->capture)
            any = stream->capture_broken = true;
    return any;
}
} // namespace

/* The legacy stream runs its work at once. */
cudaError_t sim::enqueue(cudaStream_t stream, Work work)
{
    if (const cudaError_t error = standing_error())
        return error;
    const Lock lock;
    stream = resolve(stream);
    if (!stream) {
        const DeviceAccess access;
        if (const cudaError_t error = touch_legacy_stream())
            return error;
        work();
    } else if (stream->capture) {
        stream->capture->steps.push_back(std::move(work));
    } else {
        stream->queue->waiting.push_back(std::move(work));
    }
    return cudaSuccess;
}

bool sim::is_in_current_context(cudaStream_t stream)
{
    const Lock lock;
    stream = resolve(stream);
    return !stream || stream->context == use_context();
}

void sim::destroy_streams(unsigned long long context)
{
    finish_streams(false);
    for (cudaStream_t stream : std::set(streams))
        if (stream->context == context)
            cudaStreamDestroy(stream);
    for (const auto &[event, owner] : std::map(events))
        if (owner == context)
            cudaEventDestroy(event);
}

bool sim::may_allocate()
{
    return capture_mode == cudaStreamCaptureModeRelaxed || !break_captures();
}

cudaError_t cudaDeviceSynchronize()
{
    if (const cudaError_t error = sim::standing_error())
        return error;
    const sim::Lock lock;
    if (break_captures())
        return cudaErrorStreamCaptureUnsupported;
    finish_streams(false);
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    if (const cudaError_t error = sim::standing_error())
        return error;
    const sim::Lock lock;
    *stream = spare_handle ? std::exchange(spare_handle, nullptr) : new CUstream_st;
    **stream = {std::make_shared<Queue>(), !flags, nullptr, false, ++last_stream_id,
                sim::use_context()};
    streams.insert(*stream);
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    if (const cudaError_t error = sim::standing_error())
        return error;
    const sim::Lock lock;
    if (!resolve(stream)->queue->waiting.empty())
        orphans.push_back(*stream);
    streams.erase(stream);
    delete std::exchange(spare_handle, stream);
    return cudaSuccess;
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id)
{
    const sim::Lock lock;
    stream = resolve(stream);
    *id = stream ? stream->id : 0;
    return stream && stream->capture ? cudaErrorStreamCaptureUnsupported : cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    if (const cudaError_t error = sim::standing_error())
        return error;
    const sim::Lock lock;
    stream = resolve(stream);
    if (!stream)
        return touch_legacy_stream();
    if (stream->capture) {
        stream->capture_broken = true;
        return cudaErrorStreamCaptureUnsupported;
    }
    finish(*stream);
    return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    return cudaStreamSynchronize(stream);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned)
{
    const sim::Lock lock;
    *event = new CUevent_st{};
    events[*event] = sim::use_context();
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    const sim::Lock lock;
    require_live(event);
    events.erase(event);
    delete event;
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    const sim::Lock lock;
    require_live(event);
    stream = resolve(stream);
    *event = stream ? CUevent_st{stream->queue, stream->queue->end()} : CUevent_st{};
    return stream ? cudaSuccess : touch_legacy_stream();
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    if (const cudaError_t error = sim::standing_error())
        return error;
    const sim::Lock lock;
    require_live(event);
    event->reach();
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned)
{
    return sim::enqueue(stream, [place = *event] { place.reach(); });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode *mode)
{
    std::swap(*mode, capture_mode);
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status)
{
    const sim::Lock lock;
    stream = resolve(stream);
    const cudaError_t error = stream ? cudaSuccess : touch_legacy_stream(true);
    /* After an error the status is unspecified, so it takes each value in turn. */
    static bool arbitrary;
    const bool active = error ? (arbitrary = !arbitrary) : stream && stream->capture;
    *status = active ? cudaStreamCaptureStatusActive : cudaStreamCaptureStatusNone;
    return error;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode)
{
    const sim::Lock lock;
    stream->capture = new CUgraph_st{{}, ++last_capture_id, {}};
    stream->capture_broken = false;
    return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
    const sim::Lock lock;
    *graph = std::exchange(stream->capture, nullptr);
    return stream->capture_broken ? cudaErrorStreamCaptureUnsupported : cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph,
                                          unsigned long long)
{
    *executable = new CUgraph_st(*graph);
    return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, void *, size_t *count)
{
    *count = graph->steps.size();
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream)
{
    for (const sim::Work &step : executable->steps)
        if (const cudaError_t error = sim::enqueue(stream, step))
            return error;
    return sim::enqueue(stream, [kept = executable->user_objects] {});
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    delete graph;
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable)
{
    return cudaGraphDestroy(executable);
}

extern "C" {
int cuStreamGetCaptureInfo_v2(cudaStream_t stream, cudaStreamCaptureStatus *status, uint64_t *id,
                              cudaGraph_t *graph, void *, size_t *)
{
    const sim::Lock lock;
    const cudaError_t error = cudaStreamIsCapturing(stream, status);
    if (!error && *status == cudaStreamCaptureStatusActive) {
        *graph = resolve(stream)->capture;
        *id = (*graph)->id;
    }
    return error;
}

/* Only a single reference that moves to a graph is simulated. */
int cuUserObjectCreate(std::shared_ptr<void> **object, void *user, void (*destroy)(void *),
                       unsigned, unsigned)
{
    *object = new std::shared_ptr<void>(user, destroy);
    return cudaSuccess;
}

int cuGraphRetainUserObject(cudaGraph_t graph, std::shared_ptr<void> *object, unsigned, unsigned)
{
    graph->user_objects.push_back(*object);
    delete object;
    return cudaSuccess;
}
}
