#pragma once

#include <atomic>
#include <functional>
#include <thread>

#include "transport/socket.hpp"

namespace foretick::server::transport {

/// A thread that hands each new connection to `take`, until this is destroyed.
class Acceptor {
 public:
  Acceptor(Socket listener, std::function<void(Socket)> take);
  ~Acceptor();

 private:
  void run();

  Socket listener_;
  std::function<void(Socket)> take_;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace foretick::server::transport
