#include <matexa.h>

const char *matexa_status_string(matexa_status status)
{
    switch (status) {
    case MATEXA_OK:
        return "success";
    case MATEXA_EINVAL:
        return "invalid argument";
    case MATEXA_ELIMIT:
        return "size past the limits";
    case MATEXA_ENOMEM:
        return "out of memory";
    case MATEXA_UNAVAILABLE:
        return "no usable GPU";
    case MATEXA_EDEVICE:
        return "CUDA failure";
    case MATEXA_ECAPTURE:
        return "cannot be captured in a graph";
    case MATEXA_CANCELLED:
        return "cancelled";
    case MATEXA_NONFINITE:
        return "input holds NaN or Inf";
    case MATEXA_OVERFLOW:
        return "result overflows";
    case MATEXA_INACCURATE:
        return "result has no correct digit";
    case MATEXA_EIO:
        return "cannot read or write the file";
    case MATEXA_EFORMAT:
        return "malformed file";
    case MATEXA_ECALLBACK:
        return "the operator failed";
    }
    return "unknown status";
}

const char *matexa_version()
{
    return PACKAGE_VERSION;
}
