/* Selects a part of a document through its Text pattern. */
#pragma once

#include "service/elements/uia/uia_calls.h"

HRESULT uia_select_text(IUIAutomationTextPattern *pattern, const struct action_request *request);
