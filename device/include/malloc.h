/* An old name for the heap's part of <stdlib.h>. */
#include <stdlib.h>
