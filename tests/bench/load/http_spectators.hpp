#pragma once

#include <memory>
#include <string>
#include <vector>

#include "load/match.hpp"

namespace foretick::bench {

/// Watch by the Connect protocol, as browsers do, for as long as this lives. Each has a connection
/// of its own, and like a `Spectator` receives each update whole but does not parse it.
class HttpSpectators {
 public:
  HttpSpectators(const std::string& address, const std::vector<v1::WatchRequest>& requests,
                 Traffic& traffic);
  ~HttpSpectators();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace foretick::bench
