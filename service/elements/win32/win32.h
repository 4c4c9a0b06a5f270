/* The provider for classic controls: window handles, control messages and MSAA. */
#pragma once

#include "service/elements/element.h"

/* It needs no state beyond `struct provider`. */
extern const struct provider_ops win32_ops;
