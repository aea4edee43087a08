#pragma once

// The handlers of `foretick.v1.WorldService`. service.proto gives their contracts.

#include "service/calls/audience.hpp"
#include "service/players/gate.hpp"
#include "service/service.hpp"
#include "service/worlds/host.hpp"

namespace foretick::server {

struct CallCounts {
  std::atomic<std::uint64_t> commands = 0;
  std::atomic<std::uint64_t> skipped_watchers = 0;
};

/// What a handler works with. It lasts as long as the call.
struct Call {
  /// Waits for a world that is still loading. A player finds only its own.
  [[nodiscard]] WorldPointer world(const std::string& name) const;

  Host& host;
  Gate& gate;
  CallCounts& counts;
  Audiences& audiences;
  Credentials credentials;
  Exchange& exchange;
  StopCheck stop;  ///< True once the caller is gone, its time is up, or the server is stopping.
};

v1::CreateWorldResponse create_world(Call& call, const v1::CreateWorldRequest& request);
v1::ListWorldsResponse list_worlds(Call& call, const v1::ListWorldsRequest& request);
v1::GetWorldResponse get_world(Call& call, const v1::GetWorldRequest& request);
v1::DeleteWorldResponse delete_world(Call& call, const v1::DeleteWorldRequest& request);
v1::RestartWorldResponse restart_world(Call& call, const v1::RestartWorldRequest& request);
v1::ExportWorldResponse export_world(Call& call, const v1::ExportWorldRequest& request);

v1::StepResponse step_world(Call& call, const v1::StepRequest& request);
v1::RunResponse run_world(Call& call, const v1::RunRequest& request);
v1::PauseResponse pause_world(Call& call, const v1::PauseRequest& request);
v1::SubmitResponse submit(Call& call, const v1::SubmitRequest& request);
std::unique_ptr<Handler> submit_stream(Call& call);

v1::PredictResponse predict_world(Call& call, const v1::PredictRequest& request);
v1::WhatIfResponse what_if(Call& call, const v1::WhatIfRequest& request);
v1::SimulateResponse simulate(Call& call, const v1::SimulateRequest& request);

v1::QueryResponse query(Call& call, const v1::QueryRequest& request);
v1::GetEntitiesResponse get_entities(Call& call, const v1::GetEntitiesRequest& request);
v1::GetJointsResponse get_joints(Call& call, const v1::GetJointsRequest& request);
v1::GetEventsResponse get_events(Call& call, const v1::GetEventsRequest& request);
v1::InspectResponse inspect_world(Call& call, const v1::InspectRequest& request);

std::unique_ptr<Handler> watch(Call& call);
std::unique_ptr<Handler> follow(Call& call);

v1::IssueTokenResponse issue_token(Call& call, const v1::IssueTokenRequest& request);

/// Throws Error{invalid_argument} if the caller sent none.
void read_request(Exchange& exchange, google::protobuf::Message& request);

}  // namespace foretick::server
