#include "python/native/capture.h"
#include <dlfcn.h>
#include <pthread.h>
#include <stddef.h>

enum {
    STATUS_ACTIVE = 1,      /* CU_STREAM_CAPTURE_STATUS_ACTIVE */
    NO_DESTRUCTOR_SYNC = 1, /* CU_USER_OBJECT_NO_DESTRUCTOR_SYNC */
    MOVE_REFERENCE = 1      /* CU_GRAPH_USER_OBJECT_MOVE */
};

/* All three came with CUDA 11.3, and return 0 on success. */
static struct {
    int (*get_info)(void *stream, int *status, uint64_t *id, void **graph, void *nodes,
                    size_t *node_count);
    int (*create_object)(void **object, void *user, void (*destroy)(void *), unsigned references,
                         unsigned flags);
    int (*retain_object)(void *graph, void *object, unsigned references, unsigned flags);
} driver;

/* Whoever made the stream has loaded the driver. */
static void find_functions()
{
    void *library = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
        return;
    *(void **)&driver.get_info = dlsym(library, "cuStreamGetCaptureInfo_v2");
    *(void **)&driver.create_object = dlsym(library, "cuUserObjectCreate");
    *(void **)&driver.retain_object = dlsym(library, "cuGraphRetainUserObject");
}

bool capture_find(void *stream, struct capture *capture)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int status = 0;
    /* The legacy default stream cannot record. */
    return stream && pthread_once(&once, find_functions) == 0 && driver.get_info &&
           driver.get_info(stream, &status, &capture->id, &capture->graph, nullptr, nullptr) == 0 &&
           status == STATUS_ACTIVE;
}

void capture_notify_of_end(const struct capture *capture, void (*notify)(void *), void *user)
{
    void *object = nullptr;
    if (driver.create_object(&object, user, notify, 1, NO_DESTRUCTOR_SYNC) == 0)
        (void)driver.retain_object(capture->graph, object, 1, MOVE_REFERENCE);
}
