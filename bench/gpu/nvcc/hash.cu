// samples/hash.c, with its library marked for the device.
#include "../../peer/device_xxhash.h"
extern "C" {
#include "../../../samples/hash.c"
}
