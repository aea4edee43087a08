#pragma once

#include "transport/address.hpp"
#include "transport/instant.hpp"

namespace foretick::server::transport {

/// Throws `Error` unless /healthz answers with 200 in time. With `tls`, any certificate will do.
void probe_health(const Address& address, bool tls, Clock::duration patience);

}  // namespace foretick::server::transport
