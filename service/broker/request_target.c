#include "service/broker/request_target.h"

bool resolve_target(struct request *request, struct error *error)
{
    if (!(request->verb->traits & VERB_APP))
        return true;
    if (request->targeted)
        return target_renew(request->args, &request->target, error);
    request->targeted = true;
    return target_resolve(request->args, request->verb->traits & VERB_MUTATES, &request->target, error);
}
