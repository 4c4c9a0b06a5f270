/* mingw-w64's libuuid lacks UI Automation's ids, so its header is asked to define them. MSVC's uuid.lib has them. */
#include <windows.h>

#include <objbase.h>
#include <oleacc.h>

#include <initguid.h>

#include <uiautomationclient.h>
