#pragma once

// Asio is slow to compile, so only this folder and beast/ include it.

#include <utility>
// Boost 1.74 needs that first.
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>

#include "transport/address.hpp"

namespace foretick::server::transport {

namespace asio = boost::asio;
using AsioError = boost::system::error_code;
using Tcp = asio::ip::tcp;
using TcpSocket = asio::basic_stream_socket<Tcp, asio::io_context::executor_type>;

/// Throws Error{not_found} for an unknown name.
[[nodiscard]] Tcp::endpoint endpoint_of(const Address& address);

[[nodiscard]] Address address_of(const Tcp::endpoint& endpoint);

/// Throws `Error` if there is a fault. Its code is `already_exists` if the port is taken.
void check_socket(const AsioError& fault, const std::string& action, const Address& address);

}  // namespace foretick::server::transport
