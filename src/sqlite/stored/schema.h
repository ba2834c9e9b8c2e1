/* Checks, creates, upgrades and repairs the tables of sql/schema.sql. */
#ifndef TILING_SQLITE_STORED_SCHEMA_H
#define TILING_SQLITE_STORED_SCHEMA_H

#include "sqlite/call.h"

enum { SCHEMA_FORMAT = 2 };

typedef enum SchemaAction {
    SCHEMA_READ,    /* the tables must be there, in today's format */
    SCHEMA_UPGRADE, /* they must be there */
    SCHEMA_CREATE,
} SchemaAction;

/* Fails, and changes nothing, on a newer format or on a table or view of another shape. */
bool schema_require(Call *call, SchemaAction action);

#endif
