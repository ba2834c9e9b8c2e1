/* The matrix sweep, for any pieces on wide boards: see docs/engines.md. */
#ifndef TILING_SQUARES_MATRIX_MATRIX_H
#define TILING_SQUARES_MATRIX_MATRIX_H

#include "squares/kernel/kernel.h"
#include "squares/matrix/snake.h"

extern const Engine matrix_engine;

/* What a sweep is expected to take, and by what factor that may be too much. */
typedef struct Outlook {
    Cost cost;
    double margin;
    double frontiers; /* at the most */
} Outlook;

/* Multiplies the product by the count. Once the frontiers are many, it refuses by the outlook. */
bool matrix_count(Job *job, const Snake *snake, Kernel kernel, Outlook outlook, Product *product);

#endif
