#include "support/eight_lanes.h"

#pragma GCC diagnostic ignored "-Wpsabi"

#define LANES 8
#define LANES_TARGET
#include "squares/kernel/lanes.h"

const Kernel kernel_eight_lanes = kernel_8;
