#include <algorithm>

#include "foretick/error.hpp"
#include "transport/net/asio.hpp"

namespace foretick::server::transport {

Tcp::endpoint endpoint_of(const Address& address) {
  asio::io_context context;
  AsioError fault;
  const auto found = Tcp::resolver(context).resolve(address.host, std::to_string(address.port),
                                                    Tcp::resolver::numeric_service, fault);
  if (fault) {
    throw Error(ErrorCode::not_found, address.text(), fault.message());
  }

  // IPv4 comes first, since a client of `localhost` may try nothing else.
  const auto ipv4 = std::find_if(found.begin(), found.end(), [](const auto& entry) {
    return entry.endpoint().address().is_v4();
  });
  return (ipv4 != found.end() ? ipv4 : found.begin())->endpoint();
}

Address address_of(const Tcp::endpoint& endpoint) {
  return {endpoint.address().to_string(), endpoint.port()};
}

void check_socket(const AsioError& fault, const std::string& action, const Address& address) {
  if (fault) {
    const bool is_taken = fault == asio::error::address_in_use;
    throw Error(is_taken ? ErrorCode::already_exists : ErrorCode::io_failure, "",
                "cannot " + action + ' ' + address.text() + ": " + fault.message());
  }
}

Address Address::resolved() const { return address_of(endpoint_of(*this)); }

bool Address::is_loopback() const {
  AsioError fault;
  return asio::ip::make_address(host, fault).is_loopback() && !fault;
}

}  // namespace foretick::server::transport
