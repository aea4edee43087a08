#pragma once

#include "load/spectator_tally.hpp"

namespace foretick::bench {

/// Watches a match over gRPC, on a connection of its own. It receives each update
/// whole but does not parse it, which would take the cores that it shares with the server.
class Spectator {
 public:
  Spectator(const std::string& address, const v1::WatchRequest& request, Traffic& traffic,
            grpc::CompletionQueue& queue);

  /// As for a `Match`.
  void cancel() { context_.TryCancel(); }

 private:
  grpc::GenericStub stub_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> updates_;
  grpc::ByteBuffer update_;
  SpectatorTally tally_;

  Completion on_open_;
  Completion on_asked_;
  Completion on_update_;
};

}  // namespace foretick::bench
