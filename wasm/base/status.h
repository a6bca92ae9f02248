// What an exported function reports.
#pragma once

#include "base/compiler.h"

typedef enum BOUNDARY {
  OK,
  OUT_OF_MEMORY,
  INVALID_ELEMENT,
  INVALID_KEY,
  REJECTED,      // a signature that does not verify, or a nonce that cannot be used
  BAD_ARGUMENT,  // a count or a size out of range, which is a bug in the caller
  NEEDS_MESSAGE, // see scheme/messages.h
  FAULT,         // memory has been damaged, and the result must not be used
} status;

// Passes a failure on to the caller.
#define TRY(call)                                                                                  \
  do {                                                                                             \
    status tried = (call);                                                                         \
    if (tried != OK) return tried;                                                                 \
  } while (0)

#define REQUIRE(condition) TRY((condition) ? OK : BAD_ARGUMENT)
